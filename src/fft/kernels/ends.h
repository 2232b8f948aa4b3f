// The two ends of a transform, for every back end: how a line of each kind becomes the complex
// signal of a DFT of POINTS points, and how the spectrum of that becomes the result. A backward
// transform reads a spectrum and writes a signal. Below, n is LENGTH and w(m) is exp(-2 pi i / m).
//
//   Real     If n is even, neighbours are packed as one complex number, and bins k and n/2 - k are
//            parted together. Else the signal has no imaginary part.
//   Cosine   Makhoul (1980): the real DFT of the even elements followed by the odd ones in reverse.
//            Bin k times w(4n)^k is then y[k] - i y[n - k]. Backward, this is type 3.
//   Cosine4  If n is even, the signal is (x[2m] + i x[n - 1 - 2m]) w(8n)^(4m + 1), and bin k times
//            w(8n)^4k is y[2k] - i y[n - 1 - 2k]. Else it is Makhoul's order, with the odd elements
//            negated, times w(8n)^4m, and y[k] is the real part of bin k times w(8n)^(2k + 1).
//   Sine     The cosine transform of the line with its odd elements negated, in reverse order.
//
// The includer has arithmetic.h, and defines `Position`, `Line`, the macros in capitals, and
//   get_real, get_complex, get_neighbours  which give zero for padding
//   put_real, put_complex, put_neighbours  which apply the scale
//   table_entry
// LINE_PARAMETERS starts with `const Line* line`, and LINE passes those parameters on.

// Entry k of a `Roots` (plan.hpp).
WL_INLINE Complex root_at(const Line* line, Position offset, int low_bits, Position k) {
  if (low_bits == 0) return table_entry(line, offset + k);
  const Position low_count = (Position)1 << low_bits;
  return times_one_plus(table_entry(line, offset + low_count + (k >> low_bits)),
                        table_entry(line, offset + (k & (low_count - 1))));
}

WL_INLINE Complex shift_root(const Line* line, Position k) {
  return root_at(line, SHIFT_ROOTS, SHIFT_ROOTS_LOW_BITS, k);
}

WL_INLINE Position makhoul_source(const Line* line, Position m) {
  (void)line;
  return 2 * m < LENGTH ? 2 * m : 2 * (LENGTH - m) - 1;
}

WL_INLINE Real signed_sample(const Line* line, Position m, Real x) {
  (void)line;
  const int negates_odd = (IS_SINE != 0) != (KIND == WL_FFT_COSINE4);
  return negates_odd && 2 * m >= LENGTH ? -x : x;
}

WL_INLINE Real get_sample(Position m, LINE_PARAMETERS) {
  return signed_sample(line, m, get_real(makhoul_source(line, m), LINE));
}

WL_INLINE void put_sample(Position m, Real x, LINE_PARAMETERS) {
  put_real(makhoul_source(line, m), signed_sample(line, m, x), LINE);
}

WL_INLINE Real get_coefficient(Position k, LINE_PARAMETERS) {
  return get_real(IS_SINE ? LENGTH - 1 - k : k, LINE);
}

WL_INLINE void put_coefficient(Position k, Real y, LINE_PARAMETERS) {
  put_real(IS_SINE ? LENGTH - 1 - k : k, y, LINE);
}

WL_INLINE Complex read_signal(Position m, LINE_PARAMETERS) {
  if (KIND == WL_FFT_COMPLEX) return get_complex(m, LINE);
  if (KIND == WL_FFT_REAL) {
    return IS_PACKED ? get_neighbours(m, LINE) : on_real_axis(get_real(m, LINE));
  }
  if (KIND == WL_FFT_COSINE) {
    return IS_PACKED ? complex_of(get_sample(2 * m, LINE), get_sample(2 * m + 1, LINE))
                     : on_real_axis(get_sample(m, LINE));
  }
  if (!IS_PACKED) return scaled(shift_root(line, 4 * m), get_sample(m, LINE));
  const Complex z = complex_of(get_real(2 * m, LINE), get_real(LENGTH - 1 - 2 * m, LINE));
  return times(IS_SINE ? conjugated(z) : z, shift_root(line, 4 * m + 1));
}

WL_INLINE void write_signal(Position m, Complex z, LINE_PARAMETERS) {
  if (KIND == WL_FFT_COMPLEX) {
    put_complex(m, z, LINE);
  } else if (KIND == WL_FFT_REAL && IS_PACKED) {
    put_neighbours(m, z, LINE);
  } else if (KIND == WL_FFT_REAL) {
    put_real(m, z.x, LINE);
  } else if (IS_PACKED) {
    put_sample(2 * m, z.x, LINE);
    put_sample(2 * m + 1, z.y, LINE);
  } else {
    put_sample(m, z.x, LINE);
  }
}

// The bins of a real signal are those from 0 to n/2. The two ends have no imaginary part.
WL_INLINE Complex as_bin(const Line* line, Position k, Complex z) {
  (void)line;
  return k == 0 || 2 * k == LENGTH ? on_real_axis(z.x) : z;
}

WL_INLINE Complex read_bin(Position k, LINE_PARAMETERS) {
  if (KIND == WL_FFT_REAL) return as_bin(line, k, get_complex(k, LINE));
  const Real y = get_coefficient(k, LINE);
  if (k == 0) return on_real_axis(y * FIRST_WEIGHT);
  const Complex both = complex_of(y, -get_coefficient(LENGTH - k, LINE));
  return as_bin(line, k, times_conjugate(both, shift_root(line, k)));
}

WL_INLINE void write_bin(Position k, Complex z, LINE_PARAMETERS) {
  if (KIND == WL_FFT_REAL) {
    put_complex(k, as_bin(line, k, z), LINE);
    return;
  }
  const Complex both = times(z, shift_root(line, k));
  put_coefficient(k, k == 0 ? z.x * FIRST_WEIGHT : both.x, LINE);
  if (k > 0 && 2 * k < LENGTH) put_coefficient(LENGTH - k, -both.y, LINE);
}

// These two are not for a packed real signal, whose bins go in pairs.
WL_INLINE Complex read_spectrum(Position k, LINE_PARAMETERS) {
  if (KIND == WL_FFT_COMPLEX) return get_complex(k, LINE);
  const Complex z = read_bin(2 * k <= LENGTH ? k : LENGTH - k, LINE);
  return 2 * k <= LENGTH ? z : conjugated(z);
}

WL_INLINE void write_spectrum(Position k, Complex z, LINE_PARAMETERS) {
  if (KIND == WL_FFT_COMPLEX) {
    put_complex(k, z, LINE);
  } else if (KIND != WL_FFT_COSINE4) {
    if (2 * k <= LENGTH) write_bin(k, z, LINE);
  } else if (IS_PACKED) {
    const Complex both = times(z, shift_root(line, 4 * k));
    put_coefficient(2 * k, both.x, LINE);
    put_coefficient(LENGTH - 1 - 2 * k, -both.y, LINE);
  } else {
    put_coefficient(k, times(z, shift_root(line, 2 * k + 1)).x, LINE);
  }
}

// Entry k of a halved plan (plan.hpp), which is in `row` of `rows`. It also stands for its mirror,
// unless that is in the same row.
WL_INLINE void write_halved(Position k, Complex z, Position row, Position rows, LINE_PARAMETERS) {
  if (KIND == WL_FFT_COSINE4) {
    write_spectrum(k, z, LINE);
    if (row != rows / 2) write_spectrum(LENGTH - 1 - k, conjugated(z), LINE);
    return;
  }
  const int is_late = 2 * k > LENGTH;
  if (!is_late || row > 0) write_bin(is_late ? LENGTH - k : k, is_late ? conjugated(z) : z, LINE);
}

// From entries k and POINTS - k of a packed signal's spectrum to the real signal's bins of the same
// numbers; or back, to twice the entries. Entry POINTS is entry 0.
WL_INLINE void exchange_by(Complex root, Complex* pair, int is_backward) {
  const Complex even = plus(pair[0], conjugated(pair[1]));
  const Complex odd = times_factor(minus(pair[0], conjugated(pair[1])), root, is_backward);
  pair[0] = is_backward ? plus_i(even, odd) : scaled(minus_i(even, odd), real_of(0.5f));
  pair[1] = conjugated(is_backward ? minus_i(even, odd) : scaled(plus_i(even, odd), real_of(0.5f)));
}

WL_INLINE void exchange_pair(const Line* line, Position k, Complex* pair, int is_backward) {
  exchange_by(root_at(line, PAIR_ROOTS, PAIR_ROOTS_LOW_BITS, k), pair, is_backward);
  if (2 * k == POINTS) pair[1] = pair[0];
}
