#include <algorithm>
#include <limits>

#include "array/producer.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "filter/arrays.hpp"
#include "filter/regions.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/ndimage.hpp"

namespace warploom::filter {
namespace {

/// On the CPU its outputs are the labels and their count. On a GPU it has one: the roots.
class RegionProducer final : public array::Producer {
 public:
  explicit RegionProducer(Neighbourhood neighbourhood) : neighbourhood_(std::move(neighbourhood)) {}

  std::string_view name() const override { return "label"; }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const array::View& is_set = production.inputs[0];
    if (!queue.is_cpu())
      return gpu::find_roots(queue, neighbourhood_, is_set, production.outputs[0]);
    const array::View &labels = production.outputs[0], &count = production.outputs[1];
    const int found =
        cpu::label_regions(neighbourhood_, is_set.host_data<bool>(),
                           labels.buffer ? labels.host_data<std::int32_t>() : nullptr);
    if (count.buffer) *count.host_data<std::int32_t>() = found;
    queue.count_launch();
  }

 private:
  Neighbourhood neighbourhood_;
};

Neighbourhood neighbourhood_of(const Shape& shape, const std::optional<Array>& structure) {
  const int rank = static_cast<int>(shape.size());
  Neighbourhood found{shape};
  if (!structure) {
    for (int axis = 0; axis < rank; ++axis) found.steps.emplace_back(rank)[axis] = -1;
  } else {
    if (structure->shape() != Shape(rank, 3)) {
      fail("label: the structure has shape {}, but must have {}", format_shape(structure->shape()),
           format_shape(Shape(rank, 3)));
    }
    const std::vector<bool> touches = settings<bool>("label", "structure", *structure);
    for (std::size_t i = 0; i < touches.size() / 2; ++i) {
      if (touches[i] != touches[touches.size() - 1 - i]) {
        fail("label: the structure must be symmetric about its centre");
      }
      if (!touches[i]) continue;
      std::vector<int>& step = found.steps.emplace_back(rank);
      for (std::size_t axis = rank, rest = i; axis-- > 0; rest /= 3)
        step[axis] = static_cast<int>(rest % 3) - 1;
    }
  }
  if (rank == 0) return {{1}};
  std::vector<int> along_row(rank);
  along_row.back() = -1;
  found.joins_rows = std::erase(found.steps, along_row) > 0;
  return found;
}

ndimage::Labelled labels_of(Array x, const std::optional<Array>& structure) {
  const Device device = x.device();
  const Shape shape = x.shape();
  const Index size = x.size();
  auto producer = std::make_shared<RegionProducer>(neighbourhood_of(shape, structure));
  if (size == 0) return {empty(shape, DType::i32, device), zeros({}, DType::i32, device)};
  if (size >= std::numeric_limits<int>::max()) {
    fail("label: the input has {} elements, but must have fewer than 2^31 - 1; label it in parts",
         size);
  }
  std::vector<Array> inputs;
  inputs.push_back(row_major(std::move(x), DType::boolean));
  if (runtime::queue_of(device).is_cpu()) {
    std::vector<Array> outputs = array::produce(std::move(producer), std::move(inputs),
                                                {{shape, DType::i32}, {{}, DType::i32}}, device);
    return {std::move(outputs[0]), std::move(outputs[1])};
  }
  // A region's label is the count of roots as far as its own.
  const Array roots =
      array::produce(std::move(producer), std::move(inputs), {size}, DType::i32, device);
  const Array counts =
      cumulative_sum(roots == arange(size, DType::i32, device), {.dtype = DType::i32});
  return {reshape(where(roots < 0, 0, take(counts, roots, 0, IndexMode::clip)), shape),
          copy(counts[-1])};
}

}  // namespace
}  // namespace warploom::filter

namespace warploom::ndimage {

Labelled label(Array x, const LabelOptions& options) {
  const DType output = options.output;
  if (is_complex(x.dtype()) || !is_integer(output)) {
    fail<DTypeError>(
        "label: the input is {} and the output {}, but they must be real and an integer",
        to_string(x.dtype()), to_string(output));
  }
  Labelled result = filter::labels_of(std::move(x), options.structure);
  if (item_size(output) < 4) {
    const int count = result.num_features.item<int>();
    if (count >> (8 * item_size(output) - is_signed_integer(output)) != 0) {
      fail("label: {} cannot hold the labels of {} regions; use a wider output", to_string(output),
           count);
    }
  }
  return {filter::converted(std::move(result.labels), output), std::move(result.num_features)};
}

}  // namespace warploom::ndimage
