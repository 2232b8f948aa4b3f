// What the parts of the extension share. It passes arguments by position and checks none: names,
// defaults and documentation are in the Python package, or in the library's function table.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "released_gil.hpp"
#include "warploom/axes.hpp"
#include "warploom/operand.hpp"

namespace warploom::python {

/// The instances of `_core.ArrayBase`, which the package's `Array` derives from.
struct ArrayBase {
  Array array;
  nb::object source;           ///< null, or where its writes go: see _sources.py
  std::shared_ptr<void> loan;  ///< see cuda_interface.cpp
};

/// Null unless the object is an array.
const Array* array_in(nb::handle object) noexcept;
/// A new instance of the package's `Array`.
nb::handle new_array(Array array) noexcept;
/// Nothing unless the object is a bool, an int of at most 64 bits, a float or a complex.
std::optional<Scalar> scalar_in(nb::handle object) noexcept;
std::optional<Operand> operand_in(nb::handle object) noexcept;

/// Any call into the library may wait for a device or a compiler.
using WithoutGil = nb::call_guard<ReleasedGil>;

template <class Scope, class Function>
void define(Scope& scope, const char* name, Function function) {
  scope.def(name, std::move(function), WithoutGil());
}

void bind_dtypes(nb::module_& module);
void bind_devices(nb::module_& module);
void bind_array(nb::module_& module);
void bind_dlpack(nb::module_& module);
void bind_cuda_interface(nb::module_& module);
void bind_recording(nb::module_& module);
void bind_functions(nb::module_& module);
void bind_primitives(nb::module_& module);
void bind_files(nb::module_& module);
void bind_blas(nb::module_& module);
void bind_batch(nb::module_& module);
void bind_sparse(nb::module_& module);
void bind_stats(nb::module_& module);
void bind_tuning(nb::module_& module);

/// The part of a type caster for a type that has no default value.
template <class T>
struct OptionalCaster {
  using Value = T;
  template <class U>
  using Cast = nb::detail::movable_cast_t<U>;
  template <class U>
  static constexpr bool can_cast() {
    return true;
  }
  explicit operator T&() { return *value; }
  explicit operator T&&() { return std::move(*value); }

  std::optional<T> value;
};

}  // namespace warploom::python

namespace nanobind::detail {

template <>
struct type_caster<warploom::Array> : warploom::python::OptionalCaster<warploom::Array> {
  static constexpr auto Name = const_name("Array");

  bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    if (const warploom::Array* array = warploom::python::array_in(source)) value = *array;
    return value.has_value();
  }
  static handle from_cpp(warploom::Array array, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) noexcept {
    return warploom::python::new_array(std::move(array));
  }
};

template <>
struct type_caster<warploom::Scalar> : warploom::python::OptionalCaster<warploom::Scalar> {
  static constexpr auto Name = const_name("complex");

  bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    return (value = warploom::python::scalar_in(source)).has_value();
  }
};

template <>
struct type_caster<warploom::Operand> : warploom::python::OptionalCaster<warploom::Operand> {
  static constexpr auto Name = const_name("Array | complex");

  bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    return (value = warploom::python::operand_in(source)).has_value();
  }
};

}  // namespace nanobind::detail
