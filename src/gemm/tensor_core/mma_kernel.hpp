#pragma once

#include "gemm/tensor_core/tiles.hpp"

namespace warploom::product::tensor_core {

/// The parameters of kernels/mma.cu and mma_persistent.cu that a plan chooses.
struct MmaTile {
  int m, n, k, warp_m, warp_n;
  int depth = 4;         ///< the k of one f64 instruction
  int stages = 3;        ///< at most
  bool streams = false;  ///< the last round's tiles are shared out along k: kernels/stream.cuh
  int resident = 1;      ///< blocks on a multiprocessor; for mma.cu, 1 leaves that to an estimate
  bool tma = false;      ///< copies by kernels/tma_copier.cuh
  bool shifts = false;   ///< unaligned rows are copied in aligned runs: kernels/thread_copier.cuh
  bool fitted = false;   ///< it suits only some sizes, so that few products share its kernel
  bool queues = false;   ///< blocks take tiles as they come free: kernels/tile_queue.cuh
  bool gangs = false;    ///< streaming blocks that have the larger operand in common keep together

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

  /// The numbers of slices worth trying; none if the device cannot run the tile.
  std::vector<int> splits_to_try() const;

  /// With the stages that fit.
  Candidate candidate(int split, double seconds) const;

  double seconds(int split, const tuning::Costs& costs) const;

  runtime::KernelSpec spec() const;

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split,
              const ScaleTables& scales, const Operands& operands) const;

 private:
  /// How one operand's tile is copied, and how it lies in shared memory.
  struct Staging {
    Side side;
    bool across, shifts;
    int inner, outer;  ///< the elements of a row, and the rows
    int copy_bytes, pitch, bytes, copies;

    Staging(const Side& operand, int lines, const MmaTile& tile);
    int lines() const { return across ? inner : outer; }
    Index tiles() const { return ceil_div(side.lines, lines()); }
  };

  /// The tiles that are shared out along k, and the blocks that share them.
  struct Streamed {
    Index tiles, gang, gangs;

    Index sets() const { return ceil_div(tiles, gang); }
    Index blocks() const { return gang * gangs; }
  };

  TileShape shape() const { return {tile_.m, tile_.n, tile_.k}; }
  bool is_persistent() const { return kind_ == Kind::persistent; }
  bool is_narrow() const { return item_size(problem_.dtype) <= 2; }
  bool can_copy(const Staging& staging) const;
  bool is_legal() const;
  /// The blocks that the device holds at once.
  Index slots() const { return Index{device_.compute_units} * resident_; }
  /// Whether the results pass through shared memory.
  bool stores_by_rows() const;
  /// Whether C's lines start inside sectors, and the stores are shifted to fill whole ones.
  bool fills_sectors() const;
  /// Whether copies go through registers.
  bool is_synchronous() const;
  /// Copies of under 16 bytes pass through the L1 cache, which is what shared memory leaves over.
  /// They are a fifth slower unless that is at least 32 KiB more than the least.
  bool passes_l1() const;
  Index shared_bytes_beside_l1() const { return device_.shared_bytes_per_unit - (32 << 10); }
  /// Whether a gang's tiles have A in common, and not B. Tiles are then taken row by row, which
  /// suits only a narrow output.
  bool gangs_share_a() const { return problem_.m > problem_.n && b_.tiles() <= 16; }
  Streamed streamed() const;
  TileGrid grid(int split) const;
  Index stream_sum_bytes() const;
  Index workspace_bytes() const;
  void add_operand_arguments(runtime::Arguments& arguments, runtime::Queue& queue,
                             const Operands& operands) const;
  void add_schedule(runtime::Arguments& arguments, const runtime::Buffer* workspace) const;

  // The parts of `seconds`, in mma_cost.cpp. `blocks` are those on a multiprocessor at once.
  double fetching_cycles(const Staging& staging, const tuning::Costs& costs) const;
  double edge_share(const Staging& staging) const;
  double step_cycles(double blocks, const tuning::Costs& costs) const;
  double waiting_cycles(const tuning::Costs& costs) const;
  double output_cycles(int split, const tuning::Costs& costs) const;
  double edge_cycles(double blocks, double output, const tuning::Costs& costs) const;
  double missed_bytes(const tuning::Costs& costs) const;
  double outrun_bytes(const tuning::Costs& costs) const;
  double straddling_share(const tuning::Costs& costs) const;
  double memory_cycles(int split, const tuning::Costs& costs) const;
  double contended_cycles(const tuning::Costs& costs) const;
  double stream_cycles(double step, double edge, double memory, const tuning::Costs& costs) const;

  const Problem& problem_;
  const runtime::Capabilities& device_;
  MmaTile tile_;
  Kind kind_;
  Staging a_, b_;
  int threads_, resident_ = 1;
  Index shared_bytes_;
};

}  // namespace warploom::product::tensor_core
