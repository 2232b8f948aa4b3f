// Products of real numbers that have exponents of their own, in EXTENDED_DTYPE. It is included inside a
// namespace, once for each dtype and instruction set.

using namespace runtime::cpu::dialect;

#include "array/kernels/extended.h"
#undef EXTENDED_DTYPE

/// The values of `wl_extended_multiply`, without its branch: scaling a real number is exact.
[[gnu::flatten]] void multiply_pairs(void* values, Index* exponents, const void* others,
                                     const Index* other_exponents, Index count) {
  auto* const own = static_cast<wl_extended_value*>(values);
  const Index padded = round_up(count, block_padding);
  WARPLOOM_INDEPENDENT
  for (Index i = 0; i < padded; ++i) {
    const wl_extended product = wl_extended_plain_product(
        wl_extended_normalize({own[i], 0}),
        wl_extended_normalize({static_cast<const wl_extended_value*>(others)[i], 0}));
    own[i] = product.value;
    exponents[i] = static_cast<std::uint64_t>(exponents[i]) + other_exponents[i] + product.exponent;
  }
}
