#include "array/graph/production.hpp"

#include <algorithm>
#include <numeric>

#include "array/fusion/hook_program.hpp"
#include "array/graph/captures.hpp"
#include "array/graph/evaluate.hpp"
#include "array/graph/lowering.hpp"
#include "array/graph/ownership.hpp"
#include "array/overwriter.hpp"
#include "core/shapes.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::array {
namespace {

/// All that one run of a producer reads and writes.
struct ProducerCall {
  std::shared_ptr<const Producer> producer;
  std::vector<View> inputs, outputs;
  std::vector<std::optional<HookProgram>> prologues;  ///< for each input; empty if none has one
  std::optional<HookProgram> bridge, epilogue;
  DType bridged = DType::f32, produced = DType::f32;  ///< what those two are given
  Turn turn;                                          ///< of an `Overwriter`

  const Overwriter* overwriter() const { return dynamic_cast<const Overwriter*>(producer.get()); }

  void for_each_hook(FunctionRef<void(Program&)> visit) {
    for (std::optional<HookProgram>& prologue : prologues) {
      if (prologue) visit(prologue->program);
    }
    if (bridge) visit(bridge->program);
    if (epilogue) visit(epilogue->program);
  }
};

void keep_for_replay(ProducerCall& call, runtime::Capture& capture) {
  keep_for_replay(call.inputs, capture);
  keep_for_replay(call.outputs, capture);
  call.for_each_hook([&](Program& program) { keep_for_replay(program, capture); });
}

void with_production(const ProducerCall& call, FunctionRef<void(const Production&)> use) {
  std::vector<std::unique_ptr<Prologue>> owned;
  std::vector<const Prologue*> prologues(call.prologues.size());
  for (std::size_t i = 0; i < call.prologues.size(); ++i) {
    if (const auto& fitted = call.prologues[i]) {
      prologues[i] = owned.emplace_back(make_prologue(*fitted, i)).get();
    }
  }
  const auto epilogue = call.epilogue ? make_epilogue(*call.epilogue, call.produced) : nullptr;
  const auto bridge = call.bridge ? make_bridge(*call.bridge, call.bridged) : nullptr;
  use({call.inputs, call.outputs, prologues, epilogue.get(), bridge.get()});
}

void run_call(runtime::Queue& queue, const ProducerCall& call) {
  with_production(call, [&](const Production& production) {
    if (call.overwriter() != nullptr)
      return call.overwriter()->run_turn(queue, production, call.turn);
    call.producer->run(queue, production);
  });
}

void rehearse_call(runtime::Queue& queue, const ProducerCall& call) {
  with_production(call, [&](const Production& production) {
    call.overwriter()->rehearse(queue, production, call.turn);
  });
}

/// The first axis of a program that has several positions, or else the last.
int leading_axis(const Program& program) {
  int axis = 0;
  while (axis + 1 < program.shape.size() && program.shape[axis] == 1) ++axis;
  return axis;
}

/// The extents and strides of as few axes as visit the same elements in the same order.
std::vector<std::pair<Index, Index>> merged_axes(const Dims& shape, const Dims& strides) {
  std::vector<std::pair<Index, Index>> axes;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    if (axes.empty() || axes.back().second != shape[axis] * strides[axis]) axes.emplace_back(1, 0);
    axes.back() = {axes.back().first * shape[axis], strides[axis]};
  }
  return axes;
}

/// Whether a program reads a view anywhere but at each element's own row-major position.
bool reads_out_of_step(const Program& program, const View& view) {
  return std::ranges::any_of(program.ports, [&](const Port& port) {
    return may_read(program, port, view) &&
           (port.role != Port::Role::input || port.buffer != view.buffer ||
            port.dtype != view.dtype || port.layout.offset != view.offset ||
            merged_axes(program.shape, port.layout.strides) !=
                merged_axes(Dims(view.shape), Dims(view.strides)));
  });
}

/// A row-major view of an array that has no memory yet.
View unallocated_view(const Shape& shape, DType dtype) {
  return {nullptr, 0, shape, row_major_strides(shape), dtype};
}

/// Gets a producer's inputs ready, and then runs it. It holds the nodes that it fuses.
class ProducerRun {
 public:
  ProducerRun(const Node& node, const Device& device, const EvalOptions& options)
      : node_(node), queue_(runtime::queue_of(device)), options_(options) {
    call_.producer = node.producer;
    join_earlier();
    call_.inputs.reserve(reader().inputs.size());
    if (!take_feeder(device)) {
      for (std::size_t i = 0; i < reader().inputs.size(); ++i) add_input(i);
    }
    for (const OutputType& type : node.output_types) {
      call_.outputs.push_back(unallocated_view(type.shape, type.dtype));
    }
  }

  View& output(std::size_t index) { return call_.outputs[index]; }
  void allocate(std::size_t index, Index least_bytes = 0) {
    View& view = output(index);
    const Index bytes = std::max(
        element_count(view.shape) * static_cast<Index>(item_size(view.dtype)), least_bytes);
    const bool converts = view.dtype != node_.output_types[index].dtype;
    const bool overwrites = feeder_ && call_.overwriter()->works_in_place() && !converts;
    if (!converts || slices() == 1) run_feeder(overwrites ? bytes : 0);
    view.buffer = overwrites ? call_.inputs[0].buffer : queue_.allocate(bytes);
  }

  /// Fuses an expression over `space` of the producer's result `source`, the only one wanted.
  /// `lower` gives its value, which is stored through `layout` in `output(source.output)`.
  bool add_epilogue(const Storage& source, const Dims& space, const Layout& layout,
                    FunctionRef<int(Lowering&)> lower) {
    const View& view = output(source.output);
    const HookExtents extents = call_.producer->epilogue_extents(call_.inputs, source.output, view);
    if (extents.columns == 0) return false;
    // If any part of the expression needs the producer's result in memory, this evaluates it.
    Program program = lowered(space, {Port::Role::output, view.dtype, layout}, &source, lower);
    if (!source.node()) return false;
    call_.epilogue = fit_to_producer(std::move(program), extents, hooks_);
    call_.produced = source.dtype;
    epilogue_output_ = source.output;
    return call_.epilogue.has_value();
  }

  /// Whether it could read an element of its destination after it has written it.
  bool collides_with(const View& target) {
    bool overlaps = std::ranges::any_of(call_.inputs, [&](const View& input) {
      const bool is_in_step = input.buffer == target.buffer && input.offset == target.offset &&
                              input.strides == target.strides && keeps_form(target);
      return input.buffer && !is_in_step && may_overlap(input, target);
    });
    const bool loads_first =
        queue_.is_cpu() && call_.overwriter() != nullptr && call_.inputs[0].shape == target.shape;
    for (const std::optional<HookProgram>& prologue : call_.prologues) {
      if (!prologue) continue;
      overlaps |= loads_first ? reads_out_of_step(prologue->program, target)
                              : may_read(prologue->program, target);
    }
    for (const auto* hook : {&call_.bridge, &call_.epilogue})
      overlaps |= *hook && may_read((*hook)->program, target);
    return overlaps;
  }

  void run() {
    if (call_.epilogue) call_.epilogue->program.ports[0].buffer = output(epilogue_output_).buffer;
    if (feeder_) {
      const runtime::Deferral deferral(feeder_node_->name());
      const bool lends = lends_destination();
      if (const Index whole = lends ? 1 : slices(); whole > 1) return run_in_halves(whole);
      lends ? run_feeder_in_destination() : run_feeder(0);
    }
    if (queue_.is_cpu()) return runtime::run_host_pass(queue_, run_call, call_);
    run_call(queue_, call_);
  }

 private:
  Program lowered(const Dims& space, const Port& output, const Storage* produced,
                  FunctionRef<int(Lowering&)> lower) {
    Lowering lowering(space, options_, Lowering::Use::hook);
    lowering.take_from_producer(produced);
    do {
      lowering.add_output(output.dtype, output.layout);
      lowering.program.store(0, lower(lowering));
    } while (!lowering.finish());
    return std::move(lowerings_.emplace_back(std::move(lowering)).program);
  }

  /// The node whose inputs the run reads.
  const Node& reader() const { return earlier_ ? *earlier_ : node_; }

  /// Takes in the producer that the only input comes from, if the two can run as one.
  void join_earlier() {
    if (node_.inputs.size() != 1 || node_.inputs[0].storage.use_count() != 1) return;
    const Input& input = node_.inputs[0];
    const NodePtr between = input.storage->node();
    if (!between || between->capture != node_.capture) return;
    const bool is_direct = between->kind == Node::Kind::producer;
    const StoragePtr source = is_direct ? input.storage : exclusive_producer(*between);
    const NodePtr earlier = source ? source->node() : nullptr;
    const Shape& shape = node_.input_shapes[0];
    if (!earlier || earlier->output_types.size() != 1 || earlier->output_types[0].shape != shape) {
      return;
    }
    std::shared_ptr<const Producer> joined = node_.producer->joined_after(*earlier->producer);
    if (!joined) return;
    const Dims space(shape);
    const Dims& strides = input.layout.strides;
    const Layout layout = broadcast_layout(shape, strides, input.layout.offset, space);
    const int hooks = static_cast<int>(earlier->inputs.size()) + 2;
    if (!is_direct) {
      const HookExtents extents = node_.producer->prologue_extents(queue_, 0, shape);
      if (extents.columns == 0) return;
      Program program =
          lowered(space, {Port::Role::output, input.dtype, dense_layout(space)}, source.get(),
                  [&](Lowering& lowering) { return lowering.value_of(input, layout); });
      if (!source->node()) return;
      call_.bridge = fit_to_producer(std::move(program), extents, hooks);
      call_.bridged = source->dtype;
    }
    if (is_direct ? layout != dense_layout(space) : !call_.bridge) return;
    call_.producer = std::move(joined);
    earlier_ = earlier;
    hooks_ = hooks;
  }

  /// Takes over the run of the producer whose result it may overwrite. That result is never
  /// published, so a thread that races this one, or a retry after an error, computes its own.
  bool take_feeder(const Device& device) {
    if (call_.overwriter() == nullptr) return false;
    const Input& input = reader().inputs[0];
    const Shape& shape = reader().input_shapes[0];
    const NodePtr node = input.storage.use_count() == 1 ? input.storage->node() : nullptr;
    if (!node || node->kind != Node::Kind::producer || node->capture != node_.capture ||
        node->output_types.size() != 1 || node->output_types[0].shape != shape) {
      return false;
    }
    const Dims space(shape);
    const Layout& own = input.layout;
    if (broadcast_layout(shape, own.strides, own.offset, space) != dense_layout(space))
      return false;
    feeder_node_ = node;
    feeder_ = std::make_unique<ProducerRun>(*node, device, options_);
    call_.inputs.push_back(unallocated_view(shape, input.dtype));
    call_.turn.owns_input = true;
    return true;
  }

  /// As late as it can, since a run that is given up would have to repeat it.
  void run_feeder(Index least_bytes) {
    if (!feeder_) return;
    feeder_->allocate(0, least_bytes);
    feeder_->run();
    call_.inputs[0].buffer = feeder_->output(0).buffer;
    feeder_.reset();
  }

  bool keeps_form(const View& result) const {
    return call_.overwriter() != nullptr && call_.inputs[0].shape == result.shape &&
           call_.inputs[0].dtype == result.dtype && node_.output_types[0].dtype == result.dtype;
  }

  /// Whether the runs before this one hold more than one result at a time.
  bool feeders_need_more() const {
    const Overwriter* const earlier = feeder_ ? feeder_->call_.overwriter() : nullptr;
    return earlier != nullptr &&
           (earlier->needs_workspace() || (feeder_->feeder_ && !earlier->works_in_place()) ||
            feeder_->feeders_need_more());
  }

  bool lends_destination() {
    return keeps_form(output(0)) &&
           (call_.overwriter()->needs_workspace() || feeders_need_more()) &&
           feeder_->call_.producer->takes_destination(0, output(0)) &&
           !feeder_->collides_with(output(0));
  }

  /// A failure must leave the destination as it was.
  void run_feeder_in_destination() {
    call_.inputs[0] = feeder_->output(0) = output(0);
    rehearse_call(queue_, call_);
    feeder_->run();
    feeder_.reset();
  }

  /// Those that the whole chain shares, if it needs the room and may work through them; else 1.
  /// A capture would keep the memory of every turn.
  Index slices() {
    if (!feeder_ || queue_.capture() != nullptr ||
        !(call_.overwriter()->needs_workspace() || feeders_need_more())) {
      return 1;
    }
    Index shared = 0;
    for (ProducerRun* link = this; link != nullptr; link = link->feeder_.get()) {
      const Overwriter* const overwriter = link->call_.overwriter();
      if (overwriter == nullptr || (output(0).buffer && link->collides_with(output(0)))) return 1;
      shared = std::gcd(shared, overwriter->slices());
      link->call_.for_each_hook([&](const Program& program) {
        shared = std::gcd(shared, program.shape[leading_axis(program)]);
      });
    }
    return shared;
  }

  /// All turns are rehearsed first, since a failure must leave the destination as it was.
  void run_in_halves(Index whole) {
    for (const auto perform : {rehearse_call, run_call}) {
      for (Index first = 0; first < whole; first += whole / 2)
        take_turn({false, first, std::min(whole / 2, whole - first), whole}, perform, 0);
    }
  }

  /// The chain up to here, for some slices. An output that has no memory gets enough for those.
  View take_turn(const Turn& turn, void (*perform)(runtime::Queue&, const ProducerCall&),
                 Index least_bytes) const {
    ProducerCall call = call_;
    call.turn = {call_.turn.owns_input, turn.first, turn.count, turn.whole};
    call.for_each_hook([&](Program& program) {
      const int axis = leading_axis(program);
      // Only an epilogue's output is an array; the other hooks fill blocks.
      for (Port& port : program.ports) {
        if (port.role == Port::Role::output && !port.buffer) continue;
        port.layout.offset +=
            program.shape[axis] / turn.whole * turn.first * port.layout.strides[axis];
      }
    });
    View& result = call.outputs[0];
    const Index per_slice = element_count(result.shape) / turn.whole;
    const Index bytes =
        std::max(turn.count * per_slice * static_cast<Index>(item_size(result.dtype)), least_bytes);
    const bool overwrites = !result.buffer && feeder_ && call.overwriter()->works_in_place();
    if (feeder_) call.inputs[0] = feeder_->take_turn(turn, perform, overwrites ? bytes : 0);
    if (!result.buffer) {
      result.buffer = overwrites ? call.inputs[0].buffer : queue_.allocate(bytes);
      result.offset = -turn.first * per_slice;
    }
    perform(queue_, call);
    return result;
  }

  void add_input(std::size_t index) {
    const Input& input = reader().inputs[index];
    const Shape& shape = reader().input_shapes[index];
    Strides strides(input.layout.strides.begin(), input.layout.strides.end());
    call_.inputs.push_back(
        add_prologue(index, shape, strides)
            ? unallocated_view(shape, input.dtype)
            : evaluate_view({input.storage, shape, std::move(strides), input.layout.offset},
                            call_.producer->takes_conjugates(), options_));
  }

  bool add_prologue(std::size_t index, const Shape& shape, const Strides& strides) {
    const Input& input = reader().inputs[index];
    const NodePtr source = input.storage->node();
    if (!source || source->kind == Node::Kind::producer || source->kind == Node::Kind::reduction ||
        element_count(shape) == 0) {
      return false;
    }
    const HookExtents extents = call_.producer->prologue_extents(queue_, index, shape);
    if (extents.columns == 0) return false;
    const Dims space(shape);
    const Layout layout = broadcast_layout(shape, strides, input.layout.offset, space);
    Program program =
        lowered(space, {Port::Role::output, input.dtype, dense_layout(space)}, nullptr,
                [&](Lowering& lowering) { return lowering.value_of(input, layout); });
    if (!input.storage->node()) return false;
    // Any of the inputs may have a hook, and then the output.
    hooks_ = std::max(hooks_, static_cast<int>(reader().inputs.size()) + 1);
    call_.prologues.resize(reader().inputs.size());
    call_.prologues[index] = fit_to_producer(std::move(program), extents, hooks_);
    return call_.prologues[index].has_value();
  }

  const Node& node_;
  NodePtr earlier_;      ///< see `join_earlier`
  NodePtr feeder_node_;  ///< see `take_feeder`
  std::unique_ptr<ProducerRun> feeder_;
  runtime::Queue& queue_;
  EvalOptions options_;
  ProducerCall call_;
  std::vector<Lowering> lowerings_;
  std::size_t epilogue_output_ = 0;
  int hooks_ = 1;
};

/// The target's elements, in the shape of a producer's output of as many; nothing if strides cannot
/// say that.
std::optional<View> as_output(View target, const Shape& shape) {
  if (target.shape == shape) return target;
  if (!is_row_major(target)) return std::nullopt;
  target.shape = shape;
  target.strides = row_major_strides(shape);
  return target;
}

}  // namespace

void evaluate_producer(const Node& node, const Device& device, const EvalOptions& options) {
  ProducerRun run(node, device, options);
  const runtime::Deferral deferral(node.name());
  const std::vector<StoragePtr> wanted = node.live_owners();
  for (const StoragePtr& storage : wanted) run.allocate(storage->output);
  run.run();
  for (const StoragePtr& storage : wanted) storage->publish(run.output(storage->output).buffer);
}

bool evaluate_as_epilogue(Storage& storage, const Node& node, const EvalOptions& options) {
  const StoragePtr source = exclusive_producer(node);
  const NodePtr producer = source ? source->node() : nullptr;
  if (!producer) return false;
  const runtime::Deferral deferral(producer->name());
  ProducerRun run(*producer, source->device, options);
  run.output(source->output).dtype = storage.dtype;
  const auto lower = [&](Lowering& lowering) { return lowering.value_of(node, storage.dtype); };
  if (!run.add_epilogue(*source, node.shape, dense_layout(node.shape), lower)) return false;
  run.allocate(source->output);
  run.run();
  storage.publish(run.output(source->output).buffer);
  return true;
}

bool produce_into(const View& target, const Input& value) {
  const NodePtr node = value.storage ? value.storage->node() : nullptr;
  if (!node || node->lineage != Lineage::follows_producer) return false;
  const Device& device = value.storage->device;
  const Dims space(target.shape);
  if (value.storage->size != space.product() || value.layout != dense_layout(space) ||
      !may_fuse(*node, capture_id(device))) {
    return false;
  }
  const bool is_producer = node->kind == Node::Kind::producer;
  const StoragePtr source = is_producer ? value.storage : exclusive_producer(*node);
  const NodePtr producer = source ? source->node() : nullptr;
  if (!producer || !producer->has_one_owner()) return false;
  const std::optional<View> view = as_output(target, producer->output_types[source->output].shape);
  if (!view || !producer->producer->takes_destination(source->output, *view)) return false;

  ProducerRun run(*producer, device, {});
  run.output(source->output) = *view;
  if (!is_producer || source->dtype != target.dtype) {
    const Layout layout = broadcast_layout(target.shape, target.strides, target.offset, space);
    const auto lower = [&](Lowering& lowering) { return lowering.value_in_place_of(value); };
    if (!run.add_epilogue(*source, space, layout, lower)) return false;
  }
  // A kernel may store a tile before it has read the next, or store a part of one twice.
  if (run.collides_with(*view)) return false;
  run.run();
  return true;
}

}  // namespace warploom::array
