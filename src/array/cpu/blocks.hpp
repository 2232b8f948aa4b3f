#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "array/operations/table.hpp"

// The CPU's loops over blocks of elements, for the best instruction set that it has.

namespace warploom::array {

/// A rectangle of elements in memory. In a register it is row-major, without gaps.
struct Patch {
  Index rows;
  Index columns;
  Index row_stride;
  Index column_stride;
};

/// Copies a patch between memory and a register, converting between a dtype and its register type.
using PatchCopy = void (*)(void* to, const void* from, const Patch& patch);

/// Copies elements of one size as they are. The steps count elements.
using RunCopy = void (*)(void* to, Index to_step, const void* from, Index from_step, Index count);

/// Keeps the better of two blocks of values, with their positions, in the first.
using ExtremeMerge = void (*)(void* values, Index* positions, const void* other_values,
                              const Index* other_positions, Index count);

/// Takes a run of values, at positions `first`, `first + step` and so on, into the best so far.
using ExtremeScan = void (*)(void* best, Index& best_position, const void* values, Index count,
                             Index first, Index step);

struct Extremes {
  ExtremeMerge merge = nullptr;
  ExtremeScan scan = nullptr;
};

/// A block function whose arguments and result are in stored dtypes, not register types.
struct StoredFunction {
  BlockFunction function = nullptr;
  DType result = DType::boolean;
  BlockFunction by_number = nullptr;  ///< if set, faster where the second argument is one number
};

/// Whether `count` elements, at least one, have the same bits.
template <class T>
bool is_uniform(const void* elements, Index count) {
  return std::memcmp(elements, static_cast<const T*>(elements) + 1, (count - 1) * sizeof(T)) == 0;
}

struct CpuBlocks {
  template <class T>
  using ByDType = std::array<T, dtype_count>;

  std::array<ByDType<BlockFunction>, op_count> functions{};
  std::array<ByDType<StoredFunction>, op_count> stored_functions{};  ///< by the arguments' dtype
  ByDType<BlockFunction> clips{};  ///< minimum(maximum(x, low), high) as one stored function
  ByDType<PatchCopy> gather{};
  ByDType<PatchCopy> scatter{};
  ByDType<Extremes> smallest{};
  ByDType<Extremes> largest{};
  /// Writes the offsets of a patch that starts at `*from`.
  PatchCopy positions = nullptr;
  std::array<RunCopy, 5> copies{};  ///< for 1, 2, 4, 8 and 16 bytes
  // Two of the ExtendedBlocks, for real dtypes, in vector code.
  ByDType<ExtremeMerge> extended_products{};
  ByDType<bool (*)(const void* values, Index count, bool small_is_safe)> are_in_safe_range{};

  RunCopy copy(DType dtype) const { return copies[std::countr_zero(item_size(dtype))]; }
  BlockFunction& function(Op op, DType type) {
    return functions[static_cast<int>(op)][static_cast<int>(type)];
  }
  BlockFunction function(Op op, DType type) const {
    return functions[static_cast<int>(op)][static_cast<int>(type)];
  }
  StoredFunction& stored(Op op, DType dtype) {
    return stored_functions[static_cast<int>(op)][static_cast<int>(dtype)];
  }
  const StoredFunction& stored(Op op, DType dtype) const {
    return stored_functions[static_cast<int>(op)][static_cast<int>(dtype)];
  }
};

const CpuBlocks& cpu_blocks();

// The parts of that table.
void add_vector_blocks(CpuBlocks& blocks);
void add_math_blocks(CpuBlocks& blocks);
void add_patch_copies(CpuBlocks& blocks);

}  // namespace warploom::array
