#pragma once

#include "array/producer.hpp"

namespace warploom::array {

/// What one run of an `Overwriter` does.
struct Turn {
  bool owns_input = false;  ///< it may leave that with any values
  /// Of `whole` equal slices of the arrays in row-major order, it takes `count` from `first`. Its
  /// hooks start at that one.
  Index first = 0, count = 1, whole = 1;
};

/// A producer of one input and one output, which can store its results where that input is. If the
/// two have one shape and dtype, a destination may be the very view that it reads. On the CPU, its
/// prologue may read that view too, each element at its own position.
class Overwriter : public Producer {
 public:
  /// Whether a new output should share the buffer of an input that is an earlier producer's result
  /// and that nothing else can read. Both are then row-major from the start of that buffer, which
  /// holds the larger.
  virtual bool works_in_place() const = 0;

  virtual void run_turn(runtime::Queue& queue, const Production& production,
                        const Turn& turn) const = 0;

  /// The slices that are independent, and as fast in two or three turns as in one.
  virtual Index slices() const = 0;

  /// Whether a run takes memory in proportion to its arrays. The earlier results of a chain that
  /// has such a producer are stored in its destination, where they fit. Else the chain takes half
  /// of its slices at a time.
  virtual bool needs_workspace() const = 0;

  /// Throws what a run would, without touching the arrays. It is called before an earlier producer
  /// writes the destination.
  virtual void rehearse(runtime::Queue& queue, const Production& production,
                        const Turn& turn) const = 0;
};

}  // namespace warploom::array
