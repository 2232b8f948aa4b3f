#pragma once

#include <optional>

#include "command.hpp"
#include "warploom/mpi.hpp"

namespace warploom::cli {

/// Collective: solves one large system with its rows split among the ranks, and returns the exit
/// status. Nothing if the command is for the batched solvers.
std::optional<int> solve_by_rows(const mpi::Context& context, const Arguments& arguments);

}  // namespace warploom::cli
