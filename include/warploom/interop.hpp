#pragma once

#include <cstdint>
#include <memory>

#include "warploom/array.hpp"

namespace warploom {

/// A device whose work goes on the caller's CUstream or cudaStream_t, which must outlive it and
/// belong to a primary context. Null and CU_STREAM_LEGACY are the legacy default stream of the
/// current device.
WARPLOOM_API Device device_from_cuda_stream(void* stream);
/// The same, where the stream must be of CUDA device `index`.
WARPLOOM_API Device device_from_cuda_stream(void* stream, int index);

/// The device that CUDA memory is on; for null, or memory that any can use, the first.
WARPLOOM_API Device device_of_cuda_memory(const void* memory);

/// A device whose work goes on the caller's cl_command_queue, in that queue's context.
WARPLOOM_API Device device_from_opencl_queue(void* queue);

/// The CUstream or cl_command_queue behind a device; null on the CPU.
WARPLOOM_API void* native_queue(const Device& device);

/// Makes a CUDA device's later work wait for what is queued on `stream` now; the host does not
/// wait. If that stream is being captured, this thread's work on the device joins the capture.
WARPLOOM_API void wait_for_cuda_stream(const Device& device, void* stream);

/// While the result lives, a CUDA device's context is current on this thread, for a library that
/// needs one to recognise its pointers. Null for any other device.
WARPLOOM_API std::shared_ptr<void> make_current(const Device& device);

/// Page-locked host memory, which the device copies to and from at full speed.
WARPLOOM_API std::shared_ptr<void> allocate_pinned(const Device& device, std::int64_t bytes);

/// How borrowed memory is laid out, and who keeps it alive.
struct WrapOptions {
  Strides strides = {};              ///< row-major if empty
  std::int64_t offset = 0;           ///< elements from the start of the memory to the first element
  std::shared_ptr<void> owner = {};  ///< held until the library no longer uses the memory
};

/// An array over the caller's memory, without a copy: a host pointer on the CPU, a device pointer
/// on CUDA, a cl_mem on OpenCL. The owner leaves the memory alone until `eval` of its readers.
WARPLOOM_API Array wrap(void* memory, const Shape& shape, DType dtype, const Device& device,
                        const WrapOptions& options = {});

/// Where an array's elements are.
struct NativeMemory {
  void* memory = nullptr;   ///< a host pointer, a CUDA pointer or a cl_mem
  std::int64_t offset = 0;  ///< elements from `memory` to the first element
  Strides strides;
};

/// Hands out x's storage, to read or write in the order of `native_queue(x.device())`. Work that x
/// waits on, and work that reads it, is queued first. Valid while x lives.
WARPLOOM_API NativeMemory native_memory(const Array& x);

/// An array's storage, in use on another library's stream.
struct CudaLoan {
  NativeMemory memory;
  /// Keeps the memory. Let it go once the last use is queued: nothing waits then, the stream may be
  /// gone, and the device's own later uses of the memory come behind the stream's.
  std::shared_ptr<void> keeper;
};

/// As `native_memory`, for an array on CUDA, to read or write in the order of `stream`.
WARPLOOM_API CudaLoan lend_to_cuda(const Array& x, void* stream);
/// The same for a borrower on any stream, who puts its own work behind `native_queue(x.device())`.
WARPLOOM_API CudaLoan lend_to_cuda(const Array& x);

}  // namespace warploom
