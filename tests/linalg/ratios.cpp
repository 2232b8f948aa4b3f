#include "linalg/ratios.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "linalg/operands.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::test {
namespace {

using linalg::adjoint;

Array widened(const Array& x) {
  return astype(x.to(Device::cpu()), is_complex(x.dtype()) ? DType::c128 : DType::f64);
}

/// (count, 1, 1): what takes each member's largest element near to 1.
Array units_of(const Array& x) {
  const Array largest = max(abs(widened(x)), {.axis = {1, 2}, .keepdims = true});
  return where(largest > 0, pow(2, clip(-round(log2(largest)), -1022, 1022)), 1);
}

Array one_norms(const Array& x) { return max(sum(abs(x), {.axis = 1}), {.axis = 1}); }

double longer_side(const Array& a) {
  return static_cast<double>(std::max(a.shape()[1], a.shape()[2]));
}

Verdict is_below_limit(std::string_view what, const Array& error, const Array& scale, DType dtype) {
  const Array errors = one_norms(error);
  const std::vector<double> ratios =
      where(errors == 0, 0, errors / (scale * (linalg::epsilon_of(dtype) / 2))).to_vector<double>();
  for (std::size_t member = 0; member < ratios.size(); ++member) {
    if (ratios[member] < 30) continue;
    return testing::AssertionFailure()
           << what << " of member " << member << " has the ratio " << ratios[member] << ", in "
           << dtype_info(dtype).name << " " << format_shape(error.shape());
  }
  return testing::AssertionSuccess();
}

/// `product` is scaled by `units_of(a)`.
Verdict restores(const Array& a, const Array& product) {
  const Array scaled = widened(a) * units_of(a);
  return is_below_limit("the residual", scaled - product, one_norms(scaled) * longer_side(a),
                        a.dtype());
}

Verdict holds(std::string_view what, const Array& condition) {
  if (all(condition).item<bool>()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is not so that " << what;
}

Verdict all_of(std::initializer_list<Verdict> verdicts) {
  const auto* const failed =
      std::ranges::find_if(verdicts, [](const Verdict& one) { return !one; });
  return failed == verdicts.end() ? testing::AssertionSuccess() : *failed;
}

Array as_rows(const Array& values) { return expand_dims(widened(values), 1); }

}  // namespace

Verdict has_orthonormal_columns(const Array& q) {
  const Array wide = widened(q);
  const Index n = q.shape()[2];
  return is_below_limit("the orthogonality",
                        matmul(adjoint(wide), wide) - eye(n, n, wide.dtype(), wide.device()),
                        full({}, longer_side(q), DType::f64, wide.device()), q.dtype());
}

Verdict is_lu_of(const Array& a, const linalg::LU& factors) {
  const Array p = widened(factors.p), l = widened(factors.l), u = widened(factors.u);
  return all_of({restores(a, matmul(p, matmul(l, u * units_of(a)))), has_orthonormal_columns(p),
                 holds("L is lower, with small elements", (tril(l) == l) & (abs(l) <= 1.5)),
                 holds("L has a unit diagonal", diagonal(l) == 1),
                 holds("U is upper", triu(u) == u)});
}

Verdict is_cholesky_of(const Array& a, const Array& l) {
  const Array wide = widened(l);
  return all_of({restores(a, matmul(wide * units_of(a), adjoint(wide))),
                 holds("L is lower", tril(wide) == wide),
                 holds("the diagonal is positive", diagonal(wide) == abs(diagonal(wide)))});
}

Verdict is_qr_of(const Array& a, const linalg::QR& factors) {
  const Array r = widened(factors.r);
  return all_of({restores(a, matmul(widened(factors.q), r * units_of(a))),
                 has_orthonormal_columns(factors.q), holds("R is upper", triu(r) == r),
                 holds("the diagonal is real", diagonal(r) == real(diagonal(r)))});
}

Verdict is_eigh_of(const Array& a, const linalg::Eigensystem& system) {
  const Array v = widened(system.eigenvectors), values = as_rows(system.eigenvalues) * units_of(a);
  return all_of({restores(a, matmul(v * values, adjoint(v))),
                 has_orthonormal_columns(system.eigenvectors),
                 holds("the values ascend", diff(values) >= 0)});
}

Verdict is_eig_of(const Array& a, const linalg::Eigensystem& system) {
  const Array v = widened(system.eigenvectors), values = as_rows(system.eigenvalues) * units_of(a);
  const Array scaled = astype(widened(a) * units_of(a), DType::c128);
  const Array sizes = one_norms(scaled) * longer_side(a);
  const Array traces =
      sum(expand_dims(diagonal(scaled), 1) - values, {.axis = 2, .keepdims = true});
  return all_of(
      {is_below_limit("the residual", matmul(scaled, v) - v * values, sizes, a.dtype()),
       is_below_limit("the trace", traces, sizes, a.dtype()),
       is_below_limit("the length", sum(square(abs(v)), {.axis = 1, .keepdims = true}) - 1,
                      full_like(sizes, longer_side(a)), a.dtype())});
}

Verdict is_svd_of(const Array& a, const linalg::SVD& factors) {
  const Slice leading{.stop = factors.s.shape()[1]};
  const Array s = as_rows(factors.s) * units_of(a);
  return all_of({restores(a, matmul(widened(factors.u)[{ellipsis, leading}] * s,
                                    widened(factors.vh)[{Slice{}, leading}])),
                 has_orthonormal_columns(factors.u), has_orthonormal_columns(adjoint(factors.vh)),
                 holds("the values descend", diff(s) <= 0), holds("none is negative", s >= 0)});
}

Verdict is_solution_of(const Array& a, const Array& b, const Array& x) {
  const Array left = widened(a) * units_of(a), right = widened(x) * units_of(x);
  return is_below_limit("the residual",
                        matmul(left, right) - widened(b) * (units_of(a) * units_of(x)),
                        one_norms(left) * one_norms(right) * longer_side(a), a.dtype());
}

Verdict is_inverse_of(const Array& a, const Array& x) {
  return is_solution_of(a, eye(a.shape()[1], a.shape()[1], a.dtype(), Device::cpu()), x);
}

Verdict agree(const Array& got, const Array& wanted, double size) {
  if (got.shape() != wanted.shape()) {
    return testing::AssertionFailure() << "the shape is " << format_shape(got.shape());
  }
  const Shape columns{got.shape()[0], -1, 1};
  const Array exact = reshape(widened(wanted), columns), units = units_of(exact);
  return is_below_limit("the difference", reshape(widened(got), columns) * units - exact * units,
                        one_norms(exact * units) * size, got.dtype());
}

}  // namespace warploom::test
