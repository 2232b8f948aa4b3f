// The mma.sync product for sm_90a with specialised warps, for any shape and strides. A block takes
// tile after tile. Its first four warps only copy (with TMA, one thread of them), and run ahead
// through a ring of STAGES buffers, into the next tile too. The others only multiply, and never
// wait for one another. Each reads its next fragments while it multiplies the last.

#define COPIERS 128
#include "ring.cuh"
#include "warp_tiles.cuh"
#if STREAMS
#include "stream.cuh"
#elif QUEUES
#include "tile_queue.cuh"
#else
#include "turns.cuh"
using Schedule = WholeTiles;
#endif

// The registers of a thread that copies, and what that leaves for one that multiplies.
constexpr int COPYING_REGISTERS = !TMA ? 56 : ELEMENT_BYTES == 16 ? 24 : 40;
constexpr int MULTIPLYING_REGISTERS = (512 / RESIDENT - COPYING_REGISTERS) / (WARPS / 4) / 8 * 8;

// Does not wait.
WL_INLINE bool barrier_passed(unsigned barrier, unsigned parity) {
  unsigned passed;
  asm volatile(
      "{ .reg .pred p; mbarrier.test_wait.parity.shared::cta.b64 p, [%1], %2;"
      "  selp.u32 %0, 1, 0, p; }"
      : "=r"(passed)
      : "r"(barrier), "r"(parity)
      : "memory");
  return passed;
}

// Two warps share each tensor core. The second starts later by about the time of its stores, and
// stays so, and then one multiplies while the other stores.
template <class Ring>
WL_INLINE void fall_behind(const Ring& ring) {
  ring.await_full();
  const unsigned start = clock();
  while ((unsigned)clock() - start < TILE_M * TILE_N / 8) __nanosleep(20);
}

WL_KERNEL_RESIDENT(COPIERS + WARPS * 32, RESIDENT)
mma_persistent_product(OPERAND_PARAMETERS, const TileGrid grid, const Schedule schedule,
                       OUTPUT_PARAMETERS) {
  WL_SHARED_BYTES(shared, 0);
  Ring<STAGE_ELEMENTS * ELEMENT_BYTES> ring{shared_address(shared), STAGES};
  const auto stage = [&] { return (element*)shared + ring.stage * STAGE_ELEMENTS; };
  const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);
#if TMA
  if (threadIdx.x == 32) prefetch_map(a_map), prefetch_map(b_map);
#endif
  ring.open(TMA ? 1 : COPIERS, WARPS);

  if (warp < COPIERS / 32) {
    if constexpr (WARPS * RESIDENT > 4)
      asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(COPYING_REGISTERS));
#if TMA
    if (warp > 0 || !is_elected()) return;
#endif
    bool started = false;
    for (unsigned turn = schedule.first_turn(), turns = schedule.turns(grid); turn < turns;) {
      Copier copier(grid, schedule.work(grid, turn), OPERAND_ARGUMENTS);
      if (!started && copier.k_left > 0) {
        copier.prefetch();
        wl_await_previous();
        schedule.open();
        started = true;
      }
      WL_NO_UNROLL for (; copier.k_left > 0; ring.advance()) {
        ring.await_empty();
        schedule.post(ring, turn);
        copier.copy_next(stage(), ring.full());
      }
      turn = schedule.turn_after(grid, turn);
    }
    schedule.close(grid, ring);
    if (!TMA) asm volatile("cp.async.wait_all;" ::: "memory");
  } else {
    if constexpr (WARPS * RESIDENT > 4)
      asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(MULTIPLYING_REGISTERS));
    wl_await_previous();
    if (warp >= COPIERS / 32 + 4 && grid.units > gridDim.x) fall_behind(ring);
    for (unsigned turn = 0; (turn = schedule.posted(ring, turn)) < schedule.turns(grid); ++turn) {
      const int steps = schedule.work(grid, turn).steps;
      if (steps <= 0) continue;
      WarpTile tile(warp - COPIERS / 32);
      Slab slab;
      ring.await_full();
      tile.read(slab, stage(), 0);
      // A stage is given back only in the next turn of the loop, after its last fragments have been
      // used. An arrival can overtake a read that is still queued, and so then could TMA's write.
      unsigned spent = 0;
      WL_NO_UNROLL for (int left = steps; left > 0; --left) {
        if (left < steps) barrier_arrive(spent, threadIdx.x % 32);
        const element* own = stage();
        spent = ring.empty();
        ring.advance();
        bool ready = false;  // asked early, so that the products hide the wait for the answer
        WL_UNROLL for (int index = 1; index < SLABS; ++index) {
          if (index == SLABS - 1) ready = barrier_passed(ring.full(), ring.parity);
          tile.add_and_read(slab, own, index);
        }
        if (left > 1 && !ready) ring.await_full();
        tile.add_and_read(slab, stage(), 0);  // what it reads after the last step is not used
      }
      barrier_arrive(spent, threadIdx.x % 32);
      // Found again, through a shuffle that the compiler cannot see past, to spare registers above.
      const Work work = schedule.work(grid, __shfl_sync(~0u, turn, 0));
#if STREAMS
      if (work.first_step + work.steps < grid.slice_steps) {
        schedule.publish(tile, warp - COPIERS / 32);
        continue;
      }
      schedule.collect(tile, warp - COPIERS / 32, work.first_step);
#endif
      tile.store(grid, work, Scales{}, OUTPUT_ARGUMENTS);
    }
  }
}
