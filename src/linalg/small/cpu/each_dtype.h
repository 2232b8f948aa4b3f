// A Worker for each dtype. Included for each instruction set, with and without IS_DIRECT.

#undef IS_DOUBLE
#undef IS_COMPLEX
#define IS_DOUBLE 0
#define IS_COMPLEX 0
namespace f32 {
#include "linalg/small/cpu/worker.h"
}  // namespace f32

#undef IS_COMPLEX
#define IS_COMPLEX 1
namespace c64 {
#include "linalg/small/cpu/worker.h"
}  // namespace c64

#undef IS_DOUBLE
#define IS_DOUBLE 1
namespace c128 {
#include "linalg/small/cpu/worker.h"
}  // namespace c128

#undef IS_COMPLEX
#define IS_COMPLEX 0
namespace f64 {
#include "linalg/small/cpu/worker.h"
}  // namespace f64

void run_in_dtype(const Call& call) {
  switch (call.problem.dtype) {
    case DType::f32: return f32::run_members(call);
    case DType::f64: return f64::run_members(call);
    case DType::c64: return c64::run_members(call);
    default: return c128::run_members(call);
  }
}
