#pragma once

#include <vector>

#include "array/view.hpp"
#include "blas/matrix_view.hpp"
#include "runtime/queue.hpp"
#include "warploom/array.hpp"

// The terms in which the blocked methods are written, on every device: views of a batch of
// matrices, and the few level-3 operations on them.

namespace warploom::linalg::blocked {

using blas::MatrixView;

/// What the matrices of one call share.
struct Batch {
  runtime::Queue* queue = nullptr;
  DType dtype = DType::f32;
  Index count = 1;
  /// A member's bits must not depend on `count`. The batch strides are then multiples of 16 bytes.
  bool invariant = false;

  bool on_cpu() const { return queue->is_cpu(); }
  /// The count for any choice that changes how results round.
  Index planned_count() const { return invariant ? 64 : count; }
  Batch with_dtype(DType other) const;
  Batch with_count(Index other) const;
};

/// That of an array (count, rows, columns).
Batch batch_of(const Array& a);

/// Row-major matrices in pooled memory, not set. Their rows are aligned for the products.
struct Workspace : MatrixView {
  Workspace(const Batch& batch, Index height, Index width);

  runtime::BufferPtr memory;
};

/// The same as an array (count, rows, columns).
Array new_matrices(const Batch& batch, const Device& device, Index rows, Index columns);
/// Such an array with the values of `a`.
Array working_copy(Array a);
/// The elements of an array (count, rows, columns), (count, columns) or (count), to be written.
MatrixView view_of(const Array& x);
MatrixView view_of(const array::View& view);
MatrixView diagonal_of(const MatrixView& a);

using Views = std::vector<MatrixView>;

/// Calls `method`, in a way that a recording can keep. On the CPU it is called for one member at a
/// time, which is all that the leaves take there.
void for_members(const Batch& batch, void (*method)(const Batch&, const Views&), Views views);

/// c = alpha a b + beta c
void multiply(const Batch& batch, double alpha, const MatrixView& a, const MatrixView& b,
              double beta, const MatrixView& c);
/// c = inverse(a) c, where `a` has the form of a triangle.
void solve_triangle(const Batch& batch, const MatrixView& a, const MatrixView& c);
/// target = factor source, with zeros where `source` stores nothing.
void copy_matrix(const Batch& batch, const MatrixView& source, const MatrixView& target,
                 double factor = 1);
void clear_matrix(const Batch& batch, const MatrixView& target);
void set_identity(const Batch& batch, const MatrixView& target);

MatrixView upper_part(MatrixView a);
MatrixView upper_triangle(const MatrixView& a);
MatrixView unit_lower_triangle(const MatrixView& a);
inline MatrixView adjoint(const MatrixView& a) { return a.transposed(true); }
/// The block from (row, column) to the last element.
MatrixView corner(const MatrixView& a, Index row, Index column);

/// Where a recursion cuts `order` columns in two: at the leaf's width times a power of two.
Index first_half(Index order, Index leaf);

}  // namespace warploom::linalg::blocked
