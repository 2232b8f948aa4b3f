#include "array/operations/update.hpp"
#include "functions/table.hpp"

namespace warploom {
namespace {

const by_name::FunctionTable& function_table() {
  // Never destroyed, so that it is usable until the very end.
  static const auto* const table = [] {
    by_name::FunctionTable rows;
    add_elementwise(rows);
    add_creation(rows);
    add_manipulation(rows);
    add_reductions(rows);
    add_algorithms(rows);
    add_summaries(rows);
    add_products(rows);
    add_filters(rows);
    add_statistics(rows);
    add_transforms(rows);
    add_linear_algebra(rows);
    return new by_name::FunctionTable(std::move(rows));
  }();
  return *table;
}

}  // namespace

std::vector<FunctionInfo> functions() { return function_table().functions(); }

std::span<const FunctionSignature> function_signatures() {
  return function_table().function_signatures();
}

Array call(std::string_view name, std::vector<Operand> operands) {
  return function_table().call(name, std::move(operands));
}

void call_in_place(std::string_view name, const Array& x, Operand y) {
  std::vector<Operand> operands{x};
  operands.push_back(std::move(y));
  array::update(name, x, call(name, std::move(operands)));
}

std::vector<Array> call_with(std::string_view name, std::vector<CallArgument> arguments,
                             std::vector<CallKeyword> keywords) {
  return function_table().call_with(name, std::move(arguments), std::move(keywords));
}

}  // namespace warploom
