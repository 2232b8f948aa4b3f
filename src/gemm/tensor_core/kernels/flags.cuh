// Flags between blocks, in workspace that nobody has cleared. A flag is up while it holds the
// launch's ticket, which is unlike anything that the memory may have held before.
#ifndef WL_GEMM_FLAGS_CUH
#define WL_GEMM_FLAGS_CUH

WL_INLINE void raise_flag(unsigned long long* flag, wl_u64 ticket) {
  asm volatile("st.release.gpu.u64 [%0], %1;" ::"l"(flag), "l"(ticket) : "memory");
}

WL_INLINE void await_flag(const unsigned long long* flag, wl_u64 ticket) {
  for (wl_u64 held = ~ticket; held != ticket;)
    asm volatile("ld.acquire.gpu.u64 %0, [%1];" : "=l"(held) : "l"(flag) : "memory");
}

// Its last reader must, so that a recorded launch can be replayed with the same ticket.
WL_INLINE void clear_flag(unsigned long long* flag, wl_u64 ticket) { *flag = ~ticket; }

#endif
