// Plans are plain values, so the choices for GPUs, and their kernels, are tested without one.

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "gemm/plan.hpp"
#include "gemm/tune/contest.hpp"
#include "gemm/tune/drawn_shapes.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/devices.hpp"
#include "support/gpus.hpp"

namespace warploom::product {
namespace {

Problem dense_problem(DType dtype, Index batch, Index m, Index n, Index k,
                      Precision precision = Precision::full) {
  const auto layout = [&](Index rows, Index columns) {
    return MatrixStrides{batch == 1 ? 0 : rows * columns, rows == 1 ? 1 : columns, 1};
  };
  return {dtype, dtype, batch, m, n, k, layout(m, k), layout(k, n), layout(m, n), precision};
}

Plan best_plan(const Problem& problem, int compute_capability = 90) {
  return rank_plans(problem, test::described_gpu(compute_capability)).at(0);
}

TEST(Selection, TakesTheBestUnitsThatEachGpuHas) {
  const auto family = [](DType dtype, int compute_capability,
                         Precision precision = Precision::full) {
    return best_plan(dense_problem(dtype, 1, 3072, 3072, 3072, precision), compute_capability)
        .family->name();
  };
  EXPECT_EQ(family(DType::bf16, 90), "wgmma");
  EXPECT_EQ(family(DType::f32, 90), "wgmma_split");
  EXPECT_EQ(family(DType::f32, 90, Precision::fast), "wgmma");
  EXPECT_EQ(family(DType::f32, 90, Precision::strict), "tiled");
  EXPECT_EQ(family(DType::c128, 90), "mma_persistent");
  EXPECT_EQ(family(DType::f64, 80), "mma");
  EXPECT_EQ(family(DType::bf16, 120), "mma");
  EXPECT_EQ(family(DType::f16, 75), "mma");
  EXPECT_EQ(family(DType::bf16, 75), "tiled");
}

bool offers_f64_tensor_cores(const Problem& problem, const runtime::Capabilities& gpu) {
  return std::ranges::any_of(rank_plans(problem, gpu), [](const Plan& plan) {
    return plan.family->name().starts_with("mma");
  });
}

TEST(Selection, KeepsF32OffTheF64TensorCoresWhereTheyAreSlow) {
  const auto hopper = [](const char* model, int reported_ratio = 2) {
    runtime::Capabilities gpu = test::described_gpu(90);
    gpu.model = model;
    gpu.f32_to_f64_ratio = reported_ratio;
    return gpu;
  };
  const std::vector slow{
      hopper("NVIDIA H800"),      hopper("NVIDIA H800 PCIe"),           hopper("NVIDIA H20"),
      hopper("NVIDIA H20-3e", 0), hopper("NVIDIA Graphics Device", 64), test::described_gpu(120)};
  const std::vector fast{test::described_gpu(90), hopper("NVIDIA H200", 0),
                         hopper("NVIDIA GH200 480GB"), test::described_gpu(80)};
  for (const DType dtype : {DType::f32, DType::c64}) {
    for (const Problem& problem :
         {dense_problem(dtype, 1, 4096, 4096, 256), dense_problem(dtype, 64, 96, 96, 96),
          dense_problem(dtype, 1, 16, 4096, 4096, Precision::fast)}) {
      for (const auto& gpu : slow) EXPECT_FALSE(offers_f64_tensor_cores(problem, gpu)) << gpu.model;
      for (const auto& gpu : fast) EXPECT_TRUE(offers_f64_tensor_cores(problem, gpu)) << gpu.model;
    }
  }
  // Long f32 products keep the 16-bit tensor cores, and every plan for f64 knows that it is slow.
  EXPECT_EQ(rank_plans(dense_problem(DType::f32, 1, 4096, 4096, 4096), slow[0])[0].family->name(),
            "wgmma_split");
  const Problem doubles = dense_problem(DType::f64, 1, 4096, 4096, 4096);
  EXPECT_GT(rank_plans(doubles, slow[0])[0].seconds, 30 * best_plan(doubles).seconds);
}

TEST(Selection, RepacksAndSplitsOnlyWhereItPays) {
  EXPECT_TRUE(best_plan(dense_problem(DType::f16, 1, 3008, 3008, 3008)).is_direct());
  EXPECT_FALSE(best_plan(dense_problem(DType::f16, 1, 3001, 3001, 3001)).is_direct());
  EXPECT_TRUE(best_plan(dense_problem(DType::f16, 1, 33, 33, 33)).is_direct());
  EXPECT_GT(best_plan(dense_problem(DType::f64, 1, 48, 48, 300000)).config.split, 1);
  EXPECT_EQ(best_plan(dense_problem(DType::f64, 1, 6000, 6000, 6000)).config.split, 1);
}

TEST(Selection, SplitsF32OnlyWhereAPlainKernelsSumsAreLong) {
  const auto may_split = [](Index size, Index k) {
    return std::ranges::any_of(
        rank_plans(dense_problem(DType::f32, 1, size, size, k), test::described_gpu(90)),
        [](const Plan& plan) { return plan.family->name() == "wgmma_split"; });
  };
  EXPECT_TRUE(may_split(2048, 512));
  EXPECT_FALSE(may_split(8192, 256));
  EXPECT_FALSE(may_split(512, 512));
}

TEST(Selection, ReadsALargeF32OperandOnceBesideFewRowsOrColumns) {
  for (const Index few : {16, 50, 128}) {
    for (const auto& [m, n] : {std::pair<Index, Index>{few, 8192}, {8192, few}}) {
      const Problem problem = dense_problem(DType::f32, 1, m, n, 4096);
      const Plan plan = best_plan(problem);
      EXPECT_EQ(plan.family->name(), "wgmma_thin") << m << " x " << n;
      EXPECT_TRUE(plan.is_direct() && plan.kernel.n == few) << describe(plan);
    }
  }
}

TEST(Selection, SplitsInRegistersOnlyWhereAPlainKernelIsNoMoreAccurate) {
  const auto widest_tile = [](Index rows, Index n, Index k, Precision precision = Precision::full) {
    int widest = 0;
    for (const Plan& plan :
         rank_plans(dense_problem(DType::f32, 1, rows, n, k, precision), test::described_gpu(90))) {
      if (plan.family->name() == "wgmma_thin") widest = std::max(widest, plan.config["tile_n"]);
    }
    return widest;
  };
  EXPECT_EQ(widest_tile(128, 8192, 4096), 128);
  EXPECT_EQ(widest_tile(128, 2048, 2048), 64);
  EXPECT_EQ(widest_tile(32, 2048, 2048), 0);
  EXPECT_EQ(widest_tile(128, 65536, 256), 0);
  EXPECT_EQ(widest_tile(128, 8192, 4096, Precision::strict), 0);
}

// Such a plan is chosen for an aligned batch, and must then serve any.
TEST(Selection, NeedsNoAlignedItemsForBatchInvariance) {
  Problem problem = dense_problem(DType::f32, 3, 2048, 64, 2048);
  ++problem.a.batch_stride;
  EXPECT_NE(choose_plan(problem, test::described_gpu(90), Aim::batch_invariance).family->name(),
            "wgmma_thin");
}

TEST(Selection, BoundsWorkspaceAndAlwaysHasAPlanWithoutIt) {
  std::mt19937 random(5);
  const auto extent = [&] {
    return Index{1} + static_cast<Index>(random() % (1U << random() % 17));
  };
  for (int round = 0; round < 60; ++round) {
    const auto dtype = static_cast<DType>(static_cast<int>(DType::u64) + round % 7);
    const Problem p =
        dense_problem(dtype, round % 3 == 0 ? extent() : 1, extent(), extent(), extent());
    const Index own_bytes =
        p.batch * (p.m * p.k + p.k * p.n + p.m * p.n) * static_cast<Index>(item_size(dtype));
    const std::vector<Plan> plans =
        rank_plans(p, test::described_gpu(test::compute_capabilities[round % 4]));
    EXPECT_NE(std::ranges::find(plans, 0, &Plan::workspace_bytes), plans.end());
    std::set<std::string> names;
    for (const Plan& plan : plans) {
      ASSERT_LE(plan.workspace_bytes, own_bytes * 5 / 4 + (8 << 20));
      ASSERT_GT(plan.seconds, 0);
      ASSERT_TRUE(names.insert(describe(plan)).second) << describe(plan);
    }
  }
}

TEST(Selection, TheShortSearchFindsTheLowestEstimate) {
  const runtime::Capabilities gpu = test::described_gpu(90);
  for (const GroupedShape& each : drawn_shapes(3, 5)) {
    const Problem problem = problem_of(each.shape, DType::bf16, Precision::full);
    const Plan best = rank_plans(problem, gpu, Search::best).at(0);
    EXPECT_EQ(best.seconds, rank_plans(problem, gpu).at(0).seconds) << shape_name(each.shape);
    EXPECT_DOUBLE_EQ(estimate_seconds(problem, best, gpu, tuning::costs_of(gpu)), best.seconds);
  }
}

TEST(Selection, AnEpilogueLeavesTheOrderOfTheSums) {
  const runtime::Capabilities gpu = test::described_gpu(90);
  for (const DType dtype : {DType::bf16, DType::f32, DType::c128}) {
    for (const GroupedShape& each : drawn_shapes(5, 12)) {
      Problem problem = problem_of(each.shape, dtype, Precision::full);
      const Plan alone = choose_plan(problem, gpu);
      problem.has_epilogue = true;
      problem.output_dtype = dtype == DType::f32 ? DType::bf16 : DType::f32;
      const Plan fused = choose_plan(problem, gpu);
      EXPECT_TRUE(fused.family == alone.family && fused.transposed == alone.transposed &&
                  fused.family->sums_alike(fused.config, alone.config))
          << shape_name(each.shape) << ": " << describe(alone) << ", but " << describe(fused);
    }
  }
}

// Tuning databases hold these names, which release 0.1 gave.
TEST(Selection, KeepsTheNamesOfReleasedPlans) {
  std::set<std::string> names;
  for (const DType dtype : {DType::bf16, DType::f32, DType::f64}) {
    for (const Plan& plan :
         rank_plans(dense_problem(dtype, 1, 256, 2304, 4096), test::described_gpu(90)))
      names.insert(describe(plan));
  }
  for (const char* name :
       {"wgmma cluster=2 resident=1 tile_m=128 tile_n=256 split=7",
        "wgmma cluster=2 resident=1 tile_m=64 tile_n=128",
        "wgmma cluster=1 resident=2 tile_m=64 tile_n=128",
        "wgmma cluster=1 resident=2 tile_m=64 tile_n=16 transposed",
        "wgmma cluster=1 resident=1 tile_m=128 tile_n=32 repack=-,k",
        "wgmma_split cluster=2 resident=1 tile_m=128 tile_n=128 split=3",
        "mma depth=4 stages=3 tile_k=16 tile_m=64 tile_n=64 warp_m=32 warp_n=32",
        "mma_persistent depth=4 stages=4 tile_k=32 tile_m=96 tile_n=96 warp_m=48 warp_n=24"}) {
    EXPECT_TRUE(names.contains(name)) << name;
  }
}

TEST(DrawnShapes, FollowFromTheSeedAlone) {
  const auto names = [](std::uint64_t seed, int count) {
    std::map<std::string, std::vector<std::string>> by_group;
    for (const auto& [group, shape] : drawn_shapes(seed, count))
      by_group[group].push_back(shape_name(shape));
    return by_group;
  };
  EXPECT_EQ(names(1, 2)["mid"], (std::vector<std::string>{"2256x3416x3632:TT", "1088x616x536:NT"}));
  EXPECT_EQ(names(1, 30)["rows"].at(0), names(1, 1)["rows"].at(0));
  EXPECT_NE(names(2, 1), names(1, 1));
}

class CompiledKernels : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, CompiledKernels, testing::ValuesIn(test::compute_capabilities),
                         testing::PrintToStringParamName());

TEST_P(CompiledKernels, DoNotSpill) {
  if (!test::has_nvrtc()) GTEST_SKIP() << "NVRTC is not installed";
  const runtime::Capabilities gpu = test::described_gpu(GetParam());
  const auto expect_no_spill = [&](const runtime::KernelSpec& spec, const std::string& what) {
    const runtime::cuda::Compiled compiled = runtime::cuda::compile(spec, GetParam());
    EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << what;
    EXPECT_EQ(compiled.log.find("Performance Loss"), std::string::npos) << what << compiled.log;
  };
  std::vector<Problem> problems{dense_problem(DType::f32, 1, 4096, 4096, 4096, Precision::strict),
                                dense_problem(DType::f32, 100000, 4, 4, 4),
                                dense_problem(DType::f32, 1, 128, 8192, 8192),
                                dense_problem(DType::f32, 1, 1, 8192, 8192, Precision::strict)};
  for (const DType dtype :
       {DType::f16, DType::bf16, DType::f32, DType::f64, DType::c64, DType::c128}) {
    problems.push_back(dense_problem(dtype, 1, 4096, 4096, 4096));
  }
  std::set<std::string_view> families;
  const auto check_plan = [&](const Problem& problem, const Plan& plan) {
    const std::string what = std::string(to_string(plan.kernel.dtype)) + " " + describe(plan);
    families.insert(plan.family->name());
    for (const Step& step : list_steps(problem, plan, gpu).list) {
      expect_no_spill(step.spec.spec(), what);
    }
  };
  for (const Problem& problem : problems) check_plan(problem, best_plan(problem, GetParam()));
  // A family that wins none of these is checked in its best setting.
  for (const Problem& problem : problems) {
    for (const Plan& plan : rank_plans(problem, gpu)) {
      if (!families.contains(plan.family->name())) check_plan(problem, plan);
    }
  }
  EXPECT_EQ(families.size(),
            portable_families().size() + (GetParam() == 90 ? tensor_core_families().size() : 1));
  // An unaligned Gram matrix has a plan with every step that is not a family's.
  Problem gram = dense_problem(DType::bf16, 1, 301, 301, 50001);
  gram.symmetry = Symmetry::symmetric;
  const std::vector<Plan> plans = rank_plans(gram, gpu);
  const auto longest = std::ranges::find_if(plans, [](const Plan& plan) {
    return !plan.is_direct() && plan.config.split > 1 && plan.mirrors;
  });
  ASSERT_NE(longest, plans.end());
  const Steps steps = list_steps(gram, *longest, gpu);
  for (const std::string name : {"repack", "sum_slices", "mirror"}) {
    const auto step = std::ranges::find(steps.list, name, &Step::name);
    ASSERT_NE(step, steps.list.end()) << name;
    expect_no_spill(step->spec.spec(), name);
  }
}

}  // namespace
}  // namespace warploom::product
