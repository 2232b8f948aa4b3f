// The time that kernels/mma.cu and mma_persistent.cu take.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "gemm/tensor_core/mma_kernel.hpp"

namespace warploom::product::tensor_core {

// In one step, by the average tile. Lines outside the matrix are filled with zeros.
double MmaKernel::fetching_cycles(const Staging& staging, const tuning::Costs& costs) const {
  const Side& side = staging.side;
  const int tile_lines = staging.lines();
  const double lines = ratio_of(side.lines, staging.tiles());
  double bytes =
      (lines + (tile_lines - lines) * costs["mma.filling_factor"]) * tile_.k * side.element_bytes;
  if (side.outer_stride() * side.element_bytes % 128 != 0) {
    const int boxes = tile_.tma ? staging.copies / staging.outer : 1;
    bytes += (staging.across ? tile_.k : lines) * boxes * costs["mma.unaligned_row_bytes"];
  }
  return bytes *
         (tile_.tma ? costs["mma.box_cycles_per_byte"] : costs["mma.fetching_cycles_per_byte"]);
}

// Of the steps, those that reach past the matrix, and so check each copy.
double MmaKernel::edge_share(const Staging& staging) const {
  return 1 - ratio_of(staging.side.lines / staging.lines(), staging.tiles()) *
                 ratio_of(problem_.k / tile_.k, ceil_div(problem_.k, tile_.k));
}

double MmaKernel::step_cycles(double blocks, const tuning::Costs& costs) const {
  const double warps_per_core = blocks * tile_.warps() / 4;
  const double multiplying =
      blocks * tile_.m * tile_.n * tile_.k / mma_rate(problem_, device_) *
      (warps_per_core > 1 ? 1 : (1 + costs["mma.lone_warp_share"]) / warps_per_core);

  // The parts of a c128 in A are read apart, and each read takes as long as both would.
  const int a_reads = problem_.dtype == DType::c128 ? 2 : 1;
  const double fragment_bytes =
      tile_.warps() * (a_reads * tile_.warp_m + tile_.warp_n) * tile_.k * a_.side.element_bytes;
  const bool crowds_l1 =
      passes_l1() && resident_ * (shared_bytes_ + 1024) > shared_bytes_beside_l1();
  double copying = 0, crowding = 0, feeding = 0;
  for (const Staging* staging : {&a_, &b_}) {
    if (tile_.tma) break;
    const double checking = is_narrow() ? edge_share(*staging) * costs["mma.edge_copy_cycles"] : 0;
    copying += staging->copies * (checking + (staging->shifts ? costs["mma.shift_cycles"]
                                                              : costs["mma.copy_cycles"]));
    if (is_persistent()) feeding += staging->copies * costs["mma.feeding_cycles"];
    if (crowds_l1 && staging->copy_bytes < 16)
      crowding += staging->copies * staging->copy_bytes * costs["mma.crowded_cycles_per_byte"];
  }
  const bool widens = real_dtype(problem_.dtype) == DType::f32;
  const double shared_memory = fragment_bytes * (widens ? costs["mma.widening_cycles_per_byte"]
                                                        : costs["mma.reading_cycles_per_byte"]) +
                               copying;

  // The more warps share a tensor core, the less it idles while one of them stalls.
  const double stall =
      is_persistent() ? costs["mma.persistent_stall_cycles"]
      : is_narrow() ? costs["mma.stall_cycles"] + copying * costs["mma.narrow_copying_stall_share"]
                    : copying * costs["mma.copying_stall_share"];
  const double working = std::max(multiplying, blocks * shared_memory) +
                         blocks * (shared_memory * costs["mma.exposed_reading_share"] + crowding +
                                   feeding + stall * 2 / std::max(warps_per_core, 1.0));
  const double fetching = blocks * (fetching_cycles(a_, costs) + fetching_cycles(b_, costs));
  return overlap_times(overlap_times(working, fetching, costs), waiting_cycles(costs), costs);
}

// For the copies of one step.
double MmaKernel::waiting_cycles(const tuning::Costs& costs) const {
  if (is_synchronous()) return costs["mma.synchronous_latency_cycles"];
  // Of the tiles that read the same bytes, only the first waits for memory.
  const double first_share =
      (ratio_of(tile_.m, b_.tiles()) + ratio_of(tile_.n, a_.tiles())) / (tile_.m + tile_.n);
  const double from_memory = caching_of(problem_, device_, costs)
                                 .blend(0, first_share * costs["mma.memory_latency_cycles"]);
  // Only a persistent block loads past the end of its tile.
  if (is_persistent())
    return (costs["mma.persistent_latency_cycles"] + from_memory) / (tile_.stages - 1);
  return (costs["mma.latency_cycles"] + from_memory) /
         static_cast<double>(std::min<Index>(tile_.stages - 1, ceil_div(problem_.k, tile_.k)));
}

// A multiprocessor's time for the stores of one tile.
double MmaKernel::output_cycles(int split, const tuning::Costs& costs) const {
  const double inside = ratio_of(problem_.m * problem_.n, a_.tiles() * b_.tiles());
  const double storing = stores_by_rows() && split == 1
                             ? 0
                             : store_cycles(problem_, split, costs) * costs["mma.store_factor"];
  return inside * storing + (is_narrow() ? tile_.m * tile_.n * costs["mma.finishing_cycles"] : 0);
}

// What a round of tiles takes besides its steps.
double MmaKernel::edge_cycles(double blocks, double output, const tuning::Costs& costs) const {
  // A warp stores its own part piece by piece, however few warps there are.
  const double each = !is_narrow()      ? costs["mma.warp_store_cycles"]
                      : is_persistent() ? costs["mma.narrow_warp_store_cycles"]
                                        : 0;
  const double own_part = tile_.warp_m * tile_.warp_n * each *
                          (is_complex(problem_.dtype) ? 2 : 1) *
                          (store_width(problem_) == 1 ? costs["mma.single_store_factor"] : 1);
  if (is_persistent()) {
    const double narrowed =
        real_dtype(problem_.dtype) == DType::f32 ? blocks * tile_.m * tile_.n : 0;
    return costs["mma.persistent_tile_cycles"] + own_part +
           narrowed * costs["mma.narrowing_cycles"];
  }
  // Only other blocks hide the wait for a tile's first step.
  const double first_step = (a_.copies + b_.copies) * costs["mma.first_copy_cycles"] / blocks;
  const double others = is_narrow() ? costs["mma.further_stores"] * (blocks - 1) : 0;
  return costs["mma.tile_cycles"] + first_step +
         own_part * (1 + costs["mma.lone_block_stores"] / blocks) + output * (1 + others);
}

// Blocks that start as room comes free are out of step, so those that share the larger operand do
// not all find it in the cache.
double MmaKernel::missed_bytes(const tuning::Costs& costs) const {
  const auto [larger, other] = problem_.m >= problem_.n ? std::tie(a_, b_) : std::tie(b_, a_);
  return static_cast<double>(larger.side.bytes()) * (1 - ratio_of(1, other.tiles())) *
         (real_dtype(problem_.dtype) == DType::f32 ? costs["mma.widened_misses"]
                                                   : costs["mma.misses"]);
}

// Over a long slice of k, a block whose tile is short runs so far ahead of the others that the
// cache no longer holds what they have in common.
double MmaKernel::outrun_bytes(const tuning::Costs& costs) const {
  const double lasting = ratio_of(a_.side.bytes() + b_.side.bytes(), device_.cache_bytes);
  const auto again = [&](const Staging& shared, const Staging& readers) {
    if (readers.tiles() == 1) return 0.0;
    const double shortness =
        ratio_of(readers.tiles() * readers.lines() - readers.side.lines, tile_.m + tile_.n);
    return static_cast<double>(shared.side.bytes()) *
           std::min(1.0, lasting * shortness * costs["mma.outrunning_rate"]);
  };
  return (again(a_, b_) + again(b_, a_)) * costs["mma.outrun_misses"];
}

// Of the output, what is moved again because stores fill sectors only in part.
double MmaKernel::straddling_share(const tuning::Costs& costs) const {
  if (!breaks_sectors(problem_)) return 0;
  if (fills_sectors()) {
    return costs["mma.line_end_elements"] /
           (problem_.c.column_stride == 1 ? tile_.warp_n : tile_.warp_m);
  }
  return is_narrow() || is_complex(problem_.dtype) ? costs["mma.straddling_writes"]
                                                   : costs["mma.real_straddling_writes"];
}

// For the whole product.
double MmaKernel::memory_cycles(int split, const tuning::Costs& costs) const {
  // Memory is slower in runs shorter than a few cache lines.
  const double run_bytes = (problem_.m >= problem_.n ? a_ : b_).inner * a_.side.element_bytes;
  const double once =
      memory_seconds(problem_, split, device_, costs) *
      (1 + (problem_.k > tile_.k ? costs["mma.run_overhead_bytes"] / run_bytes : 0));
  const auto rereads = [](const Side& side, Index readers) {
    return static_cast<double>(side.lines * side.k * side.element_bytes) *
           static_cast<double>(readers - 1);
  };
  const double again = static_cast<double>(problem_.batch) *
                       (rereads(a_.side, b_.tiles()) + rereads(b_.side, a_.tiles()));
  const Staging& along = problem_.c.column_stride == 1 ? b_ : a_;
  const Index written_run = along.lines() * static_cast<Index>(item_size(problem_.output_dtype));
  const double rewriting =
      straddling_share(costs) +
      (along.tiles() > 1 ? costs["mma.store_overhead_bytes"] / static_cast<double>(written_run)
                         : 0);
  const double missed = !is_persistent() ? missed_bytes(costs)
                        : split > 1      ? outrun_bytes(costs)
                                         : 0;
  const double extra_bytes =
      again * costs["mma.rereading_share"] + missed +
      (split == 1 ? rewriting * static_cast<double>(output_bytes(problem_)) : 0);
  // Tiles that are dealt out beforehand wait for the multiprocessor that memory serves worst.
  // Over a long output the blocks also drift apart, and their writes scatter.
  const double lasting = std::min(1.0, ratio_of(output_bytes(problem_), 8 * device_.cache_bytes));
  const double drifting = tile_.queues ? 0 : lasting * costs["mma.drifting_writes"];
  const double unevenness = is_persistent() ? costs["mma.persistent_memory_factor"] + drifting : 1;
  return unevenness * (once + extra_bytes / device_.bytes_per_second) * device_.clock_megahertz *
         1e6;
}

// Where all tiles read one operand, they queue at the few slices of the cache that have each part.
double MmaKernel::contended_cycles(const tuning::Costs& costs) const {
  const auto queueing = [&](const Staging& staging, Index readers) {
    const Side& side = staging.side;
    if (staging.copy_bytes < 16 || side.items > 1) return 0.0;
    const bool is_aligned = side.outer_stride() * side.element_bytes % 128 == 0;
    return static_cast<double>(readers * problem_.batch) *
           (tile_.tma ? costs["mma.contended_box_cycles"] : costs["mma.contended_cycles"]) *
           (is_aligned ? 1 : costs["mma.unaligned_contention"]);
  };
  return std::max(queueing(a_, b_.tiles()), queueing(b_, a_.tiles()));
}

// The round that is shared out along k.
double MmaKernel::stream_cycles(double step, double edge, double memory,
                                const tuning::Costs& costs) const {
  const Streamed shared = streamed();
  const double share = ratio_of(shared.sets(), shared.gangs);
  const auto steps = static_cast<double>(ceil_div(problem_.k, tile_.k));
  // A block shares its reads only with those that are at the same k, as at either end of a tile.
  const auto lone_bytes = [&](const Staging& staging, Index readers, Index gang) {
    const double together =
        share * std::max(1 - costs["mma.stream_lone_readers"] / ratio_of(readers, gang), 0.0);
    return ratio_of(staging.bytes, gang) * (1 - together) *
           std::min(1.0, ratio_of(staging.side.bytes(), device_.cache_bytes));
  };
  const bool shares_a = gangs_share_a();
  const double rereading = static_cast<double>(shared.tiles) * steps *
                           (lone_bytes(a_, b_.tiles(), shares_a ? shared.gang : 1) +
                            lone_bytes(b_, a_.tiles(), shares_a ? 1 : shared.gang)) *
                           costs["mma.stream_rereading"] / device_.bytes_per_second *
                           device_.clock_megahertz * 1e6;
  const double sum_bytes = resident_ * ratio_of(stream_sum_bytes(), shared.blocks());
  const double exchange =
      costs["mma.exchange_cycles"] + sum_bytes * costs["mma.exchange_cycles_per_byte"];
  return overlap_times(share * steps * step * costs["mma.stream_factor"] + edge,
                       std::max(memory, rereading), costs) +
         exchange * (costs["mma.exchanges"] + std::ceil(1 / share - 1));
}

double MmaKernel::seconds(int split, const tuning::Costs& costs) const {
  const auto steps = static_cast<double>(ceil_div(ceil_div(problem_.k, tile_.k), split));
  const Index units = count_tiles(problem_, shape()) * split;
  const double memory_per_unit = memory_cycles(split, costs) / static_cast<double>(units);
  const double output = output_cycles(split, costs);
  const Index smaller_bytes = std::min(problem_.m, problem_.n) * problem_.k * a_.side.element_bytes;
  const double queueing = !tile_.queues                         ? 1
                          : smaller_bytes > device_.cache_bytes ? costs["mma.large_queue_factor"]
                                                                : costs["mma.queue_factor"];
  const auto round_of = [&](Index count) {
    const auto blocks = static_cast<double>(ceil_div(count, device_.compute_units));
    const double working = steps * step_cycles(blocks, costs) + edge_cycles(blocks, output, costs);
    return overlap_times(working * queueing,
                         std::max(static_cast<double>(count) * memory_per_unit, blocks * output),
                         costs);
  };

  const Index full_rounds = units / slots(), rest = units % slots();
  double cycles = is_persistent() ? output : 0;
  if (full_rounds > 0) cycles += static_cast<double>(full_rounds) * round_of(slots());
  if (tile_.streams) {
    cycles += stream_cycles(step_cycles(resident_, costs), edge_cycles(resident_, output, costs),
                            static_cast<double>(rest) * memory_per_unit, costs);
  } else if (rest > 0) {
    cycles += round_of(rest);
  }
  const Index first_round = std::min(units, slots());
  const auto together = static_cast<double>(ceil_div(first_round, device_.compute_units));
  if (is_persistent()) {
    // The blocks all start by loading, so at first memory and the products take turns.
    cycles += costs["mma.in_step_share"] / std::sqrt(steps) *
              std::min(steps * step_cycles(together, costs),
                       static_cast<double>(first_round) * memory_per_unit);
  } else {
    cycles += costs["mma.last_output_factor"] * together * output;
  }
  cycles = std::hypot(cycles, contended_cycles(costs));
  return cycles / (device_.clock_megahertz * 1e6);
}

}  // namespace warploom::product::tensor_core
