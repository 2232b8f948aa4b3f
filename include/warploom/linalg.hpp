#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "warploom/array.hpp"
#include "warploom/axes.hpp"
#include "warploom/blas.hpp"
#include "warploom/contraction.hpp"
#include "warploom/error.hpp"
#include "warploom/gemm.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/operand.hpp"
#include "warploom/reductions.hpp"

/// Dense linear algebra. Matrices lie along an array's last two axes, and the axes before those are
/// a batch, whose members never affect each other. Integers are converted to the device's default
/// floating dtype, and floats narrower than f32 to f32.
///
/// With `check`, a function waits for its result, and throws LinAlgError if a member is not finite,
/// singular, indefinite or unconverged. Without it nothing waits, and that member's results are
/// NaN.
namespace warploom::linalg {

using blas::Triangle;
using warploom::diagonal;
using warploom::matmul;
using warploom::matrix_transpose;
using warploom::tensordot;
using warploom::vecdot;

class WARPLOOM_API LinAlgError : public ValueError {
 public:
  LinAlgError(const std::string& message, std::vector<std::int64_t> index)
      : ValueError(message), index_(std::move(index)) {}

  /// The first member that failed, along the batch's axes; empty for a single matrix.
  const std::vector<std::int64_t>& index() const noexcept { return index_; }

 private:
  std::vector<std::int64_t> index_;
};

struct Options {
  bool check = true;
};

// Decompositions

struct CholeskyOptions {
  bool upper = false;  ///< reads the upper triangle and gives U, with x = U^H U
  bool check = true;
};

/// The lower triangular L with x = L L^H, from the lower triangle of a positive definite x.
WARPLOOM_API Array cholesky(const Array& x, const CholeskyOptions& options = {});

/// x = p l u, for m rows, n columns and k = min(m, n).
struct LU {
  Array p;  ///< (..., m, m); or with `p_indices` (..., m) in i32, where x is the rows p of l u
  Array l;  ///< (..., m, k), with ones on its diagonal
  Array u;  ///< (..., k, n)
};

struct LUOptions {
  bool p_indices = false;
  bool check = true;
};

/// Elimination with partial pivoting. A singular matrix has one too, with a zero on u's diagonal.
WARPLOOM_API LU lu(const Array& x, const LUOptions& options = {});

/// The columns of q: min(m, n), m, or none. r has min(m, n) rows, but m if it is complete.
enum class QRMode : std::uint8_t { reduced, complete, r };

struct QR {
  Array q, r;
};

struct QROptions {
  QRMode mode = QRMode::reduced;
  bool check = true;
};

/// x = q r, where q has orthonormal columns, and r is upper triangular with a real diagonal.
WARPLOOM_API QR qr(const Array& x, const QROptions& options = {});

struct Eigensystem {
  Array eigenvalues;
  Array eigenvectors;  ///< in its columns, of length 1
};

struct EighOptions {
  Triangle triangle = Triangle::lower;  ///< the only one that is read
  bool check = true;
};

/// The ascending eigenvalues of a symmetric or Hermitian matrix, and orthonormal vectors.
WARPLOOM_API Eigensystem eigh(const Array& x, const EighOptions& options = {});
WARPLOOM_API Array eigvalsh(const Array& x, const EighOptions& options = {});

/// The eigenvalues of any square matrix, in no order, and its right vectors. Both are complex.
/// Those of a real matrix are exactly real, or adjacent conjugates. Matrices of order above 128
/// go to the CPU and back, which waits.
WARPLOOM_API Eigensystem eig(const Array& x, const Options& options = {});
WARPLOOM_API Array eigvals(const Array& x, const Options& options = {});

struct SVD {
  Array u, s, vh;
};

struct SVDOptions {
  bool full_matrices = true;  ///< u and vh are square; else they have min(m, n) vectors
  bool check = true;
};

/// x = u diag(s) vh, with s descending, and u and vh orthonormal whatever the rank.
WARPLOOM_API SVD svd(const Array& x, const SVDOptions& options = {});
WARPLOOM_API Array svdvals(const Array& x, const Options& options = {});

// Equations. `b` is one vector if it has one axis, and else (..., rows, k); the batches broadcast.

/// x with a x = b. A matrix is singular if elimination meets a pivot of exactly zero.
WARPLOOM_API Array solve(const Array& a, const Array& b, const Options& options = {});
WARPLOOM_API Array inv(const Array& x, const Options& options = {});

enum class Transpose : std::uint8_t { none, transpose, adjoint };

struct SolveTriangularOptions {
  Transpose trans = Transpose::none;  ///< what is done to `a` first
  bool lower = false;                 ///< the triangle of `a` that is read
  bool unit_diagonal = false;         ///< the diagonal is ones, and is not read
  bool check = true;
};

WARPLOOM_API Array solve_triangular(const Array& a, const Array& b,
                                    const SolveTriangularOptions& options = {});

struct RankOptions {
  /// Singular values of at most this times the largest count as zero. By default it is max(m, n)
  /// times the dtype's epsilon. An array has one for each member.
  std::optional<Operand> rtol = {};
  bool check = true;
};

struct LeastSquares {
  Array x;
  /// (..., k): the sums of the squares of b - a x. As in NumPy it is empty unless m > n, and for
  /// one checked matrix whose rank is below n.
  Array residuals;
  Array rank;  ///< i64; -1 for a member that failed
  Array s;     ///< the singular values of a
};

/// Of the x that minimise the norm of b - a x, the one of least norm.
WARPLOOM_API LeastSquares lstsq(const Array& a, const Array& b, const RankOptions& options = {});
/// The Moore-Penrose inverse.
WARPLOOM_API Array pinv(const Array& x, const RankOptions& options = {});
/// The number of singular values that do not count as zero, as i64; -1 for a member that failed.
WARPLOOM_API Array matrix_rank(const Array& x, const RankOptions& options = {});

// Functions of a matrix

/// It overflows or underflows only if the result does. It never waits, and is NaN for a member that
/// is not finite.
WARPLOOM_API Array det(const Array& x);

struct LogDeterminant {
  Array sign;  ///< of modulus 1, or 0
  Array logabsdet;
};

WARPLOOM_API LogDeterminant slogdet(const Array& x);

/// The matrix exponential.
WARPLOOM_API Array expm(const Array& x, const Options& options = {});
/// x times itself, n times over. Only a negative power, which is one of the inverse, is checked or
/// converts integers.
WARPLOOM_API Array matrix_power(const Array& x, std::int64_t n, const Options& options = {});

struct TraceOptions {
  std::int64_t offset = 0;          ///< as for `diagonal`
  std::optional<DType> dtype = {};  ///< as for `sum`
};

WARPLOOM_API Array trace(const Array& x, const TraceOptions& options = {});

/// The cross product of vectors of three elements. The axis is counted as for `vecdot`.
WARPLOOM_API Array cross(const Array& a, const Array& b, int axis = -1);
/// The matrix of a[i] b[j], for two vectors.
WARPLOOM_API Array outer(const Array& a, const Array& b);

// Norms. They never wait, overflow or underflow only if the result does, and pass NaN on.

enum class NamedNorm : std::uint8_t { frobenius, nuclear };

/// Of a matrix: a name; 1 or infinity, for the largest sum along a column or a row; 2, for the
/// largest singular value; or the negative of one of these numbers, for the smallest.
using NormOrder = std::variant<double, NamedNorm>;

struct VectorNormOptions {
  Axes axis = {};
  KeepDims keepdims = false;
  double ord = 2;  ///< any power, or either infinity; 0 counts the elements that are not zero
};

struct MatrixNormOptions {
  KeepDims keepdims = false;
  NormOrder ord = NamedNorm::frobenius;
};

struct NormOptions {
  std::optional<NormOrder> ord = {};
  Axes axis = {};
  KeepDims keepdims = false;
};

WARPLOOM_API Array vector_norm(Array x, const VectorNormOptions& options = {});
WARPLOOM_API Array matrix_norm(Array x, const MatrixNormOptions& options = {});
/// NumPy's: a vector's norm along one axis, and a matrix's along two. With no `ord` and no `axis`
/// it is the 2-norm of all elements.
WARPLOOM_API Array norm(Array x, const NormOptions& options = {});
/// The norm of x times that of its inverse; infinite if x is singular. Only the orders 2 and -2
/// take a matrix that is not square.
WARPLOOM_API Array cond(const Array& x, const NormOrder& p = 2.0);

}  // namespace warploom::linalg
