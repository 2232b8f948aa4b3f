#include "sparse/products/sweep.hpp"

#include <algorithm>
#include <bit>

#include "runtime/block_limits.hpp"
#include "sparse/passes/pass.hpp"

namespace warploom::sparse {
namespace {

using runtime::Capabilities;

/// The values of SOURCE in kernels/sweep.cl.
enum class Source : std::uint8_t { vector, diagonals, rows };

/// All that specialises a sweep, but for its visitor.
struct SweepPlan {
  int threads = 1;
  int diagonals = 0;
  Source source = Source::vector;
  DType dtype = DType::f32;
  bool is_given = false;
  bool magnitudes = false;
  int has_long_rows = 0;
};

Index bytes_of(DType dtype) { return static_cast<Index>(item_size(dtype)); }

SweepPlan plan_sweep(const Capabilities& device, const Rows& rows) {
  // Without warps, each of GMRES's sums needs shared memory for every thread.
  SweepPlan plan{.threads = runtime::block_threads(device, runtime::has_warps(device) ? 256 : 128),
                 .dtype = rows.dtype,
                 .magnitudes = rows.magnitudes};
  if (rows.matrix == nullptr || rows.count == 0) {
    plan.is_given = rows.x.buffer != nullptr;
  } else if (rows.matrix->diagonal_count > 0) {
    // This leaves room for eight blocks on a multiprocessor.
    constexpr Index staged_bytes = 20 << 10;
    plan.source = Source::diagonals;
    plan.diagonals = rows.matrix->diagonal_count;
    plan.threads = runtime::block_threads(
        device, static_cast<int>(
                    std::min<Index>(256, staged_bytes / (plan.diagonals * bytes_of(rows.dtype)))));
  } else {
    plan.source = Source::rows;
    plan.threads = runtime::block_threads(device);
    plan.has_long_rows = int{rows.matrix->piece_count > 0};
  }
  return plan;
}

/// Room for the sums of a matrix's pieces, at their numbers.
runtime::BufferPtr allocate_piece_sums(runtime::Queue& queue, const Rows& rows, Index columns) {
  if (rows.matrix->piece_count == 0) return rows.values.buffer;
  return queue.allocate(rows.matrix->entries / WL_PIECE_ENTRIES * columns * bytes_of(rows.dtype));
}

void sum_pieces(runtime::Queue& queue, const Capabilities& device, const Rows& rows,
                const runtime::Buffer& sums) {
  const Tiling& matrix = *rows.matrix;
  const int threads = runtime::block_threads(device, 128);
  const runtime::Kernel& kernel = queue.kernel(
      runtime::KernelKey("sparse pieces").add(rows.dtype).add(threads).add(int{rows.magnitudes}),
      [&] {
        return sparse_spec(device, "pieces.cl", "sum_pieces", rows.dtype, threads)
            .define("MAGNITUDES", Index{rows.magnitudes});
      });
  runtime::Arguments arguments;
  arguments.add(*matrix.pieces.buffer).add(*matrix.piece_begins.buffer);
  arguments.add(*matrix.piece_ends.buffer).add(*matrix.columns.buffer).add(*rows.values.buffer);
  arguments.add(*rows.x.buffer).add(rows.x.offset).add(sums);
  queue.launch(
      kernel,
      {.blocks = {matrix.piece_count, 1, 1}, .threads = {threads, 1, 1}, .overlaps_previous = true},
      arguments);
}

}  // namespace

Index most_sweep_blocks(const Capabilities& device, Index rows) {
  // 24 blocks make whole waves, whether a multiprocessor holds 3, 4, 6 or 8 at once.
  const Index filling = Index{24} * device.compute_units;
  // Under a limit on loops, no block takes more than a few tiles.
  return device.max_loop_turns > 0 ? std::max(filling, rows / 256) : filling;
}

runtime::KernelSpec sweep_spec(const Capabilities& device, const Rows& rows,
                               const Visitor& visitor) {
  const SweepPlan plan = plan_sweep(device, rows);
  runtime::KernelSpec spec = sparse_spec(device, "sweep.cl", "sweep", plan.dtype, plan.threads);
  spec.define("SOURCE", static_cast<Index>(plan.source)).define("IS_GIVEN", Index{plan.is_given});
  spec.define("MAGNITUDES", Index{plan.magnitudes})
      .define("MONITORED", Index{visitor.is_monitored});
  spec.define("SUMS", visitor.sums).define("HAS_FINISH", Index{visitor.sums > 0});
  if (plan.source == Source::diagonals) {
    spec.define("DIAGONALS", plan.diagonals);
    spec.define("MASK", "wl_u" + std::to_string(8 * rows.matrix->mask_bytes()));
  } else if (plan.source == Source::rows) {
    spec.define("HAS_LONG_ROWS", plan.has_long_rows);
  }
  spec.generated.emplace_back("generated/pass.h", visitor.header());
  return spec;
}

SweepShape launch_sweep(runtime::Queue& queue, const Rows& rows, const Visitor& visitor,
                        bool visits) {
  return runtime::within_block_limits(queue.capabilities(), [&](const Capabilities& device) {
    const SweepPlan plan = plan_sweep(device, rows);
    const runtime::Kernel& kernel =
        queue.kernel(runtime::KernelKey("sparse sweep").add(plan).add(visitor.key),
                     [&] { return sweep_spec(device, rows, visitor); });
    const Index tiles = !visits                       ? 0
                        : plan.source == Source::rows ? rows.matrix->tiles
                                                      : ceil_div(rows.count, plan.threads);
    runtime::Arguments arguments;
    arguments.add(rows.count).add(tiles);
    if (rows.x.buffer) arguments.add(*rows.x.buffer).add(rows.x.offset);
    runtime::BufferPtr piece_sums;
    if (plan.source != Source::vector) {
      const Tiling& matrix = *rows.matrix;
      arguments.add(*matrix.starts.buffer).add(*rows.values.buffer);
      if (plan.source == Source::diagonals) {
        arguments.add(*matrix.masks.buffer).add(*matrix.low_starts.buffer).add(matrix.diagonals);
      } else {
        piece_sums = allocate_piece_sums(queue, rows, 1);
        if (visits && matrix.piece_count > 0) sum_pieces(queue, device, rows, *piece_sums);
        arguments.add(*matrix.columns.buffer).add(*matrix.tile_rows.buffer);
        arguments.add(*matrix.tile_bounds.buffer).add(*piece_sums);
      }
    }
    visitor.add_arguments(arguments);
    Index blocks = std::max<Index>(tiles, 1);
    if (visitor.is_monitored) {
      blocks = runtime::persistent_workers(blocks, most_sweep_blocks(device, rows.count));
    }
    queue.launch(
        kernel,
        {.blocks = {blocks, 1, 1}, .threads = {plan.threads, 1, 1}, .overlaps_previous = true},
        arguments);
    return SweepShape{blocks, runtime::has_warps(device) && plan.threads >= 32};
  });
}

void launch_block_product(runtime::Queue& queue, const Rows& rows, const Visitor& visitor) {
  const Tiling& matrix = *rows.matrix;
  const Index width = rows.x.shape[1];
  const runtime::BufferPtr piece_sums = allocate_piece_sums(queue, rows, width);
  runtime::within_block_limits(queue.capabilities(), [&](const Capabilities& device) {
    const int threads = runtime::block_threads(device, 128);
    const int owned = width < 8 ? 1 : 2;
    const int lanes = std::min(
        static_cast<int>(std::bit_ceil<std::uint64_t>(std::min<Index>(ceil_div(width, owned), 32))),
        threads);
    const Index groups = ceil_div(width, Index{lanes} * owned);
    for (const int of_pieces : {1, 0}) {
      const Index count = of_pieces ? matrix.piece_count : rows.count;
      if (count == 0) continue;
      runtime::KernelKey key("sparse block");
      key.add(rows.dtype).add(threads).add(lanes).add(owned).add(of_pieces).add(visitor.key);
      const runtime::Kernel& kernel = queue.kernel(key, [&] {
        runtime::KernelSpec spec =
            sparse_spec(device, "block.cl", "multiply_block", rows.dtype, threads);
        spec.define("LANES", lanes).define("OWNED", owned).define("OF_PIECES", of_pieces);
        spec.generated.emplace_back("generated/pass.h", visitor.header());
        return spec;
      });
      runtime::Arguments arguments;
      arguments.add(count).add(width).add(groups);
      for (const array::View* view : {&matrix.pieces, &matrix.piece_begins, &matrix.piece_ends}) {
        arguments.add(*(of_pieces ? *view : matrix.starts).buffer);
      }
      arguments.add(*matrix.columns.buffer).add(*rows.values.buffer).add(*rows.x.buffer);
      arguments.add(rows.x.offset).add(rows.x.strides[0]).add(*piece_sums);
      visitor.add_arguments(arguments);
      queue.launch(
          kernel,
          {.blocks = {ceil_div(count, threads / lanes) * groups, 1, 1}, .threads = {threads, 1, 1}},
          arguments);
    }
  });
}

}  // namespace warploom::sparse
