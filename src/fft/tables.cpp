// Twiddles make most of a transform's error, so every entry is computed in a higher precision and
// rounded once. The only exception is the spectrum of a long convolution in f64.

#include "fft/tables.hpp"

#include <cstring>

#include "fft/cpu/run.hpp"
#include "fft/factoring.hpp"
#include "fft/roots.hpp"
#include "runtime/cpu/interrupt.hpp"

namespace warploom::fft {
namespace {

/// The DFT of every `step`-th value, by Cooley and Tukey's plain recursion. `roots` has those of
/// the whole sequence's length.
std::vector<Precise> precise_spectrum(const Precise* values, Index step,
                                      const std::vector<Precise>& roots) {
  const Index n = std::ssize(roots) / step;
  if (n == 1) return {values[0]};
  Index radix = 2;
  while (n % radix != 0) ++radix;
  std::vector<Precise> spectrum(n);
  for (Index r = 0; r < radix; ++r) {
    const std::vector<Precise> part = precise_spectrum(values + r * step, step * radix, roots);
    for (Index k = 0; k < n; ++k) spectrum[k] += part[k % (n / radix)] * roots[r * k % n * step];
  }
  return spectrum;
}

class TableWriter {
 public:
  // A buffer of no bytes has no address to give a kernel.
  explicit TableWriter(const Plan& plan)
      : plan_(plan), bytes_((plan.table_size + 1) * plan.point_bytes()) {
    for (const Factor& factor : plan.factors) write_factor(factor);
    write_roots(plan.pair_roots);
    write_roots(plan.shift_roots);
    if (plan.method == Method::bluestein) write_bluestein();
    if (plan.method == Method::rader) write_rader();
  }

  std::vector<std::byte> take() { return std::move(bytes_); }

 private:
  void set(Index entry, Precise value) {
    const std::complex<float> single(value);
    const std::complex<double> wide(value);
    std::byte* const place = &bytes_[entry * plan_.point_bytes()];
    if (plan_.precision == DType::f32) {
      std::memcpy(place, &single, sizeof single);
    } else {
      std::memcpy(place, &wide, sizeof wide);
    }
    pacer_.advance(32);
  }

  void set_integer(Index offset, Index index, Index value) {
    const auto narrow = static_cast<std::int32_t>(value);
    std::memcpy(&bytes_[offset * plan_.point_bytes() + index * 4], &narrow, 4);
  }

  void write_roots(const Roots& roots) {
    const Index low_count = roots.low_bits == 0 ? 0 : Index{1} << roots.low_bits;
    for (Index k = 0; k < low_count; ++k) set(roots.offset + k, unit_root(k, roots.order) - 1.0L);
    for (Index k = 0; k << roots.low_bits < roots.count; ++k) {
      set(roots.offset + low_count + k, unit_root(k << roots.low_bits, roots.order));
    }
  }

  void write_factor(const Factor& factor) {
    for (const Stage& stage : factor.stages) {
      if (plan_.is_for_cpu) write_roots({stage.roots, stage.radix, stage.radix});
      for (Index r = 1; r < stage.radix && stage.span > 1; ++r) {
        for (Index m = 0; m < stage.span; ++m) {
          set(stage.twiddles + (r - 1) * stage.span + m,
              unit_root(r * m, stage.radix * stage.span));
        }
      }
    }
    write_roots(factor.twist_roots);
    for (Index row = 0; row < factor.twist_rows; ++row) {
      for (Index column = 0; column < factor.twist_columns; ++column) {
        set(factor.twists + row * factor.twist_columns + column,
            unit_root(row * column * factor.twist_step, factor.twist_roots.order));
      }
    }
    for (Index k = 0; k < factor.length && plan_.is_for_cpu; ++k) {
      Index place = 0;
      for (const Stage& stage : factor.stages) {
        place += k / stage.spectrum_stride % stage.radix * stage.stride;
      }
      set_integer(factor.places, k, place);
    }
  }

  // With c[j] = exp(-pi i j^2 / n), entry k of the DFT is c[k] times the sum of
  // x[j] c[j] / c[k - j]. The squares are reduced modulo 2n in integers.
  void write_bluestein() {
    const Index n = plan_.points;
    write_filter([&](const auto& set_tap) {
      const auto set_chirp = [&](Index j, Precise chirp) {
        set(plan_.chirps + j, chirp);
        set_tap(j, std::conj(chirp));
        if (j > 0) set_tap(plan_.size - j, std::conj(chirp));
      };
      for (Index j = 0, square = 0; 2 * j <= n; square = (square + 2 * j + 1) % (2 * n), ++j) {
        const Precise chirp = unit_root(square, 2 * n);
        set_chirp(j, chirp);
        if (j > 0) set_chirp(n - j, n % 2 == 0 ? chirp : -chirp);
      }
    });
  }

  // With a generator g, entry g^-p of the DFT is x[0] plus the sum of x[g^q] w^(g^(q - p)).
  void write_rader() {
    const Index n = plan_.points, size = plan_.size;
    const std::vector<Index> powers = generator_powers(n);
    set_integer(plan_.logarithms, 0, size);
    set_integer(plan_.logarithms, n, size);
    write_filter([&](const auto& set_tap) {
      for (Index q = 0; q < size; ++q) {
        set_integer(plan_.logarithms, powers[q], q);
        set_integer(plan_.logarithms, n + powers[q], (size - q) % size);
        set_tap((size - q) % size, unit_root(powers[q], n));
      }
    });
  }

  /// `give_taps(set_tap)` gives the sequence whose spectrum is the filter.
  void write_filter(const auto& give_taps) {
    constexpr Index longest_precise = 1 << 17;
    const Index size = plan_.size, rows = plan_.filter_rows;
    const auto set_filter = [&](Index k, Precise value) {
      set(plan_.filters + k % rows * (size / rows) + k / rows,
          value / static_cast<long double>(size));
    };
    if (plan_.precision == DType::f32 || size > longest_precise) {
      std::vector<std::complex<double>> taps(size);
      give_taps([&](Index j, Precise tap) { taps[j] = tap; });
      const std::vector<std::complex<double>> spectrum = cpu::spectrum_of(std::move(taps));
      for (Index k = 0; k < size; ++k) set_filter(k, spectrum[k]);
      return;
    }
    std::vector<Precise> taps(size), roots(size);
    give_taps([&](Index j, Precise tap) { taps[j] = tap; });
    for (Index j = 0; j < size; ++j) roots[j] = unit_root(j, size);
    const std::vector<Precise> spectrum = precise_spectrum(taps.data(), 1, roots);
    for (Index k = 0; k < size; ++k) set_filter(k, spectrum[k]);
  }

  const Plan& plan_;
  std::vector<std::byte> bytes_;
  runtime::InterruptPacer pacer_;
};

}  // namespace

runtime::BufferPtr table_of(runtime::Queue& queue, const Plan& plan) {
  return queue.table(plan.key, [&] { return TableWriter(plan).take(); });
}

}  // namespace warploom::fft
