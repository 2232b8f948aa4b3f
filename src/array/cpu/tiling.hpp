#pragma once

#include <algorithm>

#include "array/cpu/interpreter.hpp"

namespace warploom::array {

/// Cuts a program's space into regions of at most the size of `whole`.
class Tiling {
 public:
  Tiling(const Dims& shape, const Region& whole) : shape_(shape), whole_(whole) {}

  const Region& whole() const { return whole_; }
  Index capacity() const { return whole_.rows * whole_.columns; }

  /// The regions over the axes from `first` up to `last`.
  Index count(int first, int last) const {
    Index regions = 1;
    for (int axis = first; axis < last; ++axis) regions *= ceil_div(shape_[axis], span(axis));
    return regions;
  }

  /// Advances the interpreter to the `index`th of those, and trims `region` to fit there.
  void locate(Index index, int first, int last, Interpreter& interpreter, Region& region) const {
    for (int axis = last - 1; axis >= first; --axis) {
      const Index outer = axis == first ? 0 : index / ceil_div(shape_[axis], span(axis));
      const Index start =
          (outer == 0 ? index : index - outer * ceil_div(shape_[axis], span(axis))) * span(axis);
      index = outer;
      interpreter.advance(axis, start);
      const Index length = std::min(span(axis), shape_[axis] - start);
      if (axis == whole_.row_axis) region.rows = length;
      if (axis == whole_.column_axis) region.columns = length;
    }
  }

 private:
  Index span(int axis) const {
    return axis == whole_.column_axis ? whole_.columns : axis == whole_.row_axis ? whole_.rows : 1;
  }

  const Dims& shape_;
  Region whole_;
};

/// A rough count of the operations on this many elements.
inline Index work_of(const Program& program, Index elements) {
  if (program.is_heavy()) return elements * 256;
  Index each = 1;
  for (const Instruction& instruction : program.code) {
    each += instruction.operation != nullptr && !instruction.operation->header.empty() ? 32 : 1;
  }
  return elements * each;
}

/// How many tasks of this much work make a share worth waking a thread for.
inline Index task_grain(Index work) { return ceil_div(Index{1} << 17, work); }

inline Index task_grain(const Program& program, Index elements) {
  return task_grain(work_of(program, elements));
}

}  // namespace warploom::array
