#include "gemm/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "core/fail.hpp"
#include "gemm/groups.hpp"
#include "gemm/mirror.hpp"
#include "gemm/repack.hpp"
#include "gemm/side.hpp"
#include "gemm/slices.hpp"
#include "gemm/tune/recall.hpp"

namespace warploom::product {
namespace {

MatrixStrides transpose(MatrixStrides layout) {
  std::swap(layout.row_stride, layout.column_stride);
  return layout;
}

/// The time of a kernel that only moves bytes.
double pass_seconds(double bytes, const runtime::Capabilities& device, const tuning::Costs& costs) {
  return (device.is_gpu ? costs["pass.start_microseconds"] : 13) * 1e-6 +
         bytes / (device.bytes_per_second * costs["pass.bandwidth_share"]);
}

/// The bytes that a plain copy would move in the time of this repacking. Turning small elements
/// through a right angle takes many more requests.
double repack_traffic(const Side& side, Repacking packing, const tuning::Costs& costs) {
  const bool turns = (packing == Repacking::across) != side.across();
  return static_cast<double>(repacked_bytes(side, packing)) *
         (!turns                    ? costs["repack.passes"]
          : side.element_bytes <= 2 ? costs["repack.narrow_turning_passes"]
                                    : costs["repack.turning_passes"]);
}

/// A problem as each step of a plan sees it.
struct PlanStages {
  Problem whole;     ///< transposed if the plan says so
  Problem triangle;  ///< what is computed before any mirroring
  Problem repacked;  ///< the same over any copies: the family is offered this

  PlanStages(const Problem& problem, const Plan& plan)
      : whole(plan.transposed ? transpose(problem) : problem),
        triangle(plan.mirrors ? lower_triangle_problem(whole) : whole),
        repacked(repacked_problem(triangle, plan.left, plan.right)) {}

  Index slice_bytes(int split) const {
    return split == 1 ? 0 : split * output_bytes(sliced_problem(triangle));
  }
  Index triangle_bytes() const {
    return triangle.has_epilogue == whole.has_epilogue ? 0 : output_bytes(triangle);
  }
};

/// The estimate for all of a plan but its family's steps.
double surrounding_seconds(const PlanStages& stages, const Plan& plan,
                           const runtime::Capabilities& device, const tuning::Costs& costs) {
  double seconds = (device.is_gpu ? costs["launch.microseconds"] : 30) * 1e-6;
  if (!plan.is_direct()) {
    seconds += pass_seconds(repack_traffic(left_side(stages.whole), plan.left, costs) +
                                repack_traffic(right_side(stages.whole), plan.right, costs),
                            device, costs);
  }
  if (stages.whole.groups.count > 0) seconds += pass_seconds(0, device, costs);
  if (plan.config.split > 1) {
    const auto bytes =
        static_cast<double>(stages.slice_bytes(plan.config.split) + output_bytes(stages.triangle));
    seconds += pass_seconds(bytes * costs["sum_slices.passes"], device, costs);
  }
  if (plan.mirrors) {
    seconds += pass_seconds(
        static_cast<double>(2 * output_bytes(stages.whole) + stages.triangle_bytes()) / 2, device,
        costs);
  }
  return seconds;
}

/// The packing that gives an operand aligned rows that run as asked; none if it has them.
Repacking packing_for(const Side& side, bool across) {
  const bool ready = side.across() == across && side.inner_stride() == 1 &&
                     side.run_bytes() == 16 &&
                     (side.outer() == 1 || side.outer_stride() >= side.inner()) &&
                     side.batch_stride >= 0 && !side.conjugate;
  return ready ? Repacking::none : across ? Repacking::across : Repacking::along_k;
}

std::vector<std::pair<Repacking, Repacking>> packings_to_try(const Problem& problem,
                                                             const runtime::Capabilities& device) {
  std::vector<std::pair<Repacking, Repacking>> found{{Repacking::none, Repacking::none}};
  // A CPU's caches already do what repacking would.
  if (!device.is_gpu) return found;
  const Side a = left_side(problem), b = right_side(problem);
  for (const auto& [a_across, b_across] :
       {std::pair{a.across(), b.across()}, {false, false}, {true, true}}) {
    const std::pair packings{packing_for(a, a_across), packing_for(b, b_across)};
    if (std::ranges::find(found, packings) == found.end()) found.push_back(packings);
  }
  return found;
}

/// Adds `start` with each setting of each family.
void add_plans(std::vector<Plan>& plans, const Problem& problem, const Plan& start,
               const runtime::Capabilities& device, Search search) {
  const tuning::Costs& costs = tuning::costs_of(device);
  const PlanStages stages(problem, start);
  const Index workspace_bytes = repacked_bytes(left_side(stages.whole), start.left) +
                                repacked_bytes(right_side(stages.whole), start.right) +
                                stages.triangle_bytes();
  const Problem& offered = stages.repacked;
  // A plan without workspace is never passed over for its size.
  double limit = INFINITY;
  for (const Plan& plan : plans) {
    if (plan.workspace_bytes == 0) limit = std::min(limit, plan.seconds);
  }
  limit -= surrounding_seconds(stages, start, device, costs);
  for (const auto families : {tensor_core_families(), portable_families()}) {
    for (const Family* family : families) {
      for (Candidate& candidate : search == Search::all
                                      ? family->candidates(offered, device)
                                      : family->best_candidates(offered, device, limit)) {
        const int split = candidate.config.split;
        if ((split > 1 && problem.groups.count > 0) ||
            (problem.symmetry != Symmetry::none && !start.mirrors &&
             !family->keeps_symmetry(offered, candidate.config))) {
          continue;
        }
        Plan& plan = plans.emplace_back(start);
        plan.family = family;
        plan.config = std::move(candidate.config);
        plan.kernel = split > 1 ? sliced_problem(offered) : offered;
        plan.seconds = candidate.seconds + surrounding_seconds(stages, plan, device, costs);
        plan.workspace_bytes = workspace_bytes + candidate.workspace_bytes +
                               stages.slice_bytes(split) + group_table_bytes(problem, plan.config);
      }
    }
  }
}

/// The best plan for a typical batch, of those whose order of summing follows from their settings
/// alone, and that take any stride between items.
Plan batch_invariant_plan(const Problem& problem, const runtime::Capabilities& device) {
  Problem typical = problem;
  typical.batch = 64;
  typical.a.batch_stride = round_up(problem.m * problem.k, 16);
  typical.b.batch_stride = round_up(problem.k * problem.n, 16);
  typical.c.batch_stride = round_up(problem.m * problem.n, 16);
  for (Plan& plan : rank_plans(typical, device)) {
    const auto has = [&](const char* name) { return plan.config.parameters.contains(name); };
    if (!plan.is_direct() || plan.config.split > 1 || has("stream") || has("tma") ||
        has("fitted") || plan.family->name() == "tiny" || plan.family->name() == "wgmma_thin") {
      continue;
    }
    plan.kernel = PlanStages(problem, plan).repacked;
    return std::move(plan);
  }
  fail<DeviceError>("matmul: {} cannot sum over k = {} in one kernel; use another device",
                    device.model, problem.k);
}

/// A plan's place among the kernels that `Aim::few_kernels` prefers; past the end if it is none.
std::size_t place_among_usual(const Plan& plan) {
  struct Usual {
    std::string_view family;
    int tile;
    bool streams;
  };
  static constexpr Usual usual[] = {
      {"mma", 32}, {"mma_persistent", 128}, {"wgmma_split", 128}, {"mma_persistent", 128, true},
      {"mma", 64}, {"mma_persistent", 64},  {"tiled", 64}};
  const auto has = [&](const char* name, int value) {
    const auto found = plan.config.parameters.find(name);
    return found != plan.config.parameters.end() && found->second == value;
  };
  const auto* match = std::ranges::find_if(usual, [&](const Usual& kernel) {
    return plan.family->name() == kernel.family && has("tile_m", kernel.tile) &&
           has("tile_n", kernel.tile) && has("stream", 1) == kernel.streams && !has("cluster", 2) &&
           plan.is_direct() && !plan.transposed;
  });
  return match - usual;
}

const Plan& usual_plan(const Plan& fastest, const std::vector<Plan>& ranked) {
  // A short product may lose a good part of its time, and a long one a few percent.
  const double limit = 2e-6 + std::min(1.3 * fastest.seconds, 1.03 * fastest.seconds + 8e-6);
  const Plan* best = &fastest;
  for (const Plan& plan : ranked) {
    if (plan.seconds <= limit && place_among_usual(plan) < place_among_usual(*best)) best = &plan;
  }
  return *best;
}

/// The product as it would be computed if it were stored before its epilogue.
Problem without_epilogue(Problem problem) {
  problem.has_epilogue = false;
  problem.output_dtype = problem.result_dtype;
  problem.c = {.batch_stride = problem.batch == 1 ? 0 : problem.m * problem.n,
               .row_stride = problem.m == 1 ? 1 : problem.n,
               .column_stride = 1};
  return problem;
}

/// Laziness never shows, so a product with an epilogue takes the fastest plan that gives the sums
/// of the product alone. It has none only where its output's layout rules them out.
Plan plan_with_epilogue(const Problem& problem, const runtime::Capabilities& device, Aim aim) {
  const Plan alone = choose_plan(without_epilogue(problem), device, aim);
  const auto has_its_sums = [&](const Plan& plan) {
    return plan.family == alone.family && plan.family->sums_alike(plan.config, alone.config) &&
           std::tie(plan.transposed, plan.left, plan.right, plan.mirrors) ==
               std::tie(alone.transposed, alone.left, alone.right, alone.mirrors);
  };
  const std::vector<tuning::Entry> entries = entries_for(problem, device);
  std::vector<Plan> ranked = rank_plans(problem, device, Search::best);
  if (!entries.empty() || !has_its_sums(ranked[0])) ranked = rank_plans(problem, device);
  if (std::ranges::any_of(ranked, has_its_sums)) std::erase_if(ranked, std::not_fn(has_its_sums));
  return recall_plan(problem, entries, ranked);
}

}  // namespace

Problem transpose(const Problem& problem) {
  Problem result = problem;
  std::swap(result.m, result.n);
  result.a = transpose(problem.b);
  result.b = transpose(problem.a);
  result.c = transpose(problem.c);
  std::swap(result.dtype, result.b_dtype);
  std::swap(result.a_scales, result.b_scales);
  result.transposed = !problem.transposed;
  return result;
}

Operands transpose(const Operands& operands) {
  Operands result = operands;
  std::swap(result.a, result.b);
  std::swap(result.a_scales, result.b_scales);
  return result;
}

std::vector<Plan> rank_plans(const Problem& problem, const runtime::Capabilities& device,
                             Search search) {
  std::vector<Plan> plans;
  for (const bool transposed : {false, true}) {
    if (transposed && problem.groups.count > 0) break;
    for (const auto& [left, right] :
         packings_to_try(transposed ? transpose(problem) : problem, device)) {
      Plan start{.transposed = transposed, .left = left, .right = right};
      add_plans(plans, problem, start, device, search);
      start.mirrors = problem.symmetry != Symmetry::none;
      if (start.mirrors) add_plans(plans, problem, start, device, search);
    }
  }
  // An epilogue saves storing the product, and must leave it every plan that it has alone.
  const Index own_bytes = left_side(problem).bytes() + right_side(problem).bytes() +
                          output_bytes(problem) +
                          (problem.has_epilogue ? output_bytes(without_epilogue(problem)) : 0);
  const Index limit =
      std::min(own_bytes + own_bytes / 4 + (Index{8} << 20), device.max_allocation_bytes);
  if (plans.empty())
    fail<DeviceError>("matmul: {} cannot sum over k = {}; use another device", device.model,
                      problem.k);
  // On a device that must split k, every plan has workspace.
  const Index least = std::ranges::min_element(plans, {}, &Plan::workspace_bytes)->workspace_bytes;
  std::erase_if(plans,
                [&](const Plan& plan) { return plan.workspace_bytes > std::max(limit, least); });
  std::ranges::stable_sort(plans, {}, &Plan::seconds);
  return plans;
}

double estimate_seconds(const Problem& problem, const Plan& plan,
                        const runtime::Capabilities& device, const tuning::Costs& costs) {
  const PlanStages stages(problem, plan);
  return plan.family->seconds(stages.repacked, plan.config, device, costs) +
         surrounding_seconds(stages, plan, device, costs);
}

Steps list_steps(const Problem& problem, const Plan& plan, const runtime::Capabilities& device) {
  const PlanStages stages(problem, plan);
  const int split = plan.config.split;
  Steps steps;
  Route route;
  if (!plan.is_direct())
    route = add_repack_step(steps, stages.whole, plan.left, plan.right, device);
  if (problem.groups.count > 0) route.groups = add_group_step(steps, problem, plan.config, device);
  const Slot triangle =
      stages.triangle_bytes() > 0 ? steps.reserve(stages.triangle_bytes()) : given;
  route.c = split > 1 ? steps.reserve(stages.slice_bytes(split)) : triangle;
  plan.family->add_steps(steps, plan.kernel, plan.config, device, route);
  if (split > 1)
    steps.list.push_back(sum_slices_step(stages.triangle, split, route.c, triangle, device));
  if (plan.mirrors) steps.list.push_back(mirror_step(stages.whole, triangle, device));
  return steps;
}

Plan choose_plan(const Problem& problem, const runtime::Capabilities& device, Aim aim) {
  if (aim == Aim::batch_invariance) return batch_invariant_plan(problem, device);
  if (problem.has_epilogue) return plan_with_epilogue(problem, device, aim);
  const std::vector<tuning::Entry> entries = entries_for(problem, device);
  std::vector<Plan> ranked =
      rank_plans(problem, device, entries.empty() ? Search::best : Search::all);
  if (aim == Aim::few_kernels) {
    std::erase_if(ranked, [](const Plan& plan) {
      return plan.config.parameters.contains("fitted") || plan.config.parameters.contains("queue");
    });
  }
  const Plan& fastest = recall_plan(problem, entries, ranked);
  return aim == Aim::few_kernels ? usual_plan(fastest, ranked) : fastest;
}

std::string describe(const Plan& plan) {
  std::string text(plan.family->name());
  for (const auto& [name, value] : plan.config.parameters)
    text += fmt::format(" {}={}", name, value);
  if (plan.config.split > 1) text += fmt::format(" split={}", plan.config.split);
  if (plan.transposed) text += " transposed";
  if (!plan.is_direct()) {
    text += fmt::format(" repack={},{}", "-km"[static_cast<int>(plan.left)],
                        "-kn"[static_cast<int>(plan.right)]);
  }
  if (plan.mirrors) text += " mirrored";
  return text;
}

}  // namespace warploom::product
