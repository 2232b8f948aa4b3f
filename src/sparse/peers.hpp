#pragma once

#include <complex>
#include <functional>
#include <span>
#include <vector>

namespace warploom::sparse {

/// The processes that have the other rows of a system; usually there are none. Every process gets
/// the same bits from each call, and so takes the same path.
class Peers {
 public:
  using AllGather = std::function<std::vector<double>(const std::vector<double>&)>;

  Peers() = default;
  explicit Peers(AllGather all_gather) : all_gather_(std::move(all_gather)) {}

  bool exist() const { return static_cast<bool>(all_gather_); }
  void sum(std::span<std::complex<double>> values) const;
  std::complex<double> sum(std::complex<double> value) const;
  /// NaN if any is.
  double max(double value) const;
  bool any(bool value) const { return max(value ? 1 : 0) > 0; }
  /// The 2-norm of a whole vector, from that of this part.
  double norm(double own) const;

 private:
  std::vector<double> gather(const std::vector<double>& own) const;

  AllGather all_gather_;
};

}  // namespace warploom::sparse
