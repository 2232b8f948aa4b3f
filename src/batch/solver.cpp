#include <fmt/format.h>

#include <mutex>

#include "batch/blocked_try.hpp"
#include "batch/cpu/run.hpp"
#include "batch/factors.hpp"
#include "batch/plan/strategy.hpp"

namespace warploom::batch {
namespace {

std::string describe_attempt(const Attempt& attempt, const Stage& stage) {
  if (!is_direct(attempt.method)) {
    return fmt::format("{}, preconditioner {}, at most {} iterations", to_string(attempt.method),
                       to_string(attempt.preconditioner), attempt.max_iterations);
  }
  if (stage.in_registers() || stage.LOWER == stage.N - 1)
    return std::string(to_string(attempt.method));
  return fmt::format("{}, with {} diagonals below and {} above{}", to_string(attempt.method),
                     stage.LOWER, stage.UPPER, stage.RENUMBERED ? " after renumbering" : "");
}

std::string options_key(const Options& options) {
  return fmt::format(" {} {} {} {} {} {} {}", to_string(options.method),
                     to_string(options.preconditioner), options.tolerance.value_or(-1),
                     options.absolute_tolerance, options.max_iterations.value_or(-1),
                     options.restart, options.block_size);
}

/// The methods and kernels of a solver. Not thread-safe.
class Sequence {
 public:
  Sequence(Setting setting, const Options& options)
      : setting_(std::move(setting)), options_(options) {
    check_options("solve", options);
    strategy_ = choose_strategy(setting_.request(Routine::solve), options);
    programs_.resize(strategy_.attempts.size());
    const Method first = strategy_.attempts[0].method;
    if (is_direct(first) && is_factored_blocked(setting_.request(Routine::solve, first)))
      blocked_.emplace(setting_, first);
  }

  Result empty_result_for(const Matrix& matrix, const Array& rhs) const {
    return empty_result(setting_, Extents("solve", matrix, rhs));
  }

  void run(const Result& result, const Matrix& matrix, const Array& rhs,
           const std::optional<Array>& guess) {
    Call call = bind_solve("solve", setting_, options_, result, matrix, rhs, guess);
    if (call.job.items == 0) return;
    if (blocked_) call.factor_status = blocked_->run(call, matrix.batch_size());
    if (factors_first(matrix, call.job)) {
      if (!factors_)
        factors_.emplace(setting_, strategy_.attempts[0].method, strategy_.band,
                         blocked_.has_value());
      factors_->factor(call, matrix.batch_size());
      factors_->substitute(call);
      return;
    }
    for (std::size_t step = 0; step < programs_.size(); ++step) {
      call.job.max_iterations = strategy_.attempts[step].max_iterations;
      call.job.retry = step > 0 || blocked_;
      if (!programs_[step]) {
        programs_[step] = make_program(setting_.device, [&](const runtime::Capabilities& limits) {
          return plan(limits, step);
        });
      }
      programs_[step]->run(call);
      call.job.has_guess = 0;  // it may have been x, which is now a failed attempt
    }
  }

  void release() {
    for (std::optional<Program>& program : programs_) {
      if (program) program->release();
    }
    if (factors_) factors_->release();
  }

  std::string explain() const {
    const Pattern& pattern = *setting_.pattern;
    std::string text =
        fmt::format("{0} x {0} matrices with {1} entries, in {2} on {3}\n", pattern.n,
                    pattern.nonzeros, to_string(setting_.dtype), setting_.device.name());
    if (blocked_) {
      text += fmt::format("method: {}\n  blocked, with its work in matrix products\n",
                          to_string(strategy_.attempts[0].method));
    }
    for (std::size_t step = 0; step < programs_.size(); ++step) {
      const Stage stage = plan(runtime::queue_of(setting_.device).capabilities(), step);
      text += fmt::format("{}: {}\n  {}\n",
                          step == 0 && !blocked_ ? "method" : "for systems that it fails on",
                          describe_attempt(strategy_.attempts[step], stage),
                          setting_.device.info().backend == Backend::cpu ? cpu::describe(stage)
                                                                         : stage.description);
    }
    if (!strategy_.reason.empty()) text += fmt::format("chosen because {}\n", strategy_.reason);
    return text;
  }

 private:
  /// Whether to factor each matrix once for several right-hand sides. The two ways round
  /// differently, so the size of the batch must have no say.
  bool factors_first(const Matrix& matrix, const kernel::Job& job) const {
    return is_direct(strategy_.attempts[0].method) &&
           (job.columns > 1 || !PatternAccess::has_batch_axis(matrix));
  }

  Stage plan(const runtime::Capabilities& limits, std::size_t step) const {
    const Attempt& attempt = strategy_.attempts[step];
    Request request = setting_.request(limits, Routine::solve, attempt.method);
    request.preconditioner = attempt.preconditioner;
    request.restart = options_.restart;
    request.block_size = options_.block_size;
    request.retries = step > 0 || blocked_;
    request.automatic = options_.method == Method::automatic;
    return is_direct(attempt.method) ? plan_direct(request, strategy_.band)
                                     : plan_iterative(request);
  }

  Setting setting_;
  Options options_;
  Strategy strategy_;
  std::vector<std::optional<Program>> programs_;
  std::optional<BlockedTry> blocked_;
  std::optional<Factors> factors_;
};

}  // namespace

struct Solver::State {
  State(const Matrix& matrix, const Options& options)
      : sequence({"Solver", matrix, working_dtype(matrix.values().dtype())}, options) {}

  std::mutex mutex;
  Sequence sequence;
};

Solver::Solver(const Matrix& matrix, const Options& options)
    : state_(std::make_shared<State>(matrix, options)) {}

Result Solver::solve(const Matrix& matrix, const Array& rhs,
                     const std::optional<Array>& guess) const {
  Result result = state_->sequence.empty_result_for(matrix, rhs);
  solve_into(result, matrix, rhs, guess);
  return result;
}

void Solver::solve_into(const Result& result, const Matrix& matrix, const Array& rhs,
                        const std::optional<Array>& guess) const {
  const std::scoped_lock lock(state_->mutex);
  state_->sequence.run(result, matrix, rhs, guess);
}

std::string Solver::explain() const { return state_->sequence.explain(); }

Result solve(const Matrix& matrix, const Array& rhs, const Options& options,
             const std::optional<Array>& guess) {
  const Setting setting("solve", matrix, working_dtype("solve", matrix, rhs));
  check_options("solve", options);
  Result result = empty_result(setting, Extents("solve", matrix, rhs));
  setting.pattern->memo.with<Sequence>(
      setting.key(Routine::solve) + options_key(options),
      [&] { return std::make_shared<Sequence>(setting.borrowed(), options); },
      [&](Sequence& sequence) {
        sequence.run(result, matrix, rhs, guess);
        sequence.release();
      });
  return result;
}

}  // namespace warploom::batch
