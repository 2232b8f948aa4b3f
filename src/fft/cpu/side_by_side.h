// Whole transforms of lines that lie side by side in the lanes.

/// The ends work on a copy of the lines' numbers, in vectors.
struct Line : Form {
  Real* numbers = nullptr;
  Index step = 0;  ///< from one element to the next
};

HWY_INLINE Complex table_entry(const Line* line, Index i) { return broadcast(line->table[i]); }
HWY_INLINE Real get_real(Index i, const Line* line) { return line->numbers[i * line->step]; }
HWY_INLINE Complex get_complex(Index i, const Line* line) {
  return {line->numbers[i * line->step], line->numbers[i * line->step + 1]};
}
HWY_INLINE Complex get_neighbours(Index m, const Line* line) {
  return {get_real(2 * m, line), get_real(2 * m + 1, line)};
}
HWY_INLINE void put_real(Index i, Real x, const Line* line) { line->numbers[i * line->step] = x; }
HWY_INLINE void put_complex(Index i, Complex z, const Line* line) {
  line->numbers[i * line->step] = z.x;
  line->numbers[i * line->step + 1] = z.y;
}
HWY_INLINE void put_neighbours(Index m, Complex z, const Line* line) {
  put_real(2 * m, z.x, line);
  put_real(2 * m + 1, z.y, line);
}

#include "fft/kernels/ends.h"

/// Takes a `Bundle` at a time, each step through all of its tiles.
class SideBySide {
 public:
  SideBySide(const LinesTask& task, const Bundling& bundling)
      : transform_(task.transform),
        plan_(*transform_.plan),
        line_{Form(task)},
        depth_(bundling.depth()),
        pitch_(plan_.size + 1),
        copy_pitch_(plan_.kind != Kind::complex ? depth_ * (plan_.length + 2)
                    : depth_ > 1                ? depth_ * 2 * plan_.length + 1
                                                : 0),
        cached_tiles_(std::max<Index>(cached_bytes / (pitch_ * Index{sizeof(Complex)}), 1)),
        turns_(prefetch_turns(plan_.factors[0], is_halved())),
        memory_(bundling.most_groups() * (2 * pitch_ * depth_ + copy_pitch_) * Index{sizeof(Real)}),
        tiles_(reinterpret_cast<Complex*>(memory_.data())),
        copies_(&tiles_->x + bundling.most_groups() * 2 * pitch_ * depth_) {
    if (plan_.method == Method::direct) spectrum_places_ = reversed_places();
    if (plan_.method == Method::rader) {
      signal_places_ = integers_at(line_, plan_.logarithms);
      spectrum_places_ = signal_places_ + plan_.points;
    }
  }

  /// It asks the cache for the `later` lines that follow in the source, and then for the target.
  void transform(const Bundle& bundle, Index later) const {
    const bool is_backward = transform_.is_backward;
    const Index groups = ceil_div(bundle.lines, lane_count), all = groups * bundle.sets;
    const Index given = transform_.given * depth_, written = transform_.result_length() * depth_;
    const Index read_width = bundle.source.width, written_width = bundle.target.width;
    for (Index set = 0; set < bundle.sets; ++set) {
      gather(bundle.source_of(set), bundle.lines, given * read_width,
             transform_.source_length() * depth_ * read_width, side_of(is_backward, set * groups));
    }
    if (!is_plain(is_backward)) run_end<true>(all, read_width);
    if (later > 0) {
      runtime::Prefetcher ahead(bytes_of(bundle.source.from(bundle.lines), later, given),
                                bytes_of(bundle.target, bundle.lines, written),
                                all * depth_ * turns_);
      run_dfts(all * depth_, &ahead);
    } else {
      run_dfts(all * depth_, nullptr);
    }
    if (!is_plain(!is_backward)) run_end<false>(all, written_width);
    for (Index set = 0; set < bundle.sets; ++set) {
      scatter(side_of(!is_backward, set * groups), line_.scale, bundle.target_of(set), bundle.lines,
              written * written_width);
    }
  }

 private:
  const std::int32_t* reversed_places() const {
    return integers_at(line_, plan_.factors[0].places);
  }

  /// Whether the numbers of one side are the points themselves.
  bool is_plain(bool is_spectrum) const {
    return depth_ == 1 && (plan_.kind == Kind::complex ||
                           (plan_.kind == Kind::real && plan_.is_packed && !is_spectrum));
  }

  /// Where the numbers of one side are, from a group of lines on.
  HWY_INLINE Tiles side_of(bool is_spectrum, Index group) const {
    if (!is_plain(is_spectrum)) return {copies_ + group * copy_pitch_, nullptr, copy_pitch_};
    return {&tiles_[group * pitch_].x, is_spectrum ? spectrum_places_ : signal_places_, 2 * pitch_};
  }

  /// After the first stage of a real signal of odd length, block r mirrors block radix - r. So the
  /// later stages skip the blocks beyond the middle one.
  bool is_halved() const {
    return (plan_.kind == Kind::real || plan_.kind == Kind::cosine) && !plan_.is_packed &&
           plan_.method == Method::direct;
  }

  /// One tile's points in their order.
  struct Points {
    Complex* tile;
    const std::int32_t* places;  ///< null if in order

    HWY_INLINE Complex& operator[](Index k) const {
      return tile[places != nullptr ? places[k] : k];
    }
  };

  /// From the copies to the tiles, or back.
  template <bool Takes>
  void run_end(Index groups, Index width) const {
    const auto of_kind = [&]<Kind Which>() {
      plan_.is_packed ? run_end_of<Takes, Which, true>(groups, width)
                      : run_end_of<Takes, Which, false>(groups, width);
    };
    switch (plan_.kind) {
      case Kind::complex: return run_end_of<Takes, Kind::complex, false>(groups, width);
      case Kind::real: return of_kind.template operator()<Kind::real>();
      case Kind::cosine: return of_kind.template operator()<Kind::cosine>();
      case Kind::cosine4: return of_kind.template operator()<Kind::cosine4>();
    }
  }

  template <bool Takes, Kind Which, bool IsPacked>
  HWY_NOINLINE void run_end_of(Index groups, Index width) const {
    // No store to a tile can change these copies, and the line's form is known to the compiler.
    Line line = line_;
    line.kind = static_cast<int>(Which), line.is_packed = IsPacked, line.step = depth_ * width;
    constexpr bool has_bins = Which == Kind::real || Which == Kind::cosine;
    const bool is_spectrum = Which == Kind::cosine4 ? !Takes : transform_.is_backward == Takes;
    const bool is_half = is_halved();
    const Stage& stage = plan_.factors[0].stages[0];
    const Index span = stage.span, end_of_half = (stage.radix / 2 + 1) * span;
    const Index depth = depth_, pitch = pitch_, copy_pitch = copy_pitch_;
    const std::int32_t* const places = is_spectrum ? spectrum_places_ : signal_places_;
    Complex* tile = tiles_;
    for (Real *copy = copies_, *const end = copy + groups * copy_pitch; copy < end;
         copy += copy_pitch) {
      for (Index i = 0; i < depth; ++i, tile += pitch) {
        line.numbers = copy + i * width;
        if (!is_spectrum) {
          move_signal<Takes>(line, {tile, places});
        } else if (has_bins && IsPacked) {
          move_pairs<Takes>(line, {tile, places});
        } else if (has_bins && is_half) {
          move_half<Takes>(line, {tile, places}, span, end_of_half);
        } else {
          move_spectrum<Takes>(line, {tile, places});
        }
      }
    }
  }

  template <bool Takes>
  HWY_INLINE static void move_signal(const Line& line, Points signal) {
    for (Index m = 0; m < line.points; ++m) {
      if (Takes) signal[m] = read_signal(m, &line);
      if (!Takes) write_signal(m, signal[m], &line);
    }
  }

  template <bool Takes>
  HWY_INLINE static void move_spectrum(const Line& line, Points spectrum) {
    for (Index k = 0; k < line.points; ++k) {
      if (Takes) spectrum[k] = read_spectrum(k, &line);
      if (!Takes) write_spectrum(k, spectrum[k], &line);
    }
  }

  template <bool Takes>
  HWY_INLINE static void move_pairs(const Line& line, Points spectrum) {
    const Index points = line.points;
    for (Index k = 0; 2 * k <= points; ++k) {
      Complex pair[2] = {Takes ? read_bin(k, &line) : spectrum[k],
                         Takes ? read_bin(points - k, &line) : spectrum[k == 0 ? 0 : points - k]};
      exchange_pair(&line, k, pair, Takes);
      if (Takes) {
        spectrum[k] = pair[0];
        if (k > 0) spectrum[points - k] = pair[1];
      } else {
        write_bin(k, pair[0], &line);
        write_bin(points - k, pair[1], &line);
      }
    }
  }

  /// Only the real part of the signal is used, so a bin can stand in for its mirror by counting
  /// twice. The stages skip the places from `end` on.
  template <bool Takes>
  HWY_INLINE static void move_half(const Line& line, Points spectrum, Index span, Index end) {
    Complex* const tile = spectrum.tile;
    for (Index k = 0; 2 * k < line.points; ++k) {
      const Index place = spectrum.places[k],
                  mirror = spectrum.places[k == 0 ? 0 : line.points - k];
      if (Takes) {
        const Complex bin = read_bin(k, &line), counted = place < span ? bin : plus(bin, bin);
        tile[mirror] = mirror < end ? conjugated(counted) : complex_zero();
        tile[place] = place < end ? counted : complex_zero();
      } else {
        write_bin(k, place < end ? tile[place] : conjugated(tile[mirror]), &line);
      }
    }
  }

  HWY_NOINLINE void chirp(Complex* tile) const {
    const Entry* const chirps = line_.table + plan_.chirps;
    for (Index j = 0; j < plan_.points; ++j) {
      tile[j] = times_factor(tile[j], broadcast(chirps[j]), transform_.is_backward);
    }
  }

  void run_dfts(Index count, runtime::Prefetcher* ahead) const {
    if (plan_.method != Method::direct) {
      for (Index i = 0; i < count; ++i) convolve(tiles_ + i * pitch_, ahead);
      return;
    }
    for (Index i = 0; i < count; i += cached_tiles_) {
      run_stages(tiles_ + i * pitch_,
                 {plan_.factors[0], line_.table, transform_.is_backward, is_halved(), ahead,
                  std::min(cached_tiles_, count - i), pitch_});
    }
  }

  void convolve(Complex* tile, runtime::Prefetcher* ahead) const {
    const Factor& factor = plan_.factors[0];
    const bool is_backward = transform_.is_backward;
    const Index size = plan_.size;
    if (plan_.method == Method::bluestein) chirp(tile);
    for (Index j = plan_.points; j < size; ++j) tile[j] = complex_zero();
    run_stages(tile, {factor, line_.table, false});
    const Complex total = tile[0];
    const std::int32_t* const places = reversed_places();
    const Entry* const filters = line_.table + plan_.filters;
    for (Index k = 0; k < size; ++k) {
      tile[places[k]] = times_factor(tile[places[k]], broadcast(filters[k]), is_backward);
    }
    if (plan_.method == Method::rader) {
      tile[0] = plus(tile[0], tile[size]);
      tile[size] = plus(tile[size], total);
    }
    run_stages(tile, {factor, line_.table, true, false, ahead});
    if (plan_.method == Method::bluestein) chirp(tile);
  }

  const Transform& transform_;
  const Plan& plan_;
  Line line_;
  Index depth_;
  Index pitch_;       ///< of the tiles, in points
  Index copy_pitch_;  ///< of the groups' copies, in vectors
  Index cached_tiles_, turns_;
  Scratch memory_;
  Complex* tiles_;
  Real* copies_;
  const std::int32_t *signal_places_ = nullptr, *spectrum_places_ = nullptr;  ///< null if in order
};
