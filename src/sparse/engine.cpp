// Runs cycles of a method until the true residual passes, and then the next method if it does not.

#include "sparse/engine.hpp"

#include <algorithm>
#include <cmath>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "sparse/krylov/resident_cg.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::sparse {
namespace {

// Cycles that fail to better the best residual before the method is given up.
constexpr int most_stalls = 4;

/// Whether two attempts can use one preconditioner. MINRES has a Jacobi of its own.
bool share_inverse(const Attempt& left, const Attempt& right) {
  return left.preconditioner == right.preconditioner &&
         (left.preconditioner != Preconditioner::jacobi ||
          (left.method == Method::minres) == (right.method == Method::minres));
}

}  // namespace

/// The state of one right-hand side.
struct Engine::Run {
  const Judge& judge;
  Verdict verdict;
  Index column, limit;
  bool& is_stopped;
  bool is_watched;
  Index iterations = 0;
};

Engine::Engine(System system, Options options, Engine* earlier)
    : system_(std::move(system)),
      options_(std::move(options)),
      strategy_(choose_strategy(system_.traits, options_)),
      inverses_(strategy_.attempts.size()) {
  const Attempt& first = strategy_.attempts[0];
  if (first.preconditioner > Preconditioner::none && !system_.matrix) {
    fail(
        "solve: {} is made from a matrix's entries; give the operator an approximation, or a "
        "function as the preconditioner",
        to_string(first.preconditioner));
  }
  if (earlier != nullptr) {
    earlier->method_.reset();
    earlier->iterate_.reset();
    if (first.preconditioner > Preconditioner::none && system_.is_finite &&
        share_inverse(first, earlier->strategy_.attempts[0]) &&
        system_.traits.is_hermitian == earlier->system_.traits.is_hermitian) {
      inverses_[0] = std::move(earlier->inverses_[0]);
    }
    std::ranges::fill(earlier->inverses_, nullptr);
  }
  if (inverses_[0]) {
    inverses_[0]->update(*system_.matrix);
  } else if (system_.is_finite) {
    inverses_[0] = make_inverse(first);
  }
}

InversePtr Engine::make_inverse(const Attempt& attempt) const {
  using enum Preconditioner;
  const Preconditioner kind = attempt.preconditioner;
  if (kind == automatic) {
    return make_from_function(system_.scaled_inverse(std::get<Function>(options_.preconditioner)));
  }
  if (kind == none) return make_identity(system_.rows, system_.dtype, system_.device);
  const Csr& a = *system_.matrix;
  if (kind == jacobi) return make_jacobi(a, attempt.method == Method::minres);
  if (kind == block_jacobi || a.rows() == 0) return make_block_jacobi(a, options_.block_size);
  // Their set-up gives each row to one thread.
  const Index turns = runtime::queue_of(system_.device).capabilities().max_loop_turns;
  if (const Index longest = a.pattern->tiling().longest_row; turns > 0 && longest > turns / 4) {
    fail<DeviceError>(
        "solve: {} cuts loops short, so {} cannot take a row of {} entries; use jacobi",
        system_.device.name(), to_string(kind), longest);
  }
  if (kind != amg) return make_incomplete(a, kind == ic0);
  return make_multigrid(a, system_.traits.is_hermitian || attempt.method == Method::cg ||
                               attempt.method == Method::minres);
}

Krylov& Engine::method_of(std::size_t index) {
  if (method_ && method_attempt_ == index) return *method_;
  method_.reset();
  const Attempt& attempt = strategy_.attempts[index];
  for (std::size_t other = 0; other < index && !inverses_[index]; ++other) {
    if (share_inverse(attempt, strategy_.attempts[other])) inverses_[index] = inverses_[other];
  }
  if (!inverses_[index]) inverses_[index] = make_inverse(attempt);
  const Inverse& inverse = *inverses_[index];
  switch (attempt.method) {
    case Method::cg: method_ = make_cg(system_, inverse, *iterate_); break;
    case Method::bicgstab: method_ = make_bicgstab(system_, inverse, *iterate_); break;
    case Method::minres: method_ = make_minres(system_, inverse, *iterate_); break;
    default: method_ = make_gmres(system_, inverse, *iterate_, attempt.restart);
  }
  method_attempt_ = index;
  return *method_;
}

Verdict Engine::begin(const Judge& judge, const std::optional<Array>& guess) const {
  if (iterate_->weights) assign(*iterate_->weights, judge.watched_weights());
  if (guess) {
    assign(iterate_->x, judge.scaled(*guess));
    const Verdict verdict = judge.judge(*iterate_);
    // A guess whose mere rounding errors outweigh b is worse than none.
    const int digits = dtype_info(real_dtype(system_.dtype)).fraction_bits;
    if (verdict.is_finite && verdict.residual <= std::ldexp(1.0, digits)) return verdict;
  }
  return judge.start(*iterate_);
}

Status Engine::run_attempt(std::size_t index, Run& run) {
  const Attempt& attempt = strategy_.attempts[index];
  const auto goes_on = [&](const Report& report) {
    const Progress progress{run.column, report.iterations, run.verdict.residual * report.shrinkage};
    run.is_stopped = system_.peers.any(options_.progress && !options_.progress(progress));
    return !run.is_stopped;
  };
  double best = run.verdict.merit, mark = best;
  Index mark_iteration = run.iterations;
  // The method watches only its own norm. Where that has misled it, the next cycle aims lower.
  double margin = iterate_->weights ? 0.7 : 1;
  for (int stalls = 0;;) {
    if (run.verdict.passes()) return Status::solved;
    if (!run.verdict.is_finite) return Status::breakdown;
    if (run.is_stopped || run.iterations >= run.limit) return Status::max_iterations;
    if (stalls == most_stalls || run.iterations - mark_iteration >= attempt.patience) {
      return Status::breakdown;
    }
    const Report report = method_of(index).cycle({margin * run.verdict.shrinkage, run.iterations,
                                                  run.limit, attempt.patience, attempt.restart},
                                                 run.is_watched ? std::function(goes_on) : nullptr);
    run.iterations = report.iterations;
    run.verdict = run.judge.judge(*iterate_);
    if (report.has_met_goal) margin = 0.5;
    stalls = report.is_out_of_patience ? most_stalls : stalls + int{!(run.verdict.merit > best)};
    best = std::max(best, run.verdict.merit);
    if (best > 2 * mark) mark = best, mark_iteration = run.iterations;
  }
}

Solution Engine::solve(const Array& rhs, const std::optional<Array>& guess, Index column,
                       bool& is_stopped) {
  const Judge judge(system_, options_, rhs);
  if (!judge.is_finite() || (guess && !std::isfinite(system_.largest(largest_part(*guess), 0)))) {
    return {zeros_like(rhs), Status::not_finite, 0, NAN};
  }
  if (judge.is_zero()) return {zeros_like(rhs), Status::solved, 0, 0};
  if (!iterate_) {
    iterate_ = Iterate{empty_like(rhs), empty_like(rhs), {}};
    if (system_.row_sizes) iterate_->weights = empty_like(*system_.row_sizes);
  }
  const Index limit =
      options_.max_iterations.value_or(std::max<Index>(1000, 10 * system_.traits.rows));
  Run run{judge,      begin(judge, guess),
          column,     std::min(limit, most_iterations),
          is_stopped, system_.peers.any(options_.progress != nullptr)};

  Status status = Status::breakdown;
  const std::size_t attempts = strategy_.attempts.size();
  // An attempt that makes things worse is undone. The first may start from zero, which needs no
  // copy.
  std::optional<Array> before;
  for (std::size_t attempt = 0; attempt < attempts && status == Status::breakdown; ++attempt) {
    const double merit = run.verdict.merit;
    if (attempts > 1 && (attempt > 0 || guess)) before = stored(copy(iterate_->x));
    status = run_attempt(attempt, run);
    if (attempts > 1 && status != Status::solved && !(run.verdict.merit >= merit)) {
      if (before) assign(iterate_->x, *before);
      run.verdict = before ? judge.judge(*iterate_) : judge.start(*iterate_);
    }
    if (run.verdict.is_rounding) break;
  }
  return {stored(judge.unscaled(iterate_->x)), status, run.iterations, run.verdict.residual};
}

std::string Engine::explain() const {
  std::string text;
  if (system_.is_function) {
    text = fmt::format("matrix: a function on {} rows\n", system_.traits.rows);
  } else {
    text = fmt::format("matrix: {} rows and {} entries; {}\n", system_.rows,
                       system_.matrix->pattern->entries(),
                       system_.matrix->pattern->tiling().describe());
  }
  if (!system_.is_finite) return text + "  it has an infinity or a NaN\n";
  if (system_.row_scales)
    text += "  its rows differ widely in size, so each is scaled to about 1\n";
  for (std::size_t index = 0; index < strategy_.attempts.size(); ++index) {
    const Attempt& attempt = strategy_.attempts[index];
    text += fmt::format(
        "{}: {}{} with {}\n", index == 0 ? "method" : "if that fails", to_string(attempt.method),
        attempt.restart > 0 ? fmt::format("({})", attempt.restart) : "",
        attempt.preconditioner == Preconditioner::automatic ? "a function"
        : attempt.preconditioner == Preconditioner::none    ? "no preconditioner"
                                                            : to_string(attempt.preconditioner));
    if (index > 0) continue;
    if (!strategy_.reason.empty()) text += fmt::format("  why: {}\n", strategy_.reason);
    if (attempt.method == Method::cg && inverses_[0] && resident_plan_for(system_, *inverses_[0])) {
      text += "  the matrix stays on the chip, and one launch runs many iterations\n";
    }
    if (const std::string more = inverses_[0] ? inverses_[0]->describe() : ""; !more.empty()) {
      text += fmt::format("  {}: {}\n", to_string(attempt.preconditioner), more);
    }
  }
  return text;
}

}  // namespace warploom::sparse
