#include "filter/regions.hpp"

#include "core/shapes.hpp"
#include "filter/arrays.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::filter::gpu {

void find_roots(runtime::Queue& queue, const Neighbourhood& neighbourhood,
                const array::View& is_set, const array::View& roots) {
  std::vector<double> steps;
  for (const std::vector<int>& step : neighbourhood.steps) {
    steps.insert(steps.end(), step.begin(), step.end());
  }
  const runtime::BufferPtr table =
      steps.empty() ? is_set.buffer : constants(queue, steps, DType::i32).buffer;
  const std::vector<int> extents(neighbourhood.shape.begin(), neighbourhood.shape.end());
  const Index size = element_count(neighbourhood.shape);
  runtime::Arguments arguments;
  arguments.add(*is_set.buffer).add(is_set.offset).add(*roots.buffer).add(*table);
  arguments.add(static_cast<int>(neighbourhood.steps.size()));
  arguments.add_bytes(extents.data(), extents.size() * sizeof(int)).add(static_cast<int>(size));
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const int threads = runtime::block_threads(device);
    for (int stage = 0; stage < 3; ++stage) {
      runtime::KernelSpec spec{.file = "filter/kernels/regions.cl", .entry = "join_regions"};
      spec.define("STAGE", stage)
          .define("THREADS", threads)
          .define("RANK", std::ssize(extents))
          .define("JOINS_ROWS", neighbourhood.joins_rows);
      queue.launch(queue.kernel(spec),
                   {.blocks = {ceil_div(size, threads), 1, 1}, .threads = {threads, 1, 1}},
                   arguments);
    }
  });
}

}  // namespace warploom::filter::gpu
