// The ExtendedBlocks of EXTENDED_DTYPE.

#include "array/kernels/extended.h"
#undef EXTENDED_DTYPE

using Value = wl_extended_value;

template <wl_extended (*Combine)(wl_extended, wl_extended)>
void merge(void* values, Index* exponents, const void* others, const Index* other_exponents,
           Index count) {
  for (Index i = 0; i < count; ++i) {
    const wl_extended both = Combine({static_cast<Value*>(values)[i], exponents[i]},
                                     {static_cast<const Value*>(others)[i], other_exponents[i]});
    static_cast<Value*>(values)[i] = both.value;
    exponents[i] = both.exponent;
  }
}

void add(void* values, Index* exponents, const void* others, const Index* other_exponents,
         Index count) {
  Index scaled = 0;
  for (Index i = 0; i < count; ++i) scaled |= exponents[i] | other_exponents[i];
  if (scaled != 0) return merge<wl_extended_add>(values, exponents, others, other_exponents, count);
  // The safe range leaves room to add far more partial results than a reduction has.
  const void* const arguments[] = {values, others};
  const Index parts = std::is_same_v<Value, wl_extended_part> ? 1 : 2;
  cpu_blocks().function(Op::add, dtype_of<wl_extended_part>)(values, arguments, count * parts);
}

bool are_safe(const Reducer& reducer, const void* values, Index count) {
  const int small_is_safe = reducer.extended == Reducer::Extended::mean;
  if constexpr (std::is_same_v<Value, wl_extended_part>) {
    return cpu_blocks().are_in_safe_range[static_cast<int>(dtype_of<wl_extended_part>)](
        values, count, small_is_safe != 0);
  }
  int unsafe = 0;
  for (Index i = 0; i < count; ++i) {
    const int side = wl_extended_side(static_cast<const Value*>(values)[i]);
    unsafe |= (side > 0) | ((side < 0) & !small_is_safe);
  }
  return unsafe == 0;
}

void examine(const Reducer& reducer, const void* values, Index* exponents, Index count) {
  const bool is_product = reducer.extended == Reducer::Extended::product;
  const int squares = reducer.takes_squares();
  for (Index i = 0; i < count; ++i) {
    const Value value = static_cast<const Value*>(values)[i];
    exponents[i] = is_product
                       ? wl_extended_side(value) != 0
                       : wl_extended_exponent(wl_extended_side_of_sum(value, squares), squares);
  }
}

void scale(void* scaled, const void* values, Index exponent, Index count) {
  const wl_extended_part factor = wl_extended_factor(static_cast<int>(exponent));
  for (Index i = 0; i < count; ++i) {
    static_cast<Value*>(scaled)[i] =
        wl_extended_scale(static_cast<const Value*>(values)[i], factor);
  }
}

void finish(const Reducer& reducer, void* results, const void* values, const Index* exponents,
            Index count) {
  const bool is_product = reducer.extended == Reducer::Extended::product;
  const int squares = reducer.takes_squares();
  const int root = reducer.extended == Reducer::Extended::root_mean_square;
  const auto divisor = static_cast<wl_extended_part>(reducer.divisor);
  for (Index i = 0; i < count; ++i) {
    const wl_extended total{static_cast<const Value*>(values)[i], exponents[i]};
    static_cast<Value*>(results)[i] =
        is_product ? wl_extended_round(total) : wl_extended_mean(total, divisor, squares, root);
  }
}

constexpr ExtendedBlocks blocks{add, merge<wl_extended_multiply>, are_safe, examine, scale, finish};
