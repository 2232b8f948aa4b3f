#include <algorithm>
#include <array>
#include <numeric>

#include "array/algorithms/kernel_specs.hpp"
#include "array/algorithms/key_order.hpp"
#include "core/shapes.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::array::algorithms {
namespace {

constexpr Index searches_abreast = 32;

/// Several binary searches take each step together, with no branch, so their loads overlap.
template <class Key>
void search_abreast(const KeyOrder order, const Key* sorted, Index length, const Key* values,
                    Index* places, Index count, bool after_equals) {
  Key ranks[searches_abreast];
  Key last_before[searches_abreast];
  Index found[searches_abreast] = {};
  order.rank_all(values, ranks, count);
  for (Index i = 0; i < count; ++i) last_before[i] = ranks[i] - (after_equals ? 0 : 1);
  // The place is one of the `choices` from that found so far.
  for (Index choices = length + 1; choices > 1; choices -= choices / 2) {
    const Index half = choices / 2;
    Key pivots[searches_abreast];
    for (Index i = 0; i < count; ++i) pivots[i] = sorted[found[i] + half - 1];
    order.rank_all(pivots, pivots, count);
    for (Index i = 0; i < count; ++i) found[i] += half & -Index{pivots[i] <= last_before[i]};
  }
  for (Index i = 0; i < count; ++i) places[i] = after_equals || ranks[i] != 0 ? found[i] : 0;
}

template <class Key>
void search_on_host(const View& sorted, const View& values, const View& places, bool after_equals) {
  const KeyOrder order(sorted.dtype);
  runtime::parallel_for(element_count(values.shape), 1024, [&](Index begin, Index end) {
    runtime::InterruptPacer pacer;
    for (Index i = begin; i < end; i += searches_abreast) {
      pacer.advance(32 * searches_abreast);
      search_abreast(order, sorted.host_data<Key>(), sorted.shape[0], values.host_data<Key>() + i,
                     places.host_data<Index>() + i, std::min(searches_abreast, end - i),
                     after_equals);
    }
  });
}

/// Where there are more bytes to place than a byte has values, each of those is placed once.
void search_bytes(const View& sorted, const View& values, const View& places, bool after_equals) {
  std::array<std::uint8_t, 256> every;
  std::array<Index, 256> known;
  std::iota(every.begin(), every.end(), 0);
  for (Index i = 0; i < 256; i += searches_abreast) {
    search_abreast(KeyOrder(sorted.dtype), sorted.host_data<std::uint8_t>(), sorted.shape[0],
                   &every[i], &known[i], searches_abreast, after_equals);
  }
  runtime::parallel_for(element_count(values.shape), Index{1} << 17, [&](Index begin, Index end) {
    const std::uint8_t* const bytes = values.host_data<std::uint8_t>();
    std::transform(bytes + begin, bytes + end, places.host_data<Index>() + begin,
                   [&](std::uint8_t byte) { return known[byte]; });
  });
}

void search_pass(runtime::Queue& queue, const View& sorted, const View& values, const View& places,
                 bool after_equals) {
  if (item_size(sorted.dtype) == 1 && element_count(values.shape) > 256) {
    search_bytes(sorted, values, places, after_equals);
  } else {
    visit_key(sorted.dtype,
              [&]<class Key>(Key) { search_on_host<Key>(sorted, values, places, after_equals); });
  }
  queue.count_launch();
}

}  // namespace

View search_sorted(runtime::Queue& queue, const View& sorted, const View& values,
                   bool after_equals) {
  View places = allocate_view(queue, values.shape, DType::i64);
  if (queue.is_cpu()) {
    runtime::run_host_pass(queue, search_pass, sorted, values, places, after_equals);
    return places;
  }
  const Index count = element_count(values.shape);
  runtime::Arguments arguments;
  arguments.add(*sorted.buffer).add(sorted.offset).add(sorted.shape[0]);
  arguments.add(*values.buffer)
      .add(values.offset)
      .add(count)
      .add(*places.buffer)
      .add(int{after_equals});
  launch_for_each(queue, count, arguments, runtime::KernelKey("search_sorted").add(sorted.dtype),
                  [&](int threads) { return search_spec(sorted.dtype, threads); });
  return places;
}

}  // namespace warploom::array::algorithms
