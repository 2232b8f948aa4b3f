#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gemm/aim.hpp"
#include "gemm/family.hpp"

namespace warploom::product {

/// Whether an operand is first copied to aligned rows, and along which axis those run.
enum class Repacking : std::uint8_t { none, along_k, across };

/// One way to compute a problem on a GPU: repack if it says so, run a family's kernel, and sum the
/// slices if k is split.
struct Plan {
  const Family* family = nullptr;
  Config config;
  bool transposed = false;  ///< the kernel computes the transpose of C, from B's and A's
  Repacking left = Repacking::none, right = Repacking::none;  ///< of the kernel's own A and B
  Problem kernel;                                             ///< what the family's kernel is given
  double seconds = 0;                                         ///< the estimate for all of it
  Index workspace_bytes = 0;

  bool is_direct() const { return left == Repacking::none && right == Repacking::none; }
};

/// Every legal plan for a problem whose k is at least 1, with the fastest estimate first. One
/// needs no workspace, and none needs much more than the operands' own size.
std::vector<Plan> rank_plans(const Problem& problem, const runtime::Capabilities& device);

/// The plan that products use.
Plan choose_plan(const Problem& problem, const runtime::Capabilities& device, Aim aim = Aim::speed);

/// A line that tells the plans of one problem apart, and holds none of the problem's sizes:
/// "wgmma cluster=2 tile_m=128 tile_n=256 split=4 transposed repack=k,-".
std::string describe(const Plan& plan);

/// The same product as (B^T A^T)^T.
Problem transpose(const Problem& problem);
Operands transpose(const Operands& operands);

}  // namespace warploom::product
