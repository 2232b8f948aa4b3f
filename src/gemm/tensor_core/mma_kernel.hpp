#pragma once

#include "gemm/tensor_core/tiles.hpp"

namespace warploom::product::tensor_core {

/// The parameters of kernels/mma.cu and mma_persistent.cu that a plan chooses.
struct MmaTile {
  int m, n, k, warp_m, warp_n;
  int depth = 4;         ///< the k of one f64 instruction
  int stages = 3;        ///< at most
  bool streams = false;  ///< the last round's tiles are shared out along k: kernels/stream.cuh

  int warps() const { return m / warp_m * (n / warp_n); }
  static MmaTile of(const Config& config);
  Config config(int split) const;
};

/// The multiply-adds that a multiprocessor does in a cycle with mma.sync; 0 where it is not used.
double mma_rate(const Problem& problem, const runtime::Capabilities& device);

/// One of the two mma.sync kernels, for one problem and tile.
class MmaKernel {
 public:
  enum class Kind : std::uint8_t {
    plain,
    persistent,
    repair,  ///< plain, for only the rows and columns that the splitting pass left
  };

  MmaKernel(const Problem& problem, const MmaTile& tile, Kind kind,
            const runtime::Capabilities& device);

  /// Adds a candidate for each number of slices worth trying, if the device can run the tile.
  void add_candidates(std::vector<Candidate>& candidates) const;

  double seconds(int split, const tuning::Costs& costs) const;

  runtime::KernelSpec spec() const;

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split,
              const ScaleTables& scales, const Operands& operands) const;

 private:
  /// How one operand's tile is copied, and how it lies in shared memory.
  struct Staging {
    bool across;
    int copy_bytes, pitch, bytes, copies;

    Staging(const Side& side, int lines, int depth);
  };

  TileShape shape() const { return {tile_.m, tile_.n, tile_.k}; }
  /// Whether copies go through registers.
  bool is_synchronous() const;
  /// The tiles that are shared out along k, and the blocks that share them.
  std::pair<Index, Index> streamed() const;
  Index stream_sum_bytes() const;
  Index stream_bytes() const;

  const Problem& problem_;
  const runtime::Capabilities& device_;
  MmaTile tile_;
  Kind kind_;
  Staging a_, b_;
  int threads_, resident_ = 1;
  Index shared_bytes_;
};

}  // namespace warploom::product::tensor_core
