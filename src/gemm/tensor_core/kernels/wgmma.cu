// The persistent, warp-specialised product for sm_90a. One thread of the first warpgroup feeds a
// ring of stages through TMA. Each other warpgroup owns ROW_BLOCKS times 64 rows of the block's
// TILE_M x TILE_N tile. A step is 128 bytes of k. A cluster's blocks own neighbouring tiles and
// share their loads; with SHARES_K they also split k, and then a block has only one tile.

#define CONSUMERS (TILE_M / 64 / ROW_BLOCKS)
#define PLANES (SPLIT ? 2 : 1)
#define STEP_K (SPLIT ? 64 : 128 / ELEMENT_BYTES)
#define SHORTENS (!SPLIT && !PROMOTES)  // see ShortStep
#define A_BYTES (TILE_M * 128)
#define PLANE_BYTES (A_BYTES + (B_ACROSS ? (TILE_N + 63) / 64 * 64 : TILE_N) * 128)
#define STAGE_BYTES (PLANES * PLANE_BYTES)

#include "gemm/kernels/output.h"
#include "ring.cuh"
#include "scales.cuh"
#include "strip.cuh"
#include "tile_sums.cuh"
#if HOLDS
#include "held_tile.cuh"
#elif SHARES_K
#include "cluster_sum.cuh"
#endif

// The first warp's work. It finds its first tile before it waits for anything.
WL_INLINE void feed_ring(Ring<STAGE_BYTES> ring, const OperandMaps& a_maps,
                         const OperandMaps& b_maps, const WgmmaFeed& feed, const TileGrid& bounds) {
  const bool multicasts = Releaser::feeders() > 1;
  const unsigned a_sharers = blocks_along_n(), b_sharers = blocks_along_m();
  if (GROUPED) wl_await_previous();
  const TileGrid grid = counted(bounds);
  Work work = GROUPED ? Work{} : locate_own(grid, Cluster::index());
  if (multicasts) Cluster::await();
  if (!GROUPED) wl_await_previous();
  if (!is_elected()) return;

  bool loads_a = true, loads_b = true;
  for (unsigned unit = Cluster::index(); unit < grid.units; unit += Cluster::count()) {
    if (GROUPED || unit != Cluster::index()) work = locate_own(grid, unit);
    const TileShare<TILE_M, A_ACROSS> a(a_maps, feed.a, work.row, work.item, Cluster::n(),
                                        a_sharers);
    const TileShare<TILE_N, B_ACROSS> b(b_maps, feed.b, work.column, work.b_item, Cluster::m(),
                                        b_sharers);
    WL_NO_UNROLL for (int step = work.first_step; step < work.first_step + work.steps; ++step) {
      ring.await_empty();
      barrier_expect(ring.full(), PLANES * ((loads_a ? a.bytes : 0) + (loads_b ? b.bytes : 0)));
      WL_UNROLL for (int plane = 0; plane < PLANES; ++plane) {
        const unsigned target = ring.data() + plane * PLANE_BYTES;
        const int k = SHORTENS && step + 1 == feed.last.steps ? feed.last.start
                                                              : (step * PLANES + plane) * STEP_K;
        if (loads_a) a.load(target, k, ring.full());
        if (loads_b) b.load(target + A_BYTES, k, ring.full());
      }
      ring.advance();
    }
    loads_a = !feed.a.stays, loads_b = !feed.b.stays;
  }
  // A block must not end while others may still arrive at its barriers.
  for (int i = 0; multicasts && i < feed.stages; ++i, ring.advance()) ring.await_empty();
}

// Stores a warp's strip, which starts at this row of the real product.
WL_INLINE void store_sums(const accumulator (&sums)[TILE_N / 2], const TileGrid& grid,
                          const Work& work, int row, const Scales& scales, OUTPUT_PARAMETERS) {
  const int lane = threadIdx.x % 32, column = work.column;
#if IS_COMPLEX
  // A lane's four sums in a block are the four real products of one complex element.
  const int r = row / 2 + lane / 4, safe_r = min(r, grid.m - 1);
  const int re = scales.of_row(work.item, safe_r, 0), im = scales.of_row(work.item, safe_r, 1);
  WL_UNROLL for (int first = 0; first < TILE_N / 8; first += 4) {
    output results[4];
    bool keep[4];
    WL_UNROLL for (int i = 0; i < 4; ++i) {
      const int j = column / 2 + (first + i) * 4 + lane % 4, safe_j = min(j, grid.n - 1);
      const int column_re = scales.of_column(work.item, safe_j, 0);
      const int column_im = scales.of_column(work.item, safe_j, 1);
      const float* four = sums + (first + i) * 4;
      const number sum =
          make_number(unscaled(four[0], re + column_re) - unscaled(four[3], im + column_im),
                      unscaled(four[1], re + column_im) + unscaled(four[2], im + column_re));
      keep[i] = r < grid.m && j < grid.n && !is_unsplit(re + column_re);
      results[i] = finish_output(sum, work.output_item, safe_r, safe_j, OUTPUT_ARGUMENTS);
    }
    WL_UNROLL for (int i = 0; i < 4; ++i) {
      const int j = column / 2 + (first + i) * 4 + lane % 4;
      if (keep[i]) *output_address(work.output_item, r, j, OUTPUT_ARGUMENTS) = results[i];
    }
  }
#else
  const auto value = [&](int block, int i, int r, int j, bool* keep) {
#if SPLIT
    const int exponent = scales.of_row(work.item, r) + scales.of_column(work.item, j);
    *keep = *keep && !is_unsplit(exponent);
    return unscaled(sums[4 * block + i], exponent);
#else
    // Without the addition, ptxas 13.0 serialises the products when a sum goes straight to 16 bits.
    return sums[4 * block + i] + (accumulator)0;
#endif
  };
  store_strip<TILE_N / 8>(bounded(grid, work), work.output_item, row + lane / 4,
                          column + lane % 4 * 2, value, OUTPUT_ARGUMENTS);
#endif
}

extern "C" __global__ void __launch_bounds__(128 + 128 * CONSUMERS, RESIDENT)
    wgmma_product(const __grid_constant__ OperandMaps a_maps,
                  const __grid_constant__ OperandMaps b_maps,
                  const __grid_constant__ TensorMap c_map, const TileGrid bounds,
                  const WgmmaFeed feed, const Scales exponents, const OperandScales scales,
                  OUTPUT_PARAMETERS) {
  extern __shared__ __align__(1024) unsigned char shared[];
  Ring<STAGE_BYTES> ring{shared_address(shared) + feed.ring_offset, (unsigned)feed.stages};
  const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);
  const bool multicasts = Releaser::feeders() > 1;

  if (warp == 1 && is_elected()) {
    prefetch_map(a_maps.whole), prefetch_map(b_maps.whole);
    prefetch_map(a_maps.edge), prefetch_map(b_maps.edge);
    if (A_ACROSS && TILE_M > 64) prefetch_map(a_maps.earlier);
    if (B_ACROSS && TILE_N > 64) prefetch_map(b_maps.earlier);
    if (BOX_STORES) prefetch_map(c_map);
  }
  ring.open(1, CONSUMERS * Releaser::feeders());
  if (multicasts) Cluster::arrive();

  if (warp < 4) {
#if FEEDER_REGISTERS
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(FEEDER_REGISTERS));
#endif
    if (warp == 0) {
      feed_ring(ring, a_maps, b_maps, feed, bounds);
    } else if (multicasts) {
      Cluster::await();
    }
#if SHARES_K
    wait_out_cluster_sum();
#endif
  } else {
#if FEEDER_REGISTERS
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(CONSUMER_REGISTERS));
#endif
    const int strip = (warp / 4 - 1) * 4 * ROW_BLOCKS + warp % 4;  // the first; any other is 4 on
    const Releaser release(ring.base);
    if (multicasts) Cluster::await();
    wl_await_previous();
    const TileGrid grid = counted(bounds);
    TileSums sums(release, grid, scales);
#if HOLDS
    HeldTile held[ROW_BLOCKS];
    WL_UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) {
      held[i].buffer = shared_address(shared) + (strip + 4 * i) * HELD_BUFFERS * HELD_BUFFER_BYTES;
      held[i].spare = held[i].buffer + HELD_BUFFER_BYTES;
    }
    const auto write_held = [&](auto between) {
      WL_UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) held[i].write(between, grid, c_map,
                                                                   OUTPUT_ARGUMENTS);
    };
    bool holding = false;
#endif
    for (unsigned unit = Cluster::index(); unit < grid.units; unit += Cluster::count()) {
      const Work work = locate_own(grid, unit);
      const int row = work.row + strip * 16;
      sums.start(work, row + threadIdx.x % 32 / 4);
      const bool ends_short = SHORTENS && work.first_step + work.steps == feed.last.steps;
      const int whole_steps = work.steps - ends_short;
      int done = 0;
      const auto take_stage = [&](auto multiply) {
        ring.await_full();
        const unsigned first = ring.base + done * STAGE_BYTES;
        multiply((feed.a.stays ? first : ring.data()) + strip / 4 * 64 * 128,
                 (feed.b.stays ? first : ring.data()) + A_BYTES, ring.empty(), done == 0);
        ring.advance();
        ++done;
      };
      const auto step = [&] { take_stage([&](auto... stage) { sums.step(stage...); }); };
#if HOLDS
      const auto step_if_any = [&] {
        if (done < whole_steps) step();
      };
      if (DEFERS && holding) write_held(step_if_any);
#endif
      WL_NO_UNROLL while (done < whole_steps) step();
#if SHORTENS
      if (ends_short) take_stage([&](auto... stage) { sums.short_step(stage..., feed.last); });
#endif
      sums.finish();

#if HOLDS
      WL_UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) {
        held[i].item = work.output_item, held[i].row = row + 64 * i, held[i].column = work.column;
        held[i].row_end = work.row_end;
        held[i].hold(sums.values[i], grid, OUTPUT_ARGUMENTS);
      }
      holding = true;
      // The buffers may lie in stages that other warpgroups are still reading.
      if (CONSUMERS > 1 && feed.ring_offset == 0)
        asm volatile("bar.sync 1, %0;" ::"n"(128 * CONSUMERS) : "memory");
      if (!DEFERS) write_held([] {});
#elif SHARES_K
      store_cluster_sum<TILE_N / 8, TILE_M / 16>(sums.values[0], shared, strip, grid,
                                                 work.output_item, row, work.column,
                                                 OUTPUT_ARGUMENTS);
      break;
#else
      WL_UNROLL for (int i = 0; i < ROW_BLOCKS; ++i)
          store_sums(sums.values[i], grid, work, row + 64 * i, exponents, OUTPUT_ARGUMENTS);
#endif
    }
#if HOLDS
    if (DEFERS && holding) write_held([] {});
    if (BOX_STORES) await_box_reads<0>();
#endif
  }
}
