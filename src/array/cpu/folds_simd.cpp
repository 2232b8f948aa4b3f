// The folds. A rule says how elements become terms, and how two terms combine.

#include "array/cpu/folds.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "array/cpu/folds_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::array::HWY_NAMESPACE {
namespace {

#if !HWY_ARCH_X86 || HWY_TARGET <= HWY_AVX2

constexpr int vector_bytes = HWY_ARCH_X86 ? 32 : 16;

template <class T, int Bytes>
struct Lanes {
  using Vector [[gnu::vector_size(Bytes)]] = T;
};

/// A rule whose terms are the elements themselves, or `Parts` of them, and which works on vectors.
template <class T, int Parts>
struct InLanes {
  using Element = T;
  using Term = T;
  using Result = T;
  static constexpr int parts = Parts;
  static T term(const T* elements, Index i) { return elements[i]; }
};

template <class T, int Parts = 1>
struct Sum : InLanes<T, Parts> {
  static constexpr T identity = -T{0};
  template <class V>
  static V combine(V a, V b) {
    return a + b;
  }
};

template <class T, bool Least, bool SkipsNan = false>
struct Extreme : InLanes<T, 1> {
  using Limits = std::numeric_limits<T>;
  static constexpr T identity = SkipsNan               ? Limits::quiet_NaN()
                                : Limits::has_infinity ? (Least ? 1 : -1) * Limits::infinity()
                                : Least                ? Limits::max()
                                                       : Limits::min();
  template <class V>
  static V combine(V a, V b) {
    const V chosen = (Least ? a < b : a > b) ? a : b;
    const V decisive = SkipsNan ? b : a;
    if constexpr (!Limits::has_infinity) return chosen;
    return decisive != decisive ? a : chosen;  // NOLINT(misc-redundant-expression)
  }
};

/// A rule that adds integer terms. Their order is free, so the compiler vectorises it.
template <class T, class Total>
struct InAnyOrder {
  using Element = T;
  using Term = Total;
  using Result = std::uint64_t;
  static constexpr int parts = 0;
  template <class V>
  static V combine(V a, V b) {
    return a + b;
  }
};

template <class T, class Total>
struct WideningSum : InAnyOrder<T, Total> {
  static Total term(const T* elements, Index i) { return elements[i]; }
};

template <class T, class Total>
struct Count : InAnyOrder<T, Total> {
  static Total term(const T* elements, Index i) { return elements[i] != 0; }
};

template <class T, class Total>
struct ComplexCount : InAnyOrder<T[2], Total> {
  static Total term(const T (*elements)[2], Index i) {
    return (elements[i][0] != 0) | (elements[i][1] != 0);
  }
};

template <class Rule, int Bytes, class T = typename Rule::Element>
HWY_INLINE void fold_lanes(T* result, typename Lanes<T, Bytes>::Vector vector) {
  if constexpr (Bytes == Rule::parts * sizeof(T)) {
    std::memcpy(result, &vector, Bytes);
  } else if constexpr (Bytes == 2 * sizeof(T)) {
    *result = Rule::template combine<T>(vector[0], vector[1]);
  } else {
    typename Lanes<T, Bytes / 2>::Vector halves[2];
    std::memcpy(halves, &vector, Bytes);
    fold_lanes<Rule, Bytes / 2>(result, Rule::combine(halves[0], halves[1]));
  }
}

/// Four vectors take the elements in turn, and after every 16 turns go into the total.
template <class Rule, class T = typename Rule::Element>
HWY_INLINE void fold_in_lanes(T* result, const T* elements, Index length) {
  using Vector = typename Lanes<T, vector_bytes>::Vector;
  constexpr Index lanes = vector_bytes / sizeof(T);
  if (length < lanes) {
    for (int part = 0; part < Rule::parts; ++part) {
      T total = elements[part];
      for (Index i = part + Rule::parts; i < length; i += Rule::parts)
        total = Rule::combine(total, elements[i]);
      result[part] = total;
    }
    return;
  }
  const auto load = [&](Index at) HWY_ATTR {
    Vector vector;
    std::memcpy(&vector, elements + at, sizeof vector);
    return vector;
  };
  Vector total = load(0);
  Index at = lanes;
  if (length % lanes != 0) {
    // The elements before the last whole vectors, with the identity in the other lanes.
    Vector places{};
    Vector identities{};
    WARPLOOM_UNROLL
    for (Index i = 0; i < lanes; ++i) places[i] = i, identities[i] = Rule::identity;
    at = length % lanes;
    total = places < static_cast<T>(at) ? total : identities;
  }
  while (length - at >= 4 * lanes) {
    Vector a = load(at), b = load(at + lanes), c = load(at + 2 * lanes), d = load(at + 3 * lanes);
    const Index end = std::min(at + 64 * lanes, length) - 4 * lanes;
    for (at += 4 * lanes; at <= end; at += 4 * lanes) {
      a = Rule::combine(a, load(at));
      b = Rule::combine(b, load(at + lanes));
      c = Rule::combine(c, load(at + 2 * lanes));
      d = Rule::combine(d, load(at + 3 * lanes));
    }
    total = Rule::combine(total, Rule::combine(Rule::combine(a, b), Rule::combine(c, d)));
  }
  for (; at < length; at += lanes) total = Rule::combine(total, load(at));
  fold_lanes<Rule, vector_bytes>(result, total);
}

template <class Rule>
[[gnu::flatten]] void fold_runs(void* results, const void* elements, Index count, Index length,
                                Index stride) {
  constexpr int parts = std::max(Rule::parts, 1);
  for (Index i = 0; i < count; ++i) {
    auto* const result = static_cast<typename Rule::Result*>(results) + i * parts;
    const auto* const run =
        static_cast<const typename Rule::Element*>(elements) + i * stride * parts;
    if constexpr (Rule::parts > 0) {
      fold_in_lanes<Rule>(result, run, length * parts);
    } else {
      typename Rule::Term total = 0;
      for (Index k = 0; k < length; ++k) total += Rule::term(run, k);
      *result = total;
    }
  }
}

/// The terms of `Rows` rows of one column, combined in a tree.
template <class Rule, int Rows>
HWY_INLINE typename Rule::Term fold_rows(const typename Rule::Element* elements, Index column,
                                         Index stride) {
  if constexpr (Rows == 1) {
    return Rule::term(elements, column);
  } else {
    return Rule::combine(fold_rows<Rule, Rows / 2>(elements, column, stride),
                         fold_rows<Rule, Rows / 2>(elements + Rows / 2 * stride, column, stride));
  }
}

template <class Rule>
[[gnu::flatten]] void fold_columns(void* results, const void* elements, Index count, Index length,
                                   Index stride) {
  using Result = typename Rule::Result;
  constexpr int rows = 8;
  auto* const totals = static_cast<Result*>(results);
  const auto* row = static_cast<const typename Rule::Element*>(elements);
  if constexpr (Rule::parts > 0) {
    std::fill_n(totals, count, Rule::identity);
  } else {
    std::fill_n(totals, count, 0);
  }
  Index done = 0;
  for (; done + rows <= length; done += rows) {
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < count; ++i) {
      const Result terms = fold_rows<Rule, rows>(row + done * stride, i, stride);
      totals[i] = Rule::combine(totals[i], terms);
    }
  }
  for (; done < length; ++done) {
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < count; ++i) {
      const Result term = Rule::term(row + done * stride, i);
      totals[i] = Rule::combine(totals[i], term);
    }
  }
}

template <class T>
void sum_complex_columns(void* results, const void* elements, Index count, Index length,
                         Index stride) {
  fold_columns<Sum<T>>(results, elements, 2 * count, length, 2 * stride);
}

template <class T>
Index find_extreme(const void* extreme, const void* elements, Index length) {
  constexpr Index stretch = 4 * vector_bytes / sizeof(T);
  const T sought = *static_cast<const T*>(extreme);
  const T* const run = static_cast<const T*>(elements);
  // NOLINTNEXTLINE(misc-redundant-expression)
  const auto is_it = [&](Index i) HWY_ATTR { return (run[i] == sought) | (run[i] != run[i]); };
  Index at = 0;
  for (; at + stretch < length; at += stretch) {
    hwy::MakeUnsigned<T> found = 0;
    for (Index i = 0; i < stretch; ++i) found |= is_it(at + i);
    if (found != 0) break;
  }
  while (at + 1 < length && !is_it(at)) ++at;
  return at;
}

Fold& entry(Folds& folds, FoldKind kind, DType dtype) {
  return folds[static_cast<int>(kind)][static_cast<int>(dtype)];
}

template <class Rule>
void add_fold(Folds& folds, FoldKind kind, std::initializer_list<DType> dtypes) {
  for (const DType dtype : dtypes) {
    entry(folds, kind, dtype) = {fold_runs<Rule>, fold_columns<Rule>,
                                 Rule::parts > 0 ? dtype : DType::i64};
  }
}

template <class T>
void add_extreme_folds(Folds& folds) {
  add_fold<Extreme<T, true>>(folds, FoldKind::minimum, {dtype_of<T>});
  add_fold<Extreme<T, false>>(folds, FoldKind::maximum, {dtype_of<T>});
  entry(folds, FoldKind::minimum, dtype_of<T>).find = find_extreme<T>;
  entry(folds, FoldKind::maximum, dtype_of<T>).find = find_extreme<T>;
}

template <class T, class Total>
void add_integer_folds(Folds& folds) {
  add_extreme_folds<T>(folds);
  add_fold<WideningSum<T, Total>>(folds, FoldKind::sum, {dtype_of<T>});
}

template <class T>
void add_floating_folds(Folds& folds, DType complex) {
  using Total = hwy::MakeUnsigned<T>;
  add_extreme_folds<T>(folds);
  add_fold<Extreme<T, true, true>>(folds, FoldKind::minimum_number, {dtype_of<T>});
  add_fold<Extreme<T, false, true>>(folds, FoldKind::maximum_number, {dtype_of<T>});
  add_fold<Sum<T>>(folds, FoldKind::sum, {dtype_of<T>});
  entry(folds, FoldKind::sum, complex) = {fold_runs<Sum<T, 2>>, sum_complex_columns<T>, complex};
  add_fold<Count<T, Total>>(folds, FoldKind::count, {dtype_of<T>});
  add_fold<ComplexCount<T, Total>>(folds, FoldKind::count, {complex});
}

void fill_folds(Folds& folds) {
  using enum DType;
  add_integer_folds<std::int8_t, std::int32_t>(folds);
  add_integer_folds<std::int16_t, std::int32_t>(folds);
  add_integer_folds<std::int32_t, std::int64_t>(folds);
  add_integer_folds<std::uint8_t, std::int32_t>(folds);
  add_integer_folds<std::uint16_t, std::int32_t>(folds);
  add_integer_folds<std::uint32_t, std::int64_t>(folds);
  add_extreme_folds<std::int64_t>(folds);
  add_extreme_folds<std::uint64_t>(folds);
  add_fold<Sum<std::uint64_t>>(folds, FoldKind::sum, {i64, u64});
  add_fold<Count<std::uint8_t, std::uint16_t>>(folds, FoldKind::count, {boolean, i8, u8});
  add_fold<Count<std::uint16_t, std::uint16_t>>(folds, FoldKind::count, {i16, u16});
  add_fold<Count<std::uint32_t, std::uint32_t>>(folds, FoldKind::count, {i32, u32});
  add_fold<Count<std::uint64_t, std::uint64_t>>(folds, FoldKind::count, {i64, u64});
  add_floating_folds<float>(folds, c64);
  add_floating_folds<double>(folds, c128);
}

#else

// With the narrow vectors of x86's baseline, they gain too little for their compilation.
void fill_folds(Folds& /*folds*/) {}

#endif

}  // namespace
}  // namespace warploom::array::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::array {

HWY_EXPORT(fill_folds);

const Fold& fold_of(FoldKind kind, DType dtype) {
  static const Folds folds = [] {
    Folds all{};
    HWY_DYNAMIC_DISPATCH(fill_folds)(all);
    return all;
  }();
  return folds[static_cast<int>(kind)][static_cast<int>(dtype)];
}

}  // namespace warploom::array
#endif
