// warploom matmul
#include <fmt/format.h>

#include "command.hpp"
#include "loading.hpp"
#include "matmul_options.hpp"
#include "output.hpp"
#include "warploom/gemm.hpp"
#include "warploom/io.hpp"

namespace warploom::cli {
namespace {

Array transposed_if(bool wanted, const Array& x) {
  return wanted && x.ndim() >= 2 ? matrix_transpose(x) : x;
}

int run_matmul(const Arguments& arguments) {
  const MatmulOptions options = chosen_matmul_options(arguments);
  const LoadOptions loading = chosen_load_options(arguments);
  check_output(arguments);
  const Device device = arguments.device();
  const HeldInputs held = hold_inputs({arguments.text("A"), arguments.text("B")}, loading);
  const Array first = load(arguments.text("A"), device, loading);
  const Array second = arguments.text("B") == arguments.text("A")
                           ? first
                           : load(arguments.text("B"), device, loading);
  const Array a = transposed_if(arguments.has("--trans-a"), first);
  const Array b = transposed_if(arguments.has("--trans-b"), second);
  if (arguments.has("--explain")) {
    const std::string text = explain_matmul(a, b, options);
    fmt::print(stream_for_notes(arguments), "{}{}", text, text.ends_with('\n') ? "" : "\n");
  }
  emit(arguments, matmul(a, b, options));
  return exit_done;
}

Command matmul_command() {
  return {
      .name = "matmul",
      .summary = "Multiply two matrices, or batches of them",
      .details =
          "Text files are read as f64, or as c128 if they are complex. Axes before the last two\n"
          "are a batch, and broadcast.\n\n"
          "Examples:\n"
          "  warploom matmul a.npy b.npy -o c.npy\n"
          "  warploom matmul a.mtx a.mtx --trans-a --dtype f32 --explain -o gram.csv",
      .options = matmul_options(),
      .run = run_matmul};
}

const Registration matmul_registration(matmul_command);

}  // namespace
}  // namespace warploom::cli
