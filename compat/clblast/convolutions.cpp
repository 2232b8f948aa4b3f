#include "clblast/convolutions.hpp"

#include <algorithm>

#include "array/access.hpp"
#include "warploom/creation.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::compat::clblast {
namespace {

constexpr int cross_correlation_mode = 151, convolution_mode = 152;

/// Whether the filters are flipped.
bool check_convolution(const Convolution& convolution) {
  const auto& [mode, patches] = convolution;
  if (mode != cross_correlation_mode && mode != convolution_mode) throw Refusal{CL_INVALID_VALUE};
  const auto check = [](const filter::Patches::Pair& pair, Index least) {
    if (std::ranges::min(pair) < least || std::ranges::max(pair) >= 1 << 30) {
      throw Refusal{invalid_dimension};
    }
  };
  for (const auto& pair :
       {patches.image, patches.taps, patches.steps.stride, patches.steps.dilation}) {
    check(pair, 1);
  }
  check(patches.steps.padding, 0);
  if (patches.channels < 1 || static_cast<double>(patches.channels) *
                                      static_cast<double>(patches.taps[0] * patches.taps[1]) >=
                                  0x1p31) {
    throw Refusal{invalid_dimension};
  }
  return mode == convolution_mode;
}

/// A row-major array in one of the caller's buffers.
Array dense_array(Call& call, char name, const Data& data, const Shape& shape) {
  // In floating point, where absurd sizes cannot overflow. No buffer is as large as the limit.
  double size = 1;
  for (const Index extent : shape) size = std::min(size * static_cast<double>(extent), 0x1p53);
  return reshape(
      call.matrix(name, vector_view(static_cast<Index>(size), {data.memory, 1, data.offset})),
      shape);
}

int move_patches(const Destination& to, const Convolution& convolution, const Data& image,
                 const Data& matrix, bool adds_to_image) {
  return enqueue(to, [&](Call& call) {
    const bool is_flipped = check_convolution(convolution);
    const filter::Patches& p = convolution.patches;
    const Array pixels =
        dense_array(call, adds_to_image ? 'B' : 'A', image, {p.channels, p.image[0], p.image[1]});
    const Array columns =
        dense_array(call, adds_to_image ? 'A' : 'B', matrix, {p.depth(), p.count(0), p.count(1)});
    const array::View written = array::write(adds_to_image ? pixels : columns);
    const array::View read = array::read(adds_to_image ? columns : pixels);
    filter::gpu::move_patches(runtime::queue_of(call.device()), p, {adds_to_image, is_flipped},
                              adds_to_image ? written : read, adds_to_image ? read : written);
  });
}

}  // namespace

int im2col(const Destination& to, const Convolution& convolution, Data image, Data matrix) {
  return move_patches(to, convolution, image, matrix, false);
}

int col2im(const Destination& to, const Convolution& convolution, Data matrix, Data image) {
  return move_patches(to, convolution, image, matrix, true);
}

int convgemm(const Destination& to, const Convolution& convolution, Index filters, Index images,
             Data source, Data weights, Data result) {
  return enqueue(to, [&](Call& call) {
    if (images < 1) throw Refusal{invalid_batch_count};
    if (filters < 1) throw Refusal{invalid_dimension};
    const bool is_flipped = check_convolution(convolution);
    const filter::Patches& p = convolution.patches;
    const Array w = dense_array(call, 'A', weights, {filters, p.channels, p.taps[0], p.taps[1]});
    const Array x = dense_array(call, 'B', source, {images, p.channels, p.image[0], p.image[1]});
    const Array y = dense_array(call, 'C', result, {images, filters, p.count(0), p.count(1)});
    const Array taps = copy(permute_dims(is_flipped ? flip(w, {2, 3}) : w, {2, 3, 1, 0}));
    const array::View target = array::write(y);
    filter::gpu::multiply_patches(
        runtime::queue_of(call.device()),
        {p, images, filters, array::read(x), array::read(taps), target, nullptr});
  });
}

}  // namespace warploom::compat::clblast
