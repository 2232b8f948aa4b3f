#pragma once

#include "gemm/problem.hpp"

namespace warploom::product::cpu {

/// The data of one call, by the addresses of the first elements.
struct HostOperands {
  const void* a = nullptr;
  const void* b = nullptr;
  void* c = nullptr;
  Scalar alpha = 1;
  Scalar beta = 0;
  const array::Epilogue* epilogue = nullptr;
  const float* a_scales = nullptr;
  const float* b_scales = nullptr;
};

HostOperands host_operands(const Problem& problem, const Operands& operands);

/// `run_on_cpu` for plain pointers and no groups, on at most `threads` threads.
void multiply(const Problem& problem, const HostOperands& operands, int threads);

}  // namespace warploom::product::cpu
