// The structs that thin.cu and thin_split.cu take by value. The host compiles this file too.
#ifndef WL_GEMM_THIN_ARGUMENTS_H
#define WL_GEMM_THIN_ARGUMENTS_H

// An operand where it lies. The batch stride is 0 if one matrix serves every item.
struct StridedLines {
  const float* values;
  long long batch_stride, line_stride, k_stride;
};

// B's pairs. For each item, tile of columns and step of k in turn, there is a plane of high parts
// and then one of low parts. A plane has 32 values for each column of the tile.
struct PairPlanes {
  float* values;
  int is_batched;  // 0 if one matrix serves every item
  int tiles, steps;
};

#endif
