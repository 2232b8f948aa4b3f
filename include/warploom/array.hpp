#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warploom/device.hpp"
#include "warploom/dtype.hpp"
#include "warploom/shape.hpp"

namespace warploom {

namespace array {
struct State;
struct Access;
}  // namespace array

class Selection;
class Subscript;

/// A cheap handle to an n-dimensional array on one device. Copies of the handle, and views, share
/// storage. Operations are lazy and asynchronous; reading a value waits for it.
class WARPLOOM_API Array {
 public:
  Array(const Array&) = default;
  Array(Array&&) noexcept = default;
  /// Rebinds the handle. To write elements use `assign`; `x[0] = y` does not compile.
  Array& operator=(const Array&) & = default;
  Array& operator=(Array&&) & noexcept = default;
  ~Array() = default;

  const Shape& shape() const noexcept;
  DType dtype() const noexcept;
  const Device& device() const noexcept;
  /// The number of axes.
  int ndim() const noexcept { return static_cast<int>(shape().size()); }
  /// The number of elements.
  std::int64_t size() const noexcept;
  /// The steps between elements in storage. Evaluates the array.
  Strides strides() const;

  /// A view, as by `slice` in indexing.hpp: `x[2]`, `x[{Slice{.start = 1}, ellipsis, 0}]`.
  Array operator[](const Subscript& subscript) const;
  Array operator[](std::initializer_list<Subscript> subscripts) const;
  /// A copy of the elements where a boolean mask is true, as by `masked_select`, or of the slices
  /// at integer indices along the first axis, as by `take`.
  Selection operator[](const Array& mask_or_indices) const;

  /// This array on `device`: itself if it is there already, else a copy.
  Array to(const Device& device) const;

  /// Writes the elements to host memory in row-major order, converted to `dtype`, and waits.
  void copy_to(void* destination, DType dtype) const;

  /// The elements in row-major order, converted to T.
  template <class T>
  std::vector<T> to_vector() const {
    if constexpr (std::is_same_v<T, bool>) {
      std::vector<std::uint8_t> bytes(static_cast<std::size_t>(size()));
      copy_to(bytes.data(), DType::boolean);
      return {bytes.begin(), bytes.end()};
    } else {
      std::vector<T> values(static_cast<std::size_t>(size()));
      copy_to(values.data(), dtype_of<T>);
      return values;
    }
  }

  /// The only element, converted to T. Throws ValueError unless there is exactly one.
  template <class T>
  T item() const {
    T value;
    copy_item_to(&value, dtype_of<T>);
    return value;
  }

 private:
  friend struct array::Access;
  explicit Array(std::shared_ptr<array::State> state) noexcept : state_(std::move(state)) {}
  void copy_item_to(void* destination, DType dtype) const;

  std::shared_ptr<array::State> state_;
};

/// What `x[mask]` and `x[indices]` give. It is a copy, so a write to the temporary would be lost,
/// and does not compile: use `masked_assign`, `scatter` or `scatter_add`.
class WARPLOOM_API Selection : public Array {
 public:
  Selection(Array values) noexcept : Array(std::move(values)) {}
  Selection(const Selection&) = default;
  Selection(Selection&&) noexcept = default;
  Selection& operator=(const Selection&) & = default;
  Selection& operator=(Selection&&) & noexcept = default;
  ~Selection() = default;

  void operator+=(const auto&) && = delete;
  void operator-=(const auto&) && = delete;
  void operator*=(const auto&) && = delete;
  void operator/=(const auto&) && = delete;
  void operator%=(const auto&) && = delete;
  void operator&=(const auto&) && = delete;
  void operator|=(const auto&) && = delete;
  void operator^=(const auto&) && = delete;
  void operator<<=(const auto&) && = delete;
  void operator>>=(const auto&) && = delete;
};

void assign(std::same_as<Selection> auto&& target, const auto&... value) = delete;

/// A row-major array whose elements are not set.
WARPLOOM_API Array empty(const Shape& shape, DType dtype, const Device& device);

/// A copy of `count` row-major host elements. Throws ValueError unless `shape` holds that many.
WARPLOOM_API Array asarray(const void* values, std::size_t count, DType dtype, const Shape& shape,
                           const Device& device);

/// A copy of row-major host values, in the dtype of T.
template <class T>
Array asarray(const std::vector<T>& values, const Shape& shape, const Device& device) {
  if constexpr (std::is_same_v<T, bool>) {
    const std::vector<std::uint8_t> bytes(values.begin(), values.end());
    return asarray(bytes.data(), bytes.size(), DType::boolean, shape, device);
  } else {
    return asarray(values.data(), values.size(), dtype_of<T>, shape, device);
  }
}

/// A one-dimensional copy of host values, in the dtype of T.
template <class T>
Array asarray(const std::vector<T>& values, const Device& device = Device::best()) {
  return asarray(values, Shape{static_cast<std::int64_t>(values.size())}, device);
}

// In the next three, the empty pack leaves `asarray<T>({...})` to the overloads above.

/// The same from a list: `asarray({1., 2.})`.
template <int&..., class T>
Array asarray(std::initializer_list<T> values, const Device& device = Device::best()) {
  return asarray(std::vector<T>(values), device);
}

template <int&..., class T>
Array asarray(std::initializer_list<T> values, const Shape& shape, const Device& device) {
  return asarray(std::vector<T>(values), shape, device);
}

/// A matrix from its rows: `asarray({{1., 2.}, {3., 4.}})`. Their lengths must be equal.
template <int&..., class T, std::size_t Columns, std::size_t Rows>
Array asarray(const T (&rows)[Rows][Columns], const Device& device = Device::best()) {
  std::vector<T> values;
  for (const auto& row : rows) values.insert(values.end(), row, row + Columns);
  return asarray(values, Shape{Rows, Columns}, device);
}

/// `x` converted to `dtype`, as a new array. Integers wrap; a floating value becomes an integer by
/// truncation, saturating, with NaN as 0; a real dtype takes the real part.
WARPLOOM_API Array astype(Array x, DType dtype);

/// The complex conjugate. A matrix product takes it without a copy.
WARPLOOM_API Array conj(Array x);

/// A view with the last two axes swapped.
WARPLOOM_API Array matrix_transpose(const Array& x);

/// A view of x's storage with any shape and strides, starting `offset` elements after x's first.
/// Throws ValueError if it would reach outside the storage.
WARPLOOM_API Array as_strided(const Array& x, const Shape& shape, const Strides& strides,
                              std::int64_t offset = 0);

/// Queues the work that `x` waits on, and returns without waiting for it.
WARPLOOM_API void eval(const Array& x);

/// The elements in nested brackets, as NumPy lays them out, each with the fewest digits that read
/// back exactly. Of more than 1,000, only three at each end of an axis are fetched and shown.
WARPLOOM_API std::string to_string(const Array& x);
/// "(3, 4)", "(3,)" or "()".
WARPLOOM_API std::string to_string(const Shape& shape);

namespace detail {

/// What `<<` converts an array, a shape, a dtype or a device to. A program's own `<<` for one of
/// them needs no conversion, and so is preferred.
struct Printed {
  template <class T>
    requires std::derived_from<T, Array> || std::same_as<T, Shape> || std::same_as<T, DType>
  Printed(const T& value) : text(to_string(value)) {}
  Printed(const Device& device) : text(device.name()) {}

  std::string text;
};

WARPLOOM_API std::ostream& operator<<(std::ostream& stream, const Printed& printed);

}  // namespace detail

using detail::operator<<;

}  // namespace warploom

// A Shape is a std::vector, so its operator would not be looked for in the namespace.
using warploom::detail::operator<<;
