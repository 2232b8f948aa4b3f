#pragma once

#include "filter/planes.hpp"

namespace warploom::filter::cpu {

/// Whether it reads an array of this dtype as it is, instead of one of the window's dtype.
bool widens(const Window& window, DType source);

/// The dtype of what it writes: the window's `integers` if they are narrow, or else its dtype.
DType stored_dtype(const Window& window);

/// Whether the rows are long enough to pay for a call of a prologue each.
bool takes_prologue(const Planes& planes);

/// Whether two passes over one tile cost less than two over the array.
bool joins_passes(const Planes& planes);

void slide(const Sliding& sliding);

}  // namespace warploom::filter::cpu
