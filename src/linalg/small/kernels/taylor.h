// The polynomial of the exponential, for the kernel and for the host. Its degree is a multiple of
// 3. It has a backward error below the unit roundoff if the norm of a^2 is at most the square of
// the reach (Al-Mohy and Higham, 2011, table 3.1; every power of a is a power of a^2, or a times
// one).
#ifndef WL_LINALG_TAYLOR_H
#define WL_LINALG_TAYLOR_H

#define WL_TAYLOR_DEGREE(is_double) ((is_double) ? 15 : 9)
#define WL_TAYLOR_REACH(is_double) ((is_double) ? 0.625f : 0.75f)

#endif
