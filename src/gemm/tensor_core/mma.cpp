// The two families on mma.sync, and the tiles that each offers.

#include <algorithm>
#include <tuple>

#include "gemm/tensor_core/families.hpp"
#include "gemm/tensor_core/mma_kernel.hpp"
#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {
namespace {

constexpr MmaTile half_tiles[] = {
    {128, 256, 32, 64, 64}, {128, 128, 32, 64, 64}, {128, 64, 32, 64, 32}, {64, 64, 32, 32, 32},
    {32, 32, 64, 16, 16},   {16, 64, 64, 16, 16},   {256, 16, 32, 64, 16}};
/// For batches of small matrices, whose time goes with the area that their tiles cover. As many
/// blocks are resident as the registers allow, since each spends most of its time waiting.
constexpr MmaTile fitted_half_tiles[] = {
    {128, 128, 32, 64, 32, 4, 4, false, 2}, {128, 96, 32, 32, 48, 4, 4, false, 2},
    {96, 128, 32, 48, 32, 4, 4, false, 2},  {96, 96, 32, 48, 48, 4, 4, false, 3},
    {128, 64, 32, 64, 32, 4, 3, false, 3},  {64, 128, 32, 32, 64, 4, 3, false, 3},
    {96, 64, 32, 48, 32, 4, 4, false, 4},   {64, 96, 32, 32, 48, 4, 4, false, 4},
    {64, 64, 64, 32, 32, 4, 2, false, 4}};
constexpr MmaTile real_tiles[] = {
    {128, 128, 16, 64, 32},     {128, 64, 16, 64, 32},      {64, 64, 16, 32, 32},
    {64, 32, 32, 16, 16, 8, 4}, {32, 32, 32, 16, 16, 8, 4}, {32, 16, 32, 16, 8, 8, 4},
    {16, 64, 32, 16, 16, 8},    {16, 128, 32, 16, 32, 8},   {128, 16, 16, 32, 16, 8}};
constexpr MmaTile complex_tiles[] = {{64, 64, 8, 32, 32, 4, 4},  {64, 32, 16, 16, 32},
                                     {32, 32, 16, 16, 16, 4, 4}, {32, 16, 32, 16, 8, 4, 4},
                                     {16, 64, 16, 16, 16},       {64, 16, 16, 16, 16}};

constexpr MmaTile persistent_half_tiles[] = {{1024, 16, 16, 128, 16, 4, 4},
                                             {512, 32, 32, 64, 32, 4, 4}};
constexpr MmaTile persistent_real_tiles[] = {
    {128, 128, 32, 64, 32, 4, 4}, {96, 96, 32, 48, 24, 4, 4}, {128, 64, 32, 32, 32, 8, 4},
    {64, 64, 32, 32, 16, 8, 6},   {64, 32, 32, 16, 16, 8, 8}, {16, 128, 32, 16, 16, 8, 8}};
constexpr MmaTile persistent_complex_tiles[] = {
    {128, 64, 16, 32, 32, 4, 4}, {64, 64, 16, 16, 32, 4, 6}, {64, 32, 32, 16, 16, 4, 4},
    {32, 32, 32, 16, 8, 4, 6},   {32, 16, 32, 16, 8, 4, 8},  {16, 128, 16, 16, 16, 4, 6}};

/// Tiles of f64 or c128 that differ only in their width, so that one of them fits a product.
struct TileSeries {
  int m, warp_m, warps_n, least_n, most_n, resident;
};

constexpr TileSeries real_series[] = {
    {192, 48, 2, 48, 80, 1}, {128, 64, 4, 128, 128, 1}, {128, 32, 2, 48, 112, 1},
    {128, 16, 1, 8, 72, 1},  {96, 48, 4, 64, 160, 1},   {96, 48, 2, 48, 80, 2},
    {64, 16, 2, 48, 112, 1}, {64, 16, 1, 24, 88, 2},    {32, 16, 2, 16, 64, 2}};
constexpr TileSeries complex_series[] = {{128, 32, 2, 48, 48, 1}, {128, 16, 1, 8, 56, 1},
                                         {96, 48, 4, 32, 64, 1},  {64, 16, 2, 48, 112, 1},
                                         {64, 16, 1, 24, 56, 2},  {32, 16, 2, 16, 96, 2}};

void add_fitted_tiles(std::vector<MmaTile>& tiles, const Problem& problem) {
  const bool tma = takes_box_loads(left_side(problem)) && takes_box_loads(right_side(problem));
  const bool complex = is_complex(problem.dtype);
  // Longer steps are a few percent faster, unless they add as much to k.
  const bool suits_long_steps =
      !complex && round_up(problem.k, 32) * 32 <= round_up(problem.k, 16) * 33;
  for (const TileSeries& series :
       complex ? std::span<const TileSeries>(complex_series) : real_series) {
    const int step = 8 * series.warps_n;
    for (int n = series.least_n; n <= series.most_n; n += step) {
      // A width is of no use where the one before covers the product in as few tiles.
      if (n > series.least_n && ceil_div(problem.n, n) == ceil_div(problem.n, n - step)) continue;
      const bool holds_three_long_steps = (series.m + n) * series.resident <= (tma ? 256 : 224);
      tiles.push_back({.m = series.m,
                       .n = n,
                       .k = suits_long_steps && holds_three_long_steps ? 32 : 16,
                       .warp_m = series.warp_m,
                       .warp_n = n / series.warps_n,
                       .depth = complex ? 4 : 8,
                       .stages = 12,
                       .resident = series.resident,
                       .tma = tma,
                       .fitted = true});
    }
  }
}

std::vector<MmaTile> plain_tiles(const Problem& problem, const runtime::Capabilities& device) {
  if (is_complex(problem.dtype)) return {std::begin(complex_tiles), std::end(complex_tiles)};
  if (item_size(problem.dtype) > 2) return {std::begin(real_tiles), std::end(real_tiles)};
  std::vector<MmaTile> tiles;
  const auto add = [&](MmaTile tile, bool fitted) {
    tile.k *= 2 / static_cast<int>(item_size(problem.dtype));
    tile.fitted = fitted;
    tiles.push_back(tile);
    tile.shifts = true;
    tiles.push_back(tile);
  };
  for (const MmaTile& tile : half_tiles) add(tile, false);
  const bool suits_wgmma = has_wgmma(device) && takes_box_loads(left_side(problem)) &&
                           takes_box_loads(right_side(problem));
  if (!is_half(problem.dtype) || suits_wgmma || std::max(problem.m, problem.n) > 256) return tiles;
  for (const MmaTile& tile : fitted_half_tiles) add(tile, true);
  return tiles;
}

std::vector<MmaTile> persistent_tiles(const Problem& problem, const runtime::Capabilities& device) {
  using Tiles = std::span<const MmaTile>;
  if (!is_plain(problem) || item_size(problem.dtype) == 1) return {};
  if (is_half(problem.dtype))
    return {std::begin(persistent_half_tiles), std::end(persistent_half_tiles)};
  std::vector<MmaTile> tiles;
  for (MmaTile tile :
       is_complex(problem.dtype) ? Tiles(persistent_complex_tiles) : persistent_real_tiles) {
    tiles.push_back(tile);
    tile.tma = true;
    tiles.push_back(tile);
  }
  if (needs_f64(problem.dtype)) add_fitted_tiles(tiles, problem);
  const bool passes_cache =
      2 * (left_side(problem).bytes() + right_side(problem).bytes()) > device.cache_bytes;
  for (std::size_t i = 0, count = tiles.size(); i < count; ++i) {
    MmaTile tile = tiles[i];
    if (tile.tma) tiles.emplace_back(tile).queues = true;
    if (tile.n < 32 && !tile.fitted) continue;
    tile.streams = true;
    tiles.push_back(tile);
    if (passes_cache) tiles.emplace_back(tile).gangs = true;
  }
  return tiles;
}

class Mma final : public Family {
 public:
  explicit Mma(MmaKernel::Kind kind) : kind_(kind) {}

  std::string_view name() const override { return is_persistent() ? "mma_persistent" : "mma"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    std::vector<Candidate> found;
    for_each_setting(problem, device,
                     [&](const MmaTile&, const MmaKernel& kernel, int split, double seconds) {
                       found.push_back(kernel.candidate(split, seconds));
                     });
    return found;
  }

  // The best of each sort that a plan may treat differently. `Aim::few_kernels` takes no fitted
  // tile and no queue, and looks for square tiles.
  std::vector<Candidate> best_candidates(const Problem& problem,
                                         const runtime::Capabilities& device,
                                         double /*limit*/) const override {
    std::map<std::tuple<int, bool, int>, std::pair<MmaTile, double>> best;
    for_each_setting(
        problem, device, [&](const MmaTile& tile, const MmaKernel&, int split, double seconds) {
          const int sort = tile.fitted || tile.queues ? -1 : tile.m == tile.n ? tile.m : 0;
          auto& kept = best.try_emplace({split, tile.streams, sort}, tile, seconds).first->second;
          if (seconds < kept.second) kept = {tile, seconds};
        });
    std::vector<Candidate> found;
    found.reserve(best.size());
    for (const auto& [sort, kept] : best) {
      found.push_back(
          MmaKernel(problem, kept.first, kind_, device).candidate(std::get<0>(sort), kept.second));
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return MmaKernel(problem, MmaTile::of(config), kind_, device).seconds(config.split, costs);
  }

  // Tiles that are shared out are each cut at other places along k.
  bool keeps_symmetry(const Problem& problem, const Config& config) const override {
    return Family::keeps_symmetry(problem, config) && !MmaTile::of(config).streams;
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    return MmaKernel(problem, MmaTile::of(config), kind_, device).spec();
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    MmaKernel(problem, MmaTile::of(config), kind_, queue.capabilities())
        .launch(queue, kernel, config.split, {}, operands);
  }

 private:
  bool is_persistent() const { return kind_ == MmaKernel::Kind::persistent; }

  /// Calls `visit(tile, kernel, split, seconds)` for each setting that is worth trying.
  template <class Visit>
  void for_each_setting(const Problem& problem, const runtime::Capabilities& device,
                        const Visit& visit) const {
    if (mma_rate(problem, device) == 0 || !fits_indices(problem) ||
        (is_persistent() && !has_wgmma(device))) {
      return;
    }
    const tuning::Costs& costs = tuning::costs_of(device);
    for (const MmaTile& tile :
         is_persistent() ? persistent_tiles(problem, device) : plain_tiles(problem, device)) {
      const MmaKernel kernel(problem, tile, kind_, device);
      for (const int split : kernel.splits_to_try())
        visit(tile, kernel, split, kernel.seconds(split, costs));
    }
  }

  MmaKernel::Kind kind_;
};

}  // namespace

const Family& mma_family() {
  static const Mma family(MmaKernel::Kind::plain);
  return family;
}

const Family& persistent_mma_family() {
  static const Mma family(MmaKernel::Kind::persistent);
  return family;
}

}  // namespace warploom::product::tensor_core
