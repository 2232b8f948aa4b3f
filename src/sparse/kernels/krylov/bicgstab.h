// BiCGSTAB, preconditioned on the right (van der Vorst, 1992). With `is_diagonal`, the steps apply
// the preconditioner themselves, into z.

#include "progress.h"

WL_INLINE void bicgstab_direct(Item* item, wl_i64 is_diagonal, IN(number) inverse, IN(number) r,
                               IN(number) v, OUT(number) p, OUT(number) z) {
  const wl_i64 i = item->i;
  const number next =
      multiply_add(item->s.beta, multiply_subtract(item->s.omega, v[i], p[i]), r[i]);
  if (is_diagonal) z[i] = times(inverse[i], next);
  p[i] = next;
}

// v = A z
WL_INLINE void bicgstab_first(Item* item, IN(number) shadow, OUT(number) v) {
  add_dot(item, 0, shadow[item->i], item->product);
  v[item->i] = item->product;
}
WL_INLINE void bicgstab_first_finish(Finish* finish) {
  finish->s->alpha = checked_length(&finish->s->control, quotient(finish->s->rho, finish->sums[0]));
}

WL_INLINE void bicgstab_half(Item* item, wl_i64 is_diagonal, IN(number) inverse, IN(number) v,
                             OUT(number) z, OUT(number) r, OUT(number) x) {
  const wl_i64 i = item->i;
  const number next = multiply_subtract(item->s.alpha, v[i], r[i]);
  const number moved = multiply_add(item->s.alpha, z[i], x[i]);
  if (is_diagonal) z[i] = times(inverse[i], next);
  r[i] = next;
  x[i] = moved;
}

// t = A z
WL_INLINE void bicgstab_second(Item* item, IN(number) r, OUT(number) t) {
  add_dot(item, 0, item->product, r[item->i]);
  add_norm(item, 1, item->product);
  t[item->i] = item->product;
}
WL_INLINE void bicgstab_second_finish(Finish* finish) {
  // Where the first half was exact, there is no second.
  const number omega = quotient(finish->sums[0], finish->sums[1]);
  finish->s->omega = is_finite(magnitude(omega)) ? omega : zero_number();
}

// It also begins a cycle, where omega, z and t are zero.
WL_INLINE void bicgstab_update(Item* item, wl_i64 has_weights, IN(real) weights, IN(number) shadow,
                               IN(number) z, IN(number) t, OUT(number) r, OUT(number) x) {
  const wl_i64 i = item->i;
  const number next = multiply_subtract(item->s.omega, t[i], r[i]);
  add_watched(item, 0, next, has_weights, weights);
  add_dot(item, 1, shadow[i], next);
  x[i] = multiply_add(item->s.omega, z[i], x[i]);
  r[i] = next;
}
WL_INLINE void bicgstab_update_finish(Finish* finish) {
  OUT(Scalars) s = finish->s;
  if (s->control.has_begun) {
    end_iteration(&s->control, real_part(finish->sums[0]));
    s->beta = checked_length(
        &s->control, times(quotient(finish->sums[1], s->rho), quotient(s->alpha, s->omega)));
  } else {
    begin_cycle(&s->control, real_part(finish->sums[0]));
  }
  s->rho = finish->sums[1];
}
