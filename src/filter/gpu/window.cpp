#include "filter/gpu/window.hpp"

#include <algorithm>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "filter/gpu/launching.hpp"
#include "filter/network.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::filter::gpu {
namespace {

std::string network_text(const Window& window, const Planes& planes) {
  const std::vector<Index> taps = kept_taps(window, planes);
  const Index rows = planes.rows().size, columns = planes.columns().size;
  std::string text;
  for (std::size_t i = 0; i < taps.size(); ++i) {
    text += fmt::format("WIRE(w{}, {}, {}, {})\n", i, taps[i] / columns / rows,
                        taps[i] / columns % rows, taps[i] % columns);
  }
  for (const auto [low, high] :
       selection_network(static_cast<int>(taps.size()), static_cast<int>(window.rank))) {
    text += fmt::format("EXCHANGE(w{}, w{})\n", low, high);
  }
  return text + fmt::format("results[0] = w{};\n", window.rank);
}

/// A tile's window is constant, and short loops over it are unrolled, so that the windows of a
/// thread's items share their loads.
void define_loops(runtime::KernelSpec& spec, const runtime::Capabilities& device,
                  const Window& window, const Planes& planes, const WindowTile& tile) {
  const Index rows = planes.rows().size, columns = planes.columns().size;
  if (tile.held > 0) {
    spec.define("WINDOW_PLANES", planes.count(&Span::size))
        .define("WINDOW_ROWS", rows)
        .define("WINDOW_COLUMNS", columns);
  } else {
    spec.define("WINDOW_PLANES", planes.count(&Span::size))
        .define("WINDOW_ROWS", "(Position)ROWS->size")
        .define("WINDOW_COLUMNS", "(Position)COLUMNS->size");
  }
  const bool by_columns = window.combine != Combine::ordered_sum && rows > 1 && tile.held > 0;
  const Index inner = by_columns ? rows : columns;
  const Index all = window.passes == Passes::one ? rows * columns : std::max(rows, columns);
  const auto pragma = [&](Index turns) {
    if (!device.is_gpu || tile.held == 0) return "WL_NO_UNROLL";
    return turns <= 64 ? "WL_UNROLL" : turns == inner ? "_Pragma(\"unroll 8\")" : "WL_NO_UNROLL";
  };
  spec.define("BY_COLUMNS", by_columns)
      .define("ROW_LOOP", pragma(by_columns ? inner : all))
      .define("COLUMN_LOOP", pragma(by_columns ? all : inner));
}

/// All of the spec but its generated text.
runtime::KernelSpec window_definitions(const runtime::Capabilities& device, const Sliding& sliding,
                                       const WindowTile& tile) {
  const Window& window = sliding.window;
  const Planes& planes = sliding.planes;
  const DType lane = lane_dtype(window);
  const Keys keys(window);
  const bool is_huge = planes.taps() >= 1 << 28 || std::ranges::any_of(planes.axes, [](auto& span) {
                         return std::max(span.extent, span.results) + span.size >= 1 << 27;
                       });
  const Index loads = ceil_div(std::max<Index>(tile.held, 1), tile.threads);
  const Index most_loads = !device.is_gpu ? 1 : sliding.prologue != nullptr ? 12 : 24;
  std::string between = "(x)";
  if (window.passes != Passes::one && window.integers && is_floating(lane)) {
    const auto [lowest, count] = wrapping_range(*window.integers);
    between = fmt::format("wrapped(x, {:a}f, {:a}f)", lowest, count);
  }
  runtime::KernelSpec spec{.file = "filter/kernels/window.cl", .entry = "slide_window"};
  spec.define("POSITION_TYPE", is_huge ? "wl_i64" : "int")
      .define("LANE", type_name(lane))
      .define("LANE_BYTES", static_cast<Index>(item_size(lane)))
      .define("IS_INTEGER", is_integer(lane))
      .define("HAS_FLOAT_KEYS", keys.are_floats)
      .define("KEY_BITS", keys.bits)
      .define("COMBINE", static_cast<int>(window.combine))
      .define("SKIPS_ZEROS", window.skips_zeros)
      .define("RANK", window.rank)
      .define("HAS_NETWORK", tile.has_network)
      .define("PASSES", window.passes == Passes::one ? 1 : 2)
      .define("STARTS_DOWN", window.passes == Passes::down_then_across)
      .define("BETWEEN(x)", between)
      .define("AXES", std::ssize(planes.axes))
      .define("CHANNELS", planes.channels)
      .define("ROW_MODE", planes.rows().mode)
      .define("COLUMN_MODE", planes.columns().mode)
      .define("THREADS", tile.threads)
      .define("TILE_ROWS", tile.rows)
      .define("TILE_COLUMNS", tile.columns)
      .define("TILE_BYTES", std::max<Index>(tile.bytes, 16))
      .define("IS_TILED", tile.held > 0)
      .define("ITEMS", tile.items)
      .define("LOADS", ceil_div(loads, ceil_div(loads, most_loads)));
  define_loops(spec, device, window, planes, tile);
  return spec;
}

void launch_window(runtime::Queue& queue, const runtime::Capabilities& device,
                   const Sliding& sliding) {
  const Window& window = sliding.window;
  const Planes& planes = sliding.planes;
  const WindowTile tile = window_tile(device, window, planes);
  const Index bits = window.combine == Combine::rank && !tile.has_network ? Keys(window).bits : 1;
  require_loop_turns(
      sliding.name, device,
      3 * planes.taps() * bits * tile.rows * tile.columns / tile.items / tile.threads +
          2 * tile.bytes / tile.threads);
  const Hooks hooks{sliding.prologue, sliding.epilogue};
  runtime::KernelKey key(window_definitions(device, sliding, tile));
  hooks.add_to_key(key.add(window.dtype));
  if (tile.has_network)
    key.add(kept_taps(window, planes)).add(planes.rows().size).add(planes.columns().size);

  const array::HookExtents results = planes.extents(&Span::results);
  const Index down = ceil_div(results.rows, tile.rows);
  const Index across = ceil_div(results.columns, tile.columns);
  runtime::Arguments arguments;
  // The target stands in for a buffer that is not used.
  for (const array::View* view : {&sliding.source, &sliding.target, &sliding.weights}) {
    arguments.add(*(view->buffer ? view : &sliding.target)->buffer).add(view->offset);
  }
  arguments.add_bytes(planes.axes.data(), planes.axes.size() * sizeof(Span));
  arguments.add(static_cast<std::uint32_t>(down)).add(static_cast<std::uint32_t>(across));
  add_scalar(arguments, window.outside, window.dtype);
  add_scalar(arguments, Keys(window).offset, lane_dtype(window));
  hooks.add_arguments(arguments);
  queue.launch(queue.kernel(key, [&] { return window_spec(device, sliding); }),
               {.blocks = {results.batch * down * across, 1, 1},
                .threads = {tile.threads, 1, 1},
                .shared_bytes = std::max<Index>(tile.bytes, 16)},
               arguments);
}

}  // namespace

runtime::KernelSpec window_spec(const runtime::Capabilities& device, const Sliding& sliding) {
  const WindowTile tile = window_tile(device, sliding.window, sliding.planes);
  runtime::KernelSpec spec = window_definitions(device, sliding, tile);
  spec.generated.emplace_back("generated/network.h",
                              tile.has_network ? network_text(sliding.window, sliding.planes) : "");
  return Hooks{sliding.prologue, sliding.epilogue}.added_to(std::move(spec), sliding.window.dtype);
}

void slide(runtime::Queue& queue, const Sliding& sliding) {
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    launch_window(queue, device, sliding);
  });
}

}  // namespace warploom::filter::gpu
