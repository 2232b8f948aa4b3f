#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warploom/array.hpp"
#include "warploom/operand.hpp"
#include "warploom/scalar.hpp"

namespace warploom {

/// How products of f32, c64 and 8-bit floats may be computed. Other dtypes ignore it.
enum class Precision : std::uint8_t {
  full,    ///< f32's accuracy; long sums may run on tensor cores, with each value split in two
  strict,  ///< plain IEEE multiplications and additions only
  fast,    ///< operands may be rounded to TF32, which keeps 11 significant bits
};

/// "full", "strict" or "fast".
WARPLOOM_API std::string_view to_string(Precision precision) noexcept;

/// Reads a name that `to_string` gives. Throws ValueError for any other.
WARPLOOM_API Precision parse_precision(std::string_view name);

struct MatmulOptions {
  Precision precision = Precision::full;
  /// The result's dtype, to which each sum is converted once. By default it is the operands'
  /// promoted dtype, or f32 for 8-bit floats. It cannot be of a lower kind than the operands.
  std::optional<DType> dtype = std::nullopt;
};

struct GemmOptions {
  Scalar alpha = 1;  ///< if zero, `a` and `b` are not read
  Scalar beta = 0;   ///< if zero, `c` is not read
  Precision precision = Precision::full;
};

/// The matrix product over the last two axes, with the others broadcast. A vector on the left is a
/// row and on the right a column. Narrower floats are summed in f32; integers are exact and wrap.
/// Element-wise work on the result runs inside the same kernel.
WARPLOOM_API Array matmul(const Array& a, const Array& b, const MatmulOptions& options = {});

/// c = alpha * matmul(a, b) + beta * c, in place, on any views. `a` and `b` have one dtype, or two
/// of 8 bits; `c` has any that `matmul` could give. `c` may overlap `a` or `b`, but not itself.
WARPLOOM_API void gemm(const Array& a, const Array& b, const Array& c,
                       const GemmOptions& options = {});

/// matmul(a * a_scale, b * b_scale), where a scale's last two extents give its blocks. Along each
/// axis it has one factor, or one for each 128 elements; along a's rows or b's columns it may also
/// have one for each. A vector has one for each row of a or column of b. The scales multiply the
/// sums, so the operands are never rounded. The result is f32 by default, or a wider dtype of the
/// operands'.
WARPLOOM_API Array scaled_matmul(const Array& a, const Array& b, const Operand& a_scale,
                                 const Operand& b_scale, const MatmulOptions& options = {});

/// Rows group_ends[g - 1] to group_ends[g] of `a` (rows, k) times b[g], for `b` (groups, k, n).
/// The ends are read on the device. Each is first limited to between the one before it and `rows`,
/// and the result's rows after the last are zeros.
WARPLOOM_API Array grouped_matmul(const Array& a, const Array& b, const Array& group_ends,
                                  const MatmulOptions& options = {});

/// matmul(a[i], b[i]) for each i, at once. Small and mid-sized matrices of any sizes share a
/// launch, and their results share one allocation.
WARPLOOM_API std::vector<Array> matmul_each(const std::vector<Array>& a,
                                            const std::vector<Array>& b,
                                            const MatmulOptions& options = {});

/// A few lines on which kernels `matmul` would run for these operands, and why.
WARPLOOM_API std::string explain_matmul(const Array& a, const Array& b,
                                        const MatmulOptions& options = {});

}  // namespace warploom
