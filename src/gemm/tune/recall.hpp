#pragma once

#include <vector>

#include "gemm/plan.hpp"
#include "tuning/database.hpp"

namespace warploom::product {

/// How the tuning database knows a problem. Its class has each size to the nearest power of two,
/// the layouts, whether rows are aligned, and the precision where that matters.
tuning::Subject subject_of(const Problem& problem);

/// The entries that may apply to a problem, the most specific first. Only plain products of one
/// dtype are tuned.
std::vector<tuning::Entry> entries_for(const Problem& problem, const runtime::Capabilities& device);

/// The plan of `ranked` that `entries` have as the fastest; else the first.
const Plan& recall_plan(const Problem& problem, const std::vector<tuning::Entry>& entries,
                        const std::vector<Plan>& ranked);

}  // namespace warploom::product
