#include "sparse/passes/monitor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "array/access.hpp"
#include "array/algorithms/operands.hpp"
#include "core/dtypes.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "sparse/products/sweep.hpp"

namespace warploom::sparse {
namespace {

// Room for `Scalars` in any dtype.
constexpr Index scalars_bytes = 512;
// The rows that the CPU multiplies at once, and then visits while they are in its cache.
constexpr Index host_chunk = 1024;

template <class real>
struct InPrecision {
#include "sparse/kernels/control.h"

  static void begin(runtime::Queue& queue, const runtime::Buffer& scalars, const Goal& goal) {
    const auto narrow = [](Index count) { return static_cast<int>(count); };
    const Control control{.active = 1,
                          .iterations = narrow(goal.iterations),
                          .max_iterations = narrow(goal.max_iterations),
                          .patience = narrow(goal.patience),
                          .mark_iteration = narrow(goal.iterations),
                          .restart = goal.restart,
                          .factor = static_cast<real>(goal.shrinkage * goal.shrinkage)};
    std::array<std::byte, scalars_bytes> bytes{};
    std::memcpy(bytes.data(), &control, sizeof control);
    queue.upload(scalars, 0, bytes.data(), scalars_bytes);
  }

  static Report look(runtime::Queue& queue, const runtime::Buffer& scalars) {
    Control control{};
    queue.download(&control, scalars, 0, sizeof control);
    return {control.active != 0, control.iterations,
            std::sqrt(static_cast<double>(control.estimate) / control.first),
            control.estimate <= control.goal,
            control.iterations - control.mark_iteration >= control.patience};
  }
};

}  // namespace

Monitor::Monitor(DType dtype, const Device& device, Index rows, Index table_size, Peers peers)
    : dtype_(dtype), device_(device), queue_(runtime::queue_of(device)), peers_(std::move(peers)) {
  const auto size = static_cast<Index>(item_size(dtype));
  scalars_ = queue_.allocate(scalars_bytes);
  table_ = queue_.allocate(table_size * size);
  partials_ =
      queue_.allocate(most_sweep_blocks(queue_.capabilities(), rows) * WL_GMRES_GROUP * size);
  arrivals_ = queue_.allocate(sizeof(std::uint32_t));
  queue_.clear(*arrivals_, 0, sizeof(std::uint32_t));
}

void Monitor::begin(const Goal& goal) {
  (needs_f64(dtype_) ? InPrecision<double>::begin : InPrecision<float>::begin)(queue_, *scalars_,
                                                                               goal);
}

Report Monitor::look() const {
  return (needs_f64(dtype_) ? InPrecision<double>::look : InPrecision<float>::look)(queue_,
                                                                                    *scalars_);
}

void Monitor::resume() {
  const int active = 1;
  queue_.upload(*scalars_, 0, &active, sizeof active);
}

void Monitor::run(Pass pass, Index count, PassArguments arguments, Index work) {
  const PassInfo& info = pass_info(pass, dtype_);
  visit(info, {count, dtype_}, bind(info, arguments), work);
}

void Monitor::run(Pass pass, const Csr& a, const Array& x, PassArguments arguments) {
  const PassInfo& info = pass_info(pass, dtype_);
  const std::vector<Bound> bound = bind(info, arguments);
  visit(info, {a.rows(), dtype_, &a.pattern->tiling(), array::read(a.values), array::read(x)},
        bound, 1);
}

void Monitor::run_on(Pass pass, const Array& product, PassArguments arguments) {
  const PassInfo& info = pass_info(pass, dtype_);
  const std::vector<Bound> bound = bind(info, arguments);
  visit(info,
        {.count = product.size(), .dtype = dtype_, .x = array::algorithms::read_dense(product)},
        bound, 1);
}

void Monitor::visit(const PassInfo& info, const Rows& rows, std::span<const Bound> arguments,
                    Index work) {
  if (rows.count == 0 && info.sums == 0) return;
  if (queue_.is_cpu()) return visit_on_host(info, rows, arguments, work);
  int gathers = 0, finishes = int{!peers_.exist()};
  runtime::KernelKey key("step");
  key.add(info.pass);
  const auto header = [&] { return pass_header(info); };
  const auto add = [&](runtime::Arguments& to) {
    to.add(*scalars_).add(*table_).add(*partials_).add(*arrivals_).add(gathers).add(finishes);
    add_arguments(to, info, arguments);
  };
  const Visitor visitor{key, header, add, true, info.sums};
  const SweepShape shape = launch_sweep(queue_, rows, visitor);
  if (info.sums == 0) return;
  if (!shape.has_gathered) {
    gathers = static_cast<int>(shape.blocks);
    launch_sweep(queue_, rows, visitor, false);
  }
  if (finishes != 0) return;
  sum_over_peers_on_device(info.sums);
  gathers = finishes = 1;
  launch_sweep(queue_, rows, visitor, false);
}

// The totals stand at the start of the partial sums.
void Monitor::sum_over_peers_on_device(int count) {
  const auto size = static_cast<Index>(item_size(dtype_));
  std::vector<std::byte> bytes(count * size);
  queue_.download(bytes.data(), *partials_, 0, count * size);
  std::vector<std::complex<double>> sums(count);
  for (int k = 0; k < count; ++k) sums[k] = load_scalar(&bytes[k * size], dtype_).complex();
  peers_.sum(sums);
  for (int k = 0; k < count; ++k) store_scalar(sums[k], dtype_, &bytes[k * size]);
  queue_.upload(*partials_, 0, bytes.data(), count * size);
}

void Monitor::visit_on_host(const PassInfo& info, const Rows& rows,
                            std::span<const Bound> arguments, Index work) {
  if (*static_cast<const int*>(scalars_->handle) == 0) return;
  const auto size = static_cast<Index>(item_size(dtype_));
  const Index chunk = ceil_div(host_chunk, work), chunks = ceil_div(rows.count, chunk);
  std::vector<std::complex<double>> partials(std::max<Index>(chunks, 1) * info.sums);
  const HostItems common{
      .arguments = arguments, .scalars = scalars_->handle, .table = table_->handle};
  runtime::check_interrupt();
  runtime::parallel_for(chunks, 8, [&](Index begin, Index end) {
    alignas(64) std::byte products[host_chunk * sizeof(std::complex<double>)];
    for (Index k = begin; k < end; ++k) {
      HostItems items = common;
      items.begin = k * chunk;
      items.end = std::min(items.begin + chunk, rows.count);
      items.sums = partials.data() + k * info.sums;
      if (rows.matrix != nullptr) {
        multiply_on_host(rows, items.begin, items.end, products);
        items.products = products;
      } else if (rows.x.buffer) {
        items.products = rows.x.host_data<std::byte>() + items.begin * size;
      }
      info.run_on_host(items);
    }
  });
  queue_.count_launch();
  if (info.sums == 0) return;
  for (Index at = info.sums; at < std::ssize(partials); ++at)
    partials[at % info.sums] += partials[at];
  partials.resize(info.sums);
  peers_.sum(partials);
  HostItems totals = common;
  totals.sums = partials.data();
  info.finish_on_host(totals);
}

}  // namespace warploom::sparse
