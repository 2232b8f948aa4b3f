// Checks each format's arrays, and lists the positions of its stored values.
#include <algorithm>
#include <utility>

#include "batch/pattern.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"

namespace warploom::batch {
namespace {

using Positions = std::vector<Pattern::Position>;

std::vector<Index> read_indices(std::string_view operation, std::string_view name,
                                const Array& indices, int ndim) {
  if (!is_integer(indices.dtype())) {
    fail<DTypeError>("{}: {} must hold integers, not {}", operation, name,
                     to_string(indices.dtype()));
  }
  if (indices.ndim() != ndim) {
    fail("{}: {} must be {}-dimensional, not {}", operation, name, ndim,
         format_shape(indices.shape()));
  }
  return indices.to_vector<Index>();
}

void check_size(std::string_view operation, Index n, Index stored_per_row = 1) {
  if (n < 1) fail("{}: a matrix needs at least one row", operation);
  if (stored_per_row > max_matrix_size / n) {
    fail("{}: one matrix can have at most {} rows and stored values", operation, max_matrix_size);
  }
}

Pattern::Position position_in(std::string_view operation, Index n, Index row, Index column) {
  if (column < 0 || column >= n) {
    fail("{}: row {} has column {}, outside 0 to {}", operation, row, column, n - 1);
  }
  return {static_cast<int>(row), static_cast<int>(column)};
}

Matrix make_matrix(std::string_view operation, Index n, Shape value_shape,
                   const Positions& positions, const Array& values) {
  return PatternAccess::matrix(
      operation, std::make_shared<Pattern>(static_cast<int>(n), std::move(value_shape), positions),
      values);
}

}  // namespace

Matrix PatternAccess::matrix(std::string_view operation, std::shared_ptr<const Pattern> pattern,
                             const Array& values) {
  const Shape &shape = values.shape(), &wanted = pattern->value_shape;
  const Index batch_axes = std::ssize(shape) - std::ssize(wanted);
  if ((batch_axes != 0 && batch_axes != 1) ||
      !std::equal(wanted.begin(), wanted.end(), shape.begin() + batch_axes)) {
    fail("{}: values must be {}, with or without a batch axis first, not {}", operation,
         format_shape(wanted), format_shape(shape));
  }
  return {std::move(pattern), values};
}

Matrix::Matrix(std::shared_ptr<const Pattern> pattern, Array values)
    : pattern_(std::move(pattern)), values_(std::move(values)) {}

Matrix Matrix::dense(const Array& values) {
  const Shape& shape = values.shape();
  if (shape.size() < 2 || shape.size() > 3 || shape.back() != shape[shape.size() - 2]) {
    fail("Matrix::dense: values must be (n, n) or (batch, n, n), not {}", format_shape(shape));
  }
  const Index n = shape.back();
  check_size("Matrix::dense", n, n);
  return PatternAccess::matrix("Matrix::dense", std::make_shared<Pattern>(static_cast<int>(n)),
                               values);
}

Matrix Matrix::csr(const Array& indptr, const Array& indices, const Array& values) {
  constexpr std::string_view name = "Matrix::csr";
  const Index n = indptr.size() - 1, stored = indices.size();
  check_size(name, n);
  check_size(name, 1, stored);
  const std::vector<Index> starts = read_indices(name, "indptr", indptr, 1);
  const std::vector<Index> columns = read_indices(name, "indices", indices, 1);
  if (starts[0] != 0) fail("{}: row 0 starts at {}; indptr must start at 0", name, starts[0]);
  Positions positions;
  positions.reserve(stored);
  for (Index row = 0; row < n; ++row) {
    const Index first = starts[row], end = starts[row + 1];
    if (end < first) {
      fail("{}: row {} starts at {} and ends at {}; indptr must not decrease", name, row, first,
           end);
    }
    if (end > stored || (row == n - 1 && end < stored)) {
      fail("{}: row {} ends at {}, but there are {} indices", name, row, end, stored);
    }
    for (Index i = first; i < end; ++i) positions.push_back(position_in(name, n, row, columns[i]));
  }
  return make_matrix(name, n, {stored}, positions, values);
}

Matrix Matrix::ell(const Array& indices, const Array& values) {
  constexpr std::string_view name = "Matrix::ell";
  if (indices.ndim() == 2)
    check_size(name, indices.shape()[0], std::max<Index>(indices.shape()[1], 1));
  const std::vector<Index> columns = read_indices(name, "indices", indices, 2);
  const Index n = indices.shape()[0], width = indices.shape()[1];
  Positions positions(columns.size(), {-1, -1});
  for (Index i = 0; i < n * width; ++i) {
    if (columns[i] != -1) positions[i] = position_in(name, n, i / width, columns[i]);
  }
  return make_matrix(name, n, indices.shape(), positions, values);
}

Matrix Matrix::banded(const Array& values, std::int64_t lower, std::int64_t upper) {
  constexpr std::string_view name = "Matrix::banded";
  if (std::min(lower, upper) < 0 || std::max(lower, upper) > max_matrix_size) {
    fail("{}: lower and upper count diagonals, and cannot be {} and {}", name, lower, upper);
  }
  const Index diagonals = lower + upper + 1;
  if (values.ndim() < 2) {
    fail("{}: values must be (batch, {}, n), not {}", name, diagonals,
         format_shape(values.shape()));
  }
  const Index n = values.shape().back();
  check_size(name, n, diagonals);
  Positions positions(diagonals * n, {-1, -1});
  for (Index i = 0; i < diagonals * n; ++i) {
    const Index column = i % n, row = column + i / n - upper;
    if (row >= 0 && row < n) positions[i] = position_in(name, n, row, column);
  }
  return make_matrix(name, n, {diagonals, n}, positions, values);
}

Matrix Matrix::with_values(const Array& values) const {
  return PatternAccess::matrix("Matrix::with_values", pattern_, values);
}

std::int64_t Matrix::rows() const noexcept { return pattern_->n; }

std::int64_t Matrix::batch_size() const noexcept {
  return PatternAccess::has_batch_axis(*this) ? values_.shape().front() : 1;
}

std::int64_t Matrix::nonzeros() const noexcept { return pattern_->nonzeros; }

}  // namespace warploom::batch
