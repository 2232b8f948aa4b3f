#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "warploom/array.hpp"
#include "warploom/operand.hpp"

// Sorting, searching, running totals and selection, as in the Python array API standard. Every
// index that they return is i64. Those whose result has a size that depends on the values, and
// those that check indices, wait for the device.

namespace warploom {

struct SortOptions {
  int axis = -1;
  bool descending = false;
};

/// A sorted copy. The sort is stable, -0 equals 0, and NaN is greater than any number. Complex
/// numbers are ordered by their real parts, then by their imaginary parts.
WARPLOOM_API Array sort(const Array& x, const SortOptions& options = {});

/// The indices that `sort` would put in each place.
WARPLOOM_API Array argsort(const Array& x, const SortOptions& options = {});

struct TopKOptions {
  int axis = -1;
  bool largest = true;  ///< else the smallest
};

struct TopK {
  Array values;
  Array indices;
};

/// The k largest real elements along an axis, from the largest down. Of equal ones the earlier
/// comes first. NaN comes after every number, whether the largest or the smallest are asked for.
WARPLOOM_API TopK top_k(const Array& x, std::int64_t k, const TopKOptions& options = {});

/// Whether a value goes before or after the elements that equal it.
enum class SearchSide : std::uint8_t { left, right };

struct SearchOptions {
  SearchSide side = SearchSide::left;
  std::optional<Array> sorter =
      {};  ///< the indices that sort the vector, if it is not sorted itself
};

/// Where each of `values` would be inserted to keep the real vector `sorted` in ascending order.
/// Arrays of any two dtypes are compared exactly. A number takes the dtype of a floating vector.
WARPLOOM_API Array searchsorted(const Array& sorted, const Operand& values,
                                const SearchOptions& options = {});

struct InterpOptions {
  std::optional<Scalar> left = {};   ///< the result below xp's first element; by default fp's first
  std::optional<Scalar> right = {};  ///< the same above its last
  std::optional<double> period = {};  ///< of x; xp then need not be in order
};

/// The broken line through the points (xp, fp) at x, in f64 or c128. xp must be ascending.
WARPLOOM_API Array interp(const Array& x, const Array& xp, const Array& fp,
                          const InterpOptions& options = {});

struct Unique {
  Array values;           ///< ascending; every NaN is distinct
  Array indices;          ///< where each value first stands in the flattened input
  Array inverse_indices;  ///< for each input element, its place in `values`; of the input's shape
  Array counts;
};

struct UniqueCounts {
  Array values;
  Array counts;
};

/// The distinct elements, ascending.
WARPLOOM_API Array unique_values(const Array& x);

/// The distinct elements, with where and how often they occur.
WARPLOOM_API Unique unique_all(const Array& x);

/// The distinct elements, with how often they occur. It is faster than `unique_all`.
WARPLOOM_API UniqueCounts unique_counts(const Array& x);

/// Whether each element of x equals one of `candidates`. NaN equals nothing.
WARPLOOM_API Array isin(const Array& x, const Array& candidates);

/// The distinct elements that are in both arrays, ascending.
WARPLOOM_API Array intersect1d(const Array& x, const Array& y);

/// The distinct elements that are in either array, ascending, and then one NaN if there is any.
WARPLOOM_API Array union1d(const Array& x, const Array& y);

struct CumulativeOptions {
  std::optional<int> axis = {};  ///< may be left out only for a vector
  /// By default the input's, but i64 or u64 for integers and i64 for bool.
  std::optional<DType> dtype = {};
  bool include_initial = false;  ///< start with the empty sum or product
};

/// Running sums along an axis. Integers wrap; f16 and bf16 are summed in f32.
WARPLOOM_API Array cumulative_sum(const Array& x, const CumulativeOptions& options = {});

/// Running products along an axis. After a zero they stay zero, however large the finite factors.
WARPLOOM_API Array cumulative_prod(const Array& x, const CumulativeOptions& options = {});

/// The least or greatest element so far along an axis, which may be left out only for a vector.
/// After a NaN it stays NaN.
WARPLOOM_API Array cumulative_min(const Array& x, std::optional<int> axis = {});
WARPLOOM_API Array cumulative_max(const Array& x, std::optional<int> axis = {});

/// Running totals along an axis that start again with each run of equal `keys`, a vector as long as
/// that axis. `operation` is "sum", "prod", "min" or "max", and gives the dtype of that reduction.
WARPLOOM_API Array scan_by_key(const Array& keys, const Array& values,
                               std::string_view operation = "sum", int axis = -1);

struct KeyedTotals {
  Array keys;
  Array totals;
};

/// The key and the total of each such run.
WARPLOOM_API KeyedTotals reduce_by_key(const Array& keys, const Array& values,
                                       std::string_view operation = "sum", int axis = -1);

/// What becomes of an index that is out of range.
enum class IndexMode : std::uint8_t {
  raise,  ///< IndexError, for which the call waits for the device. A negative index counts from the
          ///< end.
  clip,   ///< the nearest end is taken, and so the first for a negative index
  wrap,   ///< it goes round the axis
};

/// The slices of `x` at integer `indices` along `axis`, which is replaced by the indices' axes and
/// may be left out only for a vector. A negative index counts from the end. Throws IndexError.
WARPLOOM_API Array take(const Array& x, const Array& indices, std::optional<int> axis = {});
WARPLOOM_API Array take(const Array& x, const Array& indices, std::optional<int> axis,
                        IndexMode mode);

/// Picks from each line of `x` along `axis` by that line of `indices`; the other axes broadcast.
WARPLOOM_API Array take_along_axis(const Array& x, const Array& indices, int axis = -1);
WARPLOOM_API Array take_along_axis(const Array& x, const Array& indices, int axis, IndexMode mode);

/// Each slice of `x` along an axis, or each element of the flattened array, as many times over as
/// its integer in `repeats` says. One integer serves all.
WARPLOOM_API Array repeat(const Array& x, const Array& repeats, std::optional<int> axis = {});

/// The indices of the elements that are not zero, in row-major order: one vector for each axis.
WARPLOOM_API std::vector<Array> nonzero(const Array& x);

/// NumPy's x[mask]. The boolean mask has the shape of x's first axes, which become one. An extent
/// of 0 matches any.
WARPLOOM_API Array masked_select(const Array& x, const Array& mask);

/// NumPy's x[mask] = values, in place. The values broadcast to the shape of x[mask].
WARPLOOM_API void masked_assign(const Array& x, const Array& mask, const Operand& values);

}  // namespace warploom
