#include "matmul_options.hpp"

#include "loading.hpp"
#include "output.hpp"

namespace warploom::cli {

std::vector<Option> matmul_options() {
  return with_csv_options(
      {{.name = "A",
        .help = "The left factor: .npy, .mtx, .csv, ARCHIVE:NAME, any of them in .gz, or -",
        .required = true},
       {.name = "B", .help = "The right factor", .required = true},
       output_option(),
       {.name = "--trans-a", .help = "Transpose A, without conjugating it"},
       {.name = "--trans-b", .help = "Transpose B, without conjugating it"},
       dtype_option(),
       {.name = "--result-dtype",
        .help = "Convert each sum to this dtype: i32 for i8, or f32 for bf16",
        .value = "TYPE"},
       {.name = "--precision",
        .help = "For f32 and c64: f32's accuracy, plain IEEE arithmetic only, or TF32",
        .value = "P",
        .fallback = "full",
        .choices = {"full", "strict", "fast"}},
       {.name = "--explain", .help = "Print which kernels run, and why"}});
}

MatmulOptions chosen_matmul_options(const Arguments& arguments) {
  MatmulOptions options{.precision = parse_precision(arguments.text("--precision"))};
  if (arguments.has("--result-dtype"))
    options.dtype = parse_dtype(arguments.text("--result-dtype"));
  return options;
}

}  // namespace warploom::cli
