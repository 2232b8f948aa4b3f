// What the kernels for a list of products share. A block owns a TILE x TILE tile of one product,
// and reads both operands TILE_K of k at a time, an element by each load, since every product has
// strides and an alignment of its own.
#ifndef WL_GEMM_LISTED_TILE_H
#define WL_GEMM_LISTED_TILE_H

#include "listed_product.h"
#include "output.h"

#define LOADS (TILE * TILE_K / THREADS)

// After its `count` products, the table has the index of the product that each tile belongs to.
#define LIST_PARAMETERS \
  WL_GLOBAL const ListedProduct *table, int count, int first_tile, WL_GLOBAL output *c

// Finds the block's product, and the first row and column of its tile.
WL_INLINE WL_GLOBAL const ListedProduct* locate_listed(WL_GLOBAL const ListedProduct* table,
                                                       int count, int first_tile, int* row,
                                                       int* column) {
  const int tile = first_tile + (int)wl_block();
  WL_GLOBAL const ListedProduct* product = table + ((WL_GLOBAL const int*)(table + count))[tile];
  const int across = (product->b.lines - 1) / TILE + 1;
  *row = (tile - product->first_tile) / across * TILE;
  *column = (tile - product->first_tile) % across * TILE;
  return product;
}

// Neighbouring threads lie along the axis with the shorter stride, which is the inner one. A
// thread's elements are `pass` apart along the outer axis.
typedef struct {
  WL_GLOBAL const element* next;
  wl_i64 pass_stride, panel_stride;
  int across;  // the inner axis is that of the lines
  int inner, outer, pass;
  int lines_left;
  element held[LOADS];
} PanelReader;

WL_INLINE void start_reading(PanelReader* reader, WL_GLOBAL const element* matrix,
                             WL_GLOBAL const ListedOperand* operand, int line) {
  const wl_i64 line_stride = operand->line_stride, k_stride = operand->k_stride;
  const int across = max(line_stride, -line_stride) < max(k_stride, -k_stride);
  const wl_u32 thread = wl_thread();
  reader->across = across;
  reader->inner = across ? thread % TILE : thread % TILE_K;
  reader->outer = across ? thread / TILE : thread / TILE_K;
  reader->pass = across ? THREADS / TILE : THREADS / TILE_K;
  reader->next = matrix + ((line + (across ? reader->inner : reader->outer)) * line_stride +
                           (across ? reader->outer : reader->inner) * k_stride);
  reader->pass_stride = reader->pass * (across ? k_stride : line_stride);
  reader->panel_stride = TILE_K * k_stride;
  reader->lines_left = operand->lines - line;
}

// What lies past an edge is zero.
WL_INLINE void read_panel(PanelReader* reader, int k_left) {
  const int inner_left = reader->across ? reader->lines_left : k_left;
  const int outer_left = reader->across ? k_left : reader->lines_left;
  const int reach = reader->inner < inner_left ? outer_left - reader->outer : 0;
  WL_GLOBAL const element* source = reader->next;
  WL_UNROLL for (int i = 0; i < LOADS; ++i, source += reader->pass_stride) {
    reader->held[i] = to_element(zero_number());
    if (i * reader->pass < reach) reader->held[i] = *source;
  }
  reader->next += reader->panel_stride;
}

#endif
