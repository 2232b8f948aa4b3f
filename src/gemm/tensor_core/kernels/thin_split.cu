// Splits B into the planes of TF32 pairs that thin.cu reads, with zeros past its ends. A warp
// takes one step of eight columns, and a thread eight values of one.

#include "tf32_pairs.cuh"

WL_KERNEL(THREADS)
split_thin_operand(const StridedLines b, int n, int k, const PairPlanes planes, int tile_n,
                   unsigned warps) {
  const unsigned warp = blockIdx.x * (THREADS / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
  const unsigned index = warp / (tile_n / 8), line = warp % (tile_n / 8) * 8 + lane / 4;
  const unsigned tile = index / planes.steps, item = tile / planes.tiles;
  const int column = tile % planes.tiles * tile_n + line, place = lane % 4 * 8;
  const int first = index % planes.steps * STEP_K + place;
  const float* source = b.values + (item * b.batch_stride + column * b.line_stride);
  wl_await_previous();
  if (warp >= warps) return;

  float high[8], low[8];
  WL_UNROLL for (int i = 0; i < 8; ++i) {
    const int at = first + k_at_place(i);
    split_for_planes(column < n && at < k ? source[at * b.k_stride] : 0, high[i], low[i]);
  }
  float4* highs = (float4*)(planes.values + (((wl_i64)index * 2 * tile_n + line) * STEP_K + place));
  float4* lows = highs + tile_n * STEP_K / 4;
  WL_UNROLL for (int i = 0; i < 8; i += 4) {
    highs[i / 4] = make_float4(high[i], high[i + 1], high[i + 2], high[i + 3]);
    lows[i / 4] = make_float4(low[i], low[i + 1], low[i + 2], low[i + 3]);
  }
}
