#pragma once

#include "filter/planes.hpp"
#include "runtime/queue.hpp"

namespace warploom::filter::gpu {

/// The shape of a block of kernels/window.cl.
struct WindowTile {
  int rows = 1, columns = 1;  ///< of results
  int items = 1;              ///< that a thread computes together
  int threads = 1;
  Index held = 0;   ///< the elements of one plane that it loads; 0 if it reads global memory
  Index bytes = 0;  ///< of shared memory
  bool has_network = false;
};

WindowTile window_tile(const runtime::Capabilities& device, const Window& window,
                       const Planes& planes);

/// Whether there is a tile, and its margins are not much larger than it.
bool loads_once(const runtime::Capabilities& device, const Window& window, const Planes& planes);

runtime::KernelSpec window_spec(const runtime::Capabilities& device, const Sliding& sliding);

void slide(runtime::Queue& queue, const Sliding& sliding);

}  // namespace warploom::filter::gpu
