// The method of small/kernels/expm.h, on matrix products.

#include "linalg/exponential.hpp"

#include <cmath>

#include "core/dtypes.hpp"
#include "linalg/scaling.hpp"
#include "linalg/small/kernels/taylor.h"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg {
namespace {

struct ScaledPowers {
  Array a, square;
  Array squarings;  ///< (count), in the real dtype
};

/// 2^e for an integer e. `pow` may be inexact, but the gap between two numbers is a power of two.
Array exact_power_of_two(Array e) {
  const DType dtype = e.dtype();
  const Array near = pow(2, std::move(e));
  const Array above = near * 1.5;
  return (nextafter(above, above * 2) - above) * (needs_f64(dtype) ? 0x1p52 : 0x1p23);
}

ScaledPowers scaled_powers(const Array& given, const Scaling& scaling) {
  const bool is_double = needs_f64(given.dtype());
  const Array unit = scaling.cleaned(given);
  eval(unit);
  // The floor stands for what the square of a badly scaled matrix loses to underflow.
  const Array norm = maximum(max(sum(abs(matmul(unit, unit)), {.axis = 1}), {.axis = 1}),
                             is_double ? 0x1p-1000 : 0x1p-110);
  const Array exponent = sum(round(log2(scaling.inverse_factors())), {.axis = 1});
  const Array squarings =
      maximum(ceil(log2(sqrt(norm) / WL_TAYLOR_REACH(is_double)) + exponent), 0);
  const Array half = floor(squarings / 2);
  const Array first = exact_power_of_two(-half), second = exact_power_of_two(half - squarings);
  eval(squarings, first, second);
  const Array is_finite = for_each_member(scaling.status() == 0, given);
  const Array a =
      where(is_finite, given * for_each_member(first, given) * for_each_member(second, given), 0);
  eval(a);
  return {a, matmul(a, a), squarings};
}

/// exp(a) - I.
Array taylor_polynomial(const Array& a, const Array& square) {
  const int degree = WL_TAYLOR_DEGREE(needs_f64(a.dtype()));
  const auto term = [](int k) { return k == 0 ? 0 : 1 / std::tgamma(k + 1); };
  const auto terms_from = [&](int k) {
    const Array identity = eye(a.shape()[1], a.shape()[1], a.dtype(), a.device());
    return square * term(k + 2) + a * term(k + 1) + identity * term(k);
  };
  const Array cube = matmul(square, a);
  Array result = cube * term(degree) + terms_from(degree - 3);
  for (int k = degree - 6; k >= 0; k -= 3) {
    result = matmul(cube, result) + terms_from(k);
    eval(result);
  }
  return result;
}

}  // namespace

Outcome exponential_by_products(const Array& a) {
  const Scaling scaling = Scaling::to_one(a);
  const ScaledPowers powers = scaled_powers(a, scaling);
  // The result is the diagonal `ones` plus `rest`.
  Array rest = taylor_polynomial(powers.a, powers.square);
  Array ones = full({a.shape()[0], a.shape()[1]}, 1, real_dtype(a.dtype()), a.device());
  const auto most = max(powers.squarings).item<int>();
  for (int k = 0; k < most; ++k) {
    const Array is_wanted = powers.squarings > k;
    const Array is_small = expand_dims(is_wanted, 1) & (abs(diagonal(rest) + ones) < 0.5);
    const Array moved = where(is_small, ones, 0);
    ones = ones - moved;
    eval(moved, ones);
    diagonal(rest) += moved;
    rest = where(for_each_member(is_wanted, rest),
                 matmul(rest, rest) + rest * (expand_dims(ones, 1) + expand_dims(ones, 2)), rest);
    eval(rest);
  }
  diagonal(rest) += ones;
  return {std::move(rest), scaling.status()};
}

}  // namespace warploom::linalg
