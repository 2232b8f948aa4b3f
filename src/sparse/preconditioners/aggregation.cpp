#include "sparse/preconditioners/aggregation.hpp"

#include <algorithm>
#include <cmath>

#include "core/dtypes.hpp"
#include "sparse/assembly.hpp"
#include "sparse/passes/pass.hpp"
#include "sparse/products/product.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/blas.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/random.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {
namespace {

constexpr std::uint32_t root_key = 0xffffffff;

/// Leaves each key that of a root, or zero.
void find_roots(const Csr& a, const Array& strong, const Array& keys) {
  const Array nearby = zeros_like(keys);
  do {
    for (int round = 0; round < 2; ++round) {
      run_pass(Pass::spread_keys, a.rows(), {a.starts(), a.columns(), strong, keys, nearby});
      run_pass(Pass::choose_roots, a.rows(), {a.starts(), a.columns(), strong, nearby, keys});
    }
  } while (any((keys != 0) & (keys != root_key)).item<bool>());
}

/// The spectral radius of D^-1 A, by the power method.
double spectral_radius(const Csr& a, const RowMeasures& measures) {
  constexpr int steps = 8;
  Array x = astype((random::uniform(0x5eed, {a.rows()}, real_dtype(a.dtype()), a.device()) - 0.5) *
                       measures.shape,
                   a.dtype());
  Array last = x;
  for (int step = 0; step < steps; ++step) {
    last = stored(x);
    x = stored(measures.inverse * product(a, last));
  }
  const double growth = (blas::nrm2(x) / blas::nrm2(last)).item<double>();
  // The estimate comes from below.
  return growth > 1 ? std::min(1.05 * growth, 2.0) : 1.05;
}

Array smooth_shape(const Csr& a, bool may_be_scaled) {
  const DType real = real_dtype(a.dtype());
  if (may_be_scaled) {
    const Array roots = empty({a.rows()}, real, a.device()), votes = empty_like(roots);
    run_pass(Pass::find_roots_of_diagonal, a.dtype(), a.rows(),
             {a.starts(), a.columns(), a.values, roots});
    run_pass(Pass::vote_on_shape, a.dtype(), a.rows(),
             {a.starts(), a.columns(), a.values, roots, votes});
    if (sum(votes).item<double>() > 0) return roots;
  }
  return astype(asarray(std::vector{1.0F}, Device::cpu()), real).to(a.device());
}

}  // namespace

RowMeasures::RowMeasures(const Csr& a, bool may_be_scaled)
    : shape(smooth_shape(a, may_be_scaled)),
      inverse(empty({a.rows()}, a.dtype(), a.device())),
      weight(empty({a.rows()}, real_dtype(a.dtype()), a.device())) {
  run_pass(Pass::measure_rows, a.dtype(), a.rows(),
           {a.starts(), a.columns(), a.values, shape, has_shape(), inverse, weight});
}

Aggregates aggregates_of(const Csr& a, const RowMeasures& measures, int depth) {
  // Bilinear elements under anisotropy pull a quarter as hard across it as along it, which must
  // count as weak. The rows of coarse levels have more entries, of all sizes.
  const double threshold = depth == 0 ? 0.3 : 0.1;
  const Array strong = empty({a.pattern->entries()}, DType::u8, a.device());
  const Array keys = empty({a.rows()}, DType::u32, a.device());
  run_pass(Pass::mark_strong, a.dtype(), a.rows(),
           {a.starts(), a.columns(), a.values, measures.inverse, measures.weight, threshold, strong,
            keys});
  find_roots(a, strong, keys);

  const Array numbers = stored(cumulative_sum(keys != 0, {.dtype = DType::i32}));
  Array of_row = where(keys != 0, numbers - 1, -1), next = empty_like(of_row);
  for (int distance = 1; distance <= 2; ++distance) {
    run_pass(Pass::join_aggregates, a.dtype(), a.rows(),
             {a.starts(), a.columns(), a.values, strong, of_row, next});
    std::swap(of_row, next);
  }
  return {strong, of_row, numbers[a.rows() - 1].item<Index>()};
}

Csr prolongator_of(const Csr& a, const RowMeasures& measures, const Aggregates& aggregates,
                   bool smooths) {
  const double damping = smooths ? 4.0 / 3 / spectral_radius(a, measures) : 0;
  // The work on a row is quadratic in its length.
  const Index longest = smooths ? 200 : 0;
  const auto smooth = [&](bool fills, const Array& starts, const Array& columns,
                          const Array& values) {
    run_pass(
        Pass::smooth_prolongator, a.dtype(), a.rows(),
        {a.starts(), a.columns(), a.values, aggregates.strong, aggregates.of_row, measures.shape,
         measures.has_shape(), measures.inverse, damping, longest, fills, starts, columns, values});
  };
  Array starts = empty({a.rows()}, DType::i64, a.device());
  smooth(false, starts, empty({1}, DType::i32, a.device()), empty({1}, a.dtype(), a.device()));
  starts = stored(cumulative_sum(starts, {.include_initial = true}));
  const Array columns = empty({starts[a.rows()].item<Index>()}, DType::i32, a.device());
  const Array values = empty(columns.shape(), a.dtype(), a.device());
  smooth(true, starts, columns, values);
  return {std::make_shared<Pattern>(a.rows(), aggregates.count, starts, columns), values};
}

Csr dense_inverse_of(const Csr& a, Index fine_rows) {
  const Index n = a.rows();
  const double epsilon = std::ldexp(1.0, -dtype_info(real_dtype(a.dtype())).fraction_bits);
  const double noise =
      std::min(16 * epsilon * static_cast<double>(fine_rows), 4 * std::sqrt(epsilon));
  const Array original = stored(reshape(dense_of(a), {n * n}));
  Array inverse = copy(original), next = empty_like(original);
  for (Index k = 0; k < n; ++k) {
    run_pass(Pass::eliminate, a.dtype(), n * n, {n, k, noise, original, inverse, next});
    std::swap(inverse, next);
  }
  std::vector<Index> starts(n + 1);
  std::vector<std::int32_t> columns(n * n);
  for (Index row = 0; row <= n; ++row) starts[row] = row * n;
  for (Index at = 0; at < n * n; ++at) columns[at] = static_cast<std::int32_t>(at % n);
  return {
      std::make_shared<Pattern>(n, n, asarray(starts, a.device()), asarray(columns, a.device())),
      inverse};
}

}  // namespace warploom::sparse
