// kernels/team_io.h for the CPU. Lanes beyond the last member repeat it.

// NOLINTBEGIN(bugprone-macro-parentheses): arguments that name variables
#define EACH_LANE(lane) UNROLLED for (int lane = 0; lane < lanes; ++lane)
// NOLINTEND(bugprone-macro-parentheses)
constexpr int parts = 1 + IS_COMPLEX;

struct Io {
  const part* operands[2][lanes];
  Index row_steps[2], column_steps[2];  // in parts
  void* outputs[3];
  Index members[lanes];
  Index right_sides, first_side;
  int sides;
};

constexpr auto every_lane = std::make_index_sequence<lanes>();

template <std::size_t... Lane>
WL_INLINE real from_lanes(const part* values, std::index_sequence<Lane...> /*lanes*/) {
  return real{values[Lane]...};
}

WL_INLINE number fetch_at(const part* const* starts, Index offset) {
  part x[lanes], y[lanes];
  EACH_LANE(lane) {
    x[lane] = starts[lane][offset];
    y[lane] = starts[lane][offset + IS_COMPLEX];
  }
  return make_number(from_lanes(x, every_lane), from_lanes(y, every_lane));
}

WL_INLINE number fetch(const Io* io, int operand, int i, int j) {
  return fetch_at(io->operands[operand],
                  i * io->row_steps[operand] + j * io->column_steps[operand]);
}

WL_INLINE void store_lane(part* target, number value, int lane) {
  target[0] = lane_of(real_part(value), lane);
  if (IS_COMPLEX) target[1] = lane_of(imaginary_part(value), lane);
}

WL_INLINE void put(const Io* io, int output, Index size, Index position, number value) {
  part* const first = static_cast<part*>(io->outputs[output]) + position * parts;
  EACH_LANE(lane) store_lane(first + io->members[lane] * size * parts, value, lane);
}

#if !IS_DIRECT && !IS_COMPLEX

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

// `put` for each element of the first output, by whole vectors where they fit.
template <int Size>
WL_INLINE void put_all(const Io* io, const real* values) {
  constexpr int whole = Size / lanes * lanes;
  _Pragma("GCC unroll 64") for (int first = 0; first < whole; first += lanes) {
    real square[lanes];
    EACH_LANE(i) square[i] = values[first + i];
    transpose_lanes(square);
    EACH_LANE(lane) {
      part* const member = static_cast<part*>(io->outputs[0]) + io->members[lane] * Size;
      std::memcpy(member + first, square + lane, sizeof(real));
    }
  }
  UNROLLED for (int i = whole; i < Size; ++i) put(io, 0, Size, i, values[i]);
}

#endif

WL_INLINE void put_ranked(const Io* io, int output, Index size, Index position, place rank,
                          int step, number value) {
  part* const first = static_cast<part*>(io->outputs[output]) + position * parts;
  EACH_LANE(lane) {
    const Index offset = io->members[lane] * size + static_cast<Index>(lane_of(rank, lane)) * step;
    store_lane(first + offset * parts, value, lane);
  }
}

WL_INLINE void put_real(const Io* io, int output, int size, place position, real value) {
  EACH_LANE(lane) {
    const Index offset = io->members[lane] * size + static_cast<Index>(lane_of(position, lane));
    static_cast<part*>(io->outputs[output])[offset] = lane_of(value, lane);
  }
}

WL_INLINE void put_integer(const Io* io, int output, int size, int position, place value) {
  EACH_LANE(lane) {
    static_cast<int*>(io->outputs[output])[io->members[lane] * size + position] =
        static_cast<int>(lane_of(value, lane));
  }
}

// The processor's own prefetching loses track of short members that are read side by side.
WL_INLINE void prefetch_group(const void* first, Index member_bytes, Index group) {
  if (member_bytes > 2048) return;
  const char* const start = static_cast<const char*>(first) + group * lanes * member_bytes;
  for (Index at = 0; at < lanes * member_bytes; at += 64) __builtin_prefetch(start + at);
}

// In each lane, the element of `a` that its position names.
[[maybe_unused]] WL_INLINE number gather(const number* a, place position) {
  part x[lanes], y[lanes];
  EACH_LANE(lane) {
    const number& element = a[static_cast<Index>(lane_of(position, lane))];
    x[lane] = lane_of(real_part(element), lane);
    y[lane] = lane_of(imaginary_part(element), lane);
  }
  return make_number(from_lanes(x, every_lane), from_lanes(y, every_lane));
}
