#include "filter/cpu/ranking.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "core/dtypes.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/simd_targets.hpp"

namespace warploom::filter::cpu {
namespace {

constexpr Index most_ranked_taps = 1 << 26;  // so that a rank has 32 bits

/// Its windows. A longer stretch repeats fewer samples, but a window is then a sparser set.
Index stretch_for(Index size) { return std::max<Index>(7 * size, 4096); }

/// A set of ranks, with quick ways to a member's neighbours.
class RankSet {
 public:
  void reset(Index ranks) {
    words_.assign(ranks / 64 + 1, 0);
    used_.assign(ranks / 4096 + 1, 0);
  }

  void insert(std::size_t rank) {
    words_[rank / 64] |= bit(rank);
    used_[rank / 4096] |= bit(rank / 64);
  }
  void erase(std::size_t rank) { words_[rank / 64] &= ~bit(rank); }

  /// The nearest member to `rank`, which may be that itself. There must be one.
  std::size_t nearest(std::size_t rank, bool downwards) {
    std::size_t word = rank / 64;
    std::uint64_t members = words_[word] & from(rank, downwards);
    while (members == 0) [[unlikely]] {
      if (words_[word] == 0) used_[word / 64] &= ~bit(word);
      std::size_t group = word / 64;
      std::uint64_t used = used_[group] & from(word, downwards) & ~bit(word);
      while (used == 0) used = used_[downwards ? --group : ++group];
      word = group * 64 + end_of(used, downwards);
      members = words_[word];
    }
    return word * 64 + end_of(members, downwards);
  }

 private:
  // The direction is a toss of a coin, so these have no branch.
  static std::uint64_t bit(std::size_t number) { return std::uint64_t{1} << number % 64; }
  static std::uint64_t from(std::size_t number, bool downwards) {
    return (-bit(number) ^ -std::uint64_t{downwards}) | bit(number);
  }
  static std::size_t end_of(std::uint64_t bits, bool downwards) {
    const std::uint64_t lowest = bits & -bits;
    return 63 - std::countl_zero(lowest | (bits & -std::uint64_t{downwards}));
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> used_;  ///< a bit for each word that may have members
};

/// Visits copies of a few items at a time. Where loads may not pass a store whose address is not
/// yet known, as on many virtual machines, each item would wait for the one before.
template <class Visit>
void in_batches(std::span<const std::uint64_t> items, const Visit& visit) {
  for (; items.size() >= 4; items = items.subspan(4)) {
    visit(std::array{items[0], items[1], items[2], items[3]});
  }
  for (const std::uint64_t item : items) visit(std::array{item});
}

class LineRanker {
 public:
  LineRanker(Index size, Index rank) : size_(size), rank_(rank) {}

  /// For `count` windows, which are `step` apart as their samples are.
  template <class Key>
  void run(const Key* samples, Key* results, Index step, Index count) {
    const Index stretch = ceil_div(count, ceil_div(count, stretch_for(size_)));
    for (Index first = 0; first < count; first += stretch) {
      const Index windows = std::min(stretch, count - first);
      keys_.resize(windows + size_ - 1);
      for (Index i = 0; i < std::ssize(keys_); ++i) keys_[i] = samples[(first + i) * step];
      rank_keys();
      slide(windows);
      for (Index i = 0; i < windows; ++i) {
        results[(first + i) * step] = static_cast<Key>(key_of(order_[ranks_[i]]));
      }
      runtime::check_interrupt();
    }
  }

 private:
  using Item = std::uint64_t;  ///< some bits of a key, above the 32 of its position
  static constexpr int digit_bits = 11, digits = 3;

  static std::size_t digit_of(Item item, int digit) {
    return item >> (32 + digit * digit_bits) & ((1 << digit_bits) - 1);
  }
  std::uint64_t key_of(Item item) const { return keys_[static_cast<std::uint32_t>(item)]; }

  void rank_keys() {
    order_.resize(keys_.size());
    moved_.resize(keys_.size());
    ranks_.resize(keys_.size());
    std::iota(order_.begin(), order_.end(), Item{0});
    sort(order_);
    std::uint32_t rank = 0;
    in_batches(order_, [&](const auto& batch) {
      WARPLOOM_UNROLL for (const Item item : batch) ranks_[static_cast<std::uint32_t>(item)] =
          rank++;
    });
  }

  /// By the highest bits in which the keys differ, and then each run of ties in the same way.
  void sort(std::span<Item> items) {
    if (items.size() < 200) {
      std::ranges::sort(items, {}, [&](Item item) { return key_of(item); });
      return;
    }
    std::uint64_t least = key_of(items[0]), most = least;
    for (const Item item : items) {
      least = std::min(least, key_of(item));
      most = std::max(most, key_of(item));
    }
    const auto bits = static_cast<int>(std::bit_width(most - least));
    const int dropped = std::max(bits - 32, 0);
    bits <= digit_bits ? sort_by_digits<1>(items, least, 0)
                       : sort_by_digits<digits>(items, least, dropped);
    if (dropped == 0) return;
    const auto ties = [](Item x, Item y) { return (x ^ y) >> 32 == 0; };
    for (auto first = items.begin();
         (first = std::adjacent_find(first, items.end(), ties)) != items.end();) {
      const auto last =
          std::find_if_not(first, items.end(), [&](Item x) { return ties(x, *first); });
      sort({first, last});
      first = last;
    }
  }

  template <int Digits>
  void sort_by_digits(std::span<Item> items, std::uint64_t least, int dropped) {
    static_assert(Digits % 2 == 1, "the last move is to `items`");
    std::span<Item> source(moved_.data(), items.size()), target = items;
    std::array<std::array<std::uint32_t, 1 << digit_bits>, Digits> counts{};
    const std::uint64_t* const keys = keys_.data();
    std::ranges::transform(items, source.begin(), [&](Item item) {
      const auto position = static_cast<std::uint32_t>(item);
      return (keys[position] - least) >> dropped << 32 | position;
    });
    in_batches(source, [&](const auto& batch) {
      WARPLOOM_UNROLL for (const Item item : batch) {
        WARPLOOM_UNROLL for (int digit = 0; digit < Digits;
                             ++digit)++ counts[digit][digit_of(item, digit)];
      }
    });
    for (int digit = 0; digit < Digits; ++digit) {
      auto& places = counts[digit];
      std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
      in_batches(source, [&](const auto& batch) {
        auto own = batch;
        WARPLOOM_UNROLL for (Item& item : own) item = places[digit_of(item, digit)]++;
        WARPLOOM_UNROLL for (std::size_t i = 0; i < own.size(); ++i) target[own[i]] = batch[i];
      });
      std::swap(source, target);
    }
  }

  /// Replaces the rank of each window's first sample with that of its result.
  void slide(Index windows) {
    std::uint32_t* const ranks = ranks_.data();
    const Index size = size_;
    set_.reset(std::ssize(ranks_));
    for (Index i = 0; i < size; ++i) set_.insert(ranks[i]);
    std::size_t result = set_.nearest(0, false);
    for (Index i = 0; i < rank_; ++i) result = set_.nearest(result + 1, false);
    for (Index i = 0; i + 1 < windows; ++i) {
      const std::size_t entering = ranks[i + size], leaving = ranks[i];
      ranks[i] = static_cast<std::uint32_t>(result);
      set_.insert(entering);
      set_.erase(leaving);
      const int surplus = int{entering < result} - int{leaving < result};  // of members below
      result = set_.nearest(result - surplus, surplus > 0);
    }
    ranks[windows - 1] = static_cast<std::uint32_t>(result);
  }

  Index size_, rank_;
  std::vector<std::uint64_t> keys_;
  std::vector<Item> order_, moved_;
  std::vector<std::uint32_t> ranks_;
  RankSet set_;
};

}  // namespace

bool is_ranked(const Window& window, const Planes& planes, const TileShape& tile) {
  const bool is_down = planes.rows().size > 1;
  const Index size = (is_down ? planes.rows() : planes.columns()).size;
  if (window.skips_zeros || size != planes.taps() || size > most_ranked_taps) return false;
  // In about nanoseconds for each result. Only a stretch's own windows share its sorting.
  const Index windows = is_down ? tile.rows : ceil_div(tile.columns, planes.channels);
  const auto taps = static_cast<double>(size);
  const double ranking =
      (Keys(window).bits <= 8 ? 13 : 18) *
      (1 + std::max(taps, 512.0) / static_cast<double>(std::min(windows, stretch_for(size))));
  return ranking < (item_size(window.dtype) == 8 ? 1.4 : 0.72) * std::sqrt(taps);
}

template <class Key>
void select_by_rank(const Window& window, const Planes& planes, const Key* samples, Key* results,
                    Index pitch, Index rows, Index columns) {
  LineRanker ranker(planes.taps(), window.rank);
  const auto run = [&](Index first, Index step, Index count) {
    ranker.run(samples + first, results + first, step, count);
  };
  if (planes.rows().size > 1) {
    for (Index column = 0; column < columns; ++column) run(column, pitch, rows);
    return;
  }
  const Index channels = planes.channels;
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < std::min(channels, columns); ++column) {
      run(row * pitch + column, channels, ceil_div(columns - column, channels));
    }
  }
}

template void select_by_rank(const Window&, const Planes&, const std::uint32_t*, std::uint32_t*,
                             Index, Index, Index);
template void select_by_rank(const Window&, const Planes&, const std::uint64_t*, std::uint64_t*,
                             Index, Index, Index);

}  // namespace warploom::filter::cpu
