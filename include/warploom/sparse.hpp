#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "warploom/array.hpp"
#include "warploom/batch.hpp"
#include "warploom/io.hpp"
#include "warploom/scalar.hpp"

// One large sparse matrix on a device, its products, and iterative solvers, in f32, f64, c64 and
// c128. The same call gives the same bits.

namespace warploom::sparse {

struct MatrixAccess;

/// A matrix in compressed sparse rows. Each row's columns ascend, and none repeats.
struct CsrArrays {
  Array indptr;   ///< i64, (rows + 1)
  Array indices;  ///< i32, (nonzeros)
  Array values;
};

/// A cheap handle to a matrix that never changes: it has its own copy of what it was made from, on
/// the device of the values. It may have up to 2^31 - 1 rows and columns, and any number of
/// entries. Integer values become the default floating dtype, and narrow floats f32. Index arrays
/// may have any integer dtype and be on any device. Making a new pattern waits for the device.
class WARPLOOM_API Matrix {
 public:
  /// `indptr` is (rows + 1), `indices` and `values` are (entries). A row's entries may come in any
  /// order, and duplicates add up. Throws ValueError, naming the row, if malformed.
  static Matrix csr(const Array& indptr, const Array& indices, const Array& values,
                    const Shape& shape);

  /// Entries in any order; duplicates add up. Throws ValueError for one outside the shape.
  static Matrix coo(const Array& row, const Array& column, const Array& values, const Shape& shape);

  /// The elements of a two-dimensional array that are not zero.
  static Matrix from_dense(const Array& x);

  /// The same pattern with other values, which stand as those of `values()` do.
  Matrix with_values(const Array& values) const;

  /// A copy of the values as `csr` or `coo` was given them, in that order and with duplicates
  /// apart. Those of any other matrix stand as in `to_csr`.
  Array values() const;

  Shape shape() const;
  DType dtype() const noexcept;
  const Device& device() const noexcept;
  /// The number of distinct positions in the pattern. An entry that is zero keeps its place.
  std::int64_t nonzeros() const noexcept;

  Matrix transpose() const;
  /// A diagonal, as a vector. Those above the main one have a positive offset.
  Array diagonal(std::int64_t offset = 0) const;
  Array to_dense() const;
  CsrArrays to_csr() const;
  /// This matrix on `device`: itself if it is there already, else a copy.
  Matrix to(const Device& device) const;

 private:
  friend struct MatrixAccess;
  struct State;
  explicit Matrix(std::shared_ptr<const State> state) noexcept : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

/// Reads a Matrix Market file or SciPy's sparse .npz without making it dense, or any other file
/// that `warploom::load` reads as a matrix.
WARPLOOM_API Matrix load(const std::string& path, const Device& device,
                         const LoadOptions& options = {});

/// Writes a .mtx file in coordinate format, or a .npz file for `scipy.sparse.load_npz`.
WARPLOOM_API void save(const std::string& path, const Matrix& a, const SaveOptions& options = {});

/// A x, for a vector (columns) or a block (columns, k). It is lazy, and element-wise work on the
/// result runs inside its kernel.
WARPLOOM_API Array matmul(const Matrix& a, Array x);
WARPLOOM_API Matrix matmul(const Matrix& a, const Matrix& b);

/// A sum or a difference has the union of the two patterns.
WARPLOOM_API Matrix operator+(const Matrix& a, const Matrix& b);
WARPLOOM_API Matrix operator-(const Matrix& a, const Matrix& b);
WARPLOOM_API Matrix operator-(const Matrix& a);
WARPLOOM_API Matrix operator*(Scalar factor, const Matrix& a);
WARPLOOM_API Matrix operator*(const Matrix& a, Scalar factor);
WARPLOOM_API Matrix operator/(const Matrix& a, Scalar divisor);

using batch::Result;
using batch::Status;

enum class Method : std::uint8_t {
  /// Chosen from the matrix, with sturdier ones to follow if it fails. It is right however the
  /// rows are scaled.
  automatic,
  cg,  ///< for Hermitian definite matrices
  bicgstab,
  gmres,
  minres,  ///< for Hermitian matrices; the preconditioner must be definite
};

enum class Preconditioner : std::uint8_t {
  automatic,  ///< chosen from the matrix and the method
  none,
  jacobi,
  block_jacobi,
  ilu0,
  ic0,  ///< for Hermitian definite matrices, with both triangles stored
  amg,  ///< a cycle of smoothed-aggregation multigrid
};

/// The enumerator's name, with "auto" for `automatic`.
WARPLOOM_API std::string_view to_string(Method method) noexcept;
WARPLOOM_API std::string_view to_string(Preconditioner preconditioner) noexcept;

/// Read a name that `to_string` gives, with '-' allowed for '_'. Throw ValueError for any other.
WARPLOOM_API Method parse_method(std::string_view name);
WARPLOOM_API Preconditioner parse_preconditioner(std::string_view name);

/// A linear map from a vector to one of the same shape and device. On a GPU it may be called a few
/// times more than the iterations need, since the host runs ahead.
using Function = std::function<Array(const Array& x)>;

/// A square matrix that is known by its product.
struct Operator {
  Function multiply;
  std::int64_t rows;
  DType dtype;
  Device device;
  /// A matrix of the same size that resembles it, from which a named preconditioner is made.
  std::optional<Matrix> approximation = {};
  /// For a system whose rows are split among processes that all run the same solve: given this
  /// one's numbers, it returns those of all, in one order. `rows` and the vectors are then this
  /// process's part, and `approximation` is its block on the diagonal.
  std::function<std::vector<double>(const std::vector<double>& own)> all_gather = {};
};

/// How far a solve has come.
struct Progress {
  std::int64_t column;  ///< of the right-hand side
  std::int64_t iterations;
  double residual;  ///< the method's own estimate of |b - A x| / |b|
};

/// As batch::Options.
struct Options {
  Method method = Method::automatic;
  /// A function stands for an approximate inverse of the matrix.
  std::variant<Preconditioner, Function> preconditioner = Preconditioner::automatic;
  /// A system is solved when |b - A x| <= max(tolerance * |b|, absolute_tolerance), in the 2-norm.
  /// If unset, 1e-8 in double precision and 1e-5 in single. One large row can pass this for all,
  /// so `automatic` also applies it with every row scaled to size 1.
  std::optional<double> tolerance = {};
  double absolute_tolerance = 0;
  /// If unset, the larger of 1000 and 10 n.
  std::optional<std::int64_t> max_iterations = {};
  int restart = 30;    ///< the iterations in one cycle of GMRES
  int block_size = 4;  ///< the rows in each block of block Jacobi, at most 32
  /// Called after each iteration on the CPU, and after every few on a GPU. If it returns false,
  /// the solve ends as if it had reached `max_iterations`.
  std::function<bool(const Progress&)> progress = {};
};

/// Solves A x = b, in the dtype that the two promote to, and waits for it. `rhs` is (n), or (n, k)
/// for k right-hand sides. The iteration starts from `guess`, of the same shape, or else from zero.
WARPLOOM_API Result solve(const Matrix& a, const Array& rhs, const Options& options = {},
                          const std::optional<Array>& guess = {});
WARPLOOM_API Result solve(const Operator& a, const Array& rhs, const Options& options = {},
                          const std::optional<Array>& guess = {});

/// A matrix with its preconditioner, set up once for many solves. Copies of the handle share them,
/// and their calls take turns.
class WARPLOOM_API Solver {
 public:
  explicit Solver(const Matrix& a, const Options& options = {});
  explicit Solver(const Operator& a, const Options& options = {});

  /// As `sparse::solve`, in the matrix's dtype.
  Result solve(const Array& rhs, const std::optional<Array>& guess = {}) const;

  /// Takes a matrix of the same pattern, dtype and device. The preconditioner keeps what it found
  /// from the pattern, and multigrid its aggregates; their values are computed again.
  void update(const Matrix& a);

  /// A few lines on the methods, preconditioners and kernels that it runs, and why.
  std::string explain() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace warploom::sparse
