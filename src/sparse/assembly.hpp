#pragma once

#include <optional>

#include "sparse/pattern.hpp"

// From lists of entries to compressed rows. All of it waits for the device.

namespace warploom::sparse {

/// How values in the order that they were given become those of a pattern.
struct Assembly {
  Array values_of(const Array& given) const;
  Assembly to(const Device& device) const;

  PatternPtr pattern;
  std::optional<Array> order;  ///< the positions that sort them, unless they are sorted
  std::optional<Array> runs;   ///< if there are duplicates: u8 keys that change with each place
};

/// Numbers the places of a matrix in row-major order, by keys in i64.
struct Places {
  Places(Index row_count, Index column_count);

  Array keys_of(const Array& row, const Array& column) const;
  Array keys_of(const Pattern& pattern) const;
  /// The matrix with these entries, in any order. Duplicates add up.
  Csr summed(const Array& keys, const Array& values) const;
  /// The same, for values that come later.
  Assembly assembly(const Array& keys) const;

  Index rows, columns;
  Index row_step;  ///< a power of two
};

/// The sorted integers of a vector, all from 0 up to `limit`, and their positions in it. Equal ones
/// keep their order.
std::pair<Array, Array> sorted_with_positions(const Array& keys, Index limit);

Csr transposed(const Csr& a);

/// A + B, of one shape and dtype.
Csr sum_of(const Csr& a, const Csr& b);

Array diagonal_of(const Csr& a, Index offset = 0);
Array dense_of(const Csr& a);

}  // namespace warploom::sparse
