// A phase of divide and conquer, with a thread for each task.
#include "common.h"

#if IS_DOUBLE
#define EPSILON 0x1p-52
#else
#define EPSILON 0x1p-23f
#endif

#include "merge.h"

WL_KERNEL(THREADS)
merge(MATRICES(const real, band), MATRICES(real, reals), MATRICES(int, integers),
      MATRICES(int, status), MATRICES(real, vectors), MATRICES(real, mixing),
      MATRICES(real, product), MergeJob job, wl_i64 items) {
  const wl_i64 index = wl_block() * THREADS + wl_thread(), item = index / job.tasks;
  wl_await_previous();
  if (item >= items) return;
  Merge m;
  m.diagonal = ITEM_OF(band, item);
  m.beside = m.diagonal + band.row;
  m.reals = ITEM_OF(reals, item);
  m.integers = ITEM_OF(integers, item);
  m.status = ITEM_OF(status, item);
  m.vectors = ITEM_OF(vectors, item);
  m.mixing = ITEM_OF(mixing, item);
  m.product = ITEM_OF(product, item);
  m.vectors_at = vectors;
  m.mixing_at = mixing;
  m.product_at = product;
  m.pitch = job.order;
  const MergeJob own = job;
  run_task(&m, &own, (int)(index - item * job.tasks));
}
