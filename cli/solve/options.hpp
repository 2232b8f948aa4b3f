#pragma once

#include <vector>

#include "command.hpp"
#include "warploom/batch.hpp"
#include "warploom/sparse.hpp"

namespace warploom::cli {

/// The arguments and options of a command that solves systems from files.
std::vector<Option> solve_options();

/// Whether the method or the preconditioner is one that only the sparse solvers have. Throws for
/// one that no solver has.
bool names_sparse_solver(const Arguments& arguments);

/// What the user chose among them, for the batched solvers or for the sparse ones.
batch::Options chosen_solver_options(const Arguments& arguments);
sparse::Options chosen_sparse_options(const Arguments& arguments);

/// Throws if the solutions or the report could not be written.
void check_solve_outputs(const Arguments& arguments);

}  // namespace warploom::cli
