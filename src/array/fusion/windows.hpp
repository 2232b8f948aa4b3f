#pragma once

#include "array/fusion/plan.hpp"

// Which ports of a reduction go through shared memory: see kernels/windows.h.

namespace warploom::array {

/// Whether the port has an element for each position, with the rows one after another.
bool suits_a_window(const Program& program, const Port& port);

/// Gives windows to all the ports that suit one, unless they would take more than `room` bytes.
bool plan_windows(LaunchPlan& plan, const Program& program, Index room);

}  // namespace warploom::array
