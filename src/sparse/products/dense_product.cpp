// A sparse matrix times a vector or a block, as a node of the graph.

#include <algorithm>

#include "array/producer.hpp"
#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "sparse/products/product.hpp"
#include "sparse/products/sweep.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::sparse {
namespace {

void write_product_on_host(const Rows& rows, const array::View& y,
                           const array::Epilogue* epilogue) {
  const bool is_block = y.shape.size() == 2;
  const Index width = is_block ? y.shape[1] : 1;
  const Index row_bytes = width * static_cast<Index>(item_size(rows.dtype));
  const Index at_once = std::min(ceil_div(4096, width), rows.count);
  const Index work_per_row = width * (rows.matrix->entries / rows.count + 1);
  runtime::parallel_for(rows.count, ceil_div(32768, work_per_row), [&](Index begin, Index end) {
    std::vector<std::byte> produced(epilogue != nullptr ? at_once * row_bytes : 0);
    for (Index first = begin; first < end; first += at_once) {
      runtime::check_interrupt();
      const Index count = std::min(at_once, end - first);
      if (epilogue == nullptr) {
        multiply_on_host(rows, first, first + count, y.host_data<std::byte>() + first * row_bytes);
        continue;
      }
      multiply_on_host(rows, first, first + count, produced.data());
      using Block = array::Epilogue::Block;
      epilogue->apply(is_block ? Block{produced.data(), width, 0, first, 0, count, width}
                               : Block{produced.data(), count, 0, 0, first, 1, count});
    }
  });
}

std::string storing_header(const array::Epilogue* epilogue) {
  std::string text = epilogue == nullptr
                         ? "#define PASS_PARAMETERS , OUT(number) y, wl_i64 y_offset\n"
                           "#define STORE(value, row, column, at) y[y_offset + (at)] = (value)\n"
                         : epilogue->macros() + epilogue->source() +
                               "#define PASS_PARAMETERS , OUT(epilogue_result) y, wl_i64 y_offset "
                               "EPILOGUE_PARAMETERS\n#define STORE(value, row, column, at) "
                               "y[y_offset + (at)] = epilogue(value, 0, row, column "
                               "EPILOGUE_ARGUMENTS)\n";
  return text + "#define VISIT(item) STORE((item)->product, 0, (item)->i, (item)->i)\n";
}

void write_product_on_device(runtime::Queue& queue, const Rows& rows, const array::View& y,
                             const array::Epilogue* epilogue) {
  runtime::KernelKey key("product");
  if (epilogue != nullptr) epilogue->add_to_key(key);
  const auto header = [&] { return storing_header(epilogue); };
  const auto add_arguments = [&](runtime::Arguments& arguments) {
    arguments.add(*y.buffer).add(y.offset);
    if (epilogue != nullptr) epilogue->add_arguments(arguments);
  };
  if (y.shape.size() == 2) return launch_block_product(queue, rows, {key, header, add_arguments});
  launch_sweep(queue, rows, {key, header, add_arguments});
}

/// Its inputs are the values and x. It may hold the pattern's arrays, since nothing writes them.
class DenseProduct final : public array::Producer {
 public:
  DenseProduct(PatternPtr pattern, bool magnitudes)
      : pattern_(std::move(pattern)), tiling_(pattern_->tiling()), magnitudes_(magnitudes) {}

  std::string_view name() const override { return "matmul"; }

  array::HookExtents epilogue_extents(std::span<const array::View> /*inputs*/,
                                      std::size_t /*output*/,
                                      const array::View& view) const override {
    if (view.shape.size() == 2) return {1, view.shape[0], view.shape[1]};
    return {1, 1, view.shape[0]};
  }

  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return array::is_row_major(view);
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const array::View &values = production.inputs[0], &x = production.inputs[1];
    Rows rows{tiling_.rows, values.dtype, &tiling_, values, x, magnitudes_};
    if (x.strides.back() != 1) {
      rows.x = array::allocate_view(queue, x.shape, x.dtype);
      array::copy_view(queue, rows.x, x);
    }
    if (!queue.is_cpu()) {
      return write_product_on_device(queue, rows, production.outputs[0], production.epilogue);
    }
    write_product_on_host(rows, production.outputs[0], production.epilogue);
    queue.count_launch();
  }

 private:
  PatternPtr pattern_;
  const Tiling& tiling_;
  bool magnitudes_;
};

Array pending_product(const Csr& a, Array x, bool magnitudes) {
  Shape shape = x.shape();
  shape[0] = a.rows();
  checked_bytes("matmul", shape, a.dtype());
  if (a.pattern->entries() == 0 || x.size() == 0) return zeros(shape, a.dtype(), a.device());
  std::vector<Array> inputs{a.values};
  inputs.push_back(std::move(x));
  return array::produce(std::make_shared<DenseProduct>(a.pattern, magnitudes), std::move(inputs),
                        std::move(shape), a.dtype(), a.device());
}

}  // namespace

Array product(const Csr& a, Array x) { return pending_product(a, std::move(x), false); }

Array product_of_magnitudes(const Csr& a, Array x) {
  Array sums = pending_product(a, std::move(x), true);
  return is_complex(a.dtype()) ? real(std::move(sums)) : std::move(sums);
}

}  // namespace warploom::sparse
