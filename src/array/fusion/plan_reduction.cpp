#include <algorithm>
#include <bit>

#include "array/fusion/packs.hpp"
#include "array/fusion/plan.hpp"
#include "array/fusion/run.hpp"
#include "array/fusion/stages.hpp"
#include "array/fusion/windows.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::array {
namespace {

/// What a reduction's plan is made from.
struct RowWork {
  int loaded;        ///< the bytes of one pack's loads
  int copies;        ///< see `most_copies`
  int largest_team;  ///< which is also the largest block
  int state_bytes;   ///< of the largest reducer
  Index resident_threads;
};

void set_team(LaunchPlan& plan, int team) {
  plan.team_bits = std::countr_zero(static_cast<unsigned>(team));
  plan.blocks = ceil_div(plan.packs, plan.threads / team);
}

/// With kept lanes, neighbouring threads take neighbouring rows, up to a warp's width.
int rows_side_by_side(const LaunchPlan& plan) {
  return plan.lanes_are_kept ? std::min(ceil_power(plan.packs), 32) : 1;
}

/// The bytes of registers that one element of a row takes between stages.
int held_bytes(const Program& program, const LaunchPlan& plan) {
  int bytes = 0;
  for (std::size_t i = 0; i < program.ports.size(); ++i) {
    const Port& port = program.ports[i];
    if (!port.is_read() || plan.access[i] == PortAccess::per_row) continue;
    // What all rows share, such as a norm's weights, is seldom needed before the last stage.
    if (port.layout.strides[plan.kept - 1] == 0 && plan.packs > 1 && port.index_step == 0) continue;
    bytes += std::max(port_bytes(port), 4);
  }
  return std::max(bytes, 4);
}

/// Plans for teams that hold their rows in registers, unless the rows are too long.
bool plan_resident(LaunchPlan& plan, const Program& program, const RowWork& work, bool has_windows,
                   const runtime::Capabilities& device) {
  const int pack = held_bytes(program, plan) * plan.lanes;
  const int largest_team = std::max(work.largest_team / rows_side_by_side(plan), 1);
  const auto items_for = [&](int team) { return ceil_div(plan.reduced_packs, team); };
  const int most_items = std::max(4 * work.copies / plan.lanes, 1);
  // A GPU does best with 16 elements a thread, or 32 narrow ones, or four packs if that is more.
  const int element_bytes = port_bytes(program.ports[program.leading_input()]);
  const int wanted_bytes =
      device.is_gpu ? std::max(element_bytes < 4 ? 128 : 64, 16 * plan.lanes) : 16;
  const int wanted_items = std::clamp(wanted_bytes / pack, 1, most_items);
  int team = ceil_power(ceil_div(plan.reduced_packs, wanted_items));
  if (device.is_gpu) {
    // A few more items cost less than twice the warps, and many more than a team that fills so much
    // of a multiprocessor that its barriers leave it idle.
    const int stretched = std::max(team > 256 ? 128 / pack : 0, wanted_items * 5 / 4);
    if (team > 32 && items_for(team / 2) <= std::min(stretched, most_items)) team /= 2;
    // A team's loads should cover whole sectors of memory, and few rows should still fill the GPU.
    const Index row_bytes = plan.reduced_packs * plan.lanes * element_bytes;
    int covering = plan.lanes_are_kept || row_bytes < 32
                       ? 1
                       : std::max(8 / plan.lanes, row_bytes < 64 ? 1 : 2);
    // In a window, it is enough that the teams of a warp start in different banks.
    if (has_windows)
      covering = std::min(1 << std::countr_zero<std::uint64_t>(plan.reduced_packs), 32) / 2;
    const Index filling = work.resident_threads / 4 / plan.packs;
    team = std::max(team,
                    floor_power(std::min(std::max<Index>(covering, filling), plan.reduced_packs)));
  }
  team = std::min(team, largest_team);
  const int threads = std::max(team * rows_side_by_side(plan), std::min(plan.threads, 128));
  // Half of the registers that a thread can have, of 65536 in a block.
  const int room = device.is_gpu ? std::min(131072 / threads, 256) : 32;
  if (items_for(team) > most_items || items_for(team) * pack > std::max(room, pack)) return false;

  // Items come in few numbers, up to 8, then 10, 12, 14, 16, 18 and so on, so that few kernels
  // serve all rows.
  const int grain = std::max(floor_power(items_for(team) - 1) / (items_for(team) > 16 ? 8 : 4), 1);
  plan.items = static_cast<int>(round_up(items_for(team), grain));
  plan.full_items = plan.items * team == plan.reduced_packs ? plan.items : plan.items - grain;
  plan.resident = true;
  plan.whole_packs =
      program.shape[(plan.lanes_are_kept ? plan.kept : program.shape.size()) - 1] % plan.lanes == 0;
  plan.threads = threads;
  set_team(plan, team);
  return true;
}

/// Plans for teams that go over their rows in rounds.
void plan_rounds(LaunchPlan& plan, const RowWork& work, int stages,
                 const runtime::Capabilities& device) {
  plan.items = items_to_load(64, work.loaded,
                             std::min(work.loaded < 4 ? 16 : 8, work.copies / plan.lanes), device);
  // Neighbouring threads cover up to a warp's width along the lanes. Past that, a team grows only
  // while each member has several rounds to do, or while the device has idle threads.
  const Index rounds = ceil_div(plan.reduced_packs, plan.items);
  const Index wanted =
      std::max(rounds / 4, std::min(rounds, ceil_div(work.resident_threads, plan.packs)));
  int team = plan.lanes_are_kept
                 ? ceil_power(wanted)
                 : std::max(ceil_power(std::min<Index>(rounds, 32)), floor_power(wanted));
  // The larger the teams, the fewer rows the cache must hold from one stage to the next.
  if (stages > 1) {
    plan.threads = std::clamp(team * rows_side_by_side(plan), plan.threads,
                              std::max(work.largest_team, plan.threads));
  }
  team = std::min(team, std::max(plan.threads / rows_side_by_side(plan), 1));
  set_team(plan, team);
  // A second launch pays only if each thread would otherwise wait on many rounds in turn.
  if (rounds > 8 * team) {
    const Index filling =
        (stages > 1 ? 1 : 8) * work.resident_threads / 4 / plan.threads / plan.blocks;
    plan.splits = std::clamp<Index>(std::min(filling, rounds / (2 * team)), 1, 65535);
  }
  // Mesa's CPU device silently ends a thread's loops after 65535 turns in all.
  if (!device.is_gpu) plan.splits = std::clamp<Index>(rounds / (256 * team), plan.splits, 65535);
}

/// Whether rows are so short that their small teams would load and store parts of sectors. A lone
/// row is packed whatever its length, so in a window the idle teams' packs would be misaligned.
bool has_ragged_rows(const LaunchPlan& plan, const Program& program) {
  const int element_bytes = port_bytes(program.ports[program.leading_input()]);
  const Index length = program.shape.product() / plan.packs;
  return plan.packs > 1 && plan.reduced_packs > 1 && length <= 256 &&
         (plan.lanes * element_bytes < 8 ||
          (element_bytes >= 4 && length * element_bytes % 32 != 0));
}

/// A row stays in registers if it can, else in a window, else in the cache.
void plan_stages(LaunchPlan& plan, const Program& program, const RowWork& work, int stages,
                 const runtime::Capabilities& device) {
  const bool suits_windows = !plan.lanes_are_kept && !program.has_gathers() &&
                             suits_a_window(program, program.ports[program.leading_input()]);
  const auto add_windows = [&](LaunchPlan& chosen) {
    // Two blocks to a multiprocessor, so that one computes while the other waits.
    const Index room = std::min(device.shared_bytes_per_block, device.shared_bytes_per_unit / 2);
    return plan_windows(chosen, program, room - 1024 - Index{chosen.threads} * work.state_bytes);
  };
  if (suits_windows && has_ragged_rows(plan, program)) {
    LaunchPlan windowed = plan;
    if (plan_resident(windowed, program, work, true, device) && add_windows(windowed)) {
      plan = std::move(windowed);
      return;
    }
  }
  if (plan_resident(plan, program, work, false, device)) return;
  plan_rounds(plan, work, stages, device);
  if (suits_windows && plan.splits == 1) add_windows(plan);
}

}  // namespace

int state_bytes(const Program& program, const Instruction& reduction) {
  const Reducer& reducer = program.reducers[reduction.source];
  const int value = static_cast<int>(item_size(reduction.work));
  if (reducer.indexed || reducer.extended == Reducer::Extended::product) {
    return 2 * std::max(value, 8);
  }
  if (reducer.extended == Reducer::Extended::none) return value;
  return value * (reducer.extended == Reducer::Extended::root_mean_square ? 3 : 2);
}

LaunchPlan plan_reduction(const Program& program, int kept, const runtime::Capabilities& device) {
  LaunchPlan plan = base_plan(program, device);
  const int rank = program.shape.size();
  const Stages stages(program, kept);
  plan.kernel = LaunchPlan::Kernel::reduce;
  plan.kept = kept;
  plan.lanes_are_kept = kept_axis_is_inner(program, kept);
  plan.may_split = stages.count() == 1;
  plan.knows_strides |= stages.count() > 1;
  for (std::size_t port = 0; port < program.ports.size(); ++port) {
    if (stages.is_per_row(program.ports[port])) plan.access[port] = PortAccess::per_row;
  }
  int largest_state = 4;
  for (int value = 0; value < std::ssize(program.code); ++value) {
    const Instruction& instruction = program.code[value];
    if (instruction.kind == Instruction::Kind::reduce) {
      largest_state = std::max(largest_state, state_bytes(program, instruction));
    } else if (instruction.kind == Instruction::Kind::gather && !stages.is_per_row(value)) {
      plan.access[instruction.source] = PortAccess::strided;  // its guard or its offset varies
    }
  }

  RowWork work{.state_bytes = largest_state};
  work.copies = most_copies(program, device);
  // Each kept lane has its own states, in registers and in shared memory.
  const int most_lanes =
      plan.lanes_are_kept ? std::min(work.copies, floor_power(48 / largest_state)) : work.copies;
  work.loaded = choose_lanes(plan, program, (plan.lanes_are_kept ? kept : rank) - 1,
                             program.leading_input(), most_lanes);
  plan.packs = count_steps(program, plan, 0, kept);
  plan.reduced_packs = count_steps(program, plan, kept, rank);
  // OpenCL drivers often refuse a kernel more than 256 threads, but only once it is compiled.
  const int shared_for_thread = largest_state * (plan.lanes_are_kept ? plan.lanes : 1);
  work.largest_team = device.backend == Backend::cuda
                          ? runtime::block_threads(device, floor_power(32768 / shared_for_thread))
                          : plan.threads;
  work.resident_threads = Index{device.compute_units} * std::max(device.max_threads_per_unit, 1024);

  if (stages.count() == 1) {
    plan_rounds(plan, work, 1, device);
  } else {
    plan_stages(plan, program, work, stages.count(), device);
  }
  return plan;
}

LaunchPlan plan_merge(LaunchPlan plan) {
  plan.merges = true;
  set_team(plan, std::min(ceil_power(ceil_div(plan.splits, 4)), plan.threads));
  return plan;
}

}  // namespace warploom::array
