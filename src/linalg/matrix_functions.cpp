#include <utility>

#include "core/dtypes.hpp"
#include "linalg/methods.hpp"
#include "linalg/operands.hpp"
#include "linalg/small/choice.hpp"
#include "linalg/small/methods.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::linalg {
namespace {

/// For the functions that keep any dtype.
bool suits_tiny_routines(const Array& x) {
  return x.size() > 0 && x.dtype() == working_dtype(x.dtype(), x.device()) &&
         small::is_tiny_on_cpu(x);
}

}  // namespace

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
  auto bits = n < 0 ? -static_cast<std::uint64_t>(n) : static_cast<std::uint64_t>(n);
  const bool is_tiny = suits_tiny_routines(base);
  if (is_tiny && order > 1 && bits > 1 && std::in_range<int>(bits)) {
    const Stack a("matrix_power", base);
    return a.unstacked(small::power(a.matrices(), static_cast<int>(bits)));
  }
  const auto product = [&](const Array& a, const Array& b) {
    return is_tiny && order == 1 ? a * b : matmul(a, b);
  };
  std::optional<Array> result;
  while (true) {
    if (bits % 2 == 1) result = result ? product(*result, base) : base;
    bits /= 2;
    if (bits == 0) return std::move(*result);
    base = product(base, base);
  }
}

Array trace(const Array& x, const TraceOptions& options) {
  require_matrices("trace", x);
  Array elements = diagonal(x, options.offset);
  const bool is_tiny = !options.dtype && elements.size() > 0 && suits_tiny_routines(x);
  if (is_tiny && elements.shape().back() == 1) return squeeze(elements, -1) + 0;
  if (is_tiny && !small::has_interleaved_members(x, 2)) {
    const Stack rows("trace", expand_dims(elements, -2));
    return rows.unstacked(small::row_sum(rows.matrices()));
  }
  return sum(std::move(elements), {.axis = -1, .dtype = options.dtype});
}

}  // namespace warploom::linalg
