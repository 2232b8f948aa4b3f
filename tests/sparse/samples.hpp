#pragma once

#include <complex>
#include <map>
#include <vector>

#include "core/integer.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "warploom/warploom.hpp"

namespace warploom::test {

using Numbers = std::vector<std::complex<double>>;

/// A matrix on the host as a list of entries, which may repeat.
struct Entries {
  Index rows = 0, columns = 0;
  std::vector<Index> row, column;
  Numbers values;

  void add(Index i, Index j, std::complex<double> value);
  sparse::Matrix on(const Device& device, DType dtype) const;
  /// A X, for X of `width` columns in row-major order.
  Numbers times(const Numbers& x, Index width = 1) const;
  /// Multiplies a row, and its element of b.
  void scale_row(Index i, double factor, Numbers& b);
  std::map<std::pair<Index, Index>, std::complex<double>> summed() const;
};

/// Small whole numbers, whose sums and products are exact in any order. Real unless the dtype is
/// not.
Numbers whole_numbers(Index count, DType dtype, unsigned seed = 1);

Array array_of(const Numbers& values, const Shape& shape, DType dtype, const Device& device);
inline Array array_of(const Numbers& values, DType dtype, const Device& device) {
  return array_of(values, {std::ssize(values)}, dtype, device);
}
inline Numbers numbers_of(const Array& x) { return x.to_vector<std::complex<double>>(); }

/// -div(k grad u) on a square grid.
struct Diffusion {
  Index side;
  double anisotropy = 1;  ///< k along the second axis
  double jump = 1;        ///< k on the black squares of a checkerboard
  bool is_neumann = false;
  double twist = 0;  ///< the phase of the links, which keeps the matrix Hermitian
  double wind = 0;   ///< upwind convection, which does not
};
Entries grid_matrix(const Diffusion& problem);

/// |b - A x| / |b|, in extended precision.
double true_residual(const Entries& a, const Numbers& b, const Array& x);

inline sparse::Status status_of(const sparse::Result& result) {
  return static_cast<sparse::Status>(result.status.item<std::uint8_t>());
}

/// All four, but only one where each kernel takes a second to compile.
std::vector<DType> sparse_dtypes(const Device& device);

}  // namespace warploom::test
