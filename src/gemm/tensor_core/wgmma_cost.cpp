// The time that kernels/wgmma.cu takes.

#include <algorithm>

#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {

double WgmmaKernel::step_cycles(int split, double busy_units, double together,
                                const tuning::Costs& costs) const {
  const double products = on_pairs_ ? 3 : 1, busy_share = busy_units / device_.compute_units;
  const double multiplying =
      products * tile_.m * tile_.n / 32 *
      (costs["wgmma.product_factor"] + costs["wgmma.throttling"] * busy_share);
  const double reading =
      products * consumers() *
      ((64 * (tile_.n / product_n()) + tile_.n) * costs["wgmma.reading_cycles_per_row"] +
       costs["wgmma.issue_cycles"] / together);
  const auto requests = [&](const Side& side, const Staging& staging) {
    const Index pitch = on_pairs_ ? 0 : side.outer_stride() * side.element_bytes;
    return planes() * staging.own_rows() *
           (pitch % 128 == 0  ? 1
            : pitch % 32 == 0 ? costs["wgmma.sector_aligned_requests"]
                              : costs["wgmma.unaligned_requests"]);
  };
  const double requesting =
      (requests(left_side(problem_), a_) + requests(right_side(problem_), b_)) *
      (costs["wgmma.request_cycles"] + costs["wgmma.cache_cycles_per_request"] * busy_share);
  const double arriving = planes() * (a_.own_rows() * a_.sharers + b_.own_rows() * b_.sharers) *
                          costs["wgmma.arriving_cycles_per_row"];
  const double waiting = costs["wgmma.latency_cycles"] / ((ring(split).second - 1) * together);
  return overlap_times(overlap_times(multiplying, reading, costs),
                       std::max({requesting, arriving, waiting}), costs);
}

double WgmmaKernel::output_cycles(int split, const tuning::Costs& costs) const {
  const double elements = tile_.m * tile_.n, parts = is_complex(problem_.dtype) ? 2 : 1;
  if (holds_ && split == 1) {
    return static_cast<double>(tile_.m * round_up(tile_.n, 64)) *
           ((!box_stores_    ? costs["wgmma.held_row_cycles"]
             : c_by_columns_ ? costs["wgmma.held_column_box_cycles"]
                             : costs["wgmma.held_box_cycles"]) +
            (problem_.has_epilogue ? costs["store.epilogue_cycles"] : 0));
  }
  const double storing = elements / parts *
                         (store_cycles(problem_, split, costs) * costs["wgmma.store_factor"] +
                          (on_pairs_ ? costs["wgmma.unscaling_cycles"] : 0));
  if (tile_.cluster.k == 1) return storing;
  return costs["wgmma.cluster_sum_cycles"] +
         elements * costs["wgmma.cluster_sum_cycles_per_element"] + storing / tile_.cluster.k;
}

double WgmmaKernel::seconds(int split, const tuning::Costs& costs) const {
  const Index units = tiles_ * split;
  const auto rounds = static_cast<double>(ceil_div(units, slots_ / tile_.resident + (slots_ < 2)));
  const auto steps =
      static_cast<double>(ceil_div(ceil_div(problem_.k, shape_.k), Index{split} * tile_.cluster.k));
  const double busy_units = static_cast<double>(units * tile_.cluster.blocks()) / rounds;
  const double together = std::min<double>(tile_.resident, rounds);
  const double working = steps * step_cycles(split, busy_units, together, costs);
  const double output = output_cycles(split, costs);
  const bool hidden = defers_ && split == 1;
  const double tile =
      (hidden ? overlap_times(working, output, costs) : working + output / together) +
      costs["wgmma.tile_cycles"] / together;
  const double start = costs["wgmma.start_cycles"] +
                       (tile_.cluster.blocks() > 1 ? costs["wgmma.cluster_start_cycles"] : 0) +
                       (hidden ? output : 0);
  const double hertz = device_.clock_megahertz * 1e6;
  return start / hertz + overlap_times(rounds * tile / hertz,
                                       memory_seconds(problem_, split, device_, costs), costs);
}

}  // namespace warploom::product::tensor_core
