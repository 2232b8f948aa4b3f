#include "array/fusion/packs.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "array/operations/cost.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::array {
namespace {

// With more ports than this, as in a stencil, their addresses take much of a kernel's time.
constexpr std::size_t few_ports = 6;

bool needs_wide_offsets(const Program& program) {
  constexpr Index limit = (Index{1} << 31) - (Index{1} << 16);
  if (program.shape.product() >= limit) return true;
  return std::ranges::any_of(program.ports, [&](const Port& port) {
    Index reach = 0;
    for (int axis = 0; axis < program.shape.size(); ++axis) {
      reach += std::abs(port.layout.strides[axis]) * program.shape[axis];
    }
    return reach >= limit;
  });
}

/// For each value, whether it is the same in all the lanes of a pack.
std::vector<bool> uniform_values(const Program& program, const LaunchPlan& plan, int axis) {
  std::vector<bool> is_uniform;
  for (const Instruction& instruction : program.code) {
    bool same = std::ranges::all_of(instruction.used(), [&](int i) { return is_uniform[i]; });
    if (instruction.kind == Instruction::Kind::reduce) same = !plan.lanes_are_kept;
    if (instruction.has_port()) {
      const Layout& layout = program.ports[instruction.source].layout;
      const bool changes_between_packs =
          instruction.kind == Instruction::Kind::inside && layout.strides[axis] == 1 &&
          layout.offset % plan.lanes == 0 && program.limit_of(instruction) % plan.lanes == 0;
      same &= layout.strides[axis] == 0 || changes_between_packs;
    }
    is_uniform.push_back(same);
  }
  return is_uniform;
}

/// A gather can load for a whole pack only if its lanes agree on the guard and the offset.
void choose_gathers(LaunchPlan& plan, const Program& program, int axis) {
  const std::vector<bool> is_uniform = uniform_values(program, plan, axis);
  plan.whole_packs = program.shape[axis] % plan.lanes == 0;
  for (std::size_t i = 0; i < program.code.size(); ++i) {
    const Instruction& instruction = program.code[i];
    if (!instruction.has_port() || plan.access[instruction.source] == PortAccess::per_row) continue;
    PortAccess& access = plan.access[instruction.source];
    if (instruction.kind == Instruction::Kind::gather &&
        !(plan.whole_packs &&
          std::ranges::all_of(instruction.used(), [&](int used) { return is_uniform[used]; }))) {
      access = PortAccess::strided;
    }
    // Guards of different limits may share a port.
    const auto agrees = [&](const Instruction& other) {
      return other.kind != Instruction::Kind::inside || other.source != instruction.source ||
             is_uniform[&other - program.code.data()];
    };
    if (instruction.kind == Instruction::Kind::inside &&
        std::ranges::all_of(program.code, agrees)) {
      access = PortAccess::repeated;
    }
  }
}

/// How many rows a thread takes, packed or not, to do once what they have in common: all of a very
/// short axis, such as a point's coordinates, or several that meet the same elements, as in pairs.
int rows_that_share_work(const LaunchPlan& plan, const Program& program, int axis, int most) {
  const Index extent = program.shape[axis];
  if (extent <= most) return static_cast<int>(extent);
  Index row_bytes = 0;  // in registers
  for (std::size_t i = 0; i < program.ports.size(); ++i) {
    const Port& port = program.ports[i];
    if (port.role == Port::Role::position || port.layout.strides[axis] == 0) continue;
    if (plan.access[i] != PortAccess::per_row) return 1;
    row_bytes += std::max(port_bytes(port), 4);
  }
  return extent < 1024 ? 1 : floor_power(std::min<Index>(most, 64 / std::max<Index>(row_bytes, 1)));
}

}  // namespace

int floor_power(Index value) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp<Index>(value, 1, 1024))));
}

int ceil_power(Index value) { return floor_power(2 * std::min<Index>(value, 1024) - 1); }

LaunchPlan base_plan(const Program& program, const runtime::Capabilities& device) {
  return {.threads = runtime::block_threads(device),
          .knows_strides = program.ports.size() > few_ports || program.has_gathers(),
          .wide = needs_wide_offsets(program),
          .access = std::vector<PortAccess>(program.ports.size(), PortAccess::strided)};
}

int most_copies(const Program& program, const runtime::Capabilities& device) {
  if (program.is_heavy()) return 1;
  Index cost = 0;
  for (const Instruction& instruction : program.code) {
    const Operation* operation = instruction.operation;
    if (operation != nullptr && is_complex(instruction.work)) {
      cost += operation->exact || instruction.arity > 1 ? 4 : 64;
    } else {
      cost += operation != nullptr && outweighs_a_load(*operation, device) ? 12 : 1;
    }
  }
  if (!device.is_gpu) return cost <= 32 ? floor_power(128 / cost) : 1;
  return std::min(64, floor_power(std::max<Index>(512 / cost, cost <= 256 ? 4 : 1)));
}

bool is_packable(const Port& port, int axis, int lanes) {
  const Dims& strides = port.layout.strides;
  if (strides[axis] != 1 || port.layout.offset % lanes != 0) return false;
  if (port.index_step % lanes != 0) return false;
  // An output that is not allocated yet will be aligned.
  if (port.buffer && port.buffer->alignment < lanes * port_bytes(port)) return false;
  for (int other = 0; other < strides.size(); ++other) {
    if (other != axis && strides[other] % lanes != 0) return false;
  }
  return true;
}

std::vector<int> shared_positions(const Program& program, int axis, int lanes) {
  const auto shares_work = [](const Instruction& instruction) {
    return instruction.operation != nullptr && instruction.operation->shares_work;
  };
  std::vector<int> ports;
  if (lanes == 1 || pack_bytes % lanes != 0 || std::ranges::none_of(program.code, shares_work))
    return ports;
  for (int i = 0; i < std::ssize(program.ports); ++i) {
    const Port& port = program.ports[i];
    if (port.role == Port::Role::position && is_packable(port, axis, lanes)) ports.push_back(i);
  }
  return ports;
}

int choose_lanes(LaunchPlan& plan, const Program& program, int axis, int leader, int most) {
  const auto is_streamed = [&](const Port& port) {
    return (port.is_read() || port.role == Port::Role::output) &&
           plan.access[&port - program.ports.data()] != PortAccess::per_row;
  };
  int widest = 1;
  for (const Port& port : program.ports) {
    if (is_streamed(port) && port.layout.strides[axis] != 0) {
      widest = std::max(widest, port_bytes(port));
    }
  }
  plan.lanes = std::min(pack_bytes / widest, most);
  while (plan.lanes > 1 && !is_packable(program.ports[leader], axis, plan.lanes)) plan.lanes /= 2;
  // A reduction of random numbers has no memory to lead it.
  if (const int lanes = std::min(most, 4); program.ports[leader].layout.strides[axis] == 0 &&
                                           widest == 1 &&
                                           !shared_positions(program, axis, lanes).empty()) {
    plan.lanes = lanes;
  }
  if (plan.lanes_are_kept && !program.has_gathers()) {
    plan.lanes = std::max(plan.lanes, rows_that_share_work(plan, program, axis, std::min(most, 4)));
  }

  int loaded = 0;
  for (std::size_t i = 0; i < program.ports.size(); ++i) {
    const Port& port = program.ports[i];
    if (!is_streamed(port)) continue;
    const bool repeats = port.layout.strides[axis] == 0;
    const int bytes = plan.lanes * port_bytes(port);
    if (plan.lanes > 1 && pack_bytes % bytes == 0 && is_packable(port, axis, plan.lanes))
      plan.access[i] = PortAccess::packed;
    if (plan.lanes > 1 && repeats) plan.access[i] = PortAccess::repeated;
    if (port.is_read() && (!repeats || port.index_step != 0)) loaded += bytes;
  }
  plan.whole_packs = plan.lanes == 1 || (plan.lanes_are_kept && plan.lanes == program.shape[axis]);
  for (const int port : shared_positions(program, axis, plan.lanes))
    plan.access[port] = PortAccess::packed;
  if (program.has_gathers()) choose_gathers(plan, program, axis);
  return loaded;
}

int items_to_load(int bytes, int loaded, int most, const runtime::Capabilities& device) {
  return device.is_gpu ? floor_power(std::min(loaded == 0 ? 2 : bytes / loaded, most)) : 1;
}

Index count_steps(const Program& program, const LaunchPlan& plan, int first, int last) {
  Index steps = 1;
  for (int axis = first; axis < last; ++axis) {
    steps *= plan.steps(program.shape, axis);
  }
  return steps;
}

}  // namespace warploom::array
