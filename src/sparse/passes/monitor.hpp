#pragma once

#include "sparse/passes/pass.hpp"
#include "sparse/pattern.hpp"
#include "sparse/peers.hpp"

namespace warploom::sparse {

struct Rows;

/// When a cycle ends.
struct Goal {
  double shrinkage = 0;  ///< of the norm that the method watches
  Index iterations = 0;  ///< before this cycle
  Index max_iterations = 0;
  Index patience = 0;  ///< the iterations that it may take to halve that norm
  int restart = 0;
};

/// How far a cycle has come.
struct Report {
  bool is_active = false;
  Index iterations = 0;
  double shrinkage = 1;  ///< so far
  bool has_met_goal = false;
  bool is_out_of_patience = false;
};

/// Runs the steps of an iteration, and keeps its scalars on the device. Once those say that the
/// cycle has ended, steps do nothing, so the result does not depend on how far the host ran ahead.
class Monitor {
 public:
  /// `table_size` counts the numbers that steps find in `Item::table`.
  Monitor(DType dtype, const Device& device, Index rows, Index table_size, Peers peers);

  /// Clears the scalars for a new cycle.
  void begin(const Goal& goal);
  /// Waits for the device.
  Report look() const;
  /// Lets steps run again, after the cycle has ended.
  void resume();

  /// `work` is the number of rows that an item stands for.
  void run(Pass pass, Index count, PassArguments arguments, Index work = 1);
  /// A step on each row of A x.
  void run(Pass pass, const Csr& a, const Array& x, PassArguments arguments);
  /// A step on each row of a product that has been computed.
  void run_on(Pass pass, const Array& product, PassArguments arguments);

  const runtime::Buffer& scalars() const { return *scalars_; }

 private:
  void visit(const PassInfo& info, const Rows& rows, std::span<const Bound> arguments, Index work);
  void visit_on_host(const PassInfo& info, const Rows& rows, std::span<const Bound> arguments,
                     Index work);
  void sum_over_peers_on_device(int count);

  DType dtype_;
  Device device_;
  runtime::Queue& queue_;
  Peers peers_;
  runtime::BufferPtr scalars_, table_, partials_, arrivals_;
};

}  // namespace warploom::sparse
