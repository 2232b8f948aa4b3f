#pragma once

#include <algorithm>

#include "runtime/capabilities.hpp"
#include "tuning/costs.hpp"

namespace warploom::product {

/// What the last-level cache does for a kernel that touches this many bytes. A plan cannot know
/// whether its operands are there, so it counts on some of them: that favours the plans which are
/// fast either way.
class Caching {
 public:
  Caching(double bytes, const runtime::Capabilities& device, const tuning::Costs& costs) {
    const double kept = costs["cache.kept_share"] * static_cast<double>(device.cache_bytes);
    misses_ = 1 - costs["cache.warm_share"] * std::clamp(2 - bytes / std::max(kept, 1.0), 0.0, 1.0);
    time_factor_ = blend(costs["cache.time_share"], 1);
  }

  /// A quantity with one value for the cache and another for memory.
  double blend(double cached, double uncached) const {
    return cached + misses_ * (uncached - cached);
  }

  /// On the time that the bytes would take from memory.
  double time_factor() const { return time_factor_; }

 private:
  double misses_, time_factor_;
};

}  // namespace warploom::product
