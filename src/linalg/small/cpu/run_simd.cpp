// Compiles the kernels' own source for the CPU, once for each dtype and instruction set.
#include "linalg/small/cpu/run.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "linalg/small/kernels/taylor.h"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/cpu/simd_targets.hpp"
#include "warploom/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "linalg/small/cpu/run_simd.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The kernels' functions share signatures across routines and dtypes.
#pragma GCC diagnostic ignored "-Wunused-parameter"

HWY_BEFORE_NAMESPACE();
namespace warploom::linalg::small::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace kernel;

// The general eigenproblem has no blocked method, so it also has a form for one large matrix.
#undef IS_DIRECT
#define IS_DIRECT 0
namespace in_lanes {
#include "linalg/small/cpu/each_dtype.h"
}  // namespace in_lanes

#undef IS_DIRECT
#define IS_DIRECT 1
namespace alone {
#include "linalg/small/cpu/each_dtype.h"
}  // namespace alone

void run_in_target(const Call& call) {
  const Problem& problem = call.problem;
  const bool is_eig = problem.routine == Routine::schur || problem.routine == Routine::eigenvectors;
  if (is_eig && (problem.columns > 48 || call.job.end_item == 1)) return alone::run_in_dtype(call);
  in_lanes::run_in_dtype(call);
}

}  // namespace
}  // namespace warploom::linalg::small::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::linalg::small::cpu {

HWY_EXPORT(run_in_target);

void run(const Call& call) { HWY_DYNAMIC_DISPATCH(run_in_target)(call); }

}  // namespace warploom::linalg::small::cpu
#endif
