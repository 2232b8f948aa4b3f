#pragma once

#include <vector>

#include "command.hpp"
#include "warploom/gemm.hpp"

namespace warploom::cli {

/// The arguments and options of a command that multiplies files.
std::vector<Option> matmul_options();

MatmulOptions chosen_matmul_options(const Arguments& arguments);

}  // namespace warploom::cli
