#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "functions/arguments.hpp"

namespace warploom::by_name {

/// The functions that `call`, `warploom eval` and Python know. The rows are in rows/.
class FunctionTable {
 public:
  using Elementwise = std::function<Array(std::span<Operand>)>;

  /// Adds a row. declaration.hpp has the syntax. `function` is a function, or a lambda without
  /// captures, whose parameters are those declared and have types that arguments.hpp converts. It
  /// returns an Array, a std::vector of them or nothing.
  template <class Function>
  void add(std::string_view declaration, Function function, std::string_view documentation) {
    add_pointer(declaration, +function, documentation);
  }

  /// Adds the row of an element-wise function, which has a shorter path from `call`.
  void add_elementwise(std::string_view declaration, Array (*function)(Array),
                       std::string_view documentation);
  void add_elementwise(std::string_view declaration, Array (*function)(Operand, Operand),
                       std::string_view documentation);
  void add_elementwise(std::string_view declaration, Array (*function)(Operand, Operand, Operand),
                       std::string_view documentation);
  void add_elementwise(std::string_view declaration,
                       Array (*function)(Operand, Operand, Operand, Operand),
                       std::string_view documentation);

  /// Adds the row of an element-wise function whose last operand may be left out, or be None.
  void add_overloaded(std::string_view declaration, Array (*shorter)(Array),
                      Array (*longer)(Operand, Operand), std::string_view documentation);
  void add_overloaded(std::string_view declaration, Array (*shorter)(Operand, Operand),
                      Array (*longer)(Operand, Operand, Operand), std::string_view documentation);

  /// Repeats an earlier row, which has no namespace, in one.
  void add_alias(std::string_view name_space, std::string_view name);

  /// Makes a function of exactly `arity` operands known to `call` and `functions` alone.
  void add_for_operands(const std::string& name, int arity, Elementwise function);

  /// These are the public functions of the same names.
  std::vector<FunctionInfo> functions() const;
  std::span<const FunctionSignature> function_signatures() const { return signatures_; }
  Array call(std::string_view name, std::vector<Operand> operands) const;
  std::vector<Array> call_with(std::string_view name, std::vector<CallArgument> arguments,
                               std::vector<CallKeyword> keywords) const;

 private:
  /// Is given one argument for each parameter, of a type that it accepts.
  using Apply = std::function<std::vector<Array>(const FunctionSignature&, CallArgument*)>;
  enum class Returns : std::uint8_t { nothing, one, several };

  /// What a name leads to: a row, a function of operands, or both.
  struct Entry {
    int row = -1;
    int arity = 0;
    Elementwise elementwise;
    Elementwise shorter;  ///< for one operand less, if there is such a form
  };

  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  template <class Result, class... Parameters>
  void add_pointer(std::string_view declaration, Result (*function)(Parameters...),
                   std::string_view documentation) {
    constexpr Returns returns = std::is_void_v<Result>          ? Returns::nothing
                                : std::is_same_v<Result, Array> ? Returns::one
                                                                : Returns::several;
    add_row(declaration, documentation, {Conversion<std::decay_t<Parameters>>::types()...}, returns,
            [function](const FunctionSignature& signature, CallArgument* arguments) {
              return apply(function, signature, arguments,
                           std::index_sequence_for<Parameters...>());
            });
  }

  template <class Result, class... Parameters, std::size_t... I>
  static std::vector<Array> apply(Result (*function)(Parameters...),
                                  const FunctionSignature& signature, CallArgument* arguments,
                                  std::index_sequence<I...> /*indices*/) {
    const auto run = [&] {
      return function(Conversion<std::decay_t<Parameters>>::take(
          arguments[I], {signature, signature.parameters[I]})...);
    };
    std::vector<Array> results;
    if constexpr (std::is_void_v<Result>) {
      run();
    } else if constexpr (std::is_same_v<Result, Array>) {
      results.push_back(run());
    } else {
      results = run();
    }
    return results;
  }

  void add_row(std::string_view declaration, std::string_view documentation,
               std::vector<Types> types, Returns returns, Apply apply);
  void add_elementwise_row(std::string_view declaration, std::string_view documentation, int arity,
                           const Elementwise& function, const Elementwise& shorter = nullptr);
  const Entry& find(std::string_view name) const;
  std::vector<Array> call_row(int row, std::vector<CallArgument> arguments,
                              std::vector<CallKeyword> keywords) const;

  std::vector<FunctionSignature> signatures_;
  std::vector<Apply> applications_;  ///< for each signature
  std::unordered_map<std::string, Entry, NameHash, std::equal_to<>> entries_;
};

// Each file of rows/ defines one of these, and call.cpp calls them all.
void add_algorithms(FunctionTable& table);
void add_creation(FunctionTable& table);
void add_elementwise(FunctionTable& table);
void add_filters(FunctionTable& table);
void add_linear_algebra(FunctionTable& table);
void add_manipulation(FunctionTable& table);
void add_products(FunctionTable& table);
void add_reductions(FunctionTable& table);
void add_statistics(FunctionTable& table);
void add_summaries(FunctionTable& table);
void add_transforms(FunctionTable& table);

}  // namespace warploom::by_name
