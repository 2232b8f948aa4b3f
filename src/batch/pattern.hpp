#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "batch/memo.hpp"
#include "core/integer.hpp"
#include "warploom/batch.hpp"

namespace warploom::batch {

/// Where the stored values of a matrix lie in it, in one form for all formats. An entry is a
/// position in the matrix; entries are sorted by row and column, and include the whole diagonal.
class Pattern {
 public:
  struct Position {
    int row, column;  ///< a negative row marks padding
  };

  /// `positions` has one element for each stored value of a matrix, whose shape is `value_shape`.
  Pattern(int size, Shape value_shape, const std::vector<Position>& positions);

  /// A dense matrix, by rows.
  explicit Pattern(int size);

  int entries() const { return starts.back(); }
  /// Whether every position has one stored value, row after row. Then none is listed.
  bool is_dense() const { return columns.empty(); }
  int row_of(int entry) const { return is_dense() ? entry / n : rows[entry]; }
  int column_of(int entry) const { return is_dense() ? entry % n : columns[entry]; }
  int widest_row() const;
  bool operator==(const Pattern&) const = default;

  int n;
  int stored;
  int nonzeros = 0;  ///< the entries that have a stored value
  Shape value_shape;
  std::vector<int> starts;         ///< each row's first entry, then the number of entries
  std::vector<int> diagonal;       ///< each row's entry on the diagonal
  std::vector<int> rows, columns;  ///< of each entry, unless the pattern is dense
  std::vector<int> sources;  ///< each entry's first stored value, or -1; empty if it is the same
  std::vector<int> next;     ///< each stored value's next duplicate, or -1; empty if none has one
  mutable Memo memo;

  int source_of(int entry) const { return sources.empty() ? entry : sources[entry]; }
  /// The first stored value at a position, or -1 if there is none or it is outside the matrix.
  int source_at(Index row, Index column) const;
};

/// The most rows, and stored values, that one matrix may have: tables index them by 32 bits.
constexpr Index max_matrix_size = Index{1} << 28;

/// The library's own way to a Matrix's pattern.
struct PatternAccess {
  static const std::shared_ptr<const Pattern>& pattern(const Matrix& matrix) {
    return matrix.pattern_;
  }
  /// Throws ValueError unless `values` has the pattern's shape, with or without a batch axis.
  static Matrix matrix(std::string_view operation, std::shared_ptr<const Pattern> pattern,
                       const Array& values);
  static bool has_batch_axis(const Matrix& matrix) {
    return matrix.values_.shape().size() > matrix.pattern_->value_shape.size();
  }
};

}  // namespace warploom::batch
