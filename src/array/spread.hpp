#pragma once

#include "warploom/reductions.hpp"

namespace warploom::array {

/// The variance, or its root, in f32 or wider, of an array whose mean is known to be `centre`. That
/// has extent 1 along the reduced axes.
Array spread_about(Array x, Array centre, const VarianceOptions& options, bool is_root);

}  // namespace warploom::array
