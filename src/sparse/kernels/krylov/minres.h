// MINRES (Paige and Saunders, 1975), in the form of Elman, Silvester and Wathen (2005). v is a
// Lanczos vector, z its preconditioned form, and u is z normalised. A negative definite
// preconditioner is used with its sign changed.

#include "progress.h"

// q = A u
WL_INLINE void minres_product(Item* item, IN(number) u, OUT(number) q) {
  add_dot(item, 0, u[item->i], item->product);
  q[item->i] = item->product;
}
WL_INLINE void minres_product_finish(Finish* finish) { finish->s->alpha = finish->sums[0]; }

WL_INLINE void minres_extend(Item* item, IN(number) q, OUT(number) v, OUT(number) old_v) {
  const wl_i64 i = item->i;
  const number last = v[i], older = old_v[i];
  const real of_last = real_part(item->s.alpha) / item->s.norm;
  const real of_older = item->s.norm / item->s.old_norm;
  v[i] = minus(minus(q[i], scaled(last, of_last)), scaled(older, of_older));
  old_v[i] = last;
}

WL_INLINE void minres_measure(Item* item, IN(number) v, IN(number) z) {
  add_dot(item, 0, v[item->i], z[item->i]);
}
// Extends the QR factors of the tridiagonal matrix by one rotation.
WL_INLINE void minres_measure_finish(Finish* finish) {
  OUT(Scalars) s = finish->s;
  const real measure = real_part(finish->sums[0]);
  if (!s->control.has_begun) {
    s->sign = measure < (real)0 ? (real)-1 : (real)1;
    s->eta = s->norm = sqrt(fabs(measure));
    s->old_norm = s->cosine = s->old_cosine = (real)1;
    return;
  }
  const real norm = sqrt(fmax(s->sign * measure, (real)0)), diagonal = real_part(s->alpha);
  const real rotated = s->cosine * diagonal - s->old_cosine * s->sine * s->norm;
  s->pivot = (real)1 / hypot(rotated, norm);
  s->from_last = s->sine * diagonal + s->old_cosine * s->cosine * s->norm;
  s->from_older = s->old_sine * s->norm;
  s->old_cosine = s->cosine;
  s->old_sine = s->sine;
  s->old_norm = s->norm;
  s->cosine = rotated * s->pivot;
  s->sine = norm * s->pivot;
  s->norm = norm;
  s->advance = s->cosine * s->eta;
  s->eta = -s->sine * s->eta;
  if (!is_finite(s->advance + measure)) s->control.active = 0;
}

// It also begins a cycle, where the coefficients and the directions w are zero.
WL_INLINE void minres_advance(Item* item, IN(number) z, OUT(number) u, OUT(number) w,
                              OUT(number) old_w, OUT(number) x) {
  const wl_i64 i = item->i;
  const Scalars* s = &item->s;
  const number last = w[i], next_u = scaled(z[i], s->sign / s->norm);
  const number next = scaled(
      minus(minus(u[i], scaled(old_w[i], s->from_older)), scaled(last, s->from_last)), s->pivot);
  x[i] = plus(x[i], scaled(next, s->advance));
  old_w[i] = last;
  w[i] = next;
  u[i] = next_u;
}
WL_INLINE void minres_advance_finish(Finish* finish) {
  if (finish->s->control.has_begun) {
    end_iteration(&finish->s->control, square(finish->s->eta));
  } else {
    begin_cycle(&finish->s->control, square(finish->s->eta));
  }
}
