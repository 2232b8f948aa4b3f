#pragma once

#include <cstdint>
#include <optional>

#include "warploom/array.hpp"
#include "warploom/axes.hpp"

// Discrete Fourier, cosine and sine transforms, with the names and arguments of the Python array
// API standard and of scipy.fft. Any length takes O(n log n) time, and the other axes are a batch.
//
// They are lazy, and element-wise work before and after one runs inside it. They compute in f32 or
// f64, as x is stored; narrower floats in f32, and integers in the default floating dtype. They
// throw ValueError for an axis that is out of range or repeated, or a length below 1.

namespace warploom::fft {

/// Which of a transform and its inverse divides by the length. With `ortho`, each divides by its
/// root.
enum class Norm : std::uint8_t { backward, ortho, forward };

/// For one axis.
struct Options {
  /// The length of the transform, to which x is cut or padded with zeros. By default it is that of
  /// the axis, m; for `irfft` and `hfft`, 2 (m - 1).
  std::optional<std::int64_t> n = {};
  int axis = -1;
  Norm norm = Norm::backward;
};

/// For several axes.
struct AxesOptions {
  std::optional<Shape> s = {};  ///< the `n` of each axis; -1 is that of the axis
  /// By default the last two for a function whose name ends in 2; else as many of the last as `s`
  /// has, or all. Of a real transform, the last one listed is the one that is halved.
  Axes axes = {};
  Norm norm = Norm::backward;
};

/// Entry k is the sum of x[j] exp(-2 pi i j k / n); the inverse has the other sign.
WARPLOOM_API Array fft(Array x, const Options& options = {});
WARPLOOM_API Array ifft(Array x, const Options& options = {});
WARPLOOM_API Array fft2(Array x, const AxesOptions& options = {});
WARPLOOM_API Array ifft2(Array x, const AxesOptions& options = {});
WARPLOOM_API Array fftn(Array x, const AxesOptions& options = {});
WARPLOOM_API Array ifftn(Array x, const AxesOptions& options = {});

/// The first n / 2 + 1 entries of the transform of a real x; a complex one throws DTypeError. The
/// inverse ignores the imaginary parts of entries 0 and n / 2.
WARPLOOM_API Array rfft(Array x, const Options& options = {});
WARPLOOM_API Array irfft(Array x, const Options& options = {});
WARPLOOM_API Array rfft2(Array x, const AxesOptions& options = {});
WARPLOOM_API Array irfft2(Array x, const AxesOptions& options = {});
WARPLOOM_API Array rfftn(Array x, const AxesOptions& options = {});
WARPLOOM_API Array irfftn(Array x, const AxesOptions& options = {});

/// The real transform of a Hermitian signal, of which x is the first half; and its inverse.
WARPLOOM_API Array hfft(Array x, const Options& options = {});
WARPLOOM_API Array ihfft(Array x, const Options& options = {});
WARPLOOM_API Array hfft2(Array x, const AxesOptions& options = {});
WARPLOOM_API Array ihfft2(Array x, const AxesOptions& options = {});
WARPLOOM_API Array hfftn(Array x, const AxesOptions& options = {});
WARPLOOM_API Array ihfftn(Array x, const AxesOptions& options = {});

/// `Options` for a cosine or sine transform.
struct CosineOptions {
  int type = 2;  ///< 2, 3 or 4
  std::optional<std::int64_t> n = {};
  int axis = -1;
  Norm norm = Norm::backward;
  /// Weighs one coefficient so that the matrix is orthogonal up to a scale. By default, with
  /// `ortho`.
  std::optional<bool> orthogonalize = {};
};

/// `AxesOptions` for one.
struct CosineAxesOptions {
  int type = 2;
  std::optional<Shape> s = {};
  Axes axes = {};
  Norm norm = Norm::backward;
  std::optional<bool> orthogonalize = {};
};

/// As SciPy defines them: of type 2, entry k is twice the sum of x[j] cos(pi k (2j + 1) / 2n). The
/// two parts of a complex x are transformed apart.
WARPLOOM_API Array dct(Array x, const CosineOptions& options = {});
WARPLOOM_API Array idct(Array x, const CosineOptions& options = {});
WARPLOOM_API Array dctn(Array x, const CosineAxesOptions& options = {});
WARPLOOM_API Array idctn(Array x, const CosineAxesOptions& options = {});

/// The same with sines: of type 2, twice the sum of x[j] sin(pi (k + 1) (2j + 1) / 2n).
WARPLOOM_API Array dst(Array x, const CosineOptions& options = {});
WARPLOOM_API Array idst(Array x, const CosineOptions& options = {});
WARPLOOM_API Array dstn(Array x, const CosineAxesOptions& options = {});
WARPLOOM_API Array idstn(Array x, const CosineAxesOptions& options = {});

struct FrequencyOptions {
  double d = 1;  ///< the spacing of the samples
};

/// The frequency of each entry of `fft` or `rfft` of length n, in a real floating dtype.
WARPLOOM_API Array fftfreq(std::int64_t n, DType dtype, const Device& device,
                           const FrequencyOptions& options = {});
WARPLOOM_API Array rfftfreq(std::int64_t n, DType dtype, const Device& device,
                            const FrequencyOptions& options = {});

/// x with frequency zero moved to the middle of these axes, by default of all; and moved back.
WARPLOOM_API Array fftshift(const Array& x, const Axes& axes = {});
WARPLOOM_API Array ifftshift(const Array& x, const Axes& axes = {});

}  // namespace warploom::fft
