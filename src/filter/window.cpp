#include "filter/window.hpp"

#include <algorithm>

#include "array/producer.hpp"
#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "filter/arrays.hpp"
#include "filter/cpu/window.hpp"
#include "filter/gpu/window.hpp"
#include "warploom/creation.hpp"

namespace warploom::filter {
namespace {

/// More would leave a hook too little of a kernel's parameters.
constexpr std::size_t most_hooked_axes = 5;

class WindowProducer final : public array::Producer {
 public:
  WindowProducer(std::string_view name, const Shape& shape, const Window& window)
      : name_(name), window_(window), planes_(shape, window) {}

  std::string_view name() const override { return name_; }

  array::HookExtents prologue_extents(const runtime::Queue& queue, std::size_t input,
                                      const Shape& /*shape*/) const override {
    const bool pays = input == 0 && planes_.count(&Span::size) == 1 &&
                      planes_.axes.size() <= most_hooked_axes &&
                      (queue.is_cpu() ? cpu::takes_prologue(planes_)
                                      : gpu::loads_once(queue.capabilities(), window_, planes_));
    return pays ? planes_.extents(&Span::extent) : array::HookExtents{};
  }

  array::HookExtents epilogue_extents(std::span<const array::View> /*inputs*/,
                                      std::size_t /*output*/,
                                      const array::View& /*view*/) const override {
    if (planes_.axes.size() > most_hooked_axes) return {};
    return planes_.extents(&Span::results);
  }

  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return array::is_row_major(view);
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    Sliding sliding{name_,
                    window_,
                    planes_,
                    production.inputs[0],
                    production.outputs[0],
                    {},
                    production.prologue(0),
                    production.epilogue};
    if (production.inputs.size() > 1) {
      sliding.weights = production.inputs[1];
    } else if (!window_.weights.empty()) {
      sliding.weights = constants(queue, window_.weights, lane_dtype(window_));
    }
    if (!queue.is_cpu()) return gpu::slide(queue, sliding);
    cpu::slide(sliding);
    queue.count_launch();
  }

 private:
  std::string_view name_;
  Window window_;
  Planes planes_;
};

class ComplexWindowProducer final : public array::Producer {
 public:
  /// The shape and the window end in the axis of the parts.
  ComplexWindowProducer(std::string_view name, const Shape& shape, const Window& window)
      : of_parts_(name, shape, window) {}

  std::string_view name() const override { return of_parts_.name(); }

  bool takes_destination(std::size_t output, const array::View& view) const override {
    return of_parts_.takes_destination(output, view);
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    const array::View inputs[] = {as_parts(production.inputs[0]), as_parts(production.inputs[1])};
    const array::View outputs[] = {as_parts(production.outputs[0])};
    of_parts_.run(queue, {inputs, outputs});
  }

 private:
  static array::View as_parts(array::View view) {
    if (!is_complex(view.dtype)) return view;
    view.shape.push_back(2);
    return {view.buffer, 2 * view.offset, view.shape, row_major_strides(view.shape),
            real_dtype(view.dtype)};
  }

  WindowProducer of_parts_;
};

Shape result_shape(Shape shape, const Window& window) {
  for (std::size_t i = 0; i < shape.size(); ++i)
    shape[i] = window.axes[i].results.value_or(shape[i]);
  return shape;
}

Window with_line(Window window, int rank, const LineWindow& line) {
  window.axes.resize(rank);
  window.axes[line.axis] = line.span;
  window.weights.insert(window.weights.end(), line.weights.begin(), line.weights.end());
  return window;
}

/// One window for two lines, if they lie in one plane and a tile of it holds both well.
std::optional<Window> joined(const Array& x, const Window& first, int first_axis,
                             const LineWindow& second) {
  Window both = with_line(first, x.ndim(), second);
  both.passes = first_axis < second.axis ? Passes::down_then_across : Passes::across_then_down;
  const Planes planes(x.shape(), both);
  if (planes.rows().size == 1 || planes.columns().size == 1) return std::nullopt;
  const runtime::Queue& queue = runtime::queue_of(x.device());
  const bool pays = queue.is_cpu() ? cpu::joins_passes(planes)
                                   : gpu::loads_once(queue.capabilities(), both, planes);
  return pays ? std::optional(both) : std::nullopt;
}

}  // namespace

Array slide(std::string_view name, Array x, const Window& window, std::optional<Array> weights) {
  const Device device = x.device();
  Shape shape = result_shape(x.shape(), window);
  const bool is_on_cpu = runtime::queue_of(device).is_cpu();
  const DType read = is_on_cpu && cpu::widens(window, x.dtype()) ? x.dtype() : window.dtype;
  const DType stored = is_on_cpu ? cpu::stored_dtype(window) : window.dtype;
  if (checked_bytes(name, shape, window.dtype) == 0) return empty(shape, stored, device);
  auto producer = std::make_shared<WindowProducer>(name, x.shape(), window);
  std::vector<Array> inputs;
  inputs.push_back(row_major(std::move(x), read));
  if (weights) inputs.push_back(row_major(std::move(*weights), window.dtype));
  return array::produce(std::move(producer), std::move(inputs), std::move(shape), stored, device);
}

Array slide_complex(std::string_view name, Array x, Window window, Array weights) {
  const Device device = x.device();
  const DType dtype = window.dtype == DType::f32 ? DType::c64 : DType::c128;
  Shape shape = result_shape(x.shape(), window), with_parts = x.shape();
  with_parts.push_back(2);
  window.axes.emplace_back();
  window.has_complex_weights = is_complex(weights.dtype());
  std::vector<Array> inputs;
  inputs.push_back(row_major(std::move(x), dtype));
  inputs.push_back(
      row_major(std::move(weights), window.has_complex_weights ? dtype : window.dtype));
  return array::produce(std::make_shared<ComplexWindowProducer>(name, with_parts, window),
                        std::move(inputs), std::move(shape), dtype, device);
}

Array slide_lines(std::string_view name, Array x, const Window& common,
                  const std::vector<LineWindow>& lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i > 0 && common.integers) {
      // Stored now, or the next pass would read the wider values and convert them itself.
      x = wrapped_to(std::move(x), *common.integers);
      eval(x);
    }
    Window window = with_line(common, x.ndim(), lines[i]);
    if (i + 1 < lines.size()) {
      if (std::optional<Window> both = joined(x, window, lines[i].axis, lines[i + 1])) {
        window = std::move(*both);
        ++i;
      }
    }
    x = slide(name, std::move(x), window);
  }
  return x;
}

}  // namespace warploom::filter
