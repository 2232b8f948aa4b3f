#include <algorithm>
#include <bit>
#include <cmath>

#include "gemm/portable/access.hpp"
#include "gemm/portable/families.hpp"
#include "gemm/portable/model.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::product::portable {
namespace {

constexpr int max_vector_rows = 4;

/// The parameters of kernels/vector.cl, and what follows from them.
struct Lanes {
  int threads, k_lanes, columns, pieces;
  PackAccess a, b;

  bool along_k() const { return !b.by_rows; }
  int piece_k() const { return along_k() ? b.width : 1; }
  int tile_columns() const { return threads / k_lanes * columns; }
  Index tiles(const Problem& problem) const {
    return problem.batch * ceil_div(problem.n, tile_columns());
  }
  Index depth(const Problem& problem, int split) const {
    return round_up(ceil_div(problem.k, split), k_lanes * piece_k());
  }
};

PackAccess matrix_access(const Problem& problem, const runtime::Capabilities& device) {
  const bool by_rows = lies_by_rows(problem.b, problem.k, problem.n);
  return access_along(by_rows, problem.b, problem.k, problem.n, problem.dtype,
                      device.is_gpu ? 8 : 1);
}

Lanes make_lanes(const Problem& problem, const Config& config,
                 const runtime::Capabilities& device) {
  Lanes lanes{config["threads"], config["k_lanes"], config["columns"], config["pieces"]};
  lanes.b = matrix_access(problem, device);
  lanes.a = access_along(true, problem.a, problem.m, problem.k, problem.dtype, lanes.piece_k());
  return lanes;
}

Work vector_work(const Problem& problem, const Lanes& lanes, int split,
                 const runtime::Capabilities& device) {
  const int rows = static_cast<int>(problem.m);
  const int number_bytes = bytes_of(accumulator_dtype(problem.dtype));
  const int size = bytes_of(problem.dtype);
  const int elements = lanes.piece_k() * lanes.columns;
  const int packs = elements / lanes.b.width;
  const int loads = packs + rows * lanes.piece_k() / lanes.a.width;
  const int piece_bytes = packs * std::max(lanes.b.bytes, 4) +
                          rows * lanes.piece_k() / lanes.a.width * std::max(lanes.a.bytes, 4);
  const Index pieces = lanes.depth(problem, split) / lanes.k_lanes / lanes.piece_k();
  const Index rounds = ceil_div(pieces, lanes.pieces);
  const double per_round = lanes.pieces;
  const double conversions = size < 4 ? 2 * (elements + rows * lanes.piece_k()) : 0;
  const int run = lanes.along_k() ? lanes.k_lanes * lanes.piece_k() : lanes.tile_columns();
  const double scatter =
      short_run_waste(run, lanes.along_k() ? problem.k : problem.n, problem.dtype);

  Work work{
      .blocks = static_cast<double>(lanes.tiles(problem) * split),
      .threads = lanes.threads,
      .registers = 28 + (rows * lanes.columns * number_bytes + lanes.pieces * piece_bytes) / 4,
      .shared_bytes = lanes.k_lanes * (rows * lanes.tile_columns() + 1) * number_bytes,
      .rounds = static_cast<double>(rounds),
      .round_issues =
          6 + per_round * (elements * rows * multiply_add_issues(problem.dtype, device) +
                           conversions + (lanes.along_k() ? 4 : 6) * loads),
      .round_cache_lines = per_round * (packs * lines_per_load(lanes.b, run) + loads - packs),
      .edge_issues = 150.0 + 10 * rows * lanes.columns};
  work.edge_issues += work.round_issues;  // the loop takes one more turn than it has rounds
  work.memory_bytes = traffic_bytes(problem, split, lanes.a.waste, lanes.b.waste * scatter, 1);
  work.cached_bytes = work.memory_bytes + static_cast<double>(lanes.tiles(problem)) * rows *
                                              static_cast<double>(problem.k) * size;
  return work;
}

/// Layouts of a block that suit the matrix: the lanes along its packs cover at most one run.
std::vector<Config> vector_configs(const Problem& problem, const runtime::Capabilities& device) {
  const PackAccess b = matrix_access(problem, device);
  std::vector<Config> configs;
  const auto add = [&](int threads, int k_lanes, int columns, int pieces) {
    Config config{
        {{"threads", threads}, {"k_lanes", k_lanes}, {"columns", columns}, {"pieces", pieces}}};
    if (std::ranges::find(configs, config) == configs.end()) configs.push_back(std::move(config));
  };
  if (!device.is_gpu) {
    const int threads = runtime::block_threads(device, 64);
    add(threads, problem.n < 32 ? threads : 1, 1, 1);
    return configs;
  }
  const int threads = runtime::block_threads(device);
  const auto packs = static_cast<std::uint64_t>((b.by_rows ? problem.n : problem.k) / b.width);
  const int cover = static_cast<int>(std::bit_ceil(std::min<std::uint64_t>(packs, threads)));
  for (const int limit : {8, 32, 128, 256}) {
    const int lanes = std::min(limit, cover);
    // One long row is quickest when a whole block reads it.
    if (!b.by_rows && problem.m == 1 && packs >= 512 && lanes < std::min(threads, 128)) continue;
    // With one column for each thread, A is read as often as B, and must stay in the nearest cache.
    const bool a_stays = problem.m * problem.k * bytes_of(problem.dtype) <= (32 << 10);
    for (const int pieces : {b.bytes < 8 ? 16 : 4, 8}) {
      if (!b.by_rows && !a_stays && problem.n >= 4) continue;
      add(threads, b.by_rows ? threads / lanes : lanes, b.by_rows ? b.width : 1, pieces);
    }
    if (!b.by_rows && problem.n >= 4) add(threads, lanes, 4, b.bytes < 8 ? 8 : 2);
  }
  return configs;
}

class Vector final : public Family {
 public:
  std::string_view name() const override { return "vector"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    std::vector<Candidate> found;
    if (problem.m > max_vector_rows || !has_whole_sums(problem)) return found;
    for (Config& config : vector_configs(problem, device)) {
      const Lanes lanes = make_lanes(problem, config, device);
      // Measured in f64: down the rows of B, eight pieces are a third slower than four.
      if (problem.dtype == DType::f64 && lanes.b.by_rows && lanes.pieces > 4) continue;
      const Work whole = vector_work(problem, lanes, 1, device);
      const int resident =
          resident_blocks(lanes.threads, whole.registers, whole.shared_bytes, device);
      if (resident == 0 || whole.registers > 160 || whole.shared_bytes > (40 << 10) ||
          lanes.tiles(problem) > max_blocks)
        continue;
      const Index min_depth = std::max(2 * lanes.pieces * lanes.k_lanes * lanes.piece_k(), 64);
      for (const int split : splits_to_try(problem, lanes.tiles(problem), resident, min_depth,
                                           lanes.k_lanes, device)) {
        config.split = split;
        found.push_back({config, seconds(problem, config, device, tuning::costs_of(device))});
      }
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    const Lanes lanes = make_lanes(problem, config, device);
    const bool is_simplest = problem.m == 1 && lanes.along_k() && lanes.columns > 1;
    return costs["vector.time_factor"] *
           (needs_f64(problem.dtype) && !is_simplest ? costs["vector.f64_factor"] : 1) *
           estimate_seconds(vector_work(problem, lanes, config.split, device), device, costs);
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    const Lanes lanes = make_lanes(problem, config, device);
    runtime::KernelSpec spec =
        make_spec("gemm/portable/kernels/vector.cl", "vector_product", problem, config);
    spec.define("ROWS", problem.m)
        .define("A_BYTES", lanes.a.bytes)
        .define("B_BYTES", lanes.b.bytes)
        .define("A_ADJACENT", device.is_gpu && problem.a.column_stride == 1)
        .define("B_ADJACENT", device.is_gpu && problem.b.row_stride == 1)
        .define("B_ALONG_K", lanes.along_k());
    return spec;
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    const Lanes lanes = make_lanes(problem, config, queue.capabilities());
    runtime::Arguments arguments;
    // A multiple of every pack's width, whichever the kernel was compiled with.
    const Index depth =
        config.split == 1 ? problem.k : round_up(lanes.depth(problem, config.split), 8);
    arguments.add(problem.batch).add(problem.n).add(problem.k).add(depth);
    add_matrix_arguments(arguments, operands.a, problem.a);
    add_matrix_arguments(arguments, operands.b, problem.b);
    add_output_arguments(arguments, problem, operands);
    queue.launch(kernel,
                 {.blocks = {lanes.tiles(problem), config.split, 1},
                  .threads = {lanes.threads, 1, 1},
                  .overlaps_previous = true},
                 arguments);
  }
};

}  // namespace

const Family& vector_family() {
  static const Vector family;
  return family;
}

}  // namespace warploom::product::portable
