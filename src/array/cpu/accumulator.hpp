#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "array/cpu/folds.hpp"
#include "array/cpu/interpreter.hpp"

namespace warploom::array {

/// Combines blocks of values element by element, in a tree, and at the end folds their rows in
/// halves.
class Accumulator {
 public:
  /// With `merge_pairs`, each value comes with a position or an exponent.
  Accumulator(Op combine, ExtremeMerge merge_pairs, DType type, Index capacity)
      : size_(static_cast<Index>(item_size(type))),
        capacity_(capacity + 2 * block_padding),
        combine_(cpu_blocks().function(combine, type)),
        merge_pairs_(merge_pairs) {
    const std::optional<FoldKind> kind = fold_kind(combine);
    if (kind && !has_pairs() && fold_of(*kind, type).result == type)
      fold_ = fold_of(*kind, type).runs;
  }

  /// Adds a block, whose element i goes with element i of the others.
  void add(const void* values, const Index* positions, Index count, std::size_t depth = 0) {
    if (depth == levels_.size()) {
      levels_.push_back(
          {Scratch(capacity_ * size_), std::vector<Index>(has_pairs() ? capacity_ : 0)});
    }
    Level& level = levels_[depth];
    const Index common = std::min(count, level.count);
    if (common > 0) merge(level, values, positions, common);
    if (count > common) {
      std::memcpy(level.values.data() + common * size_,
                  static_cast<const std::byte*>(values) + common * size_, (count - common) * size_);
      if (has_pairs()) std::copy(positions + common, positions + count, &level.positions[common]);
      level.count = count;
    }
    if (++level.blocks == fan_in) carry(depth);
  }

  /// Combines all that was added into `columns` results, which last until the next `add`.
  std::pair<const void*, const Index*> finish(Index columns) {
    std::size_t top = levels_.size() - 1;
    while (levels_[top].count == 0) --top;
    for (std::size_t depth = 0; depth < top; ++depth) {
      if (levels_[depth].count == 0) continue;
      levels_[depth + 1].blocks = 0;  // so that it does not carry in turn
      carry(depth);
    }
    Level& level = levels_[top];
    if (columns == 1 && fold_ != nullptr) {
      fold_(level.values.data(), level.values.data(), 1, std::exchange(level.count, 1), 0);
    }
    for (Index rows = level.count / columns; rows > 1; rows -= rows / 2) {
      const Index upper = (rows - rows / 2) * columns;
      merge(level, level.values.data() + upper * size_,
            has_pairs() ? &level.positions[upper] : nullptr, rows / 2 * columns);
    }
    level.count = level.blocks = 0;
    return {level.values.data(), level.positions.data()};
  }

 private:
  static constexpr Index fan_in = 16;

  struct Level {
    Scratch values;
    std::vector<Index> positions;
    Index count = 0;
    Index blocks = 0;
  };

  bool has_pairs() const { return merge_pairs_ != nullptr; }

  void carry(std::size_t depth) {
    Level& level = levels_[depth];
    level.blocks = 0;
    add(level.values.data(), level.positions.data(), std::exchange(level.count, 0), depth + 1);
  }

  /// Block functions run on into the padding, which here may hold live elements.
  void merge(Level& level, const void* values, const Index* positions, Index count) const {
    const Index overrun = -count & (block_padding - 1);
    std::byte* own = level.values.data();
    std::byte saved_values[block_padding * sizeof(Bits)];
    if (overrun > 0) std::memcpy(saved_values, own + count * size_, overrun * size_);
    if (has_pairs()) {
      Index saved_positions[block_padding];
      std::copy_n(&level.positions[count], overrun, saved_positions);
      merge_pairs_(own, level.positions.data(), values, positions, count);
      std::copy_n(saved_positions, overrun, &level.positions[count]);
    } else {
      const void* const arguments[] = {own, values};
      combine_(own, arguments, count);
    }
    if (overrun > 0) std::memcpy(own + count * size_, saved_values, overrun * size_);
  }

  Index size_;
  Index capacity_;
  BlockFunction combine_;
  ExtremeMerge merge_pairs_;
  FoldFunction fold_ = nullptr;  ///< for a single result
  std::vector<Level> levels_;
};

}  // namespace warploom::array
