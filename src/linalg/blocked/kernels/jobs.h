// The arguments of the blocked methods' kernels. The host and the kernels share this file.
#ifndef WL_BLOCKED_JOBS_H
#define WL_BLOCKED_JOBS_H

// Where a batch of matrices lies in its buffer, in elements.
typedef struct {
  wl_i64 offset, item, row, column;
} Strided;

typedef struct {
  int first_item;
  int blocks;  // that share the rows of one item
  int rows, width;
  int is_first;  // no panel of this matrix came before
  int turn;      // STEPWISE: the launch's number, from 0 to `width`
  wl_u32 tag;    // of the first column's messages
} PanelJob;

typedef struct {
  int blocks;   // for each item
  int width;    // of the panel, whose own rows are already in place
  int first;    // its first row and column
  int columns;  // of the matrix
} MoveJob;

typedef struct {
  int blocks;  // for each item
  int rows, columns;
  int of_identity;
} GatherJob;

typedef struct {
  int blocks;  // for each item
  int order, columns;
  int by_rows, conjugates, has_unit_diagonal;  // of the triangle
} SubstitutionJob;

typedef struct {
  int blocks;  // for each item
  int rows, columns;
  int backwards;  // the last block goes first, to meet what the step before left in the cache
} ReductionJob;

// The phases of divide and conquer; see merge.h.
enum { START, DEFLATE, FIND_ROOTS, FIND_WEIGHTS, RIGHT_VECTORS, LEFT_VECTORS, MULTIPLY };

// The vectors that its phases hand to each other, as rows of a matrix. There are two sets of the
// first three, which the levels use in turn.
enum { VALUES, FIRST_ROW, LAST_ROW, POLES = 6, WEIGHTS, NEW_WEIGHTS, ORIGINS, SHIFTS };
enum { UNSORTED = SHIFTS + 1, COSINES, SINES, SCALES, REAL_VECTORS };
enum { SLOTS, FATES, DEFLATED_AT, ROOT_COUNTS, INTEGER_VECTORS };

typedef struct {
  wl_i64 tasks;  // for each item
  int phase;
  int order;
  int part;  // the order of the two problems that a merge joins
  int side;  // the set of vectors that describes them: 0 or 3
  int singular;
  int with_vectors;
} MergeJob;

#endif
