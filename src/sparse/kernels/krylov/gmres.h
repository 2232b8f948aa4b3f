// GMRES (Saad and Schultz, 1986), preconditioned on the right. A new vector is orthogonalised by
// classical Gram-Schmidt, and a second time if the first cancelled most of it (Daniel, Gragg,
// Kaufman and Stewart, 1976). The basis is (restart, n).

#include "progress.h"

// The table has rows of restart + 1 numbers: these, and then the columns of the Hessenberg matrix.
#define GMRES_PROJECTIONS 0
#define GMRES_RHS 1
#define GMRES_COSINES 2
#define GMRES_SINES 3
#define GMRES_COLUMNS 4
#define GMRES_ORTHOGONAL 2  // the round once no more are needed

#define GMRES_ROW(table, control, row) ((table) + (wl_i64)(row) * ((control).restart + 1))

WL_INLINE void gmres_begin(Item* item, IN(number) r) { add_norm(item, 0, r[item->i]); }
WL_INLINE void gmres_begin_finish(Finish* finish) {
  const real norm = sqrt(real_part(finish->sums[0]));
  begin_cycle(&finish->s->control, real_part(finish->sums[0]));
  GMRES_ROW(finish->table, finish->s->control, GMRES_RHS)[0] = from_real(norm);
  finish->s->scale = (real)1 / norm;
}

WL_INLINE void gmres_append(Item* item, wl_i64 n, IN(number) w, OUT(number) v, OUT(number) basis) {
  const number unit = scaled(w[item->i], item->s.scale);
  v[item->i] = unit;
  basis[item->s.control.column * n + item->i] = unit;
}

// w = A z
WL_INLINE void gmres_product(Item* item, OUT(number) w) {
  add_norm(item, 0, item->product);
  w[item->i] = item->product;
}
WL_INLINE void gmres_product_finish(Finish* finish) {
  finish->s->norm = real_part(finish->sums[0]);
  finish->s->round = finish->s->group = 0;
}

WL_INLINE void gmres_project(Item* item, wl_i64 n, IN(number) basis, IN(number) w) {
  if (item->s.round == GMRES_ORTHOGONAL) return;
  const int first = item->s.group * WL_GMRES_GROUP;
  const number own = w[item->i];
  WL_UNROLL for (int k = 0; k < WL_GMRES_GROUP; ++k) {
    if (first + k <= item->s.control.column)
      add_dot(item, k, basis[(first + k) * n + item->i], own);
  }
}
WL_INLINE void gmres_project_finish(Finish* finish) {
  if (finish->s->round == GMRES_ORTHOGONAL) return;
  const int first = finish->s->group++ * WL_GMRES_GROUP, column = finish->s->control.column;
  OUT(number) h = GMRES_ROW(finish->table, finish->s->control, GMRES_COLUMNS + column) + first;
  WL_UNROLL for (int k = 0; k < WL_GMRES_GROUP; ++k) {
    if (first + k > column) continue;
    GMRES_ROW(finish->table, finish->s->control, GMRES_PROJECTIONS)[first + k] = finish->sums[k];
    h[k] = finish->s->round == 0 ? finish->sums[k] : plus(h[k], finish->sums[k]);
  }
}

// sum -= the first `count` basis vectors times a row of the table.
WL_INLINE number gmres_less(const Item* item, number sum, int row, int count, wl_i64 n,
                            IN(number) basis) {
  IN(number) weights = GMRES_ROW(item->table, item->s.control, row);
  for (int k = 0; k < count; ++k) sum = multiply_subtract(weights[k], basis[k * n + item->i], sum);
  return sum;
}

WL_INLINE void gmres_subtract(Item* item, wl_i64 n, IN(number) basis, OUT(number) w) {
  if (item->s.round == GMRES_ORTHOGONAL) return;
  const number rest =
      gmres_less(item, w[item->i], GMRES_PROJECTIONS, item->s.control.column + 1, n, basis);
  add_norm(item, 0, rest);
  w[item->i] = rest;
}

// Brings the new column, whose last element is `norm`, to triangular form.
WL_INLINE void gmres_rotate(Finish* finish, real norm) {
  OUT(Control) control = &finish->s->control;
  const int column = control->column;
  OUT(number) h = GMRES_ROW(finish->table, finish->s->control, GMRES_COLUMNS + column);
  OUT(number) cosines = GMRES_ROW(finish->table, finish->s->control, GMRES_COSINES);
  OUT(number) sines = GMRES_ROW(finish->table, finish->s->control, GMRES_SINES);
  OUT(number) g = GMRES_ROW(finish->table, finish->s->control, GMRES_RHS);
  number upper = h[0];
  for (int k = 0; k < column; ++k) {
    const number lower = h[k + 1], cosine = cosines[k];
    const real sine = real_part(sines[k]);
    h[k] = multiply_add(conjugated(cosine), upper, scaled(lower, sine));
    upper = multiply_add(cosine, lower, scaled(upper, -sine));
  }
  const real length = hypot(modulus(upper), norm), inverse = (real)1 / length;
  if (!is_finite(length + inverse)) {
    control->active = 0;
    return;
  }
  const number cosine = scaled(upper, inverse), last = g[column];
  const number rest = scaled(last, -norm * inverse);
  h[column] = from_real(length);
  cosines[column] = cosine;
  sines[column] = from_real(norm * inverse);
  g[column] = times(conjugated(cosine), last);
  g[column + 1] = rest;
  finish->s->scale = (real)1 / norm;
  end_iteration(control, add_square(rest, (real)0));
  if (++control->column == control->restart || !is_finite(finish->s->scale)) control->active = 0;
}

WL_INLINE void gmres_subtract_finish(Finish* finish) {
  if (finish->s->round == GMRES_ORTHOGONAL) return;
  const real left = real_part(finish->sums[0]);
  finish->s->group = 0;
  finish->s->round =
      finish->s->round == 0 && left < (real)0.01f * finish->s->norm ? 1 : GMRES_ORTHOGONAL;
  if (finish->s->round == GMRES_ORTHOGONAL) gmres_rotate(finish, sqrt(left));
}

// One item solves the triangular system, in the place of its right-hand side.
WL_INLINE void gmres_substitute(Item* item) {
  OUT(number) y = GMRES_ROW(item->table, item->s.control, GMRES_RHS);
  for (int column = item->s.control.column - 1; column >= 0; --column) {
    IN(number) h = GMRES_ROW(item->table, item->s.control, GMRES_COLUMNS + column);
    const number solved = quotient(y[column], h[column]);
    y[column] = solved;
    for (int k = 0; k < column; ++k) y[k] = multiply_subtract(h[k], solved, y[k]);
  }
}

WL_INLINE void gmres_combine(Item* item, wl_i64 n, IN(number) basis, OUT(number) v) {
  v[item->i] =
      negated(gmres_less(item, zero_number(), GMRES_RHS, item->s.control.column, n, basis));
}
