// LU, banded LU and Cholesky with the factors in shared or global memory, at any size.

#include "common.h"
#include "placements/memory.h"

#define WORKING SCRATCH
#if SUBSTITUTES_ONLY
#define FACTORS WL_GLOBAL
#else
#define FACTORS SCRATCH
#endif

#define mark_for_second_try(status) (*(status) = BREAKDOWN)

#include "direct/all.h"

WL_INLINE void process(Team* team, const Job* job, const Item* item) {
#if SUBSTITUTES_ONLY
  if (ROUTINE == DETERMINANT) {
    write_determinant(item);
  } else if (ROUTINE == VERIFY) {
    verify_solution(team, job, item);
  } else {
    use_kept_factors(team, job, item, item->at.factors);
  }
#else
  eliminate_system(team, job, item, team->scratch + FACTORS_AT);
#endif
}

#include "entry.h"
