#include "functions/table.hpp"

#include <algorithm>
#include <iterator>

#include "functions/declaration.hpp"

namespace warploom::by_name {
namespace {

std::string without_namespace(const std::string& name) { return name.substr(name.rfind('.') + 1); }

void require_accepted(const Place& place, const CallArgument& argument) {
  if (accepts(place.parameter.types, argument)) return;
  fail("{}: '{}' must be {}, not {}", place.function.name, place.parameter.name,
       describe(place.parameter.types), describe(argument));
}

/// Appends the keywords and the defaults to `arguments`, in the order of the parameters.
void complete_arguments(const FunctionSignature& function, std::vector<CallArgument>& arguments,
                        std::vector<CallKeyword>& keywords) {
  const std::vector<FunctionParameter>& parameters = function.parameters;
  if (arguments.size() > parameters.size()) {
    fail("{}: {} arguments are too many for {}", function.name, arguments.size(),
         function.declaration);
  }
  for (const CallKeyword& keyword : keywords) {
    const auto named = std::ranges::find(parameters, keyword.name, &FunctionParameter::name);
    if (named == parameters.end()) {
      fail("{}: '{}' is no parameter of {}", function.name, keyword.name, function.declaration);
    }
    if (named - parameters.begin() < std::ssize(arguments) ||
        std::ranges::count(keywords, keyword.name, &CallKeyword::name) > 1) {
      fail("{}: the argument '{}' is given twice", function.name, keyword.name);
    }
  }
  arguments.reserve(parameters.size());
  for (const FunctionParameter& parameter : std::span(parameters).subspan(arguments.size())) {
    const auto given = std::ranges::find(keywords, parameter.name, &CallKeyword::name);
    if (given != keywords.end()) {
      arguments.push_back(std::move(given->argument));
    } else if (parameter.default_argument) {
      arguments.push_back(*parameter.default_argument);
    } else {
      fail("{}: the argument '{}' is missing from {}", function.name, parameter.name,
           function.declaration);
    }
  }
}

FunctionTable::Elementwise on_one_array(std::string_view declaration, Array (*function)(Array)) {
  const std::string name(declaration.substr(0, declaration.find('(')));
  return [function, name](std::span<Operand> x) {
    if (!x[0].is_array())
      fail("{}: at least one operand must be an array", without_namespace(name));
    return function(std::move(x[0]).array());
  };
}

template <class... Operands>
FunctionTable::Elementwise on_operands(Array (*function)(Operands...)) {
  return [function](std::span<Operand> x) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return function(std::move(x[I])...);
    }(std::index_sequence_for<Operands...>());
  };
}

}  // namespace

void FunctionTable::add_row(std::string_view declaration, std::string_view documentation,
                            std::vector<Types> types, Returns returns, Apply apply) {
  FunctionSignature signature = parse_declaration(declaration, std::move(types));
  signature.documentation = documentation;
  const Returns declared = signature.result == FunctionSignature::Result::none ? Returns::nothing
                           : signature.result == FunctionSignature::Result::array
                               ? Returns::one
                               : Returns::several;
  if (declared != returns) {
    fail<Error>("the function table's row \"{}\" is wrong: the function returns something else",
                declaration);
  }
  int& row = entries_[signature.name].row;
  if (row >= 0) fail<Error>("the function table has two rows for {}", signature.name);
  row = static_cast<int>(signatures_.size());
  signatures_.push_back(std::move(signature));
  applications_.push_back(std::move(apply));
}

void FunctionTable::add_elementwise_row(std::string_view declaration,
                                        std::string_view documentation, int arity,
                                        const Elementwise& function, const Elementwise& shorter) {
  std::vector types(arity, types_of<Operand>());
  if (shorter) types.back() = types_of<std::optional<Operand>>();
  add_row(declaration, documentation, std::move(types), Returns::one,
          [function, shorter](const FunctionSignature& signature, CallArgument* arguments) {
            std::vector<Operand> operands;
            operands.reserve(signature.parameters.size());
            for (const FunctionParameter& parameter : signature.parameters) {
              if (std::holds_alternative<std::monostate>(arguments->value))
                return std::vector{shorter(operands)};
              operands.push_back(Conversion<Operand>::take(*arguments++, {signature, parameter}));
            }
            return std::vector{function(operands)};
          });
  signatures_.back().is_elementwise = true;
  for (const std::string& name :
       {signatures_.back().name, without_namespace(signatures_.back().name)}) {
    add_for_operands(name, arity, function);
    entries_[name].shorter = shorter;
  }
}

void FunctionTable::add_elementwise(std::string_view declaration, Array (*function)(Array),
                                    std::string_view documentation) {
  add_elementwise_row(declaration, documentation, 1, on_one_array(declaration, function));
}

void FunctionTable::add_elementwise(std::string_view declaration,
                                    Array (*function)(Operand, Operand),
                                    std::string_view documentation) {
  add_elementwise_row(declaration, documentation, 2, on_operands(function));
}

void FunctionTable::add_elementwise(std::string_view declaration,
                                    Array (*function)(Operand, Operand, Operand),
                                    std::string_view documentation) {
  add_elementwise_row(declaration, documentation, 3, on_operands(function));
}

void FunctionTable::add_elementwise(std::string_view declaration,
                                    Array (*function)(Operand, Operand, Operand, Operand),
                                    std::string_view documentation) {
  add_elementwise_row(declaration, documentation, 4, on_operands(function));
}

void FunctionTable::add_overloaded(std::string_view declaration, Array (*shorter)(Array),
                                   Array (*longer)(Operand, Operand),
                                   std::string_view documentation) {
  add_elementwise_row(declaration, documentation, 2, on_operands(longer),
                      on_one_array(declaration, shorter));
}

void FunctionTable::add_overloaded(std::string_view declaration, Array (*shorter)(Operand, Operand),
                                   Array (*longer)(Operand, Operand, Operand),
                                   std::string_view documentation) {
  add_elementwise_row(declaration, documentation, 3, on_operands(longer), on_operands(shorter));
}

void FunctionTable::add_alias(std::string_view name_space, std::string_view name) {
  const int original = find(name).row;
  FunctionSignature signature = signatures_[original];
  signature.name = fmt::format("{}.{}", name_space, name);
  signature.declaration = fmt::format("{}.{}", name_space, signature.declaration);
  entries_[signature.name].row = static_cast<int>(signatures_.size());
  signatures_.push_back(std::move(signature));
  applications_.push_back(applications_[original]);
}

void FunctionTable::add_for_operands(const std::string& name, int arity, Elementwise function) {
  Entry& entry = entries_[name];
  entry.arity = arity;
  entry.elementwise = std::move(function);
}

std::vector<FunctionInfo> FunctionTable::functions() const {
  std::vector<FunctionInfo> list;
  for (const auto& [name, entry] : entries_) {
    if (entry.elementwise && name == without_namespace(name)) list.push_back({name, entry.arity});
  }
  std::ranges::sort(list, {}, &FunctionInfo::name);
  return list;
}

const FunctionTable::Entry& FunctionTable::find(std::string_view name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) {
    fail("call: no function is named '{}'; functions() and function_signatures() list them", name);
  }
  return found->second;
}

Array FunctionTable::call(std::string_view name, std::vector<Operand> operands) const {
  const Entry& entry = find(name);
  if (entry.elementwise) {
    if (std::ssize(operands) == entry.arity) return entry.elementwise(operands);
    if (entry.shorter && std::ssize(operands) == entry.arity - 1) return entry.shorter(operands);
    fail("{}: takes {}{} operands, not {}", name,
         entry.shorter ? fmt::format("{} or ", entry.arity - 1) : "", entry.arity, operands.size());
  }
  const FunctionSignature& signature = signatures_[entry.row];
  if (signature.result != FunctionSignature::Result::array)
    fail("call: {} does not return one array; use call_with", name);
  std::vector<CallArgument> arguments;
  arguments.reserve(signature.parameters.size());
  for (Operand& operand : operands) arguments.emplace_back(std::move(operand));
  return std::move(call_row(entry.row, std::move(arguments), {}).front());
}

std::vector<Array> FunctionTable::call_with(std::string_view name,
                                            std::vector<CallArgument> arguments,
                                            std::vector<CallKeyword> keywords) const {
  const Entry& entry = find(name);
  if (entry.row >= 0) return call_row(entry.row, std::move(arguments), std::move(keywords));
  if (!keywords.empty()) fail("{}: takes no keyword arguments", name);
  const FunctionSignature function{.name = std::string(name)};
  const FunctionParameter parameter{.name = "operand", .types = types_of<Operand>()};
  std::vector<Operand> operands;
  for (CallArgument& argument : arguments) {
    require_accepted({function, parameter}, argument);
    operands.push_back(Conversion<Operand>::take(argument, {function, parameter}));
  }
  return {call(name, std::move(operands))};
}

std::vector<Array> FunctionTable::call_row(int row, std::vector<CallArgument> arguments,
                                           std::vector<CallKeyword> keywords) const {
  const FunctionSignature& signature = signatures_[row];
  if (arguments.size() != signature.parameters.size() || !keywords.empty())
    complete_arguments(signature, arguments, keywords);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    require_accepted({signature, signature.parameters[i]}, arguments[i]);
  }
  std::vector<Array> results = applications_[row](signature, arguments.data());
  if (!signature.result_fields.empty() && results.size() != signature.result_fields.size()) {
    fail<Error>("{}: returned {} arrays, but its row is {}", signature.name, results.size(),
                signature.declaration);
  }
  return results;
}

}  // namespace warploom::by_name
