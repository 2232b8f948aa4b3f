#include "sparse/assembly.hpp"

#include <algorithm>
#include <bit>

#include "array/access.hpp"
#include "array/algorithms/operands.hpp"
#include "sparse/passes/pass.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {
namespace {

/// `keys` ascend, and none repeats.
PatternPtr pattern_with_keys(const Places& places, const Array& keys) {
  const Array row_keys = arange(places.rows + 1, DType::i64, keys.device()) * places.row_step;
  return std::make_shared<Pattern>(places.rows, places.columns, searchsorted(keys, row_keys),
                                   astype(keys & (places.row_step - 1), DType::i32));
}

}  // namespace

Array Assembly::values_of(const Array& given) const {
  const Array sorted = order ? gathered(given, *order) : given;
  return runs ? reduce_by_key(*runs, sorted).totals : sorted;
}

Assembly Assembly::to(const Device& device) const {
  const auto moved = [&](const std::optional<Array>& x) {
    return x ? std::optional(x->to(device)) : std::nullopt;
  };
  return {std::make_shared<Pattern>(pattern->rows, pattern->width, pattern->starts.to(device),
                                    pattern->columns.to(device)),
          moved(order), moved(runs)};
}

Places::Places(Index row_count, Index column_count)
    : rows(row_count),
      columns(column_count),
      row_step(static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(column_count)))) {}

Array Places::keys_of(const Array& row, const Array& column) const {
  return astype(row, DType::i64) * row_step + astype(column, DType::i64);
}

Array Places::keys_of(const Pattern& pattern) const {
  return keys_of(pattern.rows_of_entries(), pattern.columns);
}

Csr Places::summed(const Array& keys, const Array& values) const {
  const auto [sorted, order] = sorted_with_positions(keys, rows * row_step);
  const KeyedTotals places = reduce_by_key(sorted, gathered(values, order));
  return {pattern_with_keys(*this, stored(places.keys)), places.totals};
}

Assembly Places::assembly(const Array& keys) const {
  const Index count = keys.size();
  if (count < 2 || all(part_of(keys, 1, count) > part_of(keys, 0, count - 1)).item<bool>()) {
    return {pattern_with_keys(*this, keys)};
  }
  const auto [sorted, order] = sorted_with_positions(keys, rows * row_step);
  const Array is_new = stored(array::algorithms::run_starts(sorted));
  Assembly result{pattern_with_keys(*this, masked_select(sorted, is_new)),
                  count > INT32_MAX ? order : stored(astype(order, DType::i32))};
  if (result.pattern->entries() < count) {
    result.runs = stored(cumulative_sum(is_new, {.dtype = DType::u8}));
  }
  return result;
}

std::pair<Array, Array> sorted_with_positions(const Array& keys, Index limit) {
  using namespace array::algorithms;
  const auto bits = static_cast<int>(std::bit_width<std::uint64_t>(std::max<Index>(limit, 2) - 1));
  SortedRows rows = sort_rows(runtime::queue_of(keys.device()), read_dense(keys),
                              {.with_indices = true, .bits = bits});
  return {array::adopt(std::move(rows.keys), keys.device()),
          array::adopt(std::move(rows.indices), keys.device())};
}

Csr transposed(const Csr& a) {
  const Pattern& pattern = *a.pattern;
  auto [sorted, order] = sorted_with_positions(pattern.columns, pattern.width);
  const Array starts = stored(
      searchsorted(Array(std::move(sorted)), arange(pattern.width + 1, DType::i32, a.device())));
  const Array columns = stored(gathered(pattern.rows_of_entries(), order));
  return {std::make_shared<Pattern>(pattern.width, pattern.rows, starts, columns),
          gathered(a.values, order)};
}

Csr sum_of(const Csr& a, const Csr& b) {
  if (a.pattern->is_same_as(*b.pattern)) return {a.pattern, a.values + b.values};
  const Places places(a.rows(), a.pattern->width);
  return places.summed(concat({places.keys_of(*a.pattern), places.keys_of(*b.pattern)}),
                       concat({a.values, b.values}));
}

Array diagonal_of(const Csr& a, Index offset) {
  offset = std::clamp(offset, -a.rows(), a.pattern->width);
  const Index row = std::max<Index>(-offset, 0), column = std::max<Index>(offset, 0);
  Array result =
      empty({std::min(a.rows() - row, a.pattern->width - column)}, a.dtype(), a.device());
  run_pass(Pass::pick_diagonal, a.dtype(), result.size(),
           {a.starts(), a.columns(), a.values, row, column, result});
  return result;
}

Array dense_of(const Csr& a) {
  Array result = zeros({a.rows(), a.pattern->width}, a.dtype(), a.device());
  run_pass(Pass::spread_entries, a.dtype(), a.pattern->entries(),
           {a.pattern->rows_of_entries(), a.columns(), a.values, a.pattern->width, result});
  return result;
}

}  // namespace warploom::sparse
