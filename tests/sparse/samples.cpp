#include "sparse/samples.hpp"

#include <random>

namespace warploom::test {

void Entries::add(Index i, Index j, std::complex<double> value) {
  row.push_back(i);
  column.push_back(j);
  values.push_back(value);
}

sparse::Matrix Entries::on(const Device& device, DType dtype) const {
  const Device cpu = Device::cpu();
  return sparse::Matrix::coo(asarray(row, cpu), asarray(column, cpu),
                             array_of(values, dtype, device), {rows, columns});
}

Numbers Entries::times(const Numbers& x, Index width) const {
  Numbers y(rows * width);
  for (std::size_t at = 0; at < values.size(); ++at) {
    for (Index k = 0; k < width; ++k)
      y[row[at] * width + k] += values[at] * x[column[at] * width + k];
  }
  return y;
}

void Entries::scale_row(Index i, double factor, Numbers& b) {
  for (std::size_t at = 0; at < values.size(); ++at) values[at] *= row[at] == i ? factor : 1;
  b[i] *= factor;
}

std::map<std::pair<Index, Index>, std::complex<double>> Entries::summed() const {
  std::map<std::pair<Index, Index>, std::complex<double>> sums;
  for (std::size_t at = 0; at < values.size(); ++at) sums[{row[at], column[at]}] += values[at];
  return sums;
}

Numbers whole_numbers(Index count, DType dtype, unsigned seed) {
  std::minstd_rand bits(seed);
  const auto draw = [&] { return static_cast<double>(bits() % 7) - 3; };
  Numbers values(count);
  for (std::complex<double>& value : values)
    value = {draw(), dtype_info(dtype).is_complex() ? draw() : 0};
  return values;
}

Array array_of(const Numbers& values, const Shape& shape, DType dtype, const Device& device) {
  return astype(asarray(values, shape, Device::cpu()), dtype).to(device);
}

Entries grid_matrix(const Diffusion& problem) {
  const Index side = problem.side;
  Entries a{side * side, side * side};
  const auto coefficient = [&](Index i, Index j) {
    return (i * 4 / side + j * 4 / side) % 2 == 0 ? 1 : problem.jump;
  };
  for (Index at = 0; at < a.rows; ++at) {
    const Index i = at / side, j = at % side;
    double diagonal = 0;
    for (const auto& [di, dj] : {std::pair(-1, 0), {0, -1}, {0, 1}, {1, 0}}) {
      const bool is_inside = std::min(i + di, j + dj) >= 0 && std::max(i + di, j + dj) < side;
      const double own = coefficient(i, j), other = is_inside ? coefficient(i + di, j + dj) : own;
      const double link = 2 * own * other / (own + other) * (dj != 0 ? problem.anisotropy : 1) +
                          (di + dj < 0 ? problem.wind : 0);
      if (is_inside) a.add(at, at + di * side + dj, -std::polar(link, problem.twist * dj));
      if (is_inside || !problem.is_neumann) diagonal += link;
    }
    a.add(at, at, diagonal);
  }
  return a;
}

double true_residual(const Entries& a, const Numbers& b, const Array& x) {
  using Wide = std::complex<long double>;
  const Numbers solution = numbers_of(x);
  std::vector<Wide> r(b.begin(), b.end());
  long double of_b = 0, of_r = 0;
  for (const Wide& element : r) of_b += std::norm(element);
  for (std::size_t at = 0; at < a.values.size(); ++at) {
    r[a.row[at]] -= Wide(a.values[at]) * Wide(solution[a.column[at]]);
  }
  for (const Wide& element : r) of_r += std::norm(element);
  return static_cast<double>(std::sqrt(of_r / of_b));
}

std::vector<DType> sparse_dtypes(const Device& device) {
  const bool is_slow = device.info().backend == Backend::opencl && !device.info().is_gpu;
  if (!device.info().has_f64) return {DType::f32};
  if (is_slow) return {DType::f64};
  return {DType::f32, DType::f64, DType::c64, DType::c128};
}

}  // namespace warploom::test
