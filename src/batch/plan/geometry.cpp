// Lists the register placements that fit, and ranks them by a count of cycles: those in which a
// multiprocessor issues a system's instructions, plus its share of the time spent waiting on them.
#include "batch/plan/geometry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/dtypes.hpp"

namespace warploom::batch {
namespace {

constexpr int team_sizes[] = {1, 2, 4, 8, 16, 32, 64, 96, 128, 192, 256, 384, 512};
/// The entries in one thread. The time to compile grows faster than this does.
constexpr int max_tile_entries = 112;

int words(const Request& request) { return static_cast<int>(request.number_bytes() / 4); }

/// Issue slots for one multiply-add.
double product_slots(const Request& request) {
  return (needs_f64(request.dtype) ? 2 : 1) * (is_complex(request.dtype) ? 4 : 1);
}

int registers_per_unit(const Request& request) {
  return request.device.registers_per_unit > 0 ? request.device.registers_per_unit : 65536;
}

bool fits(const Request& request, const Geometry& geometry) {
  // A device that does not say how many registers it has is trusted with fewer.
  const int most = request.has_warps() ? 255 : 160;
  const int team = geometry.team;
  const Index entries = Index{geometry.tile_rows} * geometry.tile_columns;
  return team <= request.device.max_threads_per_block && geometry.registers <= most &&
         geometry.registers * round_up(team, 128) <= registers_per_unit(request) &&
         entries <= (request.pattern.next.empty() ? max_tile_entries : max_tile_entries / 2);
}

/// `slots` and `latency` are those of one warp.
double cycles(const Request& request, const Geometry& geometry, double slots, double latency) {
  const Index threads = std::max(geometry.team, 32);
  const Index warps = registers_per_unit(request) / 4 / (32 * round_up(geometry.registers, 8)) * 4;
  const Index blocks = std::clamp<Index>(warps * 32 / threads, 1, 32);
  const double resident = static_cast<double>(blocks * threads) / geometry.team;
  return std::hypot(slots / 4 * geometry.team / 32, (latency + slots) / resident);
}

void rank_geometries(const Request& request, std::vector<Geometry>& geometries) {
  std::erase_if(geometries, [&](const Geometry& geometry) { return !fits(request, geometry); });
  std::ranges::stable_sort(geometries, {}, &Geometry::cost);
}

/// `reads` is the values that a thread takes from shared memory in one product.
Geometry priced_iteration(const Request& request, Geometry geometry, double reads) {
  const int own = geometry.own_rows();
  const int entries = geometry.tile_rows * (geometry.tile_columns - (geometry.balanced ? 1 : 0));
  const int vectors = request.method == Method::bicgstab ? 7 : geometry.balanced ? 4 : 5;
  const int sums = geometry.placement == Placement::tiles ? geometry.tile_rows - own : 0;
  geometry.registers = words(request) * (entries + vectors * own + sums + 6) +
                       (geometry.balanced ? 32 : 24) +
                       (geometry.placement == Placement::rows ? entries : 0);

  // Shared memory and shuffles serve one warp at a time, so each use takes all four issue ports.
  const double transfer = 4.0 * words(request);
  const double steps = std::log2(std::min(geometry.team, 32)), warps = geometry.team / 32.0;
  const double trades = (geometry.column_lanes - 1) * own;
  const double slots =
      product_slots(request) * (entries + 7 * own + 10) + 30 + 6 * trades +
      transfer * (reads + own + trades + 1.5 * steps + (warps > 1 ? warps : 0)) / 2;
  const double latency = 250 + 45 * steps + 30 * std::log2(geometry.column_lanes) +
                         (warps > 1 ? 150 : 0) + 8.0 * geometry.tile_columns;
  // Systems that share a warp wait for the slowest.
  geometry.cost = cycles(request, geometry, slots, latency) * (1 + 0.2 * (5 - steps)) *
                  (geometry.team < 4 ? 1.25 : 1);
  return geometry;
}

}  // namespace

std::vector<int> occupied_diagonals(const Pattern& pattern) {
  constexpr std::size_t most = 32;
  std::vector<int> diagonals;
  for (int entry = 0; entry < pattern.entries(); ++entry) {
    const int distance = pattern.column_of(entry) - pattern.row_of(entry);
    const auto place = std::ranges::lower_bound(diagonals, distance);
    if (place != diagonals.end() && *place == distance) continue;
    if (diagonals.size() == most) return {};
    diagonals.insert(place, distance);
  }
  if (2 * std::ssize(diagonals) * pattern.n > Index{3} * pattern.entries()) diagonals.clear();
  return diagonals;
}

std::vector<Geometry> iterative_geometries(const Request& request) {
  const int n = request.pattern.n, width = request.pattern.widest_row();
  const std::vector<int> distances = occupied_diagonals(request.pattern);
  const int diagonals = static_cast<int>(distances.size());
  const bool can_balance = request.method == Method::cg &&
                           request.preconditioner == Preconditioner::jacobi &&
                           std::equal(distances.begin(), distances.end(), distances.rbegin(),
                                      [](int low, int high) { return low == -high; });
  std::vector<Geometry> geometries;
  if (request.is_serial()) return geometries;
  for (const int team : team_sizes) {
    const int own = static_cast<int>(ceil_div(n, team));
    const auto add = [&](const Geometry& geometry, double reads) {
      if (Index{geometry.tile_rows} * geometry.tile_columns > max_tile_entries) return;
      geometries.push_back(priced_iteration(request, geometry, reads));
    };
    // Consecutive rows in a thread would meet in the banks of a preconditioner's scratch.
    if (diagonals > 0 && own <= (request.preconditioner > Preconditioner::jacobi ? 1 : 16)) {
      const bool balanced = can_balance && team <= 32 && own >= 4;
      add({.placement = Placement::diagonals,
           .team = team,
           .tile_rows = own,
           .tile_columns = diagonals,
           .balanced = balanced},
          (diagonals - 1) * (own + 2) / 3.0);
    }
    add({Placement::rows, team, 1, own, width}, 2.0 * own * width);
    for (int lanes = 1; lanes <= (request.has_warps() ? std::min(team, 16) : 1); lanes *= 2) {
      const int rows = static_cast<int>(ceil_div(n, team / lanes));
      const int columns = static_cast<int>(ceil_div(n, lanes));
      add({Placement::tiles, team, lanes, rows, columns}, columns);
    }
  }
  rank_geometries(request, geometries);
  return geometries;
}

std::vector<Geometry> elimination_geometries(const Request& request) {
  constexpr int max_rows = 255;                    // a row's tag has eight bits
  constexpr int max_phases = 16, max_code = 1800;  // so that it compiles in seconds
  const int n = request.pattern.n;
  std::vector<Geometry> geometries;
  if (request.is_serial() || n > max_rows) return geometries;
  for (int row_lanes = 1; row_lanes <= 32; row_lanes *= 2) {
    for (int lanes = 1; lanes <= 32; lanes *= 2) {
      const int rows = static_cast<int>(ceil_div(n, row_lanes));
      const int columns = static_cast<int>(ceil_div(n + 1, lanes));
      // Each phase is compiled apart, with a store and an update for each entry that is still live.
      const int code = rows * columns * (columns + 4) / 2 * (is_complex(request.dtype) ? 4 : 2);
      if (columns > max_phases || code > max_code) continue;
      Geometry geometry{Placement::tiles, row_lanes * lanes, lanes, rows, columns};
      geometry.registers = words(request) * (rows * columns + rows + 5) + rows + 28;
      const double live = (columns + 1) / 2.0, transfer = 2.0 * words(request);
      const double retired = std::min(rows, std::max(1, 32 / geometry.team));
      const double slots = product_slots(request) * (rows * (live + 1) + 10) + 6 * rows + 40 +
                           transfer * (live * (1 + retired) + 2 * rows + 4);
      geometry.cost = n * cycles(request, geometry, slots, geometry.team > 32 ? 450 : 380);
      geometries.push_back(geometry);
    }
  }
  rank_geometries(request, geometries);
  return geometries;
}

Geometry memory_geometry(const Request& request, int team) {
  if (request.is_serial()) return {};
  const Pattern& pattern = request.pattern;
  const unsigned per_thread = pattern.entries() / pattern.n / 6;
  const int lanes = request.has_warps() ? std::clamp<int>(std::bit_floor(per_thread), 1, 32) : 1;
  const int most = std::min(request.has_warps() ? 512 : 128, request.device.max_threads_per_block);
  team = std::min<int>(std::bit_ceil<unsigned>(std::max(team, 1)), std::bit_floor<unsigned>(most));
  return {
      .team = team, .column_lanes = std::min(lanes, team), .registers = 40 + 12 * words(request)};
}

}  // namespace warploom::batch
