#include "runtime/opencl/context.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "runtime/opencl/capabilities.hpp"

namespace warploom::runtime::opencl {
namespace {

struct ReleaseProgram {
  void operator()(cl_program program) const { loader().clReleaseProgram(program); }
};
using Program = std::unique_ptr<std::remove_pointer_t<cl_program>, ReleaseProgram>;

// A program has a binary for each device of its context. Empty if the driver gives none.
std::string binary_of(cl_program program, cl_device_id device) {
  const auto get = loader().clGetProgramInfo;
  const auto count = info<cl_uint>(get, program, CL_PROGRAM_NUM_DEVICES);
  std::vector<cl_device_id> devices(count);
  std::vector<std::size_t> sizes(count);
  get(program, CL_PROGRAM_DEVICES, count * sizeof(void*), devices.data(), nullptr);
  get(program, CL_PROGRAM_BINARY_SIZES, count * sizeof(std::size_t), sizes.data(), nullptr);
  std::vector<std::string> binaries(count);
  std::vector<char*> targets(count);
  for (cl_uint i = 0; i < count; ++i) {
    binaries[i].resize(sizes[i]);
    targets[i] = binaries[i].data();
  }
  const auto ours = std::ranges::find(devices, device);
  if (ours == devices.end() ||
      get(program, CL_PROGRAM_BINARIES, count * sizeof(void*), targets.data(), nullptr) != 0) {
    return {};
  }
  return binaries[ours - devices.begin()];
}

}  // namespace

DeviceKernel::~DeviceKernel() {
  if (handle != nullptr && driver_is_alive()) loader().clReleaseKernel(handle);
}

Context::Context(cl_device_id device, cl_context context)
    : device_(device), capabilities_(query_capabilities(device)), context_(context) {
  if (context_ != nullptr) loader().clRetainContext(context_);
}

Context::~Context() {
  if (driver_is_alive()) close();
  if (context_ != nullptr && driver_is_alive()) loader().clReleaseContext(context_);
}

cl_context Context::handle() {
  const std::scoped_lock lock(making_context_);
  if (context_ == nullptr) {
    auto* platform = info<cl_platform_id>(loader().clGetDeviceInfo, device_, CL_DEVICE_PLATFORM);
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    cl_int status = CL_SUCCESS;
    context_ = loader().clCreateContext(properties.data(), 1, &device_, nullptr, nullptr, &status);
    check(status, "making a context on " + capabilities_.model);
  }
  return context_;
}

// These drivers use LLVM, whose static objects go before any older exit handler runs.
void Context::require_compiler() const {
  if (driver_is_alive() || (capabilities_.vendor != "pocl" && capabilities_.vendor != "mesa"))
    return;
  fail<DeviceError>(
      "compile: the process is exiting, and the compiler of {} has shut down; register the exit "
      "handler after the first result has been read",
      capabilities_.model);
}

std::string Context::build_options(const KernelSpec& spec) const {
  // Some drivers print a count of warnings, and the library must not print.
  std::string options = "-cl-std=CL1.2 -w";
  const auto single =
      info<cl_device_fp_config>(loader().clGetDeviceInfo, device_, CL_DEVICE_SINGLE_FP_CONFIG);
  // Not -cl-fast-relaxed-math: it gives up NaN, infinity and pow of a negative base.
  if (spec.fast_math) {
    options += " -cl-denorms-are-zero";
  } else if ((single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
    options += " -cl-fp32-correctly-rounded-divide-sqrt";
  }
  if (has_warps(capabilities_))
    options += fmt::format(" -DWL_PTX={}", capabilities_.compute_capability);
  return options;
}

std::string Context::toolchain(const KernelSpec& spec) {
  const Loader& api = loader();
  auto* platform = info<cl_platform_id>(api.clGetDeviceInfo, device_, CL_DEVICE_PLATFORM);
  return fmt::format("{}\n{}\n{}\n{}\n{} contract={}", capabilities_.model,
                     capabilities_.driver_version,
                     info_text(api.clGetDeviceInfo, device_, CL_DEVICE_VERSION),
                     info_text(api.clGetPlatformInfo, platform, CL_PLATFORM_VERSION),
                     build_options(spec), spec.contract);
}

std::unique_ptr<CompiledKernel> Context::compile(const KernelSpec& spec, const std::string& source,
                                                 std::string* binary) {
  require_compiler();
  const Loader& api = loader();
  // Some compilers define the f64 macros on a device that has no doubles.
  const std::string text = fmt::format(
      "#pragma OPENCL FP_CONTRACT {}\n{}{}", spec.contract ? "ON" : "OFF",
      capabilities_.has_f64 ? "" : "#undef cl_khr_fp64\n#undef __opencl_c_fp64\n", source);
  const char* start = text.c_str();
  cl_int status = CL_SUCCESS;
  const Program program(api.clCreateProgramWithSource(handle(), 1, &start, nullptr, &status));
  check(status, "making a program");
  status =
      api.clBuildProgram(program.get(), 1, &device_, build_options(spec).c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) {
    fail<DeviceError>(
        "kernel {} did not compile for {} (error {}):\n{}", spec.entry, capabilities_.model, status,
        info_text(api.clGetProgramBuildInfo, program.get(), device_, CL_PROGRAM_BUILD_LOG));
  }
  if (binary != nullptr) *binary = binary_of(program.get(), device_);
  return kernel_of(program.get(), spec);
}

std::unique_ptr<CompiledKernel> Context::load(const KernelSpec& spec, const std::string& binary) {
  const Loader& api = loader();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  cl_int status = CL_SUCCESS;
  const Program program(
      api.clCreateProgramWithBinary(handle(), 1, &device_, &size, &bytes, nullptr, &status));
  if (status != CL_SUCCESS ||
      api.clBuildProgram(program.get(), 1, &device_, build_options(spec).c_str(), nullptr,
                         nullptr) != 0) {
    return nullptr;
  }
  try {
    return kernel_of(program.get(), spec);
  } catch (const DeviceError&) {
    return nullptr;  // compiling again either works or reports the fault
  }
}

std::unique_ptr<CompiledKernel> Context::kernel_of(cl_program program,
                                                   const KernelSpec& spec) const {
  const Loader& api = loader();
  auto kernel = std::make_unique<DeviceKernel>();
  cl_int status = CL_SUCCESS;
  kernel->name = spec.entry;
  kernel->handle = api.clCreateKernel(program, spec.entry.c_str(), &status);
  check(status, "loading kernel " + spec.entry);
  auto threads = info<std::size_t>(api.clGetKernelWorkGroupInfo, kernel->handle, device_,
                                   CL_KERNEL_WORK_GROUP_SIZE);
  // NVIDIA's and Mesa's drivers give one small answer for any kernel, yet honour a required size.
  if (capabilities_.vendor == "nvidia" || capabilities_.vendor == "mesa") {
    const auto required = info<std::array<std::size_t, 3>>(
        api.clGetKernelWorkGroupInfo, kernel->handle, device_, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    threads = std::max(threads, required[0] * required[1] * required[2]);
  }
  kernel->max_threads_per_block = static_cast<int>(threads);
  return kernel;
}

}  // namespace warploom::runtime::opencl
