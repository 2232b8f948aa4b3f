#pragma once

#include "gemm/steps.hpp"

// The last step of a symmetric product of which only the lower triangle is computed.

namespace warploom::product {

/// The problem of the steps before it. They write to C itself, unless there is an epilogue.
Problem lower_triangle_problem(const Problem& problem);

/// Copies the lower triangle to the upper: within C, or from `triangle` through the epilogue.
Step mirror_step(const Problem& problem, Slot triangle, const runtime::Capabilities& device);

}  // namespace warploom::product
