// The plans that a GPU would get, and their kernels compiled without one.

#include <gtest/gtest.h>

#include "array/fusion/launch.hpp"
#include "array/fusion/run.hpp"
#include "array/graph/lowering.hpp"
#include "helpers.hpp"
#include "runtime/cuda/compiler.hpp"
#include "support/gpus.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/random.hpp"

namespace warploom::test {
namespace {

using array::LaunchPlan;
using array::PortAccess;

/// gelu(x) over 4096 x 4096, with these strides for the output and for x.
array::Program gelu_program(DType dtype, const Strides& output, const Strides& input) {
  const Shape shape{4096, 4096};
  array::Program program{array::Dims(shape)};
  const auto port = [&](array::Port::Role role, const Strides& strides) {
    return array::Port{role, dtype, {0, array::Dims(strides)}, std::make_shared<runtime::Buffer>()};
  };
  program.ports.push_back(port(array::Port::Role::output, output));
  const int x = program.read(port(array::Port::Role::input, input));
  program.store(0, program.narrow(program.call(array::Op::gelu, dtype, dtype, x), dtype));
  return program;
}

void expect_clean(const array::Program& program, const LaunchPlan& plan, int capability,
                  int most_registers = 80) {
  const runtime::cuda::Compiled compiled = runtime::cuda::compile(
      array::program_spec(program, plan, described_gpu(capability)), capability);
  EXPECT_EQ(compiled.spill_bytes + compiled.stack_bytes, 0) << compiled.log;
  EXPECT_LE(compiled.registers, most_registers) << compiled.log;
}

/// Memory on the CPU that is never touched.
Array unset(const Shape& shape, DType dtype = DType::f32) {
  return empty(shape, dtype, Device("cpu"));
}

/// The plan that a GPU would get for a pending array, whose kernel must compile cleanly.
LaunchPlan clean_plan(const Array& x, int capability, int most_registers = 80) {
  array::Storage& storage = *array::state_of(x).storage;
  const array::NodePtr node = storage.node();
  array::Lowering lowering(node->result_space(), {}, array::Lowering::Use::kernel);
  do {
    lowering.add_result(storage, node);
    lowering.lower_results();
  } while (!lowering.finish());
  array::Program& program = lowering.program;
  if (program.reducers.empty()) array::arrange_elementwise(program);
  const runtime::Capabilities device = described_gpu(capability);
  const LaunchPlan plan =
      program.reducers.empty()
          ? array::plan_elementwise(program, device)
          : array::plan_reduction(program, array::arrange_reduction(program), device);
  expect_clean(program, plan, capability, most_registers);
  return plan;
}

class FusedKernels : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!has_nvrtc()) GTEST_SKIP() << "NVRTC is not installed";
  }
};

INSTANTIATE_TEST_SUITE_P(, FusedKernels, testing::ValuesIn(compute_capabilities));

TEST_P(FusedKernels, LanesShareABlockOfRandomBits) {
  const Array x = random::default_rng(1, Device::cpu()).standard_normal({1 << 20}, DType::f32);
  for (const Array& result : {x, sum(x)}) {
    const LaunchPlan plan = clean_plan(result, GetParam());
    EXPECT_EQ(plan.lanes, 4);
    EXPECT_EQ(plan.access.back(), PortAccess::packed);
  }
}

TEST_P(FusedKernels, ContiguousDataMovesSixteenBytesAtATime) {
  array::Program program = gelu_program(DType::bf16, {4096, 1}, {4096, 1});
  array::arrange_elementwise(program);
  const LaunchPlan plan = array::plan_elementwise(program, described_gpu(GetParam()));
  EXPECT_EQ(plan.lanes, 8);
  EXPECT_EQ(plan.access, std::vector(2, PortAccess::packed));
  expect_clean(program, plan, GetParam());
}

TEST_P(FusedKernels, EightBitFloatsAreConvertedInRegisters) {
  array::Program program = gelu_program(DType::float8_e4m3fn, {4096, 1}, {4096, 1});
  const int other = program.convert(program.ports[0].value, DType::f32, DType::float8_e5m2);
  program.store(0, other);
  array::arrange_elementwise(program);
  const LaunchPlan plan = array::plan_elementwise(program, described_gpu(GetParam()));
  EXPECT_EQ(plan.access, std::vector(2, PortAccess::packed));
  expect_clean(program, plan, GetParam());
}

TEST_P(FusedKernels, ATranspositionIsStaged) {
  array::Program program = gelu_program(DType::f32, {4096, 1}, {1, 4096});
  array::arrange_elementwise(program);
  const LaunchPlan plan = array::plan_elementwise(program, described_gpu(GetParam()));
  EXPECT_EQ(plan.access[1], PortAccess::staged);
  expect_clean(program, plan, GetParam());
}

TEST_P(FusedKernels, ReductionsAlongEitherAxisArePacked) {
  const Array x = unset({4096, 4096});
  const LaunchPlan columns =
      clean_plan(max(x, {.axis = 1}) + sum(gelu(x), {.axis = 1}), GetParam());
  EXPECT_EQ(columns.access[1], PortAccess::packed);
  EXPECT_FALSE(columns.lanes_are_kept);
  const LaunchPlan rows = clean_plan(mean(x, {.axis = 0}), GetParam());
  EXPECT_EQ(rows.access[1], PortAccess::packed);
  EXPECT_TRUE(rows.lanes_are_kept);
  EXPECT_GT(rows.splits, 1);
}

class FusedKernelsOnHopper : public FusedKernels {};

INSTANTIATE_TEST_SUITE_P(, FusedKernelsOnHopper, testing::Values(90));

TEST_P(FusedKernelsOnHopper, ARowStaysInRegistersUnlessItIsTooLong) {
  for (const Index length : {10, 1000, 4099, 16384}) {
    EXPECT_TRUE(clean_plan(softmax(unset({5000, length}, DType::bf16), -1), GetParam()).resident)
        << length;
  }
  const LaunchPlan streamed =
      clean_plan(softmax(unset({1000, 100000}, DType::bf16), -1), GetParam());
  EXPECT_FALSE(streamed.resident);
  EXPECT_EQ(streamed.splits, 1);
}

TEST_P(FusedKernelsOnHopper, RaggedAndLongRowsGoThroughOneWindow) {
  for (const Index length : {9, 101, 50257}) {
    const LaunchPlan plan = clean_plan(softmax(unset({1000, length}, DType::bf16), -1), GetParam());
    EXPECT_GT(plan.window_bytes, 2 * length);
    EXPECT_LT(plan.window_bytes, 4 * plan.window_length);
  }
}

TEST_P(FusedKernelsOnHopper, ALoneShortRowHasNoWindow) {
  EXPECT_EQ(clean_plan(softmax(unset({11}), -1), GetParam()).window_bytes, 0);
}

TEST_P(FusedKernelsOnHopper, AThreadTakesRowsThatShareWork) {
  const Array points = unset({5000, 3});
  const Array apart = expand_dims(points, 0) - expand_dims(points, 1);
  Array pull = apart / sqrt(sum(apart * apart, {.axis = -1, .keepdims = true}));
  EXPECT_EQ(clean_plan(sum(std::move(pull), {.axis = 1}), GetParam(), 128).lanes, 3);
  Array distances = sqrt(sum(apart * apart, {.axis = -1}));
  EXPECT_EQ(clean_plan(sum(std::move(distances), {.axis = 1}), GetParam()).lanes, 4);
}

TEST_P(FusedKernelsOnHopper, PiecesAndPickedRowsMoveSixteenBytesAtATime) {
  const Array x = unset({4096, 512});
  const Array rows = take(x, unset({9000}, DType::i64), 0, IndexMode::clip);
  for (const Array& moved :
       {concat({x * 2, x}, 1) + 1, roll(x, {1}, 0) + x, sum(rows, {.axis = 1})}) {
    const LaunchPlan plan = clean_plan(moved, GetParam());
    EXPECT_EQ(plan.lanes, 4);
    EXPECT_EQ(std::ranges::count(plan.access, PortAccess::strided), 0);
  }
}

TEST_P(FusedKernelsOnHopper, ExtendedReductionsCompileInDoubleAndComplex) {
  clean_plan(warploom::std(unset({4096, 4096}, DType::f64), {.axis = 1}), GetParam());
  clean_plan(prod(unset({4096, 4096}, DType::c64)), GetParam());
  clean_plan(mean(unset({4096, 4096}, DType::c128), {.axis = 0}), GetParam());
}

}  // namespace
}  // namespace warploom::test
