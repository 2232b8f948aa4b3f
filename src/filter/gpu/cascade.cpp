#include "filter/gpu/cascade.hpp"

#include "filter/arrays.hpp"
#include "filter/gpu/launching.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::filter::gpu {
namespace {

constexpr int most_register_states = 32;

int cascade_threads(const runtime::Capabilities& device) {
  return runtime::block_threads(device, device.is_gpu ? 128 : 8);
}

/// Chunks that fill the device, unless the lines come near to that already.
std::shared_ptr<const Chunking> chunking_on(const runtime::Capabilities& device,
                                            const Recursion& recursion) {
  const Index lines = recursion.outer * recursion.inner;
  const Index busy_lanes = Index{device.compute_units} * (device.is_gpu ? 1024 : 8);
  Index wanted = std::max<Index>(recursion.samples / ceil_div(busy_lanes, lines), 64);
  if (device.max_loop_turns > 0) wanted = std::min(wanted, device.max_loop_turns / 16);
  return chunking_for(recursion.cascade, recursion.samples, wanted);
}

/// Makes each chunk's end that of the whole line so far.
void scan_ends(runtime::Queue& queue, const runtime::Capabilities& device,
               const Recursion& recursion, const Chunking& chunking, runtime::BufferPtr& ends) {
  const Cascade& cascade = recursion.cascade;
  const int threads = cascade_threads(device);
  runtime::KernelSpec spec{.file = "filter/kernels/cascade_scan.cl", .entry = "scan_ends"};
  spec.define("DTYPE", static_cast<int>(cascade.dtype))
      .define("THREADS", threads)
      .define("STATES", cascade.states())
      .define("ORDER", cascade.order)
      .define("RADIX", scan_radix)
      .define("ROW_LOOP", device.is_gpu && cascade.states() <= 8 ? "WL_UNROLL" : "WL_NO_UNROLL");
  const runtime::Kernel& kernel = queue.kernel(spec);
  const array::View powers = constants(queue, chunking.powers, cascade.dtype);
  const Index chunks = ceil_div(recursion.samples, chunking.length);
  const Index lanes = recursion.outer * chunks * recursion.inner;
  runtime::BufferPtr further = queue.allocate(ends->bytes);
  for (Index reach = 1, offset = 0; reach < chunks - 1; reach *= scan_radix) {
    runtime::Arguments arguments;
    arguments.add(*ends).add(*further).add(*powers.buffer).add(offset);
    arguments.add(lanes).add(chunks).add(recursion.inner).add(reach);
    queue.launch(kernel, {.blocks = {ceil_div(lanes, threads), 1, 1}, .threads = {threads, 1, 1}},
                 arguments);
    std::swap(ends, further);
    offset += cascade.states() * cascade.states();
  }
}

void launch_cascade(runtime::Queue& queue, const runtime::Capabilities& device,
                    const Recursion& recursion) {
  const Cascade& cascade = recursion.cascade;
  const std::shared_ptr<const Chunking> chunking = chunking_on(device, recursion);
  const Index length = chunking->length > 0 ? chunking->length : recursion.samples;
  const Index chunks = ceil_div(recursion.samples, length);
  const Index lanes = recursion.outer * chunks * recursion.inner;
  const bool in_registers = cascade.states() <= most_register_states;
  require_loop_turns(recursion.name, device, length * (in_registers ? 5 : 2 * cascade.states()));
  const array::View coefficients = constants(queue, cascade.coefficients, cascade.dtype);
  runtime::BufferPtr ends =
      chunks == 1 && in_registers
          ? coefficients.buffer
          : queue.allocate(lanes * cascade.states() * static_cast<Index>(item_size(cascade.dtype)));
  const runtime::Kernel& storing =
      queue.kernel(cascade_spec(device, cascade, recursion.inner, true));
  const auto launch = [&](const runtime::Kernel& kernel) {
    runtime::Arguments arguments;
    for (const array::View* view :
         {&recursion.source, &recursion.target, &recursion.initial, &recursion.final}) {
      arguments.add(view->buffer ? *view->buffer : *ends).add(view->buffer ? view->offset : -1);
    }
    arguments.add(*ends).add(*coefficients.buffer).add(lanes).add(chunks).add(recursion.inner);
    arguments.add(recursion.samples).add(length);
    const int threads = cascade_threads(device);
    queue.launch(kernel, {.blocks = {ceil_div(lanes, threads), 1, 1}, .threads = {threads, 1, 1}},
                 arguments);
  };
  if (chunks > 1) {
    launch(queue.kernel(cascade_spec(device, cascade, recursion.inner, false)));
    scan_ends(queue, device, recursion, *chunking, ends);
  }
  launch(storing);
}

}  // namespace

runtime::KernelSpec cascade_spec(const runtime::Capabilities& device, const Cascade& cascade,
                                 Index inner, bool stores) {
  const bool in_registers = cascade.states() <= most_register_states;
  runtime::KernelSpec spec{.file = "filter/kernels/cascade.cl", .entry = "filter_chunks"};
  spec.define("DTYPE", static_cast<int>(cascade.dtype))
      .define("THREADS", cascade_threads(device))
      .define("SECTIONS", cascade.sections)
      .define("ORDER", cascade.order)
      .define("IN_REGISTERS", in_registers)
      .define("STORES", stores)
      .define("HAS_INNER", inner > 1)
      .define("IS_ACROSS", inner >= 8)
      .define("STEPS", static_cast<Index>(128 / item_size(cascade.dtype)))
      .define("STEP_LOOP", device.is_gpu ? "WL_UNROLL" : "WL_NO_UNROLL")
      .define("SAMPLE_LOOP",
              device.is_gpu && in_registers ? "_Pragma(\"unroll 4\")" : "WL_NO_UNROLL");
  return spec;
}

void run_cascade(runtime::Queue& queue, const Recursion& recursion) {
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    launch_cascade(queue, device, recursion);
  });
}

}  // namespace warploom::filter::gpu
