#include "runtime/opencl/queue.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/opencl/capabilities.hpp"

namespace warploom::runtime::opencl {
namespace {

constexpr Index largest_staged_upload = 64 << 10;
constexpr unsigned commands_between_waits = 2048;
constexpr unsigned replayed_commands_between_flushes = 16;

thread_local bool is_replaying = false;

cl_mem memory_object(const Buffer& buffer) { return static_cast<cl_mem>(buffer.handle); }

class EventMarker final : public Marker {
 public:
  explicit EventMarker(cl_event event) : event_(event) {}
  EventMarker(const EventMarker&) = delete;
  ~EventMarker() override {
    if (driver_is_alive()) loader().clReleaseEvent(event_);
  }

  bool is_reached() noexcept override {
    return !driver_is_alive() || info<cl_int>(loader().clGetEventInfo, event_,
                                              CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE;
  }
  void wait() override {
    if (driver_is_alive()) check(loader().clWaitForEvents(1, &event_), "queued work");
  }

 private:
  cl_event event_;
};

}  // namespace

/// A flush costs NVIDIA's driver a third as much as a launch, so a replay's commands share them.
class CommandQueue::CommandList final : public Replay {
 public:
  CommandList(CommandQueue& queue, std::span<const Command> commands)
      : queue_(queue), commands_(commands) {}

  void run(Index times) override {
    for (Index turn = 0; turn < times; ++turn) {
      check_interrupt();
      const Replaying replaying;
      for (const Command& command : commands_) command();
    }
    if (!queue_.adopted_) queue_.api_.clFlush(queue_.handle());
  }

 private:
  struct Replaying {
    Replaying() { is_replaying = true; }
    Replaying(const Replaying&) = delete;
    ~Replaying() { is_replaying = false; }
  };

  CommandQueue& queue_;
  std::span<const Command> commands_;
};

CommandQueue::CommandQueue(std::string name, std::shared_ptr<Context> context,
                           cl_command_queue queue)
    : PooledQueue(std::move(name), context->capabilities()),
      api_(loader()),
      context_(std::move(context)),
      adopted_(queue != nullptr),
      queue_(queue) {
  if (!adopted_) return;
  api_.clRetainCommandQueue(queue);
  out_of_order_ =
      (info<cl_command_queue_properties>(api_.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

CommandQueue::~CommandQueue() {
  close();
  if (adopted_ && driver_is_alive()) api_.clReleaseCommandQueue(queue_);
}

cl_command_queue CommandQueue::handle() const {
  require_same_process(name(), api_.fork_depth);
  if (cl_command_queue queue = queue_.load(std::memory_order_acquire)) return queue;
  const std::scoped_lock lock(making_queue_);
  if (queue_ == nullptr) {
    cl_device_id device = context_->device();
    cl_int status = CL_SUCCESS;
    queue_ =
        api_.clCreateCommandQueueWithProperties != nullptr && version_of(device) >= 20
            ? api_.clCreateCommandQueueWithProperties(context_->handle(), device, nullptr, &status)
            : api_.clCreateCommandQueue(context_->handle(), device, 0, &status);
    check(status, "making a queue on " + name());
    // Oclgrind works only inside a call, and each call writes to a thread-local stack, which is
    // freed before the first static array is.
    if (context_->is_oclgrind()) {
      abandon_at_exit();
    } else {
      finish_at_exit(queue_);
    }
  }
  return queue_;
}

// Queues a command in order. It is started at once, but in a replay or on a caller's queue.
cl_int CommandQueue::enqueue(FunctionRef<cl_int(cl_command_queue)> command) {
  cl_command_queue queue = handle();
  if (out_of_order_) api_.clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
  cl_int status = command(queue);
  // Drivers find memory for a buffer only when a command first uses it.
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE) {
    drain(queue);
    release_all_pools();
    status = command(queue);
  }
  if (out_of_order_) api_.clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
  // Once the exit has begun no marker is recorded, so nothing may be left for one to wait for.
  if (!driver_is_alive()) drain(queue);
  if (adopted_) return status;
  const unsigned count = ++submitted_;
  if (!is_replaying || count % replayed_commands_between_flushes == 0) api_.clFlush(queue);
  if (count % commands_between_waits == 0) limit_queue_length();
  return status;
}

// A driver's queue grows without bound if the host is faster than the device. A caller's queue is
// left alone, since it may be waiting for something that the caller does next.
void CommandQueue::limit_queue_length() {
  wait_and_release(length_marker_.exchange(enqueue_marker()));
}

void* CommandQueue::allocate_memory(Index bytes) {
  handle();
  cl_int status = CL_SUCCESS;
  cl_mem block =
      api_.clCreateBuffer(context_->handle(), CL_MEM_READ_WRITE, bytes, nullptr, &status);
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
      status == CL_OUT_OF_HOST_MEMORY || status == CL_INVALID_BUFFER_SIZE) {
    return nullptr;
  }
  check(status, "allocating memory");
  return block;
}

void CommandQueue::free_memory(void* handle) noexcept {
  if (driver_is_alive()) api_.clReleaseMemObject(static_cast<cl_mem>(handle));
}

int CommandQueue::admit(void* handle, Index bytes, std::shared_ptr<void>& owner) {
  require_same_process(name(), api_.fork_depth);
  const auto get = api_.clGetMemObjectInfo;
  auto* memory = static_cast<cl_mem>(handle);
  if (info<cl_context>(get, memory, CL_MEM_CONTEXT) != context_->handle()) {
    fail(
        "wrap: the cl_mem is not in the context of {}; use device_from_opencl_queue with a queue "
        "of its own context",
        name());
  }
  if (const auto size = info<std::size_t>(get, memory, CL_MEM_SIZE); std::cmp_less(size, bytes)) {
    fail("wrap: the array reaches {} bytes into a cl_mem of {}", bytes, size);
  }
  // The driver keeps a released cl_mem for queued commands, but lazy work is not queued yet.
  api_.clRetainMemObject(memory);
  owner = std::shared_ptr<void>(memory, [kept = std::move(owner)](cl_mem retained) {
    if (driver_is_alive()) loader().clReleaseMemObject(retained);
  });
  const auto origin = info<std::size_t>(get, memory, CL_MEM_OFFSET);
  return std::min({128, alignment_of(reinterpret_cast<void*>(origin)),
                   alignment_of(info<void*>(get, memory, CL_MEM_HOST_PTR))});
}

void CommandQueue::issue_upload(const Buffer& target, Index offset, const void* source,
                                Index bytes) {
  // A blocking write waits for the whole queue, so a small one goes from a copy instead.
  std::shared_ptr<std::string> staged;
  if (bytes <= largest_staged_upload) {
    staged = std::make_shared<std::string>(static_cast<const char*>(source), bytes);
  }
  cl_event done = nullptr;
  check(enqueue([&](cl_command_queue queue) {
          return api_.clEnqueueWriteBuffer(
              queue, memory_object(target), staged ? CL_FALSE : CL_TRUE, offset, bytes,
              staged ? staged->data() : source, 0, nullptr, staged ? nullptr : &done);
        }),
        "an upload");
  check(wait_and_release(done), "an upload");
  hold_until_finished(std::move(staged));
}

void CommandQueue::issue_download(void* target, const Buffer& source, Index offset, Index bytes) {
  cl_event done = nullptr;
  check(enqueue([&](cl_command_queue queue) {
          return api_.clEnqueueReadBuffer(queue, memory_object(source), CL_TRUE, offset, bytes,
                                          target, 0, nullptr, &done);
        }),
        "a download");
  check(wait_and_release(done), "a download");
}

void CommandQueue::issue_copy(const Buffer& target, Index target_offset, const Buffer& source,
                              Index source_offset, Index bytes) {
  check(enqueue([&](cl_command_queue queue) {
          return api_.clEnqueueCopyBuffer(queue, memory_object(source), memory_object(target),
                                          source_offset, target_offset, bytes, 0, nullptr, nullptr);
        }),
        "a copy");
}

void CommandQueue::issue_clear(const Buffer& target, Index offset, Index bytes) {
  static constexpr std::array<std::byte, 16> zeros{};
  const int width = std::min(16, alignment_of(reinterpret_cast<void*>(offset | bytes)));
  check(enqueue([&](cl_command_queue queue) {
          return api_.clEnqueueFillBuffer(queue, memory_object(target), zeros.data(), width, offset,
                                          bytes, 0, nullptr, nullptr);
        }),
        "clearing memory");
}

// OpenCL has no call for it, but drivers pin the host memory that they allocate and map.
std::shared_ptr<void> CommandQueue::allocate_pinned(Index bytes) {
  cl_command_queue queue = handle();
  const std::size_t size = std::max<Index>(bytes, 1);
  cl_int status = CL_SUCCESS;
  cl_mem block =
      api_.clCreateBuffer(context_->handle(), CL_MEM_ALLOC_HOST_PTR, size, nullptr, &status);
  void* memory = nullptr;
  if (status == CL_SUCCESS) {
    cl_event mapped = nullptr;
    memory = api_.clEnqueueMapBuffer(queue, block, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0,
                                     nullptr, &mapped, &status);
    wait_and_release(mapped);
    if (status != CL_SUCCESS) api_.clReleaseMemObject(block);
  }
  if (status != CL_SUCCESS) {
    fail<OutOfMemoryError>("allocate_pinned: {} cannot pin {} bytes of host memory (error {})",
                           name(), bytes, status);
  }
  return {memory, [alive = shared_from_this(), queue, block](void* mapped) {
            if (!driver_is_alive()) return;
            loader().clEnqueueUnmapMemObject(queue, block, mapped, 0, nullptr, nullptr);
            loader().clReleaseMemObject(block);
          }};
}

const Kernel& CommandQueue::kernel(const KernelKey& key, FunctionRef<KernelSpec()> make_spec) {
  handle();
  return context_->get(key, make_spec);
}

void CommandQueue::check_block(const Kernel& kernel, const Launch& launch) {
  // These drivers fit a kernel to the size that it requires, so nothing need wait to find out.
  const std::string& vendor = capabilities().vendor;
  if (!kernel.is_compiled() && (vendor == "nvidia" || vendor == "mesa" || vendor == "pocl")) return;
  const Deferral* const deferral = Deferral::current();
  if (deferral != nullptr) require_compiled(deferral->operation(), kernel);
  const auto& compiled = static_cast<const DeviceKernel&>(kernel.compiled());
  const int threads = launch.threads[0] * launch.threads[1] * launch.threads[2];
  if (threads <= compiled.max_threads_per_block) return;
  throw BlockTooLarge(
      fmt::format("launch: {} gives kernel {} blocks of {} threads, but it needs {}", name(),
                  compiled.name, compiled.max_threads_per_block, threads),
      compiled.max_threads_per_block);
}

void CommandQueue::issue_launch(const CompiledKernel& kernel, const Launch& launch,
                                const Arguments& arguments) {
  if (capabilities().vendor == "mesa") context_->require_compiler();  // it compiles as it launches
  const auto& function = static_cast<const DeviceKernel&>(kernel);
  std::array<std::size_t, 3> local{};
  std::array<std::size_t, 3> global{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    local[axis] = launch.threads[axis];
    global[axis] = local[axis] * launch.blocks[axis];
  }
  const cl_int status = enqueue([&](cl_command_queue queue) {
    const std::scoped_lock lock(function.launching);
    cl_uint index = 0;
    for (const Arguments::Entry& entry : arguments.entries()) {
      const cl_int set =
          api_.clSetKernelArg(function.handle, index, entry.size, arguments.data(entry));
      if (set != CL_SUCCESS)
        raise(set, fmt::format("setting argument {} of {}", index, function.name));
      ++index;
    }
    return api_.clEnqueueNDRangeKernel(queue, function.handle, 3, nullptr, global.data(),
                                       local.data(), 0, nullptr, nullptr);
  });
  if (status != CL_SUCCESS) {
    raise(status, fmt::format("launching {} with {} blocks of {} threads", function.name,
                              launch.blocks[0], launch.threads[0]));
  }
}

void CommandQueue::finish() { check(drain(handle()), "queued work"); }

cl_event CommandQueue::enqueue_marker() noexcept {
  cl_command_queue queue = queue_;
  if (queue == nullptr || !driver_is_alive()) return nullptr;
  cl_event event = nullptr;
  if (api_.clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event) != CL_SUCCESS) {
    api_.clFinish(queue);
    return nullptr;
  }
  if (!adopted_) api_.clFlush(queue);
  return event;
}

std::unique_ptr<Marker> CommandQueue::record_marker() noexcept {
  cl_event event = enqueue_marker();
  return event != nullptr ? std::make_unique<EventMarker>(event) : nullptr;
}

std::unique_ptr<Replay> CommandQueue::make_graph(std::span<const Command> commands) {
  return commands.empty() ? nullptr : std::make_unique<CommandList>(*this, commands);
}

}  // namespace warploom::runtime::opencl
