#pragma once

#include <optional>

#include "runtime/queue.hpp"
#include "warploom/dtype.hpp"

namespace warploom::sparse {

class Inverse;
class System;

/// The launch of kernels/krylov/resident_cg.cu.
struct ResidentPlan {
  int threads = 0, width = 0;
  Index blocks = 0, shared_bytes = 0;
};

/// Nothing unless the device is driven by CUDA, and holds the whole matrix on the chip.
std::optional<ResidentPlan> plan_resident_cg(const runtime::Capabilities& device, DType dtype,
                                             Index rows, Index longest_row);

/// The same, and nothing unless the preconditioner is diagonal.
std::optional<ResidentPlan> resident_plan_for(const System& system, const Inverse& inverse);

runtime::KernelSpec resident_cg_spec(const runtime::Capabilities& device, DType dtype,
                                     const ResidentPlan& plan);

}  // namespace warploom::sparse
