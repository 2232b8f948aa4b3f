#include "io/sparse_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "io/elements.hpp"
#include "io/output_file.hpp"
#include "io/text_file.hpp"
#include "io/text_writer.hpp"
#include "runtime/capture.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/scatter.hpp"

namespace warploom::io {
namespace {

/// Finds where each element of the member "data" stands in the matrix, and checks every index.
class ScipyReader {
 public:
  ScipyReader(const Archive& archive, const LoadOptions& options)
      : archive_(archive), data_(archive.load("data", Device::cpu(), options)) {
    const std::vector<Index> shape = integers("shape");
    require(shape.size() == 2, "only a matrix of two axes can be read");
    require(std::ranges::min(shape) >= 0, "the shape is negative");
    rows_ = shape[0];
    columns_ = shape[1];
    const std::string format = archive.sparse_format();
    const int axes = format == "bsr" ? 3 : format == "dia" ? 2 : 1;
    require(data_.ndim() == axes,
            fmt::format("'data' has the shape {}", format_shape(data_.shape())));
    if (format == "coo") {
      read_coordinates();
    } else if (format == "dia") {
      read_diagonals();
    } else if (format == "bsr") {
      read_compressed(false, data_.shape()[1], data_.shape()[2]);
    } else {
      require(format == "csr" || format == "csc", "the format " + excerpt(format) + " is unknown");
      read_compressed(format == "csc", 1, 1);
    }
  }

  SparseEntries merged() && {
    if (!std::ranges::is_sorted(entries_)) std::ranges::sort(entries_);
    std::vector<Index> row, column, sources, slots;
    for (const auto& [i, j, source] : entries_) {
      if (row.empty() || row.back() != i || column.back() != j) {
        row.push_back(i);
        column.push_back(j);
      }
      sources.push_back(source);
      slots.push_back(std::ssize(row) - 1);
    }
    const Device cpu = Device::cpu();
    Array values = take(reshape(data_, {data_.size()}), asarray(sources, cpu));
    if (row.size() < sources.size()) {
      const DType dtype = values.dtype();
      const Array sums =
          zeros({std::ssize(row)}, dtype == DType::boolean ? DType::i64 : dtype, cpu);
      scatter_add(sums, asarray(slots, cpu), values);
      values = astype(sums, dtype);
    }
    return {rows_, columns_, asarray(row, cpu), asarray(column, cpu), values};
  }

 private:
  void require(bool holds, std::string_view cause) const {
    if (!holds) archive_.file().fail(fmt::format("this sparse matrix is malformed: {}", cause));
  }

  std::vector<Index> integers(const std::string& name) const {
    return archive_.load(name, Device::cpu(), {.dtype = DType::i64}).to_vector<Index>();
  }

  void require_below(Index index, Index extent) const {
    if (index < 0 || index >= extent) {
      require(false,
              fmt::format("the index {} is outside the shape ({}, {})", index, rows_, columns_));
    }
  }

  void read_coordinates() {
    std::vector<Index> places = integers(archive_.has("coords") ? "coords" : "row");
    const Index count = data_.size();
    if (!archive_.has("coords")) {
      require(std::ssize(places) == count, "'row' and 'data' differ in length");
      std::ranges::copy(integers("col"), std::back_inserter(places));
    }
    require(std::ssize(places) == 2 * count, "the coordinates and 'data' differ in length");
    for (Index k = 0; k < count; ++k) {
      require_below(places[k], rows_);
      require_below(places[count + k], columns_);
      entries_.push_back({places[k], places[count + k], k});
    }
  }

  void read_compressed(bool by_columns, Index height, Index width) {
    require(height > 0 && width > 0 && rows_ % height == 0 && columns_ % width == 0,
            "the blocks do not divide the shape");
    const Index lines = by_columns ? columns_ : rows_ / height;
    const std::vector<Index> starts = integers("indptr");
    const std::vector<Index> indices = integers("indices");
    require(std::ssize(starts) - 1 == lines, "the length of 'indptr' does not fit the shape");
    require(std::ssize(indices) == data_.shape()[0], "'indices' and 'data' differ in length");
    require(
        starts[0] == 0 && std::ranges::is_sorted(starts) && starts.back() <= std::ssize(indices),
        "'indptr' does not rise from 0 to the number of entries");
    for (Index line = 0; line < lines; ++line) {
      for (Index k = starts[line]; k < starts[line + 1]; ++k) {
        require_below(indices[k], by_columns ? rows_ : columns_ / width);
        const Index top = by_columns ? indices[k] : line * height;
        const Index left = by_columns ? line : indices[k] * width;
        for (Index at = 0; at < height * width; ++at) {
          entries_.push_back({top + at / width, left + at % width, k * height * width + at});
        }
      }
    }
  }

  /// Element j of a diagonal is in column j. Its zeros are padding, and no entries.
  void read_diagonals() {
    const std::vector<Index> offsets = integers("offsets");
    require(std::ssize(offsets) == data_.shape()[0], "'offsets' and 'data' differ in length");
    const std::vector<bool> is_entry = astype(data_, DType::boolean).to_vector<bool>();
    const Index length = data_.shape()[1];
    for (Index k = 0; k < data_.size(); ++k) {
      const Index j = k % length;
      const Index offset = offsets[k / length];
      if (is_entry[k] && j < columns_ && offset <= j && offset > j - rows_) {
        entries_.push_back({j - offset, j, k});
      }
    }
  }

  const Archive& archive_;
  Array data_;
  Index rows_ = 0;
  Index columns_ = 0;
  std::vector<std::array<Index, 3>> entries_;  ///< the row, the column and the place in `data_`
};

}  // namespace

bool holds_entries(const Source& source) {
  return source.format == Format::matrix_market ||
         (source.format == Format::npz && !source.member &&
          !open_npz(source.file)->sparse_format().empty());
}

SparseEntries load_scipy_entries(const Archive& archive, const LoadOptions& options) {
  return ScipyReader(archive, options).merged();
}

Array dense_of_entries(const InputFile& file, const SparseEntries& entries) {
  const DType dtype = entries.values.dtype();
  if (const auto cause = why_too_large(entries.rows, entries.columns, dtype)) file.fail(*cause);
  const Array dense = zeros({entries.rows, entries.columns}, dtype, Device::cpu());
  scatter(dense, {entries.row, entries.column}, entries.values);
  return dense;
}

void save_csr(const std::string& path, const Shape& shape, const Array& indptr,
              const Array& indices, const Array& values, const SaveOptions& options) {
  runtime::refuse_while_recording("writing a file");
  const Format format = output_format(path, options.format, Format::npz);
  if (format == Format::npz) {
    const Device cpu = Device::cpu();
    // SciPy would widen all indices to the widest.
    const DType narrow = values.size() <= INT32_MAX ? DType::i32 : DType::i64;
    return save_npz(path,
                    {{"shape", asarray(shape, cpu)},
                     {"indptr", astype(indptr.to(cpu), narrow)},
                     {"indices", indices},
                     {"data", values},
                     {"_is_array", full({}, true, DType::boolean, cpu)}},
                    options.compress, "csr");
  }
  if (format != Format::matrix_market) {
    fail<FileError>("{}: a sparse matrix is written as .mtx or .npz", path);
  }
  require_no_compression(path, options);
  OutputFile file(path);
  write_matrix_market(shape, indptr, indices, values,
                      [&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace warploom::io
