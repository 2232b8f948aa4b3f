// A long line of taps without weights, for one `Lane`, in far fewer steps than it has taps. Nothing
// is ever subtracted, so a large or infinite sample reaches only the windows that hold it.

template <Combine How>
class BoxPass {
 public:
  explicit BoxPass(const TilePass& pass)
      : size_(pass.rows * pass.columns),
        step_(pass.rows > 1 ? pass.row_step : pass.column_step),
        wrapping_(pass),
        ahead_(*pass.ahead) {}

  /// By van Herk (1992), and Gil and Werman (1993). The rows are cut into segments as long as the
  /// window, which then covers the end of one segment and the start of the next.
  void down(const Lane* samples, Lane* results, Index rows, Index columns) const {
    for (Index top = 0; top < rows; top += size_) {
      const Index count = std::min(size_, rows - top), first = top * step_;
      Index i = first;
      for (; i + block <= first + columns; i += block)
        segment<ITEMS>(samples + i, results + i, count);
      for (; i < first + columns; i += lanes) segment<1>(samples + i, results + i, count);
      runtime::check_interrupt();
    }
  }

  /// Each sample comes to stand for 4, 16 and more, and a result takes some of each kind, by the
  /// digits of its size.
  void along(Lane* samples, Lane* results, Index count) const {
    Index span = 1, taken = 0;
    for (; size_ / span > 7; span *= 4) {
      if (const Index digit = size_ / span % 4; digit > 0) {
        fold({samples + taken * step_, span * step_, digit, results, taken > 0}, count);
        taken += digit * span;
      }
      fold({samples, span * step_, 4, samples}, count + (size_ - 4 * span) * step_);
    }
    fold({samples + taken * step_, span * step_, size_ / span, results, taken > 0, true}, count);
    runtime::check_interrupt();
  }

 private:
  struct Fold {
    const Lane* samples;
    Index step, terms;
    Lane* target;  ///< may be `samples`
    bool adds = false, is_last = false;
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
  void segment(const Lane* samples, Lane* results, Index count) const {
    const BoxPass own = *this;  // which no store can change
    const Index step = step_;
    Value totals[Items];
    Index at = (size_ - 1) * step;
    EACH_OF_ITEMS totals[i] = loaded(samples + at + i * lanes);
    for (; at > 0; at -= step) {
      if (at < count * step) EACH_OF_ITEMS store(results + at + i * lanes, totals[i]);
      EACH_OF_ITEMS totals[i] = joined(totals[i], loaded(samples + at - step + i * lanes));
    }
    EACH_OF_ITEMS store(results + i * lanes, own.finished(totals[i]));
    samples += (size_ - 1) * step;
    for (at = step; at < count * step; at += step) {
      EACH_OF_ITEMS {
        const Value x = loaded(samples + at + i * lanes);
        totals[i] = at == step ? x : joined(totals[i], x);
        store(results + at + i * lanes,
              own.finished(joined(totals[i], loaded(results + at + i * lanes))));
      }
      if (Items > 1) ahead_.advance();
    }
  }

  template <int Items>
  HWY_INLINE void fold_at(const Fold& job, Index first) const {
    const Lane* samples = job.samples + first;
    Lane* const target = job.target + first;
    Value totals[Items];
    EACH_OF_ITEMS totals[i] = loaded((job.adds ? target : samples) + i * lanes);
    for (Index term = job.adds ? 0 : 1; term < job.terms; ++term) {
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
    for (; i < count; i += lanes) own.fold_at<1>(job, i);
  }

  Index size_, step_;
  Wrapping wrapping_;
  runtime::Prefetcher& ahead_;
};

template <Combine How>
void run_box(const TilePass& pass, Lane* samples, Lane* results, Index rows, Index count) {
  const BoxPass<How> box(pass);
  // Only in rows of whole lines of the cache does no vector reach into the next row.
  if (pass.row_step * Index{sizeof(Lane)} % runtime::cache_line_bytes != 0) {
    return box.along(samples, results, (rows - 1) * pass.row_step + count);
  }
  if (pass.rows > 1) return box.down(samples, results, rows, count);
  for (Index at = 0; at < rows * pass.row_step; at += pass.row_step) {
    box.along(samples + at, results + at, count);
  }
}

void combine_box(const TilePass& pass, void* tile, void* target, Index rows, Index count) {
#if IS_INTEGER
  const auto run = pass.window.combine == Combine::minimum ? run_box<Combine::minimum>
                                                           : run_box<Combine::maximum>;
#else
  const auto run = run_box<Combine::mean>;
#endif
  run(pass, static_cast<Lane*>(tile), static_cast<Lane*>(target), rows, count);
}
