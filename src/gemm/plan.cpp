#include "gemm/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/fail.hpp"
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

/// What one more kernel adds to a product, whatever its size.
double launch_seconds(const runtime::Capabilities& device) {
  if (!device.is_gpu) return 30e-6;
  return device.backend == Backend::cuda ? 2.2e-6 : 4e-6;
}

/// The time of a kernel that only moves bytes.
double pass_seconds(Index bytes, const runtime::Capabilities& device) {
  const double speed = device.bytes_per_second * (2 * bytes < device.cache_bytes ? 0.768 : 0.762);
  return launch_seconds(device) * 0.44 + static_cast<double>(bytes) / speed;
}

/// The bytes that a plain copy would move in the time of this repacking. Turning small elements
/// through a right angle takes many more requests.
Index repack_traffic(const Side& side, Repacking packing) {
  const bool turns = (packing == Repacking::across) != side.across();
  return repacked_bytes(side, packing) * (!turns ? 2 : side.element_bytes <= 2 ? 4 : 3);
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

void add_plans(std::vector<Plan>& plans, const Plan& start, const runtime::Capabilities& device) {
  for (const auto families : {tensor_core_families(), portable_families()}) {
    for (const Family* family : families) {
      for (Candidate& candidate : family->candidates(start.kernel, device)) {
        Plan& plan = plans.emplace_back(start);
        plan.family = family;
        plan.config = std::move(candidate.config);
        plan.seconds += candidate.seconds;
        plan.workspace_bytes += candidate.workspace_bytes;
        if (plan.config.split == 1) continue;
        plan.kernel = sliced_problem(start.kernel);
        const Index slice_bytes = plan.config.split * output_bytes(plan.kernel);
        plan.seconds += pass_seconds(slice_bytes + output_bytes(start.kernel), device);
        plan.workspace_bytes += slice_bytes;
      }
    }
  }
}

/// The best plan for a typical batch, of those whose order of summing follows from their settings
/// alone.
Plan batch_invariant_plan(const Problem& problem, const runtime::Capabilities& device) {
  Problem typical = problem;
  typical.batch = 64;
  typical.a.batch_stride = round_up(problem.m * problem.k, 16);
  typical.b.batch_stride = round_up(problem.k * problem.n, 16);
  typical.c.batch_stride = round_up(problem.m * problem.n, 16);
  for (Plan& plan : rank_plans(typical, device)) {
    if (!plan.is_direct() || plan.config.split > 1 || plan.config.parameters.contains("stream") ||
        plan.family->name() == "tiny") {
      continue;
    }
    plan.kernel = plan.transposed ? transpose(problem) : problem;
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

}  // namespace

Problem transpose(const Problem& problem) {
  Problem result = problem;
  std::swap(result.m, result.n);
  result.a = transpose(problem.b);
  result.b = transpose(problem.a);
  result.c = transpose(problem.c);
  result.transposed = !problem.transposed;
  return result;
}

Operands transpose(const Operands& operands) {
  Operands result = operands;
  std::swap(result.a, result.b);
  return result;
}

std::vector<Plan> rank_plans(const Problem& problem, const runtime::Capabilities& device) {
  std::vector<Plan> plans;
  for (const bool transposed : {false, true}) {
    const Problem oriented = transposed ? transpose(problem) : problem;
    for (const auto& [left, right] : packings_to_try(oriented, device)) {
      Plan start{.transposed = transposed,
                 .left = left,
                 .right = right,
                 .kernel = repacked_problem(oriented, left, right)};
      start.workspace_bytes =
          repacked_bytes(left_side(oriented), left) + repacked_bytes(right_side(oriented), right);
      start.seconds = launch_seconds(device);
      if (!start.is_direct()) {
        start.seconds += pass_seconds(
            repack_traffic(left_side(oriented), left) + repack_traffic(right_side(oriented), right),
            device);
      }
      add_plans(plans, start, device);
    }
  }
  const Index own_bytes =
      left_side(problem).bytes() + right_side(problem).bytes() + output_bytes(problem);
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

Plan choose_plan(const Problem& problem, const runtime::Capabilities& device, Aim aim) {
  if (aim == Aim::batch_invariance) return batch_invariant_plan(problem, device);
  const std::vector<Plan> ranked = rank_plans(problem, device);
  const Plan& fastest = recall_plan(problem, device, ranked);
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
  return text;
}

}  // namespace warploom::product
