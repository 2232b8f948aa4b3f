#include "fft/cpu/run.hpp"

#include <algorithm>

#include "fft/cpu/lines.hpp"
#include "fft/tables.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::fft::cpu {
namespace {

HostLines host_lines(const Lines& lines, Index first_outer) {
  const Index offset =
      (lines.offset + first_outer * lines.outer) * static_cast<Index>(item_size(lines.dtype));
  return {static_cast<std::byte*>(lines.buffer->handle) + offset, lines.outer, lines.along,
          lines.inner};
}

/// Takes slabs through the hooks and the transforms, between two buffers that stay in the cache.
class SlabRunner {
 public:
  SlabRunner(runtime::Queue& queue, const Batch& batch, const void* table, Index most_outer)
      : queue_(queue), batch_(batch), table_(table) {
    const Index line_bytes = std::max(batch.first.source_bytes(), batch.first.result_bytes());
    const Index bytes =
        most_outer * batch.inner * std::max(line_bytes, batch.last().result_bytes());
    if (batch.prologue != nullptr || batch.second) before_ = queue.allocate(bytes);
    if (batch.epilogue != nullptr || batch.second) after_ = queue.allocate(bytes);
  }

  void run(Index first, Index count) const {
    const Transform& last = batch_.last();
    const Index inner = batch_.inner;
    HostLines source{};
    if (batch_.prologue != nullptr) {
      source = dense(before_, batch_.first.given);
      for_each_block(
          source, batch_.first.source_dtype(), batch_.first.given, first, count,
          [&](const array::Prologue::Block& block, Index) { batch_.prologue->load(block); });
    } else {
      source = host_lines(batch_.source, first);
    }
    if (batch_.second) source = spectrum(source, first, count);
    const bool owns_source = batch_.owns_source || batch_.prologue != nullptr || batch_.second;
    if (batch_.epilogue == nullptr) {
      return transform_lines({queue_, last, table_, count, inner, source,
                              host_lines(batch_.target, first), owns_source});
    }
    const HostLines result =
        dense(source.data == after_->handle ? before_ : after_, last.result_length());
    transform_lines({queue_, last, table_, count, inner, source, result, owns_source});
    for_each_block(result, last.result_dtype(), last.result_length(), first, count,
                   [&](const array::Prologue::Block& block, Index) {
                     batch_.epilogue->apply({block.values, block.columns, block.batch,
                                             block.first_row, 0, block.rows, block.columns});
                   });
  }

 private:
  HostLines dense(const runtime::BufferPtr& buffer, Index length) const {
    return {buffer->handle, length * batch_.inner, batch_.inner, 1};
  }

  /// The first of two transforms, and the bridge.
  HostLines spectrum(const HostLines& source, Index first, Index count) const {
    const Index length = batch_.first.result_length();
    const HostLines produced = dense(after_, length), bridged = dense(before_, length);
    transform_lines({queue_, batch_.first, table_, count, batch_.inner, source, produced});
    if (batch_.bridge == nullptr) return produced;
    for_each_block(bridged, batch_.first.result_dtype(), length, first, count,
                   [&](const array::Bridge::Block& block, Index offset) {
                     batch_.bridge->convert(static_cast<std::byte*>(produced.data) + offset, block);
                   });
    return bridged;
  }

  /// A dense slab as the blocks of `hook_extents`, each with its offset in bytes.
  void for_each_block(const HostLines& slab, DType dtype, Index length, Index first, Index count,
                      FunctionRef<void(const array::Prologue::Block&, Index)> visit) const {
    if (batch_.inner == 1) return visit({slab.data, 0, first, 0, count, length}, 0);
    for (Index i = 0; i < count; ++i) {
      const Index offset = i * slab.outer * static_cast<Index>(item_size(dtype));
      visit({static_cast<std::byte*>(slab.data) + offset, first + i, 0, 0, length, batch_.inner},
            offset);
    }
  }

  runtime::Queue& queue_;
  const Batch& batch_;
  const void* table_;
  runtime::BufferPtr before_, after_;
};

}  // namespace

bool takes_hooks(const Batch& batch) {
  const Index elements = batch.plan().length * batch.inner;
  // With an inner axis, a hook starts anew at each outer position.
  const bool starts_too_often = batch.inner > 1 && batch.outer > 64 && elements < 512;
  return elements <= 1 << 18 && !starts_too_often;
}

void run(runtime::Queue& queue, const Batch& batch) {
  const Plan& plan = batch.plan();
  const runtime::BufferPtr table = table_of(queue, plan);
  if (batch.prologue == nullptr && batch.epilogue == nullptr && !batch.second) {
    return transform_lines({queue, batch.first, table->handle, batch.outer, batch.inner,
                            host_lines(batch.source, 0), host_lines(batch.target, 0),
                            batch.owns_source});
  }
  // A slab has enough lines to fill the vectors, and enough elements to pay for starting a hook.
  const Index least = plan.is_long() || batch.inner >= most_cpu_lanes ? 1 : most_cpu_lanes;
  const Index slab =
      std::min(round_up(ceil_div(8192, plan.length * batch.inner), least), batch.outer);
  runtime::parallel_for(ceil_div(batch.outer, slab), 1, [&](Index begin, Index end) {
    const SlabRunner runner(queue, batch, table->handle, slab);
    for (Index first = begin * slab; first < end * slab; first += slab) {
      runner.run(first, std::min(slab, batch.outer - first));
      runtime::check_interrupt();
    }
  });
}

void rehearse(runtime::Queue& queue, const Batch& batch) {
  const Plan& plan = batch.plan();
  const runtime::BufferPtr table = table_of(queue, plan);
  if (!plan.is_long()) return;
  std::vector<runtime::BufferPtr> workspaces(
      std::min<Index>(runtime::thread_count(), batch.outer * batch.inner));
  for (auto& workspace : workspaces)
    workspace = queue.allocate(plan.work_size() * plan.point_bytes());
}

std::vector<std::complex<double>> spectrum_of(std::vector<std::complex<double>> signal) {
  runtime::Queue& queue = runtime::queue_of(Device::cpu());
  const Index length = std::ssize(signal);
  const Transform transform{
      .plan = plan_for(queue.capabilities(), {.precision = DType::f64, .length = length}),
      .given = length};
  std::vector<std::complex<double>> spectrum(length);
  const runtime::BufferPtr table = table_of(queue, *transform.plan);
  transform_lines({queue,
                   transform,
                   table->handle,
                   1,
                   1,
                   {signal.data(), 0, 1, 0},
                   {spectrum.data(), 0, 1, 0}});
  return spectrum;
}

}  // namespace warploom::fft::cpu
