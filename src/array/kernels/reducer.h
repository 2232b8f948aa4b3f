// One reducer of reduce.cl: its state, and how that starts, takes an element, merges with another,
// is joined across a team, and gives a result. The names end in the number REDUCER, and the file is
// included once for each. States go by pointer, because Mesa 25 loses a store that only the copy of
// a struct reads.
//
// A mean has one or two sums beside the plain one, of elements that are scaled down or up, for
// when the plain one leaves the range of its type (Blue, 1978).

#define OWN(name) WL_PASTE(name, REDUCER)
#define VALUE WL_PASTE(wl_, VALUE_TYPE)
#define FUNCTION(name) WL_PASTE(wl_##name##_, VALUE_TYPE)
#define IS_MEAN (KIND == MEAN || KIND == MEAN_SQUARE || KIND == ROOT_MEAN_SQUARE)
#define SQUARES (KIND == MEAN_SQUARE || KIND == ROOT_MEAN_SQUARE)

typedef struct {
  VALUE value;
#if KIND == INDEXED
  place position;
#elif KIND == PRODUCT
  wl_i64 exponent;
#elif IS_MEAN
  VALUE large;
#endif
#if KIND == ROOT_MEAN_SQUARE
  VALUE small;
#endif
} OWN(Fields);

typedef union {
  OWN(Fields) of;
  wl_u32 word[sizeof(OWN(Fields)) / 4];
} OWN(State);

WL_INLINE void OWN(start)(OWN(State) * a) {
  a->of.value = IDENTITY;
#if KIND == INDEXED
  a->of.position = (place)(~(count)0 >> 1);
#elif KIND == PRODUCT
  a->of.exponent = 0;
#elif IS_MEAN
  a->of.large = SQUARES ? wl_extended_first_square() : a->of.value;
#endif
#if KIND == ROOT_MEAN_SQUARE
  a->of.small = IDENTITY;
#endif
}

WL_INLINE void OWN(merge)(OWN(State) * a, const OWN(State) * b) {
#if KIND == INDEXED
  const int replaces = WL_REPLACES(BEATS, a->of.value, a->of.position, b->of.value, b->of.position);
  a->of.value = replaces ? b->of.value : a->of.value;
  a->of.position = replaces ? b->of.position : a->of.position;
#elif KIND == PRODUCT
  const wl_extended both = wl_extended_multiply(wl_extend(a->of.value, a->of.exponent),
                                                wl_extend(b->of.value, b->of.exponent));
  a->of.value = both.value;
  a->of.exponent = both.exponent;
#elif defined(EXTREME_INSTRUCTION) && HAS_WARPS >= 80
  asm(EXTREME_INSTRUCTION " %0, %0, %1;" : "+f"(a->of.value) : "f"(b->of.value));
#else
  a->of.value = COMBINE(a->of.value, b->of.value);
#endif
#if IS_MEAN
  a->of.large = FUNCTION(add)(a->of.large, b->of.large);
#endif
#if KIND == ROOT_MEAN_SQUARE
  a->of.small = FUNCTION(add)(a->of.small, b->of.small);
#endif
}

WL_INLINE void OWN(take)(OWN(State) * a, VALUE value, place position) {
#if IS_MEAN
  a->of.value = wl_extended_take(a->of.value, value, 0, SQUARES);
  a->of.large = wl_extended_take(a->of.large, value, 1, SQUARES);
#if KIND == ROOT_MEAN_SQUARE
  a->of.small = wl_extended_take(a->of.small, value, -1, SQUARES);
#endif
#else
  OWN(State) next;
  OWN(start)(&next);
  next.of.value = value;
#if KIND == INDEXED
  next.of.position = position;
#endif
  OWN(merge)(a, &next);
#endif
}

// Merges the states of the threads of a warp whose numbers differ only in the bits from `low` up to
// `high`.
WL_INLINE void OWN(join_in_warp)(OWN(State) * states, int low, int high) {
#if defined(EXTREME_INSTRUCTION) && HAS_WARPS >= 80
  const int commutes = 1;  // the instruction orders the two zeros
#else
  const int commutes = COMMUTES;
#endif
  WL_UNROLL for (int bit = 0; bit < WARP_BITS; ++bit) {
    if (bit < low || bit >= high) continue;
    const int swaps = !commutes && (wl_thread() >> bit & 1);
    EACH_RESULT {
      OWN(State) other;
      WL_UNROLL for (int word = 0; word < STATE_WORDS(other); ++word) {
        const wl_u32 own = states[i].word[word];
        const wl_u32 theirs = SHUFFLE(own, 1 << bit);
        states[i].word[word] = swaps ? theirs : own;
        other.word[word] = swaps ? own : theirs;
      }
      OWN(merge)(&states[i], &other);
    }
  }
}

// Gives each thread the merged states of all those whose numbers differ from its own only in the
// bits from `low` up to `high`. All merge in the same order, and so have the same bits.
WL_INLINE void OWN(join)(OWN(State) * states, WL_LOCAL wl_u32* exchange, int low, int high) {
  const int thread = wl_thread();
  OWN(join_in_warp)(states, low, high);
#if HAS_WARPS && !LANES_ARE_KEPT
  // Each warp merges the states of the team's warps. They have a place of their own, so one barrier
  // is enough.
  if (high <= WARP_BITS) return;
  const int warp = thread >> WARP_BITS, others = (1 << (high - WARP_BITS)) - 1;
  exchange += OWN(FIRST_STATE_WORD_) * (THREADS >> WARP_BITS);
  WL_UNROLL for (int word = 0; word < STATE_WORDS(*states); ++word) {
    if (thread % 32 == 0) exchange[word * (THREADS >> WARP_BITS) + warp] = states->word[word];
  }
  wl_barrier();
  WL_UNROLL for (int word = 0; word < STATE_WORDS(*states); ++word) {
    states->word[word] =
        exchange[word * (THREADS >> WARP_BITS) + (warp & ~others) + (thread & others)];
  }
  OWN(join_in_warp)(states, 0, high - WARP_BITS);
#else
  for (int bit = max(low, WARP_BITS); bit < high; bit += ROUND_BITS) {
    const int partners = 1 << min(high - bit, ROUND_BITS);
    EACH_RESULT {
      WL_UNROLL for (int word = 0; word < STATE_WORDS(states[i]); ++word) {
        exchange[(i * STATE_WORDS(states[i]) + word) * THREADS + thread] = states[i].word[word];
      }
      OWN(start)(&states[i]);
    }
    wl_barrier();
    OVER_TEAM for (int partner = 0; partner < partners; ++partner) {
      const int from = (thread & ~((partners - 1) << bit)) | partner << bit;
      EACH_RESULT {
        OWN(State) other;
        WL_UNROLL for (int word = 0; word < STATE_WORDS(other); ++word) {
          other.word[word] = exchange[(i * STATE_WORDS(other) + word) * THREADS + from];
        }
        OWN(merge)(&states[i], &other);
      }
    }
    wl_barrier();
  }
#endif
}

#if KIND == INDEXED
WL_INLINE wl_i64 OWN(result)(const OWN(State) * a) { return a->of.position; }
#elif KIND == PRODUCT
WL_INLINE VALUE OWN(result)(const OWN(State) * a) {
  return wl_extended_round(wl_extend(a->of.value, a->of.exponent));
}
#elif IS_MEAN
WL_INLINE VALUE OWN(result)(const OWN(State) * a, wl_extended_part divisor) {
  wl_extended sum = wl_extend(a->of.value, 0);
#if KIND != ROOT_MEAN_SQUARE
  if (FUNCTION(isfinite)(sum.value)) return wl_extended_mean(sum, divisor, SQUARES, 0);
#endif
  if (!FUNCTION(isfinite)(sum.value)) {
    sum.value = a->of.large;
    sum.exponent = wl_extended_exponent(1, SQUARES);
  }
#if KIND == ROOT_MEAN_SQUARE
  if (wl_extended_side(a->of.value) < 0) {
    sum.value = a->of.small;
    sum.exponent = wl_extended_exponent(-1, SQUARES);
  }
#endif
  return wl_extended_mean(sum, divisor, SQUARES, KIND == ROOT_MEAN_SQUARE);
}
#else
WL_INLINE VALUE OWN(result)(const OWN(State) * a) { return a->of.value; }
#endif

#undef OWN
#undef VALUE
#undef FUNCTION
#undef IS_MEAN
#undef SQUARES
#undef REDUCER
#undef KIND
#undef VALUE_TYPE
#undef IDENTITY
#undef COMBINE
#undef COMMUTES
#undef BEATS
#undef EXTREME_INSTRUCTION
