#pragma once

#include <complex>
#include <memory>
#include <string_view>
#include <vector>

#include "array/view.hpp"

// Recursive filters, and how a long line is cut so that its chunks can be filtered side by side.
//
// The state after a chunk is M s + e, where s is the state before it, M is the same matrix for all
// chunks, and e is the state that the chunk leaves if it starts from zero. So one pass finds every
// e, a scan of those finds every s, and a second pass gives the results.

namespace warploom::filter {

/// Sections in the transposed direct form II, each of which filters the results of the one before.
struct Cascade {
  DType dtype = DType::f32;  ///< f32, f64, c64 or c128
  int sections = 1, order = 1;
  /// For each section, b[0] to b[order] and then a[1] to a[order], as the dtype rounds them.
  std::vector<std::complex<double>> coefficients;

  int states() const { return sections * order; }
};

/// The chunks that one step of the scan combines.
constexpr Index scan_radix = 8;

struct Chunking {
  Index length = 0;  ///< of a chunk; 0 if a line must be filtered whole
  /// Row-major: M, and then each scan_radix-th power of the last, as far as the scan needs.
  std::vector<std::complex<double>> powers;
  /// Row k has what each sample of a chunk adds to state k at its end. It is empty for a long
  /// chunk.
  std::vector<std::complex<double>> responses;
};

/// The shortest chunks, from about `wanted` samples, that cost no accuracy.
std::shared_ptr<const Chunking> chunking_for(const Cascade& cascade, Index samples, Index wanted);

/// What a back end is asked to do. The views are row-major, and any but `source` may have no
/// buffer.
struct Recursion {
  std::string_view name;
  const Cascade& cascade;
  Index outer, samples, inner;
  const array::View &source, &target;  ///< (outer, samples, inner)
  const array::View &initial, &final;  ///< (states, outer, inner)
};

}  // namespace warploom::filter
