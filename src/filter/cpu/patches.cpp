// A thread gathers as many patches as stay in its cache, and multiplies the filters by them.

#include "filter/patches.hpp"

#include <algorithm>
#include <cstring>

#include "array/dims.hpp"
#include "gemm/cpu/host_product.hpp"
#include "gemm/cpu/scratch.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::filter::cpu {
namespace {

constexpr Index gathered_bytes = 1 << 20;

/// Writes `count` columns of the matrix of patches, from `first`, with rows `pitch` apart.
template <Index Bytes>
void gather_patches(const Patches& patches, const std::byte* image, Index first, Index count,
                    std::byte* matrix, Index pitch) {
  const Conv2dOptions& steps = patches.steps;
  const Index across = patches.count(1), plane = patches.image[0] * patches.image[1];
  for (Index tap = 0; tap < patches.taps[0] * patches.taps[1]; ++tap) {
    for (Index done = 0, run = 0; done < count; done += run) {
      const Index row = (first + done) / across, column = (first + done) % across;
      run = std::min(count - done, across - column);
      const Index y =
          row * steps.stride[0] - steps.padding[0] + tap / patches.taps[1] * steps.dilation[0];
      const Index x =
          column * steps.stride[1] - steps.padding[1] + tap % patches.taps[1] * steps.dilation[1];
      const array::Interval inside =
          y < 0 || y >= patches.image[0]
              ? array::Interval{}
              : array::interval_inside(x, steps.stride[1], patches.image[1], run);
      for (Index channel = 0; channel < patches.channels; ++channel) {
        std::byte* const target =
            matrix + ((tap * patches.channels + channel) * pitch + done) * Bytes;
        const Index start = channel * plane + y * patches.image[1] + x;
        if (inside.length() < run) std::memset(target, 0, run * Bytes);
        if (steps.stride[1] == 1 && inside.length() > 0) {
          std::memcpy(target + inside.first * Bytes, image + (start + inside.first) * Bytes,
                      inside.length() * Bytes);
          continue;
        }
        for (Index i = inside.first; i < inside.last; ++i) {
          std::memcpy(target + i * Bytes, image + (start + i * steps.stride[1]) * Bytes, Bytes);
        }
      }
    }
  }
}

}  // namespace

void multiply_patches(const PatchProduct& job) {
  const DType dtype = job.source.dtype;
  const auto bytes = static_cast<Index>(item_size(dtype));
  const auto gather = bytes == 1   ? gather_patches<1>
                      : bytes == 2 ? gather_patches<2>
                      : bytes == 4 ? gather_patches<4>
                      : bytes == 8 ? gather_patches<8>
                                   : gather_patches<16>;
  const Index depth = job.patches.depth(), columns = job.patches.columns();
  const Index most = std::clamp<Index>(gathered_bytes / (depth * bytes), 64, 1024);
  // An odd number of cache lines keeps the rows in different sets.
  const Index width = round_up(ceil_div(columns, ceil_div(columns, most)), 16), pitch = width | 16;
  const Index blocks = ceil_div(columns, width), work = job.filters * depth * width;
  runtime::parallel_for(job.images * blocks, ceil_div(1 << 20, work), [&](Index begin, Index end) {
    const product::cpu::Scratch scratch((depth + job.filters) * pitch * bytes);
    std::byte* const sums = scratch.data() + depth * pitch * bytes;
    runtime::InterruptPacer pacer;
    for (Index task = begin; task < end; ++task) {
      const Index image = task / blocks, first = task % blocks * width;
      const Index count = std::min(width, columns - first);
      gather(job.patches,
             job.source.host_data<std::byte>() + image * job.patches.image_size() * bytes, first,
             count, scratch.data(), pitch);
      const bool is_direct = job.epilogue == nullptr;
      std::byte* const target = is_direct ? job.target.host_data<std::byte>() +
                                                (image * job.filters * columns + first) * bytes
                                          : sums;
      const auto rows_apart = [](Index rows, Index stride) {
        return product::MatrixStrides{0, rows > 1 ? stride : 1, 1, 1};
      };
      product::cpu::multiply(
          {dtype, dtype, 1, job.filters, count, depth, rows_apart(job.filters, depth),
           rows_apart(depth, pitch), rows_apart(job.filters, is_direct ? columns : pitch)},
          {job.weights.host_data(), scratch.data(), target}, 1);
      if (!is_direct) job.epilogue->apply({sums, pitch, image, 0, first, job.filters, count});
      pacer.advance(work);
    }
  });
}

}  // namespace warploom::filter::cpu
