// A long row is first split by its leading digit, by all threads, and each part is then sorted by
// one. Wide keys go to Highway's vectorised quicksort, as integers of which equal ones cannot be
// told apart. The others take a radix sort from the last digit up, within the cache.
#include "array/algorithms/host_sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "array/algorithms/key_order.hpp"
#include "core/shapes.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array::algorithms {
namespace {

constexpr Index longest_insertion = 40;
constexpr Index longest_in_cache = Index{1} << 16;
constexpr Index longest_uninterrupted = Index{1} << 25;

/// Keys, with their indices if those are wanted.
template <class Key>
struct Items {
  Key* keys;
  Index* indices;

  Items operator+(Index count) const {
    return {keys + count, indices != nullptr ? indices + count : nullptr};
  }

  void copy_to(const Items& target, Index count) const {
    if (keys == target.keys) return;
    std::copy_n(keys, count, target.keys);
    if (indices != nullptr) std::copy_n(indices, count, target.indices);
  }
};

/// Whether none is zero, subnormal, infinite or NaN. Only then are doubles in the order of their
/// ranks in every floating-point mode, with equal ones alike.
bool are_normal_doubles(const std::uint64_t* bits, Index count) {
  std::uint64_t borrows = 0;
  // Adding 1 takes both of the special exponents below 2.
  for (Index i = 0; i < count; ++i) borrows |= (((bits[i] >> 52) + 1) & 0x7ff) - 2;
  return borrows >> 63 == 0;
}

template <class Key>
class HostSorter {
 public:
  /// One thread's fair share of the work is `share` keys.
  HostSorter(DType dtype, bool descending, Index share)
      : order_(dtype),
        flip_(descending ? static_cast<Key>(-1) : 0),
        longest_quicksort_(std::clamp(share, longest_in_cache, longest_uninterrupted)) {}

  /// Sorts `data`, with `spare` as scratch, and leaves the result in `target`, which is one of
  /// them.
  void sort(Items<Key> data, Items<Key> spare, Items<Key> target, Index count) const {
    if (count <= longest_insertion) {
      insert(data, count);
      return data.copy_to(target, count);
    }
    if (count >= 1024) runtime::check_interrupt();
    if constexpr (sizeof(Key) >= 4) {
      if (takes_quicksort(count) && data.indices == nullptr) {
        quicksort_keys(data.keys, spare.keys, count);
        return spare.copy_to(target, count);
      }
      if constexpr (sizeof(Key) == 8) {
        if (takes_quicksort(count)) return quicksort_with_places(data, spare, target, count);
      }
    }
    const Key varying = varying_bits(data.keys, count);
    // Splitting also pays where it leaves parts for insertion in fewer passes than the digits take.
    const bool many_digits =
        std::popcount(varying) > 32 || (count < 256 && std::popcount(varying) > 16);
    if (varying != 0 && (count > longest_in_cache || many_digits)) {
      return split(data, spare, target, count,
                   std::max(static_cast<int>(std::bit_width(varying)) - 8, 0));
    }
    for (int shift = 0; shift < static_cast<int>(8 * sizeof(Key)); shift += 8) {
      if ((varying >> shift & 255) == 0) continue;
      Counts places = count_digits(data.keys, count, shift);
      Index sum = 0;
      for (Index& place : places) sum += std::exchange(place, sum);
      scatter(data, spare, count, shift, places);
      std::swap(data, spare);
    }
    data.copy_to(target, count);
  }

  bool takes_quicksort(Index count) const {
    return sizeof(Key) >= 4 && count > longest_insertion && count <= longest_quicksort_;
  }

  /// Sorts the ranks of the keys, and turns them back into keys. That loses the signs of zeros and
  /// the bits of NaNs, which are then copied in their first order.
  void quicksort_keys(const Key* keys, Key* ranks, Index count) const
    requires(sizeof(Key) >= 4)
  {
    const HostSorter local = *this;
    const auto quicksort = [&](auto* values) {
      flip_ != 0 ? hwy::Sorter()(values, count, hwy::SortDescending())
                 : hwy::Sorter()(values, count, hwy::SortAscending());
    };
    if constexpr (sizeof(Key) == sizeof(double)) {
      // AVX2 has a minimum of doubles, but none of 64-bit integers.
      if (order_.infinity != 0 && are_normal_doubles(keys, count)) {
        std::memcpy(ranks, keys, count * sizeof(Key));
        return quicksort(reinterpret_cast<double*>(ranks));
      }
    }
    order_.rank_all(keys, ranks, count);
    quicksort(ranks);
    const auto place_of = [&](Key sought) {
      return std::partition_point(ranks, ranks + count,
                                  [&](Key own) { return (own ^ flip_) < (sought ^ flip_); });
    };
    const Key zero = order_.rank(Key{0});
    const Key nan = ~Key{0};
    Key* zeros = place_of(zero);
    Key* nans = place_of(nan);
    const bool has_lost_bits =
        order_.infinity != 0 &&
        ((zeros != ranks + count && *zeros == zero) || (nans != ranks + count && *nans == nan));
    for (Index i = 0; i < count; ++i) ranks[i] = local.order_.bits(ranks[i]);
    for (Index i = 0; i < count && has_lost_bits; ++i) {
      const Key own = local.order_.rank(keys[i]);
      if (own == zero) *zeros++ = keys[i];
      if (own == nan) *nans++ = keys[i];
    }
  }

 private:
  using Counts = std::array<Index, 256>;

  Key rank(Key bits) const { return order_.rank(bits) ^ flip_; }

  /// Sorts words that hold the leading bits of a rank and then its place, which keeps ties in
  /// order. Keys that those bits do not tell apart are sorted again.
  void quicksort_with_places(Items<Key> data, Items<Key> spare, Items<Key> target,
                             Index count) const {
    const HostSorter local = *this;
    Key least = ~Key{0};
    Key greatest = 0;
    for (Index i = 0; i < count; ++i) {
      spare.keys[i] = local.rank(data.keys[i]);
      least = std::min(least, spare.keys[i]);
      greatest = std::max(greatest, spare.keys[i]);
    }
    if (least == greatest) return data.copy_to(target, count);
    const auto place_bits = static_cast<int>(std::bit_width<Key>(count - 1));
    const int dropped =
        std::max(static_cast<int>(std::bit_width(greatest - least)) + place_bits - 64, 0);
    for (Index i = 0; i < count; ++i)
      spare.keys[i] = (spare.keys[i] - least) >> dropped << place_bits | i;
    hwy::Sorter()(spare.keys, count, hwy::SortAscending());
    for (Index i = 0; i < count; ++i) {
      const Key place = spare.keys[i] & ((Key{1} << place_bits) - 1);
      spare.keys[i] = data.keys[place];
      spare.indices[i] = data.indices[place];
    }
    const auto leading = [&](Index i) { return (local.rank(spare.keys[i]) - least) >> dropped; };
    for (Index first = 0, end = 1; dropped > 0 && first < count; first = end++) {
      for (const Key run = leading(first); end < count && leading(end) == run;) ++end;
      if (end - first > 1) sort(spare + first, data + first, spare + first, end - first);
    }
    spare.copy_to(target, count);
  }

  void insert(Items<Key> data, Index count) const {
    std::array<Key, longest_insertion> ranks;
    for (Index i = 0; i < count; ++i) {
      const Key key = data.keys[i];
      const Key key_rank = rank(key);
      Index place = i;
      for (; place > 0 && ranks[place - 1] > key_rank; --place) {
        ranks[place] = ranks[place - 1];
        data.keys[place] = data.keys[place - 1];
        if (data.indices != nullptr) std::swap(data.indices[place], data.indices[place - 1]);
      }
      ranks[place] = key_rank;
      data.keys[place] = key;
    }
  }

  Key varying_bits(const Key* keys, Index count) const {
    const Key first = rank(keys[0]);
    Key varying = 0;
    // Once the top bit is known to vary, a long row is split on it whatever the others do.
    const auto enough =
        static_cast<Key>(count > longest_in_cache ? Key{1} << (8 * sizeof(Key) - 1) : 0);
    for (Index i = 1; i < count && (varying & enough) == 0; ++i) varying |= rank(keys[i]) ^ first;
    return varying;
  }

  Counts count_digits(const Key* keys, Index count, int shift) const {
    const HostSorter local = *this;  // The stores below might otherwise alias the members.
    Counts counts{};
    for (Index i = 0; i < count; ++i) ++counts[local.rank(keys[i]) >> shift & 255];
    return counts;
  }

  void scatter(Items<Key> from, Items<Key> to, Index count, int shift, Counts& places) const {
    const HostSorter local = *this;
    for (Index i = 0; i < count; ++i) {
      const Key key = from.keys[i];
      const Index place = places[local.rank(key) >> shift & 255]++;
      to.keys[place] = key;
      if (from.indices != nullptr) to.indices[place] = from.indices[i];
    }
  }

  void split(Items<Key> data, Items<Key> spare, Items<Key> target, Index count, int shift) const {
    const Index piece =
        std::max(longest_in_cache, ceil_div(count, Index{4} * runtime::thread_count()));
    const Index pieces = ceil_div(count, piece);
    const auto for_each_piece = [&](FunctionRef<void(Index, Index)> body) {
      runtime::parallel_for(pieces, 1, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) body(i, std::min(piece, count - i * piece));
      });
    };
    std::vector<Counts> places(pieces);
    for_each_piece(
        [&](Index i, Index size) { places[i] = count_digits(data.keys + i * piece, size, shift); });
    Index sum = 0;
    for (int digit = 0; digit < 256; ++digit) {
      for (Counts& counts : places) sum += std::exchange(counts[digit], sum);
    }
    for_each_piece(
        [&](Index i, Index size) { scatter(data + i * piece, spare, size, shift, places[i]); });

    const Counts& ends = places.back();
    runtime::parallel_for(256, pieces > 1 ? 1 : 256, [&](Index begin, Index end) {
      for (Index digit = begin; digit < end; ++digit) {
        const Index first = digit == 0 ? 0 : ends[digit - 1];
        if (ends[digit] > first)
          sort(spare + first, data + first, target + first, ends[digit] - first);
      }
    });
  }

  KeyOrder order_;
  Key flip_;
  Index longest_quicksort_;
};

}  // namespace

void sort_rows_on_host(runtime::Queue& queue, const View& keys, const SortedRows& result,
                       const SortRequest& request) {
  const Index length = keys.shape.back();
  const Index rows = element_count(keys.shape) / length;
  visit_key(keys.dtype, [&]<class Key>(Key) {
    const HostSorter<Key> sorter(keys.dtype, request.descending,
                                 ceil_div(rows * length, 2 * runtime::thread_count() - 1));
    const Items<Key> all{result.keys.host_data<Key>(),
                         request.with_indices ? result.indices.host_data<Index>() : nullptr};
    runtime::parallel_for(rows, ceil_div(4096, length), [&](Index begin, Index end) {
      const View spare_keys = allocate_view(queue, {length}, keys.dtype);
      const View spare_indices =
          allocate_view(queue, {request.with_indices ? length : 0}, DType::i64);
      const Items<Key> spare{spare_keys.host_data<Key>(),
                             request.with_indices ? spare_indices.host_data<Index>() : nullptr};
      runtime::InterruptPacer pacer;
      for (Index row = begin; row < end; ++row) {
        pacer.advance(length);
        const Key* const given = keys.host_data<Key>() + row * length;
        const Items<Key> data = all + row * length;
        if constexpr (sizeof(Key) >= 4) {
          if (!request.with_indices && sorter.takes_quicksort(length)) {
            sorter.quicksort_keys(given, data.keys, length);
            continue;
          }
        }
        std::copy_n(given, length, data.keys);
        for (Index i = 0; i < length && request.with_indices; ++i) data.indices[i] = i;
        sorter.sort(data, spare, data, length);
      }
    });
  });
  queue.count_launch();
}

}  // namespace warploom::array::algorithms
