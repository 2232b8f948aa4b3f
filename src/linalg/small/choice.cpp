#include "linalg/small/choice.hpp"

#include <algorithm>
#include <cmath>

#include "core/dtypes.hpp"
#include "linalg/small/plan.hpp"
#include "runtime/queue.hpp"

namespace warploom::linalg::small {
namespace {

/// The orders at which the two families take about the same time.
struct Crossover {
  Routine routine;
  int on_gpu;         ///< an H200, in f32
  int on_cpu_alone;   ///< AVX2, in f64, with one member
  int on_cpu_filled;  ///< the same, with a member for each lane
};

/// In the order of Method. A GPU's exponential stays on the chip wherever it fits.
constexpr Crossover crossovers[] = {
    {Routine::determinant, 116, 88, 128}, {Routine::solve, 80, 48, 96},
    {Routine::cholesky, 160, 32, 64},     {Routine::qr, 116, 52, 96},
    {Routine::eigh, 96, 48, 128},         {Routine::svd, 100, 36, 96},
    {Routine::expm, 128, 56, 96}};

constexpr Index always_on_chip = 32, most_on_chip = 128;

}  // namespace

bool suits(const runtime::Capabilities& device, Method method, DType dtype, const Shape& shape) {
  const Index count = shape[0], longer = std::max(shape[1], shape[2]);
  const bool on_cpu = device.backend == Backend::cpu;
  if (longer <= always_on_chip) return true;
  if (device.max_loop_turns > 0) return false;
  if (method == Method::eig) return on_cpu || longer <= most_on_chip;

  // A narrow matrix counts as the square one with as much work, if others hide its latency.
  const auto shorter = static_cast<double>(std::min(shape[1], shape[2]));
  const double order = std::cbrt(static_cast<double>(longer) * shorter * shorter) - 0.5;
  const Crossover& crossover = crossovers[static_cast<int>(method)];
  if (on_cpu) {
    const bool fills_lanes = count * static_cast<Index>(item_size(real_dtype(dtype))) >= 32;
    return longer <= 256 &&
           order < (fills_lanes ? crossover.on_cpu_filled : crossover.on_cpu_alone);
  }
  if (longer > (count >= 64 ? 1024 : most_on_chip)) return false;
  // Fewer wide matrices fit on the chip at once.
  const double share = item_size(dtype) == 4 ? 1 : item_size(dtype) == 8 ? 0.8 : 0.6;
  if (order >= std::min<double>(share * crossover.on_gpu, most_on_chip)) return false;
  const bool is_turned = method == Method::svd && shape[1] < shape[2];
  const Problem problem{.routine = crossover.routine,
                        .dtype = dtype,
                        .rows = static_cast<int>(shape[is_turned ? 2 : 1]),
                        .columns = static_cast<int>(shape[is_turned ? 1 : 2]),
                        .extra = static_cast<int>(shorter)};
  return plan_for(device, problem).placement != Placement::global;
}

bool suits(Method method, const Array& a) {
  return suits(runtime::queue_of(a.device()).capabilities(), method, a.dtype(), a.shape());
}

bool is_tiny_on_cpu(const Array& a) {
  return runtime::queue_of(a.device()).is_cpu() &&
         std::max(a.shape()[a.ndim() - 2], a.shape().back()) <= greatest_tiny_order;
}

bool has_interleaved_members(const Array& x, int axes) {
  const Strides strides = x.strides();
  for (int axis = 0; axis < x.ndim() - axes; ++axis) {
    if (strides[axis] == 1 && x.shape()[axis] > 1) return true;
  }
  return false;
}

}  // namespace warploom::linalg::small
