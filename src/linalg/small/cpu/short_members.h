// Routines for many short members. A group is so little work that Worker's would double it.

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

void find_extreme_sums(const Call& call, Index first, Index end) {
  const int rows = call.problem.rows, columns = call.problem.columns;
  const Index row_step = call.job.a.row * parts, column_step = call.job.a.column * parts;
  const auto norm = static_cast<Norm>(call.problem.flag);
  for_each_group(call, first, end,
                 [&](const part* const* starts, Index /*ahead*/) __attribute__((always_inline)) {
                   const auto at = [&](Index offset) __attribute__((always_inline)) {
                     return fetch_at(starts, offset);
                   };
                   return extreme_sum(at, rows, columns, row_step, column_step, norm);
                 });
}

/// run_three_factors for matrices of one element, without FLAG.
void factor_numbers(const Call& call, Index first, Index end) {
  constexpr hn::Rebind<std::int32_t, Tag> integers;
  const auto* const a =
      static_cast<const part*>(call.operands[0]->handle) + call.job.a.offset * parts;
  const Index step = call.job.a.member * parts;
  auto* const p = static_cast<part*>(call.outputs[0]->handle);
  auto* const l = static_cast<part*>(call.outputs[1]->handle);
  auto* const u = static_cast<part*>(call.outputs[2]->handle);
  auto* const status = static_cast<int*>(call.status->handle);
  const real ones = IS_COMPLEX ? unwrapped(hn::OddEven(wrapped(R(0)), wrapped(R(1)))) : R(1);
  // Finite members without gaps are only copied.
  const auto copy_group = [&](Index member) __attribute__((always_inline)) {
    real poison = R(0);
    UNROLLED for (int i = 0; i < parts; ++i) {
      const Index at = member * parts + i * lanes;
      const real x = unwrapped(hn::LoadU(Tag(), a + at));
      poison = mul_add(x, R(0), poison);
      hn::StoreU(wrapped(x), Tag(), u + at);
      hn::StoreU(wrapped(ones), Tag(), l + at);
    }
    hn::StoreU(wrapped(R(1)), Tag(), p + member);
    hn::StoreU(hn::Set(integers, DONE), integers, status + member);
    return !ANY(poison != R(0));
  };
  for (Index group = first; group < end; group += lanes) {
    if (lanes > 1 && step == parts && group + lanes <= end && copy_group(group)) continue;
    for (Index member = group; member < std::min(group + lanes, end); ++member) {
      const part* const x = a + member * step;
      const bool is_finite = std::isfinite(x[0]) && std::isfinite(x[parts - 1]);
      const part one = is_finite ? 1 : std::numeric_limits<part>::quiet_NaN();
      p[member] = one;
      UNROLLED for (int i = 0; i < parts; ++i) {
        l[member * parts + i] = i == 0 ? one : one * 0;
        u[member * parts + i] = one * x[i];
      }
      status[member] = is_finite ? DONE : NOT_FINITE;
    }
  }
}

#if HAS_VECTORS && !IS_DOUBLE

/// `cross_rows` for members without gaps, in whole vectors. It returns how many it did.
Index cross_in_vectors(const part* a, const part* b, part* output, Index count) {
  using Whole = std::conditional_t<IS_COMPLEX, double, float>;  // as wide as an element
  constexpr hn::ScalableTag<Whole> wholes;
  constexpr Index together = lanes / parts;
  const auto product = [](auto left, auto right) __attribute__((always_inline)) {
    const hn::Vec<Tag> x = hn::BitCast(Tag(), left), y = hn::BitCast(Tag(), right);
    if (!IS_COMPLEX) return hn::Mul(x, y);
    const hn::Vec<Tag> turned = hn::Reverse2(Tag(), hn::OddEven(hn::Neg(x), x));
    return hn::Add(hn::Mul(x, hn::DupEven(y)), hn::Mul(turned, hn::DupOdd(y)));
  };
  for (Index i = 0; i + together <= count; i += together) {
    hn::Vec<decltype(wholes)> x[3], y[3], z[3];
    hn::LoadInterleaved3(wholes, reinterpret_cast<const Whole*>(a) + 3 * i, x[0], x[1], x[2]);
    hn::LoadInterleaved3(wholes, reinterpret_cast<const Whole*>(b) + 3 * i, y[0], y[1], y[2]);
    UNROLLED for (int c = 0; c < 3; ++c) {
      const int j = (c + 1) % 3, k = (c + 2) % 3;
      z[c] = hn::BitCast(wholes, hn::Sub(product(x[j], y[k]), product(x[k], y[j])));
    }
    hn::StoreInterleaved3(z[0], z[1], z[2], wholes, reinterpret_cast<Whole*>(output) + 3 * i);
  }
  return count / together * together;
}

#endif

/// Each product is rounded, so that equal vectors give zeros.
void cross_rows(const Call& call, Index first, Index end) {
#if IS_COMPLEX
  using Element [[gnu::vector_size(2 * sizeof(part))]] = part;
  // GCC 12 fuses the plain formula's products and sums, although it is told not to.
  const auto product = [](Element x, Element y) __attribute__((always_inline)) {
    return x * __builtin_shufflevector(y, y, 0, 0) +
           __builtin_shufflevector(x, -x, 3, 0) * __builtin_shufflevector(y, y, 1, 1);
  };
#else
  using Element = part;
  const auto product = [](part x, part y) __attribute__((always_inline)) { return x * y; };
#endif
  const Steps of_a = call.job.a, of_b = call.job.b;
  const part* const a = static_cast<const part*>(call.operands[0]->handle) + of_a.offset * parts;
  const part* const b = static_cast<const part*>(call.operands[1]->handle) + of_b.offset * parts;
  auto* const output = static_cast<part*>(call.outputs[0]->handle);
#if HAS_VECTORS && !IS_DOUBLE
  if (of_a.member == 3 && of_a.column == 1 && of_b.member == 3 && of_b.column == 1) {
    const Index start = 3 * first * parts;
    first += cross_in_vectors(a + start, b + start, output + start, end - first);
  }
#endif
  for (Index member = first; member < end; ++member) {
    Element x[3], y[3];
    UNROLLED for (int i = 0; i < 3; ++i) {
      std::memcpy(x + i, a + (member * of_a.member + i * of_a.column) * parts, sizeof(Element));
      std::memcpy(y + i, b + (member * of_b.member + i * of_b.column) * parts, sizeof(Element));
    }
    UNROLLED for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3, k = (i + 2) % 3;
      const Element z = product(x[j], y[k]) - product(x[k], y[j]);
      std::memcpy(output + (3 * member + i) * parts, &z, sizeof z);
    }
  }
}

/// Whether one of those did the groups [first, end). Only a factorization has a status.
bool run_short_members(const Call& call, Index first, Index end) {
  constexpr int most_gathered = 8;
  const Problem& problem = call.problem;
  const int size = problem.rows * problem.columns;
  const Index end_member = std::min(end * lanes, call.job.end_item);
  if (problem.routine == Routine::row_sum) {
    sum_rows(call, first, end);
  } else if (problem.routine == Routine::cross) {
    cross_rows(call, first * lanes, end_member);
  } else if (problem.routine == Routine::three_factors && size == 1 && problem.flag == 0) {
    factor_numbers(call, first * lanes, end_member);
  } else if (problem.routine != Routine::norm) {
    return false;
  } else if (static_cast<Norm>(problem.flag) != Norm::frobenius) {
    if (size > most_gathered) return false;
    find_extreme_sums(call, first, end);
  } else {
    if (!has_no_gaps(problem.rows, problem.columns, call.job.a.row, call.job.a.column))
      return false;
    find_lengths(call, first, end);
  }
  return true;
}
