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
} Job;

// The values of linalg::Status.
enum { DONE, NOT_FINITE, SINGULAR, INDEFINITE, UNCONVERGED };

#endif
