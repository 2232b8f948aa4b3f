// Sums over each of many short members. A group is so little work that Worker's would double it.

/// Calls use(starts, ahead) for the groups [first, end), and stores its result for each member.
/// `ahead` is the distance to members that are worth prefetching.
template <class Use>
HWY_INLINE void for_each_group(const Call& call, Index first, Index end, const Use& use) {
  const part* const a =
      static_cast<const part*>(call.operands[0]->handle) + call.job.a.offset * parts;
  const Index step = call.job.a.member * parts, count = call.job.end_item;
  auto* const output = static_cast<part*>(call.outputs[0]->handle);
  for (Index member = first * lanes; member < end * lanes; member += lanes) {
    const part* starts[lanes];
    EACH_LANE(lane) starts[lane] = a + std::min(member + lane, count - 1) * step;
    const auto result = use(starts, member + 3 * lanes <= count ? 2 * lanes * step : 0);
    EACH_LANE(lane) {
      const Index own = std::min(member + lane, count - 1);
      if constexpr (sizeof result == sizeof(real)) {
        output[own] = lane_of(result, lane);
      } else {
        store_lane(output + own * parts, result, lane);
      }
    }
  }
}

/// For members of `size` parts without gaps, which are read along the vectors where they fill one.
template <bool IsScaled>
WL_INLINE real squares_along(const part* const* starts, Index ahead, int size, real factor) {
  real sum = R(0);
  if (size < lanes) {
    LOOP(i, 0, size) {
      part values[lanes];
      EACH_LANE(lane) values[lane] = starts[lane][i];
      const real x = from_lanes(values, every_lane) * factor;
      sum = mul_add(x, x, sum);
    }
    return sum;
  }
  const auto along = [&](int lane, int i) __attribute__((always_inline)) {
    const real x = unwrapped(hn::LoadU(Tag(), starts[lane] + i));
    return IsScaled ? x * R(lane_of(factor, lane)) : x;
  };
  // The last vector overlaps the one before it.
  const int whole = (size - 1) / lanes * lanes;
  const mask is_new = unwrapped(hn::Iota(Tag(), 0)) >= P(whole + lanes - size);
  real sums[lanes];
  EACH_LANE(lane) {
    const real x = is_new ? along(lane, size - lanes) : R(0);
    sums[lane] = x * x;
  }
  for (int i = 0; i < whole; i += lanes) {
    EACH_LANE(lane) {
      __builtin_prefetch(starts[lane] + i + ahead);
      const real x = along(lane, i);
      sums[lane] = mul_add(x, x, sums[lane]);
    }
  }
  transpose_lanes(sums);
  EACH_LANE(lane) sum += sums[lane];
  return sum;
}

void find_lengths(const Call& call, Index first, Index end) {
  const int size = call.problem.rows * call.problem.columns * parts;
  for_each_group(call, first, end,
                 [&](const part* const* starts, Index ahead) __attribute__((always_inline)) {
                   const real squares = squares_along<false>(starts, ahead, size, R(1));
                   if (!MAYBE(is_out_of_range(squares))) return square_root(squares);
                   const real factor = factor_for(squares);
                   return square_root(squares_along<true>(starts, 0, size, factor)) / factor;
                 });
}

void sum_rows(const Call& call, Index first, Index end) {
  const int length = call.problem.columns;
  const Index step = call.job.a.column * parts;
  for_each_group(call, first, end,
                 [&](const part* const* starts, Index ahead) __attribute__((always_inline)) {
                   number sum = ZERO;
                   LOOP(j, 0, length) {
                     EACH_LANE(lane) __builtin_prefetch(starts[lane] + j * step + ahead);
                     sum = plus(sum, fetch_at(starts, j * step));
                   }
                   return sum;
                 });
}

/// Whether one of those did the call. They set no status.
bool run_short_sums(const Call& call, Index first, Index end) {
  const Problem& problem = call.problem;
  if (problem.routine == Routine::row_sum) {
    sum_rows(call, first, end);
    return true;
  }
  if (problem.routine != Routine::norm || static_cast<Norm>(problem.flag) != Norm::frobenius ||
      !has_no_gaps(problem.rows, problem.columns, call.job.a.row, call.job.a.column)) {
    return false;
  }
  find_lengths(call, first, end);
  return true;
}
