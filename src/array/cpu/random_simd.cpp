#include <algorithm>
#include <utility>

#include "array/cpu/host_functions.hpp"
#include "array/cpu/random.hpp"
#include "runtime/cpu/simd_targets.hpp"

namespace warploom::array::host {
#include "array/kernels/generator.h"
}

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "array/cpu/random_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::array::HWY_NAMESPACE {
namespace {

#include "array/cpu/map.inc"

RandomBlocks find_random_blocks() {
  return {map_padded<host::wl_random_bits_u64>,    map_padded<host::wl_random_below_u64>,
          map_padded<host::wl_random_uniform_f32>, map_padded<host::wl_random_uniform_f64>,
          map_padded<host::wl_random_normal_f32>,  map_padded<host::wl_random_normal_f64>};
}

constexpr Index draws_in_chunk = 256;

/// The elements from position `first` on, with one Philox block for every `Parts` of them.
template <auto Draw, int Parts, class T, class... Settings>
[[gnu::always_inline]] inline void draw_run(T* result, std::uint64_t first, Index count,
                                            Settings... settings) {
  T chunk[draws_in_chunk + block_padding * Parts];
  const auto skipped = static_cast<Index>(first % Parts);
  const Index blocks = ceil_div(skipped + count, Parts);
  for (Index block = 0; block < blocks; ++block) {
    WL_UNROLL for (int part = 0; part < Parts; ++part) {
      chunk[block * Parts + part] = Draw(first / Parts + block, part, settings...);
    }
  }
  std::copy_n(chunk + skipped, count, result);
}

/// The arguments are the positions, and then settings that are the same for all elements.
template <auto Draw, int Parts, class T, std::size_t... Setting>
[[gnu::flatten]] void draw_shared(void* result, const void* const* arguments, Index count) {
  const auto* const positions = static_cast<const std::uint64_t*>(arguments[0]);
  const std::uint64_t settings[] = {*static_cast<const std::uint64_t*>(arguments[Setting])...};
  for (Index start = 0; start < count; start += draws_in_chunk) {
    const Index length = std::min(draws_in_chunk, count - start);
    const std::uint64_t* const at = positions + start;
    T* const drawn = static_cast<T*>(result) + start;
    std::uint64_t gaps = 0;
    for (Index i = 0; i < length; ++i) gaps |= at[i] - at[0] - i;
    if (gaps == 0) {
      draw_run<Draw, Parts>(drawn, at[0], length, settings[Setting - 1]...);
      continue;
    }
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < length; ++i) {
      drawn[i] = Draw(at[i] / Parts, static_cast<int>(at[i] % Parts), settings[Setting - 1]...);
    }
  }
}

template <auto Draw32, auto Draw64>
constexpr std::array<BlockFunction, 2> draw_reals = {draw_shared<Draw32, 4, float, 1, 2>,
                                                     draw_shared<Draw64, 2, double, 1, 2>};

/// The first trials run in vector lanes, and the few elements that they reject one at a time.
template <auto FirstTrial, auto Draw, class T>
[[gnu::flatten]] void draw_gammas(void* result, const void* const* arguments, Index count) {
  const auto* const positions = static_cast<const std::uint64_t*>(arguments[0]);
  const std::uint64_t stream = *static_cast<const std::uint64_t*>(arguments[1]);
  const std::uint64_t seed = *static_cast<const std::uint64_t*>(arguments[2]);
  const auto* const shapes = static_cast<const T*>(arguments[3]);
  for (Index start = 0; start < count; start += draws_in_chunk) {
    const Index length = std::min(draws_in_chunk, count - start);
    T chunk[draws_in_chunk];
    for (Index i = 0; i < length; ++i) {
      chunk[i] = FirstTrial(positions[start + i], stream, seed, shapes[start + i]);
    }
    for (Index i = 0; i < length; ++i) {
      static_cast<T*>(result)[start + i] =
          chunk[i] < 0 ? Draw(positions[start + i], stream, seed, shapes[start + i]) : chunk[i];
    }
  }
}

GeneratorBlocks find_generator_blocks() {
  using namespace host;
  return {draw_shared<wl_bits_part, 2, std::uint64_t, 1, 2>,
          draw_shared<wl_below_part, 2, std::uint64_t, 1, 2, 3>,
          draw_reals<wl_uniform_part_f32, wl_uniform_part_f64>,
          draw_reals<wl_normal_part_f32, wl_normal_part_f64>,
          draw_reals<wl_exponential_part_f32, wl_exponential_part_f64>,
          {draw_gammas<wl_first_gamma_trial_f32, wl_draw_gamma_f32, float>,
           draw_gammas<wl_first_gamma_trial_f64, wl_draw_gamma_f64, double>}};
}

}  // namespace
}  // namespace warploom::array::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::array {

HWY_EXPORT(find_random_blocks);
HWY_EXPORT(find_generator_blocks);

GeneratorBlocks generator_blocks() { return HWY_DYNAMIC_DISPATCH(find_generator_blocks)(); }

RandomBlocks random_blocks() { return HWY_DYNAMIC_DISPATCH(find_random_blocks)(); }

}  // namespace warploom::array
#endif
