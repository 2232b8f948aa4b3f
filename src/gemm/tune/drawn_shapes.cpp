#include "gemm/tune/drawn_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/integer.hpp"

namespace warploom::product {
namespace {

/// The standard fixes the bits of its engines, but not those of its distributions.
class SizeSource {
 public:
  explicit SizeSource(std::uint64_t seed) : bits_(seed) {}

  bool coin() { return (bits_() & 1) != 0; }

  /// A multiple of `step`, spread evenly in its logarithm.
  Index size(double least, double most, Index step = 1) {
    const double share = static_cast<double>(bits_() >> 11) * 0x1p-53;
    return round_up(std::lround(least * std::pow(most / least, share)), step);
  }

  /// Sizes in practice are multiples of 64 about as often as they are only multiples of 8.
  Index step() { return coin() ? 64 : 8; }

  /// With each operand transposed or not.
  ProductShape laid_out(ProductShape shape) {
    shape.trans_a = coin();
    shape.trans_b = coin();
    return shape;
  }

  /// With as many items as make 4 to 64 million elements.
  ProductShape batched(Index m, Index n, Index k) {
    return laid_out({size(4e6, 64e6) / (m * k + k * n + m * n), m, n, k});
  }

 private:
  std::mt19937_64 bits_;
};

struct ShapeKind {
  const char* name;
  ProductShape (*draw)(SizeSource&);
};

// Braces evaluate from left to right, so that the draws have one order.
constexpr ShapeKind shape_kinds[] = {
    {"large",
     [](SizeSource& s) {
       const Index step = s.step();
       return s.laid_out(
           {1, s.size(3000, 8192, step), s.size(3000, 8192, step), s.size(3000, 8192, step)});
     }},
    {"square",
     [](SizeSource& s) {
       const Index n = s.size(384, 2560, s.step());
       return s.laid_out({1, n, n, n});
     }},
    {"mid",
     [](SizeSource& s) {
       const Index step = s.coin() ? 8 : s.step();
       return s.laid_out(
           {1, s.size(256, 4096, step), s.size(512, 6144, step), s.size(256, 8192, step)});
     }},
    {"ragged",
     [](SizeSource& s) {
       return s.laid_out({1, s.size(200, 5000), s.size(200, 5000) | 1, s.size(200, 5000) | 1});
     }},
    {"rows",
     [](SizeSource& s) {
       const Index step = s.step();
       ProductShape shape =
           s.laid_out({1, s.size(1, 256), s.size(2048, 32768, step), s.size(2048, 12288, step)});
       if (shape.m > 32 && s.coin()) shape.m = round_up(shape.m, 8);
       shape.trans_a = shape.trans_a && shape.m % 8 == 0;
       return shape;
     }},
    {"tall",
     [](SizeSource& s) {
       ProductShape shape{1, s.size(16, 256, 8), s.size(16, 256, 8), s.size(16, 256, 8)};
       if (s.coin()) {
         (s.coin() ? shape.m : shape.k) = s.size(3e4, 5e5, 8);
       } else {
         shape = {1, s.size(2048, 8192, 8), s.size(2048, 8192, 8), shape.k};
       }
       return s.laid_out(shape);
     }},
    {"tiny",
     [](SizeSource& s) {
       const ProductShape sizes{1, s.size(2, 17), s.size(2, 17), s.size(2, 17)};
       return s.batched(sizes.m, sizes.n, sizes.k);
     }},
    {"batches", [](SizeSource& s) {
       const Index step = s.coin() ? 8 : s.coin() ? 2 : 1;
       const ProductShape sizes{1, s.size(40, 200, step), s.size(40, 200, step),
                                s.size(40, 200, step)};
       return s.coin() ? s.batched(sizes.m, sizes.m, sizes.m)
                       : s.batched(sizes.m, sizes.n, sizes.k);
     }}};

}  // namespace

std::vector<GroupedShape> drawn_shapes(std::uint64_t seed, int count) {
  std::vector<GroupedShape> shapes;
  std::mt19937_64 seeds(seed);
  for (const ShapeKind& kind : shape_kinds) {
    SizeSource source(seeds());
    for (int i = 0; i < count; ++i) shapes.push_back({kind.name, kind.draw(source)});
  }
  return shapes;
}

}  // namespace warploom::product
