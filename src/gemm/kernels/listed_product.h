// One product of a list, as its kernel finds it in a table. The host compiles this file too.
#ifndef WL_GEMM_LISTED_PRODUCT_H
#define WL_GEMM_LISTED_PRODUCT_H

// A's lines are its rows, and B's its columns. Strides are in elements.
typedef struct {
  wl_i64 start;  // on CUDA the first element's address; on OpenCL its offset in bytes
  wl_i64 line_stride, k_stride;
  int lines;
  int buffer;  // on OpenCL, which of the kernel's parameters holds it
} ListedOperand;

typedef struct {
  ListedOperand a, b;
  wl_i64 c_offset;  // in elements; C is dense, by rows
  int k;
  int first_tile;
} ListedProduct;

#endif
