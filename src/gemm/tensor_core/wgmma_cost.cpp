// The time that kernels/wgmma.cu takes. Cycles are those of the device's highest clock.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {
namespace {

/// Where a tile's rows of C end within a sector, another must fill the rest. The share of the
/// output that such tiles write so.
double seam_writes(const Problem& problem, int split, const WgmmaTile& tile,
                   const tuning::Costs& costs) {
  const bool by_rows = problem.c.column_stride == 1;
  const auto size = static_cast<Index>(item_size(problem.output_dtype));
  const Index pitch = (by_rows ? problem.c.row_stride : problem.c.column_stride) * size;
  if (split > 1 || pitch % 32 == 0) return 0;
  if (!by_rows) return costs["wgmma.seams_of_columns"];
  const Index tiles = ceil_div(problem.n, tile.n), clusters = ceil_div(tiles, tile.cluster.n);
  const double seams = static_cast<double>(clusters - 1) +
                       static_cast<double>(tiles - clusters) * costs["wgmma.seams_within_clusters"];
  // The higher the tiles, the further apart in time two of them write to a sector.
  return seams * ratio_of(tile.m, problem.n * size);
}

/// The time of things that go on at once: their 6-norm, which is a little over the longest.
template <class... Times>
double bottleneck(Times... times) {
  const auto sixth_power = [](double x) { return x * x * x * x * x * x; };
  return std::cbrt(std::sqrt((sixth_power(times) + ...)));
}

/// 1 for rows of this pitch that start on cache lines, and else by whether they start on sectors.
double by_alignment(Index pitch, double on_sector, double off_sector) {
  return pitch % 128 == 0 ? 1 : pitch % 32 == 0 ? on_sector : off_sector;
}

}  // namespace

/// How the units of work fill the device.
struct WgmmaKernel::Waves {
  double turns;        ///< the tiles of the busiest multiprocessor
  double together;     ///< the blocks that it holds at once
  double busy_share;   ///< of all multiprocessors
  double early_share;  ///< of the blocks, that find room while the previous kernel still runs
};

/// What one block loads of an operand in a step, in rows of 128 bytes.
struct WgmmaKernel::Traffic {
  double boxes = 0, requests = 0, cache_reads = 0, arrivals = 0;
};

WgmmaKernel::Waves WgmmaKernel::waves(int split, const tuning::Costs& costs) const {
  const int blocks = tile_.cluster.blocks();
  // On average a group leaves half a tile empty, but it takes at least one.
  const Index groups = problem_.groups.count;
  const Index grouped_rows =
      std::max(std::min(groups, problem_.m), problem_.m / tile_.m + groups / 2);
  const Index units = groups > 0 ? grouped_rows * ceil_div(problem_.n, shape_.n) : tiles_ * split;
  const Index rounds = ceil_div(units, slots_);
  const double clusters = ratio_of(units, rounds);
  const double load = clusters / static_cast<double>(expected_clusters(blocks, 1, device_));
  const double together = load > 1 ? 2 : 1;
  // Blocks that start early may land two to a multiprocessor while others stand idle.
  const double crowding = tile_.resident > together ? costs["wgmma.crowding"] * load * load : 0;
  return {static_cast<double>(rounds) * together * (1 + crowding), together,
          clusters * blocks / together / device_.compute_units,
          std::clamp(static_cast<double>(slots_) / clusters - 1, 0.0, 1.0)};
}

WgmmaKernel::Traffic WgmmaKernel::traffic(const Side& side, const Staging& staging, int split,
                                          const tuning::Costs& costs) const {
  const Index lines = side.lines * (is_complex(problem_.dtype) ? 2 : 1);
  const TileShares shares = staging.shares(std::min<Index>(lines, staging.lines));
  const double loading_share = stays(side, staging, split) ? ratio_of(slots_, tiles_) : 1;
  const double boxes = loading_share * planes() * ratio_of(shares.last_box + 64, 64);
  const double rows = boxes * shares.rows;
  const double width = ratio_of(shares.bytes, Index{staging.sharers} * shares.rows * step_bytes) /
                       ratio_of(shares.last_box + 64, 64);
  Index pitch = on_pairs_ ? 0 : side.outer_stride() * side.element_bytes;
  if (staging.across && lines > staging.lines) pitch = std::gcd(pitch, Index{2} * staging.lines);
  const double filled = ratio_of(lines, round_up(lines, std::min<Index>(lines, staging.lines)));
  // Blocks that all read the same few rows queue at a few slices of the cache.
  const double contention =
      1 + costs["wgmma.contended_rows"] /
              static_cast<double>(side.items * lines * std::min<Index>(steps_, 8));
  return {boxes,
          rows * by_alignment(pitch, costs["wgmma.requests_on_sector"],
                              costs["wgmma.requests_off_sector"]),
          rows * width * filled * contention *
              by_alignment(pitch, costs["wgmma.reads_on_sector"], costs["wgmma.reads_off_sector"]),
          rows * width *
              (staging.sharers > 1 ? staging.sharers * costs["wgmma.multicast_arrivals"] : 1) *
              by_alignment(pitch, costs["wgmma.arrivals_on_sector"],
                           costs["wgmma.arrivals_off_sector"])};
}

double WgmmaKernel::used_share() const {
  return 1 - ratio_of((step_bytes - last_step_bytes()) / 32, 4 * steps_);
}

// Neighbouring blocks start in step, and their reads merge without a cluster until they drift
// apart. So in the first tiles a pair saves little, and waits for its slower block.
std::pair<double, double> WgmmaKernel::merged_reads(const Traffic& a, const Traffic& b,
                                                    const Waves& waves,
                                                    const tuning::Costs& costs) const {
  const double working = waves.turns * static_cast<double>(steps_) * tensor_cycles();
  const double in_step =
      waves.together / waves.turns * std::exp(-working / costs["wgmma.drifting_cycles"]);
  if (a_.sharers * b_.sharers == 2) {
    const bool shares_a = a_.sharers == 2;
    const Traffic &shared = shares_a ? a : b, &own = shares_a ? b : a;
    const double factor =
        std::lerp(costs["wgmma.pair_reads"], costs["wgmma.first_pair_reads"], in_step);
    return {
        own.cache_reads + factor * shared.cache_reads,
        in_step * shared.arrivals *
            (shares_a ? costs["wgmma.pairing_cycles_of_a"] : costs["wgmma.pairing_cycles_of_b"])};
  }
  const double factor =
      tile_.cluster.blocks() == 1 && problem_.m > tile_.m
          ? std::lerp(costs["wgmma.lone_reads"], costs["wgmma.first_lone_reads"], in_step)
          : 1;
  return {a.cache_reads + factor * b.cache_reads, 0};
}

double WgmmaKernel::step_cycles(int split, const Waves& waves, const tuning::Costs& costs) const {
  const Traffic a = traffic(left_side(problem_), a_, split, costs),
                b = traffic(right_side(problem_), b_, split, costs);
  const double arrivals = a.arrivals + b.arrivals;
  const double multiplying = used_share() * tensor_cycles() * costs["wgmma.tensor_factor"];
  // Only other warpgroups use them while one adds up its step.
  const double promoting = promotes_ ? (costs["wgmma.promoting_cycles_per_column"] * tile_.n +
                                        costs["wgmma.promoting_cycles"]) /
                                           waves.together
                                     : 0;
  // A lone warpgroup leaves the tensor cores idle while it adds.
  const double alone = on_pairs_ && consumers() == 1 ? costs["split.lone_warpgroup_factor"] : 1;
  const double shared_memory =
      alone * used_share() * shared_rows() * costs["wgmma.shared_read_cycles"] +
      arrivals * costs["wgmma.shared_write_cycles"];
  const double loading = (a.requests + b.requests) * costs["wgmma.request_cycles"] +
                         (a.boxes + b.boxes) * costs["wgmma.box_cycles"];
  const double latency =
      loading +
      (a_.sharers * b_.sharers > 1 ? costs["wgmma.multicast_latency_cycles"]
                                   : costs["wgmma.latency_cycles"]) +
      caching_of(problem_, device_, costs).blend(0, costs["wgmma.memory_latency_cycles"]);
  const auto [cache_reads, pairing] = merged_reads(a, b, waves, costs);
  const double cache = cache_reads * (costs["wgmma.cache_read_cycles"] +
                                      costs["wgmma.busy_cache_read_cycles"] * waves.busy_share);
  // The clock drops with the power that is drawn, and further the longer that lasts.
  const double lasting =
      std::min(waves.turns * static_cast<double>(steps_) * tensor_cycles() / 4e5, 1.0);
  const double throttling = waves.busy_share * lasting *
                            (shared_memory * costs["wgmma.shared_memory_throttling"] +
                             cache_reads * costs["wgmma.cache_throttling"]);
  // Factors are loaded a step ahead, but those of single columns only when they are needed.
  const double scaling = !problem_.has_block_scales() ? 0
                                                      : costs["wgmma.block_scale_cycles"] *
                                                            (problem_.b_scales.lines == 1 ? 2 : 1);
  return bottleneck(multiplying, promoting, shared_memory, loading,
                    arrivals * costs["wgmma.arrival_cycles"], cache,
                    latency / ((ring(split).second - 1) * waves.together), scaling) +
         throttling + pairing;
}

double WgmmaKernel::output_cycles(int split, const tuning::Costs& costs) const {
  const double elements = tile_.m * tile_.n, parts = is_complex(problem_.dtype) ? 2 : 1;
  if (holds_ && split == 1) {
    return static_cast<double>(tile_.m * round_up(tile_.n, 64)) *
           ((!box_stores_    ? costs["wgmma.held_row_cycles"]
             : c_by_columns_ ? costs["wgmma.held_column_box_cycles"]
                             : costs["wgmma.held_box_cycles"]) +
            (problem_.has_epilogue && !problem_.is_wide() ? costs["store.epilogue_cycles"] : 0));
  }
  const double storing =
      elements / parts *
      (store_cycles(problem_, split, costs) * costs["wgmma.store_factor"] +
       (on_pairs_ ? costs["wgmma.unscaling_cycles"] : costs["wgmma.finishing_cycles"]));
  if (tile_.cluster.k == 1) return costs["wgmma.direct_output_cycles"] + storing;
  const double sent = elements * (1 - 1.0 / tile_.cluster.k);
  return costs["wgmma.cluster_sum_cycles"] + sent * costs["wgmma.cluster_sum_cycles_per_element"] +
         storing / tile_.cluster.k;
}

double WgmmaKernel::memory_cycles(int split, const Waves& waves, const tuning::Costs& costs) const {
  // Clusters that share the larger operand only through the cache drift apart over a long k.
  const Index rows = ceil_div(problem_.m, std::max<Index>(problem_.groups.count, 1));
  const Index readers =
      rows > problem_.n ? ceil_div(problem_.n, shape_.n) : ceil_div(rows, shape_.m);
  const double rereading =
      costs["wgmma.rereading"] * (1 - ratio_of(1, readers)) * std::min(ratio_of(steps_, 40), 1.0);
  // Blocks that start as room comes free spread unevenly over the GPCs, unless they fill them all.
  const double early = waves.early_share;
  const double uneven = early == 1 ? 0
                                   : costs["wgmma.idle_unevenness"] * (1 - waves.busy_share) +
                                         costs["wgmma.early_unevenness"] * early * (1 - early);
  const double overlapping = holds_ ? ratio_of(round_up(tile_.n, 64) - tile_.n, tile_.n) : 0;
  const double rewriting = seam_writes(problem_, split, tile_, costs) * costs["wgmma.seam_writes"] +
                           overlapping * costs["wgmma.overlapping_panel_writes"] +
                           (c_by_columns_ && split == 1 ? costs["wgmma.column_box_writes"] : 0);
  return (memory_seconds(problem_, split, device_, costs) *
              (costs["wgmma.memory_factor"] + rereading + uneven) +
          rewriting * static_cast<double>(output_bytes(problem_)) / device_.bytes_per_second) *
         device_.clock_megahertz * 1e6;
}

// Every block asks for the same lines of an operand that stays, all at the start.
double WgmmaKernel::staying_cycles(int split, const Waves& waves,
                                   const tuning::Costs& costs) const {
  const auto rows = [&](const Side& side, const Staging& staging) {
    if (!stays(side, staging, split)) return 0.0;
    return static_cast<double>(side.outer() *
                               ceil_div(side.inner() * side.element_bytes, step_bytes)) *
           by_alignment(side.outer_stride() * side.element_bytes, costs["wgmma.reads_on_sector"],
                        costs["wgmma.reads_off_sector"]);
  };
  return (rows(left_side(problem_), a_) + rows(right_side(problem_), b_)) * waves.together *
         costs["wgmma.staying_row_cycles"];
}

double WgmmaKernel::least_seconds(const tuning::Costs& costs) const {
  const Index tiles = problem_.groups.count > 0 || problem_.lower_only ? 0 : tiles_;
  const double step = std::max(tensor_cycles() * costs["wgmma.tensor_factor"],
                               shared_rows() * costs["wgmma.shared_read_cycles"]);
  return used_share() * step * ratio_of(tiles * steps_, device_.compute_units) /
         (device_.clock_megahertz * 1e6);
}

double WgmmaKernel::seconds(int split, const tuning::Costs& costs) const {
  const Waves filled = waves(split, costs);
  const auto steps = static_cast<double>(ceil_div(steps_, Index{split} * tile_.cluster.k));
  const double summing = steps * step_cycles(split, filled, costs),
               output = output_cycles(split, costs);
  const double exposed_output =
      output * (defers_ && split == 1 ? costs["wgmma.exposed_deferred_share"]
                                      : costs["wgmma.exposed_share"] / filled.together);
  const double later_tile = bottleneck(summing + exposed_output, output,
                                       costs["wgmma.least_tile_cycles"] / filled.together) +
                            (tile_.cluster.blocks() == 2 ? costs["wgmma.pair_tile_cycles"] : 0);
  const double working = summing + (filled.turns - 1) * later_tile,
               memory = memory_cycles(split, filled, costs);
  const double late_start = tile_.cluster.blocks() > 1 ? costs["wgmma.late_cluster_start_cycles"]
                                                       : costs["wgmma.late_start_cycles"];
  const double start = costs["wgmma.start_cycles"] + (1 - filled.early_share) * late_start +
                       ring(split).second * costs["wgmma.start_cycles_per_stage"] +
                       staying_cycles(split, filled, costs);
  // Memory overlaps the rest less well, as the ring holds little more than its latency.
  const double streaming = std::cbrt(working * working * working + memory * memory * memory);
  return (start + streaming + output * costs["wgmma.last_output_factor"]) /
         (device_.clock_megahertz * 1e6);
}

}  // namespace warploom::product::tensor_core
