// The loads of the wgmma kernel. The blocks of a cluster that lie along n have A's tile in common,
// and those along m B's. Each loads a share of a common tile, for all of them.
#ifndef WL_GEMM_FEEDER_CUH
#define WL_GEMM_FEEDER_CUH

#include "cluster.cuh"
#include "tiles.cuh"
#include "tma.cuh"

// This block's part of its cluster's unit of work.
WL_INLINE Work locate_own(const TileGrid& grid, unsigned unit) {
  Work work = locate(grid, unit);
  work.row = work.row * Cluster::size_m() + Cluster::m() * TILE_M;
  work.column = work.column * Cluster::size_n() + Cluster::n() * TILE_N;
  if (SHARES_K) {
    const unsigned start = work.steps * Cluster::k() / Cluster::size_k();
    work.first_step += start;
    work.steps = work.steps * (Cluster::k() + 1) / Cluster::size_k() - start;
  }
  return work;
}

// TMA takes three times as long to fill a line outside the matrix with zeros as to load one. So a
// tile's last box is no larger than it must be, and leaves the rest of its stage as it was. Rows of
// under 128 bytes still lie 128 apart.
struct OperandMaps {
  TensorMap whole, edge;  // for the last box of a whole tile, and of the last tile
  TensorMap earlier;      // for any boxes before that
};

// This block's share of one operand's tile. That is rows of 128 bytes: its lines, or if it lies
// ACROSS, its 64 of k, in a box for each 64 lines. A share is some of the rows of each box.
template <int LINES, bool ACROSS>
struct TileShare {
  const TensorMap *earlier, *last;
  int line, item, last_box, first_row, bytes;
  unsigned short blocks;  // that have the tile in common; 0 for this one alone

  // A tile wholly outside the matrix loads the last one again: the blocks that share it stay in
  // step only by waiting for each other's loads.
  __device__ TileShare(const OperandMaps& maps, const OperandFeed& feed, int first_line,
                       int own_item, int share, unsigned sharers) {
    const bool is_edge = first_line >= feed.edge_start;
    const TileShares shares = is_edge ? feed.edge : feed.whole;
    earlier = &maps.earlier, last = is_edge ? &maps.edge : &maps.whole;
    line = min(first_line, feed.edge_start), item = own_item * feed.is_batched;
    last_box = shares.last_box, bytes = shares.bytes;
    first_row = min(share * shares.rows, shares.last_start);
    blocks = sharers & (sharers - 1) ? sharers : 0;
  }

  __device__ __forceinline__ void load(unsigned tile, int k, unsigned barrier) const {
    WL_UNROLL for (int first = 0; first < (ACROSS ? LINES : 1); first += 64) {
      if (first > 0 && first > last_box) break;
      const TensorMap* map = ACROSS && first + 64 < LINES && first < last_box ? earlier : last;
      const unsigned target = tile + (first + first_row) * 128;
      const int x = ACROSS ? line + first : k, y = (ACROSS ? k : line) + first_row;
      if (blocks == 0) {
        load_box(target, *map, x, y, item, barrier);
      } else {
        multicast_box(target, *map, x, y, item, barrier, blocks);
      }
    }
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
