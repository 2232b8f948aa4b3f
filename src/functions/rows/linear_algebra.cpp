#include <string>

#include "functions/table.hpp"
#include "linalg/operands.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/linalg.hpp"

namespace warploom::by_name {
namespace {

using Results = std::vector<Array>;
using GivenOrder = std::variant<double, std::string>;
using Tolerance = std::optional<Operand>;

template <Array (*Function)(const Array&, const linalg::Options&)>
Array checked(const Array& x, bool check) {
  return Function(x, {.check = check});
}

linalg::NormOrder order_of(const GivenOrder& given) {
  const auto* name = std::get_if<std::string>(&given);
  if (name == nullptr) return std::get<double>(given);
  return *name == "nuc" ? linalg::NamedNorm::nuclear : linalg::NamedNorm::frobenius;
}

linalg::EighOptions eigh_options(const std::string& uplo, bool check) {
  return {.triangle = uplo == "U" ? linalg::Triangle::upper : linalg::Triangle::lower,
          .check = check};
}

linalg::Transpose transpose_of(const std::variant<int, std::string>& trans) {
  const auto* letter = std::get_if<std::string>(&trans);
  const auto number = letter != nullptr ? static_cast<int>(std::string_view("NTC").find(*letter))
                                        : std::get<int>(trans);
  if (number < 0 || number > 2) fail("solve_triangular: 'trans' is 0, 1 or 2, not {}", number);
  return static_cast<linalg::Transpose>(number);
}

Results lu_factors(const Array& a, bool permute_l, bool p_indices, bool check) {
  const linalg::LU factors = linalg::lu(a, {.p_indices = p_indices || permute_l, .check = check});
  if (!permute_l) return {factors.p, factors.l, factors.u};
  return {take_along_axis(factors.l, expand_dims(factors.p, -1), -2, IndexMode::clip), factors.u};
}

Results least_squares(const Array& a, const Array& b, std::optional<double> rcond, bool check) {
  // As in LAPACK, a negative one stands for the unit roundoff.
  if (rcond && *rcond < 0)
    rcond =
        linalg::epsilon_of(linalg::working_dtype(result_type(a.dtype(), b.dtype()), a.device())) /
        2;
  const linalg::LeastSquares fit =
      linalg::lstsq(a, b, {.rtol = rcond ? Tolerance(*rcond) : std::nullopt, .check = check});
  return {fit.x, fit.residuals, fit.rank, fit.s};
}

void add_decompositions(FunctionTable& table) {
  table.add(
      "linalg.cholesky(x, /, *, upper=False, check=True)",
      [](const Array& x, bool upper, bool check) { return linalg::cholesky(x, {upper, check}); },
      "L with x = L L^H, from the lower triangle; or U with x = U^H U, from the upper.");
  table.add("linalg.lu(a, permute_l=False, *, p_indices=False, check=True) -> tuple", lu_factors,
            "(P, L, U) with a = P L U, or (P L, U). With `p_indices`, a is the rows P of L U.");
  table.add(
      "linalg.qr(x, /, mode: 'reduced'|'complete'|'r' = 'reduced', *, check=True) -> QRResult(Q, "
      "R)",
      [](const Array& x, const std::string& mode, bool check) {
        using enum linalg::QRMode;
        linalg::QR factors = linalg::qr(x, {mode == "r"          ? r
                                            : mode == "complete" ? complete
                                                                 : reduced,
                                            check});
        return Results{std::move(factors.q), std::move(factors.r)};
      },
      "x = Q R, where Q has orthonormal columns, or none in mode 'r', and R is upper triangular.");
  table.add(
      "linalg.eigh(x, /, UPLO: 'L'|'U' = 'L', *, check=True) -> EighResult(eigenvalues, "
      "eigenvectors)",
      [](const Array& x, const std::string& uplo, bool check) {
        linalg::Eigensystem system = linalg::eigh(x, eigh_options(uplo, check));
        return Results{std::move(system.eigenvalues), std::move(system.eigenvectors)};
      },
      "The ascending eigenvalues of a Hermitian matrix, and orthonormal vectors in columns.");
  table.add(
      "linalg.eigvalsh(x, /, UPLO: 'L'|'U' = 'L', *, check=True)",
      [](const Array& x, const std::string& uplo, bool check) {
        return linalg::eigvalsh(x, eigh_options(uplo, check));
      },
      "The ascending eigenvalues of a Hermitian matrix, from one triangle.");
  table.add(
      "linalg.eig(x, /, *, check=True) -> EigResult(eigenvalues, eigenvectors)",
      [](const Array& x, bool check) {
        linalg::Eigensystem system = linalg::eig(x, {check});
        return Results{std::move(system.eigenvalues), std::move(system.eigenvectors)};
      },
      "The eigenvalues of a square matrix, and its right vectors in columns. Both are complex.");
  table.add("linalg.eigvals(x, /, *, check=True)", checked<linalg::eigvals>,
            "The eigenvalues of a square matrix, which are complex and in no order.");
  table.add(
      "linalg.svd(x, /, full_matrices=True, compute_uv=True, *, check=True) -> SVDResult(U, S, Vh)",
      [](const Array& x, bool full_matrices, bool compute_uv, bool check) {
        if (!compute_uv) {
          const Array none = zeros({0}, x.dtype(), x.device());
          return Results{none, linalg::svdvals(x, {check}), none};
        }
        linalg::SVD factors = linalg::svd(x, {full_matrices, check});
        return Results{std::move(factors.u), std::move(factors.s), std::move(factors.vh)};
      },
      "x = U diag(S) Vh, with S descending, and U and Vh orthonormal, or else empty.");
  table.add("linalg.svdvals(x, /, *, check=True)", checked<linalg::svdvals>,
            "The singular values, in descending order.");
}

void add_equations(FunctionTable& table) {
  table.add(
      "linalg.solve(x1, x2, /, *, check=True)",
      [](const Array& a, const Array& b, bool check) { return linalg::solve(a, b, {check}); },
      "x with x1 @ x = x2. x2 is a vector if it has one axis, and else a batch of matrices.");
  table.add("linalg.inv(x, /, *, check=True)", checked<linalg::inv>, "The inverse.");
  table.add(
      "linalg.solve_triangular(a, b, trans: 'N'|'T'|'C' = 0, lower=False, unit_diagonal=False, *, "
      "check=True)",
      [](const Array& a, const Array& b, const std::variant<int, std::string>& trans, bool lower,
         bool unit_diagonal, bool check) {
        return linalg::solve_triangular(a, b, {transpose_of(trans), lower, unit_diagonal, check});
      },
      "x with a x = b, from one triangle of a. `trans` 1 transposes a, and 2 conjugates it too.");
  table.add("linalg.lstsq(a, b, rcond=None, *, check=True) -> LstsqResult(x, residuals, rank, s)",
            least_squares,
            "The least-squares solution of least norm.\n\n"
            "Singular values up to `rcond` times the largest count as zero.");
  table.add(
      "linalg.pinv(x, /, rcond=None, *, rtol=None, check=True)",
      [](const Array& x, Tolerance rcond, Tolerance rtol, bool check) {
        if (rcond && rtol) fail("pinv: 'rcond' is another name for 'rtol'; give only one");
        return linalg::pinv(x, {rcond ? std::move(rcond) : std::move(rtol), check});
      },
      "The pseudo-inverse. Singular values up to `rtol` times the largest count as zero.");
  table.add(
      "linalg.matrix_rank(x, /, *, rtol=None, check=True)",
      [](const Array& x, Tolerance rtol, bool check) {
        return linalg::matrix_rank(x, {std::move(rtol), check});
      },
      "The number of singular values above `rtol` times the largest.");
}

void add_matrix_functions(FunctionTable& table) {
  table.add("linalg.det(x, /)", linalg::det, "The determinant.");
  table.add(
      "linalg.slogdet(x, /) -> SlogdetResult(sign, logabsdet)",
      [](const Array& x) {
        linalg::LogDeterminant parts = linalg::slogdet(x);
        return Results{std::move(parts.sign), std::move(parts.logabsdet)};
      },
      "The determinant's sign, and the logarithm of its modulus.");
  table.add("linalg.expm(x, /, *, check=True)", checked<linalg::expm>, "The matrix exponential.");
  table.add(
      "linalg.matrix_power(x, n, /, *, check=True)",
      [](const Array& x, std::int64_t n, bool check) {
        return linalg::matrix_power(x, n, {check});
      },
      "x @ x, n times over; of the inverse if n is negative.");
  table.add(
      "linalg.trace(x, /, *, offset=0, dtype=None)",
      [](const Array& x, std::int64_t offset, std::optional<DType> dtype) {
        return linalg::trace(x, {offset, dtype});
      },
      "The sum along a diagonal of the last two axes.");
  table.add("linalg.cross(x1, x2, /, *, axis=-1)", linalg::cross,
            "The cross product of vectors of three elements.");
  table.add("linalg.outer(x1, x2, /)", linalg::outer, "The matrix of x1[i] * x2[j].");
}

void add_norms(FunctionTable& table) {
  table.add(
      "linalg.vector_norm(x, /, *, axis=None, keepdims=False, ord=2)",
      [](Array x, const Axes& axis, bool keepdims, double ord) {
        return linalg::vector_norm(std::move(x), {axis, keepdims, ord});
      },
      "sum(abs(x) ** ord) ** (1 / ord) over some axes, without overflow on the way.");
  table.add(
      "linalg.matrix_norm(x, /, *, keepdims=False, ord: 'fro'|'nuc' = 'fro')",
      [](Array x, bool keepdims, const GivenOrder& ord) {
        return linalg::matrix_norm(std::move(x), {keepdims, order_of(ord)});
      },
      "A norm over the last two axes: 'fro', 'nuc', or 1, 2 or inf with either sign.");
  table.add(
      "linalg.norm(x, ord: 'fro'|'nuc' = None, axis=None, keepdims=False)",
      [](Array x, const std::optional<GivenOrder>& ord, const Axes& axis, bool keepdims) {
        return linalg::norm(std::move(x),
                            {ord ? std::optional(order_of(*ord)) : std::nullopt, axis, keepdims});
      },
      "A vector's norm along one axis, or a matrix's along two; by default, of all elements.");
  table.add(
      "linalg.cond(x, p: 'fro'|'nuc' = None)",
      [](const Array& x, const std::optional<GivenOrder>& p) {
        return linalg::cond(x, order_of(p.value_or(2.0)));
      },
      "The condition number in the norm of order p, by default 2.");
}

}  // namespace

void add_linear_algebra(FunctionTable& table) {
  add_decompositions(table);
  add_equations(table);
  add_matrix_functions(table);
  add_norms(table);
  for (const char* name : {"diagonal", "matmul", "matrix_transpose", "tensordot", "vecdot"}) {
    table.add_alias("linalg", name);
  }
}

}  // namespace warploom::by_name
