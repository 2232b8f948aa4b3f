#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gemm/aim.hpp"
#include "gemm/family.hpp"

namespace warploom::product {

/// Whether an operand is first copied to aligned rows, and along which axis those run.
enum class Repacking : std::uint8_t { none, along_k, across };

/// One way to compute a problem on a GPU: repack if it says so, run a family's kernel, sum the
/// slices if k is split, and mirror a triangle. `list_steps` spells it out.
struct Plan {
  const Family* family = nullptr;
  Config config;
  bool transposed = false;  ///< the kernel computes the transpose of C, from B's and A's
  Repacking left = Repacking::none, right = Repacking::none;  ///< of the kernel's own A and B
  bool mirrors = false;  ///< the kernel need compute only the lower triangle
  Problem kernel;        ///< what the family's kernel is given
  double seconds = 0;    ///< the estimate for all of it
  Index workspace_bytes = 0;

  bool is_direct() const { return left == Repacking::none && right == Repacking::none; }
};

enum class Search : std::uint8_t {
  all,
  best,  ///< plans that cannot have the lowest estimate may be left out
};

/// The legal plans for a problem whose k is at least 1, with the fastest estimate first. None needs
/// much more workspace than the operands' own size, and most problems have one that needs none.
std::vector<Plan> rank_plans(const Problem& problem, const runtime::Capabilities& device,
                             Search search = Search::all);

/// What `Plan::seconds` would be with these costs.
double estimate_seconds(const Problem& problem, const Plan& plan,
                        const runtime::Capabilities& device, const tuning::Costs& costs);

/// The launches of a plan. They take transposed operands if the plan is transposed.
Steps list_steps(const Problem& problem, const Plan& plan, const runtime::Capabilities& device);

/// The plan that products use.
Plan choose_plan(const Problem& problem, const runtime::Capabilities& device, Aim aim = Aim::speed);

/// A line that tells the plans of one problem apart, and holds none of the problem's sizes:
/// "wgmma cluster=2 tile_m=128 tile_n=256 split=4 transposed repack=k,- mirrored".
std::string describe(const Plan& plan);

/// The same product as (B^T A^T)^T.
Problem transpose(const Problem& problem);
Operands transpose(const Operands& operands);

}  // namespace warploom::product
