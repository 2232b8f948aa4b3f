#include "warploom/reductions.hpp"

#include "functions/rows/floating.hpp"
#include "functions/table.hpp"

namespace warploom::by_name {
namespace {

template <Array (*Reduce)(Array, const ReduceOptions&)>
Array reduction(Array x, Axes axis, bool keepdims) {
  return Reduce(std::move(x), {.axis = std::move(axis), .keepdims = keepdims});
}

template <Array (*Reduce)(Array, const SumOptions&)>
Array total(Array x, Axes axis, std::optional<DType> dtype, bool keepdims) {
  return Reduce(std::move(x), {.axis = std::move(axis), .keepdims = keepdims, .dtype = dtype});
}

template <Array (*Reduce)(Array, const VarianceOptions&)>
Array spread(Array x, Axes axis, std::optional<DType> dtype, double correction, bool keepdims,
             std::optional<double> ddof) {
  const std::string_view name = Reduce == var ? "var" : "std";
  if (ddof && correction != 0) fail("{}: give 'ddof' or 'correction', not both", name);
  return Reduce(
      in_floating_dtype(name, std::move(x), dtype),
      {.axis = std::move(axis), .keepdims = keepdims, .correction = ddof.value_or(correction)});
}

Array mean_in(Array x, Axes axis, std::optional<DType> dtype, bool keepdims) {
  return reduction<mean>(in_floating_dtype("mean", std::move(x), dtype), std::move(axis), keepdims);
}

}  // namespace

void add_reductions(FunctionTable& table) {
  table.add("sum(x, /, axis=None, dtype=None, *, keepdims=False)", total<sum>,
            "The sum, added in a tree. Integers and booleans give 64-bit integers by default.");
  table.add("prod(x, /, axis=None, dtype=None, *, keepdims=False)", total<prod>,
            "The product. Integers and booleans give 64-bit integers by default.");
  table.add("min(x, /, axis=None, *, keepdims=False)", reduction<min>,
            "The least element, or NaN if there is one.");
  table.add("max(x, /, axis=None, *, keepdims=False)", reduction<max>,
            "The greatest element, or NaN if there is one.");
  table.add("argmin(x, /, axis=None, *, keepdims=False)", reduction<argmin>,
            "The first position of the least element.");
  table.add("argmax(x, /, axis=None, *, keepdims=False)", reduction<argmax>,
            "The first position of the greatest element.");
  table.add("mean(x, /, axis=None, dtype=None, *, keepdims=False)", mean_in,
            "The arithmetic mean.");
  table.add("var(x, /, axis=None, dtype=None, *, correction=0.0, keepdims=False, ddof=None)",
            spread<var>,
            "The variance, with the count less `correction`, or NumPy's `ddof`, as its divisor.");
  table.add("std(x, /, axis=None, dtype=None, *, correction=0.0, keepdims=False, ddof=None)",
            spread<warploom::std>, "The square root of `var`.");
  table.add("softmax(x, /, axis=None)", softmax,
            "exp(x) over its sum along some axes, or all, without overflow.");
  table.add("log_softmax(x, /, axis=None)", log_softmax,
            "The logarithm of `softmax`, without underflow.");
  table.add("logsumexp(x, /, axis=None, *, keepdims=False)", reduction<logsumexp>,
            "log(sum(exp(x))), without overflow.");
  table.add("any(x, /, axis=None, *, keepdims=False)", reduction<any>,
            "Whether any element is not zero.");
  table.add("all(x, /, axis=None, *, keepdims=False)", reduction<all>,
            "Whether no element is zero.");
  table.add("count_nonzero(x, /, axis=None, *, keepdims=False)", reduction<count_nonzero>,
            "The number of elements that are not zero.");
}

}  // namespace warploom::by_name
