#pragma once

#include "sparse/krylov/krylov.hpp"

namespace warploom::sparse {

/// What the true residual says of an x.
struct Verdict {
  double residual = 0;  ///< |b - A x| / |b|
  /// The factor by which the residual must still shrink: 1 or more if x passes.
  double shrinkage = 1;
  /// One over the larger of the relative residuals that are tested. NaN if they are not finite.
  double merit = 1;
  bool is_finite = true;
  /// The residual is no more than its own rounding error, so no method would do better.
  bool is_rounding = false;

  bool passes() const { return is_finite && shrinkage >= 1; }
};

/// One right-hand side, and the test that its solution must pass. b is brought to about 1 by a
/// power of two, so the test holds at any magnitude. It refers to the system and the options.
class Judge {
 public:
  Judge(const System& system, const Options& options, const Array& rhs);

  /// Whether A and b are.
  bool is_finite() const { return is_finite_; }
  bool is_zero() const { return given_.of_b == 0; }

  /// From a solution of the user's system to one of the scaled system, and back.
  Array scaled(const Array& x) const { return shifted(x, x_exponent_); }
  Array unscaled(Array x) const { return shifted(std::move(x), -x_exponent_); }

  /// For `auto`: weights under which a residual's norm bounds both relative norms of the test.
  Array watched_weights() const;

  /// Sets x to zero, and r to its residual.
  Verdict start(const Iterate& iterate) const;
  /// Rounds x to what will be returned, and sets r to its residual.
  Verdict judge(const Iterate& iterate) const;

 private:
  /// One of the norms: of the rows as they were given, or of unit rows.
  struct Measure {
    std::optional<Array> divisors;
    double of_b = 0, goal = 0;
  };

  Array rhs() const;
  double norm(const Measure& measure, const Array& x) const;
  Verdict verdict(double given, double given_goal, double unit, double unit_goal) const;

  const System& system_;
  const Options& options_;
  Array rhs_;
  bool is_automatic_, is_finite_;
  int b_exponent_ = 0, x_exponent_ = 0;
  Measure given_, unit_;
};

}  // namespace warploom::sparse
