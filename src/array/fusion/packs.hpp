#pragma once

#include "array/fusion/plan.hpp"

// What the plans of all fused kernels share: how many elements a thread takes, and how it loads
// them.

namespace warploom::array {

constexpr int pack_bytes = 16;

/// Powers of two from 1 to 1024.
int floor_power(Index value);
int ceil_power(Index value);

inline int port_bytes(const Port& port) { return static_cast<int>(item_size(port.dtype)); }

LaunchPlan base_plan(const Program& program, const runtime::Capabilities& device);

/// How many copies of the body a thread may hold: long code gains nothing from more, and compiles
/// slowly.
int most_copies(const Program& program, const runtime::Capabilities& device);

bool is_packable(const Port& port, int axis, int lanes);

/// The ports of the positions at which the lanes of a pack could share a block of random bits: see
/// POSITION in kernels/elements.h.
std::vector<int> shared_positions(const Program& program, int axis, int lanes);

/// Chooses the lanes, as many as make 16 bytes of the widest port and `leader` allows, and the
/// access of each port that is not `per_row`. Returns the bytes that a thread loads for one pack.
int choose_lanes(LaunchPlan& plan, const Program& program, int axis, int leader, int most);

/// The items that put `bytes` in flight from each thread, as a GPU needs to keep its memory busy.
int items_to_load(int bytes, int loaded, int most, const runtime::Capabilities& device);

/// The packs or tiles over the axes from `first` up to `last`.
Index count_steps(const Program& program, const LaunchPlan& plan, int first, int last);

}  // namespace warploom::array
