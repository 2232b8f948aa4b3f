#pragma once

#include "linalg/small/problem.hpp"
#include "runtime/queue.hpp"

namespace warploom::linalg::small {

/// Queues the call on a GPU, or does it on the CPU.
void launch(runtime::Queue& queue, const Call& call);

}  // namespace warploom::linalg::small
