#include <algorithm>

#include "core/dtypes.hpp"
#include "linalg/methods.hpp"
#include "linalg/operands.hpp"
#include "linalg/scaling.hpp"
#include "linalg/small/choice.hpp"
#include "linalg/small/methods.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::linalg {
namespace {

Spectrum hermitian_spectrum(const Stack& a, const EighOptions& options, bool with_vectors) {
  Spectrum spectrum = chosen::eigh(
      options.triangle == Triangle::upper ? adjoint(a.matrices()) : a.matrices(), with_vectors);
  a.check(options.check, spectrum.status);
  return spectrum;
}

DType complex_dtype_of(const Stack& a) { return needs_f64(a.dtype()) ? DType::c128 : DType::c64; }

}  // namespace

Array cholesky(const Array& x, const CholeskyOptions& options) {
  const Stack a = Stack::square("cholesky", x);
  if (a.is_empty()) return a.identities(a.rows(), a.rows());
  // If x = U^H U, its transpose is L L^H with L = U^T.
  Outcome factor = chosen::cholesky(options.upper ? matrix_transpose(a.matrices()) : a.matrices());
  a.check(options.check, factor.status);
  return a.unstacked(options.upper ? matrix_transpose(factor.x) : std::move(factor.x));
}

LU lu(const Array& x, const LUOptions& options) {
  const Stack a("lu", x);
  const Index m = a.rows(), n = a.columns(), k = std::min(m, n);
  const Array positions = arange(m, DType::i32, x.device());
  if (a.is_empty()) {
    return {options.p_indices ? a.zeros({m}, DType::i32) + positions : real(a.identities(m, m)),
            a.identities(m, k), a.identities(k, n)};
  }
  if (small::is_tiny_on_cpu(a.matrices())) {
    const Checked<LU> factors = small::three_factors(a.matrices(), options.p_indices);
    a.check(options.check, factors.status);
    return {a.unstacked(factors.p), a.unstacked(factors.l), a.unstacked(factors.u)};
  }
  const Checked<PackedLU> packed = chosen::lu(a.matrices());
  a.check(options.check, packed.status);
  const auto result = [&](Array y) {
    return a.unstacked(unless_failed(std::move(y), packed.status));
  };
  const Array below = tril(packed.factors[{ellipsis, Slice{.stop = k}}], {.k = -1});
  const Array matches = expand_dims(packed.rows, 1) == expand_dims(positions, 1);
  return {options.p_indices ? a.unstacked(astype(argsort(packed.rows), DType::i32))
                            : result(astype(matches, real_dtype(a.dtype()))),
          result(below + eye(m, k, a.dtype(), x.device())),
          result(triu(packed.factors[{Slice{}, Slice{.stop = k}}]))};
}

QR qr(const Array& x, const QROptions& options) {
  const Stack a("qr", x);
  const bool is_complete = options.mode == QRMode::complete, has_q = options.mode != QRMode::r;
  const Index m = a.rows(), n = a.columns(), k = is_complete ? m : std::min(m, n);
  if (a.is_empty()) return {a.identities(m, has_q ? k : 0), a.zeros({k, n}, a.dtype())};
  Checked<OrthogonalFactors> factors = chosen::qr(a.matrices(), is_complete ? Vectors::complete
                                                                : has_q     ? Vectors::reduced
                                                                            : Vectors::none);
  a.check(options.check, factors.status);
  if (k > n) factors.r = unless_failed(pad(factors.r, {{}, {.after = k - n}, {}}), factors.status);
  return {has_q ? a.unstacked(std::move(*factors.q)) : a.zeros({m, 0}, a.dtype()),
          a.unstacked(std::move(factors.r))};
}

Eigensystem eigh(const Array& x, const EighOptions& options) {
  const Stack a = Stack::square("eigh", x);
  const Index n = a.rows();
  if (a.is_empty()) return {a.zeros({n}, real_dtype(a.dtype())), a.identities(n, n)};
  Spectrum spectrum = hermitian_spectrum(a, options, true);
  return {a.unstacked(std::move(spectrum.values)), a.unstacked(std::move(*spectrum.vectors))};
}

Array eigvalsh(const Array& x, const EighOptions& options) {
  const Stack a = Stack::square("eigvalsh", x);
  if (a.is_empty()) return a.zeros({a.rows()}, real_dtype(a.dtype()));
  return a.unstacked(hermitian_spectrum(a, options, false).values);
}

Eigensystem eig(const Array& x, const Options& options) {
  const Stack a = Stack::square("eig", x);
  const Index n = a.rows();
  if (a.is_empty())
    return {a.zeros({n}, complex_dtype_of(a)), a.zeros({n, n}, complex_dtype_of(a))};
  GeneralSpectrum spectrum = chosen::eig(a.matrices(), true);
  a.check(options.check, spectrum.status);
  return {a.unstacked(std::move(spectrum.values)), a.unstacked(std::move(*spectrum.vectors))};
}

Array eigvals(const Array& x, const Options& options) {
  const Stack a = Stack::square("eigvals", x);
  if (a.is_empty()) return a.zeros({a.rows()}, complex_dtype_of(a));
  GeneralSpectrum spectrum = chosen::eig(a.matrices(), false);
  a.check(options.check, spectrum.status);
  return a.unstacked(std::move(spectrum.values));
}

SVD svd(const Array& x, const SVDOptions& options) {
  const Stack a("svd", x);
  const Index m = a.rows(), n = a.columns(), k = std::min(m, n);
  if (a.is_empty()) {
    return {a.identities(m, options.full_matrices ? m : k), a.zeros({k}, real_dtype(a.dtype())),
            a.identities(options.full_matrices ? n : k, n)};
  }
  SingularFactors factors =
      chosen::svd(a.matrices(), options.full_matrices ? Vectors::complete : Vectors::reduced);
  a.check(options.check, factors.status);
  return {a.unstacked(std::move(*factors.u)), a.unstacked(std::move(factors.s)),
          a.unstacked(std::move(*factors.vh))};
}

Array svdvals(const Array& x, const Options& options) {
  const Stack a("svdvals", x);
  if (a.is_empty()) return a.zeros({std::min(a.rows(), a.columns())}, real_dtype(a.dtype()));
  SingularFactors factors = chosen::svd(a.matrices(), Vectors::none);
  a.check(options.check, factors.status);
  return a.unstacked(std::move(factors.s));
}

}  // namespace warploom::linalg
