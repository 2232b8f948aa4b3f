// A ring of buffers in shared memory between the warps that load and those that multiply.
// Each stage has a barrier that says it is full, and one that says it is empty (PTX ISA: mbarrier).
#ifndef WL_GEMM_RING_CUH
#define WL_GEMM_RING_CUH

WL_INLINE void barrier_init(unsigned barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier), "r"(arrivals));
}

WL_INLINE void barrier_wait(unsigned barrier, unsigned parity) {
  unsigned done;
  do {
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;"
        "  selp.u32 %0, 1, 0, p; }"
        : "=r"(done)
        : "r"(barrier), "r"(parity)
        : "memory");
  } while (!done);
}

WL_INLINE void barrier_expect(unsigned barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "r"(bytes)
               : "memory");
}

// The whole warp calls it, and arrives once.
WL_INLINE void barrier_arrive(unsigned barrier, unsigned lane) {
  asm volatile(
      "{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mbarrier.arrive.shared::cta.b64 _, [%0]; }" ::"r"(
          barrier),
      "r"(lane)
      : "memory");
}

// A thread's place in a ring of stages of BYTES. The barriers lie after the last stage.
template <int BYTES>
struct Ring {
  unsigned base, stages;
  unsigned stage = 0, parity = 0;

  __device__ unsigned data() const { return base + stage * BYTES; }
  __device__ unsigned full() const { return base + stages * BYTES + stage * 16; }
  __device__ unsigned empty() const { return full() + 8; }
  __device__ unsigned end() const { return base + stages * (BYTES + 16); }
  __device__ void await_full() const { barrier_wait(full(), parity); }
  __device__ void await_empty() const { barrier_wait(empty(), parity ^ 1); }
  __device__ void advance() {
    if (++stage == stages) stage = 0, parity ^= 1;
  }

  // Every thread of the block calls this first.
  __device__ void open(int fillers, int emptiers) const {
    if (threadIdx.x < stages) {
      const Ring own{base, stages, threadIdx.x};
      barrier_init(own.full(), fillers);
      barrier_init(own.empty(), emptiers);
      asm volatile("fence.mbarrier_init.release.cluster;\n fence.proxy.async.shared::cta;" ::
                       : "memory");
    }
    __syncthreads();
  }
};

#endif
