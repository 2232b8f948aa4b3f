// `Value`: a vector of `Lane` with C's operators, so that the kernels' headers compile for it. It
// is included inside a Highway target's namespace.

constexpr hn::ScalableTag<Lane> lane_tag;
constexpr Index lanes = hn::MaxLanes(lane_tag);
typedef Lane Value __attribute__((vector_size(lanes * sizeof(Lane))));

HWY_INLINE Value value_of(Lane number) { return number - Value{}; }

HWY_INLINE Value loaded(const void* source) {
  Value value;
  __builtin_memcpy(&value, source, sizeof value);
  return value;
}

/// For a vector with several uses, which GCC would otherwise load again for each.
HWY_INLINE Value loaded_once(const void* source) {
  Value value = loaded(source);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  asm("" : "+v"(value));
#endif
  return value;
}

HWY_INLINE void store(void* target, Value value) { __builtin_memcpy(target, &value, sizeof value); }

HWY_INLINE auto to_highway(const Value& value) {
  return hn::LoadU(lane_tag, reinterpret_cast<const Lane*>(&value));
}

HWY_INLINE Value from_highway(hn::Vec<decltype(lane_tag)> vector) { return loaded(&vector); }

#if !IS_INTEGER

HWY_INLINE Value multiply_add(Value x, Value y, Value z) {
  return from_highway(hn::MulAdd(to_highway(x), to_highway(y), to_highway(z)));
}
HWY_INLINE Value truncated(Value x) { return from_highway(hn::Trunc(to_highway(x))); }
HWY_INLINE Value floored(Value x) { return from_highway(hn::Floor(to_highway(x))); }

#endif
