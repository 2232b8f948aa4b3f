#pragma once

#include "linalg/methods.hpp"
#include "linalg/small/problem.hpp"

// The family that keeps a matrix on the chip, with the contract of `chosen` in ../methods.hpp. It
// takes any size, but is quick only where choice.hpp says so.

namespace warploom::linalg::small {

/// `value` may overflow where the same number, as mantissa 2^exponent, does not.
struct Determinant {
  Array value, mantissa, exponent;
};

Checked<PackedLU> lu(const Array& a);
Determinant determinant(const Array& a);
Outcome solve(const Array& a, const Array& b);
Outcome solve_triangular(const Array& a, const Array& b, const blas::Form& form);
Outcome inverse(const Array& a);
Outcome cholesky(const Array& a);
Checked<OrthogonalFactors> qr(const Array& a, Vectors vectors);
Spectrum eigh(const Array& a, bool with_vectors);
SingularFactors svd(const Array& a, Vectors vectors);
Outcome expm(const Array& a);
GeneralSpectrum eig(const Array& a, bool with_vectors);

// The rest need `is_tiny_on_cpu`. A GPU does the same in array operations.

/// The determinant is sign modulus 2^exponent.
struct PolarDeterminant {
  Array sign, modulus, exponent;
};

struct TruncatedSVD {
  Array rank;                    ///< (count), i32
  Array extremes;                ///< (count, 2): the greatest and least value, times any number
  std::optional<Array> inverse;  ///< the pseudo-inverse
  Array status;
};

PolarDeterminant polar_determinant(const Array& a);
Checked<LU> three_factors(const Array& a, bool p_indices);
/// (count): the sum of each matrix, which has one row.
Array row_sum(const Array& a);
/// (count, 3): the cross products of matrices that are one row of three.
Array cross(const Array& a, const Array& b);
/// For a positive exponent.
Array power(const Array& a, int exponent);
/// This takes larger matrices too.
Array norm(const Array& a, Norm kind);
Array condition(const Array& a, Norm kind);
/// `rtol` is a number, or (count, 1).
TruncatedSVD truncated_svd(const Array& a, const Operand& rtol, bool with_inverse);

}  // namespace warploom::linalg::small
