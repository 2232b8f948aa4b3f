#include "gemm/product_node.hpp"

#include "array/producer.hpp"
#include "gemm/launch.hpp"

namespace warploom::product {
namespace {

void add_unit_axis(array::View& view, int from_end) {
  view.shape.insert(view.shape.end() - from_end, 1);
  view.strides.insert(view.strides.end() - from_end, 0);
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

/// Its inputs are A, B, and then whichever of their scales there are.
class Matmul final : public array::Producer {
 public:
  explicit Matmul(const PendingProduct& product)
      : operation_(product.operation),
        result_dtype_(product.result_dtype),
        precision_(product.precision),
        backend_(product.a.device().info().backend),
        scales_a_(product.a_scales.has_value()),
        scales_b_(product.b_scales.has_value()) {}

  std::string_view name() const override { return operation_; }
  bool takes_conjugates() const override { return true; }

  // Scattered stores would cost more than the pass that they save.
  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return view.shape.size() < 2 || view.strides.back() == 1 || view.shape.back() == 1;
  }

  array::HookExtents epilogue_extents(std::span<const array::View> inputs, std::size_t /*output*/,
                                      const array::View& view) const override {
    const Lowered lowered = lower_inputs(inputs, view);
    const Problem& p = lowered.problem;
    if (!lowered.outer.empty() || !keeps_order(p, view)) return {};
    // The CPU starts an epilogue for each item, which many small ones would not repay.
    if (backend_ == Backend::cpu && p.batch >= 32 && p.m * p.n < 512) return {};
    return {p.batch, p.m, p.n};
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const array::View &a = production.inputs[0], &b = production.inputs[1];
    const array::View& c = production.outputs[0];
    if (production.epilogue != nullptr || scales_a_ || scales_b_) {
      Lowered lowered = lower_inputs(production.inputs, c);
      lowered.problem.has_epilogue = production.epilogue != nullptr;
      lowered.operands.epilogue = production.epilogue;
      return run_lowered(queue, lowered);
    }
    const GemmOptions options{.precision = precision_};
    if (a.shape.size() == 2 && b.shape.size() == 2) return multiply_views(queue, a, b, c, options);
    const Matrices views(a, b, c);
    multiply_views(queue, views.a, views.b, views.c, options);
  }

 private:
  /// `c` may have an epilogue's dtype.
  Lowered lower_inputs(std::span<const array::View> inputs, const array::View& c) const {
    Lowered lowered =
        lower_to(inputs[0], inputs[1], c, precision_,
                 {scales_a_ ? &inputs[2] : nullptr, scales_b_ ? &inputs.back() : nullptr});
    lowered.problem.result_dtype = result_dtype_;
    return lowered;
  }

  std::string_view operation_;
  DType result_dtype_;
  Precision precision_;
  Backend backend_;
  bool scales_a_, scales_b_;
};

}  // namespace

Matrices::Matrices(array::View left, array::View right, array::View result)
    : a(std::move(left)), b(std::move(right)), c(std::move(result)) {
  if (b.shape.size() == 1) add_unit_axis(b, 0), add_unit_axis(c, 0);
  if (a.shape.size() == 1) add_unit_axis(a, 1), add_unit_axis(c, 1);
  if (c.shape.size() == 2) return;
  for (array::View* view : {&a, &b}) {
    Shape shape = c.shape;
    std::copy(view->shape.end() - 2, view->shape.end(), shape.end() - 2);
    *view = array::broadcast_view(*view, shape);
  }
}

Lowered lower_to(const array::View& a, const array::View& b, array::View c, Precision precision,
                 const ScaleViews& scales) {
  static const auto* const aligned = new runtime::BufferPtr(std::make_shared<runtime::Buffer>());
  if (!c.buffer) c.buffer = *aligned;
  const GemmOptions options{.precision = precision};
  if (a.shape.size() == 2 && b.shape.size() == 2) return lower(a, b, c, options, scales);
  const Matrices views(a, b, std::move(c));
  return lower(views.a, views.b, views.c, options, scales);
}

Array add_to_graph(PendingProduct product) {
  auto producer = std::make_shared<Matmul>(product);
  const Device device = product.a.device();
  std::vector<Array> inputs;
  inputs.reserve(4);
  inputs.push_back(std::move(product.a));
  inputs.push_back(std::move(product.b));
  if (product.a_scales) inputs.push_back(std::move(*product.a_scales));
  if (product.b_scales) inputs.push_back(std::move(*product.b_scales));
  return array::produce(std::move(producer), std::move(inputs), std::move(product.shape),
                        product.result_dtype, device);
}

}  // namespace warploom::product
