// warploom tune
#include "warploom/tune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <limits>

#include "gemm/tune/contest.hpp"
#include "product_shapes.hpp"

namespace warploom::cli {
namespace {

const std::vector<std::string> scope_names = {"device", "architecture", "vendor", "any"};

void print_tune_result(const TuneResult& result, std::size_t index, std::size_t count,
                       bool verbose) {
  fmt::print("[{}/{}] {} {}: ", index + 1, count, to_string(result.dtype),
             product::shape_name(result.shape));
  if (result.status == TuneStatus::failed) {
    fmt::print("failed: {}\n", result.failure);
  } else if (result.status == TuneStatus::known) {
    fmt::print("known, {:.2f} us, {}\n", result.seconds * 1e6, result.choice);
  } else if (const TuneCandidate& untuned = result.candidates[0]; untuned.rejection.empty()) {
    fmt::print("{:.2f} us, {:.3f} times the untuned speed, {}\n", result.seconds * 1e6,
               untuned.seconds / result.seconds, result.choice);
  } else {
    fmt::print("{:.2f} us, {}\n", result.seconds * 1e6, result.choice);
  }
  for (const TuneCandidate& candidate : result.candidates) {
    if (!candidate.rejection.empty()) {
      fmt::print("    rejected {}: {}\n", candidate.plan, candidate.rejection);
    } else if (verbose) {
      fmt::print("    estimated {:9.2f} measured {:9.2f} {}\n", candidate.estimated_seconds * 1e6,
                 candidate.seconds * 1e6, candidate.plan);
    }
  }
  std::fflush(stdout);
}

TuneOptions read_tune_options(const Arguments& arguments, const Device& device) {
  std::vector<GroupedShape> defaults;
  for (const ProductShape& shape : product::default_shapes(device.info()))
    defaults.push_back({shape.m == shape.n ? "square" : "skinny", shape});
  TuneOptions options{
      .dtypes = chosen_dtypes(arguments),
      .precision = parse_precision(arguments.text("--precision")),
      .candidates =
          static_cast<int>(std::clamp<std::int64_t>(arguments.integer("--candidates"), -1, 100000)),
      .seconds_per_candidate = arguments.real("--seconds"),
      .only = arguments.text("--only"),
      .force = arguments.has("--force"),
      .scope = static_cast<TuneScope>(std::ranges::find(scope_names, arguments.text("--scope")) -
                                      scope_names.begin())};
  for (const GroupedShape& each : chosen_shapes(arguments, defaults))
    options.shapes.push_back(each.shape);
  if (arguments.has("--budget")) options.budget_seconds = arguments.real("--budget");
  return options;
}

int compile_candidates(const Device& device, const TuneOptions& options) {
  runtime::Queue& queue = runtime::queue_of(device);
  std::vector<runtime::KernelSpec> specs;
  std::size_t count = 0;
  for (const DType dtype : options.dtypes) {
    runtime::require_dtype("tune", device, dtype);
    for (const ProductShape& shape : options.shapes) {
      const product::Problem problem = product::problem_of(shape, dtype, options.precision);
      const auto plans = product::shortlist(product::rank_plans(problem, queue.capabilities()),
                                            options.candidates, options.only);
      std::ranges::move(product::kernels_of(problem, plans, queue.capabilities()),
                        std::back_inserter(specs));
      count += plans.size();
    }
  }
  product::compile_kernels(queue, specs);
  fmt::print("Compiled {} kernels for {} plans.\n", device.counters().compilations, count);
  return exit_done;
}

int run_tune(const Arguments& arguments) {
  const Device device = arguments.device();
  TuneOptions options = read_tune_options(arguments, device);
  if (device.info().backend == Backend::cpu) {
    fmt::print(
        "The native CPU has nothing to tune. `warploom devices` lists others for --device.\n");
    return exit_done;
  }
  if (arguments.has("--compile-only")) return compile_candidates(device, options);

  const TuningDatabaseInfo before = tuning_database_info();
  if (!before.fault.empty())
    fmt::print(stderr, "warning: {} cannot be used: {}\n", before.path, before.fault);
  fmt::print("Tuning {} ({}) into {}\n", device.name(), device.info().model, before.path);
  std::fflush(stdout);
  options.progress = [&](const TuneResult& result, std::size_t index, std::size_t count) {
    print_tune_result(result, index, count, arguments.has("--verbose"));
    return true;
  };
  const TuneReport report = tune(device, options);
  if (!report.notice.empty()) fmt::print(stderr, "warning: {}\n", report.notice);
  const auto count = [&](TuneStatus status) {
    return std::ranges::count(report.results, status, &TuneResult::status);
  };
  fmt::print("{} tuned, {} known already, {} failed.\n", count(TuneStatus::tuned),
             count(TuneStatus::known), count(TuneStatus::failed));
  if (const auto left = count(TuneStatus::pending); left > 0) {
    fmt::print("The budget ran out with {} left. Run this again{} to go on.\n", left,
               options.force ? ", without --force," : "");
  }
  return count(TuneStatus::failed) > 0 ? exit_failed : exit_done;
}

Command tune_command() {
  return {
      .name = "tune",
      .summary = "Time the best plans for matrix products, and remember the winners",
      .details =
          "Each result is saved as soon as it is made. After an interruption, the same command\n"
          "goes on where it stopped. Without shapes, a set of squares and skinny shapes is "
          "tuned.\n\n"
          "Examples:\n"
          "  warploom tune --dtype bf16,f32 --budget 300\n"
          "  warploom tune --shape 64x11008x4096:NT --dtype f16 --verbose",
      .options = product_options(
          {{.name = "--budget", .help = "Stop after about this long", .value = "SECONDS"},
           {.name = "--candidates",
            .help = "Plans to try for each shape",
            .value = "N",
            .fallback = "16"},
           {.name = "--seconds",
            .help = "Time spent timing each plan",
            .value = "SECONDS",
            .fallback = "0.02"},
           {.name = "--only",
            .help = "Try only plans whose name contains this text",
            .value = "TEXT"},
           {.name = "--scope",
            .help = "Which devices the results are recorded for",
            .value = "SCOPE",
            .fallback = "device",
            .choices = scope_names},
           {.name = "--force", .help = "Measure shapes that the database has already"},
           {.name = "--verbose",
            .help = "Print every plan's estimated and measured time, in microseconds"},
           {.name = "--compile-only",
            .help = "Fill the kernel cache with the plans' kernels, and measure nothing"}}),
      .run = run_tune};
}

const Registration tune_registration(tune_command);

}  // namespace
}  // namespace warploom::cli
