#include <algorithm>
#include <limits>

#include "filter/gpu/window.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::filter::gpu {
namespace {

/// Several blocks then share a multiprocessor, and one computes while another loads.
constexpr Index most_tile_bytes = 47 << 10;
constexpr Index most_tile_results = 4096;
/// A network has each tap in a register. A CPU's OpenCL compiler is slow on a long one.
constexpr Index most_network_bytes = 512, most_network_bytes_on_cpu = 128;

bool takes_network(const runtime::Capabilities& device, const Window& window,
                   const Planes& planes) {
  if (window.combine != Combine::rank) return false;
  const Index wires = window.skips_zeros ? std::ranges::count(window.weights, 1) : planes.taps();
  return wires * static_cast<Index>(item_size(window.dtype)) <=
         (device.is_gpu ? most_network_bytes : most_network_bytes_on_cpu);
}

}  // namespace

WindowTile window_tile(const runtime::Capabilities& device, const Window& window,
                       const Planes& planes) {
  const array::HookExtents results = planes.extents(&Span::results);
  const Index depth = planes.count(&Span::size);
  const Index extra_rows = planes.rows().size - 1;
  const Index extra_columns = (planes.columns().size - 1) * planes.channels;
  const int threads = runtime::block_threads(device, device.is_gpu ? 256 : 32);
  const bool has_network = takes_network(device, window, planes);
  const int items = has_network ? 1 : device.is_gpu ? 8 : 2;
  // A small array is cut finely enough to occupy the device.
  const Index most_results =
      std::clamp(results.batch * results.rows * results.columns / (4 * device.compute_units),
                 Index{512}, most_tile_results);

  WindowTile best{.columns = threads, .threads = threads, .has_network = has_network};
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](int rows, int columns) {
    const Index held_rows = rows + extra_rows, held_columns = columns + extra_columns;
    const Index between = window.passes == Passes::one                ? 0
                          : window.passes == Passes::down_then_across ? rows * held_columns
                                                                      : held_rows * columns;
    const Index bytes =
        (depth * held_rows * held_columns + between) * static_cast<Index>(item_size(window.dtype));
    if (rows * columns > most_results ||
        bytes > std::min(most_tile_bytes, device.shared_bytes_per_block - 64)) {
      return;
    }
    // In elements moved. A row's ends waste a part of a sector, and a block takes time to start.
    constexpr Index row_waste = 8, start = 512;
    const double cost =
        static_cast<double>(ceil_div(results.rows, rows) * ceil_div(results.columns, columns)) *
        static_cast<double>(depth * held_rows * (held_columns + row_waste) +
                            rows * std::max(columns, 32) + start);
    if (cost >= least) return;
    least = cost;
    const int runs = std::max(rows * columns / items, 32);
    best = {rows,  columns,    items, std::min(threads, runs), held_rows * held_columns,
            bytes, has_network};
  };
  for (int columns = 8; columns <= most_tile_results; columns *= 2) {
    if (window.passes == Passes::one && columns >= 32 * items) consider(1, columns);
    for (int rows = 8; rows <= 512 && columns <= 256; rows *= 2) consider(rows, columns);
  }
  return best;
}

bool loads_once(const runtime::Capabilities& device, const Window& window, const Planes& planes) {
  const WindowTile tile = window_tile(device, window, planes);
  return tile.held > 0 && tile.held <= 4 * std::max(tile.rows * tile.columns, 256);
}

}  // namespace warploom::filter::gpu
