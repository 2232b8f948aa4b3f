#pragma once

#include "gemm/family.hpp"

// The last step of a product whose k is split: the slices are summed in a fixed order.

namespace warploom::product {

/// The problem that a kernel is given to store its slices: dense, and laid out as C is.
Problem sliced_problem(const Problem& problem);

/// C = alpha (the sum of the slices in `partial`) + beta C, or the epilogue. With no slices,
/// `partial` is not used.
Step sum_slices_step(const Problem& problem, int slices, Slot partial, Slot output,
                     const runtime::Capabilities& device);

}  // namespace warploom::product
