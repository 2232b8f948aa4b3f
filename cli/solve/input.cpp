#include "solve/input.hpp"

#include <algorithm>
#include <complex>
#include <filesystem>
#include <numeric>

#include "batch/operands.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "io/sparse_files.hpp"
#include "warploom/io.hpp"

namespace warploom::cli {
namespace {

namespace fs = std::filesystem;

/// A name with its numbers padded, so that A2 sorts before A10.
std::string natural_key(const std::string& name) {
  constexpr std::size_t width = 20;
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    if (digits > 0 && digits < width) key.append(width - digits, '0');
    key += name.substr(at, std::max<std::size_t>(digits, 1));
    at += std::max<std::size_t>(digits, 1);
  }
  return key + '\0' + name;
}

std::vector<std::string> matrix_files(const fs::path& folder, const fs::path& rhs_path) {
  std::vector<std::pair<std::string, std::string>> keyed;
  std::error_code error, ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (io::named_format(name) == io::Format::matrix_market && !name.starts_with('.') &&
        !fs::equivalent(entry, rhs_path, ignored)) {
      keyed.emplace_back(natural_key(name), entry.path());
    }
  }
  if (error) fail<FileError>("solve: {}: {}", folder.string(), error.message());
  if (keyed.empty()) {
    fail<FileError>("solve: {} has no .mtx files, and no indptr.npy, indices.npy and values.npy",
                    folder.string());
  }
  std::ranges::sort(keyed);
  std::vector<std::string> paths;
  paths.reserve(keyed.size());
  for (auto& [key, path] : keyed) paths.push_back(std::move(path));
  return paths;
}

/// One Matrix Market file's entries, by their places in a row-major matrix.
struct PlacedEntries {
  std::vector<Index> places;
  Array values;
};

template <class T>
Array values_at(const std::vector<Index>& places, const std::vector<PlacedEntries>& files) {
  std::vector<T> values(files.size() * places.size());
  for (std::size_t file = 0; file < files.size(); ++file) {
    const std::vector<T> own = files[file].values.to_vector<T>();
    for (std::size_t i = 0; i < own.size(); ++i) {
      const auto slot = std::ranges::lower_bound(places, files[file].places[i]) - places.begin();
      values[file * places.size() + slot] = own[i];
    }
  }
  return asarray(values, {std::ssize(files), std::ssize(places)}, Device::cpu());
}

/// The files' patterns may differ; the batch gets their union.
batch::Matrix read_matrix_market(const std::vector<std::string>& paths, const std::string& rhs_path,
                                 const LoadOptions& options) {
  std::vector<PlacedEntries> files;
  std::vector<Index> places;
  Index n = 0;
  bool complex = false;
  for (const std::string& path : paths) {
    const SparseEntries entries = load_sparse(path, options);
    if (files.empty()) n = entries.rows;
    if (entries.rows != entries.columns || entries.rows != n) {
      fail("solve: {} is {} x {}; the matrices must be square and of one size", path, entries.rows,
           entries.columns);
    }
    if (n > batch::max_matrix_size) fail("solve: {} has {} rows, which is too many", path, n);
    std::vector<Index> own = entries.row.to_vector<Index>(), merged;
    const std::vector<Index> columns = entries.column.to_vector<Index>();
    for (std::size_t i = 0; i < own.size(); ++i) own[i] = own[i] * n + columns[i];
    std::ranges::set_union(places, own, std::back_inserter(merged));
    places = std::move(merged);
    complex = complex || is_complex(entries.values.dtype());
    files.push_back({std::move(own), entries.values});
  }
  if (n > std::ssize(places)) require_an_axis_of(n, rhs_path, options);
  std::vector<Index> indptr(n + 1, 0), indices;
  for (const Index place : places) {
    ++indptr[place / n + 1];
    indices.push_back(place % n);
  }
  std::partial_sum(indptr.begin(), indptr.end(), indptr.begin());
  return batch::Matrix::csr(
      asarray(indptr, Device::cpu()), asarray(indices, Device::cpu()),
      complex ? values_at<std::complex<double>>(places, files) : values_at<double>(places, files));
}

batch::Matrix read_any_form(const fs::path& path, const std::string& rhs_path,
                            const LoadOptions& options, ValuesReader read_values) {
  const Device cpu = Device::cpu();
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) {
    return is_sparse_file(path) ? read_matrix_market({path}, rhs_path, options)
                                : batch::Matrix::dense(read_values(path, 2));
  }
  if (!is_csr_folder(path)) {
    return read_matrix_market(matrix_files(path, rhs_path), rhs_path, options);
  }
  const Array indptr = load(path / "indptr.npy", cpu), indices = load(path / "indices.npy", cpu);
  return batch::Matrix::csr(indptr, indices, read_values(path / "values.npy", 1));
}

}  // namespace

bool is_sparse_file(const std::string& path) {
  const std::optional<io::Format> format = io::named_format(path);
  if (format != io::Format::npz && !io::is_read_into_memory(path))
    return format == io::Format::matrix_market;
  return format == io::Format::matrix_market || io::holds_entries(io::Source(path));
}

bool is_csr_folder(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path + "/indptr.npy", ignored) || fs::exists(path + "/indices.npy", ignored);
}

void check_solve_dtype(std::optional<DType> dtype) {
  if (dtype && batch::working_dtype(*dtype) != *dtype) {
    fail<DTypeError>("solve: the dtype must be f32, f64, c64 or c128, not {}", to_string(*dtype));
  }
}

Shape require_an_axis_of(Index n, const std::string& rhs_path, const LoadOptions& options) {
  Shape shape;
  if (is_sparse_file(rhs_path)) {
    const SparseEntries entries = load_sparse(rhs_path, options);
    shape = {entries.rows, entries.columns};
  } else {
    shape = load(rhs_path, Device::cpu(), options).shape();
  }
  if (std::ranges::find(shape, n) != shape.end()) return shape;
  fail("solve: the matrices have {0} rows, but {1} is {2}; give right-hand sides of {0} values", n,
       rhs_path, format_shape(shape));
}

batch::Matrix read_matrices(const std::string& matrix_path, const std::string& rhs_path,
                            const LoadOptions& options, ValuesReader read_values) {
  check_solve_dtype(options.dtype);
  batch::Matrix matrix = read_any_form(matrix_path, rhs_path, options, read_values);
  if (is_sparse_file(rhs_path)) require_an_axis_of(matrix.rows(), rhs_path, options);
  return matrix;
}

bool holds_columns(Index matrices, Index rows, const Shape& shape, const std::string& path) {
  if (shape.size() != 2) return false;
  const auto fits = [&](Index systems, Index n) {
    return n == rows && (systems == matrices || systems == 1 || matrices == 1);
  };
  return fits(shape[1], shape[0]) &&
         (!fits(shape[0], shape[1]) || (matrices == 1 && is_sparse_file(path)));
}

Systems place_systems(const Systems& systems, Index matrices, const Device& device,
                      std::optional<DType> dtype) {
  const batch::Matrix& matrix = systems.matrix;
  const DType working = dtype.value_or(batch::working_dtype("solve", matrix, systems.rhs));
  runtime::require_dtype("solve", device, working);
  const auto placed = [&](const Array& x) {
    return (x.dtype() == working ? x : astype(x, working)).to(device);
  };

  // Without its batch axis, a single matrix is factored once for all right-hand sides.
  Array values = matrix.values();
  if (matrices == 1 && batch::PatternAccess::has_batch_axis(matrix)) {
    const Strides strides = values.strides();
    values = as_strided(values, {values.shape().begin() + 1, values.shape().end()},
                        {strides.begin() + 1, strides.end()});
  }
  return {matrix.with_values(placed(values)), placed(systems.rhs), systems.by_columns};
}

Systems read_systems(const std::string& matrix_path, const std::string& rhs_path,
                     const Device& device, const LoadOptions& options) {
  const std::optional<DType> dtype = options.dtype;
  const auto read = [&](const std::string& path, int /*axes*/) {
    return load(path, Device::cpu(), options);
  };
  const batch::Matrix matrix = read_matrices(matrix_path, rhs_path, options, read);
  const Array rhs = load(rhs_path, Device::cpu(), options);
  const bool by_columns = holds_columns(matrix.batch_size(), matrix.rows(), rhs.shape(), rhs_path);
  return place_systems({matrix, by_columns ? matrix_transpose(rhs) : rhs, by_columns},
                       matrix.batch_size(), device, dtype);
}

}  // namespace warploom::cli
