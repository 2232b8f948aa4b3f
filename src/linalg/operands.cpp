#include "linalg/operands.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "array/operations/promotion.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "linalg/methods.hpp"
#include "runtime/queue.hpp"
#include "warploom/creation.hpp"
#include "warploom/linalg.hpp"

namespace warploom::linalg {
namespace {

// More statuses than this are reduced on the device before any is fetched.
constexpr Index most_statuses_fetched = 16384;

Shape batch_of(std::string_view operation, const Array& x) {
  require_matrices(operation, x);
  return {x.shape().begin(), x.shape().end() - 2};
}

Shape with_member(Shape batch, const Shape& member) {
  batch.insert(batch.end(), member.begin(), member.end());
  return batch;
}

Shape last_two(const Array& x) { return {x.shape().end() - 2, x.shape().end()}; }

Array in_shape(Array x, const Shape& shape) {
  return x.shape() == shape ? std::move(x) : reshape(std::move(x), shape);
}

Array over_batch(const Array& x, const Shape& batch) {
  const Shape shape = with_member(batch, last_two(x));
  return shape == x.shape() ? x : broadcast_to(x, shape);
}

std::string_view fault_of(Status status) {
  switch (status) {
    case Status::not_finite: return "has an element that is NaN or infinite";
    case Status::singular: return "is singular";
    case Status::indefinite: return "is not positive definite";
    default: return "did not converge";
  }
}

Shape common_batch(std::string_view operation, const Array& a, const Array& b) {
  runtime::require_same_device(operation, a.device(), b.device());
  const Shape batch = batch_of(operation, a);
  if (b.ndim() == 0 || b.shape()[std::max(b.ndim() - 2, 0)] != a.shape()[a.ndim() - 2]) {
    fail(
        "{}: a of shape {} needs b of shape ({},) or (..., {}, k), but b has shape {}; give a "
        "batch "
        "of vectors a last axis of 1",
        operation, format_shape(a.shape()), last_two(a)[0], last_two(a)[0],
        format_shape(b.shape()));
  }
  return b.ndim() <= 2 ? batch : broadcast_together(operation, batch, batch_of(operation, b));
}

}  // namespace

DType working_dtype(DType dtype, const Device& device) {
  return is_floating(dtype) ? compute_dtype(dtype) : default_floating_dtype(device);
}

Array in_dtype(Array x, DType dtype) {
  return x.dtype() == dtype ? std::move(x) : astype(std::move(x), dtype);
}

double epsilon_of(DType dtype) { return needs_f64(dtype) ? 0x1p-52 : 0x1p-23; }

Array adjoint(const Array& x) { return matrix_transpose(is_complex(x.dtype()) ? conj(x) : x); }

void require_matrices(std::string_view operation, const Array& x) {
  if (x.ndim() >= 2) return;
  fail("{}: needs matrices along the last two axes, but the shape is {}", operation,
       format_shape(x.shape()));
}

void require_square(std::string_view operation, const Array& x) {
  require_matrices(operation, x);
  if (x.shape().back() == x.shape()[x.ndim() - 2]) return;
  fail("{}: needs square matrices, but the shape is {}", operation, format_shape(x.shape()));
}

Stack::Stack(std::string_view operation, const Array& x, DType dtype)
    : operation_(operation),
      batch_(batch_of(operation, x)),
      matrices_(in_shape(in_dtype(x, working_dtype(dtype, x.device())),
                         with_member({element_count(batch_)}, last_two(x)))) {}

Stack Stack::square(std::string_view operation, const Array& x) {
  require_square(operation, x);
  return {operation, x};
}

Array Stack::unstacked(Array result) const {
  if (batch_.size() == 1) return result;
  const Shape member(result.shape().begin() + 1, result.shape().end());
  return reshape(std::move(result), with_member(batch_, member));
}

Array Stack::zeros(const Shape& member, DType dtype) const {
  return warploom::zeros(with_member(batch_, member), dtype, matrices_.device());
}

Array Stack::identities(Index rows, Index columns) const {
  return copy(over_batch(eye(rows, columns, dtype(), matrices_.device()), batch_));
}

void Stack::check(bool is_wanted, const Array& status) const {
  if (!is_wanted) return;
  if (runtime::queue_of(status.device()).capture() != nullptr) {
    fail("{}: the check must wait for the result, which a recording cannot; pass check=False",
         operation_);
  }
  if (status.size() > most_statuses_fetched && max(status).item<std::int32_t>() == 0) return;
  const std::vector<std::int32_t> outcomes = status.to_vector<std::int32_t>();
  const auto has_failed = [](std::int32_t outcome) { return outcome != 0; };
  const auto first = std::ranges::find_if(outcomes, has_failed);
  if (first == outcomes.end()) return;
  const std::string_view fault = fault_of(static_cast<Status>(*first));
  if (batch_.empty()) throw LinAlgError(fmt::format("{}: the matrix {}", operation_, fault), {});
  std::vector<std::int64_t> index(batch_.size());
  Index rest = first - outcomes.begin();
  for (std::size_t axis = batch_.size(); axis-- > 0; rest /= batch_[axis]) {
    index[axis] = rest % batch_[axis];
  }
  throw LinAlgError(
      fmt::format("{}: matrix [{}] {}; {} of {} failed, and with check=False those alone are NaN",
                  operation_, fmt::join(index, ", "), fault,
                  std::ranges::count_if(outcomes, has_failed), outcomes.size()),
      index);
}

Equations::Equations(std::string_view operation, const Array& a, const Array& b)
    : batch_(common_batch(operation, a, b)),
      a_(operation, element_count(batch_of(operation, a)) == 1 ? a : over_batch(a, batch_),
         array::promote(a.dtype(), b.dtype(), a.device())),
      is_vector_(b.ndim() == 1),
      columns_(is_vector_ ? 1 : b.shape().back()),
      b_(in_dtype(is_vector_ ? expand_dims(b, 1) : b, a_.dtype())) {
  const Index count = element_count(batch_);
  b_ = in_shape(over_batch(b_, batch_), {count, a_.rows(), columns_});
  if (a_.count() != count) {
    b_ = reshape(permute_dims(b_, {1, 0, 2}), {1, a_.rows(), count * columns_});
  }
}

Array Equations::unstacked(Array result) const {
  const Index count = element_count(batch_), rows = result.shape()[1];
  if (a_.count() != count) {
    result = copy(permute_dims(reshape(std::move(result), {rows, count, columns_}), {1, 0, 2}));
  }
  return in_shape(std::move(result), with_member(batch_, {rows, columns_}));
}

Array Equations::solution(Array result) const {
  Array x = unstacked(std::move(result));
  return is_vector_ ? squeeze(x, -1) : x;
}

}  // namespace warploom::linalg
