#pragma once

#include "filter/planes.hpp"

namespace warploom::filter::cpu {

/// Whether the rows are long enough to pay for a call of a prologue each.
bool takes_prologue(const Planes& planes);

/// Whether two passes over one tile cost less than two over the array.
bool joins_passes(const Planes& planes);

void slide(const Sliding& sliding);

}  // namespace warploom::filter::cpu
