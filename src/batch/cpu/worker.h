// One thread's share of a call, in the dtype DTYPE. It is a team of one, and runs the source of the
// GPU kernels with the stage's constants as its members.

#undef WL_ARRAY_NUMBER_H
#undef ELEMENT_BYTES
// clang-format off
#include "array/kernels/number.h"
#include "batch/kernels/scalars.h"
#include "batch/cpu/pack.h"

class Worker : Constants {
  static constexpr int TEAM = 1, LANE = 0, ROW_LANES = 1, SWEEP_LANES = 1, HAS_WARPS = 0;
  static constexpr bool FACTORS_IN_PLACE = true;

  struct Team {
    const int* tables;
    const number* values;
    number* scratch;
    real scale;
  };
  static void team_sync() {}
  static void warp_sync() {}
  static void output_sync() {}
  static void team_sum(Team*, real*, int) {}
  static wl_u32 team_max(Team*, wl_u32 value) { return value; }
  static int opaque(int value) { return value; }
  // The systems that share a matrix may do so at the same time.
  static void mark_for_second_try(wl_u8* status) {
    std::atomic_ref(*status).store(BREAKDOWN, std::memory_order_relaxed);
  }
  // Every iteration ends with this vote.
  bool any_team(Team*, bool condition) {
    COUNT_WORK(Index{ENTRIES} + N);
    return condition;
  }

#include "batch/kernels/item.h"
#include "batch/kernels/scaling.h"
#include "batch/kernels/check.h"
#include "batch/kernels/precise.h"
#include "batch/kernels/placements/memory_vectors.h"
#include "batch/cpu/operator.h"
#include "batch/kernels/products.h"
#include "batch/kernels/krylov/all.h"
#include "batch/kernels/direct/all.h"
#include "batch/kernels/direct/determinant.h"
#include "batch/cpu/lanes.h"
  // clang-format on

 public:
  Worker(const Stage& stage, const Call& call)
      : Constants(stage),
        job_(call.job),
        values_(pointer<number>(call.values)),
        arrays_{pointer<number>(call.rhs),         pointer<number>(call.guess),
                pointer<number>(call.x),           pointer<wl_u8>(call.status),
                pointer<int>(call.iterations),     pointer<real>(call.residual),
                pointer<number>(call.factors),     pointer<wl_u8>(call.factor_status),
                static_cast<real>(call.tolerance), static_cast<real>(call.absolute_tolerance)},
        tables_(stage.tables.data()) {}

  void run(Index first, Index last) {
    if (const LaneBand band(*this); band.applies) return solve_in_lanes(band, first, last);
    for (Index index = first; index < last; ++index) process(find_item(&job_, arrays_, index));
  }

 private:
  template <class T>
  static T* pointer(const runtime::BufferPtr& buffer) {
    return buffer ? static_cast<T*>(buffer->handle) : nullptr;
  }

  HWY_NOINLINE void process(const Item& item) {
    if (!item.wanted) return;
    COUNT_WORK(Index{ENTRIES} + N);
    if (!scratch_) scratch_ = allocate_scratch<number>(SCRATCH_SIZE);
    Team team{tables_, values_ + item.values, scratch_.get(), 1};
    if (ROUTINE == MULTIPLY) {
      write_product(&team, &job_, &item);
    } else if (ROUTINE == SCALE_ROWS || ROUTINE == SCALE_COLUMNS) {
      write_scaled(&team, &job_, &item);
    } else if (ROUTINE == DETERMINANT) {
      write_determinant(&item);
    } else if (ROUTINE == VERIFY) {
      verify_solution(&team, &job_, &item);
    } else if (METHOD < LU) {
      iterate(&team, &job_, &item);
    } else if (ROUTINE == SUBSTITUTE) {
      use_kept_factors(&team, &job_, &item, item.at.factors);
    } else {
      eliminate_system(&team, &job_, &item,
                       ROUTINE == SOLVE ? team.scratch + FACTORS_AT : item.at.factors);
    }
  }

  runtime::InterruptPacer pacer_;
  Job job_;
  const number* values_;
  Arrays arrays_;
  const int* tables_;
  hwy::AlignedFreeUniquePtr<number[]> scratch_;
};

#undef DTYPE
