#include "warploom/tune.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "gemm/execute.hpp"
#include "gemm/tune/contest.hpp"
#include "gemm/tune/recall.hpp"
#include "tuning/store.hpp"
#include "tuning/timing.hpp"

namespace warploom {
namespace {

void check_tune_options(const Device& device, const TuneOptions& options) {
  for (const DType dtype : options.dtypes) {
    if (!is_floating(dtype)) fail<DTypeError>("tune: {} is not a floating dtype", to_string(dtype));
    refuse_float8("tune", dtype);
    runtime::require_dtype("tune", device, dtype);
  }
  for (const ProductShape& shape : options.shapes) product::check_shape("tune", shape);
  if (options.candidates < 1)
    fail("tune: candidates is {}, but must be at least 1", options.candidates);
  if (!(options.budget_seconds >= 0))
    fail("tune: the budget is {} seconds, but must be at least 0", options.budget_seconds);
  if (!(options.seconds_per_candidate >= 0)) {
    fail("tune: the time for a candidate is {} seconds, but must be at least 0",
         options.seconds_per_candidate);
  }
}

/// The fastest right candidate. The cost model's own choice keeps its place unless it clearly
/// loses.
const TuneCandidate* find_winner(const std::vector<TuneCandidate>& candidates) {
  const TuneCandidate* winner = nullptr;
  for (const TuneCandidate& candidate : candidates) {
    if (!candidate.rejection.empty()) continue;
    const double noise = winner == candidates.data() ? 0.99 : 1;
    if (winner == nullptr || candidate.seconds < winner->seconds * noise) winner = &candidate;
  }
  return winner;
}

/// One call of `tune`.
struct Tuner {
  runtime::Queue& queue;
  const TuneOptions& options;
  std::string scope;
  std::string path = tuning::user_database_path();
  double deadline = tuning::clock_seconds() + options.budget_seconds;

  bool recall(const tuning::Subject& subject, TuneResult& result) const {
    const tuning::Database database = tuning::read_database(path);
    const tuning::Database* const databases[] = {&database};
    for (const tuning::Entry& entry :
         tuning::find_entries(databases, queue.capabilities(), subject)) {
      if (entry.device != scope || entry.subject.shape != subject.shape) continue;
      result.status = TuneStatus::known;
      result.choice = entry.choice;
      result.seconds = entry.microseconds * 1e-6;
      return true;
    }
    return false;
  }

  void record(const tuning::Subject& subject, const TuneCandidate& winner,
              const TuneCandidate& untuned) const {
    const double gain = std::max(untuned.seconds / winner.seconds, 1.0);
    tuning::add_entry(path,
                      {.backend = std::string(to_string(queue.capabilities().backend)),
                       .device = scope,
                       .subject = subject,
                       .choice = winner.plan,
                       .microseconds = winner.seconds * 1e6,
                       .margin = gain * winner.estimated_seconds / untuned.estimated_seconds});
    tuning::reload_database();
    product::forget_plans();
  }

  /// Leaves the result pending if the budget runs out.
  void run(TuneResult& result) const {
    const product::Problem problem =
        product::problem_of(result.shape, result.dtype, options.precision);
    const tuning::Subject subject = product::subject_of(problem);
    if (!options.force && recall(subject, result)) return;
    const std::vector<product::Plan> plans = product::shortlist(
        product::rank_plans(problem, queue.capabilities()), options.candidates, options.only);
    if (!product::compile_kernels(queue, product::kernels_of(problem, plans, queue.capabilities()),
                                  deadline))
      return;

    result.status = TuneStatus::failed;
    try {
      const product::Contest contest(queue, result.shape, result.dtype, options.precision);
      result.candidates = product::measure_plans(contest, plans, options.seconds_per_candidate);
    } catch (const OutOfMemoryError& error) {
      result.failure = error.what();
      return;
    }
    const TuneCandidate* winner = find_winner(result.candidates);
    if (winner == nullptr) {
      result.failure = "no plan gave the right result";
      return;
    }
    record(subject, *winner, result.candidates[0]);
    result.status = TuneStatus::tuned;
    result.choice = winner->plan;
    result.seconds = winner->seconds;
  }
};

}  // namespace

TuneReport tune(const Device& device, const TuneOptions& options) {
  check_tune_options(device, options);
  runtime::Queue& queue = runtime::queue_of(device);
  TuneReport report;
  if (queue.is_cpu()) return report;
  const Tuner tuner{queue, options,
                    tuning::scopes_of(device.info()).at(static_cast<std::size_t>(options.scope))};
  if (tuner.scope.empty())
    fail("tune: {} does not name its architecture; use another scope", device.name());
  report.notice = tuning::prepare_database(tuner.path);

  for (const DType dtype : options.dtypes) {
    for (const ProductShape& shape :
         options.shapes.empty() ? product::default_shapes(device.info()) : options.shapes) {
      report.results.push_back({.shape = shape, .dtype = dtype});
    }
  }
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    TuneResult& result = report.results[i];
    tuner.run(result);
    if (result.status == TuneStatus::pending) break;
    if (options.progress && !options.progress(result, i, report.results.size())) break;
  }
  return report;
}

TuningDatabaseInfo tuning_database_info() {
  const std::string path = tuning::user_database_path();
  const tuning::Database database = tuning::read_database(path);
  return {.path = path, .entries = std::ssize(database.entries), .fault = database.fault};
}

}  // namespace warploom
