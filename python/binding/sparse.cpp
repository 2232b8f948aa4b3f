#include "warploom/sparse.hpp"

#include <nanobind/stl/function.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/variant.h>

#include "binding.hpp"

namespace warploom::python {
namespace {

using Sparse = const sparse::Matrix&;
using Start = const std::optional<Array>&;
using Watcher = std::function<bool(std::int64_t, std::int64_t, double)>;

std::vector<Array> parts_of(const sparse::Result& result) {
  return {result.x, result.status, result.iterations, result.residual};
}

sparse::Options sparse_options(const std::string& method,
                               const std::variant<std::string, sparse::Function>& preconditioner,
                               std::optional<double> tolerance, double absolute_tolerance,
                               std::optional<std::int64_t> max_iterations, int restart,
                               int block_size, const std::optional<Watcher>& progress) {
  sparse::Options options{sparse::parse_method(method),
                          {},
                          tolerance,
                          absolute_tolerance,
                          max_iterations,
                          restart,
                          block_size};
  if (const auto* name = std::get_if<std::string>(&preconditioner)) {
    options.preconditioner = sparse::parse_preconditioner(*name);
  } else {
    options.preconditioner = std::get<sparse::Function>(preconditioner);
  }
  if (progress) {
    options.progress = [watcher = *progress](const sparse::Progress& now) {
      return watcher(now.column, now.iterations, now.residual);
    };
  }
  return options;
}

void bind_sparse_matrix(nb::module_& module) {
  using sparse::Matrix;
  nb::class_<Matrix> matrix(module, "Matrix");
  matrix.def_prop_ro("shape", &Matrix::shape)
      .def_prop_ro("dtype", &Matrix::dtype)
      .def_prop_ro("device", [](Sparse a) { return a.device(); })
      .def_prop_ro("nonzeros", &Matrix::nonzeros);
  define(matrix, "values", &Matrix::values);
  define(matrix, "with_values", &Matrix::with_values);
  define(matrix, "transpose", &Matrix::transpose);
  define(matrix, "diagonal", &Matrix::diagonal);
  define(matrix, "to_dense", &Matrix::to_dense);
  define(matrix, "to", &Matrix::to);
  define(matrix, "to_csr", [](Sparse a) {
    const sparse::CsrArrays csr = a.to_csr();
    return std::vector{csr.indptr, csr.indices, csr.values};
  });
  define(matrix, "times_dense", [](Sparse a, Array x) { return matmul(a, std::move(x)); });
  define(matrix, "times_sparse", [](Sparse a, Sparse b) { return matmul(a, b); });
  define(matrix, "plus", [](Sparse a, Sparse b) { return a + b; });
  define(matrix, "minus", [](Sparse a, Sparse b) { return a - b; });
  define(matrix, "negated", [](Sparse a) { return -a; });
  define(matrix, "scaled", [](Sparse a, const Scalar& factor) { return a * factor; });
  define(matrix, "divided", [](Sparse a, const Scalar& divisor) { return a / divisor; });
  define(module, "csr", Matrix::csr);
  define(module, "coo", Matrix::coo);
  define(module, "from_dense", Matrix::from_dense);
  define(module, "load",
         [](const std::string& path, std::optional<DType> dtype, const Device& device,
            std::optional<std::int64_t> limit) {
           std::vector<std::string> notes;
           const auto keep = [&](const std::string& note) { notes.push_back(note); };
           const Matrix a = sparse::load(
               path, device, {.dtype = dtype, .on_note = keep, .expansion_limit = limit});
           return std::pair(a, notes);
         });
  define(module, "save",
         [](const std::string& path, const Matrix& a, const std::optional<std::string>& format,
            bool compress) { sparse::save(path, a, {format, compress}); });
}

template <class Coefficients>
void bind_solve_for(nb::module_& module, nb::class_<sparse::Solver>& solver) {
  solver.def(nb::init<const Coefficients&, const sparse::Options&>(), WithoutGil());
  define(module, "solve",
         [](const Coefficients& a, const Array& rhs, const sparse::Options& options, Start guess) {
           return parts_of(sparse::solve(a, rhs, options, guess));
         });
}

}  // namespace

void bind_sparse(nb::module_& module) {
  using sparse::Solver;
  nb::module_ part = module.def_submodule("sparse");
  bind_sparse_matrix(part);
  const nb::class_<sparse::Options> options(part, "Options");
  part.def("options", sparse_options);
  const nb::class_<sparse::Operator> product(part, "Operator");
  part.def("operator",
           [](const sparse::Function& multiply, std::int64_t rows, DType dtype,
              const Device& device, const std::optional<sparse::Matrix>& approximation) {
             return sparse::Operator{multiply, rows, dtype, device, approximation};
           });

  nb::class_<Solver> solver(part, "Solver");
  bind_solve_for<sparse::Matrix>(part, solver);
  bind_solve_for<sparse::Operator>(part, solver);
  define(solver, "solve", [](const Solver& self, const Array& rhs, Start guess) {
    return parts_of(self.solve(rhs, guess));
  });
  define(solver, "update", &Solver::update);
  define(solver, "explain", &Solver::explain);
}

}  // namespace warploom::python
