// Weighted sums that are faster as two sums, which are joined at the end. Half a block of those
// fills the registers.

constexpr int half_items = ITEMS / 2;

template <class Product>
HWY_INLINE void sum_in_two_parts(Value* results, const Samples& at, const Taps& taps) {
  for (int start = 0; start < ITEMS; start += half_items) {
    Value firsts[half_items] = {}, seconds[half_items] = {};
    Index tap = 0;
    for (Index plane = 0; plane < taps.planes; ++plane) {
      for (Index row = 0; row < taps.rows; ++row) {
        const Lane* samples = at.corner + plane * at.plane_step + row * at.row_step + start * lanes;
        for (Index column = 0; column < taps.columns; ++column, samples += at.column_step) {
          const Product product(taps.weights, tap++);
          WARPLOOM_UNROLL for (int i = 0; i < half_items; ++i) {
            product.add(loaded_once(samples + i * lanes), firsts[i], seconds[i]);
          }
        }
      }
    }
    Product::join(firsts, seconds, results + start);
  }
}

#if !IS_INTEGER

/// Neighbouring lanes are the parts of a complex number. The sums are by the parts of the weights.
struct ComplexProduct {
  Value real, imaginary;

  HWY_INLINE ComplexProduct(const Lane* weights, Index tap)
      : real(value_of(weights[2 * tap])), imaginary(value_of(weights[2 * tap + 1])) {}

  HWY_INLINE void add(Value x, Value& by_real, Value& by_imaginary) const {
    by_real = multiply_add(x, real, by_real);
    by_imaginary = multiply_add(x, imaginary, by_imaginary);
  }

  HWY_INLINE static void join(const Value* by_real, const Value* by_imaginary, Value* results) {
    WARPLOOM_UNROLL for (int i = 0; i < half_items; ++i) {
#if HWY_TARGET == HWY_SCALAR
      results[i] = i % 2 == 0 ? by_real[i] - by_imaginary[i ^ 1] : by_real[i] + by_imaginary[i ^ 1];
#else
      const auto turned = hn::Reverse2(lane_tag, to_highway(by_imaginary[i]));
      results[i] = by_real[i] + from_highway(hn::OddEven(turned, hn::Neg(turned)));
#endif
    }
  }
};

#elif !HOLDS_NARROW_INTEGERS && HWY_TARGET != HWY_SCALAR

/// Few processors multiply lanes of 64 bits. The sums are of the products of the low halves, and of
/// those of a low and a high one.
struct WideProduct {
  using Halves = hn::Repartition<std::uint32_t, decltype(lane_tag)>;
  hn::Vec<Halves> weight, turned;

  HWY_INLINE WideProduct(const Lane* weights, Index tap)
      : weight(hn::BitCast(Halves(), hn::Set(lane_tag, weights[tap]))),
        turned(hn::Reverse2(Halves(), weight)) {}

  HWY_INLINE void add(Value x, Value& low, Value& crossed) const {
    const auto halves = hn::BitCast(Halves(), to_highway(x));
    low += from_highway(hn::MulEven(halves, weight));
    const auto sums = hn::Add(hn::BitCast(Halves(), to_highway(crossed)), hn::Mul(halves, turned));
    crossed = from_highway(hn::BitCast(lane_tag, sums));
  }

  HWY_INLINE static void join(const Value* low, const Value* crossed, Value* results) {
    WARPLOOM_UNROLL for (int i = 0; i < half_items; ++i) {
      results[i] = low[i] + ((crossed[i] + (crossed[i] >> 32)) << 32);
    }
  }
};

#endif
