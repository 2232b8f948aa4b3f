// A warp's 16 rows of a finished tile of 16-bit values, held packed in registers. Where there are
// registers to spare, they are written piece by piece while the tensor cores work on the next tile,
// which hides the stores and the epilogue. Each 64 columns pass through one of the warp's
// HELD_BUFFERS in shared memory; the last 64 overlap those before if TILE_N is no multiple of that.
// With C_BY_COLUMNS, C's columns are contiguous, and the buffer holds the transpose.
#ifndef WL_GEMM_HELD_TILE_CUH
#define WL_GEMM_HELD_TILE_CUH

#include "gemm/kernels/output.h"
#include "tiles.cuh"
#include "tma.cuh"

#define HELD_BUFFER_BYTES (16 * 128)
// A wide result does not fit in 16 bits, so its epilogue runs before it is held.
#define LATE_EPILOGUE (HAS_EPILOGUE && !WIDE_RESULT)
#define PIECE_N (LATE_EPILOGUE ? 16 : 64)  // a piece should take less time than a step of k
#define PANELS ((TILE_N + 63) / 64)        // of 64 columns

// Unrolled over all panels, a kernel has up to 256 copies of an epilogue, and takes seconds to
// compile.
#if LATE_EPILOGUE
#define UNROLL_PANELS WL_NO_UNROLL
#else
#define UNROLL_PANELS WL_UNROLL
#endif

struct HeldTile {
  unsigned pairs[TILE_N / 4];  // in the order of the sums, from the panel being written on
  int item, row, column;       // of that panel's corner
  int row_end;
  unsigned buffer, spare;  // in shared memory

  // The element of this lane's i-th sum, or the nearest one in range.
  __device__ int row_of(const TileGrid& grid, int i) const {
    return min(row + (int)threadIdx.x % 32 / 4 + i % 4 / 2 * 8, grid.m - 1);
  }
  __device__ int column_of(const TileGrid& grid, int i) const {
    return min(column + (int)threadIdx.x % 4 * 2 + i / 4 * 8 + i % 2, grid.n - 1);
  }

  __device__ __forceinline__ void hold(const number (&sums)[TILE_N / 2], const TileGrid& grid,
                                       OUTPUT_PARAMETERS) {
    WL_UNROLL for (int i = 0; i < TILE_N / 2; i += 2) {
#if SCALES || READS_C || WIDE_RESULT
      const auto bits = [&](int i) -> unsigned {
        return (wl_u16)finish_output(sums[i], item, row_of(grid, i), column_of(grid, i),
                                     OUTPUT_ARGUMENTS);
      };
      pairs[i / 2] = __byte_perm(bits(i), bits(i + 1), 0x5410);
#elif DTYPE == WL_BF16
      asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pairs[i / 2]) : "f"(sums[i + 1]), "f"(sums[i]));
#else
      asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pairs[i / 2]) : "f"(sums[i + 1]), "f"(sums[i]));
#endif
    }
  }

  __device__ __forceinline__ unsigned finished(int pair, const TileGrid& grid, OUTPUT_PARAMETERS) {
#if LATE_EPILOGUE
    unsigned bits = 0;
    WL_UNROLL for (int half = 0; half < 2; ++half) {
      const int r = row_of(grid, 2 * pair), j = column_of(grid, 2 * pair + half);
      const wl_u16 result = epilogue((element)(pairs[pair] >> 16 * half), item, TRANSPOSED ? j : r,
                                     TRANSPOSED ? r : j EPILOGUE_ARGUMENTS);
      bits |= (unsigned)result << 16 * half;
    }
    return bits;
#else
    return pairs[pair];
#endif
  }

  // Copies the full buffer to C, whatever the alignment of its rows.
  __device__ __forceinline__ void copy_rows(int first, const TileGrid& grid, OUTPUT_PARAMETERS) {
    const int lane = threadIdx.x % 32, end = GROUPED ? row_end : grid.m;
    wl_u16* line = (wl_u16*)output_address(item, row, first + lane, OUTPUT_ARGUMENTS);
    const bool left = first + lane < grid.n, right = first + lane + 32 < grid.n;
    WL_NO_UNROLL for (int top = 0; top < 16; top += 8) {
      wl_u16 values[8][2];
      WL_UNROLL for (int i = 0; i < 16; ++i) {
        const unsigned source =
            buffer + (top + i / 2) * 128 + ((lane * 2 + i % 2 * 64) ^ (i / 2 * 16));
        asm volatile("ld.shared.u16 %0, [%1];"
                     : "=h"(values[i / 2][i % 2])
                     : "r"(source)
                     : "memory");
      }
      WL_UNROLL for (int r = 0; r < 8; ++r, line += c_row_stride) {
        if (left && row + top + r < end) line[0] = values[r][0];
        if (right && row + top + r < end) line[32] = values[r][1];
      }
    }
  }

  // Sends the full buffer, whose first column is `first`, to C. TMA knows nothing of groups.
  __device__ __forceinline__ void flush(int first, const TileGrid& grid, const TensorMap& c_map,
                                        OUTPUT_PARAMETERS) {
    if (BOX_STORES) asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncwarp();
    if (!BOX_STORES || (GROUPED && row + 16 > row_end)) {
      if (!GROUPED || row < row_end) copy_rows(first, grid, OUTPUT_ARGUMENTS);
    } else if (is_elected()) {
      store_box(c_map, C_BY_COLUMNS ? row : first, C_BY_COLUMNS ? first : row, item, buffer);
    }
    if (BOX_STORES) commit_box_stores();
    const unsigned used = buffer;
    if (HELD_BUFFERS > 1) buffer = spare, spare = used;
  }

  // Writes PIECE_N columns of the panel, from `start`.
  __device__ __forceinline__ void write_piece(int start, const TileGrid& grid,
                                              const TensorMap& c_map, OUTPUT_PARAMETERS) {
    const int lane = threadIdx.x % 32;
    WL_UNROLL for (int first = start; first < start + PIECE_N; first += 16) {
      unsigned bits[4];
      WL_UNROLL for (int i = 0; i < 4; ++i) bits[i] =
          finished(first / 4 + i, grid, OUTPUT_ARGUMENTS);
      if (first == 0) {
        if (BOX_STORES) await_box_reads<HELD_BUFFERS - 1>();
        __syncwarp();
      }
#if C_BY_COLUMNS
      const unsigned target =
          (first + lane / 16 * 8 + lane % 8) * 32 + (lane / 8 ^ lane / 4) % 2 * 16;
#define HELD_ORDER ".trans"
#else
      const unsigned target = lane % 16 * 128 + ((first / 8 + lane / 16) ^ lane % 8) * 16;
#define HELD_ORDER ""
#endif
      asm volatile("stmatrix.sync.aligned.m8n8.x4" HELD_ORDER
                   ".shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(buffer + target),
                   "r"(bits[0]), "r"(bits[1]), "r"(bits[2]), "r"(bits[3])
                   : "memory");
      if (first == 48) flush(column, grid, c_map, OUTPUT_ARGUMENTS);
    }
  }

  // Registers cannot be indexed, so the next panel's are moved to the front.
  template <int COLUMNS>
  __device__ __forceinline__ void advance() {
    WL_UNROLL for (int i = 0; i + COLUMNS / 4 < TILE_N / 4; ++i) pairs[i] = pairs[i + COLUMNS / 4];
    column += COLUMNS;
  }

  // Writes the whole strip, and calls `between` before each piece.
  template <class Between>
  __device__ __forceinline__ void write(Between between, const TileGrid& grid,
                                        const TensorMap& c_map, OUTPUT_PARAMETERS) {
    UNROLL_PANELS for (int panel = 0; panel < PANELS; ++panel) {
      WL_UNROLL for (int start = 0; start < 64; start += PIECE_N) {
        between();
        write_piece(start, grid, c_map, OUTPUT_ARGUMENTS);
      }
      if (TILE_N % 64 != 0 && panel == PANELS - 2) {
        advance<TILE_N % 64>();
      } else {
        advance<64>();
      }
    }
  }
};

#endif
