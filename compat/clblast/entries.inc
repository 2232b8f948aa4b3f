// CLBlast's routines, for both of its interfaces. Each line defines one for several types, by
//   ENTRY(C++ name, C name, dtype, parameters, number type, its real type, status)
// In C++ the number type is the template's argument. ENTRY_BY_REAL has the real type instead, and
// ENTRY_BY_BOTH has the two. A size too large for an Index is refused as negative.

#define SINGLE_AND_DOUBLE(i, Name, name, P, ...)             \
  ENTRY(Name, i##S##name, f32, P, float, float, __VA_ARGS__) \
  ENTRY(Name, i##D##name, f64, P, double, double, __VA_ARGS__)
#define REAL_AFTER(i, Name, name, P, ...)          \
  SINGLE_AND_DOUBLE(i, Name, name, P, __VA_ARGS__) \
  ENTRY(Name, i##H##name, f16, P, cl_half, cl_half, __VA_ARGS__)
#define COMPLEX_AS(DEFINE, Name, c64_name, c128_name, P, ...)  \
  DEFINE(Name, c64_name, c64, P, Complex64, float, __VA_ARGS__) \
  DEFINE(Name, c128_name, c128, P, Complex128, double, __VA_ARGS__)
#define REAL(Name, name, ...) REAL_AFTER(, Name, name, __VA_ARGS__)
#define COMPLEX(Name, name, ...) COMPLEX_AS(ENTRY, Name, C##name, Z##name, __VA_ARGS__)
#define REAL_AND_COMPLEX(Real, real, Name, name, ...) \
  REAL(Real, real, __VA_ARGS__) COMPLEX(Name, name, __VA_ARGS__)
#define REAL_AND_HERMITIAN(Real, real, Name, name, ...) \
  REAL(Real, real, __VA_ARGS__) COMPLEX_AS(ENTRY_BY_REAL, Name, C##name, Z##name, __VA_ARGS__)
#define ALL(Name, name, ...) REAL_AND_COMPLEX(Name, name, Name, name, __VA_ARGS__)
#define ALL_BUT_HALF(Name, name, ...) \
  SINGLE_AND_DOUBLE(, Name, name, __VA_ARGS__) COMPLEX(Name, name, __VA_ARGS__)

#define PLACED(x) cl_mem x, size_t x##_offset
#define STEPPED(x) PLACED(x), size_t x##_step
#define AT(x) Data{x, {}, Index(x##_offset)}
#define DATA(x) Data{x, Index(x##_step), Index(x##_offset)}
#define SPACED(x) Data{x, Index(x##_step)}
#define BOTH(a, b) {Index(a), Index(b)}
#define ALPHA number(alpha)
#define BETA number(beta)

#define PAIR(F, R) size_t n, STEPPED(x), STEPPED(y)
#define SCAL(F, R) size_t n, F alpha, STEPPED(x)
#define AXPY(F, R) SCAL(F, R), STEPPED(y)
#define HAD(F, R) AXPY(F, R), F beta, STEPPED(z)
#define REDUCE(F, R) size_t n, PLACED(result), STEPPED(x)
#define DOT(F, R) REDUCE(F, R), STEPPED(y)
#define REDUCED(name) reduce(to, Reduction::name, n, AT(result), DATA(x))
#define VALUE_OF(Name, name)              \
  REAL(Name, name, REDUCE, REDUCED(name)) \
  COMPLEX_AS(ENTRY, Name, Sc##name, Dz##name, REDUCE, REDUCED(name))
#define INDEX_OF(Name, name)                       \
  REAL_AFTER(i, Name, name, REDUCE, REDUCED(name)) \
  COMPLEX_AS(ENTRY, Name, iC##name, iZ##name, REDUCE, REDUCED(name))
ALL(Swap, swap, PAIR, swap(to, n, DATA(x), DATA(y)))
ALL(Copy, copy, PAIR, copy(to, n, DATA(x), DATA(y)))
ALL(Scal, scal, SCAL, scal(to, n, ALPHA, DATA(x)))
ALL(Axpy, axpy, AXPY, axpy(to, n, ALPHA, DATA(x), DATA(y)))
ALL(Had, had, HAD, had(to, n, ALPHA, DATA(x), DATA(y), BETA, DATA(z)))
REAL_AND_COMPLEX(Dot, dot, Dotu, dotu, DOT, dot(to, n, false, AT(result), DATA(x), DATA(y)))
COMPLEX(Dotc, dotc, DOT, dot(to, n, true, AT(result), DATA(x), DATA(y)))
VALUE_OF(Nrm2, nrm2)
VALUE_OF(Asum, asum)
VALUE_OF(Sum, sum)
INDEX_OF(Amax, amax)
INDEX_OF(Amin, amin)
INDEX_OF(Max, max)
INDEX_OF(Min, min)

#define ROT(F, R) PAIR(F, R), F c, F s
#define ROTM(F, R) PAIR(F, R), PLACED(h)
#define ROTG(F, R) PLACED(a), PLACED(b), PLACED(c), PLACED(s)
#define ROTMG(F, R) PLACED(d1), PLACED(d2), PLACED(x1), PLACED(y1), PLACED(h)
SINGLE_AND_DOUBLE(, Rot, rot, ROT, rot(to, n, DATA(x), DATA(y), c, s))
SINGLE_AND_DOUBLE(, Rotm, rotm, ROTM, rotm(to, n, DATA(x), DATA(y), AT(h)))
SINGLE_AND_DOUBLE(, Rotg, rotg, ROTG, rotg(to, AT(a), AT(b), AT(c), AT(s)))
SINGLE_AND_DOUBLE(, Rotmg, rotmg, ROTMG, rotmg(to, AT(d1), AT(d2), AT(x1), AT(y1), AT(h)))

#define REQUEST(family, ...) compat::family({to.dtype, layout}, __VA_ARGS__)
#define RUN(...) run(to, REQUEST(__VA_ARGS__))
#define TIMES_VECTOR(F) STEPPED(x), F beta, STEPPED(y)
#define GENERAL Layout layout, Transpose trans, size_t m, size_t n
#define SYMMETRIC Layout layout, Triangle uplo, size_t n
#define GEMV(F, R) GENERAL, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define GBMV(F, R) GENERAL, size_t kl, size_t ku, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define SYMV(F, R) SYMMETRIC, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define SBMV(F, R) SYMMETRIC, size_t k, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define SPMV(F, R) SYMMETRIC, F alpha, PLACED(a), TIMES_VECTOR(F)
ALL(Gemv, gemv, GEMV, RUN(gemv, trans, m, n, {}, {}, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
ALL(Gbmv, gbmv, GBMV, RUN(gemv, trans, m, n, kl, ku, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
REAL_AND_COMPLEX(Symv, symv, Hemv, hemv, SYMV,
                 RUN(symv, uplo, n, {}, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
REAL_AND_COMPLEX(Sbmv, sbmv, Hbmv, hbmv, SBMV,
                 RUN(symv, uplo, n, k, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
REAL_AND_COMPLEX(Spmv, spmv, Hpmv, hpmv, SPMV,
                 RUN(symv, uplo, n, {}, ALPHA, AT(a), DATA(x), BETA, DATA(y)))

#define TRIANGULAR Layout layout, Triangle uplo, Transpose trans, Diagonal diag, size_t n
#define TRMV(F, R) TRIANGULAR, STEPPED(a), STEPPED(x)
#define TBMV(F, R) TRIANGULAR, size_t k, STEPPED(a), STEPPED(x)
#define TPMV(F, R) TRIANGULAR, PLACED(a), STEPPED(x)
#define SOLVE(Name, name, P, ...) ALL_BUT_HALF(Name, name, P, RUN(trmv, true, __VA_ARGS__))
ALL(Trmv, trmv, TRMV, RUN(trmv, false, uplo, trans, diag, n, {}, DATA(a), DATA(x)))
ALL(Tbmv, tbmv, TBMV, RUN(trmv, false, uplo, trans, diag, n, k, DATA(a), DATA(x)))
ALL(Tpmv, tpmv, TPMV, RUN(trmv, false, uplo, trans, diag, n, {}, AT(a), DATA(x)))
SOLVE(Trsv, trsv, TRMV, uplo, trans, diag, n, {}, DATA(a), DATA(x))
SOLVE(Tbsv, tbsv, TBMV, uplo, trans, diag, n, k, DATA(a), DATA(x))
SOLVE(Tpsv, tpsv, TPMV, uplo, trans, diag, n, {}, AT(a), DATA(x))

#define GER(F, R) Layout layout, size_t m, size_t n, F alpha, STEPPED(x), STEPPED(y), STEPPED(a)
#define SYR(F, R) SYMMETRIC, R alpha, STEPPED(x), STEPPED(a)
#define SPR(F, R) SYMMETRIC, R alpha, STEPPED(x), PLACED(a)
#define SYR2(F, R) SYMMETRIC, F alpha, STEPPED(x), STEPPED(y), STEPPED(a)
#define SPR2(F, R) SYMMETRIC, F alpha, STEPPED(x), STEPPED(y), PLACED(a)
REAL_AND_COMPLEX(Ger, ger, Geru, geru, GER, RUN(ger, false, m, n, ALPHA, DATA(x), DATA(y), DATA(a)))
COMPLEX(Gerc, gerc, GER, RUN(ger, true, m, n, ALPHA, DATA(x), DATA(y), DATA(a)))
REAL_AND_HERMITIAN(Syr, syr, Her, her, SYR, RUN(syr, uplo, n, ALPHA, DATA(x), {}, DATA(a)))
REAL_AND_HERMITIAN(Spr, spr, Hpr, hpr, SPR, RUN(syr, uplo, n, ALPHA, DATA(x), {}, AT(a)))
REAL_AND_COMPLEX(Syr2, syr2, Her2, her2, SYR2, RUN(syr, uplo, n, ALPHA, DATA(x), DATA(y), DATA(a)))
REAL_AND_COMPLEX(Spr2, spr2, Hpr2, hpr2, SPR2, RUN(syr, uplo, n, ALPHA, DATA(x), DATA(y), AT(a)))

#define PRODUCT(A, B) A alpha, STEPPED(a), STEPPED(b), B beta, STEPPED(c)
#define GEMM_SHAPE Layout layout, Transpose trans_a, Transpose trans_b, size_t m, size_t n, size_t k
#define RANK_K Layout layout, Triangle uplo, Transpose trans, size_t n, size_t k
#define GEMM_ARGUMENTS                                                                        \
  layout, trans_a, trans_b, m, n, k, alpha, a, a_offset, a_step, b, b_offset, b_step, beta, c, \
  c_offset, c_step, queue, event
#define GEMM_LAYOUTS \
  Layout, Transpose, Transpose, size_t, size_t, size_t, \
  size_t, size_t, size_t, size_t, size_t, size_t
#define GEMM(F, R) GEMM_SHAPE, PRODUCT(F, F)
#define SYMM(F, R) Layout layout, Side side, Triangle uplo, size_t m, size_t n, PRODUCT(F, F)
#define SYRK(F, R) RANK_K, F alpha, STEPPED(a), F beta, STEPPED(c)
#define HERK(F, R) SYRK(R, R)
#define SYR2K(F, R) RANK_K, PRODUCT(F, F)
#define HER2K(F, R) RANK_K, PRODUCT(F, R)
#define TRMM(F, R) \
  Layout layout, Side side, Triangle uplo, Transpose trans, Diagonal diag, size_t m, size_t n, \
  F alpha, STEPPED(a), STEPPED(b)
#define OMATCOPY(F, R) GENERAL, F alpha, STEPPED(a), STEPPED(b)
#define A_B_C ALPHA, DATA(a), DATA(b), BETA, DATA(c)
#define GEMM_REQUEST REQUEST(gemm, trans_a, trans_b, m, n, k, A_B_C)
ALL(PlainGemm, gemm, GEMM, run(to, GEMM_REQUEST))
ALL(Symm, symm, SYMM, RUN(symm, false, side, uplo, m, n, A_B_C))
COMPLEX(Hemm, hemm, SYMM, RUN(symm, true, side, uplo, m, n, A_B_C))
ALL(Syrk, syrk, SYRK, RUN(syrk, false, uplo, trans, n, k, ALPHA, DATA(a), {}, BETA, DATA(c)))
COMPLEX_AS(ENTRY_BY_REAL, Herk, Cherk, Zherk, HERK,
           RUN(syrk, true, uplo, trans, n, k, ALPHA, DATA(a), {}, BETA, DATA(c)))
ALL(Syr2k, syr2k, SYR2K, RUN(syrk, false, uplo, trans, n, k, A_B_C))
COMPLEX_AS(ENTRY_BY_BOTH, Her2k, Cher2k, Zher2k, HER2K, RUN(syrk, true, uplo, trans, n, k, A_B_C))
ALL(Trmm, trmm, TRMM, RUN(trmm, false, side, uplo, trans, diag, m, n, ALPHA, DATA(a), DATA(b)))
ALL_BUT_HALF(Trsm, trsm, TRMM,
             RUN(trmm, true, side, uplo, trans, diag, m, n, ALPHA, DATA(a), DATA(b)))
ALL(Omatcopy, omatcopy, OMATCOPY,
    omatcopy(to, REQUEST(omatcopy, trans, m, n, ALPHA, DATA(a), DATA(b))))

#define LISTED(x) cl_mem x, const size_t* x##_offsets, size_t x##_step
#define STRIDED(x) STEPPED(x), size_t x##_stride
#define AXPY_BATCHED(F, R) size_t n, const F* alphas, LISTED(x), LISTED(y), size_t count
#define GEMM_BATCHED(F, R) \
  GEMM_SHAPE, const F* alphas, LISTED(a), LISTED(b), const F* betas, LISTED(c), size_t count
#define GEMM_STRIDED(F, R) \
  GEMM_SHAPE, F alpha, STRIDED(a), STRIDED(b), F beta, STRIDED(c), size_t count
ALL(AxpyBatched, axpyBatched, AXPY_BATCHED,
    axpy_batched(to, n, SPACED(x), SPACED(y),
                 {Index(count), alphas, nullptr, {x_offsets, x_offsets, y_offsets}}))
ALL(GemmBatched, gemmBatched, GEMM_BATCHED,
    gemm_batched(to, REQUEST(gemm, trans_a, trans_b, m, n, k, 1, SPACED(a), SPACED(b), 0,
                             SPACED(c)),
                 {Index(count), alphas, betas, {a_offsets, b_offsets, c_offsets}}))
ALL(GemmStridedBatched, gemmStridedBatched, GEMM_STRIDED,
    gemm_strided(to, GEMM_REQUEST, count, {Index(a_stride), Index(b_stride), Index(c_stride)}))

#define PATCHES                                                                             \
  KernelMode mode, size_t channels, size_t height, size_t width, size_t kernel_h, size_t kernel_w, \
  size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, size_t dilation_w
#define CONVOLUTION                                                      \
  {mode, {Index(channels), BOTH(height, width), BOTH(kernel_h, kernel_w), \
          {BOTH(stride_h, stride_w), BOTH(pad_h, pad_w), BOTH(dilation_h, dilation_w)}}}
#define MOVE_PATCHES(F, R) PATCHES, PLACED(a), PLACED(b)
#define CONVGEMM(F, R) PATCHES, size_t filters, size_t images, PLACED(x), PLACED(w), PLACED(y)
ALL(Im2col, im2col, MOVE_PATCHES, im2col(to, CONVOLUTION, AT(a), AT(b)))
ALL(Col2im, col2im, MOVE_PATCHES, col2im(to, CONVOLUTION, AT(a), AT(b)))
REAL(Convgemm, convgemm, CONVGEMM, convgemm(to, CONVOLUTION, filters, images, AT(x), AT(w), AT(y)))
