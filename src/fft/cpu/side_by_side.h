// Whole transforms of as many lines as there are lanes.

/// The ends work on a copy of the lines' numbers, in vectors.
struct Line : Form {
  Real* numbers;
};

HWY_INLINE Complex table_entry(const Line* line, Index i) { return broadcast(line->table[i]); }
HWY_INLINE Real get_real(Index i, const Line* line) { return line->numbers[i]; }
HWY_INLINE Complex get_complex(Index i, const Line* line) {
  return {line->numbers[2 * i], line->numbers[2 * i + 1]};
}
HWY_INLINE Complex get_neighbours(Index m, const Line* line) { return get_complex(m, line); }
HWY_INLINE void put_real(Index i, Real x, const Line* line) { line->numbers[i] = x; }
HWY_INLINE void put_complex(Index i, Complex z, const Line* line) {
  line->numbers[2 * i] = z.x;
  line->numbers[2 * i + 1] = z.y;
}
HWY_INLINE void put_neighbours(Index m, Complex z, const Line* line) { put_complex(m, z, line); }

#include "fft/kernels/ends.h"

class SideBySide {
 public:
  explicit SideBySide(const LinesTask& task)
      : transform_(task.transform),
        plan_(*transform_.plan),
        line_{Form(task)},
        memory_((tile_vectors() + (plan_.kind == Kind::complex ? 0 : plan_.length + 2)) *
                Index{sizeof(Real)}),
        tile_(reinterpret_cast<Complex*>(memory_.data())) {
    line_.numbers = numbers() + tile_vectors();
    if (plan_.method == Method::direct) spectrum_places_ = reversed_places();
    if (plan_.method == Method::rader) {
      signal_places_ = integers_at(line_, plan_.logarithms);
      spectrum_places_ = signal_places_ + plan_.points;
    }
  }

  /// It asks the cache for the `later` lines that follow in the source, and then for the target.
  void transform(const Strip& source, const Strip& target, Index lines, Index later) const {
    const bool is_backward = transform_.is_backward;
    const Index given = transform_.given * source.width;
    const Index read = transform_.source_length() * source.width;
    if (is_plain(is_backward)) {
      gather(source, lines, given, read, numbers(),
             is_backward ? spectrum_places_ : signal_places_);
    } else {
      gather(source, lines, given, read, line_.numbers, nullptr);
      !is_backward ? take_signal() : is_halved() ? take_half() : take_spectrum();
    }
    if (later > 0) {
      runtime::Prefetcher ahead(bytes_of(source.from(lines), later, transform_.given),
                                bytes_of(target, lines, transform_.result_length()),
                                prefetch_turns(plan_.factors[0]));
      run_dft(&ahead);
    } else {
      run_dft(nullptr);
    }
    const Index written = transform_.result_length() * target.width;
    if (is_plain(!is_backward)) {
      scatter(numbers(), is_backward ? signal_places_ : spectrum_places_, line_.scale, target,
              lines, written);
    } else {
      is_backward ? give_signal() : is_halved() ? give_half() : give_spectrum();
      scatter(line_.numbers, nullptr, line_.scale, target, lines, written);
    }
  }

 private:
  Index tile_vectors() const { return 2 * (plan_.size + 1); }
  Real* numbers() const { return &tile_->x; }
  const std::int32_t* reversed_places() const {
    return integers_at(line_, plan_.factors[0].places);
  }
  Complex& signal(Index j) const {
    return tile_[signal_places_ != nullptr ? signal_places_[j] : j];
  }
  Complex& spectrum(Index k) const {
    return tile_[spectrum_places_ != nullptr ? spectrum_places_[k] : k];
  }

  /// Whether the numbers of one side are the points themselves.
  bool is_plain(bool is_spectrum) const {
    return plan_.kind == Kind::complex ||
           (plan_.kind == Kind::real && plan_.is_packed && !is_spectrum);
  }

  /// After the first stage of a real signal of odd length, block r mirrors block radix - r. So the
  /// later stages skip the blocks from `end_of_half` on.
  bool is_halved() const {
    return (plan_.kind == Kind::real || plan_.kind == Kind::cosine) && !plan_.is_packed &&
           plan_.method == Method::direct;
  }
  const Stage& first_stage() const { return plan_.factors[0].stages[0]; }
  Index end_of_half() const { return (first_stage().radix / 2 + 1) * first_stage().span; }

  // Each of these has its own copy of the line, which no store to the tile can change.
  HWY_NOINLINE void take_signal() const {
    const Line line = line_;
    for (Index m = 0; m < line.points; ++m) signal(m) = read_signal(m, &line);
  }

  HWY_NOINLINE void give_signal() const {
    const Line line = line_;
    for (Index m = 0; m < line.points; ++m) write_signal(m, signal(m), &line);
  }

  HWY_NOINLINE void take_spectrum() const {
    const Line line = line_;
    const Index points = line.points;
    if (!plan_.has_pairs()) {
      for (Index k = 0; k < points; ++k) spectrum(k) = read_spectrum(k, &line);
      return;
    }
    for (Index k = 0; 2 * k <= points; ++k) {
      Complex pair[2] = {read_bin(k, &line), read_bin(points - k, &line)};
      exchange_pair(&line, k, pair, true);
      spectrum(k) = pair[0];
      if (k > 0) spectrum(points - k) = pair[1];
    }
  }

  HWY_NOINLINE void give_spectrum() const {
    const Line line = line_;
    const Index points = line.points;
    if (!plan_.has_pairs()) {
      for (Index k = 0; k < points; ++k) write_spectrum(k, spectrum(k), &line);
      return;
    }
    for (Index k = 0; 2 * k <= points; ++k) {
      Complex pair[2] = {spectrum(k), spectrum(k == 0 ? 0 : points - k)};
      exchange_pair(&line, k, pair, false);
      write_bin(k, pair[0], &line);
      write_bin(points - k, pair[1], &line);
    }
  }

  /// Only the real part of the signal is used, so a bin can stand in for its mirror by counting
  /// twice.
  HWY_NOINLINE void take_half() const {
    const Line line = line_;
    const Index end = end_of_half(), span = first_stage().span;
    for (Index k = 0; 2 * k < line.points; ++k) {
      const Complex bin = read_bin(k, &line);
      const Index place = spectrum_places_[k],
                  mirror = spectrum_places_[k == 0 ? 0 : line.points - k];
      const Complex counted = place < span ? bin : plus(bin, bin);
      tile_[mirror] = mirror < end ? conjugated(counted) : complex_zero();
      tile_[place] = place < end ? counted : complex_zero();
    }
  }

  HWY_NOINLINE void give_half() const {
    const Line line = line_;
    const Index end = end_of_half();
    for (Index k = 0; 2 * k < line.points; ++k) {
      write_bin(k, spectrum_places_[k] < end ? spectrum(k) : conjugated(spectrum(line.points - k)),
                &line);
    }
  }

  HWY_NOINLINE void chirp() const {
    const Entry* const chirps = line_.table + plan_.chirps;
    for (Index j = 0; j < plan_.points; ++j) {
      tile_[j] = times_factor(tile_[j], broadcast(chirps[j]), transform_.is_backward);
    }
  }

  void run_dft(runtime::Prefetcher* ahead) const {
    const Factor& factor = plan_.factors[0];
    const bool is_backward = transform_.is_backward;
    if (plan_.method == Method::direct) {
      return run_stages(tile_, {factor, line_.table, is_backward, is_halved(), ahead});
    }
    const Index size = plan_.size;
    if (plan_.method == Method::bluestein) chirp();
    for (Index j = plan_.points; j < size; ++j) tile_[j] = complex_zero();
    run_stages(tile_, {factor, line_.table, false});
    const Complex total = tile_[0];
    const std::int32_t* const places = reversed_places();
    const Entry* const filters = line_.table + plan_.filters;
    for (Index k = 0; k < size; ++k) {
      tile_[places[k]] = times_factor(tile_[places[k]], broadcast(filters[k]), is_backward);
    }
    if (plan_.method == Method::rader) {
      tile_[0] = plus(tile_[0], tile_[size]);
      tile_[size] = plus(tile_[size], total);
    }
    run_stages(tile_, {factor, line_.table, true, false, ahead});
    if (plan_.method == Method::bluestein) chirp();
  }

  const Transform& transform_;
  const Plan& plan_;
  Line line_;
  Scratch memory_;
  Complex* tile_;
  const std::int32_t *signal_places_ = nullptr, *spectrum_places_ = nullptr;  ///< null if in order
};
