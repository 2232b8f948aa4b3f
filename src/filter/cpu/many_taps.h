// Weighted sums of many taps, for one floating `Lane`. A load for each multiply-add would take
// longer than the arithmetic, so taps that meet the same vectors of samples go together and share
// them: along a row those that are a vector apart, and down a column, neighbours.

/// For results that are `Width` vectors wide and, like these `Count` taps, `step` samples apart.
template <int Count, int Width>
HWY_INLINE void add_shared_taps(Value* totals, const Lane* samples, Index step, const Lane* weights,
                                Index weight_step) {
  constexpr int height = ITEMS / Width;
  Value factors[Count];
  WARPLOOM_UNROLL for (int k = 0; k < Count; ++k) factors[k] = value_of(weights[k * weight_step]);
  WARPLOOM_UNROLL for (int place = 0; place < height + Count - 1; ++place, samples += step) {
    WARPLOOM_UNROLL for (int j = 0; j < Width; ++j) {
      const Value x = loaded_once(samples + j * lanes);
      WARPLOOM_UNROLL for (int k = 0; k < Count; ++k) {
        const int i = (place - k) * Width + j;
        if (i >= 0 && i < ITEMS) totals[i] = multiply_add(x, factors[k], totals[i]);
      }
    }
  }
}

/// Whether it is a weighted sum in which no tap is skipped.
inline bool counts_every_tap(const Taps& taps) {
  if (taps.combine != WL_SUM) return false;
  const Lane* const end = taps.weights + taps.planes * taps.rows * taps.columns;
  return !taps.skips_zeros || std::find(taps.weights, end, Lane{0}) == end;
}

/// Takes `Count` whole vectors of a row's taps, and as many taps of one more as are `left`.
template <int Count>
HWY_INLINE void add_vectors_of_taps(Value* totals, const Lane* samples, const Lane* weights,
                                    Index left) {
  for (Index k = 0; k < left; ++k)
    add_shared_taps<Count + 1, 1>(totals, samples + k, lanes, weights + k, lanes);
  for (Index k = left; k < lanes; ++k)
    add_shared_taps<Count, 1>(totals, samples + k, lanes, weights + k, lanes);
}

constexpr Index least_long_row = 2 * lanes;

/// A block of results, if a row's taps are adjacent.
HWY_INLINE void sum_long_rows(Value* results, const Samples& at, const Taps& taps) {
  Value totals[ITEMS] = {};
  const Lane* weights = taps.weights;
  for (Index plane = 0; plane < taps.planes; ++plane) {
    for (Index row = 0; row < taps.rows; ++row, weights += taps.columns) {
      const Lane* const samples = at.corner + plane * at.plane_step + row * at.row_step;
      Index done = 0;
      for (; taps.columns - done >= 5 * lanes; done += 3 * lanes) {
        add_vectors_of_taps<3>(totals, samples + done, weights + done, 0);
      }
      const Index whole = (taps.columns - done) / lanes, left = taps.columns % lanes;
      if (whole == 2) add_vectors_of_taps<2>(totals, samples + done, weights + done, left);
      if (whole == 3) add_vectors_of_taps<3>(totals, samples + done, weights + done, left);
      if (whole == 4) add_vectors_of_taps<4>(totals, samples + done, weights + done, left);
    }
  }
  EACH_ITEM results[i] = totals[i];
}

constexpr int band_vectors = 2, band_rows = ITEMS / band_vectors;

/// One column of taps, for a band of rows at a time. The last band and the last vectors overlap
/// those before. The results have the bits of kernels/taps.h.
HWY_NOINLINE inline void sum_down_bands(const TilePass& pass, const TileRows run,
                                        const Wrapping wrapping) {
  constexpr Index width = band_vectors * lanes;
  const auto* const weights = static_cast<const Lane*>(pass.weights);
  const Index size = pass.rows, pitch = pass.pitch;
  runtime::Prefetcher ahead = *pass.ahead;
  runtime::InterruptPacer pacer;
  for (Index next_row = 0; next_row < run.rows; next_row += band_rows) {
    const Index row = std::min(next_row, run.rows - band_rows);
    for (Index next = 0; next < run.count; next += width) {
      const Index first = std::min(next, run.count - width);
      const Lane* const samples = static_cast<const Lane*>(run.samples[row]) + first;
      Value totals[ITEMS] = {};
      Index k = 0;
      for (; k + 4 <= size; k += 4)
        add_shared_taps<4, band_vectors>(totals, samples + k * pitch, pitch, weights + k, 1);
      for (; k < size; ++k)
        add_shared_taps<1, band_vectors>(totals, samples + k * pitch, pitch, weights + k, 1);
      Lane* const results = static_cast<Lane*>(run.results) + row * run.result_pitch + first;
      EACH_ITEM store(results + i / band_vectors * run.result_pitch + i % band_vectors * lanes,
                      wrapping(totals[i]));
      ahead.advance();
      pacer.advance(size * ITEMS);
    }
  }
  *pass.ahead = ahead;
}

/// One column of taps whose weights fall by `Window::ratio`, as a recursion down and one up. Each
/// starts in the margin, so the samples beyond a window count too, by less than rounding.
HWY_NOINLINE inline void sum_by_recursions(const TilePass& pass, const TileRows run) {
  const Index radius = pass.rows / 2, pitch = pass.pitch;
  const Value ratio = value_of(static_cast<Lane>(pass.window.ratio));
  const Value middle = value_of(static_cast<const Lane*>(pass.weights)[radius]);
  for (Index next = 0; next < run.count; next += block) {
    const Index first = std::min(next, run.count - block);
    const Lane* const samples = static_cast<const Lane*>(run.samples[0]) + radius * pitch + first;
    Lane* const results = static_cast<Lane*>(run.results) + first;
    Value sums[ITEMS] = {};
    for (Index row = -radius; row < run.rows; ++row) {
      EACH_ITEM sums[i] = multiply_add(sums[i], ratio, loaded(samples + row * pitch + i * lanes));
      if (row >= 0) EACH_ITEM store(results + row * run.result_pitch + i * lanes, sums[i]);
    }
    EACH_ITEM sums[i] = value_of(0);
    for (Index row = run.rows + radius - 1; row >= 0; --row) {
      if (row < run.rows) {
        Lane* const place = results + row * run.result_pitch;
        EACH_ITEM store(place + i * lanes,
                        multiply_add(sums[i], ratio, loaded(place + i * lanes)) * middle);
        pass.ahead->advance();
      }
      EACH_ITEM sums[i] = multiply_add(sums[i], ratio, loaded(samples + row * pitch + i * lanes));
    }
  }
  runtime::check_interrupt();
}
