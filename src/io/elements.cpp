#include "io/elements.hpp"

#include <array>
#include <cmath>

#include "core/dtypes.hpp"
#include "core/fail.hpp"

namespace warploom::io {

bool can_hold(DType dtype, const Scalar& value) {
  if (is_complex(dtype)) return true;
  if (value.complex().imag() != 0) return false;
  if (is_floating(dtype)) return true;
  // Past 2^64 a double no longer tells whether the conversion below saturated.
  if (is_floating(value.dtype()) && value.real() >= (dtype == DType::u64 ? 0x1p64 : 0x1p63)) {
    return false;
  }
  std::array<std::byte, 8> element{};
  store_scalar(value, dtype, element.data());
  const Scalar kept = load_scalar(element.data(), dtype);
  return kept.real() == value.real() &&
         (is_floating(value.dtype()) || kept.integer() == value.integer());
}

bool Elements::append(const Scalar& value) {
  if (!fixed_ && dtype_ == DType::f64 && value.dtype() == DType::c128) {
    std::vector<std::byte> wider(2 * bytes_.size());
    for (std::size_t at = 0; at < bytes_.size(); at += sizeof(double)) {
      store_scalar(load_scalar(&bytes_[at], DType::f64), DType::c128, &wider[2 * at]);
    }
    bytes_.swap(wider);
    dtype_ = DType::c128;
  }
  if (!can_hold(dtype_, value)) return false;
  const std::size_t end = bytes_.size();
  bytes_.resize(end + item_size(dtype_));
  store_scalar(value, dtype_, &bytes_[end]);
  return true;
}

Array Elements::to_array(const Shape& shape, const Device& device) const {
  return asarray(bytes_.data(), static_cast<std::size_t>(size()), dtype_, shape, device);
}

std::optional<std::string> why_too_large(Index rows, Index columns, DType dtype) {
  const double bytes = static_cast<double>(rows) * static_cast<double>(columns) *
                       static_cast<double>(item_size(dtype));
  const auto memory = static_cast<double>(Device::cpu().info().memory_bytes);
  if (bytes <= memory) return {};
  return fmt::format("a dense {} x {} matrix of {} takes {:.1f} GiB, and the memory is {:.1f} GiB",
                     rows, columns, to_string(dtype), bytes / 0x1p30, memory / 0x1p30);
}

void require_loadable(const std::string& path, const Device& device, DType dtype) {
  if (needs_f64(dtype) && !device.info().has_f64) {
    fail<DTypeError>("{}: {} has no f64, so it cannot hold {} values; ask for the dtype {}", path,
                     device.name(), to_string(dtype), is_complex(dtype) ? "c64" : "f32");
  }
}

}  // namespace warploom::io
