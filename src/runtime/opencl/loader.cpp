#include "runtime/opencl/loader.hpp"

#include <atomic>
#include <cstdlib>
#include <vector>

#include "core/fail.hpp"
#include "runtime/support/exit.hpp"
#include "runtime/support/fork.hpp"
#include "runtime/support/shared_library.hpp"

namespace warploom::runtime::opencl {
namespace {

struct ExitState {
  ForkSafeMutex mutex;
  std::vector<cl_command_queue> queues;
  std::atomic<bool> exiting{false};
};

ExitState& exit_state() {
  static auto* const state = new ExitState;
  return *state;
}

void finish_own_queues() {
  std::unique_lock lock(exit_state().mutex);
  const std::vector<cl_command_queue> queues = exit_state().queues;
  lock.unlock();
  if (queues.empty() || !driver_is_alive()) return;
  for (cl_command_queue queue : queues) drain(queue);
}

void give_up_driver() { exit_state().exiting = true; }

std::string_view status_name(cl_int status) {
#define WARPLOOM_STATUS(name) \
  if (status == (name)) return #name;
  WARPLOOM_STATUS(CL_DEVICE_NOT_AVAILABLE)
  WARPLOOM_STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE)
  WARPLOOM_STATUS(CL_OUT_OF_RESOURCES)
  WARPLOOM_STATUS(CL_OUT_OF_HOST_MEMORY)
  WARPLOOM_STATUS(CL_MEM_COPY_OVERLAP)
  WARPLOOM_STATUS(CL_INVALID_VALUE)
  WARPLOOM_STATUS(CL_INVALID_CONTEXT)
  WARPLOOM_STATUS(CL_INVALID_COMMAND_QUEUE)
  WARPLOOM_STATUS(CL_INVALID_MEM_OBJECT)
  WARPLOOM_STATUS(CL_INVALID_BUILD_OPTIONS)
  WARPLOOM_STATUS(CL_INVALID_KERNEL_NAME)
  WARPLOOM_STATUS(CL_INVALID_ARG_INDEX)
  WARPLOOM_STATUS(CL_INVALID_ARG_VALUE)
  WARPLOOM_STATUS(CL_INVALID_ARG_SIZE)
  WARPLOOM_STATUS(CL_INVALID_KERNEL_ARGS)
  WARPLOOM_STATUS(CL_INVALID_WORK_GROUP_SIZE)
  WARPLOOM_STATUS(CL_INVALID_WORK_ITEM_SIZE)
  WARPLOOM_STATUS(CL_INVALID_GLOBAL_WORK_SIZE)
  WARPLOOM_STATUS(CL_INVALID_OPERATION)
#undef WARPLOOM_STATUS
  return "error";
}

}  // namespace

const Loader& loader() {
  static const Loader* const loaded = [] {
    auto* api = new Loader{.fork_depth = fork_depth()};
    SharedLibrary library("libOpenCL.so.1");
#define WARPLOOM_BIND(name) library.bind(api->name, #name);
    WARPLOOM_OPENCL_FUNCTIONS(WARPLOOM_BIND)
#undef WARPLOOM_BIND
    library.bind_optional(api->clCreateCommandQueueWithProperties,
                          "clCreateCommandQueueWithProperties");
    if (!library.error().empty()) {
      api->error = fmt::format(
          "the OpenCL loader cannot be used ({}); install it (ocl-icd-libopencl1 on Debian) and "
          "your device's driver",
          library.error());
    }
    return api;
  }();
  return *loaded;
}

bool driver_is_alive() { return fork_depth() == loader().fork_depth && !exit_state().exiting; }

cl_int wait_and_release(cl_event event) {
  if (event == nullptr) return CL_SUCCESS;
  const cl_int status = loader().clWaitForEvents(1, &event);
  loader().clReleaseEvent(event);
  return status;
}

cl_int drain(cl_command_queue queue) {
  cl_event marker = nullptr;
  loader().clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker);
  const cl_int finished = loader().clFinish(queue);
  const cl_int reached = wait_and_release(marker);
  return finished != CL_SUCCESS ? finished : reached;
}

void finish_at_exit(cl_command_queue queue) {
  {
    const std::scoped_lock lock(exit_state().mutex);
    exit_state().queues.push_back(queue);
  }
  // Handlers run last first, so the queues finish before the driver is given up.
  std::atexit(give_up_driver);
  settle_before_exit(finish_own_queues);
}

void abandon_at_exit() { settle_before_exit(give_up_driver); }

void raise(cl_int status, std::string_view action) {
  const std::string message =
      fmt::format("OpenCL: {} failed: {} ({})", action, status_name(status), status);
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    throw OutOfMemoryError(message);
  }
  throw DeviceError(message);
}

}  // namespace warploom::runtime::opencl
