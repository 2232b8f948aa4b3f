// Moves SUNDIALS' vectors to and from arrays that have a row for each block.
#pragma once

#include <string_view>

#include "warploom/sundials.hpp"

namespace warploom::sundials {

/// A copy on the blocks' device. Throws ValueError unless the vector fits them.
Array read_vector(std::string_view operation, const batch::Matrix& blocks, N_Vector vector);

void write_vector(std::string_view operation, const batch::Matrix& blocks, N_Vector vector,
                  const Array& values);

}  // namespace warploom::sundials
