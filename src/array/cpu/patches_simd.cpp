// Moves patches between memory and registers.

#include <algorithm>
#include <cstring>

#include "array/cpu/blocks.hpp"
#include "array/cpu/host_functions.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "array/cpu/patches_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::array::HWY_NAMESPACE {
namespace {

template <class T>
T unchanged(T value) {
  return value;
}

template <class From, class To, To (*Convert)(From)>
HWY_INLINE void convert_run(To* to, const From* from, Index count) {
  if constexpr (std::is_same_v<From, To>) {
    std::memmove(to, from, count * sizeof(To));
  } else {
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < count; ++i) to[i] = Convert(from[i]);
  }
}

/// Transposes four runs of four elements.
template <class T>
HWY_INLINE void transpose_square(T* to, Index to_stride, const T* from, Index from_stride) {
  using Run [[gnu::vector_size(4 * sizeof(T))]] = T;
  Run runs[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) std::memcpy(&runs[i], from + i * from_stride, sizeof(Run));
  const Run a = __builtin_shufflevector(runs[0], runs[1], 0, 4, 1, 5);
  const Run b = __builtin_shufflevector(runs[2], runs[3], 0, 4, 1, 5);
  const Run c = __builtin_shufflevector(runs[0], runs[1], 2, 6, 3, 7);
  const Run d = __builtin_shufflevector(runs[2], runs[3], 2, 6, 3, 7);
  const Run first = __builtin_shufflevector(a, b, 0, 1, 4, 5);
  const Run second = __builtin_shufflevector(a, b, 2, 3, 6, 7);
  const Run third = __builtin_shufflevector(c, d, 0, 1, 4, 5);
  const Run fourth = __builtin_shufflevector(c, d, 2, 3, 6, 7);
  std::memcpy(to, &first, sizeof(Run));
  std::memcpy(to + to_stride, &second, sizeof(Run));
  std::memcpy(to + 2 * to_stride, &third, sizeof(Run));
  std::memcpy(to + 3 * to_stride, &fourth, sizeof(Run));
}

/// For a patch whose columns are contiguous. It finishes with each cache line at once, as those of
/// one row may all compete for one set.
template <class Stored, class Value, Value (*Load)(Stored)>
HWY_INLINE void gather_transposed(Value* values, const Stored* memory, const Patch& patch) {
  const auto [rows, columns, row_stride, column_stride] = patch;
  Index column = 0;
  if constexpr (std::is_same_v<Stored, Value> && std::is_integral_v<Value>) {
    for (; column + 4 <= columns; column += 4) {
      for (Index next = 0; next < rows; next += 4) {
        const Index row = std::min(next, rows - 4);  // the last square may overlap the one before
        transpose_square(values + row * columns + column, columns,
                         memory + column * column_stride + row, column_stride);
      }
    }
  }
  for (; column < columns; ++column) {
    const Stored* from = memory + column * column_stride;
    for (Index row = 0; row < rows; ++row) values[row * columns + column] = Load(from[row]);
  }
}

template <class Stored, class Value, Value (*Load)(Stored)>
[[gnu::flatten]] void gather(void* values, const void* memory, const Patch& patch) {
  const auto [rows, columns, row_stride, column_stride] = patch;
  if (row_stride == 1 && column_stride > 1 && rows >= 4) {
    return gather_transposed<Stored, Value, Load>(static_cast<Value*>(values),
                                                  static_cast<const Stored*>(memory), patch);
  }
  if (sizeof(Stored) >= 4 && column_stride == -1 && rows == 1) {
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < columns; ++i)
      static_cast<Value*>(values)[i] = Load(static_cast<const Stored*>(memory)[-i]);
    return;
  }
  for (Index row = 0; row < rows; ++row) {
    Value* to = static_cast<Value*>(values) + row * columns;
    const Stored* from = static_cast<const Stored*>(memory) + row * row_stride;
    if (column_stride == 1 && columns >= 8) {
      convert_run<Stored, Value, Load>(to, from, columns);
    } else if (column_stride == 0) {
      const Value value = Load(*from);
      for (Index i = 0; i < columns; ++i) to[i] = value;
    } else {
#pragma GCC unroll 4
      for (Index i = 0; i < columns; ++i) to[i] = Load(from[i * column_stride]);
    }
  }
}

template <class Stored, class Value, Stored (*Store)(Value)>
[[gnu::flatten]] void scatter(void* memory, const void* values, const Patch& patch) {
  const auto [rows, columns, row_stride, column_stride] = patch;
  for (Index row = 0; row < rows; ++row) {
    const Value* from = static_cast<const Value*>(values) + row * columns;
    Stored* to = static_cast<Stored*>(memory) + row * row_stride;
    if (column_stride == 1 && columns >= 8) {
      convert_run<Value, Stored, Store>(to, from, columns);
    } else {
      for (Index i = 0; i < columns; ++i) to[i * column_stride] = Store(from[i]);
    }
  }
}

/// Of elements that may have any dtype of this size, and are aligned as a complex number is.
template <class Word>
[[gnu::flatten]] void copy_run(void* to, Index to_step, const void* from, Index from_step,
                               Index count) {
  constexpr Index size = sizeof(Word);
  const auto fill_from = [&](const void* source, Index source_step) HWY_ATTR {
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < count; ++i) {
      Word word;
      std::memcpy(&word, static_cast<const std::byte*>(source) + i * source_step * size, size);
      std::memcpy(static_cast<std::byte*>(to) + i * size, &word, size);
    }
  };
  if (to_step == 1 && from_step == 1) {
    // For more at once, glibc uses `rep movsb`, which Zen 3 runs at a tenth of the speed if the two
    // addresses are nearly alike in their pages, as after a roll.
    constexpr Index piece = 2048;
    for (Index at = 0; at < count * size; at += piece) {
      std::memmove(static_cast<std::byte*>(to) + at, static_cast<const std::byte*>(from) + at,
                   std::min(piece, count * size - at));
    }
  } else if (to_step == 1 && from_step == 0) {
    Word word;
    std::memcpy(&word, from, size);
    fill_from(&word, 0);
  } else if (to_step == 1 && from_step == -1) {
    fill_from(from, -1);
  } else {
    auto* target = static_cast<std::byte*>(to);
    const auto* source = static_cast<const std::byte*>(from);
#pragma GCC unroll 4
    for (Index i = 0; i < count; ++i)
      std::memmove(target + i * to_step * size, source + i * from_step * size, size);
  }
}

void write_positions(void* values, const void* first, const Patch& patch) {
  const auto [rows, columns, row_stride, column_stride] = patch;
  Index start = *static_cast<const Index*>(first);
  for (Index row = 0; row < rows; ++row, start += row_stride) {
    Index* to = static_cast<Index*>(values) + row * columns;
    for (Index i = 0, at = start; i < columns; ++i, at += column_stride) to[i] = at;
  }
}

template <class T>
void add_plain_copies(CpuBlocks& blocks, std::initializer_list<DType> dtypes) {
  for (const DType dtype : dtypes) {
    blocks.gather[static_cast<int>(dtype)] = gather<T, T, unchanged<T>>;
    blocks.scatter[static_cast<int>(dtype)] = scatter<T, T, unchanged<T>>;
  }
}

#define WARPLOOM_ADD_CONVERTING(dtype, name, type)                    \
  blocks.gather[static_cast<int>(DType::dtype)] =                     \
      gather<host::wl_##name, host::wl_##type, host::wl_load_##name>; \
  blocks.scatter[static_cast<int>(DType::dtype)] =                    \
      scatter<host::wl_##name, host::wl_##type, host::wl_store_##name>

void fill_patch_copies(CpuBlocks& blocks) {
  WARPLOOM_ADD_CONVERTING(boolean, bool, u32);
  WARPLOOM_ADD_CONVERTING(i8, i8, i32);
  WARPLOOM_ADD_CONVERTING(i16, i16, i32);
  WARPLOOM_ADD_CONVERTING(u8, u8, u32);
  WARPLOOM_ADD_CONVERTING(u16, u16, u32);
  WARPLOOM_ADD_CONVERTING(f16, f16, f32);
  WARPLOOM_ADD_CONVERTING(bf16, bf16, f32);
  WARPLOOM_ADD_CONVERTING(float8_e4m3fn, float8_e4m3fn, f32);
  WARPLOOM_ADD_CONVERTING(float8_e5m2, float8_e5m2, f32);
  add_plain_copies<std::uint32_t>(blocks, {DType::i32, DType::u32, DType::f32});
  add_plain_copies<std::uint64_t>(blocks, {DType::i64, DType::u64, DType::f64});
  add_plain_copies<host::wl_c64>(blocks, {DType::c64});
  add_plain_copies<host::wl_c128>(blocks, {DType::c128});
  blocks.positions = write_positions;
  blocks.copies = {copy_run<std::uint8_t>, copy_run<std::uint16_t>, copy_run<std::uint32_t>,
                   copy_run<std::uint64_t>, copy_run<host::wl_c128>};
}

}  // namespace
}  // namespace warploom::array::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::array {

HWY_EXPORT(fill_patch_copies);

void add_patch_copies(CpuBlocks& blocks) { HWY_DYNAMIC_DISPATCH(fill_patch_copies)(blocks); }

}  // namespace warploom::array
#endif
