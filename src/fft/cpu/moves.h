// Between lines in memory and a tile with one line in each lane. The tile is a list of vectors,
// whose pairs may be permuted: number q of a line is in vector 2 places[q / 2] + q % 2.

HWY_INLINE Index vector_of(const std::int32_t* places, Index q) {
  return places == nullptr ? q : 2 * Index{places[q >> 1]} + (q & 1);
}

// Lines are transposed in squares of 16 bytes. A vector holds one row of several such squares.
constexpr Index side = std::min<Index>(16 / sizeof(Lane), lane_count);

// The shuffles in these templates are found through their arguments, as the scalar target has none.
template <class D>
HWY_INLINE hn::Vec<D> load_rows(D d, const Lane* first, Index step) {
  if constexpr (hn::MaxLanes(d) == side) {
    return hn::LoadU(d, first);
  } else {
    const hn::Half<D> half;
    return Combine(d, load_rows(half, first + hn::MaxLanes(half) * step, step),
                   load_rows(half, first, step));
  }
}

template <class D>
HWY_INLINE void store_rows(hn::Vec<D> rows, D d, Lane* first, Index step) {
  if constexpr (hn::MaxLanes(d) == side) {
    hn::StoreU(rows, d, first);
  } else {
    const hn::Half<D> half;
    store_rows(LowerHalf(half, rows), half, first, step);
    store_rows(UpperHalf(half, rows), half, first + hn::MaxLanes(half) * step, step);
  }
}

template <class D>
HWY_INLINE void transpose_squares(D d, hn::Vec<D>* v) {
  if constexpr (hn::MaxLanes(d) > 1) {
    WARPLOOM_UNROLL for (Index round = 1; round < side; round *= 2) {
      hn::Vec<D> mixed[side];
      WARPLOOM_UNROLL for (Index i = 0; i < side / 2; ++i) {
        mixed[2 * i] = InterleaveLower(d, v[i], v[i + side / 2]);
        mixed[2 * i + 1] = InterleaveUpper(d, v[i], v[i + side / 2]);
      }
      WARPLOOM_UNROLL for (Index i = 0; i < side; ++i) v[i] = mixed[i];
    }
  }
}

// Lines often fall in one set of the cache, so each is moved a whole line of the cache at a time.
constexpr int squares_at_once = 4;

template <int Squares>
HWY_INLINE void gather_squares(const Strip& source, Index q, Real* tile,
                               const std::int32_t* places) {
  hn::Vec<Tag> v[Squares][side];
  WARPLOOM_UNROLL for (Index i = 0; i < side; ++i) {
    WARPLOOM_UNROLL for (int s = 0; s < Squares; ++s) {
      v[s][i] = load_rows(Tag(), source.data + i * source.across + q + s * side, source.across);
    }
  }
  WARPLOOM_UNROLL for (int s = 0; s < Squares; ++s) {
    transpose_squares(Tag(), v[s]);
    WARPLOOM_UNROLL for (Index i = 0; i < side; ++i) tile[vector_of(places, q + s * side + i)]
        .lanes = v[s][i];
  }
}

template <int Squares>
HWY_INLINE void scatter_squares(const Real* tile, const std::int32_t* places, Real by,
                                const Strip& target, Index q) {
  hn::Vec<Tag> v[Squares][side];
  WARPLOOM_UNROLL for (int s = 0; s < Squares; ++s) {
    WARPLOOM_UNROLL for (Index i = 0; i < side; ++i) v[s][i] =
        (tile[vector_of(places, q + s * side + i)] * by).lanes;
    transpose_squares(Tag(), v[s]);
  }
  WARPLOOM_UNROLL for (Index i = 0; i < side; ++i) {
    WARPLOOM_UNROLL for (int s = 0; s < Squares; ++s) {
      store_rows(v[s][i], Tag(), target.data + i * target.across + q + s * side, target.across);
    }
  }
}

HWY_INLINE Lane* number_at(const Strip& strip, Index q) {
  return strip.width == 1 ? strip.data + q * strip.along
                          : strip.data + (q >> 1) * strip.along + (q & 1);
}

/// The processor's own prefetcher does not follow a long stride. The address need not be in any
/// array.
HWY_INLINE void prefetch(const Lane* from, Index distance) {
  const auto address = reinterpret_cast<std::intptr_t>(from) + distance * Index{sizeof(Lane)};
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);
}

/// For lines that are neighbours, of `count` numbers: a later element of each, and of the lines
/// that come next. Short lines are soon done, so they ask for the same element of later ones.
HWY_INLINE void prefetch_later_row(const Strip& strip, Index q, Index count) {
  constexpr Index rows_ahead = 7;
  if (count <= 32 * strip.width) return prefetch(number_at(strip, q), 4 * lane_count * strip.width);
  prefetch(number_at(strip, q), rows_ahead * strip.along);
  prefetch(number_at(strip, q), rows_ahead * strip.along + lane_count * strip.width);
}

/// Where the first `length` elements of the lines are, if each line's are adjacent.
inline runtime::ByteRows bytes_of(const Strip& strip, Index lines, Index length) {
  constexpr Index size = sizeof(Lane);
  if (strip.along != strip.width) return {};
  return {strip.data, strip.across * size, lines, length * strip.width * size};
}

/// The first `count` numbers of each line, and then zeros up to `total`.
HWY_NOINLINE inline void gather(Strip source, Index lines, Index count, Index total, Real* tile,
                                const std::int32_t* places) {
  const Tag d;
  Index q = 0;
  if (lines == lane_count && source.along == source.width) {
    for (; q + squares_at_once * side <= count; q += squares_at_once * side)
      gather_squares<squares_at_once>(source, q, tile, places);
    for (; q + side <= count; q += side) gather_squares<1>(source, q, tile, places);
  } else if (lines == lane_count && source.across == source.width) {
    for (; q < count; q += source.width) {
      Real* const place = tile + vector_of(places, q);
      prefetch_later_row(source, q, count);
      if (source.width == 1) {
        place->lanes = hn::LoadU(d, number_at(source, q));
      } else {
        hn::LoadInterleaved2(d, number_at(source, q), place[0].lanes, place[1].lanes);
      }
    }
  }
  for (; q < total; ++q) {
    Real* const place = tile + vector_of(places, q);
    *place = real_of(0);
    for (Index line = 0; line < lines && q < count; ++line) {
      reinterpret_cast<Lane*>(place)[line] = number_at(source, q)[line * source.across];
    }
  }
}

/// The first `count` numbers of each line, times `scale`.
HWY_NOINLINE inline void scatter(const Real* tile, const std::int32_t* places, Lane scale,
                                 Strip target, Index lines, Index count) {
  const Tag d;
  const Real by = real_of(scale);
  Index q = 0;
  if (lines == lane_count && target.along == target.width) {
    for (; q + squares_at_once * side <= count; q += squares_at_once * side)
      scatter_squares<squares_at_once>(tile, places, by, target, q);
    for (; q + side <= count; q += side) scatter_squares<1>(tile, places, by, target, q);
  } else if (lines == lane_count && target.across == target.width) {
    for (; q < count; q += target.width) {
      const Real* const place = tile + vector_of(places, q);
      prefetch_later_row(target, q, count);
      if (target.width == 1) {
        hn::StoreU((*place * by).lanes, d, number_at(target, q));
      } else {
        hn::StoreInterleaved2((place[0] * by).lanes, (place[1] * by).lanes, d,
                              number_at(target, q));
      }
    }
  }
  for (; q < count; ++q) {
    const auto* const place = reinterpret_cast<const Lane*>(tile + vector_of(places, q));
    for (Index line = 0; line < lines; ++line)
      number_at(target, q)[line * target.across] = place[line] * scale;
  }
}
