#pragma once

#include "gemm/cpu/host_product.hpp"
#include "gemm/cpu/plan.hpp"

// A product of a matrix and its own transpose, as a triangle and its mirror image.

namespace warploom::product::cpu {

/// Whether the plan's product is symmetric, and either is faster so or would not otherwise be
/// symmetric to the last bit.
bool is_mirrored(const BlockingPlan& plan);

void multiply_and_mirror(const Problem& problem, const HostOperands& operands, int threads);

}  // namespace warploom::product::cpu
