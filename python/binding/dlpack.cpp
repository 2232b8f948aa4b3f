#include "dlpack.hpp"

#include <algorithm>
#include <atomic>

#include "binding.hpp"
#include "loans.hpp"
#include "warploom/creation.hpp"
#include "warploom/error.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::python {
namespace {

// What DLPack's `stream` argument is if the consumer wants no ordering.
constexpr std::intptr_t no_stream = -1;

dlpack::DeviceType dlpack_device_type(const Device& device) {
  const Backend backend = device.info().backend;
  return backend == Backend::cpu    ? dlpack::cpu
         : backend == Backend::cuda ? dlpack::cuda
                                    : dlpack::opencl;
}

/// An array on loan to another library, which uses it on `stream` if that is CUDA's.
class TensorLoan {
 public:
  TensorLoan(Array array, std::intptr_t stream) : array_(std::move(array)), shape_(array_.shape()) {
    const Backend backend = array_.device().info().backend;
    loan_ = backend == Backend::cuda && stream != no_stream
                ? lend_to_cuda(array_, reinterpret_cast<void*>(stream))
                : CudaLoan{native_memory(array_)};
    if (backend == Backend::opencl) array_.device().synchronize();
  }

  /// Libraries for GPUs cannot hold a negative stride.
  bool suits_consumers() const {
    return array_.device().info().backend != Backend::cuda ||
           std::ranges::none_of(loan_.memory.strides, [](auto stride) { return stride < 0; });
  }

  dlpack::Tensor tensor() {
    NativeMemory& memory = loan_.memory;
    const dlpack::DeviceType type = dlpack_device_type(array_.device());
    // Consumers ignore `byte_offset`, so it is used only where `data` is no address.
    const bool opaque = type == dlpack::opencl;
    return {.data = opaque ? memory.memory : first_element(memory, array_.dtype()),
            .device_type = type,
            .device_id = array_.device().index(),
            .ndim = array_.ndim(),
            .dtype = dlpack_type(array_.dtype()),
            .shape = shape_.data(),
            .strides = memory.strides.data(),
            .byte_offset = opaque ? memory.offset * item_size(array_.dtype()) : 0};
  }

 private:
  Array array_;
  Shape shape_;
  CudaLoan loan_;
};

/// What a capsule points to. When PyTorch fails to wrap a tensor, it calls the deleter but leaves
/// the capsule's name, which says that nobody has. So these are reused rather than freed, and a
/// capsule has the number of its loan, to tell whether that has ended.
template <class Managed>
struct Ticket : Managed {
  std::atomic<std::uintptr_t> number = 0;
  Ticket* next_spare = nullptr;

  static inline std::atomic<Ticket*> spares = nullptr;

  /// With the GIL, so only one thread takes from the list.
  static Ticket* issue() {
    static std::uintptr_t issued = 0;
    Ticket* ticket = spares.load();
    while (ticket != nullptr && !spares.compare_exchange_weak(ticket, ticket->next_spare)) {
    }
    if (ticket == nullptr) ticket = new Ticket();
    ticket->number = ++issued;
    return ticket;
  }

  /// On any thread.
  static void end_loan(Managed* managed) {
    auto* const ticket = static_cast<Ticket*>(managed);
    ticket->number = 0;
    delete static_cast<TensorLoan*>(ticket->context);
    ticket->next_spare = spares.load();
    while (!spares.compare_exchange_weak(ticket->next_spare, ticket)) {
    }
  }

  static void drop_capsule(PyObject* capsule) {
    if (PyCapsule_IsValid(capsule, Managed::name) == 0) return;  // a consumer has taken it
    auto* const unused = static_cast<Managed*>(PyCapsule_GetPointer(capsule, Managed::name));
    const auto own = reinterpret_cast<std::uintptr_t>(PyCapsule_GetContext(capsule));
    if (static_cast<Ticket*>(unused)->number == own) end_loan(unused);
  }
};

template <class Managed>
nb::object lend(const Array& x, std::intptr_t stream, [[maybe_unused]] bool copied, bool may_copy) {
  std::unique_ptr<TensorLoan> loan;
  dlpack::Tensor tensor{};
  {
    const ReleasedGil released;
    loan = std::make_unique<TensorLoan>(x, stream);
    if (may_copy && !loan->suits_consumers()) {
      loan = std::make_unique<TensorLoan>(copy(x), stream);
      copied = true;
    }
    tensor = loan->tensor();
  }
  Ticket<Managed>* const ticket = Ticket<Managed>::issue();
  Managed* const managed = ticket;
  *managed = {};
  managed->tensor = tensor;
  managed->context = loan.release();
  if constexpr (std::is_same_v<Managed, dlpack::Versioned>) {
    managed->flags = copied ? dlpack::is_copied : 0;
  }
  managed->deleter = Ticket<Managed>::end_loan;
  PyObject* const capsule = PyCapsule_New(managed, Managed::name, Ticket<Managed>::drop_capsule);
  if (capsule == nullptr) {
    managed->deleter(managed);
    throw nb::python_error();
  }
  PyCapsule_SetContext(capsule, reinterpret_cast<void*>(ticket->number.load()));
  return nb::steal(capsule);
}

template <class Managed>
std::shared_ptr<void> owner_of(Managed* managed) {
  return owner_that_calls([managed] {
    if (managed->deleter != nullptr) managed->deleter(managed);
  });
}

/// Call it without the GIL.
Array wrap_tensor(const dlpack::Tensor& tensor, const Device& device, std::shared_ptr<void> owner) {
  const DType dtype = dtype_from(tensor.dtype);
  WrapOptions options{.owner = std::move(owner)};
  if (tensor.strides != nullptr) {
    options.strides.assign(tensor.strides, tensor.strides + tensor.ndim);
  }
  void* memory = tensor.data;
  if (tensor.device_type == dlpack::opencl) {
    options.offset = static_cast<std::int64_t>(tensor.byte_offset / item_size(dtype));
  } else {
    memory = static_cast<std::byte*>(memory) + tensor.byte_offset;
  }
  return wrap(memory, Shape(tensor.shape, tensor.shape + tensor.ndim), dtype, device, options);
}

/// The array, and whether its memory is read-only.
template <class Managed>
std::pair<Array, bool> borrow(nb::handle capsule, const Device& device) {
  auto* managed = static_cast<Managed*>(PyCapsule_GetPointer(capsule.ptr(), Managed::name));
  if (managed == nullptr) throw nb::python_error();
  bool read_only = false;
  if constexpr (std::is_same_v<Managed, dlpack::Versioned>) {
    if (managed->major != 1) throw nb::buffer_error("from_dlpack: the tensor is not of DLPack 1");
    read_only = (managed->flags & dlpack::read_only) != 0;
  }
  const dlpack::DeviceType type = managed->tensor.device_type;
  if (device.info().backend == Backend::cpu && type != dlpack::cpu && type != dlpack::pinned &&
      type != dlpack::managed) {
    throw nb::buffer_error("from_dlpack: the producer gave memory that is not the host's");
  }
  PyCapsule_SetName(capsule.ptr(), Managed::used_name);
  std::shared_ptr<void> owner = owner_of(managed);
  const ReleasedGil released;
  return {wrap_tensor(managed->tensor, device, std::move(owner)), read_only};
}

/// A CUDA tensor by way of its type's table of C functions, which takes a tenth of the time of
/// `__dlpack__`. Nothing if that way is closed; `__dlpack__` then works, or says why not.
std::optional<Array> borrow_by_table(nb::handle table, nb::handle tensor,
                                     const std::optional<Device>& preferred) {
  if (PyCapsule_IsValid(table.ptr(), dlpack::ExchangeTable::name) == 0) return std::nullopt;
  const auto& api = *static_cast<const dlpack::ExchangeTable*>(
      PyCapsule_GetPointer(table.ptr(), dlpack::ExchangeTable::name));
  dlpack::Versioned* managed = nullptr;
  if (api.major != 1 || api.export_tensor(tensor.ptr(), &managed) != 0) {
    PyErr_Clear();
    return std::nullopt;
  }
  const dlpack::Tensor& exported = managed->tensor;
  void* stream = nullptr;
  if (exported.device_type != dlpack::cuda || (managed->flags & dlpack::read_only) != 0 ||
      api.current_stream(dlpack::cuda, exported.device_id, &stream) != 0) {
    PyErr_Clear();
    if (managed->deleter != nullptr) managed->deleter(managed);
    return std::nullopt;
  }
  return_borrowed_memory();
  std::shared_ptr<void> owner = owner_of(managed);
  const ReleasedGil released;
  const Device device = prefer(preferred, Device("cuda:" + std::to_string(exported.device_id)));
  wait_for_cuda_stream(device, stream);
  return wrap_tensor(exported, device, std::move(owner));
}

}  // namespace

void bind_dlpack(nb::module_& module) {
  module.def("device_code", [](const Device& device) {
    return nb::make_tuple(static_cast<int>(dlpack_device_type(device)), device.index());
  });
  module.def("lend_versioned", lend<dlpack::Versioned>);
  module.def("lend_unversioned", lend<dlpack::Unversioned>);
  module.def("borrow", [](nb::handle capsule, const Device& device) {
    return_borrowed_memory();
    const auto [array, read_only] = PyCapsule_IsValid(capsule.ptr(), dlpack::Versioned::name) != 0
                                        ? borrow<dlpack::Versioned>(capsule, device)
                                        : borrow<dlpack::Unversioned>(capsule, device);
    return nb::make_tuple(array, read_only);
  });
  module.def("borrow_by_table", borrow_by_table, nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace warploom::python
