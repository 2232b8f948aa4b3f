// VERIFY: the verdict on a first try that the blocked methods have made, in batch/blocked_try.cpp.
// Their solution is in x, and the diagonal of their factors has the pivots, or for Cholesky their
// square roots. It is not refined: a system that would need that is left to the kernels that
// follow.

WL_INLINE void verify_solution(Team* team, const Job* job, const Item* item) {
  Pivots pivots = no_pivots();
  ROLLED for (int i = LANE; i < N; i += TEAM) {
    const number diagonal = item->at.factors[(wl_i64)i * (PITCH + 1)];
    add_pivot(&pivots, METHOD == CHOLESKY ? times(diagonal, diagonal) : diagonal,
              diagonal_bits(team, i));
  }
  merge_pivots(team, &pivots);

  VECTOR(x, 0);
  VECTOR(r, 1);
  const Scaling scaling = scaling_for(team, job, item, -max_exponent() / 2, max_exponent() - 24);
  EACH(i) x[i] = shifted(item->at.x[i * job->x.row], scaling.shift);
  Evidence evidence;
  gather_evidence(team, job, item, scaling, x, r, &evidence);
  const int status = conclude(team, job, item, scaling, x, r, &evidence,
                              item->wanted && are_sound(pivots) ? RUNNING : BREAKDOWN, 0, false);
  if (status == SOLVED) return;
  report(job, item, BREAKDOWN, 0, not_a_number(), (real)1);
  if (item->wanted && LANE == 0) mark_for_second_try(item->at.factor_status);
}
