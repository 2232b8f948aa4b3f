// Plans kernels/iterative.cl: the tables of its placement, and what the method keeps in scratch.
#include <algorithm>
#include <cstdlib>

#include "batch/plan/schedule.hpp"
#include "batch/plan/stage.hpp"

namespace warploom::batch {
namespace {

/// A table with value(r, c, lane) for each register of each thread.
template <class Value>
std::vector<int> register_table(const Stage& stage, const Value& value) {
  std::vector<int> table;
  for (int r = 0; r < stage.TILE_ROWS; ++r) {
    for (int c = 0; c < stage.TILE_COLUMNS; ++c) {
      for (int lane = 0; lane < stage.TEAM; ++lane) table.push_back(value(r, c, lane));
    }
  }
  return table;
}

void lay_out_tiles(const Request& request, Stage& stage) {
  const int lanes = stage.COLUMN_LANES;
  stage.TILE_AT = stage.add_table(register_table(stage, [&](int r, int c, int lane) {
    return request.pattern.source_at(lane / lanes * stage.TILE_ROWS + r, c * lanes + lane % lanes);
  }));
  // An odd multiple of 16 bytes keeps the threads' wide reads in different banks.
  const Index bytes = request.number_bytes();
  stage.PITCH = static_cast<int>((ceil_div(stage.TILE_COLUMNS * bytes, 16) | 1) * 16 / bytes);
  stage.EXCHANGE_SIZE = lanes * stage.PITCH;
}

void lay_out_diagonals(const Request& request, Stage& stage) {
  const int own = stage.OWN_ROWS;
  stage.diagonals = occupied_diagonals(request.pattern);
  stage.TILE_AT = stage.add_table(register_table(stage, [&](int r, int c, int lane) {
    return request.pattern.source_at(lane * own + r, lane * own + r + stage.diagonals[c]);
  }));
  const int reach = std::max(-stage.diagonals.front(), stage.diagonals.back());
  const int margin = static_cast<int>(ceil_div(reach, own));
  stage.PITCH = stage.TEAM + 2 * margin;
  stage.EXCHANGE_SIZE = own * stage.PITCH;
  for (int r = 0; r < own; ++r) {
    for (const int distance : stage.diagonals) {
      const int operand = r + distance;
      if (operand < 0 || operand >= own)
        stage.PUBLISHED_ROWS |= 1 << (operand + margin * own) % own;
    }
  }
}

void lay_out_rows(const Request& request, Stage& stage) {
  const Pattern& pattern = request.pattern;
  const auto entry_at = [&](int r, int c, int lane) {
    const int row = r * stage.TEAM + lane;
    const bool exists = row < pattern.n && pattern.starts[row] + c < pattern.starts[row + 1];
    return exists ? pattern.starts[row] + c : -1;
  };
  stage.TILE_AT = stage.add_table(register_table(stage, [&](int r, int c, int lane) {
    return entry_at(r, c, lane) < 0 ? -1 : pattern.source_of(entry_at(r, c, lane));
  }));
  stage.TILE_COLUMNS_AT = stage.add_table(register_table(stage, [&](int r, int c, int lane) {
    return entry_at(r, c, lane) < 0 ? r * stage.TEAM + lane
                                    : pattern.column_of(entry_at(r, c, lane));
  }));
  stage.EXCHANGE_SIZE = stage.OWN_ROWS * stage.TEAM;
}

/// The CPU copies each matrix into scratch: by whole diagonals if they are few, else by entries.
void lay_out_for_cpu(const Request& request, Stage& stage) {
  const std::vector<int> diagonals = occupied_diagonals(request.pattern);
  std::vector<int> sources;
  for (const int distance : diagonals) {
    for (int row = 0; row < stage.N; ++row) {
      sources.push_back(request.pattern.source_at(row, row + distance));
    }
  }
  stage.TILE_COLUMNS = static_cast<int>(diagonals.size());
  stage.TILE_COLUMNS_AT = stage.add_table(diagonals);
  stage.TILE_AT = stage.add_table(sources);
  stage.add_scratch(diagonals.empty() ? stage.ENTRIES : std::ssize(sources));
}

void add_preconditioner(const Request& request, Stage& stage) {
  stage.PRECONDITIONER = static_cast<int>(request.preconditioner);
  stage.BLOCK = stage.SWEEP_LANES = 1;
  if (request.preconditioner == Preconditioner::block_jacobi) {
    stage.BLOCK = std::min(request.block_size, stage.N);
    stage.WORK_AT = stage.add_scratch(stage.N);
    stage.FACTORS_AT = stage.add_scratch((Index{2} * stage.BLOCK + 1) * stage.N);
  } else if (request.preconditioner == Preconditioner::ilu0) {
    stage.WORK_AT = stage.add_scratch(stage.N);
    stage.FACTORS_AT = stage.add_scratch(stage.ENTRIES);
    stage.SWEEP_LANES = sweep_lanes(request.pattern, stage.TEAM);
    const auto add = [&](Triangle triangle) {
      return stage.add_table(triangle_schedule(request.pattern, triangle, stage.SWEEP_LANES));
    };
    stage.LOWER_SCHEDULE_AT = add(Triangle::lower);
    stage.UPPER_SCHEDULE_AT = add(Triangle::upper);
  }
}

}  // namespace

std::optional<Stage> plan_iterative(const Request& request, const Geometry& geometry) {
  Stage stage = begin_stage(request, geometry, "iterative.cl");
  Index skew_bytes = stage.TEAM * request.number_bytes();
  switch (geometry.placement) {
    case Placement::tiles:
      lay_out_tiles(request, stage);
      skew_bytes = Index{16} * stage.COLUMN_LANES;
      break;
    case Placement::diagonals: lay_out_diagonals(request, stage); break;
    case Placement::rows: lay_out_rows(request, stage); break;
    case Placement::memory:
      stage.VECTORS = request.method == Method::bicgstab ? 8 : request.automatic ? 7 : 5;
      stage.add_scratch(stage.VECTORS * stage.VECTOR_SIZE);
      if (request.on_cpu()) lay_out_for_cpu(request, stage);
      // A system that fits in registers is small enough to leave to LU if its rows are uneven.
      stage.SCALES_ROWS = request.automatic;
      if (stage.SCALES_ROWS) stage.ROW_SCALES_AT = stage.add_scratch(stage.N);
  }
  stage.AUTOMATIC = request.automatic;
  add_preconditioner(request, stage);
  if (request.method == Method::gmres) {
    const Index steps = stage.RESTART = std::min(request.restart, stage.N);
    stage.BASIS_AT = stage.add_scratch(steps * (stage.VECTOR_SIZE + 3) + steps * (steps + 1) / 2);
  }
  if (geometry.balanced) {
    stage.BALANCED = 1;
    stage.KEPT_AT = stage.EXCHANGE_SIZE;
    stage.EXCHANGE_SIZE += (stage.TILE_COLUMNS + 2) * stage.OWN_ROWS * stage.TEAM;
  }
  if (!place_memory(request, geometry, skew_bytes, stage)) return std::nullopt;
  stage.QUEUED = stage.HAS_WARPS && stage.TEAM < 32 && stage.SCRATCH_SHARED;
  return stage;
}

Stage plan_iterative(const Request& request) {
  for (const Geometry& geometry : iterative_geometries(request)) {
    if (std::optional<Stage> stage = plan_iterative(request, geometry)) return *std::move(stage);
  }
  Geometry geometry = memory_geometry(request, std::max(32, request.pattern.entries() / 16));
  geometry.registers += 24;
  geometry.staged = !request.is_serial();
  return *plan_iterative(request, geometry);
}

}  // namespace warploom::batch
