// Between lines in memory and tiles with one line in each lane.

/// A tile is a list of vectors, whose pairs may be permuted: number q of a line is in vector
/// 2 places[q / 2] + q % 2. Lines beyond the lanes go to further tiles, `pitch` vectors apart.
struct Tiles {
  Real* first;
  const std::int32_t* places = nullptr;
  Index pitch = 0;
};

HWY_INLINE Index vector_of(const std::int32_t* places, Index q) {
  return places == nullptr ? q : 2 * Index{places[q >> 1]} + (q & 1);
}

/// Calls `visit(first line, tile)` for at least `lane_count` lines. The last tile is filled up with
/// lines of the one before.
template <class Visit>
HWY_INLINE void for_each_tile(Index lines, Real* tile, Index pitch, const Visit& visit) {
  for (Index line = 0; line < lines; line += lane_count, tile += pitch)
    visit(std::min(line, lines - lane_count), tile);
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

/// For `lines` that are neighbours, of `count` numbers: a later element of each. Short lines are
/// soon done, so they ask for the same element of later ones.
HWY_INLINE Index prefetch_distance(const Strip& strip, Index lines, Index count) {
  constexpr Index rows_ahead = 7;
  if (count > 32 * strip.width) return rows_ahead * strip.along;
  return std::max(lines, 4 * lane_count) * strip.width;
}

/// Where the first `length` elements of the lines are, if each line's are adjacent.
inline runtime::ByteRows bytes_of(const Strip& strip, Index lines, Index length) {
  constexpr Index size = sizeof(Lane);
  if (strip.along != strip.width) return {};
  const Index numbers = length * strip.width;
  if (strip.across == numbers) return {strip.data, 0, 1, lines * numbers * size};
  return {strip.data, strip.across * size, lines, numbers * size};
}

/// Whether lines are too short for a square, and have nothing between them.
HWY_INLINE bool is_packed_tightly(const Strip& strip, Index count) {
  return strip.along == strip.width && strip.across == count && (count == 2 || count == 3);
}

/// The first `count` numbers of each line, and then zeros up to `total`.
HWY_NOINLINE HWY_FLATTEN inline void gather(const Strip& given, Index lines, Index count,
                                            Index total, const Tiles& tiles) {
  const Tag d;
  const Strip source = given.from(0);
  const std::int32_t* const places = tiles.places;
  const bool is_full = lines >= lane_count;
  Index done = count;
  if (is_full && source.along == source.width && count >= side) {
    for_each_tile(lines, tiles.first, tiles.pitch, [&](Index line, Real* tile) {
      const Strip group = source.from(line);
      Index q = 0;
      for (; q + squares_at_once * side <= count; q += squares_at_once * side)
        gather_squares<squares_at_once>(group, q, tile, places);
      for (; q < count; q += side)
        gather_squares<1>(group, std::min(q, count - side), tile, places);
    });
  } else if (is_full && is_packed_tightly(source, count)) {
    for_each_tile(lines, tiles.first, tiles.pitch, [&](Index line, Real* tile) {
      Real* const pair = tile + vector_of(places, 0);
      const Lane* const from = source.data + line * count;
      if (count == 2) return hn::LoadInterleaved2(d, from, pair[0].lanes, pair[1].lanes);
      hn::LoadInterleaved3(d, from, pair[0].lanes, pair[1].lanes, tile[vector_of(places, 2)].lanes);
    });
  } else if (is_full && source.across == source.width) {
    const Index ahead = prefetch_distance(source, lines, count);
    for (Index q = 0; q < count; q += source.width) {
      const Lane* const row = number_at(source, q);
      if (lines == lane_count) prefetch(row, ahead + lane_count * source.width);
      for_each_tile(lines, tiles.first + vector_of(places, q), tiles.pitch,
                    [&](Index line, Real* place) {
                      const Lane* const from = row + line * source.width;
                      prefetch(from, ahead);
                      if (source.width == 2)
                        return hn::LoadInterleaved2(d, from, place[0].lanes, place[1].lanes);
                      place->lanes = hn::LoadU(d, from);
                    });
    }
  } else {
    done = 0;
  }
  if (done == total) return;
  const Index filled = std::min(lines, lane_count);
  for_each_tile(std::max(lines, lane_count), tiles.first, tiles.pitch, [&](Index line, Real* tile) {
    for (Index q = done; q < total; ++q) {
      Real* const place = tile + vector_of(places, q);
      *place = real_of(0);
      for (Index lane = 0; lane < filled && q < count; ++lane)
        reinterpret_cast<Lane*>(place)[lane] = number_at(source, q)[(line + lane) * source.across];
    }
  });
}

/// The first `count` numbers of each line, times `scale`.
HWY_NOINLINE HWY_FLATTEN inline void scatter(const Tiles& tiles, Lane scale, const Strip& given,
                                             Index lines, Index count) {
  const Tag d;
  const std::int32_t* const places = tiles.places;
  const Strip target = given.from(0);
  const Real by = real_of(scale);
  const bool is_full = lines >= lane_count;
  if (is_full && target.along == target.width && count >= side) {
    for_each_tile(lines, tiles.first, tiles.pitch, [&](Index line, const Real* tile) {
      const Strip group = target.from(line);
      Index q = 0;
      for (; q + squares_at_once * side <= count; q += squares_at_once * side)
        scatter_squares<squares_at_once>(tile, places, by, group, q);
      for (; q < count; q += side)
        scatter_squares<1>(tile, places, by, group, std::min(q, count - side));
    });
  } else if (is_full && is_packed_tightly(target, count)) {
    for_each_tile(lines, tiles.first, tiles.pitch, [&](Index line, const Real* tile) {
      const auto number = [&](Index q) { return tile[vector_of(places, q)] * by; };
      Lane* const to = target.data + line * count;
      if (count == 2) return hn::StoreInterleaved2(number(0).lanes, number(1).lanes, d, to);
      hn::StoreInterleaved3(number(0).lanes, number(1).lanes, number(2).lanes, d, to);
    });
  } else if (is_full && target.across == target.width) {
    const Index ahead = prefetch_distance(target, lines, count);
    for (Index q = 0; q < count; q += target.width) {
      Lane* const row = number_at(target, q);
      if (lines == lane_count) prefetch(row, ahead + lane_count * target.width);
      for_each_tile(lines, tiles.first + vector_of(places, q), tiles.pitch,
                    [&](Index line, const Real* place) {
                      Lane* const to = row + line * target.width;
                      prefetch(to, ahead);
                      if (target.width == 1) return hn::StoreU((*place * by).lanes, d, to);
                      hn::StoreInterleaved2((place[0] * by).lanes, (place[1] * by).lanes, d, to);
                    });
    }
  } else {
    const Index filled = std::min(lines, lane_count);
    for_each_tile(
        std::max(lines, lane_count), tiles.first, tiles.pitch, [&](Index line, const Real* tile) {
          for (Index q = 0; q < count; ++q) {
            const auto* const place = reinterpret_cast<const Lane*>(tile + vector_of(places, q));
            for (Index lane = 0; lane < filled; ++lane)
              number_at(target, q)[(line + lane) * target.across] = place[lane] * scale;
          }
        });
  }
}
