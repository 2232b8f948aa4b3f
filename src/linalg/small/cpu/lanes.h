// The dialect of kernels/team.h for the CPU, where the team is one thread. A `real` is a vector
// with a member in each lane, or with IS_DIRECT a plain number. The vectors are the compiler's own,
// which have the operators of C, and ?: too. A `place` is a `real` that holds an integer.

#undef WL_INLINE
#undef HELD
#undef TILE_SIDE
#define WL_INLINE HWY_INLINE
#define WL_NO_UNROLL
#define UNROLLED WARPLOOM_UNROLL
#define PLAIN
#define STREAMED
#define MATRIX
#define VECTOR
#define TABLE static constexpr
#define HAS_FIXED_ARRAYS 0
#define HAS_WARPS 0
#define TEAM 1
#define SHARERS 1
#define LANE 0
#define BATCH 1
#define GRID_ROWS 1
#define HELD (IS_DIRECT ? 4 : 1)
#define TILE_SIDE (IS_COMPLEX ? 2 : 3)
#define SYNC()
#define MAYBE(m) ANY(m)
#define FIRST(low) (-greatest_of_all(-(low)))
#define END(high, most) greatest_of_all(high)
#define COUNT_WORK(operations) pacer_.advance(operations)
#define ELEMENTS_AND_MORE ELEMENTS
// NOLINTBEGIN(bugprone-macro-parentheses): arguments that name variables
#define ELEMENTS(i, j, rows, columns) \
  PLAIN for (int i = 0; i < (rows); ++i) PLAIN for (int j = 0; j < (columns); ++j)
// NOLINTEND(bugprone-macro-parentheses)

using part = std::conditional_t<IS_DOUBLE, double, float>;
using Word = std::conditional_t<IS_DOUBLE, std::uint64_t, std::uint32_t>;
constexpr int fraction_bits = std::numeric_limits<part>::digits - 1;
constexpr int exponent_bias = std::numeric_limits<part>::max_exponent - 1;

#if IS_DIRECT

constexpr int lanes = 1;
using real = part;
using Words = Word;
using mask = bool;

WL_INLINE real R(part x) { return x; }
WL_INLINE part lane_of(real x, int lane) { return x; }
WL_INLINE bool ANY(mask m) { return m; }
WL_INLINE real mul_add(real a, real b, real c) {
  return HWY_NATIVE_FMA ? std::fma(a, b, c) : a * b + c;
}
WL_INLINE real square_root(real x) { return std::sqrt(x); }
WL_INLINE real absolute(real x) { return std::abs(x); }
WL_INLINE real larger(real x, real y) { return x > y ? x : y; }
WL_INLINE real smaller(real x, real y) { return x < y ? x : y; }
WL_INLINE int greatest_of_all(real p) { return static_cast<int>(p); }

#else

using Tag = hn::ScalableTag<part>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag()));
using real [[gnu::vector_size(lanes * sizeof(part))]] = part;
using Words [[gnu::vector_size(lanes * sizeof(part))]] = Word;
using mask = decltype(real() < real());

WL_INLINE hn::Vec<Tag> wrapped(real x) {
  return hn::LoadU(Tag(), reinterpret_cast<const part*>(&x));
}
WL_INLINE real unwrapped(hn::Vec<Tag> v) {
  real x;
  hn::StoreU(v, Tag(), reinterpret_cast<part*>(&x));
  return x;
}

WL_INLINE real R(part x) { return x - real(); }
WL_INLINE part lane_of(real x, int lane) { return x[lane]; }
WL_INLINE bool ANY(mask m) {
  return !hn::AllFalse(Tag(), hn::MaskFromVec(wrapped(reinterpret_cast<real>(m))));
}
WL_INLINE real mul_add(real a, real b, real c) {
  return unwrapped(hn::MulAdd(wrapped(a), wrapped(b), wrapped(c)));
}
WL_INLINE real square_root(real x) { return unwrapped(hn::Sqrt(wrapped(x))); }
WL_INLINE real absolute(real x) { return unwrapped(hn::Abs(wrapped(x))); }
WL_INLINE real larger(real x, real y) { return unwrapped(hn::Max(wrapped(x), wrapped(y))); }
WL_INLINE real smaller(real x, real y) { return unwrapped(hn::Min(wrapped(x), wrapped(y))); }
WL_INLINE int greatest_of_all(real p) {
  return static_cast<int>(hn::GetLane(hn::MaxOfLanes(Tag(), wrapped(p))));
}

#endif

using place = real;

#if IS_COMPLEX
struct number {
  real x, y;
};
#else
using number = real;
#endif

template <class To, class From>
WL_INLINE To same_bits(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

WL_INLINE place P(int i) { return R(static_cast<part>(i)); }
WL_INLINE real as_real(place p) { return p; }
WL_INLINE place as_place(real x) { return x; }
WL_INLINE real other_real(real x, int bits) { return x; }
WL_INLINE place other_place(place p, int bits) { return p; }
WL_INLINE float wl_f32_from_bits(std::uint32_t bits) { return same_bits<float>(bits); }

// The last bits of this number and an integer added to it are that integer.
constexpr auto integer_carrier = static_cast<part>(Word{1} << fraction_bits);

WL_INLINE place exponent_of(real x) {
  const Words carried = same_bits<Words>(x) >> fraction_bits | same_bits<Word>(integer_carrier);
  return same_bits<real>(carried) - R(integer_carrier + exponent_bias);
}

WL_INLINE real power_of_two(place e) {
  return same_bits<real>(same_bits<Words>(e + R(integer_carrier + exponent_bias)) << fraction_bits);
}

#include "linalg/small/kernels/plain_roots.h"
