#pragma once

// Work across the ranks of an MPI communicator. This is the optional library warploom::mpi.
//
// Every function here is collective unless it says otherwise: all ranks call it, in the same order.
// If it fails on one rank it throws on all of them, with the same type and message.

#include <mpi.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "warploom/array.hpp"
#include "warploom/batch.hpp"
#include "warploom/gemm.hpp"
#include "warploom/random.hpp"
#include "warploom/reductions.hpp"
#include "warploom/sparse.hpp"

namespace warploom::mpi {

struct ContextOptions {
  /// By default `Device::best()`; if that is one of several GPUs, and WARPLOOM_DEVICE gives no
  /// index, the ranks of a node take those GPUs in turn.
  std::optional<Device> device = {};
};

/// A range of indices along one axis.
struct Range {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

/// A cheap handle to a private duplicate of the caller's communicator, and this rank's device. The
/// caller initialises and finalises MPI. Use a context from one thread at a time.
class WARPLOOM_API Context {
 public:
  explicit Context(MPI_Comm communicator, const ContextOptions& options = {});

  // These are not collective.
  int rank() const noexcept;
  int size() const noexcept;
  const Device& device() const noexcept;
  /// This rank's part of `rows`, split in order and as evenly as they can be.
  Range share(std::int64_t rows) const noexcept;

  /// Runs `work`, which must not communicate. If it throws on any rank, every rank throws the error
  /// of the lowest such rank.
  void together(const std::function<void()>& work) const;

 private:
  friend struct ContextAccess;
  struct State;
  std::shared_ptr<const State> state_;
};

/// An array whose first axis is split among the ranks, in their order. A rank may have no rows.
class WARPLOOM_API SplitArray {
 public:
  /// Joins the ranks' rows, which are on their contexts' devices and agree in all but their number.
  SplitArray(Context context, Array local);

  // None of these is collective.
  const Context& context() const noexcept { return context_; }
  const Shape& shape() const noexcept { return shape_; }
  DType dtype() const noexcept { return local_.dtype(); }
  /// This rank's rows: an ordinary array, whose expressions fuse as any other's.
  const Array& local() const noexcept { return local_; }
  /// The rows that a rank has.
  Range rows_of(int rank) const;

 private:
  Context context_;
  Array local_;
  Shape shape_;
  std::vector<std::int64_t> starts_;
};

/// Splits the root's array evenly. The other ranks' `whole` is not looked at.
WARPLOOM_API SplitArray scatter(const Context& context, const std::optional<Array>& whole,
                                int root = 0);

/// The whole array on the root, and nothing on the other ranks.
WARPLOOM_API std::optional<Array> gather(const SplitArray& x, int root = 0);

/// The whole array on every rank.
WARPLOOM_API Array all_gather(const SplitArray& x);

/// Reductions over axes that include the first. Every rank gets the same result. For other axes,
/// reduce `local()`.
WARPLOOM_API Array sum(const SplitArray& x, const SumOptions& options = {});
WARPLOOM_API Array prod(const SplitArray& x, const SumOptions& options = {});
WARPLOOM_API Array min(const SplitArray& x, const ReduceOptions& options = {});
WARPLOOM_API Array max(const SplitArray& x, const ReduceOptions& options = {});
WARPLOOM_API Array argmin(const SplitArray& x, const ReduceOptions& options = {});
WARPLOOM_API Array argmax(const SplitArray& x, const ReduceOptions& options = {});
WARPLOOM_API Array mean(const SplitArray& x, const ReduceOptions& options = {});
WARPLOOM_API Array var(const SplitArray& x, const VarianceOptions& options = {});
WARPLOOM_API Array std(const SplitArray& x, const VarianceOptions& options = {});
WARPLOOM_API Array any(const SplitArray& x, const ReduceOptions& options = {});
WARPLOOM_API Array all(const SplitArray& x, const ReduceOptions& options = {});

/// The arrays of <warploom/random.hpp>, split evenly: the same values for any number of ranks.
WARPLOOM_API SplitArray uniform(random::Seed seed, const Shape& shape, DType dtype,
                                const Context& context);
WARPLOOM_API SplitArray normal(random::Seed seed, const Shape& shape, DType dtype,
                               const Context& context);
WARPLOOM_API SplitArray integers(random::Seed seed, Scalar low, Scalar high, const Shape& shape,
                                 DType dtype, const Context& context);

/// How the right-hand sides of all ranks ended.
struct SolveSummary {
  std::int64_t total = 0;
  std::array<std::int64_t, 5> by_status = {};  ///< indexed by the value of a batch::Status
  std::int64_t most_iterations = 0;
  double largest_residual = 0;  ///< among those that were solved

  bool all_solved() const noexcept { return by_status[0] == total; }
};

struct SolveResult {
  batch::Result local;  ///< this rank's systems, with the bits that one process would give
  SolveSummary summary;
};

/// Solves this rank's systems, of which there may be none, as `batch::solve` does.
WARPLOOM_API SolveResult solve(const Context& context, const batch::Matrix& matrix,
                               const Array& rhs, const batch::Options& options = {},
                               const std::optional<Array>& guess = {});

/// The product of two matrices, split evenly, by SUMMA on a grid of the ranks.
WARPLOOM_API SplitArray matmul(const SplitArray& a, const SplitArray& b,
                               const MatmulOptions& options = {});

/// A cheap handle to a square sparse matrix whose rows are split among the ranks, in their order.
/// Vectors are split as its rows are.
class WARPLOOM_API SplitMatrix {
 public:
  /// Joins the ranks' rows, which are on their contexts' devices and have all the columns. A rank
  /// may have none.
  SplitMatrix(const Context& context, const sparse::Matrix& own_rows);

  // None of these is collective.
  const Context& context() const noexcept;
  Shape shape() const;
  DType dtype() const noexcept;
  /// The rows that a rank has.
  Range rows_of(int rank) const;

 private:
  friend struct SplitMatrixAccess;
  struct State;
  std::shared_ptr<State> state_;
};

/// A x for a vector. The elements of other ranks travel while the product with this one's runs.
WARPLOOM_API SplitArray matmul(const SplitMatrix& a, const SplitArray& x);

/// As `sparse::solve`. The result's `x` is this rank's rows, and the rest is the same on all ranks.
/// Each rank preconditions its own block of the diagonal, also where that is done by a function. If
/// the progress callback of any rank says so, all stop.
WARPLOOM_API sparse::Result solve(const SplitMatrix& a, const SplitArray& rhs,
                                  const sparse::Options& options = {},
                                  const std::optional<SplitArray>& guess = {});

/// As `sparse::Solver`: the same, with the preconditioners set up once.
class WARPLOOM_API SplitSolver {
 public:
  explicit SplitSolver(const SplitMatrix& a, const sparse::Options& options = {});

  sparse::Result solve(const SplitArray& rhs, const std::optional<SplitArray>& guess = {}) const;
  /// Not collective. What it says of the preconditioner is of this rank's.
  std::string explain() const;

 private:
  SplitMatrix matrix_;
  sparse::Solver solver_;
};

}  // namespace warploom::mpi
