#include "array/graph/weight.hpp"

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

#include "array/fusion/stages.hpp"
#include "array/graph/captures.hpp"
#include "array/graph/evaluate.hpp"
#include "array/graph/ownership.hpp"

namespace warploom::array {
namespace {

// These bound the depth of recursion, the length of a kernel and the number of its parameters.
constexpr Index most_operations = 128;
constexpr Index most_arrays = 32;
// A stage that cannot keep its row computes the element-wise work of all earlier stages again.
constexpr int most_stages = 4;

// In the units of Weight::work.
constexpr Index load_work = 2;
constexpr Index costly_work = 8;
constexpr Index heavy_work = 64;
constexpr Index most_work = Index{1} << 20;

Index storage_bytes(const Storage& storage) {
  return storage.size * static_cast<Index>(item_size(storage.dtype));
}

Index own_work(const Node& node) {
  if (node.operation == nullptr) return node.kind == Node::Kind::gather ? load_work : 0;
  return node.operation->heavy ? heavy_work : node.operation->cheap ? 1 : costly_work;
}

int stages_after(const Node& node, int before) {
  return node.kind == Node::Kind::producer ? 0
                                           : before + (node.kind == Node::Kind::reduction ? 1 : 0);
}

/// Quick, and never too low.
Weight estimated_weight(const Node& node) {
  Weight weight{.operations = 1, .work = own_work(node)};
  // A GPU computes all pieces and chooses among them; the CPU computes only the one that it needs.
  const bool is_pieces = node.kind == Node::Kind::pieces;
  const bool skips_pieces = is_pieces && !node.inputs[0].storage->device.info().is_gpu;
  const Input* previous = nullptr;
  for (const Input& input : node.inputs) {
    if (!input.storage) continue;
    const NodePtr source = input.storage->node();
    const Weight part =
        source ? source->weight : Weight{0, 1, storage_bytes(*input.storage), load_work};
    weight.operations += part.operations;
    weight.arrays += part.arrays;
    weight.bytes += part.bytes;
    weight.stages = std::max(weight.stages, part.stages);
    const bool repeats = previous != nullptr && previous->storage == input.storage &&
                         previous->layout == input.layout;
    if (skips_pieces) {
      weight.work = std::max(weight.work, part.work);
    } else if (!repeats) {
      weight.work =
          std::min(weight.work + part.work + (is_pieces && previous != nullptr ? 1 : 0), most_work);
    }
    previous = &input;
  }
  // These are computed once, however often they are read.
  if (node.kind == Node::Kind::reduction || node.kind == Node::Kind::producer)
    weight.work = load_work;
  weight.stages = stages_after(node, weight.stages);
  return weight;
}

/// Never too low either, but what the nearest nodes share counts once. A loop that uses its state
/// twice would otherwise double the estimate at each turn, and need a census every few turns.
Weight refined_weight(const Node& node, Weight estimate) {
  constexpr int most_opened = 12;
  Weight weight;
  std::vector<const Storage*> seen;
  std::vector<NodePtr> unopened;
  seen.reserve(2 * most_opened);
  unopened.reserve(most_opened);
  const auto open = [&](const Node& reader) {
    ++weight.operations;
    for (const Input& input : reader.inputs) {
      if (!input.storage || std::ranges::find(seen, input.storage.get()) != seen.end()) continue;
      seen.push_back(input.storage.get());
      if (NodePtr source = input.storage->node()) {
        unopened.push_back(std::move(source));
      } else {
        ++weight.arrays;
        weight.bytes += storage_bytes(*input.storage);
      }
    }
  };
  open(node);
  // A node outweighs those under it, so opening the heaviest leads to where the paths meet.
  while (unopened.size() > 1 && weight.operations < most_opened) {
    const auto heaviest = std::ranges::max_element(
        unopened, {}, [](const NodePtr& source) { return source->weight.operations; });
    const NodePtr source = std::move(*heaviest);
    unopened.erase(heaviest);
    open(*source);
  }
  for (const NodePtr& source : unopened) {
    weight.operations += source->weight.operations;
    weight.arrays += source->weight.arrays;
    weight.bytes += source->weight.bytes;
  }
  estimate.operations = std::min(estimate.operations, weight.operations);
  estimate.arrays = std::min(estimate.arrays, weight.arrays);
  estimate.bytes = std::min(estimate.bytes, weight.bytes);
  return estimate;
}

/// Which elements of a storage a node reads, without the axes along which it repeats them.
struct Window {
  Window(const Node& node, const Input& input) : offset(input.layout.offset) {
    for (int axis = 0; axis < node.shape.size(); ++axis) {
      if (input.layout.strides[axis] == 0) continue;
      strides.push_back(input.layout.strides[axis]);
      elements *= node.shape[axis];
    }
  }
  friend bool operator==(const Window&, const Window&) = default;

  Index offset;
  Dims strides;
  Index elements = 1;
};

/// A pending array is computed once for each window onto it, so a stencil of a stencil multiplies
/// the work. This says whether, with `input`, that comes to more than storing the array would.
bool is_cheaper_stored(const Node& node, const Input& input, const Node& source) {
  if (node.kind == Node::Kind::producer || source.weight.work <= load_work) return false;
  const Storage& storage = *input.storage;
  const Index storing = work_of_storing(storage.device);
  if (node.kind == Node::Kind::gather && &input == node.inputs.data()) {
    // Each of the arrays under it would be read out of order.
    const Index picked = node.shape.product();
    return picked > storage.size / 4 &&
           (source.weight.arrays > 1 ||
            (picked > 2 * storage.size && source.weight.work > storing / 2));
  }
  if (node.shape != source.shape || input.layout != dense_layout(source.shape))
    source.has_windows = true;
  if (!source.has_windows) return false;

  std::vector<Window> windows;
  double elements = 0;
  const auto add_windows = [&](const Node& reader) {
    if (reader.kind == Node::Kind::producer) return;
    for (const Input& other : reader.inputs) {
      if (other.storage != input.storage) continue;
      Window window(reader, other);
      if (std::ranges::find(windows, window) != windows.end()) continue;
      elements += static_cast<double>(window.elements);
      windows.push_back(std::move(window));
    }
  };
  add_windows(node);
  const std::vector<std::weak_ptr<const Node>> readers = storage.readers();
  for (const auto& weak :
       std::span(readers).last(std::min<std::size_t>(readers.size(), most_arrays))) {
    if (const NodePtr reader = weak.lock()) add_windows(*reader);
  }
  const double repeats = elements / static_cast<double>(storage.size) - 1;
  return windows.size() > 1 &&
         repeats * static_cast<double>(source.weight.work) > static_cast<double>(storing);
}

struct Census {
  struct Seen {
    int stages = 0;
    long reads = 0;  ///< by the nodes that were counted
  };

  Weight weight;
  Index abandoned_bytes = 0;  ///< of arrays that only the graph keeps alive
  std::pmr::monotonic_buffer_resource memory{8192};
  std::pmr::unordered_map<const Storage*, Seen> seen{2 * most_operations, &memory};
  /// If set, it gets the pending arrays that end long chains of element-wise work.
  std::vector<StoragePtr>* long_chains = nullptr;

  /// Gives the node's stages.
  int add(const Node& node, bool is_new) {
    ++weight.operations;
    int stages = 0;
    for (const Input& input : node.inputs) {
      if (!input.storage) continue;
      const auto [entry, is_first] = seen.try_emplace(input.storage.get());
      Seen& own = entry->second;
      ++own.reads;
      const NodePtr source = is_first ? input.storage->node() : nullptr;
      if (source && long_chains != nullptr && input.storage.use_count() > 1 &&
          ends_long_chain(*source, node))
        long_chains->push_back(input.storage);
      if (source) own.stages = add(*source, false);
      stages = std::max(stages, own.stages);
      if (source || !is_first) continue;
      ++weight.arrays;
      weight.bytes += storage_bytes(*input.storage);
      if (!is_new && !has_handle(input.storage)) abandoned_bytes += storage_bytes(*input.storage);
    }
    return stages_after(node, stages);
  }

  static bool ends_long_chain(const Node& source, const Node& reader) {
    return source.weight.operations >= most_operations / 4 && source.lineage == Lineage::plain &&
           source.kind != Node::Kind::reduction && source.capture == reader.capture;
  }
};

/// Shortens the graph under a pending array. A loop's state lies just under it, and other pending
/// work reads that too, and would run the whole chain again. So a few such arrays are stored in its
/// place, in one pass.
void cut_under(const StoragePtr& storage) {
  constexpr std::size_t most_states = 4;
  std::vector<StoragePtr> states;
  if (const NodePtr node = storage->node(); node && node->capture == capture_id(storage->device)) {
    Census census;
    census.long_chains = &states;
    census.add(*node, true);
    std::erase_if(states, [&](const StoragePtr& state) {
      return state.use_count() - 1 <= census.seen[state.get()].reads;
    });
  }
  if (states.empty() || states.size() > most_states) {
    states.clear();
    return evaluate(storage);
  }
  std::vector<Storage*> together(states.size());
  std::ranges::transform(states, together.begin(), &StoragePtr::get);
  evaluate_together(std::move(together), {});
}

bool is_within(const Weight& weight, Index bytes, Index most_bytes) {
  return weight.operations <= most_operations && weight.arrays <= most_arrays &&
         bytes <= most_bytes;
}

/// Evaluates the node's heaviest inputs until the graph under it is within the bounds.
Weight bounded_weight(const Node& node, Index result_bytes) {
  const Index most_bytes = std::max(Index{256} << 20, 4 * std::min(result_bytes, Index{1} << 60));
  Weight estimate = estimated_weight(node);
  const auto is_pending = [](const Input& input) { return input.storage && input.storage->node(); };
  if ((estimate.operations > most_operations / 4 || estimate.arrays > most_arrays / 4) &&
      node.inputs.size() > 1 && std::ranges::count_if(node.inputs, is_pending) > 1) {
    estimate = refined_weight(node, estimate);
  }
  if (is_within(estimate, estimate.bytes, most_bytes)) return estimate;
  while (true) {
    Census census;
    census.weight.stages = census.add(node, true);
    census.weight.work = estimated_weight(node).work;
    if (is_within(census.weight, census.abandoned_bytes, most_bytes)) return census.weight;
    // To save memory, an input must be much smaller than what it frees. A reduction's seldom is.
    const bool is_long = !is_within(census.weight, 0, most_bytes);
    const Input* heaviest = nullptr;
    Index most = 0;
    for (const Input& input : node.inputs) {
      const NodePtr source = input.storage ? input.storage->node() : nullptr;
      if (!source || (!is_long && storage_bytes(*input.storage) > census.abandoned_bytes / 2))
        continue;
      const Index size = source->weight.operations + source->weight.arrays;
      if (size > most) heaviest = &input;
      most = std::max(most, size);
    }
    if (heaviest == nullptr) return census.weight;
    cut_under(heaviest->storage);
  }
}

/// Evaluates the nearest arrays under a node that follow a reduction and that the user holds. In a
/// loop, those are what the next turn starts from.
void evaluate_held_rows(const Node& node) {
  for (const Input& input : node.inputs) {
    const NodePtr source = input.storage ? input.storage->node() : nullptr;
    if (!source || source->weight.stages == 0 || source->kind == Node::Kind::reduction) continue;
    if (has_handle(input.storage)) {
      evaluate(input.storage);
    } else if (input.storage.use_count() == 1) {
      evaluate_held_rows(*source);
    }
  }
}

/// Keeps a new reduction from following too many others.
void bound_stages(const Node& reduction, const Node& source) {
  const StoragePtr& storage = reduction.inputs[0].storage;
  const int most = reduction.row_length() > longest_carried_row && !storage->device.info().is_gpu
                       ? 2
                       : most_stages;
  // A node's own count is too high once something under it has been evaluated.
  const auto is_too_deep = [&] {
    return source.weight.stages >= most && Census().add(source, true) >= most;
  };
  if (is_too_deep()) evaluate_held_rows(source);
  if (is_too_deep()) evaluate(storage);
}

}  // namespace

void settle_inputs(Node& node, Index result_bytes) {
  Lineage lineage = Lineage::plain;
  for (const Input& input : node.inputs) {
    const NodePtr source = input.storage ? input.storage->node() : nullptr;
    if (!source) continue;
    if (node.kind == Node::Kind::reduction) bound_stages(node, *source);
    if (is_cheaper_stored(node, input, *source)) {
      evaluate(input.storage);
    } else {
      lineage = std::max(lineage, source->lineage);
    }
  }
  node.weight = bounded_weight(node, result_bytes);
  const bool ends_chain = lineage != Lineage::plain && node.kind != Node::Kind::elementwise;
  node.lineage = node.kind == Node::Kind::producer ? Lineage::follows_producer
                 : ends_chain                      ? Lineage::mixes_product
                                                   : lineage;
}

Index work_to_read(const Storage& storage) {
  const NodePtr node = storage.node();
  return node ? node->weight.work : load_work;
}

Index work_of_storing(const Device& device) { return device.info().is_gpu ? 32 : 7; }

}  // namespace warploom::array
