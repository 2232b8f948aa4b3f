// Making a Matrix from what a user gives, and reading it back.

#include "sparse/matrix.hpp"

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "io/sparse_files.hpp"
#include "runtime/queue.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {
namespace {

void check_matrix_shape(std::string_view operation, const Shape& shape) {
  if (shape.size() != 2 || std::min(shape[0], shape[1]) < 0) {
    fail("{}: the shape must be (rows, columns), not {}", operation, format_shape(shape));
  }
  if (std::max(shape[0], shape[1]) >= INT32_MAX) {
    fail("{}: the shape {} is too large; rows and columns must each be fewer than {}", operation,
         format_shape(shape), INT32_MAX);
  }
}

/// A vector of integers, on the device.
Array index_vector(std::string_view operation, std::string_view name, const Array& x, Index length,
                   const Device& device) {
  if (!is_integer(x.dtype()) && x.size() > 0) {
    fail<DTypeError>("{}: {} must hold integers, not {}", operation, name,
                     warploom::to_string(x.dtype()));
  }
  if (x.shape() != Shape{length}) {
    fail("{}: {} must have the shape ({},), not {}", operation, name, length,
         format_shape(x.shape()));
  }
  return x.size() == 0 ? empty({0}, DType::i64, device) : x.to(device);
}

Array own_values(std::string_view operation, const Array& values) {
  if (values.ndim() != 1) {
    fail("{}: the values must be a vector, not of shape {}", operation,
         format_shape(values.shape()));
  }
  return stored(astype(values, matrix_dtype(values.dtype(), values.device())));
}

std::optional<Index> first_outside(const Array& positions, Index extent) {
  // A negative position wraps to a large one.
  return first_true(astype(positions, DType::u64) >= extent);
}

std::string element_text(const Array& x, Index at) {
  return is_unsigned_integer(x.dtype()) ? std::to_string(x[at].item<std::uint64_t>())
                                        : std::to_string(x[at].item<Index>());
}

void check_starts(const Array& indptr, const Array& starts, Index entries) {
  const Index rows = starts.size() - 1;
  if (starts[0].item<Index>() != 0) {
    fail("csr: row 0 starts at {}; indptr must start at 0", element_text(indptr, 0));
  }
  const Array begins = part_of(starts, 0, rows), ends = part_of(starts, 1, rows + 1);
  if (const auto row = first_true((ends < begins) | (ends > entries))) {
    fail("csr: row {} runs from entry {} to {}; indptr must not decrease, nor pass the {} entries",
         *row, element_text(indptr, *row), element_text(indptr, *row + 1), entries);
  }
  if (const auto last = starts[rows].item<Index>(); last != entries) {
    fail("csr: the last row, row {}, ends at entry {}, but there are {} entries", rows - 1, last,
         entries);
  }
}

bool has_ascending_rows(const Pattern& pattern, const Array& rows) {
  const Index count = pattern.entries();
  if (count < 2) return true;
  const auto later = [&](const Array& x) { return part_of(x, 1, count); };
  const auto earlier = [&](const Array& x) { return part_of(x, 0, count - 1); };
  return all((later(pattern.columns) > earlier(pattern.columns)) | (later(rows) != earlier(rows)))
      .item<bool>();
}

}  // namespace

DType matrix_dtype(DType dtype, const Device& device) {
  return is_floating(dtype) ? compute_dtype(dtype) : default_floating_dtype(device);
}

Matrix MatrixAccess::make(Assembly assembly, const Array& given) {
  Csr csr(assembly.pattern, assembly.values_of(given));
  // Then no product waits for the device, and so each can be recorded.
  csr.pattern->tiling();
  Array kept = assembly.order ? stored(given) : csr.values;
  return Matrix(std::make_shared<const Matrix::State>(
      Matrix::State{std::move(assembly), std::move(kept), std::move(csr)}));
}

Matrix Matrix::csr(const Array& indptr, const Array& indices, const Array& values,
                   const Shape& shape) {
  check_matrix_shape("csr", shape);
  const Device& device = values.device();
  const Array given = own_values("csr", values);
  const Array starts =
      stored(astype(index_vector("csr", "indptr", indptr, shape[0] + 1, device), DType::i64));
  const Array columns = index_vector("csr", "indices", indices, values.size(), device);
  check_starts(indptr, starts, values.size());
  if (const auto entry = first_outside(columns, shape[1])) {
    fail("csr: row {} has an entry in column {}, but there are {} columns",
         searchsorted(starts, *entry, {.side = SearchSide::right}).item<Index>() - 1,
         element_text(columns, *entry), shape[1]);
  }
  const auto pattern =
      std::make_shared<Pattern>(shape[0], shape[1], starts, astype(columns, DType::i32));
  const Array rows = pattern->rows_of_entries();
  if (has_ascending_rows(*pattern, rows)) return MatrixAccess::make({pattern}, given);
  const Places places(shape[0], shape[1]);
  return MatrixAccess::make(places.assembly(stored(places.keys_of(rows, pattern->columns))), given);
}

Matrix Matrix::coo(const Array& row, const Array& column, const Array& values, const Shape& shape) {
  check_matrix_shape("coo", shape);
  const Array given = own_values("coo", values);
  const Array rows = index_vector("coo", "row", row, values.size(), values.device());
  const Array columns = index_vector("coo", "column", column, values.size(), values.device());
  std::optional<Index> entry = first_outside(rows, shape[0]);
  if (!entry) entry = first_outside(columns, shape[1]);
  if (entry) {
    fail("coo: entry {} is in row {} and column {}, which is outside the shape {}", *entry,
         element_text(rows, *entry), element_text(columns, *entry), format_shape(shape));
  }
  const Places places(shape[0], shape[1]);
  return MatrixAccess::make(places.assembly(stored(places.keys_of(rows, columns))), given);
}

Matrix Matrix::from_dense(const Array& x) {
  check_matrix_shape("from_dense", x.shape());
  const std::vector<Array> at = nonzero(x);
  return coo(at[0], at[1], gathered(reshape(x, {x.size()}), at[0] * x.shape()[1] + at[1]),
             x.shape());
}

Matrix Matrix::with_values(const Array& values) const {
  runtime::require_same_device("with_values", device(), values.device());
  if (values.shape() != state_->given.shape()) {
    fail("with_values: the values must have the shape {}, not {}",
         format_shape(state_->given.shape()), format_shape(values.shape()));
  }
  return MatrixAccess::make(state_->assembly, own_values("with_values", values));
}

Array Matrix::values() const { return copy(state_->given); }

Shape Matrix::shape() const { return {state_->csr.rows(), state_->csr.pattern->width}; }

DType Matrix::dtype() const noexcept { return state_->csr.dtype(); }

const Device& Matrix::device() const noexcept { return state_->csr.device(); }

std::int64_t Matrix::nonzeros() const noexcept { return state_->csr.pattern->entries(); }

Matrix Matrix::transpose() const { return MatrixAccess::make(transposed(state_->csr)); }

Array Matrix::diagonal(std::int64_t offset) const { return diagonal_of(state_->csr, offset); }

Array Matrix::to_dense() const {
  checked_bytes("to_dense", shape(), dtype());
  return dense_of(state_->csr);
}

CsrArrays Matrix::to_csr() const {
  const Csr& csr = state_->csr;
  return {copy(csr.starts()), copy(csr.columns()), copy(csr.values)};
}

Matrix Matrix::to(const Device& device) const {
  if (device == this->device()) return *this;
  runtime::require_dtype("to", device, dtype());
  return MatrixAccess::make(state_->assembly.to(device), state_->given.to(device));
}

void save(const std::string& path, const Matrix& a, const SaveOptions& options) {
  const CsrArrays csr = a.to_csr();
  io::save_csr(path, a.shape(), csr.indptr, csr.indices, csr.values, options);
}

Matrix load(const std::string& path, const Device& device, const LoadOptions& options) {
  const io::Source source(path, options.expansion_limit);
  if (!io::holds_entries(source)) {
    return Matrix::from_dense(warploom::load(path, device, options));
  }
  const SparseEntries entries = load_sparse(path, options);
  const Shape shape{entries.rows, entries.columns};
  check_matrix_shape("load", shape);
  const DType dtype = entries.values.dtype();
  const bool is_narrowed = !options.dtype && !device.info().has_f64;
  const DType working = !is_narrowed        ? matrix_dtype(dtype, device)
                        : is_complex(dtype) ? DType::c64
                                            : DType::f32;
  runtime::require_dtype("load", device, working);
  return Matrix::coo(entries.row, entries.column, astype(entries.values, working).to(device),
                     shape);
}

}  // namespace warploom::sparse
