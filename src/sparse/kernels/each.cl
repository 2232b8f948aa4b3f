// A pass of the set-up: a thread for each item.

#include "device.h"
#include "generated/pass.h"

WL_KERNEL(THREADS) each(wl_i64 count PASS_PARAMETERS) {
  const wl_i64 i = wl_block() * THREADS + wl_thread();
  if (i < count) VISIT(i);
}
