// The product of a matrix and its own transpose is symmetric to the last bit, by every plan.

#include <map>
#include <random>

#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "gemm/forced_plans.hpp"
#include "warploom/contraction.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/summaries.hpp"

namespace warploom {
namespace {

using ComplexValues = std::vector<std::complex<double>>;

Array normal_matrices(const Shape& shape, DType dtype, const Device& device) {
  std::mt19937 random(element_count(shape));
  std::normal_distribution<float> normal;
  std::vector<std::complex<float>> values(element_count(shape));
  for (auto& value : values) value = {normal(random), normal(random)};
  const Array drawn = asarray(values, shape, Device::cpu());
  return astype(is_complex(dtype) ? drawn : real(drawn), dtype).to(device);
}

ComplexValues values_of(const Array& x) {
  return x.to(Device::cpu()).to_vector<std::complex<double>>();
}

/// The rows of `a` times themselves, as `c` should have them: mirrored exactly, and within a
/// plain sum's bound. That is checked on and beside the diagonal, and at a stride elsewhere.
testing::AssertionResult is_gram_of(const Array& c, const Array& a, bool hermitian) {
  const ComplexValues got = values_of(c), x = values_of(a);
  const Index n = c.shape().back(), k = a.shape().back();
  const auto unit = [](DType dtype) { return std::ldexp(1, -dtype_info(dtype).fraction_bits); };
  const auto turned = [&](std::complex<double> z) { return hermitian ? std::conj(z) : z; };
  for (Index at = 0; at < std::ssize(got); ++at) {
    const Index first = at / (n * n) * n, i = at / n % n, j = at % n;
    if (got[at] != turned(got[(first + j) * n + i]))
      return testing::AssertionFailure() << "(" << i << ", " << j << ") is not mirrored";
    if (std::abs(i - j) > 1 && at % 61 != 0) continue;
    std::complex<double> sum;
    double magnitudes = 0;
    for (Index l = 0; l < k; ++l) {
      const std::complex<double> term = x[(first + i) * k + l] * turned(x[(first + j) * k + l]);
      sum += term;
      magnitudes += std::abs(term.real()) + std::abs(term.imag());
    }
    const double bound = static_cast<double>(k) * unit(compute_dtype(c.dtype())) * magnitudes +
                         unit(c.dtype()) * std::abs(sum);
    if (!(std::abs(got[at] - sum) <= bound))
      return testing::AssertionFailure() << "(" << i << ", " << j << ") is " << got[at];
  }
  return testing::AssertionSuccess();
}

WARPLOOM_DEVICE_SUITE(SymmetricProducts);

TEST_P(SymmetricProducts, AreExactlySo) {
  const Array a = normal_matrices({2, 77, 45}, DType::f32, device());
  EXPECT_TRUE(is_gram_of(matmul(a, matrix_transpose(a)), a, false));
  const Array z = normal_matrices({2, 45, 77}, DType::c64, device());
  const Array columns = matrix_transpose(z);
  EXPECT_TRUE(is_gram_of(matmul(columns, conj(z)), columns, true));
  const Array small = normal_matrices({9, 3, 5}, DType::c64, device());
  EXPECT_TRUE(is_gram_of(matmul(small, matrix_transpose(small)), small, false));
}

TEST_P(SymmetricProducts, StaySoWhereTheOperandsAreCopied) {
  const auto gram = [](const Array& a) { return matmul(a, conj(matrix_transpose(a))); };
  // Batch axes that do not merge are gathered.
  const Array heads =
      permute_dims(normal_matrices({6, 7, 9, 45}, DType::c64, device()), {1, 0, 2, 3});
  EXPECT_TRUE(is_gram_of(gram(heads), heads, true));
  const Array rows = normal_matrices({50, 1, 45}, DType::c64, device());
  EXPECT_TRUE(is_gram_of(gram(rows), rows, true));
  const Array before = normal_matrices({45, 45}, DType::c64, device());
  const Array in_place = copy(before);
  gemm(in_place, matrix_transpose(in_place), in_place);
  EXPECT_TRUE(is_gram_of(in_place, before, false));
}

TEST_P(SymmetricProducts, TakeAnEpilogueThatIsNotSymmetric) {
  const Array z = normal_matrices({37, 45}, DType::c64, device());
  const Array bias = normal_matrices({37}, DType::c64, device());
  const Array gram = matmul(z, conj(matrix_transpose(z)));
  eval(gram);
  EXPECT_EQ(values_of(matmul(z, conj(matrix_transpose(z))) + bias), values_of(gram + bias));
}

// Past the sizes at which the CPU takes dot products, one triangle, many blocks, and slices of k.
TEST(SymmetricProductsOnTheCpu, AreExactlySoByEveryMethod) {
  const Device cpu = Device::cpu();
  for (const DType dtype : {DType::bf16, DType::f32, DType::f64, DType::c128}) {
    for (const Shape& shape : {Shape{7, 2, 300}, {5, 300}, {2, 131, 100}, {40, 9000}}) {
      const Array a = normal_matrices(shape, dtype, cpu);
      EXPECT_TRUE(is_gram_of(matmul(a, conj(matrix_transpose(a))), a, true))
          << to_string(dtype) << format_shape(shape);
    }
  }
  const Array a = matrix_transpose(normal_matrices({96, 1090}, DType::f32, cpu));
  const Array c = matrix_transpose(full({1090, 1090}, NAN, DType::f32, cpu));
  gemm(a, matrix_transpose(a), c);
  EXPECT_TRUE(is_gram_of(c, a, false));
}

// A complex product is symmetric to the last bit only if it was seen to be one.
TEST(SymmetricProductsOnTheCpu, AreSeenThroughCopiesOfTheOperand) {
  const Array z = normal_matrices({5, 20, 6}, DType::c64, Device::cpu());
  const Array a = reshape(permute_dims(z, {1, 0, 2}), {20, 30});
  EXPECT_TRUE(is_gram_of(tensordot(z, z, {0, 2}, {0, 2}), a, false));
  EXPECT_TRUE(is_gram_of(einsum("jik,jlk->il", {z, z}), a, false));
  EXPECT_TRUE(is_gram_of(matmul(a, matrix_transpose(a), {.dtype = DType::c128}), a, false));
  const Array covariances = cov(a);
  EXPECT_EQ(values_of(covariances), values_of(conj(matrix_transpose(covariances))));
}

WARPLOOM_SUITE_ON(SymmetricPlans, "cuda");

// A few plans of each family, among those that mirror and those that need not.
TEST_P(SymmetricPlans, AllKeepIt) {
  runtime::Queue& queue = runtime::queue_of(device());
  std::mt19937 random(1);
  for (const DType dtype : {DType::bf16, DType::f32, DType::f64, DType::c64}) {
    const Array a = normal_matrices({2, 616, 520}, dtype, device());
    const auto lowered = [&](const Array& c) {
      const array::View output = array::write(c);
      return product::lower(array::read(a), array::read(matrix_transpose(a)), output, {});
    };
    const auto poisoned = [&] { return full({2, 616, 616}, NAN, dtype, device()); };
    product::Problem problem = lowered(poisoned()).problem;
    if (dtype != DType::bf16) problem.precision = Precision::fast;
    std::vector<product::Plan> plans = product::rank_plans(problem, queue.capabilities());
    std::ranges::shuffle(plans, random);
    std::map<std::pair<std::string_view, bool>, int> counts;
    std::vector<product::Plan> chosen;
    for (const product::Plan& plan : plans) {
      // TF32 does not meet the bound.
      if (dtype == DType::f32 && plan.family->name() == "wgmma") continue;
      if (++counts[{plan.family->name(), plan.mirrors}] <= (plan.mirrors ? 4 : 1))
        chosen.push_back(plan);
    }
    product::compile_kernels(queue, product::kernels_of(problem, chosen, queue.capabilities()));
    for (const product::Plan& plan : chosen) {
      const Array c = poisoned();
      const product::Lowered call = lowered(c);
      product::PreparedPlan(problem, plan, queue.capabilities()).run(queue, call.operands);
      EXPECT_TRUE(is_gram_of(c, a, false)) << to_string(dtype) << " " << product::describe(plan);
    }
  }
}

}  // namespace
}  // namespace warploom
