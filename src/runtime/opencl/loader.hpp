#pragma once

#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS  // a 1.2 device has no other way to make a queue
#endif
#include <CL/cl.h>

#include <string>
#include <string_view>

namespace warploom::runtime::opencl {

// clang-format off
#define WARPLOOM_OPENCL_FUNCTIONS(X) \
  X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) X(clCreateContext) \
  X(clCreateKernel) X(clCreateProgramWithBinary) X(clCreateProgramWithSource) \
  X(clEnqueueBarrierWithWaitList) X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueNDRangeKernel) X(clEnqueueReadBuffer) \
  X(clEnqueueWriteBuffer) X(clFinish) X(clFlush) X(clGetCommandQueueInfo) X(clGetDeviceIDs) \
  X(clGetDeviceInfo) X(clGetEventInfo) X(clGetKernelWorkGroupInfo) X(clGetMemObjectInfo) \
  X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo) X(clGetProgramInfo) \
  X(clReleaseCommandQueue) X(clReleaseContext) X(clReleaseEvent) X(clReleaseKernel) \
  X(clReleaseMemObject) X(clReleaseProgram) X(clRetainCommandQueue) X(clRetainContext) \
  X(clRetainMemObject) X(clSetKernelArg) X(clWaitForEvents) X(clEnqueueMapBuffer) \
  X(clEnqueueUnmapMemObject)
// clang-format on

/// The ICD loader, opened at run time. If `error` is not empty, no function may be called.
struct Loader {
  std::string error;
  int fork_depth = 0;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name
#define WARPLOOM_DECLARE(name) decltype(&::name) name = nullptr;
  WARPLOOM_OPENCL_FUNCTIONS(WARPLOOM_DECLARE)
  WARPLOOM_DECLARE(clCreateCommandQueueWithProperties)  // null in a 1.2 loader
#undef WARPLOOM_DECLARE
};

const Loader& loader();

/// Whether objects may still be released: not in a forked child, nor once the process is exiting.
bool driver_is_alive();

/// Waits for an event, if it is not null. Every wait goes through one: Mesa 22's clFinish and
/// blocking calls return early if the queue has been flushed since their command was queued.
cl_int wait_and_release(cl_event event);

/// Waits for all of a queue's work.
cl_int drain(cl_command_queue queue);

/// Has the process wait for this queue as it exits, before the driver's own state is destroyed.
void finish_at_exit(cl_command_queue queue);

/// Gives the driver up as soon as the exit begins, so that no static object's destructor calls it.
void abandon_at_exit();

[[noreturn]] void raise(cl_int status, std::string_view action);

/// Throws DeviceError, or OutOfMemoryError, unless the call succeeded.
inline void check(cl_int status, std::string_view action) {
  if (status != CL_SUCCESS) raise(status, action);
}

/// A value from one of the clGet...Info functions; zero if the driver does not know it.
template <class T, class Get, class... Keys>
T info(Get get, Keys... keys) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers
  return get(keys..., sizeof(T), &value, nullptr) == CL_SUCCESS ? value : T{};
}

/// The same for text.
template <class Get, class... Keys>
std::string info_text(Get get, Keys... keys) {
  std::size_t size = 0;
  if (get(keys..., 0, nullptr, &size) != CL_SUCCESS) return {};
  std::string text(size, '\0');
  get(keys..., size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

}  // namespace warploom::runtime::opencl
