#pragma once

#include <optional>

#include "batch/operands.hpp"

namespace warploom::batch {

/// Factors in device memory, with the kernels that make and use them. Not thread-safe.
class Factors {
 public:
  /// If it `retries`, it follows a BlockedTry, and takes only the calls' unsolved systems.
  Factors(Setting setting, Method method, Band band, bool retries = false);

  /// Factors the first `matrices` of the call's values, but for those whose `factor_status` is
  /// `solved`, if the call has one. It allocates only for more than before.
  void factor(const Call& call, Index matrices);
  /// Runs the call's solve with these factors.
  void substitute(Call call);
  Array determinant(const Shape& shape);
  Array status(const Shape& shape) const;
  /// Gives all memory back but the kernels' tables.
  void release();

 private:
  Program& program(std::optional<Program>& slot, Routine routine);
  void bind_factors(Call& call) const;
  Call call_for_each_matrix() const;

  Setting setting_;
  Method method_;
  Band band_;
  bool retries_;
  Index matrices_ = 0;
  runtime::BufferPtr factors_, status_;
  std::optional<Program> factor_, substitute_, determinant_;
};

}  // namespace warploom::batch
