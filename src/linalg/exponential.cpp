// The method of small/kernels/expm.h, on matrix products.

#include "linalg/exponential.hpp"

#include <array>
#include <bit>
#include <climits>
#include <cmath>

#include "array/access.hpp"
#include "core/dtypes.hpp"
#include "linalg/scaling.hpp"
#include "linalg/small/kernels/taylor.h"
#include "runtime/block_limits.hpp"
#include "runtime/host_pass.hpp"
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

/// A matrix as the diagonal `ones`, of zeros and ones, plus `rest`. Both are row-major.
struct Split {
  Array rest, ones;
};

/// It waits for the largest number of squarings.
Split squared_by_products(Split x, const Array& squarings) {
  auto& [rest, ones] = x;
  const auto most = max(squarings).item<int>();
  for (int k = 0; k < most; ++k) {
    const Array is_wanted = squarings > k;
    rest = where(for_each_member(is_wanted, rest),
                 matmul(rest, rest) + rest * (expand_dims(ones, 1) + expand_dims(ones, 2)), rest);
    eval(rest);
    const Array is_small = expand_dims(is_wanted, 1) & (abs(diagonal(rest) + ones) < 0.5);
    const Array moved = where(is_small, ones, 0);
    ones = ones - moved;
    eval(moved, ones);
    diagonal(rest) += moved;
  }
  return x;
}

/// As one pass, so that each replay of a recording counts the squarings anew.
Split squared_on_cpu(runtime::Queue& queue, Split x, const Array& squarings) {
  const array::View rest = array::write(x.rest), ones = array::write(x.ones);
  runtime::run_host_pass(
      queue,
      [](runtime::Queue& /*cpu*/, const array::View& rest, const array::View& ones,
         const array::View& counts) {
        const Split given{array::adopt(rest, Device::cpu()), array::adopt(ones, Device::cpu())};
        const Split squared = squared_by_products(given, array::adopt(counts, Device::cpu()));
        assign(given.rest, squared.rest);
        assign(given.ones, squared.ones);
      },
      rest, ones, array::read(squarings));
  return x;
}

/// Launches enough steps for a norm of 2^32. One block does any more that a member needs.
Split squared_without_waiting(runtime::Queue& queue, const Split& x, const Array& squarings) {
  constexpr int shared_steps = 32;
  const Split odd{empty_like(x.rest), empty_like(x.ones)};
  const std::array views{array::write(x.rest), array::write(odd.rest), array::write(x.ones),
                         array::write(odd.ones), array::read(squarings)};
  const auto n = static_cast<int>(x.rest.shape()[1]);
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const int side = 1 << (std::bit_width<unsigned>(runtime::block_threads(device)) - 1) / 2;
    runtime::KernelSpec spec{.file = "linalg/kernels/squaring.cl", .entry = "square"};
    const runtime::Kernel& kernel =
        queue.kernel(spec.define("DTYPE", static_cast<Index>(x.rest.dtype())).define("SIDE", side));
    const auto tiles = static_cast<int>(ceil_div(n, 4 * side));
    for (int step = 0; step <= shared_steps; ++step) {
      const int parts = step < shared_steps ? tiles * tiles : 1;
      runtime::Arguments arguments;
      for (const array::View& view : views) arguments.add(*view.buffer);
      arguments.add(n).add(parts).add(step).add(step < shared_steps ? step + 1 : INT_MAX);
      queue.launch(kernel,
                   {.blocks = {squarings.size() * parts, 1, 1}, .threads = {side * side, 1, 1}},
                   arguments);
    }
  });
  const Array is_odd = squarings % 2 == 1;
  return {where(for_each_member(is_odd, x.rest), odd.rest, x.rest),
          where(for_each_member(is_odd, x.ones), odd.ones, x.ones)};
}

}  // namespace

Outcome exponential_by_products(const Array& a, bool may_wait) {
  runtime::Queue& queue = runtime::queue_of(a.device());
  const Scaling scaling = Scaling::to_one(a);
  const ScaledPowers powers = scaled_powers(a, scaling);
  Split x{copy(taylor_polynomial(powers.a, powers.square)),
          ones({a.shape()[0], a.shape()[1]}, real_dtype(a.dtype()), a.device())};
  x = queue.is_cpu() ? squared_on_cpu(queue, std::move(x), powers.squarings)
      : may_wait     ? squared_by_products(std::move(x), powers.squarings)
                     : squared_without_waiting(queue, x, powers.squarings);
  const Array identity = eye(a.shape()[1], a.shape()[1], x.ones.dtype(), a.device());
  return {std::move(x.rest) + identity * expand_dims(x.ones, 1), scaling.status()};
}

}  // namespace warploom::linalg
