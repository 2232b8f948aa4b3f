// A list of products of any sizes, on mma.sync. Each of four warps owns a quarter of the tile. In
// shared memory a panel lies as it does in global memory, which only its product's strides tell.

#define TILE_M TILE
#define TILE_N TILE
#include "fragments.cuh"
#include "gemm/kernels/listed_tile.h"

#define QUARTER (TILE / 2)
// The padding keeps the lanes that read a fragment in different banks.
#define PITCH(across) \
  (((across) ? TILE : TILE_K) + (ELEMENT_BYTES == 2 ? 8 : (across) ? 32 / ELEMENT_BYTES : 4))
#define PANEL_ELEMENTS (TILE * PITCH(false))
static_assert(THREADS == 128 && TILE_K * PITCH(true) <= PANEL_ELEMENTS);

template <bool ACROSS>
WL_INLINE void stash_panel(const PanelReader& reader, element* panel) {
  panel += reader.outer * PITCH(ACROSS) + reader.inner;
  WL_UNROLL for (int i = 0; i < LOADS; ++i) {
    panel[i * (THREADS / (ACROSS ? TILE : TILE_K)) * PITCH(ACROSS)] = reader.held[i];
  }
}

template <bool ACROSS, bool IS_A>
WL_INLINE void read_fragments(Fragment (&fragments)[QUARTER / 16], const element* panel,
                              int first_line, int first_k) {
  WL_UNROLL for (int i = 0; i < QUARTER / 16; ++i) {
    const auto place = [&](int line, int k) {
      return padded_place<PITCH(ACROSS), ACROSS>(panel, first_line, 16 * i + line, first_k + k);
    };
    fragments[i].template load<ACROSS, false, IS_A>(place, 16);
  }
}

typedef Sums QuarterSums[QUARTER / 16][QUARTER / 8];

// The warp's quarter starts at `row` and `column` of the tile.
template <bool A_ACROSS, bool B_ACROSS>
WL_INLINE void sum_quarter(QuarterSums& sums, PanelReader& a, PanelReader& b, int k, int row,
                           int column, element* a_panel) {
  element* const b_panel = a_panel + PANEL_ELEMENTS;
  a.across = A_ACROSS, a.pass = THREADS / (A_ACROSS ? TILE : TILE_K);
  b.across = B_ACROSS, b.pass = THREADS / (B_ACROSS ? TILE : TILE_K);
  WL_NO_UNROLL for (int k_left = k; k_left > 0; k_left -= TILE_K) {
    stash_panel<A_ACROSS>(a, a_panel);
    stash_panel<B_ACROSS>(b, b_panel);
    __syncthreads();
    read_panel(&a, k_left - TILE_K);
    read_panel(&b, k_left - TILE_K);
    if (row < a.lines_left && column < b.lines_left) {
      WL_UNROLL for (int first_k = 0; first_k < TILE_K; first_k += MMA_K) {
        Fragment left[QUARTER / 16], right[QUARTER / 16];
        read_fragments<A_ACROSS, true>(left, a_panel, row, first_k);
        read_fragments<B_ACROSS, false>(right, b_panel, column, first_k);
        WL_UNROLL for (int i = 0; i < QUARTER / 16; ++i) {
          WL_UNROLL for (int j = 0; j < QUARTER / 8; ++j) sums[i][j].add(left[i], right[j / 2],
                                                                         j % 2);
        }
      }
    }
    __syncthreads();
  }
}

WL_KERNEL_RESIDENT(THREADS, ELEMENT_BYTES == 8 || ARCHITECTURE < 80 ? 3 : 4)
listed_products(LIST_PARAMETERS) {
  __shared__ __align__(16) element panels[2 * PANEL_ELEMENTS];
  int first_row, first_column;
  const ListedProduct* product = locate_listed(table, count, first_tile, &first_row, &first_column);
  PanelReader a, b;
  start_reading(&a, (const element*)product->a.start, &product->a, first_row);
  start_reading(&b, (const element*)product->b.start, &product->b, first_column);
  const int k = product->k;
  read_panel(&a, k);
  read_panel(&b, k);

  const int lane = threadIdx.x % 32;
  int row = threadIdx.x / 64 * QUARTER, column = threadIdx.x / 32 % 2 * QUARTER;
  QuarterSums sums;
  if (a.across && b.across) {
    sum_quarter<true, true>(sums, a, b, k, row, column, panels);
  } else if (a.across) {
    sum_quarter<true, false>(sums, a, b, k, row, column, panels);
  } else if (b.across) {
    sum_quarter<false, true>(sums, a, b, k, row, column, panels);
  } else {
    sum_quarter<false, false>(sums, a, b, k, row, column, panels);
  }

  // The lanes hold the sums as strip.cuh describes.
  row += lane / 4;
  column += lane % 4 * 2;
  const wl_i64 n = product->b.lines;
  c += product->c_offset + (first_row + row) * n + first_column + column;
  WL_UNROLL for (int i = 0; i < QUARTER; i += 8) {
    WL_UNROLL for (int place = 0; place < QUARTER / 4; ++place) {
      const int j = place / 2 * 8 + place % 2;
      if (row + i < a.lines_left && column + j < b.lines_left)
        c[i * n + j] = to_result(sums[i / 16][place / 2][i / 8 % 2 * 2 + place % 2]);
    }
  }
}
