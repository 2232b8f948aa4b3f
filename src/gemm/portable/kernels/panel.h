// Carries one operand of tiled.cl from global to shared memory, a panel at a time. A panel is
// TILE_K deep and PANEL(LINES) wide, where a line is a row of A or a column of B. Neighbouring
// threads read neighbouring packs, which lie along k or across it. In shared memory the lines of
// one k are adjacent; after each pack's worth of k comes a gap that spreads the stores over the
// banks. The file is included once for each operand, with PANEL(name) adding its prefix.
//
// With PANEL(GATHERS), a pack is one element, and `gathered` says where it is.

#define PANEL_WIDTH (PANEL(BYTES) / ELEMENT_BYTES)
#if PANEL(ALONG_K)
#define PANEL_RUN (TILE_K / PANEL_WIDTH)
#define PANEL_LINE(slot) ((slot) / PANEL_RUN)
#define PANEL_DEPTH(slot) ((slot) % PANEL_RUN * PANEL_WIDTH)
#else
#define PANEL_RUN (PANEL(LINES) / PANEL_WIDTH)
#define PANEL_LINE(slot) ((slot) % PANEL_RUN * PANEL_WIDTH)
#define PANEL_DEPTH(slot) ((slot) / PANEL_RUN)
#endif
#define PANEL_PACKS (PANEL(LINES) * TILE_K / PANEL_WIDTH)
#define PANEL_LOADS CEIL_DIV(PANEL_PACKS, THREADS)

typedef PACK(element, PANEL(BYTES)) PANEL(pack);

typedef struct {
  const WL_GLOBAL element* next;
  wl_i64 line_stride;
  wl_i64 k_stride;
  int lines_left;  // from this thread's first line to the end of the matrix
#if PANEL(GATHERS)
  wl_i64 line, k;  // this thread's first line, and the next panel's first k
#endif
  PANEL(pack) held[PANEL_LOADS];
} PANEL(reader);

// All sizes are powers of two, so this adds: offset(s * STEPS + i) = offset(s * STEPS) + offset(i).
WL_INLINE int PANEL(offset)(int depth) {
  return depth * PANEL(LINES) + (int)((wl_u32)depth / PANEL_WIDTH) * PANEL(GAP);
}

WL_INLINE int PANEL(takes_part)(void) {
  return PANEL_PACKS >= THREADS || wl_thread() < PANEL_PACKS;
}

WL_INLINE void PANEL(clear)(PANEL(reader) * reader) {
  WL_UNROLL for (int i = 0; i < PANEL_LOADS; ++i) {
    WL_UNROLL for (int v = 0; v < PANEL_WIDTH; ++v) reader->held[i].values[v] = zero_element();
  }
}

// `corner` is the element of the matrix at `line` and `k`.
WL_INLINE void PANEL(start)(PANEL(reader) * reader, const WL_GLOBAL element* corner, wl_i64 line,
                            wl_i64 k, wl_i64 line_stride, wl_i64 k_stride, wl_i64 lines_left) {
  const wl_u32 thread = wl_thread();
  reader->line_stride = PANEL_WIDTH > 1 && !PANEL(ALONG_K) ? 1 : line_stride;
  reader->k_stride = PANEL_WIDTH > 1 && PANEL(ALONG_K) ? 1 : k_stride;
  reader->next =
      corner + (PANEL_LINE(thread) * reader->line_stride + PANEL_DEPTH(thread) * reader->k_stride);
#if PANEL(GATHERS)
  reader->next = corner - (line * line_stride + k * k_stride);
  reader->line = line + PANEL_LINE(thread);
  reader->k = k;
#endif
  reader->lines_left =
      PANEL(takes_part)() ? (int)SMALLER(lines_left, PANEL(LINES)) - (int)PANEL_LINE(thread) : 0;
  PANEL(clear)(reader);
}

// Only the first panel after `start` or `clear` may be less than TILE_K deep: what it does not
// read is still zero.
WL_INLINE void PANEL(fetch)(PANEL(reader) * reader, int depth) {
  const int depth_left = depth - (int)PANEL_DEPTH((wl_u32)wl_thread());
  WL_UNROLL for (int i = 0; i < PANEL_LOADS; ++i) {
    const int line = PANEL_LINE(i * THREADS), step = PANEL_DEPTH(i * THREADS);
    const int is_inside = line < reader->lines_left && (depth == TILE_K || step < depth_left);
#if PANEL(GATHERS)
    // Outside any branch, so that the loads share their arithmetic and differ by a constant.
    int is_zero;
    const WL_GLOBAL element* source =
        gathered(reader->next, reader->line + line, reader->k + PANEL_DEPTH((wl_u32)wl_thread()),
                 step, &is_zero);
    reader->held[i].values[0] = is_zero || !is_inside ? zero_element() : *source;
#else
    if (is_inside) {
      const WL_GLOBAL element* source =
          reader->next + (line * reader->line_stride + step * reader->k_stride);
      reader->held[i].bits = *(const WL_GLOBAL BITS(PANEL(BYTES))*)source;
    }
#endif
  }
#if PANEL(GATHERS)
  reader->k += depth;
#else
  reader->next += depth * reader->k_stride;
#endif
}

WL_INLINE void PANEL(stash)(const PANEL(reader) * reader, WL_LOCAL number* panel) {
  if (!PANEL(takes_part)()) return;
  const wl_u32 thread = wl_thread();
  panel += PANEL(offset)(PANEL_DEPTH(thread)) + PANEL_LINE(thread);
  WL_UNROLL for (int i = 0; i < PANEL_LOADS; ++i) {
    WL_LOCAL number* target =
        panel + PANEL(offset)(PANEL_DEPTH(i * THREADS)) + PANEL_LINE(i * THREADS);
#if PANEL(ALONG_K) || PANEL_WIDTH < GROUP
    WL_UNROLL for (int v = 0; v < PANEL_WIDTH; ++v) {
      target[PANEL(ALONG_K) ? v * PANEL(LINES) : v] = PANEL(value)(reader->held[i].values[v]);
    }
#else
    WL_UNROLL for (int first = 0; first < PANEL_WIDTH; first += GROUP) {
      group numbers;
      WL_UNROLL for (int v = 0; v < GROUP; ++v) {
        numbers.values[v] = PANEL(value)(reader->held[i].values[first + v]);
      }
      *(WL_LOCAL bits_16*)(target + first) = numbers.bits;
    }
#endif
  }
}

#undef PANEL_WIDTH
#undef PANEL_RUN
#undef PANEL_LINE
#undef PANEL_DEPTH
#undef PANEL_PACKS
#undef PANEL_LOADS
#undef PANEL
