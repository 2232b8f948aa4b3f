// cpu/taps.hpp for one `Lane`.

#include "filter/cpu/vectors.h"

constexpr Index block = ITEMS * lanes;
static_assert(block * Index{sizeof(Lane)} <= run_slack_bytes);

struct Samples {
  const Lane *corner, *plane;
  Index plane_step, row_step, column_step;
};

HWY_INLINE void enter_plane(Samples* at, Index plane) {
  at->plane = at->corner + plane * at->plane_step;
}

HWY_INLINE Value sample_at(const Samples* at, Index row, Index column, int item) {
  return loaded(at->plane + row * at->row_step + column * at->column_step + item * lanes);
}

#include "filter/kernels/taps.h"

#if IS_INTEGER

void convert_run(const Window& window, void* values, Index count, bool to_keys) {
  const Keys keys(window);
  if (!keys.are_floats && keys.offset == 0) return;
  const auto offset = static_cast<Lane>(to_keys ? keys.offset : -keys.offset);
  const auto combine = static_cast<int>(window.combine);
  for (Lane *place = static_cast<Lane*>(values), *end = place + count; place < end;
       place += lanes) {
    const Value x = loaded(place);
    store(place, !keys.are_floats ? x + offset
                 : to_keys        ? key_of_float(x, combine)
                                  : float_of_key(x));
  }
}

void select_by_network(const TilePass& pass, const Lane* samples, Lane* results, Index count) {
  constexpr Index width = block / 2;  // of a wire
  const product::cpu::Scratch scratch(std::ssize(pass.wires) * width * Index{sizeof(Lane)});
  Lane* const wires = reinterpret_cast<Lane*>(scratch.data());
  for (Index first = 0; first < count; first += width) {
    for (std::size_t wire = 0; wire < pass.wires.size(); ++wire) {
      WARPLOOM_UNROLL for (Index i = 0; i < width; i += lanes) {
        store(wires + wire * width + i, loaded(samples + first + pass.wires[wire] + i));
      }
    }
    for (const Exchange exchange : pass.network) {
      Lane *const low = wires + exchange.low * width, *const high = wires + exchange.high * width;
      WARPLOOM_UNROLL for (Index i = 0; i < width; i += lanes) {
        const Value x = loaded(low + i), y = loaded(high + i);
        store(low + i, lesser(x, y));
        store(high + i, greater(x, y));
      }
    }
    std::copy_n(wires + pass.window.rank * width, width, results + first);
  }
}

#else

constexpr auto convert_run = nullptr;

#endif

void combine_run(const TilePass& pass, const void* tile, void* target, Index rows, Index count) {
  const Window& window = pass.window;
  const auto* const samples = static_cast<const Lane*>(tile);
  auto* const results = static_cast<Lane*>(target);
  Taps taps{static_cast<int>(window.combine),
            window.skips_zeros,
            pass.planes,
            pass.rows,
            pass.columns,
            static_cast<const Lane*>(pass.weights)};
  Samples at{samples, samples, pass.plane_step, pass.row_step, pass.column_step};
  // The innermost loop is the one that should be long.
  while (taps.columns == 1 && taps.rows * taps.planes > 1) {
    taps.columns = std::exchange(taps.rows, std::exchange(taps.planes, 1));
    at.column_step = std::exchange(at.row_step, at.plane_step);
  }
  const int symmetry = symmetry_of(&taps);
  runtime::InterruptPacer pacer;
#if IS_INTEGER
  for (Index row = 0; row < rows && !pass.wires.empty(); ++row) {
    select_by_network(pass, samples + row * pass.row_step, results + row * pass.row_step, count);
  }
  if (!pass.wires.empty()) return;
  const int bits = Keys(window).bits;
#else
  const bool wraps = pass.is_first_of_two && window.integers;
  const auto [lowest, range] = wraps ? wrapping_range(*window.integers) : std::pair{0.0, 1.0};
#endif
  // Down one strip after another, so that the rows that windows share stay in the first-level
  // cache.
  for (Index turn = 0, row = 0, column = 0; turn < rows * ceil_div(count, block); ++turn) {
    const Index first = row * pass.row_step + column;
    if (++row == rows) row = 0, column += block;
    at.corner = samples + first;
    Value values[ITEMS];
#if IS_INTEGER
    if (window.combine == Combine::rank) {
      bisect_taps(values, &at, &taps, static_cast<Lane>(window.rank), bits);
    } else {
      combine_taps(values, &at, &taps, symmetry);
    }
#else
    combine_taps(values, &at, &taps, symmetry);
    if (wraps) {
      EACH_ITEM values[i] = wrapped(values[i], static_cast<Lane>(lowest), static_cast<Lane>(range));
    }
#endif
    EACH_ITEM store(results + first + i * lanes, values[i]);
    pacer.advance(taps.planes * taps.rows * taps.columns * ITEMS);
  }
}

/// `target` may be `x`, and `y` may lie after it.
void combine_pairs(Combine combine, const Lane* x, const Lane* y, Lane* target, Index count) {
  for (Index i = 0; i < count; i += lanes) {
    const Value a = loaded(x + i), b = loaded(y + i);
#if IS_INTEGER
    store(target + i, combine == Combine::minimum ? lesser(a, b) : greater(a, b));
#else
    (void)combine;
    store(target + i, a + b);
#endif
  }
}

/// Each sample comes to stand for 2, 4, 8 and more, and a result takes one such for each bit of its
/// size.
void combine_by_doubling(const TilePass& pass, void* tile, void* target, Index count) {
  auto *const samples = static_cast<Lane*>(tile), *const results = static_cast<Lane*>(target);
  const Combine combine = pass.window.combine;
  const Index size = pass.rows * pass.columns,
              step = pass.rows > 1 ? pass.row_step : pass.column_step;
  for (Index span = 1, taken = 0; span <= size; span *= 2) {
    if ((size & span) != 0) {
      if (taken == 0) std::copy_n(samples, round_up(count, lanes), results);
      if (taken > 0) combine_pairs(combine, results, samples + taken * step, results, count);
      taken += span;
    }
    if (2 * span > size) break;
    combine_pairs(combine, samples, samples + span * step, samples,
                  count + (size - 2 * span) * step);
    runtime::check_interrupt();
  }
#if !IS_INTEGER
  const bool wraps = pass.is_first_of_two && pass.window.integers;
  const auto [lowest, range] = wraps ? wrapping_range(*pass.window.integers) : std::pair{0.0, 1.0};
  for (Index i = 0; i < count; i += lanes) {
    const Value mean = loaded(results + i) / static_cast<Lane>(size);
    store(results + i,
          wraps ? wrapped(mean, static_cast<Lane>(lowest), static_cast<Lane>(range)) : mean);
  }
#endif
}

constexpr TapLoops loops{block, combine_run, combine_by_doubling, convert_run};
