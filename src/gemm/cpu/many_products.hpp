#pragma once

#include "core/function_ref.hpp"
#include "gemm/problem.hpp"

// Products of unequal sizes, which share the threads.

namespace warploom::product::cpu {

/// Computes `count` problems without groups. No result may overlap another, or any operand.
void multiply_all(Index count, FunctionRef<Problem(Index)> problem_at,
                  FunctionRef<Operands(Index)> operands_at);

/// `run_on_cpu` for a problem with groups.
void multiply_groups(const Problem& problem, const Operands& operands);

}  // namespace warploom::product::cpu
