#include "warploom/summaries.hpp"

#include <algorithm>

#include "functions/rows/floating.hpp"
#include "functions/table.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::by_name {
namespace {

template <auto Reduce>
// NOLINTNEXTLINE(performance-unnecessary-value-param): all but median take the array
Array summary(Array a, Axes axis, bool keepdims) {
  return Reduce(std::move(a), {.axis = std::move(axis), .keepdims = keepdims});
}

template <auto Spread>
Array spread_without_nan(Array a, Axes axis, std::optional<DType> dtype, double ddof, bool keepdims,
                         std::optional<double> correction) {
  const std::string_view name = Spread == nanvar ? "nanvar" : "nanstd";
  if (correction && ddof != 0) fail("{}: give 'ddof' or 'correction', not both", name);
  return Spread(in_floating_dtype(name, std::move(a), dtype),
                {std::move(axis), keepdims, correction.value_or(ddof)});
}

Array quantile_by(const Array& a, const Operand& q, Axes axis, const std::string& method,
                  bool keepdims) {
  constexpr std::array methods{"linear", "lower", "higher", "midpoint", "nearest"};
  const auto chosen = std::find(methods.begin(), methods.end(), method) - methods.begin();
  return quantile(a, q, {std::move(axis), keepdims, static_cast<QuantileMethod>(chosen)});
}

std::vector<Array> histogram_of(const Array& a, std::variant<std::int64_t, Array> bins,
                                const std::optional<std::vector<double>>& range,
                                std::optional<bool> density, std::optional<Array> weights) {
  if (range && range->size() != 2)
    fail("histogram: 'range' needs 2 numbers, but has {}", range->size());
  const Array* const given = std::get_if<Array>(&bins);
  if (given != nullptr && given->ndim() == 0 && dtype_info(given->dtype()).is_integer())
    bins = given->item<std::int64_t>();
  HistogramOptions options{std::move(bins), {}, density.value_or(false), std::move(weights)};
  if (range) options.range = {range->front(), range->back()};
  const Histogram found = histogram(a, options);
  return {found.counts, found.edges};
}

Array cov_of(const Array& m, std::optional<Array> y, bool rowvar, bool bias,
             std::optional<int> ddof, std::optional<Array> fweights, std::optional<Array> aweights,
             std::optional<DType> dtype) {
  return cov(m, {.y = std::move(y),
                 .rowvar = rowvar,
                 .dtype = dtype,
                 .correction = static_cast<double>(ddof.value_or(bias ? 0 : 1)),
                 .fweights = std::move(fweights),
                 .aweights = std::move(aweights)});
}

}  // namespace

void add_summaries(FunctionTable& table) {
  table.add("median(a, axis=None, *, keepdims=False)", summary<median>,
            "The middle value, or the mean of the two in the middle; NaN if an element is.");
  table.add(
      "quantile(a, q, axis=None, *, method: 'linear'|'lower'|'higher'|'midpoint'|'nearest' = "
      "'linear', keepdims=False)",
      quantile_by,
      "The values below which the fractions q of the elements lie; q's axes come first.");
  table.add(
      "bincount(x, /, weights=None, minlength=0)",
      [](const Array& x, std::optional<Array> weights, std::int64_t minlength) {
        return bincount(x, {std::move(weights), minlength});
      },
      "How often each of 0, 1, ... max(x) occurs, or the sum of its weights.");
  table.add(
      "histogram(a, bins=10, range=None, density=None, weights=None) -> Histogram(hist, bin_edges)",
      histogram_of,
      "Counts in equal bins, or between given edges. The last bin holds both its edges.");
  table.add(
      "nansum(a, axis=None, dtype=None, *, keepdims=False)",
      [](Array a, Axes axis, std::optional<DType> dtype, bool keepdims) {
        return nansum(std::move(a), {std::move(axis), keepdims, dtype});
      },
      "The sum of the elements that are not NaN.");
  table.add(
      "nanmean(a, axis=None, dtype=None, *, keepdims=False)",
      [](Array a, Axes axis, std::optional<DType> dtype, bool keepdims) {
        return nanmean(in_floating_dtype("nanmean", std::move(a), dtype),
                       {std::move(axis), keepdims});
      },
      "The mean of the elements that are not NaN.");
  table.add("nanmin(a, axis=None, *, keepdims=False)", summary<nanmin>,
            "The least element that is not NaN, or NaN if there is none.");
  table.add("nanmax(a, axis=None, *, keepdims=False)", summary<nanmax>,
            "The greatest element that is not NaN, or NaN if there is none.");
  table.add("nanvar(a, axis=None, dtype=None, *, ddof=0, keepdims=False, correction=None)",
            spread_without_nan<nanvar>, "The variance of the elements that are not NaN.");
  table.add("nanstd(a, axis=None, dtype=None, *, ddof=0, keepdims=False, correction=None)",
            spread_without_nan<nanstd>, "The square root of `nanvar`.");
  table.add(
      "average(a, axis=None, weights=None, returned=False, *, keepdims=False)",
      [](Array a, Axes axis, std::optional<Array> weights, bool returned, bool keepdims) {
        if (returned) fail("average: 'returned' is not supported; take the sum of the weights");
        return average(std::move(a), {std::move(axis), keepdims, std::move(weights)});
      },
      "The mean, with weights of a's shape or of its extents along `axis`.");
  table.add(
      "cov(m, y=None, rowvar=True, bias=False, ddof=None, fweights=None, aweights=None, *, "
      "dtype=None)",
      cov_of, "The covariances of variables, which are rows unless `rowvar` is false.");
  table.add(
      "corrcoef(x, y=None, rowvar=True, *, dtype=None)",
      [](const Array& x, std::optional<Array> y, bool rowvar, std::optional<DType> dtype) {
        return corrcoef(x, {std::move(y), rowvar, dtype});
      },
      "Pearson's correlation coefficients of variables, which are rows unless `rowvar` is false.");
}

}  // namespace warploom::by_name
