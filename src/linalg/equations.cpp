#include "core/dtypes.hpp"
#include "linalg/methods.hpp"
#include "linalg/operands.hpp"
#include "linalg/scaling.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::linalg {
namespace {

Array status_of_triangle(const Array& a, const SolveTriangularOptions& options) {
  const int skipped = options.unit_diagonal ? 1 : 0;
  const Array is_wild =
      options.lower ? tril(!isfinite(a), {.k = -skipped}) : triu(!isfinite(a), {.k = skipped});
  Array status = status_where(any(is_wild, {.axis = {1, 2}}), Status::not_finite);
  if (options.unit_diagonal) return status;
  return where(status != 0, status,
               status_where(any(diagonal(a) == 0, {.axis = 1}), Status::singular));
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
  const Array& triangles = equations.a().matrices();
  const Array status = status_of_triangle(triangles, options);
  const blas::Matrix matrix(triangles,
                            {.structure = blas::Structure::triangular,
                             .triangle = options.lower ? Triangle::lower : Triangle::upper,
                             .unit_diagonal = options.unit_diagonal});
  Array x = copy(equations.b());
  blas::trsm(options.trans == Transpose::none        ? matrix
             : options.trans == Transpose::transpose ? matrix.transposed()
                                                     : matrix.adjoint(),
             x);
  equations.a().check(options.check, status);
  return equations.solution(options.check ? std::move(x) : unless_failed(std::move(x), status));
}

}  // namespace warploom::linalg
