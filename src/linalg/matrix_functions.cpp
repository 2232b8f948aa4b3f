#include "core/dtypes.hpp"
#include "linalg/methods.hpp"
#include "linalg/operands.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::linalg {

Array det(const Array& x) {
  const Stack a = Stack::square("det", x);
  if (a.is_empty()) return a.zeros({}, a.dtype()) + 1;
  return a.unstacked(chosen::determinant(a.matrices()));
}

LogDeterminant slogdet(const Array& x) {
  const Stack a = Stack::square("slogdet", x);
  if (a.is_empty()) return {a.zeros({}, a.dtype()) + 1, a.zeros({}, real_dtype(a.dtype()))};
  LogDeterminant parts = chosen::log_determinant(a.matrices());
  return {a.unstacked(std::move(parts.sign)), a.unstacked(std::move(parts.logabsdet))};
}

Array expm(const Array& x, const Options& options) {
  const Stack a = Stack::square("expm", x);
  if (a.is_empty()) return a.identities(a.rows(), a.rows());
  const bool is_recorded = runtime::queue_of(x.device()).capture() != nullptr;
  Outcome exponential = chosen::expm(a.matrices(), options.check && !is_recorded);
  a.check(options.check, exponential.status);
  return a.unstacked(std::move(exponential.x));
}

Array matrix_power(const Array& x, std::int64_t n, const Options& options) {
  require_square("matrix_power", x);
  const Index order = x.shape().back();
  if (n == 0) return copy(broadcast_to(eye(order, order, x.dtype(), x.device()), x.shape()));
  if (n == 1) return copy(x);
  Array base = x;
  if (n < 0) {
    const Stack a("matrix_power", x);
    if (a.is_empty()) return a.identities(order, order);
    Outcome inverse = chosen::inverse(a.matrices());
    a.check(options.check, inverse.status);
    base = a.unstacked(std::move(inverse.x));
  }
  std::optional<Array> result;
  for (auto bits = n < 0 ? -static_cast<std::uint64_t>(n) : static_cast<std::uint64_t>(n);;) {
    if (bits % 2 == 1) result = result ? matmul(*result, base) : base;
    bits /= 2;
    if (bits == 0) return std::move(*result);
    base = matmul(base, base);
  }
}

Array trace(const Array& x, const TraceOptions& options) {
  require_matrices("trace", x);
  return sum(diagonal(x, options.offset), {.axis = -1, .dtype = options.dtype});
}

}  // namespace warploom::linalg
