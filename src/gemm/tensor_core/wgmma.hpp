#pragma once

#include "gemm/tensor_core/tiles.hpp"
#include "runtime/cuda/tensor_map.hpp"

namespace warploom::product::tensor_core {

/// The parameters of kernels/wgmma.cu that a plan chooses.
struct WgmmaTile {
  int m, n;
  int cluster = 1;
  int resident = 1;  ///< blocks on a multiprocessor

  static WgmmaTile of(const Config& config);
  Config config(int split) const;
};

/// kernels/wgmma.cu for one problem and tile, on the operands themselves or on their split pairs.
class WgmmaKernel {
 public:
  WgmmaKernel(const Problem& problem, const WgmmaTile& tile, bool on_pairs,
              const runtime::Capabilities& device);

  /// Adds a candidate for each number of slices worth trying, if the tile suits the problem.
  void add_candidates(std::vector<Candidate>& candidates) const;

  double seconds(int split, const tuning::Costs& costs) const;

  runtime::KernelSpec spec() const;

  /// An operand for TMA: A or B itself, or the rows of its pairs.
  struct Source {
    Side side;
    const runtime::Buffer* buffer;
    Index offset_bytes;
  };
  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split, const Source& a,
              const Source& b, const ScaleTables& scales, const Operands& operands) const;

 private:
  /// What a cluster covers, in the problem's own elements.
  TileShape cluster_shape() const;
  /// The columns of B in a stage: where they are contiguous, they come in boxes of 64.
  Index loaded_columns() const { return b_across_ ? round_up(tile_.n, 64) : tile_.n; }
  runtime::cuda::TensorMap operand_map(runtime::Queue& queue, const Source& source, int lines,
                                       int shares) const;

  const Problem& problem_;
  const runtime::Capabilities& device_;
  WgmmaTile tile_;
  bool on_pairs_, tf32_, a_across_, b_across_;
  bool holds_;         ///< finished tiles wait in registers: kernels/held_tile.cuh
  bool box_stores_;    ///< and leave through TMA
  bool c_by_columns_;  ///< transposed
  int stages_;
  Index shared_bytes_;
};

bool has_wgmma(const runtime::Capabilities& device);

}  // namespace warploom::product::tensor_core
