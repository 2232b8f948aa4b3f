// What the commands that produce an array share.
#pragma once

#include <cstdio>

#include "command.hpp"
#include "warploom/array.hpp"

namespace warploom::cli {

/// -o, --output
Option output_option();
/// --dtype
Option dtype_option();

/// The standard output, unless the result goes there.
std::FILE* stream_for_notes(const Arguments& arguments);

/// Throws if the output file's format is unknown or it cannot be written. Call it before the work.
void check_output(const Arguments& arguments);

/// Saves `result` to the output file, or prints it if there is none.
void emit(const Arguments& arguments, const Array& result);

}  // namespace warploom::cli
