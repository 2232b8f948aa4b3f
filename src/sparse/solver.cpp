// The public solvers: their checks, and their results.

#include <mutex>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/capture.hpp"
#include "sparse/engine.hpp"
#include "sparse/matrix.hpp"
#include "warploom/creation.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::sparse {
namespace {

void refuse_to_be_recorded(const Device& device) {
  runtime::refuse_in_capture(runtime::queue_of(device),
                             "a sparse solver, which waits for the device,");
}

void check_square(const Matrix& a) {
  if (a.shape()[0] != a.shape()[1]) {
    fail("solve: the matrix must be square, not {}", format_shape(a.shape()));
  }
}

void check_operator(const Operator& a) {
  if (!a.multiply) fail("solve: the operator's function is empty");
  if (a.rows < 0) fail("solve: an operator cannot have {} rows", a.rows);
  if (matrix_dtype(a.dtype, a.device) != a.dtype) {
    fail<DTypeError>("solve: an operator's dtype must be f32, f64, c64 or c128, not {}",
                     warploom::to_string(a.dtype));
  }
  runtime::require_dtype("solve", a.device, a.dtype);
  if (!a.approximation) return;
  runtime::require_same_device("solve", a.device, a.approximation->device());
  if (a.approximation->shape() != Shape{a.rows, a.rows}) {
    fail("solve: the operator has {} rows, but its approximation is {}", a.rows,
         format_shape(a.approximation->shape()));
  }
}

void check_vectors(Index rows, DType dtype, const Device& device, const Array& rhs,
                   const std::optional<Array>& guess) {
  if (rhs.ndim() < 1 || rhs.ndim() > 2 || rhs.shape()[0] != rows) {
    fail(
        "solve: the matrix has {0} rows, so the right-hand side must be ({0},) or ({0}, k), not "
        "{1}",
        rows, format_shape(rhs.shape()));
  }
  if (guess && guess->shape() != rhs.shape()) {
    fail("solve: the guess must have the solution's shape, {}, not {}", format_shape(rhs.shape()),
         format_shape(guess->shape()));
  }
  for (const Array& x : {rhs, guess.value_or(rhs)}) {
    runtime::require_same_device("solve", device, x.device());
    if (result_type(dtype, x.dtype()) != dtype) {
      fail<DTypeError>(
          "solve: a vector is {}, which does not fit the {} that was set up; convert it first",
          warploom::to_string(x.dtype()), warploom::to_string(dtype));
    }
  }
}

Result solve_columns(Engine& engine, const Array& rhs, const std::optional<Array>& guess) {
  const System& system = engine.system();
  const bool is_block = rhs.ndim() == 2;
  const Shape shape(rhs.shape().begin() + 1, rhs.shape().end());
  const auto column_of = [&](const Array& x, Index column) {
    const Array own = is_block ? x[{Slice{}, column}] : x;
    // A copy, since a function of the user's may change the array.
    const bool is_kept = own.dtype() == system.dtype && !system.is_function;
    return stored(is_kept ? own : astype(own, system.dtype));
  };
  std::optional<Array> x;
  if (is_block) x = empty(rhs.shape(), system.dtype, system.device);
  std::vector<std::uint8_t> statuses;
  std::vector<std::int32_t> iterations;
  std::vector<double> residuals;
  bool is_stopped = false;
  for (Index column = 0; column < element_count(shape); ++column) {
    const Solution solution = engine.solve(
        column_of(rhs, column), guess ? std::optional(column_of(*guess, column)) : std::nullopt,
        column, is_stopped);
    if (is_block) {
      assign((*x)[{Slice{}, column}], solution.x);
    } else {
      x = solution.x;
    }
    statuses.push_back(static_cast<std::uint8_t>(solution.status));
    iterations.push_back(static_cast<std::int32_t>(solution.iterations));
    residuals.push_back(solution.residual);
  }
  const Array residual = astype(asarray(residuals, shape, Device::cpu()), real_dtype(system.dtype));
  return {*x, asarray(statuses, shape, system.device), asarray(iterations, shape, system.device),
          residual.to(system.device)};
}

DType promoted(DType dtype, const Array& rhs, const Device& device) {
  const DType common = result_type(dtype, rhs.dtype());
  runtime::require_dtype("solve", device, common);
  return common;
}

}  // namespace

struct Solver::State {
  /// Waits for other threads' calls. A callback that used the solver would wait for ever.
  std::unique_lock<std::recursive_mutex> take_turn() {
    std::unique_lock lock(mutex);
    if (is_solving) fail("solve: the solver was used by one of its own callbacks; make another");
    return lock;
  }

  std::recursive_mutex mutex;
  bool is_solving = false;
  std::unique_ptr<Engine> engine;
};

Solver::Solver(const Matrix& a, const Options& options) : state_(std::make_shared<State>()) {
  check_options(options);
  check_square(a);
  refuse_to_be_recorded(a.device());
  state_->engine = std::make_unique<Engine>(System(MatrixAccess::csr(a), options), options);
}

Solver::Solver(const Operator& a, const Options& options) : state_(std::make_shared<State>()) {
  check_options(options);
  check_operator(a);
  refuse_to_be_recorded(a.device);
  state_->engine = std::make_unique<Engine>(System(a, options), options);
}

Result Solver::solve(const Array& rhs, const std::optional<Array>& guess) const {
  const auto turn = state_->take_turn();
  const System& system = state_->engine->system();
  check_vectors(system.rows, system.dtype, system.device, rhs, guess);
  refuse_to_be_recorded(system.device);
  state_->is_solving = true;
  const auto end = [](State* state) { state->is_solving = false; };
  const std::unique_ptr<State, decltype(end)> solving(state_.get(), end);
  return solve_columns(*state_->engine, rhs, guess);
}

void Solver::update(const Matrix& a) {
  const auto turn = state_->take_turn();
  Engine& earlier = *state_->engine;
  const System& system = earlier.system();
  if (system.is_function) fail("update: the solver was made from a function; make a new one");
  runtime::require_same_device("update", system.device, a.device());
  refuse_to_be_recorded(a.device());
  if (result_type(system.dtype, a.dtype()) != system.dtype) {
    fail<DTypeError>("update: the matrix is {}, which does not fit the {} that was set up",
                     warploom::to_string(a.dtype()), warploom::to_string(system.dtype));
  }
  const Csr& csr = MatrixAccess::csr(a);
  if (!csr.pattern->is_same_as(*system.matrix->pattern)) {
    fail("update: the matrix has another pattern than the one set up; make a new solver");
  }
  state_->engine = std::make_unique<Engine>(System(csr.in_dtype(system.dtype), earlier.options()),
                                            earlier.options(), &earlier);
}

std::string Solver::explain() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->engine->explain();
}

Result solve(const Matrix& a, const Array& rhs, const Options& options,
             const std::optional<Array>& guess) {
  check_square(a);
  const DType dtype = promoted(a.dtype(), rhs, a.device());
  check_vectors(a.shape()[0], dtype, a.device(), rhs, guess);
  return Solver(MatrixAccess::make(MatrixAccess::csr(a).in_dtype(dtype)), options)
      .solve(rhs, guess);
}

Result solve(const Operator& a, const Array& rhs, const Options& options,
             const std::optional<Array>& guess) {
  check_operator(a);
  Operator widened = a;
  widened.dtype = promoted(a.dtype, rhs, a.device);
  check_vectors(a.rows, widened.dtype, a.device, rhs, guess);
  return Solver(widened, options).solve(rhs, guess);
}

}  // namespace warploom::sparse
