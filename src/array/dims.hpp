#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/integer.hpp"

namespace warploom::array {

/// One number for each axis. Building and launching an expression copies many of these, so the
/// usual ranks need no allocation.
class Dims {
 public:
  Dims() = default;
  explicit Dims(int size, Index value = 0) : size_(size) {
    if (size > inline_size) many_.assign(size, value);
    few_.fill(value);
  }
  explicit Dims(std::span<const Index> values) : Dims(static_cast<int>(values.size())) {
    std::copy(values.begin(), values.end(), begin());
  }

  int size() const { return size_; }
  Index* begin() { return size_ > inline_size ? many_.data() : few_.data(); }
  const Index* begin() const { return size_ > inline_size ? many_.data() : few_.data(); }
  Index* end() { return begin() + size_; }
  const Index* end() const { return begin() + size_; }
  Index& operator[](int axis) { return begin()[axis]; }
  Index operator[](int axis) const { return begin()[axis]; }
  Index& back() { return end()[-1]; }
  Index back() const { return end()[-1]; }

  void push_back(Index value) {
    if (size_ >= inline_size) return push_on_heap(value);
    few_[size_++] = value;
  }

  Index product() const {
    Index result = 1;
    for (const Index value : *this) result *= value;
    return result;
  }

  friend bool operator==(const Dims& left, const Dims& right) {
    // With a predicate, this is a short loop and not a call of memcmp.
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), std::equal_to());
  }

 private:
  static constexpr int inline_size = 6;

  [[gnu::noinline]] void push_on_heap(Index value) {
    if (size_++ == inline_size) many_.assign(few_.begin(), few_.end());
    many_.push_back(value);
  }

  int size_ = 0;
  std::array<Index, inline_size> few_{};
  std::vector<Index> many_;
};

/// Maps a position to `offset` plus the sum of its coordinates times `strides`.
struct Layout {
  Index offset = 0;
  Dims strides;

  friend bool operator==(const Layout&, const Layout&) = default;
};

/// The coordinates from `first` up to `last`.
struct Interval {
  Index first = 0;
  Index last = 0;

  Index length() const { return last - first; }
};

/// Those i below `count` for which start + i * stride lies from 0 up to `limit`.
inline Interval interval_inside(Index start, Index stride, Index limit, Index count) {
  if (stride == 0) return {0, start >= 0 && start < limit ? count : 0};
  if (stride < 0) return interval_inside(limit - 1 - start, -stride, limit, count);
  const auto steps = [&](Index distance) {
    return distance <= 0 ? 0 : std::min(stride == 1 ? distance : ceil_div(distance, stride), count);
  };
  return {steps(-start), steps(limit - start)};
}

/// The row-major layout. An axis of extent 1 has stride 0, so that equal maps compare equal.
inline Layout dense_layout(const Dims& shape) {
  Layout layout{0, Dims(shape.size())};
  Index stride = 1;
  for (int axis = shape.size(); axis-- > 0;) {
    layout.strides[axis] = shape[axis] == 1 ? 0 : stride;
    stride *= shape[axis];
  }
  return layout;
}

/// The layout over `space` of elements with this shape and these strides, broadcast to it.
inline Layout broadcast_layout(std::span<const Index> shape, std::span<const Index> strides,
                               Index offset, const Dims& space) {
  Layout layout{offset, Dims(space.size())};
  int axis = space.size();
  for (std::size_t own = shape.size(); own-- > 0;) {
    layout.strides[--axis] = shape[own] == 1 ? 0 : strides[own];
  }
  return layout;
}

}  // namespace warploom::array
