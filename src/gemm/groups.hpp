#pragma once

#include "gemm/family.hpp"

// The first step of a grouped product: the groups' ends become kernels/group_tile.h's table.

namespace warploom::product {

/// The table's length. No ends can need more rows of tiles.
inline Index group_table_entries(const Problem& problem, Index tile_m) {
  return problem.m / tile_m + problem.groups.count;
}

/// The workspace for a family's setting, which has a "tile_m"; 0 without groups.
Index group_table_bytes(const Problem& problem, const Config& config);

/// Adds the launch that fills the table and clears the rows of C after the last group. Returns the
/// table's slot.
Slot add_group_step(Steps& steps, const Problem& problem, const Config& config,
                    const runtime::Capabilities& device);

}  // namespace warploom::product
