#pragma once

#include "clblast/call.hpp"
#include "filter/patches.hpp"

// CLBlast's routines on the patches of images. Each returns a status.

namespace warploom::compat::clblast {

/// The arguments that they start with.
struct Convolution {
  int kernel_mode;
  filter::Patches patches;
};

int im2col(const Destination& to, const Convolution& convolution, Data image, Data matrix);
/// Adds to the image.
int col2im(const Destination& to, const Convolution& convolution, Data matrix, Data image);
int convgemm(const Destination& to, const Convolution& convolution, Index filters, Index images,
             Data source, Data weights, Data result);

}  // namespace warploom::compat::clblast
