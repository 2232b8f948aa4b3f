#pragma once

#include "sparse/judge.hpp"
#include "sparse/strategy.hpp"

namespace warploom::sparse {

/// How one right-hand side ended.
struct Solution {
  Array x;
  Status status;
  Index iterations;
  double residual;
};

/// A system with its strategy, and the preconditioners and workspace of the attempts. That of the
/// first is set up at once, and the others when they are needed. Not thread-safe.
class Engine {
 public:
  /// `earlier` is an engine for the same pattern, whose preconditioner this one takes if it can.
  Engine(System system, Options options, Engine* earlier = nullptr);
  Engine(const Engine&) = delete;

  const System& system() const { return system_; }
  const Options& options() const { return options_; }

  /// `column` is for the progress callback. `is_stopped` says that this has asked to stop.
  Solution solve(const Array& rhs, const std::optional<Array>& guess, Index column,
                 bool& is_stopped);
  std::string explain() const;

 private:
  struct Run;

  InversePtr make_inverse(const Attempt& attempt) const;
  Krylov& method_of(std::size_t attempt);
  Verdict begin(const Judge& judge, const std::optional<Array>& guess) const;
  Status run_attempt(std::size_t attempt, Run& run);

  System system_;
  Options options_;
  Strategy strategy_;
  std::vector<std::shared_ptr<Inverse>> inverses_;  ///< of each attempt; some share one
  std::optional<Iterate> iterate_;
  KrylovPtr method_;  ///< of the attempt that ran last
  std::size_t method_attempt_ = 0;
};

}  // namespace warploom::sparse
