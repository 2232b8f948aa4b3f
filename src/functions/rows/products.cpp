#include "functions/table.hpp"
#include "warploom/contraction.hpp"
#include "warploom/gemm.hpp"

namespace warploom::by_name {
namespace {

using AxisLists = std::vector<std::vector<int>>;

Array tensordot_over(const Array& x1, const Array& x2, const std::variant<int, AxisLists>& axes) {
  const auto* lists = std::get_if<AxisLists>(&axes);
  if (lists == nullptr) return tensordot(x1, x2, std::get<int>(axes));
  if (lists->size() != 2)
    fail("tensordot: 'axes' needs a list for each of the 2 arrays, but has {}", lists->size());
  return tensordot(x1, x2, lists->front(), lists->back());
}

}  // namespace

void add_products(FunctionTable& table) {
  table.add(
      "matmul(x1, x2, /, *, precision: 'full'|'strict'|'fast' = 'full', dtype=None)",
      [](const Array& x1, const Array& x2, const std::string& precision,
         std::optional<DType> dtype) {
        return matmul(x1, x2, {parse_precision(precision), dtype});
      },
      "The matrix product over the last two axes. Element-wise work on it joins its kernel.\n\n"
      "For float32 and complex64, 'full' keeps their accuracy but may use tensor cores, 'strict'\n"
      "uses plain IEEE arithmetic only, and 'fast' may round the operands to TF32.\n"
      "Each sum is converted to `dtype` once: int8 to int32, or bfloat16 to float32. By default\n"
      "that is the operands' promoted dtype, or float32 for 8-bit floats.");
  table.add(
      "scaled_matmul(a, b, a_scale, b_scale, *, dtype=None, "
      "precision: 'full'|'strict'|'fast' = 'full')",
      [](const Array& a, const Array& b, const Operand& a_scale, const Operand& b_scale,
         std::optional<DType> dtype, const std::string& precision) {
        return scaled_matmul(a, b, a_scale, b_scale, {parse_precision(precision), dtype});
      },
      "(a * a_scale) @ (b * b_scale), with the scales applied to the sums, in one kernel.\n\n"
      "Along each of its last two axes, a scale has one factor, or one for each 128 elements;\n"
      "along a's rows or b's columns it may also have one for each.");
  table.add(
      "grouped_matmul(a, b, group_ends, *, dtype=None, "
      "precision: 'full'|'strict'|'fast' = 'full')",
      [](const Array& a, const Array& b, const Array& group_ends, std::optional<DType> dtype,
         const std::string& precision) {
        return grouped_matmul(a, b, group_ends, {parse_precision(precision), dtype});
      },
      "a[group_ends[g - 1]:group_ends[g]] @ b[g] for each g, as one array of a's rows.\n\n"
      "The ends stay on the device. Each is limited to between the one before it and the number\n"
      "of rows, and the rows after the last are zeros.");
  table.add(
      "matmul_each(list_of_a, list_of_b, *, dtype=None, "
      "precision: 'full'|'strict'|'fast' = 'full') -> list",
      [](const std::vector<Array>& a, const std::vector<Array>& b, std::optional<DType> dtype,
         const std::string& precision) {
        return matmul_each(a, b, {parse_precision(precision), dtype});
      },
      "[a @ b for a, b in zip(list_of_a, list_of_b)], where matrices of any sizes share a launch.");
  table.add(
      "gemm(a, b, c, /, *, alpha=1, beta=0, precision: 'full'|'strict'|'fast' = 'full') -> None",
      [](const Array& a, const Array& b, const Output& c, Scalar alpha, Scalar beta,
         const std::string& precision) {
        gemm(a, b, c.array,
             {.alpha = alpha, .beta = beta, .precision = parse_precision(precision)});
      },
      "c = alpha * (a @ b) + beta * c, in place, on any views. c may have a dtype of its own.");
  table.add("vecdot(x1, x2, /, *, axis=-1)", vecdot, "The sum of conj(x1) * x2 along an axis.");
  table.add("tensordot(x1, x2, /, axes=2)", tensordot_over,
            "The sum of products over the last `axes` axes of x1 and the first of x2, or over two "
            "lists.");
  table.add(
      "einsum(subscripts, /, *operands, optimize=True)",
      [](const std::string& subscripts, const std::vector<Array>& operands,
         const std::variant<bool, std::string>& /*optimize*/) {
        return einsum(subscripts, operands);
      },
      "A sum of products by subscripts, such as 'ij,jk->ik', as a new array.\n\n"
      "The operands are contracted in pairs, in a cheap order, whatever `optimize` says.");
}

}  // namespace warploom::by_name
