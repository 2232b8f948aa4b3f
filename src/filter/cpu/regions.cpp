// The sets are of runs along the last axis, which are found 64 elements at a time from a bit for
// each element. Where two rows touch, a few operations on those bits give each pair of runs once.

#include "filter/regions.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "core/shapes.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::filter::cpu {
namespace {

using Word = std::uint64_t;

/// Bit i says whether flag i of `count`, up to 64, is set.
Word bits_of(const bool* flags, Index count) {
  Word bits = 0;
  Index i = 0;
  for (; i + 8 <= count && std::endian::native == std::endian::little; i += 8) {
    Word bytes;
    std::memcpy(&bytes, flags + i, 8);
    constexpr Word low_bits = 0x7f7f7f7f7f7f7f7f;
    const Word tops = (((bytes & low_bits) + low_bits) | bytes) & ~low_bits;
    bits |= (tops * 0x0002040810204081 >> 56) << i;  // moves bit 8 j + 7 to bit 56 + j
  }
  for (; i < count; ++i) bits |= Word{flags[i]} << i;
  return bits;
}

/// std::popcount is a call where the processor is not known to have the instruction.
int ones_in(Word bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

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
    parents_.resize(runs + 1);
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void join_rows() {
    const Shape& shape = neighbourhood_.shape;
    const int last = static_cast<int>(shape.size()) - 1;
    Shape position(last);
    runtime::InterruptPacer pacer;
    for (Index row = 0; row < rows_; ++row) {
      for (const std::vector<int>& step : neighbourhood_.steps) {
        Index other = 0;
        for (int axis = 0; axis < last && other >= 0; ++axis) {
          const Index moved = position[axis] + step[axis];
          other = moved >= 0 && moved < shape[axis] ? other * shape[axis] + moved : -1;
        }
        if (other >= 0) join_to(&words_[row * row_words_], &words_[other * row_words_], step[last]);
        pacer.advance(columns_);
      }
      for (int axis = last - 1; axis >= 0 && ++position[axis] == shape[axis]; --axis)
        position[axis] = 0;
    }
  }

  /// Replaces each run's parent with its label, and gives the last label.
  int number_sets() {
    int count = 0;
    for (int run = 1; run < std::ssize(parents_); ++run) {
      const int parent = parents_[run];
      parents_[run] = count + 1;
      count += parent == run;
      parents_[run] = parents_[parent];
    }
    return count;
  }

  void write(std::int32_t* labels) const {
    runtime::parallel_for(std::ssize(words_), 1024, [&](Index begin, Index end) {
      for (Index number = begin; number < end; ++number) {
        const Index column = number % row_words_ * 64,
                    count = std::min<Index>(columns_ - column, 64);
        std::int32_t* const target = labels + number / row_words_ * columns_ + column;
        auto [set, starts, run] = words_[number];
        if (set == 0 || (starts == 0 && ~set == 0)) {
          std::fill_n(target, count, set == 0 ? 0 : parents_[run]);
          continue;
        }
        for (Index i = 0; i < count; ++i, set >>= 1, starts >>= 1) {
          run += static_cast<int>(starts & 1);
          target[i] = parents_[run] & -static_cast<int>(set & 1);
        }
      }
    });
  }

 private:
  /// 64 elements of a row. Runs are numbered from 1.
  struct Piece {
    Word set, starts;
    int earlier_runs;
  };

  static int run_at(const Piece* row, Index column) {
    const Piece& piece = row[column >> 6];
    return piece.earlier_runs + ones_in(piece.starts << (63 - (column & 63)));
  }

  int root_of(int run) {
    while (parents_[run] != run) run = parents_[run] = parents_[parents_[run]];
    return run;
  }

  /// Element i of `own` touches element i + shift of `other`.
  void join_to(const Piece* own, const Piece* other, int shift) {
    Word carry = 0;
    for (Index i = 0; i < row_words_; ++i) {
      Word facing = other[i].set;
      if (shift < 0) facing = facing << 1 | (i > 0 ? other[i - 1].set >> 63 : 0);
      if (shift > 0) facing = facing >> 1 | (i + 1 < row_words_ ? other[i + 1].set << 63 : 0);
      const Word both = own[i].set & facing;
      Word firsts = neighbourhood_.joins_rows ? both & ~(both << 1 | carry) : both;
      carry = both >> 63;
      for (; firsts != 0; firsts &= firsts - 1) {
        const Index column = 64 * i + std::countr_zero(firsts);
        const int a = root_of(run_at(own, column)), b = root_of(run_at(other, column + shift));
        parents_[std::max(a, b)] = std::min(a, b);
      }
    }
  }

  const Neighbourhood& neighbourhood_;
  Index columns_, rows_, row_words_;
  std::vector<Piece> words_;
  std::vector<int> parents_;
};

}  // namespace

int label_regions(const Neighbourhood& neighbourhood, const bool* is_set, std::int32_t* labels) {
  RunSets sets(neighbourhood, is_set);
  sets.join_rows();
  const int count = sets.number_sets();
  if (labels != nullptr) sets.write(labels);
  return count;
}

}  // namespace warploom::filter::cpu
