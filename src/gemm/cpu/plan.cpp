#include "gemm/cpu/plan.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>
#include <utility>

namespace warploom::product::cpu {
namespace {

constexpr Index first_cache_bytes = 32 << 10;
constexpr Index small_extent = 64;
constexpr double cycles_worth_a_thread = 20e3;

Index second_cache_bytes() {
#ifdef _SC_LEVEL2_CACHE_SIZE
  static const Index bytes = std::clamp<Index>(sysconf(_SC_LEVEL2_CACHE_SIZE), 256 << 10, 2 << 20);
  return bytes;
#else
  return 512 << 10;
#endif
}

// The size of each of the fewest equal parts that are no larger than `most`.
Index even_part(Index extent, Index most, Index multiple) {
  if (extent <= most) return extent;
  return round_up(ceil_div(extent, ceil_div(extent, most)), multiple);
}

void settle_unit_extents(MatrixStrides& layout, Index rows, Index columns) {
  if (rows == 1) layout.row_stride = 1;
  if (columns == 1) layout.column_stride = 1;
}

bool is_small(const Problem& p) { return std::max({p.m, p.n, p.k}) <= small_extent; }

// Takes a tiny kernel if one suits, and returns a rough count of cycles for an item. It may have
// many rows, since a batch that shares B comes as one tall matrix.
std::optional<double> choose_tiny_method(BlockingPlan& plan, bool plain_factors) {
  constexpr Index most_columns = TinyKernels::most_columns, most_depth = TinyKernels::most_depth;
  const Problem& p = plan.problem;
  if (p.n > most_columns || p.k == 0 || p.has_block_scales()) return std::nullopt;
  const TinyKernels& kernels = tiny_kernels(p.dtype);
  const bool a_along_k = p.a.column_stride == 1;
  const bool is_real = plan.parts == 1;
  const bool dots = p.n == 1 && a_along_k && p.b.row_stride == 1 &&
                    (p.m == 1 || !is_real || p.k > TinyKernels::longest_serial_dot);
  // The micro-kernels' dot products have more sums in flight, but first expand a complex operand.
  const Index longest_dot = is_real ? 8 * plan.kernels->lanes - 1 : 1024;
  if (p.k > (dots ? longest_dot : most_depth)) return std::nullopt;
  // Vectors are better laid along a long side that lies along memory.
  const bool lies_by_rows = a_along_k && p.c.column_stride == 1 && p.n * p.k > 1;
  if (p.m > most_columns && !lies_by_rows) return std::nullopt;
  // A micro-kernel is the quicker if its tile is the whole product.
  const bool is_one_tile = p.m <= plan.kernels->rows && plan.kernels->height[p.m] == p.m &&
                           std::ranges::count(plan.kernels->widths, p.n) > 0;
  if (is_real && !dots && is_one_tile && p.b.column_stride == 1) return std::nullopt;
  plan.tiny = dots ? kernels.by_dots[p.k <= most_columns ? p.k : 0] : kernels.by_rows[p.n];
  if (plan.tiny == nullptr) return std::nullopt;
  plan.dots = dots;
  plan.packs_b = p.b.column_stride != 1;
  plan.buffered = p.result_dtype != p.dtype || !plain_factors || p.c.column_stride != 1;
  const Index steps = dots ? ceil_div(p.k * plan.parts, plan.kernels->lanes) * plan.parts + 2
                           : ceil_div(p.n * plan.parts, plan.kernels->lanes) * plan.parts * p.k + 1;
  return static_cast<double>(p.m * steps + (plan.packs_b ? 2 * p.k * p.n : 0) +
                             (plan.buffered ? 3 * p.m * p.n + 60 : 0)) /
         2;
}

// The same for the micro-kernels.
double choose_method(BlockingPlan& plan, bool plain_factors) {
  const Problem& p = plan.problem;
  const MicroKernels& kernels = *plan.kernels;
  const Index size = kernels.lane_bytes * plan.parts;
  const bool converts = static_cast<Index>(item_size(p.dtype)) != size;
  const bool complex = plan.parts == 2;
  const Index width = p.n * plan.parts;
  const bool a_along_k = p.a.column_stride == 1, b_along_n = p.b.column_stride == 1;

  plan.dots = a_along_k && p.k >= 8 * kernels.lanes &&
              (2 * width <= kernels.lanes || p.n == 1 || (p.m <= 2 && p.n <= 4 && !b_along_n));
  plan.buffered = static_cast<Index>(item_size(p.result_dtype)) != size || p.has_block_scales() ||
                  !plain_factors || p.c.column_stride != 1;

  // A panel whose rows are this close together is as good as packed.
  const auto is_compact = [&](Index stride) { return std::abs(stride) * size <= 512; };
  const bool reused_little = p.m <= kernels.rows;
  const bool b_in_place =
      plan.dots ? p.b.row_stride == 1
                : b_along_n && (reused_little || is_small(p) || is_compact(p.b.row_stride));
  plan.packs_b = converts || complex || !b_in_place;
  const bool a_in_place = a_along_k ? width * kernels.lane_bytes <= 2048
                                    : !complex && (is_small(p) || is_compact(p.a.column_stride));
  plan.packs_a = converts || !a_in_place;

  const auto m = static_cast<double>(p.m), n = static_cast<double>(p.n);
  const auto k = static_cast<double>(p.k), parts = static_cast<double>(plan.parts);
  const double vectors = static_cast<double>(width) / kernels.lanes;
  // A tile that is short or narrow waits on the latency of its few sums, or on loads.
  double cycles = plan.dots ? m * (vectors * k * parts + 4 * n * parts)
                            : std::max(m, 2.0) * std::max(vectors, 1.5) * k * parts / 2;
  const auto moving = [&](double elements, bool along_memory) {
    return elements * parts * (along_memory ? 1.0 / kernels.lanes : 0.7);
  };
  if (plan.packs_a) cycles += moving(m * k, a_along_k);
  if (plan.packs_b) cycles += moving(k * n * parts, plan.dots ? p.b.row_stride == 1 : b_along_n);
  if (plan.buffered) cycles += 2 * moving(m * n, p.c.column_stride == 1) + 30;
  return cycles;
}

// Tries the transposed product too.
double choose_side_and_method(BlockingPlan& plan, bool plain_factors) {
  const auto choose = [&](BlockingPlan& side) {
    const std::optional<double> cycles = choose_tiny_method(side, plain_factors);
    return cycles ? *cycles : choose_method(side, plain_factors);
  };
  BlockingPlan other = plan;
  other.problem = transpose_of(plan.problem);
  const double cycles = choose(plan), other_cycles = choose(other);
  if (other_cycles >= cycles || plan.problem.lower_only) return cycles;
  plan = other;
  return other_cycles;
}

void choose_depth(BlockingPlan& plan) {
  const Problem& p = plan.problem;
  const MicroKernels& kernels = *plan.kernels;
  const Index size = kernels.lane_bytes * plan.parts;

  // Too few outputs to keep threads busy: cut k, by the shape alone.
  if (p.k >= 8192 && p.m <= 4096 && p.n <= 4096 && p.batch <= 16 && p.batch * p.m * p.n <= 16384 &&
      !p.has_block_scales()) {
    plan.slices = std::clamp<Index>(p.k / std::max<Index>(4096, 32768 / (p.m + p.n)), 1, 32);
  }
  // A strip of A stays in the first-level cache while panels of B pass by.
  Index most = 256 / plan.parts;
  if (plan.dots) {
    most = (plan.packs_a || plan.packs_b ? 8192 : 65536) / size;
  } else if (p.m <= kernels.rows && p.b.column_stride == 1 && p.n * size > 1024) {
    most = 8;  // B is read once: follow only as many of its rows as the prefetcher can
  }
  const Index whole =
      p.has_block_scales() ? std::min(p.k, scale_depth) : ceil_div(p.k, plan.slices);
  plan.depth = std::max<Index>(1, even_part(whole, most, 8));

  const Index panel = kernels.widths[0] / plan.parts;
  const Index room = p.m <= kernels.rows && plan.packs_b ? first_cache_bytes : second_cache_bytes();
  const Index panels = room * 5 / 8 / (plan.depth * plan.parts * size * panel);
  plan.chunk_columns = plan.dots ? p.n : std::max<Index>(1, panels) * panel;
}

// Each task packs its own operands, so the best blocks are large, square and evenly shared.
void choose_blocks(BlockingPlan& plan) {
  const Problem& p = plan.problem;
  const Index row_multiple = 2 * plan.kernels->rows;
  const Index column_multiple = plan.kernels->widths[0] / plan.parts;
  Index most_rows = plan.buffered ? std::clamp<Index>(2 * p.k, 96, 768) : 1056;
  Index most_columns = plan.buffered && p.m > 64 ? 768 : 4096;
  // Scaled blocks pass over two arrays of sums, which should stay in the second-level cache.
  if (p.has_block_scales() && p.m > 64) most_rows = 240, most_columns = 320;
  // The blocks of a triangle are unequal, so threads need several each.
  if (p.lower_only && plan.threads > p.batch * plan.slices) {
    const double across =
        std::sqrt(8.0 * plan.threads / static_cast<double>(p.batch * plan.slices));
    const Index side =
        std::max(static_cast<Index>(static_cast<double>(p.n) / across), 2 * column_multiple);
    most_rows = std::min(most_rows, side);
    most_columns = std::min(most_columns, side);
  }
  const Index fewest_down = ceil_div(p.m, most_rows), fewest_across = ceil_div(p.n, most_columns);
  const Index copies = p.batch * plan.slices;
  const Index wanted =
      copies >= 4 * plan.threads
          ? 1
          : ceil_div(round_up(fewest_down * fewest_across * copies, plan.threads), copies);

  double best = std::numeric_limits<double>::infinity();
  for (Index down = fewest_down; down < fewest_down + plan.threads; ++down) {
    const Index across = plan.dots ? 1 : std::max(fewest_across, ceil_div(wanted, down));
    const Index rows = std::min(p.m, round_up(ceil_div(p.m, down), row_multiple));
    const Index columns = std::min(p.n, round_up(ceil_div(p.n, across), column_multiple));
    const Index tasks = ceil_div(p.m, rows) * ceil_div(p.n, columns) * copies;
    const Index packed = (plan.packs_a ? rows : 0) + columns;
    const double cost = static_cast<double>(ceil_div(tasks, plan.threads)) *
                        static_cast<double>(rows * columns + 8 * packed);
    if (cost < best) {
      best = cost;
      plan.block_rows = rows;
      plan.block_columns = columns;
    }
  }
  plan.chunk_columns = even_part(plan.block_columns, plan.chunk_columns, column_multiple);
}

// A block is long enough to repay its start, and if it is passed over again, stays in the cache.
void choose_tiny_blocks(BlockingPlan& plan) {
  const Problem& p = plan.problem;
  // A kernel that turns each B itself computes while the next ones come from memory.
  if (p.b.row_stride == 1 && p.b.column_stride != 0 && p.b.batch_stride != 0 &&
      p.k >= TinyKernels::least_turned_depth &&
      p.n * static_cast<Index>(item_size(p.dtype)) > TinyKernels::narrow_row_bytes)
    plan.packs_b = false;
  const bool is_revisited = plan.packs_b || plan.buffered || (plan.dots && p.m > 1);
  const Index bytes = is_revisited ? first_cache_bytes * 3 / 4 : 4 * first_cache_bytes;
  const Index room = bytes / (plan.kernels->lane_bytes * plan.parts);
  const Index row = p.k + p.n, b = p.k * p.n * (plan.packs_b ? 2 : 1);
  const auto in_groups = [](Index count) { return count < 8 ? count : count / 8 * 8; };
  plan.depth = p.k;
  plan.block_columns = plan.chunk_columns = p.n;
  plan.block_rows = std::min(p.m, std::max<Index>(32, in_groups(room / row)));
  plan.block_items = std::clamp<Index>(in_groups(room / (p.m * row + b)), 1, p.batch);
}

}  // namespace

Problem transpose_of(Problem p) {
  std::swap(p.m, p.n);
  std::swap(p.a, p.b);
  std::swap(p.dtype, p.b_dtype);
  std::swap(p.a_scales, p.b_scales);
  for (MatrixStrides* layout : {&p.a, &p.b, &p.c})
    std::swap(layout->row_stride, layout->column_stride);
  p.transposed = !p.transposed;
  return p;
}

BlockingPlan make_plan(const Problem& problem, bool plain_factors, int threads) {
  BlockingPlan plan{.problem = problem,
                    .kernels = &micro_kernels(problem.dtype),
                    .parts = is_complex(problem.dtype) ? 2 : 1};
  Problem& p = plan.problem;
  settle_unit_extents(p.a, p.m, p.k);
  settle_unit_extents(p.b, p.k, p.n);
  settle_unit_extents(p.c, p.m, p.n);

  // The method decides the order of the sums, so an epilogue has no say in it.
  double cycles = choose_side_and_method(plan, plain_factors);
  plan.buffered = plan.buffered || p.has_epilogue;
  const double elements = static_cast<double>(p.m) * static_cast<double>(p.n) +
                          static_cast<double>(p.m + p.n) * static_cast<double>(p.k);
  cycles += elements * static_cast<double>(item_size(p.dtype)) / 16;
  const double useful = cycles * static_cast<double>(p.batch) / cycles_worth_a_thread;
  plan.threads = static_cast<int>(std::clamp<double>(useful, 1, threads));

  if (plan.tiny != nullptr) {
    choose_tiny_blocks(plan);
  } else if (is_small(p) && !p.has_block_scales()) {
    plan.depth = std::max<Index>(1, p.k);
    plan.block_rows = p.m;
    plan.block_columns = plan.chunk_columns = p.n;
    const double bytes = elements * static_cast<double>(plan.kernels->lane_bytes * plan.parts);
    plan.block_items = std::clamp<Index>(static_cast<Index>(8192 / bytes), 1, p.batch);
  } else {
    choose_depth(plan);
    choose_blocks(plan);
  }
  return plan;
}

}  // namespace warploom::product::cpu
