#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "warploom/creation.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"

// Products of small whole numbers, whose sums are exact in every order and on every kind of unit.

namespace warploom::test {

/// Row-major values on the host.
struct HostValues {
  Shape shape;
  std::vector<double> values;

  /// From the last axis backwards; 1 where there is no such axis.
  Index extent(int from_end) const {
    return from_end < std::ssize(shape) ? shape.end()[-1 - from_end] : 1;
  }

  /// A matrix of a batch, or the only one.
  const double* item(Index index) const {
    return values.data() + (extent(2) == 1 ? 0 : index * extent(1) * extent(0));
  }

  /// On a device, with the last axis adjacent in memory or else the one before it.
  Array on(const Device& device, DType dtype, bool by_columns = false) const {
    const Array x = asarray(values, shape, Device::cpu());
    if (!by_columns) return astype(x, dtype).to(device);
    return matrix_transpose(astype(matrix_transpose(x), dtype).to(device));
  }
};

/// Any value of an 8-bit integer dtype, and else from -3 to 3.
inline HostValues whole_numbers(const Shape& shape, DType dtype, std::mt19937& random) {
  const int least = is_unsigned_integer(dtype) ? 0 : dtype == DType::i8 ? -128 : -3;
  const unsigned count = is_integer(dtype) && item_size(dtype) == 1 ? 256 : 7;
  HostValues drawn{shape, std::vector<double>(element_count(shape))};
  for (double& value : drawn.values) value = least + static_cast<int>(random() % count);
  return drawn;
}

/// Adds rows `first` to `end` of a (m, k) times b (k, n) to the same rows of c.
inline void add_product(const double* a, const double* b, double* c, Index first, Index end,
                        Index n, Index k) {
  for (Index i = first; i < end; ++i) {
    for (Index l = 0; l < k; ++l) {
      for (Index j = 0; j < n; ++j) c[i * n + j] += a[i * k + l] * b[l * n + j];
    }
  }
}

/// For operands with at most one leading axis.
inline HostValues plain_product(const HostValues& a, const HostValues& b) {
  const Index batch = std::max(a.extent(2), b.extent(2)), m = a.extent(1), n = b.extent(0);
  HostValues c{{m, n}, std::vector<double>(batch * m * n)};
  if (a.shape.size() > 2 || b.shape.size() > 2) c.shape.insert(c.shape.begin(), batch);
  for (Index item = 0; item < batch; ++item)
    add_product(a.item(item), b.item(item), c.values.data() + item * m * n, 0, m, n, a.extent(0));
  return c;
}

/// Whether `got` has this dtype, and each element is the exact one, converted to it once.
inline testing::AssertionResult is_exactly(const Array& got, const HostValues& exact, DType dtype) {
  if (got.dtype() != dtype || got.shape() != exact.shape)
    return testing::AssertionFailure()
           << "got " << to_string(got.dtype()) << " " << format_shape(got.shape());
  const Array all = exact.on(Device::cpu(), is_integer(dtype) ? DType::i64 : DType::f64);
  const std::vector<double> wanted = astype(all, dtype).to_vector<double>();
  const std::vector<double> values = got.to(Device::cpu()).to_vector<double>();
  for (Index at = 0; at < std::ssize(values); ++at) {
    if (values[at] == wanted[at]) continue;
    return testing::AssertionFailure()
           << fmt::format("element {} (row {}, column {}) of {} is {}, not {}", at,
                          at / exact.extent(0) % exact.extent(1), at % exact.extent(0),
                          format_shape(exact.shape), values[at], wanted[at]);
  }
  return testing::AssertionSuccess();
}

/// The launches that computing `x` takes.
inline Index launches_to_compute(const Array& x) {
  const Index before = x.device().counters().launches;
  eval(x);
  return x.device().counters().launches - before;
}

}  // namespace warploom::test
