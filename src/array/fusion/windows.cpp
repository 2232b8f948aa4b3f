#include "array/fusion/windows.hpp"

#include <algorithm>

#include "array/fusion/packs.hpp"

namespace warploom::array {
namespace {

constexpr Index most_turns = 16;  // of kernels/windows.h

/// Whether each element of the output would take the place of the input's in a window.
bool may_share_a_window(const Port& input, const Port& output) {
  const auto is_aligned = [](const Port& port) {
    return !port.buffer || port.buffer->alignment >= pack_bytes;
  };
  return input.dtype == output.dtype && is_aligned(input) && is_aligned(output) &&
         (input.layout.offset - output.layout.offset) * port_bytes(input) % pack_bytes == 0;
}

/// The elements that a block's rows may have, in few numbers, so that few kernels serve all rows.
Index window_length(const LaunchPlan& plan) {
  if (plan.resident) return Index{plan.threads} * plan.items * plan.lanes;
  return round_up((plan.threads >> plan.team_bits) * plan.reduced_packs * plan.lanes, 4096);
}

}  // namespace

bool suits_a_window(const Program& program, const Port& port) {
  return (port.role == Port::Role::input || port.role == Port::Role::output) &&
         port.layout.strides == dense_layout(program.shape).strides;
}

bool plan_windows(LaunchPlan& plan, const Program& program, Index room) {
  std::vector<int> windows(program.ports.size(), -1);
  std::vector<int> unshared;  // inputs
  const Index length = window_length(plan);
  Index bytes = 0;
  for (int i = static_cast<int>(program.ports.size()); i-- > 0;) {
    const Port& port = program.ports[i];
    if (!suits_a_window(program, port)) continue;
    const auto partner = std::ranges::find_if(unshared, [&](int input) {
      return port.role == Port::Role::output && may_share_a_window(program.ports[input], port);
    });
    if (partner != unshared.end()) {
      windows[i] = windows[*partner];
      unshared.erase(partner);
      continue;
    }
    if (port.role == Port::Role::input) unshared.push_back(i);
    windows[i] = static_cast<int>(bytes);
    bytes += round_up(length * port_bytes(port), pack_bytes) + pack_bytes;
    if (bytes > room || length * port_bytes(port) > most_turns * pack_bytes * plan.threads)
      return false;
  }
  plan.whole_packs = program.shape.back() % plan.lanes == 0;
  plan.windows = std::move(windows);
  plan.window_length = static_cast<int>(length);
  plan.window_bytes = static_cast<int>(bytes);
  return true;
}

}  // namespace warploom::array
