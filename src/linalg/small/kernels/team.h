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
// The elements of a matrix, shared out so that neighbouring threads take neighbours in a row.
#define ELEMENTS(i, j, rows, columns)                                                \
  STREAMED for (int turn = 0; turn < ((rows) * (columns) + TEAM - 1) / TEAM; ++turn) \
      ONCE_WITH(i, j, (unsigned)(turn * TEAM + LANE), rows, (columns) > 0 ? (columns) : 1)
#define ONCE_WITH(i, j, e, rows, columns)                                  \
  for (int i = e / (columns), j = e % (columns), once = 1; once; once = 0) \
    if ((rows) * (columns) % TEAM == 0 || i < (rows))

// SHARERS threads split a reduction. A larger team repeats it, and so needs no barrier.
#if HAS_WARPS && TEAM > 1
#include "runtime/kernels/shuffle.h"
#define SHARERS (TEAM < 32 ? TEAM : 32)

WL_INLINE place other_place(place p, int bits) { return (place)wl_shuffle_xor((wl_u32)p, bits); }

WL_INLINE real other_real(real x, int bits) {
#if IS_DOUBLE
  const wl_u64 whole = wl_f64_bits(x);
  const wl_u64 high = wl_shuffle_xor((wl_u32)(whole >> 32), bits);
  return wl_f64_from_bits(high << 32 | wl_shuffle_xor((wl_u32)whole, bits));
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

// Only a warp has several teams that SYNC together.
#if HAS_WARPS && TEAM > 1 && TEAM < 32
WL_INLINE bool ANY(mask m) {
  int any;
  asm volatile(
      "{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.any.pred p, p, 0xffffffff;"
      " selp.s32 %0, 1, 0, p; }"
      : "=r"(any)
      : "r"((int)m));
  return any != 0;
}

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

// Divides f and g by the root of `squares`, which is normal, and returns that root. This is the
// critical path of the QR iterations, so it avoids the branches of a division and a root.
WL_INLINE real divide_by_root(real* f, real* g, real squares) {
#if !HAS_WARPS
  const real root = sqrt(squares);
  *f /= root;
  *g /= root;
  return root;
#else
  real guess;
#if IS_DOUBLE
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(squares));
#else
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(squares));
#endif
  const real root = squares * guess, c = *f * guess, s = *g * guess;
  // The error is measured on c and s, so that their squares add up to 1 within a rounding.
  const real error = fma(-s, s, fma(-c, c, R(1)));
  const real step = IS_DOUBLE ? error * fma(error, R(0.375f), R(0.5f)) : error * R(0.5f);
  *f = fma(c, step, c);
  *g = fma(s, step, s);
  return fma(root, step, root);
#endif
}
