// What follows from the singular values that do not count as zero. The matrix is scaled first,
// since those values may overflow where these results do not.

#include <algorithm>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "linalg/methods.hpp"
#include "linalg/operands.hpp"
#include "linalg/scaling.hpp"
#include "linalg/small/choice.hpp"
#include "linalg/small/methods.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg {
namespace {

/// `rtol`, to broadcast against the singular values.
Operand tolerance_of(std::string_view operation, const Stack& a, const RankOptions& options) {
  if (!options.rtol) {
    return static_cast<double>(std::max(a.rows(), a.columns())) * epsilon_of(a.dtype());
  }
  if (!options.rtol->is_array()) return *options.rtol;
  const Array& given = options.rtol->array();
  runtime::require_same_device(operation, a.matrices().device(), given.device());
  if (broadcast_together(operation, a.batch(), given.shape()) != a.batch()) {
    fail("{}: a tolerance of shape {} does not broadcast to the batch {}", operation,
         format_shape(given.shape()), format_shape(a.batch()));
  }
  return reshape(broadcast_to(in_dtype(given, real_dtype(a.dtype())), a.batch()), {a.count(), 1});
}

struct Truncated : SingularFactors {
  Array is_kept;

  Array rank() const { return where(status != 0, -1, count_nonzero(is_kept, {.axis = 1})); }
  /// (count, k, 1): the reciprocals of the values that are kept, and else zeros.
  Array weights() const { return expand_dims(where(is_kept, reciprocal(s), 0), 2); }
};

Truncated truncated_svd(const Array& scaled, const Scaling& scaling, Vectors vectors,
                        Operand tolerance) {
  SingularFactors factors = chosen::svd(scaled, vectors);
  factors.status = scaling.status(std::move(factors.status));
  const Array largest = factors.s[{Slice{}, Slice{.stop = 1}}];
  Array is_kept = (factors.s > largest * std::move(tolerance)) & (factors.s > 0);
  return {std::move(factors), std::move(is_kept)};
}

}  // namespace

LeastSquares lstsq(const Array& a, const Array& b, const RankOptions& options) {
  const Equations equations("lstsq", a, b);
  const Stack& stack = equations.a();
  const Index count = stack.count(), m = stack.rows(), n = stack.columns();
  const Index sides = equations.b().shape()[2];
  const Operand tolerance = tolerance_of("lstsq", stack, options);
  Array x = zeros({count, n, sides}, stack.dtype(), a.device());
  Array rank = stack.zeros({}, DType::i64);
  Array s = stack.zeros({std::min(m, n)}, real_dtype(stack.dtype()));
  if (!stack.is_empty()) {
    const Array right = sides > 0 ? equations.b() : zeros({count, m, 1}, stack.dtype(), a.device());
    const Scaling of_a = Scaling::to_one(stack.matrices()), of_b = Scaling::to_one(right);
    const auto [r, c] = chosen::shortened(of_a.cleaned(stack.matrices()), of_b.applied(right));
    const Truncated svd = truncated_svd(r, of_a, Vectors::reduced, tolerance);
    stack.check(options.check, svd.status);
    if (sides > 0) {
      x = matmul(adjoint(*svd.vh), svd.weights() * matmul(adjoint(*svd.u), c));
      x = unless_failed(of_a.applied_over(std::move(x), of_b), svd.status);
      eval(x);
    }
    rank = stack.unstacked(svd.rank());
    s = stack.unstacked(unless_failed(of_a.undone(svd.s), svd.status));
  }
  const Array errors = square(abs(equations.b() - matmul(stack.matrices(), x)));
  Array residuals = squeeze(equations.unstacked(sum(errors, {.axis = 1, .keepdims = true})), -2);
  if (m <= n || (options.check && stack.batch().empty() && rank.item<Index>() < n)) {
    Shape none = residuals.shape();
    none.back() = 0;
    residuals = zeros(none, residuals.dtype(), a.device());
  }
  return {equations.solution(std::move(x)), std::move(residuals), std::move(rank), std::move(s)};
}

Array pinv(const Array& x, const RankOptions& options) {
  const Stack a("pinv", x);
  const Operand tolerance = tolerance_of("pinv", a, options);
  if (a.is_empty()) return a.zeros({a.columns(), a.rows()}, a.dtype());
  if (small::is_tiny_on_cpu(a.matrices())) {
    const small::TruncatedSVD svd = small::truncated_svd(a.matrices(), tolerance, true);
    a.check(options.check, svd.status);
    return a.unstacked(*svd.inverse);
  }
  const Scaling scaling = Scaling::to_one(a.matrices());
  const Truncated svd =
      truncated_svd(scaling.cleaned(a.matrices()), scaling, Vectors::reduced, tolerance);
  a.check(options.check, svd.status);
  Array inverse = matmul(adjoint(svd.weights() * *svd.vh), adjoint(*svd.u));
  return a.unstacked(unless_failed(scaling.applied(std::move(inverse)), svd.status));
}

Array matrix_rank(const Array& x, const RankOptions& options) {
  const Stack a("matrix_rank", x.ndim() == 1 ? expand_dims(x, 0) : x);
  const Operand tolerance = tolerance_of("matrix_rank", a, options);
  if (a.is_empty()) return a.zeros({}, DType::i64);
  if (small::is_tiny_on_cpu(a.matrices())) {
    const small::TruncatedSVD svd = small::truncated_svd(a.matrices(), tolerance, false);
    a.check(options.check, svd.status);
    return a.unstacked(astype(svd.rank, DType::i64));
  }
  const Scaling scaling = Scaling::to_one(a.matrices());
  const Truncated svd =
      truncated_svd(scaling.cleaned(a.matrices()), scaling, Vectors::none, tolerance);
  a.check(options.check, svd.status);
  return a.unstacked(svd.rank());
}

}  // namespace warploom::linalg
