// The cosine and sine transforms, as chains of transforms along one axis.

#include <algorithm>
#include <numbers>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "fft/arguments.hpp"
#include "fft/axis.hpp"
#include "fft/parts.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::fft {
namespace {

struct Cosine {
  bool is_sine, is_inverse;
};

Array of_real(std::string_view name, const Cosine& cosine, Array x,
              const std::vector<AxisLength>& axes, const CosineAxesOptions& options) {
  // The inverse of type 2 is type 3, and type 4 is its own.
  const bool is_backward = options.type != 4 && (options.type == 3) != cosine.is_inverse;
  const bool is_orthogonal = options.orthogonalize.value_or(options.norm == Norm::ortho);
  const double weight = is_backward ? std::numbers::sqrt2 : std::numbers::sqrt2 / 2;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const AxisLength& axis = axes[is_backward ? i : axes.size() - 1 - i];
    const double scale = scale_of(options.norm, cosine.is_inverse, 2 * axis.length);
    x = transform_axis(std::move(x), {.name = name,
                                      .kind = options.type == 4 ? Kind::cosine4 : Kind::cosine,
                                      .is_backward = is_backward,
                                      .is_sine = cosine.is_sine,
                                      .axis = axis.axis,
                                      .length = axis.length,
                                      .scale = is_backward ? scale : 2 * scale,
                                      .first_weight = is_orthogonal ? weight : 1,
                                      .has_other_axes = axes.size() > 1,
                                      .follows_axis = i > 0});
  }
  return x;
}

Array cosine_of_axes(std::string_view name, const Cosine& cosine, Array x,
                     const CosineAxesOptions& options) {
  if (options.type < 2 || options.type > 4) {
    fail("{}: type {} is not available; the types are 2, 3 and 4", name, options.type);
  }
  const std::vector<AxisLength> axes =
      checked_axes(name, x, options.s, options.axes, Halved::neither);
  const DType dtype = is_complex(x.dtype()) ? x.dtype() : precision_of(x);
  if (x.size() == 0) return transform_of_nothing(x, dtype, axes);
  x = prepared(std::move(x), dtype, axes);
  if (axes.empty()) return copy(std::move(x));
  if (!is_complex(dtype)) return of_real(name, cosine, std::move(x), axes, options);
  Array real_part = of_real(name, cosine, real(x), axes, options);
  return from_parts(std::move(real_part), of_real(name, cosine, imag(std::move(x)), axes, options),
                    dtype);
}

Array cosine_of_one(std::string_view name, const Cosine& cosine, Array x,
                    const CosineOptions& options) {
  const AxesOptions one = as_axes(options.n, options.axis, options.norm, name);
  return cosine_of_axes(name, cosine, std::move(x),
                        {options.type, one.s, one.axes, one.norm, options.orthogonalize});
}

}  // namespace

#define WARPLOOM_COSINE(name, is_sine, is_inverse)                                  \
  Array name(Array x, const CosineOptions& options) {                               \
    return cosine_of_one(#name, {is_sine, is_inverse}, std::move(x), options);      \
  }                                                                                 \
  Array name##n(Array x, const CosineAxesOptions& options) {                        \
    return cosine_of_axes(#name "n", {is_sine, is_inverse}, std::move(x), options); \
  }

WARPLOOM_COSINE(dct, false, false)
WARPLOOM_COSINE(idct, false, true)
WARPLOOM_COSINE(dst, true, false)
WARPLOOM_COSINE(idst, true, true)

#undef WARPLOOM_COSINE

}  // namespace warploom::fft
