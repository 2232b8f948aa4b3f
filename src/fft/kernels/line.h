// Which line a slot of the tile holds, and how its elements are read and written: through the
// hooks, with the padding and the scale. This is all that ends.h asks of a GPU.

#if SOURCE_IS_REAL
typedef Real Source;
#define FROM_SOURCE(value) on_real_axis(value)
#else
typedef Complex Source;
#define FROM_SOURCE(value) (value)
#endif

#if RESULT_IS_REAL
#define TO_RESULT(z) (z).x
#else
#define TO_RESULT(z) (z)
#endif

#ifdef EPILOGUE_PARAMETERS
typedef epilogue_result Target;
#else
#define EPILOGUE_PARAMETERS
#define EPILOGUE_ARGUMENTS
#define NO_EPILOGUE
#if RESULT_IS_REAL
typedef Real Target;
#else
typedef Complex Target;
#endif
#endif

#ifndef PROLOGUE0_PARAMETERS
#define PROLOGUE0_PARAMETERS
#define PROLOGUE0_ARGUMENTS
#define NO_PROLOGUE
#endif

#ifndef BRIDGE_PARAMETERS
#define BRIDGE_PARAMETERS
#define BRIDGE_ARGUMENTS
#define NO_BRIDGE
#endif

#define HOOK_PARAMETERS PROLOGUE0_PARAMETERS BRIDGE_PARAMETERS EPILOGUE_PARAMETERS
#define LINE_PARAMETERS const Line* line HOOK_PARAMETERS
#define LINE line PROLOGUE0_ARGUMENTS BRIDGE_ARGUMENTS EPILOGUE_ARGUMENTS
#define FIRST_WEIGHT line->first_weight

#if HAS_INNER
#define HOOK_INDICES(i) line->outer, i, line->inner
#else
#define HOOK_INDICES(i) 0, line->outer, i
#endif

typedef struct {
  // The same for all lines.
  WL_GLOBAL const Source* source;
  WL_GLOBAL Complex* work;
  WL_GLOBAL Target* target;
  WL_GLOBAL const Complex* tables;
  wl_i64 source_step, work_step, target_step;
  Position given;
  Real scale, bridge_scale, first_weight;

  wl_i64 outer, inner;
  Position part;  // element e of the tile is element part + e PARTS of the whole signal or spectrum
  wl_i64 source_start, work_start, target_start;
  int is_stored;  // a slot with no line of its own repeats another, and stores nothing
} Line;

WL_INLINE int is_own_mirror(Position part) { return part == 0 || 2 * part == PARTS; }

WL_INLINE wl_i64 start_of(const Line* line, const Addressing* addressing) {
  return addressing->offset + line->outer * addressing->outer + line->inner * addressing->inner;
}

// Neighbouring slots take neighbouring inner positions, then parts, then outer positions. Where
// bins go in pairs, the second half of the slots has the parts that mirror those of the first.
WL_INLINE void locate(Line* line, unsigned slot, const Job* job) {
  const unsigned own_slots = IS_MIRRORED ? SLOTS / 2 : SLOTS;
  const Count parts = IS_MIRRORED ? PARTS / 2 + 1 : KEPT_PARTS;
  Count number = (Count)wl_block() * own_slots + (IS_MIRRORED ? slot % own_slots : slot);
  line->is_stored = SLOTS == 1 || number < (Count)job->count;
  if (!line->is_stored) number = (Count)job->count - 1;
  line->inner =
      HAS_INNER ? number % (Count)job->inner + (PARTS > 1 ? (Count)job->first_inner : 0) : 0;
  if (HAS_INNER) number /= (Count)job->inner;
  line->outer = number / parts + (PARTS > 1 ? (Count)job->first_outer : 0);
  Count part = KEPT_PART(number % parts);
  if (IS_MIRRORED && slot >= own_slots) {
    if (is_own_mirror((Position)part)) line->is_stored = 0;
    part = (PARTS - part) % PARTS;
  }
  line->part = (Position)part;
  line->source_start = start_of(line, &job->source);
  line->work_start = start_of(line, &job->work) + (wl_i64)WORK_POSITION(part) * line->work_step;
  line->target_start = start_of(line, &job->target);
}

WL_INLINE Complex table_entry(const Line* line, Position index) { return line->tables[index]; }

WL_INLINE Complex get_complex(Position i, LINE_PARAMETERS) {
  if (IS_PADDED && i >= line->given) return complex_zero();
#ifdef NO_PROLOGUE
  return FROM_SOURCE(line->source[line->source_start + i * line->source_step]);
#else
  return FROM_SOURCE(prologue0(HOOK_INDICES(i) PROLOGUE0_ARGUMENTS));
#endif
}

WL_INLINE Real get_real(Position i, LINE_PARAMETERS) { return get_complex(i, LINE).x; }

WL_INLINE Complex get_neighbours(Position m, LINE_PARAMETERS) {
#if SOURCE_HAS_ALIGNED_PAIRS
  if (IS_PADDED && 2 * m >= line->given) return complex_zero();
  return ((WL_GLOBAL const Complex*)(line->source + line->source_start))[m];
#else
  return complex_of(get_real(2 * m, LINE), get_real(2 * m + 1, LINE));
#endif
}

WL_INLINE Target stored_value(Position i, Complex z, LINE_PARAMETERS) {
#ifdef NO_EPILOGUE
  return TO_RESULT(scaled(z, line->scale));
#else
  return epilogue(TO_RESULT(scaled(z, line->scale)), HOOK_INDICES(i) EPILOGUE_ARGUMENTS);
#endif
}

WL_INLINE void put_complex(Position i, Complex z, LINE_PARAMETERS) {
  line->target[line->target_start + i * line->target_step] = stored_value(i, z, LINE);
}

WL_INLINE void put_real(Position i, Real x, LINE_PARAMETERS) {
  put_complex(i, on_real_axis(x), LINE);
}

WL_INLINE void put_neighbours(Position m, Complex z, LINE_PARAMETERS) {
#if TARGET_HAS_ALIGNED_PAIRS
  ((WL_GLOBAL Complex*)(line->target + line->target_start))[m] =
      complex_of(stored_value(2 * m, z, LINE), stored_value(2 * m + 1, swapped(z), LINE));
#else
  put_real(2 * m, z.x, LINE);
  put_real(2 * m + 1, z.y, LINE);
#endif
}

// What a forward transform would store at k, and the work after it make of that.
WL_INLINE Complex bridged(Position k, Complex z, LINE_PARAMETERS) {
#ifdef NO_BRIDGE
  return scaled(z, line->bridge_scale);
#else
  return bridge(scaled(z, line->bridge_scale), HOOK_INDICES(k) BRIDGE_ARGUMENTS);
#endif
}
