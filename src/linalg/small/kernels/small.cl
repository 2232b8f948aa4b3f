// A team of TEAM threads decomposes one matrix, which stays in registers, in shared memory or, if
// it is too large for that, in the team's own part of `scratch`. A block holds whole teams.
//
// ROUTINE is a function of the generated header. The matrix has M rows and N columns, and the
// routine says what K and FLAG mean. It has MATRIX_SIZE numbers and VECTOR_SIZE reals to work in.

// clang-format off
#include "job.h"
#include "team.h"
#include "numbers.h"
#include "team_io.h"
#include "lines.h"
#include "loading.h"
#include "generated/routine.h"
// clang-format on

#define TEAMS (THREADS / TEAM)

WL_KERNEL(THREADS)
decompose(const WL_GLOBAL number* a,
#if OPERANDS > 1
          const WL_GLOBAL number* b,
#endif
          WL_GLOBAL real* first,
#if OUTPUTS > 1
          WL_GLOBAL real* second,
#endif
#if OUTPUTS > 2
          WL_GLOBAL real* third,
#endif
#if PLACEMENT == IN_GLOBAL
          WL_GLOBAL number* scratch,
#endif
          WL_GLOBAL int* status, Job job) {
#if OPERANDS == 1
  const WL_GLOBAL number* const b = a;
#endif
#if OUTPUTS == 1
  WL_GLOBAL real* const second = first;
#endif
#if OUTPUTS <= 2
  WL_GLOBAL real* const third = first;
#endif
  const int team = wl_thread() / TEAM;
  WL_SHARED_BYTES(shared, SHARED_BYTES);
#if PLACEMENT == IN_REGISTERS
  number matrices[MATRIX_SIZE];
  real vectors[VECTOR_SIZE];
#else
#if PLACEMENT == IN_SHARED
  WL_LOCAL number* const matrices = (WL_LOCAL number*)shared + team * MATRIX_SIZE;
  WL_LOCAL real* const all_vectors =
      (WL_LOCAL real*)((WL_LOCAL number*)shared + TEAMS * MATRIX_SIZE);
#else
  WL_GLOBAL number* const matrices = scratch + (wl_block() * TEAMS + team) * MATRIX_SIZE;
  WL_LOCAL real* const all_vectors = (WL_LOCAL real*)shared;
#endif
  WL_LOCAL real* const vectors = all_vectors + team * VECTOR_SIZE;
#endif

  // A team beyond the end repeats the last item, as its warp needs it, and stores nothing.
  const wl_i64 block_item = job.first_item + wl_block() * TEAMS, wanted = block_item + team;
  const wl_i64 item = min(wanted, job.end_item - 1);
  Io io;
  io.is_live = wanted < job.end_item;
#if HAS_CHUNKS
  const wl_i64 chunks = (job.right_sides + K - 1) / K;
  io.member = item / chunks;
  io.first_side = item % chunks * K;
  io.sides = (int)min((wl_i64)K, job.right_sides - io.first_side);
  io.right_sides = job.right_sides;
#else
  io.member = item;
  io.first_side = 0;
  io.right_sides = io.sides = K;
#endif
  int staged_sizes[3] = {0, 0, 0};
  io.stage = (WL_LOCAL number*)shared;
  io.staged_sizes = staged_sizes;
  io.operands[0] = a + job.a.offset + io.member * job.a.member;
  io.operands[1] = b + job.b.offset + io.member * job.b.member + io.first_side * job.b.column;
  io.row_steps[0] = job.a.row;
  io.row_steps[1] = job.b.row;
  io.column_steps[0] = job.a.column;
  io.column_steps[1] = job.b.column;
  io.outputs[0] = first;
  io.outputs[1] = second;
  io.outputs[2] = third;
  io.partials = vectors + VECTOR_SIZE - TEAM;
  wl_await_previous();
  if (HAS_WARPS && TEAM > 1 && job.is_retry) {
    io.is_live = io.is_live && status[io.member] != DONE;
    if (!ANY(io.is_live)) return;
  }
  const place outcome = ROUTINE(&io, matrices, vectors);
  if (io.is_live && IS_LEADER && io.first_side == 0) status[io.member] = outcome;
  if (STAGE_SIZE > 0) flush_stages(&io, block_item, min(block_item + TEAMS, job.end_item));
}
