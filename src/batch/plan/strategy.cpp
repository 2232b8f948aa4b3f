#include "batch/plan/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "batch/plan/stage.hpp"
#include "core/fail.hpp"

namespace warploom::batch {
namespace {

constexpr int max_block_size = 32;
/// Past this much memory for one system's factors, `automatic` leaves direct methods alone.
constexpr double max_factor_bytes = 1 << 30;

int iteration_limit(Index n, const Options& options) {
  const Index limit = options.max_iterations.value_or(std::max<Index>(1000, 10 * n));
  return static_cast<int>(std::min<Index>(limit, std::numeric_limits<int>::max() / 2));
}

Strategy automatic_strategy(const Request& request, const Options& options, Attempt iterative) {
  Strategy strategy{.band = narrowest_band(request.pattern)};
  const Band& band = strategy.band;
  const Attempt direct{cheaper_direct_method(request, band)};
  const bool dense = direct.method == Method::lu;
  const double n = request.pattern.n;

  const double factor_size = n * (dense ? n : static_cast<double>(band.factor_width()));
  if (factor_size * static_cast<double>(request.number_bytes()) > max_factor_bytes) {
    strategy.attempts = {iterative,
                         {Method::gmres, Preconditioner::ilu0, iterative.max_iterations}};
    strategy.reason = "the factors of a direct method would be too large";
    return strategy;
  }

  // In multiply-adds. Those of an elimination in a GPU's memory count several times, and those of
  // a blocked one, which are in products, for a fraction.
  const bool in_registers = dense && !elimination_geometries(request).empty();
  const double weight = is_factored_blocked(request)          ? 1.0 / 16
                        : request.is_serial() || in_registers ? 1
                                                              : 6;
  const double elimination = dense ? n * n * n / 3 : n * band.lower * (band.lower + band.upper);
  const double iteration = 2.0 * request.pattern.entries() + 12 * n;
  const double break_even = weight * (elimination + 2 * factor_size) / iteration;
  const double expected_iterations = 15 + 2 * std::sqrt(n);

  const bool wants_iteration = options.preconditioner != Preconditioner::automatic;
  if (break_even <= expected_iterations && !wants_iteration) {
    strategy.attempts = {direct};
  } else {
    if (!options.max_iterations && !wants_iteration) {
      iterative.max_iterations =
          static_cast<int>(std::min<double>(iterative.max_iterations, 2 * break_even));
    }
    strategy.attempts = {iterative, direct};
  }
  strategy.reason =
      wants_iteration
          ? "a preconditioner was asked for"
          : fmt::format("{} costs as much as {:.0f} iterations, and {:.0f} are typical",
                        to_string(direct.method), std::ceil(break_even), expected_iterations);
  return strategy;
}

}  // namespace

void check_options(std::string_view operation, const Options& options) {
  if (options.method > Method::banded_lu || options.preconditioner > Preconditioner::ilu0) {
    fail("{}: the method or the preconditioner is not one of the enumerators", operation);
  }
  for (const double tolerance : {options.tolerance.value_or(0), options.absolute_tolerance}) {
    if (!std::isfinite(tolerance) || tolerance < 0) {
      fail("{}: a tolerance must be finite and not negative, not {}", operation, tolerance);
    }
  }
  if (options.max_iterations.value_or(0) < 0) {
    fail("{}: max_iterations cannot be {}", operation, *options.max_iterations);
  }
  if (options.restart < 1)
    fail("{}: restart must be at least 1, not {}", operation, options.restart);
  if (options.block_size < 1 || options.block_size > max_block_size) {
    fail("{}: block_size must be from 1 to {}, not {}", operation, max_block_size,
         options.block_size);
  }
  if (is_direct(options.method) && options.preconditioner > Preconditioner::none) {
    fail("{}: {} is a direct method and takes no preconditioner, but {} was given", operation,
         to_string(options.method), to_string(options.preconditioner));
  }
}

Method cheaper_direct_method(const Request& request, const Band& band) {
  // A GPU eliminates a whole small matrix in registers faster than a band in memory.
  const Index n = request.pattern.n;
  const Index advantage = request.is_serial() || n > 128 ? 1 : 4;
  return advantage * band.factor_width() >= n ? Method::lu : Method::banded_lu;
}

Strategy choose_strategy(const Request& request, const Options& options) {
  if (is_direct(options.method)) {
    return {{{options.method}},
            options.method == Method::lu ? Band{} : narrowest_band(request.pattern)};
  }
  const bool automatic = options.method == Method::automatic;
  const Attempt iterative{automatic ? Method::bicgstab : options.method,
                          options.preconditioner == Preconditioner::automatic
                              ? Preconditioner::jacobi
                              : options.preconditioner,
                          iteration_limit(request.pattern.n, options)};
  return automatic ? automatic_strategy(request, options, iterative) : Strategy{{iterative}};
}

}  // namespace warploom::batch
