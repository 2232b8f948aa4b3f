// `exchange_pair` along one long real line, with neighbouring bins in the lanes.

HWY_INLINE Complex load_entries(const Lane* first) {
  Complex z;
  hn::LoadInterleaved2(Tag(), first, z.x.lanes, z.y.lanes);
  return z;
}

HWY_INLINE void store_entries(Complex z, Lane* first) {
  hn::StoreInterleaved2(z.x.lanes, z.y.lanes, Tag(), first);
}

HWY_INLINE Complex reversed(Complex z) {
  return {{hn::Reverse(Tag(), z.x.lanes)}, {hn::Reverse(Tag(), z.y.lanes)}};
}

/// The part of a range of bins that `exchange_pairs` can take. It has neither the first bin nor the
/// middle one, and its vectors do not cross the rows of a table of `Roots`.
inline std::pair<Index, Index> whole_vectors_of_pairs(const Form& form, Index begin, Index end) {
  const Index first = round_up(std::max<Index>(begin, 1), lane_count);
  const Index last = std::min(end, form.points / 2) / lane_count * lane_count;
  return first < last ? std::pair{first, last} : std::pair{begin, begin};
}

/// Between two arrays of adjacent complex numbers, which may be one.
HWY_NOINLINE inline void exchange_pairs(const Form form, const Lane* source, Lane* target,
                                        Index first, Index last, bool is_backward, Lane scale) {
  const int low_bits = form.pair_roots.low_bits;
  const Index low_count = Index{1} << low_bits;
  const Entry* const roots = form.table + form.pair_roots.offset;
  for (Index k = first; k < last; k += lane_count) {
    const Complex root = low_bits == 0
                             ? load_entries(&roots[k].x)
                             : times_one_plus(broadcast(roots[low_count + (k >> low_bits)]),
                                              load_entries(&roots[k & (low_count - 1)].x));
    const Index mirror = form.points - k - (lane_count - 1);
    Complex pair[2] = {load_entries(source + 2 * k), reversed(load_entries(source + 2 * mirror))};
    exchange_by(root, pair, is_backward);
    store_entries(scaled(pair[0], real_of(scale)), target + 2 * k);
    store_entries(scaled(reversed(pair[1]), real_of(scale)), target + 2 * mirror);
  }
}
