// The f32 product of a large A and a B of few columns, for sm_90a. One thread of the first
// warpgroup feeds a ring of stages through TMA, each with 32 of k: A's tile as it is, and the
// planes of B's pairs. Each other warpgroup owns 64 rows of the block's tile, which it splits in
// its registers. Two blocks of a cluster along m load a plane each, for both. With SHARES_K a
// cluster's blocks also split k, and then a block has only one tile.

#define CONSUMERS (TILE_M / 64)
#define A_BYTES (TILE_M * 128)
#define STAGE_BYTES (A_BYTES + 2 * PLANE_BYTES)
#define PREFETCHED_STEPS (512 / TILE_M)
#define PRODUCT_N TILE_N
#define PRODUCT_TYPES k8.f32.tf32.tf32

#include "cluster_sum.cuh"
#include "feeder.cuh"
#include "ring.cuh"
#include "thin_sums.cuh"

// The first row that a block loads. TMA is slow to fill rows outside the matrix with zeros, so the
// last tile moves up, by whole strips. Those that then lie in the tile before are not stored.
WL_INLINE int first_loaded_row(const TileGrid& grid, const Work& work) {
  return min(work.row, max((grid.m + 15) / 16 * 16 - TILE_M, 0));
}

// Calls use(offset in the stage, x, y) for each box of A in a step.
template <class Use>
WL_INLINE void for_each_a_box(int first_row, int step, Use use) {
  WL_UNROLL for (int first = 0; first < TILE_M; first += A_ACROSS ? 32 : TILE_M) {
    const int row = first_row + first, k = step * STEP_K;
    use(first * 128, A_ACROSS ? row : k, A_ACROSS ? k : row);
  }
}

WL_INLINE void load_steps(Ring<STAGE_BYTES>& ring, const Work& work, int first_row,
                          const TensorMap& a_map, int a_item, bool streams_a,
                          const TensorMap& b_map, const PairPlanes& planes) {
  WL_NO_UNROLL for (int step = work.first_step; step < work.first_step + work.steps; ++step) {
    ring.await_empty();
    barrier_expect(ring.full(), STAGE_BYTES);
    for_each_a_box(first_row, step, [&](int offset, int x, int y) {
      if (streams_a) {
        stream_box(ring.data() + offset, a_map, x, y, a_item, ring.full());
      } else {
        load_box(ring.data() + offset, a_map, x, y, a_item, ring.full());
      }
    });
    const int index = planes_index(planes, work.item, work.tile_n, step);
    const unsigned target = ring.data() + A_BYTES + Cluster::m() * PLANE_BYTES;
    if (Cluster::size_m() == 1) {
      load_box(target, b_map, 0, 0, index, ring.full());
    } else {
      multicast_box(target, b_map, 0, Cluster::m() * TILE_N, index, ring.full(), blocks_along_m());
    }
    ring.advance();
  }
}

extern "C" __global__ void __launch_bounds__(128 + 128 * CONSUMERS, 1)
    thin_product(const __grid_constant__ TensorMap a_map, const __grid_constant__ TensorMap b_map,
                 const TileGrid grid, const StridedLines a, const PairPlanes planes, int stages,
                 int streams_a, OUTPUT_PARAMETERS) {
  extern __shared__ __align__(1024) unsigned char shared[];
  Ring<STAGE_BYTES> ring{shared_address(shared), (unsigned)stages};
  const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);
  const bool multicasts = Cluster::size_m() > 1, a_is_batched = a.batch_stride != 0;

  if (threadIdx.x == 32) {
    prefetch_map(a_map);
    prefetch_map(b_map);
  }
  ring.open(1, CONSUMERS * Cluster::size_m());
  if (multicasts) Cluster::meet();

  if (warp < 4) {
#if FEEDER_REGISTERS
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(FEEDER_REGISTERS));
#endif
    if (warp == 0 && is_elected()) {
      // Memory would idle while B is split.
      const Work first = locate_own(grid, Cluster::index());
      WL_NO_UNROLL for (int i = 0; i < min(PREFETCHED_STEPS, first.steps); ++i) {
        for_each_a_box(first_loaded_row(grid, first), first.first_step + i, [&](int, int x, int y) {
          prefetch_box(a_map, x, y, first.item * a_is_batched);
        });
      }
      wl_await_previous();
      for (unsigned unit = Cluster::index(); unit < grid.units; unit += Cluster::count()) {
        const Work work = locate_own(grid, unit);
        load_steps(ring, work, first_loaded_row(grid, work), a_map, work.item * a_is_batched,
                   streams_a, b_map, planes);
      }
      // A block must not end while others may still arrive at its barriers.
      for (int i = 0; multicasts && i < stages; ++i, ring.advance()) ring.await_empty();
    }
    if (SHARES_K) wait_out_cluster_sum();
  } else {
#if FEEDER_REGISTERS
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(CONSUMER_REGISTERS));
#endif
    const int strip = warp - 4, lane = threadIdx.x % 32;
    const Releaser release(ring.base);
    const FragmentReader fragments(strip);
    wl_await_previous();
    for (unsigned unit = Cluster::index(); unit < grid.units; unit += Cluster::count()) {
      const Work work = locate_own(grid, unit);
      float sums[TILE_N / 2] = {}, parts[STEP_SUMS][TILE_N / 2];
      WL_NO_UNROLL for (int step = 0; step < work.steps; ++step, ring.advance()) {
        float values[16];
        ring.await_full();
        fragments.read(values, ring.data());
        multiply_pairs(parts, values, ring.data() + A_BYTES);
        products_await<0>();
        release(ring.empty());
        add_parts(sums, parts);
      }

      const int loaded_row = first_loaded_row(grid, work) + strip * 16;
      const int row = loaded_row < work.row ? grid.m : loaded_row;
      finish_sums(sums, a, planes, grid, work, row + lane / 4);
#if SHARES_K
      store_cluster_sum<TILE_N / 8, TILE_M / 16>(sums, shared, strip, grid, work.output_item, row,
                                                 work.column, OUTPUT_ARGUMENTS);
      break;
#else
      const auto value = [&](int block, int i, int, int, bool*) { return sums[4 * block + i]; };
      store_strip<TILE_N / 8>(grid, work.output_item, row + lane / 4, work.column + lane % 4 * 2,
                              value, OUTPUT_ARGUMENTS);
#endif
    }
  }
}
