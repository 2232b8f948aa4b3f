#pragma once

#include "runtime/opencl/context.hpp"
#include "runtime/pooled_queue.hpp"

namespace warploom::runtime::opencl {

/// A cl_command_queue: the caller's, or with null one of its own that is made on first use.
class CommandQueue final : public PooledQueue {
 public:
  CommandQueue(std::string name, std::shared_ptr<Context> context, cl_command_queue queue);
  ~CommandQueue() override;

  Context& context() const { return *context_; }
  /// Whether `queue` is this one's, without making one to compare.
  bool drives(cl_command_queue queue) const { return queue_ == queue; }
  void* native() const override { return handle(); }

  std::shared_ptr<void> allocate_pinned(Index bytes) override;
  const Kernel& kernel(const KernelKey& key, FunctionRef<KernelSpec()> make_spec) override;

 private:
  class CommandList;

  cl_command_queue handle() const;
  cl_int enqueue(FunctionRef<cl_int(cl_command_queue)> command);
  cl_event enqueue_marker() noexcept;
  void limit_queue_length();

  void* allocate_memory(Index bytes) override;
  void free_memory(void* handle) noexcept override;
  int admit(void* handle, Index bytes, std::shared_ptr<void>& owner) override;

  void issue_upload(const Buffer& target, Index offset, const void* source, Index bytes) override;
  void issue_download(void* target, const Buffer& source, Index offset, Index bytes) override;
  void issue_copy(const Buffer& target, Index target_offset, const Buffer& source,
                  Index source_offset, Index bytes) override;
  void issue_clear(const Buffer& target, Index offset, Index bytes) override;
  void issue_launch(const CompiledKernel& kernel, const Launch& launch,
                    const Arguments& arguments) override;
  void check_block(const Kernel& kernel, const Launch& launch) override;

  Index compilations() const override { return context_->compilations(); }
  void finish() override;
  std::unique_ptr<Marker> record_marker() noexcept override;
  std::unique_ptr<Replay> make_graph(std::span<const Command> commands) override;

  const Loader& api_;
  std::shared_ptr<Context> context_;
  bool adopted_;
  bool out_of_order_ = false;
  mutable std::mutex making_queue_;
  mutable std::atomic<cl_command_queue> queue_;
  std::atomic<unsigned> submitted_{0};
  std::atomic<cl_event> length_marker_{nullptr};
};

}  // namespace warploom::runtime::opencl
