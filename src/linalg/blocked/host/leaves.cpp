// The leaves on the CPU. A panel is factored in a copy whose columns are contiguous.

#include "linalg/blocked/leaves.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "blas/task.hpp"
#include "gemm/cpu/packing.hpp"
#include "gemm/cpu/scratch.hpp"
#include "linalg/blocked/host/merge.hpp"
#include "linalg/blocked/host/reduction.hpp"
#include "linalg/blocked/host/vectors.hpp"
#include "linalg/methods.hpp"

namespace warploom::linalg::blocked {
namespace host {
namespace {

using blas::host::visit_number;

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
    run_reduction_step,
    run_merge_phase};

}  // namespace
}  // namespace host

const Leaves& host_leaves() { return host::leaves; }

}  // namespace warploom::linalg::blocked
