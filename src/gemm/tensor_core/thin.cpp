// f32 products whose B has few columns. A is read once, and split into TF32 pairs in registers.
//
// With u = 2^-24, the tensor cores see a pair's value to 3u, the product of the low parts that is
// left out is at most 4u, and a step's sum inside them loses at most 27u. Adding up the steps in
// f32 loses ku/32. From k = 64 on, all this is within the ku of a plain sum. Nothing underflows
// that f32 could hold, and what overflows is summed again in f32: kernels/thin_sums.cuh.

#include <algorithm>
#include <cmath>

#include "gemm/tensor_core/families.hpp"
#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {
namespace {

#include "gemm/tensor_core/kernels/thin_arguments.h"

constexpr int thin_step = 32;  ///< of k: a row of 128 bytes
constexpr int thin_row_bytes = 4 * thin_step;

/// Past two tiles, it pays about as well to split A beforehand, into the faster f16 pairs.
constexpr Index most_thin_columns = 256;

/// A tile's height, the widest tile whose sums fit its threads' registers, and the widest for
/// which the feeding warpgroup need not hand over its own.
struct ThinHeight {
  int rows, most_columns, most_unaided_columns;
};
constexpr ThinHeight thin_heights[] = {{128, 128, 96}, {192, 112, 32}, {256, 32, 0}};

constexpr ClusterShape thin_clusters[] = {{1, 1, 1}, {1, 1, 2}, {1, 1, 3}, {1, 1, 4}, {1, 1, 6},
                                          {1, 1, 8}, {2, 1, 1}, {2, 1, 2}, {2, 1, 4}};

/// The sums that the tensor cores keep in a step, as far as registers allow. Each truncates, so
/// terms of one sign come out too small: by about 1.3e-7 with one sum, and 8e-8 with two.
int step_sums_for(int tile_n) { return tile_n <= 16 ? 4 : tile_n <= 64 ? 2 : 1; }

/// The widest tile whose error in norm is no more than a plain kernel's; 0 if there is none. That
/// cuts k into as many slices as fill the device, and for terms of one sign its error is about
/// 1.4e-8 sqrt(k) over their number.
int widest_accurate_tile(const Problem& problem, const runtime::Capabilities& device) {
  if (problem.k < 512) return 0;
  const double size = static_cast<double>(problem.batch * problem.m * problem.n) *
                      std::sqrt(static_cast<double>(problem.k)) / device.compute_units;
  return problem.precision == Precision::fast || size >= 1.5e5 ? 128 : size >= 6e4 ? 64 : 0;
}

StridedLines strided_lines(const Side& side, const Address& address) {
  return {device_pointer<const float>(*address.buffer, address.offset * 4), side.batch_stride,
          side.line_stride, side.k_stride};
}

/// The workspace that kernels/thin_split.cu fills.
struct ThinPlanes {
  Index items, tiles, steps;
  int width;

  ThinPlanes(const Problem& problem, int tile_n)
      : items(right_side(problem).items),
        tiles(ceil_div(problem.n, tile_n)),
        steps(ceil_div(problem.k, thin_step)),
        width(tile_n) {}

  Index pairs() const { return items * tiles * steps; }
  Index pair_bytes() const { return Index{2} * width * thin_row_bytes; }
  Index bytes() const { return pairs() * pair_bytes(); }
  Index splitting_warps() const { return pairs() * width / 8; }

  PairPlanes in(const runtime::Buffer& workspace) const {
    return {device_pointer<float>(workspace, 0), items > 1, static_cast<int>(tiles),
            static_cast<int>(steps)};
  }
};

Step thin_splitting_step(const Problem& problem, int tile_n, const Route& route, Slot slot) {
  constexpr int threads = 128;
  runtime::KernelSpec spec{.file = "gemm/tensor_core/kernels/thin_split.cu",
                           .entry = "split_thin_operand"};
  spec.define("THREADS", threads).define("A_ACROSS", left_side(problem).across());
  const Side b = right_side(problem);
  const ThinPlanes planes(problem, tile_n);
  return {"split", KeyedSpec(std::move(spec)), route, false, [=](const StepCall& call) {
            const runtime::Buffer& workspace = *call.workspace[slot];
            runtime::Arguments arguments;
            arguments.add(strided_lines(b, call.operands.b));
            arguments.add(static_cast<int>(b.lines)).add(static_cast<int>(b.k));
            arguments.add(planes.in(workspace)).add(planes.width);
            arguments.add(static_cast<std::uint32_t>(planes.splitting_warps()));
            arguments.uses(*call.operands.b.buffer).uses(workspace);
            call.queue.launch(call.kernel,
                              {.blocks = {ceil_div(planes.splitting_warps(), threads / 32), 1, 1},
                               .threads = {threads, 1, 1},
                               .overlaps_previous = true},
                              arguments);
          }};
}

/// kernels/thin.cu for one problem and tile.
struct ThinKernel {
  const Problem& problem;
  const runtime::Capabilities& device;
  WgmmaTile tile;
  Side a = left_side(problem);
  ThinPlanes planes{problem, tile.n};
  TileShape shape{Index{tile.m} * tile.cluster.m, tile.n, thin_step};  ///< what a cluster covers
  Index tiles = count_tiles(problem, shape);
  Index slots = expected_clusters(tile.cluster.blocks(), tile.resident, device);

  int consumers() const { return tile.m / 64; }
  int stage_bytes() const { return (tile.m + 2 * tile.n) * thin_row_bytes; }
  /// With room left for blocks of the next splitting kernel.
  int stages() const {
    return std::min(static_cast<int>(device.shared_bytes_per_unit - 16384) / stage_bytes(), 12);
  }

  /// Whether A is read once, and is too large to be found in the cache by a later product.
  bool streams_a() const {
    return planes.tiles == 1 && a.items == problem.batch && 2 * a.bytes() > device.cache_bytes;
  }

  bool is_legal() const {
    const ClusterShape& cluster = tile.cluster;
    return problem.m > Index{tile.m} * (cluster.m - 1) && planes.splitting_warps() < (1 << 30) &&
           (cluster.k == 1 || (tiles <= 3 * slots && planes.steps >= Index{4} * cluster.k));
  }

  std::vector<int> splits_to_try() const {
    if (tile.cluster.k > 1) return {1};
    return slice_counts(tiles, planes.steps, 4, slots);
  }

  double step_cycles(double busy_share, const tuning::Costs& costs) const {
    const double products = 6.0 * tile.n;  // a warpgroup's nominal cycles on the tensor cores
    const double multiplying =
        consumers() *
        (products * (costs["thin.product_factor"] + costs["thin.throttling"] * busy_share) +
         costs["thin.issue_cycles"]);
    const double in_turn = products + costs["thin.splitting_cycles"] +
                           tile.n * step_sums_for(tile.n) * costs["thin.adding_cycles_per_column"];
    const double loading =
        tile.m * (a.across() ? costs["thin.across_row_cycles"] : costs["thin.row_cycles"]) +
        static_cast<double>(std::max<Index>(tile.m - problem.m, 0)) *
            costs["thin.zero_row_cycles"] +
        2.0 * tile.n / tile.cluster.m * costs["thin.plane_row_cycles"];
    return overlap_times(std::max(multiplying, in_turn), loading, costs) +
           (tile.cluster.m - 1) * costs["thin.multicast_cycles"];
  }

  double output_cycles(int split, const tuning::Costs& costs) const {
    const double elements = tile.m * tile.n;
    const double storing = costs["thin.tile_cycles"] + elements / tile.cluster.k *
                                                           store_cycles(problem, split, costs) *
                                                           costs["thin.store_factor"];
    if (tile.cluster.k == 1) return storing;
    return storing + tile.cluster.k * costs["thin.cluster_sum_cycles_per_block"] +
           elements * costs["thin.cluster_sum_cycles_per_element"];
  }

  double seconds(int split, const tuning::Costs& costs) const {
    const Index units = tiles * split;
    const auto rounds = static_cast<double>(ceil_div(units, slots));
    const auto steps = static_cast<double>(ceil_div(planes.steps, Index{split} * tile.cluster.k));
    const double busy_share =
        static_cast<double>(units * tile.cluster.blocks()) / rounds / device.compute_units;
    const double hertz = device.clock_megahertz * 1e6;
    const double splitting =
        costs["thin.plane_passes"] * static_cast<double>(planes.bytes()) / device.bytes_per_second;
    // Further columns of tiles read A again, from the cache if they run at the same time.
    const double reading =
        memory_seconds(problem, split, device, costs) *
        (costs["thin.memory_factor"] +
         costs["thin.rereading_factor"] * static_cast<double>(planes.tiles - 1) +
         costs["thin.plane_memory_factor"] * tile.n / static_cast<double>(shape.m));
    return costs["thin.start_microseconds"] * 1e-6 + splitting +
           overlap_times(rounds * steps * step_cycles(busy_share, costs) / hertz, reading, costs) +
           rounds * output_cycles(split, costs) / hertz;
  }

  runtime::KernelSpec spec() const {
    const bool is_aided =
        tile.n > std::ranges::find(thin_heights, tile.m, &ThinHeight::rows)->most_unaided_columns;
    // Registers are given out in eights, to the block and then to its warpgroups.
    const int feeder_registers = consumers() == 2 ? 40 : 32;
    const int all_registers = 512 / (consumers() + 1) / 8 * 8 * (consumers() + 1);
    runtime::KernelSpec spec = make_spec("gemm/tensor_core/kernels/thin.cu", "thin_product",
                                         problem, {{{"tile_m", tile.m}, {"tile_n", tile.n}}});
    spec.define("A_ACROSS", a.across())
        .define("STEP_SUMS", step_sums_for(tile.n))
        .define("SHARES_K", tile.cluster.k > 1)
        .define("FEEDER_REGISTERS", is_aided ? feeder_registers : 0)
        .define("CONSUMER_REGISTERS", (all_registers - feeder_registers) / consumers() / 8 * 8)
        .define("STORE_WIDTH", store_width(problem));
    return spec;
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split,
              const Operands& operands) const {
    const Index pitch = a.outer() == 1 ? round_up(a.inner() * 4, 16) : a.outer_stride() * 4;
    const ClusterShape& cluster = tile.cluster;
    const TileGrid grid = make_grid(problem, shape, split);
    runtime::Arguments arguments;
    arguments.add(runtime::cuda::make_tensor_map(
        queue, *operands.a.buffer, operands.a.offset * 4,
        {.element_bytes = 4,
         .extents = {a.inner(), a.outer(), a.items},
         .stride_bytes = {pitch, a.items == 1 ? pitch : a.batch_stride * 4},
         .box = {thin_step, a.across() ? thin_step : tile.m, 1},
         .swizzle_bytes = thin_row_bytes}));
    arguments.add(
        runtime::cuda::make_tensor_map(queue, *operands.b.buffer, 0,
                                       {.element_bytes = 4,
                                        .extents = {thin_step, Index{2} * tile.n, planes.pairs()},
                                        .stride_bytes = {thin_row_bytes, planes.pair_bytes()},
                                        .box = {thin_step, 2 * tile.n / cluster.m, 1},
                                        .swizzle_bytes = thin_row_bytes}));
    arguments.add(grid).add(strided_lines(a, operands.a)).add(planes.in(*operands.b.buffer));
    arguments.add(stages()).add(static_cast<int>(streams_a()));
    add_output_arguments(arguments.uses(*operands.a.buffer).uses(*operands.b.buffer), problem,
                         operands);

    runtime::Launch launch{.blocks = {cluster.m, 1, cluster.k},
                           .threads = {128 + 2 * tile.m, 1, 1},
                           .shared_bytes = Index{stages()} * (stage_bytes() + 16),
                           .overlaps_previous = true,
                           .cluster = {cluster.m, 1, cluster.k}};
    launch.blocks[0] *= cluster.k > 1 ? grid.units : runtime::persistent_workers(grid.units, slots);
    queue.launch(kernel, launch, arguments);
  }
};

class Thin final : public Family {
 public:
  std::string_view name() const override { return "wgmma_thin"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    std::vector<Candidate> found;
    const int widest = widest_accurate_tile(problem, device);
    if (!has_wgmma(device) || problem.dtype != DType::f32 ||
        problem.precision == Precision::strict || !is_plain(problem) || problem.lower_only ||
        problem.n <= 8 || problem.n > most_thin_columns || widest == 0 ||
        !takes_box_loads(left_side(problem)) || !fits_indices(problem)) {
      return found;
    }
    const tuning::Costs& costs = tuning::costs_of(device);
    for (const ThinHeight& height : thin_heights) {
      const Index tiles_n = ceil_div(problem.n, std::min(height.most_columns, widest));
      if (tiles_n > 1 && height.rows == 256) continue;
      const auto width = static_cast<int>(round_up(ceil_div(problem.n, tiles_n), 16));
      for (const ClusterShape& cluster : thin_clusters) {
        const ThinKernel kernel{problem, device, {height.rows, width, cluster}};
        if (!kernel.is_legal()) continue;
        for (const int split : kernel.splits_to_try())
          found.push_back(
              {kernel.tile.config(split), kernel.seconds(split, costs), kernel.planes.bytes()});
      }
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return ThinKernel{problem, device, WgmmaTile::of(config)}.seconds(config.split, costs);
  }

  // The two products of a high and a low part are added in one order.
  bool keeps_symmetry(const Problem& /*problem*/, const Config& /*config*/) const override {
    return false;
  }

  void add_steps(Steps& steps, const Problem& problem, const Config& config,
                 const runtime::Capabilities& device, const Route& route) const override {
    Route planes = route;
    planes.b = steps.reserve(ThinPlanes(problem, config["tile_n"]).bytes());
    steps.list.push_back(thin_splitting_step(problem, config["tile_n"], route, planes.b));
    Family::add_steps(steps, problem, config, device, planes);
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    return ThinKernel{problem, device, WgmmaTile::of(config)}.spec();
  }

  /// B is the buffer of its planes.
  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    ThinKernel{problem, queue.capabilities(), WgmmaTile::of(config)}.launch(queue, kernel,
                                                                            config.split, operands);
  }
};

}  // namespace

const Family& thin_family() {
  static const Thin family;
  return family;
}

}  // namespace warploom::product::tensor_core
