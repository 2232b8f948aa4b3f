#pragma once

#include <memory>
#include <optional>

#include "array/hooks.hpp"
#include "core/dtypes.hpp"
#include "fft/plan.hpp"
#include "runtime/buffer.hpp"

// What a back end is asked to do.

namespace warploom::fft {

/// The transform of one line.
struct Transform {
  std::shared_ptr<const Plan> plan;
  bool is_backward = false;
  bool is_sine = false;
  Index given = 1;          ///< the elements in a line of the source; zeros stand for the rest
  double scale = 1;         ///< of the result
  double first_weight = 1;  ///< of coefficient 0 of a cosine transform, or the last of a sine's

  Index source_length() const { return is_backward ? plan->spectrum_length() : plan->length; }
  Index result_length() const { return is_backward ? plan->length : plan->spectrum_length(); }
  DType source_dtype() const { return dtype_of_side(is_backward); }
  DType result_dtype() const { return dtype_of_side(!is_backward); }
  bool is_padded() const { return given < source_length(); }
  Index source_bytes() const { return given * static_cast<Index>(item_size(source_dtype())); }
  Index result_bytes() const {
    return result_length() * static_cast<Index>(item_size(result_dtype()));
  }
  bool keeps_form() const { return given == result_length() && source_dtype() == result_dtype(); }

 private:
  DType dtype_of_side(bool is_spectrum) const {
    const bool is_complex =
        plan->kind == Kind::complex || (plan->kind == Kind::real && is_spectrum);
    return is_complex ? plan->complex_dtype() : plan->precision;
  }
};

/// An array as lines: element i of line (o, n) is at offset + o outer + i along + n inner.
struct Lines {
  runtime::BufferPtr buffer;  ///< null behind a prologue
  DType dtype = DType::f32;
  Index offset = 0, outer = 0, along = 1, inner = 0;
};

/// A transform of many lines, or a forward and a backward one by the same plan.
struct Batch {
  Transform first;
  std::optional<Transform> second;
  Index outer = 1, inner = 1;   ///< the extents of the axes before and after
  bool has_other_axes = false;  ///< some of those are transformed too
  Lines source, target;
  bool owns_source = false;  ///< it may be left with any values
  /// These index the arrays as `hook_extents` says.
  const array::Prologue* prologue = nullptr;
  const array::Bridge* bridge = nullptr;
  const array::Epilogue* epilogue = nullptr;

  const Plan& plan() const { return *first.plan; }
  const Transform& last() const { return second ? *second : first; }
};

/// Long lines may change their length or dtype in place. They then go through the workspace in
/// waves of whole outer positions, each read before any of it is written. This gives the first
/// position of wave `turn`, in the order in which no wave overwrites a later one.
inline Index wave_start(const Transform& transform, Index outer, Index per_wave, Index turn) {
  const bool grows = transform.result_bytes() > transform.source_bytes();
  return (grows ? ceil_div(outer, per_wave) - 1 - turn : turn) * per_wave;
}

inline array::HookExtents hook_extents(Index outer, Index length, Index inner) {
  return inner == 1 ? array::HookExtents{1, outer, length}
                    : array::HookExtents{outer, length, inner};
}

}  // namespace warploom::fft
