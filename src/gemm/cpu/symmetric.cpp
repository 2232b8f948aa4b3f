#include "gemm/cpu/symmetric.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "gemm/cpu/scratch.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::product::cpu {
namespace {

constexpr Index mirror_side = 32;

/// Fills the part above the diagonal of the `mirror_side` rows from `top`. Each tile is turned in a
/// dense copy, since the rows of C may all compete for one set of the cache. There are several
/// items only if each is one tile.
template <class T>
void mirror_band(void* matrix, const Problem& p, Index items, Index top) {
  const Index down = p.c.row_stride, across = p.c.column_stride, step = p.c.batch_stride;
  const Index rows = std::min(mirror_side, p.n - top);
  constexpr bool is_pair = !std::is_integral_v<T>;
  const bool conjugates = p.symmetry == Symmetry::hermitian;
  const auto image = [&](T value) {
    if constexpr (is_pair) value[1] = conjugates ? -value[1] : value[1];
    return value;
  };
  T* const corner = static_cast<T*>(matrix) + top * (down + across);
  for (Index i = 0; i < rows; ++i) {
    if constexpr (is_pair) {
      for (Index item = 0; conjugates && item < items; ++item)
        corner[item * step + i * (down + across)][1] = 0;
    }
    for (Index j = i + 1; j < rows; ++j) {
      T *above = corner + i * down + j * across, *below = corner + j * down + i * across;
      for (Index item = 0; item < items; ++item) above[item * step] = image(below[item * step]);
    }
  }
  T tile[mirror_side][mirror_side];
  for (Index left = mirror_side; left < p.n - top; left += mirror_side) {
    const Index columns = std::min(mirror_side, p.n - top - left);
    for (Index j = 0; j < columns; ++j) {
      // The processor's own prefetcher does not follow a column.
      const T* later = corner + std::min(left + j + mirror_side, p.n - top - 1) * down;
      for (Index i = 0; i <= mirror_side; i += 64 / sizeof(T))
        __builtin_prefetch(later + std::min(i, mirror_side - 1) * across);
      for (Index i = 0; i < mirror_side; ++i) tile[i][j] = corner[(left + j) * down + i * across];
    }
    for (Index i = 0; i < mirror_side; ++i) {
      for (Index j = 0; j < columns; ++j)
        corner[i * down + (left + j) * across] = image(tile[i][j]);
    }
  }
}

auto band_mirror_for(DType dtype) {
  if (dtype == DType::c64) return mirror_band<std::array<float, 2>>;
  switch (item_size(dtype)) {
    case 1: return mirror_band<std::uint8_t>;
    case 2: return mirror_band<std::uint16_t>;
    case 4: return mirror_band<std::uint32_t>;
    case 8: return mirror_band<std::uint64_t>;
    default: return mirror_band<std::array<double, 2>>;
  }
}

/// Calls `body(item, items, top)` for each band of `mirror_side` rows, of up to `together` items.
template <class Body>
void for_each_band(const Problem& p, Index together, int threads, const Body& body) {
  const Index bands = ceil_div(p.n, mirror_side), tasks = ceil_div(p.batch, together) * bands;
  const auto run = [&](Index begin, Index end) {
    for (Index item = begin / bands * together, band = begin % bands; begin < end; ++begin) {
      body(item, std::min(together, p.batch - item), band * mirror_side);
      if (++band == bands) band = 0, item += together;
    }
  };
  if (threads == 1) return run(0, tasks);
  constexpr Index elements_worth_a_thread = 32768;
  runtime::parallel_for(
      tasks, ceil_div(elements_worth_a_thread, together * p.n * std::min(p.n, mirror_side)), run);
}

}  // namespace

bool is_mirrored(const BlockingPlan& plan) {
  const Problem& p = plan.problem;
  if (p.symmetry == Symmetry::none || p.lower_only) return false;
  // The tile kernels sum each real element in the order of k. The two kinds of dot product do not.
  return plan.parts == 2 || plan.dots || (p.n >= 96 && p.k >= 96);
}

void multiply_and_mirror(const Problem& problem, const HostOperands& operands, int threads) {
  const auto bytes = static_cast<Index>(item_size(problem.result_dtype));
  const Index n = problem.n;
  Problem triangle = problem;
  HostOperands target = operands;
  std::optional<Scratch> results;
  if (problem.has_epilogue) {
    triangle.has_epilogue = false;
    triangle.c = {n * n, n, 1};
    target.c = results.emplace(problem.batch * n * n * bytes).data();
    target.epilogue = nullptr;
  } else if (std::abs(problem.c.row_stride) < std::abs(problem.c.column_stride)) {
    triangle = transpose_of(problem);
    triangle.transposed = false;
  }
  triangle.lower_only = true;
  multiply(triangle, target, threads);

  const auto matrix = [&](Index item) {
    return static_cast<std::byte*>(target.c) + item * triangle.c.batch_stride * bytes;
  };
  const auto mirror = band_mirror_for(problem.result_dtype);
  const Index in_a_tile = std::max<Index>(1, mirror_side * mirror_side / (n * n));
  for_each_band(triangle, in_a_tile, threads, [&](Index item, Index items, Index top) {
    mirror(matrix(item), triangle, items, top);
  });
  if (!problem.has_epilogue) return;
  for_each_band(triangle, 1, threads, [&](Index item, Index /*items*/, Index top) {
    operands.epilogue->apply(
        {matrix(item) + top * n * bytes, n, item, top, 0, std::min(mirror_side, n - top), n});
  });
}

}  // namespace warploom::product::cpu
