#include "batch/plan/stage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/dtypes.hpp"

namespace warploom::batch {
namespace {

constexpr Index bank_cycle_bytes = 128;
/// Shared memory is not worth having if it leaves a multiprocessor fewer threads than this.
constexpr Index min_resident_threads = 128;

std::string describe_memory(const Stage& stage) {
  const auto threads = fmt::format("{} thread{} a system", stage.TEAM, stage.TEAM == 1 ? "" : "s");
  const char* scratch = stage.SCRATCH_SHARED ? "shared memory" : "global memory";
  if (!stage.in_registers()) {
    return fmt::format("{}, working in {}{}", threads, scratch,
                       stage.STAGED ? ", which holds the matrix too" : "");
  }
  constexpr const char* placements[] = {"", "dense tiles", "diagonals", "sparse rows"};
  return fmt::format("{}, the matrix in registers as {} of {} x {}{}", threads,
                     placements[stage.PLACEMENT], stage.TILE_ROWS, stage.TILE_COLUMNS,
                     stage.SCRATCH_SIZE > 0 ? fmt::format(", the rest in {}", scratch) : "");
}

}  // namespace

Index Stage::add_table(const std::vector<int>& table) {
  tables.insert(tables.end(), table.begin(), table.end());
  return std::ssize(tables) - std::ssize(table);
}

Index Stage::add_scratch(Index numbers) {
  SCRATCH_SIZE += numbers;
  return SCRATCH_SIZE - numbers;
}

runtime::KernelKey Stage::key() const {
  runtime::KernelKey key("batch");
#define WARPLOOM_ADD(Type, NAME) key.add(NAME);
  WARPLOOM_BATCH_CONSTANTS(WARPLOOM_ADD)
#undef WARPLOOM_ADD
  return key.add(file).add(dtype).add(diagonals);
}

runtime::KernelSpec Stage::spec() const {
  runtime::KernelSpec spec{.file = "batch/kernels/" + file, .entry = "run_batch"};
  spec.define("DTYPE", static_cast<Index>(dtype));
#define WARPLOOM_DEFINE(Type, NAME) spec.define(#NAME, NAME);
  WARPLOOM_BATCH_CONSTANTS(WARPLOOM_DEFINE)
#undef WARPLOOM_DEFINE
  std::string list;
  for (const int distance : diagonals) list += fmt::format("{},", distance);
  return spec.define("DIAGONALS", list);
}

Stage begin_stage(const Request& request, const Geometry& geometry, std::string file) {
  const Pattern& pattern = request.pattern;
  Stage stage;
  stage.file = std::move(file);
  stage.dtype = request.dtype;
  stage.N = pattern.n;
  stage.ENTRIES = pattern.entries();
  stage.STORED = pattern.stored;
  stage.IN_ORDER = pattern.sources.empty();
  stage.DUPLICATES = !pattern.next.empty();
  stage.MOSTLY_FULL = Index{4} * pattern.entries() >= Index{3} * pattern.n * pattern.n;
  stage.ROUTINE = static_cast<int>(request.routine);
  stage.METHOD = static_cast<int>(request.method);
  stage.RETRIES = request.retries;

  stage.STARTS_AT = stage.add_table(pattern.starts);
  stage.DIAGONAL_AT = stage.add_table(pattern.diagonal);
  // The kernels around a blocked first try do too little to pay for tables of n^2 entries.
  stage.IMPLIED = is_direct(request.method) && is_factored_blocked(request) &&
                  (request.retries || request.routine == Routine::verify);
  const int listed = stage.IMPLIED ? 0 : pattern.entries();
  stage.ROWS_AT = std::ssize(stage.tables);
  stage.COLUMNS_AT = stage.ROWS_AT + listed;
  stage.tables.resize(stage.COLUMNS_AT + listed);
  for (int row = 0; row < pattern.n && listed > 0; ++row) {
    for (int first = pattern.starts[row], entry = first; entry < pattern.starts[row + 1]; ++entry) {
      stage.tables[stage.ROWS_AT + entry] = row;
      stage.tables[stage.COLUMNS_AT + entry] =
          pattern.is_dense() ? entry - first : pattern.columns[entry];
    }
  }
  stage.SOURCES_AT = stage.add_table(pattern.sources);
  stage.NEXT_AT = stage.add_table(pattern.next);

  stage.HAS_WARPS = request.has_warps() ? request.device.compute_capability : 0;
  stage.CUTS_LOOPS = request.cuts_loops();
  stage.TEAM = geometry.team;
  const int fewest = request.is_serial() || geometry.fills_block
                         ? 1
                         : std::min(32, request.device.max_threads_per_block);
  stage.THREADS = std::max(geometry.team, fewest);
  stage.PLACEMENT = static_cast<int>(geometry.placement);
  stage.COLUMN_LANES = geometry.column_lanes;
  stage.ROW_LANES = geometry.team / geometry.column_lanes;
  stage.TILE_ROWS = geometry.tile_rows;
  stage.TILE_COLUMNS = geometry.tile_columns;
  stage.OWN_ROWS = geometry.own_rows();
  stage.VECTOR_SIZE = stage.in_registers() ? stage.OWN_ROWS * stage.TEAM : pattern.n;
  return stage;
}

bool place_memory(const Request& request, const Geometry& geometry, Index skew_bytes,
                  Stage& stage) {
  if (request.on_cpu()) return true;
  const Index bytes = request.number_bytes(), teams = stage.THREADS / stage.TEAM;
  const auto real_bytes = static_cast<Index>(item_size(real_dtype(request.dtype)));
  const Index partials = stage.HAS_WARPS ? 8 * (stage.TEAM / 32) : 3 * stage.THREADS;
  stage.PARTIAL_BYTES = static_cast<int>(round_up(partials * real_bytes, 16));
  const auto team_bytes = [&](Index numbers) {
    if (teams == 1 || numbers == 0) return round_up(numbers * bytes, 16);
    const Index skew = round_up(skew_bytes, 16) % bank_cycle_bytes;
    return round_up(std::max<Index>(numbers * bytes - skew, 0), bank_cycle_bytes) + skew;
  };
  const auto block_bytes = [&](Index numbers) {
    return std::max<Index>(stage.PARTIAL_BYTES + teams * team_bytes(numbers), 16);
  };
  // A driver may keep a little for itself.
  const Index room = request.device.shared_bytes_per_block - 64;
  const auto worth_it = [&](Index numbers) {
    const Index resident = request.shared_bytes_per_unit() / block_bytes(numbers) * stage.THREADS;
    return block_bytes(numbers) <= room && (resident >= min_resident_threads || !stage.HAS_WARPS);
  };

  Index used = stage.EXCHANGE_SIZE;
  if (block_bytes(used) > room) return false;
  stage.SCRATCH_SHARED = stage.SCRATCH_SIZE == 0 || worth_it(used + stage.SCRATCH_SIZE);
  if (stage.SCRATCH_SHARED) {
    stage.SCRATCH_AT = static_cast<int>(used);
    used += stage.SCRATCH_SIZE;
  }
  stage.STAGED = geometry.staged && stage.SCRATCH_SHARED && worth_it(used + stage.STORED);
  if (stage.STAGED) {
    stage.STAGED_AT = static_cast<int>(used);
    used += stage.STORED;
  }
  stage.SHARED_SIZE = static_cast<int>(team_bytes(used) / bytes);
  stage.SHARED_BYTES = static_cast<int>(block_bytes(used));

  // Each quarter of a multiprocessor has its own registers.
  const Index registers = round_up(std::clamp(geometry.registers, 32, 256), 8);
  const Index threads = request.device.registers_per_unit / 128 / registers * 128;
  const Index blocks =
      std::min({threads / stage.THREADS, request.device.max_threads_per_unit / Index{stage.THREADS},
                request.shared_bytes_per_unit() / (stage.SHARED_BYTES + 1024)});
  stage.RESIDENT = static_cast<int>(std::clamp<Index>(blocks, 1, 16));
  stage.description = describe_memory(stage);
  return true;
}

Stage plan_product(const Request& request) {
  const Geometry geometry = memory_geometry(request, request.pattern.entries() / 16);
  Stage stage = begin_stage(request, geometry, "products.cl");
  stage.VECTORS = request.routine == Routine::multiply ? 2 : 0;
  stage.add_scratch(stage.VECTORS * stage.VECTOR_SIZE);
  place_memory(request, geometry, geometry.team * request.number_bytes(), stage);
  return stage;
}

}  // namespace warploom::batch
