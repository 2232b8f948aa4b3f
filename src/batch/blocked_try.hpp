#pragma once

#include <optional>

#include "batch/operands.hpp"

namespace warploom::batch {

/// The first try of a direct method on large dense systems, by the blocked factorizations of
/// linalg/. The method's own kernels follow it, for the systems that it leaves unsolved. Not
/// thread-safe.
class BlockedTry {
 public:
  BlockedTry(Setting setting, Method method) : setting_(std::move(setting)), method_(method) {}

  /// Solves and checks the call's systems, which have `matrices` matrices between them. Returns a
  /// status for each matrix, which is `solved` if all its systems are.
  runtime::BufferPtr run(Call call, Index matrices);

 private:
  Setting setting_;
  Method method_;
  std::optional<Program> verify_;
};

}  // namespace warploom::batch
