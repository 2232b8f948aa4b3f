// Stores a warp's sums straight from the registers that the tensor cores leave them in. A strip
// is 16 rows by some blocks of 8 columns. In each block, lane l has the columns 2 (l % 4) and the
// next, of the rows l / 4 (values 0 and 1) and l / 4 + 8 (values 2 and 3).
#ifndef WL_GEMM_STRIP_CUH
#define WL_GEMM_STRIP_CUH

#include "gemm/kernels/output.h"
#include "tiles.cuh"

struct __align__(2 * OUTPUT_BYTES) OutputPair {
  output first, second;
};

// `row` and `column` are those of this lane's first value. value(block, i, row, column, &keep)
// gives a sum, and may clear `keep` to leave that element alone. It sees only indices in range.
template <int BLOCKS, class Value>
WL_INLINE void store_strip(const TileGrid& grid, int item, int row, int column, Value value,
                           OUTPUT_PARAMETERS) {
  // A few blocks are finished before any is stored, so that their loads are in flight together.
  constexpr int GROUP = BLOCKS % 4 == 0 && ELEMENT_BYTES < 16 ? 4 : 2 - BLOCKS % 2;
  WL_UNROLL for (int first = 0; first < BLOCKS; first += GROUP) {
    output results[GROUP][4];
    bool keep[GROUP][4];
    WL_UNROLL for (int block = 0; block < GROUP; ++block) {
      WL_UNROLL for (int i = 0; i < 4; ++i) {
        const int r = row + i / 2 * 8, j = column + (first + block) * 8 + i % 2;
        const int safe_r = min(r, grid.m - 1), safe_j = min(j, grid.n - 1);
        keep[block][i] = r < grid.m && j < grid.n;
        const number sum = value(first + block, i, safe_r, safe_j, &keep[block][i]);
        results[block][i] = finish_output(sum, item, safe_r, safe_j, OUTPUT_ARGUMENTS);
      }
    }
    WL_UNROLL for (int i = 0; i < 4; i += 2) {
      output* line = output_address(item, row + i * 4, column, OUTPUT_ARGUMENTS);
#if STORE_WIDTH == 4
      // Half a sector is slow to write, so neighbours trade pairs: the even lane then has four
      // columns of one block, and the odd lane four of the next.
      const bool odd = threadIdx.x % 2;
      WL_UNROLL for (int block = 0; block < GROUP; block += 2) {
        const auto pair = [&](int b) {
          return (wl_u16)results[b][i] | (unsigned)(wl_u16)results[b][i + 1] << 16;
        };
        const unsigned traded = __shfl_xor_sync(~0u, odd ? pair(block) : pair(block + 1), 1);
        if (odd ? keep[block + 1][i] : keep[block][i]) {
          *(uint2*)(line + (first + block) * 8 + (odd ? 6 : 0)) =
              odd ? make_uint2(traded, pair(block + 1)) : make_uint2(pair(block), traded);
        }
      }
#else
      WL_UNROLL for (int block = 0; block < GROUP; ++block) {
        const wl_i64 step = STORE_WIDTH == 2 ? 1 : c_column_stride;
        output* target = line + (first + block) * 8 * step;
        const bool both = STORE_WIDTH == 2 && keep[block][i] && keep[block][i + 1];
        if (both) *(OutputPair*)target = OutputPair{results[block][i], results[block][i + 1]};
        if (!both && keep[block][i]) target[0] = results[block][i];
        if (!both && keep[block][i + 1]) target[step] = results[block][i + 1];
      }
#endif
    }
  }
}

// Stores a line that may start inside a sector. LANES lanes hold its pieces in turn, COUNT each.
// This lane's are piece(i), and belong at own[i * LANES]; from own[left] on is outside the matrix.
// The lanes whose first piece is in a broken sector run one piece ahead. Then all stores but the
// first and last fill their sectors, and the cache need not read those from memory.
template <int LANES, int COUNT, class Piece, class Make>
WL_INLINE void store_in_sectors(Piece* own, unsigned place, int left, Make piece) {
  const bool ahead = (unsigned)(wl_u64)own % 32 / sizeof(Piece) > place;
  Piece current = piece(0);
  if (ahead && left > 0) *own = current;
  if (ahead) own += LANES, left -= LANES;
  WL_UNROLL for (int i = 0; i + 1 < COUNT; ++i) {
    const Piece next = piece(i + 1);
    if (i * LANES < left) own[i * LANES] = ahead ? Piece(next) : Piece(current);
    current = next;
  }
  if (!ahead && (COUNT - 1) * LANES < left) own[(COUNT - 1) * LANES] = current;
}

#endif
