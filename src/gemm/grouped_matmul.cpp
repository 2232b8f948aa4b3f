// A product whose rows are cut into groups, each with a right operand of its own.

#include <limits>

#include "array/producer.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "gemm/arguments.hpp"
#include "gemm/launch.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom {
namespace product {
namespace {

class GroupedMatmul final : public array::Producer {
 public:
  explicit GroupedMatmul(Precision precision) : precision_(precision) {}

  std::string_view name() const override { return "grouped_matmul"; }
  bool takes_conjugates() const override { return true; }

  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return array::is_row_major(view);
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    array::View ends = production.inputs[2];
    if (!array::is_row_major(ends)) {
      ends = array::allocate_view(queue, ends.shape, ends.dtype);
      array::copy_view(queue, ends, production.inputs[2]);
    }
    run_lowered(queue, lower_grouped(production.inputs[0], production.inputs[1],
                                     production.outputs[0], ends, precision_));
  }

 private:
  Precision precision_;
};

/// The ends as i32 or i64.
Array signed_ends(const Array& ends, Index rows) {
  if (ends.dtype() == DType::i32) return ends;
  return converted(ends.dtype() == DType::u64 ? minimum(ends, rows) : ends, DType::i64);
}

}  // namespace
}  // namespace product

Array grouped_matmul(const Array& a, const Array& b, const Array& group_ends,
                     const MatmulOptions& options) {
  constexpr std::string_view name = "grouped_matmul";
  runtime::require_same_device(name, a.device(), b.device());
  runtime::require_same_device(name, a.device(), group_ends.device());
  if (a.ndim() != 2 || b.ndim() != 3 || a.shape()[1] != b.shape()[1] ||
      group_ends.shape() != Shape{b.shape()[0]}) {
    fail(
        "grouped_matmul: expected the shapes (rows, k), (groups, k, n) and (groups,), not {}, {} "
        "and {}",
        format_shape(a.shape()), format_shape(b.shape()), format_shape(group_ends.shape()));
  }
  if (!is_integer(group_ends.dtype())) {
    fail<DTypeError>(
        "grouped_matmul: group_ends must be integers, not {}; convert them with astype",
        to_string(group_ends.dtype()));
  }
  const Index rows = a.shape()[0], groups = b.shape()[0];
  if (constexpr Index most = std::numeric_limits<std::int32_t>::max() - 1024;
      rows > most - groups) {
    fail("grouped_matmul: {} rows and {} groups come to more than {}; multiply them in parts", rows,
         groups, most);
  }
  const product::ProductTypes types = product::product_types(name, a, b, options.dtype);
  Shape shape{rows, b.shape()[2]};
  if (groups == 0 || a.shape()[1] == 0) return zeros(shape, types.output, a.device());
  Array result = array::produce(std::make_shared<product::GroupedMatmul>(options.precision),
                                {product::converted(a, types.a), product::converted(b, types.b),
                                 product::signed_ends(group_ends, rows)},
                                std::move(shape), types.result, a.device());
  return product::converted(std::move(result), types.output);
}

}  // namespace warploom
