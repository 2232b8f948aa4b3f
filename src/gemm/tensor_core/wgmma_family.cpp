// The family of kernels/wgmma.cu on the operands themselves, and the settings that it offers.

#include <algorithm>
#include <cmath>
#include <map>

#include "gemm/tensor_core/families.hpp"
#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {
namespace {

constexpr ClusterShape cluster_shapes[] = {{1, 1},    {2, 1},    {1, 2},    {2, 2},    {4, 1},
                                           {1, 4},    {4, 2},    {2, 4},    {1, 1, 2}, {1, 1, 3},
                                           {1, 1, 4}, {2, 1, 2}, {1, 2, 2}, {2, 1, 4}, {1, 2, 4},
                                           {2, 2, 2}, {4, 1, 2}, {1, 4, 2}};

bool takes_dtypes(const Problem& problem) {
  if (is_half(problem.dtype)) return true;
  // The instruction transposes only 16-bit operands.
  if (left_side(problem).across() || right_side(problem).across()) return false;
  if (is_float8(problem.dtype)) return problem.precision != Precision::strict;
  return problem.dtype == DType::f32
             ? problem.precision == Precision::fast && !problem.has_block_scales()
             : item_size(problem.dtype) == 1;
}

/// Calls `visit(tile, split, seconds)` for each setting that is worth trying, but for tiles that
/// cannot come under `limit`. That may fall meanwhile.
template <class Visit>
void for_each_setting(const Problem& problem, const runtime::Capabilities& device,
                      const double& limit, const Visit& visit) {
  if (!has_wgmma(device) || !takes_dtypes(problem) || !takes_box_loads(left_side(problem)) ||
      !takes_box_loads(right_side(problem)) || !fits_indices(problem)) {
    return;
  }
  const tuning::Costs& costs = tuning::costs_of(device);
  if (static_cast<double>(left_side(problem).bytes() + right_side(problem).bytes()) /
          device.bytes_per_second >
      limit)
    return;
  for (const int height : {128, 64, 192, 256}) {
    // A size is of no use where the one before covers the product in as few tiles.
    if (height > 128 && ceil_div(problem.m, height) == ceil_div(problem.m, height - 64)) continue;
    for (int width = 256; width >= 16; width -= 16) {
      if (width > 64 && width % 128 != 0 &&
          ceil_div(problem.n, width) == ceil_div(problem.n, width - 16))
        continue;
      if (WgmmaKernel(problem, {height, width}, false, device).least_seconds(costs) > limit)
        continue;
      for (int resident = 1; resident <= (height <= 128 ? 2 : 1); ++resident) {
        for (const ClusterShape& cluster : cluster_shapes) {
          if (resident > 1 && (cluster.m * cluster.n > 2 || cluster.blocks() > 4)) continue;
          // A pair that shares a wide B is slower than one block twice as high.
          if (height == 64 && width > 128 && cluster.m == 2 && cluster.n == 1) continue;
          const WgmmaTile tile{height, width, cluster, resident};
          const WgmmaKernel kernel(problem, tile, false, device);
          if (!kernel.is_legal()) continue;
          for (const int split : kernel.splits_to_try())
            visit(tile, split, kernel.seconds(split, costs));
        }
      }
    }
  }
}

class Wgmma final : public Family {
 public:
  std::string_view name() const override { return "wgmma"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    std::vector<Candidate> found;
    for_each_setting(problem, device, INFINITY,
                     [&](const WgmmaTile& tile, int split, double seconds) {
                       found.push_back({tile.config(split), seconds});
                     });
    return found;
  }

  // The plan adds the same to all candidates with one number of slices.
  std::vector<Candidate> best_candidates(const Problem& problem,
                                         const runtime::Capabilities& device,
                                         double limit) const override {
    std::map<int, std::pair<WgmmaTile, double>> best;
    for_each_setting(problem, device, limit, [&](const WgmmaTile& tile, int split, double seconds) {
      if (split == 1) limit = std::min(limit, seconds);
      auto& kept = best.try_emplace(split, tile, seconds).first->second;
      if (seconds < kept.second) kept = {tile, seconds};
    });
    std::vector<Candidate> found;
    found.reserve(best.size());
    for (const auto& [split, kept] : best) found.push_back({kept.first.config(split), kept.second});
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return WgmmaKernel(problem, WgmmaTile::of(config), false, device).seconds(config.split, costs);
  }

  bool sums_alike(const Config& one, const Config& other) const override {
    return one.split == other.split &&
           WgmmaTile::of(one).cluster.k == WgmmaTile::of(other).cluster.k;
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    return WgmmaKernel(problem, WgmmaTile::of(config), false, device).spec();
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    const auto size = static_cast<Index>(item_size(problem.dtype));
    WgmmaKernel(problem, WgmmaTile::of(config), false, queue.capabilities())
        .launch(queue, kernel, config.split,
                {left_side(problem), operands.a.buffer, operands.a.offset * size},
                {right_side(problem), operands.b.buffer, operands.b.offset * size}, {}, operands);
  }
};

}  // namespace

const Family& wgmma_family() {
  static const Wgmma family;
  return family;
}

}  // namespace warploom::product::tensor_core
