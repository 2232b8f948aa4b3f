// Any legal plan may be chosen for some shape, or by the tuner, so each kind is run here.

#include <algorithm>
#include <array>
#include <set>

#include "core/dtypes.hpp"
#include "gemm/forced_plans.hpp"
#include "runtime/f64_speed.hpp"
#include "support/devices.hpp"
#include "support/gpus.hpp"

namespace warploom {
namespace {

using test::Placement;

/// Whether a GPU has the tensor cores that a family uses for a dtype.
bool has_units_for(const runtime::Capabilities& gpu, std::string_view family, DType dtype) {
  if (family != "mma" && !test::is_hopper(gpu)) return false;
  // f32 is summed on f64 units, so only where those are fast.
  if (family.starts_with("mma") && real_dtype(dtype) == DType::f32)
    return gpu.compute_capability >= 80 && runtime::has_fast_f64(gpu);
  return gpu.compute_capability >= (dtype == DType::f16 ? 75 : 80);
}

class TensorCores : public test::GpuPlanTest {
 protected:
  /// With `as_on`, the plans are those of that older GPU.
  void check_family(std::string_view family, DType dtype, int as_on = 0,
                    Precision precision = Precision::full) const {
    const auto gpus = gpus_with([&](const runtime::Capabilities& gpu) {
      return has_units_for(gpu, family, dtype) && gpu.compute_capability >= as_on;
    });
    if (gpus.empty()) GTEST_SKIP() << "the GPU has no units for " << family;
    if (as_on != 0)
      return check_every_setting(test::described_gpu(as_on), family, dtype, as_on, precision);
    for (const auto& gpu : gpus) check_every_setting(gpu, family, dtype, 0, precision);
  }

 private:
  void check_every_setting(const runtime::Capabilities& gpu, std::string_view family, DType dtype,
                           int seed, Precision precision) const;
};

using Parameters = decltype(product::Config::parameters);

/// A plan's tile, or its cluster. A cluster is no part of the kernel, so any tile may test it.
Parameters part_of(const product::Plan& plan, bool cluster) {
  Parameters part = plan.config.parameters;
  std::erase_if(part,
                [&](const auto& each) { return each.first.starts_with("cluster") != cluster; });
  return part;
}

/// Runs every tile and every cluster of one family once. They take turns over some problems, and
/// over the ways to transpose, repack and split each.
void TensorCores::check_every_setting(const runtime::Capabilities& gpu, std::string_view family,
                                      DType dtype, int seed, Precision precision) const {
  std::mt19937_64 random(static_cast<int>(dtype) * 100 + seed);
  constexpr unsigned problems = 4;
  std::set<Parameters> done;
  for (unsigned turn = 0; turn < problems; ++turn) {
    auto setting = test::ProductCase::random_setting(
        dtype,
        {turn % 2 + 1, turn == 1 ? 168 : 131 + 60 * turn, turn < 2 ? 472 - 208 * turn : 139, 529},
        random);
    setting.options.precision = precision;
    setting.a = static_cast<Placement>(turn < 3 ? turn % 2 : 4);
    setting.b = static_cast<Placement>(turn < 3 ? turn / 2 : 3);
    setting.c = static_cast<Placement>(turn);
    test::ProductCase product(setting, random);
    const test::ForcedPlans forced(product, home(), gpu);
    std::vector<product::Plan> plans = forced.ranked();
    std::erase_if(plans, [&](const product::Plan& plan) { return plan.family->name() != family; });
    if (!runs_plans() && !plans.empty()) return;
    std::ranges::shuffle(plans, random);
    std::vector<product::Plan> chosen;
    for (const bool cluster : {false, true}) {
      std::set<Parameters> left;
      for (const product::Plan& plan : plans) {
        if (!done.contains(part_of(plan, cluster))) left.insert(part_of(plan, cluster));
      }
      Index share = ceil_div(std::ssize(left), problems - turn);
      for (const product::Plan& plan : plans) {
        if (share == 0 || !done.insert(part_of(plan, cluster)).second) continue;
        --share;
        chosen.push_back(plan);
      }
    }
    if (runs_plans()) forced.compile(chosen);
    for (const product::Plan& plan : chosen) EXPECT_TRUE(forced.check(plan));
  }
  EXPECT_FALSE(done.empty()) << family << " is not offered on " << gpu.model;
}

WARPLOOM_GPU_PLAN_SUITE(TensorCores);

// The tests of f32 on f64 units are skipped where those are slow, so that verdict is checked too.
TEST_P(TensorCores, DataCentreModelsHaveFastF64) {
  const auto gpus = gpus_with([](const runtime::Capabilities& gpu) {
    return std::ranges::any_of(std::array{"A100", "H100", "H200"}, [&](const char* model) {
      return gpu.model.find(model) != std::string::npos;
    });
  });
  if (gpus.empty()) GTEST_SKIP() << "the GPU is another model";
  for (const auto& gpu : gpus) {
    EXPECT_TRUE(runtime::has_fast_f64(gpu)) << gpu.model << " reports " << gpu.f32_to_f64_ratio;
  }
}

TEST_P(TensorCores, WgmmaF16) { check_family("wgmma", DType::f16); }
TEST_P(TensorCores, WgmmaBF16) { check_family("wgmma", DType::bf16); }
TEST_P(TensorCores, WgmmaTF32) { check_family("wgmma", DType::f32, 0, Precision::fast); }
TEST_P(TensorCores, SplitF32) { check_family("wgmma_split", DType::f32); }
TEST_P(TensorCores, SplitC64) { check_family("wgmma_split", DType::c64); }
TEST_P(TensorCores, ThinF32) { check_family("wgmma_thin", DType::f32); }
TEST_P(TensorCores, MmaBF16) { check_family("mma", DType::bf16); }
TEST_P(TensorCores, MmaF32) { check_family("mma", DType::f32); }
TEST_P(TensorCores, MmaF64) { check_family("mma", DType::f64); }
TEST_P(TensorCores, MmaC64) { check_family("mma", DType::c64); }
TEST_P(TensorCores, MmaC128) { check_family("mma", DType::c128); }
TEST_P(TensorCores, PersistentMmaF16) { check_family("mma_persistent", DType::f16); }
TEST_P(TensorCores, PersistentMmaF32) { check_family("mma_persistent", DType::f32); }
TEST_P(TensorCores, PersistentMmaF64) { check_family("mma_persistent", DType::f64); }
TEST_P(TensorCores, PersistentMmaC64) { check_family("mma_persistent", DType::c64); }
TEST_P(TensorCores, PersistentMmaC128) { check_family("mma_persistent", DType::c128); }
TEST_P(TensorCores, MmaF16AsOnSm75) { check_family("mma", DType::f16, 75); }
TEST_P(TensorCores, MmaC128AsOnSm80) { check_family("mma", DType::c128, 80); }

// Many more tiles than multiprocessors, so that each block goes round its loop several times.
TEST_P(TensorCores, PersistentBlocksTakeManyTiles) {
  const auto gpus = gpus_with(test::is_hopper);
  if (gpus.empty()) GTEST_SKIP() << "the GPU has no wgmma";
  std::mt19937_64 random(7);
  for (const auto& [k, c] : {std::pair{40, Placement::rows}, std::pair{330, Placement::odd_rows}}) {
    test::ProductCase product({.dtype = DType::bf16,
                               .batch = k < 64 ? 300 : 80,
                               .m = 136,
                               .n = k < 64 ? 264 : 72,
                               .k = k,
                               .c = c},
                              random);
    const test::ForcedPlans forced(product, home(), gpus[0]);
    int count = 0;
    for (const product::Plan& plan : forced.ranked()) {
      if (plan.family->name() != "wgmma" || plan.transposed || !plan.is_direct() ||
          plan.config["cluster"] == 1 || plan.config["tile_n"] % 64 != 0 ||
          plan.config["resident"] > 1)
        continue;
      ++count;
      if (!runs_plans() || count > 8) break;
      EXPECT_TRUE(forced.check(plan));
    }
    EXPECT_GT(count, 0) << "wgmma is not offered in clusters, with k = " << k;
  }
}

// The last step loads some of k again. An infinity there must count once, and not as Inf times 0.
TEST_P(TensorCores, WgmmaEndsWithAShortStep) {
  const auto gpus = gpus_with(test::is_hopper);
  if (gpus.empty()) GTEST_SKIP() << "the GPU has no wgmma";
  std::mt19937_64 random(9);
  for (Index turn = 0; turn < 66; turn += runs_plans() ? 1 : 7) {
    const DType dtype = turn % 9 == 7 ? DType::i8 : DType::f16;
    const Index k = turn < 60 ? 3 + 5 * turn / 2 : 11 * turn - 400;
    const auto drawn_or = [&](Placement along_k) {
      return is_half(dtype) ? static_cast<Placement>(random() % 2) : along_k;
    };
    test::ProductCase product({.dtype = dtype,
                               .m = 130 + turn,
                               .n = 160 - turn % 30,
                               .k = k,
                               .a = drawn_or(Placement::rows),
                               .b = drawn_or(Placement::columns)},
                              random);
    if (is_half(dtype) && k > 64) {
      product.a.set(0, turn, k / 64 * 64 - 1, INFINITY);
      product.b.set(0, k / 64 * 64 - 1, turn, -INFINITY);
    }
    const test::ForcedPlans forced(product, home(), gpus[0]);
    std::vector<product::Plan> plans = forced.ranked();
    std::erase_if(plans, [](const product::Plan& plan) {
      return plan.family->name() != "wgmma" || plan.transposed || !plan.is_direct() ||
             plan.config["tile_m"] != 128 || plan.config["tile_n"] != 80;
    });
    ASSERT_FALSE(plans.empty()) << product.describe();
    std::ranges::shuffle(plans, random);
    plans.resize(runs_plans() ? std::min<std::size_t>(plans.size(), 3) : 0);
    for (const product::Plan& plan : plans) EXPECT_TRUE(forced.check(plan));
  }
}

// Each width has an instruction of its own, and the batch gives each block several tiles.
TEST_P(TensorCores, ThinProductsOfEachWidth) {
  const auto gpus = gpus_with(test::is_hopper);
  if (gpus.empty()) GTEST_SKIP() << "the GPU has no wgmma";
  std::mt19937_64 random(8);
  for (Index n = 13; n <= 128; n += 16) {
    const Index batch = n == 13 ? 140 : 2;
    auto setting = test::ProductCase::random_setting(DType::f32, {batch, 140, n, 517}, random);
    setting.a = static_cast<Placement>(n / 16 % 2);
    test::ProductCase product(setting, random);
    const test::ForcedPlans forced(product, home(), gpus[0]);
    std::vector<product::Plan> plans = forced.ranked();
    std::set<int> heights;
    std::ranges::shuffle(plans, random);
    for (const product::Plan& plan : plans) {
      if (plan.family->name() != "wgmma_thin" || plan.transposed || !plan.is_direct() ||
          !heights.insert(plan.config["tile_m"]).second || !runs_plans())
        continue;
      EXPECT_TRUE(forced.check(plan));
    }
    EXPECT_FALSE(heights.empty()) << "wgmma_thin is not offered, with n = " << n;
  }
}

// A small operand is loaded once, for all the tiles of a block; the tallest tiles need much output.
TEST_P(TensorCores, WgmmaKeepsASmallOperandAndTakesTallTiles) {
  const auto gpus = gpus_with(test::is_hopper);
  if (gpus.empty()) GTEST_SKIP() << "the GPU has no wgmma";
  std::mt19937_64 random(8);
  test::ProductCase product({.dtype = DType::f16, .m = 40001, .n = 184, .k = 72}, random);
  const test::ForcedPlans forced(product, home(), gpus[0]);
  const std::vector<product::Plan> plans = forced.ranked();
  for (const std::string name : {"wgmma cluster=1 resident=1 tile_m=256 tile_n=192",
                                 "wgmma cluster=1 resident=1 tile_m=64 tile_n=192",
                                 "wgmma cluster=1 resident=1 tile_m=192 tile_n=128 transposed"}) {
    const auto plan = std::ranges::find(plans, name, product::describe);
    ASSERT_NE(plan, plans.end()) << name;
    if (runs_plans()) {
      EXPECT_TRUE(forced.check(*plan));
    }
  }
}

WARPLOOM_SUITE_ON(IndirectPlans, "opencl", "cuda");

TEST_P(IndirectPlans, RepackTransposeAndSplit) {
  runtime::Capabilities gpu = runtime::queue_of(device()).capabilities();
  if (!gpu.is_gpu) {
    const Index shared_bytes = gpu.shared_bytes_per_block;
    gpu = test::described_gpu(80);
    gpu.backend = Backend::opencl;
    gpu.shared_bytes_per_block = std::min(gpu.shared_bytes_per_block, shared_bytes);
  }
  std::mt19937_64 random(3);
  for (const DType dtype : {DType::f16, DType::c64}) {
    test::ProductCase product({.dtype = dtype,
                               .batch = 2,
                               .m = 19,
                               .n = 37,
                               .k = 531,
                               .a = Placement::scattered,
                               .b = Placement::odd_rows,
                               .c = Placement::odd_columns,
                               .conjugate_a = true,
                               .options = {.alpha = 2, .beta = -1}},
                              random);
    const test::ForcedPlans forced(product, device(), gpu);
    const std::vector<product::Plan> plans = forced.ranked();
    const auto plan = std::ranges::find_if(plans, [&](const product::Plan& p) {
      return p.transposed == (dtype == DType::f16) && p.config.split > 1 &&
             p.left == product::Repacking::along_k && p.right == product::Repacking::along_k;
    });
    ASSERT_NE(plan, plans.end());
    EXPECT_TRUE(forced.check(*plan));
  }
}

}  // namespace
}  // namespace warploom
