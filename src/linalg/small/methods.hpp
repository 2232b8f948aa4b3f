#pragma once

#include "linalg/methods.hpp"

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

}  // namespace warploom::linalg::small
