#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

#include "core/bounded_cache.hpp"
#include "runtime/capture.hpp"
#include "runtime/pool.hpp"
#include "runtime/queue.hpp"
#include "runtime/support/fork.hpp"

namespace warploom::runtime {

/// What the back ends' queues share: memory (pooled_queue.cpp), and the way that a command takes to
/// the driver, through the backlog and into any capture (commands.cpp). Make one with `make_queue`.
/// A derived destructor calls `close`.
class PooledQueue : public Queue,
                    private Allocator,
                    public std::enable_shared_from_this<PooledQueue> {
 public:
  const std::string& name() const final { return name_; }
  const Capabilities& capabilities() const final { return capabilities_; }
  DeviceCounters counters() const final;
  BufferPtr allocate(Index bytes) final;
  BufferPtr borrow(void* handle, Index bytes, std::shared_ptr<void> owner) final;
  BufferPtr table(const KernelKey& key, FunctionRef<std::vector<std::byte>()> make) final;
  void release_memory() final;

  void upload(const Buffer& target, Index offset, const void* source, Index bytes) final;
  void download(void* target, const Buffer& source, Index offset, Index bytes) final;
  void copy(const Buffer& target, Index target_offset, const Buffer& source, Index source_offset,
            Index bytes) final;
  void clear(const Buffer& target, Index offset, Index bytes) final;
  void launch(const Kernel& kernel, const Launch& launch, const Arguments& arguments) final;
  void count_launch() final;

  void flush(const Buffer& buffer) final;
  std::unique_ptr<Marker> mark() final;
  void synchronize() final;
  Capture* capture() final;
  std::unique_ptr<Replay> make_replay(std::unique_ptr<Capture> recording) final;

  template <class Derived, class... Args>
  static std::shared_ptr<Derived> make_queue(Args&&... args) {
    auto queue = std::make_shared<Derived>(std::forward<Args>(args)...);
    enlist(queue);
    return queue;
  }

 protected:
  PooledQueue(std::string name, Capabilities capabilities);

  // A back end's memory.
  /// Null if the device has no room.
  virtual void* allocate_memory(Index bytes) = 0;
  virtual void free_memory(void* handle) noexcept = 0;
  /// Throws ValueError unless a user's memory suits this queue. Returns its alignment, and may
  /// replace `owner` by one that holds more.
  virtual int admit(void* handle, Index bytes, std::shared_ptr<void>& owner) = 0;

  // Its commands, which are never empty.
  virtual void issue_upload(const Buffer& target, Index offset, const void* source,
                            Index bytes) = 0;
  virtual void issue_download(void* target, const Buffer& source, Index offset, Index bytes) = 0;
  virtual void issue_copy(const Buffer& target, Index target_offset, const Buffer& source,
                          Index source_offset, Index bytes) = 0;
  virtual void issue_clear(const Buffer& target, Index offset, Index bytes) = 0;
  virtual void issue_launch(const CompiledKernel& kernel, const Launch& launch,
                            const Arguments& arguments) = 0;

  /// Throws BlockTooLarge if the kernel cannot be launched so. It may wait for the kernel.
  virtual void check_block(const Kernel& /*kernel*/, const Launch& /*launch*/) {}

  virtual Index compilations() const = 0;
  /// Waits for all issued work.
  virtual void finish() = 0;
  /// A marker behind all issued work; null if there is none to wait for.
  virtual std::unique_ptr<Marker> record_marker() noexcept = 0;

  /// A faster way to repeat the commands, which outlive it; null if there is none.
  virtual std::unique_ptr<Replay> make_graph(std::span<const Command> /*commands*/) { return {}; }
  // What only CUDA has.
  /// Another library's capture that this thread's commands would go into; null if there is none.
  virtual Capture* foreign_capture() { return nullptr; }
  /// Whether there is one, even if it has failed.
  virtual bool is_being_captured() noexcept { return false; }
  /// Issues a command past such a capture, and waits for it.
  virtual void issue_beside_capture(FunctionRef<void()> issue) { issue(); }
  /// Lets go of memory that other libraries have finished with. With `waits`, also of that whose
  /// loan has ended but which the borrower's stream may still be using.
  virtual void reclaim_from_others(bool /*waits*/) {}
  /// Gives the driver those ended loans that nothing else holds. It waits for their last use.
  virtual void free_abandoned_loans() {}

  /// Keeps `owner` until the work queued so far has finished.
  void hold_until_finished(std::shared_ptr<void> owner) noexcept;
  /// Lets go of whatever finished work was holding.
  void retire_finished() noexcept;
  void flush_backlog();
  void close() noexcept;

  /// Empties every queue's pool, since different queues and back ends can share one memory.
  static void release_all_pools();
  static int alignment_of(const void* address);

 private:
  struct PooledAllocation;
  struct PooledBuffer;
  struct BorrowedBuffer;
  struct TableUse;
  class RecordedWork;
  struct Held {
    std::unique_ptr<Marker> marker;
    std::vector<std::shared_ptr<void>> owners;
  };

  /// A table's memory does not hold the queue that holds it; a `TableUse` holds both.
  using Tables = BoundedCache<std::string, std::shared_ptr<PooledAllocation>,
                              std::hash<std::string>, ForkSafeMutex>;

  static void enlist(const std::shared_ptr<PooledQueue>& queue);

  void* allocate_block(Index bytes) final { return allocate_memory(bytes); }
  void free_block(void* handle) noexcept final;
  std::shared_ptr<Allocation> take_from_pool(Index bytes, bool may_reuse);
  std::shared_ptr<PooledAllocation> upload_table(const std::vector<std::byte>& contents);
  void drop_tables();
  /// Whether the driver has all the work that was queued, so that a marker would follow it.
  bool is_markable() noexcept { return backlog_.empty() && !is_being_captured(); }
  void mark_held(std::vector<std::shared_ptr<void>>& finished) noexcept;

  /// As `capture`, but also inside an OutsideCapture.
  Capture* capture_in_progress();
  /// `issue` runs the command now. `keep` gives it as a Command, for later; an empty one if it
  /// cannot be kept.
  void submit(const Kernel* kernel, std::span<Allocation* const> used, FunctionRef<void()> issue,
              FunctionRef<Command()> keep);
  void submit_in_foreign(Capture& capture, std::span<Allocation* const> used,
                         FunctionRef<void()> issue);
  void await_borrowers(std::span<Allocation* const> used);

  std::string name_;
  Capabilities capabilities_;
  int fork_depth_;
  Pool pool_;
  Backlog backlog_;
  Tables small_tables_{64}, large_tables_{4};
  std::atomic<Index> launches_{0};
  std::mutex held_mutex_;
  std::deque<Held> held_;
  std::vector<std::shared_ptr<void>> unmarked_;  ///< held, until a marker can be recorded
  std::atomic<bool> holds_any_{false};
  bool is_closed_ = false;
};

/// Throws DeviceError if a driver that was started at fork depth `depth` is used in a child.
void require_same_process(std::string_view device, int depth);

}  // namespace warploom::runtime
