#include "eval/array_functions.hpp"

#include <algorithm>
#include <utility>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "eval/suggestion.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/indexing.hpp"

namespace warploom::cli {
namespace {

using Passing = FunctionParameter::Passing;
using ArgumentKind = ArgumentType::Kind;

const ArgumentType* type_of_kind(const std::vector<ArgumentType>& types, ArgumentKind kind) {
  const auto found = std::ranges::find(types, kind, &ArgumentType::kind);
  return found == types.end() ? nullptr : &*found;
}

/// What the value means to a parameter of these types. The library refuses it if that is nothing.
CallArgument as_argument(Value value, const std::vector<ArgumentType>& types, const Scope& scope) {
  const auto takes = [&](ArgumentKind kind) { return type_of_kind(types, kind) != nullptr; };
  if (value.is_none()) return {};
  if (value.kind == Term::Kind::text && takes(ArgumentKind::dtype)) return parse_dtype(value.text);
  if (value.kind == Term::Kind::text && takes(ArgumentKind::text)) return value.text;
  if (value.kind == Term::Kind::tuple) {
    const ArgumentType* list = type_of_kind(types, ArgumentKind::list);
    const auto item_types = list != nullptr ? list->items : std::vector<ArgumentType>();
    CallArgument::List items;
    items.reserve(value.items.size());
    for (Value& item : value.items)
      items.push_back(as_argument(std::move(item), item_types, scope));
    return items;
  }
  if (value.kind == Term::Kind::text && !takes(ArgumentKind::array)) return value.text;
  Operand operand = value.take_operand();
  if (takes(ArgumentKind::output)) return copy(as_array(std::move(operand), scope));
  if (operand.is_array() || takes(ArgumentKind::number) || takes(ArgumentKind::real) ||
      (takes(ArgumentKind::integer) && is_integer(operand.scalar().dtype()))) {
    return operand;
  }
  if (takes(ArgumentKind::boolean)) return operand.scalar().real() != 0;
  return takes(ArgumentKind::array) ? as_array(std::move(operand), scope) : operand;
}

/// Names the values that are given by position, and gathers those of a variadic parameter.
std::vector<std::pair<std::string, Value>> named_by_position(const FunctionSignature& function,
                                                             std::span<Value> values) {
  // max(x, 0) would be an axis to NumPy and a bound to Python.
  if (values.size() > 1 && (function.name == "min" || function.name == "max")) {
    fail("{0}: write {0}(x, axis=0) to reduce an axis, or {0}imum(x, y) to compare elements",
         function.name);
  }
  std::vector<std::pair<std::string, Value>> named;
  for (const FunctionParameter& parameter : function.parameters) {
    if (parameter.passing == Passing::variadic) {
      Value rest;
      rest.kind = Term::Kind::tuple;
      std::ranges::move(values.subspan(named.size()), std::back_inserter(rest.items));
      named.emplace_back(parameter.name, std::move(rest));
      return named;
    }
    if (named.size() == values.size()) return named;
    named.emplace_back(parameter.name, std::move(values[named.size()]));
    // The first keyword needs no name, as NumPy's axis needs none.
    if (parameter.passing == Passing::by_name) break;
  }
  if (named.size() < values.size()) {
    fail("{}: {} arguments without a name are too many for {}", function.name, values.size(),
         function.declaration);
  }
  return named;
}

const FunctionParameter& parameter_named(const FunctionSignature& function, std::string_view name) {
  std::vector<std::string> names;
  for (const FunctionParameter& parameter : function.parameters) {
    // ddof is NumPy's name.
    if (parameter.name == name || (parameter.name == "correction" && name == "ddof"))
      return parameter;
    if (parameter.passing != Passing::by_position) names.push_back(parameter.name);
  }
  const std::string nearest = nearest_name(name, names);
  fail("{}: unknown argument '{}'{}", function.name, name,
       nearest.empty() ? "" : "; did you mean '" + nearest + "'?");
}

Value as_value(std::vector<Array> results, const FunctionSignature& function) {
  using enum FunctionSignature::Result;
  if (function.result == array ||
      ((function.result == none || function.result == array_or_tuple) && results.size() == 1))
    return Value(std::move(results.front()));
  Value value;
  value.kind = Term::Kind::tuple;
  value.fields = function.result_fields;
  for (Array& result : results) value.items.emplace_back(std::move(result));
  return value;
}

Subscript basic_subscript(const Value& value) {
  if (value.is_none()) return newaxis;
  if (value.kind == Term::Kind::ellipsis) return ellipsis;
  if (value.is_array())
    fail("an array must be the only subscript; for another axis, use take(x, indices, axis=1)");
  if (value.kind == Term::Kind::tuple) fail("a list is no subscript; use an array of indices");
  if (value.kind != Term::Kind::slice) return value.integer();
  const auto part = [&](std::size_t i) {
    return value.items[i].is_none() ? std::nullopt : std::optional(value.items[i].integer());
  };
  return Slice{part(0), part(1), part(2).value_or(1)};
}

}  // namespace

Array as_array(Operand operand, const Scope& scope, std::optional<DType> wanted) {
  if (operand.is_array()) return std::move(operand).array();
  DType dtype = operand.scalar().dtype();
  if (needs_f64(dtype) && !scope.device.info().has_f64)
    dtype = is_complex(dtype) ? DType::c64 : DType::f32;
  return full({}, operand.scalar(), dtype == DType::boolean ? dtype : wanted.value_or(dtype),
              scope.device);
}

Value apply_function(const FunctionSignature& function, std::vector<Value> values,
                     const std::vector<std::string>& keywords, const Scope& scope) {
  const std::size_t positional = values.size() - keywords.size();
  auto named = named_by_position(function, std::span(values).first(positional));
  for (std::size_t i = 0; i < keywords.size(); ++i)
    named.emplace_back(keywords[i], std::move(values[positional + i]));

  std::vector<CallKeyword> arguments;
  std::vector<Array> outputs;
  for (auto& [name, value] : named) {
    const FunctionParameter& parameter = parameter_named(function, name);
    const auto takes = [&](ArgumentKind kind) {
      return type_of_kind(parameter.types, kind) != nullptr;
    };
    // None asks for the default, unless it has a meaning of its own.
    if (value.is_none() && !takes(ArgumentKind::none)) continue;
    if (takes(ArgumentKind::device)) fail("{}: choose the device with --device", function.name);
    arguments.push_back({parameter.name, as_argument(std::move(value), parameter.types, scope)});
    const Array* given = std::get_if<Array>(&arguments.back().argument.value);
    if (given != nullptr && takes(ArgumentKind::output)) outputs.push_back(*given);
  }
  for (const FunctionParameter& parameter : function.parameters) {
    if (type_of_kind(parameter.types, ArgumentKind::device) != nullptr)
      arguments.push_back({parameter.name, scope.device});
  }
  std::vector<Array> results = call_with(function.name, {}, std::move(arguments));
  return as_value(
      function.result == FunctionSignature::Result::none ? std::move(outputs) : std::move(results),
      function);
}

Array apply_subscripts(const Array& x, std::span<const Value> subscripts) {
  if (subscripts.size() == 1 && subscripts[0].is_array()) {
    const Array& selector = subscripts[0].operand->array();
    return selector.dtype() == DType::boolean ? masked_select(x, selector) : take(x, selector, 0);
  }
  std::vector<Subscript> basic;
  for (const Value& value : subscripts) basic.push_back(basic_subscript(value));
  return slice(x, basic);
}

}  // namespace warploom::cli
