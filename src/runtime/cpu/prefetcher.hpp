#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/integer.hpp"

namespace warploom::runtime {

constexpr Index cache_line_bytes = 64;

/// A part of a matrix in memory.
struct ByteRows {
  const void* first = nullptr;
  Index pitch = 0, rows = 0, row_bytes = 0;
};

/// Brings two blocks into the second-level cache a few lines at a time, so that the memory works
/// while a loop computes on other data.
class Prefetcher {
 public:
  Prefetcher() = default;
  /// It is done after `turns` calls of `advance`.
  Prefetcher(const ByteRows& first, const ByteRows& second, Index turns)
      : now_(first.rows > 0 ? first : second),
        later_(first.rows > 0 ? second : ByteRows{}),
        bytes_per_turn_(
            round_up(ceil_div(bytes_of(first) + bytes_of(second), turns), cache_line_bytes)) {}

  void advance() {
    for (Index wanted = bytes_per_turn_; wanted > 0 && now_.rows > 0;) {
      const auto* const row = static_cast<const std::byte*>(now_.first);
      Index at = done_;
      const Index end = std::min(at + wanted, now_.row_bytes);
      wanted -= end - at;
      for (; at < end; at += cache_line_bytes) __builtin_prefetch(row + at, 0, 2);
      done_ = at;
      if (at < now_.row_bytes) return;
      __builtin_prefetch(row + now_.row_bytes - 1, 0, 2);
      done_ = 0;
      if (--now_.rows > 0) {
        now_.first = row + now_.pitch;
      } else {
        now_ = std::exchange(later_, {});
      }
    }
  }

 private:
  static Index bytes_of(const ByteRows& block) { return block.rows * block.row_bytes; }

  ByteRows now_, later_;
  Index bytes_per_turn_ = 0, done_ = 0;
};

}  // namespace warploom::runtime
