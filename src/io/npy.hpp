#pragma once

#include <string>

#include "array/view.hpp"
#include "io/npy_header.hpp"
#include "warploom/io.hpp"

namespace warploom::io {

Array load_npy(const InputFile& file, const Device& device, const LoadOptions& options);
void save_npy(const std::string& path, const Array& x);

/// An array's row-major elements on the host, in a dtype. They are copied only if need be.
struct HostBytes {
  HostBytes(const Array& x, DType dtype);

  array::View view;
  std::string_view bytes;
};

/// The dtype in which a .npy file holds `dtype`.
constexpr DType npy_dtype(DType dtype) {
  return dtype_info(dtype).npy_code.empty() ? dtype_info(dtype).compute : dtype;
}

/// Makes an array of elements that were read, as they lie in the file, into the row-major CPU
/// array `raw`. It mends their byte order and applies the header's order and the options.
Array decode_npy(const std::string& path, const NpyHeader& header, Array raw, const Device& device,
                 const LoadOptions& options);

}  // namespace warploom::io
