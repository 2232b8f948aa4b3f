#include "fft/plan.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <string>

#include "core/bounded_cache.hpp"
#include "fft/factoring.hpp"
#include "runtime/support/fork.hpp"
#include "runtime/support/text.hpp"

namespace warploom::fft {
namespace {

constexpr Index sector_bytes = 32;  // the least that a GPU reads of its memory

/// What a device and a batch mean for the plan.
struct Limits {
  Index largest_radix;
  Index line_points;    ///< the most in a line that one pass takes
  Index factor_points;  ///< the most in a factor of a longer one
  Index registers = 0;  ///< of a block, if one that is longer may stay in them
  Index most_threads = 0;
};

/// Leaves room for the padding between a tile's rows.
Index usable_points(const runtime::Capabilities& device, DType precision) {
  return tile_capacity(device, precision) * 15 / 16;
}

Limits limits_of(const runtime::Capabilities& device, const Problem& problem) {
  if (device.backend == Backend::cpu) {
    // Lines go side by side in the vectors' lanes while they fit the cache, or if they lie so in
    // memory. Else, or if they are too few, the lanes take the parts of one line.
    const Index lines = std::max(problem.outer, problem.inner);
    const Index longest = problem.inner >= most_cpu_lanes ? 1 << 18
                          : lines >= 2 * most_cpu_lanes   ? 1 << 16
                          : lines >= 4                    ? 1 << 13
                                                          : 511;
    return {8, longest, std::numeric_limits<Index>::max()};
  }
  const bool is_single = problem.precision == DType::f32;
  const Index points = usable_points(device, problem.precision);
  const Index sector_points = sector_bytes / (is_single ? 8 : 16);
  const bool may_hold = problem.inner == 1 && problem.rows == 1;
  // With butterflies of 32, these would leave too few threads for the bins.
  const bool is_short_real =
      problem.kind == Kind::real && may_hold && (problem.length == 1024 || problem.length == 2048);
  return {is_single && device.is_gpu && !is_short_real ? 32 : 16,
          points / std::min(problem.inner, sector_points), points / sector_points,
          may_hold ? device.registers_per_unit : 0, device.max_threads_per_block};
}

class PlanBuilder {
 public:
  PlanBuilder(const Problem& problem, const Limits& limits, bool is_for_cpu) : limits_(limits) {
    plan_ = {.kind = problem.kind,
             .precision = problem.precision,
             .is_for_cpu = is_for_cpu,
             .length = problem.length};
    choose_method(problem.kind != Kind::complex && problem.length % 2 == 0);
    // On a GPU, a long convolution leaves the two entries of a pair in different blocks.
    if (!is_for_cpu && plan_.has_pairs() && plan_.method == Method::bluestein && !fits_chip()) {
      choose_method(false);
    }
    add_factors(problem.rows);
    add_end_tables();
    plan_.key.add(plan_.kind).add(plan_.precision).add(is_for_cpu).add(plan_.length);
    plan_.key.add(plan_.points).add(problem.rows).add(plan_.holders);
  }

  Plan take() { return std::move(plan_); }

 private:
  void choose_method(bool is_packed) {
    const Index points = is_packed ? plan_.length / 2 : plan_.length;
    plan_.is_packed = is_packed;
    plan_.points = points;
    if (is_smooth(points) || has_cheap_butterflies(points)) {
      plan_.method = Method::direct;
      plan_.size = points;
    } else if (suits_rader(points)) {
      plan_.method = Method::rader;
      plan_.size = points - 1;
    } else {
      // The chirp is even, so its two far ends may share a place. Rounding errors spread over the
      // padding too, so more of it brings a short transform nearer to what butterflies would give.
      const bool is_short = points <= 1024 && prime_factors(points).back() < 128;
      plan_.method = Method::bluestein;
      plan_.size = convolution_size(is_short ? points * 5 / 2 : 2 * points - 2,
                                    std::max(limits_.line_points, most_held()), largest_radix());
    }
    plan_.holders = plan_.size > limits_.line_points ? holders_for(plan_.size) : 0;
  }

  bool suits_rader(Index points) const {
    return points <= limits_.line_points && is_smooth(points - 1) &&
           prime_factors(points).size() == 1;
  }

  /// A prime's butterfly takes as many multiply-adds for each point. The bounds are what
  /// Bluestein's convolution would add, in those.
  bool has_cheap_butterflies(Index points) const {
    if (!plan_.is_for_cpu || suits_rader(points)) return false;
    const std::vector<Index> primes = prime_factors(points);
    Index cost = 0;
    for (const Index prime : primes) cost += prime > largest_prime_radix ? prime : 0;
    if (primes.back() > largest_cpu_radix) return false;
    // The lanes take the parts of a long line, and may be more than those.
    if (points > limits_.line_points) return cost * ceil_div(8, points / primes.back()) <= 750;
    return cost <= (points < 512 || 2 * points <= limits_.line_points ? 130 : 400);
  }

  bool fits_chip() const { return plan_.size <= limits_.line_points || plan_.holders > 0; }

  /// Half of the registers. A convolution in more than one window would be slow to compile.
  Index most_held() const {
    const Index points = limits_.registers * 2 / plan_.point_bytes();
    return plan_.method == Method::direct ? points : std::min(points, 2 * limits_.line_points);
  }

  /// The threads that hold a line with the fewest idle registers; 0 if none can. Each needs its
  /// values, half as many again while they are exchanged, and its addresses.
  int holders_for(Index size) const {
    if (size > most_held()) return 0;
    const std::vector<int> radices = radices_of(size, largest_radix());
    std::pair best{std::numeric_limits<Index>::max(), 0};
    for (int threads = 256; threads <= limits_.most_threads; threads += 32) {
      Index values = 0;
      for (const int radix : radices)
        values = std::max(values, ceil_div(size / radix, threads) * radix);
      const Index registers = values * plan_.point_bytes() / 4 * 3 / 2 + 32;
      if (registers <= std::min<Index>(limits_.registers / round_up(threads, 128), 255)) {
        best = std::min(best, {values * threads, -threads});
      }
    }
    return -best.second;
  }

  void add_factors(Index rows) {
    const std::vector<Index> lengths =
        fits_chip() ? std::vector{plan_.size}
                    : split_evenly(plan_.size, limits_.factor_points, largest_radix());
    Index later = plan_.size;
    for (const Index length : lengths) {
      Factor& factor = plan_.factors.emplace_back(Factor{.length = length});
      if (rows > 1) add_stages(factor, rows, length / rows);
      add_stages(factor, length / rows, 1);
      if (plan_.is_for_cpu) factor.places = reserve_integers(length);
      later /= length;
      if (later > 1) add_twist(factor, later);
    }
    if (!plan_.is_for_cpu) plan_.filter_rows = plan_.size / lengths.back();
  }

  /// For an axis whose elements are `unit` apart.
  void add_stages(Factor& factor, Index extent, Index unit) {
    const std::vector<int> radices = radices_of(extent, largest_radix());
    plan_.key.add(radices);
    Index span = extent, earlier = 1;
    for (const int radix : radices) {
      span /= radix;
      factor.stages.push_back(
          {radix, span * unit, earlier * unit, span, reserve(span > 1 ? (radix - 1) * span : 0)});
      if (plan_.is_for_cpu) factor.stages.back().roots = reserve(radix);
      earlier *= radix;
    }
  }

  /// The table serves the values that go together: a thread's on a GPU, a vector's on the CPU.
  void add_twist(Factor& factor, Index later) {
    const Index order = factor.length * later, radix = factor.stages.back().radix;
    factor.twist_roots = reserve_roots(order, plan_.is_for_cpu ? order : order / radix);
    factor.twist_rows = plan_.is_for_cpu ? factor.length : radix;
    factor.twist_columns = plan_.is_for_cpu ? most_cpu_lanes : later;
    factor.twist_step = plan_.is_for_cpu ? 1 : factor.length / radix;
    factor.twists = reserve(factor.twist_rows * factor.twist_columns);
  }

  void add_end_tables() {
    const Index n = plan_.length;
    if (plan_.has_pairs()) plan_.pair_roots = reserve_roots(n, n / 2 + 1);
    if (plan_.kind == Kind::cosine) plan_.shift_roots = reserve_roots(4 * n, n / 2 + 1);
    if (plan_.kind == Kind::cosine4) plan_.shift_roots = reserve_roots(8 * n, 4 * plan_.points);
    if (plan_.method == Method::bluestein) plan_.chirps = reserve(plan_.points);
    if (plan_.method == Method::rader) plan_.logarithms = reserve_integers(2 * plan_.points);
    if (plan_.method != Method::direct) plan_.filters = reserve(plan_.size);
  }

  int largest_radix() const { return static_cast<int>(limits_.largest_radix); }

  /// Each part of the table starts on a line of the cache.
  Index reserve(Index entries) {
    return std::exchange(plan_.table_size, plan_.table_size + round_up(entries, 16));
  }

  Index reserve_integers(Index count) { return reserve(ceil_div(4 * count, plan_.point_bytes())); }

  Roots reserve_roots(Index order, Index count) {
    constexpr Index most_listed = 16384;
    if (count <= most_listed) return {reserve(count), order, count, 0};
    const int low_bits = static_cast<int>(std::bit_width<std::uint64_t>(count)) / 2;
    const Index low_count = Index{1} << low_bits;
    return {reserve(low_count + ceil_div(count, low_count)), order, count, low_bits};
  }

  Limits limits_;
  Plan plan_;
};

}  // namespace

Index tile_capacity(const runtime::Capabilities& device, DType precision) {
  // An OpenCL driver keeps a few bytes for itself, and a CPU's local memory is only its cache.
  Index bytes = device.is_gpu ? device.shared_bytes_per_block
                              : std::min<Index>(device.shared_bytes_per_block, 48 << 10);
  // NVIDIA's OpenCL reports 48 KiB, but this driver gives a kernel on Hopper all that CUDA would.
  if (device.backend == Backend::opencl && device.compute_capability == 90 &&
      runtime::leading_number(device.driver_version) >= 580) {
    bytes = std::max(bytes, device.shared_bytes_per_unit - 1024);
  }
  return (bytes - 64) / (precision == DType::f32 ? 8 : 16);
}

bool takes_matrix(const runtime::Capabilities& device, DType precision, Index rows, Index columns) {
  return device.backend != Backend::cpu && rows > 1 && columns > 1 &&
         rows <= usable_points(device, precision) / columns && is_smooth(rows * columns);
}

std::shared_ptr<const Plan> plan_for(const runtime::Capabilities& device, const Problem& problem) {
  using SharedPlan = std::shared_ptr<const Plan>;
  // Never destroyed: a global's destructor may call this.
  static auto* const recent =
      new BoundedCache<std::string, SharedPlan, std::hash<std::string>, runtime::ForkSafeMutex>(
          256);
  const bool is_for_cpu = device.backend == Backend::cpu;
  const Limits limits = limits_of(device, problem);
  runtime::KernelKey key("plan");
  key.add(problem.kind).add(problem.precision).add(problem.length).add(problem.rows);
  return recent->get(key.add(limits).add(is_for_cpu).bytes(), [&] {
    return std::make_shared<const Plan>(PlanBuilder(problem, limits, is_for_cpu).take());
  });
}

}  // namespace warploom::fft
