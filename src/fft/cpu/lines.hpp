#pragma once

#include "fft/transform.hpp"
#include "runtime/queue.hpp"

// Transforms of lines in the host's memory, on the vector units.

namespace warploom::fft::cpu {

/// As `Lines`, with an address for a buffer and an offset.
struct HostLines {
  void* data;
  Index outer, along, inner;
};

struct LinesTask {
  runtime::Queue& queue;  ///< for working memory
  const Transform& transform;
  const void* table;
  Index outer, inner;
  HostLines source, target;  ///< which are apart, or start at one address
  bool owns_source = false;  ///< it may be left with any values
};

/// Uses all threads. A line's bits do not depend on the lines around it.
void transform_lines(const LinesTask& task);

}  // namespace warploom::fft::cpu
