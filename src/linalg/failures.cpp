#include "linalg/failures.hpp"

#include <complex>
#include <limits>

#include "array/access.hpp"
#include "core/dtypes.hpp"
#include "linalg/scaling.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/host_pass.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::linalg {
namespace {

Scalar not_a_number(DType dtype) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  return is_complex(dtype) ? Scalar(std::complex(nan, nan)) : Scalar(nan);
}

void fill_failed_on_cpu(runtime::Queue& queue, const array::View& x, const array::View& status) {
  const auto size = static_cast<Index>(item_size(x.dtype));
  for (Index member = 0; member < x.shape[0]; ++member) {
    if (status.host_data<std::int32_t>()[member * status.strides[0]] == 0) continue;
    for (Index i = 0; i < x.shape[1]; ++i) {
      for (Index j = 0; j < x.shape[2]; ++j) {
        const Index offset = member * x.strides[0] + i * x.strides[1] + j * x.strides[2];
        store_scalar(not_a_number(x.dtype), x.dtype, x.host_data<std::byte>() + offset * size);
      }
    }
  }
  queue.count_launch();
}

void launch_fill(runtime::Queue& queue, int threads, const array::View& x,
                 const array::View& status) {
  runtime::KernelSpec spec{.file = "linalg/kernels/failures.cl", .entry = "fill_failed"};
  spec.define("DTYPE", static_cast<Index>(x.dtype)).define("THREADS", threads);
  const Index parts = ceil_div(x.shape[1] * x.shape[2], Index{1024} * threads);
  runtime::Arguments arguments;
  arguments.add(*x.buffer).add(x.offset).add(x.strides[0]).add(x.strides[1]).add(x.strides[2]);
  arguments.add(x.shape[1]).add(x.shape[2]);
  arguments.add(*status.buffer).add(status.offset).add(status.strides[0]).add(parts);
  queue.launch(queue.kernel(spec),
               {.blocks = {x.shape[0] * parts, 1, 1}, .threads = {threads, 1, 1}}, arguments);
}

}  // namespace

Array unless_failed(Array x, const Array& status) {
  const Scalar filling = not_a_number(x.dtype());
  const Array has_failed = for_each_member(status, x) != 0;
  return where(has_failed, filling, std::move(x));
}

Array status_where(Array has_failed, Status failure) {
  return astype(std::move(has_failed), DType::i32) * static_cast<int>(failure);
}

Array with_failures_filled(Array x, const Array& status) {
  runtime::Queue& queue = runtime::queue_of(x.device());
  const array::View target = array::write(x), outcomes = array::read(status);
  if (queue.is_cpu()) {
    runtime::run_host_pass(queue, &fill_failed_on_cpu, target, outcomes);
  } else {
    runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
      launch_fill(queue, runtime::block_threads(device), target, outcomes);
    });
  }
  return x;
}

}  // namespace warploom::linalg
