// Programs of several stages on the CPU. Their passes run on one chunk of rows at a time, which
// stays in the cache between them.

#include <algorithm>
#include <memory>

#include "array/cpu/chunk_plan.hpp"
#include "array/cpu/interpreter.hpp"
#include "array/cpu/run.hpp"
#include "array/fusion/run.hpp"
#include "array/fusion/stages.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array {
namespace {

// With what is carried and what is written, so many elements of f32 fill half of a 1 MiB cache.
constexpr Index chunk_elements = Index{1} << 15;
// Where rows lie side by side, a chunk has so many of them that it reads long runs of memory.
constexpr Index fewest_columns = 256;

Dims chunk_shape(const Program& program, int kept) {
  Dims chunk = program.shape;
  std::fill(chunk.begin(), chunk.begin() + kept, 1);
  for (int axis = kept; axis-- > 0;) {
    const Index fewest = axis == kept - 1 && kept_axis_is_inner(program, kept) ? fewest_columns : 1;
    const Index fitting = std::max(chunk_elements / chunk.product(), fewest);
    chunk[axis] =
        std::min(fitting > block_padding ? fitting & -block_padding : fitting, program.shape[axis]);
  }
  return chunk;
}

/// One thread's passes for chunks of one shape, and the memory between them.
class ChunkWorker {
 public:
  ChunkWorker(const Program& program, int kept, const Dims& chunk)
      : program_(program),
        chunk_(chunk),
        plan_(plan_chunk(program, kept, chunk)),
        memory_(plan_->bytes) {
    const auto between = std::make_shared<runtime::Buffer>(memory_.data(), plan_->bytes, 64);
    passes_.reserve(plan_->passes.size());
    for (const ChunkPlan::Pass& planned : plan_->passes) {
      Program& pass = passes_.emplace_back(planned.program);
      for (std::size_t i = 0; i < pass.ports.size(); ++i) {
        const int origin = planned.port_origins[i];
        pass.ports[i].buffer = origin < 0 ? between : program.ports[origin].buffer;
      }
      for (Bits& constant : pass.constants) constant = program.constants[constant[0]];
    }
  }

  const Dims& chunk() const { return chunk_; }

  /// `first` has the chunk's first position along the kept axes.
  void run(const Dims& first) {
    for (std::size_t step = 0; step < passes_.size(); ++step) {
      const ChunkPlan::Pass& planned = plan_->passes[step];
      Program& pass = passes_[step];
      for (std::size_t i = 0; i < pass.ports.size(); ++i) {
        if (planned.port_origins[i] < 0) continue;
        const Layout& whole = program_.ports[planned.port_origins[i]].layout;
        Index offset = planned.program.ports[i].layout.offset + whole.offset;
        for (int axis = 0; axis < first.size(); ++axis) offset += first[axis] * whole.strides[axis];
        pass.ports[i].layout.offset = offset;
      }
      pass.reducers.empty() ? run_on_cpu(pass) : reduce_on_cpu(pass, planned.kept);
    }
  }

 private:
  const Program& program_;
  Dims chunk_;
  std::shared_ptr<const ChunkPlan> plan_;
  Scratch memory_;
  std::vector<Program> passes_;
};

/// A quick answer for the commonest program that `only_reduces`.
bool is_one_reduction(const Program& program) {
  const Port& output = program.ports[0];
  return program.output_count() == 1 && output.layout.strides.back() == 0 &&
         program.shape.size() == 2 &&
         program.code[output.value].kind == Instruction::Kind::reduce &&
         std::ranges::count(program.code, Instruction::Kind::reduce, &Instruction::kind) == 1;
}

}  // namespace

void run_rows_on_cpu(const Program& program, int kept) {
  if (is_one_reduction(program) || only_reduces(program, Stages(program, kept)))
    return reduce_on_cpu(program, kept);
  const Dims chunk = chunk_shape(program, kept);
  Index chunks = 1;
  for (int axis = 0; axis < kept; ++axis) chunks *= ceil_div(program.shape[axis], chunk[axis]);
  runtime::parallel_for(chunks, 2, [&](Index begin, Index end) {
    // Only the last chunk along an axis is shorter, so there are few shapes.
    std::vector<ChunkWorker> workers;
    for (Index index = begin; index < end; ++index) {
      Dims first(kept);
      Dims shape = chunk;
      Index rest = index;
      for (int axis = kept; axis-- > 0;) {
        const Index along = ceil_div(program.shape[axis], chunk[axis]);
        first[axis] = rest % along * chunk[axis];
        shape[axis] = std::min(chunk[axis], program.shape[axis] - first[axis]);
        rest /= along;
      }
      const auto known = std::ranges::find(workers, shape, &ChunkWorker::chunk);
      (known != workers.end() ? *known : workers.emplace_back(program, kept, shape)).run(first);
    }
  });
}

}  // namespace warploom::array
