#include "sparse/judge.hpp"

#include <algorithm>
#include <cmath>

#include "batch/operands.hpp"
#include "core/dtypes.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::sparse {

Judge::Judge(const System& system, const Options& options, const Array& rhs)
    : system_(system),
      options_(options),
      rhs_(rhs),
      is_automatic_(options.method == Method::automatic) {
  const double most = system.largest(largest_part(rhs), 0);
  is_finite_ = system.is_finite && std::isfinite(most);
  if (!is_finite_ || most == 0) return;
  b_exponent_ = -std::ilogb(most);
  if (is_automatic_) {
    // Here it is b with unit rows, and so x, that is brought to about 1.
    Array exponents = log2(largest_part(rhs)) - log2(*system.row_sizes);
    if (system.row_scales) exponents = std::move(exponents) + log2(*system.row_scales);
    constexpr double beyond_any_range = 3000;
    b_exponent_ = -static_cast<int>(
        std::ceil(std::fmin(system.largest(exponents, -beyond_any_range), beyond_any_range)));
  }
  x_exponent_ = b_exponent_ - system.exponent;

  const double tolerance = batch::tolerance_of({.tolerance = options.tolerance}, system.dtype);
  const auto set = [&](Measure& measure, const std::optional<Array>& divisors, int exponent) {
    measure.divisors = divisors;
    measure.of_b = norm(measure, this->rhs());
    measure.goal =
        std::max(tolerance * measure.of_b, std::ldexp(options.absolute_tolerance, exponent));
  };
  set(given_, system.row_scales, b_exponent_);
  if (is_automatic_) set(unit_, system.row_sizes, x_exponent_);
}

Array Judge::rhs() const {
  Array b = shifted(rhs_, b_exponent_);
  return system_.row_scales ? std::move(b) * *system_.row_scales : std::move(b);
}

double Judge::norm(const Measure& measure, const Array& x) const {
  return system_.norm(measure.divisors ? x / *measure.divisors : x);
}

Array Judge::watched_weights() const {
  const auto weights = [](const Measure& measure) -> Operand {
    if (!measure.divisors) return 1 / measure.of_b;
    return 1 / (measure.of_b * *measure.divisors);
  };
  return maximum(weights(given_), weights(unit_));
}

Verdict Judge::verdict(double given, double given_goal, double unit, double unit_goal) const {
  const auto ratio = [](double norm, double goal) {
    // A quotient that is rounded up to 1 must not pass.
    return norm <= goal ? std::max(goal / norm, 1.0) : std::min(goal / norm, 1 - 0x1p-53);
  };
  const bool is_finite = std::isfinite(given + unit);
  const double worst = std::max(given / given_.of_b, is_automatic_ ? unit / unit_.of_b : 0);
  return {.residual = given / given_.of_b,
          .shrinkage = std::min(given == 0 ? 1 : ratio(given, given_goal),
                                unit == 0 ? 1 : ratio(unit, unit_goal)),
          .merit = is_finite ? 1 / worst : NAN,
          .is_finite = is_finite};
}

Verdict Judge::start(const Iterate& iterate) const {
  assign(iterate.x, 0);
  assign(iterate.r, rhs());
  return verdict(given_.of_b, given_.goal, unit_.of_b, unit_.goal);
}

Verdict Judge::judge(const Iterate& iterate) const {
  const Array &x = iterate.x, &r = iterate.r;
  assign(x, scaled(unscaled(x)));
  assign(r, rhs() - system_.multiply(x));
  double given = norm(given_, r);
  if (system_.is_function && !is_automatic_) return verdict(given, given_.goal, 0, 0);

  // A residual in working precision is off by about eps (|A| |x| + |b|).
  const double epsilon = std::ldexp(1.0, -dtype_info(real_dtype(system_.dtype)).fraction_bits);
  const Array terms = stored(system_.term_sizes(x) + abs(rhs()));
  const double given_error = 2 * epsilon * norm(given_, terms);
  const Index turns = runtime::queue_of(system_.device).capabilities().max_loop_turns;
  if (!system_.is_function && std::abs(given - given_.goal) <= given_error &&
      (turns == 0 || system_.matrix->pattern->tiling().longest_row < turns)) {
    const Csr& a = *system_.matrix;
    run_pass(Pass::exact_residual, a.dtype(), a.rows(),
             {a.starts(), a.columns(), a.values, x, rhs(), r});
    given = norm(given_, r);
  }
  if (!is_automatic_) return verdict(given, given_.goal, 0, 0);

  // Unit rows need not pass beyond that error, as long as it is small. If they pass in full, nor
  // need the given rows, unless a tolerance was asked for: a large row may have a small b.
  const double meaningless = needs_f64(system_.dtype) ? 0x1p-10 : 0x1p-5;
  const double unit = norm(unit_, r), unit_error = 2 * epsilon * norm(unit_, terms);
  const double unit_goal = std::max(unit_.goal, std::min(unit_error, meaningless * unit_.of_b));
  const bool is_lenient = !options_.tolerance && unit <= unit_.goal && std::isfinite(given_error);
  Verdict result =
      verdict(given, std::max(given_.goal, is_lenient ? given_error : 0), unit, unit_goal);
  result.is_rounding = given <= std::max(given_error, given_.goal) && unit <= unit_goal;
  return result;
}

}  // namespace warploom::sparse
