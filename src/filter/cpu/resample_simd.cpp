// Samples a spline a run of results at a time. Their coordinates, weights and sums are vectors, and
// only the samples themselves are fetched one by one.

#include <algorithm>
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

class RunSampler {
 public:
  explicit RunSampler(const Resampling& job)
      : job_(job),
        spline_(job.spline),
        results_(job.target.shape),
        rank_(static_cast<int>(job.source.shape.size())),
        result_rank_(static_cast<int>(job.target.shape.size())),
        strides_(row_major_strides(job.source.shape)),
        taps_(spline_.taps(rank_)) {}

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
  }

  template <class Source>
  void sample_row(Index row) {
    const Index flat = row * results_.columns + first_column_;
    for (int axis = results_.row_axes - 1; axis >= 0; --axis) {
      const Index extent = job_.target.shape[axis], outer = row < extent ? 0 : row / extent;
      const double own = static_cast<double>(row - outer * extent) + job_.map.shifts[axis];
      EACH_VECTOR store(own_[axis] + k, value_of(own));
      row = outer;
    }
    bool is_interior = true;
    constants_ = 0;
    for (int axis = 0; axis < rank_; ++axis) is_interior &= find_taps(axis, flat);
    double totals[run_length] = {};
    if (is_interior) {
      sum_interior(job_.source.host_data<Source>(), totals);
    } else if (~constants_ != 0) {
      sum_near_edges(job_.source.host_data<Source>(), totals);
    }
    for (int k = 0; constants_ != 0 && k < run_length; ++k) {
      if ((constants_ >> k & 1) != 0) totals[k] = spline_.outside;
    }
    if (spline_.dtype == DType::f32) return put(totals, job_.target.host_data<float>() + flat);
    put(totals, job_.target.host_data<double>() + flat);
  }

 private:
  template <class Real>
  HWY_INLINE void put(const double* totals, Real* target) const {
    if (count_ < run_length) return void(std::copy_n(totals, count_, target));
    for (int k = 0; k < run_length; ++k) target[k] = static_cast<Real>(totals[k]);
  }

  HWY_INLINE void find_coordinates(int axis, Index flat, double* x) const {
    if (const array::View* given = job_.coordinates) {
      flat += axis * results_.rows * results_.columns;
      const void* const first = given->host_data();
      for (int k = 0; k < run_length; ++k) {
        const Index i = flat + std::min(k, count_ - 1);
        x[k] = given->dtype == DType::f32 ? static_cast<const float*>(first)[i]
                                          : static_cast<const double*>(first)[i];
      }
      return;
    }
    EACH_VECTOR store(x + k, value_of(job_.map.offsets[axis]));
    for (int other = 0; other < result_rank_; ++other) {
      const double entry = job_.map.matrix[axis * result_rank_ + other];
      EACH_VECTOR store(x + k, loaded(x + k) + loaded(own_[other] + k) * entry);
    }
  }

  /// Sets an axis's first taps and weights, and says whether all its taps are inside.
  bool find_taps(int axis, Index flat) {
    const Index extent = job_.source.shape[axis];
    const int order = spline_.order_of(axis), before = order / 2;
    double x[run_length];
    find_coordinates(axis, flat, x);
    const double pad = spline_.interpolates(axis) ? spline_.pad : 0;
    // No tap is further than this from its point. An axis that is not interpolated is never left.
    const double margin = order < 2 ? 0 : 1,
                 end = static_cast<double>(extent) - (order > 0 ? 1 + margin : 0.5);
    Value outliers = value_of(0);
    EACH_VECTOR {
      const Value point = loaded(x + k) + pad;
      store(x + k, point);
      outliers += (point >= margin) & (point < end) & (point <= static_cast<double>(extent - 1))
                      ? value_of(0)
                      : value_of(1);
    }
    double outlier_count = 0;
    for (int k = 0; k < lanes; ++k) outlier_count += outliers[k];
    for (int k = 0; outlier_count > 0 && k < run_length; ++k) {
      x[k] = folded_coordinate(x[k], extent, static_cast<int>(spline_.mode));
      if (x[k] != x[k]) x[k] = 0, constants_ |= 1U << k;
    }
    if (order == 0) weigh<0>(axis, x);
    if (order == 1) weigh<1>(axis, x);
    if (order == 2) weigh<2>(axis, x);
    if (order == 3) weigh<3>(axis, x);
    EACH_VECTOR store(firsts_[axis] + k, loaded(firsts_[axis] + k) - static_cast<double>(before));
    return outlier_count == 0;
  }

  template <int Order>
  HWY_INLINE void weigh(int axis, const double* x) {
    for (int k = 0; k < run_length; k += lanes) {
      const Value point = loaded(x + k), whole = floored(Order % 2 == 1 ? point : point + 0.5);
      Value weights[4];
      spline_weights(point - whole, Order, weights);
      store(firsts_[axis] + k, whole);
      WARPLOOM_UNROLL for (int tap = 0; tap <= Order; ++tap)
          store(weights_[axis][tap] + k, weights[tap]);
    }
  }

  /// Adds each tap's `fetch(digits, terms)`, times its weights one after another.
  template <class Fetch>
  HWY_INLINE void sum_taps(double* totals, const Fetch& fetch) const {
    int digits[most_spline_axes] = {};
    for (Index tap = 0; tap < taps_; ++tap) {
      Value terms[run_length / lanes];
      fetch(digits, terms);
      for (int axis = 0; axis < rank_; ++axis) {
        EACH_VECTOR terms[k / lanes] *= loaded(weights_[axis][digits[axis]] + k);
      }
      EACH_VECTOR store(totals + k, loaded(totals + k) + terms[k / lanes]);
      for (int axis = rank_ - 1; axis >= 0 && ++digits[axis] > spline_.order_of(axis); --axis) {
        digits[axis] = 0;
      }
    }
  }

  template <class Source>
  struct InteriorFetch {
    const RunSampler& sampler;
    const Source* source;
    const Index* places;

    HWY_INLINE void operator()(const int* digits, Value* terms) const {
      const Source* shifted = source;
      for (int axis = 0; axis < sampler.rank_; ++axis)
        shifted += digits[axis] * sampler.strides_[axis];
      EACH_VECTOR {
        Source samples[lanes];
        WARPLOOM_UNROLL for (int i = 0; i < lanes; ++i) samples[i] = shifted[places[k + i]];
        terms[k / lanes] = widened(samples, std::make_index_sequence<lanes>());
      }
    }

    template <std::size_t... I>
    static HWY_INLINE Value widened(const Source* samples, std::index_sequence<I...> /*lanes*/) {
      typedef Source Narrow __attribute__((vector_size(lanes * sizeof(Source))));
      return __builtin_convertvector((Narrow{samples[I]...}), Value);
    }
  };

  template <class Source>
  struct EdgeFetch {
    const RunSampler& sampler;
    const Source* source;

    HWY_INLINE void operator()(const int* digits, Value* terms) const {
      Index places[run_length] = {};
      for (int axis = 0; axis < sampler.rank_; ++axis) {
        for (int k = 0; k < run_length; ++k) places[k] += sampler.places_[axis][digits[axis]][k];
      }
      double samples[run_length];
      for (int k = 0; k < run_length; ++k) {
        samples[k] = places[k] < 0 ? sampler.spline_.outside : source[places[k]];
      }
      EACH_VECTOR terms[k / lanes] = loaded(samples + k);
    }
  };

  template <class Source>
  void sum_interior(const Source* source, double* totals) const {
    double corners[run_length] = {};
    for (int axis = 0; axis < rank_; ++axis) {
      const auto stride = static_cast<double>(strides_[axis]);
      EACH_VECTOR store(corners + k, loaded(corners + k) + loaded(firsts_[axis] + k) * stride);
    }
    Index places[run_length];
    std::copy_n(corners, run_length, places);
    sum_taps(totals, InteriorFetch<Source>{*this, source, places});
  }

  template <class Source>
  void sum_near_edges(const Source* source, double* totals) {
    const int mode = mode_of_taps(static_cast<int>(spline_.mode));
    for (int axis = 0; axis < rank_; ++axis) {
      for (int tap = 0; tap <= spline_.order_of(axis); ++tap) {
        for (int k = 0; k < run_length; ++k) {
          const Index i =
              folded(static_cast<Index>(firsts_[axis][k]) + tap, job_.source.shape[axis], mode);
          places_[axis][tap][k] = i < 0 ? far_outside : i * strides_[axis];
        }
      }
    }
    sum_taps(totals, EdgeFetch<Source>{*this, source});
  }

  const Resampling& job_;
  const Spline& spline_;
  ResultMatrix results_;
  int rank_, result_rank_;
  Strides strides_;
  Index taps_, first_column_ = 0;
  int count_ = 0;
  std::uint32_t constants_ = 0;  ///< a bit for each result of the run that is the constant
  alignas(64) double own_[most_spline_axes][run_length];  ///< the results' shifted positions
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
