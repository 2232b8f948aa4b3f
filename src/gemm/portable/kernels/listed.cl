// A list of products of any sizes, in any dtype. A thread owns 4 x 4 adjacent sums. In shared
// memory the lines of one k are adjacent.

#include "gemm/kernels/listed_tile.h"
#include "gemm/portable/kernels/pack.h"

#define PITCH (TILE + 4)

#ifdef WL_CUDA
#define BUFFER_PARAMETERS
#define FIRST_ELEMENT(operand) ((const element*)(operand).start)
#else
// A kernel cannot keep pointers in a table, so each buffer is a parameter.
#include "generated/buffers.h"
#define FIRST_ELEMENT(operand) \
  ((WL_GLOBAL const element*)(chosen_buffer((operand).buffer BUFFER_ARGUMENTS) + (operand).start))
#endif

typedef struct WL_ALIGNED(16) {
  number values[4];
} Four;

WL_INLINE void stash_panel(const PanelReader* reader, WL_LOCAL number* panel, int is_a) {
  const int inner_stride = reader->across ? 1 : PITCH, outer_stride = reader->across ? PITCH : 1;
  panel += reader->inner * inner_stride + reader->outer * outer_stride;
  WL_UNROLL for (int i = 0; i < LOADS; ++i) {
    panel[i * reader->pass * outer_stride] =
        is_a ? A_value(reader->held[i]) : B_value(reader->held[i]);
  }
}

WL_KERNEL(THREADS)
listed_products(LIST_PARAMETERS BUFFER_PARAMETERS) {
  WL_SHARED number WL_ALIGNED(16) a_panel[TILE_K * PITCH];
  WL_SHARED number WL_ALIGNED(16) b_panel[TILE_K * PITCH];
  int row, column;
  WL_GLOBAL const ListedProduct* product = locate_listed(table, count, first_tile, &row, &column);
  PanelReader a, b;
  start_reading(&a, FIRST_ELEMENT(product->a), &product->a, row);
  start_reading(&b, FIRST_ELEMENT(product->b), &product->b, column);
  read_panel(&a, product->k);
  read_panel(&b, product->k);

  const int down = (wl_u32)wl_thread() / (TILE / 4), across = (wl_u32)wl_thread() % (TILE / 4);
  const int rows = a.lines_left - 4 * down, columns = b.lines_left - 4 * across;
  number sums[4][4];
  WL_UNROLL for (int i = 0; i < 16; ++i) sums[i / 4][i % 4] = zero_number();
  WL_NO_UNROLL for (int k_left = product->k; k_left > 0; k_left -= TILE_K) {
    stash_panel(&a, a_panel, 1);
    stash_panel(&b, b_panel, 0);
    wl_barrier();
    read_panel(&a, k_left - TILE_K);
    read_panel(&b, k_left - TILE_K);
    if (rows > 0 && columns > 0) {
#if UNROLLS
      WL_UNROLL
#else
      WL_NO_UNROLL
#endif
      for (int step = 0; step < TILE_K; ++step) {
        number left[4], right[4];
        WL_UNROLL for (int i = 0; i < 4; ++i) {
          left[i] = ((const WL_LOCAL Four*)(a_panel + step * PITCH))[down].values[i];
          right[i] = ((const WL_LOCAL Four*)(b_panel + step * PITCH))[across].values[i];
        }
        WL_UNROLL for (int i = 0; i < 16; ++i) {
          sums[i / 4][i % 4] = multiply_add(left[i / 4], right[i % 4], sums[i / 4][i % 4]);
        }
      }
    }
    wl_barrier();
  }

  const wl_i64 n = product->b.lines;
  c += product->c_offset + (row + 4 * down) * n + column + 4 * across;
  WL_UNROLL for (int i = 0; i < 16; ++i) {
    if (i / 4 < rows && i % 4 < columns) c[i / 4 * n + i % 4] = to_result(sums[i / 4][i % 4]);
  }
}
