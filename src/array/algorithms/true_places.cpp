// Counts the true elements of each tile, sums the counts, and lets each tile write its own places.
#include <algorithm>
#include <numeric>
#include <vector>

#include "array/algorithms/kernel_specs.hpp"
#include "array/algorithms/key_order.hpp"
#include "core/shapes.hpp"
#include "runtime/capture.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array::algorithms {
namespace {

constexpr Index host_tile = 4096;

/// Writes `selected(at)` for each true element of a tile.
template <class Word>
void compact_tile(const std::uint8_t* mask, Index tile, const Index* sums, Word* output,
                  const auto& selected) {
  const Index end = sums[tile];
  // Every place is written, and only a true one is kept: a branch here would often be mispredicted.
  for (Index at = tile * host_tile, next = tile == 0 ? 0 : sums[tile - 1]; next < end; ++at) {
    output[next] = selected(at);
    next += mask[at] != 0 ? 1 : 0;
  }
}

View list_on_host(runtime::Queue& queue, const View& mask, const View& values) {
  const std::uint8_t* const flags = mask.host_data<std::uint8_t>();
  const Index count = element_count(mask.shape);
  std::vector<Index> sums(ceil_div(count, host_tile));
  const auto for_each_tile = [&](const auto& work) {
    runtime::parallel_for(std::ssize(sums), 16, [&](Index begin, Index end) {
      for (Index tile = begin; tile < end; ++tile) work(tile);
    });
    queue.count_launch();
  };
  for_each_tile([&](Index tile) {
    const Index end = std::min(count, (tile + 1) * host_tile);
    std::uint16_t found = 0;  // narrow, so that a vector holds many
    for (Index at = tile * host_tile; at < end; ++at) found += flags[at] != 0 ? 1 : 0;
    sums[tile] = found;
  });
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  View output = allocate_view(queue, {sums.back()}, values.buffer ? values.dtype : DType::i64);
  if (sums.back() == 0) return output;
  for_each_tile([&](Index tile) {
    if (!values.buffer)
      return compact_tile(flags, tile, sums.data(), output.host_data<Index>(),
                          [](Index at) { return at; });
    visit_key(values.dtype, [&]<class Word>(Word) {
      compact_tile(flags, tile, sums.data(), output.host_data<Word>(),
                   [words = values.host_data<Word>()](Index at) { return words[at]; });
    });
  });
  return output;
}

/// Without `sums`, writes the counts.
void compact_pass(runtime::Queue& queue, int threads, Index tiles, const View& mask,
                  const View& values, const View* sums, const View& output) {
  runtime::Arguments arguments;
  arguments.add(*mask.buffer).add(mask.offset);
  arguments.add(int{(mask.offset | mask.buffer->alignment) % compact_items == 0});
  arguments.add(element_count(mask.shape));
  arguments.add(*(values.buffer ? values : mask).buffer).add(values.offset);
  arguments.add(*(sums != nullptr ? *sums : output).buffer).add(*output.buffer);
  const Index word = values.buffer ? static_cast<Index>(item_size(values.dtype)) : 0;
  queue.launch(queue.kernel(compact_spec(threads, word)), launch_of(tiles, threads),
               arguments.add(int{sums == nullptr}));
}

View list_places(runtime::Queue& queue, int threads, const View& mask, const View& values) {
  const Index tiles = ceil_div(element_count(mask.shape), Index{threads} * compact_items);
  const DType dtype = values.buffer ? values.dtype : DType::i64;
  if (tiles == 0) return allocate_view(queue, {0}, dtype);
  if (queue.is_cpu()) return list_on_host(queue, mask, values);
  const View counts = allocate_view(queue, {tiles}, DType::i64);
  compact_pass(queue, threads, tiles, mask, values, nullptr, counts);
  const View sums = scan_lines(queue, counts, {.length = tiles}, ScanOperation::sum);
  Index total = 0;
  queue.download(&total, *sums.buffer, (tiles - 1) * Index{sizeof(Index)}, sizeof(Index));
  View selected = allocate_view(queue, {total}, dtype);
  if (total > 0) compact_pass(queue, threads, tiles, mask, values, &sums, selected);
  return selected;
}

}  // namespace

View true_places(runtime::Queue& queue, const View& mask, const View& values) {
  runtime::refuse_in_capture(queue, "a result whose size depends on the values");
  return runtime::within_block_limits(
      queue.capabilities(), [&](const runtime::Capabilities& device) {
        return list_places(queue, runtime::block_threads(device), mask, values);
      });
}

}  // namespace warploom::array::algorithms
