#pragma once

#include <atomic>

#include "runtime/capabilities.hpp"
#include "runtime/cuda/driver.hpp"
#include "runtime/kernel_cache.hpp"

namespace warploom::runtime::cuda {

struct DeviceKernel : CompiledKernel {
  void* function = nullptr;
  std::string name;
  /// Its spec defines WL_COOPERATIVE: the blocks wait for each other, so the driver starts them all
  /// at once. It refuses a grid that the device cannot hold.
  bool is_cooperative = false;
};

/// One GPU's primary context, which it shares with the CUDA runtime, and the kernels loaded in it.
/// The context is made on first use, so listing devices takes no memory on them.
class Context final : public KernelCache {
 public:
  /// Makes the context current on this thread, and restores the caller's afterwards. It is enough
  /// for calls that any capture allows, such as a launch.
  class Current {
   public:
    explicit Current(Context& context);
    Current(const Current&) = delete;
    ~Current();

   private:
    bool pushed_ = false;
  };

  /// The same, and no call in the scope disturbs another library's capture.
  class Scope {
   public:
    explicit Scope(Context& context) : current_(context) {}

   private:
    Current current_;
    RelaxedCapture relaxed_;
  };

  explicit Context(int ordinal);

  int ordinal() const { return ordinal_; }
  const std::string& name() const { return name_; }
  const Capabilities& capabilities() const { return capabilities_; }
  /// The CUcontext. Throws DeviceError in a forked child.
  void* handle();

 private:
  std::string toolchain(const KernelSpec& spec) override;
  std::unique_ptr<CompiledKernel> compile(const KernelSpec& spec, const std::string& source,
                                          std::string* binary) override;
  std::unique_ptr<CompiledKernel> load(const KernelSpec& spec, const std::string& binary) override;
  std::unique_ptr<CompiledKernel> load_module(const KernelSpec& spec, const std::string& binary);

  int ordinal_;
  int device_ = 0;
  std::string name_;
  Capabilities capabilities_;
  std::atomic<void*> handle_{nullptr};
};

}  // namespace warploom::runtime::cuda
