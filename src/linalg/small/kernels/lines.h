// Loops, reductions and updates for a team. A matrix is stored by columns, LD apart. A line is a
// row or a column: its elements are `along` apart, and the lines `across`.

#define AT(a, i, j) (a)[(i) + (j) * LD]
#define IS_LEADER (LANE == 0)
#define LEAST(a, b) ((a) < (b) ? (a) : (b))

// NOLINTBEGIN(bugprone-macro-parentheses): arguments that name variables
// By every thread; shared out among the team; shared out for a reduction.
#define LOOP(i, from, to) PLAIN for (int i = (from), i##_end = (to); i < i##_end; ++i)
#define LOOP_DOWN(i, from, to) PLAIN for (int i = (to) - 1; i >= (from); --i)
#define EACH(i, from, to) PLAIN for (int i = (from) + LANE; i < (to); i += TEAM)
#define SHARE(i, from, to) \
  PLAIN for (int i = (from) + LANE % SHARERS, i##_end = (to); i < i##_end; i += SHARERS)
#define AMONG_SHARERS(bits) UNROLLED for (int bits = SHARERS / 2; bits > 0; bits /= 2)

// A thread works on the HELD lines j, j + TEAM, ... at once, which then share their other operand,
// and loads BATCH elements of each before it uses the first.
#define EACH_HELD(j, from, to) PLAIN for (int j = (from) + LANE; j < (to); j += TEAM * HELD)
#define HOLDING(h) UNROLLED for (int h = 0; h < HELD; ++h)
#define LINE(j, h) ((j) + (h) * TEAM)
#define HOLDS(j, h, end) ((h) == 0 || LINE(j, h) < (end))
// NOLINTEND(bugprone-macro-parentheses)

WL_INLINE real shared_sum(real x) {
  AMONG_SHARERS(bits) x += other_real(x, bits);
  return x;
}

WL_INLINE real shared_max(real x) {
  AMONG_SHARERS(bits) x = larger(x, other_real(x, bits));
  return x;
}

WL_INLINE place shared_last(place p) {
  AMONG_SHARERS(bits) {
    const place other = other_place(p, bits);
    p = other > p ? other : p;
  }
  return p;
}

// The largest of a value that each thread of the team has. It ends with a SYNC.
WL_INLINE real team_max(const Io* io, real x) {
#if TEAM > SHARERS
  io->partials[LANE] = x;
  SYNC();
  SHARE(i, 0, TEAM) x = larger(x, io->partials[i]);
#endif
  x = shared_max(x);
  SYNC();
  return x;
}

// v[p], for p below `size`.
WL_INLINE real value_at(const VECTOR real* v, place p, int size) {
#if IS_DIRECT
  return v[(int)p];
#elif defined(WL_OPENCL)
  // Read under the condition, v[i] becomes v[p] for the compiler, and v leaves the registers.
  real value = v[0];
  LOOP(i, 1, size) {
    const real element = v[i];
    value = p == P(i) ? element : value;
  }
  return value;
#else
  real value = v[0];
  LOOP(i, 1, size) value = p == P(i) ? v[i] : value;
  return value;
#endif
}

WL_INLINE void set_at(VECTOR real* v, place p, int size, mask is_wanted, real value) {
#if IS_DIRECT
  if (is_wanted) v[(int)p] = value;
#else
  LOOP(i, 0, size) v[i] = is_wanted && p == P(i) ? value : v[i];
#endif
}

// Exchanges elements k and p of the lines [from, to), for a p that is k or in [first, end).
WL_INLINE void exchange(MATRIX number* a, int along, int across, int from, int to, int k, place p,
                        int first, int end) {
#if IS_DIRECT
  EACH(j, from, to) {
    const number x = a[k * along + j * across], y = a[(int)p * along + j * across];
    a[(int)p * along + j * across] = x;
    a[k * along + j * across] = y;
  }
#else
  // Two candidates at a time. With few of them, a branch would cost more than it saves.
  PLAIN for (int i = first; i < end; i += 2) {
    const int next = LEAST(i + 1, end - 1);
    const mask is_it = p == P(i), is_next = p == P(next);
    if (!(HAS_FIXED_ARRAYS || end - first <= 8 || MAYBE(is_it || is_next))) continue;
    LOOP(j, from, to) {
      MATRIX number* const line = a + j * across;
      const number x = line[k * along], y = line[i * along], z = line[next * along];
      line[i * along] = pick(is_it, x, y);
      line[next * along] = pick(is_next, x, z);
      line[k * along] = pick(is_it, y, pick(is_next, z, x));
    }
  }
#endif
}

// For the lines that a thread holds from line j, below `end`, of which `y` is the first:
// sums[h] += conj(x) . y_h if `is_dot`, and else y_h -= x sums[h], on `count` elements from i.
WL_INLINE void sweep_batch(bool is_dot, int count, number* sums, const MATRIX number* x, int step,
                           MATRIX number* y, int along, int across, int j, int end, int i) {
  number xs[BATCH], ys[BATCH][HELD];
  UNROLLED for (int u = 0; u < BATCH; ++u) {
    if (u >= count) continue;
    xs[u] = x[(i + u) * step];
    HOLDING(h) ys[u][h] = HOLDS(j, h, end) ? y[(i + u) * along + h * TEAM * across] : ZERO;
  }
  UNROLLED for (int u = 0; u < BATCH; ++u) {
    if (u >= count) continue;
    HOLDING(h) {
      if (is_dot) {
        sums[h] = plus_product(sums[h], conjugate(xs[u]), ys[u][h]);
      } else if (HOLDS(j, h, end)) {
        y[(i + u) * along + h * TEAM * across] = minus_product(ys[u][h], xs[u], sums[h]);
      }
    }
  }
}

WL_INLINE void sweep(bool is_dot, number* sums, const MATRIX number* x, int step, MATRIX number* a,
                     int along, int across, int j, int end, int from, int to) {
  MATRIX number* const y = a + j * across;
  const int rest = to - (int)((unsigned)(to - from) % BATCH);
  PLAIN for (int i = from; i < rest; i += BATCH) {
    sweep_batch(is_dot, BATCH, sums, x, step, y, along, across, j, end, i);
  }
  UNROLLED for (int count = BATCH / 2; count > 0; count /= 2) {
    if (((to - rest) & count) == 0) continue;
    const int first = to - ((to - rest) & (2 * count - 1));
    sweep_batch(is_dot, count, sums, x, step, y, along, across, j, end, first);
  }
}

// sums[h] = conj(x) . line h, over the elements [from, to).
WL_INLINE void dots(number* sums, const MATRIX number* x, int step, MATRIX number* a, int along,
                    int across, int j, int end, int from, int to) {
  HOLDING(h) sums[h] = ZERO;
  sweep(true, sums, x, step, a, along, across, j, end, from, to);
}

// Line h -= x factors[h].
WL_INLINE void subtract_multiples(number* factors, const MATRIX number* x, int step,
                                  MATRIX number* a, int along, int across, int j, int end, int from,
                                  int to) {
  sweep(false, factors, x, step, a, along, across, j, end, from, to);
}
