#pragma once

#include <string_view>

#include "warploom/sundials.hpp"

namespace warploom::sundials {

/// `blocks_of`, for an operation of another name.
const batch::Matrix& checked_blocks(std::string_view operation, SUNMatrix matrix);

}  // namespace warploom::sundials
