// A long line of taps without weights, for one `Lane`, in far fewer steps than it has taps. Nothing
// is ever subtracted, so a large or infinite sample reaches only the windows that hold it.

template <Combine How>
class BoxPass {
 public:
  explicit BoxPass(const TilePass& pass)
      : size_(pass.rows * pass.columns),
        step_(pass.rows > 1 ? pass.pitch : pass.column_step),
        wrapping_(pass),
        ahead_(*pass.ahead) {}

  /// By van Herk (1992), and Gil and Werman (1993). The rows are cut into segments as long as the
  /// window, which then covers the end of one segment and the start of the next.
  void down(const TileRows& run) const {
    for (Index top = 0; top < run.rows; top += size_) {
      Segment part{run.samples + top, 0, static_cast<Lane*>(run.results) + top * run.result_pitch,
                   run.result_pitch, std::min(size_, run.rows - top)};
      for (; part.column + block <= run.count; part.column += block) segment<ITEMS>(part);
      for (Index column = part.column; column < run.count; column += lanes) {
        part.column = std::clamp<Index>(run.count - lanes, 0, column);
        segment<1>(part);
      }
      runtime::check_interrupt();
    }
  }

  /// Each sample comes to stand for 4, 16 and more, and a result takes some of each kind, by the
  /// digits of its size. Unless `sums` is `results`, nothing is stored past the end of those.
  void along(Lane* samples, Lane* sums, Lane* results, Index count) const {
    Index span = 1, taken = 0;
    const auto take = [&](Index terms, Lane* target, bool is_last) {
      fold({samples + taken * step_, span * step_, terms, target, taken > 0 ? sums : nullptr,
            is_last},
           count);
      taken += terms * span;
    };
    for (; size_ / span > 7; span *= 4) {
      if (const Index digit = size_ / span % 4; digit > 0) take(digit, sums, false);
      fold({samples, span * step_, 4, samples}, count + (size_ - 4 * span) * step_);
    }
    take(size_ / span, results, true);
    runtime::check_interrupt();
  }

 private:
  struct Segment {
    const void* const* samples;
    Index column;
    Lane* results;
    Index pitch, rows;  ///< of those
  };

  struct Fold {
    const Lane* samples;
    Index step, terms;
    Lane* target;                ///< may be `samples` or `sums`
    const Lane* sums = nullptr;  ///< of earlier terms
    bool is_last = false;
  };

  static HWY_INLINE Value joined(Value x, Value y) {
#if IS_INTEGER
    return How == Combine::minimum ? lesser(x, y) : greater(x, y);
#else
    return x + y;
#endif
  }

  HWY_INLINE Value finished(Value total) const {
    return How == Combine::mean ? wrapping_(total / static_cast<Lane>(size_)) : total;
  }

#define EACH_OF_ITEMS WARPLOOM_UNROLL for (int i = 0; i < Items; ++i)

  template <int Items>
  void segment(const Segment part) const {
    const BoxPass own = *this;  // which no store can change
    const auto samples_at = [&](Index row) {
      const Lane* const samples = static_cast<const Lane*>(part.samples[row]) + part.column;
      // For the next strip.
      constexpr Index line = runtime::cache_line_bytes / sizeof(Lane);
      WARPLOOM_UNROLL for (Index i = block; Items > 1 && i < 2 * block; i += line) {
        __builtin_prefetch(samples + i, 0, 2);
      }
      return samples;
    };
    const auto results_at = [&](Index row) {
      return part.results + row * part.pitch + part.column;
    };
    Value totals[Items];
    const Lane* samples = samples_at(own.size_ - 1);
    EACH_OF_ITEMS totals[i] = loaded(samples + i * lanes);
    for (Index row = own.size_ - 1; row > 0; --row) {
      if (row < part.rows) EACH_OF_ITEMS store(results_at(row) + i * lanes, totals[i]);
      samples = samples_at(row - 1);
      EACH_OF_ITEMS totals[i] = joined(totals[i], loaded(samples + i * lanes));
    }
    EACH_OF_ITEMS store(results_at(0) + i * lanes, own.finished(totals[i]));
    for (Index row = 1; row < part.rows; ++row) {
      samples = samples_at(own.size_ - 1 + row);
      Lane* const results = results_at(row);
      EACH_OF_ITEMS {
        const Value x = loaded(samples + i * lanes);
        totals[i] = row == 1 ? x : joined(totals[i], x);
        store(results + i * lanes, own.finished(joined(totals[i], loaded(results + i * lanes))));
      }
      if (Items > 1) ahead_.advance();
    }
  }

  template <int Items>
  HWY_INLINE void fold_at(const Fold& job, Index first) const {
    const Lane* samples = job.samples + first;
    Lane* const target = job.target + first;
    Value totals[Items];
    EACH_OF_ITEMS totals[i] = loaded((job.sums ? job.sums + first : samples) + i * lanes);
    for (Index term = job.sums ? 0 : 1; term < job.terms; ++term) {
      EACH_OF_ITEMS totals[i] = joined(totals[i], loaded(samples + term * job.step + i * lanes));
    }
    if (job.is_last) EACH_OF_ITEMS totals[i] = finished(totals[i]);
    EACH_OF_ITEMS store(target + i * lanes, totals[i]);
  }

#undef EACH_OF_ITEMS

  HWY_NOINLINE void fold(const Fold job, Index count) const {
    const BoxPass own = *this;
    Index i = 0;
    for (; i + block <= count; i += block) {
      own.fold_at<ITEMS>(job, i);
      if (job.is_last) ahead_.advance();
    }
    const bool may_repeat = job.is_last && job.target != job.sums && count >= lanes;
    for (; i < count; i += lanes) own.fold_at<1>(job, may_repeat ? std::min(i, count - lanes) : i);
  }

  Index size_, step_;
  Wrapping wrapping_;
  runtime::Prefetcher& ahead_;
};

template <Combine How>
void run_box(const TilePass& pass, const TileRows& run, Lane* tile, Lane* spare) {
  const BoxPass<How> box(pass);
  auto* const results = static_cast<Lane*>(run.results);
  // Only in rows of whole lines of the cache does no vector reach into the next row.
  if (pass.pitch * Index{sizeof(Lane)} % runtime::cache_line_bytes != 0) {
    return box.along(tile, results, results, (run.rows - 1) * pass.pitch + run.count);
  }
  if (pass.rows > 1) return box.down(run);
  // The first row comes last, as it may be where the others keep their sums.
  for (Index turn = 1; turn <= run.rows; ++turn) {
    const Index row = turn % run.rows;
    box.along(tile + row * pass.pitch, spare, results + row * run.result_pitch, run.count);
  }
}

void combine_box(const TilePass& pass, const TileRows& rows, void* tile, void* spare) {
#if IS_INTEGER
  const auto run = pass.window.combine == Combine::minimum ? run_box<Combine::minimum>
                                                           : run_box<Combine::maximum>;
#else
  const auto run = run_box<Combine::mean>;
#endif
  run(pass, rows, static_cast<Lane*>(tile), static_cast<Lane*>(spare));
}
