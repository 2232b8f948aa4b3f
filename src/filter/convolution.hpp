#pragma once

#include <string_view>

#include "warploom/signal.hpp"

namespace warploom::filter {

/// A box inside a full convolution.
struct Kept {
  Shape starts, shape;
};

/// That part of the convolution of two arrays of one rank and device, which are not empty.
Array convolution(std::string_view name, Array x, Array y, const Kept& kept, signal::Method method);

}  // namespace warploom::filter
