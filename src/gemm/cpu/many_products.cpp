#include "gemm/cpu/many_products.hpp"

#include <algorithm>
#include <vector>

#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::product::cpu {
namespace {

/// In multiply-adds, with an allowance for each element that moves and for starting.
double work_of(const Problem& p) {
  return static_cast<double>(p.m + 8) * static_cast<double>(p.n + 8) *
             static_cast<double>(p.k + 8) +
         4096;
}

}  // namespace

void multiply_all(std::span<const HostProduct> products) {
  constexpr double work_worth_a_thread = 3e5;
  const int threads = runtime::thread_count();
  double total = 0;
  for (const HostProduct& product : products) total += work_of(product.problem);

  // One that is a good part of a thread's share takes all the threads. The others take one each, in
  // runs of about equal work.
  const double share = std::max(total / (8 * threads), work_worth_a_thread);
  std::vector<const HostProduct*> small;
  std::vector<std::size_t> starts;
  double gathered = share;
  for (const HostProduct& product : products) {
    const double work = work_of(product.problem);
    if (work > 2 * share) {
      multiply(product.problem, product.operands, threads);
      continue;
    }
    if (gathered >= share) starts.push_back(small.size()), gathered = 0;
    small.push_back(&product);
    gathered += work;
  }
  starts.push_back(small.size());
  runtime::parallel_for(std::ssize(starts) - 1, 1, [&](Index begin, Index end) {
    runtime::InterruptPacer pacer;
    for (std::size_t i = starts[begin]; i < starts[end]; ++i) {
      multiply(small[i]->problem, small[i]->operands, 1);
      pacer.advance(static_cast<Index>(work_of(small[i]->problem)));
    }
  });
}

void multiply_groups(const Problem& problem, const Operands& operands) {
  const auto end_of = [&](Index group) -> Index {
    const void* ends = operands.groups.buffer->handle;
    const Index at = operands.groups.offset + group;
    return problem.groups.end_dtype == DType::i32 ? static_cast<const std::int32_t*>(ends)[at]
                                                  : static_cast<const std::int64_t*>(ends)[at];
  };
  std::vector<HostProduct> products;
  Index row = 0;
  const auto add_rows = [&](Index group, Index end, Index k) {
    if (end == row) return;
    Problem part = problem;
    part.m = end - row;
    part.k = k;
    part.groups = {};
    part.b.batch_stride = 0;
    Operands moved = operands;
    moved.a.offset += row * problem.a.row_stride;
    moved.b.offset += group * problem.b.batch_stride;
    moved.c.offset += row * problem.c.row_stride;
    products.push_back({part, host_operands(part, moved)});
    row = end;
  };
  for (Index group = 0; group < problem.groups.count; ++group)
    add_rows(group, std::clamp(end_of(group), row, problem.m), problem.k);
  add_rows(0, problem.m, 0);  // an empty sum is 0
  multiply_all(products);
}

}  // namespace warploom::product::cpu
