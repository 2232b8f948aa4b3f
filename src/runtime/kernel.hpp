#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/integer.hpp"
#include "runtime/buffer.hpp"

namespace warploom::runtime {

/// What to compile: the prelude, then the definitions, then `file` with its includes expanded.
/// An #include "path" is looked up in `generated`, then beside the including file, then among the
/// embedded files by full path; a guarded file is expanded once.
struct KernelSpec {
  using Entries = std::vector<std::pair<std::string, std::string>>;

  std::string file;        ///< embedded or generated: "gemm/kernels/repack.cl"
  std::string entry;       ///< the kernel's name
  Entries definitions;     ///< macros, by name
  Entries generated;       ///< text that is no file of the project, by the path that includes it
  bool fast_math = false;  ///< approximate division and square root, subnormals flushed
  bool contract = true;    ///< the compiler may fuse a multiplication and an addition

  KernelSpec& define(std::string name, std::string value) {
    definitions.emplace_back(std::move(name), std::move(value));
    return *this;
  }
  KernelSpec& define(std::string name, Index value) {
    return define(std::move(name), std::to_string(value));
  }
};

/// A kernel as a driver has loaded it.
struct CompiledKernel {
  virtual ~CompiledKernel() = default;

  int max_threads_per_block = 1;  ///< what this kernel can be launched with
  int registers = 0;              ///< for each thread; 0 if the device does not say
};

/// A kernel that may still be compiling. It stays valid for as long as the queue that gave it.
class Kernel {
 public:
  virtual ~Kernel() = default;

  virtual bool is_compiled() const = 0;
  /// Waits for it, which `Queue::launch` can avoid. Throws DeviceError if it does not compile.
  virtual const CompiledKernel& compiled() const = 0;
};

/// The shape of one launch. Only blocks[0] may pass 65535.
struct Launch {
  std::array<Index, 3> blocks{1, 1, 1};
  std::array<int, 3> threads{1, 1, 1};
  Index shared_bytes = 0;  ///< the size of WL_SHARED_BYTES; may pass 48 KiB on CUDA
  /// On sm_90 and later, lets the kernel start while the one before it ends. The kernel must call
  /// wl_await_previous() before it touches global memory.
  bool overlaps_previous = false;
  /// On sm_90 and later, the blocks of one cluster. It divides `blocks`.
  std::array<int, 3> cluster{1, 1, 1};
  /// For a persistent CUDA kernel of clusters: its units of work. `blocks` is then one cluster, and
  /// the launch gets `persistent_workers` of them along x, by how many the device holds at once.
  Index cluster_units = 0;
};

/// The fewest of `slots` workers that take `units` of work in no more rounds than all of them
/// would. The others would only draw power.
constexpr Index persistent_workers(Index units, Index slots) {
  return ceil_div(units, ceil_div(units, slots));
}

/// A kernel's arguments, in order.
class Arguments {
 public:
  struct Entry {
    int offset;
    int size;
  };

  Arguments() {
    bytes_.reserve(512);
    entries_.reserve(32);
    used_.reserve(16);
  }

  /// A pointer to the buffer's first byte. OpenCL has no other, so offsets are separate arguments.
  Arguments& add(const Buffer& buffer) {
    return uses(buffer).append(&buffer.handle, sizeof(void*));
  }

  /// Names a buffer whose address is inside another argument, so that a recording keeps it.
  Arguments& uses(const Buffer& buffer) {
    if (buffer.allocation != nullptr) used_.push_back(buffer.allocation);
    return *this;
  }

  /// A number or a plain struct, whose size must be that of the kernel's parameter.
  template <class T>
    requires(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_same_v<T, bool>)
  Arguments& add(const T& value) {
    return append(&value, sizeof(T));
  }

  Arguments& add_bytes(const void* data, std::size_t size) { return append(data, size); }

  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<Allocation*>& used() const { return used_; }
  const void* data(const Entry& entry) const { return bytes_.data() + entry.offset; }

 private:
  Arguments& append(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    entries_.push_back({static_cast<int>(bytes_.size()), static_cast<int>(size)});
    bytes_.insert(bytes_.end(), first, first + size);
    return *this;
  }

  std::vector<std::byte> bytes_;
  std::vector<Entry> entries_;
  std::vector<Allocation*> used_;
};

}  // namespace warploom::runtime
