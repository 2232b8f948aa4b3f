// Every row of the reference tables, on every device.

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>

#include "array/access.hpp"
#include "runtime/queue.hpp"
#include "stats/catalog.hpp"
#include "stats/helpers.hpp"
#include "stats/reference.hpp"
#include "support/devices.hpp"

namespace warploom::test {
namespace {

void check_as_array_operations(const ReferenceTables& tables, DType dtype, const Device& device) {
  for (const auto& [function, rows] : tables) {
    expect_accurate(function, rows, dtype, call_on_columns(function, rows.inputs, dtype, device));
  }
}

TEST(CpuAccuracy, EveryRowOnEveryInstructionSet) {
  const ReferenceTables single = read_reference(DType::f32);
  const ReferenceTables twice = read_reference(DType::f64);
  const std::int64_t supported = hwy::SupportedTargets();
  for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_STATIC_TARGET}) {
    if ((supported & target) == 0) continue;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().DeInit();
    check_as_array_operations(single, DType::f32, Device::cpu());
    check_as_array_operations(twice, DType::f64, Device::cpu());
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().DeInit();
}

TEST(CpuAccuracy, TheTablesCoverEveryFunctionAndDistribution) {
  for (const DType dtype : stats_dtypes) {
    const ReferenceTables tables = read_reference(dtype);
    for (const stats::SpecialFunction& function : stats::special_functions()) {
      EXPECT_TRUE(tables.contains(std::string(function.name))) << function.name;
    }
    for (const stats::DistributionInfo& info : stats::distributions()) {
      for (const char* method : {"_pdf", "_logpdf", "_cdf", "_sf", "_logcdf", "_logsf", "_hazard",
                                 "_quantile", "_isf"}) {
        EXPECT_TRUE(tables.contains(info.name + method)) << info.name << method;
      }
    }
  }
}

/// One kernel that holds all the tables' functions, which compiles far faster than one for each.
/// Row i is its function's number and four arguments; its result replaces the number.
runtime::KernelSpec reference_kernel(const ReferenceTables& tables, DType dtype) {
  std::string text = fmt::format(
      "#define WL_MATH_LARGE_ATTRIBUTES __attribute__((noinline))\n"
      "#include \"warploom/math/distributions.h\"\n"
      "WL_KERNEL(32) reference(WL_GLOBAL wl_{0}* rows) {{\n"
      "  WL_GLOBAL wl_{0}* row = rows + 5 * (wl_block() * 32 + wl_thread());\n"
      "  switch ((int)row[0]) {{\n",
      to_string(dtype));
  for (int number = 0; const auto& [function, rows] : tables) {
    text +=
        fmt::format("    case {}: row[0] = wl_{}_{}(row[1]", number++, function, to_string(dtype));
    for (std::size_t i = 1; i < rows.inputs.size(); ++i) text += fmt::format(", row[{}]", i + 1);
    text += "); break;\n";
  }
  return {.file = "reference.cl",
          .entry = "reference",
          .generated = {{"reference.cl", text + "}}\n"}},
          .contract = dtype == DType::f32};
}

Array run_in_one_kernel(const ReferenceTables& tables, DType dtype, const Device& device) {
  std::vector<double> cells;
  for (int number = 0; const auto& [function, rows] : tables) {
    for (std::size_t i = 0; i < rows.expected.size(); ++i) {
      cells.push_back(number);
      for (std::size_t j = 0; j < 4; ++j)
        cells.push_back(j < rows.inputs.size() ? rows.inputs[j][i] : 0);
    }
    ++number;
  }
  const Index blocks = static_cast<Index>(cells.size()) / (5 * 32) + 1;
  cells.resize(blocks * 5 * 32, -1);
  Array rows_on_device = column_of(cells, dtype, device);
  runtime::Queue& queue = runtime::queue_of(device);
  queue.launch(queue.kernel(reference_kernel(tables, dtype)),
               {.blocks = {blocks, 1, 1}, .threads = {32, 1, 1}},
               runtime::Arguments().add(*array::write(rows_on_device).buffer));
  return rows_on_device;
}

/// NVIDIA's compilers take minutes over one kernel for all, so a GPU gets many, compiled together.
void check_in_kernels(const ReferenceTables& tables, DType dtype, const Device& device) {
  const std::size_t most = device.info().is_gpu ? 12 : tables.size();
  std::vector<ReferenceTables> groups;
  for (const auto& table : tables) {
    if (groups.empty() || groups.back().size() == most) groups.emplace_back();
    groups.back().insert(table);
  }
  std::vector<Array> outputs;
  outputs.reserve(groups.size());
  for (const ReferenceTables& group : groups)
    outputs.push_back(run_in_one_kernel(group, dtype, device));

  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::vector<double> cells = outputs[group].to(Device::cpu()).to_vector<double>();
    for (std::size_t at = 0; const auto& [function, rows] : groups[group]) {
      std::vector<double> results;
      for (; results.size() < rows.expected.size(); at += 5) results.push_back(cells[at]);
      expect_accurate(function, rows, dtype, results);
    }
  }
}

WARPLOOM_SUITE_ON(KernelAccuracy, "opencl", "cuda");

TEST_P(KernelAccuracy, EveryRowInF32) {
  check_in_kernels(read_reference(DType::f32), DType::f32, device());
}

TEST_P(KernelAccuracy, EveryRowInF64) {
  check_in_kernels(read_reference(DType::f64), DType::f64, device());
}

// Mesa inlines every call, and runs out of memory on a kernel that holds everything.
WARPLOOM_SUITE_ON(AccuracyWithoutF64, "opencl_no_f64");

TEST_P(AccuracyWithoutF64, TheCoreFunctions) {
  for (const char* function :
       {"lgamma,", "gamma_q,", "ibeta,", "gamma_p_inv,", "erfc_inv,", "cyl_bessel_j,"}) {
    check_in_kernels(read_reference(DType::f32, {function}), DType::f32, device());
  }
}

WARPLOOM_SUITE_ON(FusedAccuracy, "opencl", "cuda");

TEST_P(FusedAccuracy, ArrayOperationsMeetTheBound) {
  check_as_array_operations(read_reference(DType::f64, {"gamma_p,", "fisher_f_quantile,"}),
                            DType::f64, device());
  check_as_array_operations(
      read_reference(DType::f32, {"ibeta,", "triangular_sf,", "non_central_chi_squared_cdf,"}),
      DType::f32, device());
}

}  // namespace
}  // namespace warploom::test
