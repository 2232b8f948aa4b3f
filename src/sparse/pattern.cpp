#include "sparse/pattern.hpp"

#include "array/access.hpp"
#include "sparse/passes/pass.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {

Pattern::Pattern(Index row_count, Index column_count, const Array& row_starts,
                 const Array& entry_columns)
    : rows(row_count),
      width(column_count),
      starts(stored(row_starts)),
      columns(stored(entry_columns)) {}

Array Pattern::rows_of_entries() const {
  Array result = empty({entries()}, DType::i32, device());
  run_pass(Pass::find_rows, ceil_div(entries(), WL_ENTRIES_PER_ITEM), {starts, rows, result});
  return result;
}

const Tiling& Pattern::tiling() const {
  const std::scoped_lock lock(mutex_);
  if (!tiling_) tiling_ = tiling_of(*this);
  return *tiling_;
}

bool Pattern::is_same_as(const Pattern& other) const {
  if (this == &other) return true;
  return rows == other.rows && width == other.width && entries() == other.entries() &&
         all(starts == other.starts).item<bool>() && all(columns == other.columns).item<bool>();
}

Csr::Csr(PatternPtr on, const Array& entries) : pattern(std::move(on)), values(stored(entries)) {}

Csr Csr::in_dtype(DType wanted) const {
  return wanted == dtype() ? *this : Csr(pattern, astype(values, wanted));
}

Array stored(const Array& x) {
  const array::View view = array::read(x);
  if (view.offset == 0 && array::is_row_major(view)) return x;
  Array dense = copy(x);
  eval(dense);
  return dense;
}

Array gathered(const Array& x, const Array& positions) {
  return take(x, positions, 0, IndexMode::clip);
}

std::optional<Index> first_true(const Array& mask) {
  if (!any(mask).item<bool>()) return {};
  return argmax(mask).item<Index>();
}

Array part_of(const Array& x, Index begin, Index end) { return x[Slice{begin, end}]; }

}  // namespace warploom::sparse
