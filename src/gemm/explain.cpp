#include "gemm/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gemm/lower.hpp"
#include "gemm/plan.hpp"

namespace warploom::product {
namespace {

std::string explain_path(const Plan& plan) {
  std::string text = "direct: the kernel reads the operands where they are";
  if (!plan.is_direct()) {
    const bool left = plan.left != Repacking::none, right = plan.right != Repacking::none;
    const char* which = left && right ? "A and B are" : left != plan.transposed ? "A is" : "B is";
    text = fmt::format("indirect: {} first repacked to aligned rows", which);
  }
  if (plan.config.split > 1)
    text += fmt::format("; k is cut into {} slices, summed in order", plan.config.split);
  if (plan.mirrors) text += "; one triangle is computed, and then mirrored";
  if (plan.workspace_bytes > 0) {
    text += fmt::format("; {:.3g} MiB of workspace",
                        static_cast<double>(plan.workspace_bytes) / (1 << 20));
  }
  return text;
}

std::string explain_reason(const Plan& plan, const std::vector<Plan>& ranked) {
  std::string text = describe(plan) == describe(ranked[0])
                         ? fmt::format("the lowest estimate of {} plans, {:.1f} us", ranked.size(),
                                       plan.seconds * 1e6)
                         : "the tuning database has it as the fastest for such shapes";
  const auto compare = [&](std::string_view what, const auto& matches) {
    const auto rival = std::ranges::find_if(ranked, matches);
    if (rival == ranked.end()) return;
    text += fmt::format("; the best {} ({}) is estimated at {:.1f} us", what, rival->family->name(),
                        rival->seconds * 1e6);
  };
  compare(plan.is_direct() ? "indirect plan" : "direct plan",
          [&](const Plan& other) { return other.is_direct() != plan.is_direct(); });
  compare("other kernel", [&](const Plan& other) { return other.family != plan.family; });
  return text;
}

}  // namespace

std::string explain_problem(const runtime::Queue& queue, const Problem& problem) {
  const runtime::Capabilities& device = queue.capabilities();
  std::string text = fmt::format("problem: {}", to_string(problem.dtype));
  if (problem.b_dtype != problem.dtype) text += fmt::format(" by {}", to_string(problem.b_dtype));
  if (problem.output_dtype != problem.dtype)
    text += fmt::format(" to {}", to_string(problem.output_dtype));
  text +=
      fmt::format(", batch {}, m {}, n {}, k {}", problem.batch, problem.m, problem.n, problem.k);
  if (has_precisions(problem.dtype))
    text += fmt::format(", precision {}", to_string(problem.precision));
  text += fmt::format("\ndevice:  {} ({})\n", queue.name(), device.model);
  if (problem.k == 0) return text + "kernel:  fills the result with zeros\nreason:  k is 0\n";
  if (queue.is_cpu()) {
    return text + fmt::format(
                      "kernel:  {}\nreason:  chosen by the shape, for {}, the widest vectors of "
                      "this processor\n",
                      explain_on_cpu(problem), device.architecture);
  }
  const Plan plan = choose_plan(problem, device);
  return text + fmt::format("kernel:  {}\npath:    {}\nreason:  {}\n", describe(plan),
                            explain_path(plan), explain_reason(plan, rank_plans(problem, device)));
}

}  // namespace warploom::product
