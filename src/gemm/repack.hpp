#pragma once

#include "gemm/plan.hpp"
#include "gemm/side.hpp"

// The first half of the indirect path: copying operands to the layout that a fast kernel needs.

namespace warploom::product {

/// The bytes of the copy; 0 for Repacking::none.
Index repacked_bytes(const Side& side, Repacking packing);

/// The problem over the copies.
Problem repacked_problem(const Problem& problem, Repacking left, Repacking right);

/// Adds the step that makes the copies, and gives the route to them.
Route add_repack_step(Steps& steps, const Problem& problem, Repacking left, Repacking right,
                      const runtime::Capabilities& device);

}  // namespace warploom::product
