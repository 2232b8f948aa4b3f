// warploom eval
#include <algorithm>
#include <map>

#include "command.hpp"
#include "core/fail.hpp"
#include "eval/evaluator.hpp"
#include "io/archive.hpp"
#include "loading.hpp"
#include "output.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/functions.hpp"
#include "warploom/io.hpp"

namespace warploom::cli {
namespace {

Scope scope_of(const Arguments& arguments) {
  const LoadOptions options = chosen_load_options(arguments);
  Scope scope{.device = arguments.device(), .dtype = arguments.dtype()};
  std::optional<Table> table;
  std::map<std::string, std::string> files;
  const auto held = std::make_shared<HeldInputs>();
  if (arguments.has("--table")) {
    const std::string path = arguments.text("--table");
    if (const auto archive = io::open_archive(held->emplace_back(path, options.expansion_limit))) {
      scope.variables = archive->names();
      for (const std::string& name : scope.variables)
        files[name] = fmt::format("{}:{}", path, name);
    } else {
      scope.variables = table.emplace(path, options).names();
    }
  }

  for (const std::string& binding : arguments.list("VARIABLES")) {
    const std::size_t equals = binding.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == binding.size()) {
      fail("eval: expected NAME=FILE, found '{}'; put the expression in quotes if it has spaces",
           binding);
    }
    const std::string name = binding.substr(0, equals);
    if (std::ranges::count(scope.variables, name) > 0)
      fail("eval: the name '{}' is given twice", name);
    scope.variables.push_back(name);
    files[name] = binding.substr(equals + 1);
  }
  scope.load = [table, files, held, device = scope.device, options](const std::string& name) {
    if (!files.contains(name)) return table->column(name, device, options);
    held->splice(held->end(), hold_inputs({files.at(name)}, options));
    return load(files.at(name), device, options);
  };
  return scope;
}

int run_eval(const Arguments& arguments) {
  const std::string text = arguments.text("EXPRESSION");
  try {
    const Expression expression = parse_expression(text);
    check_output(arguments);
    const Array result = evaluate(expression, scope_of(arguments));
    eval(result, EvalOptions{.fast_math = arguments.has("--fast-math")});
    emit(arguments, result);
  } catch (const ExpressionError& error) {
    fail("eval: {}", describe(error, text));
  }
  return exit_done;
}

std::string function_list() {
  std::string list = "Element-wise functions:\n ";
  for (const FunctionInfo& function : functions()) {
    if (list.size() - list.rfind('\n') + function.name.size() > 90) list += "\n ";
    list += " " + function.name;
  }
  list += "\n\nOther functions:";
  for (const FunctionSignature& function : function_signatures()) {
    if (!function.is_elementwise) list += "\n  " + function.declaration;
  }
  return list;
}

Command eval_command() {
  return {
      .name = "eval",
      .summary = "Evaluate an array expression over files and CSV columns",
      .details = fmt::format(
          "The syntax is Python's, nested at most {} deep, with the constants pi, e, inf and nan.\n"
          "A column whose name has spaces or signs goes in `backquotes`.\n\n"
          "Examples:\n"
          "  warploom eval 'exp(-x*x) * y' x=x.npy y=y.npy -o z.npy\n"
          "  warploom eval 'sum((a - mean(a, axis=0))**2, axis=0)' a=a.csv\n"
          "  warploom eval 'mean(mass[height > 1.8])' --table people.csv\n"
          "  warploom eval 'gamma_cdf(x, 2.5, 1)' x=x.npy\n\n{}",
          deepest_nesting, function_list()),
      .options = with_csv_options(
          {{.name = "EXPRESSION", .help = "What to compute", .required = true, .signed_text = true},
           {.name = "VARIABLES",
            .help =
                "Files to use by name: .npy, .mtx, .csv, ARCHIVE:NAME, any of them in .gz, or -",
            .value = "NAME=FILE",
            .repeated = true},
           {.name = "--table",
            .help = "A CSV, .npz or .safetensors file whose columns or arrays are variables",
            .value = "FILE"},
           output_option(),
           dtype_option(),
           {.name = "--fast-math",
            .help = "Faster and less accurate functions in f32, f16 and bf16"}}),
      .run = run_eval};
}

const Registration eval_registration(eval_command);

}  // namespace
}  // namespace warploom::cli
