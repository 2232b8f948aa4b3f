#include "linalg/small/problem.hpp"

#include <algorithm>

#include "runtime/host_pass.hpp"

namespace warploom::linalg::small {

Workspace workspace_of(const Problem& problem, int alignment) {
  const Index n = problem.columns, k = problem.extra, vectors = k > 0 ? n : 0;
  const Index leading = alignment > 0 ? round_up(problem.rows, alignment) : problem.rows | 1;
  const auto with = [&](Index columns, Index more_numbers, Index reals) {
    return Workspace{leading, leading * columns + more_numbers, reals};
  };
  switch (problem.routine) {
    case Routine::lu: return with(n + 1, 0, 0);
    case Routine::determinant: return with(n, 0, 0);
    case Routine::solve: return with(n + k, 0, 0);
    case Routine::cholesky: return with(0, n * (n + 1) / 2, 0);
    case Routine::qr: return with(std::max(n, k) + 1, 0, 2 * n);
    case Routine::eigh: return with(n + 2, 0, 4 * n);
    case Routine::truncated_svd:
    case Routine::svd: return with(std::max(n, k) + vectors, 2 * n, 6 * n);
    case Routine::jacobi: return with(0, 1, 0);
    case Routine::expm: return with(5 * n, 0, n);
    case Routine::schur: return with(n + 3 + vectors, 0, 2 * n);
    case Routine::three_factors: return with(n + std::max<Index>(n, problem.rows), 0, 0);
    case Routine::power: return with(3 * n, 0, 0);
    case Routine::row_sum:
    case Routine::cross:
    case Routine::norm: return with(n, 0, 0);
    case Routine::condition: return with(2 * n, 0, 0);
    case Routine::eigenvectors: break;
  }
  return with(n + 1 + 2 * vectors, 0, n);
}

void keep_for_replay(Call& call, runtime::Capture& capture) {
  for (runtime::BufferPtr& operand : call.operands) runtime::keep_for_replay(operand, capture);
  for (runtime::BufferPtr& output : call.outputs) runtime::keep_for_replay(output, capture);
  runtime::keep_for_replay(call.status, capture);
}

}  // namespace warploom::linalg::small
