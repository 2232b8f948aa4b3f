#include "solve/options.hpp"

#include <utility>

#include "batch/names.hpp"
#include "batch/plan/request.hpp"
#include "core/fail.hpp"
#include "io/output_file.hpp"
#include "loading.hpp"
#include "output.hpp"

namespace warploom::cli {
namespace {

int small_integer(const Arguments& arguments, const std::string& name, int fallback) {
  const std::int64_t value = arguments.has(name) ? arguments.integer(name) : fallback;
  if (!std::in_range<int>(value)) fail("solve: {} cannot be {}", name, value);
  return static_cast<int>(value);
}

template <class Options>
Options with_limits(const Arguments& arguments, Options options) {
  if (arguments.has("--tolerance")) options.tolerance = arguments.real("--tolerance");
  if (arguments.has("--absolute-tolerance")) {
    options.absolute_tolerance = arguments.real("--absolute-tolerance");
  }
  if (arguments.has("--max-iterations"))
    options.max_iterations = arguments.integer("--max-iterations");
  options.restart = small_integer(arguments, "--restart", options.restart);
  options.block_size = small_integer(arguments, "--block-size", options.block_size);
  return options;
}

}  // namespace

std::vector<Option> solve_options() {
  Option dtype = dtype_option();
  dtype.help = "Solve in f32, f64, c64 or c128";
  return with_csv_options(
      {{.name = "A",
        .help = "The matrices: a dense .npy or .csv, a .mtx or SciPy's .npz, a folder of .mtx "
                "files, or a folder with indptr.npy, indices.npy and values.npy",
        .required = true},
       {.name = "B", .help = "The right-hand sides", .required = true},
       output_option(),
       {.name = "--method",
        .help = "auto, cg, bicgstab, gmres, minres, lu, cholesky or banded_lu",
        .value = "M",
        .fallback = "auto"},
       {.name = "--preconditioner",
        .help = "auto, none, jacobi, block_jacobi, ilu0, ic0 or amg",
        .value = "P",
        .fallback = "auto"},
       {.name = "--tolerance",
        .help =
            "The residual to reach, relative to b: by default 1e-8, or 1e-5 in single precision",
        .value = "T"},
       {.name = "--absolute-tolerance",
        .help = "A residual that is small enough whatever b is",
        .value = "T"},
       {.name = "--max-iterations", .help = "By default the larger of 1000 and 10 n", .value = "N"},
       {.name = "--restart", .help = "The iterations in a cycle of GMRES", .value = "N"},
       {.name = "--block-size", .help = "The rows in a block of block Jacobi", .value = "N"},
       dtype,
       {.name = "--report",
        .help = "Write each system's status, iterations and residual as CSV",
        .value = "FILE"},
       {.name = "--explain", .help = "Say which methods and kernels were chosen, and why"}});
}

bool names_sparse_solver(const Arguments& arguments) {
  // In the order of batch::Method, and then the rest.
  constexpr std::string_view methods[] = {"auto", "cg",       "bicgstab",  "gmres",
                                          "lu",   "cholesky", "banded_lu", "minres"};
  const auto method = batch::find_name("method", methods, arguments.text("--method"));
  const auto preconditioner = sparse::parse_preconditioner(arguments.text("--preconditioner"));
  if (methods[method] == "minres") return true;
  if (preconditioner < sparse::Preconditioner::ic0) return false;
  if (batch::is_direct(static_cast<batch::Method>(method))) {
    fail("solve: {} is a direct method and takes no preconditioner, but {} was given",
         methods[method], to_string(preconditioner));
  }
  return true;
}

batch::Options chosen_solver_options(const Arguments& arguments) {
  return with_limits<batch::Options>(
      arguments, {batch::parse_method(arguments.text("--method")),
                  batch::parse_preconditioner(arguments.text("--preconditioner"))});
}

sparse::Options chosen_sparse_options(const Arguments& arguments) {
  return with_limits<sparse::Options>(
      arguments, {sparse::parse_method(arguments.text("--method")),
                  sparse::parse_preconditioner(arguments.text("--preconditioner"))});
}

void check_solve_outputs(const Arguments& arguments) {
  check_output(arguments);
  if (!arguments.has("--report")) return;
  io::check_writable(arguments.text("--report"));
  if (arguments.text("--report") == arguments.text("--output")) {
    fail("solve: --report and --output are the same file, {}", arguments.text("--report"));
  }
}

}  // namespace warploom::cli
