// Moves, surveys and scales a member as one run of numbers, which is the matrix by rows.

WL_INLINE real* parts_of(number* x) { return reinterpret_cast<real*>(x); }

// Exchanges bit `Bit` of the lane with the choice between x and y.
template <std::size_t Bit, std::size_t... Lane>
WL_INLINE void exchange_lanes(real* x, real* y, std::index_sequence<Lane...> /*lanes*/) {
  const real low = __builtin_shufflevector(*x, *y, (Lane & Bit ? Lane - Bit + lanes : Lane)...);
  *y = __builtin_shufflevector(*x, *y, (Lane & Bit ? Lane + lanes : Lane + Bit)...);
  *x = low;
}

template <int Bit = 1>
WL_INLINE void transpose_lanes(real* square) {
  if constexpr (Bit < lanes) {
    EACH_LANE(i) {
      if ((i & Bit) == 0) exchange_lanes<Bit>(square + i, square + i + Bit, every_lane);
    }
    transpose_lanes<2 * Bit>(square);
  }
}

WL_INLINE bool has_no_gaps(int rows, int columns, Index row_step, Index column_step) {
  return (columns == 1 || column_step == 1) && (rows == 1 || row_step == columns);
}

/// Fetches numbers that are `step` parts apart, by whole vectors if it can. The last may overlap.
HWY_NOINLINE void fetch_run(const part* const* given, Index step, number* a, int count) {
  const part* starts[lanes];  // a copy, so that no store can be thought to change it
  EACH_LANE(lane) starts[lane] = given[lane];
  const int size = count * parts;
  if (size < lanes || step != parts) {
    LOOP(i, 0, count) a[i] = fetch_at(starts, i * step);
    return;
  }
  for (int next = 0; next < size; next += lanes) {
    const int first = std::min(next, size - lanes);
    real square[lanes];
    EACH_LANE(lane) square[lane] = unwrapped(hn::LoadU(Tag(), starts[lane] + first));
    transpose_lanes(square);
    EACH_LANE(i) parts_of(a)[first + i] = square[i];
  }
}

HWY_NOINLINE void fetch_rows(const Io* io, number* a, int rows, int columns) {
  LOOP(i, 0, rows) {
    const part* starts[lanes];
    EACH_LANE(lane) starts[lane] = io->operands[0][lane] + i * io->row_steps[0];
    fetch_run(starts, io->column_steps[0], a + i * columns, columns);
  }
}

/// Fetches the first operand.
WL_INLINE void fetch_all(const Io* io, number* a, int rows, int columns) {
  const Index row_step = io->row_steps[0], column_step = io->column_steps[0];
  if (rows * columns == 1) {
    a[0] = fetch_at(io->operands[0], 0);
  } else if (has_no_gaps(rows, columns, row_step / parts, column_step / parts)) {
    fetch_run(io->operands[0], parts, a, rows * columns);
  } else {
    fetch_rows(io, a, rows, columns);
  }
}

WL_INLINE void put_square(part* const* starts, const real* values, int first) {
  real square[lanes];
  EACH_LANE(i) square[i] = values[first + i];
  transpose_lanes(square);
  EACH_LANE(lane) hn::StoreU(wrapped(square[lane]), Tag(), starts[lane] + first);
}

/// Stores all of a member's output.
HWY_NOINLINE void put_parts(const Io* io, int output, const real* values, int size) {
  part* starts[lanes];
  EACH_LANE(lane) starts[lane] = static_cast<part*>(io->outputs[output]) + io->members[lane] * size;
  if (size < lanes) {
    for (int i = 0; i < size; ++i) EACH_LANE(lane) starts[lane][i] = lane_of(values[i], lane);
    return;
  }
  for (int i = 0; i < size; i += lanes) put_square(starts, values, std::min(i, size - lanes));
}

/// `put_parts` for the first output, unrolled.
template <int Size>
WL_INLINE void put_fixed(const Io* io, const real* values) {
  part* starts[lanes];
  EACH_LANE(lane) starts[lane] = static_cast<part*>(io->outputs[0]) + io->members[lane] * Size;
  constexpr int whole = Size / lanes * lanes;
  _Pragma("GCC unroll 64") for (int i = 0; i < whole; i += lanes) put_square(starts, values, i);
  UNROLLED for (int i = whole; i < Size; ++i) EACH_LANE(lane) starts[lane][i] =
      lane_of(values[i], lane);
}

/// Stores an output of one real number for each member.
WL_INLINE void put_one(const Io* io, int output, real value) {
  if (!io->is_full) return put_parts(io, output, &value, 1);
  hn::StoreU(wrapped(value), Tag(), static_cast<part*>(io->outputs[output]) + io->members[0]);
}

WL_INLINE void put_all(const Io* io, int output, number* values, int size) {
  if (size * parts == 1) return put_one(io, output, real_part(*values));
  put_parts(io, output, parts_of(values), size * parts);
}

/// A number with the exponent of the largest part of `size` numbers that are `step` apart, or
/// infinity if any is not finite. Comparing bits finds a NaN too, and the upper 32 are enough.
WL_INLINE real largest_of(number* a, int size, int step = 1) {
  using Bits [[gnu::vector_size(sizeof(real))]] = std::uint32_t;
  Bits most{};
  LOOP(i, 0, size) UNROLLED for (int j = 0; j < parts; ++j) {
    const auto bits = same_bits<Bits>(absolute(parts_of(a + i * step)[j]));
    most = bits > most ? bits : most;
  }
  const auto largest = same_bits<real>(most);
  return largest < INFINITE ? largest : INFINITE;
}

/// Multiplies by 2^e, and makes a member that has failed NaN.
HWY_NOINLINE void scale_all(number* a, int size, int step, const place& e, const place& status) {
  const Scale scale = scale_of(e, status);
  LOOP(i, 0, size) a[i * step] = scaled(a[i * step], &scale);
}

WL_INLINE void scale_if_needed(number* a, int size, place e, place status, int step = 1) {
  if (MAYBE(e != P(0) || status != P(DONE))) scale_all(a, size, step, e, status);
}
