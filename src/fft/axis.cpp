#include "fft/axis.hpp"

#include <optional>

#include "array/graph/storage.hpp"
#include "array/overwriter.hpp"
#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "fft/cpu/run.hpp"
#include "fft/gpu/launch.hpp"
#include "runtime/cpu/parallel.hpp"
#include "warploom/creation.hpp"

namespace warploom::fft {
namespace {

/// The axes from `begin` up to `end` make a line.
struct LineAxes {
  int begin, end;

  friend bool operator==(const LineAxes&, const LineAxes&) = default;
};

Index extent_of(const Shape& shape, int begin, int end) {
  return element_count(Shape(shape.begin() + begin, shape.begin() + end));
}

/// The one stride of several axes; nothing if they do not step evenly.
std::optional<Index> merged_stride(const Shape& shape, const Strides& strides, int begin, int end) {
  Index stride = 1, extent = 1;
  for (int axis = end - 1; axis >= begin; --axis) {
    if (extent == 1 && shape[axis] > 1) stride = strides[axis];
    if (shape[axis] > 1 && strides[axis] != stride * extent) return std::nullopt;
    extent *= shape[axis];
  }
  return stride;
}

std::optional<Lines> as_lines(const array::View& view, const LineAxes& axes) {
  const auto outer = merged_stride(view.shape, view.strides, 0, axes.begin);
  const auto along = merged_stride(view.shape, view.strides, axes.begin, axes.end);
  const auto inner =
      merged_stride(view.shape, view.strides, axes.end, static_cast<int>(view.shape.size()));
  if (!outer || !along || !inner) return std::nullopt;
  return Lines{view.buffer, view.dtype, view.offset, *outer, *along, *inner};
}

/// Whether the source and a workspace together would pass the size of the padded data.
bool crowds_source(const Batch& batch) {
  const Plan& plan = batch.plan();
  if (!plan.is_long() || (!plan.is_for_cpu && gpu::works_in_result(batch))) return false;
  const Index lines = batch.outer * batch.inner;
  const Index at_once = plan.is_for_cpu ? runtime::thread_count() : ceil_div(lines, 2);
  return lines * batch.first.source_bytes() >
         (lines - at_once) * plan.work_size() * plan.point_bytes();
}

class AxisProducer final : public array::Overwriter {
 public:
  /// `batch` has no arrays or hooks.
  AxisProducer(std::string_view name, const LineAxes& axes, Batch batch,
               bool reshapes_in_place = false)
      : name_(name), axes_(axes), batch_(std::move(batch)), reshapes_in_place_(reshapes_in_place) {}

  std::string_view name() const override { return name_; }

  array::HookExtents prologue_extents(const runtime::Queue& /*queue*/, std::size_t /*input*/,
                                      const Shape& /*shape*/) const override {
    return extents_for(batch_.first.given);
  }

  array::HookExtents epilogue_extents(std::span<const array::View> /*inputs*/,
                                      std::size_t /*output*/,
                                      const array::View& /*view*/) const override {
    return extents_for(batch_.last().result_length());
  }

  bool takes_destination(std::size_t /*output*/, const array::View& view) const override {
    return as_lines(view, axes_).has_value();
  }

  bool works_in_place() const override {
    if (reshapes_in_place_) return true;
    const Transform &first = batch_.first, &last = batch_.last();
    return first.given == last.result_length() && first.source_dtype() == last.result_dtype() &&
           (batch_.plan().is_for_cpu || batch_.second || !gpu::works_in_result(batch_));
  }

  std::shared_ptr<const Producer> joined_after(const Producer& earlier) const override {
    const auto* const other = dynamic_cast<const AxisProducer*>(&earlier);
    if (other == nullptr || other->axes_ != axes_ || !takes_hooks()) return nullptr;
    const Plan& plan = batch_.plan();
    const Transform &forward = other->batch_.first, &backward = batch_.first;
    if (forward.is_backward || !backward.is_backward || backward.is_padded() ||
        forward.plan->key.bytes() != plan.key.bytes()) {
      return nullptr;
    }
    // A GPU has no bridge for real coefficients, nor for mirrored bins that are in two blocks.
    const bool has_far_mirrors = plan.is_long() && !plan.is_packed;
    if (!plan.is_for_cpu && plan.kind != Kind::complex &&
        (plan.kind != Kind::real || has_far_mirrors)) {
      return nullptr;
    }
    return std::make_shared<AxisProducer>(
        name_, axes_, Batch{forward, backward, batch_.outer, batch_.inner, batch_.has_other_axes});
  }

  bool needs_workspace() const override {
    return batch_.plan().is_long() && (batch_.plan().is_for_cpu || !gpu::works_in_result(batch_));
  }

  Index slices() const override {
    const bool idles_threads = batch_.plan().is_for_cpu && batch_.plan().is_long() &&
                               batch_.outer * batch_.inner < 2 * Index{runtime::thread_count()};
    return idles_threads ? 1 : batch_.outer;
  }

  void rehearse(runtime::Queue& queue, const array::Production& production,
                const array::Turn& turn) const override {
    (queue.is_cpu() ? cpu::rehearse : gpu::rehearse)(queue, batch_for(production, turn));
  }

  void run(runtime::Queue& queue, const array::Production& production) const override {
    run_turn(queue, production, {});
  }

  void run_turn(runtime::Queue& queue, const array::Production& production,
                const array::Turn& turn) const override {
    const Batch batch = batch_for(production, turn);
    if (!queue.is_cpu()) return gpu::launch(queue, batch);
    cpu::run(queue, batch);
    queue.count_launch();
  }

 private:
  Batch batch_for(const array::Production& production, const array::Turn& turn) const {
    Batch batch = batch_;
    batch.owns_source = turn.owns_input;
    batch.source = *as_lines(production.inputs[0], axes_);
    batch.target = *as_lines(production.outputs[0], axes_);
    const Index per_slice = batch_.outer / turn.whole;
    batch.outer = turn.count * per_slice;
    for (Lines* lines : {&batch.source, &batch.target})
      lines->offset += turn.first * per_slice * lines->outer;
    batch.prologue = production.prologue(0);
    batch.bridge = production.bridge;
    batch.epilogue = production.epilogue;
    return batch;
  }

  bool takes_hooks() const {
    return !batch_.plan().is_for_cpu || (cpu::takes_hooks(batch_) && !reshapes_in_place_);
  }

  array::HookExtents extents_for(Index length) const {
    return takes_hooks() ? hook_extents(batch_.outer, length, batch_.inner) : array::HookExtents{};
  }

  std::string_view name_;
  LineAxes axes_;
  Batch batch_;
  bool reshapes_in_place_;  ///< see `wave_start`
};

}  // namespace

Array transform_axis(Array x, const AxisTransform& transform) {
  const Device device = x.device();
  Shape shape = x.shape();
  const LineAxes axes{transform.axis, transform.axis + (transform.takes_next_axis ? 2 : 1)};
  const Index given = extent_of(shape, axes.begin, axes.end);
  const Problem problem{.kind = transform.kind,
                        .precision = real_dtype(x.dtype()),
                        .length = transform.takes_next_axis ? given : transform.length,
                        .rows = transform.takes_next_axis ? shape[axes.begin] : 1,
                        .outer = extent_of(shape, 0, axes.begin),
                        .inner = extent_of(shape, axes.end, x.ndim())};
  Batch batch{
      .first = {plan_for(runtime::queue_of(device).capabilities(), problem), transform.is_backward,
                transform.is_sine, given, transform.scale, transform.first_weight},
      .outer = problem.outer,
      .inner = problem.inner,
      .has_other_axes = transform.has_other_axes};
  if (!transform.takes_next_axis) shape[axes.begin] = batch.first.result_length();
  const DType dtype = batch.first.result_dtype();
  // Strides that three numbers cannot say become the work of a prologue.
  if (!as_lines({.shape = x.shape(), .strides = array::state_of(x).strides}, axes))
    x = copy(std::move(x));
  const bool reshapes_in_place =
      transform.follows_axis && !batch.first.keeps_form() && crowds_source(batch);
  std::vector<Array> inputs;
  inputs.push_back(std::move(x));
  return array::produce(
      std::make_shared<AxisProducer>(transform.name, axes, std::move(batch), reshapes_in_place),
      std::move(inputs), std::move(shape), dtype, device);
}

}  // namespace warploom::fft
