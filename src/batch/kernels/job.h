// What changes from call to call. The host and every kernel share these structs. An item is one
// right-hand side of one system; offsets and strides count elements.
#ifndef WL_BATCH_JOB_H
#define WL_BATCH_JOB_H

typedef struct {
  wl_i64 offset, system, row, column;
} Strided;

typedef struct {
  wl_i64 first_item, items;  // a launch takes those from the first up to this count
  wl_i64 columns;            // right-hand sides in each system
  wl_i64 values_offset, values_stride;
  wl_i64 factors_step;  // 1, or 0 if one set of factors serves all systems
  Strided rhs, guess, x;
  wl_i64 status_offset, iterations_offset, residual_offset;
  int max_iterations;
  int has_guess;
  int retry;            // leave alone the items that an earlier kernel solved
  int accept_residual;  // a direct method passes by the tolerance,
  int accept_stable;    // or by its backward error
  int canary;           // always 5: the start of a loop that the compiler must not fold
} Job;

// The values of batch::Status, batch::Method, batch::Preconditioner and batch::Routine, which
// batch/job.hpp checks. RUNNING and DOUBTFUL never leave a kernel.
enum { SOLVED, MAX_ITERATIONS, BREAKDOWN, SINGULAR, NOT_FINITE, RUNNING, DOUBTFUL };
enum { CG = 1, BICGSTAB, GMRES, LU, CHOLESKY, BANDED_LU };
enum { UNPRECONDITIONED = 1, JACOBI, BLOCK_JACOBI, ILU0 };
enum { SOLVE, FACTOR, SUBSTITUTE, MULTIPLY, SCALE_ROWS, SCALE_COLUMNS, DETERMINANT, VERIFY };

// The values of batch::Placement, for the preprocessor.
#define IN_MEMORY 0
#define IN_TILES 1
#define IN_DIAGONALS 2
#define IN_ROWS 3

#endif
