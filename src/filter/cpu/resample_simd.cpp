// Samples a spline a run of results at a time. Their coordinates, weights and sums are vectors, and
// only the samples themselves are fetched one by one.

#include <algorithm>
#include <limits>
#include <type_traits>
#include <vector>

#include "core/shapes.hpp"
#include "filter/cpu/resample.hpp"
#include "filter/spans.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "filter/cpu/resample_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define IS_INTEGER 0
#undef WL_INLINE
#define WL_INLINE HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace warploom::filter::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Lane = double;
using Coordinate = double;
#include "filter/cpu/vectors.h"
#include "filter/kernels/spline.h"

constexpr int run_length = 32;
/// A thread takes so many runs one below another, whose samples share lines of the cache.
constexpr Index tile_rows = 64;
/// The place of a tap that is the constant. A sum of places with one among them is negative.
constexpr Index far_outside = -(Index{1} << 58);

#define EACH_VECTOR WARPLOOM_UNROLL for (int k = 0; k < run_length; k += lanes)
#define FIRST_VECTORS WARPLOOM_UNROLL for (int k = 0; k < Count; k += lanes)

/// The processor's own prefetcher does not follow runs down a tile. So each asks for the one beside
/// it, which is `distance` elements on, and need not be in any array.
template <class T>
HWY_INLINE void prefetch_next_run(const T* first, Index distance) {
  constexpr Index size = sizeof(T), lines = (run_length * size + 63) / 64;
  const auto start = reinterpret_cast<std::uintptr_t>(first) + distance * size;
  WARPLOOM_UNROLL for (Index line = 1; line <= lines; ++line) {
    __builtin_prefetch(reinterpret_cast<const void*>(start + distance * size * line / lines), 0, 2);
  }
}

class RunSampler {
 public:
  explicit RunSampler(const Resampling& job)
      : job_(job),
        spline_(job.spline),
        results_(job.target.shape),
        rank_(static_cast<int>(job.source.shape.size())),
        result_rank_(static_cast<int>(job.target.shape.size())),
        strides_(row_major_strides(job.source.shape)),
        taps_(spline_.taps(rank_)) {
    for (int axis = 0; axis < rank_; ++axis) {
      Axis& own = axes_[axis];
      own.follows_rows = own.follows_columns = job.coordinates != nullptr;
      for (int other = 0; other < result_rank_; ++other) {
        if (entry(axis, other) == 0) continue;
        (other < results_.row_axes ? own.follows_rows : own.follows_columns) = true;
      }
      if (spline_.order_of(axis) > 0) weighted_.push_back(axis);
    }
    list_lines_of_taps();
  }

  Index taps() const { return taps_; }

  void choose_columns(Index first) {
    first_column_ = first;
    count_ = static_cast<int>(std::min<Index>(run_length, results_.columns - first));
    // Spare lanes repeat the last result.
    for (int k = 0; k < run_length; ++k) {
      Index rest = first + std::min(k, count_ - 1);
      for (int axis = result_rank_ - 1; axis >= results_.row_axes; --axis) {
        const Index extent = job_.target.shape[axis], outer = rest < extent ? 0 : rest / extent;
        own_[axis][k] = static_cast<double>(rest - outer * extent) + job_.map.shifts[axis];
        rest = outer;
      }
    }
    for (int axis = 0; axis < rank_; ++axis) {
      if (!axes_[axis].follows_rows) find_taps<run_length>(axis, 0);
    }
  }

  template <class Source>
  void sample_row(Index row) {
    const Index flat = row * results_.columns + first_column_;
    for (int axis = results_.row_axes - 1; axis >= 0; --axis) {
      const Index extent = job_.target.shape[axis], outer = row < extent ? 0 : row / extent;
      own_[axis][0] = static_cast<double>(row - outer * extent) + job_.map.shifts[axis];
      row = outer;
    }
    bool is_interior = true;
    std::uint32_t constants = 0;
    for (int axis = 0; axis < rank_; ++axis) {
      const Axis& own = axes_[axis];
      if (own.follows_rows) {
        own.follows_columns ? find_taps<run_length>(axis, flat) : find_taps<lanes>(axis, flat);
      }
      is_interior &= own.is_interior;
      constants |= own.constants;
    }
    double totals[run_length];
    if (~constants != 0) sum(job_.source.host_data<Source>(), is_interior, totals);
    for (int k = 0; constants != 0 && k < run_length; ++k) {
      if ((constants >> k & 1) != 0) totals[k] = spline_.outside;
    }
    switch (job_.target.dtype) {
      case DType::u8: return put<std::uint8_t>(totals, flat);
      case DType::i8: return put<std::int8_t>(totals, flat);
      case DType::u16: return put<std::uint16_t>(totals, flat);
      case DType::i16: return put<std::int16_t>(totals, flat);
      case DType::f32: return put<float>(totals, flat);
      default: return put<double>(totals, flat);
    }
  }

 private:
  struct Axis {
    bool follows_rows = false, follows_columns = false;  ///< what its coordinate depends on
    bool is_interior = false;                            ///< no tap of the run is outside
    bool has_places = false;
    std::uint32_t constants = 0;  ///< a bit for each result of the run that is the constant
  };

  /// The taps along the last weighted axis, at one position along the others.
  struct LineOfTaps {
    Index offset = 0;
    std::uint8_t digits[most_spline_axes] = {};
  };

  double entry(int axis, int other) const { return job_.map.matrix[axis * result_rank_ + other]; }

  void list_lines_of_taps() {
    const int side = spline_.order + 1, others = static_cast<int>(weighted_.size()) - 1;
    lines_.resize(weighted_.empty() ? 1 : taps_ / side);
    for (Index number = 0; number < std::ssize(lines_); ++number) {
      for (Index i = others - 1, rest = number; i >= 0; --i, rest /= side) {
        lines_[number].digits[i] = static_cast<std::uint8_t>(rest % side);
        lines_[number].offset += rest % side * strides_[weighted_[i]];
      }
    }
  }

  /// An integer is the nearest one in range, with a half rounded away from zero.
  template <class Stored>
  HWY_INLINE void put(double* totals, Index flat) const {
    Stored results[run_length];
    if constexpr (std::is_integral_v<Stored>) {
      constexpr double least = std::numeric_limits<Stored>::min();
      constexpr double most = std::numeric_limits<Stored>::max();
      EACH_VECTOR {
        const Value x = loaded(totals + k), above = x + 0.5, below = x - 0.5;
        store(totals + k, x > 0   ? (above < most ? above : most)
                          : x < 0 ? (below > least ? below : least)
                                  : 0);
      }
      for (int k = 0; k < run_length; ++k)
        results[k] = static_cast<Stored>(static_cast<std::int32_t>(totals[k]));
    } else {
      for (int k = 0; k < run_length; ++k) results[k] = static_cast<Stored>(totals[k]);
    }
    Stored* const target = job_.target.host_data<Stored>() + flat;
    prefetch_next_run(target, run_length);
    if (count_ < run_length) return void(std::copy_n(results, count_, target));
    __builtin_memcpy(target, results, sizeof results);
  }

  template <class Real>
  HWY_INLINE void read_coordinates(const Real* given, double* x) const {
    prefetch_next_run(given, run_length);
    if (count_ == run_length) {
      for (int k = 0; k < run_length; ++k) x[k] = given[k];
    } else {
      for (int k = 0; k < run_length; ++k) x[k] = given[std::min(k, count_ - 1)];
    }
  }

  template <int Count>
  HWY_INLINE void find_coordinates(int axis, Index flat, double* x) const {
    if (const array::View* given = job_.coordinates) {
      flat += axis * results_.rows * results_.columns;
      if (given->dtype == DType::f32) return read_coordinates(given->host_data<float>() + flat, x);
      return read_coordinates(given->host_data<double>() + flat, x);
    }
    double start = job_.map.offsets[axis];
    for (int other = 0; other < results_.row_axes; ++other) {
      if (entry(axis, other) != 0) start += own_[other][0] * entry(axis, other);
    }
    FIRST_VECTORS store(x + k, value_of(start));
    for (int other = results_.row_axes; other < result_rank_; ++other) {
      const double factor = entry(axis, other);
      FIRST_VECTORS store(x + k, loaded(x + k) + loaded(own_[other] + k) * factor);
    }
  }

  /// Sets an axis's first taps and weights. The results past `Count` are like those before.
  template <int Count>
  void find_taps(int axis, Index flat) {
    const Index extent = job_.source.shape[axis];
    const int order = spline_.order_of(axis);
    double x[run_length];
    find_coordinates<Count>(axis, flat, x);
    const double pad = spline_.interpolates(axis) ? spline_.pad : 0;
    // No tap is further than this from its point. An axis that is not interpolated is never left.
    const double margin = order < 2 ? 0 : 1, last = static_cast<double>(extent - 1),
                 end = last - margin;
    auto are_inside = value_of(0) == 0;
    FIRST_VECTORS {
      const Value point = loaded(x + k) + pad;
      store(x + k, point);
      are_inside &= (point >= margin) & (order > 0 ? point < end : point <= end);
    }
    Axis& own = axes_[axis];
    own.is_interior = true;
    own.constants = 0;
    for (int k = 0; k < lanes; ++k) own.is_interior &= are_inside[k] != 0;
    for (int k = 0; !own.is_interior && k < Count; ++k) {
      x[k] = folded_coordinate(x[k], extent, static_cast<int>(spline_.mode));
      if (x[k] != x[k]) x[k] = 0, own.constants |= Count < run_length ? ~0U : 1U << k;
    }
    if (order == 0) weigh<0, Count>(axis, x);
    if (order == 1) weigh<1, Count>(axis, x);
    if (order == 2) weigh<2, Count>(axis, x);
    if (order == 3) weigh<3, Count>(axis, x);
    own.has_places = false;
  }

  template <int Order, int Count>
  HWY_INLINE void weigh(int axis, const double* x) {
    for (int k = 0; k < Count; k += lanes) {
      const Value point = loaded(x + k), whole = floored(Order % 2 == 1 ? point : point + 0.5);
      Value weights[4];
      spline_weights(point - whole, Order, weights);
      WARPLOOM_UNROLL for (int copy = 0; copy < run_length; copy += Count) {
        store(firsts_[axis] + k + copy, whole - (Order < 2 ? 0 : 1));
        WARPLOOM_UNROLL for (int tap = 0; tap <= Order; ++tap) {
          if (Order > 0) store(weights_[axis][tap] + k + copy, weights[tap]);
        }
      }
    }
  }

  /// The samples under a vector of results whose taps are all inside.
  template <class Source>
  struct InteriorFetch {
    const Source* source;
    Index stride;  ///< along a line of taps
    Index places[lanes];

    HWY_INLINE InteriorFetch(const RunSampler& sampler, const Source* first, int k)
        : source(first),
          stride(sampler.weighted_.empty() ? 0 : sampler.strides_[sampler.weighted_.back()]) {
      WARPLOOM_UNROLL for (int i = 0; i < lanes; ++i) places[i] = sampler.corners_[k + i];
    }

    HWY_INLINE void enter(const LineOfTaps& line) { offset_ = line.offset; }
    HWY_INLINE Value operator()(int tap) const {
      return widened(source + offset_ + tap * stride, std::make_index_sequence<lanes>());
    }

   private:
    template <std::size_t... I>
    HWY_INLINE Value widened(const Source* first, std::index_sequence<I...> /*lanes*/) const {
      typedef Source Narrow __attribute__((vector_size(lanes * sizeof(Source))));
      return __builtin_convertvector((Narrow{first[places[I]]...}), Value);
    }

    Index offset_ = 0;
  };

  template <class Source>
  struct EdgeFetch {
    const RunSampler& sampler;
    const Source* source;
    int k;
    Index places[lanes] = {};

    HWY_INLINE void enter(const LineOfTaps& line) {
      WARPLOOM_UNROLL for (int i = 0; i < lanes; ++i) places[i] = sampler.corners_[k + i];
      for (std::size_t j = 0; j + 1 < sampler.weighted_.size(); ++j) {
        const Index* const own = sampler.places_[sampler.weighted_[j]][line.digits[j]] + k;
        WARPLOOM_UNROLL for (int i = 0; i < lanes; ++i) places[i] += own[i];
      }
    }

    HWY_INLINE Value operator()(int tap) const {
      Value samples{};
      WARPLOOM_UNROLL for (int i = 0; i < lanes; ++i) {
        Index place = places[i];
        if (!sampler.weighted_.empty())
          place += sampler.places_[sampler.weighted_.back()][tap][k + i];
        samples[i] = place < 0 ? sampler.spline_.outside : source[place];
      }
      return samples;
    }
  };

  /// In SciPy's order: each sample times its weights one after another, and the taps row-major.
  template <int Order, class Fetch>
  HWY_INLINE Value sum_taps(Fetch fetch, int k) const {
    Value total = value_of(0);
    if constexpr (Order == 0) {
      fetch.enter(lines_[0]);
      return total + fetch(0);
    }
    for (const LineOfTaps& line : lines_) {
      fetch.enter(line);
      Value terms[Order + 1];
      WARPLOOM_UNROLL for (int tap = 0; tap <= Order; ++tap) terms[tap] = fetch(tap);
      for (std::size_t j = 0; j + 1 < weighted_.size(); ++j) {
        const Value weight = loaded(weights_[weighted_[j]][line.digits[j]] + k);
        WARPLOOM_UNROLL for (int tap = 0; tap <= Order; ++tap) terms[tap] *= weight;
      }
      WARPLOOM_UNROLL for (int tap = 0; tap <= Order; ++tap) {
        total += terms[tap] * loaded(weights_[weighted_.back()][tap] + k);
      }
    }
    return total;
  }

  template <int Order, class Source>
  void sum_run(const Source* source, bool is_interior, double* totals) const {
    Value sums[run_length / lanes];
    for (int k = 0; is_interior && k < run_length; k += lanes)
      sums[k / lanes] = sum_taps<Order>(InteriorFetch<Source>(*this, source, k), k);
    for (int k = 0; !is_interior && k < run_length; k += lanes)
      sums[k / lanes] = sum_taps<Order>(EdgeFetch<Source>{*this, source, k}, k);
    EACH_VECTOR store(totals + k, sums[k / lanes]);
  }

  template <class Source>
  HWY_INLINE void sum(const Source* source, bool is_interior, double* totals) {
    is_interior ? find_corners() : find_places();
    if (is_interior && job_.coordinates == nullptr) {
      prefetch_next_run(source + corners_[0], corners_[run_length - 1] - corners_[0]);
    }
    switch (weighted_.empty() ? 0 : spline_.order) {
      case 0: return sum_run<0>(source, is_interior, totals);
      case 1: return sum_run<1>(source, is_interior, totals);
      case 2: return sum_run<2>(source, is_interior, totals);
      default: return sum_run<3>(source, is_interior, totals);
    }
  }

  HWY_INLINE void find_corners() {
    // A whole number that is added to 2^52 is in the low bits of the sum.
    Value sums[run_length / lanes];
    EACH_VECTOR sums[k / lanes] = value_of(0x1p52);
    for (int axis = 0; axis < rank_; ++axis) {
      const auto stride = static_cast<double>(strides_[axis]);
      EACH_VECTOR sums[k / lanes] += loaded(firsts_[axis] + k) * stride;
    }
    EACH_VECTOR store(corners_ + k, sums[k / lanes]);
    for (Index& corner : corners_) corner &= (Index{1} << 52) - 1;
  }

  /// The corners are then only along the axes without weights.
  void find_places() {
    const int mode = mode_of_taps(static_cast<int>(spline_.mode));
    std::ranges::fill(corners_, 0);
    for (int axis = 0; axis < rank_; ++axis) {
      const Index extent = job_.source.shape[axis], stride = strides_[axis];
      const int order = spline_.order_of(axis);
      for (int k = 0; !axes_[axis].has_places && k < run_length; ++k) {
        const auto first = static_cast<Index>(firsts_[axis][k]);
        for (int tap = 0; tap <= order; ++tap) {
          const Index i = folded(first + tap, extent, mode);
          places_[axis][tap][k] = i < 0 ? far_outside : i * stride;
        }
      }
      axes_[axis].has_places = true;
      for (int k = 0; order == 0 && k < run_length; ++k) corners_[k] += places_[axis][0][k];
    }
  }

  const Resampling& job_;
  const Spline& spline_;
  ResultMatrix results_;
  int rank_, result_rank_;
  Strides strides_;
  Index taps_, first_column_ = 0;
  int count_ = 0;
  Axis axes_[most_spline_axes];
  std::vector<int> weighted_;  ///< the axes with more than one tap
  std::vector<LineOfTaps> lines_;
  /// The results' shifted positions; along an axis of the rows, only the first.
  alignas(64) double own_[most_spline_axes][run_length];
  Index corners_[run_length];
  double firsts_[most_spline_axes][run_length];
  double weights_[most_spline_axes][4][run_length];
  Index places_[most_spline_axes][4][run_length];
};

void sample_tiles(const Resampling& job, Index begin, Index end) {
  const ResultMatrix results(job.target.shape);
  const Index across = ceil_div(results.columns, run_length);
  RunSampler sampler(job);
  runtime::InterruptPacer pacer;
  for (Index tile = begin; tile < end; ++tile) {
    sampler.choose_columns(tile % across * run_length);
    const Index first = tile / across * tile_rows;
    for (Index row = first; row < std::min(first + tile_rows, results.rows); ++row) {
      job.source.dtype == DType::f32 ? sampler.sample_row<float>(row)
                                     : sampler.sample_row<double>(row);
      pacer.advance(run_length * sampler.taps());
    }
  }
}

}  // namespace
}  // namespace warploom::filter::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warploom::filter::cpu {

HWY_EXPORT(sample_tiles);

void resample(const Resampling& resampling) {
  using HWY_NAMESPACE::run_length, HWY_NAMESPACE::tile_rows;
  const ResultMatrix results(resampling.target.shape);
  runtime::parallel_for(
      ceil_div(results.rows, tile_rows) * ceil_div(results.columns, run_length),
      4 * tile_rows / std::min(results.rows, tile_rows),
      [&](Index begin, Index end) { HWY_DYNAMIC_DISPATCH(sample_tiles)(resampling, begin, end); });
}

}  // namespace warploom::filter::cpu
#endif
