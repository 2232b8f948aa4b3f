// A sum of few taps, for one floating `Lane`. Their addresses and weights stay in registers while
// it goes along a row. The results have the values of kernels/taps.h.

class FewTaps {
 public:
  FewTaps(const TilePass& pass, const TileRows& run) : pass_(pass), run_(run) {
    const auto* const weights = static_cast<const Lane*>(pass.weights);
    const Index size = pass.planes * pass.rows * pass.columns;
    const auto add = [&](Index tap) {
      const Lane weight = weights != nullptr ? weights[tap] : 1;
      if (weight == 0 && pass.window.skips_zeros) return;
      const Index row = tap / pass.columns;
      taps_[count_++] = {row / pass.rows * run.plane_rows + row % pass.rows,
                         tap % pass.columns * pass.column_step, weight};
    };
    const Taps line{static_cast<int>(pass.window.combine), 0, 1, 1, size, weights};
    symmetry_ = symmetry_of(&line);
    if (symmetry_ != 0) {
      add(size / 2);
      for (Index k = 0; k < size / 2; ++k) add(k), add(size - 1 - k);
      return;
    }
    const Index first = pass.window.combine == Combine::paired_sum ? size - 1 : 0;
    for (Index k = 0; k < size; ++k) add((first + k) % size);
  }

  template <int Count = most_few_taps>
  void run() const {
    if constexpr (Count > 0) {
      if (count_ < Count) return run<Count - 1>();
    }
    const Combine combine = pass_.window.combine;
    auto loop = combine == Combine::sum || combine == Combine::mean
                    ? &FewTaps::run_row<Count, Adding::fused>
                    : &FewTaps::run_row<Count, Adding::rounded>;
    if constexpr (Count % 2 == 1) {
      if (symmetry_ != 0) loop = &FewTaps::run_row<Count, Adding::in_pairs>;
    }
    for (Index row = 0; row < run_.rows; ++row) (this->*loop)(row);
    runtime::check_interrupt();
  }

 private:
  enum class Adding : std::uint8_t {
    fused,
    rounded,
    in_pairs,  ///< after the first tap, each two are joined and take the former's weight
  };

  static constexpr int items = ITEMS / 2;

  struct Tap {
    Index row, lane;
    Lane weight;
  };

  template <int Count, Adding How>
  HWY_NOINLINE void run_row(Index row) const {
    const Lane* samples[Count + 1];
    Value weights[Count + 1];
    WARPLOOM_UNROLL for (int k = 0; k < Count; ++k) {
      samples[k] = static_cast<const Lane*>(run_.samples[row + taps_[k].row]) + taps_[k].lane;
      weights[k] = value_of(taps_[k].weight);
    }
    Lane* const results = static_cast<Lane*>(run_.results) + row * run_.result_pitch;
    const Value sign = value_of(static_cast<Lane>(symmetry_));
    const bool is_mean = How == Adding::fused && pass_.window.combine == Combine::mean;
    const Index last = std::max<Index>(run_.count - items * lanes, 0);
    for (Index next = 0, first = -1; first < last; next += items * lanes) {
      first = std::min(next, last);
      Value totals[items] = {};
      WARPLOOM_UNROLL for (int k = 0; k < Count; ++k) {
        const bool is_pair = How == Adding::in_pairs && k > 0;
        if (is_pair && k % 2 == 0) continue;
        WARPLOOM_UNROLL for (int i = 0; i < items; ++i) {
          Value x = loaded(samples[k] + first + i * lanes);
          if (is_pair) x = multiply_add(loaded(samples[k + 1] + first + i * lanes), sign, x);
          totals[i] = How == Adding::fused ? multiply_add(x, weights[k], totals[i])
                      : k == 0             ? x * weights[k]
                                           : totals[i] + x * weights[k];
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
  int count_ = 0, symmetry_ = 0;
};
