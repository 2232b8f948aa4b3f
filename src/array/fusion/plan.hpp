#pragma once

#include <cstdint>
#include <vector>

#include "array/fusion/program.hpp"
#include "runtime/capabilities.hpp"

// How a program runs on a GPU or another OpenCL device. See kernels/elements.h for the terms.

namespace warploom::array {

enum class PortAccess : std::uint8_t { strided, packed, repeated, staged, per_row };

struct LaunchPlan {
  enum class Kernel : std::uint8_t { elementwise, tiled, reduce };

  // These decide the kernel.
  Kernel kernel = Kernel::elementwise;
  int threads = 256;
  int lanes = 1;
  int items = 1;
  int tile = 1;
  int skew = 0;
  int kept = 0;
  bool lanes_are_kept = false;
  bool whole_packs = false;    ///< no pack is cut short by the end of its axis
  bool resident = false;       ///< a team holds its row in registers through all stages
  int full_items = 0;          ///< of a resident row: the items that are in range for every thread
  bool knows_strides = false;  ///< see STRIDE in kernels/elements.h
  /// The kernel can leave and merge partial results. If not, `team_bits` decides it too.
  bool may_split = false;
  bool wide = false;               ///< positions or offsets need 64 bits
  std::vector<PortAccess> access;  ///< for each port
  /// Empty, or for each port the byte at which its window starts, or -1: see kernels/windows.h.
  std::vector<int> windows;
  int window_length = 0;                       ///< the elements that each holds
  int window_bytes = 0;                        ///< of all together
  std::vector<std::uint16_t> interior_guards;  ///< the instructions that hold in `interior`

  // These are arguments.
  Index blocks = 1;
  Index packs = 1;  ///< in a reduction, over the kept axes
  /// Empty, or for each axis the starts of the packs in a box in which no guard changes.
  std::vector<Interval> interior;
  Index reduced_packs = 1;
  int team_bits = 0;
  Index splits = 1;
  bool merges = false;  ///< this launch merges the partial results of `splits` blocks

  /// The packs or tiles that cover an axis.
  Index steps(const Dims& shape, int axis) const {
    const int rank = shape.size();
    if (kernel != Kernel::tiled) {
      return axis == (lanes_are_kept ? kept : rank) - 1 ? ceil_div(shape[axis], lanes)
                                                        : shape[axis];
    }
    return axis < rank - 2 ? shape[axis]
                           : ceil_div(shape[axis] + (axis == rank - 1 ? skew : 0), tile);
  }
};

/// For an arranged program. It may move an axis, to tile a transposition.
LaunchPlan plan_elementwise(Program& program, const runtime::Capabilities& device);

/// For an arranged program with reducers. If the plan has splits but not `may_split`, the program
/// has several stages and too few rows, and should run in passes instead.
LaunchPlan plan_reduction(const Program& program, int kept, const runtime::Capabilities& device);

/// The second launch of a plan with splits.
LaunchPlan plan_merge(LaunchPlan plan);

/// The bytes of a `reduce` instruction's state on a device: see kernels/reducer.h.
int state_bytes(const Program& program, const Instruction& reduction);

}  // namespace warploom::array
