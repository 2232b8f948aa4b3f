#pragma once

#include <string>
#include <vector>

#include "sparse/system.hpp"

namespace warploom::sparse {

/// Iterations are counted in 32 bits.
constexpr Index most_iterations = INT32_MAX / 2;

/// One method to try.
struct Attempt {
  Method method;
  Preconditioner preconditioner;  ///< `automatic` stands for the user's function
  /// It is given up if it takes this many iterations to halve its residual.
  Index patience = most_iterations;
  int restart = 0;
};

/// The attempts of a solve, each of which goes on from the best result of those before it.
struct Strategy {
  std::vector<Attempt> attempts;
  std::string reason;  ///< why, if a choice was automatic
};

/// Throws ValueError for options that are out of range.
void check_options(const Options& options);

/// Throws ValueError if the preconditioner needs a matrix, and there is none.
Strategy choose_strategy(const Traits& traits, const Options& options);

}  // namespace warploom::sparse
