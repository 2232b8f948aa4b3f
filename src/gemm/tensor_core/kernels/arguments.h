// The structs that the tensor-core kernels take by value. The host compiles this file too.
#ifndef WL_GEMM_TENSOR_CORE_ARGUMENTS_H
#define WL_GEMM_TENSOR_CORE_ARGUMENTS_H

#include "gemm/kernels/group_tile.h"

// How a product is cut into units of work: one tile of one batch item, over one slice of k.
struct TileGrid {
  int m, n, k;
  unsigned batch, tiles_m, tiles_n, group, units;
  int slice_steps, longer_slices;
  unsigned cell_m, cell_n;  // the tiles along each side of a square cell: see locate_in_triangle
  const GroupTile* groups;  // if there are any; `tiles_m` and `units` are then only bounds
};

// The factors of one operand's blocks: see block_scale.
struct BlockFactors {
  const float* values;
  long long batch_stride, line_stride, k_stride;
};

struct OperandScales {
  BlockFactors a, b;
};

// How the blocks that have one operand's tile in common share its loads: see feeder.cuh.
struct TileShares {
  int last_box;          // the line at which that starts
  int rows, last_start;  // of a share; the last may overlap the one before
  int bytes;             // that arrive from all of them
};

struct OperandFeed {
  TileShares whole, edge;
  int edge_start;  // the first line of the last tile
  int is_batched;  // 0 if one matrix serves every item
  int stays;  // all tiles have the same lines, which stay in the stages of a block's first tile
};

// A last step that k does not fill. TMA is slow to fill with zeros, so that step is moved back to
// end with k, or has narrower boxes if it is the only one. Only its own part is multiplied.
struct ShortStep {
  int steps;       // of all k; 0 if no step is short
  int start;       // in k
  int first, end;  // of the four products of a step
  int stale;       // the piece of 16 bytes among those that must be cleared, or -1
};

// The settings of wgmma.cu that need no kernel of their own.
struct WgmmaFeed {
  OperandFeed a, b;
  ShortStep last;
  int stages;
  int ring_offset;  // 0 where a block has one tile, whose output then passes through the ring
};

// The exponents of scales.cuh. A batch stride is 0 for a repeated operand.
struct ScaleTables {
  const int* rows;
  const int* columns;
  long long row_batch_stride, column_batch_stride;
};

// One operand of split.cu.
struct SplitJob {
  const void* source;
  unsigned short* planes;
  int* exponents;
  long long batch_stride, line_stride, k_stride;
  int lines, padded_lines;
  int lines_log2;  // in a block
  unsigned blocks_per_item, blocks;
  int conjugate;
};

// How stream.cuh deals out the steps of k, and where blocks leave sums for each other.
struct StreamShares {
  double* sums;               // LANE_PAIRS pairs for each lane of each block
  unsigned long long* flags;  // one for each warp, which is up while its sums wait to be taken
  unsigned long long ticket;  // see flags.cuh
  unsigned tiles, gang, gangs, share, longer_shares;
};

// What tile_queue.cuh takes its tiles from.
struct TileCounter {
  unsigned* next;
  unsigned long long* flag;  // up while `next` is valid
  unsigned long long ticket;
};

#endif
