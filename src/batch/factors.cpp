#include "batch/factors.hpp"

#include <utility>

#include "array/access.hpp"
#include "core/shapes.hpp"

namespace warploom::batch {

Factors::Factors(Setting setting, Method method, Band band, bool retries)
    : setting_(std::move(setting)), method_(method), band_(std::move(band)), retries_(retries) {}

Program& Factors::program(std::optional<Program>& slot, Routine routine) {
  if (!slot) {
    slot = make_program(setting_.device, [&](const runtime::Capabilities& limits) {
      Request request = setting_.request(limits, routine, method_);
      request.retries = retries_;
      return plan_direct(request, band_);
    });
  }
  return *slot;
}

void Factors::bind_factors(Call& call) const {
  call.factors = factors_;
  call.factor_status = status_;
  call.job.factors_step = matrices_ > 1 ? 1 : 0;
}

Call Factors::call_for_each_matrix() const {
  Call call;
  call.job.items = matrices_;
  call.job.columns = 1;
  bind_factors(call);
  return call;
}

void Factors::factor(const Call& call, Index matrices) {
  runtime::Queue& queue = runtime::queue_of(setting_.device);
  Program& kernel = program(factor_, Routine::factor);
  reserve(queue, factors_,
          checked_bytes("factor", {matrices, kernel.stage().FACTOR_SIZE}, setting_.dtype));
  if (retries_) status_ = call.factor_status;
  reserve(queue, status_, matrices);
  matrices_ = matrices;
  Call each = call_for_each_matrix();
  each.job.retry = retries_;
  each.values = call.values;
  each.job.values_offset = call.job.values_offset;
  each.job.values_stride = call.job.values_stride;
  kernel.run(each);
}

void Factors::substitute(Call call) {
  bind_factors(call);
  call.job.retry = retries_;
  program(substitute_, Routine::substitute).run(call);
}

void Factors::release() {
  factors_.reset();
  status_.reset();
  if (factor_) factor_->release();
  if (substitute_) substitute_->release();
}

Array Factors::determinant(const Shape& shape) {
  array::View result =
      array::allocate_view(runtime::queue_of(setting_.device), shape, setting_.dtype);
  Call call = call_for_each_matrix();
  call.x = result.buffer;
  call.job.x.system = 1;
  program(determinant_, Routine::determinant).run(call);
  return array::adopt(std::move(result), setting_.device);
}

Array Factors::status(const Shape& shape) const {
  runtime::Queue& queue = runtime::queue_of(setting_.device);
  array::View result = array::allocate_view(queue, shape, DType::u8);
  if (matrices_ > 0) queue.copy(*result.buffer, 0, *status_, 0, matrices_);
  return array::adopt(std::move(result), setting_.device);
}

}  // namespace warploom::batch
