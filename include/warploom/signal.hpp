#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "warploom/array.hpp"

// Convolutions and recursive filters, as in scipy.signal, and the convolution of neural networks.
// They are lazy, and promote their arrays to one dtype.

namespace warploom {
namespace signal {

/// The part of a convolution that is kept.
enum class Mode : std::uint8_t {
  full,   ///< wherever the two overlap
  same,   ///< the middle of that, in the shape of the first
  valid,  ///< where one lies inside the other
};

enum class Method : std::uint8_t { automatic, direct, fft };

struct ConvolveOptions {
  Mode mode = Mode::full;
  Method method = Method::automatic;  ///< by default, the one whose estimated time is less
};

/// The convolution of two arrays of the same rank, which are not empty. Integers are exact, and
/// wrap: they go by FFT only if it cannot round wrongly, which the call may wait to find out.
WARPLOOM_API Array convolve(Array x, Array y, const ConvolveOptions& options = {});

/// The convolution of x with y reversed and conjugated.
WARPLOOM_API Array correlate(Array x, const Array& y, const ConvolveOptions& options = {});

struct FilterOptions {
  int axis = -1;
};

/// A filter's result, and the state from which it would go on.
struct Filtered {
  Array y, zf;
};

/// y with a[0] y[n] = sum of b[k] x[n - k] - sum over k > 0 of a[k] y[n - k], along an axis.
/// Integers become the default floating dtype. The call reads a and b, so it waits for them; they
/// may be on any device.
WARPLOOM_API Array lfilter(const Array& b, const Array& a, Array x,
                           const FilterOptions& options = {});

/// The same from the state zi of the transposed direct form II. It broadcasts to x's shape, with
/// one less than the longer of a and b along the axis.
WARPLOOM_API Filtered lfilter(const Array& b, const Array& a, Array x, const Array& zi,
                              const FilterOptions& options = {});

/// x through one second-order filter after another. Each row of `sos` is b0 b1 b2 1 a1 a2.
WARPLOOM_API Array sosfilt(const Array& sos, Array x, const FilterOptions& options = {});

/// The same from a state. zi has an axis of sections, and then x's shape with 2 along the axis.
WARPLOOM_API Filtered sosfilt(const Array& sos, Array x, const Array& zi,
                              const FilterOptions& options = {});

}  // namespace signal

/// Each pair is for the height and the width.
struct Conv2dOptions {
  std::array<std::int64_t, 2> stride{1, 1};
  std::array<std::int64_t, 2> padding{0, 0};  ///< zeros on both sides
  std::array<std::int64_t, 2> dilation{1, 1};
};

/// Images (N, C, H, W) under filters (K, C, R, S), which are not flipped, give (N, K, P, Q). N may
/// be any number of axes, or none. Dtypes, precision and the epilogue are those of `matmul`.
WARPLOOM_API Array conv2d(Array x, const Array& w, const Conv2dOptions& options = {});

}  // namespace warploom
