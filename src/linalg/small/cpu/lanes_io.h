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
  bool is_full;  // no member is repeated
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

/// Fetches the next group's members, as the processor loses track of short ones that are read side
/// by side. It can wait for only so many lines, so a routine may spread them over its steps.
class Prefetcher {
 public:
  void add(const void* first, Index member_bytes) {
    if (member_bytes <= 0 || member_bytes > 2048) return;
    streams_[count_++] = {static_cast<const char*>(first), lanes * member_bytes};
  }

  /// `steps` is about how often `advance` is called for a group.
  void aim_at(Index group, int steps) {
    group_ = group;
    done_ = 0;
    share_ = whole / steps + 1;
  }

  void advance() {
    if (done_ < whole) fetch_up_to(std::min(whole, done_ + share_));
  }

  void finish() {
    if (done_ < whole) fetch_up_to(whole);
  }

 private:
  struct Stream {
    const char* first;
    Index group_bytes;
  };

  static constexpr int whole = 256;

  HWY_NOINLINE void fetch_up_to(int end) {
    for (int i = 0; i < count_; ++i) {
      const auto [first, bytes] = streams_[i];
      const char* const start = first + group_ * bytes;
      const Index last = bytes * end / whole;
      for (Index at = (bytes * done_ / whole + 63) & -64; at < last; at += 64)
        __builtin_prefetch(start + at);
    }
    done_ = end;
  }

  Stream streams_[5]{};
  int count_ = 0, done_ = whole, share_ = whole;
  Index group_ = 0;
};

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
