#include "gemm/groups.hpp"

#include <algorithm>

#include "gemm/portable/access.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::product {

Index group_table_bytes(const Problem& problem, const Config& config) {
  constexpr Index entry_bytes = 4 * sizeof(int);
  if (problem.groups.count == 0) return 0;
  return group_table_entries(problem, config["tile_m"]) * entry_bytes;
}

Slot add_group_step(Steps& steps, const Problem& problem, const Config& config,
                    const runtime::Capabilities& device) {
  const Slot table = steps.reserve(group_table_bytes(problem, config));
  const int threads = runtime::block_threads(device), tile_m = config["tile_m"];
  const Index entries = group_table_entries(problem, tile_m);
  const portable::PackAccess access = portable::access_along(
      true, problem.c, problem.m, problem.n, problem.output_dtype, device.is_gpu ? 16 : 1);
  const Index packs = problem.m * problem.n / access.width;
  // Every block scans the ends, so there are only as many as could clear C at the memory's speed.
  Index blocks = std::max(std::min<Index>(ceil_div(packs, 16 * threads), device.compute_units),
                          ceil_div(entries, threads));
  if (device.max_loop_turns > 0)
    blocks = std::max(blocks, ceil_div(packs, threads * (device.max_loop_turns / 4)));

  runtime::KernelSpec spec{.file = "gemm/kernels/group_table.cl", .entry = "group_table"};
  spec.define("THREADS", threads)
      .define("END", problem.groups.end_dtype == DType::i32 ? "wl_i32" : "wl_i64")
      .define("PACK_BYTES", access.bytes);
  const auto launch = [=](const StepCall& call) {
    const auto bytes = static_cast<Index>(item_size(problem.output_dtype));
    const Address &ends = call.operands.groups, &c = call.operands.c;
    runtime::Arguments arguments;
    arguments.add(*call.workspace[table]).add(static_cast<int>(entries)).add(tile_m);
    arguments.add(*ends.buffer).add(ends.offset).add(static_cast<int>(problem.groups.count));
    arguments.add(*c.buffer).add(c.offset * bytes).add(problem.c.row_stride * bytes);
    arguments.add(problem.c.column_stride * access.bytes);
    arguments.add(static_cast<int>(problem.m)).add(problem.n / access.width);
    call.queue.launch(
        call.kernel,
        {.blocks = {blocks, 1, 1}, .threads = {threads, 1, 1}, .overlaps_previous = true},
        arguments);
  };
  steps.list.push_back({"group_table", KeyedSpec(std::move(spec)), {}, false, launch});
  return table;
}

}  // namespace warploom::product
