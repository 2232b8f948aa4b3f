#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "gemm/cpu/tiny_kernels.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gemm/cpu/tiny_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warploom::product::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr TinyKernels no_tiny_kernels;

// With the narrow vectors of x86's baseline, they gain too little for their compilation.
#if HWY_TARGET != HWY_SCALAR && (!HWY_ARCH_X86 || HWY_TARGET <= HWY_AVX2)

/// The widest vector, up to 256 bits, that `length` lanes fill.
template <class T>
constexpr int lanes_within(int length) {
  constexpr int most = (HWY_ARCH_X86 ? 32 : 16) / sizeof(T);
  return std::min(most, static_cast<int>(std::bit_floor(static_cast<unsigned>(length))));
}

/// A complex product is kept as two sums, and these signs combine them into its two parts.
template <class D>
HWY_INLINE hn::Vec<D> sign_bits(D d, bool of_even_lanes, bool of_odd_lanes) {
  const auto bit = [&](bool is_set) HWY_ATTR { return is_set ? hn::SignBit(d) : hn::Zero(d); };
  return hn::OddEven(bit(of_odd_lanes), bit(of_even_lanes));
}

/// The side of the squares in which a matrix is turned.
template <class T, int Parts>
constexpr int turned_side = Parts * sizeof(T) == 16 ? 2 : 4;

/// Turns `Side` runs of as many elements, by exchanging each bit of the run with that of the place.
template <int Side, int Parts, class T, std::size_t... Lane>
HWY_INLINE void turn_square(T* to, Index to_stride, const T* from, Index from_stride,
                            std::index_sequence<Lane...> /*every_lane*/) {
  constexpr std::size_t lanes = Side * Parts;
  using Run [[gnu::vector_size(lanes * sizeof(T))]] = T;
  Run runs[Side];
  WARPLOOM_UNROLL for (int i = 0; i < Side; ++i)
      std::memcpy(runs + i, from + i * from_stride, sizeof(Run));
  const auto exchange = [&](auto apart) HWY_ATTR __attribute__((always_inline)) {
    constexpr std::size_t bit = apart * Parts;
    WARPLOOM_UNROLL for (int i = 0; i < Side; ++i) {
      if ((i & apart) != 0) continue;
      const Run x = runs[i], y = runs[i + apart];
      runs[i] = __builtin_shufflevector(x, y, (Lane & bit ? Lane - bit + lanes : Lane)...);
      runs[i + apart] = __builtin_shufflevector(x, y, (Lane & bit ? Lane + lanes : Lane + bit)...);
    }
  };
  exchange(std::integral_constant<int, 1>());
  if constexpr (Side == 4) exchange(std::integral_constant<int, 2>());
  WARPLOOM_UNROLL for (int i = 0; i < Side; ++i)
      std::memcpy(to + i * to_stride, runs + i, sizeof(Run));
}

/// Products whose rows of B and C are a few vectors. The last of those may overlap the one before.
template <class T, int Parts, int Columns>
class RowProducts {
  static constexpr int width = Columns * Parts;
  static constexpr int lanes = lanes_within<T>(width);
  using D = hn::CappedTag<T, lanes>;
  using V = hn::Vec<D>;

 public:
  static constexpr int vectors = (width + lanes - 1) / lanes;

  static void run(const TinyProducts& given) {
    // The heights cover a square matrix evenly.
    constexpr int most_sums = 12, most_rows = most_sums / (strip * Parts);
    constexpr int tiles = (Columns + most_rows - 1) / most_rows;
    constexpr int tall = Columns < 4 ? std::min(4, most_rows) : (Columns + tiles - 1) / tiles;
    constexpr int shorter = Columns % tall > 1 ? Columns % tall : tall / 2;
    TinyProducts t = given;  // so that no store can be thought to change it
    const bool turns = has_wide_rows && t.b_column_stride != 0;
    alignas(64) T turned[2][TinyKernels::most_depth * width];
    if (turns) {
      turn(turned[0], static_cast<const T*>(t.b), t.b_column_stride, t.depth);
      t.b_depth_stride = width;
    }
    const RowProducts products(t);
    for (Index item = 0; item < t.count; ++item) {
      const T* a = static_cast<const T*>(t.a) + item * t.a_step;
      const T* b = static_cast<const T*>(t.b) + item * t.b_step;
      T* c = static_cast<T*>(t.c) + item * t.c_step;
      if (turns) {
        // A member ahead, as a load that spans several fresh stores would wait for them.
        if (item + 1 < t.count) turn(turned[~item & 1], b + t.b_step, t.b_column_stride, t.depth);
        b = turned[item & 1];
      }
      Index left = t.rows;
      for (; left >= tall; left -= tall) products.multiply<tall>(a, b, c);
      if (shorter > 1 && left >= shorter) left -= shorter, products.multiply<shorter>(a, b, c);
      for (; left > 0; --left) products.multiply<1>(a, b, c);
    }
  }

 private:
  static constexpr bool has_wide_rows = width * sizeof(T) > TinyKernels::narrow_row_bytes;
  /// The vectors of a row that are done together.
  static constexpr int strip = vectors == 4 ? 2 : vectors;

  HWY_INLINE explicit RowProducts(const TinyProducts& t)
      : t_(t),
        is_plain_(t.alpha == 1 && t.beta == 0 && !t.streams),
        by_real_signs_(sign_bits(D(), false, t.conjugates_b)),
        by_imaginary_signs_(sign_bits(D(), t.conjugates_a == t.conjugates_b, t.conjugates_a)) {}

  static constexpr int start_of(int vector) { return std::min(vector * lanes, width - lanes); }

  /// Copies a B whose columns lie along memory into rows. Squares may overlap.
  static HWY_NOINLINE void turn(T* to, const T* b, Index column_stride, Index depth) {
    constexpr int side = turned_side<T, Parts>;
    if constexpr (has_wide_rows) {
      for (Index next = 0; next < depth; next += side) {
        const Index p = std::min(next, depth - side);
        WARPLOOM_UNROLL for (int column = 0; column < Columns; column += side) {
          const int j = std::min(column, Columns - side);
          turn_square<side, Parts>(to + p * width + j * Parts, width,
                                   b + p * Parts + j * column_stride, column_stride,
                                   std::make_index_sequence<side * Parts>());
        }
      }
      constexpr int line = 64 / sizeof(T), ahead = 2048 / sizeof(T);
      for (Index at = 0; at < depth * width; at += line) __builtin_prefetch(b + at + ahead);
    }
  }

  /// Moves on past the rows that it does.
  template <int Rows>
  HWY_INLINE void multiply(const T*& a, const T* b, T*& c) const {
    multiply_strip<Rows, 0>(a, b, c);
    if constexpr (strip < vectors) multiply_strip<Rows, strip>(a, b, c);
    a += Rows * t_.a_row_stride;
    c += Rows * t_.c_row_stride;
  }

  template <int Rows, int First>
  HWY_INLINE void multiply_strip(const T* a, const T* b, T* c) const {
    constexpr D d;
    V sums[Rows][Parts][strip];
    WARPLOOM_UNROLL for (int i = 0; i < Rows * Parts; ++i) {
      WARPLOOM_UNROLL for (int v = 0; v < strip; ++v) sums[i / Parts][i % Parts][v] = hn::Zero(d);
    }
    // Rows of a cache line or so come too fast for the processor's own prefetcher.
    constexpr int ahead = 2048 / sizeof(T) + First * lanes;
    if constexpr (has_wide_rows) {
      WARPLOOM_UNROLL for (int i = 0; i < Rows; ++i) {
        __builtin_prefetch(a + i * t_.a_row_stride + ahead);
        if (!t_.streams) __builtin_prefetch(c + i * t_.c_row_stride + ahead);
      }
    }
    Index left = t_.depth;
    do {
      V row[strip];
      if constexpr (has_wide_rows) __builtin_prefetch(b + ahead);
      WARPLOOM_UNROLL for (int v = 0; v < strip; ++v) row[v] =
          hn::LoadU(d, b + start_of(First + v));
      WARPLOOM_UNROLL for (int i = 0; i < Rows * Parts; ++i) {
        const V value = hn::Set(d, a[i / Parts * t_.a_row_stride + i % Parts]);
        V* const own = sums[i / Parts][i % Parts];
        WARPLOOM_UNROLL for (int v = 0; v < strip; ++v) own[v] = hn::MulAdd(value, row[v], own[v]);
      }
      a += t_.a_depth_stride;
      b += t_.b_depth_stride;
    } while (--left != 0);
    if constexpr (Parts == 2) {
      WARPLOOM_UNROLL for (int i = 0; i < Rows * strip; ++i) {
        V(&parts)[Parts][strip] = sums[i / strip];
        const int v = i % strip;
        parts[0][v] = hn::Add(hn::Xor(parts[0][v], by_real_signs_),
                              hn::Xor(hn::Reverse2(d, parts[1][v]), by_imaginary_signs_));
      }
    }
    const auto for_each_vector = [&](const auto& use) HWY_ATTR __attribute__((always_inline)) {
      WARPLOOM_UNROLL for (int i = 0; i < Rows * strip; ++i)
          use(sums[i / strip][0][i % strip],
              c + i / strip * t_.c_row_stride + start_of(First + i % strip));
    };
    if (HWY_UNLIKELY(!is_plain_)) {
      const V alpha = hn::Set(d, static_cast<T>(t_.alpha));
      const V beta = hn::Set(d, static_cast<T>(t_.beta));
      if (t_.beta == 0) {
        for_each_vector([&](V& x, T* /*place*/) HWY_ATTR { x = hn::Mul(alpha, x); });
      } else {
        for_each_vector([&](V& x, T* place) HWY_ATTR {
          x = hn::MulAdd(alpha, x, hn::Mul(beta, hn::LoadU(d, place)));
        });
      }
      if constexpr (width * sizeof(T) % 64 == 0) {
        if (t_.streams)
          return for_each_vector([&](V x, T* place) HWY_ATTR { hn::Stream(x, d, place); });
      }
    }
    for_each_vector([&](V x, T* place) HWY_ATTR { hn::StoreU(x, d, place); });
  }

  const TinyProducts& t_;
  bool is_plain_;
  V by_real_signs_, by_imaginary_signs_;
};

/// Dot products with vectors along the depth, the last of which may overlap the one before. As many
/// go together as fill a vector with their results, so that they share the sums across lanes.
/// A `Depth` of 0 is any that is longer than a vector.
template <class T, int Parts, int Depth>
class DotProducts {
  static constexpr int length_or_any = Depth > 0 ? Depth* Parts : 64;
  static constexpr int lanes = Parts == 1 && length_or_any <= TinyKernels::longest_serial_dot
                                   ? 1
                                   : lanes_within<T>(length_or_any);
  using D = hn::CappedTag<T, lanes>;
  using V = hn::Vec<D>;
  static constexpr int group = lanes / Parts;

 public:
  static void run(const TinyProducts& given) {
    TinyProducts t = given;
    if constexpr (Depth == 1) DotProducts<T, Parts, 0>::take_numbers(t);
    if constexpr (Depth > 0 && lanes > 1) {
      if (t.rows >= std::max(group, 2) && t.c_row_stride == Parts && t.alpha == 1 && t.beta == 0)
        return run_matrices(t);
    }
    if (t.rows % group == 0 ? t.rows > 1 : t.rows > t.count) {
      std::swap(t.rows, t.count);
      std::swap(t.a_row_stride, t.a_step);
      std::swap(t.c_row_stride, t.c_step);
      t.b_step = 0;
      return run_lines(t, given.b_step);
    }
    run_lines(t, 0);
  }

  /// Does products of one element that lie side by side, in whole vectors, and leaves `t` the rest.
  static HWY_INLINE void take_numbers(TinyProducts& t) {
    if (t.rows != 1 || t.a_step != Parts || t.b_step != Parts || t.c_step != Parts) return;
    if (t.alpha != 1 || t.beta != 0) return;
    constexpr D d;
    const DotProducts dots(t);
    const T *a = static_cast<const T*>(t.a), *b = static_cast<const T*>(t.b);
    T* c = static_cast<T*>(t.c);
    for (Index left = t.count / group; left > 0; --left, a += lanes, b += lanes, c += lanes) {
      const V x = hn::LoadU(d, a), y = hn::LoadU(d, b);
      V z = hn::MulAdd(x, y, hn::Zero(d));
      if constexpr (Parts == 2) {
        const V crossed = hn::MulAdd(x, hn::Reverse2(d, y), hn::Zero(d));
        z = add_partners<1>(hn::Xor(z, dots.straight_signs_), hn::Xor(crossed, dots.crossed_signs_),
                            std::make_index_sequence<lanes>());
      }
      hn::StoreU(z, d, c);
    }
    t.a = a, t.b = b, t.c = c;
    t.count %= group;
  }

 private:
  /// A member's rows share its vector in registers. Their last group may overlap the one before.
  static HWY_NOINLINE void run_matrices(const TinyProducts& given) {
    const TinyProducts t = given;
    const DotProducts dots(t);
    constexpr int line = 64 / sizeof(T), ahead = 2048 / sizeof(T);
    const Index last = t.rows - group;
    for (Index item = 0; item < t.count; ++item) {
      const T* const a = static_cast<const T*>(t.a) + item * t.a_step;
      const T* const HWY_RESTRICT b = static_cast<const T*>(t.b) + item * t.b_step;
      T* const HWY_RESTRICT c = static_cast<T*>(t.c) + item * t.c_step;
      for (Index next = 0; next < t.rows; next += group) {
        const Index row = std::min(next, last);
        const T* const first = a + row * t.a_row_stride;
        WARPLOOM_UNROLL for (int at = 0; at < lanes * Depth; at += line)
            __builtin_prefetch(first + at + ahead);
        hn::StoreU(dots.multiply<group>(first, t.a_row_stride, b, 0), D(), c + row * Parts);
      }
    }
  }

  /// A line is `count` dot products, and there are `rows` of them.
  static HWY_NOINLINE void run_lines(const TinyProducts& given, Index b_line_stride) {
    const TinyProducts t = given;
    const DotProducts dots(t);
    const bool is_plain = t.alpha == 1 && t.beta == 0 && (t.c_step == Parts || group == 1);
    for (Index line = 0; line < t.rows; ++line) {
      const T* a = static_cast<const T*>(t.a) + line * t.a_row_stride;
      const T* b = static_cast<const T*>(t.b) + line * b_line_stride;
      T* c = static_cast<T*>(t.c) + line * t.c_row_stride;
      Index left = t.count;
      for (; left >= group; left -= group) {
        const V totals = dots.multiply<group>(a, t.a_step, b, t.b_step);
        if (HWY_LIKELY(is_plain)) {
          hn::StoreU(totals, D(), c);
        } else {
          dots.scatter<group>(totals, c);
        }
        a += group * t.a_step, b += group * t.b_step, c += group * t.c_step;
      }
      for (; left > 0; --left, a += t.a_step, b += t.b_step, c += t.c_step)
        dots.scatter<1>(dots.multiply<1>(a, 0, b, 0), c);
    }
  }

  HWY_INLINE explicit DotProducts(const TinyProducts& t)
      : t_(t),
        is_repeated_(hn::FirstN(D(), lanes - length() % lanes)),
        straight_signs_(sign_bits(D(), false, t.conjugates_a == t.conjugates_b)),
        crossed_signs_(sign_bits(D(), t.conjugates_b, t.conjugates_a)) {}

  HWY_INLINE Index length() const { return (Depth > 0 ? Depth : t_.depth) * Parts; }

  template <int Count>
  HWY_INLINE V multiply(const T* a, Index a_step, const T* b, Index b_step) const {
    constexpr D d;
    V sums[Count * Parts];
    const auto add_terms = [&](Index at, auto is_last) HWY_ATTR __attribute__((always_inline)) {
      WARPLOOM_UNROLL for (int i = 0; i < Count; ++i) {
        const V x = hn::LoadU(d, a + i * a_step + at), y = hn::LoadU(d, b + i * b_step + at);
        const auto add = [&](V& sum, V factor) HWY_ATTR __attribute__((always_inline)) {
          const V more = hn::MulAdd(x, factor, sum);
          sum = is_last ? hn::IfThenElse(is_repeated_, sum, more) : more;
        };
        add(sums[i * Parts], y);
        if constexpr (Parts == 2) add(sums[i * Parts + 1], hn::Reverse2(d, y));
      }
    };
    WARPLOOM_UNROLL for (int i = 0; i < Count * Parts; ++i) sums[i] = hn::Zero(d);
    add_terms(0, std::false_type());
    _Pragma("GCC unroll 4") for (Index at = lanes; at + lanes <= length(); at += lanes)
        add_terms(at, std::false_type());
    if (length() % lanes != 0) add_terms(length() - lanes, std::true_type());
    if constexpr (Parts == 2) {
      WARPLOOM_UNROLL for (int i = 0; i < Count; ++i) {
        sums[2 * i] = hn::Xor(sums[2 * i], straight_signs_);
        sums[2 * i + 1] = hn::Xor(sums[2 * i + 1], crossed_signs_);
      }
    }
    return totals_of<Count * Parts>(sums);
  }

  /// Lane i of the result is the sum of the lanes of vector i modulo `Count`.
  template <int Count, int Bit = 1>
  static HWY_INLINE V totals_of(V* sums) {
    if constexpr (Bit == lanes) {
      return sums[0];
    } else {
      constexpr int left = std::max(Count / 2, 1);
      WARPLOOM_UNROLL for (int i = 0; i < left; ++i) {
        sums[i] = add_partners<Bit>(sums[2 * i], sums[std::min(2 * i + 1, Count - 1)],
                                    std::make_index_sequence<lanes>());
      }
      return totals_of<left, 2 * Bit>(sums);
    }
  }

  /// Adds the lanes whose numbers differ in `Bit`: those of x where it is clear, and else of y.
  template <std::size_t Bit, std::size_t... Lane>
  static HWY_INLINE V add_partners(V x, V y, std::index_sequence<Lane...> /*every_lane*/) {
    using Plain [[gnu::vector_size(lanes * sizeof(T))]] = T;
    Plain u, v;
    hn::StoreU(x, D(), reinterpret_cast<T*>(&u));
    hn::StoreU(y, D(), reinterpret_cast<T*>(&v));
    const Plain own = __builtin_shufflevector(u, v, (Lane & Bit ? Lane + lanes : Lane)...);
    const Plain other = __builtin_shufflevector(u, v, (Lane & Bit ? Lane : Lane + lanes)...);
    const Plain total = own + __builtin_shufflevector(other, other, (Lane ^ Bit)...);
    return hn::LoadU(D(), reinterpret_cast<const T*>(&total));
  }

  template <int Count>
  HWY_INLINE void scatter(V totals, T* c) const {
    T values[lanes];
    hn::StoreU(hn::Mul(hn::Set(D(), static_cast<T>(t_.alpha)), totals), D(), values);
    const auto place = [&](int i) -> T& { return c[i / Parts * t_.c_step + i % Parts]; };
    if (HWY_LIKELY(t_.beta == 0)) {
      WARPLOOM_UNROLL for (int i = 0; i < Count * Parts; ++i) place(i) = values[i];
      return;
    }
    WARPLOOM_UNROLL for (int i = 0; i < Count * Parts; ++i) {
      place(i) = values[i] + static_cast<T>(t_.beta) * place(i);
    }
  }

  const TinyProducts& t_;
  hn::Mask<D> is_repeated_;  ///< the lanes of the last vector that the one before has too
  V straight_signs_, crossed_signs_;
};

template <class T, int Parts>
void pack_tiny(const TinyProducts& t, Index columns, Index column_stride, void* packed) {
  constexpr int side = turned_side<T, Parts>;
  const Index count = t.b_step == 0 ? 1 : t.count, step = t.b_step, depth = t.depth;
  const Index size = depth * columns * Parts;
  // The last square may overlap the one before.
  const Index span = t.b_depth_stride == Parts && std::min(depth, columns) >= side ? side : 1;
  for (Index next_row = 0; next_row < depth; next_row += span) {
    for (Index next_column = 0; next_column < columns; next_column += span) {
      const Index p = std::min(next_row, depth - span), j = std::min(next_column, columns - span);
      const T* from = static_cast<const T*>(t.b) + p * t.b_depth_stride + j * column_stride;
      T* to = static_cast<T*>(packed) + (p * columns + j) * Parts;
      if (span == 1) {
        _Pragma("GCC unroll 4") for (Index item = 0; item < count; ++item) {
          std::memcpy(to + item * size, from + item * step, Parts * sizeof(T));
        }
        continue;
      }
      for (Index item = 0; item < count; ++item) {
        turn_square<side, Parts>(to + item * size, columns * Parts, from + item * step,
                                 column_stride, std::make_index_sequence<side * Parts>());
      }
    }
  }
}

template <class T, int Parts, int Length = TinyKernels::most_columns>
constexpr TinyKernels make_tiny_kernels() {
  if constexpr (Length == 0) {
    return {.by_dots = {DotProducts<T, Parts, 0>::run}, .pack_b = pack_tiny<T, Parts>};
  } else {
    TinyKernels kernels = make_tiny_kernels<T, Parts, Length - 1>();
    if constexpr (RowProducts<T, Parts, Length>::vectors <= 4)
      kernels.by_rows[Length] = RowProducts<T, Parts, Length>::run;
    kernels.by_dots[Length] = DotProducts<T, Parts, Length>::run;
    return kernels;
  }
}

template <class T, int Parts>
constexpr TinyKernels tiny_kernels_for = make_tiny_kernels<T, Parts>();

const TinyKernels* find_tiny_kernels(DType dtype) {
  switch (dtype) {
    case DType::f32: return &tiny_kernels_for<float, 1>;
    case DType::f64: return &tiny_kernels_for<double, 1>;
    case DType::c64: return &tiny_kernels_for<float, 2>;
    case DType::c128: return &tiny_kernels_for<double, 2>;
    default: return &no_tiny_kernels;
  }
}

#else

const TinyKernels* find_tiny_kernels(DType /*dtype*/) { return &no_tiny_kernels; }

#endif

}  // namespace
}  // namespace warploom::product::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::product::cpu {

HWY_EXPORT(find_tiny_kernels);

const TinyKernels& tiny_kernels(DType dtype) {
  return *HWY_DYNAMIC_DISPATCH(find_tiny_kernels)(dtype);
}

}  // namespace warploom::product::cpu
#endif
