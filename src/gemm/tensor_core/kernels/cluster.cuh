// A block's place in its cluster, whose axes x, y and z run along m, n and k. A launch without
// clusters has clusters of one block.
#ifndef WL_GEMM_CLUSTER_CUH
#define WL_GEMM_CLUSTER_CUH

#define CLUSTER_REGISTER(name, source)            \
  static __device__ unsigned name() {             \
    unsigned value;                               \
    asm("mov.u32 %0, " source ";" : "=r"(value)); \
    return value;                                 \
  }

struct Cluster {
  CLUSTER_REGISTER(index, "%clusterid.x")
  CLUSTER_REGISTER(count, "%nclusterid.x")
  CLUSTER_REGISTER(m, "%cluster_ctaid.x")
  CLUSTER_REGISTER(size_m, "%cluster_nctaid.x")
  // The grid is one cluster high and deep.
  static __device__ unsigned n() { return blockIdx.y; }
  static __device__ unsigned size_n() { return gridDim.y; }
  static __device__ unsigned k() { return blockIdx.z; }
  static __device__ unsigned size_k() { return gridDim.z; }

  static __device__ unsigned rank_of(unsigned m, unsigned n, unsigned k) {
    return m + size_m() * (n + size_n() * k);
  }

  // An address of shared memory, as it is in the block of that rank.
  static __device__ unsigned address_in(unsigned rank, unsigned address) {
    asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(rank));
    return address;
  }

  // Every thread of the cluster meets here, at once or in two parts. Only the last form orders
  // memory.
  static __device__ void arrive() { asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory"); }
  static __device__ void await() { asm volatile("barrier.cluster.wait;" ::: "memory"); }
  static __device__ void meet() { arrive(), await(); }
  static __device__ void meet_with_stores() {
    asm volatile("barrier.cluster.arrive;\n barrier.cluster.wait;" ::: "memory");
  }
};

#endif
