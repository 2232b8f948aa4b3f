#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "sparse/products/tiling.hpp"
#include "warploom/array.hpp"

namespace warploom::sparse {

/// Where a matrix has entries, in compressed rows whose columns ascend. It never changes.
class Pattern {
 public:
  Pattern(Index row_count, Index column_count, const Array& row_starts, const Array& entry_columns);

  Index entries() const { return columns.size(); }
  const Device& device() const { return starts.device(); }
  /// The row of each entry, as i32.
  Array rows_of_entries() const;
  /// How products go through it. The first call waits for the device.
  const Tiling& tiling() const;
  /// It may wait for the device.
  bool is_same_as(const Pattern& other) const;

  const Index rows, width;
  const Array starts;   ///< i64, (rows + 1)
  const Array columns;  ///< i32

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Tiling> tiling_;
};

using PatternPtr = std::shared_ptr<const Pattern>;

/// A matrix, inside the library. Its values are never written.
struct Csr {
  Csr(PatternPtr on, const Array& entries);

  DType dtype() const { return values.dtype(); }
  const Device& device() const { return values.device(); }
  Index rows() const { return pattern->rows; }
  const Array& starts() const { return pattern->starts; }
  const Array& columns() const { return pattern->columns; }
  /// Itself, if it has that dtype.
  Csr in_dtype(DType wanted) const;

  PatternPtr pattern;
  Array values;
};

/// x, evaluated and contiguous from the start of its buffer: itself where that holds.
Array stored(const Array& x);

/// The elements of a vector at positions that are in range.
Array gathered(const Array& x, const Array& positions);

/// The first place where a mask is true. It waits for the device.
std::optional<Index> first_true(const Array& mask);

/// The elements of a vector from `begin` up to `end`, as a view.
Array part_of(const Array& x, Index begin, Index end);

}  // namespace warploom::sparse
