#pragma once

#include "filter/cascade.hpp"

namespace warploom::filter::cpu {

/// The loop of one section over lines that lie side by side in the vectors' lanes. A row of them
/// holds `width` real numbers, and a complex value takes two rows, with the real parts first.
struct SectionLoop {
  Index width;
  /// Filters `steps` values in place, from the `order` values of `state`, which it updates.
  /// It may leave out the lanes from number `used` on.
  void (*run)(const std::complex<double>* coefficients, int order, void* state, void* values,
              Index steps, Index used);
  /// Transposes real rows, `rows` of them with `columns` each, which are both multiples of `width`.
  void (*turn)(const void* source, Index source_pitch, void* target, Index target_pitch, Index rows,
               Index columns);
};

const SectionLoop& section_loop(DType dtype);

void run_cascade(const Recursion& recursion);

}  // namespace warploom::filter::cpu
