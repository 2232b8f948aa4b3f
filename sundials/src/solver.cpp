// The SUNLinearSolvers: a direct one on batch::Factorization, and an iterative one on
// batch::Solver.

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <optional>

#include "failures.hpp"
#include "matrix.hpp"
#include "vectors.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sundials {
namespace {

constexpr std::string_view setup_name = "SUNLinSolSetup";
constexpr std::string_view solve_name = "SUNLinSolSolve";

/// Throws a `Recoverable` that names the first block whose status is not `solved`.
void require_solved(std::string_view operation, const Array& status, int code) {
  const std::vector<std::uint8_t> all = status.to_vector<std::uint8_t>();
  const auto first = std::ranges::find_if(all, [](std::uint8_t value) {
    return static_cast<batch::Status>(value) != batch::Status::solved;
  });
  if (first == all.end()) return;
  throw Recoverable(code, fmt::format("{}: block {} has the status {}", operation,
                                      first - all.begin(), to_string(batch::Status{*first})));
}

struct Direct {
  static constexpr SUNLinearSolver_Type type = SUNLINEARSOLVER_DIRECT;

  // Factoring now checks the options, and sets the memory aside. What it factors is never used.
  Direct(const batch::Matrix& blocks, const batch::Options& options)
      : factored(blocks), factors(blocks.with_values(zeros_like(blocks.values())), options) {}

  void setup(SUNMatrix matrix) {
    is_set_up = false;
    factors.update(checked_blocks(setup_name, matrix));
    is_set_up = true;
    require_solved(setup_name, factors.status(), SUNLS_LUFACT_FAIL);
  }

  void solve(SUNMatrix /*matrix*/, N_Vector x, N_Vector b, sunrealtype /*tolerance*/) const {
    if (!is_set_up) fail("{}: there are no factors; call {} first", solve_name, setup_name);
    const batch::Result result = factors.solve(read_vector(solve_name, factored, b));
    write_vector(solve_name, factored, x, result.x);
    require_solved(solve_name, result.status, SUNLS_CONV_FAIL);
  }

  batch::Matrix factored;  ///< for its sizes and its device
  batch::Factorization factors;
  bool is_set_up = false;
  int last_code = 0;
};

/// SUNDIALS asks for |S1 (b - A x)| <= tolerance, where S1 and S2 hold its weights. So this solves
/// (S1 A S2^-1) (S2 x) = S1 b, in units of one block's share of the tolerance.
struct Iterative {
  static constexpr SUNLinearSolver_Type type = SUNLINEARSOLVER_MATRIX_ITERATIVE;

  static batch::Options to_unit_residual(batch::Options options) {
    options.tolerance = 0;
    options.absolute_tolerance = 1;
    return options;
  }

  Iterative(const batch::Matrix& blocks, const batch::Options& options)
      : solver(blocks, to_unit_residual(options)) {}

  /// Each solve builds its own preconditioner.
  static void setup(SUNMatrix matrix) { checked_blocks(setup_name, matrix); }

  void solve(SUNMatrix matrix, N_Vector x, N_Vector b, sunrealtype tolerance) {
    const bool has_guess = !std::exchange(starts_from_zero, false);
    batch::Matrix blocks = checked_blocks(solve_name, matrix);
    if (!(tolerance > 0) || std::isinf(tolerance)) {
      fail("{}: an iterative method needs a positive tolerance, not {}", solve_name, tolerance);
    }
    const auto read = [&](N_Vector vector) { return read_vector(solve_name, blocks, vector); };
    const double unit = tolerance / std::sqrt(static_cast<double>(blocks.batch_size()));
    Array rhs = read(b) / unit;
    Array x_unit = full_like(rhs, unit);
    if (row_weights != nullptr) {
      const Array weights = read(row_weights);
      blocks = batch::scale_rows(blocks, weights);
      rhs = rhs * weights;
    }
    if (column_weights != nullptr) {
      const Array scales = 1 / read(column_weights);
      blocks = batch::scale_columns(blocks, scales);
      x_unit = x_unit * scales;
    }
    const batch::Result result =
        solver.solve(blocks, rhs, has_guess ? std::optional(read(x) / x_unit) : std::nullopt);
    write_vector(solve_name, blocks, x, result.x * x_unit);
    iterations = max(result.iterations).item<int>();
    require_solved(solve_name, result.status, SUNLS_CONV_FAIL);
  }

  batch::Solver solver;
  N_Vector row_weights =
      nullptr;  ///< the integrator's own vectors, which it changes between solves
  N_Vector column_weights = nullptr;
  bool starts_from_zero = false;  ///< in the next solve alone
  int iterations = 0;             ///< of the slowest block, in the last solve
  int last_code = 0;
};

template <class Kind>
Kind& state_of(SUNLinearSolver solver) {
  return *static_cast<Kind*>(solver->content);
}

template <class Kind>
SUNLinearSolver new_solver(const batch::Matrix& blocks, const batch::Options& options,
                           SUNContext context) {
  auto content = std::make_unique<Kind>(blocks, options);
  SUNLinearSolver made = SUNLinSolNewEmpty(context);
  if (made == nullptr) throw std::bad_alloc();
  made->content = content.release();
  made->ops->gettype = [](SUNLinearSolver) { return Kind::type; };
  made->ops->getid = [](SUNLinearSolver) { return SUNLINEARSOLVER_CUSTOM; };
  made->ops->setup = [](SUNLinearSolver solver, SUNMatrix matrix) {
    auto& state = state_of<Kind>(solver);
    return state.last_code = code_of(solver_failure, [&] { state.setup(matrix); });
  };
  made->ops->solve = [](SUNLinearSolver solver, SUNMatrix matrix, N_Vector x, N_Vector b,
                        sunrealtype tolerance) {
    auto& state = state_of<Kind>(solver);
    return state.last_code = code_of(solver_failure, [&] { state.solve(matrix, x, b, tolerance); });
  };
  made->ops->lastflag = [](SUNLinearSolver solver) -> sunindextype {
    return state_of<Kind>(solver).last_code;
  };
  made->ops->free = [](SUNLinearSolver solver) {
    delete &state_of<Kind>(solver);
    SUNLinSolFreeEmpty(solver);
    return 0;
  };
  return made;
}

SUNLinearSolver new_iterative_solver(const batch::Matrix& blocks, const batch::Options& options,
                                     SUNContext context) {
  SUNLinearSolver made = new_solver<Iterative>(blocks, options, context);
  made->ops->setscalingvectors = [](SUNLinearSolver solver, N_Vector rows, N_Vector columns) {
    state_of<Iterative>(solver).row_weights = rows;
    state_of<Iterative>(solver).column_weights = columns;
    return 0;
  };
  made->ops->setzeroguess = [](SUNLinearSolver solver, sunbooleantype is_zero) {
    state_of<Iterative>(solver).starts_from_zero = is_zero != 0;
    return 0;
  };
  made->ops->numiters = [](SUNLinearSolver solver) {
    return state_of<Iterative>(solver).iterations;
  };
  return made;
}

}  // namespace

SUNLinearSolver block_diagonal_solver(SUNMatrix matrix, const batch::Options& options) {
  constexpr std::string_view name = "block_diagonal_solver";
  const batch::Matrix& blocks = checked_blocks(name, matrix);
  if (options.tolerance || options.absolute_tolerance != 0) {
    fail("{}: the integrator gives the tolerance, so the options must set none", name);
  }
  if (options.method == batch::Method::cg) {
    fail("{}: the integrator's weights break the symmetry that cg needs; use cholesky or bicgstab",
         name);
  }
  if (options.method == batch::Method::bicgstab || options.method == batch::Method::gmres) {
    return new_iterative_solver(blocks, options, matrix->sunctx);
  }
  if (options.preconditioner > batch::Preconditioner::none) {
    fail("{}: the preconditioner {} needs the method bicgstab or gmres", name,
         to_string(options.preconditioner));
  }
  return new_solver<Direct>(blocks, options, matrix->sunctx);
}

}  // namespace warploom::sundials
