#pragma once

#include <limits>
#include <vector>

#include "gemm/plan.hpp"
#include "gemm/tune/trial.hpp"

// Sets the plans for one problem against each other.

namespace warploom::product {

/// The problem that a trial's views are, and where its data is.
struct Contest {
  Contest(runtime::Queue& queue, const ProductShape& shape, DType dtype, Precision precision);

  runtime::Queue& queue;
  Trial trial;
  Problem problem;
  bool rotates = true;  ///< else every call has the same operands, which may stay in the cache
  Operands operands;    ///< the first copy's

  /// Those of the trial's next copy.
  Operands next_operands() const;
};

/// The problem of a shape, without its data.
Problem problem_of(const ProductShape& shape, DType dtype, Precision precision);

/// The first of `ranked`, then others whose name contains `only`, up to `count` in all. The list
/// favours variety: near twins of a listed plan give way to other kernels.
std::vector<Plan> shortlist(const std::vector<Plan>& ranked, int count, std::string_view only);

/// The kernels of the plans' steps.
std::vector<runtime::KernelSpec> kernels_of(const Problem& problem, const std::vector<Plan>& plans,
                                            const runtime::Capabilities& device);

/// Compiles several at once. False if `deadline`, on the clock of `tuning::clock_seconds`, came
/// first.
bool compile_kernels(runtime::Queue& queue, const std::vector<runtime::KernelSpec>& specs,
                     double deadline = std::numeric_limits<double>::infinity());

/// Checks each plan's result, and times those that are right.
std::vector<TuneCandidate> measure_plans(const Contest& contest, const std::vector<Plan>& plans,
                                         double seconds_each);

/// The shapes that `tune` takes when it is given none.
std::vector<ProductShape> default_shapes(const DeviceInfo& device);

}  // namespace warploom::product
