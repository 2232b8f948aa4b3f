#include "gemm/tensor_core/wgmma.hpp"

#include <algorithm>

#include "gemm/tensor_core/families.hpp"

namespace warploom::product::tensor_core {
namespace {

constexpr int step_bytes = 128;  // of k, in each line of a stage

/// The tiles worth trying for a product of `n` columns.
std::vector<WgmmaTile> wgmma_tiles(Index n) {
  std::vector<WgmmaTile> tiles{{64, 128, 2}, {64, 128},      {64, 128, 1, 2}, {64, 64, 2},
                               {64, 64},     {64, 64, 1, 2}, {128, 32},       {64, 32, 1, 2},
                               {128, 16},    {64, 16, 1, 2}};
  for (int width = 64; width <= 256; width += 16) {
    // A width is of no use where the one before covers n in as few tiles.
    if (width > 64 && ceil_div(n, width) == ceil_div(n, width - 16)) continue;
    tiles.push_back({128, width, 2});
    tiles.push_back({128, width});
    if (width > 64 && width < 128) tiles.push_back({64, width});
  }
  return tiles;
}

/// Whether TMA can address a matrix with these strides.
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

class Wgmma final : public Family {
 public:
  std::string_view name() const override { return "wgmma"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    const Side a = left_side(problem), b = right_side(problem);
    // The instruction transposes only 16-bit operands.
    const bool tf32 = problem.dtype == DType::f32 && problem.precision == Precision::fast &&
                      !a.across() && !b.across();
    std::vector<Candidate> found;
    if (has_wgmma(device) && (is_half(problem.dtype) || tf32) && takes_box_loads(a) &&
        takes_box_loads(b) && is_plain(problem) && fits_indices(problem)) {
      for (const WgmmaTile& tile : wgmma_tiles(problem.n))
        WgmmaKernel(problem, tile, false, device).add_candidates(found);
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return WgmmaKernel(problem, WgmmaTile::of(config), false, device).seconds(config.split, costs);
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    return WgmmaKernel(problem, WgmmaTile::of(config), false, device).spec();
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    const auto size = static_cast<Index>(item_size(problem.dtype));
    WgmmaKernel(problem, WgmmaTile::of(config), false, queue.capabilities())
        .launch(queue, kernel, config.split,
                {left_side(problem), operands.a.buffer, operands.a.offset * size},
                {right_side(problem), operands.b.buffer, operands.b.offset * size}, {}, operands);
  }
};

}  // namespace

bool has_wgmma(const runtime::Capabilities& device) {
  return device.backend == Backend::cuda && device.compute_capability == 90;
}

const Family& wgmma_family() {
  static const Wgmma family;
  return family;
}

WgmmaTile WgmmaTile::of(const Config& config) {
  return {config["tile_m"], config["tile_n"], config["cluster"], config["resident"]};
}

Config WgmmaTile::config(int split) const {
  return {{{"tile_m", m}, {"tile_n", n}, {"cluster", cluster}, {"resident", resident}}, split};
}

WgmmaKernel::WgmmaKernel(const Problem& problem, const WgmmaTile& tile, bool on_pairs,
                         const runtime::Capabilities& device)
    : problem_(problem),
      device_(device),
      tile_(tile),
      on_pairs_(on_pairs),
      tf32_(!on_pairs && problem.dtype == DType::f32),
      a_across_(!on_pairs && left_side(problem).across()),
      b_across_(!on_pairs && right_side(problem).across()) {
  const MatrixStrides& c = problem.c;
  const bool may_hold = is_half(problem.dtype) && !problem.is_wide() &&
                        item_size(problem.output_dtype) == 2 && tile.n >= 64;
  const auto takes_boxes = [&](Index inner, Index inner_stride, Index outer, Index outer_stride) {
    return may_hold && c.alignment == 16 && inner_stride == 1 && inner % 8 == 0 && outer > 1 &&
           outer_stride >= inner && has_box_strides(outer_stride * 2, c.batch_stride * 2);
  };
  c_by_columns_ = takes_boxes(problem.m, c.row_stride, problem.n, c.column_stride);
  box_stores_ = c_by_columns_ || takes_boxes(problem.n, c.column_stride, problem.m, c.row_stride);
  holds_ = box_stores_ || (may_hold && c.column_stride == 1);
  const Index held_bytes = holds_ ? Index{tile.m} * 2 * step_bytes : 0;
  const Index stage_bytes = Index{on_pairs ? 2 : 1} * (tile.m + loaded_columns()) * step_bytes + 16;
  const Index available = device.shared_bytes_per_unit / tile.resident - 1024;
  stages_ = static_cast<int>(std::min<Index>((available - held_bytes) / stage_bytes, 16));
  shared_bytes_ = held_bytes + stages_ * stage_bytes;
}

TileShape WgmmaKernel::cluster_shape() const {
  const Index parts = is_complex(problem_.dtype) ? 2 : 1;
  return {tile_.m * tile_.cluster / parts, tile_.n / parts, tf32_ ? 32 : 64};
}

double WgmmaKernel::seconds(int split, const tuning::Costs& costs) const {
  const TileShape shape = cluster_shape();
  const Index blocks = count_tiles(problem_, shape) * split * tile_.cluster;
  const auto rounds = static_cast<double>(ceil_div(blocks, device_.compute_units));
  const auto steps = static_cast<double>(ceil_div(ceil_div(problem_.k, shape.k), split));
  const double busy_units = static_cast<double>(blocks) / rounds;
  const double together = std::min<double>(tile_.resident, rounds);
  const double products = on_pairs_ ? 3 : 1, planes = on_pairs_ ? 2 : 1,
               parts = is_complex(problem_.dtype) ? 2 : 1;
  const double m = std::min<double>(tile_.m, parts * static_cast<double>(problem_.m));
  const auto columns = static_cast<double>(loaded_columns());
  const double n = std::min(columns, parts * static_cast<double>(problem_.n));

  // The cycles of one step: on the tensor cores, whose clock drops as more of them run; reading
  // shared memory; and loading, where lines outside the matrix are filled more slowly than read.
  const double multiplying =
      products * tile_.m * tile_.n / 32 * (0.742 + 0.238 * busy_units / device_.compute_units);
  const double reading = products * tile_.m / 64 * ((64 + tile_.n) * 1.08 + 26.3 / together);
  // A line that does not start on a cache line takes two requests, and an extra sector if it
  // does not start on one.
  const auto requests = [&](const Side& side) {
    const Index pitch = on_pairs_ ? 0 : side.outer_stride() * side.element_bytes;
    return pitch % 128 == 0 ? 1 : pitch % 32 == 0 ? 1.3 : 1.99;
  };
  const double a_requests = m * requests(left_side(problem_)),
               b_requests = n * requests(right_side(problem_));
  const double lines = m + n + 0.747 * (tile_.m - m + columns - n);
  const double loading =
      planes * std::max(lines * (tile_.cluster > 1 ? 3.04 : 1.15),
                        (a_requests + b_requests / tile_.cluster) * (0.287 + busy_units * 0.0213));
  const double waiting = 1250 / (stages_ * together);
  const double step =
      overlap_times(overlap_times(multiplying, reading, costs), std::max(loading, waiting), costs);

  const bool held = holds_ && split == 1;
  const double per_element =
      held ? (box_stores_ ? 0.0909 : 0.244) + (problem_.has_epilogue ? 0.2 : 0)
           : (store_cycles(problem_, split, costs) * 2.08 + (on_pairs_ ? 0.146 : 0.032)) / parts;
  const double storing =
      (held ? static_cast<double>(tile_.m * round_up(tile_.n, 64)) * (c_by_columns_ ? 1.68 : 1)
       : on_pairs_ ? tile_.m * tile_.n
                   : (m * n + tile_.m * tile_.n) / 2) *
      per_element;
  const double tile =
      (held ? overlap_times(steps * step, storing, costs) : steps * step + storing / together) +
      501 / together;
  const double start = 342 + (tile_.cluster > 1 ? 235 : 0) + (held ? storing : 0);
  const double hertz = device_.clock_megahertz * 1e6;
  return start / hertz + overlap_times(rounds * tile / hertz,
                                       memory_seconds(problem_, split, device_, costs), costs);
}

void WgmmaKernel::add_candidates(std::vector<Candidate>& candidates) const {
  const TileShape shape = cluster_shape();
  if (tile_.cluster > 1 && problem_.m <= shape.m / tile_.cluster) return;
  const Index slots = Index{device_.compute_units} * tile_.resident / tile_.cluster;
  for (const int split :
       slice_counts(count_tiles(problem_, shape), ceil_div(problem_.k, shape.k), 4, slots)) {
    candidates.push_back({tile_.config(split), seconds(split, tuning::costs_of(device_))});
  }
}

runtime::KernelSpec WgmmaKernel::spec() const {
  Problem unconjugated = problem_;
  unconjugated.a.conjugate = unconjugated.b.conjugate = false;
  runtime::KernelSpec spec = make_spec("gemm/tensor_core/kernels/wgmma.cu", "wgmma_product",
                                       unconjugated, tile_.config(1));
  spec.define("SPLIT", on_pairs_)
      .define("TF32", tf32_)
      .define("A_ACROSS", a_across_)
      .define("B_ACROSS", b_across_)
      .define("HOLDS", holds_)
      .define("BOX_STORES", box_stores_)
      .define("C_BY_COLUMNS", c_by_columns_)
      .define("STORE_WIDTH", holds_ ? 1 : store_width(problem_))
      .define("STAGES", stages_);
  return spec;
}

runtime::cuda::TensorMap WgmmaKernel::operand_map(runtime::Queue& queue, const Source& source,
                                                  int lines, int shares) const {
  const Side& side = source.side;
  const Index size = side.element_bytes;
  const Index pitch =
      side.outer() == 1 ? round_up(side.inner() * size, 16) : side.outer_stride() * size;
  return runtime::cuda::make_tensor_map(
      queue, *source.buffer, source.offset_bytes,
      {.element_bytes = side.element_bytes,
       .round_to_tf32 = tf32_,
       .extents = {side.inner(), side.outer(), side.items},
       .stride_bytes = {pitch, side.items == 1 ? pitch : side.batch_stride * size},
       .box = {step_bytes / side.element_bytes, (side.across() ? 64 : lines) / shares, 1},
       .swizzle_bytes = step_bytes});
}

void WgmmaKernel::launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split,
                         const Source& a, const Source& b, const ScaleTables& scales,
                         const Operands& operands) const {
  runtime::cuda::TensorMap c_map{};
  if (box_stores_) {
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
    c_map =
        runtime::cuda::make_tensor_map(queue, *operands.c.buffer, operands.c.offset * 2, layout);
  }
  const TileGrid grid = make_grid(problem_, cluster_shape(), split);
  runtime::Arguments arguments;
  arguments.add(operand_map(queue, a, tile_.m, 1))
      .add(operand_map(queue, b, tile_.n, tile_.cluster))
      .add(c_map);
  arguments.add(grid).add(scales).add(int{a.side.items > 1}).add(int{b.side.items > 1});
  add_output_arguments(arguments.uses(*a.buffer).uses(*b.buffer), problem_, operands);

  runtime::Launch launch{.blocks = {tile_.cluster, 1, 1},
                         .threads = {128 + 2 * tile_.m, 1, 1},
                         .shared_bytes = shared_bytes_,
                         .overlaps_previous = true};
  if (tile_.cluster > 1) {
    launch.cluster_units = grid.units;
  } else {
    launch.blocks[0] =
        runtime::persistent_workers(grid.units, Index{device_.compute_units} * tile_.resident);
  }
  queue.launch(kernel, launch, arguments);
}

}  // namespace warploom::product::tensor_core
