#include "runtime/cuda/queue.hpp"

#include "core/fail.hpp"
#include "runtime/cuda/foreign_capture.hpp"

namespace warploom::runtime::cuda {
namespace {

// Before CUDA 12.3, a launch that overlaps the one before it cannot be captured.
constexpr int first_driver_to_capture_overlap = 12030;

thread_local void* side_stream_in_use = nullptr;

Address device_address(const Buffer& buffer, Index offset) {
  return reinterpret_cast<Address>(buffer.handle) + offset;
}

struct PointerFacts {
  MemoryType type = MemoryType::pageable;
  unsigned managed = 0;
  int ordinal = 0;
};

PointerFacts ask_about_pointer(const void* pointer) {
  using enum PointerAttribute;
  PointerFacts facts;
  std::array attributes{memory_type, is_managed, device_ordinal};
  std::array<void*, 3> answers{&facts.type, &facts.managed, &facts.ordinal};
  check(driver().pointer_attributes(attributes.size(), attributes.data(), answers.data(),
                                    reinterpret_cast<Address>(pointer)),
        "asking about a pointer");
  return facts;
}

LaunchConfig configure(const Launch& launch, const std::string& device, void* stream) {
  LaunchConfig config{.shared_bytes = static_cast<unsigned>(launch.shared_bytes), .stream = stream};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (launch.blocks[axis] < 0 || launch.blocks[axis] > (axis == 0 ? INT32_MAX : 65535)) {
      fail<DeviceError>("launch: {} cannot run {} blocks along axis {}", device,
                        launch.blocks[axis], axis);
    }
    config.grid[axis] = static_cast<unsigned>(launch.blocks[axis]);
    config.block[axis] = static_cast<unsigned>(launch.threads[axis]);
  }
  return config;
}

/// How many clusters of a kernel, launched in this shape, the device holds at once.
int resident_clusters(const DeviceKernel& kernel, LaunchConfig config) {
  config.stream = nullptr;
  int clusters = 0;
  check(driver().max_active_clusters(&clusters, kernel.function, &config),
        "counting resident clusters");
  if (clusters == 0) fail<DeviceError>("launch: no cluster of {} fits the device", kernel.name);
  return clusters;
}

class EventMarker final : public Marker {
 public:
  explicit EventMarker(void* event) : event_(event) {}
  EventMarker(const EventMarker&) = delete;
  ~EventMarker() override {
    if (fork_depth() == driver().fork_depth) driver().event_destroy(event_);
  }

  bool is_reached() noexcept override {
    const RelaxedCapture relaxed;
    return driver().event_query(event_) != not_ready;
  }
  void wait() override {
    const RelaxedCapture relaxed;
    check(driver().event_synchronize(event_), "queued work");
  }

 private:
  void* event_;
};

}  // namespace

StreamQueue::StreamQueue(Context& context, std::optional<void*> stream)
    : PooledQueue(context.name(), context.capabilities()),
      context_(context),
      api_(driver()),
      is_own_(!stream.has_value()),
      has_stream_(stream.has_value()),
      stream_(stream.value_or(nullptr)),
      is_known_to_others_(stream.has_value()) {}

StreamQueue::~StreamQueue() {
  is_known_to_others_ = false;  // and the caller may have destroyed it
  close();
  if (fork_depth() != api_.fork_depth) return;
  for (void* made : {side_stream_, witness_}) {
    if (made != nullptr) api_.stream_destroy(made);
  }
  if (order_event_ != nullptr) api_.event_destroy(order_event_);
}

StreamQueue::OnSideStream::OnSideStream(StreamQueue& queue) : lock_(queue.side_mutex_) {
  if (queue.side_stream_ == nullptr) {
    check(queue.api_.stream_create(&queue.side_stream_, stream_non_blocking), "making a stream");
  }
  side_stream_in_use = stream_ = queue.side_stream_;
}

StreamQueue::OnSideStream::~OnSideStream() { side_stream_in_use = nullptr; }

void* StreamQueue::native() const {
  void* const handle = stream();
  is_known_to_others_ = true;
  return handle;
}

void* StreamQueue::command_stream() {
  if (side_stream_in_use != nullptr) return side_stream_in_use;
  void* const followed = followed_stream();
  return followed != nullptr ? followed : stream();
}

void* StreamQueue::stream() const {
  if (!has_stream_.load(std::memory_order_acquire)) {
    const Context::Scope scope(context_);
    const std::scoped_lock lock(making_stream_);
    // This kind of stream keeps its order with the legacy default stream, which other libraries
    // that share our memory use unless told otherwise.
    if (!has_stream_) check(api_.stream_create(&stream_, stream_default), "making a stream");
    has_stream_ = true;
  }
  return stream_;
}

void* StreamQueue::allocate_memory(Index bytes) {
  const Context::Scope scope(context_);
  Address address = 0;
  const Status status = api_.allocate(&address, bytes);
  if (status == out_of_memory) return nullptr;
  check(status, "allocating memory");
  return reinterpret_cast<void*>(address);
}

// Freeing waits for the work that uses the block. It finds the context from the address, and at
// exit, when the driver has shut down, fails harmlessly.
void StreamQueue::free_memory(void* handle) noexcept {
  if (fork_depth() != api_.fork_depth) return;
  const RelaxedCapture relaxed;
  api_.free(reinterpret_cast<Address>(handle));
}

std::shared_ptr<void> StreamQueue::allocate_pinned(Index bytes) {
  const Context::Scope scope(context_);
  void* memory = nullptr;
  const Status status = api_.allocate_pinned(&memory, std::max<Index>(bytes, 1));
  if (status != success) {
    fail<OutOfMemoryError>("allocate_pinned: {} cannot pin {} bytes of host memory ({})", name(),
                           bytes, api_.describe(status));
  }
  return {memory, [](void* pinned) {
            if (fork_depth() != driver().fork_depth) return;
            const RelaxedCapture relaxed;
            driver().free_pinned(pinned);
          }};
}

int StreamQueue::admit(void* handle, Index /*bytes*/, std::shared_ptr<void>& /*owner*/) {
  const Context::Scope scope(context_);
  const PointerFacts facts = ask_about_pointer(handle);
  if (facts.type == MemoryType::pageable) {
    fail("wrap: {} is not CUDA memory; wrap it on the CPU, or copy it with asarray", handle);
  }
  if (facts.type == MemoryType::device && facts.managed == 0 &&
      facts.ordinal != context_.ordinal()) {
    fail("wrap: the memory is on cuda:{}, not on {}", facts.ordinal, name());
  }
  return alignment_of(handle);
}

void StreamQueue::issue_upload(const Buffer& target, Index offset, const void* source,
                               Index bytes) {
  const Context::Scope scope(context_);
  const bool pageable = ask_about_pointer(source).type == MemoryType::pageable;
  void* const stream = command_stream();
  if (pageable && staging_.upload(device_address(target, offset), source, bytes, stream)) return;
  check(api_.upload(device_address(target, offset), source, bytes, stream), "an upload");
  // The driver has staged pageable memory by now, but reads pinned memory later.
  if (!pageable) check(api_.stream_synchronize(stream), "an upload");
}

void StreamQueue::issue_download(void* target, const Buffer& source, Index offset, Index bytes) {
  const Context::Scope scope(context_);
  const bool pageable = ask_about_pointer(target).type == MemoryType::pageable;
  void* const stream = command_stream();
  if (!pageable || !staging_.download(target, device_address(source, offset), bytes, stream)) {
    check(api_.download(target, device_address(source, offset), bytes, stream), "a download");
  }
  check(api_.stream_synchronize(stream), "queued work");
}

void StreamQueue::issue_copy(const Buffer& target, Index target_offset, const Buffer& source,
                             Index source_offset, Index bytes) {
  const Context::Scope scope(context_);
  check(api_.copy(device_address(target, target_offset), device_address(source, source_offset),
                  bytes, command_stream()),
        "a copy");
}

void StreamQueue::issue_clear(const Buffer& target, Index offset, Index bytes) {
  const Context::Scope scope(context_);
  check(api_.fill_bytes(device_address(target, offset), 0, bytes, command_stream()),
        "clearing memory");
}

const Kernel& StreamQueue::kernel(const KernelKey& key, FunctionRef<KernelSpec()> make_spec) {
  require_same_process(name(), api_.fork_depth);
  return context_.get(key, make_spec);
}

void StreamQueue::issue_launch(const CompiledKernel& kernel, const Launch& launch,
                               const Arguments& arguments) {
  const auto& function = static_cast<const DeviceKernel&>(kernel);
  std::array<void*, 1024> values;  // 4 KiB of parameters, four bytes each
  const std::vector<Arguments::Entry>& entries = arguments.entries();
  if (entries.size() > values.size()) {
    fail<DeviceError>("launch: kernel {} has {} arguments", function.name, entries.size());
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    values[i] = const_cast<void*>(arguments.data(entries[i]));
  }
  const Context::Current current(context_);
  LaunchConfig config = configure(launch, name(), command_stream());
  std::array<LaunchAttribute, 2> attributes;
  config.attributes = attributes.data();
  const auto add = [&](int id, const std::array<int, 3>& value) {
    attributes[config.attribute_count++] = {id, {value[0], value[1], value[2]}};
  };
  if (launch.cluster != std::array{1, 1, 1})
    add(LaunchAttribute::cluster_dimension, launch.cluster);
  if (launch.cluster_units > 0) {
    config.grid[0] *= persistent_workers(launch.cluster_units, resident_clusters(function, config));
  }
  if (function.is_cooperative) {
    add(LaunchAttribute::cooperative, {1});
  } else if (launch.overlaps_previous && capabilities().compute_capability >= 90 &&
             (api_.version >= first_driver_to_capture_overlap || !is_capturing(config.stream))) {
    add(LaunchAttribute::programmatic_stream_serialization, {1});
  }
  const Status status = api_.launch(&config, function.function, values.data(), nullptr);
  if (status != success) {
    raise(status,
          fmt::format("launching {} with {} blocks of {} threads and {} shared bytes",
                      function.name, launch.blocks[0], launch.threads[0], launch.shared_bytes));
  }
}

void StreamQueue::finish() {
  const Context::Scope scope(context_);
  check(api_.stream_synchronize(stream()), "queued work");
}

std::unique_ptr<Marker> StreamQueue::record_marker() noexcept {
  try {
    const Context::Scope scope(context_);
    if (api_.stream_query(stream()) != not_ready) return nullptr;
    void* event = nullptr;
    if (api_.event_create(&event, event_disable_timing) != success) {
      finish();
      return nullptr;
    }
    api_.event_record(event, stream());
    return std::make_unique<EventMarker>(event);
  } catch (const Error&) {
    return nullptr;  // a failed device, or one that has shut down, uses no memory
  }
}

}  // namespace warploom::runtime::cuda
