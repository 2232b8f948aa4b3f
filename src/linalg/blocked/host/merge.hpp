#pragma once

#include "linalg/blocked/leaves.hpp"

namespace warploom::linalg::blocked::host {

void run_merge_phase(const Batch& batch, const MergePhase& phase);

}  // namespace warploom::linalg::blocked::host
