// warploom bench gemm
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "array/access.hpp"
#include "core/fail.hpp"
#include "gemm/tune/contest.hpp"
#include "gemm_peer.hpp"
#include "gemm_report.hpp"
#include "runtime/queue.hpp"
#include "tuning/timing.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::cli {
namespace {

/// The whole suite on a GPU. A CPU gets the part that it finishes quickly.
std::vector<GroupedShape> suite_for(const DeviceInfo& device, bool groups_named) {
  std::vector<GroupedShape> shapes = built_in_shapes();
  if (device.is_gpu || groups_named) return shapes;
  const Index limit = Index{1} << (device.backend == Backend::cpu ? 33 : 28);
  std::erase_if(shapes, [&](const GroupedShape& each) {
    return each.shape.batch * each.shape.m * each.shape.n * each.shape.k > limit;
  });
  return shapes;
}

std::unique_ptr<GemmPeer> open_peer(const Device& device) {
  try {
    switch (device.info().backend) {
      case Backend::cuda: return open_cublas(device);
      case Backend::opencl: return open_clblast(device);
      case Backend::cpu: return open_openblas(device);
    }
  } catch (const DeviceError& error) {
    fmt::print(stderr, "Nothing to compare with: {}\n", error.what());
  }
  return nullptr;
}

/// Runs the peer once. Gives the reason if it cannot be timed.
std::string try_peer(const GemmPeer& peer, const PeerProduct& product,
                     const product::Trial& trial) {
  const ProductShape& shape = product.shape;
  if (!peer.takes(product.dtype)) return "the peer lacks this dtype";
  if (std::max({shape.batch, shape.m, shape.n, shape.k}) > std::numeric_limits<int>::max())
    return "the peer's sizes have 32 bits";
  try {
    trial.poison();
    peer.multiply(product);
  } catch (const DeviceError& error) {
    return error.what();
  }
  const std::string error = trial.check();
  return error.empty() ? "" : "the peer's result is wrong: " + error;
}

/// gelu(matmul(a, b) + bias), with a bias that the host can name.
class FusedLayer {
 public:
  FusedLayer(Array a, Array b, Precision precision)
      : a_(std::move(a)), b_(std::move(b)), bias_(make_bias(b_)), precision_(precision) {}

  Array run() const {
    Array result = gelu(matmul(a_, b_, {precision_}) + bias_);
    eval(result);
    return result;
  }

  std::string check(const product::Trial& trial) const {
    std::vector<product::Trial::Sample> expected = trial.samples();
    const double unit = a_.dtype() == DType::bf16  ? 0x1p-8
                        : a_.dtype() == DType::f16 ? 0x1p-11
                        : a_.dtype() == DType::f32 ? 0x1p-24
                                                   : 0x1p-53;
    for (auto& [start, values, tolerances] : expected) {
      for (Index i = 0; i < std::ssize(values); ++i) {
        const double x = values[i].real() + bias_at((start + i) % bias_.size());
        values[i] = x * std::erfc(-x / std::numbers::sqrt2) / 2;
        tolerances[i] =
            1.13 * tolerances[i] + 8 * unit * std::abs(x);  // 1.13 is GELU's steepest slope
      }
    }
    return trial.check(array::read(run()), expected);
  }

 private:
  static double bias_at(Index column) { return static_cast<double>(column % 13 - 6) / 4; }

  static Array make_bias(const Array& b) {
    std::vector<float> values(b.shape().back());
    for (Index i = 0; i < std::ssize(values); ++i) values[i] = static_cast<float>(bias_at(i));
    Array bias = astype(asarray(values, b.device()), b.dtype());
    eval(bias);
    return bias;
  }

  Array a_, b_, bias_;
  Precision precision_;
};

struct GemmBench {
  const GemmRun& run;
  const GemmPeer* peer;
  bool with_epilogue;
  double seconds;  ///< for each case; 0 only checks it

  void measure(GemmCase& result) const {
    runtime::Queue& queue = runtime::queue_of(run.device);
    const product::Trial trial(queue, result.shape, result.dtype, run.precision);
    const Array a = array::adopt(trial.a(), run.device), b = array::adopt(trial.b(), run.device),
                c = array::adopt(trial.c(), run.device);
    const product::Problem problem = product::problem_of(result.shape, result.dtype, run.precision);
    result.plan = queue.is_cpu() ? product::explain_on_cpu(problem)
                                 : describe(product::choose_plan(problem, queue.capabilities()));

    std::vector<std::function<void()>> contenders{
        [&] { gemm(a, b, c, {.precision = run.precision}); }};
    std::vector<double*> times{&result.seconds};
    trial.poison();
    contenders[0]();
    result.error = trial.check();
    if (with_epilogue && !is_complex(result.dtype) && result.error.empty()) {
      const FusedLayer layer(a, b, run.precision);
      result.error = layer.check(trial);
      contenders.emplace_back([layer] { layer.run(); });
      times.push_back(&result.fused_seconds);
    }
    const PeerProduct product{result.shape,
                              result.dtype,
                              run.precision,
                              trial.a().buffer->handle,
                              trial.b().buffer->handle,
                              trial.c().buffer->handle};
    if (peer != nullptr) result.note = try_peer(*peer, product, trial);
    if (peer != nullptr && result.note.empty()) {
      contenders.emplace_back([&] { peer->multiply(product); });
      times.push_back(&result.peer_seconds);
    }
    if (!result.error.empty() || seconds == 0) return;
    const std::vector<double> measured =
        tuning::time_in_turns(runtime::queue_of(run.device), contenders, seconds);
    for (std::size_t i = 0; i < times.size(); ++i) *times[i] = measured[i];
  }
};

/// Compiles the cases' main kernels together, which is quicker than one by one.
void compile_cases(const GemmRun& run) {
  runtime::Queue& queue = runtime::queue_of(run.device);
  if (queue.is_cpu()) return;
  std::vector<product::Plan> plans;
  plans.reserve(run.cases.size());
  for (const GemmCase& each : run.cases) {
    plans.push_back(product::choose_plan(product::problem_of(each.shape, each.dtype, run.precision),
                                         queue.capabilities()));
  }
  product::compile_plans(queue, plans, std::numeric_limits<double>::infinity());
}

int run_bench_gemm(const Arguments& arguments) {
  GemmRun run{.device = arguments.device(),
              .precision = parse_precision(arguments.text("--precision"))};
  const std::vector<GroupedShape> shapes =
      chosen_shapes(arguments, suite_for(run.device.info(), arguments.has("--group")));
  for (const DType dtype : chosen_dtypes(arguments)) {
    runtime::require_dtype("bench gemm", run.device, dtype);
    for (const GroupedShape& shape : shapes) run.cases.push_back({shape, dtype});
  }
  const double seconds = arguments.real("--seconds");
  if (!(seconds >= 0)) fail("--seconds: {} is not a time", seconds);
  const std::unique_ptr<GemmPeer> peer =
      arguments.has("--no-peer") ? nullptr : open_peer(run.device);
  if (peer) run.peer = peer->description();

  const bool as_json = arguments.has("--json");
  std::FILE* const table = as_json ? stderr : stdout;
  print_gemm_heading(table, run);
  compile_cases(run);
  const GemmBench bench{run, peer.get(), arguments.has("--epilogue"), seconds};
  for (std::size_t i = 0; i < run.cases.size(); ++i) {
    try {
      bench.measure(run.cases[i]);
    } catch (const OutOfMemoryError&) {
      run.cases[i].note = "it does not fit in the device's memory";
    }
    // The pool would hold gigabytes of the host's memory by the end.
    if (!run.device.info().is_gpu) run.device.release_memory();
    print_gemm_case(table, run.cases[i], i, run.cases.size(), arguments.has("--explain"));
  }
  (as_json ? print_gemm_json : print_gemm_summary)(run);
  return std::ranges::all_of(run.cases, &std::string::empty, &GemmCase::error) ? exit_done
                                                                               : exit_failed;
}

Command bench_gemm_command() {
  return {
      .name = "bench gemm",
      .summary = "Time matrix products against cuBLAS, CLBlast or OpenBLAS",
      .details =
          "The peer is the one for the device, if it is installed. The two take turns, and both\n"
          "results are checked. The suite's groups are square, large, ragged, skinny and batched;\n"
          "a CPU runs only its smaller shapes, unless groups are named.\n\n"
          "Examples:\n"
          "  warploom bench gemm --dtype bf16,f32 --group large,ragged\n"
          "  warploom bench gemm --shape 4096 --dtype bf16 --epilogue\n"
          "  warploom bench gemm --shapes mine.csv --json > gemm.json",
      .options = product_options(
          {{.name = "--seconds",
            .help = "Time spent timing each case; 0 only compiles and checks",
            .value = "SECONDS",
            .fallback = "0.4"},
           {.name = "--epilogue", .help = "Also time gelu(matmul(a, b) + bias), for real dtypes"},
           {.name = "--no-peer", .help = "Time Warploom alone"},
           {.name = "--explain", .help = "Name each case's plan"},
           {.name = "--json", .help = "Print JSON, with the table as progress on standard error"}}),
      .run = run_bench_gemm};
}

const Registration bench_gemm_registration(bench_gemm_command);

}  // namespace
}  // namespace warploom::cli
