#pragma once

#include <cstdint>
#include <optional>

#include "warploom/linalg.hpp"

// The decompositions behind the public functions. They have two families: small/ keeps a matrix on
// the chip, and blocked/ works on products. methods.cpp chooses between them.
//
// An operand is (count, rows, columns), with no extent of zero, in f32, f64, c64 or c128. It may be
// pending, has any strides, and is never written. A result is a new array that shares its storage
// with no other, and may have any strides. The work is queued at once, and nothing waits for it.

namespace warploom::linalg {

/// What became of a member. A `status` is an i32 array (count) of these, on the device.
enum class Status : std::int32_t { done, not_finite, singular, indefinite, unconverged };

/// The columns of Q, or of U, for a matrix of m rows and n columns: none, min(m, n) or m.
enum class Vectors : std::uint8_t { none, reduced, complete };

struct Outcome {
  Array x, status;
};

/// Row i of L U is row `rows[i]` of a. A zero pivot is no failure: its column of L stays zero.
struct PackedLU {
  Array factors;  ///< (count, m, n): U, and below it L without its unit diagonal
  Array rows;     ///< (count, m), i32
  Array sign;     ///< (count), i32: that of the permutation, 1 or -1
};

struct OrthogonalFactors {
  std::optional<Array> q;
  Array r;  ///< (count, min(m, n), n) in every mode, with zeros below a real diagonal
};

/// The least-squares problem r x = c, which has the solutions of a x = b.
struct TriangularProblem {
  Array r;  ///< (count, n, n), with zeros below the diagonal
  Array c;  ///< (count, n, k): the first rows of Q^H b
};

struct Spectrum {
  Array values;                  ///< (count, n), real and ascending
  std::optional<Array> vectors;  ///< (count, n, n), in its columns
  Array status;
};

struct SingularFactors {
  std::optional<Array> u;
  Array s;                  ///< (count, min(m, n)), real and descending
  std::optional<Array> vh;  ///< with `u`
  Array status;
};

struct GeneralSpectrum {
  Array values;
  std::optional<Array> vectors;
  Array status;
};

/// Factors that can fail only by `not_finite`.
template <class Factors>
struct Checked : Factors {
  Array status;
};

/// methods.cpp guards these. It replaces a member that is not finite, scales each by a power of
/// two, scales the results back, and fills those of a member that failed with NaN. So a method only
/// has to end, and to keep the members apart.
namespace blocked {

// The largest part of a member is at least 1, unless all are zero, and 2^20 below overflow. Its
// smallest may be subnormal, and so may a pivot.

PackedLU lu(Array a);
/// `b` is (count, n, k), and may hold anything. The status is `singular` after a zero pivot.
Outcome solve(Array a, const Array& b);
Outcome inverse(Array a);

/// Reads the lower triangle and the real part of the diagonal, and gives L with zeros above. It
/// alone gets the user's values as they are: a pivot that is not positive and finite is
/// `indefinite`.
Outcome cholesky(Array a);

// The largest part of a member is in [1, 2], unless all are zero.

OrthogonalFactors qr(Array a, Vectors vectors);
/// For m >= n. `b` is (count, m, k), and may hold anything.
TriangularProblem triangularize(Array a, Array b);
/// Both triangles of `a` are set, and its diagonal is real.
Spectrum eigh(Array a, bool with_vectors);
/// For m >= n.
SingularFactors svd(Array a, Vectors vectors);

}  // namespace blocked

/// The method that suits the size and the device, for any shape and any values. A member that fails
/// is NaN. A blocked method may call these for the small problems that it leaves.
namespace chosen {

Checked<PackedLU> lu(const Array& a);
Array determinant(const Array& a);
LogDeterminant log_determinant(const Array& a);
Outcome solve(const Array& a, const Array& b);
Outcome inverse(const Array& a);
/// Reads the lower triangle.
Outcome cholesky(const Array& a);
Checked<OrthogonalFactors> qr(const Array& a, Vectors vectors);
/// A least-squares problem with the same solutions and singular values: this one, unless it is
/// tall and large. `a` is scaled as for `blocked::triangularize`.
TriangularProblem shortened(Array a, Array b);
/// Reads the lower triangle.
Spectrum eigh(const Array& a, bool with_vectors);
SingularFactors svd(const Array& a, Vectors vectors);
Outcome expm(const Array& a, bool may_wait);
GeneralSpectrum eig(const Array& a, bool with_vectors);

}  // namespace chosen

}  // namespace warploom::linalg
