#pragma once

#include <cstdint>

#include "core/integer.hpp"
#include "warploom/array.hpp"

// The kinds of matrix that LAPACK tests itself on. All are made on the CPU, from fixed seeds.

namespace warploom::test {

inline constexpr DType linalg_dtypes[] = {DType::f32, DType::f64, DType::c64, DType::c128};

enum class Family : std::uint8_t {
  general,    ///< any rank
  regular,    ///< square, with a condition number below 0.01 / epsilon
  hermitian,  ///< any rank, and eigenvalues of both signs
  definite,   ///< Hermitian and regular, with positive eigenvalues
};

/// Normal numbers.
Array normal_matrices(const Shape& shape, DType dtype, std::uint64_t seed = 1);

/// A batch (kinds, rows, columns). Its members are: random; with graded values; with one small
/// value; clustered; diagonal; near overflow; near underflow; and with rows and columns that are
/// graded upwards. Families of any rank go on with: half the rank; all ones; and zeros.
Array test_matrices(Family family, Index rows, Index columns, DType dtype);

}  // namespace warploom::test
