// Bringing an operand into the workspace, and to a safe scale.

// How an operand is loaded: as it is; as the matrix that its lower triangle stands for; that
// triangle packed by rows; or the upper triangle alone, with its own diagonal or with ones.
enum { WHOLE, HERMITIAN, PACKED, UPPER, UNIT_UPPER };
#define PACKED_AT(a, i, j) (a)[(int)((unsigned)((i) * ((i) + 1)) / 2) + (j)]

// Copies an operand, whose columns from `given` on repeat the last one before them. It returns the
// largest part, or infinity if any is not finite, and ends with a SYNC.
WL_INLINE real load(const Io* io, int operand, MATRIX number* a, int rows, int columns, int given,
                    int form) {
  real largest = R(0);
  number poison = ZERO;
  // A thread with no element repeats another's, as a branch would make each load wait for the last.
  ELEMENTS_AND_MORE(row, column, rows, columns) {
    const int i = TEAM == 1 || rows * columns % TEAM == 0 ? row : LEAST(row, rows - 1);
    const bool is_lower = form == HERMITIAN || form == PACKED;
    const int j = form == WHOLE || (is_lower ? column < i : column > i) ? column : i;
    if (TEAM == 1 && j != column) continue;
    number value = fetch(io, operand, i, given == columns ? j : LEAST(j, given - 1));
    if (is_lower && j == i) value = from_real(real_part(value));
    if (form == UNIT_UPPER && j == i) value = ONE;
    largest = larger(largest, largest_part(value));
    poison = plus_weighted(poison, value, R(0));
    const bool is_own = i == row && j == column;
    if (is_own && form == PACKED) PACKED_AT(a, i, j) = value;
    if (is_own && form == HERMITIAN) AT(a, j, i) = conjugate(value);
    if (is_own && form != PACKED) AT(a, i, j) = value;
  }
  return team_max(io, magnitude(poison) == R(0) ? largest : INFINITE);
}

WL_INLINE place status_of(real largest) { return largest < INFINITE ? P(DONE) : P(NOT_FINITE); }

// Multiplies by 2^e, and clears a member that has failed. It ends with a SYNC.
WL_INLINE void rescale(MATRIX number* a, int rows, int columns, place e, place status) {
  if (MAYBE(e != P(0) || status != P(DONE))) {
    const Scale scale = scale_of(e, P(DONE));
    ELEMENTS(i, j, rows, columns) {
      AT(a, i, j) = pick(status == P(DONE), scaled(AT(a, i, j), &scale), ZERO);
    }
  }
  SYNC();
}
