#include "vectors.hpp"

#include "failures.hpp"

namespace warploom::sundials {
namespace {

sunrealtype* elements_of(std::string_view operation, const batch::Matrix& blocks, N_Vector vector) {
  if (vector == nullptr) fail("{}: a vector is null", operation);
  // A vector on a GPU has a host array too, but that is a stale copy.
  const bool is_on_host = vector->ops->nvgetarraypointer != nullptr &&
                          N_VGetDeviceArrayPointer(vector) == nullptr &&
                          N_VGetArrayPointer(vector) != nullptr;
  const N_Vector_ID kind = N_VGetVectorID(vector);
  const bool is_distributed = kind == SUNDIALS_NVEC_PARALLEL || kind == SUNDIALS_NVEC_MPIPLUSX;
  if (!is_on_host || is_distributed) {
    fail("{}: a vector must be one array in this process's host memory, as a serial vector is",
         operation);
  }
  if (N_VGetLength(vector) != blocks.batch_size() * blocks.rows()) {
    fail("{}: {} blocks of {} rows need vectors of {} elements, not {}", operation,
         blocks.batch_size(), blocks.rows(), blocks.batch_size() * blocks.rows(),
         N_VGetLength(vector));
  }
  return N_VGetArrayPointer(vector);
}

}  // namespace

Array read_vector(std::string_view operation, const batch::Matrix& blocks, N_Vector vector) {
  return asarray(elements_of(operation, blocks, vector), blocks.batch_size() * blocks.rows(),
                 dtype_of<sunrealtype>, {blocks.batch_size(), blocks.rows()},
                 blocks.values().device());
}

void write_vector(std::string_view operation, const batch::Matrix& blocks, N_Vector vector,
                  const Array& values) {
  values.copy_to(elements_of(operation, blocks, vector), dtype_of<sunrealtype>);
}

}  // namespace warploom::sundials
