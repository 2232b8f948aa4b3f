#include "gemm/family.hpp"

#include <cctype>

namespace warploom::product {

void Family::add_steps(Steps& steps, const Problem& problem, const Config& config,
                       const runtime::Capabilities& device, const Route& route) const {
  steps.list.push_back({name(), KeyedSpec(spec(problem, config, device)), route, true,
                        [this, problem, config](const StepCall& call) {
                          launch(call.queue, call.kernel, problem, config, call.operands);
                        }});
}

runtime::KernelSpec make_spec(std::string file, std::string entry, const Problem& problem,
                              const Config& config) {
  runtime::KernelSpec spec{.file = std::move(file), .entry = std::move(entry)};
  spec.contract = !problem.has_epilogue;  // an epilogue rounds as a kernel of its own would
  spec.define("DTYPE", static_cast<int>(problem.dtype))
      .define("B_DTYPE", static_cast<int>(problem.b_dtype))
      .define("WIDE_RESULT", problem.is_wide())
      .define("GROUPED", problem.groups.count > 0)
      .define("LOWER_ONLY", problem.lower_only)
      .define("A_SCALE_LINES", problem.a_scales.lines)
      .define("B_SCALE_LINES", problem.b_scales.lines)
      .define("OUTPUT_BYTES", static_cast<Index>(item_size(problem.output_dtype)))
      .define("CONJUGATE_A", problem.a.conjugate)
      .define("CONJUGATE_B", problem.b.conjugate)
      .define("SCALES", problem.scales)
      .define("READS_C", problem.reads_c)
      .define("HAS_EPILOGUE", problem.has_epilogue)
      .define("TRANSPOSED", problem.has_epilogue && problem.transposed)
      .define("PARTIAL", problem.partial);
  for (const auto& [name, value] : config.parameters) {
    std::string macro = name;
    for (char& letter : macro) letter = static_cast<char>(std::toupper(letter));
    spec.define(std::move(macro), value);
  }
  return spec;
}

void add_matrix_arguments(runtime::Arguments& arguments, const Address& address,
                          const MatrixStrides& layout) {
  arguments.add(*address.buffer).add(address.offset);
  arguments.add(layout.batch_stride).add(layout.row_stride).add(layout.column_stride);
}

void add_output_arguments(runtime::Arguments& arguments, const Problem& problem,
                          const Operands& operands) {
  add_matrix_arguments(arguments, operands.c, problem.c);
  const DType dtype = accumulator_dtype(problem.dtype);
  for (const Scalar* factor : {&operands.alpha, &operands.beta}) {
    alignas(16) char bytes[16];
    store_scalar(*factor, dtype, bytes);
    arguments.add_bytes(bytes, item_size(dtype));
  }
  if (problem.has_epilogue) operands.epilogue->add_arguments(arguments);
}

}  // namespace warploom::product
