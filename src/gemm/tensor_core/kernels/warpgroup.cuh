// The matrix product of a warpgroup on sm_90a (PTX ISA: wgmma), 64 x PRODUCT_N.
#ifndef WL_GEMM_WARPGROUP_CUH
#define WL_GEMM_WARPGROUP_CUH

#include "array/kernels/number.h"

#if IS_INTEGER
typedef wl_u32 accumulator;
#define IN_OUT "+r"
#else
typedef float accumulator;
#define IN_OUT "+f"
#endif

// Describes an operand whose rows are 128 swizzled bytes. Groups of 8 rows are 1024 bytes apart,
// and, where the rows run along m or n, groups of 64 columns are 8192 bytes apart.
WL_INLINE wl_u64 describe_operand(unsigned address) {
  return (1ull << 62) | (64ull << 32) | (512u << 16) | ((address & 0x3ffff) >> 4);
}

WL_INLINE void products_begin() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
WL_INLINE void products_commit() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }

template <int PENDING>
WL_INLINE void products_await() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// Keeps the compiler from moving uses of these registers across the waits.
template <int COUNT>
WL_INLINE void pin(accumulator (&sums)[COUNT]) {
  WL_UNROLL for (int i = 0; i < COUNT; ++i) asm volatile("" : IN_OUT(sums[i])::"memory");
}

// The instruction names each of its PRODUCT_N / 2 sums.
#define NAMES_16 "%3,%4,%5,%6,%7,%8,%9,%10"
#define NAMES_32 NAMES_16 ",%11,%12,%13,%14,%15,%16,%17,%18"
#define NAMES_48 NAMES_32 ",%19,%20,%21,%22,%23,%24,%25,%26"
#define NAMES_64 NAMES_48 ",%27,%28,%29,%30,%31,%32,%33,%34"
#define NAMES_80 NAMES_64 ",%35,%36,%37,%38,%39,%40,%41,%42"
#define NAMES_96 NAMES_80 ",%43,%44,%45,%46,%47,%48,%49,%50"
#define NAMES_112 NAMES_96 ",%51,%52,%53,%54,%55,%56,%57,%58"
#define NAMES_128 NAMES_112 ",%59,%60,%61,%62,%63,%64,%65,%66"
#define NAMES_144 NAMES_128 ",%67,%68,%69,%70,%71,%72,%73,%74"
#define NAMES_160 NAMES_144 ",%75,%76,%77,%78,%79,%80,%81,%82"
#define NAMES_176 NAMES_160 ",%83,%84,%85,%86,%87,%88,%89,%90"
#define NAMES_192 NAMES_176 ",%91,%92,%93,%94,%95,%96,%97,%98"
#define NAMES_208 NAMES_192 ",%99,%100,%101,%102,%103,%104,%105,%106"
#define NAMES_224 NAMES_208 ",%107,%108,%109,%110,%111,%112,%113,%114"
#define NAMES_240 NAMES_224 ",%115,%116,%117,%118,%119,%120,%121,%122"
#define NAMES_256 NAMES_240 ",%123,%124,%125,%126,%127,%128,%129,%130"
#define FOUR(i) IN_OUT(sums[i]), IN_OUT(sums[i + 1]), IN_OUT(sums[i + 2]), IN_OUT(sums[i + 3])
#define EIGHT(i) FOUR(i), FOUR(i + 4)
#define SUMS_16 EIGHT(0)
#define SUMS_32 SUMS_16, EIGHT(8)
#define SUMS_48 SUMS_32, EIGHT(16)
#define SUMS_64 SUMS_48, EIGHT(24)
#define SUMS_80 SUMS_64, EIGHT(32)
#define SUMS_96 SUMS_80, EIGHT(40)
#define SUMS_112 SUMS_96, EIGHT(48)
#define SUMS_128 SUMS_112, EIGHT(56)
#define SUMS_144 SUMS_128, EIGHT(64)
#define SUMS_160 SUMS_144, EIGHT(72)
#define SUMS_176 SUMS_160, EIGHT(80)
#define SUMS_192 SUMS_176, EIGHT(88)
#define SUMS_208 SUMS_192, EIGHT(96)
#define SUMS_224 SUMS_208, EIGHT(104)
#define SUMS_240 SUMS_224, EIGHT(112)
#define SUMS_256 SUMS_240, EIGHT(120)
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define TEXT_NOW(a) #a
#define TEXT(a) TEXT_NOW(a)

// PRODUCT_TYPES, such as k16.f32.bf16.bf16, comes from the host. Only floats can be negated, and
// only those of 16 bits transposed.
#if IS_INTEGER
#define PRODUCT_OPTIONS ""
#elif ELEMENT_BYTES == 2 || SPLIT
#define PRODUCT_OPTIONS ", 1, 1, " TEXT(A_ACROSS) ", " TEXT(B_ACROSS)
#else
#define PRODUCT_OPTIONS ", 1, 1"
#endif

// sums = a b, plus themselves if `accumulate`, over 32 bytes of k.
WL_INLINE void warpgroup_product(accumulator (&sums)[PRODUCT_N / 2], wl_u64 a, wl_u64 b,
                                 int accumulate) {
  asm volatile(
      "{ .reg .pred p; setp.ne.b32 p, %2, 0;"
      "  wgmma.mma_async.sync.aligned.m64n" TEXT(PRODUCT_N)
          TEXT(PRODUCT_TYPES) "  {" JOIN(NAMES_, PRODUCT_N) "}, %0, %1, p" PRODUCT_OPTIONS "; }"
      : "+l"(a), "+l"(b), "+r"(accumulate), JOIN(SUMS_, PRODUCT_N));
}

#endif
