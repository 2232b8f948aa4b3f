#include "gemm/cpu/many_products.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "gemm/cpu/host_product.hpp"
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

void multiply_all(Index count, FunctionRef<Problem(Index)> problem_at,
                  FunctionRef<Operands(Index)> operands_at) {
  const auto run = [&](Index i, int threads) {
    const Problem problem = problem_at(i);
    multiply(problem, host_operands(problem, operands_at(i)), threads);
  };
  std::vector<double> work(count);
  for (Index i = 0; i < count; ++i) work[i] = work_of(problem_at(i));

  // One that is a good part of a thread's share takes all the threads. The others take one each, in
  // runs of about equal work.
  constexpr double work_worth_a_thread = 3e5;
  const int threads = runtime::thread_count();
  const double share =
      std::max(std::reduce(work.begin(), work.end()) / (8 * threads), work_worth_a_thread);
  const auto is_large = [&](Index i) { return work[i] > 2 * share; };
  std::vector<Index> starts;
  double gathered = share;
  for (Index i = 0; i < count; ++i) {
    if (is_large(i)) {
      run(i, threads);
      continue;
    }
    if (gathered >= share) starts.push_back(i), gathered = 0;
    gathered += work[i];
  }
  starts.push_back(count);
  runtime::parallel_for(std::ssize(starts) - 1, 1, [&](Index begin, Index end) {
    runtime::InterruptPacer pacer;
    for (Index i = starts[begin]; i < starts[end]; ++i) {
      if (is_large(i)) continue;
      run(i, 1);
      pacer.advance(static_cast<Index>(work[i]));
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
  struct Rows {
    Index group, first, end, k;
  };
  std::vector<Rows> parts;
  Index row = 0;
  const auto add_rows = [&](Index group, Index end, Index k) {
    if (end > row) parts.push_back({group, std::exchange(row, end), end, k});
  };
  for (Index group = 0; group < problem.groups.count; ++group)
    add_rows(group, std::min(end_of(group), problem.m), problem.k);
  add_rows(0, problem.m, 0);  // an empty sum is 0
  multiply_all(
      std::ssize(parts),
      [&](Index i) {
        Problem part = problem;
        part.m = parts[i].end - parts[i].first;
        part.k = parts[i].k;
        part.groups = {};
        part.b.batch_stride = 0;
        return part;
      },
      [&](Index i) {
        Operands moved = operands;
        moved.a.offset += parts[i].first * problem.a.row_stride;
        moved.b.offset += parts[i].group * problem.b.batch_stride;
        moved.c.offset += parts[i].first * problem.c.row_stride;
        return moved;
      });
}

}  // namespace warploom::product::cpu
