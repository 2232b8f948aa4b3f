#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "fft/kernels/kinds.h"
#include "runtime/capabilities.hpp"
#include "runtime/kernel_key.hpp"
#include "warploom/dtype.hpp"

// The arithmetic of a transform, on any back end.
//
// Every kind of transform is a complex DFT of some `points` between two ends (kernels/ends.h). That
// DFT is, or is a convolution by, DFTs of a `size` whose prime factors are small. Those are done in
// place, by stages of butterflies. Forward, they decimate in frequency, from a signal in order to a
// spectrum in digit-reversed order. Backward, the adjoint of each is run in reverse. So nothing is
// reordered between a transform and its inverse, and the two give the same bits joined or apart.

namespace warploom::fft {

enum class Kind : std::uint8_t {
  complex = WL_FFT_COMPLEX,
  real = WL_FFT_REAL,        ///< a real signal, and the first half of its spectrum
  cosine = WL_FFT_COSINE,    ///< the DCT or DST of type 2; backward, of type 3
  cosine4 = WL_FFT_COSINE4,  ///< of type 4, which is only run forward
};

enum class Method : std::uint8_t {
  direct,
  rader,      ///< a prime, as a cyclic convolution of one point fewer
  bluestein,  ///< a convolution with a chirp, padded to about twice the points
};

/// No butterfly on a GPU is larger. A length with a larger prime factor needs a convolution there.
constexpr int largest_prime_radix = 31;
/// The CPU takes larger ones where they cost less than a convolution. `split_evenly` finds two
/// factors for any prime below the square of the one above.
constexpr int largest_cpu_radix = 743;

/// In a vector of any instruction set.
constexpr Index most_cpu_lanes = 16;

/// All that a plan depends on, but for the device.
struct Problem {
  Kind kind = Kind::complex;
  DType precision = DType::f32;  ///< f32 or f64
  Index length = 1;              ///< of the signal
  Index rows = 1;              ///< above 1, a line is a whole matrix, and both axes are transformed
  Index outer = 1, inner = 1;  ///< the extents of the axes before and after
};

/// One digit of an element's number. Each butterfly takes the elements that differ only in it.
struct Stage {
  int radix = 1;
  Index stride = 1;           ///< the digit's weight in the signal's order
  Index spectrum_stride = 1;  ///< and in the spectrum's
  Index span = 1;             ///< the product of the later radices of its axis
  Index twiddles = 0;         ///< row r - 1 and column m there is w(radix span)^(r m)
  Index roots = 0;            ///< on the CPU, the powers of w(radix)
};

/// The first `count` powers of w(order) = exp(-2 pi i / order). If there are many, they are
/// products: the table has 2^low_bits powers less 1, and then every 2^low_bits-th power.
struct Roots {
  Index offset = 0, order = 1, count = 0;
  int low_bits = 0;
};

/// A factor of the size that one pass over memory takes. The DFTs of a factor are followed by a
/// twist: element k of the one at position c among the later factors is multiplied by w^(k c),
/// where w has the order of this factor and the later ones together.
struct Factor {
  Index length = 1;
  std::vector<Stage> stages;
  Roots twist_roots;
  /// A twist is one of those times an entry of this table: w^(row column twist_step).
  Index twists = 0, twist_rows = 0, twist_columns = 0, twist_step = 1;
  Index places = 0;  ///< on the CPU, integers: where the stages leave each entry of the spectrum
};

/// The offsets count complex numbers from the start of the plan's one table.
struct Plan {
  Kind kind = Kind::complex;
  DType precision = DType::f32;
  bool is_for_cpu = false;
  Index length = 1;
  bool is_packed = false;  ///< two real elements make one point
  Index points = 1;
  Method method = Method::direct;
  Index size = 1;
  std::vector<Factor> factors;  ///< one if a line fits on the chip
  /// If not 0, a line is too long for shared memory, and stays in the registers of so many threads.
  int holders = 0;

  Roots pair_roots, shift_roots;  ///< see kernels/ends.h
  Index chirps = 0;               ///< Bluestein's exp(-pi i j^2 / points)
  /// The spectrum that a convolution multiplies by, over the size. Entry p + e filter_rows is in
  /// row p and column e.
  Index filters = 0, filter_rows = 1;
  /// Rader's integers: where each element of the signal goes, and then each of the spectrum.
  /// Element 0 goes just past the others.
  Index logarithms = 0;
  Index table_size = 0;

  runtime::KernelKey key{"fft"};  ///< equal only for equal plans

  bool is_long() const { return factors.size() > 1; }
  /// Of a long real line of odd length, the first factor's DFTs give rows that mirror each other.
  /// The workspace and the later factors then have only those up to the middle one.
  bool is_halved() const {
    return is_long() && method == Method::direct && kind != Kind::complex && !is_packed;
  }
  Index work_rows() const { return is_halved() ? factors[0].length / 2 + 1 : factors[0].length; }
  Index work_size() const { return size / factors[0].length * work_rows(); }
  /// Whether the spectrum's entries k and points - k are needed together.
  bool has_pairs() const { return is_packed && kind != Kind::cosine4; }
  Index spectrum_length() const { return kind == Kind::real ? length / 2 + 1 : length; }
  DType complex_dtype() const { return precision == DType::f32 ? DType::c64 : DType::c128; }
  Index point_bytes() const { return precision == DType::f32 ? 8 : 16; }
};

/// The most points in one tile of a GPU's shared memory, padding included.
Index tile_capacity(const runtime::Capabilities& device, DType precision);

/// Whether both axes of a matrix can be transformed as one line.
bool takes_matrix(const runtime::Capabilities& device, DType precision, Index rows, Index columns);

/// Recent plans are remembered.
std::shared_ptr<const Plan> plan_for(const runtime::Capabilities& device, const Problem& problem);

}  // namespace warploom::fft
