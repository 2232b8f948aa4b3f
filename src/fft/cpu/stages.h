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

// The rare radices would spill from the registers anyway, so they are called, and the rarest loop.
#undef WL_INLINE
#define WL_INLINE HWY_NOINLINE inline
PRIME_BUTTERFLY(11)
PRIME_BUTTERFLY(13)
#undef WL_UNROLL
#define WL_UNROLL
PRIME_BUTTERFLY(17)
PRIME_BUTTERFLY(19)
PRIME_BUTTERFLY(23)
PRIME_BUTTERFLY(29)
PRIME_BUTTERFLY(31)
#undef WL_INLINE
#undef WL_UNROLL
#define WL_INLINE HWY_INLINE
#define WL_UNROLL WARPLOOM_UNROLL

/// The stages of one factor, in one direction.
struct Stages {
  const Factor& factor;
  const Entry* table;
  bool is_backward;
  bool is_halved = false;  ///< only the first stage's blocks up to the middle one matter
  runtime::Prefetcher* ahead = nullptr;  ///< takes a turn for each common butterfly with twiddles
};

/// One stage's butterflies in `count` elements of a tile.
template <bool IsBackward, bool HasTwiddles, int Radix, void (*Butterfly)(Complex*)>
HWY_NOINLINE void butterflies(Complex* tile, Index count, const Stage& stage,
                              const Stages& stages) {
  const Index span = HasTwiddles ? stage.span : 1;
  const Entry* const twiddles = stages.table + stage.twiddles;
  runtime::Prefetcher* const ahead = stages.ahead;
  for (Complex* block = tile; block < tile + count; block += Radix * span) {
    for (Index m = 0; m < span; ++m) {
      if (HasTwiddles && ahead != nullptr) ahead->advance();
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

/// The same for the rare radices, with one loop for all.
HWY_NOINLINE inline void rare_butterflies(Complex* tile, Index count, const Stage& stage,
                                          const Stages& stages) {
  const Entry* const twiddles = stages.table + stage.twiddles;
  const bool is_backward = stages.is_backward;
  const int radix = stage.radix;
  const Index span = stage.span;
  const auto butterfly = radix == 11   ? butterfly11
                         : radix == 13 ? butterfly13
                         : radix == 17 ? butterfly17
                         : radix == 19 ? butterfly19
                         : radix == 23 ? butterfly23
                         : radix == 29 ? butterfly29
                                       : butterfly31;
  for (Complex* block = tile; block < tile + count; block += radix * span) {
    for (Index m = 0; m < span; ++m) {
      Complex v[largest_prime_radix];
      for (int r = 0; r < radix; ++r) {
        Complex z = block[r * span + m];
        if (is_backward && m > 0 && r > 0)
          z = times_conjugate(z, broadcast(twiddles[(r - 1) * span + m]));
        v[r] = is_backward ? swapped(z) : z;
      }
      butterfly(v);
      for (int r = 0; r < radix; ++r) {
        Complex z = v[r];
        if (!is_backward && m > 0 && r > 0) z = times(z, broadcast(twiddles[(r - 1) * span + m]));
        block[r * span + m] = is_backward ? swapped(z) : z;
      }
    }
  }
}

template <int Radix, void (*Butterfly)(Complex*)>
void common_butterflies(Complex* tile, Index count, const Stage& stage, const Stages& stages) {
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
    default: return rare_butterflies(tile, count, stage, stages);
  }
}

/// The turns that `Stages::ahead` gets, but at least 1.
inline Index prefetch_turns(const Factor& factor) {
  Index turns = 1;
  for (const Stage& stage : factor.stages) {
    if (stage.span > 1 && stage.radix <= 8) turns += factor.length / stage.radix;
  }
  return turns;
}

/// The stages from `first` on, in one of that stage's blocks. They go depth first until a block
/// fits the nearest cache.
HWY_NOINLINE inline void run_stages(Complex* tile, const Stages& stages, Index first = 0) {
  constexpr Index cached_bytes = 16384;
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
