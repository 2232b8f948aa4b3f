// What every pass is written with, in the dtype DTYPE. A pass is a function of one item, such as a
// row, and runs on the CPU from the same source: see passes/pass.hpp.

#include "array/kernels/number.h"
#include "batch/kernels/scalars.h"
#include "control.h"

#define IN(type) WL_GLOBAL const type*
#define OUT(type) WL_GLOBAL type*
#define MOST_SUMS 8

// For what is not used again soon, so that it leaves the rest in the cache.
#ifdef WL_CUDA
#define STREAMED(pointer) __ldcs(pointer)
#define STREAM_OUT(pointer, value) __stcs(pointer, value)
#else
#define STREAMED(pointer) (*(pointer))
#define STREAM_OUT(pointer, value) *(pointer) = (value)
#endif

// An iteration's state. It stays on the device, so that no step waits for the host.
typedef struct {
  Control control;
  int round, group;  // of GMRES's orthogonalisation
  number alpha, beta, rho, omega;
  real sign, scale, norm, old_norm;
  real cosine, old_cosine, sine, old_sine, eta, advance, from_last, from_older, pivot;  // of MINRES
} Scalars;

// What a step of an iteration is given for each item.
typedef struct {
  wl_i64 i;
  number product;  // row i of A x, in a step that follows a product
  number sums[MOST_SUMS];
  Scalars s;
  OUT(number) table;
} Item;

// What a step's finish is given. It runs once, with the sums over all items.
typedef struct {
  const number* sums;
  OUT(Scalars) s;
  OUT(number) table;
} Finish;

WL_INLINE bool is_zero(number a) { return magnitude(a) == (real)0; }
WL_INLINE number one_number(void) { return from_real((real)1); }

WL_INLINE real modulus(number a) {
#if IS_COMPLEX
  return hypot(a.x, a.y);
#else
  return fabs(a);
#endif
}

WL_INLINE number quotient(number a, number b) {
#if IS_COMPLEX
  return times(a, reciprocal(b));
#else
  return a / b;
#endif
}

// 1 / a; a pivot that has no inverse counts as 1.
WL_INLINE number inverse_or_one(number a) {
  const number inverse = reciprocal(a);
  return is_finite(magnitude(inverse)) ? inverse : one_number();
}

// sums[k] += conj(a) b
WL_INLINE void add_dot(Item* item, int k, number a, number b) {
  item->sums[k] = multiply_add(conjugated(a), b, item->sums[k]);
}

// sums[k] += |a|^2
WL_INLINE void add_norm(Item* item, int k, number a) {
  item->sums[k] = from_real(add_square(a, real_part(item->sums[k])));
}

// The last k from `low` up to `high` with sorted[k] <= value; `low` if there is none.
WL_INLINE wl_i64 last_at_most(IN(wl_i64) sorted, wl_i64 low, wl_i64 high, wl_i64 value) {
  while (high - low > 1) {
    const wl_i64 middle = low + (high - low) / 2;
    if (sorted[middle] <= value) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

// The entry from `low` up to `high` that has this column; -1 if there is none.
WL_INLINE wl_i64 find_entry(IN(wl_i32) columns, wl_i64 low, wl_i64 high, wl_i64 column) {
  while (low < high) {
    const wl_i64 middle = low + (high - low) / 2;
    if (columns[middle] == column) return middle;
    if (columns[middle] < column) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return -1;
}

// A priority from 1 to 2^31 that looks random, and differs for any two rows: each step is a
// bijection of 31 bits.
WL_INLINE wl_u32 priority_of(wl_i64 row) {
  wl_u32 bits = ((wl_u32)row * 0x9e3779b1u) & 0x7fffffffu;
  bits = ((bits ^ (bits >> 15)) * 0x85ebca6bu) & 0x7fffffffu;
  return (bits ^ (bits >> 13)) + 1u;
}
