#include "gemm/mirror.hpp"

#include <algorithm>

#include "gemm/family.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::product {

Problem lower_triangle_problem(const Problem& problem) {
  Problem result = problem;
  result.lower_only = true;
  if (!problem.has_epilogue) return result;
  result.has_epilogue = false;
  result.output_dtype = problem.result_dtype;
  result.c = {.batch_stride = problem.batch == 1 ? 0 : problem.m * problem.n,
              .row_stride = problem.n,
              .column_stride = 1};
  return result;
}

Step mirror_step(const Problem& problem, Slot triangle, const runtime::Capabilities& device) {
  const int threads = runtime::block_threads(device);
  // A tile's rows are a cache line long, unless the whole matrix is smaller.
  int side = std::clamp(128 / static_cast<int>(item_size(problem.result_dtype)), 16, 64);
  while (side > 2 && side >= 2 * problem.n) side /= 2;
  const int tiles_in_block = std::max(threads / (side * side), 1);
  const Index across = ceil_div(problem.n, side), per_item = across * (across + 1) / 2;

  Problem copy = problem;
  copy.dtype = copy.b_dtype = problem.result_dtype;
  copy.scales = copy.a.conjugate = copy.b.conjugate = false;
  runtime::KernelSpec spec =
      make_spec("gemm/kernels/mirror.cl", "mirror", copy,
                {{{"threads", threads}, {"side", side}, {"tiles", tiles_in_block}}});
  spec.define("HERMITIAN", problem.symmetry == Symmetry::hermitian);
  return {"mirror", KeyedSpec(std::move(spec)), {}, true, [=](const StepCall& call) {
            runtime::Arguments arguments;
            if (triangle != given) arguments.add(*call.workspace[triangle]);
            arguments.add(copy.n).add(per_item).add(copy.batch);
            add_output_arguments(arguments, copy, call.operands);
            call.queue.launch(call.kernel,
                              {.blocks = {ceil_div(per_item * copy.batch, tiles_in_block), 1, 1},
                               .threads = {threads, 1, 1},
                               .overlaps_previous = true},
                              arguments);
          }};
}

}  // namespace warploom::product
