// Adds up a tile whose k is split among the blocks along a cluster's z axis. A warp's strip is cut
// into pieces of 16 columns, which those blocks own in turn. Each sends its sums to the owner's
// shared memory, and the owner adds them in the order of k and stores them.
#ifndef WL_GEMM_CLUSTER_SUM_CUH
#define WL_GEMM_CLUSTER_SUM_CUH

#include "cluster.cuh"
#include "strip.cuh"

// One block's 8 sums in each lane, in two runs of 16 bytes.
#define SUM_PIECE_BYTES 1024

// The threads that hold no sums must call this meanwhile.
WL_INLINE void wait_out_cluster_sum() {
  Cluster::meet();
  Cluster::meet_with_stores();
}

// The strip is one of STRIPS, and its corner is at (row, column). `space` must have room for STRIPS
// times BLOCKS / 2 pieces, rounded up to a multiple of the blocks, and is overwritten once every
// thread of the cluster has come here.
template <int BLOCKS, int STRIPS>
WL_INLINE void store_cluster_sum(const number (&sums)[4 * BLOCKS], unsigned char* space, int strip,
                                 const TileGrid& grid, int item, int row, int column,
                                 OUTPUT_PARAMETERS) {
  struct __align__(16) Run {
    number values[4];
  };
  const unsigned lane = threadIdx.x % 32, blocks = Cluster::size_k();
  const unsigned start = strip * SUM_PIECE_BYTES + lane * 16, layer = STRIPS * SUM_PIECE_BYTES;
  const unsigned first_owner = strip % blocks;
  Cluster::meet();

  unsigned owner = first_owner, place = start + Cluster::k() * layer;
  WL_UNROLL for (int piece = 0; piece < BLOCKS / 2; ++piece) {
    const unsigned target = Cluster::address_in(Cluster::rank_of(Cluster::m(), Cluster::n(), owner),
                                                shared_address(space) + place);
    WL_UNROLL for (int half = 0; half < 2; ++half) {
      const number* run = sums + 8 * piece + 4 * half;
      const auto bits = [&](int i) { return *(const unsigned*)&run[i]; };
      if (owner == Cluster::k()) {
        *(Run*)(space + place + 512 * half) = {run[0], run[1], run[2], run[3]};
      } else {
        asm volatile("st.shared::cluster.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(target + 512 * half),
                     "r"(bits(0)), "r"(bits(1)), "r"(bits(2)), "r"(bits(3))
                     : "memory");
      }
    }
    owner = owner + 1 == blocks ? 0 : owner + 1;
    if (owner == first_owner) place += blocks * layer;
  }
  Cluster::meet_with_stores();

  const unsigned char* source = space + start;
  unsigned piece = Cluster::k() - first_owner + (Cluster::k() < first_owner ? blocks : 0);
  WL_NO_UNROLL for (; piece < BLOCKS / 2; piece += blocks) {
    number totals[8] = {};
    _Pragma("unroll 2") for (unsigned block = 0; block < blocks; ++block, source += layer) {
      const Run runs[2] = {*(const Run*)source, *(const Run*)(source + 512)};
      WL_UNROLL for (int i = 0; i < 8; ++i) totals[i] += runs[i / 4].values[i % 4];
    }
    const auto value = [&](int block, int i, int, int, bool*) { return totals[4 * block + i]; };
    store_strip<2>(grid, item, row + lane / 4, column + piece * 16 + lane % 4 * 2, value,
                   OUTPUT_ARGUMENTS);
  }
}

#endif
