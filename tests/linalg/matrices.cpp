#include "linalg/matrices.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <random>

#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "linalg/operands.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/linalg.hpp"

namespace warploom::test {
namespace {

/// The first columns of a dense unitary matrix, which is a product of three reflections.
Array unitary_columns(Index rows, Index columns, DType dtype, std::uint64_t seed) {
  Array q = eye(rows, columns, dtype, Device::cpu());
  for (int turn = 0; turn < 3; ++turn) {
    const Array v = normal_matrices({rows, 1}, dtype, 3 * seed + turn);
    q = q - v * matmul(linalg::adjoint(v), q) * (2 / sum(square(abs(v))));
  }
  return q;
}

}  // namespace

Array normal_matrices(const Shape& shape, DType dtype, std::uint64_t seed) {
  std::mt19937_64 bits(seed);
  std::normal_distribution<double> normal;
  const auto count = static_cast<std::size_t>(element_count(shape));
  std::vector<double> parts(is_complex(dtype) ? 2 * count : count);
  for (double& part : parts) part = normal(bits);
  const DType wide = is_complex(dtype) ? DType::c128 : DType::f64;
  return astype(asarray(parts.data(), count, wide, shape, Device::cpu()), dtype);
}

Array test_matrices(Family family, Index rows, Index columns, DType dtype) {
  const Device cpu = Device::cpu();
  const DType wide = is_complex(dtype) ? DType::c128 : DType::f64;
  const bool is_hermitian = family == Family::hermitian || family == Family::definite;
  const bool is_regular = family == Family::regular || family == Family::definite;
  const Index k = std::min(rows, columns);
  const double epsilon = linalg::epsilon_of(dtype);
  const double least = is_regular ? 100 * epsilon * std::sqrt(k) : epsilon;

  const Array u = unitary_columns(rows, k, wide, 1);
  const Array vh = linalg::adjoint(is_hermitian ? u : unitary_columns(columns, k, wide, 2));
  const Array position = arange(k, DType::f64, cpu),
              fraction = position / std::max<Index>(k - 1, 1);
  const Array signs = family == Family::hermitian ? 1 - 2 * (position % 2) : ones_like(position);
  const auto with_values = [&](const Array& values) { return matmul(u * (values * signs), vh); };
  const auto grades = [&](Index n) {
    return pow(std::sqrt(least), linspace(1, 0, n, DType::f64, cpu));
  };

  Array random = normal_matrices({rows, columns}, wide);
  if (family == Family::definite)
    random = matmul(random, linalg::adjoint(random)) + eye(k, k, wide, cpu);
  const Array even = with_values(1 - 0.9 * fraction);
  const int reach = needs_f64(dtype) ? 1020 : 124;
  std::vector members{
      random,
      with_values(pow(least, fraction)),
      with_values(where(position == k - 1, least, ones_like(position))),
      with_values(1 + 2 * epsilon * position),
      eye(rows, columns, wide, cpu) * (1 + arange(columns, DType::f64, cpu) % 3),
      even * std::ldexp(1.0, reach),
      even * (std::ldexp(1.0, -reach) / epsilon),
      even * grades(columns) * expand_dims(grades(rows), 1),
  };
  if (!is_regular) {
    members.push_back(with_values(where(position < k / 2, 1 + fraction, 0)));
    members.push_back(ones({rows, columns}, wide, cpu));
    members.push_back(zeros({rows, columns}, wide, cpu));
  }
  Array all = stack(members);
  if (is_hermitian) all = all / 2 + linalg::adjoint(all) / 2;
  all = astype(all, dtype);
  eval(all);
  return all;
}

}  // namespace warploom::test
