#include <cmath>

#include "cli/program.hpp"

namespace warploom::test {
namespace {

class EvalCommand : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("t.csv", "name,x,mass (kg)\nAnn,3,10\nBo,1,20\nCy,2,60\n");
    write("a.csv", "1,2\n3,4\n");
  }

  static std::string command(const std::string& expression) {
    return "eval '" + expression + "' a=a.csv --table t.csv";
  }

  void expect_values(const std::vector<std::pair<const char*, std::string>>& cases) const {
    for (const auto& [expression, printed] : cases)
      EXPECT_EQ(output_of(command(expression)), printed + "\n") << expression;
  }
};

TEST_F(EvalCommand, FollowsPythonsOperators) {
  expect_values({{"-2**2 + 2**3**2 - 7 // 2 * 3 % 5", "504"},
                 {"2**-1 + 1/4 + -7 % 3", "2.75"},
                 {"10**20 / 1_000", "1e+17"},
                 {"1 | 6 ^ 3 & 2 << 0", "5"},
                 {"(1 + 2j) * 1j", "-2+1j"},
                 {"-x*x", "-9\n-1\n-4"},
                 {"1 < x <= 2 or not x < 3", "1\n0\n1"},
                 {"x if x > 1 else -pi * 0 + 7", "3\n7\n2"},
                 {"a.T @ a[:, -1]", "14\n20"}});
}

TEST_F(EvalCommand, SummarisesAndScatters) {
  expect_values({{"median(x) + quantile(x, 0.25, method=\"lower\")", "3"},
                 {"top_k(x, 2)[1]", "0\n2"},
                 {"histogram(x, bins=2, range=(0, 4))[0]", "1\n2"},
                 {"scatter_add(x, argsort(x) // 2, 1)", "5\n2\n2"},
                 {"einsum(\"ij,ji\", a, a)", "29"}});
}

TEST_F(EvalCommand, DoesLinearAlgebra) {
  expect_values({{"round(linalg.solve(a, a[:, 0] + 2 * a[:, 1]) + linalg.det(a) + 3)", "2\n3"},
                 {"round(sum(linalg.svd(a).S ** 2) + linalg.norm(a, 1))", "36"},
                 {"round(linalg.norm(a, \"fro\") ** 2)", "30"}});
  expect_refused(command("linalg.inv(a * 0)"), "inv: the matrix is singular");
}

TEST_F(EvalCommand, Filters) {
  expect_values({{"signal.convolve(x, x, mode=\"same\")", "6\n13\n4"},
                 {"signal.lfilter(x[1:2], x[1:], x)", "3\n-5\n12"},
                 {"signal.lfilter(x[1:2], x[1:], x, zi=x[1:2])[1]", "-32"},
                 {"ndimage.maximum_filter(a, 2, mode=\"wrap\")", "4 4\n4 4"},
                 {"ndimage.label(x > 1).num_features", "2"}});
}

TEST_F(EvalCommand, ReducesSortsAndSelects) {
  expect_values({{"sum(a * a, axis=0)", "10\n20"},
                 {"a - max(a, axis=(0, 1), keepdims=True)", "-3 -2\n-1 0"},
                 {"var(x, correction=1)", "1"},
                 {"mean(`mass (kg)`[x > 1])", "35"},
                 {"cumulative_sum(`mass (kg)`[argsort(x)])", "20\n80\n90"},
                 {"sort(clip(x, None, 2), descending=True)", "2\n2\n1"},
                 {"astype(reshape(a, -1) / 2, \"i32\")", "0\n1\n1\n2"}});
}

TEST_F(EvalCommand, KnowsEveryKindOfRowOfTheFunctionTable) {
  expect_values({{"sum(a, 1) + var(x, ddof=1) + sum(x, keepdims=0, axis=None)", "10\n14"},
                 {"searchsorted(sort(x), x, \"right\")", "3\n1\n2"},
                 {"clip(x, max=2) + arange(3)", "2\n2\n4"},
                 {"concat([x, a[0]])[2:]", "2\n1\n2"},
                 {"unique_counts(x > 1).counts + unique_counts(x > 1)[-2]", "1\n3"},
                 {"meshgrid(x, a[0], indexing=\"ij\")[0]", "3 3\n1 1\n2 2"},
                 {"tensordot(a, a, axes=((0, 1), (1, 0)))", "29"},
                 {"gemm(a, a, a, beta=1) - a", "7 10\n15 22"},  // it writes a copy
                 {"round(special.tgamma(x))", "2\n1\n1"}});
  expect_refused(command("unique_counts(x)"), "by name: .values, .counts");
  expect_refused(command("unique_counts(x).count"), "the results are .values, .counts");
  expect_refused(command("nonzero(x)[1]"), "a tuple of 1 has no item 1");
  expect_refused(command("x.shape"), "expected .T or .mT");
  expect_refused(command("x.sum()"), "did you mean 'sum'?");
  expect_refused(command("sum(x, 0, None, True, 1)"), "too many for sum(x, /, axis=None");
  expect_refused(command("sum(x, 0, axis=0)"), "'axis' is given twice");
  expect_refused(command("sort(x, axis=0.5)"), "'axis' must be an integer, not 0.5");
  expect_refused(command("sum([1, 2])"), "'x' must be an array, not [1, 2]");
  expect_refused(command("reshape(x)"), "'shape' is missing");
  expect_refused(command("sum(\"x\")"), "`backquotes`");
  expect_refused(command("zeros(2, device=\"cpu\")"), "--device");
}

TEST_F(EvalCommand, PlainNumbersKeepTheArraysDtype) {
  output_of(command("x * sqrt(2) + 1/3") + " --dtype f32 -o y.npy");
  const Array y = load(path("y.npy"), Device::cpu());
  EXPECT_EQ(y.dtype(), DType::f32);
  EXPECT_NEAR(y.to_vector<double>()[1], std::sqrt(2) + 1.0 / 3, 1e-6);
}

TEST_F(EvalCommand, PointsAtTheFault) {
  expect_refused(command("x + * 2"),
                 "column 5: syntax error: expected a value, found '*'\n  x + * 2\n      ^");
  expect_refused(command("-(x + 1"), "column 8: syntax error: expected ')'");
  expect_refused(command("2x"), "column 1: '2x' is not a number");
  expect_refused(command("x; } }"), "column 2: unexpected character ';'");
  expect_refused(command("1 + sqtr(x)"), "column 5: unknown function 'sqtr'; did you mean 'sqrt'?");
  expect_refused(command("X"), "did you mean 'x'?");
  expect_refused(command("sum(x, axes=0)"), "did you mean 'axis'?");
  expect_refused(command("max(x, 0)"), "maximum(x, y)");
  expect_refused(command("x^2"), "a power is written **");
  expect_refused(command("x + a"), "column 3");
  expect_refused(command("exp(x, x)"), "exp");
  expect_refused(command("name"), "t.csv: line 2");
  expect_refused("eval x + 1", "NAME=FILE");
  expect_refused(command("x") + " x=a.csv", "given twice");
}

TEST_F(EvalCommand, LimitsNestingButNotLength) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '(') + "1" + std::string(depth, ')');
  };
  EXPECT_EQ(output_of(command(nested(200))), "1\n");
  expect_refused(command(nested(201)), "limit of 200");
  expect_refused(command("1" + std::string(30000, '-') + "1"), "limit of 200");
  std::string chain = "x";
  for (int i = 1; i < 10000; ++i) chain += "+x";
  EXPECT_EQ(output_of(command(chain)), "30000\n10000\n20000\n");
}

}  // namespace
}  // namespace warploom::test
