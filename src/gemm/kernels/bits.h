// An unsigned type for each size that one load or store can have.
#ifndef WL_GEMM_BITS_H
#define WL_GEMM_BITS_H

typedef wl_u8 bits_1;
typedef wl_u16 bits_2;
typedef wl_u32 bits_4;
typedef uint2 bits_8;
typedef uint4 bits_16;

// `bytes` must expand to a literal: 1, 2, 4, 8 or 16.
#define BITS_NAMED(bytes) bits_##bytes
#define BITS(bytes) BITS_NAMED(bytes)

#endif
