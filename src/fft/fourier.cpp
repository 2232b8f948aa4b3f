// The Fourier transforms, as chains of transforms along one axis.

#include <algorithm>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "fft/arguments.hpp"
#include "fft/axis.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"

namespace warploom::fft {
namespace {

struct Fourier {
  Halved halved;
  bool is_backward;
  bool is_hermitian = false;  ///< the other direction's transform, with the spectrum conjugated
};

constexpr Fourier to_spectrum{Halved::neither, false}, from_spectrum{Halved::neither, true};
constexpr Fourier to_half{Halved::result, false}, from_half{Halved::source, true};
constexpr Fourier to_hermitian{Halved::result, false, true},
    from_hermitian{Halved::source, true, true};

/// In the forward order: the real axis, and then the others from the last. A GPU takes the array's
/// last two axes at once if a matrix fits on the chip.
std::vector<AxisTransform> forward_chain(std::string_view name, const Fourier& fourier,
                                         const Array& x, std::vector<AxisLength> axes, Norm norm) {
  const bool is_real = fourier.halved != Halved::neither;
  std::ranges::reverse(axes);
  std::ranges::sort(axes.begin() + (is_real ? 1 : 0), axes.end(), std::greater(),
                    &AxisLength::axis);
  const auto is_whole = [&](std::size_t i) {
    return axes[i].axis == x.ndim() - 1 - static_cast<int>(i) &&
           axes[i].length == x.shape()[axes[i].axis];
  };
  const bool has_matrix = !is_real && axes.size() > 1 && is_whole(0) && is_whole(1) &&
                          takes_matrix(runtime::queue_of(x.device()).capabilities(),
                                       precision_of(x), axes[1].length, axes[0].length);
  std::vector<AxisTransform> chain;
  for (std::size_t i = has_matrix ? 1 : 0; i < axes.size(); ++i) {
    const Kind kind = is_real && i == 0 ? Kind::real : Kind::complex;
    const bool is_matrix = has_matrix && i == 1;
    const Index gain = axes[i].length * (is_matrix ? axes[0].length : 1);
    if (gain == 1 && kind == Kind::complex) continue;
    chain.push_back({.name = name,
                     .kind = kind,
                     .is_backward = fourier.is_backward,
                     .axis = axes[i].axis,
                     .takes_next_axis = is_matrix,
                     .length = axes[i].length,
                     .scale = scale_of(norm, fourier.is_backward != fourier.is_hermitian, gain)});
  }
  return chain;
}

Array along_axes(std::string_view name, const Fourier& fourier, Array x,
                 const AxesOptions& options) {
  if (fourier.halved == Halved::result && is_complex(x.dtype())) {
    fail<DTypeError>("{}: x must be real, not {}; take its real part, or use the complex transform",
                     name, to_string(x.dtype()));
  }
  const std::vector<AxisLength> axes =
      checked_axes(name, x, options.s, options.axes, fourier.halved);
  const DType real = precision_of(x), complex = real == DType::f32 ? DType::c64 : DType::c128;
  if (x.size() == 0)
    return transform_of_nothing(x, fourier.halved == Halved::source ? real : complex, axes);
  x = prepared(std::move(x), fourier.halved == Halved::result ? real : complex, axes);
  std::vector<AxisTransform> chain = forward_chain(name, fourier, x, axes, options.norm);
  if (chain.empty()) return copy(std::move(x));
  if (fourier.is_backward) std::ranges::reverse(chain);
  if (fourier.is_hermitian && fourier.is_backward) x = conj(std::move(x));
  for (AxisTransform& link : chain) {
    link.has_other_axes = chain.size() > 1;
    link.follows_axis = &link != chain.data();
    x = transform_axis(std::move(x), link);
  }
  return fourier.is_hermitian && !fourier.is_backward ? conj(std::move(x)) : std::move(x);
}

Array along_one(std::string_view name, const Fourier& fourier, Array x, const Options& options) {
  return along_axes(name, fourier, std::move(x),
                    as_axes(options.n, options.axis, options.norm, name));
}

Array along_two(std::string_view name, const Fourier& fourier, Array x, AxesOptions options) {
  if (!options.axes.list()) options.axes = {-2, -1};
  return along_axes(name, fourier, std::move(x), options);
}

}  // namespace

#define WARPLOOM_FOURIER(name, fourier)                           \
  Array name(Array x, const Options& options) {                   \
    return along_one(#name, fourier, std::move(x), options);      \
  }                                                               \
  Array name##2(Array x, const AxesOptions& options) {            \
    return along_two(#name "2", fourier, std::move(x), options);  \
  }                                                               \
  Array name##n(Array x, const AxesOptions& options) {            \
    return along_axes(#name "n", fourier, std::move(x), options); \
  }

WARPLOOM_FOURIER(fft, to_spectrum)
WARPLOOM_FOURIER(ifft, from_spectrum)
WARPLOOM_FOURIER(rfft, to_half)
WARPLOOM_FOURIER(irfft, from_half)
WARPLOOM_FOURIER(hfft, from_hermitian)
WARPLOOM_FOURIER(ihfft, to_hermitian)

#undef WARPLOOM_FOURIER

}  // namespace warploom::fft
