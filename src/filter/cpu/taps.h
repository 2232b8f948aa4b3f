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

#include "filter/cpu/selection.h"

#else

constexpr auto convert_run = nullptr;
constexpr auto select_run = nullptr;

#endif

/// What becomes of a sum between two passes.
class Wrapping {
 public:
  explicit Wrapping(const TilePass& pass)
      : wraps_(!IS_INTEGER && pass.is_first_of_two && pass.window.integers) {
    if (wraps_) std::tie(lowest_, range_) = wrapping_range(*pass.window.integers);
  }

  HWY_INLINE Value operator()(Value x) const {
#if !IS_INTEGER
    if (wraps_) return wrapped(x, static_cast<Lane>(lowest_), static_cast<Lane>(range_));
#endif
    return x;
  }

 private:
  bool wraps_;
  double lowest_ = 0, range_ = 1;
};

#include "filter/cpu/split_sums.h"
#if !IS_INTEGER
#include "filter/cpu/few_taps.h"
#include "filter/cpu/many_taps.h"
#endif

void combine_run(const TilePass& pass, const TileRows& given) {
#if !IS_INTEGER
  if (has_few_taps(pass.window, pass.planes * pass.rows * pass.columns, pass.is_first_of_two)) {
    return FewTaps(pass, given).run();
  }
#endif
  const Window& window = pass.window;
  const TileRows run = given;  // which no store can change
  Taps taps{static_cast<int>(window.combine),
            window.skips_zeros,
            pass.planes,
            pass.rows,
            pass.columns,
            static_cast<const Lane*>(pass.weights)};
  Samples at{nullptr, nullptr, run.plane_rows * pass.pitch, pass.pitch, pass.column_step};
  // The innermost loop is the one that should be long.
  while (taps.columns == 1 && taps.rows * taps.planes > 1) {
    taps.columns = std::exchange(taps.rows, std::exchange(taps.planes, 1));
    at.column_step = std::exchange(at.row_step, at.plane_step);
  }
  const int symmetry = symmetry_of(&taps);
  runtime::InterruptPacer pacer;
  runtime::Prefetcher ahead = *pass.ahead;
#if IS_INTEGER
  const int bits = Keys(window).bits;
#else
  const Wrapping wrapping(pass);
  const bool shares = !window.has_complex_weights && counts_every_tap(taps);
  if (shares && pass.planes * pass.columns == 1 && run.rows >= band_rows && run.count >= block) {
    return window.ratio != 0 ? sum_by_recursions(pass, run) : sum_down_bands(pass, run, wrapping);
  }
  const bool is_long = shares && pass.columns >= least_long_row && pass.column_step == 1;
#endif
  // Down one strip after another, so that the rows that windows share stay in the first-level
  // cache. The last strip overlaps the one before.
  const Index last = std::max<Index>(run.count - block, 0);
  for (Index turns = run.rows * ceil_div(run.count, block), row = 0, column = 0; turns > 0;
       --turns) {
    const Index first = std::min(column, last);
    at.corner = static_cast<const Lane*>(run.samples[row]) + first;
    Lane* const results = static_cast<Lane*>(run.results) + row * run.result_pitch + first;
    if (++row == run.rows) row = 0, column += block;
    Value values[ITEMS];
#if IS_INTEGER
    if (window.combine == Combine::rank) {
      bisect_taps(values, &at, &taps, static_cast<Lane>(window.rank), bits);
#if !HOLDS_NARROW_INTEGERS && HWY_TARGET != HWY_SCALAR
    } else if (window.combine == Combine::sum) {
      sum_in_two_parts<WideProduct>(values, at, taps);
#endif
    } else {
      combine_taps(values, &at, &taps, symmetry);
    }
#else
    if (window.has_complex_weights) {
      sum_in_two_parts<ComplexProduct>(values, at, taps);
    } else {
      is_long ? sum_long_rows(values, at, taps) : combine_taps(values, &at, &taps, symmetry);
    }
    EACH_ITEM values[i] = wrapping(values[i]);
#endif
    EACH_ITEM store(results + i * lanes, values[i]);
    ahead.advance();
    pacer.advance(taps.planes * taps.rows * taps.columns * ITEMS);
  }
  *pass.ahead = ahead;
}

#include "filter/cpu/boxes.h"

void copy_run(const void* source, void* target, Index count) {
  const auto* from = static_cast<const Lane*>(source);
  auto* to = static_cast<Lane*>(target);
  for (; count >= block / 2; count -= block / 2, from += block / 2, to += block / 2) {
    Value values[ITEMS / 2];
    WARPLOOM_UNROLL for (int i = 0; i < ITEMS / 2; ++i) values[i] = loaded(from + i * lanes);
    WARPLOOM_UNROLL for (int i = 0; i < ITEMS / 2; ++i) store(to + i * lanes, values[i]);
  }
  __builtin_memcpy(to, from, count * sizeof(Lane));
}

#if HOLDS_NARROW_INTEGERS
#include "filter/cpu/narrow.h"
#else
constexpr auto widen_run = nullptr, narrow_run = nullptr;
#endif

constexpr TapLoops loops{block,    combine_run, combine_box, select_run,
                         copy_run, widen_run,   narrow_run,  convert_run};
