#include "io/npy.hpp"

#include <algorithm>
#include <memory>

#include "array/access.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "io/elements.hpp"
#include "io/output_file.hpp"

namespace warploom::io {
namespace {

void normalize_bytes(const NpyHeader& header, std::span<char> bytes) {
  const std::size_t part = item_size(real_dtype(header.dtype));
  if (header.swapped && part > 1) {
    for (std::size_t at = 0; at < bytes.size(); at += part) {
      std::ranges::reverse(bytes.subspan(at, part));
    }
  }
  if (header.dtype == DType::boolean) {
    for (char& byte : bytes) byte = byte != 0 ? 1 : 0;
  }
}

void check_convertible(const std::string& path, std::span<const char> bytes, DType from, DType to) {
  if (from == to || is_complex(to) || (is_floating(to) && !is_complex(from))) return;
  for (std::size_t at = 0; at < bytes.size(); at += item_size(from)) {
    const Scalar value = load_scalar(&bytes[at], from);
    if (can_hold(to, value)) continue;
    if (value.complex().imag() != 0) {
      fail<FileError>("{}: {} cannot hold its complex values; ask for c64 or c128", path,
                      to_string(to));
    }
    fail<FileError>("{}: {} cannot hold the value {}", path, to_string(to), value.real());
  }
}

}  // namespace

Array decode_npy(const std::string& path, const NpyHeader& header, Array raw, const Device& device,
                 const LoadOptions& options) {
  const DType dtype = options.dtype.value_or(header.dtype);
  require_loadable(path, device, dtype);
  const std::span bytes(array::write(raw).host_data<char>(), raw.size() * item_size(header.dtype));
  normalize_bytes(header, bytes);
  check_convertible(path, bytes, header.dtype, dtype);
  if (dtype != header.dtype) {
    const Array converted = empty(raw.shape(), dtype, raw.device());
    raw.copy_to(array::write(converted).host_data(), dtype);
    raw = converted;
  }
  const Array flat = raw.to(device);
  Shape slowest_first = header.shape;
  if (header.fortran_order) std::ranges::reverse(slowest_first);
  Strides strides = row_major_strides(slowest_first);
  if (header.fortran_order) std::ranges::reverse(strides);
  return as_strided(flat, header.shape, strides);
}

Array load_npy(const InputFile& file, const Device& device, const LoadOptions& options) {
  const NpyHeader header = read_npy_header(file);
  Array raw = empty({element_count(header.shape)}, header.dtype, Device::cpu());
  file.read(header.data_offset, array::write(raw).host_data(), file.size() - header.data_offset);
  return decode_npy(file.path(), header, std::move(raw), device, options);
}

HostBytes::HostBytes(const Array& x, DType dtype) : view(array::read(x)) {
  if (x.device().info().backend != Backend::cpu || dtype != x.dtype() ||
      !array::is_row_major(view)) {
    view = array::write(empty(x.shape(), dtype, Device::cpu()));
    x.copy_to(view.host_data(), dtype);
  }
  bytes = {view.host_data<char>(), x.size() * item_size(dtype)};
}

void save_npy(const std::string& path, const Array& x) {
  const DType dtype = npy_dtype(x.dtype());
  const HostBytes elements(x, dtype);
  OutputFile file(path);
  file.write(format_npy_header(x.shape(), dtype));
  file.write(elements.bytes);
  file.commit();
}

}  // namespace warploom::io
