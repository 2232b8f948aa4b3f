// What every kernel of this folder starts with.

#define exact_fma fma
#include "common.h"
#include "sizes.h"

// sum + a x; or with MAGNITUDES, sum + |a| |x|.
#define ADD_TERM(a, x, sum) add_term(a, x, sum, MAGNITUDES)
