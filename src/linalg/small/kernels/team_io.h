// How a team reaches its member of the operands and of the outputs, which are dense. Threads that
// each have a matrix would store a matrix apart, so theirs go through shared memory: up to two
// outputs, each with STAGE_SIZE numbers for a thread.

typedef struct {
  const WL_GLOBAL number* operands[2];
  wl_i64 row_steps[2], column_steps[2];
  WL_GLOBAL real* outputs[3];
  VECTOR real* partials;  // one for each thread of the team
  wl_i64 member;
  wl_i64 right_sides, first_side;
  int sides;  // those of this item
  bool is_live;
  WL_LOCAL number* stage;
  int* staged_sizes;  // for each output; 0 if it is not staged
} Io;

WL_INLINE number fetch(const Io* io, int operand, int i, int j) {
  return io->operands[operand][i * io->row_steps[operand] + j * io->column_steps[operand]];
}

WL_INLINE WL_LOCAL number* stage_of(const Io* io, int output, int thread, int size) {
  return io->stage + output % 2 * THREADS * STAGE_SIZE + thread * (size | 1);
}

// A member has `size` elements in the output. The value goes to `position + rank * step`.
WL_INLINE void put_ranked(const Io* io, int output, wl_i64 size, wl_i64 position, place rank,
                          int step, number value) {
  if (STAGE_SIZE > 0 && size > 1) {
    stage_of(io, output, wl_thread(), (int)size)[position + rank * step] = value;
    io->staged_sizes[output] = (int)size;
    return;
  }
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

// Stores what is staged, for the block's members [first, end).
WL_INLINE void flush_stages(const Io* io, wl_i64 first, wl_i64 end) {
  wl_barrier();
  WL_UNROLL for (int output = 0; output < 3; ++output) {
    const int size = io->staged_sizes[output], count = (int)(end - first) * size;
    WL_GLOBAL number* const target = (WL_GLOBAL number*)io->outputs[output] + first * size;
    STREAMED for (int turn = 0; turn < STAGE_SIZE; ++turn) {
      const unsigned e = turn * THREADS + wl_thread();
      if (turn < size && e < count) target[e] = stage_of(io, output, e / size, size)[e % size];
    }
  }
}
