#include "output.hpp"

#include <iostream>

#include "core/dtypes.hpp"
#include "io/format.hpp"
#include "io/output_file.hpp"
#include "warploom/io.hpp"

namespace warploom::cli {

Option output_option() {
  return {.name = "--output",
          .help =
              "Where to save the result: .npy, .npz, .safetensors, .mtx or .csv, or - for .npy "
              "on the standard output. Without it, the result is printed",
          .value = "FILE",
          .alias = "-o"};
}

std::FILE* stream_for_notes(const Arguments& arguments) {
  return arguments.has("--output") && !io::is_stream(arguments.text("--output")) ? stdout : stderr;
}

Option dtype_option() {
  return {.name = "--dtype", .help = "Convert the inputs to " + dtype_names(), .value = "TYPE"};
}

void check_output(const Arguments& arguments) {
  if (!arguments.has("--output")) return;
  io::output_format(arguments.text("--output"), {});
  io::check_writable(arguments.text("--output"));
}

void emit(const Arguments& arguments, const Array& result) {
  if (arguments.has("--output")) {
    save(arguments.text("--output"), result);
    return;
  }
  write_text(std::cout, result);
}

}  // namespace warploom::cli
