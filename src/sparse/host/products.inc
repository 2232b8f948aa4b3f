// The CPU's products, in the dtype of `number`.

struct HostMatrix {
  const Index* starts;
  const std::int32_t* columns;
  const number* values;
};

template <bool magnitudes>
inline void multiply_by_columns(HostMatrix a, const number* x, Index begin, Index end, number* y) {
  Index entry = a.starts[begin];
  for (Index row = begin; row < end; ++row) {
    // Two sums halve the chain of additions that wait for each other.
    number even = zero_number(), odd = zero_number();
    const Index last = a.starts[row + 1];
    for (; entry + 1 < last; entry += 2) {
      even = add_term(a.values[entry], x[a.columns[entry]], even, magnitudes);
      odd = add_term(a.values[entry + 1], x[a.columns[entry + 1]], odd, magnitudes);
    }
    if (entry < last) even = add_term(a.values[entry], x[a.columns[entry]], even, magnitudes);
    entry = last;
    y[row - begin] = plus(even, odd);
  }
}

/// A row that has all the diagonals reads neither its start nor its columns.
template <int count, class Mask>
void multiply_by_diagonals(const Tiling& tiling, HostMatrix a, const number* x, Index begin,
                           Index end, number* y) {
  const Mask* const masks = tiling.masks.host_data<Mask>();
  std::array<Index, count> offsets;
  std::copy_n(tiling.diagonals.offset, count, offsets.begin());
  for (Index row = begin; row < end; ++row) {
    for (const number* values = a.values + a.starts[row]; masks[row] == (1 << count) - 1;
         values += count) {
      number sum = times(values[0], x[row + offsets[0]]);
      WL_UNROLL for (int k = 1; k < count; ++k) sum =
          multiply_add(values[k], x[row + offsets[k]], sum);
      y[row - begin] = sum;
      if (++row == end) return;
    }
    multiply_by_columns<false>(a, x, row, row + 1, y + (row - begin));
  }
}

/// The `count` columns of A X from that of `x` on, in one row.
template <int count>
void multiply_columns(HostMatrix a, Index row, const number* x, Index stride, number* y) {
  number sums[count] = {};
  for (Index entry = a.starts[row]; entry < a.starts[row + 1]; ++entry) {
    const number value = a.values[entry], *const line = x + a.columns[entry] * stride;
    WL_UNROLL for (int k = 0; k < count; ++k) sums[k] = multiply_add(value, line[k], sums[k]);
  }
  WL_UNROLL for (int k = 0; k < count; ++k) y[k] = sums[k];
}

inline void multiply_block(HostMatrix a, const array::View& block, Index begin, Index end,
                           number* y) {
  const number* const x = block.host_data<number>();
  const Index width = block.shape[1], stride = block.strides[0];
  for (Index row = begin; row < end; ++row, y += width) {
    Index at = 0;
    for (; at + 8 <= width; at += 8) multiply_columns<8>(a, row, x + at, stride, y + at);
    for (; at + 2 <= width; at += 2) multiply_columns<2>(a, row, x + at, stride, y + at);
    if (at < width) multiply_columns<1>(a, row, x + at, stride, y + at);
  }
}

inline void multiply(const Rows& rows, Index begin, Index end, void* products) {
  const Tiling& tiling = *rows.matrix;
  const HostMatrix a{tiling.starts.host_data<Index>(), tiling.columns.host_data<std::int32_t>(),
                     rows.values.host_data<number>()};
  const number* const x = rows.x.host_data<number>();
  auto* const y = static_cast<number*>(products);
  if (rows.x.shape.size() == 2) return multiply_block(a, rows.x, begin, end, y);
  if (rows.magnitudes) return multiply_by_columns<true>(a, x, begin, end, y);
  switch (tiling.diagonal_count) {
    case 3: return multiply_by_diagonals<3, std::uint8_t>(tiling, a, x, begin, end, y);
    case 5: return multiply_by_diagonals<5, std::uint8_t>(tiling, a, x, begin, end, y);
    case 7: return multiply_by_diagonals<7, std::uint8_t>(tiling, a, x, begin, end, y);
    case 9: return multiply_by_diagonals<9, std::uint16_t>(tiling, a, x, begin, end, y);
    default: return multiply_by_columns<false>(a, x, begin, end, y);
  }
}

inline HostMatrix host_matrix(const Csr& a) {
  return {array::read(a.starts()).host_data<Index>(),
          array::read(a.columns()).host_data<std::int32_t>(),
          array::read(a.values).host_data<number>()};
}

/// One row of a product, with its columns in the order in which they were met.
class DenseRow {
 public:
  explicit DenseRow(Index width) : columns(width + 1), is_met_(width), sums_(width) {}

  /// Adds `factor` times a row of b, without a branch, which would often be mispredicted.
  void add(number factor, HostMatrix b, Index row) {
    Index met = count;
    for (Index entry = b.starts[row], end = b.starts[row + 1]; entry < end; ++entry) {
      const std::int32_t column = b.columns[entry];
      columns[met] = column;
      met += 1 - is_met_[column];
      is_met_[column] = 1;
      sums_[column] = multiply_add(factor, b.values[entry], sums_[column]);
    }
    count = met;
  }
  /// Gives a column's sum, and clears it.
  number take(std::int32_t column) {
    is_met_[column] = 0;
    return std::exchange(sums_[column], zero_number());
  }

  std::vector<std::int32_t> columns;
  Index count = 0;

 private:
  std::vector<std::uint16_t> is_met_;  ///< not bytes, which may alias anything
  std::vector<number> sums_;
};

inline RowBlock multiply_rows(const Csr& a, const Csr& b, const Csr* c, Index begin, Index end) {
  const HostMatrix left = host_matrix(a), middle = host_matrix(b);
  const HostMatrix right = c != nullptr ? host_matrix(*c) : middle;
  DenseRow first(b.pattern->width), second(c != nullptr ? c->pattern->width : 0);
  DenseRow& result = c != nullptr ? second : first;
  std::vector<Index> starts;
  std::vector<std::int32_t> columns;
  std::vector<number> values;
  runtime::InterruptPacer pacer;
  for (Index row = begin; row < end; ++row) {
    first.count = second.count = 0;
    for (Index entry = left.starts[row]; entry < left.starts[row + 1]; ++entry) {
      first.add(left.values[entry], middle, left.columns[entry]);
    }
    for (Index k = 0; k < first.count && c != nullptr; ++k) {
      second.add(first.take(first.columns[k]), right, first.columns[k]);
    }
    std::sort(result.columns.begin(), result.columns.begin() + result.count);
    starts.push_back(std::ssize(columns));
    for (Index k = 0; k < result.count; ++k) {
      columns.push_back(result.columns[k]);
      values.push_back(result.take(result.columns[k]));
    }
    pacer.advance(16 * first.count + 1);
  }
  return {asarray(starts, a.device()), asarray(columns, a.device()),
          asarray(values.data(), values.size(), a.dtype(), {std::ssize(values)}, a.device())};
}
