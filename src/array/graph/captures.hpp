#pragma once

#include "array/graph/node.hpp"

// What the graph does differently while its work is captured, by `record` or by another library.
// A node belongs to the capture in which it was made. Older nodes stand for values that exist
// already, so they are computed once, outside the capture, and never fused into its work.

namespace warploom::array {

/// The id of the capture that this thread's work on the device goes into; 0 if there is none.
std::uint64_t capture_id(const Device& device);

/// Whether a node was made in another library's capture, and reads arrays, but was not evaluated
/// there. It is not in that graph, so no replay would ever bring it up to date.
bool is_stranded(const Node& node, std::uint64_t capture);

/// Whether work that goes into `capture` may compute the node.
inline bool may_fuse(const Node& node, std::uint64_t capture) {
  return node.capture == capture || (capture == 0 && !is_stranded(node, capture));
}

/// The arrays that the step which this thread is recording has touched.
class StepArrays {
 public:
  StepArrays(Device device, std::uint64_t capture);
  StepArrays(const StepArrays&) = delete;
  ~StepArrays();

  /// These four do nothing unless a step is being recorded.
  static void note_made(const StoragePtr& storage);
  static void note_filled_from_host(const StoragePtr& storage);
  /// Throws ValueError for a user's memory on another device, which replays would not write.
  static void note_written(const StoragePtr& storage);
  /// Throws ValueError for an older array on another device, which replays would not follow.
  /// A user's memory counts as one, except on the host, whose data is frozen.
  static void note_used(const Storage& storage);

  /// Whether every replay has the same values there at this point: the step filled it with data
  /// from the host, and has not written it since.
  static bool holds_host_data(const StoragePtr& storage);

  /// Those that a replay writes, and that are still alive.
  std::vector<StoragePtr> changed() const;

 private:
  [[noreturn]] void refuse(const Storage& storage) const;

  Device device_;
  std::uint64_t capture_;
  std::vector<std::weak_ptr<Storage>> changed_, from_host_;
};

}  // namespace warploom::array
