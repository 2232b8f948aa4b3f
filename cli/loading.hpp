// What the commands that read arrays share.
#pragma once

#include <list>
#include <vector>

#include "command.hpp"
#include "io/format.hpp"
#include "warploom/io.hpp"

namespace warploom::cli {

/// A command's own options, and then those that say how to read CSV files.
std::vector<Option> with_csv_options(std::vector<Option> options);

/// What --dtype and those options ask for. Notes go to the standard error.
LoadOptions chosen_load_options(const Arguments& arguments);

using HeldInputs = std::list<io::Source>;

/// While the result lives, the streams and .gz files among the paths are read only once.
[[nodiscard]] HeldInputs hold_inputs(const std::vector<std::string>& paths,
                                     const LoadOptions& options);

}  // namespace warploom::cli
