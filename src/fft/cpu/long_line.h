// One line, as a matrix of the plan's two factors. The first factor's DFTs take its columns side by
// side and store them as rows; the second's then work on the columns of that in place, which leaves
// the spectrum in order. The ends go one number at a time, but for a real signal's bins.

struct Line : Form {
  Strip source, target;
};

HWY_INLINE Complex load(const Entry& entry) { return broadcast(entry); }
HWY_INLINE Entry stored(Complex z) { return {hn::GetLane(z.x.lanes), hn::GetLane(z.y.lanes)}; }

HWY_INLINE Complex table_entry(const Line* line, Index i) { return load(line->table[i]); }
HWY_INLINE Real get_real(Index i, const Line* line) {
  return real_of(i < line->given ? line->source.data[i * line->source.along] : 0);
}
HWY_INLINE Complex get_complex(Index i, const Line* line) {
  if (i >= line->given) return complex_zero();
  const Lane* const parts = line->source.data + i * line->source.along;
  return {real_of(parts[0]), real_of(parts[1])};
}
HWY_INLINE Complex get_neighbours(Index m, const Line* line) {
  return {get_real(2 * m, line), get_real(2 * m + 1, line)};
}
HWY_INLINE void put_real(Index i, Real x, const Line* line) {
  line->target.data[i * line->target.along] = hn::GetLane(x.lanes) * line->scale;
}
HWY_INLINE void put_complex(Index i, Complex z, const Line* line) {
  Lane* const parts = line->target.data + i * line->target.along;
  parts[0] = stored(z).x * line->scale;
  parts[1] = stored(z).y * line->scale;
}
HWY_INLINE void put_neighbours(Index m, Complex z, const Line* line) {
  put_real(2 * m, z.x, line);
  put_real(2 * m + 1, z.y, line);
}

#include "fft/kernels/ends.h"

class LongLine {
 public:
  /// `work` has the plan's `work_size` points.
  LongLine(const LinesTask& task, const Strip& source, const Strip& target, Lane* work)
      : transform_(task.transform),
        plan_(*transform_.plan),
        line_{Form(task), source, target},
        rows_(plan_.factors[0].length),
        columns_(plan_.factors[1].length),
        work_rows_(plan_.work_rows()),
        work_{work, 2, 2, 0} {}

  static bool works_in_target(const LinesTask& task) {
    return has_plain_spectrum(*task.transform.plan) && !task.transform.is_backward &&
           task.target.along == 1 && task.target.data != task.source.data;
  }

  /// A spectrum is already in the order of the workspace.
  static bool works_in_source(const LinesTask& task) {
    const Transform& transform = task.transform;
    const Plan& plan = *transform.plan;
    const bool is_packed_real =
        plan.kind == Kind::real && plan.is_packed && plan.method == Method::direct;
    return task.owns_source && transform.is_backward && !transform.is_padded() &&
           (has_plain_spectrum(plan) || is_packed_real) && task.source.along == 1 &&
           task.target.data != task.source.data;
  }

  /// The steps that read the source.
  void start() const {
    if (parks_entries() && transform_.is_backward)
      return in_ranges(spectrum_steps(), &LongLine::take_spectrum);
    if (plan_.method == Method::bluestein || !transform_.is_backward) return first_factor(false);
    const bool is_plain = has_plain_spectrum(plan_) && !transform_.is_padded();
    if (!is_plain) in_ranges(spectrum_steps(), &LongLine::take_spectrum);
    second_factor(true, is_plain ? line_.source : work_, work_, 1);
  }

  /// And those that write the target.
  void finish() const {
    if (plan_.method == Method::bluestein) return finish_convolution();
    if (transform_.is_backward) return first_factor(true);
    const bool is_plain = has_plain_spectrum(plan_);
    second_factor(false, work_, is_plain ? line_.target : work_, is_plain ? line_.scale : 1);
    if (!is_plain) in_ranges(spectrum_steps(), &LongLine::give_spectrum);
  }

 private:
  static constexpr Index lanes = vectors::lane_count;

  static bool has_plain_spectrum(const Plan& plan) {
    return plan.kind == Kind::complex && plan.method == Method::direct;
  }
  Index spectrum_steps() const {
    return plan_.has_pairs() ? plan_.points / 2 + 1 : plan_.work_size();
  }
  Entry* work() const { return reinterpret_cast<Entry*>(work_.data); }

  /// A convolution needs the whole workspace, so the entries of a packed signal's spectrum wait in
  /// the target on their way to or from the bins.
  bool parks_entries() const { return plan_.method == Method::bluestein && plan_.has_pairs(); }

  HWY_INLINE static Complex parked(const Strip& target, Index k) {
    return load({*vectors::number_at(target, 2 * k), *vectors::number_at(target, 2 * k + 1)});
  }

  HWY_INLINE static void park(const Strip& target, Index k, Complex z) {
    *vectors::number_at(target, 2 * k) = stored(z).x;
    *vectors::number_at(target, 2 * k + 1) = stored(z).y;
  }

  /// Into the target for a backward transform, and else out of it.
  HWY_NOINLINE void move_parked(Index begin, Index end) const {
    const Strip target = line_.target;
    for (Index k = begin; k < end && transform_.is_backward; ++k) park(target, k, load(work()[k]));
    for (Index k = begin; k < end && !transform_.is_backward; ++k)
      work()[k] = stored(parked(target, k));
  }

  void finish_convolution() const {
    if (parks_entries() && transform_.is_backward) {
      in_ranges(plan_.points, &LongLine::move_parked);
      first_factor(false);
    }
    second_factor(false, work_, work_, 1);
    in_ranges(plan_.size, &LongLine::filter);
    second_factor(true, work_, work_, 1);
    first_factor(true);
    if (parks_entries() && !transform_.is_backward) {
      in_ranges(plan_.points, &LongLine::move_parked);
      in_ranges(spectrum_steps(), &LongLine::give_spectrum);
    }
  }

  /// The signal as complex numbers, if it is in memory as such.
  std::optional<Strip> plain_signal(const Strip& line) const {
    if (plan_.method != Method::direct) return {};
    if (plan_.kind == Kind::complex) return line;
    if (plan_.kind != Kind::real || !plan_.is_packed || line.along != 1) return {};
    return Strip{line.data, 2, 2, 0};
  }

  static Strip columns_of(const Strip& line, Index count) {
    return {line.data, 2, line.along * count, line.along};
  }

  void in_ranges(Index count, void (LongLine::*work)(Index, Index) const) const {
    runtime::parallel_for(count, 16384, [&](Index begin, Index end) { (this->*work)(begin, end); });
  }

  /// Calls `work(tile, first, lines)` for all the groups of a factor's `count` DFTs.
  void in_groups(const Factor& factor, Index count,
                 FunctionRef<void(vectors::Complex*, Index, Index)> work) const {
    const Index grain = ceil_div(16384, factor.length * lanes);
    runtime::parallel_for(ceil_div(count, lanes), grain, [&](Index begin, Index end) {
      const Scratch tile(factor.length * Index{sizeof(vectors::Complex)});
      runtime::InterruptPacer pacer;
      for (Index first = begin * lanes; first < end * lanes; first += lanes) {
        work(reinterpret_cast<vectors::Complex*>(tile.data()), first,
             std::min(lanes, count - first));
        pacer.advance(16 * factor.length * lanes);
      }
    });
  }

  void first_factor(bool is_backward) const {
    const Factor& factor = plan_.factors[0];
    const std::int32_t* const places = integers_at(line_, factor.places);
    const std::optional<Strip> plain = plain_signal(is_backward ? line_.target : line_.source);
    const Strip transposed{work_.data, 2, 2, 2 * work_rows_};
    in_groups(factor, columns_, [&](vectors::Complex* tile, Index first, Index lines) {
      const Index count = 2 * rows_;
      if (is_backward) {
        vectors::gather(transposed.from(first), lines, 2 * work_rows_, count, {&tile->x, places});
        twist(tile, first, true);
      } else if (plain) {
        // At most one row has both elements and padding.
        const Index whole = (line_.is_packed ? line_.given / 2 : line_.given) / columns_;
        vectors::gather(columns_of(*plain, columns_).from(first), lines, 2 * whole, count,
                        {&tile->x});
        take_columns(reinterpret_cast<Lane*>(tile), first, lines, whole,
                     std::min(whole + 1, rows_));
      } else {
        take_columns(reinterpret_cast<Lane*>(tile), first, lines, 0, rows_);
      }
      vectors::run_stages(tile, {factor, line_.table, is_backward});
      if (!is_backward) {
        twist(tile, first, false);
        vectors::scatter({&tile->x, places}, 1, transposed.from(first), lines, 2 * work_rows_);
      } else if (plain) {
        vectors::scatter({&tile->x}, line_.scale, columns_of(*plain, columns_).from(first), lines,
                         count);
      } else {
        give_columns(reinterpret_cast<Lane*>(tile), first, lines);
      }
    });
  }

  void second_factor(bool is_backward, const Strip& from, const Strip& to, Lane scale) const {
    const Factor& factor = plan_.factors[1];
    const std::int32_t* const places = integers_at(line_, factor.places);
    in_groups(factor, work_rows_, [&](vectors::Complex* tile, Index first, Index lines) {
      const Index count = 2 * columns_;
      vectors::gather(columns_of(from, work_rows_).from(first), lines, count, count,
                      {&tile->x, is_backward ? places : nullptr});
      vectors::run_stages(tile, {factor, line_.table, is_backward});
      vectors::scatter({&tile->x, is_backward ? nullptr : places}, scale,
                       columns_of(to, work_rows_).from(first), lines, count);
    });
  }

  HWY_NOINLINE void twist(vectors::Complex* tile, Index first, bool is_backward) const {
    const Factor& factor = plan_.factors[0];
    const Roots roots = factor.twist_roots;
    const std::int32_t* const places = integers_at(line_, factor.places);
    for (Index k = 0; k < work_rows_; ++k) {
      const Entry root = stored(root_at(&line_, roots.offset, roots.low_bits, k * first));
      vectors::Complex row;
      hn::LoadInterleaved2(vectors::Tag(), &line_.table[factor.twists + k * factor.twist_columns].x,
                           row.x.lanes, row.y.lanes);
      tile[places[k]] =
          times_factor(tile[places[k]], times(row, vectors::broadcast(root)), is_backward);
    }
  }

  /// Asks for the elements that make points j to j + lanes - 1 of the signal.
  HWY_INLINE static void prefetch_points(const Line* line, const Strip& strip, Index j,
                                         bool are_parked) {
    for (const Index point : {j, j + lanes / 2, j + lanes - 1}) {
      const Index m = line->is_packed && strip.width == 1 ? 2 * point : point;
      const bool is_reordered = line->kind == WL_FFT_COSINE && !are_parked;
      vectors::prefetch(strip.data, (is_reordered ? makhoul_source(line, m) : m) * strip.along);
    }
  }

  // Bluestein's convolution has the signal's order at both ends, whichever way the transform goes.
  HWY_NOINLINE void take_columns(Lane* tile, Index first, Index lines, Index top,
                                 Index bottom) const {
    const Line line = line_;
    const bool is_backward = transform_.is_backward;
    const Entry* const chirps =
        plan_.method == Method::bluestein ? line.table + plan_.chirps : nullptr;
    const bool are_parked = parks_entries() && is_backward;
    tile += top * 2 * lanes;
    for (Index row = top; row < bottom; ++row, tile += 2 * lanes) {
      std::fill_n(tile, 2 * lanes, Lane{0});
      const Index start = row * columns_ + first;
      prefetch_points(&line, are_parked ? line.target : line.source, start + 4 * columns_,
                      are_parked);
      for (Index j = start; j < std::min(start + lines, line.points); ++j) {
        Complex z = are_parked    ? parked(line.target, j)
                    : is_backward ? read_spectrum(j, &line)
                                  : read_signal(j, &line);
        if (chirps != nullptr) z = times_factor(z, load(chirps[j]), is_backward);
        tile[j - start] = stored(z).x;
        tile[j - start + lanes] = stored(z).y;
      }
    }
  }

  HWY_NOINLINE void give_columns(const Lane* tile, Index first, Index lines) const {
    const Line line = line_;
    const bool is_backward = transform_.is_backward;
    const Entry* const chirps =
        plan_.method == Method::bluestein ? line.table + plan_.chirps : nullptr;
    const bool are_parked = parks_entries() && !is_backward;
    for (Index row = 0; row < rows_; ++row, tile += 2 * lanes) {
      const Index start = row * columns_ + first;
      prefetch_points(&line, line.target, start + 4 * columns_, are_parked);
      for (Index j = start; j < std::min(start + lines, line.points); ++j) {
        Complex z = load({tile[j - start], tile[j - start + lanes]});
        if (chirps != nullptr) z = times_factor(z, load(chirps[j]), is_backward);
        are_parked    ? park(line.target, j, z)
        : is_backward ? write_signal(j, z, &line)
                      : write_spectrum(j, z, &line);
      }
    }
  }

  HWY_NOINLINE void filter(Index begin, Index end) const {
    const Entry* const filters = line_.table + plan_.filters;
    for (Index k = begin; k < end; ++k) {
      work()[k] = stored(times_factor(load(work()[k]), load(filters[k]), transform_.is_backward));
    }
  }

  HWY_NOINLINE void take_spectrum(Index begin, Index end) const {
    const Line line = line_;
    if (plan_.is_halved()) {
      // Only the real part of the signal is used, so a row counts twice for its mirror.
      for (Index i = begin, row = i % work_rows_, first = i / work_rows_ * rows_; i < end; ++i) {
        work()[i] = stored(scaled(read_spectrum(first + row, &line), real_of(row == 0 ? 1 : 2)));
        if (++row == work_rows_) row = 0, first += rows_;
      }
      return;
    }
    if (!plan_.has_pairs()) {
      for (Index k = begin; k < end; ++k) work()[k] = stored(read_spectrum(k, &line));
      return;
    }
    const bool is_dense =
        line.kind == WL_FFT_REAL && line.source.along == 2 && !transform_.is_padded();
    const auto [first, last] = vectors::whole_vectors_of_pairs(line, begin, is_dense ? end : begin);
    vectors::exchange_pairs(line, line.source.data, work_.data, first, last, true, 1);
    for (Index i = begin; i < end - (last - first); ++i) {
      const Index k = i < first ? i : i + (last - first);
      Complex pair[2] = {read_bin(k, &line), read_bin(line.points - k, &line)};
      exchange_pair(&line, k, pair, true);
      work()[k] = stored(pair[0]);
      if (k > 0) work()[line.points - k] = stored(pair[1]);
    }
  }

  HWY_NOINLINE void give_spectrum(Index begin, Index end) const {
    const Line line = line_;
    if (plan_.is_halved()) {
      for (Index i = begin, row = i % work_rows_, first = i / work_rows_ * rows_; i < end; ++i) {
        write_halved(first + row, load(work()[i]), row, rows_, &line);
        if (++row == work_rows_) row = 0, first += rows_;
      }
      return;
    }
    if (!plan_.has_pairs()) {
      for (Index k = begin; k < end; ++k) write_spectrum(k, load(work()[k]), &line);
      return;
    }
    const bool is_dense = line.kind == WL_FFT_REAL && line.target.along == 2;
    const auto [first, last] = vectors::whole_vectors_of_pairs(line, begin, is_dense ? end : begin);
    vectors::exchange_pairs(line, work_.data, line.target.data, first, last, false, line.scale);
    for (Index i = begin; i < end - (last - first); ++i) {
      const Index k = i < first ? i : i + (last - first);
      Complex pair[2] = {load(work()[k]), load(work()[k == 0 ? 0 : line.points - k])};
      exchange_pair(&line, k, pair, false);
      write_bin(k, pair[0], &line);
      write_bin(line.points - k, pair[1], &line);
    }
  }

  const Transform& transform_;
  const Plan& plan_;
  Line line_;
  Index rows_, columns_, work_rows_;
  Strip work_;
};
