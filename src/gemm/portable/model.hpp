#pragma once

#include <vector>

#include "gemm/portable/access.hpp"
#include "gemm/problem.hpp"
#include "runtime/capabilities.hpp"
#include "tuning/costs.hpp"

// The time that a portable kernel takes, from what each of its blocks does.

namespace warploom::product::portable {

/// A launch. Each block runs `rounds` rounds, and in each waits once for global memory.
struct Work {
  double blocks = 1;
  int threads = 1;
  int registers = 32;  ///< for each thread
  Index shared_bytes = 0;
  double rounds = 1;
  double round_issues = 0;         ///< a warp's issue slots in one round
  double round_shared_cycles = 0;  ///< a warp's use of shared memory in one round
  double round_cache_lines = 0;    ///< the lines that a warp's loads touch in one round
  double edge_issues = 0;          ///< a warp's issue slots before and after the rounds
  bool prefetches = false;         ///< a round's loads overlap its arithmetic
  double cached_bytes = 0;         ///< all that blocks read and write
  double memory_bytes = 0;         ///< the same, with each byte counted once
  double scattered_stores = 0;     ///< elements stored apart from their neighbours
};

/// Whether a problem has neither groups nor block scales, which only `tiled` takes.
inline bool has_whole_sums(const Problem& problem) {
  return problem.groups.count == 0 && !problem.has_block_scales();
}

/// The issue slots that one multiply-add of `dtype` costs a warp.
double multiply_add_issues(DType dtype, const runtime::Capabilities& device);

/// How many such blocks a compute unit holds at once; 0 if it cannot run one.
int resident_blocks(int threads, int registers, Index shared_bytes,
                    const runtime::Capabilities& device);

double estimate_seconds(const Work& work, const runtime::Capabilities& device,
                        const tuning::Costs& costs);

/// The bytes of the three matrices, each counted once and weighted by its access's waste.
double traffic_bytes(const Problem& problem, int split, double a_waste, double b_waste,
                     double c_waste);

/// The elements of C that a kernel which stores along rows must store one by one.
double scattered_stores(const Problem& problem);

/// The cache lines that a warp touches when it loads packs in runs of `run` elements.
double lines_per_load(const PackAccess& access, int run);

/// How much longer memory takes to give `run` elements at a time of rows that are `length` long.
double short_run_waste(Index run, Index length, DType dtype);

/// The numbers of slices of k worth trying, the least first, for a launch of `blocks` blocks of
/// which a unit holds `resident`. No slice is shallower than `min_depth`. Within a block, `lanes`
/// threads share k.
std::vector<int> splits_to_try(const Problem& problem, Index blocks, int resident, Index min_depth,
                               Index lanes, const runtime::Capabilities& device);

/// The shared memory for a block to ask for, so that a launch of few blocks spreads evenly. One
/// that starts while the kernel before it ends would otherwise crowd onto the units that are free
/// first.
Index spreading_bytes(Index blocks, const runtime::Capabilities& device);

/// The most blocks along x that every back end can launch.
constexpr Index max_blocks = 0x7fffffff;

}  // namespace warploom::product::portable
