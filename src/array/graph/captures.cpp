#include "array/graph/captures.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "runtime/capture.hpp"
#include "runtime/queue.hpp"

namespace warploom::array {
namespace {

thread_local StepArrays* current_step = nullptr;

StepArrays* recorded_step() {
  return current_step != nullptr && !runtime::OutsideCapture::is_active() ? current_step : nullptr;
}

/// A user's memory is older than the step, even if the array over it is not.
bool is_borrowed(const Storage& storage) { return !storage.node() && storage.buffer()->borrowed; }

}  // namespace

std::uint64_t capture_id(const Device& device) {
  const runtime::Capture* const capture = runtime::queue_of(device).capture();
  return capture != nullptr ? capture->id() : 0;
}

bool is_stranded(const Node& node, std::uint64_t capture) {
  return node.capture != capture && runtime::Capture::is_foreign_id(node.capture) &&
         node.weight.arrays > 0;
}

StepArrays::StepArrays(Device device, std::uint64_t capture)
    : device_(std::move(device)), capture_(capture) {
  current_step = this;
}

StepArrays::~StepArrays() { current_step = nullptr; }

void StepArrays::note_made(const StoragePtr& storage) {
  if (StepArrays* step = recorded_step()) {
    storage->made_in_step = step->capture_;
    step->changed_.emplace_back(storage);
  }
}

void StepArrays::note_filled_from_host(const StoragePtr& storage) {
  if (StepArrays* step = recorded_step()) step->from_host_.emplace_back(storage);
}

bool StepArrays::holds_host_data(const StoragePtr& storage) {
  const StepArrays* const step = recorded_step();
  return step != nullptr && std::ranges::any_of(step->from_host_, [&](const auto& known) {
           return known.lock() == storage;
         });
}

void StepArrays::note_written(const StoragePtr& storage) {
  StepArrays* const step = recorded_step();
  if (step == nullptr) return;
  if (storage->device != step->device_ && is_borrowed(*storage)) step->refuse(*storage);
  std::erase_if(step->from_host_,
                [&](const auto& known) { return known.expired() || known.lock() == storage; });
  step->changed_.emplace_back(storage);
}

void StepArrays::note_used(const Storage& storage) {
  const StepArrays* const step = recorded_step();
  if (step == nullptr || storage.device == step->device_) return;
  const bool is_frozen = storage.made_in_step == step->capture_ &&
                         (runtime::queue_of(storage.device).is_cpu() || !is_borrowed(storage));
  if (!is_frozen) step->refuse(storage);
}

void StepArrays::refuse(const Storage& storage) const {
  const bool same_name = storage.device.name() == device_.name();
  fail("record: the step is recorded on {}, but uses an array on {}{}; move it before recording",
       device_.name(), same_name ? "another queue of " : "", storage.device.name());
}

std::vector<StoragePtr> StepArrays::changed() const {
  std::vector<StoragePtr> alive;
  for (const std::weak_ptr<Storage>& known : changed_) {
    StoragePtr storage = known.lock();
    if (storage && std::ranges::find(alive, storage) == alive.end()) {
      alive.push_back(std::move(storage));
    }
  }
  return alive;
}

}  // namespace warploom::array
