// Between integers of 8 or 16 bits in memory and the `Lane` that they are computed in.

#if IS_INTEGER
using Wide = std::int32_t;
#else
using Wide = Lane;
#endif

template <class Stored, bool IsBool, class D>
HWY_INLINE void widen_vector(D d, const Stored* source, Wide* target) {
  const hn::Rebind<std::int32_t, D> whole;
  auto x = hn::PromoteTo(whole, hn::LoadU(hn::Rebind<Stored, D>(), source));
  if constexpr (IsBool) x = hn::Min(x, hn::Set(whole, 1));
  if constexpr (std::is_same_v<hn::TFromD<D>, double>) {
    hn::StoreU(hn::PromoteTo(d, x), d, target);
  } else if constexpr (std::is_same_v<hn::TFromD<D>, float>) {
    hn::StoreU(hn::ConvertTo(d, x), d, target);
  } else {
    hn::StoreU(x, d, target);
  }
}

template <class Stored, bool IsBool = false>
void widen_as(const void* source, Wide* target, Index count) {
  const hn::ScalableTag<Wide> d;
  const auto* const numbers = static_cast<const Stored*>(source);
  constexpr Index width = hn::MaxLanes(d);
  Index i = 0;
  for (; i + width <= count; i += width) widen_vector<Stored, IsBool>(d, numbers + i, target + i);
  for (; i < count; ++i) target[i] = static_cast<Wide>(IsBool ? numbers[i] != 0 : numbers[i]);
}

void widen_run(DType stored, const void* source, void* target, Index count) {
  const auto widen = stored == DType::u8    ? widen_as<std::uint8_t>
                     : stored == DType::i8  ? widen_as<std::int8_t>
                     : stored == DType::u16 ? widen_as<std::uint16_t>
                     : stored == DType::i16 ? widen_as<std::int16_t>
                                            : widen_as<std::uint8_t, true>;
  widen(source, static_cast<Wide*>(target), count);
}

/// As `wrapped_to`: the low bits of the nearest i32 towards zero, and zero for NaN.
template <class Stored>
HWY_INLINE void narrow_vector(const Lane* source, Stored* target) {
  typedef std::int32_t Wholes __attribute__((vector_size(lanes * 4)));
  Value x = loaded(source);
#if !IS_INTEGER
  constexpr Lane limit = 0x1p31F;
  x = x > -limit ? x : 0;
  if constexpr (sizeof(Lane) == 8) {
    x = from_highway(hn::Min(to_highway(x), hn::Set(lane_tag, limit - 1)));
  } else {
    x = x < limit ? x : -1;
  }
#endif
  const Wholes wholes = __builtin_convertvector(x, Wholes);
  const hn::CappedTag<std::uint32_t, lanes> d;
  const hn::Rebind<Stored, decltype(d)> stored;
  hn::Vec<decltype(d)> bits = hn::Zero(d);
  __builtin_memcpy(static_cast<void*>(&bits), &wholes, sizeof wholes);
  hn::StoreU(hn::TruncateTo(stored, bits), stored, target);
}

template <class Stored>
void narrow_as(const Lane* source, Stored* target, Index count) {
  Index i = 0;
  for (; i + 4 * lanes <= count; i += 4 * lanes) {
    WARPLOOM_UNROLL for (Index j = 0; j < 4 * lanes; j += lanes)
        narrow_vector(source + i + j, target + i + j);
  }
  for (; i + lanes <= count; i += lanes) narrow_vector(source + i, target + i);
  Stored rest[lanes];
  narrow_vector(source + i, rest);
  std::copy_n(rest, count - i, target + i);
}

void narrow_run(DType stored, const void* source, void* target, Index count) {
  const auto* const values = static_cast<const Lane*>(source);
  if (item_size(stored) == 1) return narrow_as(values, static_cast<std::uint8_t*>(target), count);
  narrow_as(values, static_cast<std::uint16_t*>(target), count);
}
