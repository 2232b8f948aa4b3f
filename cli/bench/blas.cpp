// warploom bench blas
#include "warploom/blas.hpp"

#include <algorithm>
#include <cmath>

#include "array/access.hpp"
#include "blas_peer.hpp"
#include "command.hpp"
#include "core/fail.hpp"
#include "runtime/queue.hpp"
#include "runtime/support/shared_library.hpp"
#include "tuning/timing.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/random.hpp"
#include "warploom/reductions.hpp"

namespace warploom::cli {
namespace {

constexpr const char* blas_routine_names[] = {"axpy", "dot",  "nrm2", "gemv",
                                              "syrk", "symm", "trmm", "trsm"};

struct BlasResult {
  const char* routine;
  DType dtype;
  int n;
  bool moves_data;  ///< its work is bytes, not operations
  double work = 0, seconds = 0, peer_seconds = 0, copy_rate = 0;
  double difference = 0;  ///< from the peer's result, relative to its largest element

  bool is_right() const { return difference <= (dtype == DType::f64 ? 1e-11 : 1e-3); }
};

// The operands of one routine. Matrices are column-major, as the peers take them.
class BlasTrial {
 public:
  BlasTrial(const BlasCall& call, const Device& device, Precision precision)
      : call_(call),
        precision_(precision),
        a_(draw(1, call.routine >= BlasRoutine::gemv ? 2 : 1, device)),
        b_(draw(2, call.routine > BlasRoutine::gemv ? 2 : 1, device)),
        c_(draw(3, is_reduction() ? 0 : b_.ndim(), device)) {
    if (call.routine < BlasRoutine::trmm) return;
    // Near the identity, so that applying it over and over keeps the values ordinary.
    a_ *= 1.0 / call.n;
    assign(diagonal(a_), 1);
  }

  Array run() const {
    const blas::Triangle triangle = call_.upper ? blas::Triangle::upper : blas::Triangle::lower;
    const blas::Side side = call_.right ? blas::Side::right : blas::Side::left;
    const blas::Form symmetric{blas::Structure::symmetric, triangle};
    const auto turned = [&](const blas::Matrix& m) {
      return call_.transposed ? m.transposed() : m;
    };
    const auto triangular = [&] { return turned({a_, {blas::Structure::triangular, triangle}}); };
    switch (call_.routine) {
      case BlasRoutine::axpy: blas::axpy(1, a_, c_); break;
      case BlasRoutine::dot: return blas::dot(a_, b_);
      case BlasRoutine::nrm2: return blas::nrm2(a_);
      case BlasRoutine::gemv: blas::gemv(turned(a_), b_, c_); break;
      case BlasRoutine::syrk:
        blas::syrk(call_.transposed ? matrix_transpose(a_) : a_, {c_, symmetric},
                   {1, 0, precision_});
        break;
      case BlasRoutine::symm: blas::symm({a_, symmetric}, b_, c_, {1, 0, side, precision_}); break;
      case BlasRoutine::trmm: blas::trmm(triangular(), c_, {1, side, precision_}); break;
      case BlasRoutine::trsm: blas::trsm(triangular(), c_, {1, side, precision_}); break;
    }
    return c_;
  }

  BlasResult measure(const BlasPeer* peer, double seconds) const {
    const auto index = static_cast<int>(call_.routine);
    const double n = call_.n, size = static_cast<double>(item_size(call_.dtype));
    const double work[] = {3 * n * size, 2 * n * size,  n * size,  n * n * size,
                           n * n * n,    2 * n * n * n, n * n * n, n * n * n};
    BlasResult result{blas_routine_names[index], call_.dtype, call_.n,
                      call_.routine <= BlasRoutine::gemv, work[index]};

    runtime::Queue& queue = runtime::queue_of(a_.device());
    const Array peer_c = draw(3, c_.ndim(), a_.device());
    BlasCall call = call_;
    call.a = array::read(a_).buffer->handle;
    call.b = array::read(b_).buffer->handle;
    call.c = array::write(peer_c).buffer->handle;
    const Array ours = run();
    eval(ours);
    std::vector<std::function<void()>> contenders{[&] { eval(run()); }};
    if (peer != nullptr) {
      contenders.emplace_back([&] { peer->run(call); })();
      result.difference = max(abs(ours - peer_c)).item<double>() / max(abs(peer_c)).item<double>();
    }
    const runtime::BufferPtr source = array::read(a_).buffer;
    const Index bytes = result.moves_data ? a_.size() * static_cast<Index>(size) : 0;
    const runtime::BufferPtr target = queue.allocate(bytes);
    if (result.moves_data)
      contenders.emplace_back([&] { queue.copy(*target, 0, *source, 0, bytes); })();
    if (seconds == 0) return result;

    const std::vector<double> times =
        tuning::time_in_turns(runtime::queue_of(a_.device()), contenders, seconds);
    result.seconds = times[0];
    if (peer != nullptr) result.peer_seconds = times[1];
    if (result.moves_data) result.copy_rate = 2 * static_cast<double>(bytes) / times.back();
    return result;
  }

 private:
  bool is_reduction() const {
    return call_.routine == BlasRoutine::dot || call_.routine == BlasRoutine::nrm2;
  }

  Array draw(std::uint64_t seed, int axes, const Device& device) const {
    const Array values = random::uniform(seed, Shape(axes, call_.n), call_.dtype, device) - 0.5;
    eval(values);
    return axes == 2 ? matrix_transpose(values) : values;
  }

  BlasCall call_;
  Precision precision_;
  Array a_, b_, c_;
};

double ratio_or_zero(double value, double divisor) { return divisor > 0 ? value / divisor : 0; }

void print_blas_result(std::FILE* file, const BlasResult& r) {
  const auto cell = [](double value, int digits) {
    return value > 0 ? fmt::format("{:.{}f}", value, digits) : "-";
  };
  const double rate = ratio_or_zero(r.work, r.seconds);
  fmt::print(file, "{:<8}{:<6}{:>10}{:>10}{:>10} {:<8}{:>8}{:>8}{}\n", r.routine,
             to_string(r.dtype), r.n, cell(r.seconds * 1e3, 3), cell(rate * 1e-9, 1),
             r.moves_data ? "GB/s" : "GFLOP/s", cell(ratio_or_zero(r.peer_seconds, r.seconds), 2),
             cell(ratio_or_zero(rate, r.copy_rate), 2),
             r.is_right() ? "" : fmt::format("  differs from the peer by {:.1e}", r.difference));
  std::fflush(file);
}

// The seconds that a ddot and a dgemm of size 4 take through the drop-in library; none without it.
std::vector<double> time_drop_in(double seconds) {
  for (const char* folder : {"/compat", "/../lib/warploom/blas"}) {
    runtime::SharedLibrary library(runtime::own_directory() + folder + "/libblas.so.3");
    if (!library) continue;
    double (*ddot)(int, const double*, int, const double*, int) = nullptr;
    void (*dgemm)(int, int, int, int, int, int, double, const double*, int, const double*, int,
                  double, double*, int) = nullptr;
    library.bind(ddot, "cblas_ddot");
    library.bind(dgemm, "cblas_dgemm");
    const double a[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2};
    double c[16];
    const std::function<void()> calls[] = {
        [&] { c[0] = ddot(4, a, 1, a, 1); },
        [&] { dgemm(102, 111, 111, 4, 4, 4, 1, a, 4, a, 4, 0, c, 4); }};
    for (const auto& call : calls) call();
    return tuning::time_in_turns(runtime::queue_of(Device::cpu()), calls, seconds);
  }
  return {};
}

void print_blas_json(const Device& device, const BlasPeer* peer,
                     const std::vector<BlasResult>& results, const std::vector<double>& drop_in) {
  const auto number = [](double value) {
    return value > 0 ? fmt::format("{:.6g}", value) : "null";
  };
  fmt::print("{{\"device\": \"{}\", \"peer\": {},\n \"cases\": [", device.name(),
             peer != nullptr ? '"' + peer->name() + '"' : "null");
  for (const BlasResult& r : results) {
    fmt::print(
        "{}\n  {{\"routine\": \"{}\", \"dtype\": \"{}\", \"n\": {}, \"seconds\": {}, "
        "\"peer_seconds\": {}, \"ratio\": {}, "
        "\"of_copy\": {}, \"agrees\": {}}}",
        &r == results.data() ? "" : ",", r.routine, to_string(r.dtype), r.n, number(r.seconds),
        number(r.peer_seconds), number(ratio_or_zero(r.peer_seconds, r.seconds)),
        number(ratio_or_zero(r.work, r.seconds * r.copy_rate)),
        peer == nullptr ? "null"
        : r.is_right()  ? "true"
                        : "false");
  }
  fmt::print("],\n \"drop_in_ddot_seconds\": {}, \"drop_in_dgemm_seconds\": {}}}\n",
             number(drop_in.empty() ? 0 : drop_in[0]), number(drop_in.empty() ? 0 : drop_in[1]));
}

int size_option(const Arguments& arguments, const std::string& name, Index fallback) {
  const Index size = arguments.has(name) ? arguments.integer(name) : fallback;
  if (size < 1 || size > 2147483647) fail("{}: {} is not from 1 to 2147483647", name, size);
  return static_cast<int>(size);
}

int run_bench_blas(const Arguments& arguments) {
  const Device device = arguments.device();
  const DeviceInfo& info = device.info();
  const int order = size_option(arguments, "--size",
                                info.is_gpu                    ? 4096
                                : info.backend == Backend::cpu ? 1024
                                                               : 256);
  const int elements = size_option(arguments, "--elements", info.is_gpu ? 1 << 27 : 1 << 24);
  const double seconds = arguments.real("--seconds");
  if (!(seconds >= 0)) fail("--seconds: {} is not a time", seconds);
  const Precision precision = parse_precision(arguments.text("--precision"));
  std::vector<DType> dtypes{arguments.dtype().value_or(DType::f32)};
  if (!arguments.has("--dtype") && info.has_f64) dtypes.push_back(DType::f64);
  std::unique_ptr<BlasPeer> peer;
  try {
    peer = open_blas_peer(device);
  } catch (const DeviceError& error) {
    fmt::print(stderr, "Nothing to compare with: {}\n", error.what());
  }

  std::FILE* const table = arguments.has("--json") ? stderr : stdout;
  fmt::print(table, "{} ({}){}\n{:<8}{:<6}{:>10}{:>10}{:>10} {:<8}{:>8}{:>8}\n", device.name(),
             info.model, peer ? " against " + peer->name() : "", "routine", "dtype", "n", "ms",
             "rate", "", "of peer", "of copy");
  const std::vector<std::string> chosen = arguments.list("--routine");
  std::vector<BlasResult> results;
  for (const DType dtype : dtypes) {
    for (int index = 0; index < std::ssize(blas_routine_names); ++index) {
      if (!chosen.empty() && std::ranges::count(chosen, blas_routine_names[index]) == 0) continue;
      const auto routine = static_cast<BlasRoutine>(index);
      const int n = routine < BlasRoutine::gemv    ? elements
                    : routine == BlasRoutine::gemv ? static_cast<int>(std::sqrt(2.0 * elements))
                                                   : order;
      const BlasTrial trial({routine, dtype, n, arguments.has("--right"), arguments.has("--upper"),
                             arguments.has("--trans")},
                            device, precision);
      print_blas_result(table, results.emplace_back(trial.measure(peer.get(), seconds)));
    }
    device.release_memory();
  }

  const bool times_drop_in = info.backend == Backend::cpu && chosen.empty() && seconds > 0;
  const std::vector<double> drop_in = times_drop_in ? time_drop_in(seconds) : std::vector<double>{};
  if (!drop_in.empty()) {
    fmt::print(table, "Size 4 through libblas.so.3: ddot {:.0f} ns, dgemm {:.0f} ns\n",
               drop_in[0] * 1e9, drop_in[1] * 1e9);
  }
  if (arguments.has("--json")) print_blas_json(device, peer.get(), results, drop_in);
  return std::ranges::all_of(results, &BlasResult::is_right) ? exit_done : exit_failed;
}

Command bench_blas_command() {
  return {
      .name = "bench blas",
      .summary = "Time BLAS routines against cuBLAS or OpenBLAS, and against a copy",
      .details =
          "The peer is the one for the device, if it is installed. The two take turns, and their\n"
          "results are compared. Matrices are column-major.\n\n"
          "Example:\n"
          "  warploom bench blas --routine trsm --routine trmm --size 2048 --right --dtype f64",
      .options = {{.name = "--routine",
                   .help = "A routine to time; all by default",
                   .value = "NAME",
                   .choices = {std::begin(blas_routine_names), std::end(blas_routine_names)},
                   .repeated = true},
                  {.name = "--dtype",
                   .help = "The element type; both by default",
                   .value = "T",
                   .choices = {"f32", "f64"}},
                  {.name = "--size", .help = "The order of the matrices in level 3", .value = "N"},
                  {.name = "--elements",
                   .help = "The length of a vector; gemv's matrix has twice as many",
                   .value = "N"},
                  {.name = "--right", .help = "Put the structured matrix on the right side"},
                  {.name = "--upper", .help = "Store the upper triangle"},
                  {.name = "--trans", .help = "Transpose the matrix"},
                  {.name = "--precision",
                   .help = "How f32 products may be computed",
                   .value = "P",
                   .fallback = "full",
                   .choices = {"full", "strict", "fast"}},
                  {.name = "--seconds",
                   .help = "Time spent timing each case; 0 only compiles and checks",
                   .value = "SECONDS",
                   .fallback = "0.5"},
                  {.name = "--json",
                   .help = "Print JSON, with the table as progress on standard error"}},
      .run = run_bench_blas};
}

const Registration bench_blas_registration(bench_blas_command);

}  // namespace
}  // namespace warploom::cli
