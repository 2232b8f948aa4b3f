#include "tuning/costs.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "core/embedded.hpp"
#include "core/fail.hpp"

namespace warploom::tuning {
namespace {

constexpr const char* reference_column = "sm_90";

using CostColumns = std::map<std::string, Costs, std::less<>>;

CostColumns read_cost_columns() {
  const auto table = nlohmann::json::parse(find_embedded("tuning/costs.json").value_or(""));
  CostColumns columns;
  for (const auto& row : table) {
    for (const auto& cell : row.items()) {
      if (cell.value().is_number()) columns[cell.key()];
    }
  }
  for (auto& [column, costs] : columns) {
    for (const auto& row : table.items())
      costs.set(row.key(),
                row.value().value(column, row.value().at(reference_column).get<double>()));
  }
  return columns;
}

}  // namespace

void Costs::refuse(std::string_view name) { fail<Error>("costs.json has no quantity {}", name); }

const Costs& costs_of(const runtime::Capabilities& device) {
  // Never destroyed, as an exit handler may multiply.
  static const auto* const columns = new CostColumns(read_cost_columns());
  const auto own = columns->find(
      device.backend == Backend::cuda ? std::string_view(device.architecture) : "opencl");
  return own != columns->end() ? own->second : columns->at(reference_column);
}

}  // namespace warploom::tuning
