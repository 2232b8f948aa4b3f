// The sets are of runs along the last axis, which are found 64 elements at a time from a bit for
// each element. Where two rows touch, a few operations on those bits give each pair of runs once.

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/shapes.hpp"
#include "filter/regions.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "filter/cpu/regions_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::filter::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Word = std::uint64_t;

HWY_INLINE int ones_in(Word bits) { return __builtin_popcountll(bits); }

/// Bit i says whether flag i of `count`, up to 64, is set.
HWY_INLINE Word bits_of(const bool* flags, Index count) {
  const hn::CappedTag<std::uint8_t, 16> d;
  constexpr Index width = hn::MaxLanes(d);
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(flags);
  Word bits = 0;
  Index i = 0;
  for (; i + width <= count; i += width) {
    std::uint8_t mask[8] = {};
    hn::StoreMaskBits(d, hn::Ne(hn::LoadU(d, bytes + i), hn::Zero(d)), mask);
    bits |= (Word{mask[0]} | Word{mask[1]} << 8) << i;
  }
  for (; i < count; ++i) bits |= Word{bytes[i] != 0} << i;
  return bits;
}

/// For each byte, how many of its bits from 1 to i are set.
constexpr auto later_starts = [] {
  std::array<std::array<std::uint8_t, 8>, 256> counts{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (int i = 1; i < 8; ++i) counts[byte][i] = counts[byte][i - 1] + (byte >> i & 1);
  }
  return counts;
}();

class RunSets {
 public:
  RunSets(const Neighbourhood& neighbourhood, const bool* is_set)
      : neighbourhood_(neighbourhood),
        columns_(neighbourhood.shape.back()),
        rows_(element_count(neighbourhood.shape) / columns_),
        row_words_(ceil_div(columns_, 64)),
        words_(rows_ * row_words_) {
    int runs = 0;
    for (Index row = 0; row < rows_; ++row) {
      Word carry = 0;
      for (Index i = 0; i < row_words_; ++i) {
        const Word set =
            bits_of(is_set + row * columns_ + 64 * i, std::min<Index>(columns_ - 64 * i, 64));
        const Word starts = neighbourhood.joins_rows ? set & ~(set << 1 | carry) : set;
        words_[row * row_words_ + i] = {set, starts, runs};
        runs += ones_in(starts);
        carry = set >> 63;
      }
    }
    runs_ = runs;
    parents_.resize(Index{runs} + 8);  // a vector is read from the last
    std::iota(parents_.begin(), parents_.begin() + runs + 1, 0);
  }

  void join_rows() {
    const Shape& shape = neighbourhood_.shape;
    const int last = static_cast<int>(shape.size()) - 1;
    Shape position(last);
    const std::vector<std::vector<int>>& steps = neighbourhood_.steps;
    std::vector<bool> has_straight;
    for (std::vector<int> step : steps) {
      const bool is_slanted = std::exchange(step[last], 0) != 0;
      has_straight.push_back(is_slanted && neighbourhood_.joins_rows &&
                             std::ranges::binary_search(steps, step));
    }
    runtime::InterruptPacer pacer;
    for (Index row = 0; row < rows_; ++row) {
      for (std::size_t i = 0; i < steps.size(); ++i) {
        const std::vector<int>& step = steps[i];
        Index other = 0;
        for (int axis = 0; axis < last && other >= 0; ++axis) {
          const Index moved = position[axis] + step[axis];
          other = moved >= 0 && moved < shape[axis] ? other * shape[axis] + moved : -1;
        }
        if (other >= 0) {
          join_to(&words_[row * row_words_], &words_[other * row_words_], step[last],
                  has_straight[i]);
        }
        pacer.advance(columns_);
      }
      for (int axis = last - 1; axis >= 0 && ++position[axis] == shape[axis]; --axis)
        position[axis] = 0;
    }
  }

  /// Replaces each run's parent with its label, and gives the last label.
  int number_sets() {
    int count = 0;
    for (int run = 1; run <= runs_; ++run) {
      const int parent = parents_[run];
      parents_[run] = count + 1;
      count += parent == run;
      parents_[run] = parents_[parent];
    }
    return count;
  }

  void write(std::int32_t* labels, Index begin, Index end) const {
    const hn::CappedTag<std::int32_t, 8> d;
    constexpr int width = hn::MaxLanes(d);
    const auto lane_bits = hn::Shl(hn::Set(d, 1), hn::Iota(d, 0));
    Index column = begin % row_words_ * 64;
    labels += begin / row_words_ * columns_ + column;
    for (Index number = begin; number < end; ++number) {
      const Index count = std::min<Index>(columns_ - column, 64);
      column = column + 64 < columns_ ? column + 64 : 0;
      auto [set, starts, run] = words_[number];
      Index i = 0;
      for (; i + width <= count; i += width, set >>= width, starts >>= width) {
        const Word own = starts & ((1U << width) - 1);
        const auto places = hn::PromoteTo(
            d, hn::LoadU(hn::Rebind<std::uint8_t, decltype(d)>(), later_starts[own].data()));
        const auto found = hn::TableLookupLanes(hn::LoadU(d, &parents_[run + (own & 1)]),
                                                hn::IndicesFromVec(d, places));
        const auto is_set = hn::TestBit(hn::Set(d, static_cast<int>(set & 255)), lane_bits);
        hn::StoreU(hn::IfThenElseZero(is_set, found), d, labels + i);
        run += ones_in(own);
      }
      for (; i < count; ++i, set >>= 1, starts >>= 1) {
        run += static_cast<int>(starts & 1);
        labels[i] = parents_[run] & -static_cast<int>(set & 1);
      }
      labels += count;
    }
  }

  Index words() const { return std::ssize(words_); }

 private:
  /// 64 elements of a row. Runs are numbered from 1.
  struct Piece {
    Word set, starts;
    int earlier_runs;
  };

  static HWY_INLINE int run_at(const Piece* row, Index column) {
    const Piece& piece = row[column >> 6];
    return piece.earlier_runs + ones_in(piece.starts << (63 - (column & 63)));
  }

  int root_of(int run) {
    while (parents_[run] != run) run = parents_[run] = parents_[parents_[run]];
    return run;
  }

  /// Bit i is that of element i + shift.
  HWY_INLINE Word shifted(const Piece* row, Index i, int shift) const {
    if (shift < 0) return row[i].set << 1 | (i > 0 ? row[i - 1].set >> 63 : 0);
    if (shift > 0) return row[i].set >> 1 | (i + 1 < row_words_ ? row[i + 1].set << 63 : 0);
    return row[i].set;
  }

  /// Element i of `own` touches element i + shift of `other`. Most runs have no parent yet, or
  /// already the right one, so the few other pairs are listed without a branch and joined later.
  void join_to(const Piece* own, const Piece* other, int shift, bool has_straight) {
    constexpr int most_pairs = 256;
    int pairs[most_pairs + 64][2], count = 0;
    int* const parents = parents_.data();
    Word carry = 0;
    for (Index i = 0; i < row_words_; ++i) {
      const Piece piece = own[i];
      Word both = piece.set & shifted(other, i, shift);
      // Else the two runs also touch straight across.
      if (has_straight) both &= ~other[i].set & ~shifted(own, i, shift);
      Word firsts = neighbourhood_.joins_rows ? both & ~(both << 1 | carry) : both;
      carry = both >> 63;
      for (; firsts != 0; firsts &= firsts - 1) {
        const int bit = __builtin_ctzll(firsts);
        const int run = piece.earlier_runs + ones_in(piece.starts << (63 - bit));
        const int old = parents[run];
        const int found = parents[parents[run_at(other, 64 * i + bit + shift)]];
        parents[run] = found;
        pairs[count][0] = old, pairs[count][1] = found;
        count += static_cast<int>(old != run) & static_cast<int>(old != found);
      }
      if (count < most_pairs && i + 1 < row_words_) continue;
      for (int k = 0; k < count; ++k) {
        const int a = root_of(pairs[k][0]), b = root_of(pairs[k][1]);
        parents[std::max(a, b)] = std::min(a, b);
      }
      count = 0;
    }
  }

  const Neighbourhood& neighbourhood_;
  Index columns_, rows_, row_words_;
  std::vector<Piece> words_;
  int runs_ = 0;
  std::vector<int> parents_;  ///< none is later than its run
};

int label_runs(const Neighbourhood& neighbourhood, const bool* is_set, std::int32_t* labels) {
  RunSets sets(neighbourhood, is_set);
  sets.join_rows();
  const int count = sets.number_sets();
  runtime::parallel_for(labels != nullptr ? sets.words() : 0, 1024,
                        [&](Index begin, Index end) { sets.write(labels, begin, end); });
  return count;
}

}  // namespace
}  // namespace warploom::filter::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::filter::cpu {

HWY_EXPORT(label_runs);

int label_regions(const Neighbourhood& neighbourhood, const bool* is_set, std::int32_t* labels) {
  return HWY_DYNAMIC_DISPATCH(label_runs)(neighbourhood, is_set, labels);
}

}  // namespace warploom::filter::cpu
#endif
