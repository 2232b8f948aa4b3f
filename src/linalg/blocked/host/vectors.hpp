#pragma once

#include <algorithm>
#include <cmath>

#include "blas/host/loops.hpp"

// What the CPU's leaves do to contiguous vectors. The long loops are the BLAS's vectorised ones.

namespace warploom::linalg::blocked::host {

using blas::host::conjugated;
using blas::host::Real;
using blas::host::times;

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

}  // namespace warploom::linalg::blocked::host
