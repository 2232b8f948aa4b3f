#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"
#include "warploom/array.hpp"

// Numbers are written with the fewest digits that read back to the same value.

namespace warploom::io {

using TextSink = FunctionRef<void(std::string_view)>;

/// A line for each row, or for each element of a vector, and a blank line between matrices.
void write_rows(const Array& x, char separator, TextSink sink);

/// Each element, in row-major order.
std::vector<std::string> element_texts(const Array& x);

/// Matrix Market's array format, for at most two axes. A vector is a column.
void write_matrix_market(const Array& x, TextSink sink);

/// Its coordinate format, from compressed sparse rows.
void write_matrix_market(const Shape& shape, const Array& indptr, const Array& indices,
                         const Array& values, TextSink sink);

}  // namespace warploom::io
