// TMA, the tensor memory accelerator of sm_90, copies boxes of a tensor to and from shared memory
// (PTX ISA: cp.async.bulk.tensor).
#ifndef WL_GEMM_TMA_CUH
#define WL_GEMM_TMA_CUH

struct __align__(64) TensorMap {
  wl_u64 opaque[16];
};

// True in one lane of a warp, the same each time. ptxas then keeps a copy's operands in uniform
// registers, where after a test of the lane it would loop over the lanes' values.
WL_INLINE bool is_elected() {
  unsigned elected;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }"
               : "=r"(elected));
  return elected;
}

WL_INLINE void prefetch_map(const TensorMap& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

// Brings a box into the L2 cache. All writes pass through that, so this may come before the wait
// for the previous kernel.
WL_INLINE void prefetch_box(const TensorMap& map, int x, int y, int z) {
  asm volatile("cp.async.bulk.prefetch.tensor.3d.L2.global [%0, {%1, %2, %3}];" ::"l"(&map), "r"(x),
               "r"(y), "r"(z)
               : "memory");
}

WL_INLINE void load_box(unsigned target, const TensorMap& map, int x, int y, int z,
                        unsigned barrier) {
  asm volatile(
      "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3, %4}], [%5];" ::"r"(target),
      "l"(&map), "r"(x), "r"(y), "r"(z), "r"(barrier)
      : "memory");
}

// The same for a box that nothing will read again, which is then the first to leave the L2 cache.
WL_INLINE void stream_box(unsigned target, const TensorMap& map, int x, int y, int z,
                          unsigned barrier) {
  asm volatile(
      "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
      "  cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".L2::cache_hint [%0], [%1, {%2, %3, %4}], [%5], policy; }" ::"r"(target),
      "l"(&map), "r"(x), "r"(y), "r"(z), "r"(barrier)
      : "memory");
}

// Loads to the same place in each block of the cluster whose rank is a bit of `blocks`.
WL_INLINE void multicast_box(unsigned target, const TensorMap& map, int x, int y, int z,
                             unsigned barrier, unsigned short blocks) {
  asm volatile(
      "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3, %4}], [%5], %6;" ::"r"(target),
      "l"(&map), "r"(x), "r"(y), "r"(z), "r"(barrier), "h"(blocks)
      : "memory");
}

WL_INLINE void store_box(const TensorMap& map, int x, int y, int z, unsigned source) {
  asm volatile(
      "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%0, {%1, %2, %3}], [%4];" ::"l"(&map),
      "r"(x), "r"(y), "r"(z), "r"(source)
      : "memory");
}

// Ends a group of this thread's stores, which may be empty.
WL_INLINE void commit_box_stores() { asm volatile("cp.async.bulk.commit_group;" ::: "memory"); }

// Waits until all but the last PENDING of those groups have read their boxes.
template <int PENDING>
WL_INLINE void await_box_reads() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(PENDING) : "memory");
}

#endif
