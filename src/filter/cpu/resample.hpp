#pragma once

#include "filter/resampling.hpp"

namespace warploom::filter::cpu {

/// The source is f32 or f64, and the arithmetic is in f64.
void resample(const Resampling& resampling);

}  // namespace warploom::filter::cpu
