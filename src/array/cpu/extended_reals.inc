// The loops of extended.inc that vectorise, for real numbers in EXTENDED_DTYPE. It is included inside a
// namespace, once for each dtype and instruction set.

using namespace runtime::cpu::dialect;

#include "array/kernels/extended.h"
#undef EXTENDED_DTYPE

/// The values of `wl_extended_multiply`, with one branch for the whole block: scaling a real number is
/// exact, whether it is needed or not.
[[gnu::flatten]] void multiply_pairs(void* values, Index* exponents, const void* others,
                                     const Index* other_exponents, Index count) {
  auto* const own = static_cast<wl_extended_value*>(values);
  const auto* const other = static_cast<const wl_extended_value*>(others);
  const Index padded = round_up(count, block_padding);
  const auto add_exponents = [&](Index i, Index more) {
    exponents[i] = static_cast<std::uint64_t>(exponents[i]) + other_exponents[i] + more;
  };
  hwy::MakeUnsigned<wl_extended_value> unsafe = 0;
  for (Index i = 0; i < count; ++i) unsafe |= wl_extended_side(own[i] * other[i]) != 0;
  if (unsafe == 0) {
    WARPLOOM_INDEPENDENT
    for (Index i = 0; i < padded; ++i) {
      own[i] *= other[i];
      add_exponents(i, 0);
    }
    return;
  }
  WARPLOOM_INDEPENDENT
  for (Index i = 0; i < padded; ++i) {
    const wl_extended product =
        wl_extended_plain_product(wl_extended_normalize({own[i], 0}), wl_extended_normalize({other[i], 0}));
    own[i] = product.value;
    add_exponents(i, product.exponent);
  }
}

[[gnu::flatten]] bool are_in_safe_range(const void* values, Index count, bool small_is_safe) {
  hwy::MakeUnsigned<wl_extended_value> large = 0;
  hwy::MakeUnsigned<wl_extended_value> small = 0;
  for (Index i = 0; i < count; ++i) {
    const int side = wl_extended_side(static_cast<const wl_extended_value*>(values)[i]);
    large |= side > 0;
    small |= side < 0;
  }
  return large == 0 && (small == 0 || small_is_safe);
}
