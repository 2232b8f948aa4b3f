// A factor's stages, in place on a tile of vectors.

template <int Radix>
inline constexpr auto radix_roots = [] {
  std::array<Entry, Radix> roots{};
  for (int e = 0; e < Radix; ++e) {
    roots[e] = {static_cast<Lane>(unit_root(e, Radix).real()),
                static_cast<Lane>(unit_root(e, Radix).imag())};
  }
  return roots;
}();

#include "fft/kernels/butterflies.h"

PRIME_BUTTERFLY(3)
PRIME_BUTTERFLY(5)
COMPOSITE_BUTTERFLY(6, 2, 3, true)
PRIME_BUTTERFLY(7)
COMPOSITE_BUTTERFLY(8, 2, 4, false)

/// The stages of one factor, in one direction.
struct Stages {
  const Factor& factor;
  const Entry* table;
  bool is_backward;
  bool is_halved = false;  ///< only the first stage's blocks up to the middle one matter
  runtime::Prefetcher* ahead = nullptr;  ///< takes the `prefetch_turns`
  Index tiles = 1, pitch = 0;            ///< each stage goes through so many tiles, so far apart
};

/// Through the first `count` elements of each tile.
struct BlockWalk {
  Complex* first;
  Index count, tiles, pitch;
  Index at = 0, end = count;

  HWY_INLINE BlockWalk(Complex* tile, Index elements, const Stages& stages)
      : first(tile), count(elements), tiles(stages.tiles), pitch(stages.pitch) {}

  HWY_INLINE Complex* block() const { return first + at; }
  HWY_INLINE void advance(Index size) {
    at += size;
    if (at < end) return;
    --tiles, end += pitch, at = end - count;
  }
};

/// One stage's butterflies in `count` elements of each tile.
template <bool IsBackward, bool HasTwiddles, int Radix, void (*Butterfly)(Complex*)>
HWY_NOINLINE void butterflies(Complex* tile, Index count, const Stage& stage,
                              const Stages& stages) {
  const Index span = HasTwiddles ? stage.span : 1;
  const Entry* const twiddles = stages.table + stage.twiddles;
  const bool prefetches = HasTwiddles || stages.factor.stages.size() == 1;
  runtime::Prefetcher* const ahead = prefetches ? stages.ahead : nullptr;
  for (BlockWalk walk(tile, count, stages); walk.tiles > 0; walk.advance(Radix * span)) {
    Complex* const block = walk.block();
    for (Index m = 0; m < span; ++m) {
      if (ahead != nullptr) ahead->advance();
      Complex v[Radix];
      WARPLOOM_UNROLL for (int r = 0; r < Radix; ++r) {
        Complex z = block[r * span + m];
        if (IsBackward && HasTwiddles && r > 0)
          z = times_conjugate(z, broadcast(twiddles[(r - 1) * span + m]));
        v[r] = IsBackward ? swapped(z) : z;
      }
      Butterfly(v);
      WARPLOOM_UNROLL for (int r = 0; r < Radix; ++r) {
        Complex z = v[r];
        if (!IsBackward && HasTwiddles && r > 0)
          z = times(z, broadcast(twiddles[(r - 1) * span + m]));
        block[r * span + m] = IsBackward ? swapped(z) : z;
      }
    }
  }
}

/// The first stage of a real signal of odd length, which has no imaginary parts on one side, and
/// only the blocks up to the middle one on the other.
template <bool IsBackward, int Radix>
HWY_NOINLINE void real_butterflies(Complex* tile, const Stage& stage, const Stages& stages) {
  constexpr int half = Radix / 2;
  const Index span = stage.span, pitch = stages.pitch;
  const Entry* const twiddles = stages.table + stage.twiddles;
  runtime::Prefetcher* const ahead = stages.ahead;
  for (Index tiles = stages.tiles, first = 0; tiles > 0; --tiles, first += pitch) {
    for (Index m = 0; m < span; ++m) {
      if (ahead != nullptr) ahead->advance();
      Complex* const v = tile + first + m;
      const auto twiddled = [&](int r, Complex z) {
        return m == 0 ? z : times_factor(z, broadcast(twiddles[(r - 1) * span + m]), IsBackward);
      };
      // What the cosines weigh, and what the sines do.
      Complex terms[half];
      const Real start = v[0].x;
      Real total = start;
      WARPLOOM_UNROLL for (int j = 1; j <= half; ++j) {
        const Complex &near = v[j * span], &far = v[(Radix - j) * span];
        terms[j - 1] = IsBackward ? twiddled(j, near) : Complex{near.x + far.x, near.x - far.x};
        total = total + terms[j - 1].x;
      }
      v[0].x = total;
      WARPLOOM_UNROLL for (int k = 1; k <= half; ++k) {
        Complex sum{multiply_add(terms[0].x, RADIX_ROOT(Radix, k).x, start),
                    terms[0].y * RADIX_ROOT(Radix, k).y};
        WARPLOOM_UNROLL for (int j = 2; j <= half; ++j) {
          const Complex root = RADIX_ROOT(Radix, j * k % Radix);
          sum = {multiply_add(terms[j - 1].x, root.x, sum.x),
                 multiply_add(terms[j - 1].y, root.y, sum.y)};
        }
        if (IsBackward) {
          v[k * span].x = sum.x + sum.y;
          v[(Radix - k) * span].x = sum.x - sum.y;
        } else {
          v[k * span] = twiddled(k, sum);
        }
      }
    }
  }
}

/// `PRIME_BUTTERFLY` for any odd prime, which would spill from the registers anyway. It takes two
/// pairs of outputs at a time, whose eight sums hide the latency of a multiply-add.
template <bool IsBackward>
class PrimeButterfly {
 public:
  PrimeButterfly(const Stage& stage, const Entry* table)
      : radix_(stage.radix), half_(radix_ / 2), span_(stage.span), roots_(table + stage.roots) {}

  /// `twiddles` is the column of these values, or null if they are all 1. `pairs` has room for the
  /// sums and the differences of inputs j and radix - j.
  HWY_INLINE void run(Complex* values, const Entry* twiddles, Complex* pairs) const {
    const Complex first = IsBackward ? swapped(values[0]) : values[0];
    Complex total = first;
    for (Index j = 1; j <= half_; ++j) {
      const Complex near = input(values, twiddles, j), far = input(values, twiddles, radix_ - j);
      pairs[2 * j - 2] = plus(near, far);
      pairs[2 * j - 1] = minus(near, far);
      total = plus(total, pairs[2 * j - 2]);
    }
    values[0] = IsBackward ? swapped(total) : total;
    Index k = 1;
    for (; k < half_; k += 2) give<2>(values, twiddles, pairs, first, k);
    if (k == half_) give<1>(values, twiddles, pairs, first, k);
  }

 private:
  HWY_INLINE Complex input(const Complex* values, const Entry* twiddles, Index r) const {
    const Complex z = values[r * span_];
    if (!IsBackward) return z;
    return swapped(twiddles != nullptr ? times_conjugate(z, broadcast(twiddles[(r - 1) * span_]))
                                       : z);
  }

  HWY_INLINE void output(Complex* values, const Entry* twiddles, Index r, Complex z) const {
    if (!IsBackward && twiddles != nullptr) z = times(z, broadcast(twiddles[(r - 1) * span_]));
    values[r * span_] = IsBackward ? swapped(z) : z;
  }

  template <int Count>
  HWY_INLINE void give(Complex* values, const Entry* twiddles, const Complex* pairs, Complex first,
                       Index k) const {
    Complex even[Count], odd[Count];
    Index powers[Count];
    WARPLOOM_UNROLL for (int i = 0; i < Count; ++i) even[i] = first, odd[i] = complex_zero(),
                                                    powers[i] = k + i;
    for (const Complex* const end = pairs + 2 * half_; pairs < end; pairs += 2) {
      WARPLOOM_UNROLL for (int i = 0; i < Count; ++i) {
        const Complex root = broadcast(roots_[powers[i]]);
        even[i] = plus_scaled(even[i], pairs[0], root.x);
        odd[i] = plus_scaled(odd[i], pairs[1], root.y);
        const Index next = powers[i] + k + i;
        powers[i] = next < radix_ ? next : next - radix_;
      }
    }
    WARPLOOM_UNROLL for (int i = 0; i < Count; ++i) {
      output(values, twiddles, k + i, plus_i(even[i], odd[i]));
      output(values, twiddles, radix_ - k - i, minus_i(even[i], odd[i]));
    }
  }

  Index radix_, half_, span_;
  const Entry* roots_;
};

template <bool IsBackward>
HWY_NOINLINE void prime_butterflies(Complex* tile, Index count, const Stage& stage,
                                    const Stages& stages) {
  const PrimeButterfly<IsBackward> butterfly(stage, stages.table);
  const Entry* const twiddles = stages.table + stage.twiddles;
  const Index span = stage.span, size = stage.radix * span;
  runtime::Prefetcher* const ahead = stages.ahead;
  constexpr int most_on_stack = 64;
  Complex on_stack[most_on_stack];
  std::optional<Scratch> scratch;
  if (stage.radix > most_on_stack) scratch.emplace(stage.radix * Index{sizeof(Complex)});
  Complex* const pairs = scratch ? reinterpret_cast<Complex*>(scratch->data()) : on_stack;
  for (BlockWalk walk(tile, count, stages); walk.tiles > 0; walk.advance(size)) {
    Complex* const block = walk.block();
    for (Index m = 0; m < span; ++m) {
      if (ahead != nullptr) ahead->advance();
      butterfly.run(block + m, m > 0 ? twiddles + m : nullptr, pairs);
    }
  }
}

template <int Radix, void (*Butterfly)(Complex*)>
void common_butterflies(Complex* tile, Index count, const Stage& stage, const Stages& stages) {
  if constexpr (Radix % 2 == 1) {
    if (stages.is_halved && &stage == stages.factor.stages.data()) {
      return (stages.is_backward ? real_butterflies<true, Radix>
                                 : real_butterflies<false, Radix>)(tile, stage, stages);
    }
  }
  const Index span = stage.span;
  const auto loop = stages.is_backward ? (span > 1 ? butterflies<true, true, Radix, Butterfly>
                                                   : butterflies<true, false, Radix, Butterfly>)
                                       : (span > 1 ? butterflies<false, true, Radix, Butterfly>
                                                   : butterflies<false, false, Radix, Butterfly>);
  loop(tile, count, stage, stages);
}

HWY_NOINLINE inline void run_stage(Complex* tile, Index count, const Stage& stage,
                                   const Stages& stages) {
  switch (stage.radix) {
    case 1: return;
    case 2: return common_butterflies<2, butterfly2>(tile, count, stage, stages);
    case 3: return common_butterflies<3, butterfly3>(tile, count, stage, stages);
    case 4: return common_butterflies<4, butterfly4>(tile, count, stage, stages);
    case 5: return common_butterflies<5, butterfly5>(tile, count, stage, stages);
    case 6: return common_butterflies<6, butterfly6>(tile, count, stage, stages);
    case 7: return common_butterflies<7, butterfly7>(tile, count, stage, stages);
    case 8: return common_butterflies<8, butterfly8>(tile, count, stage, stages);
    default:
      return (stages.is_backward ? prime_butterflies<true>
                                 : prime_butterflies<false>)(tile, count, stage, stages);
  }
}

/// About the turns that `Stages::ahead` gets in each tile, but at least 1.
inline Index prefetch_turns(const Factor& factor, bool is_halved) {
  if (is_halved && factor.stages.size() < 3) return factor.stages[0].span;
  Index turns = 1;
  for (const Stage& stage : factor.stages) {
    if (stage.span > 1 || stage.radix > 8) turns += factor.length / stage.radix;
  }
  return turns;
}

constexpr Index cached_bytes = 16384;

/// The stages from `first` on, in one of that stage's blocks. They go depth first until a block
/// fits the nearest cache.
HWY_NOINLINE inline void run_stages(Complex* tile, const Stages& stages, Index first = 0) {
  const std::vector<Stage>& all = stages.factor.stages;
  const Index last = std::ssize(all) - 1;
  const Stage& stage = all[first];
  const Index count = stage.radix * stage.span;
  const int blocks = first == 0 && stages.is_halved ? stage.radix / 2 + 1 : stage.radix;
  if (count * Index{sizeof(Complex)} <= cached_bytes || first == last) {
    for (Index i = 0; i <= last - first; ++i) {
      const Index index = stages.is_backward ? last - i : first + i;
      run_stage(tile, index == first ? count : blocks * stage.span, all[index], stages);
    }
    return;
  }
  if (!stages.is_backward) run_stage(tile, count, stage, stages);
  for (int r = 0; r < blocks; ++r) run_stages(tile + r * stage.span, stages, first + 1);
  if (stages.is_backward) run_stage(tile, count, stage, stages);
}
