#include "runtime/f64_speed.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>

namespace warploom::runtime {
namespace {

// The compute capabilities with 32 or 64 f64 units in a multiprocessor, where the others have 2 or
// 4: "Arithmetic Instructions" in the CUDA C++ Programming Guide.
constexpr int generations_with_f64_units[] = {60, 70, 80, 90, 100};

// Models of those generations that are sold with f64 cut to about 1 TFLOP/s. They are known by name
// because OpenCL cannot be asked, and CUDA's answer may be that of the generation.
constexpr std::string_view models_with_f64_cut[] = {"H800", "H20"};

// Fast models report 2, and slow ones 32 or 64.
constexpr int largest_fast_ratio = 4;

// "NVIDIA H20-3e" is an H20, but "NVIDIA H200" is not.
bool is_model(std::string_view description, std::string_view model) {
  const std::size_t at = description.find(model);
  if (at == std::string_view::npos) return false;
  const std::string_view rest = description.substr(at + model.size());
  return rest.empty() || std::isdigit(static_cast<unsigned char>(rest[0])) == 0;
}

}  // namespace

bool has_fast_f64(const Capabilities& device) {
  for (const std::string_view model : models_with_f64_cut) {
    if (is_model(device.model, model)) return false;
  }
  if (device.f32_to_f64_ratio > 0) return device.f32_to_f64_ratio <= largest_fast_ratio;
  return std::ranges::count(generations_with_f64_units, device.compute_capability) != 0;
}

}  // namespace warploom::runtime
