// The time that kernels/mma.cu and mma_persistent.cu take.

#include <algorithm>
#include <cmath>

#include "gemm/tensor_core/mma_kernel.hpp"

namespace warploom::product::tensor_core {

// In one step, by the average tile. Lines outside the matrix are filled with zeros.
double MmaKernel::fetched_bytes(const Staging& staging, const tuning::Costs& costs) const {
  const Side& side = staging.side;
  const int tile_lines = staging.across ? staging.inner : staging.outer;
  const double lines =
      static_cast<double>(side.lines) / static_cast<double>(ceil_div(side.lines, tile_lines));
  const double bytes =
      (lines + (tile_lines - lines) * costs["mma.filling_factor"]) * tile_.k * side.element_bytes;
  if (side.outer_stride() * side.element_bytes % 128 == 0) return bytes;
  const int boxes = tile_.tma ? staging.copies / staging.outer : 1;
  return bytes + (staging.across ? tile_.k : lines) * boxes * costs["mma.unaligned_row_bytes"];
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
  double copying = 0, crowding = 0;
  for (const Staging* staging : {&a_, &b_}) {
    if (tile_.tma) break;
    copying +=
        staging->copies * (staging->shifts ? costs["mma.shift_cycles"] : costs["mma.copy_cycles"]);
    if (crowds_l1 && staging->copy_bytes < 16)
      crowding += staging->copies * staging->copy_bytes * costs["mma.crowded_cycles_per_byte"];
  }
  const bool widens = real_dtype(problem_.dtype) == DType::f32;
  const double shared_memory = fragment_bytes * (widens ? costs["mma.widening_cycles_per_byte"]
                                                        : costs["mma.reading_cycles_per_byte"]) +
                               copying;

  // The more warps share a tensor core, the less it idles while one of them stalls.
  const double stall = is_persistent()
                           ? costs["mma.persistent_stall_cycles"]
                           : costs["mma.stall_cycles"] + copying * costs["mma.copying_stall_share"];
  const double working = std::max(multiplying, blocks * shared_memory) +
                         blocks * (shared_memory * costs["mma.exposed_reading_share"] + crowding +
                                   stall * 2 / std::max(warps_per_core, 1.0));

  const double fetching = blocks * (fetched_bytes(a_, costs) + fetched_bytes(b_, costs)) *
                          costs["mma.fetching_cycles_per_byte"];
  // Of the tiles that read the same bytes, only the first waits for memory.
  const double first_share = (tile_.m / static_cast<double>(ceil_div(problem_.n, tile_.n)) +
                              tile_.n / static_cast<double>(ceil_div(problem_.m, tile_.m))) /
                             (tile_.m + tile_.n);
  // Only a persistent block loads past the end of its tile.
  const auto in_flight = static_cast<double>(std::min<Index>(
      tile_.stages - 1, is_persistent() ? tile_.stages : ceil_div(problem_.k, tile_.k)));
  const double waiting =
      is_synchronous()
          ? costs["mma.synchronous_latency_cycles"]
          : (costs["mma.latency_cycles"] + first_share * costs["mma.memory_latency_cycles"]) /
                in_flight;
  return overlap_times(overlap_times(working, fetching, costs), waiting, costs);
}

// For one tile. A place outside the matrix costs half as much as one inside.
double MmaKernel::output_cycles(int split, const tuning::Costs& costs) const {
  const double inside =
      static_cast<double>(problem_.m * problem_.n) /
      static_cast<double>(ceil_div(problem_.m, tile_.m) * ceil_div(problem_.n, tile_.n));
  const double storing = stores_by_rows() && split == 1
                             ? costs["mma.row_store_cycles"] / store_width(problem_)
                             : store_cycles(problem_, split, costs) * costs["mma.store_factor"];
  return (inside + tile_.m * tile_.n) / 2 * (storing + costs["mma.finishing_cycles"]);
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
  const double again =
      static_cast<double>(problem_.batch) * (rereads(a_.side, ceil_div(problem_.n, tile_.n)) +
                                             rereads(b_.side, ceil_div(problem_.m, tile_.m)));
  // Tiles that are dealt out beforehand wait for the multiprocessor that memory serves worst.
  const double unevenness = is_persistent() ? costs["mma.persistent_memory_factor"] : 1;
  const double seams =
      problem_.n > tile_.n && !stores_by_rows()
          ? seam_seconds(problem_, split, tile_.n, device_) * costs["mma.seam_writes"]
          : 0;
  return unevenness *
         (once + seams + again * costs["mma.rereading_share"] / device_.bytes_per_second) *
         device_.clock_megahertz * 1e6;
}

// The round that is shared out along k.
double MmaKernel::stream_cycles(double step, double edge, double memory,
                                const tuning::Costs& costs) const {
  const auto [tiles, blocks] = streamed();
  const double share = static_cast<double>(tiles) / static_cast<double>(blocks);
  const auto steps = static_cast<double>(ceil_div(problem_.k, tile_.k));
  // A block that has neither end of a tile is alone at its k, and shares no reads with others.
  const double past_cache = std::min(1.0, static_cast<double>(a_.side.bytes() + b_.side.bytes()) /
                                              static_cast<double>(device_.cache_bytes));
  const double reread_bytes = (1 - share) * static_cast<double>(tiles) * steps *
                              (a_.bytes + b_.bytes) * past_cache * costs["mma.stream_rereading"];
  const double rereading = reread_bytes / device_.bytes_per_second * device_.clock_megahertz * 1e6;
  const double sum_bytes =
      resident_ * static_cast<double>(stream_sum_bytes()) / static_cast<double>(blocks);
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
  const double exposed = std::min(costs["mma.persistent_exposed_store_share"], 1.0);
  const auto edge = [&](double blocks) {
    return is_persistent() ? costs["mma.persistent_tile_cycles"] + blocks * output * exposed
                           : costs["mma.tile_cycles"] / std::sqrt(blocks) +
                                 output * (1 + costs["mma.exposed_store_share"] * (blocks - 1));
  };
  const auto round_of = [&](Index count) {
    const auto blocks = static_cast<double>(ceil_div(count, device_.compute_units));
    return overlap_times(steps * step_cycles(blocks, costs) + edge(blocks),
                         static_cast<double>(count) * memory_per_unit, costs);
  };

  const Index full_rounds = units / slots(), rest = units % slots();
  double cycles = is_persistent() ? costs["mma.persistent_start_cycles"] + output * (1 - exposed)
                                  : costs["mma.start_cycles"];
  if (full_rounds > 0) cycles += static_cast<double>(full_rounds) * round_of(slots());
  if (tile_.streams) {
    cycles += stream_cycles(step_cycles(resident_, costs), edge(resident_),
                            static_cast<double>(rest) * memory_per_unit, costs);
  } else if (rest > 0) {
    cycles += round_of(rest);
  }
  const bool is_too_narrow = is_persistent() && is_half(problem_.dtype) && problem_.n > tile_.n;
  if (is_too_narrow) cycles *= costs["mma.narrow_tiles_factor"];
  return cycles / (device_.clock_megahertz * 1e6);
}

}  // namespace warploom::product::tensor_core
