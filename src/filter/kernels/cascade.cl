// The passes of a recursive filter: see cascade.hpp. A lane is one chunk of one line, and belongs
// to one thread, which has its state in registers. Samples come and go through a tile of STEPS for
// each of the block's lanes, so that neighbouring threads touch neighbouring memory.
//
// State k of lane (outer, chunk, inner) is at k lanes + (outer chunks + chunk) inner_count + inner.

#include "array/kernels/number.h"

#define STATES (SECTIONS * ORDER)
#define PITCH (STEPS + 1)

#if IN_REGISTERS
#define STATE(k) state[k]
#define STATE_LOOP WL_UNROLL
#else
#define STATE(k) ends[(k) * lanes + lane]
#define STATE_LOOP WL_NO_UNROLL
#endif

// With STORES, a chunk starts from the end of the one before, and stores its results. Else it
// starts from zero, and stores its end. `initial` and `final` are for whole lines; an offset of -1
// is none.
WL_KERNEL(THREADS)
filter_chunks(WL_GLOBAL const number* WL_RESTRICT source, wl_i64 source_offset,
              WL_GLOBAL number* WL_RESTRICT target, wl_i64 target_offset,
              WL_GLOBAL const number* initial, wl_i64 initial_offset, WL_GLOBAL number* final,
              wl_i64 final_offset, WL_GLOBAL number* ends,
              WL_GLOBAL const number* WL_RESTRICT coefficients, wl_i64 lanes, wl_i64 chunks,
              wl_i64 inner_count, wl_i64 samples, wl_i64 length) {
  WL_SHARED number tile[THREADS * PITCH];
  WL_SHARED wl_i64 starts[THREADS];  // of each lane's samples in the tile
  WL_SHARED int counts[THREADS];
  const int thread = wl_thread();
  const wl_i64 lane = wl_block() * THREADS + thread, lines = lanes / chunks;
  const wl_i64 inner = lane % inner_count, chunk = lane / inner_count % chunks;
  const wl_i64 outer = lane / inner_count / chunks, line = outer * inner_count + inner;
  const wl_i64 count = lane < lanes ? min(length, samples - chunk * length) : 0;

#if IN_REGISTERS
  number state[STATES];
#endif
  if (lane < lanes) {
    STATE_LOOP for (int k = 0; k < STATES; ++k) {
      STATE(k) = zero_number();
      if (chunk == 0 && initial_offset >= 0) STATE(k) = initial[initial_offset + k * lines + line];
      if (chunk > 0 && STORES) STATE(k) = ends[k * lanes + lane - inner_count];
    }
  }

#define OWNER (IS_ACROSS ? thread : (int)((unsigned)(i * THREADS + thread) / STEPS))
#define STEP (IS_ACROSS ? i : (int)((unsigned)(i * THREADS + thread) % STEPS))
#define PLACE (starts[OWNER] + STEP * (HAS_INNER ? inner_count : 1))
  WL_NO_UNROLL for (wl_i64 done = 0; done < length; done += STEPS) {
    const int steps = (int)min(max(count - done, (wl_i64)0), (wl_i64)STEPS);
    wl_barrier();
    starts[thread] = (outer * samples + chunk * length + done) * inner_count + inner;
    counts[thread] = steps;
    wl_barrier();
    number held[STEPS];
    STEP_LOOP for (int i = 0; i < STEPS; ++i) {
      held[i] = STEP < counts[OWNER] ? source[source_offset + PLACE] : zero_number();
    }
    STEP_LOOP for (int i = 0; i < STEPS; ++i) tile[OWNER * PITCH + STEP] = held[i];
    wl_barrier();
    SAMPLE_LOOP for (int step = 0; step < steps; ++step) {
      number x = tile[thread * PITCH + step];
      STATE_LOOP for (int section = 0; section < SECTIONS; ++section) {
        WL_GLOBAL const number* const b = coefficients + section * (2 * ORDER + 1);
        const number y = multiply_add(b[0], x, STATE(section * ORDER));
        STATE_LOOP for (int k = 1; k <= ORDER; ++k) {
          const number fed = k < ORDER ? multiply_add(b[k], x, STATE(section * ORDER + k % ORDER))
                                       : times(b[k], x);
          STATE(section * ORDER + k - 1) = multiply_add(negated(b[ORDER + k]), y, fed);
        }
        x = y;
      }
      if (STORES) tile[thread * PITCH + step] = x;
    }
    wl_barrier();
    if (STORES && target_offset >= 0) {
      STEP_LOOP for (int i = 0; i < STEPS; ++i) {
        if (STEP < counts[OWNER]) target[target_offset + PLACE] = tile[OWNER * PITCH + STEP];
      }
    }
  }

  if (lane >= lanes) return;
  STATE_LOOP for (int k = 0; k < STATES; ++k) {
    if (!STORES) ends[k * lanes + lane] = STATE(k);
    if (STORES && chunk == chunks - 1 && final_offset >= 0) {
      final[final_offset + k * lines + line] = STATE(k);
    }
  }
}
