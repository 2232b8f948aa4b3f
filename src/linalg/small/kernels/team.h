// The dialect of the routines, for a GPU. cpu/lanes.h is its twin for the CPU.
//
// A routine works on several matrices in step: those of a warp here, those in the lanes of a vector
// there. A `real`, a `place` (an index or an exponent) and a `mask` hold a value for each matrix,
// and an `int` one for all. So a routine chooses values with ?:, and branches only on these:
//   ANY(m)    is the same in all threads that SYNC together, and may decide whether they do;
//   MAYBE(m)  only saves work that would change nothing where m is false.

#define IN_REGISTERS 0
#define IN_SHARED 1
#define IN_GLOBAL 2

#define IS_COMPLEX (DTYPE == WL_C64 || DTYPE == WL_C128)
#define IS_DOUBLE (DTYPE == WL_F64 || DTYPE == WL_C128)

#if IS_DOUBLE
typedef double part;
#else
typedef float part;
#endif
typedef part real;
typedef int place;
typedef bool mask;
#define R(x) ((real)(x))
#define P(i) (i)

#if DTYPE == WL_C64
typedef float2 number;
#elif DTYPE == WL_C128
typedef double2 number;
#else
typedef real number;
#endif

// Whether a place may be a subscript.
#define IS_DIRECT (PLACEMENT != IN_REGISTERS)
#define HAS_FIXED_ARRAYS (PLACEMENT == IN_REGISTERS)
#define UNROLLED WL_UNROLL
#define TABLE WL_CONSTANT
#define COUNT_WORK(operations)

#if PLACEMENT == IN_REGISTERS
#define MATRIX
#define VECTOR
#define PLAIN WL_UNROLL
#define STREAMED WL_UNROLL
#define FIRST(low) 0
#define END(high, most) (most)
#else
#if PLACEMENT == IN_SHARED
#define MATRIX WL_LOCAL
#else
#define MATRIX WL_GLOBAL
#endif
#define VECTOR WL_LOCAL
#define PLAIN WL_NO_UNROLL
#if HAS_WARPS
#define STREAMED _Pragma("unroll 8")
#else
#define STREAMED WL_NO_UNROLL
#endif
// The bounds of a loop without SYNC that covers [low, high) of each matrix.
#define FIRST(low) (low)
#define END(high, most) (high)
#endif

#define LANE (wl_thread() % TEAM)
#define MAYBE(m) (m)
// The elements of a matrix, shared out so that neighbouring threads take neighbours in a row. In
// the last turn of ELEMENTS_AND_MORE some threads get a row beyond the end.
#define ELEMENTS(i, j, rows, columns) \
  ELEMENTS_AND_MORE(i, j, rows, columns) if ((rows) * (columns) % TEAM == 0 || i < (rows))
#define ELEMENTS_AND_MORE(i, j, rows, columns)                                       \
  STREAMED for (int turn = 0; turn < ((rows) * (columns) + TEAM - 1) / TEAM; ++turn) \
      ONCE_WITH(i, j, (unsigned)(turn * TEAM + LANE), (columns) > 0 ? (columns) : 1)
#define ONCE_WITH(i, j, e, columns) \
  for (int i = e / (columns), j = e % (columns), once = 1; once; once = 0)

// SHARERS threads split a reduction. A larger team repeats it, and so needs no barrier.
#if HAS_WARPS && TEAM > 1
#include "runtime/kernels/shuffle.h"
#define SHARERS (TEAM < 32 ? TEAM : 32)

WL_INLINE place other_place(place p, int bits) { return (place)wl_shuffle_xor((wl_u32)p, bits); }

WL_INLINE real other_real(real x, int bits) {
#if IS_DOUBLE
  // As one statement, or ptxas copies each half before and after.
  asm volatile(
      "{ .reg .b32 low, high; mov.b64 {low, high}, %0;"
      " shfl.sync.bfly.b32 low, low, %1, 31, 0xffffffff;"
      " shfl.sync.bfly.b32 high, high, %1, 31, 0xffffffff; mov.b64 %0, {low, high}; }"
      : "+d"(x)
      : "r"(bits));
  return x;
#else
  return wl_f32_from_bits(wl_shuffle_xor(wl_f32_bits(x), bits));
#endif
}
#else
#define SHARERS 1
#define other_place(p, bits) (p)
#define other_real(x, bits) (x)
#endif

#if TEAM == 1
#define SYNC()
#elif HAS_WARPS && TEAM <= 32
#define SYNC() asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")
#elif PLACEMENT == IN_GLOBAL
#define SYNC() wl_global_barrier()
#else
#define SYNC() wl_barrier()
#endif

#if HAS_WARPS && TEAM > 1
// A bit for each thread of the warp.
WL_INLINE wl_u32 votes_of_warp(mask m) {
  wl_u32 votes;
  asm volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
               : "=r"(votes)
               : "r"((int)m));
  return votes;
}

// One more than the number of the last sharer for which m holds; 0 if there is none.
WL_INLINE int end_of_sharers_with(mask m) {
  const int others_after = 32 - SHARERS - wl_thread() % 32 / SHARERS * SHARERS;
  int zeros;
  asm("clz.b32 %0, %1;" : "=r"(zeros) : "r"(votes_of_warp(m) << others_after));
  return max(SHARERS - zeros, 0);
}
#endif

// Only a warp has several teams that SYNC together.
#if HAS_WARPS && TEAM > 1 && TEAM < 32
#define ANY(m) (votes_of_warp(m) != 0)

WL_INLINE int greatest_of_all(place p) {
  WL_UNROLL for (int bits = TEAM; bits < 32; bits *= 2) p = max(p, other_place(p, bits));
  return p;
}
#else
#define ANY(m) (m)
#define greatest_of_all(p) (p)
#endif

#define mul_add(a, b, c) ((a) * (b) + (c))
#define absolute(x) fabs(x)
#define square_root(x) sqrt(x)
#define larger(x, y) fmax(x, y)
#define smaller(x, y) fmin(x, y)
#define as_real(p) ((real)(p))
#define as_place(x) ((place)(x))

// The exponent of a number without a sign; for zero and subnormals, one below the least.
WL_INLINE place exponent_of(real x) {
#if IS_DOUBLE
  return (int)(wl_f64_bits(x) >> 52) - 1023;
#else
  return (int)(wl_f32_bits(x) >> 23) - 127;
#endif
}

// For the exponent of a normal number.
WL_INLINE real power_of_two(place e) {
#if IS_DOUBLE
  return wl_f64_from_bits((wl_u64)(e + 1023) << 52);
#else
  return wl_f32_from_bits((wl_u32)(e + 127) << 23);
#endif
}

// The functions below take normal numbers. They are on the critical paths, so with warps they
// refine the hardware's guess, and avoid the branches of a division and a root.
#if HAS_WARPS

// Within 2^-22 in f32, and 2^-40 in f64.
WL_INLINE real guess_reciprocal(real x) {
  real guess;
#if IS_DOUBLE
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
  return fma(guess, fma(-x, guess, R(1)), guess);
#else
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(x));
  return guess;
#endif
}

WL_INLINE real reciprocal_of(real x) {
  const real guess = guess_reciprocal(x);
  return IS_DOUBLE ? fma(guess, fma(-x, guess, R(1)), guess) : guess;
}

// A quotient that is representable is exact.
WL_INLINE real divided(real a, real b) {
  const real inverse = guess_reciprocal(b), guess = a * inverse;
  const real refined = fma(fma(-guess, b, a), inverse, guess);
  return refined == refined ? refined : guess;
}

WL_INLINE real guess_inverse_root(real x) {
  real guess;
#if IS_DOUBLE
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
#else
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(x));
#endif
  return guess;
}

// (1 - error)^(-1/2) - 1.
WL_INLINE real root_correction(real error) {
  return IS_DOUBLE ? error * fma(error, R(0.375f), R(0.5f)) : error * R(0.5f);
}

WL_INLINE real inverse_root(real x) {
  const real guess = guess_inverse_root(x);
  return fma(guess, root_correction(fma(-x * guess, guess, R(1))), guess);
}

// The root of a square is exact.
WL_INLINE real root_of(real x, real* inverse) {
  *inverse = inverse_root(x);
  const real root = x * *inverse;
  return fma(fma(-root, root, x), *inverse * R(0.5f), root);
}

// Divides f and g by the root of the sum of their `squares`, and returns that root.
WL_INLINE real divide_by_root(real* f, real* g, real squares) {
  const real guess = guess_inverse_root(squares);
  const real root = squares * guess, c = *f * guess, s = *g * guess;
  // The error is measured on c and s, so that their squares add up to 1 within a rounding.
  const real step = root_correction(fma(-s, s, fma(-c, c, R(1))));
  *f = fma(c, step, c);
  *g = fma(s, step, s);
  return fma(root, step, root);
}

#else
#include "plain_roots.h"
#endif
