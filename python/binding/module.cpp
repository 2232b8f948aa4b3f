#include "binding.hpp"
#include "warploom/error.hpp"
#include "warploom/linalg.hpp"
#include "warploom/version.hpp"

namespace warploom::python {
namespace {

void translate_error(const std::exception_ptr& pointer, void* /*payload*/) {
  // A message may quote a file's bytes, which need not be UTF-8.
  const auto raise = [](PyObject* type, const Error& error) {
    const std::string text = error.what();
    const nb::object message =
        nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
    PyErr_SetObject(type, message.ptr());
  };
  try {
    std::rethrow_exception(pointer);
  } catch (const Interrupted& error) {
    if (PyErr_Occurred() == nullptr) raise(PyExc_KeyboardInterrupt, error);
  } catch (const linalg::LinAlgError& error) {
    const nb::object type = nb::module_::import_("warploom.linalg").attr("LinAlgError");
    const nb::object raised = type(error.what());
    raised.attr("index") = nb::tuple(nb::cast(error.index()));
    PyErr_SetObject(type.ptr(), raised.ptr());
  } catch (const ValueError& error) {
    raise(PyExc_ValueError, error);
  } catch (const DTypeError& error) {
    raise(PyExc_TypeError, error);
  } catch (const IndexError& error) {
    raise(PyExc_IndexError, error);
  } catch (const FileError& error) {
    raise(PyExc_OSError, error);
  } catch (const OutOfMemoryError& error) {
    raise(PyExc_MemoryError, error);
  } catch (const Error& error) {
    raise(PyExc_RuntimeError, error);
  }
}

}  // namespace
}  // namespace warploom::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares the parameter
NB_MODULE(_core, module) {
  using namespace warploom::python;
  nb::set_leak_warnings(false);  // the module keeps the array type for good
  nb::register_exception_translator(translate_error);
  watch_signals_and_exit();
  module.attr("version") = warploom::version();
  bind_dtypes(module);
  bind_devices(module);
  bind_array(module);
  bind_dlpack(module);
  bind_cuda_interface(module);
  bind_recording(module);
  bind_functions(module);
  bind_primitives(module);
  bind_files(module);
  bind_blas(module);
  bind_batch(module);
  bind_sparse(module);
  bind_stats(module);
  bind_tuning(module);
}
