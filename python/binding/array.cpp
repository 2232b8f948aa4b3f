// The array type, transfers to and from the host, indexing and element-wise calls.
#include "binding.hpp"
#include "warploom/error.hpp"
#include "warploom/functions.hpp"
#include "warploom/indexing.hpp"
#include "warploom/interop.hpp"

namespace warploom::python {
namespace {

// Both are set once, as the package is imported, and kept for good.
nb::handle array_type;
nb::handle adapt_operands;

/// The bytes of a contiguous Python buffer.
class HostBytes {
 public:
  HostBytes(nb::handle object, int flags) {
    if (PyObject_GetBuffer(object.ptr(), &view_, flags) != 0) throw nb::python_error();
  }
  HostBytes(const HostBytes&) = delete;
  ~HostBytes() { PyBuffer_Release(&view_); }

  void* data() const { return view_.buf; }
  std::size_t count(DType dtype) const { return view_.len / item_size(dtype); }

 private:
  Py_buffer view_{};
};

Array from_host(nb::handle buffer, DType dtype, const Shape& shape, const Device& device) {
  const HostBytes bytes(buffer, PyBUF_SIMPLE);
  const ReleasedGil released;
  return asarray(bytes.data(), bytes.count(dtype), dtype, shape, device);
}

void to_host(const Array& x, nb::handle buffer, DType dtype) {
  const HostBytes bytes(buffer, PyBUF_WRITABLE);
  if (std::cmp_not_equal(bytes.count(dtype), x.size()))
    throw ValueError("to_host: the buffer's size differs");
  const ReleasedGil released;
  x.copy_to(bytes.data(), dtype);
}

template <class T>
nb::object item_as(const Array& x) {
  const T value = [&] {
    const ReleasedGil released;
    return x.item<T>();
  }();
  if constexpr (std::is_arithmetic_v<T>) {
    return nb::cast(value);
  } else {
    return nb::steal(PyComplex_FromDoubles(value.real(), value.imag()));
  }
}

/// The only element, as a Python number.
nb::object item_of(const Array& x) {
  switch (x.dtype()) {
    case DType::boolean: return item_as<bool>(x);
    case DType::u64: return item_as<std::uint64_t>(x);
    case DType::f64: return item_as<double>(x);
    case DType::c64: return item_as<std::complex<float>>(x);
    case DType::c128: return item_as<std::complex<double>>(x);
    default:
      return dtype_info(x.dtype()).kind == DTypeKind::real_floating ? item_as<float>(x)
                                                                    : item_as<std::int64_t>(x);
  }
}

nb::object as_tuple(const Shape& shape) { return nb::tuple(nb::cast(shape)); }

// Positions beyond 64 bits are clamped, as Python does for slices.
std::optional<std::int64_t> position_in(nb::handle object) {
  if (object.is_none()) return std::nullopt;
  const Py_ssize_t position = PyNumber_AsSsize_t(object.ptr(), nullptr);
  if (position == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return std::max(position, -PY_SSIZE_T_MAX);
}

Array view_at(const Array& x, const nb::tuple& key) {
  std::vector<Subscript> subscripts;
  subscripts.reserve(key.size());
  for (const nb::handle item : key) {
    if (item.is_none()) {
      subscripts.emplace_back(newaxis);
    } else if (item.ptr() == Py_Ellipsis) {
      subscripts.emplace_back(ellipsis);
    } else if (PySlice_Check(item.ptr())) {
      const auto* range = reinterpret_cast<PySliceObject*>(item.ptr());
      subscripts.emplace_back(Slice{position_in(range->start), position_in(range->stop),
                                    position_in(range->step).value_or(1)});
    } else {
      subscripts.emplace_back(*position_in(item));
    }
  }
  return slice(x, subscripts);
}

/// x[key] in the commonest case, which Python would take longer to recognise than to do: a view
/// by Python's own integers and slices, of an array that has no source. Otherwise None.
nb::object plain_view(const ArrayBase& x, nb::handle key) {
  const nb::tuple items =
      PyTuple_Check(key.ptr()) ? nb::borrow<nb::tuple>(key) : nb::make_tuple(key);
  for (const nb::handle item : items) {
    const bool is_basic = PySlice_Check(item.ptr()) || PyLong_CheckExact(item.ptr()) ||
                          item.is_none() || item.ptr() == Py_Ellipsis;
    if (!is_basic) return nb::none();
  }
  return x.source ? nb::none() : nb::steal(new_array(view_at(x.array, items)));
}

// Empty unless all are arrays or numbers, and at least one is an array.
std::vector<Operand> own_operands(const nb::tuple& objects) {
  std::vector<Operand> operands;
  operands.reserve(objects.size());
  bool any_array = false;
  for (const nb::handle object : objects) {
    std::optional<Operand> operand = operand_in(object);
    if (!operand) return {};
    any_array = any_array || operand->is_array();
    operands.push_back(std::move(*operand));
  }
  if (!any_array) operands.clear();
  return operands;
}

Array call_by_name(std::string_view name, const nb::args& objects) {
  std::vector<Operand> operands = own_operands(objects);
  if (operands.empty()) operands = own_operands(nb::tuple(adapt_operands(*objects)));
  const ReleasedGil released;
  return call(name, std::move(operands));
}

/// The same for an operator; None unless both operands are our arrays or Python's numbers.
nb::object call_plainly(std::string_view name, nb::handle left, nb::handle right) {
  std::vector<Operand> operands;
  operands.reserve(2);
  for (const nb::handle object : {left, right}) {
    std::optional<Operand> operand = operand_in(object);
    if (!operand) return nb::none();
    operands.push_back(std::move(*operand));
  }
  return nb::steal(new_array([&] {
    const ReleasedGil released;
    return call(name, std::move(operands));
  }()));
}

/// The memory of z's real or imaginary parts, for a write that is queued before z is used again.
Array complex_part(const Array& z, bool imaginary) {
  NativeMemory memory = native_memory(z);
  for (std::int64_t& stride : memory.strides) stride *= 2;
  return wrap(memory.memory, z.shape(), z.dtype() == DType::c64 ? DType::f32 : DType::f64,
              z.device(),
              {.strides = std::move(memory.strides),
               .offset = 2 * memory.offset + (imaginary ? 1 : 0),
               .owner = std::make_shared<Array>(z)});
}

}  // namespace

const Array* array_in(nb::handle object) noexcept {
  const bool is_array =
      PyObject_TypeCheck(object.ptr(), reinterpret_cast<PyTypeObject*>(array_type.ptr())) != 0;
  return is_array && nb::inst_ready(object) ? &nb::inst_ptr<ArrayBase>(object)->array : nullptr;
}

nb::handle new_array(Array array) noexcept {
  nb::object instance = nb::inst_alloc(array_type);
  new (nb::inst_ptr<ArrayBase>(instance)) ArrayBase{std::move(array)};
  nb::inst_mark_ready(instance);
  return instance.release();
}

std::optional<Scalar> scalar_in(nb::handle object) noexcept {
  PyObject* number = object.ptr();
  if (PyBool_Check(number)) return Scalar(number == Py_True);
  if (PyLong_Check(number)) {
    int overflow = 0;
    const long long value = PyLong_AsLongLongAndOverflow(number, &overflow);
    if (overflow == 0) return Scalar(value);
    const unsigned long long large = PyLong_AsUnsignedLongLong(number);
    if (PyErr_Occurred() == nullptr) return Scalar(large);
    PyErr_Clear();
    return std::nullopt;
  }
  if (PyFloat_Check(number)) return Scalar(PyFloat_AsDouble(number));
  if (PyComplex_Check(number)) {
    return Scalar(std::complex(PyComplex_RealAsDouble(number), PyComplex_ImagAsDouble(number)));
  }
  return std::nullopt;
}

std::optional<Operand> operand_in(nb::handle object) noexcept {
  if (const Array* array = array_in(object)) return Operand(*array);
  if (const std::optional<Scalar> number = scalar_in(object)) return Operand(*number);
  return std::nullopt;
}

void bind_array(nb::module_& module) {
  array_type =
      nb::class_<ArrayBase>(module, "ArrayBase", nb::is_weak_referenceable())
          .def_prop_ro(
              "shape", [](const ArrayBase& x) { return as_tuple(x.array.shape()); }, "The extents.")
          .def_prop_ro(
              "ndim", [](const ArrayBase& x) { return x.array.ndim(); }, "The number of axes.")
          .def_prop_ro(
              "size", [](const ArrayBase& x) { return x.array.size(); }, "The number of elements.")
          .def_prop_ro(
              "dtype", [](const ArrayBase& x) { return x.array.dtype(); }, "The elements' type.")
          .def_prop_ro(
              "device", [](const ArrayBase& x) { return x.array.device(); },
              "Where the elements are.")
          .def_prop_rw(
              "_source", [](const ArrayBase& x) { return x.source ? x.source : nb::none(); },
              [](ArrayBase& x, nb::object source) { x.source = std::move(source); });
  module.def("set_array_type", [module = nb::handle(module)](nb::handle type, nb::handle adapt) {
    module.attr("Array") = type;
    array_type = type.inc_ref();
    adapt_operands = adapt.inc_ref();
  });
  module.def("from_host", from_host);
  module.def("to_host", to_host);
  module.def("item", item_of);
  module.def("view_at", view_at);
  module.def("plain_view", plain_view, nb::arg(), nb::arg().none());
  module.def("call", call_by_name);
  module.def("call_plainly", call_plainly, nb::arg(), nb::arg().none(), nb::arg().none());
  module.def("functions", [] {
    nb::dict arities;
    for (const FunctionInfo& function : functions())
      arities[function.name.c_str()] = function.arity;
    return arities;
  });
  define(module, "update", call_in_place);
  define(module, "complex_part", complex_part);
  define(module, "assign", [](const Array& x, Operand value) { assign(x, std::move(value)); });
  define(module, "assign_last_use",
         [](const Array& x, Operand value) { assign(x, std::move(value), {.is_last_use = true}); });
  define(module, "strides", [](const Array& x) { return x.strides(); });
  define(module, "to_device", [](const Array& x, const Device& device) { return x.to(device); });
}

}  // namespace warploom::python
