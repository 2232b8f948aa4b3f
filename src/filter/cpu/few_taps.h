// A sum of few taps, for one floating `Lane`. Their addresses and weights stay in registers while
// it goes along a row. The results have the bits of kernels/taps.h.

class FewTaps {
 public:
  FewTaps(const TilePass& pass, const TileRows& run) : pass_(pass), run_(run) {
    const auto* const weights = static_cast<const Lane*>(pass.weights);
    for (Index tap = 0; tap < pass.planes * pass.rows * pass.columns; ++tap) {
      const Lane weight = weights != nullptr ? weights[tap] : 1;
      if (weight == 0 && pass.window.skips_zeros) continue;
      const Index row = tap / pass.columns;
      taps_[count_++] = {row / pass.rows * run.plane_rows + row % pass.rows,
                         tap % pass.columns * pass.column_step, weight};
    }
  }

  template <int Count = most_few_taps>
  void run() const {
    if constexpr (Count > 0) {
      if (count_ < Count) return run<Count - 1>();
    }
    for (Index row = 0; row < run_.rows; ++row) run_row<Count>(row);
    runtime::check_interrupt();
  }

 private:
  static constexpr int items = ITEMS / 2;

  struct Tap {
    Index row, lane;
    Lane weight;
  };

  template <int Count>
  HWY_NOINLINE void run_row(Index row) const {
    const Lane* samples[Count + 1];
    Value weights[Count + 1];
    WARPLOOM_UNROLL for (int k = 0; k < Count; ++k) {
      samples[k] = static_cast<const Lane*>(run_.samples[row + taps_[k].row]) + taps_[k].lane;
      weights[k] = value_of(taps_[k].weight);
    }
    Lane* const results = static_cast<Lane*>(run_.results) + row * run_.result_pitch;
    const bool is_mean = pass_.window.combine == Combine::mean;
    const Index last = std::max<Index>(run_.count - items * lanes, 0);
    for (Index next = 0, first = -1; first < last; next += items * lanes) {
      first = std::min(next, last);
      Value totals[items] = {};
      WARPLOOM_UNROLL for (int k = 0; k < Count; ++k) {
        WARPLOOM_UNROLL for (int i = 0; i < items; ++i) {
          totals[i] = multiply_add(loaded(samples[k] + first + i * lanes), weights[k], totals[i]);
        }
      }
      if (is_mean) WARPLOOM_UNROLL for (Value& total : totals) total /= Lane{Count};
      WARPLOOM_UNROLL for (int i = 0; i < items; ++i) {
        store(results + first + i * lanes, totals[i]);
      }
      if (next % block == 0) pass_.ahead->advance();
    }
  }

  const TilePass& pass_;
  const TileRows& run_;
  Tap taps_[most_few_taps];
  int count_ = 0;
};
