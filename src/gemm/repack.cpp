#include "gemm/repack.hpp"

#include <algorithm>
#include <bit>

namespace warploom::product {
namespace {

using wl_i64 = std::int64_t;
using wl_u32 = std::uint32_t;
#include "gemm/kernels/repack_job.h"

int repack_thread_bits(const runtime::Capabilities& device) {
  return std::min(
      8, static_cast<int>(std::bit_width(static_cast<unsigned>(device.max_threads_per_block))) - 1);
}

/// The elements from one row of the copy to the next. Long rows start on whole cache lines.
Index repacked_pitch(const Side& side, Repacking packing) {
  const Index bytes = (packing == Repacking::across ? side.lines : side.k) * side.element_bytes;
  return round_up(bytes, bytes >= 1024 ? 128 : 16) / side.element_bytes;
}

MatrixStrides repacked_layout(const Side& side, Repacking packing, bool is_left) {
  const Index pitch = repacked_pitch(side, packing);
  const bool across = packing == Repacking::across;
  const Index line_stride = across || side.lines == 1 ? 1 : pitch;
  const Index k_stride = !across || side.k == 1 ? 1 : pitch;
  return {.batch_stride = side.items == 1 ? 0 : pitch * (across ? side.k : side.lines),
          .row_stride = is_left ? line_stride : k_stride,
          .column_stride = is_left ? k_stride : line_stride};
}

RepackJob repack_job(const Side& side, Repacking packing, Index offset, int thread_bits) {
  if (packing == Repacking::none) return {};
  const bool across = packing == Repacking::across;
  RepackJob job{.source_offset = offset,
                .batch_stride = side.batch_stride,
                .outer_stride = across ? side.k_stride : side.line_stride,
                .inner_stride = across ? side.line_stride : side.k_stride,
                .outer = across ? side.k : side.lines,
                .inner = across ? side.lines : side.k,
                .pitch = repacked_pitch(side, packing),
                .transposes = across != side.across(),
                .conjugate = side.conjugate};
  const Index runs = job.pitch * side.element_bytes / 16;
  const int needed_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(runs - 1)));
  job.run_bits = std::min({needed_bits, thread_bits, job.transposes != 0 ? 4 : 5});
  job.blocks_across = ceil_div(runs, Index{1} << job.run_bits);
  job.blocks_down = ceil_div(job.outer, Index{1} << (thread_bits - job.run_bits));
  job.blocks = side.items * job.blocks_across * job.blocks_down;
  return job;
}

}  // namespace

Index repacked_bytes(const Side& side, Repacking packing) {
  if (packing == Repacking::none) return 0;
  const Index rows = packing == Repacking::across ? side.k : side.lines;
  return side.items * rows * repacked_pitch(side, packing) * side.element_bytes;
}

Problem repacked_problem(const Problem& problem, Repacking left, Repacking right) {
  Problem result = problem;
  if (left != Repacking::none) result.a = repacked_layout(left_side(problem), left, true);
  if (right != Repacking::none) result.b = repacked_layout(right_side(problem), right, false);
  return result;
}

Route add_repack_step(Steps& steps, const Problem& problem, Repacking left, Repacking right,
                      const runtime::Capabilities& device) {
  const int thread_bits = repack_thread_bits(device);
  const Side a = left_side(problem), b = right_side(problem);
  Route copies;
  if (left != Repacking::none) copies.a = steps.reserve(repacked_bytes(a, left));
  if (right != Repacking::none) copies.b = steps.reserve(repacked_bytes(b, right));

  runtime::KernelSpec spec{.file = "gemm/kernels/repack.cl", .entry = "repack"};
  spec.define("DTYPE", static_cast<int>(problem.dtype)).define("THREAD_BITS", thread_bits);
  const auto launch = [=](const StepCall& call) {
    runtime::Arguments arguments;
    const auto add_job = [&](const Side& side, Repacking packing, Address source, Slot copy) {
      const RepackJob job = repack_job(side, packing, source.offset, thread_bits);
      arguments.add(copy == given ? *source.buffer : *call.workspace[copy]);
      arguments.add(*source.buffer).add(job);
      return Index{job.blocks};
    };
    Index blocks = add_job(a, left, call.operands.a, copies.a);
    blocks += add_job(b, right, call.operands.b, copies.b);
    call.queue.launch(
        call.kernel,
        {.blocks = {blocks, 1, 1}, .threads = {1 << thread_bits, 1, 1}, .overlaps_previous = true},
        arguments);
  };
  steps.list.push_back({"repack", KeyedSpec(std::move(spec)), {}, false, launch});
  return copies;
}

}  // namespace warploom::product
