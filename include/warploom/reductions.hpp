#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "warploom/array.hpp"
#include "warploom/axes.hpp"

// Reductions over any axes: `sum(x, {.axis = {0, 2}, .keepdims = true})`. The element-wise
// expression that one consumes runs inside its kernel.

namespace warploom {

/// A bool that no number can initialise. Else `sum(x, {0, 1})` would mean axis 0 with `keepdims`;
/// the sum over two axes is `sum(x, {.axis = {0, 1}})`.
class KeepDims {
 public:
  template <std::convertible_to<bool> T>
    requires(std::same_as<T, bool> || !std::is_arithmetic_v<T>)
  constexpr KeepDims(T keep) noexcept : keep_(keep) {}
  constexpr KeepDims() = default;

  template <std::integral T>
  constexpr KeepDims& operator=(T keep) noexcept {
    keep_ = keep != 0;
    return *this;
  }
  constexpr operator bool() const noexcept { return keep_; }

 private:
  bool keep_ = false;
};

struct ReduceOptions {
  Axes axis = {};
  KeepDims keepdims = false;  ///< reduced axes stay, with extent 1
};

struct SumOptions {
  Axes axis = {};
  KeepDims keepdims = false;
  /// What x is converted to first, and the result's dtype. By default it is x's, but i64 or u64 for
  /// integers and booleans.
  std::optional<DType> dtype = {};
};

struct VarianceOptions {
  Axes axis = {};
  KeepDims keepdims = false;
  double correction = 0;  ///< the divisor is the count less this: 1 for a sample's variance
};

/// Combined in a tree, in an order fixed by the layout and the device; in f32 for f16 and bf16.
WARPLOOM_API Array sum(Array x, const SumOptions& options = {});
/// The same. No step of a floating product overflows or underflows, so a zero among finite factors
/// gives zero.
WARPLOOM_API Array prod(Array x, const SumOptions& options = {});

/// The extreme value, or NaN if there is one. Throws ValueError over no elements.
WARPLOOM_API Array min(Array x, const ReduceOptions& options = {});
WARPLOOM_API Array max(Array x, const ReduceOptions& options = {});
/// The first position of that value, as i64, counted in row-major order over the reduced axes.
WARPLOOM_API Array argmin(Array x, const ReduceOptions& options = {});
WARPLOOM_API Array argmax(Array x, const ReduceOptions& options = {});

/// The mean; NaN over no elements. It, `var` and `std` overflow or underflow only if their results
/// do.
WARPLOOM_API Array mean(Array x, const ReduceOptions& options = {});
/// The variance and its square root, from the deviations about the mean.
WARPLOOM_API Array var(Array x, const VarianceOptions& options = {});
WARPLOOM_API Array std(Array x, const VarianceOptions& options = {});

/// exp(x) over its sum along these axes, or all; and the logarithm of that. Neither overflows, and
/// 16-bit values are rounded only at the end.
WARPLOOM_API Array softmax(Array x, const Axes& axis = {});
WARPLOOM_API Array log_softmax(Array x, const Axes& axis = {});
/// log(sum(exp(x))), likewise; -inf over no elements.
WARPLOOM_API Array logsumexp(Array x, const ReduceOptions& options = {});

/// Whether any or all elements are not zero, and how many are, as i64.
WARPLOOM_API Array any(Array x, const ReduceOptions& options = {});
WARPLOOM_API Array all(Array x, const ReduceOptions& options = {});
WARPLOOM_API Array count_nonzero(Array x, const ReduceOptions& options = {});

}  // namespace warploom
