#include "batch/names.hpp"

#include "warploom/batch.hpp"

namespace warploom::batch {
namespace {

constexpr std::string_view method_names[] = {"auto", "cg",       "bicgstab", "gmres",
                                             "lu",   "cholesky", "banded_lu"};
constexpr std::string_view preconditioner_names[] = {"auto", "none", "jacobi", "block_jacobi",
                                                     "ilu0"};
constexpr std::string_view status_names[] = {"solved", "max_iterations", "breakdown", "singular",
                                             "not_finite"};

}  // namespace

std::string_view to_string(Method method) noexcept { return name_at(method_names, method); }

std::string_view to_string(Preconditioner preconditioner) noexcept {
  return name_at(preconditioner_names, preconditioner);
}

std::string_view to_string(Status status) noexcept { return name_at(status_names, status); }

Method parse_method(std::string_view name) {
  return static_cast<Method>(find_name("method", method_names, name));
}

Preconditioner parse_preconditioner(std::string_view name) {
  return static_cast<Preconditioner>(find_name("preconditioner", preconditioner_names, name));
}

}  // namespace warploom::batch
