#pragma once

#include "linalg/blocked/leaves.hpp"

namespace warploom::linalg::blocked::host {

void run_reduction_step(const Batch& batch, const ReductionStep& step);

}  // namespace warploom::linalg::blocked::host
