#include "gemm/slices.hpp"

#include <algorithm>
#include <cstdlib>

#include "gemm/plan.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::product {
namespace {

bool lies_by_columns(const Problem& problem) {
  if (problem.m == 1 || problem.n == 1) return problem.m > 1;
  return std::abs(problem.c.row_stride) < std::abs(problem.c.column_stride);
}

/// How kernels/sum_slices.cl divides the work.
struct SliceSum {
  Problem problem;  ///< turned so that C lies by rows
  int threads, lanes = 1, run = 1;
  Index runs;

  SliceSum(const Problem& given, int slices, const runtime::Capabilities& device)
      : problem(lies_by_columns(given) ? transpose(given) : given),
        threads(runtime::block_threads(device)) {
    const int widest = 16 / static_cast<int>(item_size(accumulator_dtype(problem.dtype)));
    const Index elements = problem.batch * problem.m * problem.n;
    constexpr Index busy_threads = 65536;  // enough to fill a large GPU
    if (device.is_gpu && problem.n % widest == 0 && elements >= busy_threads) run = widest;
    runs = elements / run;
    while (device.is_gpu && lanes * 8 < std::min(threads, 2 * slices) &&
           runs * lanes < busy_threads)
      lanes *= 2;
  }
};

}  // namespace

Problem sliced_problem(const Problem& problem) {
  Problem result = problem;
  const bool by_columns = lies_by_columns(problem);
  result.output_dtype = accumulator_dtype(problem.dtype);
  result.c = {.batch_stride = problem.m * problem.n,
              .row_stride = by_columns || problem.m == 1 ? 1 : problem.n,
              .column_stride = !by_columns || problem.n == 1 ? 1 : problem.m};
  result.scales = result.reads_c = result.has_epilogue = false;
  result.partial = true;
  return result;
}

Step sum_slices_step(const Problem& problem, int slices, Slot partial, Slot output,
                     const runtime::Capabilities& device) {
  SliceSum sum(problem, slices, device);
  sum.problem.a.conjugate = sum.problem.b.conjugate = false;
  KeyedSpec spec(make_spec("gemm/kernels/sum_slices.cl", "sum_slices", sum.problem,
                           {{{"threads", sum.threads}, {"lanes", sum.lanes}, {"run", sum.run}}}));
  return {"sum_slices", std::move(spec), {.c = output}, true, [=](const StepCall& call) {
            runtime::Arguments arguments;
            arguments.add(slices == 0 ? *call.operands.c.buffer : *call.workspace[partial]);
            arguments.add(slices).add(sum.runs).add(sum.problem.m).add(sum.problem.n);
            add_output_arguments(arguments, sum.problem, call.operands);
            call.queue.launch(call.kernel,
                              {.blocks = {ceil_div(sum.runs, sum.threads / sum.lanes), 1, 1},
                               .threads = {sum.threads, 1, 1},
                               .overlaps_previous = true},
                              arguments);
          }};
}

}  // namespace warploom::product
