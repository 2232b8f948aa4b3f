#pragma once

#include "filter/cascade.hpp"
#include "runtime/cpu/prefetcher.hpp"

namespace warploom::filter::cpu {

/// One section's work on a block. It filters `steps` values in place, from the `order` values of
/// `state`, which it updates.
struct SectionRun {
  const std::complex<double>* coefficients;
  int order;
  void *state, *values;
  Index steps, stride;         ///< in real numbers, from one value to the next
  Index used;                  ///< it may leave out the lanes from this number on
  runtime::Prefetcher& ahead;  ///< takes about one turn for every `steps_per_turn` steps
};

constexpr Index steps_per_turn = 4;

/// The product of a few rows of real samples and a narrow matrix, added in the samples' order. All
/// are row-major, and `sums` has room for the `width` of a `SectionLoop` in rows.
struct RowSums {
  const void *samples, *weights;
  void* sums;
  Index rows, length, columns;  ///< the columns are whole vectors
};

/// The loop of one section over lines that lie side by side in the vectors' lanes. A row of them
/// holds `width` real numbers, and a complex value takes two rows, with the real parts first.
struct SectionLoop {
  Index width, lanes;
  void (*run)(const SectionRun& run);
  /// Transposes real rows, `rows` of them with `columns` each, which are both multiples of `width`.
  void (*turn)(const void* source, Index source_pitch, void* target, Index target_pitch, Index rows,
               Index columns);
  void (*weigh)(const RowSums& job);
};

const SectionLoop& section_loop(DType dtype);

void run_cascade(const Recursion& recursion);

}  // namespace warploom::filter::cpu
