#pragma once

#include <span>

#include "gemm/cpu/host_product.hpp"

// Products of unequal sizes, which share the threads.

namespace warploom::product::cpu {

struct HostProduct {
  Problem problem;
  HostOperands operands;
};

/// No result may overlap another, or any operand.
void multiply_all(std::span<const HostProduct> products);

/// `run_on_cpu` for a problem with groups.
void multiply_groups(const Problem& problem, const Operands& operands);

}  // namespace warploom::product::cpu
