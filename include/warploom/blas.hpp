#pragma once

#include <cstdint>
#include <optional>

#include "warploom/array.hpp"
#include "warploom/gemm.hpp"
#include "warploom/scalar.hpp"

/// BLAS levels 1 to 3, for floating dtypes. Vectors lie along an array's last axis and matrices
/// along its last two; the axes before those are a batch, and inputs broadcast along them. The
/// operands of a call have one dtype and one device. An input may overlap the output.
namespace warploom::blas {

enum class Structure : std::uint8_t { general, symmetric, hermitian, triangular };
enum class Triangle : std::uint8_t { lower, upper };
enum class Side : std::uint8_t { left, right };

/// What a matrix is. Unless it is general, only `triangle` is read or written.
struct Form {
  Structure structure = Structure::general;
  Triangle triangle = Triangle::lower;
  bool unit_diagonal = false;  ///< a triangular matrix has ones there, whatever is stored
};

/// The diagonals that a banded matrix has beside its main one.
struct Band {
  std::int64_t below = 0;
  std::int64_t above = 0;
  std::optional<std::int64_t> rows = {};  ///< of a general matrix that is not square
};

/// An array seen as a matrix of some form, in full, banded or packed storage. It copies nothing.
class WARPLOOM_API Matrix {
 public:
  /// Full storage: (..., rows, columns).
  Matrix(Array elements, const Form& form = {});

  /// Banded storage, (..., below + above + 1, columns), with element (i, j) at (above + i - j, j).
  /// Unless the matrix is general, the band lies on the side of its `triangle`.
  static Matrix banded(Array diagonals, const Band& band, const Form& form = {});

  /// Packed storage, (..., n (n + 1) / 2): one triangle, column after column.
  static Matrix packed(Array elements, const Form& form);

  Matrix transposed() const;
  /// The conjugate transpose.
  Matrix adjoint() const;

  std::int64_t rows() const noexcept { return transposed_ ? columns_ : rows_; }
  std::int64_t columns() const noexcept { return transposed_ ? rows_ : columns_; }

 private:
  friend struct MatrixAccess;
  enum class Storage : std::uint8_t { full, banded, packed, column };
  Matrix(Array elements, const Form& form, Storage storage, const Band& band);

  Array elements_;
  Form form_;
  Storage storage_;
  Band band_;
  std::int64_t rows_ = 0, columns_ = 0;
  bool transposed_ = false, conjugated_ = false;
};

/// y += alpha x. If alpha is zero, x is not read.
WARPLOOM_API void axpy(const Scalar& alpha, const Array& x, const Array& y);
/// The same with one alpha for each item of the batch.
WARPLOOM_API void axpy(const Array& alpha, const Array& x, const Array& y);
/// x *= alpha.
WARPLOOM_API void scal(const Scalar& alpha, const Array& x);
/// y = x.
WARPLOOM_API void copy(const Array& x, const Array& y);
/// Exchanges the elements of x and y.
WARPLOOM_API void swap(const Array& x, const Array& y);  // NOLINT(performance-noexcept-swap)

/// The sum of x y.
WARPLOOM_API Array dot(const Array& x, const Array& y);
/// The sum of conj(x) y.
WARPLOOM_API Array dotc(const Array& x, const Array& y);
/// The Euclidean norm, which overflows or underflows only where the result does.
WARPLOOM_API Array nrm2(const Array& x);
/// The sum of |re| + |im|.
WARPLOOM_API Array asum(const Array& x);
/// The index, from 0, of the first NaN or else the first largest |re| + |im|, as i64.
WARPLOOM_API Array iamax(const Array& x);

/// A Givens rotation: c a + s b = r and c b - conj(s) a = 0. `c` is real.
struct Rotation {
  Array c, s, r;
  std::optional<Array> z;  ///< the reference BLAS's one number for a real c and s
};

/// The rotation that zeroes b, for each element of a and b.
WARPLOOM_API Rotation rotg(const Array& a, const Array& b);
/// (x, y) = (c x + s y, c y - conj(s) x).
WARPLOOM_API void rot(const Array& x, const Array& y, const Scalar& c, const Scalar& s);
/// The same with one rotation for each item of the batch.
WARPLOOM_API void rot(const Array& x, const Array& y, const Array& c, const Array& s);

/// A modified Givens rotation, and the scale factors and first element after it.
struct ModifiedRotation {
  Array parameters;  ///< (..., 5): the reference BLAS's flag, h11, h21, h12 and h22
  Array d1, d2, x1;
};

/// The modified rotation that zeroes the second of (sqrt(d1) x1, sqrt(d2) y1), which are real.
WARPLOOM_API ModifiedRotation rotmg(const Array& d1, const Array& d2, const Array& x1,
                                    const Array& y1);
/// (x, y) = (h11 x + h12 y, h21 x + h22 y).
WARPLOOM_API void rotm(const Array& x, const Array& y, const Array& parameters);

/// y = alpha a x + beta y, for a matrix of any form: also gbmv, symv, hemv, sbmv, hbmv, spmv, hpmv.
WARPLOOM_API void gemv(const Matrix& a, const Array& x, const Array& y,
                       const GemmOptions& options = {});
/// x = a x for a triangular matrix: also tbmv and tpmv.
WARPLOOM_API void trmv(const Matrix& a, const Array& x);
/// Solves a x' = x in place, for a triangular matrix: also tbsv and tpsv.
WARPLOOM_API void trsv(const Matrix& a, const Array& x);
/// a += alpha x y^T. For gerc, pass conj(y).
WARPLOOM_API void ger(const Scalar& alpha, const Array& x, const Array& y, const Array& a);
/// a += alpha x x^T if a is symmetric, or alpha x x^H if Hermitian: also her, spr and hpr.
WARPLOOM_API void syr(const Scalar& alpha, const Array& x, const Matrix& a);
/// a += alpha x y^T + alpha y x^T, or alpha x y^H + conj(alpha) y x^H: also her2, spr2 and hpr2.
WARPLOOM_API void syr2(const Scalar& alpha, const Array& x, const Array& y, const Matrix& a);

struct SymmOptions {
  Scalar alpha = 1;  ///< if zero, `a` and `b` are not read
  Scalar beta = 0;   ///< if zero, `c` is not read
  Side side = Side::left;
  Precision precision = Precision::full;
};

struct TriangularOptions {
  Scalar alpha = 1;  ///< if zero, `a` and `b` are not read
  Side side = Side::left;
  Precision precision = Precision::full;
};

/// c = alpha a b + beta c, or with b a on the right side, for a symmetric or Hermitian a: also
/// hemm.
WARPLOOM_API void symm(const Matrix& a, const Array& b, const Array& c,
                       const SymmOptions& options = {});
/// c = alpha a a^T + beta c if c is symmetric, or with a a^H if Hermitian: also herk.
WARPLOOM_API void syrk(const Array& a, const Matrix& c, const GemmOptions& options = {});
/// c = alpha a b^T + alpha b a^T + beta c, or alpha a b^H + conj(alpha) b a^H + beta c: also her2k.
WARPLOOM_API void syr2k(const Array& a, const Array& b, const Matrix& c,
                        const GemmOptions& options = {});
/// b = alpha a b, or alpha b a on the right side, for a triangular a.
WARPLOOM_API void trmm(const Matrix& a, const Array& b, const TriangularOptions& options = {});
/// Solves a x = alpha b, or x a = alpha b on the right side, for a triangular a; x replaces b.
/// A zero on the diagonal gives Inf or NaN, and no error.
WARPLOOM_API void trsm(const Matrix& a, const Array& b, const TriangularOptions& options = {});

}  // namespace warploom::blas
