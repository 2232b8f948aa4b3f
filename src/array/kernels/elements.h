// What the fused kernels share. A kernel runs over a space of RANK axes, and has PORTS: outputs
// first, then inputs, positions, tables and gathered ones. Each port maps the space to offsets by
// its strides. All numbers come in one block of 64-bit words, which fusion/launch.cpp fills.
#ifndef WL_ARRAY_ELEMENTS_H
#define WL_ARRAY_ELEMENTS_H

#include "generated/ports.h"

#define SETTING(n) WORD(n)
#define EXTENT(axis) ((place)WORD(SETTINGS + 3 * (axis)))
#define STEPS(axis) ((count)WORD(SETTINGS + 3 * (axis) + 1))  // the extent over SPAN, rounded up
#define DIVISOR(axis) WORD(SETTINGS + 3 * (axis) + 2)
#define OFFSET(port) ((wl_i64)WORD(SETTINGS + 3 * RANK + (port) * (RANK + 1)))
#define STRIDE_WORD(port, axis) WORD(SETTINGS + 3 * RANK + (port) * (RANK + 1) + 1 + (axis))
// A port may have its strides of 0 and 1 compiled in, as bit masks, and read the others from an
// earlier port that has the same. The compiler then shares their arithmetic.
#define STRIDE(port, axis)         \
  (ZEROS_##port >> (axis) & 1  ? 0 \
   : ONES_##port >> (axis) & 1 ? 1 \
                               : (place)STRIDE_WORD(TWIN_##port, axis))
#define CONSTANT_WORD(n) WORD(SETTINGS + 3 * RANK + PORTS * (RANK + 1) + (n))

#if WORDS_IN_MEMORY
#define WORDS_PARAMETER WL_GLOBAL const wl_u64* WL_RESTRICT words
#define WORD(n) words[n]
#else
typedef struct {
  wl_u64 word[WORDS];
} Words;
#define WORDS_PARAMETER const Words words
#define WORD(n) words.word[n]
#endif

#define OUTPUT_PARAMETER(port, dtype, access, word) , WL_GLOBAL wl_##dtype* base##port
#define INPUT_PARAMETER(port, dtype, access, word) , WL_GLOBAL const wl_##dtype* base##port
#define PARAMETERS WORDS_PARAMETER OUTPUTS(OUTPUT_PARAMETER) READ_PORTS(INPUT_PARAMETER)
// CUDA's pointers arrive with their offsets added. A port that lies a few elements from another
// may be defined by that one's BASE, so that its loads need no arithmetic.
#ifdef WL_CUDA
#define BASE(port) base##port
#else
#define BASE(port) (base##port + OFFSET(port))
#endif
#define FIRST(port) FIRST_##port
#define TABLE(port) FIRST(port)

#if WIDE
typedef wl_i64 place;
typedef wl_u64 count;
#define QUOTIENT(value, axis) ((value) / STEPS(axis))
#else
typedef wl_i32 place;
typedef wl_u32 count;
// Division by multiplication (Granlund and Montgomery, 1994), for values below 2^31.
#define QUOTIENT(value, axis) \
  (((count)((wl_u64)(value) * (count)DIVISOR(axis) >> 32) + (value)) >> (int)(DIVISOR(axis) >> 32))
#endif

// Ports are listed, not looped over: Mesa unrolls no loop of over 32 turns, and then crashes.
#define ADVANCE_PORT(port) offsets[port] += moved * STRIDE(port, axis);

// Finds the `flat`th step over the axes from `first` up to `last`, each SPAN(axis) elements long.
// Sets its coordinates and adds its offsets to `at`.
#define LOCATE(flat, first, last, coordinate, at)                           \
  {                                                                         \
    count rest = (flat);                                                    \
    place* offsets = at;                                                    \
    WL_UNROLL for (int axis = (last) - 1; axis >= (first); --axis) {        \
      const count outer = axis == (first) ? 0 : QUOTIENT(rest, axis);       \
      const place moved = (place)(rest - outer * STEPS(axis)) * SPAN(axis); \
      coordinate[axis] = moved;                                             \
      rest = outer;                                                         \
      EACH_PORT(ADVANCE_PORT)                                               \
    }                                                                       \
  }

// How a port is accessed: the values of fusion/plan.hpp's PortAccess.
#define STRIDED 0
#define PACKED 1    // the lanes are adjacent and aligned
#define REPEATED 2  // the lanes are one element
#define STAGED 3    // through shared memory
#define PER_ROW 4   // once for a row of a reduction

// A thread holds ITEMS packs of LANES elements that are neighbours along LANE_AXIS, and loads all
// of them before it computes. `at[item]` has their offsets and `lanes[item]` how many are in range.
#define DECLARE_PACKS(port, dtype, access, word) \
  union {                                        \
    wl_##dtype element[LANES];                   \
    word whole;                                  \
  } pack##port[ITEMS];

#define LANE_OFFSET(port) (at[item][port] + lane * STRIDE(port, LANE_AXIS))

#define LOAD_WHOLE_PACK(port, dtype, access, word)                                      \
  if (access == PACKED) {                                                               \
    pack##port[item].whole = *(SPACE_##port const word*)(FIRST(port) + at[item][port]); \
  } else {                                                                              \
    WL_UNROLL for (int lane = 0; lane < (access == REPEATED ? 1 : LANES); ++lane) {     \
      pack##port[item].element[lane] = FIRST(port)[LANE_OFFSET(port)];                  \
    }                                                                                   \
  }

// Lanes out of range take the first lane's element.
#define LOAD_PART_PACK(port, dtype, access, word)                                 \
  WL_UNROLL for (int lane = 0; lane < (access == REPEATED ? 1 : LANES); ++lane) { \
    pack##port[item].element[lane] =                                              \
        FIRST(port)[lane < lanes[item] ? LANE_OFFSET(port) : at[item][port]];     \
  }

// A pack that is out of range may be computed on, and its results dropped. A recent LLVM takes an
// undefined argument of a function as proof that the pack is in range, so it must hold zeros. Below
// sm_100 NVRTC is built on LLVM 7, which does not reason so.
#if defined(WL_CUDA) && __CUDA_ARCH__ < 1000
#define CLEAR_PACK(port, dtype, access, word)
#elif defined(WL_CUDA)
#define CLEAR_PACK(port, dtype, access, word) pack##port[item] = {};
#else
#define CLEAR_PACK(port, dtype, access, word)                                         \
  WL_UNROLL for (int lane = 0; lane < LANES; ++lane) pack##port[item].element[lane] = \
      (wl_##dtype)(0);
#endif

// Only a kernel that USES_ALL packs clears any: elsewhere that makes PoCL 6 abort, in LLVM 18.
#define LOAD_PACKS(LIST, USES_ALL)           \
  if (lanes[item] >= LANES) {                \
    LIST(LOAD_WHOLE_PACK)                    \
  } else if (LANES > 1 && lanes[item] > 0) { \
    LIST(LOAD_PART_PACK)                     \
  } else if (USES_ALL) {                     \
    LIST(CLEAR_PACK)                         \
  }

#define STORE_PACK(port, dtype, access, word)                                                  \
  if (access == PACKED && lanes[item] >= LANES) {                                              \
    *(SPACE_##port word*)(FIRST(port) + at[item][port]) = pack##port[item].whole;              \
  } else {                                                                                     \
    WL_UNROLL for (int lane = 0; lane < LANES; ++lane) {                                       \
      if (lane < lanes[item]) FIRST(port)[LANE_OFFSET(port)] = pack##port[item].element[lane]; \
    }                                                                                          \
  }

// How many lanes of a pack are in range, if its first is.
#define LANES_FROM(coordinate) (WHOLE_PACKS ? LANES : EXTENT(LANE_AXIS) - (coordinate)[LANE_AXIS])

#define PACK_ELEMENT(port) pack##port[item].element[ACCESS_##port == REPEATED ? 0 : lane]

#define IS_INSIDE(port, offset, limit) ((count)OFFSET(port) + (count)(offset) < (count)(limit))

// What generated code calls, in a kernel that works on packs. A gathered port is not STRIDED only
// if all lanes have the same guard and offset, and then the first lane loads for all. Where
// the constant `is_interior` is set, each guard has a value that is compiled in.
#ifndef TILE
#define READ(port) PACK_ELEMENT(port)
// The mask changes nothing, but tells the compiler that lanes differ only in their low bits.
#define POSITION(port)                                                                 \
  (ACCESS_##port == PACKED ? ((OFFSET(port) + at[item][port]) & -(wl_i64)LANES) | lane \
                           : OFFSET(port) + LANE_OFFSET(port))
#define WRITE(port, dtype, value) pack##port[item].element[lane] = wl_store_##dtype(value)
#define INSIDE(guard, port, limit) \
  (is_interior                     \
       ? IN_INTERIOR_##guard       \
       : IS_INSIDE(port, ACCESS_##port == REPEATED ? at[item][port] : LANE_OFFSET(port), limit))
#define MAY_GATHER(port) (is_interior || lanes[item] > (ACCESS_##port == STRIDED ? lane : 0))
#define GATHER_PACK(port, offset) \
  (pack##port[item].whole =       \
       *(WL_GLOBAL const WORD_##port*)(FIRST(port) + at[item][port] + (offset)))
#define GATHER_LANE(port, offset) (PACK_ELEMENT(port) = FIRST(port)[LANE_OFFSET(port) + (offset)])
#define GATHER(port, offset)                                                              \
  (ACCESS_##port != STRIDED && lane > 0 ? PACK_ELEMENT(port)                              \
   : ACCESS_##port == PACKED            ? (GATHER_PACK(port, offset), PACK_ELEMENT(port)) \
                                        : GATHER_LANE(port, offset))
#endif

#endif
