#pragma once

#include "linalg/small/problem.hpp"

namespace warploom::linalg::small::cpu {

/// Does the call on the CPU's threads, with a member in each lane of a vector.
void run(const Call& call);

}  // namespace warploom::linalg::small::cpu
