// The leaves on the CPU. A panel is copied so that its columns are contiguous, and all long loops
// are the BLAS's vectorised ones.

#include "linalg/blocked/leaves.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "blas/host/loops.hpp"
#include "blas/task.hpp"
#include "gemm/cpu/packing.hpp"
#include "gemm/cpu/scratch.hpp"
#include "linalg/blocked/host/merge.hpp"
#include "linalg/methods.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::linalg::blocked {
namespace host {
namespace {

using blas::host::conjugated;
using blas::host::Real;
using blas::host::times;
using blas::host::visit_number;

/// y += alpha x
template <class T>
void add_multiple(Index n, T alpha, const T* x, T* y, bool conjugate_x = false) {
  static const auto axpy = blas::host::loops<T>().axpy;
  axpy(n, alpha, x, 1, conjugate_x, y, 1);
}

/// x^H y
template <class T>
T inner_product(Index n, const T* x, const T* y, bool conjugate_x = true) {
  static const auto dot = blas::host::loops<T>().dot;
  return dot(n, x, 1, conjugate_x, y, 1);
}

/// A column-major copy of a panel.
template <class T>
class Columns {
 public:
  explicit Columns(const MatrixView& a)
      : pitch_(round_up(a.rows, 32) + 16), scratch_(pitch_ * a.columns * Index{sizeof(T)}) {
    pack({a.at<T>(0), a.columns, a.rows, 1, a.row_stride}, {scratch_.data(), pitch_, 0});
  }

  T* operator[](Index column) const {
    return reinterpret_cast<T*>(scratch_.data()) + column * pitch_;
  }

  void store(const MatrixView& a) const {
    pack({scratch_.data(), a.rows, a.columns, 1, pitch_}, {a.at<T>(0), a.row_stride, 0});
  }

 private:
  const decltype(product::cpu::PanelConversions::pack) pack =
      product::cpu::packing(dtype_of<T>).pack;
  Index pitch_;
  product::cpu::Scratch scratch_;
};

template <class T>
Real<T> pivot_size(T x) {
  return std::abs(std::real(x)) + std::abs(std::imag(x));
}

template <class T>
void divide(Index n, T* x, T divisor) {
  if constexpr (blas::host::is_complex_type<T>) {
    if (pivot_size(divisor) >= std::numeric_limits<Real<T>>::min()) {
      const T inverse = T(1) / divisor;
      for (Index i = 0; i < n; ++i) x[i] = times(x[i], inverse);
      return;
    }
  }
  for (Index i = 0; i < n; ++i) x[i] /= divisor;
}

template <class T>
void lu_panel(const Elimination& work, Index first, Index width) {
  const MatrixView panel = work.a.block(first, first, work.a.rows - first, width);
  const Columns<T> x(panel);
  const Index rows = panel.rows;
  int &sign = *work.sign.at<int>(0), &status = *work.status.at<int>(0);
  int* order = work.order.at<int>(0, 0, first);
  if (first == 0) {
    sign = 1;
    status = 0;
    std::iota(order, order + rows, 0);
  }
  const auto exchange = [&](Index i, Index j, Index begin, Index end) {
    std::swap_ranges(work.a.at<T>(0, first + i, begin), work.a.at<T>(0, first + i, end),
                     work.a.at<T>(0, first + j, begin));
  };

  for (Index j = 0; j < width; ++j) {
    T* column = x[j];
    for (Index k = 0; k < j; ++k)
      add_multiple(rows - k - 1, -column[k], x[k] + k + 1, column + k + 1);
    Index best = j;
    Real<T> largest = pivot_size(column[j]);
    for (Index i = j + 1; i < rows; ++i) {
      if (const Real<T> size = pivot_size(column[i]); size > largest) largest = size, best = i;
    }
    if (best != j) {
      sign = -sign;
      for (Index k = 0; k < width; ++k) std::swap(x[k][j], x[k][best]);
      exchange(j, best, 0, first);
      exchange(j, best, first + width, work.a.columns);
      std::swap(order[j], order[best]);
    }
    if (largest == 0) {
      status = static_cast<int>(Status::singular);
    } else {
      divide(rows - j - 1, column + j + 1, column[j]);
    }
  }
  x.store(panel);
}

template <class T>
void gather_rows(const MatrixView& source, const MatrixView& order, const MatrixView& target) {
  for (Index i = 0; i < target.rows; ++i) {
    const Index origin = *order.at<int>(0, 0, i);
    T* row = target.at<T>(0, i);
    if (source.is_empty()) {
      std::fill_n(row, target.columns, T(0));
      row[origin] = 1;
    } else {
      const T* given = source.at<T>(0, origin);
      for (Index j = 0; j < target.columns; ++j) row[j] = given[j * source.column_stride];
    }
  }
}

template <class T>
void cholesky_panel(const MatrixView& a, const MatrixView& l, const MatrixView& status) {
  const Columns<T> x(a);
  for (Index j = 0; j < a.columns; ++j) {
    T* column = x[j];
    for (Index k = 0; k < j; ++k)
      add_multiple(a.rows - j, -conjugated(x[k][j]), x[k] + j, column + j);
    const Real<T> pivot = std::real(column[j]);
    const bool sound = pivot > 0 && std::isfinite(pivot);
    if (!sound) *status.at<int>(0) = static_cast<int>(Status::indefinite);
    const Real<T> root = sound ? std::sqrt(pivot) : 1, inverse = sound ? 1 / root : 0;
    std::fill_n(column, j, T(0));
    column[j] = root;
    for (Index i = j + 1; i < a.rows; ++i) column[i] *= inverse;
    std::fill(l.at<T>(0, j, a.columns), l.at<T>(0, j, a.rows), T(0));
  }
  x.store(l);
}

template <class T>
struct Reflector {
  Real<T> beta;
  T tau, inverse_tau;
};

/// Turns x into v. See kernels/reflector.h.
template <class T>
Reflector<T> make_reflector(Index n, T* x) {
  constexpr double negligible_square = sizeof(Real<T>) == 8 ? 0x1p-960 : 0x1p-96;
  const T alpha = x[0];
  const Real<T> tail = std::real(inner_product(n - 1, x + 1, x + 1)),
                square = std::norm(alpha) + tail;
  if (!(square >= negligible_square) || (tail == 0 && std::imag(alpha) == 0)) {
    std::fill_n(x, n, T(0));
    return {std::real(alpha), 0, 1};
  }
  const Real<T> beta = -std::copysign(std::sqrt(square), std::real(alpha));
  const T head = alpha - beta, scale = T(1) / head;
  x[0] = 1;
  for (Index i = 1; i < n; ++i) x[i] = times(x[i], scale);
  return {beta, -head / beta, -beta * scale};
}

template <class T>
void qr_panel(const MatrixView& a, const MatrixView& v, const MatrixView& s) {
  const Columns<T> x(a);
  for (Index j = 0; j < a.columns; ++j) {
    const Index length = a.rows - j;
    T* vector = x[j] + j;
    const Reflector<T> h = make_reflector(length, vector);
    for (Index i = 0; i < j; ++i) {
      *a.at<T>(0, i, j) = std::exchange(x[j][i], T(0));
      *s.at<T>(0, i, j) = inner_product(length, x[i] + j, vector);
    }
    *a.at<T>(0, j, j) = h.beta;
    *s.at<T>(0, j, j) = h.inverse_tau;
    for (Index k = j + 1; k < a.columns; ++k) {
      T* column = x[k] + j;
      add_multiple(length, -times(conjugated(h.tau), inner_product(length, vector, column)), vector,
                   column);
    }
  }
  x.store(v);
}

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

constexpr Leaves leaves{
    [](const Batch&) { return PanelSizes{.lu = 16, .cholesky = 16, .qr = 16, .qr_rows = 2048}; },
    [](const Batch& batch, const Elimination& work, Index first, Index width, Mailbox&) {
      visit_number(batch.dtype, [&]<class T>(T) { lu_panel<T>(work, first, width); });
    },
    [](const Batch& batch, const MatrixView& source, const MatrixView& order,
       const MatrixView& target) {
      visit_number(batch.dtype, [&]<class T>(T) { gather_rows<T>(source, order, target); });
    },
    [](const Batch&, Index) { return MatrixView::unbounded; },
    [](const Batch& batch, const MatrixView& a, const MatrixView& c) {
      blas::run(*batch.queue, {blas::Operation::triangular_solve, batch.dtype, a, {}, c});
    },
    [](const Batch& batch, const MatrixView& a, const MatrixView& l, const MatrixView& status) {
      visit_number(batch.dtype, [&]<class T>(T) { cholesky_panel<T>(a, l, status); });
    },
    [](const Batch& batch, const MatrixView& a, const MatrixView& v, const MatrixView& s,
       Mailbox&) { visit_number(batch.dtype, [&]<class T>(T) { qr_panel<T>(a, v, s); }); },
    [](const Batch& batch, const ReductionStep& step) {
      runtime::check_interrupt();
      visit_number(batch.dtype, [&]<class T>(T) {
        (step.hermitian ? tridiagonal_step<T> : bidiagonal_step<T>)(step);
      });
    },
    run_merge_phase};

}  // namespace
}  // namespace host

const Leaves& host_leaves() { return host::leaves; }

}  // namespace warploom::linalg::blocked
