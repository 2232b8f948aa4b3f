#include "gemm/tune/recall.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gemm/portable/access.hpp"
#include "tuning/store.hpp"

namespace warploom::product {
namespace {

Index nearest_power_of_two(Index value) {
  return Index{1} << std::lround(std::log2(static_cast<double>(value)));
}

/// N for rows, T for columns and S for neither; in lower case unless packs of 16 bytes fit it.
char layout_letter(const MatrixStrides& layout, Index rows, Index columns, DType dtype) {
  const bool by_rows = portable::lies_by_rows(layout, rows, columns);
  if ((by_rows ? layout.column_stride : layout.row_stride) != 1) return 's';
  const bool aligned =
      portable::access_along(by_rows, layout, rows, columns, dtype, 16).bytes == 16;
  return by_rows ? "nN"[aligned] : "tT"[aligned];
}

}  // namespace

tuning::Subject subject_of(const Problem& problem) {
  const auto sizes = [&](Index (*bucket)(Index)) {
    return fmt::format("{}x{}x{}x{}", bucket(problem.batch), bucket(problem.m), bucket(problem.n),
                       bucket(problem.k));
  };
  std::string shape_class =
      fmt::format("{} {}{}{}", sizes(nearest_power_of_two),
                  layout_letter(problem.a, problem.m, problem.k, problem.dtype),
                  layout_letter(problem.b, problem.k, problem.n, problem.dtype),
                  layout_letter(problem.c, problem.m, problem.n, problem.dtype));
  if (real_dtype(problem.dtype) == DType::f32)
    shape_class += fmt::format(" {}", to_string(problem.precision));
  return {.operation = "gemm",
          .dtype = std::string(to_string(problem.dtype)),
          .shape_class = shape_class,
          .shape = sizes([](Index size) { return size; })};
}

std::vector<tuning::Entry> entries_for(const Problem& problem,
                                       const runtime::Capabilities& device) {
  if (!is_plain(problem) || problem.is_wide() || problem.symmetry != Symmetry::none) return {};
  return tuning::known_entries(device, subject_of(problem));
}

const Plan& recall_plan(const Problem& problem, const std::vector<tuning::Entry>& entries,
                        const std::vector<Plan>& ranked) {
  for (const tuning::Entry& entry : entries) {
    const bool measured = entry.subject.shape == subject_of(problem).shape;
    for (const Plan& plan : ranked) {
      if (!measured && plan.seconds > entry.margin * ranked[0].seconds) break;
      if (entry.choice.starts_with(plan.family->name()) && describe(plan) == entry.choice)
        return plan;
    }
  }
  return ranked.at(0);
}

}  // namespace warploom::product
