// `SectionLoop` for one `Lane`.

#include "filter/cpu/vectors.h"

/// So many independent vectors hide the latency of the feedback.
constexpr int chains = 4;
constexpr Index width = chains * lanes;

struct RealRow {
  static constexpr Index size = width;
  Value x;

  static HWY_INLINE RealRow of(std::complex<double> c) {
    return {value_of(static_cast<Lane>(c.real()))};
  }
  static HWY_INLINE RealRow at(const Lane* place) { return {loaded(place)}; }
  HWY_INLINE void put(Lane* place) const { store(place, x); }
  HWY_INLINE RealRow times(RealRow b) const { return {x * b.x}; }
  HWY_INLINE RealRow times_plus(RealRow b, RealRow c) const { return {multiply_add(x, b.x, c.x)}; }
};

struct ComplexRow {
  static constexpr Index size = 2 * width;
  Value x, y;

  static HWY_INLINE ComplexRow of(std::complex<double> c) {
    return {value_of(static_cast<Lane>(c.real())), value_of(static_cast<Lane>(c.imag()))};
  }
  static HWY_INLINE ComplexRow at(const Lane* place) {
    return {loaded(place), loaded(place + width)};
  }
  HWY_INLINE void put(Lane* place) const { store(place, x), store(place + width, y); }
  HWY_INLINE ComplexRow times(ComplexRow b) const { return times_plus(b, of(0)); }
  HWY_INLINE ComplexRow times_plus(ComplexRow b, ComplexRow c) const {
    return {multiply_add(-y, b.y, multiply_add(x, b.x, c.x)),
            multiply_add(y, b.x, multiply_add(x, b.y, c.y))};
  }
};

/// With the state in registers.
template <class Row, int Order, int Chains>
void run_short_section(const SectionRun& run, Index first_lane) {
  const std::complex<double>* const coefficients = run.coefficients;
  Lane* const state = static_cast<Lane*>(run.state) + first_lane;
  Lane* values = static_cast<Lane*>(run.values) + first_lane;
  Row b[Order + 1], minus_a[Order], z[Order][Chains];
  WARPLOOM_UNROLL for (int k = 0; k <= Order; ++k) b[k] = Row::of(coefficients[k]);
  WARPLOOM_UNROLL for (int k = 0; k < Order; ++k) {
    minus_a[k] = Row::of(-coefficients[Order + 1 + k]);
    WARPLOOM_UNROLL for (int i = 0; i < Chains; ++i) z[k][i] =
        Row::at(state + k * Row::size + i * lanes);
  }
  for (Index steps = run.steps, stride = run.stride; steps > 0; --steps, values += stride) {
    if (steps % (steps_per_turn * chains / Chains) == 0) run.ahead.advance();
    WARPLOOM_UNROLL for (int i = 0; i < Chains; ++i) {
      const Row x = Row::at(values + i * lanes), y = b[0].times_plus(x, z[0][i]);
      WARPLOOM_UNROLL for (int k = 1; k < Order; ++k) {
        z[k - 1][i] = minus_a[k - 1].times_plus(y, b[k].times_plus(x, z[k][i]));
      }
      z[Order - 1][i] = minus_a[Order - 1].times_plus(y, b[Order].times(x));
      y.put(values + i * lanes);
    }
  }
  WARPLOOM_UNROLL for (int k = 0; k < Order; ++k) {
    WARPLOOM_UNROLL for (int i = 0; i < Chains; ++i) z[k][i].put(state + k * Row::size + i * lanes);
  }
}

template <class Row, int Chains>
void run_long_section(const SectionRun& run) {
  const std::complex<double>* const coefficients = run.coefficients;
  const int order = run.order;
  auto *const state = static_cast<Lane*>(run.state), *values = static_cast<Lane*>(run.values);
  for (Index steps = run.steps, stride = run.stride; steps > 0; --steps, values += stride) {
    if (steps % steps_per_turn == 0) run.ahead.advance();
    Row x[Chains], y[Chains];
    WARPLOOM_UNROLL for (int i = 0; i < Chains; ++i) {
      x[i] = Row::at(values + i * lanes);
      y[i] = Row::of(coefficients[0]).times_plus(x[i], Row::at(state + i * lanes));
      y[i].put(values + i * lanes);
    }
    Lane* z = state;
    for (int k = 1; k <= order; ++k, z += Row::size) {
      const Row b = Row::of(coefficients[k]), minus_a = Row::of(-coefficients[order + k]);
      WARPLOOM_UNROLL for (int i = 0; i < Chains; ++i) {
        const Row fed =
            k < order ? b.times_plus(x[i], Row::at(z + Row::size + i * lanes)) : b.times(x[i]);
        minus_a.times_plus(y[i], fed).put(z + i * lanes);
      }
    }
  }
}

/// The most states of a real section that fit in 16 registers.
constexpr int most_held_states = 12;

/// From order 3, two chains have work enough to hide the latency, and from order 7 one has.
template <int Order = 3>
void run_held_section(const SectionRun& run) {
  if constexpr (Order < most_held_states) {
    if (run.order > Order) return run_held_section<Order + 1>(run);
  }
  constexpr int together = Order <= 6 ? 2 : 1;
  for (Index first = 0; first < run.used; first += together * lanes)
    run_short_section<RealRow, Order, together>(run, first);
}

template <class Row>
void run_section(const SectionRun& run) {
  if (run.order == 1) return run_short_section<Row, 1, chains>(run, 0);
  if (run.order == 2) return run_short_section<Row, 2, chains>(run, 0);
  if (Row::size == width && run.order <= most_held_states) return run_held_section(run);
  run.used <= lanes ? run_long_section<Row, 1>(run) : run_long_section<Row, chains>(run);
}

/// Some vectors of a few rows' sums. Rows beyond the last repeat it.
template <int Rows, int Vectors>
void weigh_columns(const RowSums& job, Index column) {
  const auto* const samples = static_cast<const Lane*>(job.samples);
  for (Index top = 0; top < job.rows; top += Rows) {
    const Lane *rows[Rows], *weights = static_cast<const Lane*>(job.weights) + column;
    WARPLOOM_UNROLL for (int i = 0; i < Rows; ++i) {
      rows[i] = samples + std::min(top + i, job.rows - 1) * job.length;
    }
    Value sums[Rows * Vectors] = {};
    for (Index k = 0; k < job.length; ++k, weights += job.columns) {
      WARPLOOM_UNROLL for (int i = 0; i < Rows * Vectors; ++i) {
        sums[i] = multiply_add(value_of(rows[i / Vectors][k]),
                               loaded(weights + i % Vectors * lanes), sums[i]);
      }
    }
    Lane* const results = static_cast<Lane*>(job.sums) + top * job.columns + column;
    WARPLOOM_UNROLL for (int i = 0; i < Rows * Vectors; ++i) {
      store(results + i / Vectors * job.columns + i % Vectors * lanes, sums[i]);
    }
  }
}

void weigh_rows(const RowSums& job) {
  Index column = 0;
  for (; column + 2 * lanes <= job.columns; column += 2 * lanes) weigh_columns<4, 2>(job, column);
  if (column < job.columns) weigh_columns<std::min<int>(8, width), 1>(job, column);
}

/// Transposes a square by swapping the two off-diagonal blocks of each size in turn.
template <int Side, int... J>
HWY_INLINE void swap_blocks(Value* square, std::integer_sequence<int, J...> each_lane) {
  if constexpr (Side < lanes) {
    WARPLOOM_UNROLL for (int i = 0; i < lanes; ++i) {
      if ((i & Side) != 0) continue;
      const Value upper = square[i], lower = square[i | Side];
      square[i] = __builtin_shufflevector(upper, lower, (J & Side ? lanes + J - Side : J)...);
      square[i | Side] =
          __builtin_shufflevector(upper, lower, (J & Side ? lanes + J : J + Side)...);
    }
    swap_blocks<2 * Side>(square, each_lane);
  }
}

void turn_rows(const void* source, Index source_pitch, void* target, Index target_pitch, Index rows,
               Index columns) {
  // Small squares go two at a time, one above the other, so as to write whole lines of the cache.
  constexpr Index squares = lanes <= 4 ? 2 : 1, height = squares * lanes;
  // Rows that are far apart may share a set of the cache, so each is finished in one go.
  const bool reads_far = source_pitch > target_pitch;
  const Index source_step = reads_far ? lanes : height * source_pitch;
  const Index target_step = reads_far ? lanes * target_pitch : height;
  for (Index outer = 0; outer < (reads_far ? rows : columns); outer += reads_far ? height : lanes) {
    const Lane* from = static_cast<const Lane*>(source) + outer * (reads_far ? source_pitch : 1);
    Lane* to = static_cast<Lane*>(target) + outer * (reads_far ? 1 : target_pitch);
    for (Index left = reads_far ? columns / lanes : rows / height; left > 0; --left) {
      Value values[height];
      WARPLOOM_UNROLL for (int i = 0; i < height; ++i) values[i] = loaded(from + i * source_pitch);
      WARPLOOM_UNROLL for (int i = 0; i < height; i += lanes) {
        swap_blocks<1>(values + i, std::make_integer_sequence<int, lanes>());
      }
      WARPLOOM_UNROLL for (int i = 0; i < height; ++i) {
        store(to + i / squares * target_pitch + i % squares * lanes,
              values[i % squares * lanes + i / squares]);
      }
      if (left > 1) from += source_step, to += target_step;
    }
  }
}

constexpr SectionLoop real_loop{width, lanes, run_section<RealRow>, turn_rows, weigh_rows};
constexpr SectionLoop complex_loop{width, lanes, run_section<ComplexRow>, turn_rows, weigh_rows};
