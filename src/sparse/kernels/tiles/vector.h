// A tile of sweep.cl with no matrix: a row for each thread. With IS_GIVEN, x is the product.
// Like the other sources, this is included once for its declarations and once as the loop's body.
#ifndef SOURCE_BODY

#if IS_GIVEN
#define SOURCE_PARAMETERS , IN(number) x, wl_i64 x_offset
#else
#define SOURCE_PARAMETERS
#endif
#define SOURCE_MEMORY

#else

item.i = tile * THREADS + thread;
if (item.i < count) {
#if IS_GIVEN
  item.product = x[x_offset + item.i];
#endif
  VISIT(&item);
}

#endif
