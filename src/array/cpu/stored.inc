// The cheap operations on elements as they are stored, where that is not their register type: narrow
// integers, and booleans. It is included inside a namespace, once for each instruction set, after
// uniform.inc.

/// A function of register types, from stored elements to a stored result.
template <auto Function, class Result, class... Stored>
Result on_stored(Stored... elements) {
  return static_cast<Result>(Function(elements...));
}

/// A boolean is a byte, of which any but 0 is true.
template <auto Function>
host::wl_bool on_booleans(host::wl_bool x, host::wl_bool y) {
  return Function(host::wl_load_bool(x), host::wl_load_bool(y));
}

template <class T>
T choose(host::wl_bool condition, T x, T y) {
  return condition != 0 ? x : y;
}

/// The compiler would widen these two, as they are written for registers.
template <class T>
T negate_narrow(T x) {
  return static_cast<T>(-x);
}

template <class T>
T magnitude_of_narrow(T x) {
  return std::max(x, std::is_signed_v<T> ? negate_narrow(x) : x);
}

template <class T>
T clip_integer(T x, T low, T high) {
  return std::min(std::max(x, low), high);
}

template <auto Function, class Z>
host::wl_bool test_complex(Z z) {
  return Function({z.x, z.y});
}

template <auto Function, class Z>
host::wl_bool compare_complex(Z a, Z b) {
  return Function({a.x, a.y}, {b.x, b.y});
}

#define WARPLOOM_STORED_1(op, type, Result) on_stored<host::wl_##op##_##type, Result, T>
#define WARPLOOM_STORED_2(op, type, Result) on_stored<host::wl_##op##_##type, Result, T, T>
#define WARPLOOM_ADD_CLOSED(op, arity, type) \
  blocks.stored(Op::op, dtype) = {map_padded<WARPLOOM_STORED_##arity(op, type, T)>, dtype};
#define WARPLOOM_ADD_TEST(op, arity, type)                                                        \
  blocks.stored(Op::op, dtype) = {map_padded<WARPLOOM_STORED_##arity(op, type, host::wl_bool)>, \
                                  DType::boolean};

// clang-format off
#define WARPLOOM_ADD_ORDERED(name, type) {                                                        \
    using T = host::wl_##name;                                                                    \
    constexpr DType dtype = DType::name;                                                          \
    WARPLOOM_ADD_TEST(equal, 2, type) WARPLOOM_ADD_TEST(not_equal, 2, type)                       \
    WARPLOOM_ADD_TEST(less, 2, type) WARPLOOM_ADD_TEST(less_equal, 2, type)                       \
    if constexpr (is_integer(dtype))                                                              \
      blocks.clips[static_cast<int>(dtype)] = map_padded<clip_integer<T>>;                        \
  }
#define WARPLOOM_ADD_CLASSES(unused, type) {                                                      \
    using T = host::wl_##type;                                                                    \
    constexpr DType dtype = DType::type;                                                          \
    WARPLOOM_ADD_TEST(isnan, 1, type) WARPLOOM_ADD_TEST(isinf, 1, type)                           \
    WARPLOOM_ADD_TEST(isfinite, 1, type)                                                          \
  }
#define WARPLOOM_ADD_NARROW(name, type) {                                                         \
    using T = host::wl_##name;                                                                    \
    constexpr DType dtype = DType::name;                                                          \
    WARPLOOM_ADD_CLOSED(add, 2, type) WARPLOOM_ADD_CLOSED(subtract, 2, type)                      \
    WARPLOOM_ADD_CLOSED(multiply, 2, type) WARPLOOM_ADD_CLOSED(sign, 1, type)                     \
    blocks.stored(Op::negative, dtype) = {map_padded<negate_narrow<T>>, dtype};                   \
    blocks.stored(Op::abs, dtype) = {map_padded<magnitude_of_narrow<T>>, dtype};                  \
    WARPLOOM_ADD_CLOSED(maximum, 2, type) WARPLOOM_ADD_CLOSED(minimum, 2, type)                   \
    WARPLOOM_ADD_CLOSED(bitwise_and, 2, type) WARPLOOM_ADD_CLOSED(bitwise_or, 2, type)            \
    WARPLOOM_ADD_CLOSED(bitwise_xor, 2, type) WARPLOOM_ADD_CLOSED(bitwise_invert, 1, type)        \
    blocks.stored(Op::to_f32, dtype) = {                                                          \
        map_padded<WARPLOOM_STORED_1(to_f32, type, float)>, DType::f32};                          \
    blocks.stored(Op::to_f64, dtype) = {                                                          \
        map_padded<WARPLOOM_STORED_1(to_f64, i32, double)>, DType::f64};                          \
    blocks.stored(Op::bitwise_left_shift, dtype) =                                                \
        shifting<T, false, map_padded<WARPLOOM_STORED_2(bitwise_left_shift, type, T)>>;           \
    blocks.stored(Op::bitwise_right_shift, dtype) =                                               \
        shifting<T, true, map_padded<WARPLOOM_STORED_2(bitwise_right_shift, type, T)>>;           \
    blocks.stored(Op::where, dtype) = {map_padded<choose<std::make_unsigned_t<T>>>, dtype};       \
    blocks.stored(Op::floor_divide, dtype) =                                                      \
        division<T, false, map_padded<divide_narrow<T, false>>>;                                  \
    blocks.stored(Op::remainder, dtype) = division<T, true, map_padded<divide_narrow<T, true>>>;  \
    blocks.stored(Op::pow, dtype) = {                                                             \
        integer_power_block<T, WARPLOOM_STORED_2(pow, type, T)>, dtype};                          \
  } WARPLOOM_ADD_ORDERED(name, type)
#define WARPLOOM_ADD_WIDE(unused, type) WARPLOOM_ADD_ORDERED(type, type)                          \
  blocks.stored(Op::where, DType::type) = {map_padded<choose<host::wl_##type>>, DType::type};
#define WARPLOOM_ADD_COMPLEX_TEST(op, wrapper, type)                                              \
  blocks.stored(Op::op, DType::type) = {                                                          \
      map_padded<wrapper<host::wl_##op##_##type, host::wl_##type>>, DType::boolean};
#define WARPLOOM_ADD_COMPLEX_TESTS(unused, type)                                                  \
  WARPLOOM_ADD_COMPLEX_TEST(equal, compare_complex, type)                                         \
  WARPLOOM_ADD_COMPLEX_TEST(not_equal, compare_complex, type)                                     \
  WARPLOOM_ADD_COMPLEX_TEST(isnan, test_complex, type)                                            \
  WARPLOOM_ADD_COMPLEX_TEST(isinf, test_complex, type)                                            \
  WARPLOOM_ADD_COMPLEX_TEST(isfinite, test_complex, type)
#define WARPLOOM_ADD_LOGIC(op) \
  blocks.stored(Op::op, DType::boolean) = {map_padded<on_booleans<host::wl_##op##_u32>>, DType::boolean};

void add_stored_blocks(CpuBlocks& blocks) {
  WARPLOOM_ADD_NARROW(i8, i32) WARPLOOM_ADD_NARROW(i16, i32)
  WARPLOOM_ADD_NARROW(u8, u32) WARPLOOM_ADD_NARROW(u16, u32)
  WARPLOOM_FOR_ordered(WARPLOOM_ADD_WIDE, _)
  WARPLOOM_FOR_reals(WARPLOOM_ADD_CLASSES, _)
  WARPLOOM_FOR_complexes(WARPLOOM_ADD_COMPLEX_TESTS, _)
  WARPLOOM_ADD_LOGIC(bitwise_and) WARPLOOM_ADD_LOGIC(bitwise_or) WARPLOOM_ADD_LOGIC(bitwise_xor)
}
// clang-format on
