// Many iterations of CG with a diagonal preconditioner in one cooperative launch, for a system that
// fits on the chip. A thread owns one row: its WIDTH entries are in shared memory, and its parts of
// the vectors in registers. Threads publish z and p, from which their neighbours form the next p,
// so an iteration needs only the two barriers of its sums.

#include "../device.h"
#include "../sums.h"
#include "cg.h"

struct __align__(2 * sizeof(number) > 16 ? 16 : 2 * sizeof(number)) Published {
  number z, p;
};

// Replaces the item's first COUNT sums by their totals over the grid. `turn` counts the calls.
template <int COUNT>
WL_INLINE void sum_over_grid(Item* item, number* shared, number* partials, unsigned* arrivals,
                             unsigned turn) {
  __shared__ number totals[2];
  number* own = partials + (turn % 2) * 2 * gridDim.x;
  sum_over_block(item->sums, COUNT, shared);
  if (threadIdx.x < 32) {
    if (threadIdx.x == 0) {
      for (int k = 0; k < COUNT; ++k) own[2 * blockIdx.x + k] = item->sums[k];
      asm volatile("red.release.gpu.add.u32 [%0], 1;" ::"l"(arrivals) : "memory");
    }
    unsigned arrived;
    do {
      asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(arrived) : "l"(arrivals) : "memory");
    } while (arrived < (turn + 1) * gridDim.x);
    number sums[COUNT];
    for (int k = 0; k < COUNT; ++k) sums[k] = zero_number();
    WL_UNROLL for (int round = 0; round < WARPS_OF_BLOCKS; ++round) {
      const unsigned block = 32 * round + threadIdx.x;
      for (int k = 0; k < COUNT; ++k) {
        if (block < gridDim.x) sums[k] = plus(sums[k], own[2 * block + k]);
      }
    }
    for (int k = 0; k < COUNT; ++k) {
      const number total = sum_over_warp(sums[k]);
      if (threadIdx.x == 0) totals[k] = total;
    }
  }
  __syncthreads();
  for (int k = 0; k < COUNT; ++k) item->sums[k] = totals[k];
}

WL_KERNEL_RESIDENT(THREADS, 1)
resident_cg(wl_i64 n, int iterations, const wl_i64* starts, const wl_i32* columns,
            const number* values, const number* inverse, int has_weights, const real* weights,
            number* all_x, number* all_r, number* all_p, Published* published, Scalars* scalars,
            number* partials, unsigned* arrivals) {
  WL_SHARED_BYTES(memory, 0);
  __shared__ number shared[SUM_SPACE(2)];
  number* own_values = (number*)memory + threadIdx.x;
  int* own_columns = (int*)((number*)memory + WIDTH * THREADS) + threadIdx.x;
  Item item;
  item.s = *scalars;
  if (!item.s.control.active) return;

  // A thread past the last row has zeros, and an empty slot points to the thread's own row.
  const wl_i64 row = wl_block() * THREADS + threadIdx.x, all = wl_blocks() * THREADS;
  const bool has_row = row < n;
  const wl_i64 start = has_row ? starts[row] : 0, end = has_row ? starts[row + 1] : 0;
  for (int k = 0; k < WIDTH; ++k) {
    own_values[k * THREADS] = start + k < end ? values[start + k] : zero_number();
    own_columns[k * THREADS] = start + k < end ? columns[start + k] : (int)row;
  }
  const number d = has_row ? inverse[row] : zero_number();
  const real weight = has_row && has_weights ? weights[row] : (real)1;
  number x = has_row ? all_x[row] : zero_number(), r = has_row ? all_r[row] : zero_number();
  number p = has_row ? all_p[row] : zero_number(), q;
  item.i = 0;
  item.sums[0] = zero_number();
  published[row] = {times(d, r), p};
  Finish finish = {item.sums, &item.s, nullptr};
  unsigned turn = 0;
  sum_over_grid<1>(&item, shared, partials, arrivals, turn++);

  for (int iteration = 0; iteration < iterations && item.s.control.active; ++iteration) {
    const Published* theirs = published + (iteration % 2) * all;
    item.product = item.sums[0] = zero_number();
    WL_UNROLL for (int k = 0; k < WIDTH; ++k) {
      const Published other = theirs[own_columns[k * THREADS]];
      item.product = multiply_add(own_values[k * THREADS],
                                  multiply_add(item.s.beta, other.p, other.z), item.product);
    }
    x = multiply_add(item.s.alpha, p, x);
    p = multiply_add(item.s.beta, p, times(d, r));
    cg_product(&item, &p, &q);
    sum_over_grid<1>(&item, shared, partials, arrivals, turn++);
    cg_product_finish(&finish);
    if (!item.s.control.active) break;

    item.sums[0] = item.sums[1] = zero_number();
    cg_update(&item, 1, 0, &d, 1, &weight, &q, &r);
    published[(1 - iteration % 2) * all + row] = {times(d, r), p};
    sum_over_grid<2>(&item, shared, partials, arrivals, turn++);
    cg_update_finish(&finish);
  }
  if (has_row) all_x[row] = x, all_r[row] = r, all_p[row] = p;
  if (row != 0) return;
  scalars->control = item.s.control;
  scalars->alpha = item.s.alpha, scalars->beta = item.s.beta, scalars->rho = item.s.rho;
}
