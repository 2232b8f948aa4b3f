#include "filter/cascade.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <string>

#include "core/bounded_cache.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/kernel_key.hpp"
#include "runtime/support/fork.hpp"

namespace warploom::filter {
namespace {

constexpr int most_chunked_states = 32;
constexpr Index longest_chunk = 1 << 18, most_responses = 1 << 15;

/// What becomes of each unit state over some samples of zero, in a higher precision.
template <class Number>
class Transition {
 public:
  explicit Transition(const Cascade& cascade)
      : cascade_(cascade), size_(cascade.states()), columns_(size_ * size_) {
    for (int i = 0; i < size_; ++i) columns_[i * size_ + i] = 1;
    for (const std::complex<double> value : cascade.coefficients) {
      if constexpr (std::is_floating_point_v<Number>) {
        coefficients_.push_back(value.real());
      } else {
        coefficients_.emplace_back(value);
      }
    }
  }

  Index samples() const { return samples_; }

  /// By running the filter. Squaring would lose the digits that a state's passing growth cancels.
  void advance_to(Index samples) {
    for (; samples_ < samples; ++samples_) {
      for (int j = 0; j < size_; ++j) step(&columns_[j * size_], 0);
      if (samples_ % 64 == 0) drop_tiny(columns_);
    }
  }

  /// See `Chunking::responses`.
  std::vector<std::complex<double>> responses() const {
    std::vector<std::complex<double>> rows(size_ * samples_);
    std::vector<Number> state(size_);
    for (Index age = 0; age < samples_; ++age) {
      step(state.data(), age == 0 ? 1 : 0);
      if (age % 64 == 0) drop_tiny(state);
      for (int k = 0; k < size_; ++k)
        rows[(k + 1) * samples_ - 1 - age] = std::complex<double>(state[k]);
    }
    return rows;
  }

  void square() {
    std::vector<Number> product(columns_.size());
    for (int j = 0; j < size_; ++j) {
      for (int k = 0; k < size_; ++k) {
        for (int i = 0; i < size_; ++i) product[j * size_ + i] += at(i, k) * at(k, j);
      }
    }
    columns_ = std::move(product);
    samples_ *= 2;
    drop_tiny(columns_);
  }

  /// The factor by which it may enlarge a rounding error of a section's own state; NaN if an entry
  /// is too large for f32. Entries between sections only reflect the scale of their gains.
  double growth() const {
    long double largest = 0;
    for (int i = 0; i < size_; ++i) {
      for (int j = 0; j < size_; ++j) {
        if (!(std::abs(at(i, j)) < 1e37L)) return std::nan("");
        if (i / cascade_.order == j / cascade_.order)
          largest = std::max(largest, std::abs(at(i, j)));
      }
    }
    return static_cast<double>(largest);
  }

  void append_to(std::vector<std::complex<double>>& entries) const {
    for (int i = 0; i < size_; ++i) {
      for (int j = 0; j < size_; ++j) entries.emplace_back(at(i, j));
    }
  }

 private:
  const Number& at(int row, int column) const { return columns_[column * size_ + row]; }

  void step(Number* state, Number x) const {
    const int order = cascade_.order;
    const Number* b = coefficients_.data();
    for (int section = 0; section < cascade_.sections; ++section) {
      const Number y = state[0] + b[0] * x;
      for (int k = 1; k <= order; ++k) {
        state[k - 1] = (k < order ? state[k] : 0) + b[k] * x - b[order + k] * y;
      }
      x = y, state += order, b += 2 * order + 1;
    }
  }

  /// Subnormal numbers are slow.
  static void drop_tiny(std::vector<Number>& entries) {
    runtime::check_interrupt();
    for (Number& entry : entries) {
      if (std::abs(entry) < 1e-200L) entry = 0;
    }
  }

  const Cascade& cascade_;
  int size_;
  std::vector<Number> coefficients_, columns_;
  Index samples_ = 0;
};

/// A state's rounding error is amplified once by the filter if that runs through, but by M and then
/// the filter if it is cut. The errors of n steps add up to about the root of n, so M may be as
/// large. A filter that dies away meets this once its chunks are long enough.
template <class Number>
Chunking find_chunking(const Cascade& cascade, Index samples, Index wanted) {
  Transition<Number> chunk(cascade);
  for (Index length = wanted; length <= std::min(samples / 4, longest_chunk); length *= 2) {
    chunk.advance_to(length);
    if (std::isnan(chunk.growth())) break;
    Chunking found{length};
    Transition<Number> power = chunk;
    const double limit = std::sqrt(static_cast<double>(length));
    for (Index listed = length; power.samples() < samples && power.growth() <= limit;
         power.square()) {
      if (power.samples() != listed) continue;
      power.append_to(found.powers);
      listed *= scan_radix;
    }
    if (power.samples() < samples) continue;
    if (length * cascade.states() <= most_responses) found.responses = chunk.responses();
    return found;
  }
  return {};
}

}  // namespace

std::shared_ptr<const Chunking> chunking_for(const Cascade& cascade, Index samples, Index wanted) {
  using Shared = std::shared_ptr<const Chunking>;
  // Never destroyed: a global's destructor may call this.
  static auto* const recent =
      new BoundedCache<std::string, Shared, std::hash<std::string>, runtime::ForkSafeMutex>(64);
  samples = static_cast<Index>(std::bit_ceil<std::uint64_t>(samples));
  wanted = static_cast<Index>(std::bit_ceil<std::uint64_t>(wanted));
  runtime::KernelKey key("chunks");
  key.add(cascade.order)
      .add(samples)
      .add(wanted)
      .add(std::as_bytes(std::span(cascade.coefficients)));
  return recent->get(key.bytes(), [&] {
    if (cascade.states() > most_chunked_states) return std::make_shared<const Chunking>();
    const bool is_real =
        std::ranges::all_of(cascade.coefficients, [](auto value) { return value.imag() == 0; });
    return std::make_shared<const Chunking>(
        is_real ? find_chunking<long double>(cascade, samples, wanted)
                : find_chunking<std::complex<long double>>(cascade, samples, wanted));
  });
}

}  // namespace warploom::filter
