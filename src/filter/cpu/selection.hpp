#pragma once

#include <optional>
#include <vector>

#include "filter/network.hpp"
#include "filter/planes.hpp"

// How the windows of a median share their sorting, after Adams, "Fast median filters using
// separable sorting networks" (2021).
//
// A lane takes a group of windows that follow each other along one axis. The samples that all of
// them cover are sorted once, and only those that could still be some window's result are kept.
// Each half of the group then merges in the samples that its own windows share, and so on to one
// window.

namespace warploom::filter::cpu {

struct Selection {
  struct Level {
    Index fresh;  ///< the samples that it merges into the outputs of the level before
    Merging merging;
  };

  Index group = 1;  ///< a power of two
  bool is_down = false;
  Index step = 1;  ///< in the tile, from one window of a group to the next
  Index size = 1;  ///< of a window along that axis
  /// Where a group's samples are in the tile. Each position along the axis has `breadth` in a row.
  std::vector<Index> samples;
  Index breadth = 1;
  std::vector<Level> levels;  ///< for the whole group, for a half, and so on
};

/// The results of a tile, and the distances between its rows and its planes.
struct TileShape {
  Index rows, columns, pitch, plane_size;
};

/// Nothing if bisection is faster.
std::optional<Selection> selection_for(const Window& window, const Planes& planes,
                                       const TileShape& tile);

}  // namespace warploom::filter::cpu
