#include "array/fusion/run.hpp"

#include <algorithm>
#include <cstdlib>

#include "array/cpu/copy.hpp"
#include "array/cpu/run.hpp"
#include "array/fusion/launch.hpp"
#include "array/fusion/passes.hpp"
#include "array/fusion/source.hpp"
#include "array/fusion/stages.hpp"
#include "core/embedded.hpp"
#include "core/shapes.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::array {
namespace {

/// Queues a copy of one element, such as Python's x[i], as a transfer: that needs no compilation.
bool transfer_element(runtime::Queue& queue, const Program& program) {
  if (program.code.size() != 1 || program.ports.size() != 2 || program.shape.product() != 1)
    return false;
  const Port& target = program.ports[0];
  const Port& source = program.ports[1];
  if (source.role != Port::Role::input || source.dtype != target.dtype ||
      source.buffer->handle == target.buffer->handle) {
    return false;
  }
  const auto size = static_cast<Index>(item_size(target.dtype));
  queue.copy(*target.buffer, target.layout.offset * size, *source.buffer,
             source.layout.offset * size, size);
  return true;
}

void elementwise_pass(runtime::Queue& queue, const Program& program) {
  run_on_cpu(program);
  queue.count_launch();
}

void reduction_pass(runtime::Queue& queue, const Program& program, int kept) {
  run_rows_on_cpu(program, kept);
  queue.count_launch();
}

/// The bytes of cache lines that a step along an axis costs a port.
Index step_cost(const Port& port, int axis) {
  constexpr Index line = 128;
  const Index stride = std::abs(port.layout.strides[axis]);
  if (stride == 0 && port.index_step != 0) return line;
  return std::min(std::clamp<Index>(stride, 1, line) * static_cast<Index>(item_size(port.dtype)),
                  line);
}

/// Whether some large array lies along the kept axes, and another along the reduced ones.
bool has_crossed_ports(const Program& program, int kept) {
  if (program.shape.product() < 1 << 16) return false;
  bool lies_along[2] = {};
  for (const Port& port : program.ports) {
    const Dims& strides = port.layout.strides;
    if (port.role == Port::Role::position || strides[kept - 1] == 0 || strides.back() == 0)
      continue;
    const Index along_kept = step_cost(port, kept - 1);
    const Index along_reduced = step_cost(port, strides.size() - 1);
    lies_along[0] |= along_kept * 8 <= along_reduced;
    lies_along[1] |= along_reduced * 8 <= along_kept;
  }
  return lies_along[0] && lies_along[1];
}

void run_in_passes(runtime::Queue& queue, const Program& program, int kept, bool reduces_apart) {
  const auto allocate = [&](Index bytes) { return queue.allocate(bytes); };
  // What is the same along a row gets a launch of its own, where that takes less than repeating it.
  const PassOptions options{.stores_row_work = program.shape.product() >= Index{1} << 22,
                            .reduces_apart = reduces_apart,
                            .allocate = allocate};
  for (Program& pass : split_into_passes(program, kept, options)) {
    run_program(queue, pass);
  }
}

/// False, having queued nothing, if the program has several stages and too few rows.
bool launch_reduction(runtime::Queue& queue, const Program& program, int kept,
                      const runtime::Capabilities& device) {
  const LaunchPlan plan = plan_reduction(program, kept, device);
  if (plan.splits == 1) {
    launch_program(queue, program, plan);
  } else if (plan.may_split) {
    const runtime::BufferPtr partials = queue.allocate(partial_bytes(program, plan));
    launch_program(queue, program, plan, partials.get());
    launch_program(queue, program, plan_merge(plan), partials.get());
  }
  return plan.splits == 1 || plan.may_split;
}

void run_reduction(runtime::Queue& queue, Program& program) {
  const int kept = arrange_reduction(program);
  const bool is_crossed = has_crossed_ports(program, kept);
  if (is_crossed || program.is_heavy()) {
    // A heavy function would hold the rest to one element at a time.
    const Stages stages(program, kept);
    if (!only_reduces(program, stages) || (is_crossed && stages.reductions(0).size() > 1)) {
      return run_in_passes(queue, program, kept, is_crossed);
    }
  }
  if (queue.is_cpu()) return runtime::run_host_pass(queue, reduction_pass, program, kept);
  const bool has_run =
      runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
        return launch_reduction(queue, program, kept, device);
      });
  if (!has_run) run_in_passes(queue, program, kept, false);
}

}  // namespace

void arrange_elementwise(Program& program) {
  for (int axis = 0; axis < program.shape.size(); ++axis) {
    if (program.ports[0].layout.strides[axis] >= 0) continue;
    for (Port& port : program.ports) {
      port.layout.offset += port.layout.strides[axis] * (program.shape[axis] - 1);
      port.layout.strides[axis] *= -1;
    }
  }
  program.simplify(0);
}

int arrange_reduction(Program& program) {
  program.simplify(program.leading_input());
  Dims order;
  const auto add_axes = [&](bool reduced) {
    const int before = order.size();
    for (int axis = 0; axis < program.shape.size(); ++axis) {
      const Index stride = program.ports[program.row_port].layout.strides[axis];
      if ((stride == 0) == reduced) order.push_back(axis);
    }
    if (order.size() == before) order.push_back(-1);
    return order.size();
  };
  const int kept = add_axes(false);
  add_axes(true);
  program.permute(order);
  return kept;
}

bool kept_axis_is_inner(const Program& program, int kept) {
  if (program.shape.back() == 1 || program.shape[kept - 1] == 1) return program.shape.back() == 1;
  Index saving = 0;
  for (const Port& port : program.ports) {
    const int last = program.shape.size() - 1;
    if (port.role == Port::Role::position ||
        (port.layout.strides[last] == 0 && port.index_step == 0))
      continue;
    saving += step_cost(port, last) - step_cost(port, kept - 1);
  }
  return saving > 0;
}

int transposed_axis(const Program& program) {
  for (const Port& port : program.ports) {
    if (port.role != Port::Role::input) continue;
    const Dims& strides = port.layout.strides;
    int nearest = strides.size() - 1;
    for (int axis = 0; axis < strides.size(); ++axis) {
      if (strides[axis] != 0 && std::abs(strides[axis]) < std::abs(strides[nearest]))
        nearest = axis;
    }
    if (nearest != strides.size() - 1) return nearest;
  }
  return -1;
}

void run_program(runtime::Queue& queue, Program& program) {
  if (!program.reducers.empty()) return run_reduction(queue, program);
  arrange_elementwise(program);
  if (queue.is_cpu()) {
    runtime::run_host_pass(queue, elementwise_pass, program);
  } else if (!transfer_element(queue, program)) {
    runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
      launch_program(queue, program, plan_elementwise(program, device));
    });
  }
}

std::string program_text(const runtime::Queue& queue, Program& program) {
  if (queue.is_cpu()) return body_source(program);
  const runtime::Capabilities& device = queue.capabilities();
  if (program.reducers.empty()) arrange_elementwise(program);
  const LaunchPlan plan = program.reducers.empty()
                              ? plan_elementwise(program, device)
                              : plan_reduction(program, arrange_reduction(program), device);
  const runtime::KernelSpec spec = program_spec(program, plan, device);
  std::string text;
  for (const auto& [name, value] : spec.definitions) text += "#define " + name + " " + value + "\n";
  for (const auto& [path, source] : spec.generated) text += "\n// " + path + "\n" + source;
  return text + "\n// " + spec.file + "\n" + std::string(find_embedded(spec.file).value_or(""));
}

void copy_view(runtime::Queue& queue, const View& target, const View& source) {
  const Index count = element_count(target.shape);
  if (count == 0) return;
  if (!queue.is_cpu() && target.dtype == source.dtype && !source.conjugate &&
      is_row_major(target) && is_row_major(source)) {
    const auto size = static_cast<Index>(item_size(target.dtype));
    queue.copy(*target.buffer, target.offset * size, *source.buffer, source.offset * size,
               count * size);
    return;
  }
  Program program = copy_program(target, source);
  run_program(queue, program);
}

void copy_on_host(const View& target, const View& source) {
  Program program = copy_program(target, source);
  arrange_elementwise(program);
  run_on_cpu(program);
}

}  // namespace warploom::array
