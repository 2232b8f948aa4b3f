// The inner steps of the routines for tiny matrices, each for one length and with its loops
// unrolled. They do so little with an element that a loop over a few would cost as much again.
// Matrices are stored by rows, without gaps.

// Few processors have no vectors, so that target is not worth the time to compile it unrolled.
#undef HAS_VECTORS
#define HAS_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
#if HAS_VECTORS
#undef PLAIN
#define PLAIN UNROLLED
#endif

// Cholesky's method and substitution are quickest if all of their steps are unrolled. That is much
// code, so some dtypes only have each step unrolled on its own.
#undef HAS_FIXED_CHOLESKY
#undef HAS_FIXED_SUBSTITUTION
#define HAS_FIXED_CHOLESKY (HAS_VECTORS && !IS_COMPLEX)
#define HAS_FIXED_SUBSTITUTION (HAS_VECTORS && (!IS_COMPLEX || IS_DOUBLE))

/// Calls use(std::integral_constant<int, length>()), for a length in [Length, Most].
template <int Length = 1, int Most = greatest_tiny_order, class Use>
HWY_INLINE void with_fixed(int length, const Use& use) {
  if constexpr (Length < Most) {
    if (length > Length) return with_fixed<Length + 1, Most>(length, use);
  }
  use(std::integral_constant<int, Length>());
}

#if !HAS_FIXED_CHOLESKY

/// Finds column `Columns` - 1 of Cholesky's factor, and clears the row beside it. It returns the
/// pivot.
template <int Columns>
HWY_INLINE real finish_cholesky_column(number* a, int n) {
  constexpr int k = Columns - 1;
  number top[Columns];
  real pivot = real_part(a[k * n + k]), inverse;
  LOOP(j, 0, k) {
    top[j] = conjugate(a[k * n + j]);
    pivot = real_part(minus_product(from_real(pivot), a[k * n + j], top[j]));
  }
  a[k * n + k] = from_real(root_of(pivot, &inverse));
  for (int i = Columns; i < n; ++i) {
    number* const row = a + i * n;
    a[k * n + i] = ZERO;
    number x = row[k];
    LOOP(j, 0, k) x = minus_product(x, row[j], top[j]);
    row[k] = weighted(x, inverse);
  }
  return pivot;
}

#else

template <int N>
class FixedCholesky {
 public:
  static HWY_NOINLINE place run(const Io& given) {
    const Io io = given;  // so that no store can be thought to change it
    number a[N * (N + 1) / 2];
    FixedCholesky routine;
    const place status = routine.run_cholesky(&io, a, nullptr);
    put_fixed<N * N>(&io, routine.output_);
    return status;
  }

 private:
  static constexpr int LD = N;

  // It hides the `put` of lanes_io.h from the routine.
  WL_INLINE void put(const Io* io, int output, Index size, Index position, number value) {
    output_[position] = value;
  }

  // clang-format off
#include "linalg/small/kernels/lines.h"
#include "linalg/small/kernels/loading.h"
#include "linalg/small/kernels/cholesky.h"
  // clang-format on

  number output_[N * N];
};

#endif

/// A step of elimination with partial pivoting on the last rows of a matrix, which start at `a`.
/// An element is exchanged and updated in one visit. `order` goes through the exchange too, and the
/// columns before k do if `keeps_l`. It returns whether the first row stayed.
template <int Rows>
HWY_NOINLINE mask eliminate_column(number* a, int columns, int k, real* order, bool keeps_l) {
  real best = magnitude(a[k]);
  place p = P(0);
  LOOP(i, 1, Rows) {
    const real size = magnitude(a[i * columns + k]);
    p = size > best ? P(i) : p;
    best = larger(size, best);
  }
  number factors[Rows];
  const auto exchange_into = [&](number* x, const number* column) __attribute__((always_inline)) {
    x[0] = column[0];
    LOOP(i, 1, Rows) {
      x[0] = pick(p == P(i), column[i * columns], x[0]);
      x[i] = pick(p == P(i), column[0], column[i * columns]);
    }
  };
  exchange_into(factors, a + k);
  a[k] = factors[0];
  // A true division, so that equal rows leave an exact zero.
  const number pivot = pick(best > R(0), factors[0], ONE);
  LOOP(i, 1, Rows) a[i * columns + k] = factors[i] = quotient(factors[i], pivot);
  for (int j = k + 1; j < columns; ++j) {
    number x[Rows];
    exchange_into(x, a + j);
    a[j] = x[0];
    LOOP(i, 1, Rows) a[i * columns + j] = minus_product(x[i], factors[i], x[0]);
  }
  if (!keeps_l) return p == P(0);
  const auto exchange = [&](real* x, int step) __attribute__((always_inline)) {
    real first = x[0];
    LOOP(i, 1, Rows) {
      const real own = x[i * step];
      x[i * step] = p == P(i) ? x[0] : own;
      first = p == P(i) ? own : first;
    }
    x[0] = first;
  };
  for (int j = 0; j < k * parts; ++j) exchange(parts_of(a) + j, columns * parts);
  exchange(order, 1);
  return p == P(0);
}

/// A pivot that many numbers are divided by.
class Divisor {
 public:
  Divisor() = default;
#if IS_COMPLEX
  // The reciprocal is of a number near 1, since that of the pivot may overflow.
  explicit Divisor(number pivot) : unit_(unit_for(largest_part(pivot))) {
    const number near_one = weighted(pivot, unit_);
    const real squares = plus_square(R(0), near_one);
    value_ = make_number(near_one.x / squares, -near_one.y / squares);
  }
  WL_INLINE number into(number x) const { return times(weighted(x, unit_), value_); }
#else
  explicit Divisor(number pivot) : value_(pivot) {}
  WL_INLINE number into(number x) const { return x / value_; }
#endif

 private:
  [[maybe_unused]] real unit_;
  number value_;
};

#if HAS_FIXED_SUBSTITUTION

template <int N>
HWY_NOINLINE void substitute_fixed(const number* lu, const Divisor* pivots, number* x, int sides,
                                   Prefetcher* prefetcher) {
  // A real right-hand side is a chain of dependent divisions, so a second runs beside it.
  constexpr int together = IS_COMPLEX ? 1 : 2;
  for (int first = 0; first < sides; first += together) {
    prefetcher->advance();
    number y[together][N];
    number* columns[together];
    LOOP(c, 0, together) {
      columns[c] = x + std::min(first + c, sides - 1);
      LOOP(i, 0, N) y[c][i] = columns[c][i * sides];
    }
    LOOP(i, 1, N) LOOP(k, 0, i) {
      LOOP(c, 0, together) y[c][i] = minus_product(y[c][i], lu[i * N + k], y[c][k]);
    }
    LOOP_DOWN(i, 0, N) {
      LOOP_DOWN(k, i + 1, N) {
        LOOP(c, 0, together) y[c][i] = minus_product(y[c][i], lu[i * N + k], y[c][k]);
      }
      LOOP(c, 0, together) columns[c][i * sides] = y[c][i] = pivots[i].into(y[c][i]);
    }
  }
}

#else

/// Subtracts multiples of `Terms` other rows from the row x. With a pivot, those rows are counted
/// upwards, so that the one found last comes last, and x is then divided.
template <int Terms>
HWY_NOINLINE void substitute_row(number* x, const number* factors, const number* others, int sides,
                                 const Divisor* pivot) {
  const int step = pivot != nullptr ? -1 : 1;
  for (int j = 0; j < sides; ++j) {
    number y = x[j];
    LOOP(k, 0, Terms) y = minus_product(y, factors[k * step], others[k * step * sides + j]);
    x[j] = pivot != nullptr ? pivot->into(y) : y;
  }
}

#endif

/// Replaces x, which is (n, sides), by the solution of L U y = x.
void substitute(const number* lu, const Divisor* pivots, number* x, int n, int sides,
                Prefetcher* prefetcher) {
#if HAS_FIXED_SUBSTITUTION
  with_fixed(n, [&](auto order) { substitute_fixed<order>(lu, pivots, x, sides, prefetcher); });
#else
  const auto finish_row = [&](int i, int first, int terms, const Divisor* pivot) {
    with_fixed<0, greatest_tiny_order - 1>(terms, [&](auto count) {
      substitute_row<count>(x + i * sides, lu + i * n + first, x + first * sides, sides, pivot);
    });
  };
  for (int i = 1; i < n; ++i) finish_row(i, 0, i, nullptr);
  for (int i = n - 1; i >= 0; --i) finish_row(i, n - 1, n - 1 - i, pivots + i);
#endif
}

/// The sums for this many columns of a product stay in registers.
constexpr int widest_strip = greatest_tiny_order / parts;

/// Columns of c = a b, where a is (rows, inner), and the rows of b and c are `step` apart.
template <int Columns>
HWY_NOINLINE void multiply_strip(number* c, const number* a, const number* b, int rows, int inner,
                                 int step) {
  for (int i = 0; i < rows; ++i, a += inner, c += step) {
    number sums[Columns];
    LOOP(j, 0, Columns) sums[j] = ZERO;
    for (int k = 0; k < inner; ++k) {
      LOOP(j, 0, Columns) sums[j] = plus_product(sums[j], a[k], b[k * step + j]);
    }
    LOOP(j, 0, Columns) c[j] = sums[j];
  }
}

#undef PLAIN
#define PLAIN
