#include "array/fusion/stage_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "array/fusion/source.hpp"
#include "array/fusion/stages.hpp"

namespace warploom::array {
namespace {

// Less work than this the compiler may repeat or keep, as its registers allow.
constexpr int work_worth_a_register = 16;

bool is_mean(const Program& program, const Instruction& instruction) {
  if (instruction.kind != Instruction::Kind::reduce) return false;
  const Reducer::Extended kind = program.reducers[instruction.source].extended;
  return kind != Reducer::Extended::none && kind != Reducer::Extended::product;
}

/// Reducers are numbered by their instructions.
std::string reducer_source(const Program& program, int value) {
  constexpr std::string_view kinds[] = {"PLAIN", "PRODUCT", "MEAN", "MEAN_SQUARE",
                                        "ROOT_MEAN_SQUARE"};
  const DType type = program.code[value].work;
  const Reducer& reducer = program.reducers[program.code[value].source];
  const bool is_minimum = reducer.combine == Op::minimum;
  // Of two zeros, the minimum and the maximum take the second, whatever their signs.
  const bool is_extreme = (is_minimum || reducer.combine == Op::maximum) && !reducer.indexed;
  const bool skips_nan =
      reducer.combine == Op::minimum_number || reducer.combine == Op::maximum_number;
  std::string text = fmt::format(
      "#define REDUCER {}\n#define KIND {}\n#define VALUE_TYPE {}\n#define COMBINE wl_{}_{}\n"
      "#define IDENTITY_{}(n) ((wl_u64)((n) ? {:#x} : {:#x}))\n#define IDENTITY {}\n"
      "#define BEATS {}\n#define COMMUTES {}\n",
      value, reducer.indexed ? "INDEXED" : kinds[static_cast<int>(reducer.extended)],
      to_string(type), operation(reducer.combine).name, to_string(type), value, reducer.identity[1],
      reducer.identity[0], constant_source(type, fmt::format("IDENTITY_{}", value), 0),
      is_minimum ? '<' : '>', (is_extreme || skips_nan) && is_floating(type) ? 0 : 1);
  if (is_extreme && type == DType::f32) {
    text += fmt::format("#define EXTREME_INSTRUCTION \"{}.NaN.f32\"\n", is_minimum ? "min" : "max");
  }
  return text + "#include \"array/kernels/reducer.h\"\n";
}

/// Writes generated/stages.h. A value of a row is an array over the thread's rows, and one that is
/// carried is an array over its elements.
class StageWriter {
 public:
  StageWriter(const Program& program, const LaunchPlan& plan)
      : program_(program),
        plan_(plan),
        stages_(program, plan.kept),
        carried_(plan.resident ? stages_.carried(work_worth_a_register)
                               : std::vector<bool>(program.code.size())),
        is_computed_(program.code.size()),
        is_loaded_(program.ports.size()) {}

  std::string write() {
    for (int value = 0; value < std::ssize(program_.code); ++value) {
      if (!stages_.is_per_row(value) && !carried_[value]) continue;
      text_ += fmt::format("{} v{}{};\n", type_source(program_, value), value,
                           carried_[value] ? "[ITEMS][LANES]" : "[RESULTS]");
    }
    write_row_values(0);
    for (int stage = 0; stage < stages_.count(); ++stage) {
      write_stage(stage);
      write_row_values(stage + 1);
    }
    for (int port = 0; port < program_.output_count(); ++port) {
      if (plan_.access[port] != PortAccess::per_row) continue;
      text_ += fmt::format("EACH_RESULT ROW_{}\n", write_statement(port));
    }
    return std::move(text_);
  }

 private:
  std::string name(int value) const {
    const bool is_per_row = stages_.is_per_row(value);
    return fmt::format("v{}{}", value, is_per_row ? "[i]" : carried_[value] ? "[item][lane]" : "");
  }

  std::string expression(int value, std::string_view prefix) const {
    return value_source(program_, value, prefix, [&](int used) { return name(used); });
  }

  std::string write_statement(int port) const {
    const Port& output = program_.ports[port];
    return fmt::format("WRITE({}, {}, {});", port, to_string(output.dtype), name(output.value));
  }

  std::string result_source(int value) const {
    const auto is_a_mean = [&](const Instruction& step) { return is_mean(program_, step); };
    const Instruction& reduction = program_.code[value];
    std::string divisor;
    if (is_a_mean(reduction)) {
      const auto word = std::ranges::count_if(std::span(program_.code).first(value), is_a_mean);
      divisor = ", " + constant_source(real_dtype(reduction.work), "MEAN_DIVISOR_WORD",
                                       static_cast<int>(word));
    }
    return fmt::format("result{0}(&total{0}[i]{1})", value, divisor);
  }

  void write_row_values(int level) {
    text_ += "EACH_RESULT {\n";
    for (int value = 0; value < std::ssize(program_.code); ++value) {
      if (!stages_.is_per_row(value) || stages_.level(value) != level || !stages_.is_live(value)) {
        continue;
      }
      const bool is_result = program_.code[value].kind == Instruction::Kind::reduce;
      text_ += fmt::format("  {} = {};\n", name(value),
                           is_result ? result_source(value) : expression(value, "ROW_"));
    }
    text_ += "}\n";
  }

  void write_stage(int stage) {
    std::string inputs;
    std::string body;
    const auto is_given = [&](int value) {
      return stages_.is_per_row(value) || (carried_[value] && is_computed_[value]);
    };
    for (const int value : steps_toward(program_, stages_.goals(stage), is_given)) {
      const Instruction& step = program_.code[value];
      if (step.has_port() && program_.ports[step.source].role == Port::Role::input) {
        if (!is_loaded_[step.source]) inputs += port_entry(program_, plan_, step.source);
        is_loaded_[step.source] = plan_.resident;
      }
      is_computed_[value] = true;
      body += fmt::format(" \\\n  {}{} = {};",
                          carried_[value] ? "" : "const " + type_source(program_, value) + " ",
                          name(value), expression(value, ""));
    }
    std::string reducers;
    for (const int value : stages_.reductions(stage)) {
      const Instruction& reduction = program_.code[value];
      reducers += fmt::format(" X({})", value);
      body += fmt::format(" \\\n  TAKE({}, {}, {});", value, name(reduction.arguments[0]),
                          reduction.arity > 1 ? name(reduction.arguments[1]) : "0");
    }
    std::string outputs;
    for (int port = 0; stage + 1 == stages_.count() && port < program_.output_count(); ++port) {
      if (plan_.access[port] == PortAccess::per_row) continue;
      outputs += port_entry(program_, plan_, port);
      body += " \\\n  " + write_statement(port);
    }
    text_ += fmt::format(
        "#define STAGE_INPUTS(X){}\n#define STAGE_OUTPUTS(X){}\n#define STAGE_REDUCERS(X){}\n"
        "#define STAGE_BODY{}\n#include \"array/kernels/stage.h\"\n",
        inputs, outputs, reducers, body);
  }

  const Program& program_;
  const LaunchPlan& plan_;
  Stages stages_;
  std::vector<bool> carried_;
  std::vector<bool> is_computed_;
  std::vector<bool> is_loaded_;  ///< of each port
  std::string text_;
};

}  // namespace

std::string_view access_name(PortAccess access) {
  constexpr std::string_view names[] = {"STRIDED", "PACKED", "REPEATED", "STAGED", "PER_ROW"};
  return names[static_cast<int>(access)];
}

std::string_view word_name(const Program& program, const LaunchPlan& plan, int port) {
  constexpr std::string_view names[] = {"wl_u8", "wl_u16", "wl_u32", "uint2", "uint4"};
  if (plan.access[port] != PortAccess::packed || program.ports[port].role == Port::Role::position)
    return names[0];
  return names[std::countr_zero(plan.lanes * item_size(program.ports[port].dtype))];
}

std::string port_entry(const Program& program, const LaunchPlan& plan, int port) {
  return fmt::format(" X({}, {}, {}, {})", port, to_string(program.ports[port].dtype),
                     access_name(plan.access[port]), word_name(program, plan, port));
}

void add_stages(runtime::KernelSpec& spec, const Program& program, const LaunchPlan& plan) {
  std::string reducers;
  int all_words = 0;
  int most_words = 1;
  std::optional<DType> extended;
  for (int value = 0; value < std::ssize(program.code); ++value) {
    const Instruction& instruction = program.code[value];
    if (instruction.kind != Instruction::Kind::reduce) continue;
    reducers += fmt::format("#define FIRST_STATE_WORD_{} {}\n", value, all_words);
    reducers += reducer_source(program, value);
    const int words = state_bytes(program, instruction) / 4;
    all_words += words;
    most_words = std::max(most_words, words);
    if (program.reducers[instruction.source].extended != Reducer::Extended::none) {
      extended = instruction.work;
    }
  }
  spec.define("ALL_STATE_WORDS", all_words).define("MOST_STATE_WORDS", most_words);
  if (extended) spec.define("EXTENDED_DTYPE", static_cast<Index>(*extended));
  spec.generated.emplace_back("generated/reducers.h", std::move(reducers));
  spec.generated.emplace_back("generated/stages.h", StageWriter(program, plan).write());
}

void append_divisor_words(const Program& program, std::vector<std::uint64_t>& words) {
  for (const Instruction& instruction : program.code) {
    if (!is_mean(program, instruction)) continue;
    const double divisor = program.reducers[instruction.source].divisor;
    words.push_back(register_bits(divisor, real_dtype(instruction.work))[0]);
  }
}

}  // namespace warploom::array
