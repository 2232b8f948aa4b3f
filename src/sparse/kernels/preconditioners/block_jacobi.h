// Block Jacobi. Row i of `inverses` has the `size` elements of that row of its block's inverse.

// Gauss-Jordan elimination with partial pivoting, of `work` beside the identity. A singular block
// counts as the identity.
WL_INLINE void invert_blocks(wl_i64 block, IN(wl_i64) starts, IN(wl_i32) columns, IN(number) values,
                             wl_i64 n, wl_i64 size, OUT(number) work, OUT(number) inverses) {
  const wl_i64 first = block * size;
  const int rows = (int)(n - first < size ? n - first : size), width = (int)size;
  OUT(number) a = work + first * size;
  OUT(number) b = inverses + first * size;
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < rows; ++j) {
      const wl_i64 entry = find_entry(columns, starts[first + i], starts[first + i + 1], first + j);
      a[i * width + j] = entry < 0 ? zero_number() : values[entry];
      b[i * width + j] = from_real(i == j ? (real)1 : (real)0);
    }
  }
  for (int k = 0; k < rows; ++k) {
    int pivot = k;
    for (int i = k + 1; i < rows; ++i) {
      if (magnitude(a[i * width + k]) > magnitude(a[pivot * width + k])) pivot = i;
    }
    const number inverse = reciprocal(a[pivot * width + k]);
    if (!is_finite(magnitude(inverse))) {
      for (int at = 0; at < rows * width; ++at)
        b[at] = from_real(at / width == at % width ? (real)1 : (real)0);
      return;
    }
    for (int j = 0; j < rows; ++j) {
      const number left = a[pivot * width + j], right = b[pivot * width + j];
      a[pivot * width + j] = a[k * width + j];
      b[pivot * width + j] = b[k * width + j];
      a[k * width + j] = times(left, inverse);
      b[k * width + j] = times(right, inverse);
    }
    for (int i = 0; i < rows; ++i) {
      const number factor = a[i * width + k];
      for (int j = 0; j < rows && i != k; ++j) {
        a[i * width + j] = multiply_subtract(factor, a[k * width + j], a[i * width + j]);
        b[i * width + j] = multiply_subtract(factor, b[k * width + j], b[i * width + j]);
      }
    }
  }
}

WL_INLINE void apply_blocks(Item* item, wl_i64 n, wl_i64 size, IN(number) inverses, IN(number) r,
                            OUT(number) z) {
  const wl_i64 first = item->i - (wl_u32)item->i % (wl_u32)size;
  number sum = zero_number();
  for (int j = 0; j < size && first + j < n; ++j)
    sum = multiply_add(inverses[item->i * size + j], r[first + j], sum);
  z[item->i] = sum;
}
