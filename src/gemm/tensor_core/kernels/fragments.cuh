// The warp-level matrix instructions (PTX ISA: mma, ldmatrix) behind one interface. A fragment is
// 16 lines (rows of A or columns of B) by MMA_K of k. 8-bit integers are summed in 32 bits, which
// wrap; floats of 8 and 16 bits in f32; all others in f64, which makes the products of f32 exact.
// `load` asks place(line, k) where this lane's part is, of the piece that starts there.
#ifndef WL_GEMM_FRAGMENTS_CUH
#define WL_GEMM_FRAGMENTS_CUH

#include "array/kernels/number.h"
#include "tiles.cuh"

#if ELEMENT_BYTES <= 2

#define MMA_K (32 / ELEMENT_BYTES)

// The four quarters, of 8 lines by 16 bytes: both halves of the lines for the first half of k, then
// for the second. Only 16-bit elements can be read ACROSS.
struct Fragment {
  unsigned quarters[4];

  // Where the 16 bytes start whose address this lane gives.
  static __device__ int own_line(bool across) { return threadIdx.x & (across ? 8 : 15); }
  static __device__ int own_k(bool across) {
    return (across ? threadIdx.x % 8 : 0) + threadIdx.x % 32 / 16 * (MMA_K / 2);
  }

  template <bool ACROSS, bool CONJUGATE, bool IS_A, class Place>
  __device__ __forceinline__ void load(Place place, int /*lines*/) {
    unsigned(&q)[4] = quarters;
    if (ACROSS) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                   : "=r"(q[0]), "=r"(q[1]), "=r"(q[2]), "=r"(q[3])
                   : "r"(shared_address(place(0, 0))));
    } else {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                   : "=r"(q[0]), "=r"(q[1]), "=r"(q[2]), "=r"(q[3])
                   : "r"(shared_address(place(0, 0))));
    }
  }
};

#if IS_INTEGER

#if DTYPE == WL_I8
#define A_TYPE ".s8"
#else
#define A_TYPE ".u8"
#endif
#if B_DTYPE == WL_I8
#define B_TYPE ".s8"
#else
#define B_TYPE ".u8"
#endif

// s (16 x 8) += a (16 x 32) b (32 x 8)
WL_INLINE void add_product(number (&s)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm("mma.sync.aligned.m16n8k32.row.col.s32" A_TYPE B_TYPE
      ".s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(s[0]), "+r"(s[1]), "+r"(s[2]), "+r"(s[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

#else

#if DTYPE == WL_BF16
#define MMA_TYPES ".row.col.f32.bf16.bf16.f32"
#else
#define MMA_TYPES ".row.col.f32.f16.f16.f32"
#endif

// s (16 x 8) += a (16 x 16) b (16 x 8)
WL_INLINE void add_product(number (&s)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
#if ARCHITECTURE >= 80
  asm("mma.sync.aligned.m16n8k16" MMA_TYPES
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
#else
  WL_UNROLL for (int i = 0; i < 4; i += 2) {
    asm("mma.sync.aligned.m16n8k8" MMA_TYPES " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
        : "r"(a[i]), "r"(a[i + 1]), "r"(i == 0 ? b0 : b1));
  }
#endif
}

#endif

// The first or the second two of four 8-bit floats, as two f16. That is exact.
template <int FORMAT>
WL_INLINE unsigned widened(unsigned four, int second) {
  const unsigned high_bytes = __byte_perm(four, 0, second ? 0x3424 : 0x1404);
  if constexpr (FORMAT == WL_FLOAT8_E5M2) return high_bytes;
  unsigned pair;
  if constexpr (ARCHITECTURE >= 89) {
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"((wl_u16)(four >> 16 * second)));
  } else {
    // In f16's places the bits mean 1/256 of the value. Only a NaN's carry into the next place.
    const unsigned magnitudes = high_bytes >> 1 & 0x3f803f80;
    const unsigned bits =
        (high_bytes & 0x80008000) | magnitudes | ((magnitudes + 0x00800080) & 0x40004000);
    asm("mul.f16x2 %0, %1, %2;" : "=r"(pair) : "r"(bits), "r"(0x5c005c00));
  }
  return pair;
}

// 16 rows by 8 columns of sums, laid out as in strip.cuh.
struct Sums {
  number s[4] = {};

  __device__ number operator[](int i) const { return s[i]; }

  // Adds the product of `a` and one half of the lines of `b`.
  __device__ __forceinline__ void add(const Fragment& a, const Fragment& b, int half) {
    const unsigned(&x)[4] = a.quarters;
    const unsigned(&y)[4] = b.quarters;
#if IS_FLOAT8
    WL_UNROLL for (int i = 0; i < 4; i += 2) {
      const unsigned wide[4] = {widened<DTYPE>(x[i], 0), widened<DTYPE>(x[i + 1], 0),
                                widened<DTYPE>(x[i], 1), widened<DTYPE>(x[i + 1], 1)};
      add_product(s, wide, widened<B_DTYPE>(y[i + half], 0), widened<B_DTYPE>(y[i + half], 1));
    }
#else
    add_product(s, x, y[half], y[2 + half]);
#endif
  }
};

#else

#define MMA_K DEPTH

// Value 2 g + h of lane l is at line l / 4 + 8 h and k = l % 4 + 4 g.
struct Fragment {
  double re[MMA_K / 2], im[MMA_K / 2];

  static __device__ int own_line(bool /*across*/) { return threadIdx.x % 32 / 4; }
  static __device__ int own_k(bool /*across*/) { return threadIdx.x % 4; }

  template <bool ACROSS, bool CONJUGATE, bool IS_A, class Place>
  __device__ __forceinline__ void load(Place place, int lines) {
    WL_UNROLL for (int i = 0; i < MMA_K / 2; ++i) {
      if (i % 2 * 8 >= lines) continue;
      const element* source = place(i % 2 * 8, i / 2 * 4);
      // The instruction wants A's real parts side by side. Read as one value, the two parts would
      // be copied apart again for every use.
      const volatile real* parts = (const volatile real*)source;
      const number x = DTYPE == WL_C128 && IS_A ? make_number(parts[0], parts[1]) : *source;
      re[i] = real_part(x);
      im[i] = CONJUGATE ? -imaginary_part(x) : imaginary_part(x);
    }
  }
};

// s (16 x 8) += a (16 x 4) b (4 x 8)
WL_INLINE void add_product(double (&s)[4], double a0, double a1, double b) {
#if ARCHITECTURE >= 90
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, "
      "%2, %3};"
      : "+d"(s[0]), "+d"(s[1]), "+d"(s[2]), "+d"(s[3])
      : "d"(a0), "d"(a1), "d"(b));
#else
  WL_UNROLL for (int i = 0; i < 4; i += 2) {
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(s[i]), "+d"(s[i + 1])
        : "d"(i == 0 ? a0 : a1), "d"(b));
  }
#endif
}

// The same over 8 of k.
WL_INLINE void add_product(double (&s)[4], double a0, double a1, double a2, double a3, double b0,
                           double b1) {
#if ARCHITECTURE >= 90
  asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
      "%9}, {%0, %1, %2, %3};"
      : "+d"(s[0]), "+d"(s[1]), "+d"(s[2]), "+d"(s[3])
      : "d"(a0), "d"(a1), "d"(a2), "d"(a3), "d"(b0), "d"(b1));
#else
  add_product(s, a0, a1, b0);
  add_product(s, a2, a3, b1);
#endif
}

struct Sums {
  double re[4] = {}, im[4] = {};

  __device__ number operator[](int i) const { return make_number((real)re[i], (real)im[i]); }

  __device__ __forceinline__ void add(const Fragment& a, const Fragment& b, int half) {
#if IS_COMPLEX
    static_assert(MMA_K == 4, "only then is each part of b one register pair");
    add_product(re, a.re[0], a.re[1], b.re[half]);
    add_product(im, a.re[0], a.re[1], b.im[half]);
    add_product(re, a.im[0], a.im[1], -b.im[half]);
    add_product(im, a.im[0], a.im[1], b.re[half]);
#elif MMA_K == 8
    add_product(re, a.re[0], a.re[1], a.re[2], a.re[3], b.re[half], b.re[2 + half]);
#else
    add_product(re, a.re[0], a.re[1], b.re[half]);
#endif
  }
};

#endif

// For `Fragment::load`: this lane's part of the fragment at line `first + line` and at `k`, in a
// tile whose rows are PITCH elements apart. Only `first` need be known at run time.
template <int PITCH, bool ACROSS>
WL_INLINE const element* padded_place(const element* tile, int first, int line, int k) {
  const auto offset = [](int line, int k) { return ACROSS ? k * PITCH + line : line * PITCH + k; };
  return tile + offset(first + Fragment::own_line(ACROSS), Fragment::own_k(ACROSS)) +
         offset(line, k);
}

#endif
