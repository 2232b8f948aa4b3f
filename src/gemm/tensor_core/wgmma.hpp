#pragma once

#include <array>

#include "gemm/tensor_core/tiles.hpp"
#include "runtime/cuda/tensor_map.hpp"

namespace warploom::product::tensor_core {

/// The blocks of a cluster along each axis of the product.
struct ClusterShape {
  int m = 1, n = 1, k = 1;

  int blocks() const { return m * n * k; }
};

/// The settings of kernels/wgmma.cu that a plan chooses.
struct WgmmaTile {
  int m, n;
  ClusterShape cluster;
  int resident = 1;  ///< blocks on a multiprocessor

  static WgmmaTile of(const Config& config);
  Config config(int split) const;
};

/// kernels/wgmma.cu for one problem and tile, on the operands themselves or on their split pairs.
class WgmmaKernel {
 public:
  WgmmaKernel(const Problem& problem, const WgmmaTile& tile, bool on_pairs,
              const runtime::Capabilities& device);

  /// Whether the tile fits a multiprocessor, and each block of a cluster may have work.
  bool is_legal() const;

  /// The numbers of slices worth trying, 1 first.
  std::vector<int> splits_to_try() const;

  double seconds(int split, const tuning::Costs& costs) const;

  /// For a tile without a cluster: no cluster or split brings `seconds` below this.
  double least_seconds(const tuning::Costs& costs) const;

  runtime::KernelSpec spec() const;

  /// An operand for TMA: A or B itself, or the rows of its pairs.
  struct Source {
    Side side;
    const runtime::Buffer* buffer;
    Index offset_bytes;
  };
  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split, const Source& a,
              const Source& b, const ScaleTables& exponents, const Operands& operands) const;

 private:
  static constexpr int step_bytes = 128;  ///< of k, in each line of a stage

  /// One operand's part of a stage.
  struct Staging {
    bool across;
    int sharers;  ///< the blocks that have it in common
    int lines;
    int k_bytes;  ///< that a box has of each line

    int stored_lines() const { return across ? static_cast<int>(round_up(lines, 64)) : lines; }
    /// These are for a tile that has this many of its lines inside the matrix.
    TileShares shares(Index inside) const;
    int last_row_bytes(Index inside) const;
  };

  /// The maps of kernels/feeder.cuh.
  using OperandMaps = std::array<runtime::cuda::TensorMap, 3>;

  /// The blocks of 64 rows that one consumer sums.
  int row_blocks() const { return tile_.m == 256 ? 2 : 1; }
  int consumers() const { return tile_.m / 64 / row_blocks(); }
  int planes() const { return on_pairs_ ? 2 : 1; }
  /// The columns of one wgmma instruction.
  int product_n() const { return promotes_ && tile_.n == 256 ? 128 : tile_.n; }
  /// Each thread's, before any are handed over.
  int starting_registers() const { return 512 / ((consumers() + 1) * tile_.resident) / 8 * 8; }
  /// What each thread of the first warpgroup keeps; 0 if registers are not handed over.
  int feeder_registers() const;
  int consumer_registers() const;
  /// The registers that the sums leave a consumer's thread.
  int spare_registers() const;
  int held_buffers() const { return tile_.m > 128 ? 1 : 2; }
  int stage_bytes() const {
    return planes() * (a_.stored_lines() + b_.stored_lines()) * step_bytes;
  }
  /// Where the ring starts in shared memory, and its stages.
  std::pair<int, int> ring(int split) const;
  /// Whether an operand is so small that it stays in the ring from one tile to the next.
  bool stays(const Side& side, const Staging& staging, int split) const;
  /// Whether each cluster is launched for one unit of work.
  bool is_one_wave(int split) const { return tile_.cluster.k > 1 || tiles_ * split <= slots_; }
  /// In a step: the tensor cores' nominal cycles, and the rows that they read from shared memory.
  double tensor_cycles() const { return (on_pairs_ ? 3.0 : 1.0) * tile_.m * tile_.n / 32; }
  double shared_rows() const { return (on_pairs_ ? 3.0 : 1.0) * tile_.m / 64 * (64 + tile_.n); }
  /// Of the steps' products, those that a short last step leaves.
  double used_share() const;
  struct Waves;
  struct Traffic;
  Waves waves(int split, const tuning::Costs& costs) const;
  Traffic traffic(const Side& side, const Staging& staging, int split,
                  const tuning::Costs& costs) const;
  /// The rows that the cache serves in a step, and the cycles that a pair loses in sharing them.
  std::pair<double, double> merged_reads(const Traffic& a, const Traffic& b, const Waves& waves,
                                         const tuning::Costs& costs) const;
  double step_cycles(int split, const Waves& waves, const tuning::Costs& costs) const;
  double staying_cycles(int split, const Waves& waves, const tuning::Costs& costs) const;
  double memory_cycles(int split, const Waves& waves, const tuning::Costs& costs) const;
  double output_cycles(int split, const tuning::Costs& costs) const;
  /// The bytes of k that are the last step's own, in whole pieces of 16.
  int last_step_bytes() const;
  ShortStep short_step() const;
  OperandFeed operand_feed(const Side& side, const Staging& staging, int split) const;
  static OperandMaps operand_maps(runtime::Queue& queue, const Source& source,
                                  const Staging& staging, const OperandFeed& feed);
  runtime::cuda::TensorMap output_map(runtime::Queue& queue, const Operands& operands) const;

  const Problem& problem_;
  const runtime::Capabilities& device_;
  WgmmaTile tile_;
  bool on_pairs_;
  bool promotes_;  ///< each step's product is added in f32: kernels/tile_sums.cuh
  Staging a_, b_;
  TileShape shape_;  ///< what a cluster covers, in the problem's own elements
  Index tiles_;      ///< of that shape
  Index steps_;      ///< of all k
  Index slots_;      ///< the clusters that the device is expected to hold at once
  bool holds_;       ///< finished tiles pass through registers and buffers: kernels/held_tile.cuh
  bool defers_;      ///< and wait there, to be written during the next tile
  bool box_stores_;  ///< through TMA
  bool c_by_columns_;
};

/// The clusters of this many blocks that the device is expected to hold at once.
Index expected_clusters(int blocks, int resident, const runtime::Capabilities& device);

bool has_wgmma(const runtime::Capabilities& device);

/// Whether TMA can address a matrix with these strides.
bool has_box_strides(Index outer_bytes, Index batch_bytes);

/// Whether TMA can load an operand where it lies.
bool takes_box_loads(const Side& side);

}  // namespace warploom::product::tensor_core
