// The entry points of CLBlast's C interface. Each line defines a routine for several types.

#include <bit>

#include "clblast/convolutions.hpp"
#include "clblast/routines.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
namespace warploom::compat::clblast {
namespace {

Number number(double value) { return value; }
Number number(cl_half bits) { return static_cast<float>(std::bit_cast<Float16>(bits)); }
Number number(cl_float2 value) { return {value.s[0], value.s[1]}; }
Number number(cl_double2 value) { return {value.s[0], value.s[1]}; }

}  // namespace

// A size_t arrives as an Index, in the same register. One too large for that is refused as
// negative.
#define EXPORTED extern "C" [[gnu::visibility("default")]] int
#define ENTRY(name, type, PARAMETERS, F, R, ...)                                       \
  EXPORTED CLBlast##name(PARAMETERS(F, R), cl_command_queue* queue, cl_event* event) { \
    const Destination to{DType::type, queue, event};                                   \
    return __VA_ARGS__;                                                                \
  }

// clang-format off
#define SINGLE_AND_DOUBLE(i, name, P, ...)           \
  ENTRY(i##S##name, f32, P, float, float, __VA_ARGS__) \
  ENTRY(i##D##name, f64, P, double, double, __VA_ARGS__)
#define REAL_AFTER(i, name, P, ...)            \
  SINGLE_AND_DOUBLE(i, name, P, __VA_ARGS__) \
  ENTRY(i##H##name, f16, P, cl_half, cl_half, __VA_ARGS__)
#define COMPLEX_AS(c64_name, c128_name, P, ...)            \
  ENTRY(c64_name, c64, P, cl_float2, float, __VA_ARGS__) \
  ENTRY(c128_name, c128, P, cl_double2, double, __VA_ARGS__)
#define REAL(name, ...) REAL_AFTER(, name, __VA_ARGS__)
#define COMPLEX(name, ...) COMPLEX_AS(C##name, Z##name, __VA_ARGS__)
#define REAL_AND_COMPLEX(real_name, complex_name, ...) \
  REAL(real_name, __VA_ARGS__) COMPLEX(complex_name, __VA_ARGS__)
#define ALL(name, ...) REAL_AND_COMPLEX(name, name, __VA_ARGS__)

#define PLACED(x) cl_mem x, Index x##_offset
#define STEPPED(x) PLACED(x), Index x##_step
#define AT(x) Data{x, {}, x##_offset}
#define DATA(x) Data{x, x##_step, x##_offset}
#define ALPHA number(alpha)
#define BETA number(beta)

#define PAIR(F, R) Index n, STEPPED(x), STEPPED(y)
#define SCAL(F, R) Index n, F alpha, STEPPED(x)
#define AXPY(F, R) SCAL(F, R), STEPPED(y)
#define HAD(F, R) AXPY(F, R), F beta, STEPPED(z)
#define REDUCE(F, R) Index n, PLACED(result), STEPPED(x)
#define DOT(F, R) REDUCE(F, R), STEPPED(y)
#define REDUCED(name) reduce(to, Reduction::name, n, AT(result), DATA(x))
#define VALUE_OF(name) \
  REAL(name, REDUCE, REDUCED(name)) COMPLEX_AS(Sc##name, Dz##name, REDUCE, REDUCED(name))
#define INDEX_OF(name) \
  REAL_AFTER(i, name, REDUCE, REDUCED(name)) COMPLEX_AS(iC##name, iZ##name, REDUCE, REDUCED(name))
ALL(swap, PAIR, swap(to, n, DATA(x), DATA(y)))
ALL(copy, PAIR, copy(to, n, DATA(x), DATA(y)))
ALL(scal, SCAL, scal(to, n, ALPHA, DATA(x)))
ALL(axpy, AXPY, axpy(to, n, ALPHA, DATA(x), DATA(y)))
ALL(had, HAD, had(to, n, ALPHA, DATA(x), DATA(y), BETA, DATA(z)))
REAL_AND_COMPLEX(dot, dotu, DOT, dot(to, n, false, AT(result), DATA(x), DATA(y)))
COMPLEX(dotc, DOT, dot(to, n, true, AT(result), DATA(x), DATA(y)))
VALUE_OF(nrm2)
VALUE_OF(asum)
VALUE_OF(sum)
INDEX_OF(amax)
INDEX_OF(amin)
INDEX_OF(max)
INDEX_OF(min)

#define ROT(F, R) PAIR(F, R), F c, F s
#define ROTM(F, R) PAIR(F, R), PLACED(h)
#define ROTG(F, R) PLACED(a), PLACED(b), PLACED(c), PLACED(s)
#define ROTMG(F, R) PLACED(d1), PLACED(d2), PLACED(x1), PLACED(y1), PLACED(h)
SINGLE_AND_DOUBLE(, rot, ROT, rot(to, n, DATA(x), DATA(y), c, s))
SINGLE_AND_DOUBLE(, rotm, ROTM, rotm(to, n, DATA(x), DATA(y), AT(h)))
SINGLE_AND_DOUBLE(, rotg, ROTG, rotg(to, AT(a), AT(b), AT(c), AT(s)))
SINGLE_AND_DOUBLE(, rotmg, ROTMG, rotmg(to, AT(d1), AT(d2), AT(x1), AT(y1), AT(h)))

#define REQUEST(family, ...) compat::family({to.dtype, layout}, __VA_ARGS__)
#define RUN(...) run(to, REQUEST(__VA_ARGS__))
#define TIMES_VECTOR(F) STEPPED(x), F beta, STEPPED(y)
#define GEMV(F, R) int layout, int trans, Index m, Index n, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define GBMV(F, R) \
  int layout, int trans, Index m, Index n, Index kl, Index ku, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define SYMV(F, R) int layout, int uplo, Index n, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define SBMV(F, R) int layout, int uplo, Index n, Index k, F alpha, STEPPED(a), TIMES_VECTOR(F)
#define SPMV(F, R) int layout, int uplo, Index n, F alpha, PLACED(a), TIMES_VECTOR(F)
ALL(gemv, GEMV, RUN(gemv, trans, m, n, {}, {}, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
ALL(gbmv, GBMV, RUN(gemv, trans, m, n, kl, ku, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
REAL_AND_COMPLEX(symv, hemv, SYMV, RUN(symv, uplo, n, {}, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
REAL_AND_COMPLEX(sbmv, hbmv, SBMV, RUN(symv, uplo, n, k, ALPHA, DATA(a), DATA(x), BETA, DATA(y)))
REAL_AND_COMPLEX(spmv, hpmv, SPMV, RUN(symv, uplo, n, {}, ALPHA, AT(a), DATA(x), BETA, DATA(y)))

#define TRMV(F, R) int layout, int uplo, int trans, int diag, Index n, STEPPED(a), STEPPED(x)
#define TBMV(F, R) \
  int layout, int uplo, int trans, int diag, Index n, Index k, STEPPED(a), STEPPED(x)
#define TPMV(F, R) int layout, int uplo, int trans, int diag, Index n, PLACED(a), STEPPED(x)
#define SOLVE(name, P, ...) \
  SINGLE_AND_DOUBLE(, name, P, RUN(trmv, true, __VA_ARGS__)) COMPLEX(name, P, RUN(trmv, true, __VA_ARGS__))
ALL(trmv, TRMV, RUN(trmv, false, uplo, trans, diag, n, {}, DATA(a), DATA(x)))
ALL(tbmv, TBMV, RUN(trmv, false, uplo, trans, diag, n, k, DATA(a), DATA(x)))
ALL(tpmv, TPMV, RUN(trmv, false, uplo, trans, diag, n, {}, AT(a), DATA(x)))
SOLVE(trsv, TRMV, uplo, trans, diag, n, {}, DATA(a), DATA(x))
SOLVE(tbsv, TBMV, uplo, trans, diag, n, k, DATA(a), DATA(x))
SOLVE(tpsv, TPMV, uplo, trans, diag, n, {}, AT(a), DATA(x))

#define GER(F, R) int layout, Index m, Index n, F alpha, STEPPED(x), STEPPED(y), STEPPED(a)
#define SYR(F, R) int layout, int uplo, Index n, R alpha, STEPPED(x), STEPPED(a)
#define SPR(F, R) int layout, int uplo, Index n, R alpha, STEPPED(x), PLACED(a)
#define SYR2(F, R) int layout, int uplo, Index n, F alpha, STEPPED(x), STEPPED(y), STEPPED(a)
#define SPR2(F, R) int layout, int uplo, Index n, F alpha, STEPPED(x), STEPPED(y), PLACED(a)
REAL_AND_COMPLEX(ger, geru, GER, RUN(ger, false, m, n, ALPHA, DATA(x), DATA(y), DATA(a)))
COMPLEX(gerc, GER, RUN(ger, true, m, n, ALPHA, DATA(x), DATA(y), DATA(a)))
REAL_AND_COMPLEX(syr, her, SYR, RUN(syr, uplo, n, ALPHA, DATA(x), {}, DATA(a)))
REAL_AND_COMPLEX(spr, hpr, SPR, RUN(syr, uplo, n, ALPHA, DATA(x), {}, AT(a)))
REAL_AND_COMPLEX(syr2, her2, SYR2, RUN(syr, uplo, n, ALPHA, DATA(x), DATA(y), DATA(a)))
REAL_AND_COMPLEX(spr2, hpr2, SPR2, RUN(syr, uplo, n, ALPHA, DATA(x), DATA(y), AT(a)))

#define PRODUCT(A, B) A alpha, STEPPED(a), STEPPED(b), B beta, STEPPED(c)
#define GEMM_SHAPE int layout, int trans_a, int trans_b, Index m, Index n, Index k
#define RANK_K int layout, int uplo, int trans, Index n, Index k
#define GEMM(F, R) GEMM_SHAPE, PRODUCT(F, F)
#define SYMM(F, R) int layout, int side, int uplo, Index m, Index n, PRODUCT(F, F)
#define SYRK(F, R) RANK_K, F alpha, STEPPED(a), F beta, STEPPED(c)
#define HERK(F, R) SYRK(R, R)
#define SYR2K(F, R) RANK_K, PRODUCT(F, F)
#define HER2K(F, R) RANK_K, PRODUCT(F, R)
#define TRMM(F, R) \
  int layout, int side, int uplo, int trans, int diag, Index m, Index n, F alpha, STEPPED(a), STEPPED(b)
#define OMATCOPY(F, R) int layout, int trans, Index m, Index n, F alpha, STEPPED(a), STEPPED(b)
#define A_B_C ALPHA, DATA(a), DATA(b), BETA, DATA(c)
#define GEMM_REQUEST REQUEST(gemm, trans_a, trans_b, m, n, k, A_B_C)
ALL(gemm, GEMM, run(to, GEMM_REQUEST))
ALL(symm, SYMM, RUN(symm, false, side, uplo, m, n, A_B_C))
COMPLEX(hemm, SYMM, RUN(symm, true, side, uplo, m, n, A_B_C))
ALL(syrk, SYRK, RUN(syrk, false, uplo, trans, n, k, ALPHA, DATA(a), {}, BETA, DATA(c)))
COMPLEX(herk, HERK, RUN(syrk, true, uplo, trans, n, k, ALPHA, DATA(a), {}, BETA, DATA(c)))
ALL(syr2k, SYR2K, RUN(syrk, false, uplo, trans, n, k, A_B_C))
COMPLEX(her2k, HER2K, RUN(syrk, true, uplo, trans, n, k, A_B_C))
ALL(trmm, TRMM, RUN(trmm, false, side, uplo, trans, diag, m, n, ALPHA, DATA(a), DATA(b)))
SINGLE_AND_DOUBLE(, trsm, TRMM, RUN(trmm, true, side, uplo, trans, diag, m, n, ALPHA, DATA(a), DATA(b)))
COMPLEX(trsm, TRMM, RUN(trmm, true, side, uplo, trans, diag, m, n, ALPHA, DATA(a), DATA(b)))
ALL(omatcopy, OMATCOPY, omatcopy(to, REQUEST(omatcopy, trans, m, n, ALPHA, DATA(a), DATA(b))))

#define LISTED(x) cl_mem x, const std::size_t* x##_offsets, Index x##_step
#define STRIDED(x) STEPPED(x), Index x##_stride
#define AXPY_BATCHED(F, R) Index n, const F* alphas, LISTED(x), LISTED(y), Index count
#define GEMM_BATCHED(F, R) \
  GEMM_SHAPE, const F* alphas, LISTED(a), LISTED(b), const F* betas, LISTED(c), Index count
#define GEMM_STRIDED(F, R) \
  GEMM_SHAPE, F alpha, STRIDED(a), STRIDED(b), F beta, STRIDED(c), Index count
ALL(axpyBatched, AXPY_BATCHED,
    axpy_batched(to, n, {x, x_step}, {y, y_step},
                 {count, alphas, nullptr, {x_offsets, x_offsets, y_offsets}}))
ALL(gemmBatched, GEMM_BATCHED,
    gemm_batched(to, REQUEST(gemm, trans_a, trans_b, m, n, k, 1, {a, a_step}, {b, b_step}, 0, {c, c_step}),
                 {count, alphas, betas, {a_offsets, b_offsets, c_offsets}}))
ALL(gemmStridedBatched, GEMM_STRIDED,
    gemm_strided(to, GEMM_REQUEST, count, {a_stride, b_stride, c_stride}))

// Workspace comes from the library's own pool, so the caller is asked for none.
#define OTHER_ENTRIES(p, F)                                                                      \
  EXPORTED CLBlast##p##gemmWithTempBuffer(GEMM(F, F), cl_command_queue* queue, cl_event* event,  \
                                          cl_mem) {                                              \
    return CLBlast##p##gemm(layout, trans_a, trans_b, m, n, k, alpha, a, a_offset, a_step, b,    \
                            b_offset, b_step, beta, c, c_offset, c_step, queue, event);          \
  }                                                                                              \
  EXPORTED CLBlast##p##GemmTempBufferSize(int, int, int, Index, Index, Index, Index, Index, Index, \
                                          Index, Index, Index, cl_command_queue*, Index* bytes) { \
    if (bytes == nullptr) return CL_INVALID_VALUE;                                               \
    *bytes = 0;                                                                                  \
    return CL_SUCCESS;                                                                           \
  }
OTHER_ENTRIES(S, float)
OTHER_ENTRIES(D, double)
OTHER_ENTRIES(C, cl_float2)
OTHER_ENTRIES(Z, cl_double2)
OTHER_ENTRIES(H, cl_half)

#define PATCHES                                                                             \
  int mode, Index channels, Index height, Index width, Index kernel_h, Index kernel_w,      \
  Index pad_h, Index pad_w, Index stride_h, Index stride_w, Index dilation_h, Index dilation_w
#define CONVOLUTION                                        \
  {mode, {channels, {height, width}, {kernel_h, kernel_w}, \
          {{stride_h, stride_w}, {pad_h, pad_w}, {dilation_h, dilation_w}}}}
#define MOVE_PATCHES(F, R) PATCHES, PLACED(a), PLACED(b)
#define CONVGEMM(F, R) PATCHES, Index filters, Index images, PLACED(x), PLACED(w), PLACED(y)
ALL(im2col, MOVE_PATCHES, im2col(to, CONVOLUTION, AT(a), AT(b)))
ALL(col2im, MOVE_PATCHES, col2im(to, CONVOLUTION, AT(a), AT(b)))
REAL(convgemm, CONVGEMM, convgemm(to, CONVOLUTION, filters, images, AT(x), AT(w), AT(y)))
// clang-format on

// It is defined so that a program which names it still loads.
EXPORTED CLBlastOverrideParameters() { return not_implemented; }

EXPORTED CLBlastClearCache() { return forget_queues(); }

// Kernels are compiled at their first use and kept on disk, so there is nothing to prepare.
EXPORTED CLBlastFillCache(cl_device_id) { return CL_SUCCESS; }

}  // namespace warploom::compat::clblast
// NOLINTEND(bugprone-macro-parentheses)
