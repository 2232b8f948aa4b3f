#pragma once

// Block-diagonal systems for the integrators of SUNDIALS 6 and 7, on the batched solvers. This is
// the optional library warploom::sundials.
//
// Block i acts on elements i n to (i + 1) n - 1 of a vector. The blocks may be on any device. The
// vectors are in one process's host memory, as the serial, OpenMP and Pthreads vectors are.

#include <sundials/sundials_linearsolver.h>
#include <sundials/sundials_matrix.h>

#include <string>

#include "warploom/batch.hpp"

namespace warploom::sundials {

/// A matrix with these blocks along its diagonal, to be freed by `SUNMatDestroy`. It shares their
/// values, which must have the dtype of `sunrealtype`. Their pattern must hold the whole diagonal.
WARPLOOM_API SUNMatrix block_diagonal_matrix(const batch::Matrix& blocks, SUNContext context);

/// The blocks of such a matrix, or of a clone of one. A Jacobian function assigns to their values.
WARPLOOM_API batch::Matrix blocks_of(SUNMatrix matrix);

/// A solver for matrices like this one, to be freed by `SUNLinSolFree`. With `bicgstab` or `gmres`
/// it iterates, to the tolerance and in the weighted norm that the integrator gives it. Otherwise
/// it is direct, and keeps the factors from one set-up to the next. `cg` and tolerances are
/// refused.
WARPLOOM_API SUNLinearSolver block_diagonal_solver(SUNMatrix matrix,
                                                   const batch::Options& options = {});

/// No exception passes through SUNDIALS: an operation that it calls gives a code. This is the
/// reason for the last such failure on this thread, or empty if there has been none.
WARPLOOM_API std::string last_error();

}  // namespace warploom::sundials
