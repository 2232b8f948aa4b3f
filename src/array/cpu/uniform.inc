// Block functions that are far faster where the second argument is one number, as it mostly is. They
// give the bits of the plain functions. It is included inside a namespace, once for each instruction
// set, after map.inc.

/// Takes a function that needs its second argument to be one number, where it is.
template <class T, BlockFunction ByNumber, BlockFunction Plain>
void if_uniform(void* result, const void* const* arguments, Index count) {
  (is_uniform<T>(arguments[1], count) ? ByNumber : Plain)(result, arguments, count);
}

/// The floor of n / d for n and d of at most 16 bits, whose rounded quotient crosses no integer.
template <class T, bool Remainder>
T divide_narrow(T n, T d) {
  const float exact = static_cast<float>(n) / static_cast<float>(d + (d == 0));
  const auto quotient = static_cast<int>(std::floor(exact));
  return static_cast<T>(d == 0 ? 0 : Remainder ? n - quotient * d : quotient);
}

/// The upper halves of products of 32 bits, for which the compiler's own code is half shuffles.
[[gnu::always_inline]] inline void multiply_high(std::uint32_t* values, std::uint32_t factor,
                                                 Index count) {
#if HWY_TARGET == HWY_SCALAR
  for (Index i = 0; i < count; ++i) values[i] = std::uint64_t{values[i]} * factor >> 32;
#else
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::ScalableTag<std::uint32_t> tag;
  constexpr hn::ScalableTag<std::uint64_t> pairs;
  const auto factors = hn::Set(tag, factor);
  for (Index i = 0; i < count; i += hn::MaxLanes(tag)) {
    const auto even = hn::LoadU(tag, values + i);
    const auto odd = hn::BitCast(tag, hn::ShiftRight<32>(hn::BitCast(pairs, even)));
    const auto low = hn::BitCast(tag, hn::ShiftRight<32>(hn::MulEven(even, factors)));
    hn::StoreU(hn::OddEven(hn::BitCast(tag, hn::MulEven(odd, factors)), low), tag, values + i);
  }
#endif
}

/// The quotient by multiplication: Granlund and Montgomery (1994), figure 4.1, or theorem 4.2 where
/// the dividend leaves a bit to spare.
template <class T, bool Remainder, BlockFunction Plain>
void divide_by_number(void* result, const void* const* arguments, Index count) {
  using Unsigned = std::conditional_t<sizeof(T) == 1, std::uint16_t, std::make_unsigned_t<T>>;
  using Wide = std::conditional_t<sizeof(T) == 8, __uint128_t,
                                  std::conditional_t<sizeof(T) == 4, std::uint64_t, std::uint32_t>>;
  constexpr int width = 8 * sizeof(Unsigned);
  constexpr bool has_spare_bit = std::is_signed_v<T> || sizeof(T) == 1;
  const T divisor = *static_cast<const T*>(arguments[1]);
  if (divisor < 2) return Plain(result, arguments, count);
  const auto divisor_bits = static_cast<int>(std::bit_width(static_cast<Unsigned>(divisor - 1)));
  const int shift = sizeof(T) == 1 ? 0 : divisor_bits - 1;
  const Wide scale = has_spare_bit ? Wide{1} << shift : (Wide{2} << shift) - divisor;
  const auto magic = static_cast<Unsigned>((scale << width) / divisor + 1);
  // The floor of a negative quotient is the complement of that of the complement.
  const auto sign_of = [](T x) -> Unsigned {
    return std::is_signed_v<T> ? x >> (8 * sizeof(T) - 1) : 0;
  };
  const auto finish = [&](T x, Unsigned high) -> T {
    const Unsigned n = x ^ sign_of(x);
    const Unsigned sum = has_spare_bit ? high : high + (static_cast<Unsigned>(n - high) >> 1);
    const Unsigned quotient = (sum >> (shift & (width - 1))) ^ sign_of(x);
    return Remainder ? x - static_cast<Unsigned>(Wide{quotient} * divisor) : quotient;
  };
  const T* const dividends = static_cast<const T*>(arguments[0]);
  T* const results = static_cast<T*>(result);
  const Index padded = round_up(count, block_padding);
  if constexpr (sizeof(T) == 4) {
    for (Index at = 0; at < padded; at += block_padding) {
      Unsigned high[block_padding];
      const T* const x = dividends + at;
      for (Index i = 0; i < block_padding; ++i) high[i] = x[i] ^ sign_of(x[i]);
      multiply_high(high, magic, block_padding);
      WARPLOOM_INDEPENDENT
      for (Index i = 0; i < block_padding; ++i) results[at + i] = finish(x[i], high[i]);
    }
  } else {
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < padded; ++i) {
      const Unsigned n = dividends[i] ^ sign_of(dividends[i]);
      results[i] = finish(dividends[i], static_cast<Unsigned>(Wide{magic} * n >> width));
    }
  }
}

template <class T, bool Remainder, BlockFunction Plain>
constexpr StoredFunction division{if_uniform<T, divide_by_number<T, Remainder, Plain>, Plain>,
                                  dtype_of<T>, divide_by_number<T, Remainder, Plain>};

/// The compiler widens narrow elements to shift them, which Highway does not.
template <class T, bool Right, BlockFunction Plain>
void shift_by_number(void* result, const void* const* arguments, Index count) {
  namespace hn = hwy::HWY_NAMESPACE;
  const auto bits = *static_cast<const std::make_unsigned_t<T>*>(arguments[1]);
  if (bits >= 8 * sizeof(T)) return Plain(result, arguments, count);
  constexpr hn::CappedTag<T, block_padding> tag;
  const T* const values = static_cast<const T*>(arguments[0]);
  for (Index i = 0; i < count; i += hn::MaxLanes(tag)) {
    const auto x = hn::LoadU(tag, values + i);
    hn::StoreU(Right ? hn::ShiftRightSame(x, bits) : hn::ShiftLeftSame(x, bits), tag,
               static_cast<T*>(result) + i);
  }
}

template <class T, bool Right, BlockFunction Plain>
constexpr StoredFunction shifting{if_uniform<T, shift_by_number<T, Right, Plain>, Plain>,
                                  dtype_of<T>, shift_by_number<T, Right, Plain>};

/// By squaring, from the exponent's top bit down. Signed integers wrap as these do.
template <class Unsigned>
void raise_block(Unsigned* result, const Unsigned* bases, std::uint64_t exponent, Index count) {
  using Product = std::common_type_t<Unsigned, unsigned>;
  constexpr Index stretch = 256;
  for (Index start = 0; start < count; start += stretch) {
    const Index length = std::min(stretch, round_up(count - start, block_padding));
    Unsigned partial[stretch];
    const Unsigned* from = bases + start;
    for (int bit = static_cast<int>(std::bit_width(exponent)) - 2; bit >= 0; --bit) {
      Unsigned* const to = bit == 0 ? result + start : partial;
      if ((exponent >> bit & 1) != 0) {
        WARPLOOM_INDEPENDENT
        for (Index i = 0; i < length; ++i) to[i] = Product{from[i]} * from[i] * bases[start + i];
      } else {
        WARPLOOM_INDEPENDENT
        for (Index i = 0; i < length; ++i) to[i] = Product{from[i]} * from[i];
      }
      from = to;
    }
  }
}

template <class T, auto Plain>
void integer_power_block(void* result, const void* const* arguments, Index count) {
  using Unsigned = std::make_unsigned_t<T>;
  const T exponent = *static_cast<const T*>(arguments[1]);
  if (exponent < 2 || !is_uniform<T>(arguments[1], count))
    return map_exactly<Plain>(result, arguments, count);
  raise_block(static_cast<Unsigned*>(result), static_cast<const Unsigned*>(arguments[0]),
              static_cast<Unsigned>(exponent), count);
}

/// Both terms of a part are rounded. GCC 12 fuses one in the plain loop, although told not to.
template <class Z, auto Plain>
void complex_product_block(void* result, const void* const* arguments, Index count) {
#if HWY_TARGET == HWY_SCALAR
  map_padded<Plain>(result, arguments, count);
#else
  namespace hn = hwy::HWY_NAMESPACE;
  using T = decltype(Z::x);
  constexpr hn::ScalableTag<T> tag;
  const auto signs = hn::OddEven(hn::Set(tag, T{1}), hn::Set(tag, T{-1}));
  const T* const a = static_cast<const T*>(arguments[0]);
  const T* const b = static_cast<const T*>(arguments[1]);
  constexpr Index lanes = hn::MaxLanes(tag);
  for (Index start = 0; start < 2 * count; start += 2 * block_padding) {
    WARPLOOM_UNROLL for (Index k = 0; k < 2 * block_padding; k += lanes) {
      const Index i = start + k;
      const auto x = hn::LoadU(tag, a + i), y = hn::LoadU(tag, b + i);
      const auto crossed = hn::Mul(hn::Reverse2(tag, x), hn::DupOdd(y));
      hn::StoreU(hn::MulAdd(crossed, signs, hn::Mul(x, hn::DupEven(y))), tag,
                 static_cast<T*>(result) + i);
    }
  }
#endif
}

template <class Z, auto Divide>
Z reciprocal_of(Z z) {
  return Divide({1, 0}, {z.x, z.y});
}

template <class Z, auto Plain, auto Multiply, auto Divide>
void complex_power_block(void* result, const void* const* arguments, Index count) {
  const Z exponent = is_uniform<Z>(arguments[1], count) ? *static_cast<const Z*>(arguments[1]) : Z{};
  const void* const factors[] = {arguments[0], arguments[0]};
  if (exponent.y == 0 && exponent.x == 2)
    return complex_product_block<Z, Multiply>(result, factors, count);
  if (exponent.y == 0 && exponent.x == -1)
    return map_padded<reciprocal_of<Z, Divide>>(result, arguments, count);
  map_exactly<Plain>(result, arguments, count);
}
