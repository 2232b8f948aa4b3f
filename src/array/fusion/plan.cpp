#include "array/fusion/plan.hpp"

#include <algorithm>
#include <cstdlib>

#include "array/fusion/guards.hpp"
#include "array/fusion/packs.hpp"
#include "array/fusion/run.hpp"

namespace warploom::array {
namespace {

bool plan_tiles(LaunchPlan& plan, Program& program, const runtime::Capabilities& device) {
  const int rank = program.shape.size();
  const int rows = transposed_axis(program);
  // Short axes leave most of a tile empty, and the cache serves them well enough.
  if (rows < 0 || std::min(program.shape[rows], program.shape.back()) < 12) return false;
  const auto is_transposed = [&](const Port& port) {
    const Dims& strides = port.layout.strides;
    return port.role == Port::Role::input && strides[rows] != 0 &&
           std::abs(strides[rows]) < std::abs(strides.back());
  };
  Index room = std::min<Index>(device.shared_bytes_per_block, 40 << 10);
  Index element_bytes = 0;
  for (const Port& port : program.ports)
    element_bytes += is_transposed(port) ? port_bytes(port) : 0;
  const bool large = element_bytes <= 4 && std::min(program.shape[rows], program.shape.back()) > 32;
  plan.tile = std::min(large && room >= (24 << 10) ? 64 : 32, plan.threads);
  const Port& output = program.ports[0];
  const int sector = std::max(32 / port_bytes(output), 8);
  if (sector <= plan.tile && output.layout.strides.back() == 1 &&
      program.shape.back() >= 2 * plan.tile &&
      !is_packable(output, rank - 1, 32 / port_bytes(output))) {
    plan.skew = sector;
  }
  for (std::size_t i = 0; i < program.ports.size(); ++i) {
    if (!is_transposed(program.ports[i])) continue;
    room -= (plan.tile + plan.skew) * (plan.tile + 4) * port_bytes(program.ports[i]);
    if (room >= 4096) plan.access[i] = PortAccess::staged;
  }

  Dims order;
  for (int axis = 0; axis < rank - 1; ++axis) {
    if (axis != rows) order.push_back(axis);
  }
  order.push_back(rows);
  order.push_back(rank - 1);
  program.permute(order);
  plan.kernel = LaunchPlan::Kernel::tiled;
  plan.items = device.is_gpu ? std::min(4, most_copies(program, device)) : 1;
  plan.blocks = count_steps(program, plan, 0, rank);
  return true;
}

/// Where pieces are only margins, as of a roll or a pad, the rest gets code without guards. That is
/// a second copy to compile, which only a large array repays.
void plan_interior(LaunchPlan& plan, const Program& program) {
  if (program.shape.product() < 1 << 16) return;
  std::vector<Interval> box;
  double share = 1;
  for (int axis = 0; axis < program.shape.size(); ++axis) {
    box.push_back(std::ranges::max(runs_between_guards(program, axis), {}, &Interval::length));
    share *= static_cast<double>(box[axis].length()) / static_cast<double>(program.shape[axis]);
  }
  if (share < 0.75 || share == 1 || box.back().length() < plan.lanes) return;
  for (std::size_t value = 0; value < program.code.size(); ++value) {
    const Instruction& guard = program.code[value];
    if (guard.kind == Instruction::Kind::inside && holds_in(program, guard, box)) {
      plan.interior_guards.push_back(value);
    }
  }
  box.back().last -= plan.lanes - 1;
  plan.interior = std::move(box);
}

}  // namespace

LaunchPlan plan_elementwise(Program& program, const runtime::Capabilities& device) {
  LaunchPlan plan = base_plan(program, device);
  const int rank = program.shape.size();
  if (rank > 1 && plan_tiles(plan, program, device)) return plan;
  const int copies = most_copies(program, device);
  const int loaded = choose_lanes(plan, program, rank - 1, 0, copies);
  plan.items = items_to_load(32, loaded, std::min(loaded < 4 ? 8 : 4, copies / plan.lanes), device);
  // A block of random bits starts from round keys, which a thread's items share.
  if (loaded == 0 && device.is_gpu && program.shape.product() >= 1 << 20 &&
      !shared_positions(program, rank - 1, plan.lanes).empty()) {
    plan.items = floor_power(std::min(4, copies / plan.lanes));
  }
  if (program.has_gathers() && !program.is_heavy()) plan_interior(plan, program);
  plan.packs = count_steps(program, plan, 0, rank);
  plan.blocks = ceil_div(plan.packs, plan.threads * plan.items);
  return plan;
}

}  // namespace warploom::array
