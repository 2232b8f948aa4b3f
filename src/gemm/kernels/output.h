// What every product kernel does with a finished sum: alpha and beta, or the epilogue, then the
// store. A kernel ends its parameters with OUTPUT_PARAMETERS and passes on OUTPUT_ARGUMENTS.
// Indices must be in range.
#ifndef WL_GEMM_OUTPUT_H
#define WL_GEMM_OUTPUT_H

#include "array/kernels/number.h"

// A result is a sum as the product gives it: rounded to an element, unless it is wide.
#if WIDE_RESULT
typedef number product_result;
#define to_result(sum) (sum)
#define from_result(value) (value)
#else
typedef element product_result;
#define to_result(sum) to_element(sum)
#define from_result(value) to_number(value)
#endif

#if HAS_EPILOGUE
#include "generated/epilogue.h"
typedef epilogue_result output;
#else
#define EPILOGUE_PARAMETERS
#define EPILOGUE_ARGUMENTS
#if PARTIAL
typedef number output;
#else
typedef product_result output;
#endif
#endif

// The parameters that add_matrix_arguments fills.
#define MATRIX_PARAMETERS(type, name)                                                 \
  WL_GLOBAL type *WL_RESTRICT name, wl_i64 name##_offset, wl_i64 name##_batch_stride, \
      wl_i64 name##_row_stride, wl_i64 name##_column_stride

#define OUTPUT_PARAMETERS \
  MATRIX_PARAMETERS(output, c), number alpha, number beta EPILOGUE_PARAMETERS
#define OUTPUT_ARGUMENTS \
  c, c_offset, c_batch_stride, c_row_stride, c_column_stride, alpha, beta EPILOGUE_ARGUMENTS

WL_INLINE WL_GLOBAL output* output_address(wl_i64 batch, wl_i64 row, wl_i64 column,
                                           OUTPUT_PARAMETERS) {
  return c + (c_offset + batch * c_batch_stride + row * c_row_stride + column * c_column_stride);
}

// A real factor scales each part alone, so that an infinite part does not make the other NaN.
WL_INLINE number times_factor(number factor, number x) {
#if IS_COMPLEX
  if (factor.y == (real)0) return scaled(x, factor.x);
#endif
  return times(factor, x);
}

// The value to store for a sum.
WL_INLINE output finish_output(number sum, wl_i64 batch, wl_i64 row, wl_i64 column,
                               OUTPUT_PARAMETERS) {
#if PARTIAL
  return sum;
#elif HAS_EPILOGUE && TRANSPOSED
  return epilogue(to_result(sum), batch, column, row EPILOGUE_ARGUMENTS);
#elif HAS_EPILOGUE
  return epilogue(to_result(sum), batch, row, column EPILOGUE_ARGUMENTS);
#else
#if SCALES
  sum = times_factor(alpha, sum);
#endif
#if READS_C
  const output old = *output_address(batch, row, column, OUTPUT_ARGUMENTS);
  sum = plus(sum, times_factor(beta, from_result(old)));
#endif
  return to_result(sum);
#endif
}

WL_INLINE void store_output(number sum, wl_i64 batch, wl_i64 row, wl_i64 column,
                            OUTPUT_PARAMETERS) {
  *output_address(batch, row, column, OUTPUT_ARGUMENTS) =
      finish_output(sum, batch, row, column, OUTPUT_ARGUMENTS);
}

#endif
