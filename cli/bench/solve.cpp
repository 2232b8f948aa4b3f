#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "array/access.hpp"
#include "bench/solve_cases.hpp"
#include "command.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "runtime/queue.hpp"
#include "solve/report.hpp"
#include "tuning/timing.hpp"

namespace warploom::cli {
namespace {

/// A CPU gets this fraction of a GPU's batch.
constexpr Index cpu_batch_divisor = 64;

struct SolveTiming {
  double seconds = 0, iterations = 0, residual = 0;
  Index unsolved = 0;
};

/// `rows` rows on the device, which repeat those of the `count` in `sample`.
Array repeated_rows(const std::vector<double>& sample, Index count, Index rows, DType dtype,
                    const Device& device) {
  const Index width = std::ssize(sample) / count,
              bytes = width * static_cast<Index>(item_size(dtype));
  const Array first = astype(asarray(sample, Device::cpu()), dtype).to(device);
  Array all = empty({rows, width}, dtype, device);
  const array::View target = array::write(all), source = array::read(first);
  runtime::Queue& queue = runtime::queue_of(device);
  queue.copy(*target.buffer, 0, *source.buffer, 0, std::min(count, rows) * bytes);
  for (Index done = count; done < rows; done *= 2) {
    queue.copy(*target.buffer, done * bytes, *target.buffer, 0,
               std::min(done, rows - done) * bytes);
  }
  return all;
}

SolveTiming time_solver(const batch::Solver& solver, const batch::Matrix& matrix, const Array& rhs,
                        const SampleSystems& sample, double budget) {
  const batch::Result result = solver.solve(matrix, rhs);
  SolveTiming timing;
  if (budget > 0) {
    const std::function<void()> call[] = {[&] { solver.solve_into(result, matrix, rhs); }};
    timing.seconds = tuning::time_in_turns(runtime::queue_of(rhs.device()), call, budget)[0];
  }
  const Index systems = matrix.batch_size(), n = matrix.rows();
  for (const Outcome& outcome : outcomes_of(result)) {
    timing.iterations += outcome.iterations / static_cast<double>(systems);
    timing.unsolved += outcome.status != batch::Status::solved;
  }
  // The host checks the last copy of each sample for itself.
  const Index checked = std::min(sample.count(), systems), first = systems - checked;
  const auto x = as_strided(result.x, {checked * n}, {1}, first * n).to_vector<double>();
  for (Index i = 0; i < checked; ++i) {
    const double residual = sample.residual((first + i) % sample.count(), &x[i * n]);
    if (!(residual <= timing.residual)) timing.residual = residual;
  }
  return timing;
}

std::vector<SolveCase> chosen_cases(const Arguments& arguments) {
  if (!arguments.has("--case")) return solve_cases();
  std::vector<SolveCase> cases;
  const std::string list = arguments.text("--case");
  for (std::size_t at = 0; at <= list.size();) {
    const std::string name = list.substr(at, list.find(',', at) - at);
    const auto found = std::ranges::find(solve_cases(), name, &SolveCase::name);
    if (found == solve_cases().end()) {
      fail("bench solve: there is no case '{}'; use h2o2, gri30, dodecane, stencil or nine_point",
           name);
    }
    cases.push_back(*found);
    at += name.size() + 1;
  }
  return cases;
}

/// Prints a line for each method, and adds it to the JSON list. Returns whether all were right.
bool run_solve_case(const Arguments& arguments, const SolveCase& chosen, std::FILE* table,
                    std::string& json) {
  const Device device = arguments.device();
  const DType dtype = arguments.dtype().value_or(DType::f64);
  const double tolerance = needs_f64(dtype) ? 1e-10 : 1e-2;
  const Index systems = arguments.has("--batch") ? arguments.integer("--batch")
                        : device.info().is_gpu   ? chosen.batch
                                                 : chosen.batch / cpu_batch_divisor;
  if (systems < 1) fail("bench solve: --batch must be at least 1, not {}", systems);
  const SampleSystems sample = sample_systems(chosen.name, arguments.text("--data"));
  const batch::Matrix matrix = batch::Matrix::csr(
      asarray(sample.indptr, Device::cpu()), asarray(sample.indices, Device::cpu()),
      repeated_rows(sample.values, sample.count(), systems, dtype, device));
  const Array rhs = repeated_rows(sample.rhs, sample.count(), systems, dtype, device);
  const bool comparable = device.info().model.find("H100") != std::string::npos &&
                          dtype == DType::f64 && systems == chosen.batch;

  std::vector methods{chosen.iterative, chosen.direct, batch::Method::automatic};
  if (arguments.has("--method")) methods = {batch::parse_method(arguments.text("--method"))};
  bool right = true;
  for (const batch::Method method : methods) {
    const batch::Preconditioner preconditioner =
        batch::parse_preconditioner(arguments.text("--preconditioner"));
    const bool takes_one = arguments.has("--method") || method != chosen.direct;
    const batch::Solver solver(
        matrix, {.method = method,
                 .preconditioner = takes_one ? preconditioner : batch::Preconditioner::none,
                 .tolerance = tolerance});
    const SolveTiming timing =
        time_solver(solver, matrix, rhs, sample, arguments.real("--seconds"));
    const bool passed = timing.unsolved == 0 && timing.residual <= 1.1 * tolerance;
    const bool is_lu = method == batch::Method::lu;
    const double peer = !comparable || timing.seconds == 0 ? 0
                        : is_lu                            ? chosen.pytorch_seconds
                                                           : chosen.ginkgo_seconds;
    fmt::print(
        table, "{:<11}{:>5}{:>8}  {:<10}{:>10.3f}{:>11.4f}{:>12.1f}{:>10.1e}  {}{}\n", chosen.name,
        matrix.rows(), systems, to_string(method), timing.seconds * 1e3,
        timing.seconds * 1e6 / static_cast<double>(systems), timing.iterations, timing.residual,
        peer > 0 ? fmt::format("{:.1f} x {}", peer / timing.seconds, is_lu ? "PyTorch" : "Ginkgo")
                 : "",
        passed ? "" : fmt::format(" FAILED: {} unsolved", timing.unsolved));
    if (arguments.has("--explain")) fmt::print(table, "{}", solver.explain());
    std::fflush(table);
    json += fmt::format(
        R"({}  {{"case": "{}", "device": "{}", "dtype": "{}", "n": {}, "batch": {}, "method": "{}", )"
        R"("seconds": {}, "iterations": {:.2f}, "unsolved": {}, "passed": {}}})",
        json.empty() ? "" : ",\n", chosen.name, device.name(), to_string(dtype), matrix.rows(),
        systems, to_string(method), timing.seconds, timing.iterations, timing.unsolved, passed);
    right = right && passed;
  }
  return right;
}

int run_bench_solve(const Arguments& arguments) {
  const std::vector<SolveCase> cases = chosen_cases(arguments);
  const Device device = arguments.device();
  const DType dtype = arguments.dtype().value_or(DType::f64);
  if (dtype != DType::f32 && dtype != DType::f64) {
    fail<DTypeError>("bench solve: the dtype must be f32 or f64, not {}", to_string(dtype));
  }
  runtime::require_dtype("bench solve", device, dtype);
  if (!(arguments.real("--seconds") >= 0)) fail("bench solve: --seconds cannot be negative");

  std::FILE* table = arguments.has("--json") ? stderr : stdout;
  fmt::print(table, "{} ({}), {}\n", device.name(), device.info().model, to_string(dtype));
  fmt::print(table, "{:<11}{:>5}{:>8}  {:<10}{:>10}{:>11}{:>12}{:>10}\n", "case", "n", "batch",
             "method", "ms", "us/system", "iterations", "residual");
  std::string json;
  bool right = true;
  for (const SolveCase& chosen : cases) right &= run_solve_case(arguments, chosen, table, json);
  if (arguments.has("--json")) fmt::print("[\n{}\n]\n", json);
  return right ? exit_done : exit_failed;
}

Command bench_solve_command() {
  return {
      .name = "bench solve",
      .summary = "Time the batched solvers on chemistry and stencil systems",
      .details =
          "Each case runs its iterative method, its direct method and auto, from a zero guess to\n"
          "a relative residual of 1e-10 (1e-2 in f32), which the host then checks. On an H100 the\n"
          "times are set against recorded ones of Ginkgo 1.11 and of PyTorch's dense LU.",
      .options = {{.name = "--case",
                   .help = "Some of h2o2, gri30, dodecane, stencil and nine_point, with commas",
                   .value = "NAMES"},
                  {.name = "--data",
                   .help = "A folder with the h2o2, gri30 and dodecane sets",
                   .value = "FOLDER"},
                  {.name = "--batch",
                   .help = "The number of systems, instead of each case's own",
                   .value = "N"},
                  {.name = "--method", .help = "Time only this method", .value = "M"},
                  {.name = "--preconditioner",
                   .help = "For the iterative methods",
                   .value = "P",
                   .fallback = "auto"},
                  {.name = "--dtype", .help = "f32 or f64", .value = "TYPE"},
                  {.name = "--seconds",
                   .help = "Time spent timing each line; 0 only compiles and checks",
                   .value = "SECONDS",
                   .fallback = "0.3"},
                  {.name = "--explain", .help = "Say which kernels each line runs"},
                  {.name = "--json",
                   .help = "Print JSON, with the table as progress on standard error"}},
      .run = run_bench_solve};
}

const Registration bench_solve_registration(bench_solve_command);

}  // namespace
}  // namespace warploom::cli
