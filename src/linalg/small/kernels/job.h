// What a launch is told, on the host and in the kernel.
#ifndef WL_LINALG_JOB_H
#define WL_LINALG_JOB_H

// Where the elements of an operand are, counted in elements.
typedef struct {
  wl_i64 offset, member, row, column;
} Steps;

typedef struct {
  Steps a, b;
  wl_i64 first_item, end_item;  // an item is a member, with up to K of its right-hand sides
  wl_i64 right_sides;           // of a member; 1 where the routine has none
  wl_i64 is_retry;              // only the members whose status is a failure are done
} Job;

// The values of linalg::Status.
enum { DONE, NOT_FINITE, SINGULAR, INDEFINITE, UNCONVERGED };

// The bits of FLAG for run_solve.
enum {
  FOR_IDENTITY = 1,   // the right-hand sides are columns of the identity
  IS_TRIANGULAR = 2,  // only the upper triangle is read
  HAS_UNIT_DIAGONAL = 4,
  IS_REVERSED = 8,  // the solution's rows are stored from last to first
  IS_CHUNK = 16,    // a member has other than K right-hand sides
};

#endif
