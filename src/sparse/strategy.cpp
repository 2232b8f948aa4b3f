#include "sparse/strategy.hpp"

#include <algorithm>
#include <cmath>

#include "batch/plan/strategy.hpp"
#include "core/fail.hpp"

namespace warploom::sparse {
namespace {

// Where the rest of every row weighs less than this beside its diagonal, Jacobi leaves a condition
// number under 20, and nothing dearer pays.
constexpr double dominant_ratio = 0.9;
// A smaller system is solved before multigrid is set up.
constexpr Index fewest_multigrid_rows = 1000;
// GMRES as a last resort takes longer cycles, as far as its basis stays within this many numbers.
constexpr Index spare_basis_size = 1 << 22;
constexpr Index longest_spare_cycle = 200;

struct Choice {
  Preconditioner preconditioner;
  std::string_view reason;
};

Choice choose_preconditioner(const Traits& traits, Method method) {
  using enum Preconditioner;
  const bool is_large = traits.rows >= fewest_multigrid_rows;
  if (!traits.has_matrix) return {none, "there are no entries to make a preconditioner from"};
  if (traits.has_zero_on_diagonal) return {jacobi, "a zero on the diagonal rules out factors"};
  if (traits.off_diagonal_ratio < dominant_ratio)
    return {jacobi, "the diagonal dominates every row"};
  if (method == Method::minres)
    return {jacobi, "MINRES needs a preconditioner that is sure to be definite"};
  if (traits.has_definite_diagonal && is_large) {
    if (traits.is_hermitian) return {amg, "multigrid suits a large definite matrix"};
    if (traits.off_diagonal_ratio < 1.001 && method != Method::cg) {
      return {amg, "the rows are balanced as those of diffusion are, which multigrid suits"};
    }
  }
  if (method != Method::cg) return {ilu0, "incomplete factors suit a general matrix"};
  return {jacobi, is_large ? "the matrix does not look Hermitian and definite"
                           : "the system is too small for multigrid to pay"};
}

Strategy automatic_methods(const Traits& traits) {
  using enum Method;
  const auto with = [](std::initializer_list<Method> methods, const char* reason) {
    Strategy strategy{.reason = reason};
    for (const Method method : methods) strategy.attempts.push_back({method, {}});
    return strategy;
  };
  if (!traits.is_hermitian) return with({bicgstab, gmres}, "the matrix is not Hermitian");
  if (!traits.has_matrix) return with({cg, minres, gmres}, "the product is Hermitian");
  if (traits.has_definite_diagonal) {
    return with({cg, minres, gmres}, "the matrix is Hermitian, with a diagonal of one sign");
  }
  return with({minres, gmres}, "the matrix is Hermitian, and its diagonal shows it indefinite");
}

/// Lets a matrix that is not Hermitian fall back on weaker preconditioners, which cannot be
/// unstable, and in the end on the method that never forgets its past.
void add_last_resorts(std::vector<Attempt>& attempts) {
  using enum Preconditioner;
  if (attempts[0].preconditioner == amg) {
    attempts[1].preconditioner = ilu0;
    attempts.insert(attempts.begin() + 1, {Method::bicgstab, ilu0});
  }
  if (attempts.back().preconditioner == ilu0) attempts.push_back({Method::gmres, jacobi});
  attempts.push_back({Method::bicgstab, attempts.back().preconditioner});
}

}  // namespace

void check_options(const Options& options) {
  const auto* const named = std::get_if<Preconditioner>(&options.preconditioner);
  if (options.method > Method::minres || (named != nullptr && *named > Preconditioner::amg)) {
    fail("solve: the method or the preconditioner is not one of the enumerators");
  }
  if (named == nullptr && !std::get<Function>(options.preconditioner)) {
    fail("solve: the preconditioner's function is empty");
  }
  batch::check_options("solve", {.tolerance = options.tolerance,
                                 .absolute_tolerance = options.absolute_tolerance,
                                 .max_iterations = options.max_iterations,
                                 .restart = options.restart,
                                 .block_size = options.block_size});
}

Strategy choose_strategy(const Traits& traits, const Options& options) {
  const bool is_automatic = options.method == Method::automatic;
  const auto* const named = std::get_if<Preconditioner>(&options.preconditioner);
  const bool chooses = named != nullptr && *named == Preconditioner::automatic;
  Strategy strategy = is_automatic ? automatic_methods(traits) : Strategy{{{options.method, {}}}};
  std::vector<Attempt>& attempts = strategy.attempts;
  for (Attempt& attempt : attempts) {
    if (chooses) {
      attempt.preconditioner = choose_preconditioner(traits, attempt.method).preconditioner;
    } else if (named != nullptr) {
      attempt.preconditioner = *named;
    }
  }
  if (chooses) {
    strategy.reason += strategy.reason.empty() ? "" : "; ";
    strategy.reason += choose_preconditioner(traits, attempts[0].method).reason;
  }
  if (is_automatic && chooses && !traits.is_hermitian) add_last_resorts(attempts);

  // On a grid, a Krylov method may need as many iterations as cross it before the residual falls.
  const auto patience = static_cast<Index>(200 + 10 * std::sqrt(static_cast<double>(traits.rows)));
  const Index rows = std::max<Index>(traits.rows, 1);
  for (Attempt& attempt : attempts) {
    const bool is_sure = attempt.method == Method::minres &&
                         attempt.preconditioner != Preconditioner::automatic &&
                         attempt.preconditioner <= Preconditioner::jacobi;
    if (&attempt != &attempts.back() && !is_sure) {
      const bool is_trial =
          chooses && attempt.preconditioner == Preconditioner::amg && !traits.is_hermitian;
      attempt.patience = is_trial ? 20 : patience;
    }
    if (attempt.method != Method::gmres) continue;
    const Index spare = is_automatic ? std::min(spare_basis_size / rows, longest_spare_cycle) : 0;
    attempt.restart = static_cast<int>(std::min(std::max<Index>(options.restart, spare), rows));
  }
  return strategy;
}

}  // namespace warploom::sparse
