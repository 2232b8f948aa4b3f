#include "gemm/cpu/block.hpp"

#include <algorithm>

#include "runtime/cpu/interrupt.hpp"

namespace warploom::product::cpu {
namespace {

Tiles tiles_at(const Tiles& tiles, Index lane_bytes, Index row, Index b_offset, Index column) {
  Tiles moved = tiles;
  moved.a = static_cast<const std::byte*>(tiles.a) + row * tiles.a_row_stride * lane_bytes;
  moved.b = static_cast<const std::byte*>(tiles.b) + b_offset * lane_bytes;
  moved.c = static_cast<std::byte*>(tiles.c) + (row * tiles.c_row_stride + column) * lane_bytes;
  return moved;
}

void cover_with_dots(const MicroKernels& kernels, const Tiles& tiles, Index rows, Index columns,
                     Index column_stride) {
  const Index grouped = rows - rows % MicroKernels::dot_rows;
  for (Index i = 0; i < rows; i += i < grouped ? MicroKernels::dot_rows : 1) {
    for (Index j = 0; j < columns; ++j) {
      const TileKernel kernel = i < grouped ? kernels.dots : kernels.dot;
      kernel(tiles_at(tiles, kernels.lane_bytes, i, j * column_stride, j));
    }
  }
}

Patch patch(const void* matrix, Index item_bytes, const MatrixStrides& layout, Index item,
            Index row, Index rows, Index column, Index columns) {
  const Index offset =
      item * layout.batch_stride + row * layout.row_stride + column * layout.column_stride;
  return {static_cast<std::byte*>(const_cast<void*>(matrix)) + offset * item_bytes, rows, columns,
          layout.row_stride, layout.column_stride};
}

float block_factor(const float* factors, const BlockScales& scales, Index item, Index line,
                   Index k) {
  if (scales.lines == 0) return 1;
  return factors[item * scales.batch_stride +
                 (scales.lines == 1 ? line : line / scale_lines) * scales.line_stride +
                 k / scale_depth * scales.k_stride];
}

}  // namespace

void cover_with_tiles(const MicroKernels& kernels, const Tiles& tiles, Index rows, Index columns,
                      Index panel_stride) {
  const Index full = kernels.widths[0];
  const Index panels = columns < full ? 0 : columns / full;
  for (Index i = 0, height = 0; i < rows; i += height) {
    // Two middling tiles are faster than a full one and a sliver.
    const Index left = rows - i;
    height = kernels.height[left == kernels.rows + 1 || left == kernels.rows + 2
                                ? 4
                                : std::min<Index>(left, kernels.rows)];
    const TileKernel* tile = kernels.tile[height];
    if (tiles.count > 1) {
      for (Index j = 0; j < panels; ++j) {
        tile[0](tiles_at(tiles, kernels.lane_bytes, i, j * panel_stride, j * full));
      }
    } else if (panels > 0) {
      Tiles strip = tiles_at(tiles, kernels.lane_bytes, i, 0, 0);
      strip.count = panels;
      strip.a_step = 0;
      strip.b_step = panel_stride;
      strip.c_step = full;
      tile[0](strip);
    }
    for (Index done = 0, index = 1; panels * full + done < columns; ++index) {
      if (panels * full + done + kernels.widths[index] > columns) continue;
      tile[index](tiles_at(tiles, kernels.lane_bytes, i, panels * panel_stride + done,
                           panels * full + done));
      done += kernels.widths[index];
    }
  }
}

BlockProduct::BlockProduct(const BlockingPlan& plan, const HostOperands& operands)
    : plan_(plan),
      operands_(operands),
      a_packing_(packing(plan.problem.dtype)),
      b_packing_(plan.problem.b_dtype == plan.problem.dtype ? a_packing_
                                                            : packing(plan.problem.b_dtype)),
      c_packing_(plan.problem.is_wide() ? packing(plan.problem.result_dtype) : a_packing_),
      item_bytes_(static_cast<Index>(item_size(plan.problem.dtype))),
      result_bytes_(static_cast<Index>(item_size(plan.problem.result_dtype))),
      sum_bytes_(plan.kernels->lane_bytes * plan.parts),
      a_group_(plan.problem.lower_only ? 2 * Index{plan.kernels->rows} : plan.block_rows) {
  const auto bytes = [&](Index elements) {
    return round_up(plan.block_items * elements * sum_bytes_, 64);
  };
  if (plan.packs_a) {
    // An odd number of cache lines keeps a strip's rows in different sets.
    a_width_ = plan.depth <= 64 ? plan.depth
                                : (ceil_div(plan.depth * sum_bytes_, 64) | 1) * 64 / sum_bytes_;
    a_group_ = plan.kernels->rows * (plan.problem.a.column_stride == 1 ? 2 : 8);
    a_rows_ = plan.block_columns > plan.chunk_columns ? plan.block_rows
                                                      : std::min(a_group_, plan.block_rows);
    a_bytes_ = bytes(a_rows_ * a_width_);
  }
  if (plan.packs_b && plan.tiny != nullptr) {
    b_bytes_ = bytes(plan.depth * plan.block_columns);
  } else if (plan.packs_b) {
    b_width_ =
        plan.dots ? plan.depth : std::min(plan.kernels->widths[0] / plan.parts, plan.chunk_columns);
    b_elements_ = plan.parts * plan.depth *
                  (plan.dots ? plan.chunk_columns : round_up(plan.chunk_columns, b_width_));
    b_bytes_ = bytes(b_elements_);
  }
  if (plan.buffered) sums_bytes_ = bytes(plan.block_rows * plan.block_columns);
  if (operands.epilogue != nullptr) spare_bytes_ = sums_bytes_;
  if (plan.problem.has_block_scales()) spare_bytes_ = sums_bytes_ + bytes(plan.block_columns);
  // A long batch of tiny products is bound by memory, and need not fetch the lines that it fills.
  const Problem& p = plan.problem;
  const auto in_lines = [&](Index elements) { return elements * result_bytes_ % 64 == 0; };
  streams_ = plan.block_items > 1 && p.batch * p.m * p.n * result_bytes_ > (32 << 20) &&
             !p.lower_only && operands.beta.real() == 0 &&
             reinterpret_cast<std::uintptr_t>(operands.c) % 64 == 0 && in_lines(p.c.row_stride) &&
             in_lines(p.c.batch_stride);
}

Patch BlockProduct::output_patch(const Block& block, Index item) const {
  return patch(operands_.c, result_bytes_, plan_.problem.c, item, block.row, block.rows,
               block.column, block.columns);
}

// Points the tiles at B, and returns the lanes between its panels, or for dots its columns.
Index BlockProduct::load_b(const Block& part, std::byte* packed, Tiles& tiles) const {
  const Problem& p = plan_.problem;
  const Index depth = part.depth_end - part.depth_begin;
  Patch source = patch(operands_.b, item_bytes_, p.b, part.item, part.depth_begin, depth,
                       part.column, part.columns);
  if (!plan_.packs_b) {
    tiles.b = source.data;
    tiles.b_depth_stride = p.b.row_stride;
    tiles.b_step = p.b.batch_stride;
    return plan_.dots ? p.b.column_stride : plan_.kernels->widths[0];
  }
  // The signs conjugate either operand, so that A never needs a pass for it.
  const int a_sign = p.a.conjugate ? -1 : 1, b_sign = p.b.conjugate ? -1 : 1;
  int signs[3] = {b_sign, -a_sign * b_sign, a_sign};
  if (plan_.dots) {
    source = {source.data, source.columns, source.rows, source.column_stride, source.row_stride};
    std::swap(signs[0], signs[1]);
  }
  const Index panel_stride = depth * plan_.parts * b_width_;
  const Index items = p.b.batch_stride == 0 ? 1 : part.items;
  for (Index item = 0; item < items; ++item) {
    Patch one = source;
    one.data = static_cast<std::byte*>(source.data) + item * p.b.batch_stride * item_bytes_;
    const Panels target{packed + item * b_elements_ * sum_bytes_, b_width_, panel_stride};
    if (plan_.parts == 2) {
      b_packing_.expand(one, target, signs);
    } else {
      b_packing_.pack(one, target);
    }
  }
  tiles.b = packed;
  tiles.b_depth_stride = b_width_ * plan_.parts;
  tiles.b_step = items == 1 ? 0 : b_elements_ * plan_.parts;
  return (plan_.dots ? b_width_ : panel_stride) * plan_.parts;
}

void BlockProduct::load_a(const Block& part, std::byte* packed, bool is_packed,
                          Tiles& tiles) const {
  const MatrixStrides& a = plan_.problem.a;
  const auto source = [&](Index item) {
    return patch(operands_.a, item_bytes_, a, part.item + item, part.row, part.rows,
                 part.depth_begin, part.depth_end - part.depth_begin);
  };
  if (!plan_.packs_a) {
    tiles.a = source(0).data;
    tiles.a_row_stride = a.row_stride * plan_.parts;
    tiles.a_depth_stride = a.column_stride;
    tiles.a_step = a.batch_stride * plan_.parts;
    return;
  }
  for (Index item = 0; item < part.items && !is_packed; ++item) {
    a_packing_.pack(source(item), {packed + item * a_rows_ * a_width_ * sum_bytes_, a_width_, 0});
  }
  tiles.a = packed;
  tiles.a_row_stride = a_width_ * plan_.parts;
  tiles.a_depth_stride = 1;
  tiles.a_step = a_rows_ * a_width_ * plan_.parts;
}

Index BlockProduct::wanted_columns(const Block& part) const {
  if (!plan_.problem.lower_only) return part.columns;
  const Index below = std::max<Index>(part.row + part.rows - part.column, 0);
  return std::min(part.columns,
                  round_up(below, plan_.dots ? 1 : plan_.kernels->widths[0] / plan_.parts));
}

void BlockProduct::accumulate(const Block& block, const Sums& sums, std::byte* scratch) const {
  Tiles tiles{.c = sums.data,
              .c_row_stride = sums.row_stride * plan_.parts,
              .alpha = sums.alpha,
              .beta = sums.beta,
              .count = block.items,
              .c_step = sums.item_stride * plan_.parts,
              .streams = sums.streams};
  if (plan_.tiny != nullptr) return accumulate_tiny(block, tiles, scratch);
  const auto cover = plan_.dots ? cover_with_dots : cover_with_tiles;
  Block part = block;
  runtime::InterruptPacer pacer;
  do {  // at least once, as an empty sum still scales C
    part.depth_end = std::min(part.depth_begin + plan_.depth, block.depth_end);
    tiles.depth = (part.depth_end - part.depth_begin) * plan_.parts;
    for (Index j = 0; j < block.columns; j += plan_.chunk_columns) {
      part.column = block.column + j;
      part.columns = std::min(plan_.chunk_columns, block.columns - j);
      if (plan_.problem.lower_only && part.column >= block.row + block.rows) break;
      const Index b_stride = load_b(part, scratch + a_bytes_, tiles);
      for (Index i = 0; i < block.rows; i += a_group_) {
        part.row = block.row + i;
        part.rows = std::min(a_group_, block.rows - i);
        const Index columns = wanted_columns(part);
        if (columns == 0) continue;
        load_a(part, scratch + (i < a_rows_ ? i : 0) * a_width_ * sum_bytes_, j > 0, tiles);
        tiles.c = sums.data + (i * sums.row_stride + j) * sum_bytes_;
        cover(*plan_.kernels, tiles, part.rows, columns * plan_.parts, b_stride);
      }
      pacer.advance(block.rows * part.columns * plan_.depth);
    }
    tiles.beta = 1;
    part.depth_begin = part.depth_end;
  } while (part.depth_begin < block.depth_end);
}

void BlockProduct::accumulate_tiny(const Block& block, const Tiles& of_c,
                                   std::byte* scratch) const {
  const Problem& p = plan_.problem;
  const Index parts = plan_.parts;
  TinyProducts t{of_c, block.rows, p.a.conjugate, p.b.conjugate};
  t.depth = p.k;
  t.a = patch(operands_.a, item_bytes_, p.a, block.item, block.row, block.rows, 0, p.k).data;
  t.a_step = p.a.batch_stride * parts;
  t.a_row_stride = p.a.row_stride * parts;
  t.a_depth_stride = p.a.column_stride * parts;
  t.b = patch(operands_.b, item_bytes_, p.b, block.item, 0, p.k, 0, p.n).data;
  t.b_step = p.b.batch_stride * parts;
  t.b_depth_stride = p.b.row_stride * parts;
  if (plan_.packs_b) {
    tiny_kernels(p.dtype).pack_b(t, p.n, p.b.column_stride * parts, scratch);
    t.b = scratch;
    t.b_depth_stride = p.n * parts;
    if (t.b_step != 0) t.b_step = p.k * t.b_depth_stride;
  } else if (p.b.column_stride != 1) {
    t.b_column_stride = p.b.column_stride * parts;
  }
  plan_.tiny(t);
}

void BlockProduct::accumulate_scaled(const Block& block, const Sums& sums,
                                     std::byte* scratch) const {
  const Problem& p = plan_.problem;
  std::byte* const spare = scratch + a_bytes_ + b_bytes_ + sums_bytes_;
  auto* const totals = reinterpret_cast<float*>(sums.data);
  const auto* const terms = reinterpret_cast<float*>(spare);
  auto* const of_columns = reinterpret_cast<float*>(spare + sums_bytes_);
  std::fill_n(totals, block.rows * block.columns, 0.0F);
  runtime::InterruptPacer pacer;
  Block part = block;
  for (Index k = 0; k < p.k; k += scale_depth) {
    part.depth_begin = k;
    part.depth_end = std::min(k + scale_depth, p.k);
    accumulate(part, {spare, 0, block.columns}, scratch);
    for (Index j = 0; j < block.columns; ++j)
      of_columns[j] = block_factor(operands_.b_scales, p.b_scales, block.item, block.column + j, k);
    for (Index i = 0; i < block.rows; ++i) {
      const float of_row =
          block_factor(operands_.a_scales, p.a_scales, block.item, block.row + i, k);
      add_scaled(terms + i * block.columns, of_row, of_columns, block.columns,
                 totals + i * block.columns);
    }
    pacer.advance(block.rows * block.columns * scale_depth);
  }
}

void BlockProduct::store(const Block& block, const Sums& sums, std::byte* scratch) const {
  const Problem& p = plan_.problem;
  for (Index item = block.item; item < block.item + block.items; ++item) {
    const std::byte* values = sums.data + (item - block.item) * sums.item_stride * sum_bytes_;
    if (operands_.epilogue == nullptr) {
      c_packing_.finish(values, sums.row_stride, output_patch(block, item), operands_.alpha,
                        operands_.beta);
      continue;
    }
    std::byte* finished = scratch + a_bytes_ + b_bytes_ + sums_bytes_;
    array::Epilogue::Block done{values,       sums.row_stride, item,         block.row,
                                block.column, block.rows,      block.columns};
    if (p.transposed) {
      c_packing_.finish(values, sums.row_stride,
                        {finished, block.rows, block.columns, 1, block.rows}, 1, 0);
      done = {finished, block.rows, item, block.column, block.row, block.columns, block.rows};
    } else if (result_bytes_ != sum_bytes_) {
      c_packing_.finish(values, sums.row_stride,
                        {finished, block.rows, block.columns, block.columns, 1}, 1, 0);
      done.values = finished;
      done.row_stride = block.columns;
    }
    operands_.epilogue->apply(done);
  }
}

void BlockProduct::run(const Block& block, std::byte* scratch) const {
  if (plan_.problem.lower_only && block.column >= block.row + block.rows) return;
  if (plan_.buffered) {
    const Sums sums{scratch + a_bytes_ + b_bytes_, block.rows * block.columns, block.columns};
    if (plan_.problem.has_block_scales()) {
      accumulate_scaled(block, sums, scratch);
    } else {
      accumulate(block, sums, scratch);
    }
    store(block, sums, scratch);
  } else {
    const MatrixStrides& c = plan_.problem.c;
    void* first = output_patch(block, block.item).data;
    accumulate(block,
               {static_cast<std::byte*>(first), c.batch_stride, c.row_stride,
                operands_.alpha.real(), operands_.beta.real(), streams_},
               scratch);
  }
}

}  // namespace warploom::product::cpu
