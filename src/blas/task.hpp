#pragma once

#include <complex>

#include "blas/matrix_view.hpp"
#include "gemm/aim.hpp"
#include "runtime/queue.hpp"

namespace warploom::blas {

/// Levels 2 and 3 are four operations. A matrix on the right side is one on the left, transposed.
enum class Operation : std::uint8_t {
  multiply,             ///< c = alpha a b + beta c, where a has any form
  update,               ///< the same, where c has any form and only what it stores is computed
  triangular_multiply,  ///< c = alpha a c
  triangular_solve,     ///< c = alpha inverse(a) c
};

/// One call whose arguments are checked, and whose `c` overlaps nothing.
struct Task {
  Operation operation = Operation::multiply;
  DType dtype = DType::f32;  ///< on the CPU, a 16-bit dtype only where all operands are plain
  MatrixView a, b, c;
  std::complex<double> alpha = 1, beta = 0;  ///< if one is zero, what it scales is not read
  bool adds_mirror = false;  ///< an update also adds the transpose, or adjoint, of alpha a b
  Index batch = 1;
  Precision precision = Precision::strict;
  product::Aim aim = product::Aim::speed;
  bool serial = false;  ///< on the CPU, the caller has already shared the work among threads
};

/// See runtime/host_pass.hpp.
void keep_for_replay(Task& task, runtime::Capture& capture);

/// Queues a task.
void run(runtime::Queue& queue, const Task& task);

/// What each kind of device provides, beside GEMM. `run` builds all else from these.
struct Primitives {
  /// `multiply`, as one matrix-vector product for each column.
  void (*multiply_columns)(runtime::Queue&, const Task&);
  /// `update`, where a is one column and b one row; or where b is empty, with a in place of a b.
  void (*combine)(runtime::Queue&, const Task&);
  /// Either triangular operation, up to `triangle_order`.
  void (*triangle)(runtime::Queue&, const Task&);
  Index (*triangle_order)(const runtime::Queue&, const Task&);
};

const Primitives& host_primitives();
const Primitives& kernel_primitives();

}  // namespace warploom::blas
