#include "binding.hpp"
#include "loans.hpp"
#include "warploom/creation.hpp"
#include "warploom/interop.hpp"

namespace warploom::python {
namespace {

void bind_reports(nb::module_& module) {
  nb::class_<DeviceInfo>(module, "DeviceInfo", "What a device is.")
      .def_prop_ro("backend", [](const DeviceInfo& info) { return to_string(info.backend); })
      .def_ro("model", &DeviceInfo::model)
      .def_ro("vendor", &DeviceInfo::vendor)
      .def_ro("architecture", &DeviceInfo::architecture)
      .def_ro("driver_version", &DeviceInfo::driver_version)
      .def_ro("compiler_version", &DeviceInfo::compiler_version)
      .def_ro("is_gpu", &DeviceInfo::is_gpu)
      .def_ro("has_f64", &DeviceInfo::has_f64)
      .def_ro("compute_units", &DeviceInfo::compute_units)
      .def_ro("memory_bytes", &DeviceInfo::memory_bytes);
  nb::class_<DeviceCounters>(module, "DeviceCounters", "Running totals for one device.")
      .def_ro("launches", &DeviceCounters::launches)
      .def_ro("compilations", &DeviceCounters::compilations)
      .def_ro("allocations", &DeviceCounters::allocations)
      .def_ro("bytes_in_use", &DeviceCounters::bytes_in_use)
      .def_ro("peak_bytes_in_use", &DeviceCounters::peak_bytes_in_use);
}

void open_device(Device* place, nb::handle name, const nb::args& more, const nb::kwargs& keywords) {
  std::string text;
  const bool is_alone = more.size() + keywords.size() == 0;
  if (!is_alone || !nb::try_cast(name, text)) {
    const std::string given = is_alone ? nb::repr(name).c_str() : "other arguments";
    throw nb::type_error(
        ("Device: it takes a name such as 'cpu', 'cuda:0' or 'opencl:1', not " + given).c_str());
  }
  const ReleasedGil released;
  new (place) Device(text);
}

void synchronize_device(const Device& device) {
  {
    const ReleasedGil released;
    device.synchronize();
  }
  return_borrowed_memory();
}

}  // namespace

void bind_devices(nb::module_& module) {
  bind_reports(module);
  nb::class_<Device> device(module, "Device", "A device and one in-order queue of work on it.");
  device.attr("__module__") = "warploom";
  device
      .def("__init__", open_device, nb::arg("name").none() = "auto", nb::arg("more"),
           nb::arg("keywords"), nb::sig("def __init__(self, name: str = 'auto') -> None"),
           "Open 'cpu', 'cuda:N', 'opencl:N' or 'auto'.")
      .def_static("best", Device::best, WithoutGil(),
                  "The device that WARPLOOM_DEVICE names; else a GPU; else the CPU.")
      .def_static("cpu", Device::cpu, "The native CPU back end.")
      .def_static(
          "from_cuda_stream",
          [](std::uintptr_t stream, std::optional<int> index) {
            auto* const handle = reinterpret_cast<void*>(stream);
            return index ? device_from_cuda_stream(handle, *index)
                         : device_from_cuda_stream(handle);
          },
          nb::arg("stream"), nb::arg("index") = nb::none(), WithoutGil(),
          "A device whose work goes on your stream, given by its address, which must outlive it. "
          "0 is the default stream of the current GPU, unless `index` names another.")
      .def_prop_ro("name", &Device::name, "'cpu', 'cuda:0', 'opencl:1'.")
      .def_prop_ro("index", &Device::index, "The number in the name; 0 for the CPU.")
      .def_prop_ro("info", &Device::info, "The model, versions and limits.")
      .def_prop_ro(
          "native_queue",
          [](const Device& self) { return reinterpret_cast<std::uintptr_t>(native_queue(self)); },
          "The address of the CUDA stream or the OpenCL queue; 0 on the CPU.")
      .def("counters", &Device::counters, "Launches, compilations and memory so far.")
      .def("synchronize", synchronize_device, "Wait for all work queued so far.")
      .def("release_memory", &Device::release_memory, WithoutGil(),
           "Give the pool's unused memory back.")
      .def(
          "__eq__", [](const Device& left, const Device& right) { return left == right; },
          nb::is_operator())
      .def("__hash__", [](const Device& self) { return std::hash<std::string>()(self.name()) / 2; })
      .def("__str__", &Device::name)
      .def("__repr__", [](const Device& self) { return "Device('" + self.name() + "')"; })
      .def("__reduce__", [](const Device& self) {
        return nb::make_tuple(nb::type<Device>(), nb::make_tuple(self.name()));
      });

  module.def("default_floating_dtype", default_floating_dtype);
  define(module, "devices", devices);
  define(module, "unavailable_reason",
         [](bool cuda) { return unavailable_reason(cuda ? Backend::cuda : Backend::opencl); });
}

}  // namespace warploom::python
