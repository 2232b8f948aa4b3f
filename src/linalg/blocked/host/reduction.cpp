// A step towards a tridiagonal or bidiagonal form, on the CPU. Each line is updated and multiplied
// while it is in the nearest cache.

#include "linalg/blocked/host/reduction.hpp"

#include "gemm/cpu/scratch.hpp"
#include "linalg/blocked/host/vectors.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::linalg::blocked::host {
namespace {

void share_lines(Index lines, Index length, FunctionRef<void(Index, Index)> body) {
  runtime::parallel_for(lines, ceil_div(65536, length + 1), body);
}

/// Makes the reflector of a step whose first column is in v, and returns tau.
template <class T>
T start_reflection(const ReductionStep& step) {
  const Reflector<T> h = make_reflector(step.m.rows, step.v.at<T>(0));
  *step.beta.at<Real<T>>(0) = h.beta;
  *step.inverse_tau.at<T>(0) = h.inverse_tau;
  return *step.q.at<T>(0) = h.tau;
}

template <class T>
void bidiagonal_step(const ReductionStep& step) {
  const MatrixView& m = step.m;
  const T *of_row = step.last_q.at<T>(0) + 1, *of_column = step.last_v.at<T>(0);
  T *v = step.v.at<T>(0), *q = step.q.at<T>(0);
  for (Index i = 0; i < m.rows; ++i) v[i] = *m.at<T>(0, i, 0) - times(of_row[i], of_column[0]);
  const T factor = conjugated(start_reflection<T>(step));

  if (step.number % 2 == 0) {
    return share_lines(m.columns - 1, m.rows, [&](Index begin, Index end) {
      for (Index j = begin + 1; j <= end; ++j) {
        add_multiple(m.rows, -of_column[j], of_row, m.at<T>(0, 0, j));
        q[j] = times(factor, inner_product(m.rows, v, m.at<T>(0, 0, j)));
      }
    });
  }
  // The rows are contiguous. A thread takes whole vectors of columns, so that an element is
  // computed in the same way wherever the ranges are cut.
  constexpr Index strip = 64;
  share_lines(ceil_div(m.columns - 1, strip), strip * m.rows, [&](Index begin, Index end) {
    const Index first = 1 + begin * strip, count = std::min(m.columns, 1 + end * strip) - first;
    std::fill_n(q + first, count, T(0));
    for (Index i = 0; i < m.rows; ++i) {
      T* row = m.at<T>(0, i, first);
      add_multiple(count, -of_row[i], of_column + first, row);
      add_multiple(count, times(factor, conjugated(v[i])), row, q + first);
    }
  });
}

/// It keeps only the lower triangle of the Hermitian matrix.
template <class T>
void tridiagonal_step(const ReductionStep& step) {
  const MatrixView& m = step.m;
  const Index n = m.columns;
  const T *last_v = step.last_v.at<T>(0), *last_q = step.last_q.at<T>(0);
  // The columns are cut into parts by their number alone, and each sums into a vector of its own.
  const Index parts = std::clamp<Index>(n / 256, 1, 32);
  const product::cpu::Scratch scratch((parts + 1) * n * Index{sizeof(T)});
  T* w = reinterpret_cast<T*>(scratch.data());
  const Real<T> shift =
      std::real(times(last_q[0], inner_product(n, last_q + 1, last_v, false))) / 2;
  for (Index i = 0; i < n; ++i) w[i] = conjugated(last_q[i + 1]) - shift * last_v[i];
  const auto updated_column = [&](Index j) {
    T* column = m.at<T>(0, j - 1, j);
    add_multiple(n - j, -conjugated(w[j]), last_v + j, column);
    add_multiple(n - j, -conjugated(last_v[j]), w + j, column);
    return column;
  };

  const T* first = updated_column(0);
  *step.diagonal.at<Real<T>>(0) = std::real(first[0]);
  if (m.rows == 0) return;
  T *v = step.v.at<T>(0), *q = step.q.at<T>(0);
  std::copy_n(first + 1, m.rows, v);
  const T tau = start_reflection<T>(step);
  share_lines(parts, n * n / parts, [&](Index begin, Index end) {
    for (Index part = begin; part < end; ++part) {
      T* sums = w + (part + 1) * n;
      std::fill_n(sums, n, T(0));
      // Parts of equal area.
      const auto edge = [&](Index index) {
        const double rest =
            std::sqrt(static_cast<double>(parts - index) / static_cast<double>(parts));
        return n - static_cast<Index>(rest * static_cast<double>(n - 1));
      };
      for (Index j = edge(part), last = edge(part + 1); j < last; ++j) {
        const T* column = updated_column(j);
        const Index below = n - j - 1;
        sums[j] += std::real(column[0]) * v[j - 1] + inner_product(below, column + 1, v + j);
        add_multiple(below, v[j - 1], column + 1, sums + j + 1);
      }
    }
  });
  std::fill_n(q + 1, m.rows, T(0));
  for (Index part = 1; part <= parts; ++part)
    add_multiple(m.rows, conjugated(tau), w + part * n + 1, q + 1, true);
}

}  // namespace

void run_reduction_step(const Batch& batch, const ReductionStep& step) {
  runtime::check_interrupt();
  blas::host::visit_number(batch.dtype, [&]<class T>(T) {
    (step.hermitian ? tridiagonal_step<T> : bidiagonal_step<T>)(step);
  });
}

}  // namespace warploom::linalg::blocked::host
