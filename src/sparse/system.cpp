#include "sparse/system.hpp"

#include <cmath>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "sparse/assembly.hpp"
#include "sparse/matrix.hpp"
#include "sparse/products/product.hpp"
#include "warploom/blas.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/random.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {
namespace {

// What is taken off the exponent of a matrix whose rows' sums overflow.
constexpr int headroom = 34;
// `auto` scales each row once the largest is this many times the smallest.
constexpr double uneven_rows = 256;

Array real_part_of(const Array& x) { return is_complex(x.dtype()) ? real(x) : x; }

}  // namespace

Array shifted(Array x, int exponent) {
  const double third = std::ldexp(1.0, exponent / 3);
  return std::move(x) * third * third * std::ldexp(1.0, exponent - 2 * (exponent / 3));
}

Array largest_part(const Array& x) {
  return is_complex(x.dtype()) ? maximum(abs(real(x)), abs(imag(x))) : abs(x);
}

System::System(const Csr& a, const Options& options)
    : rows(a.rows()), dtype(a.dtype()), device(a.device()), matrix(a) {
  survey(options);
}

System::System(const Operator& a, const Options& options)
    : rows(a.rows),
      dtype(a.dtype),
      device(a.device),
      peers(a.all_gather),
      is_function(true),
      function_(a.multiply) {
  if (a.approximation) matrix = MatrixAccess::csr(*a.approximation).in_dtype(dtype);
  survey(options);
}

// The function gets an array of its own, which it may keep or change.
Array System::checked(std::string_view name, const Function& function, const Array& x) const {
  Array y = function(x);
  runtime::require_same_device("solve", device, y.device());
  if (y.shape() != Shape{rows}) {
    fail("solve: the {}'s function must return the shape ({},), not {}", name, rows,
         format_shape(y.shape()));
  }
  if (is_complex(y.dtype()) && !is_complex(dtype)) {
    fail<DTypeError>("solve: the {}'s function returned {} for a system in {}; make that complex",
                     name, warploom::to_string(y.dtype()), warploom::to_string(dtype));
  }
  return y.dtype() == dtype ? y : astype(std::move(y), dtype);
}

Array System::multiply(const Array& x) const {
  if (!is_function) return product(*matrix, x);
  // Half of the scale comes first, so that the function's own numbers are in range.
  Array y = checked("matrix", function_, exponent == 0 ? copy(x) : shifted(x, exponent / 2));
  if (exponent != 0) y = shifted(std::move(y), exponent - exponent / 2);
  return row_scales ? std::move(y) * *row_scales : std::move(y);
}

void System::run(Monitor& monitor, Pass pass, const Array& x, PassArguments arguments) const {
  if (is_function) return monitor.run_on(pass, multiply(x), arguments);
  monitor.run(pass, *matrix, x, arguments);
}

Array System::term_sizes(const Array& x) const {
  return is_function ? *row_sizes * abs(x) : product_of_magnitudes(*matrix, x);
}

Function System::scaled_inverse(const Function& inverse) const {
  return [this, inverse](const Array& r) {
    const Array given = row_scales ? r / *row_scales : copy(r);
    if (exponent == 0) return checked("preconditioner", inverse, given);
    return shifted(checked("preconditioner", inverse, shifted(given, -exponent / 2)),
                   exponent / 2 - exponent);
  };
}

double System::norm(const Array& x) const {
  return peers.norm(rows == 0 ? 0 : blas::nrm2(x).item<double>());
}

double System::largest(const Array& x, double least) const {
  const double own = rows == 0 ? least : max(x).item<double>();
  return peers.max(own < least ? least : own);
}

/// Real numbers from -1 to 1.
Array System::probe(std::uint64_t stream) const {
  return 2 * random::uniform({0x5eed, stream}, {rows}, real_dtype(dtype), device) - 1;
}

// A function shows its rows' sizes, to a small factor, in its products with random vectors.
Array System::measure_rows(bool is_thorough) const {
  Array sizes = matrix ? stored(product_of_magnitudes(*matrix, ones({rows}, dtype, device)))
                       : zeros({rows}, real_dtype(dtype), device);
  for (int k = 0; is_function && k < (is_thorough ? 4 : 1); ++k) {
    sizes = stored(maximum(sizes, largest_part(multiply(astype(probe(k), dtype)))));
  }
  return sizes;
}

void System::scale_all(int by) {
  exponent += by;
  if (matrix) matrix = Csr(matrix->pattern, shifted(matrix->values, by));
}

void System::scale_each_row(const Array& sizes) {
  row_scales = empty_like(sizes);
  run_pass(Pass::find_row_scales, dtype, rows, {sizes, *row_scales});
  if (!matrix) return;
  const Pattern& pattern = *matrix->pattern;
  matrix = Csr(matrix->pattern, matrix->values * gathered(*row_scales, pattern.rows_of_entries()));
}

// For real u and v, u' A v - conj(v' A u) = u' (A - A^H) v. They are scaled so that every row
// counts alike, and the rounding errors of the two sums then grow as the root of their number.
bool System::looks_hermitian(const Array& sizes) const {
  const Array u = stored(astype(probe(4) / sqrt(sizes), dtype));
  const Array v = stored(astype(probe(5) / sqrt(sizes), dtype));
  const Array au = stored(multiply(u));
  const Array difference = sum(u * multiply(v) - conj(v * au));
  const double epsilon = std::ldexp(1.0, -dtype_info(real_dtype(dtype)).fraction_bits);
  return std::abs(peers.sum(difference.item<std::complex<double>>())) <=
         8 * epsilon * std::sqrt(static_cast<double>(traits.rows));
}

void System::survey_diagonal() {
  const Array diagonal = diagonal_of(*matrix), part = real_part_of(diagonal);
  const double infinity = INFINITY;
  const Array size = is_complex(dtype) ? abs(part) + abs(imag(diagonal)) : abs(diagonal);
  const Array sums = stored(product_of_magnitudes(*matrix, ones({rows}, dtype, device)));
  traits.has_matrix = true;
  traits.has_definite_diagonal = largest(part, -infinity) < 0 || largest(-part, -infinity) < 0;
  traits.has_zero_on_diagonal = largest(-size, -infinity) == 0;
  traits.off_diagonal_ratio = traits.has_zero_on_diagonal ? infinity : largest(sums / size, 1) - 1;
}

void System::survey(const Options& options) {
  const bool is_automatic = options.method == Method::automatic;
  const auto* const named = std::get_if<Preconditioner>(&options.preconditioner);
  const bool chooses = is_automatic || (matrix && named && *named == Preconditioner::automatic);
  traits.rows = static_cast<Index>(peers.sum(static_cast<double>(rows)).real());

  Array sizes = measure_rows(chooses);
  double most = largest(sizes, 0);
  if (!std::isfinite(most)) {
    scale_all(-headroom);
    sizes = measure_rows(chooses);
    most = largest(sizes, 0);
  }
  is_finite = std::isfinite(most);
  if (most == 0 || !is_finite) most = 1;
  sizes = stored(where(sizes > 0, sizes, most));
  const double least = is_automatic ? -largest(-sizes, -most) : most;
  // Sums of squares stay in range for a matrix within the eighth root of the range.
  const int centre = (std::ilogb(most) + std::ilogb(least)) / 2;
  if (is_finite && std::abs(centre) > (1 << exponent_bits(dtype)) / 16) {
    scale_all(-centre);
    sizes = stored(shifted(sizes, -centre));
  }
  const bool has_multigrid = named && *named == Preconditioner::amg;
  if ((chooses || has_multigrid) && is_finite) traits.is_hermitian = looks_hermitian(sizes);
  if (is_automatic && is_finite && !traits.is_hermitian && most > uneven_rows * least) {
    scale_each_row(sizes);
    sizes = stored(sizes * *row_scales);
  }
  if (chooses && is_finite && matrix) survey_diagonal();
  if (is_automatic) row_sizes = sizes;
}

}  // namespace warploom::sparse
