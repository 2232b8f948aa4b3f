// Counts the bright spots in a noisy image, turned or not, and smooths a noisy step.

#include <cmath>
#include <cstdio>
#include <numbers>
#include <warploom/warploom.hpp>

namespace wl = warploom;
namespace ndimage = warploom::ndimage;

int main() try {
  const wl::Device device = wl::Device::best();
  constexpr wl::DType f32 = wl::DType::f32;
  const wl::Array wave =
      wl::square(wl::sin(wl::linspace(0, 4 * std::numbers::pi, 256, f32, device)));
  const wl::Array image =
      wave * wl::expand_dims(wave, 1) + wl::random::normal(1, {256, 256}, f32, device) / 4;

  // Both passes of the Gaussian and the threshold are one kernel.
  const wl::Array is_bright = ndimage::gaussian_filter(image, 4) > 0.5;
  const int spots = ndimage::label(is_bright).num_features.item<int>();
  const wl::Array turned = ndimage::rotate(is_bright, 30, {.spline = {.order = 0}});
  const int turned_spots = ndimage::label(turned).num_features.item<int>();

  // y[n] = 0.001 x[n] + 0.999 y[n - 1], with the line's chunks filtered side by side.
  const wl::Array b = wl::asarray(std::vector{0.001F}, device);
  const wl::Array a = wl::asarray(std::vector{1.0F, -0.999F}, device);
  const wl::Array step = 1 + wl::random::normal(2, {100000}, f32, device);
  const auto level = wl::signal::lfilter(b, a, step)[-1].item<double>();

  std::printf("On %s: %d spots, %d once turned, and a level of %.2f.\n", device.name().c_str(),
              spots, turned_spots, level);
  return spots == 16 && turned_spots == 16 && std::abs(level - 1) < 0.1 ? 0 : 1;
} catch (const wl::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
