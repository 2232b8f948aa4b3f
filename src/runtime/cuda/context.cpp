#include "runtime/cuda/context.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "runtime/cuda/nvrtc.hpp"
#include "runtime/pooled_queue.hpp"

namespace warploom::runtime::cuda {
namespace {

Capabilities describe_gpu(int device) {
  const Driver& api = driver();
  const auto ask = [&](DeviceAttribute attribute) {
    int value = 0;
    check(api.device_attribute(&value, attribute, device), "asking for a device's properties");
    return value;
  };
  std::array<char, 256> model{};
  std::size_t memory = 0;
  check(api.device_name(model.data(), model.size() - 1, device), "asking for a device's name");
  check(api.device_memory(&memory, device), "asking for a device's memory");

  using enum DeviceAttribute;
  Capabilities gpu;
  gpu.backend = Backend::cuda;
  gpu.model = model.data();
  gpu.vendor = "nvidia";
  gpu.compute_capability = 10 * ask(compute_capability_major) + ask(compute_capability_minor);
  gpu.architecture = fmt::format("sm_{}", gpu.compute_capability);
  gpu.driver_version = api.release;
  gpu.compiler_version = compiler_release(nvrtc(gpu.compute_capability));
  gpu.is_gpu = true;
  gpu.compute_units = ask(multiprocessors);
  gpu.memory_bytes = gpu.max_allocation_bytes = static_cast<Index>(memory);
  gpu.warp_size = ask(warp_size);
  gpu.max_threads_per_block = ask(max_threads_per_block);
  gpu.max_threads_per_unit = ask(max_threads_per_multiprocessor);
  gpu.registers_per_unit = ask(registers_per_multiprocessor);
  gpu.f32_to_f64_ratio = ask(single_to_double_precision_ratio);
  gpu.clock_megahertz = ask(clock_kilohertz) / 1000;
  gpu.shared_bytes_per_block = ask(shared_bytes_per_block_opt_in);
  gpu.shared_bytes_per_unit = ask(shared_bytes_per_multiprocessor);
  gpu.cache_bytes = ask(l2_cache_bytes);
  gpu.max_parameter_bytes = 4096;
  // Two transfers to a clock cycle.
  const double bandwidth = 2e3 * ask(memory_clock_kilohertz) * ask(memory_bus_bits) / 8;
  gpu.bytes_per_second = bandwidth > 0 ? bandwidth : 2e11;
  return gpu;
}

}  // namespace

Context::Current::Current(Context& context) {
  const Driver& api = driver();
  void* wanted = context.handle();
  void* current = nullptr;
  api.context_current(&current);
  if (current == wanted) return;
  check(api.context_push(wanted), "entering the context");
  // The CUDA runtime would give a thread without a context that of device 0, so that one may stay.
  pushed_ = current != nullptr || context.ordinal_ != 0;
}

Context::Current::~Current() {
  void* popped = nullptr;
  if (pushed_) driver().context_pop(&popped);
}

Context::Context(int ordinal) : ordinal_(ordinal), name_(fmt::format("cuda:{}", ordinal)) {
  check(driver().device_get(&device_, ordinal), "opening a device");
  capabilities_ = describe_gpu(device_);
}

void* Context::handle() {
  require_same_process(name_, driver().fork_depth);
  void* context = handle_.load(std::memory_order_acquire);
  if (context == nullptr) {
    // Threads that race here get the same context, which is never released.
    check(driver().primary_context_retain(&context, device_), "making a context on " + name_);
    handle_.store(context, std::memory_order_release);
  }
  return context;
}

std::string Context::toolchain(const KernelSpec& spec) {
  std::string text = fmt::format("{}\n{}\n{}", capabilities_.model, driver().release,
                                 nvrtc(capabilities_.compute_capability).identity);
  for (const std::string& option : compiler_options(spec, capabilities_.compute_capability)) {
    text += " " + option;
  }
  return text;
}

std::unique_ptr<CompiledKernel> Context::compile(const KernelSpec& spec, const std::string& source,
                                                 std::string* binary) {
  Compiled compiled = compile_source(nvrtc(capabilities_.compute_capability), spec.entry, source,
                                     compiler_options(spec, capabilities_.compute_capability));
  auto kernel = load_module(spec, compiled.cubin);
  if (binary != nullptr) *binary = std::move(compiled.cubin);
  return kernel;
}

std::unique_ptr<CompiledKernel> Context::load(const KernelSpec& spec, const std::string& binary) {
  try {
    return load_module(spec, binary);
  } catch (const DeviceError&) {
    return nullptr;  // compiling again either works or reports the fault
  }
}

std::unique_ptr<CompiledKernel> Context::load_module(const KernelSpec& spec,
                                                     const std::string& binary) {
  const Driver& api = driver();
  const Scope scope(*this);
  const std::string action = "loading kernel " + spec.entry;
  auto kernel = std::make_unique<DeviceKernel>();
  kernel->name = spec.entry;
  kernel->is_cooperative = std::ranges::any_of(
      spec.definitions, [](const auto& macro) { return macro.first == "WL_COOPERATIVE"; });
  void* module = nullptr;
  check(api.module_load(&module, binary.c_str()), action);
  check(api.module_function(&kernel->function, module, spec.entry.c_str()), action);
  const auto ask = [&](FunctionAttribute attribute) {
    int value = 0;
    check(api.function_attribute(&value, attribute, kernel->function), action);
    return value;
  };
  kernel->max_threads_per_block = ask(FunctionAttribute::max_threads_per_block);
  kernel->registers = ask(FunctionAttribute::registers);
  // Raising the limit costs nothing: a launch takes only the shared memory that it asks for.
  const Index room =
      capabilities_.shared_bytes_per_block - ask(FunctionAttribute::static_shared_bytes);
  check(api.set_function_attribute(kernel->function, FunctionAttribute::max_dynamic_shared_bytes,
                                   static_cast<int>(room)),
        action);
  return kernel;
}

}  // namespace warploom::runtime::cuda
