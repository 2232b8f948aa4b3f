// warploom bench fusion
#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <numeric>

#include "array/access.hpp"
#include "command.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "runtime/queue.hpp"
#include "tuning/timing.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/random.hpp"
#include "warploom/reductions.hpp"

namespace warploom::cli {
namespace {

using Samples = std::vector<double>;

struct FusionCase {
  std::string name;
  double passes;  ///< the bytes that it must move, in matrices
  std::function<Array()> make;
  /// A part of the result, and that part computed on the host.
  std::function<Array(const Array&)> part;
  Samples expected;
};

struct FusionTiming {
  double seconds = 0;
  double bytes_per_second = 0;
  double share_of_copy = 0;
  bool is_right = false;
};

double total_of(const Samples& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

std::vector<FusionCase> fusion_cases(const Array& x, const Array& y, const Array& z) {
  const auto last = [](const Array& result) { return result[-1]; };
  const Samples a = x[-1].to_vector<double>();
  const Samples b = y[-1].to_vector<double>();
  const Samples c = z[-1].to_vector<double>();
  const Samples column = x[{ellipsis, -1}].to_vector<double>();
  Samples expression;
  Samples scaled;
  Samples products;
  for (std::size_t i = 0; i < a.size(); ++i) {
    expression.push_back(std::exp(-a[i] * a[i]) * b[i] + std::sqrt(c[i]) * 0.5 - a[i]);
    scaled.push_back(a[i] * b[i] + column.back());
    products.push_back(a[i] * b[i]);
  }
  const SumOptions down{.axis = 0};
  const SumOptions across{.axis = 1};
  const auto largest = static_cast<double>(std::ranges::max_element(a) - a.begin());
  return {
      {"exp(-x*x)*y + sqrt(z)*0.5 - x", 4, [=] { return exp(-x * x) * y + sqrt(z) * 0.5 - x; },
       last, expression},
      {"x*row + column", 2, [=] { return x * y[-1] + x[{ellipsis, Slice{.start = -1}}]; }, last,
       scaled},
      {"transposed copy", 2, [=] { return copy(matrix_transpose(x)); }, last, column},
      {"sum(x, axis=0)", 1, [=] { return sum(x, down); }, last, {total_of(column)}},
      {"sum(x, axis=1)", 1, [=] { return sum(x, across); }, last, {total_of(a)}},
      {"sum(x*y, axis=1)", 2, [=] { return sum(x * y, across); }, last, {total_of(products)}},
      {"argmax(x, axis=1)", 1, [=] { return argmax(x, {.axis = 1}); }, last, {largest}},
      {"max(x)",
       1,
       [=] { return max(x); },
       [](const Array& result) { return result; },
       {std::ranges::max(
           max(x, {.axis = x.shape()[0] < x.shape()[1] ? 1 : 0}).to_vector<double>())}},
  };
}

bool is_close(const Samples& got, const Samples& expected, DType dtype) {
  const double tolerance = dtype == DType::f64 ? 1e-11 : is_half(dtype) ? 0.02 : 1e-5;
  return std::ranges::equal(got, expected, [&](double a, double b) {
    const bool overflows = dtype == DType::f16 && b > 65504;
    return overflows ? a >= 65504 : std::abs(a - b) <= tolerance * (1 + std::abs(b));
  });
}

/// Times a case in turns with a copy of one matrix.
FusionTiming time_case(const FusionCase& each, const Array& x, double seconds) {
  FusionTiming timing{
      .is_right = is_close(each.part(each.make()).to_vector<double>(), each.expected, x.dtype())};
  if (seconds == 0) return timing;
  runtime::Queue& queue = runtime::queue_of(x.device());
  const Index bytes = x.size() * static_cast<Index>(item_size(x.dtype()));
  const runtime::BufferPtr source = array::read(x).buffer;
  const runtime::BufferPtr target = queue.allocate(bytes);
  const std::function<void()> contenders[] = {[&] { eval(each.make()); },
                                              [&] { queue.copy(*target, 0, *source, 0, bytes); }};
  contenders[1]();
  const std::vector<double> times =
      tuning::time_in_turns(runtime::queue_of(x.device()), contenders, seconds);
  timing.seconds = times[0];
  timing.bytes_per_second = each.passes * static_cast<double>(bytes) / times[0];
  timing.share_of_copy = each.passes / times[0] / (2 / times[1]);
  return timing;
}

/// The median host time to build and launch a small expression whose kernel is cached.
double host_seconds(const Device& device, DType dtype) {
  const Array x = random::uniform(1, {256}, dtype, device);
  const Array y = random::uniform(2, {256}, dtype, device);
  eval(x, y);
  constexpr int launches = 100;
  Samples times;
  for (int turn = 0; turn < 21; ++turn) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; ++i) eval(sqrt(x * y + x) * 0.5 - y);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    times.push_back(taken.count() / launches);
    device.synchronize();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// The time to sort half of x's elements; NaN if the result is out of order.
double sort_seconds(const Array& values, double seconds) {
  const bool ascends = all(diff(sort(values)) >= 0).item<bool>();
  if (!ascends || seconds == 0) return ascends ? 0 : std::nan("");
  const std::function<void()> contenders[] = {[&] { eval(sort(values)); }};
  return tuning::time_in_turns(runtime::queue_of(values.device()), contenders, seconds)[0];
}

int run_bench_fusion(const Arguments& arguments) {
  const Device device = arguments.device();
  const DType dtype = arguments.dtype().value_or(DType::f32);
  const bool is_gpu = device.info().is_gpu;
  const Index rows = arguments.has("--rows") ? arguments.integer("--rows") : is_gpu ? 16384 : 4096;
  const Index columns = arguments.has("--columns") ? arguments.integer("--columns")
                        : is_gpu                   ? 8192
                                                   : 4096;
  const double seconds = arguments.real("--seconds");
  if (rows < 1 || columns < 1)
    fail("bench fusion: a matrix of {} x {} has no elements", rows, columns);
  if (!(seconds >= 0)) fail("--seconds: {} is not a time", seconds);
  const auto draw = [&](int seed) { return random::uniform(seed, {rows, columns}, dtype, device); };
  const Array x = draw(1), y = draw(2), z = draw(3);
  eval(x, y, z);

  std::FILE* const table = arguments.has("--json") ? stderr : stdout;
  fmt::print(table, "{} ({}), {} x {} {}\n{:<32}{:>10}{:>9}{:>11}\n", device.name(),
             device.info().model, rows, columns, to_string(dtype), "case", "ms", "GB/s",
             "of a copy");
  std::string json;
  bool all_right = true;
  for (const FusionCase& each : fusion_cases(x, y, z)) {
    const FusionTiming timing = time_case(each, x, seconds);
    all_right = all_right && timing.is_right;
    fmt::print(table, "{:<32}{:>10.3f}{:>9.1f}{:>10.0f}%{}\n", each.name, timing.seconds * 1e3,
               timing.bytes_per_second / 1e9, timing.share_of_copy * 100,
               timing.is_right ? "" : "  WRONG");
    std::fflush(table);
    json += fmt::format(
        R"({}{{"name": "{}", "seconds": {}, "bytes_per_second": {}, "share_of_copy": {}, "right": {}}})",
        json.empty() ? "" : ", ", each.name, timing.seconds, timing.bytes_per_second,
        timing.share_of_copy, timing.is_right);
  }
  const Index sorted = x.size() / 2;
  const double sorting = arguments.has("--no-sort")
                             ? 0
                             : sort_seconds(reshape(x, {-1})[Slice{.stop = sorted}], seconds);
  all_right = all_right && !std::isnan(sorting);
  if (sorting != 0)
    fmt::print(table, "{:<32}{:>10.3f}\n", fmt::format("sort of {}", sorted), sorting * 1e3);
  const double host = host_seconds(device, dtype);
  fmt::print(table, "Host time for five cached operations: {:.1f} us\n", host * 1e6);
  if (arguments.has("--json")) {
    fmt::print(R"({{"device": "{}", "dtype": "{}", "rows": {}, "columns": {}, "cases": [{}], )"
               R"("sort_elements": {}, "sort_seconds": {}, "host_seconds": {}}})"
               "\n",
               device.name(), to_string(dtype), rows, columns, json, sorted,
               sorting > 0 ? fmt::format("{}", sorting) : "null", host);
  }
  return all_right ? exit_done : exit_failed;
}

Command bench_fusion_command() {
  return {.name = "bench fusion",
          .summary = "Time fused expressions, reductions and sorting against a copy",
          .details =
              "Each case takes turns with a copy on the same device, and part of its result is "
              "checked on\n"
              "the host. Bandwidth counts each input once and each output once.\n\n"
              "Examples:\n"
              "  warploom bench fusion\n"
              "  warploom bench fusion --rows 10001 --columns 9999 --dtype bf16 --json",
          .options = {{.name = "--rows",
                       .help = "Rows of the matrices (16384 on a GPU, else 4096)",
                       .value = "N"},
                      {.name = "--columns",
                       .help = "Their columns (8192 on a GPU, else 4096)",
                       .value = "N"},
                      {.name = "--dtype",
                       .help = "Their type",
                       .value = "T",
                       .fallback = "f32",
                       .choices = {"f16", "bf16", "f32", "f64"}},
                      {.name = "--seconds",
                       .help = "Time for each case; 0 only checks it",
                       .value = "S",
                       .fallback = "0.5"},
                      {.name = "--no-sort", .help = "Leave out the sort"},
                      {.name = "--json",
                       .help = "Print the results as JSON, and the table to standard error"}},
          .run = run_bench_fusion};
}

const Registration bench_fusion(bench_fusion_command);

}  // namespace
}  // namespace warploom::cli
