#include "io/matrix_market.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "array/access.hpp"
#include "core/dtypes.hpp"
#include "io/elements.hpp"
#include "io/matrix_market_file.hpp"

namespace warploom::io {
namespace {

using MarketEntry = MatrixMarketFile::Entry;

DType market_dtype(const MatrixMarketFile& file, const LoadOptions& options) {
  return options.dtype.value_or(file.is_complex() ? DType::c128 : DType::f64);
}

void check_entry(const MatrixMarketFile& file, const MarketEntry& entry, DType dtype) {
  if (can_hold(dtype, entry.value)) return;
  file.text().fail(entry.line, fmt::format("{} cannot hold the {}value at ({}, {})",
                                           to_string(dtype), file.is_complex() ? "complex " : "",
                                           entry.row + 1, entry.column + 1));
}

Scalar exact_sum(const Scalar& left, const Scalar& right) {
  Index sum = 0;
  if (left.dtype() == DType::i64 && right.dtype() == DType::i64 &&
      !__builtin_add_overflow(left.integer(), right.integer(), &sum)) {
    return sum;
  }
  return left.complex() + right.complex();
}

/// Sorted by row and then column, each place once.
std::vector<MarketEntry> merged_entries(const MatrixMarketFile& file, DType dtype) {
  std::vector<MarketEntry> entries;
  file.for_each([&](const MarketEntry& entry) { entries.push_back(entry); });
  std::ranges::sort(entries, {},
                    [](const MarketEntry& e) { return std::tuple(e.row, e.column, e.line); });
  std::size_t kept = 0;
  for (const MarketEntry& entry : entries) {
    if (kept > 0 && entries[kept - 1].row == entry.row &&
        entries[kept - 1].column == entry.column) {
      entries[kept - 1].value = exact_sum(entries[kept - 1].value, entry.value);
    } else {
      entries[kept++] = entry;
    }
  }
  entries.resize(kept);
  for (const MarketEntry& entry : entries) check_entry(file, entry, dtype);
  return entries;
}

}  // namespace

Array load_matrix_market(const std::string& path, const Device& device,
                         const LoadOptions& options) {
  const MatrixMarketFile file(path);
  const DType dtype = market_dtype(file, options);
  require_loadable(path, device, dtype);
  // A coordinate file's length does not bound its matrix, so all of it is read and checked first.
  const std::vector<MarketEntry> entries =
      file.is_coordinate() ? merged_entries(file, dtype) : std::vector<MarketEntry>();
  if (const auto cause = why_too_large(file.rows(), file.columns(), dtype)) {
    file.text().fail(file.size_line(), *cause);
  }

  const Array dense = empty({file.rows(), file.columns()}, dtype, Device::cpu());
  char* const elements = array::write(dense).host_data<char>();
  std::fill_n(elements, dense.size() * item_size(dtype), 0);
  const auto place = [&](const MarketEntry& entry) {
    check_entry(file, entry, dtype);
    store_scalar(entry.value, dtype,
                 elements + (entry.row * file.columns() + entry.column) * item_size(dtype));
  };
  if (file.is_coordinate()) {
    std::ranges::for_each(entries, place);
  } else {
    file.for_each(place);
  }
  return dense.to(device);
}

SparseEntries load_matrix_market_entries(const std::string& path, const LoadOptions& options) {
  const MatrixMarketFile file(path);
  Elements values(market_dtype(file, options));
  std::vector<Index> row;
  std::vector<Index> column;
  for (const MarketEntry& entry : merged_entries(file, values.dtype())) {
    row.push_back(entry.row);
    column.push_back(entry.column);
    values.append(entry.value);
  }
  const Device cpu = Device::cpu();
  return {file.rows(), file.columns(), asarray(row, cpu), asarray(column, cpu),
          values.to_array({values.size()}, cpu)};
}

}  // namespace warploom::io
