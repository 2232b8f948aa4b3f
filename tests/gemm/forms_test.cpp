// Products with a dtype of their own, with scales, and in groups.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "gemm/form_case.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/errors.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/random.hpp"
#include "warploom/recording.hpp"
#include "warploom/reductions.hpp"

namespace warploom::test {
namespace {

/// A CPU's OpenCL takes a second to compile each kernel, and so tries only the first cases.
bool compiles_slowly(const Device& device) {
  return device.info().backend == Backend::opencl && !device.info().is_gpu;
}

void check_forms(std::vector<Form> forms, const Device& device, std::size_t if_slow = 1) {
  if (compiles_slowly(device)) forms.resize(if_slow);
  for (const Form& form : forms) {
    const FormCase made(form, device);
    EXPECT_TRUE(made.check(made.product()));
  }
}

WARPLOOM_SUITE_ON(ProductForms, "cpu", "opencl", "cuda");

TEST_P(ProductForms, WideResultsAreExact) {
  check_forms({{DType::u8, DType::i8, DType::i32, {67, 141}, {141, 45}},
               {DType::i8, DType::u8, DType::f32, {1, 300}, {300, 70}},
               {DType::i16, DType::i16, DType::i32, {600, 3, 5}, {600, 5, 2}},
               {e4m3, e5m2, DType::bf16, {67, 141}, {141, 45}},
               {DType::i8, DType::i8, DType::i32, {2, 67, 141}, {2, 141, 45}},
               {DType::i8, DType::i8, DType::f32, {131, 141}, {}},
               {DType::bf16, DType::bf16, DType::f32, {67, 900}, {900, 45}}},
              device(), 4);
}

TEST_P(ProductForms, NarrowSumsNeitherWrapNorStall) {
  const Array hundreds = full({3, 64}, 100, DType::i8, device());
  EXPECT_EQ(matmul(hundreds, matrix_transpose(hundreds), {.dtype = DType::i32}).to_vector<int>(),
            std::vector(9, 640000));
  const Array sums = matmul(ones({40, 65536}, e4m3, device()),
                            matrix_transpose(ones({24, 65536}, e4m3, device())));
  EXPECT_EQ(sums.dtype(), DType::f32);
  EXPECT_EQ(sums.to_vector<float>(), std::vector(40 * 24, 65536.0F));
}

TEST_P(ProductForms, EveryFloat8ValueIsReadAsItIs) {
  std::vector<std::uint8_t> bits(256);
  std::iota(bits.begin(), bits.end(), 0);
  const auto check = [&]<class T>(std::vector<T> values) {
    std::memcpy(values.data(), bits.data(), bits.size());
    const Array row = asarray(values, {1, 256}, device()),
                one = ones({40, 1}, dtype_of<T>, device());
    const std::vector<float> got = matmul(one, row).to_vector<float>();
    for (std::size_t at = 0; at < got.size(); ++at) {
      const auto wanted = static_cast<float>(values[at % 256]);
      ASSERT_TRUE(got[at] == wanted || (std::isnan(got[at]) && std::isnan(wanted))) << at;
    }
  };
  check(std::vector<Float8E4M3FN>(256));
  if (!compiles_slowly(device())) check(std::vector<Float8E5M2>(256));
}

// Tensor cores would drop each small term that follows the large one.
TEST_P(ProductForms, StrictFloat8SumsKeepAllOfF32) {
  if (compiles_slowly(device())) GTEST_SKIP() << "it has no other way to sum";
  const Index side = GetParam() == "cuda" ? 512 : 40;
  const Array a = full({side, 256}, 0.125, e4m3, device());
  assign(slice(a, {Slice{}, 0}), 256);
  const Array sums = matmul(a, matrix_transpose(copy(a)), {Precision::strict});
  EXPECT_EQ(sums.to_vector<float>(), std::vector(side * side, 65536 + 255.0F / 64));
}

// Tensor cores truncate, so the error of a positive sum that stayed on them would grow with k.
TEST_P(ProductForms, LongFloat8SumsStayAccurate) {
  const Index side = GetParam() == "cuda" ? 256 : 33, k = 8192;
  const auto drawn = [&](std::uint64_t seed) {
    return astype(random::uniform(seed, {side, k}, DType::f32, Device::cpu()), e4m3);
  };
  const Array a = drawn(1), b = drawn(2);
  const Array exact = matmul(a, matrix_transpose(b), {.dtype = DType::f64});
  const Array got = matmul(a.to(device()), matrix_transpose(b.to(device()))).to(Device::cpu());
  EXPECT_LT(max(abs(got / exact - 1)).item<double>(), 0x1p-10);
}

TEST_P(ProductForms, GemmUpdatesACOfAnotherDtype) {
  std::mt19937 random(1);
  for (const auto& [from, to] :
       {std::pair{DType::bf16, DType::f32}, {DType::i8, DType::i32}, {e4m3, DType::bf16}}) {
    const HostValues a = whole_numbers({70, 144}, from, random),
                     b = whole_numbers({144, 48}, from, random);
    const HostValues old = whole_numbers({70, 48}, to, random);
    HostValues exact = plain_product(a, b);
    for (std::size_t at = 0; at < old.values.size(); ++at)
      exact.values[at] = 3 * exact.values[at] - 2 * old.values[at];
    const Array c = old.on(device(), to);
    gemm(a.on(device(), from), b.on(device(), from, true), c, {.alpha = 3, .beta = -2});
    EXPECT_TRUE(is_exactly(c, exact, to)) << to_string(from);
    if (compiles_slowly(device())) break;
  }
}

TEST_P(ProductForms, ScalesOfEachKindApply) {
  check_forms({{e4m3, e4m3, DType::bf16, {67, 141}, {141, 45}, {67, 1}, {1, 45}},
               {e4m3, e4m3, DType::f32, {131, 300}, {300, 133}, {131, 3}, {3, 2}},
               {e4m3, e4m3, DType::f32, {3, 11, 300}, {300, 133}, {3, 11, 3}, {3, 2}},
               {e4m3, e4m3, DType::f32, {3, 11, 300}, {300, 133}, {11, 3}, {3, 3, 2}},
               {DType::i8, DType::u8, DType::f16, {131, 260}, {260, 20}, {2, 1}, {1, 20}},
               {DType::i8, DType::i8, DType::f32, {67, 141}, {141, 45}, {1, 1}, {}},
               {e4m3, e4m3, DType::f32, {5, 0}, {0, 3}, {5, 0}, {0, 1}}},
              device(), 4);
}

TEST_P(ProductForms, BlockScalesNeedNoProductOfTheirOwn) {
  const Array a = full({64, 256}, 0x1p50, DType::bf16, device());
  const auto scale = [&](const Shape& shape) { return full(shape, 0x1p-80, DType::f32, device()); };
  EXPECT_EQ(scaled_matmul(a, matrix_transpose(a), scale({64, 2}), scale({2, 1})).to_vector<float>(),
            std::vector(64 * 64, 0x1p-52F));
}

TEST_P(ProductForms, ScalingAndConvertingTakeNoLaunch) {
  for (const Form& form : {Form{e4m3, e4m3, DType::bf16, {64, 128}, {128, 48}, {64, 1}, {1, 48}},
                           Form{e4m3, e5m2, DType::bf16, {64, 128}, {128, 48}}}) {
    const FormCase made(form, device());
    eval(made.product());
    EXPECT_EQ(launches_to_compute(made.product()), 1);
  }
}

TEST_P(ProductForms, GroupsMayBeUnevenEmptyOrOutOfOrder) {
  const DType dtype = DType::bf16;
  check_forms(
      {{dtype, dtype, dtype, {300, 72}, {9, 72, 40}, {}, {}, uneven_ends(9, 300)},
       {dtype, dtype, dtype, {300, 72}, {6, 72, 40}, {}, {}, {-5, 140, 30, 141, 1 << 30, 200}},
       {dtype, dtype, dtype, {50, 72}, {2, 72, 40}, {}, {}, {0, 0}},
       {dtype, dtype, dtype, {1, 72}, {1, 72, 40}, {}, {}, {1}},
       {dtype, dtype, dtype, {900, 8}, {1300, 8, 8}, {}, {}, uneven_ends(1300, 900)},
       {e4m3, e4m3, DType::f16, {300, 33}, {4, 33, 7}, {}, {}, uneven_ends(4, 300)}},
      device(), 5);
}

TEST_P(ProductForms, ARecordingFollowsTheEndsOfGroups) {
  const Array a = ones({6, 1}, DType::bf16, device());
  const Array b = reshape(arange(1, 3, 1, DType::bf16, device()), {2, 1, 1});
  const Array pairs = asarray(std::vector<Index>{2, 0, 6, 0}, {2, 2}, device());
  const Array ends = slice(pairs, {Slice{}, 0}), c = zeros({6, 1}, DType::bf16, device());
  eval(std::vector{a, b, c});
  Recording step = record([&] { assign(c, grouped_matmul(a, b, ends)); }, device());
  EXPECT_EQ(c.to_vector<int>(), (std::vector{1, 1, 2, 2, 2, 2}));
  assign(ends, asarray(std::vector<Index>{3, 4}, {2}, device()));
  step.run();
  EXPECT_EQ(c.to_vector<int>(), (std::vector{1, 1, 1, 2, 0, 0}));
}

// The settings that a GPU gets, which a CPU's OpenCL never picks.
WARPLOOM_SUITE_ON(PortableForms, "opencl");

TEST_P(PortableForms, AreRightInTheTilesOfAGpu) {
  runtime::Capabilities gpu = described_gpu(75);
  gpu.backend = Backend::opencl;
  gpu.shared_bytes_per_block = 32 << 10;
  for (const Form& form : {Form{e4m3, e5m2, DType::f32, {140, 400}, {400, 132}, {140, 4}, {4, 2}},
                           Form{DType::i8,
                                DType::u8,
                                DType::i32,
                                {300, 48},
                                {5, 48, 36},
                                {},
                                {},
                                uneven_ends(5, 300),
                                true,
                                false}}) {
    FormCase(form, device()).check_plans(gpu, 1);
  }
}

// Sizes of several tiles with ragged edges: some aligned as TMA needs, and some not.
WARPLOOM_SUITE_ON(FormsOnTensorCores, "cuda");

void check_every_way(const std::vector<Form>& forms, const Device& device) {
  for (const Form& form : forms) {
    const FormCase made(form, device);
    EXPECT_TRUE(made.check(made.product()));
    made.check_plans(runtime::queue_of(device).capabilities(), 4);
  }
}

TEST_P(FormsOnTensorCores, WideFloats) {
  check_every_way(
      {{DType::bf16, DType::bf16, DType::f32, {2, 300, 328}, {2, 328, 264}},
       {DType::f16, DType::f16, DType::f32, {264, 333}, {333, 301}, {}, {}, {}, true, false}},
      device());
}

TEST_P(FormsOnTensorCores, Integers) {
  check_every_way(
      {{DType::i8, DType::i8, DType::i32, {2, 300, 400}, {2, 400, 264}},
       {DType::u8, DType::i8, DType::i32, {33, 2064}, {2064, 520}},
       {DType::i8, DType::u8, DType::i32, {270, 333}, {333, 301}, {}, {}, {}, true, false}},
      device());
}

TEST_P(FormsOnTensorCores, Float8) {
  check_every_way({{e4m3, e4m3, DType::f32, {2, 300, 400}, {2, 400, 264}},
                   {e5m2, e4m3, DType::f32, {33, 2064}, {2064, 520}},
                   {e4m3, e5m2, DType::f32, {270, 333}, {333, 301}, {}, {}, {}, true, false}},
                  device());
}

TEST_P(FormsOnTensorCores, WideSymmetricProducts) {
  check_every_way({{DType::i8, DType::i8, DType::i32, {520, 272}, {}},
                   {e4m3, e4m3, DType::f32, {520, 272}, {}},
                   {DType::bf16, DType::bf16, DType::f32, {520, 272}, {}, {}, {}, {}, true}},
                  device());
}

TEST_P(FormsOnTensorCores, BlockScales) {
  check_every_way({{e4m3, e4m3, DType::f32, {2, 300, 400}, {2, 400, 264}, {2, 300, 4}, {2, 4, 3}},
                   {e4m3, e5m2, DType::f32, {33, 2064}, {2064, 520}, {33, 17}, {17, 520}},
                   {DType::bf16,
                    DType::bf16,
                    DType::f32,
                    {270, 333},
                    {333, 301},
                    {3, 3},
                    {3, 3},
                    {},
                    true,
                    false}},
                  device());
}

TEST_P(FormsOnTensorCores, Groups) {
  const DType half = DType::bf16;
  check_every_way(
      {{half, half, half, {900, 136}, {9, 136, 264}, {}, {}, uneven_ends(9, 900)},
       {half,
        half,
        DType::f32,
        {700, 136},
        {40, 136, 264},
        {},
        {},
        uneven_ends(40, 700),
        false,
        false},
       {half, half, half, {520, 77}, {5, 77, 131}, {}, {}, {-5, 257, 30, 258, 1 << 30}, true}},
      device());
}

TEST_P(FormsOnTensorCores, GroupsInOtherDtypes) {
  check_every_way(
      {{e4m3, e4m3, DType::f32, {700, 272}, {9, 272, 136}, {}, {}, uneven_ends(9, 700)},
       {DType::i8, DType::i8, DType::i32, {700, 272}, {9, 272, 136}, {}, {}, uneven_ends(9, 700)},
       {DType::f32, DType::f32, DType::f32, {700, 72}, {9, 72, 136}, {}, {}, uneven_ends(9, 700)}},
      device());
}

// Large enough that the plan takes the fastest kernels, with their epilogues.
TEST_P(FormsOnTensorCores, Epilogues) {
  const Shape a{1100, 528}, b{528, 776};
  check_forms({{e4m3, e4m3, DType::bf16, a, b, {1100, 1}, {1, 776}},
               {e4m3, e4m3, DType::bf16, a, b, {1100, 5}, {5, 7}},
               {e4m3, e4m3, DType::f16, a, b, {1100, 1}, {5, 7}},
               {DType::i8, DType::i8, DType::bf16, a, b},
               {DType::bf16, DType::bf16, DType::f16, a, b}},
              device());
}

TEST(FormKernels, CompileWithoutSpills) {
  if (!has_nvrtc()) GTEST_SKIP() << "NVRTC is not installed";
  const product::Problem plain{.dtype = e4m3,
                               .m = 1024,
                               .n = 1024,
                               .k = 1024,
                               .a = {0, 1024, 1},
                               .b = {0, 1, 1024},
                               .c = {0, 1024, 1},
                               .b_dtype = e5m2,
                               .result_dtype = DType::f32};
  product::Problem scaled = plain, grouped = plain;
  scaled.a_scales = {.lines = 1, .line_stride = 8, .k_stride = 1};
  scaled.b_scales = {.lines = 128, .line_stride = 1, .k_stride = 8};
  grouped.groups.count = 8;
  grouped.b.batch_stride = 1 << 20;
  const runtime::Capabilities gpu = described_gpu(75);
  for (const product::Problem& problem : {scaled, grouped}) {
    const std::vector<product::Plan> plans = product::rank_plans(problem, gpu);
    const auto tiled = std::ranges::find(
        plans, "tiled", [](const product::Plan& plan) { return plan.family->name(); });
    ASSERT_NE(tiled, plans.end());
    for (const product::Step& step : product::list_steps(problem, *tiled, gpu).list) {
      const runtime::cuda::Compiled compiled = runtime::cuda::compile(step.spec.spec(), 75);
      EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0)
          << step.name << " of " << product::describe(*tiled);
    }
  }
}

TEST(ProductDtypes, EachOutputGetsSumsThatHoldIt) {
  const Device cpu = Device::cpu();
  const auto dot = [&](Index k, Scalar x, DType dtype, DType wanted) {
    const Array row = full({k}, x, dtype, cpu), result = matmul(row, row, {.dtype = wanted});
    EXPECT_EQ(result.dtype(), wanted);
    return result.item<double>();
  };
  EXPECT_EQ(dot(131072, -128, DType::i8, DType::i32), -0x1p31);
  EXPECT_EQ(dot(131072, -128, DType::i8, DType::i64), 0x1p31);
  EXPECT_EQ(dot(131072, -128, DType::i8, DType::f32), 0x1p31);
  EXPECT_EQ(dot(40000, 255, DType::u8, DType::f64), 40000.0 * 255 * 255);
  EXPECT_EQ(dot(3, 200, DType::u8, DType::i16), static_cast<std::int16_t>(120000));
  EXPECT_EQ(dot(8, -32768, DType::i16, DType::i64), 0x1p33);
  EXPECT_EQ(dot(2, 1 << 20, DType::i32, DType::i64), 0x1p41);
  EXPECT_EQ(dot(3, 1000, DType::i32, DType::u8), 3000000 % 256);
  EXPECT_EQ(dot(300, true, DType::boolean, DType::i32), 300);
  EXPECT_EQ(dot(1, 1 + 0x1p-23, DType::f32, DType::f64), 1 + 0x1p-22 + 0x1p-46);
  EXPECT_EQ(dot(257, 1, DType::bf16, DType::f16), 257);
  EXPECT_EQ(dot(2, 300, DType::f16, DType::f32), 180000);
  EXPECT_EQ(dot(3, 2, DType::f32, DType::c64), 12);
}

TEST(ProductDtypes, GemmReadsOnlyWhatItsFactorsNeed) {
  const Device cpu = Device::cpu();
  const Array twos = full({2, 2}, 2, e4m3, cpu), c = full({2, 2}, NAN, DType::bf16, cpu);
  gemm(twos, twos, c);
  gemm(full({2, 2}, NAN, e4m3, cpu), twos, c, {.alpha = 0, .beta = 0.5});
  EXPECT_EQ(c.to_vector<int>(), std::vector(4, 4));
  const Array bytes = full({2, 2}, 100, DType::i8, cpu), counts = ones({2, 2}, DType::u16, cpu);
  gemm(bytes, bytes, counts, {.alpha = -1, .beta = 1});
  EXPECT_EQ(counts.to_vector<int>(), std::vector(4, 65536 - 19999));
}

TEST(ProductFormErrors, NameTheCause) {
  const auto blank = [](const Shape& shape, DType dtype = DType::f32) {
    return zeros(shape, dtype, Device::cpu());
  };
  const Array a = blank({4, 300}, e4m3), b = blank({300, 5}, e4m3), x = blank({2, 2});
  EXPECT_ERROR(DTypeError, "f32 and f32 does not fit in i32", matmul(x, x, {.dtype = DType::i32}));
  EXPECT_ERROR(DTypeError, "c64 does not fit in f32",
               matmul(x, blank({2, 2}, DType::c64), {.dtype = DType::f32}));
  EXPECT_ERROR(DTypeError, "cannot be bool", matmul(x, x, {.dtype = DType::boolean}));
  EXPECT_ERROR(DTypeError, "gemm: a product of f32", gemm(x, x, blank({2, 2}, DType::i32)));
  EXPECT_ERROR(ValueError, "1 or 3 for the 300 of k", scaled_matmul(a, b, blank({4, 2}), 1));
  EXPECT_ERROR(ValueError, "b_scale of shape (4,)", scaled_matmul(a, b, 1, blank({4})));
  EXPECT_ERROR(ValueError, "leading axes of a_scale", scaled_matmul(a, b, blank({2, 4, 1}), 1));
  EXPECT_ERROR(DTypeError, "must be real", scaled_matmul(a, b, 1, std::complex<double>(0, 1)));
  EXPECT_ERROR(DTypeError, "does not fit in i8", scaled_matmul(a, b, 1, 1, {.dtype = DType::i8}));
  EXPECT_ERROR(DTypeError, "scales for blocks need",
               scaled_matmul(astype(a, DType::f32), b, blank({4, 3}), 1));
  const Array stack = blank({3, 2, 2});
  EXPECT_ERROR(ValueError, "(2, 2), (3, 2, 2) and (2,)",
               grouped_matmul(x, stack, blank({2}, DType::i32)));
  EXPECT_ERROR(DTypeError, "must be integers", grouped_matmul(x, stack, blank({3})));
}

}  // namespace
}  // namespace warploom::test
