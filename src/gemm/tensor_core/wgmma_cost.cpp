// The time that kernels/wgmma.cu takes. Cycles are those of the device's highest clock.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {
namespace {

/// The time of things that go on at once: their 8-norm, which is a little over the longest.
template <class... Times>
double bottleneck(Times... times) {
  const auto square = [](double x) { return x * x; };
  return std::sqrt(std::sqrt(std::sqrt((square(square(square(times))) + ...))));
}

/// One of three values, by whether rows of this pitch start on 64 bytes, a sector, or neither.
double by_alignment(Index pitch, double on_sector, double off_sector) {
  return pitch % 64 == 0 ? 1 : pitch % 32 == 0 ? on_sector : off_sector;
}

}  // namespace

/// How the units of work fill the device.
struct WgmmaKernel::Waves {
  double turns;        ///< the tiles of the busiest multiprocessor
  double together;     ///< the blocks that it holds at once
  double busy_share;   ///< of all multiprocessors
  double efficiency;   ///< the share of the clusters' turns that have work
  double early_share;  ///< of the blocks, that find room while the previous kernel still runs
};

/// What one block loads of an operand in a step, in rows of 128 bytes.
struct WgmmaKernel::Traffic {
  double boxes, requests, cache_reads, arrivals;
};

WgmmaKernel::Waves WgmmaKernel::waves(int split, const tuning::Costs& costs) const {
  const Index units = tiles_ * split, rounds = ceil_div(units, slots_);
  const double clusters = static_cast<double>(units) / static_cast<double>(rounds);
  const double load = clusters * tile_.cluster.blocks() / device_.compute_units;
  const double together = load > 1 ? 2 : 1;
  // Blocks that start early may land two to a multiprocessor while others stand idle.
  const double crowding = tile_.resident > together ? costs["wgmma.crowding"] * load * load : 0;
  const auto slots = static_cast<double>(slots_);
  return {static_cast<double>(rounds) * together * (1 + crowding), together, load / together,
          clusters / std::min(slots, static_cast<double>(units)),
          std::clamp(slots / clusters - 1, 0.0, 1.0)};
}

WgmmaKernel::Traffic WgmmaKernel::traffic(const Side& side, const Staging& staging,
                                          const tuning::Costs& costs) const {
  const Index lines = side.lines * (is_complex(problem_.dtype) ? 2 : 1);
  const TileShares shares = staging.shares(std::min<Index>(lines, staging.lines));
  const double boxes = planes() * (staging.across ? shares.lines / 64 : 1),
               rows = boxes * shares.rows;
  Index pitch = on_pairs_ ? 0 : side.outer_stride() * side.element_bytes;
  if (staging.across && lines > staging.lines) pitch = std::gcd(pitch, Index{2} * staging.lines);
  // Filling with zeros is slow: past the end of k, and in the part of a box that has no lines.
  const double zeros =
      (1 - static_cast<double>(side.k) / static_cast<double>(round_up(side.k, shape_.k))) +
      (staging.across && lines % 64 != 0 ? 32 / static_cast<double>(round_up(lines, 64)) : 0);
  return {
      boxes,
      rows * (by_alignment(pitch, costs["wgmma.requests_on_sector"],
                           costs["wgmma.requests_off_sector"]) +
              zeros * costs["wgmma.requests_for_zeros"]),
      rows * by_alignment(pitch, costs["wgmma.reads_on_sector"], costs["wgmma.reads_off_sector"]),
      rows * staging.sharers * by_alignment(pitch, 1, costs["wgmma.arrivals_off_sector"])};
}

double WgmmaKernel::step_cycles(int split, const Waves& waves, const tuning::Costs& costs) const {
  const Traffic a = traffic(left_side(problem_), a_, costs),
                b = traffic(right_side(problem_), b_, costs);
  const double products = on_pairs_ ? 3 : 1, cache_reads = a.cache_reads + b.cache_reads;
  const double tensor_cycles = products * tile_.m * tile_.n / 32;
  const double shared_rows = products * consumers() * (64 * (tile_.n / product_n()) + tile_.n);
  const double loading = (a.requests + b.requests) * costs["wgmma.request_cycles"] +
                         (a.boxes + b.boxes) * costs["wgmma.box_cycles"];
  // A warpgroup that adds up each step leaves the tensor cores to the others meanwhile.
  const double promoting =
      promotes_ ? (3.0 * tile_.n + 150 * (tile_.n / product_n())) / waves.together : 0;
  return bottleneck(
      tensor_cycles * costs["wgmma.tensor_factor"], promoting,
      shared_rows * costs["wgmma.shared_row_cycles"], loading,
      (a.arrivals + b.arrivals) * costs["wgmma.arrival_cycles"],
      cache_reads * waves.busy_share * costs["wgmma.cache_read_cycles"],
      (costs["wgmma.latency_cycles"] + loading) / ((ring(split).second - 1) * waves.together),
      waves.busy_share * (tensor_cycles * costs["wgmma.tensor_power"] +
                          shared_rows * costs["wgmma.shared_row_power"] +
                          cache_reads * costs["wgmma.cache_read_power"]));
}

double WgmmaKernel::output_cycles(int split, const tuning::Costs& costs) const {
  const double elements = tile_.m * tile_.n, parts = is_complex(problem_.dtype) ? 2 : 1;
  if (holds_ && split == 1) {
    const MatrixStrides& c = problem_.c;
    const Index pitch = c_by_columns_ ? c.column_stride : std::gcd(c.row_stride, Index{tile_.n});
    return static_cast<double>(tile_.m * round_up(tile_.n, 64)) *
           ((!box_stores_    ? costs["wgmma.held_row_cycles"]
             : c_by_columns_ ? costs["wgmma.held_column_box_cycles"]
                             : costs["wgmma.held_box_cycles"]) *
                by_alignment(2 * pitch, 1, costs["wgmma.stores_off_sector"]) +
            (problem_.has_epilogue ? costs["store.epilogue_cycles"] : 0));
  }
  const double storing = elements / parts *
                         (store_cycles(problem_, split, costs) * costs["wgmma.store_factor"] +
                          (on_pairs_ ? costs["wgmma.unscaling_cycles"] : 0));
  if (tile_.cluster.k == 1) return storing;
  const double sent = elements * (1 - 1.0 / tile_.cluster.k);
  return costs["wgmma.cluster_sum_cycles"] + sent * costs["wgmma.cluster_sum_cycles_per_element"] +
         storing / tile_.cluster.k;
}

double WgmmaKernel::seconds(int split, const tuning::Costs& costs) const {
  const Waves filled = waves(split, costs);
  const auto steps =
      static_cast<double>(ceil_div(ceil_div(problem_.k, shape_.k), Index{split} * tile_.cluster.k));
  const double summing = steps * step_cycles(split, filled, costs),
               output = output_cycles(split, costs);
  const double exposed =
      output * (defers_ && split == 1 ? costs["wgmma.deferred_output_share"] : 1 / filled.together);
  const double later_tile = bottleneck(summing + exposed + costs["wgmma.tile_cycles"], output,
                                       costs["wgmma.least_tile_cycles"] / filled.together);
  const double hertz = device_.clock_megahertz * 1e6;
  const double working = summing + (filled.turns - 1) * later_tile + costs["wgmma.ramp_cycles"];
  const double memory = memory_seconds(problem_, split, device_, costs) * hertz *
                        (1 + costs["wgmma.imbalance"] * (1 - filled.efficiency));
  const double start =
      costs["wgmma.start_cycles"] +
      (1 - filled.early_share) *
          (costs["wgmma.late_start_cycles"] + consumers() * costs["wgmma.warpgroup_start_cycles"] +
           (tile_.cluster.blocks() > 1 ? costs["wgmma.cluster_start_cycles"] : 0));
  const auto cube = [](double x) { return x * x * x; };
  return (start + std::cbrt(cube(working) + cube(memory)) + output) / hertz;
}

}  // namespace warploom::product::tensor_core
