// The public products: their checks, and matmul's place in the lazy graph.

#include <cmath>

#include "array/access.hpp"
#include "array/producer.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "gemm/execute.hpp"
#include "gemm/explain.hpp"
#include "gemm/launch.hpp"
#include "gemm/lower.hpp"

namespace warploom {
namespace product {
namespace {

/// The shape of a product, once its operands are checked.
Shape product_shape(std::string_view operation, const Array& a, const Array& b) {
  runtime::require_same_device(operation, a.device(), b.device());
  const Shape &left = a.shape(), &right = b.shape();
  const auto refuse = [&](std::string_view cause) {
    fail("{}: {}: {} and {}", operation, cause, format_shape(left), format_shape(right));
  };
  if (left.empty() || right.empty()) refuse("each operand needs at least one axis");
  if (left.back() != right[right.size() == 1 ? 0 : right.size() - 2])
    refuse("inner dimensions differ");

  const auto batch_of = [](const Shape& shape) {
    return Shape(shape.begin(), shape.end() - (shape.size() == 1 ? 1 : 2));
  };
  Shape shape;
  try {
    shape = broadcast_together(operation, batch_of(left), batch_of(right));
  } catch (const ValueError&) {
    refuse("batch dimensions do not broadcast");
  }
  if (left.size() > 1) shape.push_back(left[left.size() - 2]);
  if (right.size() > 1) shape.push_back(right.back());
  return shape;
}

DType product_dtype(std::string_view operation, const Array& a, const Array& b) {
  const DType dtype = result_type(a.dtype(), b.dtype());
  if (dtype == DType::boolean) {
    fail<DTypeError>("{}: both operands are bool; convert one to a numeric dtype", operation);
  }
  refuse_float8(operation, dtype);
  runtime::require_dtype(operation, a.device(), dtype);
  return dtype;
}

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

/// The three views, with vectors made matrices and the operands repeated over C's batch.
struct Matrices {
  array::View a, b, c;

  Matrices(array::View left, array::View right, array::View result)
      : a(std::move(left)), b(std::move(right)), c(std::move(result)) {
    if (b.shape.size() == 1) add_axis(b, 0), add_axis(c, 0);
    if (a.shape.size() == 1) add_axis(a, 1), add_axis(c, 1);
    if (c.shape.size() == 2) return;
    for (array::View* view : {&a, &b}) {
      Shape shape = c.shape;
      std::copy(view->shape.end() - 2, view->shape.end(), shape.end() - 2);
      *view = array::broadcast_view(*view, shape);
    }
  }

  static void add_axis(array::View& view, int from_end) {
    view.shape.insert(view.shape.end() - from_end, 1);
    view.strides.insert(view.strides.end() - from_end, 0);
  }
};

/// The problem for a result that may have yet to be allocated.
Lowered lower_to(const array::View& a, const array::View& b, array::View c, Precision precision) {
  static const auto* const aligned = new runtime::BufferPtr(std::make_shared<runtime::Buffer>());
  if (!c.buffer) c.buffer = *aligned;
  const Matrices views(a, b, std::move(c));
  return lower(views.a, views.b, views.c, {.precision = precision});
}

/// Whether (batch, row, column) of the problem, counted in row-major order, meets the elements of
/// the result in their own row-major order. The two orders are the same if their axes of even steps
/// are.
bool keeps_order(const Problem& p, const array::View& result) {
  const auto merged = [](const Shape& shape, const Strides& strides) {
    std::vector<std::pair<Index, Index>> axes;
    for (std::size_t i = 0; i < shape.size(); ++i) {
      if (shape[i] == 1) continue;
      if (!axes.empty() && axes.back().second == shape[i] * strides[i]) {
        axes.back() = {axes.back().first * shape[i], strides[i]};
      } else {
        axes.emplace_back(shape[i], strides[i]);
      }
    }
    return axes;
  };
  return merged({p.batch, p.m, p.n}, {p.c.batch_stride, p.c.row_stride, p.c.column_stride}) ==
         merged(result.shape, result.strides);
}

class Matmul final : public array::Producer {
 public:
  Matmul(Precision precision, Backend backend) : precision_(precision), backend_(backend) {}

  std::string_view name() const override { return "matmul"; }
  bool takes_conjugates() const override { return true; }

  // Scattered stores would cost more than the pass that they save.
  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return view.shape.size() < 2 || view.strides.back() == 1 || view.shape.back() == 1;
  }

  array::HookExtents epilogue_extents(std::span<const array::View> inputs, std::size_t /*output*/,
                                      const array::View& view) const override {
    const Lowered lowered = lower_to(inputs[0], inputs[1], view, precision_);
    const Problem& p = lowered.problem;
    if (!lowered.outer.empty() || !keeps_order(p, view)) return {};
    // The CPU starts an epilogue for each item, which many small ones would not repay.
    if (backend_ == Backend::cpu && p.batch >= 32 && p.m * p.n < 512) return {};
    return {p.batch, p.m, p.n};
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const array::View &a = production.inputs[0], &b = production.inputs[1];
    if (a.shape.size() == 2 && b.shape.size() == 2) {
      return multiply(queue, a, b, production.outputs[0], production.epilogue);
    }
    const Matrices views(a, b, production.outputs[0]);
    multiply(queue, views.a, views.b, views.c, production.epilogue);
  }

 private:
  void multiply(runtime::Queue& queue, const array::View& a, const array::View& b,
                const array::View& c, const array::Epilogue* epilogue) const {
    const GemmOptions options{.precision = precision_};
    if (epilogue == nullptr) return multiply_views(queue, a, b, c, options);
    Lowered lowered = lower(a, b, c, options);
    lowered.problem.has_epilogue = true;
    lowered.operands.epilogue = epilogue;
    run_problem(queue, lowered.problem, lowered.operands);
  }

  Precision precision_;
  Backend backend_;
};

Array converted(const Array& x, DType dtype) { return x.dtype() == dtype ? x : astype(x, dtype); }

/// An operand's elements, copied if writing the result could change them.
array::View read_apart_from(runtime::Queue& queue, const Array& operand,
                            const array::View& result) {
  array::View view = array::read_conjugable(operand);
  if (!array::may_overlap(view, result)) return view;
  array::View copy = array::allocate_view(queue, view.shape, view.dtype);
  array::copy_view(queue, copy, view);
  return copy;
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
  const DType dtype = product::product_dtype("matmul", a, b);
  return array::produce(
      std::make_shared<product::Matmul>(options.precision, a.device().info().backend),
      {product::converted(a, dtype), product::converted(b, dtype)}, std::move(shape), dtype,
      a.device());
}

void gemm(const Array& a, const Array& b, const Array& c, const GemmOptions& options) {
  const Shape shape = product::product_shape("gemm", a, b);
  runtime::require_same_device("gemm", a.device(), c.device());
  const DType dtype = product::product_dtype("gemm", a, b);
  if (a.dtype() != b.dtype() || c.dtype() != dtype) {
    fail<DTypeError>("gemm: dtypes differ: {}, {} and {}; convert them with astype",
                     to_string(a.dtype()), to_string(b.dtype()), to_string(c.dtype()));
  }
  if (c.shape() != shape) {
    fail("gemm: the product of {} and {} has shape {}, but c has {}", format_shape(a.shape()),
         format_shape(b.shape()), format_shape(shape), format_shape(c.shape()));
  }
  product::check_factor("alpha", options.alpha, dtype);
  product::check_factor("beta", options.beta, dtype);

  runtime::Queue& queue = runtime::queue_of(c.device());
  array::View result = array::write(c);
  if (array::overlaps_itself(result)) {
    fail("gemm: c overlaps itself, with shape {} and strides {}", format_shape(result.shape),
         format_shape(result.strides));
  }
  array::View left = product::read_apart_from(queue, a, result);
  array::View right = product::read_apart_from(queue, b, result);
  const product::Matrices views(std::move(left), std::move(right), std::move(result));
  product::multiply_views(queue, views.a, views.b, views.c,
                          {product::factor_for(options.alpha, dtype),
                           product::factor_for(options.beta, dtype), options.precision});
}

std::string explain_matmul(const Array& a, const Array& b, const MatmulOptions& options) {
  const Shape shape = product::product_shape("matmul", a, b);
  const DType dtype = product::product_dtype("matmul", a, b);
  if (checked_bytes("matmul", shape, dtype) == 0)
    return "kernel:  none\nreason:  the result is empty\n";
  const product::Lowered lowered = product::lower_to(
      array::read_conjugable(product::converted(a, dtype)),
      array::read_conjugable(product::converted(b, dtype)),
      {.shape = shape, .strides = row_major_strides(shape), .dtype = dtype}, options.precision);
  return product::explain_problem(runtime::queue_of(a.device()), lowered.problem);
}

}  // namespace warploom
