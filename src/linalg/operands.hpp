#pragma once

#include <string_view>

#include "core/integer.hpp"
#include "warploom/array.hpp"

// From the arguments of a public function to the operands of methods.hpp, and back.

namespace warploom::linalg {

/// f32, f64, c64 or c128.
DType working_dtype(DType dtype, const Device& device);
Array in_dtype(Array x, DType dtype);
double epsilon_of(DType dtype);

/// The conjugate transpose.
Array adjoint(const Array& x);

/// Throw ValueError unless x has two axes or more, and unless the last two are alike.
void require_matrices(std::string_view operation, const Array& x);
void require_square(std::string_view operation, const Array& x);

/// A function's matrices as (count, rows, columns), in their working dtype.
class Stack {
 public:
  Stack(std::string_view operation, const Array& x) : Stack(operation, x, x.dtype()) {}
  Stack(std::string_view operation, const Array& x, DType dtype);
  static Stack square(std::string_view operation, const Array& x);

  const Array& matrices() const { return matrices_; }
  const Shape& batch() const { return batch_; }
  Index count() const { return matrices_.shape()[0]; }
  Index rows() const { return matrices_.shape()[1]; }
  Index columns() const { return matrices_.shape()[2]; }
  DType dtype() const { return matrices_.dtype(); }
  bool is_empty() const { return matrices_.size() == 0; }

  /// A result (count, ...), with the batch's axes for its first.
  Array unstacked(Array result) const;
  /// Results for matrices without elements.
  Array zeros(const Shape& member, DType dtype) const;
  Array identities(Index rows, Index columns) const;

  /// If it is wanted, waits for `status`, and throws LinAlgError for the first member that failed.
  void check(bool is_wanted, const Array& status) const;

 private:
  std::string_view operation_;
  Shape batch_;
  Array matrices_;
};

/// The equations a x = b. Where `a` is one matrix, the batch of `b` becomes more columns, so that
/// `a` is factored once. Otherwise both have the batch that they broadcast to.
class Equations {
 public:
  Equations(std::string_view operation, const Array& a, const Array& b);

  const Stack& a() const { return a_; }
  /// (count, rows, columns).
  const Array& b() const { return b_; }
  bool is_empty() const { return a_.is_empty() || b_.size() == 0; }

  /// A result (count, any rows, columns), with the batch's axes and b's own columns.
  Array unstacked(Array result) const;
  /// The same, without the last axis if `b` was a vector.
  Array solution(Array result) const;

 private:
  Shape batch_;
  Stack a_;
  bool is_vector_;
  Index columns_;
  Array b_;
};

}  // namespace warploom::linalg
