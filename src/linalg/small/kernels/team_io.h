// How a team reaches its member of the operands and of the outputs, which are dense.

typedef struct {
  const WL_GLOBAL number* operands[2];
  wl_i64 row_steps[2], column_steps[2];
  WL_GLOBAL real* outputs[3];
  VECTOR real* partials;  // one for each thread of the team
  wl_i64 member;
  wl_i64 right_sides, first_side;
  int sides;  // those of this item
  bool is_live;
} Io;

WL_INLINE number fetch(const Io* io, int operand, int i, int j) {
  return io->operands[operand][i * io->row_steps[operand] + j * io->column_steps[operand]];
}

// A member has `size` elements in the output. The value goes to `position + rank * step`.
WL_INLINE void put_ranked(const Io* io, int output, wl_i64 size, wl_i64 position, place rank,
                          int step, number value) {
  WL_GLOBAL number* const first = (WL_GLOBAL number*)io->outputs[output] + io->member * size;
  if (io->is_live) first[position + rank * step] = value;
}

WL_INLINE void put(const Io* io, int output, wl_i64 size, wl_i64 position, number value) {
  put_ranked(io, output, size, position, 0, 0, value);
}

WL_INLINE void put_real(const Io* io, int output, int size, place position, real value) {
  if (io->is_live) io->outputs[output][io->member * size + position] = value;
}

WL_INLINE void put_integer(const Io* io, int output, int size, int position, place value) {
  if (io->is_live) ((WL_GLOBAL int*)io->outputs[output])[io->member * size + position] = value;
}
