// Divide and conquer on the CPU, from the kernel's own source.

#include "linalg/blocked/host/merge.hpp"

#include <atomic>
#include <limits>

#include "linalg/methods.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/cpu/prelude.hpp"

namespace warploom::linalg::blocked::host {
namespace {

using runtime::cpu::dialect::copysign, runtime::cpu::dialect::fabs, runtime::cpu::dialect::fmax,
    runtime::cpu::dialect::sqrt;

template <class real>
struct MergeTasks {
  static constexpr real EPSILON = std::numeric_limits<real>::epsilon();
  static constexpr int FAILURE = static_cast<int>(Status::unconverged);

#include "linalg/blocked/kernels/merge.h"

  void run(const MergePhase& phase, Index begin, Index end) {
    const auto strides = [](const MatrixView& x) {
      return Strided{0, 0, x.row_stride, x.column_stride};
    };
    const auto first = [](const MatrixView& x) { return x.is_empty() ? nullptr : x.at<real>(0); };
    int status = 0;
    Merge merge{.diagonal = phase.band.at<real>(0),
                .beside = phase.band.at<real>(0, 1),
                .reals = first(phase.reals),
                .integers = phase.integers.at<int>(0),
                .status = &status,
                .vectors = first(phase.vectors),
                .mixing = first(phase.mixing),
                .product = first(phase.product),
                .vectors_at = strides(phase.vectors),
                .mixing_at = strides(phase.mixing),
                .product_at = strides(phase.product),
                .pitch = phase.job.order};
    runtime::InterruptPacer pacer;
    for (Index task = begin; task < end; ++task) {
      run_task(&merge, &phase.job, static_cast<int>(task));
      pacer.advance(phase.job.part);
    }
    if (status != 0 || phase.job.phase == START)
      std::atomic_ref(*phase.status.at<int>(0)).store(status, std::memory_order_relaxed);
  }
};

}  // namespace

void run_merge_phase(const Batch& batch, const MergePhase& phase) {
  const auto run_tasks = [&](Index begin, Index end) {
    if (batch.dtype == DType::f32) return MergeTasks<float>().run(phase, begin, end);
    MergeTasks<double>().run(phase, begin, end);
  };
  runtime::parallel_for(phase.job.tasks, ceil_div(8192, phase.job.part), run_tasks);
}

}  // namespace warploom::linalg::blocked::host
