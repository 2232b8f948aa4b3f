#pragma once

#include <algorithm>
#include <array>

#include "array/hooks.hpp"
#include "array/view.hpp"
#include "runtime/queue.hpp"
#include "warploom/signal.hpp"

// A convolution of images is the product of its filters and a matrix with a column for each patch
// of an image. That matrix is gathered as the product loads it, and never stored whole.

namespace warploom::filter {

/// How the patches lie in an image of (channels, height, width). Pairs are for those last two.
struct Patches {
  using Pair = std::array<Index, 2>;

  Index channels;
  Pair image, taps;
  Conv2dOptions steps;

  /// By how much the padded image is longer than a patch.
  Index spare(int axis) const {
    return image[axis] + 2 * steps.padding[axis] - (taps[axis] - 1) * steps.dilation[axis] - 1;
  }
  /// As in CLBlast, there is one even if it does not fit.
  Index count(int axis) const { return std::max<Index>(spare(axis), 0) / steps.stride[axis] + 1; }
  Index image_size() const { return channels * image[0] * image[1]; }
  Index depth() const { return channels * taps[0] * taps[1]; }
  Index columns() const { return count(0) * count(1); }
};

/// The views are row-major, and none is empty.
struct PatchProduct {
  const Patches& patches;
  Index images, filters;
  const array::View& source;  ///< (images, channels, height, width)
  /// (filters, rows of taps, columns of taps, channels) on the CPU. On a GPU the filters come last,
  /// as they do in shared memory.
  const array::View& weights;
  const array::View& target;  ///< (images, filters, patches)
  const array::Epilogue* epilogue;
};

namespace cpu {
void multiply_patches(const PatchProduct& job);
}  // namespace cpu

namespace gpu {

void multiply_patches(runtime::Queue& queue, const PatchProduct& job);

/// The kernel that it would launch on a device, without an epilogue.
runtime::KernelSpec patch_product_spec(const runtime::Capabilities& device,
                                       const PatchProduct& job);

/// How `move_patches` goes between one image and the matrix of its patches.
struct PatchMove {
  bool adds_to_image;  ///< each element of the matrix, where it came from; else fills the matrix
  bool is_flipped;     ///< the taps are in reverse order
};

/// The matrix has a row for each channel and tap, in that order. Both views are dense.
void move_patches(runtime::Queue& queue, const Patches& patches, const PatchMove& move,
                  const array::View& image, const array::View& matrix);

}  // namespace gpu
}  // namespace warploom::filter
