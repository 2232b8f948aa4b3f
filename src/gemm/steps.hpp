#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "gemm/keyed_spec.hpp"
#include "gemm/problem.hpp"

namespace warploom::product {

/// A buffer of a plan's workspace, by its place in `Steps::workspace_bytes`.
using Slot = int;

/// Stands for the caller's own array.
constexpr Slot given = -1;

/// Where a step finds each operand. One that writes to workspace leaves alpha, beta and the
/// epilogue to a later step.
struct Route {
  Slot a = given, b = given, c = given, groups = given;
};

/// What a step is given each time that it runs.
struct StepCall {
  runtime::Queue& queue;
  const runtime::Kernel& kernel;
  const Operands& operands;  ///< after the step's route
  std::span<const runtime::BufferPtr> workspace;
};

/// One launch.
struct Step {
  std::string_view name;
  KeyedSpec spec;
  Route route;
  bool finishes_output = false;  ///< its kernel includes gemm/kernels/output.h
  std::function<void(const StepCall&)> launch;
};

/// A plan as the launches that it makes, in order, and the buffers that pass between them.
struct Steps {
  std::vector<Step> list;
  std::vector<Index> workspace_bytes;

  Slot reserve(Index bytes) {
    workspace_bytes.push_back(bytes);
    return static_cast<Slot>(workspace_bytes.size() - 1);
  }

  /// Queues them all. If it throws OutOfMemoryError, another plan may still compute C.
  void run(runtime::Queue& queue, const Operands& operands) const;
};

}  // namespace warploom::product
