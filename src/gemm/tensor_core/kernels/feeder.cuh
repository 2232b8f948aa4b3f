// The loads of the wgmma kernel. The blocks of a cluster that lie along n have A's tile in common,
// and those along m B's. Each loads a share of a common tile, for all of them.
#ifndef WL_GEMM_FEEDER_CUH
#define WL_GEMM_FEEDER_CUH

#include "cluster.cuh"
#include "tiles.cuh"
#include "tma.cuh"

// One operand's tile is rows of 128 bytes: its lines, or if it lies ACROSS, its 64 of k, in a box
// for each 64 lines. A share is some of the rows of each box.
template <int LINES, bool ACROSS>
struct SharedTile {
  const TensorMap& map;
  const TileShares& shares;
  int first_row;
  unsigned short blocks;  // that have it in common; 0 for this one alone

  __device__ SharedTile(const TensorMap& map, const TileShares& shares, int share, unsigned blocks)
      : map(map),
        shares(shares),
        first_row(min(share * shares.rows, shares.last_start)),
        blocks(blocks & (blocks - 1) ? blocks : 0) {}

  // Calls use(offset in the tile, x, y, z) for each box of this block's share.
  template <class Use>
  __device__ __forceinline__ void for_each_box(int line, int k, int item, Use use) const {
    if constexpr (ACROSS) {
      WL_UNROLL for (int first = 0; first < LINES; first += 64) {
        if (first < shares.lines)
          use((first + first_row) * 128, line + first, k + first_row, item * shares.is_batched);
      }
    } else {
      use(first_row * 128, k, line + first_row, item * shares.is_batched);
    }
  }

  __device__ __forceinline__ void prefetch(int line, int k, int item) const {
    for_each_box(line, k, item, [&](int, int x, int y, int z) { prefetch_box(map, x, y, z); });
  }

  __device__ __forceinline__ void load(unsigned tile, int line, int k, int item,
                                       unsigned barrier) const {
    for_each_box(line, k, item, [&](int offset, int x, int y, int z) {
      if (blocks == 0) {
        load_box(tile + offset, map, x, y, z, barrier);
      } else {
        multicast_box(tile + offset, map, x, y, z, barrier, blocks);
      }
    });
  }
};

WL_INLINE unsigned blocks_along_m() {
  return ((1u << Cluster::size_m()) - 1) << Cluster::rank_of(0, Cluster::n(), Cluster::k());
}

WL_INLINE unsigned blocks_along_n() {
  unsigned blocks = 0;
  WL_NO_UNROLL for (unsigned n = 0; n < Cluster::size_n(); ++n) blocks |=
      1u << Cluster::rank_of(Cluster::m(), n, Cluster::k());
  return blocks;
}

// How a warpgroup tells the blocks that feed it that it has read a stage. A wgmma reads B once for
// all four warps, so when it has ended in one of them, any thread may speak for all.
struct Releaser {
  unsigned distance;  // from this block's barriers to those of the block that this thread tells
  bool tells;

  static __device__ int feeders() { return Cluster::size_m() + Cluster::size_n() - 1; }

  __device__ explicit Releaser(unsigned address) {
    const unsigned index = threadIdx.x % 128 / 16, other_n = index - Cluster::size_m();
    tells = threadIdx.x % 16 == 0 && index < feeders();
    const unsigned rank =
        index < Cluster::size_m()
            ? Cluster::rank_of(index, Cluster::n(), Cluster::k())
            : Cluster::rank_of(Cluster::m(), other_n + (other_n >= Cluster::n()), Cluster::k());
    distance = Cluster::address_in(tells ? rank : 0, address) - address;
  }

  __device__ __forceinline__ void operator()(unsigned barrier) const {
    asm volatile(
        "{ .reg .pred p; setp.ne.u32 p, %1, 0;"
        "  @p mbarrier.arrive.shared::cluster.b64 _, [%0]; }" ::"r"(barrier + distance),
        "r"((unsigned)tells)
        : "memory");
  }
};

#endif
