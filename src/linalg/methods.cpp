#include "linalg/methods.hpp"

#include <numbers>

#include "core/dtypes.hpp"
#include "linalg/exponential.hpp"
#include "linalg/operands.hpp"
#include "linalg/scaling.hpp"
#include "linalg/small/choice.hpp"
#include "linalg/small/methods.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg::chosen {
namespace {

using small::Method;

Array queued(Array x) {
  eval(x);
  return x;
}

Array finished(Array x, const Array& status) { return queued(unless_failed(std::move(x), status)); }

std::optional<Array> finished_vectors(std::optional<Array> x, const Array& status) {
  return x ? std::optional(with_failures_filled(std::move(*x), status)) : std::nullopt;
}

/// The matrix that the lower triangle stands for.
Array mirrored(const Array& a) {
  const Array below = tril(a, {.k = -1});
  if (!is_complex(a.dtype())) return tril(a) + matrix_transpose(below);
  return below + adjoint(below) + tril(triu(real(a)));
}

/// The determinant is the product of `factors`, and of n times the scale, which is undone.
struct Pivots {
  Array factors;
  Scaling scaling;
};

Pivots pivots_of(const Array& a) {
  Scaling scaling = Scaling::mild(a);
  const PackedLU packed = blocked::lu(scaling.cleaned(a));
  Array sign = unless_failed(astype(expand_dims(packed.sign, 1), a.dtype()), scaling.status());
  return {concat({diagonal(packed.factors), std::move(sign)}, 1), std::move(scaling)};
}

}  // namespace

Checked<PackedLU> lu(const Array& a) {
  if (suits(Method::elimination, a)) return small::lu(a);
  const Scaling scaling = Scaling::mild(a);
  PackedLU packed = blocked::lu(scaling.cleaned(a));
  Array status = queued(scaling.status());
  packed.factors =
      finished(tril(packed.factors, {.k = -1}) + triu(scaling.undone(packed.factors)), status);
  return {std::move(packed), std::move(status)};
}

Array determinant(const Array& a) {
  if (suits(Method::elimination, a)) return small::determinant(a).value;
  const auto [factors, scaling] = pivots_of(a);
  // No step of a product overflows, so the scale goes in as factors of its own.
  const Array scale = in_dtype(scaling.inverse_factors(), a.dtype());
  return queued(prod(concat({factors, tile(scale, {1, a.shape()[1]})}, 1), {.axis = 1}));
}

LogDeterminant log_determinant(const Array& a) {
  if (small::is_tiny_on_cpu(a)) {
    const small::PolarDeterminant parts = small::polar_determinant(a);
    return {parts.sign, log(parts.modulus) + parts.exponent * std::numbers::ln2};
  }
  if (suits(Method::elimination, a)) {
    const small::Determinant parts = small::determinant(a);
    return {sign(parts.mantissa), log(abs(parts.mantissa)) + parts.exponent * std::numbers::ln2};
  }
  const auto [factors, scaling] = pivots_of(a);
  const Array of_scale = sum(log(scaling.inverse_factors()), {.axis = 1}) * a.shape()[1];
  return {sign(prod(sign(factors), {.axis = 1})), sum(log(abs(factors)), {.axis = 1}) + of_scale};
}

Outcome solve(const Array& a, const Array& b) {
  const bool has_many_sides = 2 * b.shape()[2] > a.shape()[1];
  if (suits(has_many_sides ? Method::inversion : Method::elimination, a)) return small::solve(a, b);
  const Scaling of_a = Scaling::mild(a), of_b = Scaling::mild(b);
  Outcome solved = blocked::solve(of_a.cleaned(a), of_b.applied(b));
  Array status = queued(of_a.status(std::move(solved.status)));
  return {finished(of_a.applied_over(std::move(solved.x), of_b), status), std::move(status)};
}

Outcome inverse(const Array& a) {
  if (suits(Method::inversion, a)) return small::inverse(a);
  const Scaling scaling = Scaling::mild(a);
  Outcome solved = blocked::inverse(scaling.cleaned(a));
  Array status = queued(scaling.status(std::move(solved.status)));
  return {finished(scaling.applied(std::move(solved.x)), status), std::move(status)};
}

Outcome cholesky(const Array& a) {
  if (suits(Method::cholesky, a)) return small::cholesky(a);
  Outcome factored = blocked::cholesky(a);
  return {with_failures_filled(std::move(factored.x), factored.status), std::move(factored.status)};
}

Checked<OrthogonalFactors> qr(const Array& a, Vectors vectors) {
  if (suits(Method::qr, a)) return small::qr(a, vectors);
  const Scaling scaling = Scaling::to_one(a);
  OrthogonalFactors factors = blocked::qr(scaling.cleaned(a), vectors);
  Array status = queued(scaling.status());
  return {{finished_vectors(std::move(factors.q), status),
           finished(scaling.undone(std::move(factors.r)), status)},
          std::move(status)};
}

TriangularProblem shortened(Array a, Array b) {
  if (a.shape()[1] <= a.shape()[2] || suits(Method::svd, a)) return {std::move(a), std::move(b)};
  return blocked::triangularize(std::move(a), std::move(b));
}

Spectrum eigh(const Array& a, bool with_vectors) {
  if (suits(Method::eigh, a)) return small::eigh(a, with_vectors);
  const Array whole = queued(mirrored(a));
  const Scaling scaling = Scaling::to_one(whole);
  Spectrum spectrum = blocked::eigh(scaling.cleaned(whole), with_vectors);
  Array status = queued(scaling.status(std::move(spectrum.status)));
  return {finished(scaling.undone(std::move(spectrum.values)), status),
          finished_vectors(std::move(spectrum.vectors), status), std::move(status)};
}

SingularFactors svd(const Array& a, Vectors vectors) {
  if (suits(Method::svd, a)) return small::svd(a, vectors);
  const bool is_wide = a.shape()[1] < a.shape()[2];
  const Scaling scaling = Scaling::to_one(a);
  SingularFactors factors =
      blocked::svd(scaling.cleaned(is_wide ? matrix_transpose(a) : a), vectors);
  if (is_wide && factors.u) {
    factors.vh = matrix_transpose(*std::exchange(factors.u, matrix_transpose(*factors.vh)));
  }
  Array status = queued(scaling.status(std::move(factors.status)));
  return {finished_vectors(std::move(factors.u), status),
          finished(scaling.undone(std::move(factors.s)), status),
          finished_vectors(std::move(factors.vh), status), std::move(status)};
}

Outcome expm(const Array& a, bool may_wait) {
  if (a.shape()[1] == 1 && small::is_tiny_on_cpu(a)) {
    // The product is NaN for an infinity too. The status is computed only if it is read.
    return {queued(exp(a + a * 0)),
            status_where(!isfinite(reshape(a, {a.shape()[0]})), Status::not_finite)};
  }
  if (suits(Method::expm, a)) return small::expm(a);
  Outcome outcome = exponential_by_products(a, may_wait);
  return {finished(std::move(outcome.x), outcome.status), std::move(outcome.status)};
}

GeneralSpectrum eig(const Array& a, bool with_vectors) {
  if (suits(Method::eig, a)) return small::eig(a, with_vectors);
  const GeneralSpectrum spectrum = small::eig(a.to(Device::cpu()), with_vectors);
  const auto back = [&](const Array& x) { return x.to(a.device()); };
  return {back(spectrum.values),
          with_vectors ? std::optional(back(*spectrum.vectors)) : std::nullopt,
          back(spectrum.status)};
}

}  // namespace warploom::linalg::chosen
