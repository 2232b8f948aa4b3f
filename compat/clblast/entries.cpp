// The entry points of CLBlast's C interface.

#include "clblast/convolutions.hpp"
#include "clblast/numbers.hpp"
#include "clblast/routines.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
namespace warploom::compat::clblast {

using Complex64 = cl_float2;
using Complex128 = cl_double2;
using Layout = int;
using Transpose = int;
using Triangle = int;
using Diagonal = int;
using Side = int;
using KernelMode = int;

#define EXPORTED extern "C" [[gnu::visibility("default")]] int
#define ENTRY(Name, name, type, PARAMETERS, F, R, ...)                                 \
  EXPORTED CLBlast##name(PARAMETERS(F, R), cl_command_queue* queue, cl_event* event) { \
    const Destination to{DType::type, queue, event};                                   \
    return __VA_ARGS__;                                                                \
  }
#define ENTRY_BY_REAL ENTRY
#define ENTRY_BY_BOTH ENTRY
#include "clblast/entries.inc"

// Workspace comes from the library's own pool, so the caller is asked for none.
#define OTHER_ENTRIES(p, F)                                                                     \
  EXPORTED CLBlast##p##gemmWithTempBuffer(GEMM(F, F), cl_command_queue* queue, cl_event* event, \
                                          cl_mem) {                                             \
    return CLBlast##p##gemm(GEMM_ARGUMENTS);                                                    \
  }                                                                                             \
  EXPORTED CLBlast##p##GemmTempBufferSize(GEMM_LAYOUTS, cl_command_queue*, size_t* bytes) {     \
    if (bytes == nullptr) return CL_INVALID_VALUE;                                              \
    *bytes = 0;                                                                                 \
    return CL_SUCCESS;                                                                          \
  }
OTHER_ENTRIES(S, float)
OTHER_ENTRIES(D, double)
OTHER_ENTRIES(C, cl_float2)
OTHER_ENTRIES(Z, cl_double2)
OTHER_ENTRIES(H, cl_half)

// It is defined so that a program which names it still loads.
EXPORTED CLBlastOverrideParameters() { return not_implemented; }

EXPORTED CLBlastClearCache() { return forget_queues(); }

// Kernels are compiled at their first use and kept on disk, so there is nothing to prepare.
EXPORTED CLBlastFillCache(cl_device_id) { return CL_SUCCESS; }

}  // namespace warploom::compat::clblast
// NOLINTEND(bugprone-macro-parentheses)
