// One item's place in the arrays, its outcome, and the entries of its matrix.

typedef struct {
  WL_GLOBAL const number* rhs;
  WL_GLOBAL const number* guess;
  WL_GLOBAL number* x;
  WL_GLOBAL wl_u8* status;
  WL_GLOBAL int* iterations;
  WL_GLOBAL real* residual;
  WL_GLOBAL number* factors;
  WL_GLOBAL wl_u8* factor_status;
  real tolerance, absolute_tolerance;
} Arrays;

typedef struct {
  Arrays at;      // each pointer moved to this item's first element
  wl_i64 values;  // where its matrix starts
  bool wanted;    // if not, the team only keeps in step, and writes nothing
} Item;

WL_INLINE wl_i64 first_element(Strided strided, wl_i64 system, wl_i64 column) {
  return strided.offset + system * strided.system + column * strided.column;
}

WL_INLINE Item find_item(const Job* job, Arrays arrays, wl_i64 index) {
  Item item;
  item.wanted = index < job->items;
  if (!item.wanted) index = job->items - 1;
  const wl_i64 system = job->columns == 1 ? index : index / job->columns;
  const wl_i64 column = index - system * job->columns;
  item.values = job->values_offset + system * job->values_stride;
  item.at = arrays;
  item.at.rhs += first_element(job->rhs, system, column);
  item.at.guess += first_element(job->guess, system, column);
  item.at.x += first_element(job->x, system, column);
  item.at.status += job->status_offset + index;
  item.at.iterations += job->iterations_offset + index;
  item.at.residual += job->residual_offset + index;
  item.at.factors += system * job->factors_step * FACTOR_SIZE;
  item.at.factor_status += system * job->factors_step;
  if (job->retry && item.wanted) {
    item.wanted = (ROUTINE == FACTOR ? *item.at.factor_status : *item.at.status) != SOLVED;
  }
  return item;
}

// Mesa's llvmpipe ends every loop after one turn once a thread has made 65,535 turns in all.
WL_INLINE bool is_cut_short(const Job* job) {
  int turns = 0;
  for (int n = job->canary; n > 1; n = n % 2 != 0 ? 3 * n + 1 : n / 2) ++turns;
  return turns != 5;
}

// `rr` and `bb` are the squared norms of the residual and the right-hand side, at one scale.
WL_INLINE void report(const Job* job, const Item* item, int status, int iterations, real rr,
                      real bb) {
  if (!item->wanted || LANE != 0) return;
  *item->at.status = (wl_u8)status;
  *item->at.iterations = iterations + (job->retry ? *item->at.iterations : 0);
  *item->at.residual = rr == (real)0 ? (real)0 : sqrt(rr / bb);
}

// The largest squared residual that meets the tolerance, when b is multiplied by `scale`. The
// margin keeps the reported residual, which is rounded twice more, within the tolerance too.
WL_INLINE real residual_goal(const Item* item, real bb, real scale) {
  return fmax(square(item->at.tolerance) * bb, square(item->at.absolute_tolerance * scale)) *
         ((real)1 - (real)8 * epsilon());
}

// The exponent that brings a vector to about 1, given the sum of its magnitudes.
WL_INLINE int typical_exponent(real sum) { return exponent_of(sum * ((real)1 / (real)N)); }

// The stored value at `source` plus its duplicates, or zero if `source` is negative.
WL_INLINE number stored_value(const Team* team, int source) {
  number value = source < 0 ? zero_number() : team->values[source];
  if (DUPLICATES && source >= 0) {
    WL_NO_UNROLL
    for (int next = team->tables[NEXT_AT + source]; next >= 0;
         next = team->tables[NEXT_AT + next]) {
      value = plus(value, team->values[next]);
    }
  }
  return value;
}

// Entries are numbered by row and then by column, and include the whole diagonal.
WL_INLINE int row_start(const Team* team, int row) { return team->tables[STARTS_AT + row]; }
WL_INLINE int diagonal_entry(const Team* team, int row) { return team->tables[DIAGONAL_AT + row]; }
WL_INLINE int row_of(const Team* team, int entry) {
  return IMPLIED ? entry / N : team->tables[ROWS_AT + entry];
}
WL_INLINE int column_of(const Team* team, int entry) {
  return IMPLIED ? entry % N : team->tables[COLUMNS_AT + entry];
}
// The same without a division, where the entry's row is known.
WL_INLINE int column_in_row(const Team* team, int row, int entry) {
  return IMPLIED ? entry - row * N : column_of(team, entry);
}

WL_INLINE number entry_value(const Team* team, int entry) {
  return IN_ORDER ? team->values[entry] : stored_value(team, team->tables[SOURCES_AT + entry]);
}
