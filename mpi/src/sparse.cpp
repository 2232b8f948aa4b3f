// A sparse matrix split by rows. Each rank keeps its block of the diagonal apart from the rest of
// its rows, whose columns it numbers as they arrive in the halo.

#include "halo.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::mpi {

struct SplitMatrix::State {
  Context context;
  std::vector<Index> starts;
  sparse::Matrix block, rest;
  Halo halo;
};

struct SplitMatrixAccess {
  using State = SplitMatrix::State;
  static const std::shared_ptr<State>& state(const SplitMatrix& a) { return a.state_; }
};

namespace {

using MatrixState = SplitMatrixAccess::State;

Array own_rows_of_product(MatrixState& a, const Array& x) {
  const DType dtype = result_type(a.block.dtype(), x.dtype());
  const Array own = x.dtype() == dtype ? x : astype(x, dtype);
  eval(own);
  Array y = matmul(a.block, own);
  const Array halo = a.halo.exchange(own, [&] { eval(y); });
  if (halo.size() > 0) y = matmul(a.rest, halo) + y;
  eval(y);
  return y;
}

sparse::Operator operator_of(const SplitMatrix& matrix) {
  const std::shared_ptr<MatrixState>& a = SplitMatrixAccess::state(matrix);
  return {[a](const Array& x) { return own_rows_of_product(*a, x); },
          a->block.shape()[0],
          a->block.dtype(),
          a->context.device(),
          a->block,
          [a](const std::vector<double>& own) { return a->halo.all_gather(own); }};
}

/// Collective: returns what `work` does, under the guard of the matrix's halo.
template <class Work>
auto guarded(const SplitMatrix& a, const Work& work) {
  std::optional<decltype(work())> result;
  SplitMatrixAccess::state(a)->halo.guard([&] { result = work(); });
  return *result;
}

/// Collective: the ranks take the same steps only if they have the same options.
void require_same_options(const Context& context, const sparse::Options& options) {
  const auto* const named = std::get_if<sparse::Preconditioner>(&options.preconditioner);
  require_agreement(
      context, "solve",
      fmt::format(
          "{} with {}, tolerances {} and {}, at most {} iterations and a restart of {}, on {}",
          to_string(options.method), named ? to_string(*named) : "a function",
          options.tolerance ? fmt::to_string(*options.tolerance) : "by default",
          options.absolute_tolerance,
          options.max_iterations ? fmt::to_string(*options.max_iterations) : "the default",
          options.restart, to_string(context.device().info().backend)));
}

std::optional<Array> own_guess(const Context& context, const std::optional<SplitArray>& guess) {
  require_agreement(context, "solve", guess ? "a guess" : "no guess");
  return guess ? std::optional(guess->local()) : std::nullopt;
}

sparse::Solver solver_of(const SplitMatrix& a, const sparse::Options& options) {
  require_same_options(a.context(), options);
  return guarded(a, [&] { return sparse::Solver(operator_of(a), options); });
}

}  // namespace

SplitMatrix::SplitMatrix(const Context& context, const sparse::Matrix& own_rows) {
  const Device& device = context.device();
  const Index count = own_rows.shape()[0];
  require_agreement(
      context, "SplitMatrix",
      fmt::format("{} columns of {}", own_rows.shape()[1], to_string(own_rows.dtype())));
  std::vector<Index> starts(context.size() + 1), wanted;
  check(MPI_Allgather(&count, 1, MPI_INT64_T, &starts[1], 1, MPI_INT64_T, communicator_of(context)),
        "counting rows");
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::optional<sparse::Matrix> block, rest;
  context.together([&] {
    if (own_rows.device() != device) {
      fail("SplitMatrix: the rows are on {}, and the context on {}; move them with to()",
           own_rows.device().name(), device.name());
    }
    if (starts.back() != own_rows.shape()[1]) {
      fail("SplitMatrix: the ranks have {} rows in all and {} columns; the matrix must be square",
           starts.back(), own_rows.shape()[1]);
    }
    const Index first = starts[context.rank()];
    const sparse::CsrArrays csr = own_rows.to_csr();
    const Array rows = repeat(arange(count, DType::i32, device), diff(csr.indptr));
    const Array is_own = (csr.indices >= first) & (csr.indices < first + count), is_other = !is_own;
    block =
        sparse::Matrix::coo(masked_select(rows, is_own), masked_select(csr.indices, is_own) - first,
                            masked_select(csr.values, is_own), {count, count});
    const Array others = masked_select(csr.indices, is_other), distinct = unique_values(others);
    rest = sparse::Matrix::coo(masked_select(rows, is_other), searchsorted(distinct, others),
                               masked_select(csr.values, is_other), {count, distinct.size()});
    wanted = distinct.to_vector<Index>();
  });
  state_ =
      std::make_shared<State>(State{context, starts, *block, *rest, Halo(context, wanted, starts)});
}

const Context& SplitMatrix::context() const noexcept { return state_->context; }

Shape SplitMatrix::shape() const { return {state_->starts.back(), state_->starts.back()}; }

DType SplitMatrix::dtype() const noexcept { return state_->block.dtype(); }

Range SplitMatrix::rows_of(int rank) const {
  if (rank < 0 || rank >= context().size())
    fail("rows_of: there is no rank {} among {}", rank, context().size());
  return {state_->starts[rank], state_->starts[rank + 1] - state_->starts[rank]};
}

SplitArray matmul(const SplitMatrix& a, const SplitArray& x) {
  return {a.context(), guarded(a, [&] {
            const Index count = a.rows_of(a.context().rank()).count;
            if (x.local().shape() != Shape{count}) {
              fail(
                  "matmul: this rank has {0} rows of the matrix, so its part of the vector must be "
                  "({0},), not {1}",
                  count, format_shape(x.local().shape()));
            }
            return own_rows_of_product(*SplitMatrixAccess::state(a), x.local());
          })};
}

sparse::Result solve(const SplitMatrix& a, const SplitArray& rhs, const sparse::Options& options,
                     const std::optional<SplitArray>& guess) {
  require_same_options(a.context(), options);
  const std::optional<Array> start = own_guess(a.context(), guess);
  return guarded(a, [&] { return sparse::solve(operator_of(a), rhs.local(), options, start); });
}

SplitSolver::SplitSolver(const SplitMatrix& a, const sparse::Options& options)
    : matrix_(a), solver_(solver_of(a, options)) {}

sparse::Result SplitSolver::solve(const SplitArray& rhs,
                                  const std::optional<SplitArray>& guess) const {
  const std::optional<Array> start = own_guess(matrix_.context(), guess);
  return guarded(matrix_, [&] { return solver_.solve(rhs.local(), start); });
}

std::string SplitSolver::explain() const {
  return fmt::format("the rows are split among {} rank{}, and each preconditions its own block\n{}",
                     matrix_.context().size(), matrix_.context().size() == 1 ? "" : "s",
                     solver_.explain());
}

}  // namespace warploom::mpi
