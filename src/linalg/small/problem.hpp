#pragma once

#include <array>
#include <cstdint>

#include "array/view.hpp"

// One call of a routine of kernels/, on any device.

namespace warploom::linalg::small {

namespace kernel {
using wl_i64 = std::int64_t;
#include "linalg/small/kernels/job.h"
}  // namespace kernel

/// Each is the function run_NAME, which says what its outputs, `extra` and `flag` are.
enum class Routine : std::uint8_t {
  lu,
  determinant,
  solve,
  cholesky,
  qr,
  eigh,
  svd,
  jacobi,
  expm,
  schur,
  eigenvectors,
  // These are for the CPU alone, in cpu/tiny_routines.h and cpu/short_members.h.
  three_factors,
  power,
  norm,
  condition,
  truncated_svd,
  row_sum,
  cross
};

/// A matrix with no more rows or columns than this is tiny, and the CPU unrolls its loops.
constexpr int greatest_tiny_order = 8;
/// The most right-hand sides that the CPU takes at a time for such a matrix.
constexpr int most_tiny_sides = 4 * greatest_tiny_order;

/// All but the first are of the sums of the moduli in each column or row.
enum class Norm : std::uint8_t {
  frobenius,
  greatest_column,
  least_column,
  greatest_row,
  least_row
};

/// All that a kernel is compiled for. Its source calls the sizes M, N and K, and the flag FLAG.
struct Problem {
  Routine routine;
  DType dtype;
  std::int16_t flag = 0;
  int rows = 0;
  int columns = 0;
  int extra = 0;  ///< right-hand sides at a time, or columns of vectors
};

/// What a routine works in, for one matrix.
struct Workspace {
  Index leading;  ///< the distance between columns
  Index numbers, reals;
};

/// Columns are `alignment` apart, or else an odd distance, which spreads a row over the banks.
Workspace workspace_of(const Problem& problem, int alignment = 0);

struct Call {
  Problem problem;
  kernel::Job job;
  std::array<runtime::BufferPtr, 2> operands;
  std::array<runtime::BufferPtr, 3> outputs;
  runtime::BufferPtr status;
  std::array<Index, 3> output_bytes{};  ///< of a member

  /// The items of a member.
  Index chunks() const {
    return problem.routine == Routine::solve ? ceil_div(job.right_sides, problem.extra) : 1;
  }
};

/// See runtime/host_pass.hpp.
void keep_for_replay(Call& call, runtime::Capture& capture);

}  // namespace warploom::linalg::small
