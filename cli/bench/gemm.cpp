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

/// One copy of a trial's matrices.
struct TrialArrays {
  Array a, b, c;
};

/// gelu(matmul(a, b) + bias), with a bias that the host can name.
class FusedLayer {
 public:
  FusedLayer(const Array& b, Precision precision) : bias_(make_bias(b)), precision_(precision) {}

  Array run(const TrialArrays& arrays) const {
    Array result = gelu(matmul(arrays.a, arrays.b, {precision_}) + bias_);
    eval(result);
    return result;
  }

  std::string check(const product::Trial& trial, const TrialArrays& arrays) const {
    std::vector<product::Trial::Sample> expected = trial.samples();
    const double unit = bias_.dtype() == DType::bf16  ? 0x1p-8
                        : bias_.dtype() == DType::f16 ? 0x1p-11
                        : bias_.dtype() == DType::f32 ? 0x1p-24
                                                      : 0x1p-53;
    for (auto& [start, values, tolerances] : expected) {
      for (Index i = 0; i < std::ssize(values); ++i) {
        const double x = values[i].real() + bias_at((start + i) % bias_.size());
        values[i] = x * std::erfc(-x / std::numbers::sqrt2) / 2;
        tolerances[i] =
            1.13 * tolerances[i] + 8 * unit * std::abs(x);  // 1.13 is GELU's steepest slope
      }
    }
    return trial.check(array::read(run(arrays)), expected);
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

  Array bias_;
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
    std::vector<TrialArrays> arrays;
    std::vector<PeerProduct> products;
    for (Index copy = 0; copy < trial.copies(); ++copy) {
      const array::View a = trial.copy_of(trial.a(), copy), b = trial.copy_of(trial.b(), copy),
                        c = trial.copy_of(trial.c(), copy);
      arrays.push_back(
          {array::adopt(a, run.device), array::adopt(b, run.device), array::adopt(c, run.device)});
      products.push_back({result.shape, result.dtype, run.precision, a.buffer->handle,
                          b.buffer->handle, c.buffer->handle, a.offset, b.offset, c.offset});
    }
    const product::Problem problem = product::problem_of(result.shape, result.dtype, run.precision);
    result.plan = queue.is_cpu() ? product::explain_on_cpu(problem)
                                 : describe(product::choose_plan(problem, queue.capabilities()));

    const auto multiply = [&](const TrialArrays& x) {
      gemm(x.a, x.b, x.c, {.precision = run.precision});
    };
    std::vector<std::function<void()>> contenders{[&] { multiply(arrays[trial.next_copy()]); }};
    std::vector<double*> times{&result.seconds};
    trial.poison();
    multiply(arrays[0]);
    result.error = trial.check();
    if (with_epilogue && !is_complex(result.dtype) && result.error.empty()) {
      const FusedLayer layer(arrays[0].b, run.precision);
      result.error = layer.check(trial, arrays[0]);
      contenders.emplace_back([&, layer] { layer.run(arrays[trial.next_copy()]); });
      times.push_back(&result.fused_seconds);
    }
    if (peer != nullptr) result.note = try_peer(*peer, products[0], trial);
    if (peer != nullptr && result.note.empty()) {
      contenders.emplace_back([&] { peer->multiply(products[trial.next_copy()]); });
      times.push_back(&result.peer_seconds);
    }
    if (!result.error.empty() || seconds == 0) return;
    const std::vector<double> measured =
        tuning::time_in_turns(runtime::queue_of(run.device), contenders, seconds);
    for (std::size_t i = 0; i < times.size(); ++i) *times[i] = measured[i];
  }
};

/// Compiles the cases' kernels together, which is quicker than one by one.
void compile_cases(const GemmRun& run) {
  runtime::Queue& queue = runtime::queue_of(run.device);
  if (queue.is_cpu()) return;
  std::vector<runtime::KernelSpec> specs;
  for (const GemmCase& each : run.cases) {
    const product::Problem problem = product::problem_of(each.shape, each.dtype, run.precision);
    const product::Plan plan = product::choose_plan(problem, queue.capabilities());
    std::ranges::move(product::kernels_of(problem, {plan}, queue.capabilities()),
                      std::back_inserter(specs));
  }
  product::compile_kernels(queue, specs);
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
          "a CPU runs only its smaller shapes, unless groups are named. On a GPU the operands\n"
          "rotate among enough copies to stay out of its cache.\n\n"
          "Examples:\n"
          "  warploom bench gemm --dtype bf16,f32 --group large,ragged\n"
          "  warploom bench gemm --dtype bf16 --seed 7 --count 20 --group mid,rows\n"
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
