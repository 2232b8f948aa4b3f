// B-splines of orders 0 to 3 along one axis, for every back end. The includer has boundary.h, and
// defines `Coordinate`, a floating number, and `Value`, in which weights are computed.

// Moves a point that is outside the samples to one with the same value, at most a sample from them.
// The result is NaN where the value is the constant.
WL_INLINE Coordinate folded_coordinate(Coordinate x, Position extent, int mode) {
  const Coordinate n = (Coordinate)extent, none = (Coordinate)wl_f32_from_bits(0x7fc00000);
  if (x >= 0 && x <= n - 1) return x;
  if (mode == WL_CONSTANT_MODE || x != x) return none;
  // No tap of a point further out than this reaches the samples.
  if (mode == WL_NEAREST || mode == WL_GRID_CONSTANT) return x < -4 ? -4 : x > n + 3 ? n + 3 : x;
  if (extent == 1) return 0;
  const Coordinate period = mode == WL_REFLECT  ? 2 * n
                            : mode == WL_MIRROR ? 2 * n - 2
                            : mode == WL_WRAP   ? n - 1
                                                : n;
  const Coordinate rest = fabs(x) < period ? x : fmod(x, period);
  if (mode == WL_WRAP || mode == WL_GRID_WRAP) return x < 0 ? rest + period : rest;
  // The sum of a point and its image in the first end. Which image is taken decides a tie.
  const Coordinate twice_end = mode == WL_REFLECT ? -1 : 0;
  if (x > 0) return rest < n ? rest : period - rest + twice_end;
  return (mode == WL_REFLECT ? rest < -n : rest <= 1 - n) ? rest + period : twice_end - rest;
}

// How the taps of such a point go on past the ends.
WL_INLINE int mode_of_taps(int mode) {
  return mode == WL_CONSTANT_MODE || mode == WL_WRAP ? WL_MIRROR : mode;
}

// The weights of the order + 1 taps. The point is y past tap order / 2: from 0 to 1 for an odd
// order, and from -1/2 to 1/2 for an even one.
WL_INLINE void spline_weights(Value y, int order, Value* weights) {
  const Value one = value_of(1), one_half = value_of(0.5f), z = one - y;
  if (order == 1) weights[0] = z;
  if (order == 2) {
    weights[0] = one_half * (one_half - y) * (one_half - y);
    weights[1] = value_of(0.75f) - y * y;
  }
  if (order == 3) {
    weights[0] = z * z * z / value_of(6);
    weights[1] = (y * y * (y - value_of(2)) * value_of(3) + value_of(4)) / value_of(6);
    weights[2] = (z * z * (z - value_of(2)) * value_of(3) + value_of(4)) / value_of(6);
  }
  Value rest = one;
  WL_UNROLL for (int k = 0; k < 3; ++k) {
    if (k < order) rest = rest - weights[k];
  }
  weights[order] = rest;
}
