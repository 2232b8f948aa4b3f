#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warploom/tune.hpp"

namespace warploom::product {

struct GroupedShape {
  std::string group;
  ProductShape shape;
};

/// `count` shapes of each kind that docs/performance.md describes. A seed gives the same shapes on
/// every machine, and a greater count only adds to them.
std::vector<GroupedShape> drawn_shapes(std::uint64_t seed, int count);

}  // namespace warploom::product
