// What the methods share. Each runs one cycle: from a true residual until its own estimate has
// shrunk by the factor asked for, it breaks down, or it must restart.
#ifndef WL_SPARSE_PROGRESS_H
#define WL_SPARSE_PROGRESS_H

WL_INLINE void begin_cycle(OUT(Control) control, real estimate) {
  control->has_begun = 1;
  control->first = control->estimate = control->mark = estimate;
  control->goal = estimate * control->factor;
  control->active = is_finite(estimate) && estimate > (real)0;
}

// Counts an iteration. One that has grown by more than 1 / eps can never get back to its start.
WL_INLINE void end_iteration(OUT(Control) control, real estimate) {
  control->estimate = estimate;
  ++control->iterations;
  if (estimate < (real)0.25f * control->mark) {
    control->mark = estimate;
    control->mark_iteration = control->iterations;
  }
  control->active = estimate > control->goal && control->iterations < control->max_iterations &&
                    square(epsilon()) * estimate < control->first &&
                    control->iterations - control->mark_iteration < control->patience;
}

// A step length; if it is not finite the cycle ends, and it is zero.
WL_INLINE number checked_length(OUT(Control) control, number length) {
  if (is_finite(magnitude(length))) return length;
  control->active = 0;
  return zero_number();
}

// Adds to the square of the norm that CG and BiCGSTAB watch. Without weights it is the 2-norm.
WL_INLINE void add_watched(Item* item, int k, number r, wl_i64 has_weights, IN(real) weights) {
  add_norm(item, k, has_weights ? scaled(r, weights[item->i]) : r);
}

#endif
