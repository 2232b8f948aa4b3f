// matmul and gemm.

#include <cmath>

#include "array/access.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "gemm/arguments.hpp"
#include "gemm/explain.hpp"
#include "gemm/launch.hpp"
#include "gemm/product_node.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom {
namespace product {
namespace {

void check_factor(std::string_view name, const Scalar& factor, DType dtype) {
  if (!is_complex(dtype) && factor.complex().imag() != 0) {
    fail<DTypeError>("gemm: {} is complex, but the arrays are {}", name, to_string(dtype));
  }
  if (is_integer(dtype) && is_floating(factor.dtype()) && std::fmod(factor.real(), 1) != 0) {
    fail<DTypeError>("gemm: {} is {}, but the arrays are {}", name, factor.real(),
                     to_string(dtype));
  }
}

/// The same number as an integer where the arrays are, so that a negative one wraps as they do.
Scalar factor_for(const Scalar& factor, DType dtype) {
  if (!is_integer(dtype) || !is_floating(factor.dtype())) return factor;
  std::int64_t whole = 0;
  store_scalar(factor, DType::i64, &whole);
  return whole;
}

/// An operand's elements, copied if writing the result could change them.
array::View apart_from(runtime::Queue& queue, const array::View& view, const array::View& result) {
  if (!array::may_overlap(view, result)) return view;
  array::View copy = array::allocate_view(queue, view.shape, view.dtype);
  array::copy_view(queue, copy, view);
  return copy;
}

/// gemm for a C that no kernel stores. The sum is rounded once, at the end.
void update_by_expression(PendingProduct product, const Array& c, const GemmOptions& options) {
  const DType result = product.result_dtype;
  const DType dtype =
      is_integer(c.dtype())
          ? DType::i64
          : compute_dtype(is_integer(result) ? c.dtype() : result_type(result, c.dtype()));
  const auto times = [&](const Scalar& factor, Array x) {
    x = converted(std::move(x), dtype);
    if (factor.complex() == 1.0) return x;
    alignas(16) char bytes[16];
    store_scalar(factor, dtype, bytes);
    return std::move(x) * load_scalar(bytes, dtype);
  };
  const bool reads_c = options.beta.complex() != 0.0;
  if (options.alpha.complex() == 0.0)
    return reads_c ? assign(c, times(options.beta, c)) : assign(c, 0);
  Array value = times(options.alpha, add_to_graph(std::move(product)));
  if (reads_c) value = std::move(value) + times(options.beta, c);
  assign(c, std::move(value));
}

}  // namespace
}  // namespace product

std::string_view to_string(Precision precision) noexcept {
  return precision == Precision::full ? "full" : precision == Precision::strict ? "strict" : "fast";
}

Precision parse_precision(std::string_view name) {
  for (const Precision precision : {Precision::full, Precision::strict, Precision::fast}) {
    if (name == to_string(precision)) return precision;
  }
  fail("unknown precision '{}': use full, strict or fast", name);
}

Array matmul(const Array& a, const Array& b, const MatmulOptions& options) {
  Shape shape = product::product_shape("matmul", a, b);
  const product::ProductTypes types = product::product_types("matmul", a, b, options.dtype);
  auto [left, right] = product::converted_operands(a, b, types);
  return product::converted(
      product::add_to_graph({"matmul", std::move(left), std::move(right), std::move(shape),
                             types.result, options.precision}),
      types.output);
}

void gemm(const Array& a, const Array& b, const Array& c, const GemmOptions& options) {
  Shape shape = product::product_shape("gemm", a, b);
  runtime::require_same_device("gemm", a.device(), c.device());
  const bool are_8_bit = item_size(a.dtype()) == 1 && item_size(b.dtype()) == 1 &&
                         is_floating(a.dtype()) == is_floating(b.dtype());
  if (a.dtype() != b.dtype() && !are_8_bit) {
    fail<DTypeError>("gemm: dtypes differ: {}, {} and {}; convert a or b with astype",
                     to_string(a.dtype()), to_string(b.dtype()), to_string(c.dtype()));
  }
  const product::ProductTypes types = product::product_types("gemm", a, b, c.dtype());
  if (c.shape() != shape) {
    fail("gemm: the product of {} and {} has shape {}, but c has {}", format_shape(a.shape()),
         format_shape(b.shape()), format_shape(shape), format_shape(c.shape()));
  }
  product::check_factor("alpha", options.alpha, c.dtype());
  product::check_factor("beta", options.beta, c.dtype());
  const GemmOptions factors{product::factor_for(options.alpha, c.dtype()),
                            product::factor_for(options.beta, c.dtype()), options.precision};

  auto [left, right] = product::converted_operands(a, b, types);
  if (types.result != types.output) {
    return product::update_by_expression({"gemm", std::move(left), std::move(right),
                                          std::move(shape), types.result, options.precision},
                                         c, factors);
  }
  runtime::Queue& queue = runtime::queue_of(c.device());
  array::View result = array::write(c);
  if (array::overlaps_itself(result)) {
    fail("gemm: c overlaps itself, with shape {} and strides {}", format_shape(result.shape),
         format_shape(result.strides));
  }
  const array::View a_view = array::read_conjugable(left), b_view = array::read_conjugable(right);
  array::View left_view = product::apart_from(queue, a_view, result);
  std::optional<array::View> same = product::transpose_within(a_view, b_view, left_view);
  array::View right_view = same ? std::move(*same) : product::apart_from(queue, b_view, result);
  const product::Matrices views(std::move(left_view), std::move(right_view), std::move(result));
  product::multiply_views(queue, views.a, views.b, views.c, factors);
}

std::string explain_matmul(const Array& a, const Array& b, const MatmulOptions& options) {
  const Shape shape = product::product_shape("matmul", a, b);
  const product::ProductTypes types = product::product_types("matmul", a, b, options.dtype);
  if (checked_bytes("matmul", shape, types.result) == 0)
    return "kernel:  none\nreason:  the result is empty\n";
  const auto [left, right] = product::converted_operands(a, b, types);
  product::Lowered lowered = product::lower_to(
      array::read_conjugable(left), array::read_conjugable(right),
      {.shape = shape, .strides = row_major_strides(shape), .dtype = types.output},
      options.precision);
  lowered.problem.result_dtype = types.result;
  lowered.problem.has_epilogue = types.result != types.output;
  return product::explain_problem(runtime::queue_of(a.device()), lowered.problem);
}

}  // namespace warploom
