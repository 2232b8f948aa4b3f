#pragma once

#include <memory>
#include <vector>

#include "array/fusion/program.hpp"

namespace warploom::array {

/// The passes of a program with reducers over one chunk of its rows. A plan holds no array and no
/// number, so it serves every program of the same form.
struct ChunkPlan {
  struct Pass {
    /// Arranged, and without buffers. Each constant is the index of the whole program's.
    Program program;
    int kept = 0;  ///< if it has reducers
    /// For each port, the whole program's, whose offset is still to be added; -1 for one that lies
    /// in the memory between passes.
    std::vector<int> port_origins;
  };

  std::vector<Pass> passes;
  Index bytes = 0;  ///< of the memory between passes
};

/// For an arranged program. Planning takes longer than a small chunk runs, so plans are kept.
std::shared_ptr<const ChunkPlan> plan_chunk(const Program& program, int kept, const Dims& chunk);

}  // namespace warploom::array
