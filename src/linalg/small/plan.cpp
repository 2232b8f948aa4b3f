#include "linalg/small/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/dtypes.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::linalg::small {
namespace {

struct RoutineSource {
  std::string_view name;
  BufferCounts buffers;
  std::array<std::string_view, 3> headers;
};

/// In the order of Routine.
constexpr RoutineSource routine_sources[] = {
    {"lu", {1, 3}, {"elimination"}},
    {"determinant", {1, 3}, {"elimination"}},
    {"solve", {2, 1}, {"elimination"}},
    {"cholesky", {1, 1}, {"cholesky"}},
    {"qr", {1, 2}, {"reflectors", "qr"}},
    {"eigh", {1, 2}, {"reflectors", "rotations", "eigh"}},
    {"svd", {1, 3}, {"reflectors", "rotations", "svd"}},
    {"jacobi", {1, 3}, {"jacobi"}},
    {"expm", {1, 1}, {"taylor", "expm"}},
    {"schur", {1, 2}, {"reflectors", "schur"}},
    {"eigenvectors", {2, 2}, {"eigenvectors"}},
};

int ceil_power(Index n) { return static_cast<int>(std::bit_ceil(static_cast<std::uint64_t>(n))); }

/// A CPU gains nothing from a team, and PoCL takes a minute over barriers in nested loops.
bool works_alone(const runtime::Capabilities& device) {
  return !device.is_gpu && (device.vendor == "pocl" || device.vendor == "intel");
}

bool is_chunk(const Problem& problem) {
  return problem.routine == Routine::solve && (problem.flag & kernel::IS_CHUNK) != 0;
}

/// The most lines that a step of the routine updates.
int lines_of(const Problem& problem) {
  const bool by_rows = problem.routine == Routine::svd;
  return std::max({problem.columns, problem.extra, problem.rows / (by_rows ? 2 : 8)});
}

bool fits_registers(const runtime::Capabilities& device, const Problem& problem) {
  if (problem.routine == Routine::schur || problem.routine == Routine::eigenvectors) return false;
  const int longest = std::max({problem.rows, problem.columns, problem.extra});
  if (!device.is_gpu) return longest <= 3;
  // Not all of the workspace is live at once, and least of the exponential's.
  const Index words =
      workspace_of(problem).numbers * static_cast<Index>(item_size(problem.dtype)) / 4;
  if (problem.routine == Routine::expm) return longest <= 6 && words <= 420;
  return longest <= (problem.routine == Routine::svd ? 6 : 8) && words <= 192;
}

int wanted_team(const runtime::Capabilities& device, const Problem& problem, int tile) {
  if (works_alone(device)) return 1;
  if (problem.routine == Routine::expm) {
    const int side = ceil_power(ceil_div(problem.columns, tile));
    return std::min(side * side, 256);
  }
  const int lines = ceil_power(lines_of(problem));
  if (!runtime::has_warps(device)) return std::clamp(lines, 4, 128);
  const bool has_many_sides = problem.routine == Routine::solve && problem.extra > 16;
  if (lines > 32) return std::min(lines, 128) * (has_many_sides ? 2 : 1);
  // Large members leave room for few teams.
  const bool is_large =
      problem.routine == Routine::solve && problem.columns > 24 && item_size(problem.dtype) > 4;
  return is_large ? lines : std::max(lines / 2, 2);
}

int jacobi_pairs(const Problem& problem) { return ceil_power(problem.columns) / 2; }

/// The registers that a thread's two columns take, if `split` threads share their rows.
Index jacobi_words(const Problem& problem, int split) {
  const Index rows = ceil_div(problem.rows, split) + ceil_div(problem.extra, split);
  return 2 * rows * static_cast<Index>(item_size(problem.dtype)) / 4;
}

int jacobi_team(const Problem& problem) {
  const int pairs = jacobi_pairs(problem);
  int team = pairs;
  while (team < 32 && jacobi_words(problem, team / pairs) > 64) team *= 2;
  return team;
}

/// Sets the workspace and the shared memory from the rest.
void lay_out(Plan& plan, const Problem& problem) {
  const auto number_bytes = static_cast<int>(item_size(problem.dtype));
  const auto real_bytes = static_cast<int>(item_size(real_dtype(problem.dtype)));
  plan.workspace =
      workspace_of(problem, plan.placement == Placement::global ? 32 / number_bytes : 0);
  Workspace& space = plan.workspace;
  space.reals = (space.reals + plan.team) | 1;
  if (plan.placement == Placement::shared && plan.teams() > 1) {
    // The teams of a warp start a team's width apart in the banks.
    const int banks = 128 / number_bytes;
    space.numbers += ((plan.team - space.numbers) % banks + banks) % banks;
  }
  const Index on_chip = plan.placement == Placement::shared ? space.numbers * number_bytes : 0;
  plan.shared_bytes = plan.placement == Placement::registers
                          ? std::max(2 * plan.threads * plan.stage * number_bytes, 16)
                          : plan.teams() * (on_chip + space.reals * real_bytes);
}

}  // namespace

bool starts_with_jacobi(const runtime::Capabilities& device, const Problem& problem) {
  if (problem.routine != Routine::svd || !runtime::has_warps(device)) return false;
  if (problem.columns <= 4 || problem.columns > 32 || problem.extra > problem.columns) return false;
  // Its time is that of the next power of two, which pays only for a matrix that nearly fills it.
  const int least_percent = problem.dtype == DType::f32   ? 58
                            : problem.dtype == DType::f64 ? 75
                                                          : 85;
  if (100 * problem.columns < least_percent * ceil_power(problem.columns)) return false;
  if (problem.dtype == DType::c128 || fits_registers(device, problem)) return false;
  return jacobi_words(problem, 32 / jacobi_pairs(problem)) <= 128;
}

Plan plan_for(const runtime::Capabilities& device, const Problem& problem) {
  Plan plan;
  if (problem.routine == Routine::jacobi) plan.team = jacobi_team(problem);
  if (problem.routine == Routine::jacobi || fits_registers(device, problem)) {
    plan.placement = Placement::registers;
    const int largest_output = problem.rows * std::max(problem.columns, problem.extra);
    if (!works_alone(device) && plan.team == 1 && !is_chunk(problem))
      plan.stage = largest_output | 1;
    plan.threads =
        runtime::block_threads(device, plan.stage * item_size(problem.dtype) > 128 ? 32 : 64);
    lay_out(plan, problem);
    if (plan.shared_bytes > device.shared_bytes_per_block) plan.stage = 0;
    lay_out(plan, problem);
    return plan;
  }
  const bool has_warps = runtime::has_warps(device);
  plan.tile = !has_warps || problem.columns <= 16 ? 2 : 4;
  plan.team = runtime::block_threads(device, wanted_team(device, problem, plan.tile));
  for (;; plan.team *= 2) {
    plan.threads = has_warps ? std::max(plan.team, 32) : plan.team;
    lay_out(plan, problem);
    if (plan.shared_bytes <= device.shared_bytes_per_block || plan.teams() == 1) break;
  }
  if (plan.shared_bytes > device.shared_bytes_per_block) {
    plan.placement = Placement::global;
  } else if (has_warps && plan.team <= 32 && plan.shared_bytes <= 6144) {
    plan.threads = 64;  // a multiprocessor holds only 32 blocks
  }
  lay_out(plan, problem);
  if (has_warps) {
    plan.held = std::clamp(ceil_power(problem.columns) / plan.team, 1, 4);
    plan.batch = plan.team > 32 ? 8 : 4;
  }
  return plan;
}

BufferCounts buffers_of(Routine routine) {
  return routine_sources[static_cast<int>(routine)].buffers;
}

runtime::KernelSpec spec_of(const runtime::Capabilities& device, const Problem& problem,
                            const Plan& plan) {
  const RoutineSource& source = routine_sources[static_cast<int>(problem.routine)];
  std::string includes;
  for (const std::string_view header : source.headers) {
    if (!header.empty())
      includes += fmt::format("#include \"linalg/small/kernels/{}.h\"\n", header);
  }
  runtime::KernelSpec spec{.file = "linalg/small/kernels/small.cl",
                           .entry = "decompose",
                           .generated = {{"generated/routine.h", includes}}};
  spec.define("ROUTINE", fmt::format("run_{}", source.name))
      .define("OPERANDS", source.buffers.operands)
      .define("OUTPUTS", source.buffers.outputs)
      .define("DTYPE", static_cast<Index>(problem.dtype))
      .define("M", problem.rows)
      .define("N", problem.columns)
      .define("K", problem.extra)
      .define("FLAG", problem.flag)
      .define("HAS_CHUNKS", is_chunk(problem))
      .define("HAS_WARPS", runtime::has_warps(device))
      .define("PLACEMENT", static_cast<Index>(plan.placement))
      .define("TEAM", plan.team)
      .define("THREADS", plan.threads)
      .define("HELD", plan.held)
      .define("BATCH", plan.batch)
      .define("TILE_SIDE", plan.tile)
      .define("GRID_ROWS", 1 << std::bit_width(static_cast<unsigned>(plan.team)) / 2)
      .define("PAIRS", jacobi_pairs(problem))
      .define("STAGE_SIZE", plan.stage)
      .define("LD", plan.workspace.leading)
      .define("MATRIX_SIZE", plan.workspace.numbers)
      .define("VECTOR_SIZE", plan.workspace.reals)
      .define("SHARED_BYTES", plan.shared_bytes);
  return spec;
}

}  // namespace warploom::linalg::small
