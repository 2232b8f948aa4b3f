#include "gemm/tensor_core/wgmma.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warploom::product::tensor_core {
namespace {

/// Addresses and indices take about this many of a thread's registers.
constexpr int working_registers = 32;

std::string_view wgmma_type(DType dtype) {
  switch (dtype) {
    case DType::i8: return "s8";
    case DType::float8_e4m3fn: return "e4m3";
    case DType::float8_e5m2: return "e5m2";
    case DType::f32: return "tf32";
    default: return to_string(dtype);
  }
}

/// The instruction's depth, and the types of its sums, A and B.
std::string product_types(DType a, DType b) {
  return fmt::format("k{}.{}.{}.{}", 32 / item_size(a), is_integer(a) ? "s32" : "f32",
                     wgmma_type(a), wgmma_type(b));
}

}  // namespace

// A cluster must lie within one GPC, so those of over two blocks leave multiprocessors idle. These
// sizes give what cuOccupancyMaxActiveClusters says of an H100 SXM or an H200, whose other 8
// multiprocessors take only pairs. Other GPUs are taken to be in proportion.
Index expected_clusters(int blocks, int resident, const runtime::Capabilities& device) {
  if (blocks <= 2) return std::max(device.compute_units * resident / blocks, 1);
  const auto in_gpc = [&](int units) { return units * resident / blocks; };
  return std::max((in_gpc(8) + 5 * in_gpc(16) + 2 * in_gpc(18)) * device.compute_units / 132, 1);
}

bool has_wgmma(const runtime::Capabilities& device) {
  return device.backend == Backend::cuda && device.compute_capability == 90;
}

bool has_box_strides(Index outer_bytes, Index batch_bytes) {
  const auto legal = [](Index bytes) {
    return bytes >= 0 && bytes % 16 == 0 && bytes < (Index{1} << 40);
  };
  return legal(outer_bytes) && legal(batch_bytes);
}

bool takes_box_loads(const Side& side) {
  return side.inner_stride() == 1 && side.alignment == 16 &&
         (side.outer() == 1 || side.outer_stride() >= side.inner()) &&
         has_box_strides(side.outer_stride() * side.element_bytes,
                         side.batch_stride * side.element_bytes);
}

WgmmaTile WgmmaTile::of(const Config& config) {
  const auto or_one = [&](const char* name) {
    return config.parameters.contains(name) ? config[name] : 1;
  };
  return {config["tile_m"],
          config["tile_n"],
          {config["cluster"], or_one("cluster_n"), or_one("cluster_k")},
          config["resident"]};
}

// Tuning databases hold names that have only a cluster's extent along m.
Config WgmmaTile::config(int split) const {
  Config config{{{"tile_m", m}, {"tile_n", n}, {"cluster", cluster.m}, {"resident", resident}},
                split};
  if (cluster.n > 1) config.parameters["cluster_n"] = cluster.n;
  if (cluster.k > 1) config.parameters["cluster_k"] = cluster.k;
  return config;
}

TileShares WgmmaKernel::Staging::shares(Index inside) const {
  const int last_box = across ? static_cast<int>(inside - 1) / 64 * 64 : 0;
  // A share starts where the swizzle does, which is every 8 rows.
  const int rows = across ? k_bytes / 2 : static_cast<int>(inside), eights = (rows + 7) / 8;
  const int own_eights = (eights + sharers - 1) / sharers, own = std::min(8 * own_eights, rows);
  return {last_box, own, 8 * (eights - own_eights),
          own * sharers * (2 * last_box + last_row_bytes(inside))};
}

int WgmmaKernel::Staging::last_row_bytes(Index inside) const {
  return across ? static_cast<int>(round_up(2 * ((inside - 1) % 64 + 1), 16)) : k_bytes;
}

WgmmaKernel::WgmmaKernel(const Problem& problem, const WgmmaTile& tile, bool on_pairs,
                         const runtime::Capabilities& device)
    : problem_(problem),
      device_(device),
      tile_(tile),
      on_pairs_(on_pairs),
      promotes_(is_float8(problem.dtype) || problem.has_block_scales()),
      a_{!on_pairs && left_side(problem).across(), tile.cluster.n, tile.m, step_bytes},
      b_{!on_pairs && right_side(problem).across(), tile.cluster.m, tile.n, step_bytes},
      slots_(expected_clusters(tile.cluster.blocks(), tile.resident, device)) {
  const int parts = is_complex(problem.dtype) ? 2 : 1;
  shape_ = {tile.m * tile.cluster.m / parts, tile.n * tile.cluster.n / parts,
            on_pairs ? 64 : step_bytes / static_cast<int>(item_size(problem.dtype))};
  tiles_ = count_tiles(problem, shape_);
  steps_ = ceil_div(problem.k, shape_.k);
  if (steps_ == 1) a_.k_bytes = b_.k_bytes = last_step_bytes();

  const MatrixStrides& c = problem.c;
  const bool may_hold = item_size(problem.output_dtype) == 2 && !on_pairs &&
                        (is_half(problem.dtype) || problem.is_wide()) && tile.n >= 64 &&
                        tile.cluster.k == 1;
  const auto takes_boxes = [&](Index inner, Index inner_stride, Index outer, Index outer_stride) {
    return may_hold && c.alignment == 16 && inner_stride == 1 && inner % 8 == 0 && outer > 1 &&
           outer_stride >= inner && has_box_strides(outer_stride * 2, c.batch_stride * 2);
  };
  c_by_columns_ =
      problem.groups.count == 0 && takes_boxes(problem.m, c.row_stride, problem.n, c.column_stride);
  box_stores_ = c_by_columns_ || takes_boxes(problem.n, c.column_stride, problem.m, c.row_stride);
  holds_ = box_stores_ || (may_hold && c.column_stride == 1);
  defers_ = holds_ && spare_registers() >= row_blocks() * tile.n / 4 + working_registers;
}

int WgmmaKernel::feeder_registers() const {
  return consumers() == 1 ? 0 : consumers() == 2 && tile_.resident == 1 ? 40 : 32;
}

// Registers are given out in eights, to the block and then to its warpgroups.
int WgmmaKernel::consumer_registers() const {
  if (feeder_registers() == 0) return std::min(starting_registers(), 255);
  return (starting_registers() * (consumers() + 1) - feeder_registers()) / consumers() / 8 * 8;
}

int WgmmaKernel::spare_registers() const {
  const int columns =
      on_pairs_ ? 3 * tile_.n : row_blocks() * tile_.n + (promotes_ ? product_n() : 0);
  const int block_factors = is_float8(problem_.dtype) ? 8 : 16;
  const int factors = problem_.b_scales.lines == 1  ? tile_.n
                      : problem_.has_block_scales() ? block_factors
                                                    : 0;
  return consumer_registers() - columns / 2 - factors;
}

std::pair<int, int> WgmmaKernel::ring(int split) const {
  constexpr int reserved_bytes = 1024, barrier_bytes = 16, strip_buffer_bytes = 16 * step_bytes;
  const int offset = holds_ && split == 1 && !is_one_wave(split)
                         ? tile_.m / 16 * held_buffers() * strip_buffer_bytes
                         : 0;
  const int available =
      static_cast<int>(device_.shared_bytes_per_unit) / tile_.resident - reserved_bytes - offset;
  return {offset, std::min(available / (stage_bytes() + barrier_bytes), 16)};
}

bool WgmmaKernel::stays(const Side& side, const Staging& staging, int split) const {
  return side.items == 1 && side.lines <= staging.lines && split == 1 && !on_pairs_ &&
         problem_.groups.count == 0 && tile_.cluster.blocks() == 1 && !is_one_wave(1) &&
         steps_ <= ring(1).second;
}

bool WgmmaKernel::is_legal() const {
  const ClusterShape& cluster = tile_.cluster;
  const int stages = ring(1).second;
  if (spare_registers() < working_registers || stages < 2 + tile_.resident ||
      problem_.m <= shape_.m / cluster.m * (cluster.m - 1) ||
      problem_.n <= shape_.n / cluster.n * (cluster.n - 1)) {
    return false;
  }
  // ptxas wants one instruction to fit in the registers that the block starts with (C7602).
  if (product_n() / 2 + working_registers > starting_registers()) return false;
  // A product's columns must have one scale of B, or each their own.
  if (problem_.b_scales.lines > 1 && problem_.b_scales.lines % product_n() != 0) return false;
  // A box must start on 16 bytes, and a group on any row.
  if (problem_.groups.count > 0 && (a_.across || cluster.m > 1 || cluster.k > 1)) return false;
  if (row_blocks() > 1 && (promotes_ || cluster.k > 1)) return false;
  // The largest tiles leave registers only to round their sums.
  const bool only_rounds = holds_ && !problem_.has_epilogue && !problem_.reads_c;
  if (row_blocks() * tile_.n > 256 && !only_rounds) return false;
  if (cluster.k == 1) return true;
  const Index sum_bytes = round_up(tile_.n / 16, cluster.k) * 16 * tile_.m * 4;
  return sum_bytes <= Index{stages} * stage_bytes() && tiles_ <= slots_ &&
         problem_.k >= 2 * shape_.k * cluster.k;
}

std::vector<int> WgmmaKernel::splits_to_try() const {
  if (tile_.cluster.k > 1 || tile_.cluster.blocks() > 2 || row_blocks() * tile_.n > 256) return {1};
  return slice_counts(tiles_, steps_, 4, slots_);
}

runtime::KernelSpec WgmmaKernel::spec() const {
  Problem unconjugated = problem_;
  unconjugated.a.conjugate = unconjugated.b.conjugate = false;
  runtime::KernelSpec spec =
      make_spec("gemm/tensor_core/kernels/wgmma.cu", "wgmma_product", unconjugated,
                {{{"tile_m", tile_.m}, {"tile_n", tile_.n}, {"resident", tile_.resident}}});
  spec.define("SPLIT", on_pairs_)
      .define("PROMOTES", promotes_)
      .define("SHARES_K", tile_.cluster.k > 1)
      .define("ROW_BLOCKS", row_blocks())
      .define("PRODUCT_N", product_n())
      .define("PRODUCT_TYPES", on_pairs_ ? product_types(DType::f16, DType::f16)
                                         : product_types(problem_.dtype, problem_.b_dtype))
      .define("FEEDER_REGISTERS", feeder_registers())
      .define("CONSUMER_REGISTERS", consumer_registers())
      .define("A_ACROSS", a_.across)
      .define("B_ACROSS", b_.across)
      .define("HOLDS", holds_)
      .define("DEFERS", defers_)
      .define("HELD_BUFFERS", held_buffers())
      .define("BOX_STORES", box_stores_)
      .define("C_BY_COLUMNS", c_by_columns_)
      .define("STORE_WIDTH", holds_ ? 1 : store_width(problem_));
  return spec;
}

int WgmmaKernel::last_step_bytes() const {
  if (on_pairs_ || promotes_) return step_bytes;
  const auto size = static_cast<Index>(item_size(problem_.dtype));
  return static_cast<int>(round_up((problem_.k * size - 1) % step_bytes + 1, 16));
}

ShortStep WgmmaKernel::short_step() const {
  const int pieces = last_step_bytes() / 16;
  if (pieces == 8) return {};
  const int first = steps_ == 1 ? 0 : 8 - pieces, end = first + pieces;
  return {.steps = static_cast<int>(steps_),
          .start = static_cast<int>((steps_ - 1) * shape_.k - first * shape_.k / 8),
          .first = first / 2,
          .end = (end + 1) / 2,
          .stale = first % 2 != 0 ? first - 1
                   : end % 2 != 0 ? end
                                  : -1};
}

OperandFeed WgmmaKernel::operand_feed(const Side& side, const Staging& staging, int split) const {
  // A group's tiles may start at any row.
  const bool has_edge = &staging == &b_ || problem_.groups.count == 0;
  const Index start = has_edge ? (side.lines - 1) / staging.lines * staging.lines : side.lines;
  return {staging.shares(staging.lines),
          staging.shares(has_edge ? side.lines - start : staging.lines), static_cast<int>(start),
          side.items > 1, stays(side, staging, split)};
}

WgmmaKernel::OperandMaps WgmmaKernel::operand_maps(runtime::Queue& queue, const Source& source,
                                                   const Staging& staging,
                                                   const OperandFeed& feed) {
  const Side& side = source.side;
  const Index size = side.element_bytes;
  const Index pitch =
      side.outer() == 1 ? round_up(side.inner() * size, 16) : side.outer_stride() * size;
  const auto map = [&](int rows, int row_bytes) {
    return runtime::cuda::make_tensor_map(
        queue, *source.buffer, source.offset_bytes,
        {.element_bytes = side.element_bytes,
         .round_to_tf32 = side.element_bytes == 4,
         .extents = {side.inner(), side.outer(), side.items},
         .stride_bytes = {pitch, side.items == 1 ? pitch : side.batch_stride * size},
         .box = {row_bytes / side.element_bytes, rows, 1},
         .swizzle_bytes = step_bytes});
  };
  const int whole_bytes = staging.last_row_bytes(staging.lines),
            edge_bytes = staging.last_row_bytes(std::max<Index>(side.lines - feed.edge_start, 1));
  const runtime::cuda::TensorMap edge = map(feed.edge.rows, edge_bytes);
  // A map takes time to make, so one serves for others wherever it can.
  const bool edge_serves =
      feed.edge_start == 0 || (feed.whole.rows == feed.edge.rows && whole_bytes == edge_bytes);
  const runtime::cuda::TensorMap whole = edge_serves ? edge : map(feed.whole.rows, whole_bytes);
  const bool whole_serves =
      feed.whole.last_box == 0 || (edge_serves ? edge_bytes : whole_bytes) == step_bytes;
  return {whole, edge, whole_serves ? whole : map(feed.whole.rows, step_bytes)};
}

runtime::cuda::TensorMap WgmmaKernel::output_map(runtime::Queue& queue,
                                                 const Operands& operands) const {
  if (!box_stores_) return {};
  const MatrixStrides& c = problem_.c;
  const Index pitch = 2 * (c_by_columns_ ? c.column_stride : c.row_stride);
  runtime::cuda::TensorMapLayout layout{
      .extents = {problem_.n, problem_.m, problem_.batch},
      .stride_bytes = {pitch, problem_.batch == 1 ? pitch : c.batch_stride * 2},
      .box = {64, 16, 1},
      .swizzle_bytes = c_by_columns_ ? 32 : step_bytes};
  if (c_by_columns_) {
    std::swap(layout.extents[0], layout.extents[1]);
    std::swap(layout.box[0], layout.box[1]);
  }
  return runtime::cuda::make_tensor_map(queue, *operands.c.buffer, operands.c.offset * 2, layout);
}

void WgmmaKernel::launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split,
                         const Source& a, const Source& b, const ScaleTables& exponents,
                         const Operands& operands) const {
  const TileGrid grid = make_grid(problem_, shape_, split);
  const auto [offset, stages] = ring(split);
  const WgmmaFeed feed{operand_feed(a.side, a_, split), operand_feed(b.side, b_, split),
                       short_step(), stages, offset};
  runtime::Arguments arguments;
  arguments.add(operand_maps(queue, a, a_, feed.a)).add(operand_maps(queue, b, b_, feed.b));
  add_grid(arguments.add(output_map(queue, operands)), grid, operands);
  add_block_scales(arguments.add(feed).add(exponents), problem_, operands);
  add_output_arguments(arguments.uses(*a.buffer).uses(*b.buffer), problem_, operands);

  const ClusterShape& cluster = tile_.cluster;
  runtime::Launch launch{.blocks = {cluster.m, cluster.n, cluster.k},
                         .threads = {128 * (1 + consumers()), 1, 1},
                         .shared_bytes = offset + stages * (stage_bytes() + 16),
                         .overlaps_previous = true,
                         .cluster = {cluster.m, cluster.n, cluster.k}};
  if (is_one_wave(split) || cluster.blocks() == 1) {
    launch.blocks[0] *=
        cluster.k > 1 ? grid.units : runtime::persistent_workers(grid.units, slots_);
  } else {
    launch.cluster_units = grid.units;
  }
  queue.launch(kernel, launch, arguments);
}

}  // namespace warploom::product::tensor_core
