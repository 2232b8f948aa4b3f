// The generator's draws for one real type. See generator.h.

// A choice that the CPU's compiler does not turn into a branch.
WL_INLINE WL_T WL_F(blend)(int condition, WL_T x, WL_T y) {
  const WL_WORD mask = (WL_WORD)0 - (WL_WORD)condition;
  return WL_PASTE(
      WL_T, _from_bits)((WL_PASTE(WL_T, _bits)(x) & mask) | (WL_PASTE(WL_T, _bits)(y) & ~mask));
}

// The sum over k below `terms` of x^k / (first + k step)!
WL_INLINE WL_T WL_F(taylor_sum)(WL_T x, int first, int step, int terms) {
  const WL_T inverse_factorial[] = {WL_LITERAL(1.0),
                                    WL_LITERAL(1.0),
                                    WL_LITERAL(0.5),
                                    WL_LITERAL(0.16666666666666666),
                                    WL_LITERAL(0.041666666666666664),
                                    WL_LITERAL(0.008333333333333333),
                                    WL_LITERAL(0.001388888888888889),
                                    WL_LITERAL(0.0001984126984126984),
                                    WL_LITERAL(2.48015873015873e-05),
                                    WL_LITERAL(2.7557319223985893e-06),
                                    WL_LITERAL(2.755731922398589e-07),
                                    WL_LITERAL(2.505210838544172e-08),
                                    WL_LITERAL(2.08767569878681e-09),
                                    WL_LITERAL(1.6059043836821613e-10),
                                    WL_LITERAL(1.1470745597729725e-11),
                                    WL_LITERAL(7.647163731819816e-13),
                                    WL_LITERAL(4.779477332387385e-14),
                                    WL_LITERAL(2.8114572543455206e-15)};
  WL_T sum = inverse_factorial[first + (terms - 1) * step];
  // With a bound that is not constant here, NVRTC would keep the loop, and the table in memory.
  WL_UNROLL for (int k = WL_EXP_TERMS - 2; k >= 0; --k) {
    if (k < terms - 1) sum = fma(sum, x, inverse_factorial[first + k * step]);
  }
  return sum;
}

// exp(-y) for y >= 0, as 2^-k exp(k log 2 - y); 0 where that is not a normal number.
WL_INLINE WL_T WL_F(portable_decay)(WL_T y) {
  const WL_T most = (WL_EXPONENT_BIAS - 2) * WL_LITERAL(0.6931471805599453);
  const WL_T bounded = WL_F(blend)(y < most, y, most);
  const wl_i32 k = (wl_i32)fma(bounded, WL_LITERAL(1.4426950408889634), (WL_T)0.5f);
  const WL_T rest = fma((WL_T)k, WL_LITERAL(0.6931471805599453), -bounded);
  const WL_T power =
      WL_PASTE(WL_T, _from_bits)((WL_WORD)(WL_EXPONENT_BIAS - k) << WL_FRACTION_BITS);
  const WL_T value = power * WL_F(taylor_sum)(rest, 0, 1, WL_EXP_TERMS);
  return WL_F(blend)(y < most, value, 0);
}

WL_INLINE WL_T WL_F(exponential_of)(const wl_philox_block* block, int part) {
  return WL_F(minus_log)(WL_F(above_zero)(block, part));
}

// Box and Muller's transform makes two normal numbers of two parts, a radius and an angle. The
// angle is within an eighth of a turn from 0, and two more bits reflect it into the other
// quadrants.
WL_INLINE WL_T WL_F(normal_of)(const wl_philox_block* block, int part) {
  const WL_T radius = WL_F(root)(2 * WL_F(exponential_of)(block, part & 2));
  const WL_T angle = WL_F(centred)(block, part | 1) * WL_LITERAL(0.7853981633974483);
  const WL_T sine = angle * WL_F(taylor_sum)(-(angle * angle), 1, 2, WL_SINE_TERMS);
  const WL_T cosine = WL_F(taylor_sum)(-(angle * angle), 0, 2, WL_SINE_TERMS);
  const wl_u32 quadrant = WL_F(quadrant)(block, part | 1);
  return (quadrant & 2u ? -radius : radius) * ((quadrant ^ (wl_u32)part) & 1u ? sine : cosine);
}

WL_INLINE WL_T WL_F(draw_uniform)(WL_RANDOM_PARAMETERS) {
  const wl_philox_block block = wl_philox(position >> WL_PART_BITS, stream, seed);
  return WL_F(below_one)(&block, (int)position & ((1 << WL_PART_BITS) - 1));
}

WL_INLINE WL_T WL_F(draw_normal)(WL_RANDOM_PARAMETERS) {
  const wl_philox_block block = wl_philox(position >> WL_PART_BITS, stream, seed);
  return WL_F(normal_of)(&block, (int)position & ((1 << WL_PART_BITS) - 1));
}

WL_INLINE WL_T WL_F(draw_exponential)(WL_RANDOM_PARAMETERS) {
  const wl_philox_block block = wl_philox(position >> WL_PART_BITS, stream, seed);
  return WL_F(exponential_of)(&block, (int)position & ((1 << WL_PART_BITS) - 1));
}

// Gamma numbers are by Marsaglia and Tsang, "A simple method for generating gamma variables"
// (2000). For a >= 1, with d = a - 1/3, a normal x and w = x / sqrt(9 d), the value d (1 + w)^3 is
// accepted if the logarithm of a uniform number is below 3 d (log(1 + w) - w + w^2/2 - w^3/3).
// For a < 1, a value for a + 1 is multiplied by exp(-e / a), with an exponential e.
typedef struct {
  WL_T w;
  WL_T value;
  WL_T margin;  // negative if the value is rejected
} WL_F(trial);

WL_INLINE WL_F(trial) WL_F(gamma_trial)(WL_T a, WL_T x, WL_T exponential) {
  const WL_T third = WL_LITERAL(0.3333333333333333);
  const WL_T d = a + (a < 1 ? 2 * third : -third);
  const WL_T w = x * (third * WL_F(portable_rsqrt)(d));
  const WL_T base = 1 + w;

  // The bound's terms cancel for a small w, where it is -x^2 w^2 / 3 times 1/4 - w/5 + w^2/6 ...
  const WL_T inverse[] = {WL_LITERAL(0.25),
                          WL_LITERAL(0.2),
                          WL_LITERAL(0.16666666666666666),
                          WL_LITERAL(0.14285714285714285),
                          WL_LITERAL(0.125),
                          WL_LITERAL(0.1111111111111111),
                          WL_LITERAL(0.1),
                          WL_LITERAL(0.09090909090909091),
                          WL_LITERAL(0.08333333333333333),
                          WL_LITERAL(0.07692307692307693),
                          WL_LITERAL(0.07142857142857142),
                          WL_LITERAL(0.06666666666666667),
                          WL_LITERAL(0.0625),
                          WL_LITERAL(0.058823529411764705),
                          WL_LITERAL(0.05555555555555555),
                          WL_LITERAL(0.05263157894736842)};
  WL_T series = inverse[WL_LOG_TERMS - 1];
  WL_UNROLL for (int k = WL_LOG_TERMS - 2; k >= 0; --k) series = fma(series, -w, inverse[k]);
  const WL_T near_bound = (x * w) * (x * w) * (-third * series);
  const WL_T near_value = fma(d, w * fma(w, w + 3, (WL_T)3), d);
  // The logarithm is taken of a number below 1, and 1 + w is below 8.
  const WL_T log_base = WL_LITERAL(2.0794415416798357) - WL_F(minus_log)(base * (WL_T)0.125f);
  const WL_T far_bound = 3 * d * fma(w, fma(w, fma(w, -third, (WL_T)0.5f), (WL_T)-1), log_base);
  const WL_T far_value = d * base * base * base;

  const int is_near = fabs(w) < (WL_T)0.125f;
  const WL_T margin = (is_near ? near_bound : far_bound) + exponential;
  WL_F(trial) trial;
  trial.w = w;
  trial.value = is_near ? near_value : far_value;
  trial.margin = base > 0 ? margin : -1;
  return trial;
}

// Subnormal numbers count as 0, as some devices have none.
WL_INLINE WL_T WL_F(finish_gamma)(WL_T value, WL_T exponential, WL_T a) {
  const WL_T least = WL_PASTE(WL_T, _from_bits)((WL_WORD)1 << WL_FRACTION_BITS);
  const WL_T largest =
      WL_PASTE(WL_T, _from_bits)(((WL_WORD)(2 * WL_EXPONENT_BIAS + 1) << WL_FRACTION_BITS) - 1);
  const WL_T root = WL_F(portable_rsqrt)(a);
  const WL_T scaled = value * WL_F(portable_decay)(fabs(exponential * root * root));
  const WL_T result = WL_F(blend)(a < 1, scaled, WL_F(blend)(a > largest, a, value));
  const WL_T flushed = WL_F(blend)((result >= 2 * least) & (a >= least), result, 0);
  return WL_F(blend)(a >= 0, flushed, WL_PASTE(WL_T, _from_bits)(~(WL_WORD)0 >> 1));
}

#undef WL_TYPE
#undef WL_LITERAL
#undef WL_WORD
#undef WL_FRACTION_BITS
#undef WL_EXPONENT_BIAS
#undef WL_PART_BITS
#undef WL_SINE_TERMS
#undef WL_EXP_TERMS
#undef WL_LOG_TERMS
