#include "array/cpu/direct.hpp"
#include "array/cpu/run.hpp"
#include "array/cpu/tiling.hpp"
#include "array/fusion/guards.hpp"
#include "array/fusion/run.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array {
namespace {

Region elementwise_region(const Program& program) {
  const Dims& shape = program.shape;
  const int last = shape.size() - 1;
  // A copy by index holds little but its indices, which are often the same all along a row.
  const Instruction& first = program.code[program.ports[0].value];
  const bool picks = program.output_count() == 1 && first.kind == Instruction::Kind::gather;
  const Index block =
      picks ? block_bytes / static_cast<Index>(item_size(first.type)) : block_elements(program);
  Region region{.row_axis = last - 1, .column_axis = last, .columns = std::min(shape[last], block)};
  if (const int transposed = transposed_axis(program); transposed >= 0) {
    // A square uses whole cache lines along both axes.
    region.row_axis = transposed;
    region.rows = std::min<Index>(shape[transposed], 64);
    region.columns = std::min(shape[last], std::max<Index>(block / region.rows, 64));
  } else if (last > 0 && shape[last] * shape[last - 1] < 32) {
    region.row_axis =
        static_cast<int>(std::max_element(shape.begin(), shape.end() - 1) - shape.begin());
  }
  if (last > 0) {
    region.rows = std::min(shape[region.row_axis], std::max(region.rows, block / region.columns));
  }
  return region;
}

void interpret(const Program& program) {
  const int rank = program.shape.size();
  const Tiling tiling(program.shape, elementwise_region(program));
  const Index capacity = tiling.capacity();
  const Index work = work_of(program, capacity);
  runtime::parallel_for(tiling.count(0, rank), task_grain(work), [&](Index begin, Index end) {
    Interpreter interpreter(program, capacity);
    runtime::InterruptPacer pacer;
    for (Index index = begin; index < end; ++index) {
      Region region = tiling.whole();
      interpreter.rewind();
      tiling.locate(index, 0, rank, interpreter, region);
      interpreter.run(region);
      pacer.advance(work);
    }
  });
}

/// Runs each box between guards as a program of its own, unless they are too small to repay that.
bool run_in_boxes(const Program& program) {
  constexpr Index fewest_elements = 512;
  std::vector<std::vector<Interval>> runs;
  Index boxes = 1;
  for (int axis = 0; axis < program.shape.size(); ++axis) {
    boxes *= std::ssize(runs.emplace_back(runs_between_guards(program, axis)));
  }
  if (boxes == 1 || boxes > program.shape.product() / fewest_elements) return false;
  std::vector<Interval> box(runs.size());
  for (Index index = 0; index < boxes; ++index) {
    Index rest = index;
    for (std::size_t axis = runs.size(); axis-- > 0; rest /= std::ssize(runs[axis])) {
      box[axis] = runs[axis][rest % std::ssize(runs[axis])];
    }
    Program part = within_box(program, box);
    arrange_elementwise(part);
    run_on_cpu(part);
  }
  return true;
}

}  // namespace

void run_on_cpu(const Program& program) {
  if (compute_directly(program) || move_directly(program)) return;
  if (!program.has_gathers() || !run_in_boxes(program)) interpret(program);
}

}  // namespace warploom::array
