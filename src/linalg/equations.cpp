#include "core/dtypes.hpp"
#include "linalg/methods.hpp"
#include "linalg/operands.hpp"
#include "linalg/scaling.hpp"
#include "linalg/small/choice.hpp"
#include "linalg/small/methods.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::linalg {
namespace {

Array status_of_triangle(const Array& a, const blas::Form& form) {
  const int skipped = form.unit_diagonal ? 1 : 0;
  const Array is_wild = form.triangle == Triangle::lower ? tril(!isfinite(a), {.k = -skipped})
                                                         : triu(!isfinite(a), {.k = skipped});
  Array status = status_where(any(is_wild, {.axis = {1, 2}}), Status::not_finite);
  if (form.unit_diagonal) return status;
  return where(status != 0, status,
               status_where(any(diagonal(a) == 0, {.axis = 1}), Status::singular));
}

Outcome substituted(const Array& a, const Array& b, const blas::Form& form) {
  if (suits(small::Method::elimination, a)) {
    return small::solve_triangular(a, b, form);
  }
  const Array x = copy(b);
  blas::trsm({a, form}, x);
  const Array status = status_of_triangle(a, form);
  eval(status);
  return {with_failures_filled(x, status), status};
}

}  // namespace

Array solve(const Array& a, const Array& b, const Options& options) {
  require_square("solve", a);
  const Equations equations("solve", a, b);
  if (equations.is_empty()) return equations.solution(zeros_like(equations.b()));
  Outcome solved = chosen::solve(equations.a().matrices(), equations.b());
  equations.a().check(options.check, solved.status);
  return equations.solution(std::move(solved.x));
}

Array inv(const Array& x, const Options& options) {
  const Stack a = Stack::square("inv", x);
  if (a.is_empty()) return a.identities(a.rows(), a.rows());
  Outcome inverse = chosen::inverse(a.matrices());
  a.check(options.check, inverse.status);
  return a.unstacked(std::move(inverse.x));
}

Array solve_triangular(const Array& a, const Array& b, const SolveTriangularOptions& options) {
  require_square("solve_triangular", a);
  const Equations equations("solve_triangular", a, b);
  if (equations.is_empty()) return equations.solution(zeros_like(equations.b()));
  const Array& given = equations.a().matrices();
  const bool is_turned = options.trans != Transpose::none;
  const Array matrices = !is_turned                            ? given
                         : options.trans == Transpose::adjoint ? adjoint(given)
                                                               : matrix_transpose(given);
  Outcome solved =
      substituted(matrices, equations.b(),
                  {.structure = blas::Structure::triangular,
                   .triangle = options.lower != is_turned ? Triangle::lower : Triangle::upper,
                   .unit_diagonal = options.unit_diagonal});
  equations.a().check(options.check, solved.status);
  return equations.solution(std::move(solved.x));
}

}  // namespace warploom::linalg
