#include "warploom/algorithms.hpp"

#include "functions/table.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/scatter.hpp"

namespace warploom::by_name {
namespace {

template <auto Sort>
Array sorting(const Array& x, int axis, bool descending, bool /*stable*/) {
  return Sort(x, {.axis = axis, .descending = descending});
}

template <auto Scan>
Array running(const Array& x, std::optional<int> axis, std::optional<DType> dtype, bool initial) {
  return Scan(x, {.axis = axis, .dtype = dtype, .include_initial = initial});
}

template <Array Unique::*... Parts>
std::vector<Array> unique_parts(const Array& x) {
  const Unique found = unique_all(x);
  return {found.values, found.*Parts...};
}

template <auto Scatter>
void scattering(const Output& x, std::variant<Array, std::vector<Array>> indices,
                const Operand& values, int axis) {
  Scatter(x.array, std::visit([](auto& given) { return Indices(std::move(given)); }, indices),
          values, axis);
}

std::vector<Array> top_k_of(const Array& x, std::int64_t k, std::optional<int> axis,
                            const std::string& mode, bool /*sorted*/) {
  const TopK top = top_k(axis ? x : reshape(x, {x.size()}), k,
                         {.axis = axis.value_or(0), .largest = mode == "largest"});
  return {top.values, top.indices};
}

void add_sets(FunctionTable& table) {
  table.add(
      "isin(element, test_elements, assume_unique=False, invert=False)",
      [](const Array& element, const Array& test_elements, bool /*assume_unique*/, bool invert) {
        return invert ? !isin(element, test_elements) : isin(element, test_elements);
      },
      "Whether each element equals one of `test_elements`.");
  table.add(
      "intersect1d(ar1, ar2, assume_unique=False, return_indices=False)",
      [](const Array& ar1, const Array& ar2, bool /*assume_unique*/, bool return_indices) {
        if (return_indices)
          fail("intersect1d: 'return_indices' is not supported; use unique_all and isin");
        return intersect1d(ar1, ar2);
      },
      "The distinct elements that are in both arrays, ascending.");
  table.add("union1d(ar1, ar2)", union1d,
            "The distinct elements that are in either array, ascending.");
}

void add_scatters(FunctionTable& table) {
  table.add("scatter_add(x, indices, values, axis=0) -> None", scattering<scatter_add>,
            "Adds values to the slices of x at `indices`, in place, as numpy.add.at does.\n\n"
            "A tuple of indices names positions along several axes, from `axis` on.");
  table.add("scatter_min(x, indices, values, axis=0) -> None", scattering<scatter_min>,
            "As `scatter_add`, but keeps the least.");
  table.add("scatter_max(x, indices, values, axis=0) -> None", scattering<scatter_max>,
            "As `scatter_add`, but keeps the greatest.");
}

void add_scans_by_key(FunctionTable& table) {
  table.add(
      "scan_by_key(keys, values, operation: 'sum'|'prod'|'min'|'max' = 'sum', axis=-1)",
      [](const Array& keys, const Array& values, const std::string& operation, int axis) {
        return scan_by_key(keys, values, operation, axis);
      },
      "Running totals along an axis, which start again with each run of equal keys.");
  table.add(
      "reduce_by_key(keys, values, operation: 'sum'|'prod'|'min'|'max' = 'sum', axis=-1) -> "
      "KeyedTotals(keys, totals)",
      [](const Array& keys, const Array& values, const std::string& operation, int axis) {
        const KeyedTotals runs = reduce_by_key(keys, values, operation, axis);
        return std::vector{runs.keys, runs.totals};
      },
      "The key and the total along an axis of each run of equal keys.");
}

IndexMode index_mode(const std::string& name) {
  return name == "clip" ? IndexMode::clip : name == "wrap" ? IndexMode::wrap : IndexMode::raise;
}

}  // namespace

void add_algorithms(FunctionTable& table) {
  table.add("sort(x, /, axis=-1, *, descending=False, stable=True)", sorting<sort>,
            "A sorted copy. The sort is always stable, and NaN is greater than any number.");
  table.add("argsort(x, /, axis=-1, *, descending=False, stable=True)", sorting<argsort>,
            "The indices that `sort` would put in each place.");
  table.add(
      "searchsorted(x1, x2, /, side: 'left'|'right' = 'left', sorter=None)",
      [](const Array& x1, const Operand& x2, const std::string& side, std::optional<Array> sorter) {
        return searchsorted(x1, x2,
                            {.side = side == "left" ? SearchSide::left : SearchSide::right,
                             .sorter = std::move(sorter)});
      },
      "Where each element of x2 would be inserted to keep the vector x1 in ascending order.");
  table.add("cumulative_sum(x, /, axis=None, dtype=None, *, include_initial=False)",
            running<cumulative_sum>,
            "Running sums along an axis, which only a vector may leave out.");
  table.add("cumulative_prod(x, /, axis=None, dtype=None, *, include_initial=False)",
            running<cumulative_prod>,
            "Running products along an axis, which only a vector may leave out.");
  table.add("cumulative_min(x, /, axis=None)", cumulative_min,
            "The least element so far along an axis, which only a vector may leave out.");
  table.add("cumulative_max(x, /, axis=None)", cumulative_max,
            "The greatest element so far along an axis, which only a vector may leave out.");
  table.add(
      "top_k(x, k, axis=-1, *, mode: 'largest'|'smallest' = 'largest', sorted=True) -> "
      "TopK(values, indices)",
      top_k_of,
      "The k largest or smallest elements along an axis, always in order. NaN comes last.");
  table.add(
      "interp(x, xp, fp, left=None, right=None, period=None)",
      [](const Array& x, const Array& xp, const Array& fp, std::optional<Scalar> left,
         std::optional<Scalar> right,
         std::optional<double> period) { return interp(x, xp, fp, {left, right, period}); },
      "The broken line through the points (xp, fp) at x. xp must be ascending.");
  table.add("nonzero(x, /) -> tuple", nonzero,
            "The indices of the elements that are not zero: one vector for each axis.");
  table.add(
      "take(x, indices, /, axis=None, *, mode: 'raise'|'clip'|'wrap' = 'raise')",
      [](const Array& x, const Array& indices, std::optional<int> axis, const std::string& mode) {
        return take(x, indices, axis, index_mode(mode));
      },
      "The slices at some positions along an axis, which only a vector may leave out. Unless "
      "`mode` says what to do with a position that is out of range, it waits to check them.");
  table.add(
      "take_along_axis(x, indices, /, axis=-1, *, mode: 'raise'|'clip'|'wrap' = 'raise')",
      [](const Array& x, const Array& indices, int axis, const std::string& mode) {
        return take_along_axis(x, indices, axis, index_mode(mode));
      },
      "Picks from each line of x along an axis by that line of `indices`. `mode` is as in `take`.");
  table.add("unique_values(x, /)", unique_values,
            "The distinct elements, ascending. Every NaN is distinct.");
  table.add("unique_all(x, /) -> UniqueAll(values, indices, inverse_indices, counts)",
            unique_parts<&Unique::indices, &Unique::inverse_indices, &Unique::counts>,
            "The distinct elements, where each first occurs, each element's place among them, and "
            "counts.");
  table.add(
      "unique_counts(x, /) -> UniqueCounts(values, counts)",
      [](const Array& x) {
        const UniqueCounts found = unique_counts(x);
        return std::vector{found.values, found.counts};
      },
      "The distinct elements, and how often each occurs.");
  table.add("unique_inverse(x, /) -> UniqueInverse(values, inverse_indices)",
            unique_parts<&Unique::inverse_indices>,
            "The distinct elements, and each element's place among them.");
  add_sets(table);
  add_scatters(table);
  add_scans_by_key(table);
}

}  // namespace warploom::by_name
