#pragma once

#include <array>
#include <optional>

#include "array/operations/table.hpp"

// Loops that combine elements as they are stored, with their partial results in registers.

namespace warploom::array {

enum class FoldKind : std::uint8_t {
  sum,    ///< of integers, modulo 2^64
  count,  ///< of those that are not zero
  minimum,
  maximum,
  minimum_number,  ///< NaN only if all are
  maximum_number,
};

/// The fold that combines as an operation does, if there is one.
constexpr std::optional<FoldKind> fold_kind(Op combine) {
  switch (combine) {
    case Op::add: return FoldKind::sum;
    case Op::minimum: return FoldKind::minimum;
    case Op::maximum: return FoldKind::maximum;
    case Op::minimum_number: return FoldKind::minimum_number;
    case Op::maximum_number: return FoldKind::maximum_number;
    default: return std::nullopt;
  }
}

/// Writes `count` results, each of `length` elements, of which there is at least one.
using FoldFunction = void (*)(void* results, const void* elements, Index count, Index length,
                              Index stride);

/// A call combines at most so much into each result. Narrow totals then cannot overflow, and no
/// floating sum has over 20 terms added one after another.
constexpr Index longest_folded_bytes = 32768;
constexpr Index most_folded_rows = 128;

struct Fold {
  FoldFunction runs = nullptr;     ///< result i is of the adjacent elements from i * stride on
  FoldFunction columns = nullptr;  ///< result i is of the elements i, i + stride, and so on
  DType result = DType::boolean;
  /// For an extreme: the position of the first element that is NaN or equals it.
  Index (*find)(const void* extreme, const void* elements, Index length) = nullptr;
};

using Folds = std::array<std::array<Fold, dtype_count>, 6>;

/// It has no functions where the dtype or the instruction set has none.
const Fold& fold_of(FoldKind kind, DType dtype);

}  // namespace warploom::array
