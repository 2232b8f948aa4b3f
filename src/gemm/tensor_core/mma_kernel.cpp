#include "gemm/tensor_core/mma_kernel.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <random>

#include "gemm/portable/model.hpp"
#include "gemm/tensor_core/wgmma.hpp"
#include "runtime/cuda/tensor_map.hpp"
#include "runtime/f64_speed.hpp"

namespace warploom::product::tensor_core {

namespace {

std::uint64_t next_ticket() {
  static std::atomic<std::uint64_t> ticket{std::uint64_t{std::random_device()()} << 32};
  return ticket += 0x9e3779b97f4a7c15U;
}

constexpr int box_row_bytes = 128;

/// A, as its tiles see it. A group may start at any row.
Side rows_of(const Problem& problem) {
  Side side = left_side(problem);
  if (problem.groups.count > 0 && side.across()) side.alignment = side.element_bytes;
  return side;
}

}  // namespace

MmaTile MmaTile::of(const Config& config) {
  const auto has = [&](const char* name) { return config.parameters.contains(name); };
  return {.m = config["tile_m"],
          .n = config["tile_n"],
          .k = config["tile_k"],
          .warp_m = config["warp_m"],
          .warp_n = config["warp_n"],
          .depth = config["depth"],
          .stages = config["stages"],
          .streams = has("stream"),
          .resident = has("resident") ? config["resident"] : 1,
          .tma = has("tma"),
          .shifts = has("shift"),
          .fitted = has("fitted"),
          .queues = has("queue"),
          .gangs = has("gang")};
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
  // Tuning databases hold names that lack these.
  if (streams) config.parameters["stream"] = 1;
  if (resident > 1) config.parameters["resident"] = resident;
  if (tma) config.parameters["tma"] = 1;
  if (fitted) config.parameters["fitted"] = 1;
  if (shifts) config.parameters["shift"] = 1;
  if (queues) config.parameters["queue"] = 1;
  if (gangs) config.parameters["gang"] = 1;
  return config;
}

double mma_rate(const Problem& problem, const runtime::Capabilities& device) {
  const int capability = device.backend == Backend::cuda ? device.compute_capability : 0;
  if (capability < (problem.dtype == DType::f16 ? 75 : 80)) return 0;
  if (problem.has_block_scales() && !is_half(problem.dtype) && !is_float8(problem.dtype)) return 0;
  const double half_rate = capability == 90 || capability == 100 ? 1100
                           : capability == 80                    ? 1024
                                                                 : 512;
  if (is_half(problem.dtype)) return half_rate;
  if (is_float8(problem.dtype)) return problem.precision == Precision::strict ? 0 : half_rate;
  if (!is_floating(problem.dtype))
    return is_integer(problem.dtype) && item_size(problem.dtype) == 1 ? 2 * half_rate : 0;
  const bool is_fast = runtime::has_fast_f64(device);
  // f32 is widened and summed on the f64 tensor cores, which pays only where those are fast.
  if (!needs_f64(problem.dtype) && (problem.precision == Precision::strict || !is_fast)) return 0;
  const double rate = !is_fast ? 2 : capability == 90 ? 128 : 64;
  return is_complex(problem.dtype) ? rate / 4 : rate;
}

MmaKernel::Staging::Staging(const Side& operand, int lines, const MmaTile& tile)
    : side(operand),
      across(side.across()),
      shifts(tile.shifts && side.inner_stride() == 1 && side.run_bytes() < 4),
      inner(across ? lines : tile.k),
      outer(across ? tile.k : lines) {
  const int size = side.element_bytes;
  if (tile.tma) {
    copy_bytes = box_row_bytes;
    pitch = static_cast<int>(round_up(inner, box_row_bytes / size));
  } else {
    copy_bytes = shifts ? 16 : side.run_bytes() < 4 ? size : std::max(size, side.run_bytes());
    // The padding keeps the lanes that read a fragment in different banks.
    pitch = inner + (size <= 2 ? 16 / size : across ? 32 / size : 4);
  }
  bytes = pitch * outer * size;
  copies = tile.tma || shifts ? bytes / copy_bytes : inner * outer * size / copy_bytes;
}

MmaKernel::MmaKernel(const Problem& problem, const MmaTile& tile, Kind kind,
                     const runtime::Capabilities& device)
    : problem_(problem),
      device_(device),
      tile_(tile),
      kind_(kind),
      a_(rows_of(problem), tile.m, tile),
      b_(right_side(problem), tile.n, tile),
      threads_(tile.warps() * 32 + (kind == Kind::persistent ? 128 : 0)) {
  const Index stage_bytes =
      a_.bytes + b_.bytes + (kind == Kind::persistent ? 16 : 0) + (tile.queues ? 4 : 0);
  // Before sm_80 copies are synchronous, and gain nothing from a third stage.
  const Index most_stages = device.compute_capability < 80 ? 2 : tile.stages;
  const Index per_unit = passes_l1() ? shared_bytes_beside_l1() : device.shared_bytes_per_unit;
  const Index available =
      tile.fitted ? per_unit / tile.resident - 1024 : device.shared_bytes_per_block;
  tile_.stages = static_cast<int>(std::min(most_stages, available / stage_bytes));
  shared_bytes_ = tile_.stages * stage_bytes;
  resident_ = tile.resident;
  if (is_persistent() || tile.resident > 1) return;

  const int words = is_narrow()                 ? (problem.has_block_scales() ? 3 : 1)
                    : is_complex(problem.dtype) ? 4
                                                : 2;
  const int fragment = is_narrow() ? (is_float8(problem.dtype) ? 16 : 8) : tile.depth * words;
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

bool MmaKernel::passes_l1() const { return std::min(a_.copy_bytes, b_.copy_bytes) < 16; }

MmaKernel::Streamed MmaKernel::streamed() const {
  Streamed found{.tiles = count_tiles(problem_, shape()) % slots(), .gang = 1};
  // A large gang would leave many multiprocessors over.
  if (const Index readers = (gangs_share_a() ? b_ : a_).tiles(); tile_.gangs)
    found.gang = readers < 8 ? readers : 4;
  // One block reads all the sums of a tile, so it pays to cut a tile only a few times.
  const Index steps = ceil_div(problem_.k, tile_.k);
  const auto cuts = static_cast<Index>(std::sqrt(static_cast<double>(problem_.k) / 24));
  if (steps <= (1 << 22)) {
    found.gangs =
        std::min(slots() / found.gang, found.sets() * std::min({cuts, steps / 2, Index{16}}));
  }
  return found;
}

TileGrid MmaKernel::grid(int split) const {
  TileGrid grid = make_grid(problem_, shape(), split);
  // Tiles are taken down the columns of a band, and so along the rows where it has only one.
  if (tile_.gangs) grid.group = gangs_share_a() ? 1 : round_up(grid.group, streamed().gang);
  return grid;
}

Index MmaKernel::stream_sum_bytes() const {
  return streamed().blocks() * tile_.m * tile_.n * (is_complex(problem_.dtype) ? 16 : 8);
}

Index MmaKernel::workspace_bytes() const {
  if (tile_.streams) return stream_sum_bytes() + streamed().blocks() * tile_.warps() * 8;
  return tile_.queues ? 16 : 0;
}

bool MmaKernel::stores_by_rows() const {
  return kind_ == Kind::plain && item_size(problem_.output_dtype) == 2 && problem_.n > 1 &&
         problem_.c.column_stride == 1 && store_width(problem_) < 4 &&
         Index{tile_.warps()} * 16 * (tile_.warp_n + 8) * 2 <= shared_bytes_;
}

bool MmaKernel::fills_sectors() const {
  if (is_narrow() || is_complex(problem_.dtype) || kind_ == Kind::repair || problem_.reads_c ||
      problem_.has_epilogue || problem_.partial || !breaks_sectors(problem_)) {
    return false;
  }
  return store_width(problem_) == 2 ? problem_.n % 2 == 0 : problem_.c.row_stride == 1;
}

// The threads that copy together must cover a whole row of a tile at once.
bool MmaKernel::can_copy(const Staging& staging) const {
  const int size = staging.side.element_bytes, runs = staging.inner * size / staging.copy_bytes;
  if (size == 1 && staging.across) return false;
  if (!staging.shifts) return runs <= (is_persistent() ? 128 : threads_);
  // Each thread's rows must be alike in their alignment.
  const int pass = threads_ / static_cast<int>(std::bit_ceil(static_cast<unsigned>(runs)));
  return runs <= 32 && pass * size % 16 == 0 && staging.outer <= pass * runs;
}

bool MmaKernel::is_legal() const {
  if (tile_.stages < 2 || resident_ == 0) return false;
  if (tile_.tma) return takes_box_loads(a_.side) && takes_box_loads(b_.side);
  if (tile_.shifts && !a_.shifts && !b_.shifts) return false;
  if (is_synchronous() &&
      (is_persistent() || tile_.shifts || tile_.fitted || item_size(problem_.dtype) == 1)) {
    return false;
  }
  // Scaled blocks need registers for a second set of sums.
  if (problem_.has_block_scales() && (tile_.fitted || tile_.warp_m * tile_.warp_n > 2048))
    return false;
  return can_copy(a_) && can_copy(b_);
}

std::vector<int> MmaKernel::splits_to_try() const {
  if (!is_legal()) return {};
  const auto whole_if = [](bool applies) { return applies ? std::vector{1} : std::vector<int>(); };
  if (tile_.queues) return whole_if(count_tiles(problem_, shape()) > 4 * slots());
  if (tile_.streams) {
    const Streamed shared = streamed();
    if (tile_.gangs && (shared.gang == 1 || problem_.lower_only)) return {};
    return whole_if(shared.gangs > shared.sets());
  }
  return slice_counts(count_tiles(problem_, shape()), ceil_div(problem_.k, tile_.k), 4, slots());
}

Candidate MmaKernel::candidate(int split, double seconds) const {
  return {tile_.config(split), seconds, workspace_bytes()};
}

runtime::KernelSpec MmaKernel::spec() const {
  const std::string name = kind_ == Kind::persistent ? "mma_persistent" : "mma";
  Config config = tile_.config(1);
  config.parameters.erase("gang");  // an argument
  runtime::KernelSpec spec =
      make_spec("gemm/tensor_core/kernels/" + name + ".cu", name + "_product", problem_, config);
  const int width = stores_by_rows() && problem_.n % 2 != 0 ? 1 : store_width(problem_);
  spec.define("ARCHITECTURE", std::min(device_.compute_capability, 90))
      .define("A_SHIFTS", a_.shifts)
      .define("B_SHIFTS", b_.shifts)
      .define("STORES_BY_ROWS", stores_by_rows())
      .define("FILLS_SECTORS", fills_sectors())
      .define("A_ACROSS", a_.across)
      .define("A_PITCH", a_.pitch)
      .define("A_COPY_BYTES", a_.copy_bytes)
      .define("B_ACROSS", b_.across)
      .define("B_PITCH", b_.pitch)
      .define("B_COPY_BYTES", b_.copy_bytes)
      .define("STORE_WIDTH", width)
      .define("STREAMS", tile_.streams)
      .define("QUEUES", tile_.queues)
      .define("REPAIRS", kind_ == Kind::repair);
  if (tile_.resident == 1) spec.define("RESIDENT", resident_);
  if (!tile_.tma) spec.define("TMA", 0);
  return spec;
}

void MmaKernel::add_operand_arguments(runtime::Arguments& arguments, runtime::Queue& queue,
                                      const Operands& operands) const {
  if (!tile_.tma) {
    add_matrix_arguments(arguments, operands.a, problem_.a);
    add_matrix_arguments(arguments, operands.b, problem_.b);
    return;
  }
  const auto add_map = [&](const Staging& staging, const Address& address) {
    const Side& side = staging.side;
    const int size = side.element_bytes, piece = std::min(size, 8);
    const Index pitch =
        side.outer() == 1 ? round_up(side.inner() * size, 16) : side.outer_stride() * size;
    arguments.uses(*address.buffer)
        .add(runtime::cuda::make_tensor_map(
            queue, *address.buffer, address.offset * size,
            {.element_bytes = piece,
             .extents = {side.inner() * size / piece, side.outer(), side.items},
             .stride_bytes = {pitch, side.items == 1 ? pitch : side.batch_stride * size},
             .box = {box_row_bytes / piece, staging.outer, 1},
             .swizzle_bytes = box_row_bytes}));
  };
  add_map(a_, operands.a);
  add_map(b_, operands.b);
  arguments.add(int{a_.side.items > 1}).add(int{b_.side.items > 1});
}

void MmaKernel::add_schedule(runtime::Arguments& arguments,
                             const runtime::Buffer* workspace) const {
  if (workspace == nullptr) {
    arguments.add(StreamShares{});
    return;
  }
  const auto flags_at = [&](Index offset) {
    return device_pointer<unsigned long long>(*workspace, offset);
  };
  arguments.uses(*workspace);
  if (tile_.queues) {
    arguments.add(TileCounter{device_pointer<unsigned>(*workspace, 0), flags_at(8), next_ticket()});
    return;
  }
  const Streamed shared = streamed();
  const Index steps = shared.sets() * ceil_div(problem_.k, tile_.k);
  arguments.add(StreamShares{.sums = device_pointer<double>(*workspace, 0),
                             .flags = flags_at(stream_sum_bytes()),
                             .ticket = next_ticket(),
                             .tiles = static_cast<std::uint32_t>(shared.tiles),
                             .gang = static_cast<std::uint32_t>(shared.gang),
                             .gangs = static_cast<std::uint32_t>(shared.gangs),
                             .share = static_cast<std::uint32_t>(steps / shared.gangs),
                             .longer_shares = static_cast<std::uint32_t>(steps % shared.gangs)});
}

void MmaKernel::launch(runtime::Queue& queue, const runtime::Kernel& kernel, int split,
                       const ScaleTables& scales, const Operands& operands) const {
  const TileGrid tiles = grid(split);
  runtime::Arguments arguments;
  add_operand_arguments(arguments, queue, operands);
  add_grid(arguments, tiles, operands);
  Index blocks = tiles.units;
  const runtime::BufferPtr workspace =
      workspace_bytes() > 0 ? queue.allocate(workspace_bytes()) : nullptr;
  if (is_persistent()) {
    add_schedule(arguments, workspace.get());
    blocks = tile_.streams && blocks < slots() ? streamed().blocks() : std::min(blocks, slots());
  } else {
    add_block_scales(arguments.add(scales), problem_, operands);
    arguments.add(static_cast<std::uint32_t>(slots()));
  }
  add_output_arguments(arguments, problem_, operands);
  const Index spreading = kind_ == Kind::repair ? 0 : portable::spreading_bytes(blocks, device_);
  queue.launch(kernel,
               {.blocks = {blocks, 1, 1},
                .threads = {threads_, 1, 1},
                .shared_bytes = std::max(shared_bytes_, spreading),
                .overlaps_previous = true},
               arguments);
}

}  // namespace warploom::product::tensor_core
