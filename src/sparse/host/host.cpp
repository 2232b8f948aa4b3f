// The passes and the products, compiled for the CPU in each dtype.

#include <algorithm>
#include <array>
#include <utility>

#include "array/access.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/prelude.hpp"
#include "sparse/passes/pass.hpp"
#include "sparse/products/product.hpp"
#include "sparse/products/sweep.hpp"

namespace warploom::sparse {
namespace host {

using namespace runtime::cpu::dialect;
using std::max, std::min;

// The baseline instruction set has no fused multiply-add, and the C library's is slow.
inline float fma(float a, float b, float c) { return a * b + c; }
inline double fma(double a, double b, double c) { return a * b + c; }
inline float exact_fma(float a, float b, float c) { return std::fma(a, b, c); }
inline double exact_fma(double a, double b, double c) { return std::fma(a, b, c); }

template <class T>
constexpr DType element_dtype() {
  if constexpr (std::is_same_v<T, float2>) {
    return DType::c64;
  } else if constexpr (std::is_same_v<T, double2>) {
    return DType::c128;
  } else {
    return dtype_of<T>;
  }
}

template <class P>
constexpr Parameter parameter_of() {
  using enum Parameter::Kind;
  using Element = std::remove_pointer_t<P>;
  return {std::is_pointer_v<P> ? (std::is_const_v<Element> ? input : output)
                               : (std::is_integral_v<P> ? integer : real),
          element_dtype<std::remove_const_t<Element>>()};
}

template <class P>
P value_of(const Bound& bound) {
  if constexpr (std::is_pointer_v<P>) {
    return static_cast<P>(bound.view.host_data());
  } else if constexpr (std::is_integral_v<P>) {
    return bound.integer;
  } else {
    return static_cast<P>(bound.real);
  }
}

using PassTable = std::array<PassInfo, static_cast<std::size_t>(Pass::count)>;

// NOLINTBEGIN
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define HAS_WARPS 0
namespace f32 {
#define DTYPE WL_F32
#include "sparse/host/typed.inc"
}  // namespace f32
namespace f64 {
#define DTYPE WL_F64
#include "sparse/host/typed.inc"
}  // namespace f64
namespace c64 {
#define DTYPE WL_C64
#include "sparse/host/typed.inc"
}  // namespace c64
namespace c128 {
#define DTYPE WL_C128
#include "sparse/host/typed.inc"
}  // namespace c128
#undef HAS_WARPS
#undef IN
#undef OUT
#pragma GCC diagnostic pop
// NOLINTEND

/// The one of four things that is for a dtype.
template <class T>
T& for_dtype(DType dtype, T& f32, T& f64, T& c64, T& c128) {
  return dtype == DType::f32 ? f32 : dtype == DType::f64 ? f64 : dtype == DType::c64 ? c64 : c128;
}

}  // namespace host

const PassInfo& pass_info(Pass pass, DType dtype) {
  using namespace host;
  // Never destroyed, since a handler at exit may still multiply.
  static const auto* const tables =
      new std::array{f32::passes(), f64::passes(), c64::passes(), c128::passes()};
  const auto at = static_cast<std::size_t>(pass);
  const auto& [of_f32, of_f64, of_c64, of_c128] = *tables;
  const PassInfo& info = for_dtype(dtype, of_f32, of_f64, of_c64, of_c128)[at];
  return info.name != nullptr ? info : of_f32[at];
}

void multiply_on_host(const Rows& rows, Index begin, Index end, void* products) {
  using namespace host;
  for_dtype(rows.dtype, f32::multiply, f64::multiply, c64::multiply, c128::multiply)(rows, begin,
                                                                                     end, products);
}

RowBlock multiply_rows_on_host(const Csr& a, const Csr& b, const Csr* c, Index begin, Index end) {
  using namespace host;
  return for_dtype(a.dtype(), f32::multiply_rows, f64::multiply_rows, c64::multiply_rows,
                   c128::multiply_rows)(a, b, c, begin, end);
}

}  // namespace warploom::sparse
