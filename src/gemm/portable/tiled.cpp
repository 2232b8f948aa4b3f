#include <algorithm>
#include <cmath>

#include "gemm/groups.hpp"
#include "gemm/portable/access.hpp"
#include "gemm/portable/families.hpp"
#include "gemm/portable/model.hpp"

namespace warploom::product::portable {
namespace {

/// The parameters of kernels/tiled.cl, all powers of two.
struct Tile {
  int m, n, k, thread_m, thread_n, slices;
  int tiles = 1;

  int threads() const { return m / thread_m * (n / thread_n) * slices; }
};

// k is given for numbers of 4 bytes, and shrinks for wider ones.
constexpr Tile gpu_tiles[] = {
    {128, 128, 8, 16, 8, 1}, {128, 128, 16, 16, 8, 1}, {128, 128, 16, 8, 8, 1},
    {128, 64, 16, 8, 8, 1},  {64, 64, 16, 8, 4, 1},    {64, 64, 16, 8, 8, 2},
    {64, 64, 32, 4, 4, 1},   {64, 32, 32, 4, 4, 1},    {64, 32, 64, 8, 4, 4},
    {32, 32, 32, 4, 4, 1},   {32, 32, 64, 8, 4, 4},    {32, 32, 64, 4, 4, 4},
    {16, 32, 64, 4, 4, 8},   {16, 16, 64, 4, 4, 8},    {32, 128, 32, 8, 4, 1},
    {16, 128, 32, 8, 4, 2},  {16, 64, 64, 8, 4, 4},    {8, 64, 64, 4, 4, 4},
    {128, 32, 16, 8, 4, 1},  {128, 16, 16, 4, 4, 1},   {256, 8, 16, 4, 4, 1},
};

// A CPU's OpenCL compiler is slow, and slower still on a large or unrolled kernel.
constexpr Tile cpu_tiles[] = {{32, 32, 8, 4, 4, 1}};

/// One operand's part in a tile.
struct Panel {
  PackAccess access;
  bool along_k = true;
  int gap = 0;      ///< numbers left out after each pack's worth of k
  int numbers = 0;  ///< in shared memory
  int loads = 0;    ///< by each thread
  int run = 0;      ///< elements that neighbouring threads read together
  double memory_waste = 1;
};

/// All that follows from a problem and a tile.
struct Tiling {
  Tile tile;
  int number_bytes;
  Panel a, b;
  PackAccess c;
  bool stages_output;
  int registers;
  Index shared_bytes;
};

Panel make_panel(const Problem& problem, const Tile& tile, bool is_a, bool is_gpu) {
  const MatrixStrides& layout = is_a ? problem.a : problem.b;
  const Index rows = is_a ? problem.m : problem.k;
  const Index columns = is_a ? problem.k : problem.n;
  const int lines = is_a ? tile.m : tile.n;
  const int number_bytes = bytes_of(accumulator_dtype(problem.dtype));
  // On a CPU one kernel serves every layout, since compiling another costs more than it saves.
  const bool by_rows = !is_gpu || lies_by_rows(layout, rows, columns);
  // A group may start at any row.
  const bool has_packs = is_gpu && (by_rows || !is_a || problem.groups.count == 0);
  const int max_width = has_packs ? std::min({lines * tile.k / tile.threads(), lines, tile.k}) : 1;

  Panel panel{.access = access_along(by_rows, layout, rows, columns, problem.dtype, max_width),
              .along_k = by_rows == is_a};
  const int run = tile.k / panel.access.width;
  if (panel.along_k) panel.gap = std::max(16, 128 / run) / number_bytes;
  panel.numbers = lines * tile.k + run * panel.gap;
  panel.loads = static_cast<int>(ceil_div(lines * run, tile.threads()));
  panel.run = panel.along_k ? tile.k : lines;
  panel.memory_waste =
      panel.access.waste * short_run_waste(panel.run, by_rows ? columns : rows, problem.dtype);
  return panel;
}

Tiling make_tiling(const Problem& problem, const Tile& tile, const runtime::Capabilities& device) {
  Tiling tiling{.tile = tile,
                .number_bytes = bytes_of(accumulator_dtype(problem.dtype)),
                .a = make_panel(problem, tile, true, device.is_gpu),
                .b = make_panel(problem, tile, false, device.is_gpu)};
  const int group = 16 / tiling.number_bytes;
  tiling.c = access_along(true, problem.c, problem.m, problem.n, problem.output_dtype,
                          device.is_gpu ? group : 1);
  // Narrow stores fill their sectors only if neighbouring threads hold neighbouring columns.
  tiling.stages_output = tile.slices > 1 || (device.is_gpu && tiling.c.width < group);
  const int panels = 2 * (tiling.a.numbers + tiling.b.numbers) * tiling.number_bytes;
  tiling.shared_bytes =
      std::max(panels, tiling.stages_output ? tile.threads() * tile.thread_n * 16 : 0);

  const int sums = tile.thread_m * tile.thread_n * (problem.has_block_scales() ? 2 : 1);
  const int numbers = sums + 2 * (tile.thread_m + tile.thread_n);
  const auto held = [](const Panel& panel) {
    return panel.loads * (panel.access.bytes == 16 ? 4 : panel.access.bytes / 4 + 1);
  };
  tiling.registers = numbers * tiling.number_bytes / 4 + held(tiling.a) + held(tiling.b) + 24;
  return tiling;
}

/// The blocks that are launched for one slice of k.
Index tile_count(const Problem& problem, const Tile& tile) {
  const Index down = problem.groups.count > 0 ? group_table_entries(problem, tile.m)
                                              : ceil_div(problem.m, tile.m * tile.tiles);
  return problem.batch * down * ceil_div(problem.n, tile.n);
}

/// About how many of them have work.
Index busy_tiles(const Problem& problem, const Tile& tile) {
  const Index all = tile_count(problem, tile), across = ceil_div(problem.n, tile.n);
  if (problem.groups.count > 0) return all - problem.groups.count / 2 * across;
  if (!problem.lower_only) return all;
  const Index down = ceil_div(problem.m, tile.m * tile.tiles);
  return (all + problem.batch * std::max(down, across)) / 2;
}

Index split_depth(const Problem& problem, const Tile& tile, int split) {
  return round_up(ceil_div(problem.k, split), problem.has_block_scales() ? scale_depth : tile.k);
}

Work tiled_work(const Problem& problem, const Tiling& tiling, int split,
                const runtime::Capabilities& device, const tuning::Costs& costs) {
  const Tile& tile = tiling.tile;
  const int steps = tile.k / tile.slices;
  const int sums = tile.thread_m * tile.thread_n;
  const int reads = (tile.thread_m + tile.thread_n) * tiling.number_bytes / 16;
  const Index rounds = split_depth(problem, tile, split) / tile.k * tile.tiles;
  Work work{
      .blocks = static_cast<double>(busy_tiles(problem, tile) * split),
      .threads = tile.threads(),
      .registers = tiling.registers,
      .shared_bytes = tiling.shared_bytes,
      .rounds = static_cast<double>(rounds),
      .round_issues = steps * (sums * multiply_add_issues(problem.dtype, device) + reads) + 20,
      .round_shared_cycles = 2.0 * steps * reads,
      .edge_issues = 200 + tile.tiles * (50 + sums * tiling.number_bytes / 4.0 *
                                                  (tiling.stages_output ? 5 : 3)),
      .prefetches = true};
  for (const Panel* panel : {&tiling.a, &tiling.b}) {
    const int width = panel->access.width;
    work.round_issues += panel->loads * ((width == 1 ? 10 : 4) + (panel->along_k ? width : 1));
    work.round_shared_cycles += panel->loads * width * tiling.number_bytes / 4.0;
    work.round_cache_lines += panel->loads * lines_per_load(panel->access, panel->run);
  }

  work.edge_issues += tile.tiles * sums * costs["tiled.store_issues"];
  work.round_issues *= std::pow(costs["tiled.doubled_sums_factor"], std::log2(sums / 32.0));

  const double lines =
      static_cast<double>(std::min<Index>(tile.m, problem.m)) * tiling.a.access.waste +
      static_cast<double>(std::min<Index>(tile.n, problem.n)) * tiling.b.access.waste;
  work.cached_bytes = work.blocks / split * tile.tiles * lines * static_cast<double>(problem.k) *
                          bytes_of(problem.dtype) +
                      traffic_bytes(problem, split, 0, 0, 1);
  const double later_columns = 1 - 1.0 / static_cast<double>(ceil_div(problem.n, tile.n));
  double a_passes = 1 + later_columns * costs["tiled.rereading"], c_passes = 1;
  if (tile.tiles > 1) {
    // Blocks of several tiles drift apart, so the cache joins less of what they read and write.
    if (problem.k > tile.k) a_passes += costs["tiled.stacked_rereading"];
    const int size = bytes_of(problem.dtype);
    c_passes += costs["tiled.stacked_rewriting"] * size / 4;
    c_passes += later_columns * costs["tiled.stacked_run_bytes"] / (tile.n * size);
  }
  work.memory_bytes = traffic_bytes(problem, split, tiling.a.memory_waste * a_passes,
                                    tiling.b.memory_waste, c_passes);
  work.scattered_stores = scattered_stores(problem);
  return work;
}

std::vector<Tile> tiles_to_try(const Problem& problem, const runtime::Capabilities& device) {
  // Every tile of the tables has 64 threads or more.
  if (device.max_threads_per_block < 64) {
    const int side = device.max_threads_per_block >= 16  ? 16
                     : device.max_threads_per_block >= 4 ? 8
                                                         : 4;
    return {{side, side, 4, 4, 4, 1}};
  }
  std::vector<Tile> tiles;
  const int words = bytes_of(accumulator_dtype(problem.dtype)) / 4;
  for (Tile tile : device.is_gpu ? std::span<const Tile>(gpu_tiles) : cpu_tiles) {
    tile.k = device.is_gpu ? std::max(tile.k / words, 2 * tile.slices) : tile.k;
    // The largest tiles leave too few warps to hide the start and end of a short loop.
    const bool is_large = tile.thread_m * tile.thread_n * words > 64;
    const bool is_short = problem.k <= 8 * std::max(tile.k, 16 / words);
    if (!is_large || !is_short) tiles.push_back(tile);
    if (!device.is_gpu || tile.slices > 1 || is_large || !is_short) continue;
    tile.tiles = 4;
    if (problem.m > 3 * tile.m && has_whole_sums(problem)) tiles.push_back(tile);
  }
  return tiles;
}

Tile tile_of(const Config& config) {
  return {config["tile_m"],   config["tile_n"], config["tile_k"], config["thread_m"],
          config["thread_n"], config["slices"], config["tiles"]};
}

/// The values of SCALE_PARAMETERS. An operand without scales stands in for them, and is not read.
void add_scale_arguments(runtime::Arguments& arguments, const Address& address,
                         const BlockScales& scales, const Address& operand) {
  add_matrix_arguments(arguments, scales.lines == 0 ? Address{operand.buffer} : address,
                       {scales.batch_stride, scales.line_stride, scales.k_stride});
}

double tiled_seconds(const Work& work, const runtime::Capabilities& device,
                     const tuning::Costs& costs) {
  return costs["tiled.time_factor"] * estimate_seconds(work, device, costs);
}

class Tiled final : public Family {
 public:
  std::string_view name() const override { return "tiled"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    const tuning::Costs& costs = tuning::costs_of(device);
    std::vector<Candidate> found;
    for (const Tile& tile : tiles_to_try(problem, device)) {
      const Tiling tiling = make_tiling(problem, tile, device);
      const int resident =
          resident_blocks(tile.threads(), tiling.registers, tiling.shared_bytes, device);
      const Index tiles = tile_count(problem, tile);
      if (tiling.registers > 248 || resident == 0 || tiles > max_blocks) continue;
      for (const int split : splits_to_try(problem, busy_tiles(problem, tile), resident,
                                           std::max(4 * tile.k, 64), tile.slices, device)) {
        found.push_back(
            {{.parameters = {{"tile_m", tile.m},
                             {"tile_n", tile.n},
                             {"tile_k", tile.k},
                             {"thread_m", tile.thread_m},
                             {"thread_n", tile.thread_n},
                             {"slices", tile.slices},
                             {"tiles", tile.tiles}},
              .split = split},
             tiled_seconds(tiled_work(problem, tiling, split, device, costs), device, costs)});
      }
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return tiled_seconds(tiled_work(problem, make_tiling(problem, tile_of(config), device),
                                    config.split, device, costs),
                         device, costs);
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    const Tiling tiling = make_tiling(problem, tile_of(config), device);
    runtime::KernelSpec spec =
        make_spec("gemm/portable/kernels/tiled.cl", "tiled_product", problem, config);
    for (const auto& [prefix, panel] : {std::pair{"A_", tiling.a}, std::pair{"B_", tiling.b}}) {
      const std::string name = prefix;
      spec.define(name + "ALONG_K", panel.along_k)
          .define(name + "BYTES", panel.access.bytes)
          .define(name + "GAP", panel.gap)
          .define(name + "NUMBERS", panel.numbers);
    }
    spec.define("NUMBER_BYTES", tiling.number_bytes)
        .define("SCALE_DEPTH", scale_depth)
        .define("C_BYTES", tiling.c.bytes)
        .define("STAGES_OUTPUT", tiling.stages_output)
        .define("SHARED_BYTES", tiling.shared_bytes)
        .define("UNROLLS", device.is_gpu)
        .define("RESIDENT", resident_blocks(tiling.tile.threads(), tiling.registers,
                                            tiling.shared_bytes, device));
    return spec;
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    const Tile tile = tile_of(config);
    runtime::Arguments arguments;
    arguments.add(problem.batch).add(problem.m).add(problem.n).add(problem.k);
    arguments.add(split_depth(problem, tile, config.split));
    add_matrix_arguments(arguments, operands.a, problem.a);
    add_matrix_arguments(arguments, operands.b, problem.b);
    if (problem.groups.count > 0) {
      arguments.add(*operands.groups.buffer);
      arguments.add(static_cast<std::uint32_t>(group_table_entries(problem, tile.m)));
    } else if (problem.has_block_scales()) {
      add_scale_arguments(arguments, operands.a_scales, problem.a_scales, operands.a);
      add_scale_arguments(arguments, operands.b_scales, problem.b_scales, operands.b);
    }
    add_output_arguments(arguments, problem, operands);
    const Index tiles = tile_count(problem, tile);
    const runtime::Capabilities& device = queue.capabilities();
    const Index needed = make_tiling(problem, tile, device).shared_bytes;
    queue.launch(kernel,
                 {.blocks = {tiles, config.split, 1},
                  .threads = {tile.threads(), 1, 1},
                  .shared_bytes = std::max(needed, spreading_bytes(tiles * config.split, device)),
                  .overlaps_previous = true},
                 arguments);
  }
};

}  // namespace

const Family& tiled_family() {
  static const Tiled family;
  return family;
}

}  // namespace warploom::product::portable
