// Steps on vectors that the methods and the preconditioners share.

WL_INLINE void store_product(Item* item, OUT(number) y) { y[item->i] = item->product; }

WL_INLINE void add_product(Item* item, OUT(number) y) {
  y[item->i] = plus(y[item->i], item->product);
}

WL_INLINE void subtract_product(Item* item, IN(number) b, OUT(number) r) {
  r[item->i] = minus(b[item->i], item->product);
}

// z = weight D^-1 r
WL_INLINE void divide_by_diagonal(Item* item, real weight, IN(number) inverse, IN(number) r,
                                  OUT(number) z) {
  z[item->i] = scaled(times(inverse[item->i], r[item->i]), weight);
}

// next = x + weight D^-1 (b - A x)
WL_INLINE void relax(Item* item, real weight, IN(number) inverse, IN(number) b, IN(number) x,
                     OUT(number) next) {
  const wl_i64 i = item->i;
  next[i] = multiply_add(scaled(inverse[i], weight), minus(b[i], item->product), x[i]);
}
