// The generator's draws on the CPU, a chunk at a time: first its Philox blocks, and then a loop
// over them for each step of kernels/generator.h, which the compiler vectorises.
#include <algorithm>

#include "array/cpu/host_functions.hpp"
#include "array/cpu/random.hpp"
#include "runtime/cpu/simd_targets.hpp"

namespace warploom::array::host {
#include "array/kernels/generator.h"
}

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "array/cpu/generator_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::array::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace host;

constexpr Index chunk_length = 256;
constexpr Index padded_chunk = chunk_length + block_padding;

struct PhiloxChunk {
  /// Computes the blocks of `counters`, on into their padding.
  [[gnu::noinline]] void fill(Index count, wl_u64 stream, wl_u64 seed);

  wl_philox_block operator[](Index i) const {
    return {{words[0][i], words[1][i], words[2][i], words[3][i]}};
  }

  wl_u64 counters[padded_chunk] = {};
  wl_u32 words[4][padded_chunk];
};

#if HWY_TARGET == HWY_SCALAR

void PhiloxChunk::fill(Index count, wl_u64 stream, wl_u64 seed) {
  for (Index i = 0; i < count; ++i) {
    const wl_philox_block block = wl_philox(counters[i], stream, seed);
    for (int word = 0; word < 4; ++word) words[word][i] = block.word[word];
  }
}

#else

// kernels/philox.h with each word in the low half of a 64-bit lane, where its products need no
// shuffle. Two sets of lanes hide the multiplier's latency.
void PhiloxChunk::fill(Index count, wl_u64 stream, wl_u64 seed) {
  const hn::ScalableTag<wl_u64> wide;
  const hn::Repartition<wl_u32, decltype(wide)> halves;
  const hn::Rebind<wl_u32, decltype(wide)> narrow;
  const auto lanes = static_cast<Index>(hn::Lanes(wide));
  for (Index i = 0; i < count; i += 2 * lanes) {
    hn::Vec<decltype(wide)> state[2][4];
    WARPLOOM_UNROLL for (int set = 0; set < 2; ++set) {
      state[set][0] = hn::LoadU(wide, counters + i + set * lanes);
      state[set][1] = hn::ShiftRight<32>(state[set][0]);
      state[set][2] = hn::Set(wide, stream);
      state[set][3] = hn::Set(wide, stream >> 32);
    }
    auto key_low = hn::Set(wide, seed);
    auto key_high = hn::Set(wide, seed >> 32);
    WARPLOOM_UNROLL for (int step = 0; step < 10; ++step) {
      WARPLOOM_UNROLL for (auto& word : state) {
        const auto first = hn::MulEven(hn::BitCast(halves, word[0]), hn::Set(halves, 0xD2511F53U));
        const auto second = hn::MulEven(hn::BitCast(halves, word[2]), hn::Set(halves, 0xCD9E8D57U));
        word[0] = hn::Xor(hn::ShiftRight<32>(second), hn::Xor(word[1], key_low));
        word[1] = second;
        word[2] = hn::Xor(hn::ShiftRight<32>(first), hn::Xor(word[3], key_high));
        word[3] = first;
      }
      key_low = hn::Add(key_low, hn::Set(wide, 0x9E3779B9U));
      key_high = hn::Add(key_high, hn::Set(wide, 0xBB67AE85U));
    }
    WARPLOOM_UNROLL for (int set = 0; set < 2; ++set) {
      WARPLOOM_UNROLL for (int word = 0; word < 4; ++word) {
        hn::StoreU(hn::TruncateTo(narrow, state[set][word]), narrow, words[word] + i + set * lanes);
      }
    }
  }
}

#endif

/// The arguments after the positions are the same for all elements.
wl_u64 setting(const void* const* arguments, int index) {
  return *static_cast<const wl_u64*>(arguments[index]);
}

template <auto Transform, class T, int... Setting>
[[gnu::flatten]] void draw_parts(void* result, const void* const* arguments, Index count) {
  constexpr int parts = sizeof(wl_philox_block) / sizeof(T);
  [[maybe_unused]] const wl_u64 settings[] = {0, setting(arguments, 2 + Setting)...};
  PhiloxChunk chunk;
  T values[padded_chunk * parts];
  for (Index start = 0; start < count; start += chunk_length) {
    const Index length = std::min(chunk_length, count - start);
    const wl_u64* const at = static_cast<const wl_u64*>(arguments[0]) + start;
    wl_u64 gaps = 0;
    for (Index i = 0; i < length; ++i) gaps |= at[i] - at[0] - i;
    const auto skipped = static_cast<Index>(at[0] % parts);
    const Index blocks = gaps == 0 ? ceil_div(skipped + length, parts) : length;
    for (Index i = 0; i < blocks; ++i) {
      chunk.counters[i] = gaps == 0 ? at[0] / parts + i : at[i] / parts;
    }
    chunk.fill(blocks, setting(arguments, 1), setting(arguments, 2));
    for (Index i = 0; i < blocks; ++i) {
      const wl_philox_block block = chunk[i];
      WARPLOOM_UNROLL for (int part = 0; part < parts; ++part) {
        values[i * parts + part] = Transform(&block, part, settings[Setting]...);
      }
    }
    T* const drawn = static_cast<T*>(result) + start;
    if (gaps == 0) {
      std::copy_n(values + skipped, length, drawn);
    } else {
      for (Index i = 0; i < length; ++i) drawn[i] = values[i * parts + at[i] % parts];
    }
  }
}

template <auto Transform32, auto Transform64>
constexpr std::array<BlockFunction, 2> draw_reals = {draw_parts<Transform32, float>,
                                                     draw_parts<Transform64, double>};

/// The first trials run in vector lanes, and the few elements that they do not accept one at a
/// time.
template <class T, auto Trial, auto Finish, auto Draw>
[[gnu::flatten]] void draw_gammas(void* result, const void* const* arguments, Index count) {
  constexpr bool is_f64 = sizeof(T) == 8;
  const wl_u64 stream = setting(arguments, 1);
  const wl_u64 seed = setting(arguments, 2);
  PhiloxChunk chunk;
  T values[chunk_length];
  T margins[chunk_length];
  for (Index start = 0; start < count; start += chunk_length) {
    const Index length = std::min(chunk_length, count - start);
    const wl_u64* const at = static_cast<const wl_u64*>(arguments[0]) + start;
    const T* const shapes = static_cast<const T*>(arguments[3]) + start;
    std::copy_n(at, length, chunk.counters);
    chunk.fill(length, stream, seed);
    for (Index i = 0; i < length; ++i) {
      const wl_philox_block block = chunk[i];
      if constexpr (is_f64) {
        values[i] = wl_trial_normal_f64(&block);
        margins[i] = wl_trial_uniform_f64(&block);
      } else {
        values[i] = wl_normal_of_f32(&block, 0);
        margins[i] = wl_exponential_of_f32(&block, 2);
      }
    }
    for (Index i = 0; i < length; ++i) {
      const auto trial = Trial(shapes[i], values[i], margins[i]);
      values[i] = trial.value;
      margins[i] = trial.margin;
    }
    if (!std::all_of(shapes, shapes + length, [](T a) { return a >= 1 && std::isfinite(a); })) {
      if constexpr (is_f64) {
        for (Index i = 0; i < length; ++i) chunk.counters[i] += WL_SPARE_BLOCK;
        chunk.fill(length, stream, seed);
      }
      for (Index i = 0; i < length; ++i) {
        const wl_philox_block spare = chunk[i];
        const T exponential = is_f64 ? wl_exponential_of_f64(&spare, 0) : margins[i];
        values[i] = Finish(values[i], exponential, shapes[i]);
      }
    }
    for (Index i = 0; i < length; ++i) {
      if (margins[i] < 0) values[i] = Draw(at[i], stream, seed, shapes[i]);
    }
    std::copy_n(values, length, static_cast<T*>(result) + start);
  }
}

GeneratorBlocks find_generator_blocks() {
  return {draw_parts<wl_bits_of, wl_u64>,
          draw_parts<wl_below_of, wl_u64, 1>,
          draw_reals<wl_below_one_f32, wl_below_one_f64>,
          draw_reals<wl_normal_of_f32, wl_normal_of_f64>,
          draw_reals<wl_exponential_of_f32, wl_exponential_of_f64>,
          {draw_gammas<float, wl_gamma_trial_f32, wl_finish_gamma_f32, wl_draw_gamma_f32>,
           draw_gammas<double, wl_squeezed_trial_f64, wl_finish_gamma_f64, wl_draw_gamma_f64>}};
}

}  // namespace
}  // namespace warploom::array::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::array {

HWY_EXPORT(find_generator_blocks);

GeneratorBlocks generator_blocks() { return HWY_DYNAMIC_DISPATCH(find_generator_blocks)(); }

}  // namespace warploom::array
#endif
