// How the generator's gamma numbers spend their Philox blocks on the trials of generator_real.h.

// An element may need several blocks. Their number is in the top byte of the position.
#define WL_NEXT_BLOCK ((wl_u64)1 << 56)
// A trial fails less than once in 20, so all of these do less than once in 10^41.
#define WL_GAMMA_TRIALS 32

// A block makes two trials: a pair of normal numbers, and an exponential one for each. The e of an
// a below 1 is the margin by which a trial passes, since the exponential distribution has no
// memory.
WL_INLINE float wl_draw_gamma_f32(WL_RANDOM_PARAMETERS, float a) {
  float value = 0, margin = -1;
  WL_NO_UNROLL for (int turn = 0; turn < WL_GAMMA_TRIALS && margin < 0; turn += 2) {
    const wl_philox_block block = wl_philox(position + turn * WL_NEXT_BLOCK, stream, seed);
    WL_UNROLL for (int second = 0; second < 2; ++second) {
      if (margin < 0) {
        const wl_trial_f32 trial = wl_gamma_trial_f32(a, wl_normal_of_f32(&block, second),
                                                      wl_exponential_of_f32(&block, 2 + second));
        value = trial.value;
        margin = trial.margin;
      }
    }
  }
  return a >= 1 && a - a == 0 ? value : wl_finish_gamma_f32(value, margin, a);
}

#ifdef WL_NEEDS_F64

// A block makes one trial: two words are the normal number's radius, one is its angle, within a
// quarter turn from 0, and one is the uniform number. The e of an a below 1 has a block of its own.
#define WL_SPARE_BLOCK (WL_GAMMA_TRIALS * WL_NEXT_BLOCK)

WL_INLINE double wl_trial_normal_f64(const wl_philox_block* block) {
  const double angle = (double)(wl_i32)(block->word[2] | 1u) * (1.5707963267948966 * 0x1p-31);
  const double sine = angle * wl_taylor_sum_f64(-(angle * angle), 1, 2, 9);
  return wl_root_f64(2 * wl_exponential_of_f64(block, 0)) * sine;
}

WL_INLINE double wl_trial_uniform_f64(const wl_philox_block* block) {
  return (double)(wl_i32)(block->word[3] >> 1 | 1u) * 0x1p-31;
}

// A stricter test without logarithms, which passes nearly all that the trial would. The bound is
// -(x w)^2 / 3 times the integral of t^3 / (1 + w t) from 0 to 1, which is at most
// 1 / (4 min(1 + w, 1)); and log(u) <= u - 1.
WL_INLINE wl_trial_f64 wl_squeezed_trial_f64(double a, double x, double uniform) {
  wl_trial_f64 trial = wl_gamma_trial_f64(a, x, 0);
  const double allowed = fma(uniform, -12.0, 12.0) * (trial.w < 0 ? 1 + trial.w : 1);
  trial.margin = fma(-(x * trial.w), x * trial.w, allowed);
  return trial;
}

WL_INLINE double wl_draw_gamma_f64(WL_RANDOM_PARAMETERS, double a) {
  double value = 0, margin = -1;
  WL_NO_UNROLL for (int turn = 0; turn < WL_GAMMA_TRIALS && margin < 0; ++turn) {
    const wl_philox_block block = wl_philox(position + turn * WL_NEXT_BLOCK, stream, seed);
    const double x = wl_trial_normal_f64(&block), uniform = wl_trial_uniform_f64(&block);
    const wl_trial_f64 trial = wl_squeezed_trial_f64(a, x, uniform);
    value = trial.value;
    margin = trial.margin;
    if (margin < 0) margin = wl_gamma_trial_f64(a, x, wl_minus_log_f64(uniform)).margin;
  }
  if (a >= 1 && a - a == 0) return value;
  const wl_philox_block spare = wl_philox(position + WL_SPARE_BLOCK, stream, seed);
  return wl_finish_gamma_f64(value, wl_exponential_of_f64(&spare, 0), a);
}

#endif
