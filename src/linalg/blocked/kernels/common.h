// What the kernels of the blocked methods share.
#ifndef WL_BLOCKED_COMMON_H
#define WL_BLOCKED_COMMON_H

#include "blas/kernels/division.h"
#include "jobs.h"

// Compilers that emulate a GPU take many seconds over unrolled loops.
#if !IS_GPU
#undef WL_UNROLL
#define WL_UNROLL WL_NO_UNROLL
#endif

#define IS_DOUBLE (DTYPE == WL_F64 || DTYPE == WL_C128)

// A batch of matrices as parameters, and the first element of one of them.
#define MATRICES(type, name) WL_GLOBAL type *name##_data, Strided name
#define ITEM_OF(name, index) (name##_data + (name.offset + (index) * name.item))

WL_INLINE real squared_magnitude(number x) {
  return IS_COMPLEX ? fma(real_part(x), real_part(x), imaginary_part(x) * imaginary_part(x))
                    : real_part(x) * real_part(x);
}

// c - a b
WL_INLINE number multiply_subtract(number a, number b, number c) {
  return multiply_add(negated(a), b, c);
}

#endif
