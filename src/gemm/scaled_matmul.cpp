// Scales that change along k go to the product's kernel. All others are its epilogue.

#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "gemm/arguments.hpp"
#include "gemm/product_node.hpp"
#include "runtime/queue.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"

namespace warploom {
namespace product {
namespace {

/// One operand's scale, checked.
class OperandScale {
 public:
  /// `line_axis` is 0 for A's scale and 1 for B's, and `shape` is the product's.
  OperandScale(const Operand& scale, int line_axis, const Array& operand, const Shape& shape)
      : name_(line_axis == 0 ? "a_scale" : "b_scale"), scale_(scale) {
    if (is_complex(scale.is_array() ? scale.array().dtype() : scale.scalar().dtype()))
      fail<DTypeError>("scaled_matmul: {} is complex; a scale must be real", name_);
    if (!scale.is_array()) return;
    Array factors = scale.array();
    runtime::require_same_device("scaled_matmul", operand.device(), factors.device());
    if (factors.ndim() == 0) return;
    if (factors.ndim() == 1) factors = expand_dims(factors, 1 - line_axis);

    const Index lines = operand.shape().end()[line_axis - 2],
                k = operand.shape().end()[-1 - line_axis];
    const Index along_lines = factors.shape().end()[line_axis - 2];
    const Index along_k = factors.shape().end()[-1 - line_axis];
    const Index line_blocks = ceil_div(lines, scale_lines), k_blocks = ceil_div(k, scale_depth);
    const bool is_by_lines = along_lines == 1 || along_lines == lines;
    if ((!is_by_lines && along_lines != line_blocks) || (along_k != 1 && along_k != k_blocks)) {
      fail(
          "scaled_matmul: {} of shape {} does not fit an operand of shape {}: it needs 1, {} or {} "
          "factors "
          "for the {} {}, and 1 or {} for the {} of k",
          name_, format_shape(scale.array().shape()), format_shape(operand.shape()), line_blocks,
          lines, lines, line_axis == 0 ? "rows" : "columns", k_blocks, k);
    }
    Shape repeated = shape;
    std::copy(factors.shape().end() - 2, factors.shape().end(), repeated.end() - 2);
    if (!broadcasts_to(factors.shape(), repeated)) {
      fail(
          "scaled_matmul: the leading axes of {}, of shape {}, do not broadcast to those of the "
          "product, {}",
          name_, format_shape(factors.shape()), format_shape(shape));
    }
    has_blocks_ = !is_by_lines || along_k != 1;
    scale_ = has_blocks_ ? broadcast_to(converted(std::move(factors), DType::f32), repeated)
                         : std::move(factors);
  }

  /// What the kernel applies, as `ScaleViews` describes it.
  std::optional<Array> blocks() const {
    return has_blocks_ ? std::optional(scale_.array()) : std::nullopt;
  }

  /// Applies what the kernel does not.
  Array finish(Array sums) const {
    if (has_blocks_) return sums;
    if (!scale_.is_array()) return std::move(sums) * scale_.scalar();
    Array factors = converted(scale_.array(), real_dtype(sums.dtype()));
    return std::move(sums) * std::move(factors);
  }

 private:
  static bool broadcasts_to(const Shape& shape, const Shape& target) {
    return shape.size() <= target.size() &&
           std::equal(shape.rbegin(), shape.rend(), target.rbegin(),
                      [](Index extent, Index wanted) { return extent == 1 || extent == wanted; });
  }

  std::string_view name_;
  Operand scale_;
  bool has_blocks_ = false;
};

/// Kernels scale only sums in f32 of narrower floats. bf16 holds every 8-bit integer.
ProductTypes block_scaled_types(const Array& a, const Array& b, const ProductTypes& types) {
  if (is_narrow_float(types.a)) return types;
  if (item_size(a.dtype()) > 1 || item_size(b.dtype()) > 1) {
    fail<DTypeError>(
        "scaled_matmul: scales for blocks need operands of 8 bits, f16 or bf16, not {} and {}; "
        "multiply the operands by their scales instead",
        to_string(a.dtype()), to_string(b.dtype()));
  }
  return {DType::bf16, DType::bf16, DType::f32, DType::f32};
}

}  // namespace
}  // namespace product

Array scaled_matmul(const Array& a, const Array& b, const Operand& a_scale, const Operand& b_scale,
                    const MatmulOptions& options) {
  constexpr std::string_view name = "scaled_matmul";
  Shape shape = product::product_shape(name, a, b);
  if (a.ndim() < 2 || b.ndim() < 2) {
    fail("scaled_matmul: each operand needs at least two axes: {} and {}", format_shape(a.shape()),
         format_shape(b.shape()));
  }
  const DType common = result_type(a.dtype(), b.dtype());
  const DType natural = is_floating(common) ? compute_dtype(common) : DType::f32;
  const DType output = options.dtype.value_or(natural);
  if (!is_floating(output) || (is_complex(natural) && !is_complex(output))) {
    fail<DTypeError>(
        "scaled_matmul: a scaled product of {} and {} does not fit in {}; convert it with astype",
        to_string(a.dtype()), to_string(b.dtype()), to_string(output));
  }
  runtime::require_dtype(name, a.device(), output);
  const product::OperandScale left_scale(a_scale, 0, a, shape), right_scale(b_scale, 1, b, shape);
  const bool has_blocks = left_scale.blocks() || right_scale.blocks();
  product::ProductTypes types = product::product_types(
      name, a, b, needs_f64(output) && !has_blocks ? result_type(natural, DType::f64) : natural);
  if (has_blocks) types = product::block_scaled_types(a, b, types);

  auto [left, right] = product::converted_operands(a, b, types);
  Array sums = product::add_to_graph({name, std::move(left), std::move(right), std::move(shape),
                                      types.result, options.precision, left_scale.blocks(),
                                      right_scale.blocks()});
  sums = left_scale.finish(product::converted(std::move(sums), types.output));
  return product::converted(right_scale.finish(std::move(sums)), output);
}

}  // namespace warploom
