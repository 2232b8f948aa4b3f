// The steps that a pass is written in; gpu/passes.hpp says what each does. A sweep's threads take
// its items in turn. An item is number b of a slot's line, and has RADIX values v[r].

// clang-format off
#define EACH WL_UNROLL for (int r = 0; r < RADIX; ++r)

// Across the lines, neighbouring threads take neighbouring slots. Else they go along one line.
// If `order` is not negative, they take the items that are listed from there.
// `visit` counts the earlier sweeps of the same stage. It hides that they had the same twiddles,
// which the compiler would otherwise keep, and spill.
#define BEGIN_SWEEP(radix, slots, count, is_across, order, visit)                          \
  for (unsigned first = 0; first < (slots) * (count); first += THREADS) {                  \
    const unsigned turn = first + (unsigned)wl_thread();                                   \
    const unsigned item = order < 0 ? turn : orders[order + turn];                         \
    if ((order < 0 && first + THREADS <= (slots) * (count)) || item < (slots) * (count)) { \
      enum { RADIX = radix };                                                              \
      WL_GLOBAL const Complex* const fresh_tables = tables + (visit) * (int)job.zero;      \
      const unsigned slot = (slots) == 1 ? 0 : is_across ? item % (slots) : item / (count); \
      const unsigned b = (slots) == 1 ? item : is_across ? item / (slots) : item % (count); \
      Complex v[RADIX];                                                                    \
      locate(line, slot, &job);

// v[r] is element ELEMENT of the line in the tile, and has PLACE there.
#define HOLD(first_element, element_step, first_place, place_step)                         \
      enum { ELEMENT_STEP = element_step, PLACE_STEP = place_step };                       \
      const int element = (int)(first_element);                                            \
      const int place = (int)(slot * SLOT_PITCH + (first_place));                          \
      {
#define ELEMENT (element + r * ELEMENT_STEP)
#define PLACE (place + r * PLACE_STEP)
#define POSITION (line->part + (Position)ELEMENT * PARTS)
// A padded signal is held by the first stage, whose value r is in the r-th part of it. So for most
// values this is known before the kernel runs.
#define IS_POINT                                                                           \
  (SIZE <= POINTS || ((Position)r * ELEMENT_STEP * PARTS < POINTS &&                       \
                      ((ELEMENT_STEP > 0 && (Position)(r + 1) * ELEMENT_STEP * PARTS <= POINTS) || \
                       POSITION < POINTS)))

// v[0] and v[1] are entries k and POINTS - k. Within one line, the lower one's item takes both.
#define HOLD_PAIR(place_of)                                                                \
      const Position k = line->part + (Position)b * PARTS;                                 \
      const int is_one_line = is_own_mirror(line->part);                                   \
      const unsigned mirror = k == 0 ? 0 : (unsigned)((POINTS - k) / PARTS);               \
      const int place = (int)(slot * SLOT_PITCH + place_of(b));                            \
      const int PLACE_STEP =                                                               \
          (int)((is_one_line ? slot : slot + SLOTS / 2) * SLOT_PITCH + place_of(mirror)) - place; \
      if (!is_one_line || 2 * k <= POINTS) {
#define BIN (r == 0 ? k : POINTS - k)

#define END_SWEEP } } }

#define SKIP_SPARE_SLOTS if (!line->is_stored) continue;
// In reverse, so that entry 0 replaces its own mirror.
#define EACH_IN_REVERSE WL_UNROLL for (int r = RADIX - 1; r >= 0; --r)
#if HELD == 0
#define GET EACH v[r] = tile[PLACE];
#define PUT EACH_IN_REVERSE tile[PLACE] = v[r];
#else
// The line stays in `held`. Between two sweeps, one part of the values in one window of the places
// changes hands in each round. `near` is a place in the same window as that of value r.
#define OWN (first / THREADS * RADIX + r)
#define GET EACH v[r] = held[OWN];
#define PUT EACH held[OWN] = v[r];
#define IS_IN_WINDOW(near) (WINDOWS == 1 || (unsigned)((near) - window * WINDOW) < WINDOW)
#define IN_WINDOW ((WL_LOCAL Real*)tile)[PLACE - window * WINDOW]
#define BEGIN_ROUNDS                                                                       \
  WL_UNROLL for (int part = 0; part < 2; ++part) {                                         \
    Real received[HELD];                                                                   \
    WL_UNROLL for (int i = 0; i < HELD; ++i) received[i] = 0;                              \
    WL_UNROLL for (int window = 0; window < WINDOWS; ++window) {                           \
      wl_barrier();
#define SEND(near) \
  EACH_IN_REVERSE if (IS_IN_WINDOW(near)) IN_WINDOW = part ? held[OWN].y : held[OWN].x;
#define RECEIVE(near) EACH if (IS_IN_WINDOW(near)) received[OWN] = IN_WINDOW;
#define END_ROUNDS                                                                         \
    }                                                                                      \
    WL_UNROLL for (int i = 0; i < HELD; ++i) {                                             \
      held[i] = part ? complex_of(held[i].x, received[i]) : complex_of(received[i], held[i].y); \
    }                                                                                      \
  }
#endif

#if PREFETCH_DISTANCE > 0 && SOURCE_IS_DENSE && !HAS_INNER && defined(NO_PROLOGUE)
#define PREFETCH                                                                           \
  if (wl_block() + PREFETCH_DISTANCE < job.count) {                                        \
    WL_GLOBAL const Source* const next =                                                   \
        source + (job.source.offset + (wl_block() + PREFETCH_DISTANCE) * job.source.outer); \
    const int step = 128 / sizeof(Source);                                                 \
    WL_NO_UNROLL for (int i = wl_thread() * step; i < line->given; i += THREADS * step) {  \
      asm volatile("prefetch.global.L2 [%0];" ::"l"(next + i));                            \
    }                                                                                      \
  }
#else
#define PREFETCH
#endif

#define READ_SIGNAL EACH v[r] = IS_POINT ? read_signal(POSITION, LINE) : complex_zero();
#define READ_SPECTRUM EACH v[r] = IS_POINT ? read_spectrum(POSITION, LINE) : complex_zero();
#define READ_BINS EACH v[r] = read_bin(BIN, LINE);
#define WRITE_SIGNAL if (line->is_stored) { EACH if (IS_POINT) write_signal(POSITION, v[r], LINE); }
#if HALVED_ROWS > 0
#define WRITE_SPECTRUM \
  if (line->is_stored) { EACH write_halved(POSITION, v[r], line->part % HALVED_ROWS, HALVED_ROWS, LINE); }
#else
#define WRITE_SPECTRUM \
  if (line->is_stored) { EACH if (IS_POINT) write_spectrum(POSITION, v[r], LINE); }
#endif
#define WRITE_BINS if (line->is_stored) { EACH write_bin(BIN, v[r], LINE); }

#define WORK line->work[line->work_start + (wl_i64)ELEMENT * WORK_WEIGHT * line->work_step]
#if HALVED_ROWS > 0 && LEVEL == 0
// Only the real part of the signal is used, so a row can stand in for its mirror by counting twice.
#define READ_WORK \
  EACH v[r] = 2 * ELEMENT < HALVED_ROWS ? scaled(WORK, ELEMENT == 0 ? 1 : 2) : complex_zero();
#define WRITE_WORK if (line->is_stored) { EACH if (2 * ELEMENT < HALVED_ROWS) WORK = v[r]; }
#else
#define READ_WORK EACH v[r] = WORK;
#define WRITE_WORK if (line->is_stored) { EACH WORK = v[r]; }
#endif

#define EXCHANGE(is_backward) exchange_pair(line, k, v, is_backward);

#define BRIDGE EACH if (IS_POINT) v[r] = bridged(POSITION, v[r], LINE);
#define BRIDGE_BIN(k, z) as_bin(line, k, bridged(k, as_bin(line, k, z), LINE))
#define BRIDGE_BINS EACH v[r] = BRIDGE_BIN(BIN, v[r]);
#define BRIDGE_HALF                                                                        \
  v[0] = 2 * k <= POINTS ? BRIDGE_BIN(k, v[0]) : conjugated(BRIDGE_BIN(POINTS - k, v[1])); \
  v[1] = conjugated(v[0]);

#define TWIDDLE(table, span, multiplies, is_backward)                                      \
  if (span > 1) {                                                                          \
    WL_GLOBAL const Complex* const column = fresh_tables + (table);                        \
    WL_UNROLL for (int r = 1; r < RADIX; ++r) {                                            \
      v[r] = times_factor(v[r], twiddle(column, r, span, multiplies), is_backward);   \
    }                                                                                      \
  }
#define FORWARD(radix, table, span, multiplies)                                            \
  butterfly##radix(v);                                                                     \
  TWIDDLE(table, span, multiplies, 0)
#define BACKWARD(radix, table, span, multiplies)                                           \
  TWIDDLE(table, span, multiplies, 1)                                                      \
  EACH v[r] = swapped(v[r]);                                                               \
  butterfly##radix(v);                                                                     \
  EACH v[r] = swapped(v[r]);

#define TWIST(is_backward) {                                                               \
    const Position column = (Position)TWIST_COLUMN((Count)line->part);                     \
    const Complex root = root_at(line, TWIST_ROOTS, TWIST_ROOTS_LOW_BITS, element * column); \
    EACH v[r] = times_factor(                                                              \
        v[r], r == 0 ? root : times(root, tables[TWISTS + (Position)r * TWIST_COLUMNS + column]), \
        is_backward);                                                                      \
  }

// These two may learn their direction as they run, so they conjugate by a choice of sign.
#define TIMES_ENTRY(index, is_backward) {                                                  \
    const Complex factor = fresh_tables[index];                                            \
    v[r] = times(v[r], complex_of(factor.x, is_backward ? -factor.y : factor.y));          \
  }
#define CHIRP(is_backward) \
  EACH if (IS_POINT) TIMES_ENTRY(CHIRPS + POSITION, is_backward) else v[r] = complex_zero();
#define FILTER(is_backward) \
  EACH TIMES_ENTRY(FILTERS + line->part * (SIZE / PARTS) + ELEMENT, is_backward)

// Element 0 waits just past the others. It is added to every result by way of their first bin.
#define RADER(is_backward) {                                                               \
    const Complex total = v[0];                                                            \
    FILTER(is_backward)                                                                    \
    if (element == 0) {                                                                    \
      const unsigned zero_place = slot * SLOT_PITCH + ORDERED_PLACE((unsigned)SIZE);       \
      v[0] = plus(v[0], tile[zero_place]);                                                 \
      tile[zero_place] = plus(tile[zero_place], total);                                    \
    }                                                                                      \
  }
#define RADER_PLACE(i) ORDERED_PLACE(((WL_GLOBAL const unsigned*)(tables + LOGARITHMS))[i])
#define RADER_SIGNAL_PLACE(j) RADER_PLACE(j)
#define RADER_SPECTRUM_PLACE(k) RADER_PLACE(POINTS + (k))
// clang-format on

// A product costs less than a load, and leaves the cache to the data. So a long transform reads
// only rows 1 to 3 and every fourth, and `multiplies` those for the others.
WL_INLINE Complex twiddle(WL_GLOBAL const Complex* column, int r, int span, int multiplies) {
  if (!multiplies || r < 4 || r % 4 == 0) return column[(r - 1) * span];
  return times(column[(r - r % 4 - 1) * span], column[(r % 4 - 1) * span]);
}
