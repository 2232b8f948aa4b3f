#include "gemm/tensor_core/mma_kernel.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <random>

#include "runtime/f64_speed.hpp"

namespace warploom::product::tensor_core {

namespace {

std::uint64_t next_ticket() {
  static std::atomic<std::uint64_t> ticket{std::uint64_t{std::random_device()()} << 32};
  return ticket += 0x9e3779b97f4a7c15U;
}

}  // namespace

MmaTile MmaTile::of(const Config& config) {
  return {
      config["tile_m"], config["tile_n"], config["tile_k"], config["warp_m"],
      config["warp_n"], config["depth"],  config["stages"], config.parameters.contains("stream")};
}

Config MmaTile::config(int split) const {
  Config config{{{"tile_m", m},
                 {"tile_n", n},
                 {"tile_k", k},
                 {"warp_m", warp_m},
                 {"warp_n", warp_n},
                 {"depth", depth},
                 {"stages", stages}},
                split};
  if (streams) config.parameters["stream"] = 1;
  return config;
}

double mma_rate(const Problem& problem, const runtime::Capabilities& device) {
  const int capability = device.backend == Backend::cuda ? device.compute_capability : 0;
  if (is_half(problem.dtype)) {
    if (capability < (problem.dtype == DType::f16 ? 75 : 80)) return 0;
    return capability == 90 || capability == 100 ? 1100 : capability == 80 ? 1024 : 512;
  }
  if (!is_floating(problem.dtype) || is_float8(problem.dtype) || capability < 80) return 0;
  const bool is_fast = runtime::has_fast_f64(device);
  // f32 is widened and summed on the f64 tensor cores, which pays only where those are fast.
  if (!needs_f64(problem.dtype) && (problem.precision == Precision::strict || !is_fast)) return 0;
  const double rate = !is_fast ? 2 : capability == 90 ? 128 : 64;
  return is_complex(problem.dtype) ? rate / 4 : rate;
}

MmaKernel::Staging::Staging(const Side& side, int lines, int depth) : across(side.across()) {
  const int size = side.element_bytes;
  copy_bytes = side.run_bytes() == 16 ? 16 : std::max(size, std::min(side.run_bytes(), 4));
  // The padding keeps the lanes that read a fragment in different banks.
  pitch = (across ? lines : depth) + (size == 2 ? 8 : across ? 32 / size : 4);
  bytes = pitch * (across ? depth : lines) * size;
  copies = lines * depth * size / copy_bytes;
}

MmaKernel::MmaKernel(const Problem& problem, const MmaTile& tile, Kind kind,
                     const runtime::Capabilities& device)
    : problem_(problem),
      device_(device),
      tile_(tile),
      kind_(kind),
      a_(left_side(problem), tile.m, tile.k),
      b_(right_side(problem), tile.n, tile.k),
      threads_(tile.warps() * 32 + (kind == Kind::persistent ? 128 : 0)) {
  const Index stage_bytes = a_.bytes + b_.bytes + (kind == Kind::persistent ? 16 : 0);
  // Before sm_80 copies are synchronous, and gain nothing from a third stage.
  const Index most_stages = device.compute_capability < 80 ? 2 : tile.stages;
  tile_.stages =
      static_cast<int>(std::min(most_stages, device.shared_bytes_per_block / stage_bytes));
  shared_bytes_ = tile_.stages * stage_bytes;
  if (kind == Kind::persistent) return;

  const int words = is_half(problem.dtype) ? 1 : is_complex(problem.dtype) ? 4 : 2;
  const int fragment = is_half(problem.dtype) ? 8 : tile.depth * words;
  const int registers =
      (tile.warp_m * tile.warp_n * words + 2 * (tile.warp_m + tile.warp_n) * fragment) / 32 + 64;
  resident_ = static_cast<int>(
      std::min({device.registers_per_unit / (round_up(std::min(registers, 256), 8) * threads_),
                device.shared_bytes_per_unit / (shared_bytes_ + 1024),
                Index{device.max_threads_per_unit / threads_}}));
}

bool MmaKernel::is_synchronous() const {
  return device_.compute_capability < 80 || std::min(a_.copy_bytes, b_.copy_bytes) < 4;
}

std::pair<Index, Index> MmaKernel::streamed() const {
  const Index tiles = count_tiles(problem_, shape()) % device_.compute_units;
  // One block reads all the sums of a tile, so it pays to cut a tile only a few times.
  const Index steps = ceil_div(problem_.k, tile_.k);
  const auto cuts = static_cast<Index>(std::sqrt(static_cast<double>(problem_.k) / 24));
  return {tiles, std::min(Index{device_.compute_units},
                          steps > (1 << 22) ? 0 : tiles * std::min({cuts, steps / 2, Index{16}}))};
}

Index MmaKernel::stream_sum_bytes() const {
  return streamed().second * tile_.m * tile_.n * (is_complex(problem_.dtype) ? 16 : 8);
}

Index MmaKernel::stream_bytes() const {
  return stream_sum_bytes() + streamed().second * tile_.warps() * 8;
}

double MmaKernel::seconds(int split, const tuning::Costs& costs) const {
  const bool persistent = kind_ == Kind::persistent;
  const auto size = static_cast<double>(item_size(problem_.dtype));
  const auto steps = static_cast<double>(ceil_div(ceil_div(problem_.k, tile_.k), split));
  const auto m = static_cast<double>(std::min<Index>(tile_.m, problem_.m));
  const auto n = static_cast<double>(std::min<Index>(tile_.n, problem_.n));

  // The cycles of one step: multiplying, reading or widening the fragments, and copying.
  const double multiplying = tile_.m * tile_.n * tile_.k / mma_rate(problem_, device_);
  const double fragment_bytes = tile_.warps() * (tile_.warp_m + tile_.warp_n) * tile_.k * size;
  const double reading = fragment_bytes * (real_dtype(problem_.dtype) == DType::f32
                                               ? costs["mma.widening_cycles_per_byte"]
                                               : costs["mma.reading_cycles_per_byte"]);
  const double copies = a_.copies + b_.copies;
  const double fetching =
      (m + n) * tile_.k * size * costs["mma.fetching_cycles_per_byte"] +
      copies * (persistent ? costs["mma.persistent_copy_cycles"] : costs["mma.copy_cycles"]);
  const double arithmetic = overlap_times(multiplying, reading, costs) +
                            fragment_bytes * costs["mma.issuing_cycles_per_byte"];
  const double latency = is_synchronous() ? costs["mma.synchronous_latency_cycles"]
                                          : costs["mma.latency_cycles"] / (tile_.stages - 1);
  const double storing = (m * n + tile_.m * tile_.n) / 2 *
                         (store_cycles(problem_, split, costs) * costs["mma.store_factor"] +
                          costs["mma.finishing_cycles"]);

  // The cycles over the blocks that a multiprocessor holds together. With few warps, nothing
  // covers the time in which one copies or waits.
  const auto wave = [&](double blocks) {
    const double warps = blocks * tile_.warps();
    const double stalls =
        persistent ? costs["mma.persistent_stall_cycles"]
                   : costs["mma.stall_cycles"] + copies * costs["mma.stall_cycles_per_copy"];
    const double busy =
        blocks * (arithmetic * std::max(1.0, 4 / warps) + stalls * 8 / std::max(warps, 4.0));
    const double sum =
        steps * overlap_times(overlap_times(busy, blocks * fetching, costs), latency, costs);
    return sum +
           (persistent ? costs["mma.persistent_tile_cycles"] : costs["mma.tile_cycles"]) /
               std::sqrt(blocks) +
           storing * (1 + costs["mma.exposed_store_share"] * (blocks - 1));
  };
  const Index per_unit = ceil_div(count_tiles(problem_, shape()) * split, device_.compute_units);
  const Index full_waves = per_unit / resident_, rest = per_unit % resident_;
  double cycles = static_cast<double>(full_waves) * wave(resident_) +
                  (rest > 0 ? wave(static_cast<double>(rest)) : 0);
  if (tile_.streams) {
    const auto [tiles, blocks] = streamed();
    const double share = static_cast<double>(tiles) / static_cast<double>(blocks);
    const double exchange = static_cast<double>(stream_sum_bytes()) / static_cast<double>(blocks) *
                                costs["mma.exchange_cycles_per_byte"] +
                            costs["mma.exchange_cycles"];
    cycles += (share * costs["mma.stream_factor"] - 1) * (wave(1) - storing) +
              exchange * (costs["mma.exchanges"] + std::ceil(1 / share - 1));
  }
  const double hertz = device_.clock_megahertz * 1e6;
  // Memory is slower in runs shorter than a few cache lines.
  const bool left_larger = problem_.m >= problem_.n;
  const double run_bytes =
      size * ((left_larger ? a_ : b_).across ? (left_larger ? m : n) : tile_.k);
  const double memory =
      memory_seconds(problem_, split, device_, costs) *
      (1 + (problem_.k > tile_.k ? costs["mma.run_overhead_bytes"] / run_bytes : 0));
  return (persistent ? costs["mma.persistent_start_cycles"] : costs["mma.start_cycles"]) / hertz +
         overlap_times(cycles / hertz, memory, costs);
}

void MmaKernel::add_candidates(std::vector<Candidate>& candidates) const {
  if (tile_.stages < 2 || resident_ == 0 || (kind_ == Kind::persistent && is_synchronous())) return;
  // The threads that copy must cover a whole row of each tile at once.
  const int copiers = kind_ == Kind::persistent ? 128 : threads_;
  if ((a_.across && a_.copies > copiers * tile_.k) || (b_.across && b_.copies > copiers * tile_.k))
    return;
  const tuning::Costs& costs = tuning::costs_of(device_);
  if (tile_.streams) {
    const auto [tiles, blocks] = streamed();
    if (blocks > tiles) candidates.push_back({tile_.config(1), seconds(1, costs), stream_bytes()});
    return;
  }
  const Index slots = Index{device_.compute_units} * resident_;
  for (const int split :
       slice_counts(count_tiles(problem_, shape()), ceil_div(problem_.k, tile_.k), 4, slots)) {
    candidates.push_back({tile_.config(split), seconds(split, costs)});
  }
}

runtime::KernelSpec MmaKernel::spec() const {
  const std::string name = kind_ == Kind::persistent ? "mma_persistent" : "mma";
  runtime::KernelSpec spec = make_spec("gemm/tensor_core/kernels/" + name + ".cu",
                                       name + "_product", problem_, tile_.config(1));
  spec.define("ARCHITECTURE", std::min(device_.compute_capability, 90))
      .define("A_ACROSS", a_.across)
      .define("A_PITCH", a_.pitch)
      .define("A_COPY_BYTES", a_.copy_bytes)
      .define("B_ACROSS", b_.across)
      .define("B_PITCH", b_.pitch)
      .define("B_COPY_BYTES", b_.copy_bytes)
      .define("STORE_WIDTH", store_width(problem_))
      .define("RESIDENT", resident_)
      .define("STREAMS", tile_.streams)
      .define("REPAIRS", kind_ == Kind::repair);
  return spec;
}

void MmaKernel::launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split,
                       const ScaleTables& scales, const Operands& operands) const {
  const TileGrid grid = make_grid(problem_, shape(), split);
  runtime::Arguments arguments;
  add_matrix_arguments(arguments, operands.a, problem_.a);
  add_matrix_arguments(arguments, operands.b, problem_.b);
  arguments.add(grid);
  Index blocks = grid.units;
  runtime::BufferPtr exchange;
  if (tile_.streams) {
    const auto [tiles, sharers] = streamed();
    const Index steps = tiles * grid.slice_steps;
    exchange = queue.allocate(stream_bytes());
    arguments.uses(*exchange).add(StreamShares{
        device_pointer<double>(*exchange, 0),
        device_pointer<unsigned long long>(*exchange, stream_sum_bytes()), next_ticket(),
        static_cast<std::uint32_t>(tiles), static_cast<std::uint32_t>(sharers),
        static_cast<std::uint32_t>(steps / sharers), static_cast<std::uint32_t>(steps % sharers)});
    blocks = blocks > tiles ? device_.compute_units : sharers;
  } else if (kind_ == Kind::persistent) {
    arguments.add(StreamShares{});
    blocks = std::min<Index>(blocks, device_.compute_units);
  } else {
    arguments.add(scales);
  }
  add_output_arguments(arguments, problem_, operands);
  queue.launch(kernel,
               {.blocks = {blocks, 1, 1},
                .threads = {threads_, 1, 1},
                .shared_bytes = shared_bytes_,
                .overlaps_previous = true},
               arguments);
}

}  // namespace warploom::product::tensor_core
