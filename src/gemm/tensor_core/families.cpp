#include "gemm/tensor_core/families.hpp"

namespace warploom::product {

std::span<const Family* const> tensor_core_families() {
  static const Family* const families[] = {
      &tensor_core::wgmma_family(), &tensor_core::split_family(), &tensor_core::thin_family(),
      &tensor_core::persistent_mma_family(), &tensor_core::mma_family()};
  return families;
}

}  // namespace warploom::product
