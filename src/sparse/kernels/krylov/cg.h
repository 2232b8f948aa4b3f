// Conjugate gradients (Hestenes and Stiefel, 1952). x takes each step late, when p is read anyway.
// With `is_diagonal`, `z` holds the preconditioner's diagonal, and not its result. Its `stride` is
// 0 if all its elements are equal.

#include "progress.h"

// After the last iteration, this takes the last step.
WL_INLINE void cg_direct(Item* item, wl_i64 is_diagonal, wl_i64 stride, IN(number) z, IN(number) r,
                         OUT(number) p, OUT(number) x) {
  const wl_i64 i = item->i;
  const number old = p[i], from = STREAMED(x + i),
               toward = is_diagonal ? times(z[i * stride], r[i]) : z[i];
  STREAM_OUT(x + i, multiply_add(item->s.alpha, old, from));
  p[i] = multiply_add(item->s.beta, old, toward);
}

// q = A p
WL_INLINE void cg_product(Item* item, IN(number) p, OUT(number) q) {
  add_dot(item, 0, p[item->i], item->product);
  q[item->i] = item->product;
}
WL_INLINE void cg_product_finish(Finish* finish) {
  const real length = real_part(finish->s->rho) / real_part(finish->sums[0]);
  finish->s->alpha = checked_length(&finish->s->control, from_real(length));
}

WL_INLINE void cg_take_rho(Finish* finish, number rho) {
  const real last = real_part(finish->s->rho);
  finish->s->beta = from_real(last == (real)0 ? (real)0 : real_part(rho) / last);
  finish->s->rho = rho;
}

// r -= alpha q. It also begins a cycle, where alpha and q are zero.
WL_INLINE void cg_update(Item* item, wl_i64 is_diagonal, wl_i64 stride, IN(number) z,
                         wl_i64 has_weights, IN(real) weights, IN(number) q, OUT(number) r) {
  const wl_i64 i = item->i;
  const number next = multiply_subtract(item->s.alpha, q[i], r[i]);
  add_watched(item, 0, next, has_weights, weights);
  if (is_diagonal) add_dot(item, 1, next, times(z[i * stride], next));
  r[i] = next;
}
WL_INLINE void cg_update_finish(Finish* finish) {
  if (finish->s->control.has_begun) {
    end_iteration(&finish->s->control, real_part(finish->sums[0]));
  } else {
    begin_cycle(&finish->s->control, real_part(finish->sums[0]));
  }
  if (!is_zero(finish->sums[1])) cg_take_rho(finish, finish->sums[1]);
}

// For a preconditioner that is not diagonal.
WL_INLINE void cg_measure(Item* item, IN(number) r, IN(number) z) {
  add_dot(item, 0, r[item->i], z[item->i]);
}
WL_INLINE void cg_measure_finish(Finish* finish) {
  cg_take_rho(finish, finish->sums[0]);
  if (is_zero(finish->sums[0])) finish->s->control.active = 0;
}
