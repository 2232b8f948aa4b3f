// The draws of random::Generator. Like those of random.h they have the same bits on every device,
// but a Philox block is cut into parts: four of f32, or two of 64 bits. The element at a position
// is part `position % parts` of block `position / parts`. Where a thread has neighbouring elements,
// the compiler finds that they share the block.
#ifndef WL_ARRAY_GENERATOR_H
#define WL_ARRAY_GENERATOR_H

#include "array/kernels/random.h"

// Choices, since an array that is indexed by a variable would leave the registers.
WL_INLINE wl_u32 wl_low_word(const wl_philox_block* block, int pair) {
  const wl_u32 first = block->word[0], second = block->word[2];
  return pair ? second : first;
}
WL_INLINE wl_u32 wl_high_word(const wl_philox_block* block, int pair) {
  const wl_u32 first = block->word[1], second = block->word[3];
  return pair ? second : first;
}
WL_INLINE wl_u32 wl_word(const wl_philox_block* block, int part) {
  const wl_u32 low = wl_low_word(block, part >> 1), high = wl_high_word(block, part >> 1);
  return part & 1 ? high : low;
}

WL_INLINE wl_u64 wl_bits_of(const wl_philox_block* block, int part) {
  return wl_join_words(wl_low_word(block, part), wl_high_word(block, part));
}

// For a range below 2^32: its whole part times a 64-bit fraction, biased by less than 2^-32.
WL_INLINE wl_u64 wl_below_of(const wl_philox_block* block, int part, wl_u64 range) {
  const wl_u64 carry = (wl_u64)wl_low_word(block, part) * (wl_u32)range >> 32;
  return ((wl_u64)wl_high_word(block, part) * (wl_u32)range + carry) >> 32;
}

WL_INLINE wl_u64 wl_draw_bits_u64(WL_RANDOM_PARAMETERS) {
  const wl_philox_block block = wl_philox(position >> 1, stream, seed);
  return wl_bits_of(&block, (int)position & 1);
}

WL_INLINE wl_u64 wl_draw_below_u64(WL_RANDOM_PARAMETERS, wl_u64 range) {
  const wl_philox_block block = wl_philox(position >> 1, stream, seed);
  return wl_below_of(&block, (int)position & 1, range);
}

// For each real type, a part as a number in [0, 1), in (0, 1], and in (-1, 1). The last leaves the
// two lowest bits to `wl_quadrant`.

WL_INLINE float wl_below_one_f32(const wl_philox_block* block, int part) {
  return (float)(wl_i32)(wl_word(block, part) >> 8) * 0x1p-24f;
}
WL_INLINE float wl_above_zero_f32(const wl_philox_block* block, int part) {
  return (float)(wl_i32)(wl_word(block, part) >> 1 | 1u) * 0x1p-31f;
}
WL_INLINE float wl_centred_f32(const wl_philox_block* block, int part) {
  return (float)(wl_i32)((wl_word(block, part) & ~3u) | 2u) * 0x1p-31f;
}
WL_INLINE wl_u32 wl_quadrant_f32(const wl_philox_block* block, int part) {
  return wl_word(block, part);
}

// Shorter forms of normal.h's functions, as these take most of a draw's time.

// For u = 2^e (1 + t) in (0, 1], with log(1 + t) = t - t^2 p(t). The polynomial interpolates p at
// the eight Chebyshev points from sqrt(1/2) - 1 to sqrt(2) - 1, for a relative error of 6e-8.
WL_INLINE float wl_minus_log_f32(float u) {
  const float p[] = {0.49999997f, -0.3333367f,  0.25001147f, -0.1997205f,
                     0.16588488f, -0.14834787f, 0.14159647f, -0.087872654f};
  const wl_u32 shift = (wl_f32_bits(1.4142135f) - wl_f32_bits(u)) >> 23;
  const float t = wl_f32_from_bits(wl_f32_bits(u) + (shift << 23)) - 1;
  float sum = p[7];
  WL_UNROLL for (int k = 6; k >= 0; --k) sum = fma(sum, t, p[k]);
  return fma((float)(wl_i32)shift, 0.69314718f, fma(t * t, sum, -t));
}

// One step of third order from portable_rsqrt's guess, and then one of Newton's.
WL_INLINE float wl_root_f32(float x) {
  float y = wl_f32_from_bits(0x5f380000u - (wl_f32_bits(x) >> 1));
  const float error = fma(-(x * y), y, 1.0f);
  y = fma(y * error, fma(error, 0.375f, 0.5f), y);
  const float root = x * y;
  return fma(root * 0.5f, fma(-root, y, 1.0f), root);
}

#define WL_TYPE f32
#define WL_LITERAL(digits) digits##f
#define WL_WORD wl_u32
#define WL_FRACTION_BITS 23
#define WL_EXPONENT_BIAS 127
#define WL_PART_BITS 2
#define WL_SINE_TERMS 5
#define WL_EXP_TERMS 8
#define WL_LOG_TERMS 7
#include "array/kernels/generator_real.h"

#ifdef WL_NEEDS_F64

WL_INLINE double wl_below_one_f64(const wl_philox_block* block, int part) {
  return wl_fraction((wl_i32)(wl_high_word(block, part) >> 1),
                     wl_low_word(block, part) & 0xfffffc00u);
}
WL_INLINE double wl_above_zero_f64(const wl_philox_block* block, int part) {
  return wl_fraction((wl_i32)(wl_high_word(block, part) >> 1), wl_low_word(block, part) | 2u);
}
WL_INLINE double wl_centred_f64(const wl_philox_block* block, int part) {
  return wl_fraction((wl_i32)wl_high_word(block, part), (wl_low_word(block, part) & ~3u) | 2u);
}
WL_INLINE wl_u32 wl_quadrant_f64(const wl_philox_block* block, int part) {
  return wl_low_word(block, part);
}

WL_INLINE double wl_minus_log_f64(double u) { return fabs(wl_portable_log_f64(u)); }
WL_INLINE double wl_root_f64(double x) { return wl_portable_sqrt_f64(x); }

#define WL_TYPE f64
#define WL_LITERAL(digits) digits
#define WL_WORD wl_u64
#define WL_FRACTION_BITS 52
#define WL_EXPONENT_BIAS 1023
#define WL_PART_BITS 1
#define WL_SINE_TERMS 9
#define WL_EXP_TERMS 14
#define WL_LOG_TERMS 16
#include "array/kernels/generator_real.h"

#endif

#include "array/kernels/generator_gamma.h"

#endif
