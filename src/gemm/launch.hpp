#pragma once

#include <optional>

#include "array/view.hpp"
#include "gemm/lower.hpp"
#include "runtime/queue.hpp"
#include "warploom/gemm.hpp"

namespace warploom::product {

/// Queues c = alpha a b + beta c on views that are already checked: (..., m, k), (..., k, n) and
/// (..., m, n), of equal batch extents, where c overlaps nothing. Their dtypes are the `a`, `b` and
/// `result` of some `ProductTypes`.
void multiply_views(runtime::Queue& queue, const array::View& a, const array::View& b,
                    const array::View& c, const GemmOptions& options);

/// Queues the problem for each index of the outer axes.
void run_lowered(runtime::Queue& queue, const Lowered& lowered);

/// If `b` is the transpose of `a`, the view of `copy` that stands for it, where that has a's
/// values. A symmetric product so stays one.
std::optional<array::View> transpose_within(const array::View& a, const array::View& b,
                                            array::View copy);

}  // namespace warploom::product
