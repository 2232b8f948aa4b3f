// The Box-Muller transform for one real type, from multiplications and additions. See random.h.

// For u in (0, 1]: with u = 2^e m, log m = 2 atanh((m - 1) / (m + 1)) (DLMF 4.6.4).
WL_INLINE WL_T WL_F(portable_log)(WL_T u) {
  // 1 / (2k + 1), written out so that no device divides in its own way.
  const WL_T inverse_odd[] = {WL_LITERAL(1.0),
                              WL_LITERAL(0.3333333333333333),
                              WL_LITERAL(0.2),
                              WL_LITERAL(0.14285714285714285),
                              WL_LITERAL(0.1111111111111111),
                              WL_LITERAL(0.09090909090909091),
                              WL_LITERAL(0.07692307692307693),
                              WL_LITERAL(0.06666666666666667),
                              WL_LITERAL(0.058823529411764705),
                              WL_LITERAL(0.05263157894736842),
                              WL_LITERAL(0.047619047619047616)};
  const WL_WORD bits = WL_PASTE(WL_T, _bits)(u);
  // The doublings that bring u to between the roots of 1/2 and 2.
  const WL_WORD shift = (WL_PASTE(WL_T, _bits)(WL_LITERAL(1.4142135)) - bits) >> WL_FRACTION_BITS;
  const WL_T m = WL_PASTE(WL_T, _from_bits)(bits + (shift << WL_FRACTION_BITS));
  WL_T inverse = fma(m, WL_LITERAL(-0.24), WL_LITERAL(0.747));
  WL_UNROLL for (int i = 0; i < WL_NEWTON_STEPS; ++i) {
    inverse = fma(inverse, fma(-(m + 1), inverse, (WL_T)1), inverse);
  }
  const WL_T s = (m - 1) * inverse;
  WL_T series = 0;
  WL_UNROLL for (int k = WL_TERMS - 1; k >= 0; --k) series = fma(series, s * s, inverse_odd[k]);
  return fma((WL_T)(wl_i32)shift, -WL_LITERAL(0.69314718055994531), 2 * s * series);
}

// For x >= 0: Newton's method for the reciprocal root, from a guess that halves the exponent.
WL_INLINE WL_T WL_F(portable_rsqrt)(WL_T x) {
  const WL_WORD one = WL_PASTE(WL_T, _bits)((WL_T)1);
  const WL_WORD guess = one + (one >> 1) - ((WL_WORD)1 << (WL_FRACTION_BITS - 4));
  WL_T y = WL_PASTE(WL_T, _from_bits)(guess - (WL_PASTE(WL_T, _bits)(x) >> 1));
  WL_UNROLL for (int i = 0; i < WL_NEWTON_STEPS; ++i) {
    y = fma(y * (WL_T)0.5f, fma(-(x * y), y, (WL_T)1), y);
  }
  return y;
}

WL_INLINE WL_T WL_F(portable_sqrt)(WL_T x) { return x * WL_F(portable_rsqrt)(x); }

// For u in (0, 1] and v in [-1, 1]: sqrt(-2 log u) sin(v pi / 2), by the sine's Taylor series.
WL_INLINE WL_T WL_F(box_muller)(WL_T u, WL_T v) {
  // 1 / ((2k + 2) (2k + 3)).
  const WL_T ratio[] = {WL_LITERAL(0.16666666666666666),   WL_LITERAL(0.05),
                        WL_LITERAL(0.023809523809523808),  WL_LITERAL(0.013888888888888888),
                        WL_LITERAL(0.00909090909090909),   WL_LITERAL(0.00641025641025641),
                        WL_LITERAL(0.004761904761904762),  WL_LITERAL(0.003676470588235294),
                        WL_LITERAL(0.0029239766081871343), WL_LITERAL(0.002380952380952381),
                        WL_LITERAL(0.001976284584980237)};
  const WL_T angle = v * WL_LITERAL(1.5707963267948966);
  WL_T series = 1;
  WL_UNROLL for (int k = WL_TERMS - 1; k >= 0; --k) {
    series = fma(-(angle * angle) * ratio[k], series, (WL_T)1);
  }
  return WL_F(portable_sqrt)(fabs(2 * WL_F(portable_log)(u))) * (angle * series);
}

#undef WL_TYPE
#undef WL_LITERAL
#undef WL_WORD
#undef WL_FRACTION_BITS
#undef WL_TERMS
#undef WL_NEWTON_STEPS
