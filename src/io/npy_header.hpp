#pragma once

#include <optional>
#include <string>

#include "core/integer.hpp"
#include "io/input_file.hpp"
#include "warploom/dtype.hpp"
#include "warploom/shape.hpp"

// The format is NumPy's NEP 1, as described in numpy.lib.format.

namespace warploom::io {

struct NpyHeader {
  Shape shape;
  DType dtype = DType::f64;
  bool fortran_order = false;
  bool swapped = false;   ///< the byte order is not this machine's
  Index data_offset = 0;  ///< bytes from the start of the file to the first element
};

/// The bytes of the header's elements; nothing if it is too large to exist.
std::optional<Index> claimed_bytes(const NpyHeader& header);

/// Reads the header of versions 1 to 3, and checks that the file holds what it claims.
NpyHeader read_npy_header(const InputFile& file);

/// The bytes that go before row-major elements in this machine's byte order. Only for a dtype that
/// NumPy has.
std::string format_npy_header(const Shape& shape, DType dtype);
/// The same for any of NumPy's descriptions of a dtype, such as "|S3".
std::string format_npy_header(const Shape& shape, std::string_view descr);

}  // namespace warploom::io
