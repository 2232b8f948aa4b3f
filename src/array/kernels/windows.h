// A window is shared memory that holds a port's elements for all the rows of a block, which are
// adjacent. It is filled or drained in chunks of 16 bytes wherever the rows start, so each byte has
// the same place in its chunk there as in global memory.

#define MISALIGNMENT(pointer) ((int)((size_t)(pointer) & 15))
#define MOST_TURNS 16  // the chunks of a window for each thread: see fusion/windows.cpp

// The bytes from `first` up to `last` are the whole chunks from `head` up to `tail`, and two ends.
typedef struct {
  int first, head, tail, last;
} Chunks;

WL_INLINE Chunks chunks_of(int first, int bytes) {
  const int last = first + bytes, head = min((first + 15) & ~15, last);
  const Chunks chunks = {first, head, max(last & ~15, head), last};
  return chunks;
}

// These run `statement` for each of the thread's chunks, `at` bytes after its first, or for each of
// its bytes of the ends.
#define OWN_CHUNK (chunks.head + 16 * wl_thread())
#define EACH_CHUNK(statement)                                                          \
  WL_UNROLL for (int turn = 0; turn < MOST_TURNS; ++turn) {                            \
    const int at = 16 * THREADS * turn;                                                \
    if (at < WINDOW_LENGTH * element_bytes && at < chunks.tail - OWN_CHUNK) statement; \
  }
#define EACH_END_BYTE(statement)                                     \
  WL_NO_UNROLL for (int n = wl_thread(); n < 32; n += THREADS) {     \
    const int at = n < 16 ? chunks.first + n : chunks.tail + n - 16; \
    if (at < (n < 16 ? chunks.head : chunks.last)) statement;        \
  }

WL_INLINE void fill_window(WL_LOCAL wl_u8* window, WL_GLOBAL const wl_u8* from, int length,
                           const int element_bytes) {
  const Chunks chunks = chunks_of(MISALIGNMENT(from), length * element_bytes);
  from -= chunks.first;
  WL_GLOBAL const wl_u8* source = from + OWN_CHUNK;
#if defined(WL_CUDA) && WL_PTX >= 80
  wl_u32 target = (wl_u32)__cvta_generic_to_shared(window + OWN_CHUNK);
  asm("" : "+r"(target), "+l"(source));  // or each chunk computes its addresses anew
  EACH_CHUNK(asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(target + at),
                          "l"(source + at)))
  EACH_END_BYTE(window[at] = from[at])
#else
  uint4 held[MOST_TURNS];
  EACH_CHUNK(held[turn] = *(WL_GLOBAL const uint4*)(source + at))
  EACH_END_BYTE(window[at] = from[at])
  EACH_CHUNK(*(WL_LOCAL uint4*)(window + OWN_CHUNK + at) = held[turn])
#endif
}

WL_INLINE void await_windows(void) {
#if defined(WL_CUDA) && WL_PTX >= 80
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
  wl_barrier();
}

WL_INLINE void drain_window(WL_LOCAL const wl_u8* window, WL_GLOBAL wl_u8* to, int length,
                            const int element_bytes) {
  const Chunks chunks = chunks_of(MISALIGNMENT(to), length * element_bytes);
  to -= chunks.first;
  EACH_CHUNK(*(WL_GLOBAL uint4*)(to + OWN_CHUNK + at) =
                 *(WL_LOCAL const uint4*)(window + OWN_CHUNK + at))
  EACH_END_BYTE(to[at] = window[at])
}

// For the lists of ports. FIRST(port) is the team's row in the window.
#define WINDOW_START(port) (BASE(port) + block_start)
#define ENTER_WINDOW(port, dtype, access, word)                                               \
  origin[port] = 0;                                                                           \
  WL_LOCAL wl_##dtype* const window##port =                                                   \
      (WL_LOCAL wl_##dtype*)(windows + WINDOW_AT_##port + MISALIGNMENT(WINDOW_START(port))) + \
      row_in_block * row_length;
#define FILL_WINDOW(port, dtype, access, word)                                        \
  fill_window(windows + WINDOW_AT_##port, (WL_GLOBAL const wl_u8*)WINDOW_START(port), \
              block_length, sizeof(wl_##dtype));
#define DRAIN_WINDOW(port, dtype, access, word)                                                \
  drain_window(windows + WINDOW_AT_##port, (WL_GLOBAL wl_u8*)WINDOW_START(port), block_length, \
               sizeof(wl_##dtype));
