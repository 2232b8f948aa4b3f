// Plans kernels/register_lu.cl, kernels/narrow_band.cl and kernels/direct.cl.
#include <algorithm>
#include <bit>

#include "batch/plan/stage.hpp"

namespace warploom::batch {
namespace {

/// Whether the band is so wide, or the matrix so small, that it is better factored as dense.
bool is_factored_dense(const Request& request, const Band& band) {
  const int n = request.pattern.n;
  return request.method == Method::lu || band.factor_width() >= n || n <= 8;
}

/// What follows the exchanges in kept factors: see kernels/direct/factored.h.
void describe_kept_factors(Stage& stage) {
  stage.SCALES_AT = stage.PIVOTS_AT + stage.N;
  stage.FACTOR_SIZE = stage.SCALES_AT + stage.N + 1;
}

/// The format of kernels/direct/factor.h.
void describe_factors(const Request& request, const Band& band, Stage& stage) {
  const Index n = stage.N;
  if (is_factored_dense(request, band)) {
    stage.LOWER = stage.UPPER = stage.REACH = stage.N - 1;
    stage.PITCH = stage.N;
    stage.PIVOTS_AT = n * n;
  } else {
    const bool cholesky = request.method == Method::cholesky;
    stage.LOWER = cholesky ? std::max(band.lower, band.upper) : band.lower;
    stage.UPPER = cholesky ? stage.LOWER : band.upper;
    stage.REACH = cholesky ? stage.LOWER : band.lower + band.upper;
    stage.BAND_SHIFT = cholesky ? 0 : stage.REACH;
    stage.PITCH = stage.LOWER + stage.BAND_SHIFT;
    stage.PIVOTS_AT = n * (stage.PITCH + 1);
    stage.RENUMBERED = !band.ranks.empty();
    stage.RANKS_AT = stage.add_table(band.ranks);
  }
  describe_kept_factors(stage);
  stage.PIVOT_MASK = static_cast<int>(std::bit_ceil<unsigned>(stage.LOWER + 1) - 1);
}

/// With `follows_up`, the kernel has only the second try. One thread for each system has both.
Stage plan_in_memory(const Request& request, const Band& band, int team, bool follows_up = false) {
  constexpr Index matching_arrays = 7;  // of kernels/direct/equilibrate.h
  Geometry geometry = memory_geometry(request, team);
  geometry.fills_block = follows_up;
  if (follows_up) geometry.registers *= 2;
  Stage stage = begin_stage(request, geometry, "direct.cl");
  describe_factors(request, band, stage);
  const bool substitutes = request.routine == Routine::substitute;
  stage.SUBSTITUTES_ONLY = substitutes || request.routine == Routine::determinant;
  stage.FOLLOWS_UP = follows_up;
  stage.EXAMINES = !stage.SUBSTITUTES_ONLY && (follows_up || request.is_serial());
  stage.SCALES_ROWS = stage.EXAMINES || substitutes;
  const int down = std::clamp<int>(std::bit_floor<unsigned>(stage.LOWER / 2), 1, 32);
  stage.ROW_LANES = std::min(down, stage.TEAM);

  stage.VECTORS = stage.SCALES_ROWS ? 5 : request.routine == Routine::solve ? 4 : 0;
  stage.add_scratch(stage.VECTORS * stage.VECTOR_SIZE);
  if (stage.SCALES_ROWS) stage.ROW_SCALES_AT = stage.add_scratch(stage.N);
  if (stage.EXAMINES) {
    stage.MATCHING_AT = stage.add_scratch(
        ceil_div(matching_arrays * stage.N * Index{sizeof(int)}, request.number_bytes()));
  }
  if (!stage.SUBSTITUTES_ONLY) stage.FACTORS_AT = stage.add_scratch(stage.SCALES_AT);
  place_memory(request, geometry, geometry.team * request.number_bytes(), stage);
  return stage;
}

/// The threads that an elimination in memory keeps busy.
int elimination_team(const Request& request, const Band& band) {
  const Index n = request.pattern.n;
  const Index updates =
      is_factored_dense(request, band) ? n * n / 4 : Index{band.lower} * (band.lower + band.upper);
  return static_cast<int>(std::clamp<Index>(updates / 40, 4, 512));
}

/// Adds the second try. llvmpipe would take half a minute to compile it for a team.
Stage with_follow_up(const Request& request, const Band& band, Stage stage) {
  if (stage.EXAMINES) return stage;
  const int team = request.cuts_loops() ? 1 : std::max(elimination_team(request, band), 32);
  Stage second = plan_in_memory(request, band, team, true);
  second.RESIDENT = std::min(second.RESIDENT, 8);  // more would slow the launch that finds no work
  stage.HAS_FOLLOW_UP = 1;
  stage.follow_up = std::make_shared<const Stage>(std::move(second));
  return stage;
}

/// A whole solve by kernels/narrow_band.cl, if the rows of one step fit in a thread's registers.
std::optional<Stage> plan_narrow_band(const Request& request, const Band& band) {
  constexpr Index max_window_bytes = 512;
  const Index width = band.lower + band.upper + 1;
  const Index window_bytes = (band.lower + 1) * (width + 1) * request.number_bytes();
  if (request.is_serial() || request.routine != Routine::solve ||
      is_factored_dense(request, band) || window_bytes > max_window_bytes || width > 12) {
    return std::nullopt;
  }
  const Geometry geometry{
      .registers = static_cast<int>(window_bytes / 4 + 2 * width * request.number_bytes() + 64)};
  Stage stage = begin_stage(request, geometry, "narrow_band.cl");
  stage.LOWER = band.lower;
  stage.UPPER = band.upper;
  stage.REACH = band.lower + band.upper;
  stage.RENUMBERED = !band.ranks.empty();
  const Pattern& pattern = request.pattern;
  std::vector<int> table((pattern.n + band.lower + 1) * (width + 1), -1);
  for (int entry = 0; entry < pattern.entries(); ++entry) {
    const int row = band.rank_of(pattern.row_of(entry)),
              column = band.rank_of(pattern.column_of(entry));
    table[row * (width + 1)] = pattern.row_of(entry);
    table[row * (width + 1) + 1 + column - row + band.lower] = pattern.source_of(entry);
  }
  stage.TILE_AT = stage.add_table(table);
  place_memory(request, geometry, 0, stage);
  stage.add_scratch(pattern.n * (width + 1));
  stage.SCRATCH_SHARED = 0;
  stage.RESIDENT = std::min(stage.RESIDENT, 8);  // more would push each other out of the caches
  stage.description = "1 thread a system, the rows in work in registers and U in global memory";
  return with_follow_up(request, band, std::move(stage));
}

std::optional<Stage> plan_in_registers(const Request& request, const Band& band) {
  if (!is_factored_dense(request, band)) return std::nullopt;
  for (const Geometry& geometry : elimination_geometries(request)) {
    if (std::optional<Stage> stage = plan_elimination(request, geometry)) return stage;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Stage> plan_elimination(const Request& request, const Geometry& geometry) {
  Stage stage = begin_stage(request, geometry, "register_lu.cl");
  const int n = stage.N, lanes = stage.COLUMN_LANES;
  std::vector<int> sources;
  for (int r = 0; r < stage.TILE_ROWS; ++r) {
    for (int c = 0; c < stage.TILE_COLUMNS; ++c) {
      for (int lane = 0; lane < stage.TEAM; ++lane) {
        sources.push_back(request.pattern.source_at(r * stage.ROW_LANES + lane % stage.ROW_LANES,
                                                    c * lanes + lane / stage.ROW_LANES));
      }
    }
  }
  stage.TILE_AT = stage.add_table(sources);
  stage.PIVOTS_AT = Index{n} * n;
  describe_kept_factors(stage);

  // An odd pitch spreads a column of U over the banks. A row may be written a little past its end.
  stage.PITCH = (n + 1) | 1;
  int upper = lanes;
  for (int k = 0; k < n; ++k) upper += stage.PITCH - k / lanes * lanes;
  const int padded_rows = stage.TILE_ROWS * stage.ROW_LANES;
  stage.COLUMNS_BUFFER_AT = std::max(upper, 3 * lanes * padded_rows);
  stage.SOLUTION_AT = stage.COLUMNS_BUFFER_AT + 2 * padded_rows;
  stage.EXCHANGE_SIZE = stage.SOLUTION_AT + lanes * stage.TILE_COLUMNS;
  const Index skew_bytes = std::max(stage.ROW_LANES, lanes) * request.number_bytes();
  if (!place_memory(request, geometry, skew_bytes, stage)) return std::nullopt;
  return with_follow_up(request, {.lower = n - 1, .upper = n - 1}, std::move(stage));
}

bool is_factored_blocked(const Request& request) {
  const Pattern& pattern = request.pattern;
  if (!pattern.is_dense() || request.cuts_loops()) return false;
  // Smaller systems have a lane of a vector each, or a team's registers.
  return request.is_serial() ? pattern.n > 142
                             : pattern.n > 96 && elimination_geometries(request).empty();
}

Stage plan_verification(const Request& request, Index pitch) {
  const Geometry geometry = memory_geometry(request, request.pattern.entries() / 16);
  Stage stage = begin_stage(request, geometry, "direct.cl");
  stage.SUBSTITUTES_ONLY = 1;
  stage.PITCH = static_cast<int>(pitch);
  stage.FACTOR_SIZE = stage.N * pitch;
  stage.VECTORS = 4;
  stage.add_scratch(stage.VECTORS * stage.VECTOR_SIZE);
  place_memory(request, geometry, geometry.team * request.number_bytes(), stage);
  return stage;
}

Stage plan_direct(const Request& request, const Band& band) {
  if (request.routine == Routine::determinant) return plan_in_memory(request, band, 1);
  const int n = request.pattern.n;
  const bool dense = is_factored_dense(request, band);
  if (request.routine == Routine::substitute) {
    // The systems in flight hide the waits of one, so the smallest get one thread each.
    const int team = dense ? std::max(n / 4, std::min(n / 2, 32)) : band.lower + band.upper;
    return plan_in_memory(request, band, n <= 4 ? 1 : std::clamp(team, 2, 256));
  }
  if (std::optional<Stage> stage = plan_in_registers(request, band)) return *std::move(stage);
  if (std::optional<Stage> stage = plan_narrow_band(request, band)) return *std::move(stage);
  return with_follow_up(request, band,
                        plan_in_memory(request, band, elimination_team(request, band)));
}

}  // namespace warploom::batch
