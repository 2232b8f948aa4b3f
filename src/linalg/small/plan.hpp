#pragma once

#include "linalg/small/problem.hpp"
#include "runtime/capabilities.hpp"
#include "runtime/kernel.hpp"

namespace warploom::linalg::small {

/// Where a team keeps its matrices. The values are those of kernels/team.h.
enum class Placement : std::uint8_t { registers, shared, global };

/// How a GPU runs a problem. It does not depend on the batch, so a member's bits do not either.
struct Plan {
  Placement placement = Placement::shared;
  int team = 1;     ///< the threads of a matrix
  int threads = 1;  ///< of a block
  int held = 1;     ///< the lines that a thread works on at once
  int batch = 1;    ///< the elements of each that it loads at once
  int tile = 1;     ///< a thread's share of a product is this many rows and columns
  int stage = 0;    ///< the numbers of an output that a thread stores through shared memory
  Workspace workspace{};
  Index shared_bytes = 0;

  int teams() const { return threads / team; }
};

/// Whether an `svd` is left only the members that Routine::jacobi declines.
bool starts_with_jacobi(const runtime::Capabilities& device, const Problem& problem);

Plan plan_for(const runtime::Capabilities& device, const Problem& problem);

/// How many of a Call's operands and outputs a kernel takes. It takes no more than it may use,
/// since each buffer adds about 0.5 us to a launch on NVIDIA's OpenCL.
struct BufferCounts {
  int operands, outputs;
};

BufferCounts buffers_of(Routine routine);

runtime::KernelSpec spec_of(const runtime::Capabilities& device, const Problem& problem,
                            const Plan& plan);

}  // namespace warploom::linalg::small
