// Brings the operands' tiles to shared memory by TMA, for elements of 4 bytes or more. One thread
// starts all the copies.
#ifndef WL_GEMM_TMA_COPIER_CUH
#define WL_GEMM_TMA_COPIER_CUH

#include "fragments.cuh"
#include "ring.cuh"
#include "tma.cuh"

// One operand's tile, in boxes whose rows are 128 bytes. They lie as they do in global memory:
// ACROSS if adjacent lines are closer than adjacent k. TMA's swizzle puts piece p, of 16 bytes, of
// row r at place p ^ r % 8.
template <int LINES, bool IS_ACROSS>
struct SwizzledTile {
  static constexpr bool ACROSS = IS_ACROSS;
  static constexpr int ROW = 128 / ELEMENT_BYTES;
  static constexpr int BOXES = ((ACROSS ? LINES : TILE_K) + ROW - 1) / ROW;
  static constexpr int BOX_BYTES = (ACROSS ? TILE_K : LINES) * 128;
  static constexpr int ELEMENTS = BOXES * BOX_BYTES / ELEMENT_BYTES;

  // Calls copy(offset in the tile, x, y) for each box. The map counts c128 in halves.
  template <class Copy>
  static __device__ __forceinline__ void each_box(int line, int k, Copy copy) {
    // c128 has twice the boxes, and the fewest registers for copying.
#pragma unroll(ELEMENT_BYTES == 16 ? 1 : BOXES)
    for (int box = 0; box < BOXES; ++box) {
      const int inner = (ACROSS ? line : k) + box * ROW;
      copy(box * BOX_BYTES, ELEMENT_BYTES == 16 ? 2 * inner : inner, ACROSS ? k : line);
    }
  }

  // This lane's element for the 8 lines from `first + line`, and the 4 of k from `k`. A sum does
  // not depend on which k a lane takes if both operands agree. So within each SPAN of k, the lanes
  // take those that lie in different banks whichever way the tile lies.
  static __device__ __forceinline__ const element* place(const element* tile, int first, int line,
                                                         int k) {
    constexpr int SPAN = ELEMENT_BYTES == 8 ? 16 : 8;
    const unsigned own_line = threadIdx.x % 32 / 4, low = threadIdx.x % 2,
                   high = threadIdx.x / 2 % 2;
    const unsigned own_k = ELEMENT_BYTES == 8   ? 3 * low + 12 * high
                           : ELEMENT_BYTES == 4 ? 2 * low + 5 * high
                                                : 2 * low + 4 * high;
    const int span = k / SPAN * SPAN, turn = k % SPAN / (ELEMENT_BYTES == 8 ? 2 : 4);
    // Each address is a lane's own, with some bits flipped, plus a constant: that takes few
    // registers.
    unsigned own, flipped, constant;
    if (ACROSS) {
      const unsigned in_tile = first + line % ROW + own_line;
      own = in_tile / ROW * BOX_BYTES + own_k * 128 +
            (in_tile % ROW * ELEMENT_BYTES ^ own_k % 8 * 16);
      flipped = turn * (128 + 16);
      constant = line / ROW * BOX_BYTES + span * 128;
    } else {
      own = (first + own_line) * 128 + (own_k * ELEMENT_BYTES ^ own_line * 16);
      flipped = (span % ROW + turn) * ELEMENT_BYTES;
      constant = span / ROW * BOX_BYTES + line * 128;
    }
    return (const element*)__cvta_shared_to_generic((shared_address(tile) + own) ^ flipped) +
           constant / ELEMENT_BYTES;
  }
};

typedef SwizzledTile<TILE_M, A_ACROSS> Left;
typedef SwizzledTile<TILE_N, B_ACROSS> Right;

// An item's step is 0 for a repeated operand, and else 1.
#define OPERAND_PARAMETERS                                                          \
  const __grid_constant__ TensorMap a_map, const __grid_constant__ TensorMap b_map, \
      int a_item_step, int b_item_step
#define OPERAND_ARGUMENTS a_map, b_map, a_item_step, b_item_step

// Copies one unit of work's operands, a step of k at a time.
struct Copier {
  const TensorMap &a_map, &b_map;
  int a_item, b_item, row, column, k, k_left;

  __device__ Copier(const TileGrid& grid, const Work& work, const TensorMap& a_map,
                    const TensorMap& b_map, int a_item_step, int b_item_step)
      : a_map(a_map),
        b_map(b_map),
        a_item(work.item * a_item_step),
        b_item(work.b_item * b_item_step),
        row(work.row),
        column(work.column),
        k(work.first_step * TILE_K),
        k_left(work.steps * TILE_K) {}

  // Asks the cache for the next step. That is safe while the previous kernel still runs.
  __device__ __forceinline__ void prefetch() const {
    Left::each_box(row, k, [&](int, int x, int y) { prefetch_box(a_map, x, y, a_item); });
    Right::each_box(column, k, [&](int, int x, int y) { prefetch_box(b_map, x, y, b_item); });
  }

  // The barrier is told when the stage is full.
  __device__ __forceinline__ void copy_next(element* stage, unsigned barrier) {
    const unsigned left = shared_address(stage), right = left + Left::ELEMENTS * ELEMENT_BYTES;
    barrier_expect(barrier, (Left::ELEMENTS + Right::ELEMENTS) * ELEMENT_BYTES);
    Left::each_box(row, k, [&](int offset, int x, int y) {
      load_box(left + offset, a_map, x, y, a_item, barrier);
    });
    Right::each_box(column, k, [&](int offset, int x, int y) {
      load_box(right + offset, b_map, x, y, b_item, barrier);
    });
    k += TILE_K, k_left -= TILE_K;
  }
};

#endif
