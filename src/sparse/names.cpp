#include "batch/names.hpp"

#include "warploom/sparse.hpp"

namespace warploom::sparse {
namespace {

constexpr std::string_view method_names[] = {"auto", "cg", "bicgstab", "gmres", "minres"};
constexpr std::string_view preconditioner_names[] = {"auto", "none", "jacobi", "block_jacobi",
                                                     "ilu0", "ic0",  "amg"};

}  // namespace

std::string_view to_string(Method method) noexcept { return batch::name_at(method_names, method); }

std::string_view to_string(Preconditioner preconditioner) noexcept {
  return batch::name_at(preconditioner_names, preconditioner);
}

Method parse_method(std::string_view name) {
  return static_cast<Method>(batch::find_name("method", method_names, name));
}

Preconditioner parse_preconditioner(std::string_view name) {
  return static_cast<Preconditioner>(
      batch::find_name("preconditioner", preconditioner_names, name));
}

}  // namespace warploom::sparse
