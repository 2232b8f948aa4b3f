#include "array/cpu/chunk_plan.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "array/fusion/passes.hpp"
#include "array/fusion/run.hpp"
#include "array/fusion/stages.hpp"
#include "core/bounded_cache.hpp"
#include "runtime/kernel_key.hpp"
#include "runtime/support/fork.hpp"

namespace warploom::array {
namespace {

runtime::KernelKey form_of(const Program& program, int kept, const Dims& chunk) {
  runtime::KernelKey key("chunk");
  key.add(std::array<Index, 2>{kept, std::ssize(program.ports)}).add(chunk).add(program.code);
  for (const Port& port : program.ports) {
    key.add(std::array<Index, 4>{static_cast<Index>(port.role), static_cast<Index>(port.dtype),
                                 port.value, port.index_step});
    key.add(port.layout.strides);
  }
  for (const Reducer& reducer : program.reducers) {
    key.add(std::array<std::uint64_t, 6>{static_cast<std::uint64_t>(reducer.combine),
                                         reducer.indexed, reducer.identity[0], reducer.identity[1],
                                         static_cast<std::uint64_t>(reducer.extended),
                                         std::bit_cast<std::uint64_t>(reducer.divisor)});
  }
  return key;
}

/// Splits a copy of the program in which each port has a buffer of its own, to tell them apart.
ChunkPlan make_chunk_plan(Program program, int kept, const Dims& chunk) {
  program.shape = chunk;
  for (std::size_t i = 0; i < program.constants.size(); ++i) program.constants[i] = {i, 0};
  for (Port& port : program.ports) {
    port.buffer = std::make_shared<runtime::Buffer>();
    port.layout.offset = 0;
  }
  ChunkPlan plan;
  std::vector<std::pair<runtime::BufferPtr, Index>> starts;  // in bytes
  const auto allocate = [&](Index bytes) {
    // The extra line keeps the arrays from all falling in the same sets of the cache.
    starts.emplace_back(std::make_shared<runtime::Buffer>(), plan.bytes);
    plan.bytes += round_up(bytes, 64) + 64;
    return starts.back().first;
  };
  const PassOptions options{.carries = chunk.product() <= longest_carried_row,
                            .stores_row_work = true,
                            .allocate = allocate};
  for (Program& split : split_into_passes(program, kept, options)) {
    ChunkPlan::Pass& pass = plan.passes.emplace_back(std::move(split));
    if (pass.program.reducers.empty()) {
      arrange_elementwise(pass.program);
    } else {
      pass.kept = arrange_reduction(pass.program);
    }
    for (Port& port : pass.program.ports) {
      const auto start =
          std::ranges::find(starts, port.buffer, &decltype(starts)::value_type::first);
      const auto origin = std::ranges::find(program.ports, port.buffer, &Port::buffer);
      if (start != starts.end())
        port.layout.offset += start->second / static_cast<Index>(item_size(port.dtype));
      pass.port_origins.push_back(
          start != starts.end() ? -1 : static_cast<int>(origin - program.ports.begin()));
      port.buffer = nullptr;
    }
  }
  return plan;
}

}  // namespace

std::shared_ptr<const ChunkPlan> plan_chunk(const Program& program, int kept, const Dims& chunk) {
  // Never destroyed, so that it is usable until the very end.
  static auto* const plans = new BoundedCache<std::string, std::shared_ptr<const ChunkPlan>,
                                              std::hash<std::string>, runtime::ForkSafeMutex>(256);
  return plans->get(form_of(program, kept, chunk).bytes(), [&] {
    return std::make_shared<const ChunkPlan>(make_chunk_plan(program, kept, chunk));
  });
}

}  // namespace warploom::array
