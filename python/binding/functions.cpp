// The library's function table, from which the package makes its functions.
#include "warploom/functions.hpp"

#include "binding.hpp"
#include "warploom/error.hpp"

namespace warploom::python {
namespace {

using Types = std::vector<ArgumentType>;

bool read_argument(nb::handle object, const Types& types, CallArgument& argument);

bool read_list(nb::handle object, const Types& item_types, CallArgument& argument) {
  if (!PyTuple_Check(object.ptr()) && !PyList_Check(object.ptr())) return false;
  CallArgument::List items(PySequence_Fast_GET_SIZE(object.ptr()));
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!read_argument(PySequence_Fast_GET_ITEM(object.ptr(), i), item_types, items[i]))
      return false;
  }
  argument.value = std::move(items);
  return true;
}

template <class T>
bool read_instance(nb::handle object, CallArgument& argument) {
  static const nb::handle type = nb::type<T>();
  if (!object.type().is(type)) return false;
  argument.value = nb::cast<T>(object);
  return true;
}

bool read_number(nb::handle object, CallArgument& argument) {
  const std::optional<Scalar> number = scalar_in(object);
  if (number) argument.value = *number;
  return number.has_value();
}

/// False unless the object is one of ours or one of Python's own, of just that type.
bool read_as(nb::handle object, const ArgumentType& type, CallArgument& argument) {
  using enum ArgumentType::Kind;
  PyObject* const raw = object.ptr();
  switch (type.kind) {
    case none: return false;
    case array:
    case output: {
      const Array* found = array_in(object);
      if (found != nullptr) argument.value = *found;
      return found != nullptr;
    }
    case boolean: return PyBool_Check(raw) && read_number(object, argument);
    case integer: return PyLong_CheckExact(raw) && read_number(object, argument);
    case real: return (PyLong_Check(raw) || PyFloat_Check(raw)) && read_number(object, argument);
    case number: return read_number(object, argument);
    case text:
      if (PyUnicode_Check(raw)) argument.value = nb::cast<std::string>(object);
      return PyUnicode_Check(raw);
    case dtype: return read_instance<DType>(object, argument);
    case device: return read_instance<Device>(object, argument);
    case list: break;
  }
  return read_list(object, type.items, argument);
}

/// `argument` starts as None.
bool read_argument(nb::handle object, const Types& types, CallArgument& argument) {
  const bool is_none = object.is_none();
  for (const ArgumentType& type : types) {
    if (is_none ? type.kind == ArgumentType::Kind::none : read_as(object, type, argument))
      return true;
  }
  return false;
}

/// Takes an object for each parameter. `adapt(function, objects)` converts them if it must.
nb::object call_row(nb::pointer_and_handle<FunctionSignature> row, nb::handle adapt,
                    const nb::tuple& objects) {
  const FunctionSignature& function = *row.p;
  std::vector<CallArgument> arguments(function.parameters.size());
  std::size_t next = 0;
  const auto read_rest = [&](const nb::tuple& from) {
    if (from.size() != arguments.size()) throw nb::type_error("one value for each parameter");
    while (next < arguments.size() &&
           read_argument(from[next], function.parameters[next].types, arguments[next])) {
      ++next;
    }
    return next == arguments.size();
  };
  if (!read_rest(objects) && !read_rest(nb::tuple(adapt(row.h, objects)))) {
    throw ValueError(function.name + ": '" + function.parameters[next].name +
                     "' does not fit in 64 bits");
  }
  std::vector<Array> results = [&] {
    const ReleasedGil released;
    return call_with(function.name, std::move(arguments));
  }();
  using enum FunctionSignature::Result;
  if (function.result == none) return nb::none();
  if (function.result == array || (function.result == array_or_tuple && results.size() == 1))
    return nb::cast(std::move(results.front()));
  const nb::object arrays = nb::cast(std::move(results));
  return function.result == list ? arrays : nb::tuple(arrays);
}

/// A default is None, a real number, a text or a list of these.
nb::object default_as_object(const CallArgument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument.value)) return nb::cast(*text);
  if (const auto* number = std::get_if<Scalar>(&argument.value)) {
    if (number->dtype() == DType::boolean) return nb::bool_(number->integer() != 0);
    return number->dtype() == DType::f64 ? nb::cast(number->real()) : nb::cast(number->integer());
  }
  const auto* items = std::get_if<CallArgument::List>(&argument.value);
  if (items == nullptr) return nb::none();
  nb::list objects;
  for (const CallArgument& item : *items) objects.append(default_as_object(item));
  return nb::tuple(objects);
}

void bind_parameters(nb::module_& module) {
  using Kind = ArgumentType::Kind;
  nb::enum_<Kind>(module, "ArgumentKind")
      .value("none", Kind::none)
      .value("array", Kind::array)
      .value("output", Kind::output)
      .value("boolean", Kind::boolean)
      .value("integer", Kind::integer)
      .value("real", Kind::real)
      .value("number", Kind::number)
      .value("text", Kind::text)
      .value("dtype", Kind::dtype)
      .value("device", Kind::device)
      .value("list", Kind::list);
  nb::class_<ArgumentType>(module, "ArgumentType")
      .def_ro("kind", &ArgumentType::kind)
      .def_ro("choices", &ArgumentType::choices)
      .def_ro("items", &ArgumentType::items);

  using Passing = FunctionParameter::Passing;
  nb::enum_<Passing>(module, "Passing")
      .value("by_position", Passing::by_position)
      .value("either_way", Passing::either_way)
      .value("variadic", Passing::variadic)
      .value("by_name", Passing::by_name);
  nb::class_<FunctionParameter>(module, "FunctionParameter")
      .def_ro("name", &FunctionParameter::name)
      .def_ro("passing", &FunctionParameter::passing)
      .def_ro("types", &FunctionParameter::types)
      .def_prop_ro("default", [](const FunctionParameter& parameter) {
        return parameter.default_argument ? default_as_object(*parameter.default_argument)
                                          : nb::object(nb::ellipsis());
      });
}

}  // namespace

void bind_functions(nb::module_& module) {
  bind_parameters(module);
  using Result = FunctionSignature::Result;
  nb::enum_<Result>(module, "ResultKind")
      .value("array", Result::array)
      .value("none", Result::none)
      .value("tuple", Result::tuple)
      .value("list", Result::list)
      .value("named_tuple", Result::named_tuple)
      .value("array_or_tuple", Result::array_or_tuple);
  nb::class_<FunctionSignature>(module, "FunctionSignature")
      .def_ro("name", &FunctionSignature::name)
      .def_ro("documentation", &FunctionSignature::documentation)
      .def_ro("parameters", &FunctionSignature::parameters)
      .def_ro("result", &FunctionSignature::result)
      .def_ro("result_name", &FunctionSignature::result_name)
      .def_ro("result_fields", &FunctionSignature::result_fields)
      .def_ro("is_elementwise", &FunctionSignature::is_elementwise)
      .def_ro("returns_views", &FunctionSignature::returns_views)
      .def("call", call_row);
  module.def("function_signatures", [] {
    nb::list signatures;
    for (const FunctionSignature& signature : function_signatures())
      signatures.append(nb::cast(&signature, nb::rv_policy::reference));
    return signatures;
  });
}

}  // namespace warploom::python
