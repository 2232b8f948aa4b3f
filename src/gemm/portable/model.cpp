#include "gemm/portable/model.hpp"

#include <algorithm>
#include <cmath>

#include "gemm/caching.hpp"
#include "runtime/f64_speed.hpp"

namespace warploom::product::portable {
namespace {

constexpr double schedulers = 4;  // in a unit; each issues for one warp in a cycle
constexpr double warp_threads = 32;
constexpr double line_bytes = 128;

/// Near the larger of two times that overlap, and above it where they are alike.
double overlapped(double x, double y) {
  return std::sqrt(std::sqrt(x * x * x * x + y * y * y * y));
}

/// The cycles that a unit takes over `blocks` blocks that it holds at once.
double wave_cycles(const Work& work, double blocks, double latency, const tuning::Costs& costs) {
  const double warps = std::ceil(work.threads / warp_threads);
  const double share = std::ceil(blocks * warps / schedulers);
  const double busy = overlapped(
      share * work.round_issues,
      blocks * warps *
          (costs["portable.shared_share"] * work.round_shared_cycles + work.round_cache_lines));
  // A scheduler with few warps has little to issue while one of them stalls.
  const double arithmetic = busy * (1 + costs["portable.lone_warp_stalls"] / share);
  const double transfer =
      work.cached_bytes / work.blocks / work.rounds / costs["portable.block_bytes_per_cycle"];
  const double wait = work.prefetches ? latency : latency + arithmetic / blocks + transfer;
  const double edges =
      (costs["portable.edge_share"] * share + std::ceil(warps / schedulers)) * work.edge_issues +
      (work.prefetches ? costs["portable.prefetching_edge_waits"] : costs["portable.edge_waits"]) *
          latency;
  return work.rounds * overlapped(arithmetic, wait) + edges;
}

}  // namespace

double multiply_add_issues(DType dtype, const runtime::Capabilities& device) {
  const int capability = device.compute_capability;
  const double operations = is_complex(dtype) ? 4 : 1;
  if (!device.is_gpu) return operations;
  if (is_integer(dtype)) return item_size(dtype) == 8 ? 8 : 2;
  if (!needs_f64(dtype)) return operations * (capability > 0 && capability <= 80 ? 2 : 1);
  // Another vendor's GPU is taken to be a data-centre one.
  if (capability != 0 && !runtime::has_fast_f64(device)) return operations * 64;
  return operations * (capability >= 90 ? 2 : 4);
}

int resident_blocks(int threads, int registers, Index shared_bytes,
                    const runtime::Capabilities& device) {
  if (threads > device.max_threads_per_block || shared_bytes > device.shared_bytes_per_block) {
    return 0;
  }
  if (!device.is_gpu) return 1;
  constexpr Index reserved_bytes = 1024;
  const Index register_file = device.registers_per_unit > 0 ? device.registers_per_unit : 65536;
  const Index blocks = std::min({Index{32}, Index{device.max_threads_per_unit / threads},
                                 register_file / (round_up(registers, 8) * round_up(threads, 32)),
                                 device.shared_bytes_per_unit / (shared_bytes + reserved_bytes)});
  return static_cast<int>(std::max<Index>(blocks, 1));
}

double estimate_seconds(const Work& work, const runtime::Capabilities& device,
                        const tuning::Costs& costs) {
  const double hertz = device.clock_megahertz * 1e6 * costs["portable.clock_share"];
  const double per_unit = std::ceil(work.blocks / device.compute_units);
  const Caching caching(work.memory_bytes, device, costs);
  const double memory = caching.time_factor() * work.memory_bytes /
                        (device.bytes_per_second * costs["portable.bandwidth_share"]);
  if (!device.is_gpu) {
    // A core runs a block's threads one after another.
    const double issues = work.rounds * work.round_issues + work.edge_issues;
    return per_unit * work.threads * issues / hertz + memory;
  }

  const double resident = resident_blocks(work.threads, work.registers, work.shared_bytes, device);
  const double latency = caching.blend(costs["portable.cache_latency_cycles"],
                                       costs["portable.memory_latency_cycles"]);
  const double rest = std::fmod(per_unit, resident);
  const double cycles =
      std::floor(per_unit / resident) * wave_cycles(work, resident, latency, costs) +
      (rest > 0 ? wave_cycles(work, rest, latency, costs) : 0);
  const double cache_cycles =
      work.cached_bytes / work.blocks * per_unit / costs["portable.cache_bytes_per_cycle"];
  // Memory is not kept busy while the last blocks end, and the longer they are the more that costs.
  const double drain = 1 + costs["portable.drain_share"] * std::min(resident / per_unit, 1.0);
  const double working = std::max(cycles, costs["portable.block_start_cycles"] * per_unit) / hertz,
               moving = std::max(cache_cycles / hertz, memory * drain);
  // A single wave of blocks that load only once first loads, and then computes.
  const double in_step =
      work.rounds > 1 ? 0 : costs["portable.in_step_share"] * std::min(resident / per_unit, 1.0);
  // Nothing hides the waits of the last block.
  const double tail =
      per_unit > 1 ? costs["portable.tail_share"] * work.rounds * latency / hertz : 0;
  return overlapped(working, moving) + tail + in_step * std::min(working, moving) +
         work.scattered_stores * costs["portable.scattered_store_cycles"] / device.compute_units /
             hertz;
}

double traffic_bytes(const Problem& problem, int split, double a_waste, double b_waste,
                     double c_waste) {
  const auto elements = [&](const MatrixStrides& layout, Index rows, Index columns) {
    return static_cast<double>(
               layout.batch_stride == 0 ? 1 : std::max(problem.batch, problem.groups.count)) *
           static_cast<double>(rows) * static_cast<double>(columns);
  };
  const double read = elements(problem.a, problem.m, problem.k) * a_waste +
                      elements(problem.b, problem.k, problem.n) * b_waste;
  const double written =
      split > 1 ? static_cast<double>(split * item_size(accumulator_dtype(problem.dtype)))
                : c_waste * static_cast<double>(item_size(problem.output_dtype)) *
                      (problem.reads_c ? 2 : 1);
  return read * static_cast<double>(item_size(problem.dtype)) +
         elements(problem.c, problem.m, problem.n) * written;
}

double scattered_stores(const Problem& problem) {
  const bool adjacent = problem.n > 1 ? problem.c.column_stride == 1 : problem.c.row_stride == 1;
  return adjacent ? 0 : static_cast<double>(problem.batch * problem.m * problem.n);
}

double lines_per_load(const PackAccess& access, int run) {
  const int element_bytes = access.bytes / access.width;
  const double run_bytes = run * element_bytes * access.waste;
  return warp_threads * access.bytes * access.waste / std::min(run_bytes, line_bytes);
}

double short_run_waste(Index run, Index length, DType dtype) {
  const auto run_bytes = static_cast<double>(run * bytes_of(dtype));
  return run_bytes >= line_bytes || length <= 2 * run ? 1 : std::sqrt(line_bytes / run_bytes);
}

Index spreading_bytes(Index blocks, const runtime::Capabilities& device) {
  const Index per_unit = ceil_div(blocks, device.compute_units);
  const bool overlaps = device.backend == Backend::cuda && device.compute_capability >= 90;
  return overlaps && per_unit <= 3 ? device.shared_bytes_per_unit / (per_unit + 1) : 0;
}

std::vector<int> splits_to_try(const Problem& problem, Index blocks, int resident, Index min_depth,
                               Index lanes, const runtime::Capabilities& device) {
  // Where loops are limited none is unrolled, so a step of k takes up to 50 turns, and the sum of
  // the slices a few for each.
  const Index most_steps = ceil_div(device.max_loop_turns, 64);
  const Index least = most_steps > 0 ? ceil_div(problem.k, most_steps * lanes) : 1;
  if (least > 8192) return {};
  std::vector<int> splits{static_cast<int>(least)};
  const Index most = std::min<Index>(problem.k / min_depth, 65535);
  // Each count fills every unit with a whole number of blocks, as nearly as it can.
  for (const int per_unit : {1, 2, resident, 2 * resident}) {
    const auto split =
        static_cast<int>(std::min(Index{per_unit} * device.compute_units / blocks, most));
    if (split > splits.back()) splits.push_back(split);
  }
  return splits;
}

}  // namespace warploom::product::portable
