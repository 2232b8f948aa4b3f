#include <algorithm>
#include <bit>

#include "array/access.hpp"
#include "sparse/krylov/krylov.hpp"
#include "sparse/krylov/resident_cg.hpp"

namespace warploom::sparse {
namespace {

class ConjugateGradients final : public Krylov {
 public:
  ConjugateGradients(const System& on, const Inverse& with, const Iterate& of)
      : Krylov(on, with, of), p_(vector()), q_(vector()), resident_(resident_plan_for(on, with)) {}

 private:
  // q holds the preconditioned residual until the product overwrites it.
  void direct() {
    monitor.run(Pass::cg_direct, n,
                {is_diagonal, !inverse.is_uniform(), diagonal_or(q_), iterate.r, p_, iterate.x});
  }
  void update() {
    monitor.run(Pass::cg_update, n,
                {is_diagonal, !inverse.is_uniform(), diagonal_or(q_), has_weights, weights(), q_,
                 iterate.r});
  }

  void begin() override {
    clear({&p_, &q_});
    update();
  }

  void step(Index /*number*/) override {
    if (!is_diagonal) {
      inverse.apply(monitor, iterate.r, q_);
      monitor.run(Pass::cg_measure, n, {iterate.r, q_});
    }
    direct();
    system.run(monitor, Pass::cg_product, p_, {p_, q_});
    update();
  }

  void end() override {
    monitor.resume();
    direct();
  }

  bool ends_at_once() const override { return resident_.has_value(); }

  void steps(Index first, Index count) override {
    if (!resident_) return Krylov::steps(first, count);
    runtime::Queue& queue = runtime::queue_of(system.device);
    const ResidentPlan& plan = *resident_;
    const auto size = static_cast<Index>(item_size(system.dtype));
    const runtime::BufferPtr published = queue.allocate(4 * plan.blocks * plan.threads * size);
    const runtime::BufferPtr partials = queue.allocate(4 * plan.blocks * size);
    const runtime::BufferPtr arrivals = queue.allocate(sizeof(std::uint32_t));
    queue.clear(*arrivals, 0, sizeof(std::uint32_t));
    const array::View x = array::write(iterate.x), r = array::write(iterate.r),
                      p = array::write(p_);
    const Csr& a = *system.matrix;
    runtime::Arguments arguments;
    arguments.add(n).add(static_cast<int>(count));
    for (const Array* input : {&a.starts(), &a.columns(), &a.values, inverse.diagonal()}) {
      arguments.add(*array::read(*input).buffer);
    }
    arguments.add(int{has_weights}).add(*array::read(weights()).buffer);
    arguments.add(*x.buffer).add(*r.buffer).add(*p.buffer).add(*published);
    arguments.add(monitor.scalars()).add(*partials).add(*arrivals);
    queue.launch(queue.kernel(resident_cg_spec(queue.capabilities(), system.dtype, plan)),
                 {.blocks = {plan.blocks, 1, 1},
                  .threads = {plan.threads, 1, 1},
                  .shared_bytes = plan.shared_bytes},
                 arguments);
  }

  Array p_, q_;
  std::optional<ResidentPlan> resident_;
};

}  // namespace

std::optional<ResidentPlan> plan_resident_cg(const runtime::Capabilities& device, DType dtype,
                                             Index rows, Index longest_row) {
  if (device.backend != Backend::cuda || rows == 0 || longest_row > 32) return {};
  const auto threads = static_cast<Index>(
      std::bit_ceil<std::uint64_t>(std::max<Index>(ceil_div(rows, device.compute_units), 256)));
  const Index width = std::max<Index>(longest_row, 1);
  const Index bytes = threads * width * static_cast<Index>(item_size(dtype) + sizeof(std::int32_t));
  // The sums take some shared memory too.
  if (threads > device.max_threads_per_block || bytes + 2048 > device.shared_bytes_per_block)
    return {};
  return ResidentPlan{static_cast<int>(threads), static_cast<int>(width), ceil_div(rows, threads),
                      bytes};
}

std::optional<ResidentPlan> resident_plan_for(const System& system, const Inverse& inverse) {
  if (inverse.diagonal() == nullptr || system.is_function) return {};
  return plan_resident_cg(runtime::queue_of(system.device).capabilities(), system.dtype,
                          system.rows, system.matrix->pattern->tiling().longest_row);
}

runtime::KernelSpec resident_cg_spec(const runtime::Capabilities& device, DType dtype,
                                     const ResidentPlan& plan) {
  return sparse_spec(device, "krylov/resident_cg.cu", "resident_cg", dtype, plan.threads)
      .define("WIDTH", plan.width)
      .define("WARPS_OF_BLOCKS", ceil_div(device.compute_units, 32))
      .define("WL_COOPERATIVE", 1);
}

KrylovPtr make_cg(const System& system, const Inverse& inverse, const Iterate& iterate) {
  return std::make_unique<ConjugateGradients>(system, inverse, iterate);
}

}  // namespace warploom::sparse
