#pragma once

#include <span>

#include "core/integer.hpp"
#include "warploom/array.hpp"

// Pending arrays whose elements are those of others, from other places. They fuse as loads.

namespace warploom::array {

/// Whether a kernel that reads these arrays side by side is as quick as one that reads their copy.
/// A GPU computes every part at each position, so they must be few and simple. An array that
/// several of them view, as in a roll, is evaluated if that makes them so.
bool prepare_to_join_lazily(std::span<const Array> parts);

/// The parts, none of them empty, side by side along an axis of `shape`.
Array make_pieces(std::span<const Array> parts, int axis, const Shape& shape, DType dtype);

/// An array of the shape of `first`, which is a view of the elements that index 0 would pick. Each
/// is moved by its i64 in `indices`, which broadcast and are below `length`, times `stride`.
Array make_gather(const Array& first, const Array& indices, Index length, Index stride);

}  // namespace warploom::array
