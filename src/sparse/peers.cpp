#include "sparse/peers.hpp"

#include <algorithm>
#include <cmath>

#include "core/fail.hpp"

namespace warploom::sparse {

std::vector<double> Peers::gather(const std::vector<double>& own) const {
  if (!all_gather_) return own;
  std::vector<double> all = all_gather_(own);
  if (all.empty() || all.size() % own.size() != 0) {
    fail(
        "solve: all_gather was given {} numbers, and returned {}; it must return those of every "
        "part",
        own.size(), all.size());
  }
  return all;
}

void Peers::sum(std::span<std::complex<double>> values) const {
  if (!exist()) return;
  std::vector<double> own;
  for (const std::complex<double> value : values)
    own.insert(own.end(), {value.real(), value.imag()});
  const std::vector<double> all = gather(own);
  std::ranges::fill(values, 0);
  for (std::size_t at = 0; at < all.size(); at += 2) {
    values[at / 2 % values.size()] += std::complex(all[at], all[at + 1]);
  }
}

std::complex<double> Peers::sum(std::complex<double> value) const {
  sum({&value, 1});
  return value;
}

double Peers::max(double value) const {
  for (const double other : gather({value}))
    value = other > value || std::isnan(other) ? other : value;
  return value;
}

double Peers::norm(double own) const {
  double whole = 0;
  for (const double part : gather({own})) whole = std::hypot(whole, part);
  return whole;
}

}  // namespace warploom::sparse
