#include "gemm/tensor_core/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace warploom::product::tensor_core {

namespace {

Index rows_of_tiles(const Problem& problem, Index height) {
  const Index groups = problem.groups.count;
  return groups > 0 ? problem.m / height + groups : ceil_div(problem.m, height);
}

}  // namespace

bool fits_indices(const Problem& problem) {
  constexpr Index most = Index{1} << 29;
  return std::max({problem.m, problem.n, problem.k}) <= most &&
         count_tiles(problem, {16, 8, 1}) <= 2 * most;
}

Index count_tiles(const Problem& problem, const TileShape& tile) {
  if (problem.lower_only) {
    const Index side = std::lcm(tile.m, tile.n), cells = ceil_div(problem.m, side);
    return problem.batch * (cells * (cells + 1) / 2) * (side / tile.m) * (side / tile.n);
  }
  return problem.batch * rows_of_tiles(problem, tile.m) * ceil_div(problem.n, tile.n);
}

TileGrid make_grid(const Problem& problem, const TileShape& tile, int split) {
  // A band of this many rows and the columns that run beside it form about a square.
  const Index band_rows =
      4096 / static_cast<Index>(std::min<std::size_t>(item_size(problem.dtype), 4));
  const Index height = problem.lower_only ? std::lcm(tile.m, tile.n) : tile.m;
  const Index tiles_m = rows_of_tiles(problem, height);
  const Index bands = ceil_div(tiles_m * height, band_rows + band_rows / 4);
  const Index steps = ceil_div(problem.k, tile.k);
  return {.m = static_cast<int>(problem.m),
          .n = static_cast<int>(problem.n),
          .k = static_cast<int>(problem.k),
          .batch = static_cast<std::uint32_t>(problem.batch),
          .tiles_m = static_cast<std::uint32_t>(tiles_m),
          .tiles_n = static_cast<std::uint32_t>(ceil_div(problem.n, tile.n)),
          .group = static_cast<std::uint32_t>(ceil_div(tiles_m, bands)),
          .units = static_cast<std::uint32_t>(count_tiles(problem, tile) * split),
          .slice_steps = static_cast<int>(steps / split),
          .longer_slices = static_cast<int>(steps % split),
          .cell_m = static_cast<std::uint32_t>(height / tile.m),
          .cell_n = static_cast<std::uint32_t>(height / tile.n)};
}

void add_grid(runtime::Arguments& arguments, TileGrid grid, const Operands& operands) {
  if (const runtime::Buffer* table = operands.groups.buffer) {
    grid.groups = device_pointer<const GroupTile>(*table, 0);
    arguments.uses(*table);
  }
  arguments.add(grid);
}

void add_block_scales(runtime::Arguments& arguments, const Problem& problem,
                      const Operands& operands) {
  const auto factors = [&](const BlockScales& scales, const Address& address) {
    if (scales.lines == 0) return BlockFactors{};
    arguments.uses(*address.buffer);
    return BlockFactors{device_pointer<const float>(*address.buffer, address.offset * 4),
                        scales.batch_stride, scales.line_stride, scales.k_stride};
  };
  arguments.add(OperandScales{factors(problem.a_scales, operands.a_scales),
                              factors(problem.b_scales, operands.b_scales)});
}

std::vector<int> slice_counts(Index tiles, Index steps, Index least_steps, Index slots) {
  std::vector<int> counts{1};
  for (const Index units : {slots / 2, slots, 2 * slots, 3 * slots}) {
    const auto count = static_cast<int>(std::min(units / tiles, steps / least_steps));
    if (count > counts.back()) counts.push_back(count);
  }
  return counts;
}

int store_width(const Problem& problem) {
  const auto bytes = static_cast<int>(item_size(problem.output_dtype));
  const MatrixStrides& c = problem.c;
  const auto aligned_to = [&](int width) {
    return c.column_stride == 1 && c.alignment >= width * bytes && c.batch_stride % width == 0 &&
           (problem.m == 1 || c.row_stride % width == 0);
  };
  if (item_size(problem.dtype) <= 2 && bytes == 2 && problem.n % 4 == 0 && aligned_to(4)) return 4;
  return aligned_to(2) ? 2 : 1;
}

bool breaks_sectors(const Problem& problem) {
  const Index pitch = std::max(problem.c.row_stride, problem.c.column_stride);
  return std::min(problem.m, problem.n) > 1 &&
         pitch * static_cast<Index>(item_size(problem.output_dtype)) % 32 != 0;
}

double store_cycles(const Problem& problem, int split, const tuning::Costs& costs) {
  const auto bytes = static_cast<double>(
      item_size(split > 1 ? accumulator_dtype(problem.dtype) : problem.output_dtype));
  const bool by_rows = std::abs(problem.c.column_stride) == 1,
             by_columns = std::abs(problem.c.row_stride) == 1;
  const int width =
      split > 1 && by_rows ? 2 - static_cast<int>(problem.n % 2) : store_width(problem);
  // A store costs by the sectors that it touches, and more for each that it only partly fills.
  const double adjacent = by_rows      ? (bytes == 16  ? 1
                                          : width == 1 ? 2
                                                       : 4 * width)
                          : by_columns ? 8
                                       : 1;
  const double in_sector = std::min(32.0, bytes * adjacent);
  const double sectors =
      bytes / in_sector *
      (in_sector < 32 ? costs["store.partial_sector_cycles"] : costs["store.sector_cycles"]);
  return sectors + (problem.has_epilogue && split == 1 ? costs["store.epilogue_cycles"] : 0);
}

Caching caching_of(const Problem& problem, const runtime::Capabilities& device,
                   const tuning::Costs& costs) {
  const Index bytes =
      left_side(problem).bytes() + right_side(problem).bytes() + output_bytes(problem);
  return {static_cast<double>(bytes), device, costs};
}

double memory_seconds(const Problem& problem, int split, const runtime::Capabilities& device,
                      const tuning::Costs& costs) {
  const auto read = static_cast<double>(left_side(problem).bytes() + right_side(problem).bytes() +
                                        (problem.reads_c ? output_bytes(problem) : 0));
  const double written =
      split > 1 ? static_cast<double>(problem.batch * problem.m * problem.n * split) *
                      static_cast<double>(item_size(accumulator_dtype(problem.dtype))) *
                      costs["memory.slice_factor"]
                : static_cast<double>(output_bytes(problem)) * costs["memory.write_factor"];
  return (read * costs["memory.read_factor"] + written) / device.bytes_per_second *
         caching_of(problem, device, costs).time_factor();
}

}  // namespace warploom::product::tensor_core
