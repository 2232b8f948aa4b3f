// The arguments of transform.cl that its definitions leave open. The host includes this too.
#ifndef WL_FFT_JOB_H
#define WL_FFT_JOB_H

// Where element i of line (outer, inner) is, in elements from a buffer's start.
typedef struct {
  wl_i64 offset, outer, along, inner;
} Addressing;

typedef struct {
  wl_i64 count;  // of the lines, parts or pairs of parts that the blocks share
  wl_i64 inner;  // the positions that they have of the axes after the transformed one
  wl_i64 first_outer, first_inner;
  wl_i64 given;  // the elements in a line of the source; the rest are padding
  Addressing source, work, target;
  wl_i64 zero;  // which the compiler cannot know; see steps.h
} Job;

#endif
