#pragma once

#include "array/producer.hpp"

namespace warploom::array {

/// A producer of one input and one output, which can store its results where that input is. If the
/// two have one shape and dtype, a destination may be the very view that it reads.
class Overwriter : public Producer {
 public:
  /// Whether a new output should share the buffer of an input that is an earlier producer's result
  /// and that nothing else can read. Both are then row-major from the start of that buffer, which
  /// holds the larger.
  virtual bool works_in_place() const = 0;

  /// As `run`, for such an input, which it may leave with any values.
  virtual void run_over_input(runtime::Queue& queue, const Production& production) const = 0;

  /// Whether a run takes memory in proportion to its arrays. The earlier results of a chain that
  /// has such a producer are stored in its destination, where they fit.
  virtual bool needs_workspace() const = 0;

  /// Throws what a run would, without touching the arrays. It is called before an earlier producer
  /// writes the destination.
  virtual void rehearse(runtime::Queue& queue, const Production& production) const = 0;
};

}  // namespace warploom::array
