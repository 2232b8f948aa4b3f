// The mma.sync kernels on exact products: their further forms, and their ways to copy.

#include <cstring>
#include <map>
#include <set>

#include "gemm/form_case.hpp"
#include "runtime/cuda/compiler.hpp"
#include "runtime/f64_speed.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/recording.hpp"
#include "warploom/reductions.hpp"

namespace warploom::test {
namespace {

class MmaKernels : public GpuPlanTest {
 protected:
  void SetUp() override {
    GpuPlanTest::SetUp();
    if (!IsSkipped() && gpus_with(is_ampere_or_later).empty()) GTEST_SKIP() << "the GPU is too old";
  }

  static bool is_ampere_or_later(const runtime::Capabilities& gpu) {
    return gpu.compute_capability >= 80;
  }

  /// The test's own GPU, and an A100, whose code every later one runs.
  std::vector<runtime::Capabilities> own_and_sm80() const {
    return {gpus_with(is_ampere_or_later).back(), described_gpu(80)};
  }

  /// Runs up to `most` settings of the family `mma`, of those that have a parameter.
  void check_settings(const Form& form, std::size_t most, const char* parameter = "tile_m") const {
    const FormCase made(form, home());
    for (const runtime::Capabilities& gpu : own_and_sm80()) {
      std::set<decltype(product::Config::parameters)> done;
      for (const product::Plan& plan : made.shuffled_plans(gpu)) {
        if (plan.family->name() != "mma" || !plan.config.parameters.contains(parameter) ||
            done.size() == most || !done.insert(plan.config.parameters).second || !runs_plans()) {
          continue;
        }
        EXPECT_TRUE(made.check(made.product_by(plan, gpu))) << product::describe(plan);
      }
      EXPECT_FALSE(done.empty()) << to_string(form.a_dtype) << " has no plan on " << gpu.model;
    }
  }

  /// Runs plans that have a parameter, as if the GPU had a tiny cache and this many units. Each is
  /// replayed too, which finds its workspace as the last run left it.
  void check_schedule(const char* parameter, const Form& form, int units, int most) const {
    runtime::Capabilities gpu = gpus_with(is_hopper).at(0);
    gpu.cache_bytes = 1024, gpu.compute_units = std::min(units, gpu.compute_units);
    const FormCase made(form, home());
    int count = 0;
    for (const product::Plan& plan : made.shuffled_plans(gpu)) {
      if (!plan.config.parameters.contains(parameter) || ++count > most || !runs_plans()) continue;
      Array c = made.product_by(plan, gpu);
      EXPECT_TRUE(made.check(c)) << product::describe(plan);
      Recording step = record([&] { assign(c, made.product_by(plan, gpu)); }, home());
      for (int run = 0; run < 3; ++run) {
        assign(c, zeros_like(c));
        step.run();
        EXPECT_TRUE(made.check(c)) << product::describe(plan);
      }
    }
    EXPECT_GT(count, 0) << format_shape(form.a_shape);
  }
};

WARPLOOM_GPU_PLAN_SUITE(MmaKernels);

TEST_P(MmaKernels, Integers) {
  check_settings({DType::i8, DType::i8, DType::i32, {2, 140, 272}, {2, 272, 72}}, 3);
  check_settings({DType::u8, DType::i8, DType::i32, {33, 1100}, {1100, 70}}, 2);
  check_settings({DType::i8, DType::u8, DType::i32, {70, 333}, {333, 61}}, 2, "shift");
  check_settings({DType::u8, DType::u8, DType::u8, {70, 80}, {80, 61}, {}, {}, {}, true, false}, 1);
}

TEST_P(MmaKernels, Float8) {
  check_settings({e4m3, e5m2, DType::f32, {2, 140, 272}, {2, 272, 72}}, 3);
  check_settings({e5m2, e4m3, DType::f32, {70, 333}, {333, 61}}, 2, "shift");
}

TEST_P(MmaKernels, BlockScales) {
  check_settings({e4m3, e4m3, DType::f32, {2, 140, 400}, {2, 400, 136}, {2, 140, 4}, {2, 4, 2}}, 3);
  check_settings({e4m3, e5m2, DType::f32, {33, 1104}, {1104, 70}, {33, 9}, {9, 70}}, 3);
  check_settings(
      {DType::bf16, DType::bf16, DType::f32, {140, 333}, {333, 131}, {2, 3}, {3, 2}, {}, true}, 2);
}

TEST_P(MmaKernels, Groups) {
  for (const DType dtype : {DType::bf16, DType::f64, DType::c128}) {
    // By columns, a group's first row is not aligned though the matrix is.
    check_settings({dtype,
                    dtype,
                    dtype,
                    {400, 41},
                    {9, 41, 35},
                    {},
                    {},
                    uneven_ends(9, 400),
                    dtype != DType::c128},
                   2);
  }
  check_settings({DType::i8,
                  DType::i8,
                  DType::i32,
                  {300, 80},
                  {5, 80, 72},
                  {},
                  {},
                  {-5, 157, 30, 158, 1 << 30}},
                 2);
}

// The rows of each item start at every distance from a multiple of 16 bytes.
TEST_P(MmaKernels, UnalignedBatches) {
  const DType half = DType::bf16;
  for (const bool by_columns : {false, true}) {
    check_settings(
        {half, half, half, {3, 101, 67}, {3, 67, 103}, {}, {}, {}, by_columns, by_columns}, 4,
        "shift");
  }
  check_settings({half, half, half, {3, 70, 68}, {3, 68, 102}, {}, {}, {}, false, false}, 3,
                 "fitted");
}

// C's lines start at each distance from a sector, and nothing between them may change.
TEST_P(MmaKernels, StoreLinesThatStartInsideSectors) {
  const auto gpus = gpus_with(runtime::has_fast_f64);
  if (gpus.empty()) GTEST_SKIP() << "the GPU's f64 is slow";
  const runtime::Capabilities& gpu = gpus[0];
  const std::pair<std::string, std::string> fills{"FILLS_SECTORS", "1"};
  std::mt19937_64 random(1);
  std::set<std::pair<DType, bool>> checked;
  for (const DType dtype : {DType::f32, DType::f64}) {
    for (const auto& [placement, n] :
         {std::pair{Placement::rows, 154}, {Placement::odd_rows, 107}}) {
      ProductCase made({.dtype = dtype,
                        .batch = 2,
                        .m = 139,
                        .n = n,
                        .k = 40,
                        .c = placement,
                        .options = {.alpha = n % 2 + 1}},
                       random);
      const ForcedPlans forced(made, home(), gpu);
      std::vector<product::Plan> plans = forced.ranked();
      std::ranges::shuffle(plans, random);
      std::map<std::pair<std::string_view, bool>, int> counts;
      std::erase_if(plans, [&](const product::Plan& plan) {
        const runtime::KernelSpec spec = plan.family->spec(plan.kernel, plan.config, gpu);
        return std::ranges::count(spec.definitions, fills) == 0 ||
               ++counts[{plan.family->name(), plan.transposed}] > 2;
      });
      if (runs_plans()) forced.compile(plans);
      for (const product::Plan& plan : plans) {
        checked.emplace(dtype, plan.transposed);
        if (!runs_plans()) continue;
        EXPECT_TRUE(forced.check(plan));
      }
    }
  }
  EXPECT_EQ(checked.size(), 4);
}

// A stage that is given back too soon shows only while other warps' stores hold up its reads.
TEST_P(MmaKernels, TmaOverwritesNothingThatIsStillToBeRead) {
  const auto gpus = gpus_with(is_hopper);
  if (gpus.empty()) GTEST_SKIP() << "the GPU has no TMA";
  const FormCase made({DType::f64, DType::f64, DType::f64, {12, 512}, {512, 29440}}, home());
  int count = 0;
  for (const product::Plan& plan : made.shuffled_plans(gpus[0])) {
    const auto& parameters = plan.config.parameters;
    if (!parameters.contains("tma") || !parameters.contains("resident") ||
        !parameters.contains("stream") || ++count > 4 || !runs_plans()) {
      continue;
    }
    const Array first = made.product_by(plan, gpus[0]);
    EXPECT_TRUE(made.check(first)) << product::describe(plan);
    for (int run = 0; run < 20; ++run)
      ASSERT_TRUE(all(made.product_by(plan, gpus[0]) == first).item<bool>()) << describe(plan);
  }
  EXPECT_GT(count, 0);
}

TEST_P(MmaKernels, GangsShareOutTilesAlongK) {
  if (gpus_with(is_hopper).empty()) GTEST_SKIP() << "the GPU has no persistent kernel";
  const DType real = DType::f64, complex = DType::c128;
  check_schedule("gang", {real, real, real, {197, 530}, {530, 700}}, 132, 6);
  check_schedule("gang", {real, real, real, {900, 250}, {250, 74}}, 23, 6);
  check_schedule("gang", {real, real, real, {3, 150, 201}, {3, 201, 140}}, 13, 4);
  check_schedule("gang", {real, real, real, {1100, 100}, {100, 1200}}, 29, 4);
  check_schedule("gang", {complex, complex, complex, {40, 300}, {300, 800}}, 16, 4);
}

TEST_P(MmaKernels, BlocksTakeEachTileOfAQueue) {
  if (gpus_with(is_hopper).empty()) GTEST_SKIP() << "the GPU has no persistent kernel";
  for (const DType dtype : {DType::f32, DType::c128})
    check_schedule("queue", {dtype, dtype, dtype, {5, 130, 72}, {5, 72, 260}}, 3, 3);
  const DType real = DType::f64;
  check_schedule("queue", {real, real, real, {2100, 8}, {8, 2300}}, 132, 6);
  check_schedule("queue", {real, real, real, {700, 140}, {}}, 3, 4);
}

/// a b^T by the best plan of the family `mma` that does not split k.
Array product_by_mma(const runtime::Capabilities& gpu, const Array& a, const Array& b,
                     DType dtype) {
  Array c = zeros({1, a.shape()[1], b.shape()[1]}, dtype, a.device());
  const array::View left = array::read(a), right = array::read(matrix_transpose(b));
  const product::Lowered call = product::lower(left, right, array::write(c), {});
  for (const product::Plan& plan : product::rank_plans(call.problem, gpu)) {
    if (plan.family->name() != "mma" || plan.config.split > 1) continue;
    product::PreparedPlan(call.problem, plan, gpu)
        .run(runtime::queue_of(a.device()), call.operands);
    return c;
  }
  ADD_FAILURE() << "there is no plan on " << gpu.model;
  return c;
}

WARPLOOM_SUITE_ON(MmaOnBytes, "cuda");

TEST_P(MmaOnBytes, ReadsEveryFloat8ValueAndLetsIntegersWrap) {
  const runtime::Capabilities& own = runtime::queue_of(device()).capabilities();
  if (own.compute_capability < 80) GTEST_SKIP() << "the GPU is too old";
  const auto check = [&]<class T>(const runtime::Capabilities& gpu, std::vector<T> values) {
    // Row r has the value whose bits are r, at a place of its own.
    for (std::size_t row = 0; row < 256; ++row) {
      const auto bits = static_cast<std::uint8_t>(row);
      std::memcpy(static_cast<void*>(&values[32 * row + row % 32]), &bits, 1);
    }
    const Array a = asarray(values, {1, 256, 32}, device());
    const Array sums = product_by_mma(gpu, a, ones({1, 16, 32}, a.dtype(), device()), DType::f32);
    const std::vector<float> all_sums = sums.to_vector<float>();
    for (std::size_t row = 0; row < 256; ++row) {
      const float wanted = static_cast<float>(values[32 * row + row % 32]),
                  got = all_sums[16 * row];
      EXPECT_TRUE(got == wanted || (std::isnan(got) && std::isnan(wanted))) << row << gpu.model;
    }
  };
  for (const runtime::Capabilities& gpu : {own, described_gpu(80)}) {
    check(gpu, std::vector<Float8E4M3FN>(256 * 32));
    check(gpu, std::vector<Float8E5M2>(256 * 32));
  }
  const Array least = full({1, 16, 131072 + 32}, -128, DType::i8, device());
  EXPECT_EQ(product_by_mma(own, least, copy(least), DType::i32).to_vector<int>(),
            std::vector(256, std::numeric_limits<int>::min() + 32 * 128 * 128));
}

TEST(MmaForms, CompileForSm80WithoutSpills) {
  if (!has_nvrtc()) GTEST_SKIP() << "NVRTC is not installed";
  const runtime::Capabilities gpu = described_gpu(80);
  const product::Problem bytes{.dtype = DType::i8,
                               .output_dtype = DType::i32,
                               .m = 4096,
                               .n = 4096,
                               .k = 4096,
                               .a = {0, 4096, 1},
                               .b = {0, 1, 4096},
                               .c = {0, 4096, 1},
                               .b_dtype = DType::u8,
                               .result_dtype = DType::i32};
  product::Problem floats = bytes, grouped = bytes;
  floats.dtype = e4m3, floats.b_dtype = e5m2;
  floats.output_dtype = floats.result_dtype = DType::f32;
  product::Problem scaled = floats;
  scaled.a_scales = {1, 0, 32, 1}, scaled.b_scales = {128, 0, 32, 1};
  grouped.groups.count = 8, grouped.b.batch_stride = bytes.k * bytes.n;
  for (const product::Problem& problem : {bytes, floats, scaled, grouped}) {
    const product::Plan plan = product::rank_plans(problem, gpu).at(0);
    ASSERT_EQ(plan.family->name(), "mma");
    const runtime::cuda::Compiled compiled =
        runtime::cuda::compile(plan.family->spec(plan.kernel, plan.config, gpu), 80);
    EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << describe(plan);
  }
  floats.precision = Precision::strict;
  for (const product::Plan& plan : product::rank_plans(floats, gpu))
    EXPECT_NE(plan.family->name(), "mma");
}

}  // namespace
}  // namespace warploom::test
