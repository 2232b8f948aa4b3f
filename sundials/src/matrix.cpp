// The SUNMatrix. Its operations are element-wise work on the blocks' values.

#include "matrix.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include "failures.hpp"
#include "vectors.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"

namespace warploom::sundials {
namespace {

/// Where one block's stored values lie. Rows and columns count from 1, and are 0 for padding.
struct Structure {
  std::vector<double> rows;
  std::vector<double> columns;
  Array identity;  ///< the identity's stored values
};

struct MatrixContent {
  batch::Matrix blocks;
  std::shared_ptr<const Structure> structure;  ///< shared with clones
};

/// Whatever the format, a block of ones shows each value's row once its rows are scaled by their
/// numbers.
std::shared_ptr<const Structure> structure_of(const batch::Matrix& blocks) {
  Shape shape = blocks.values().shape();
  if (blocks.batch_size() > 1) shape.front() = 1;
  const batch::Matrix block = blocks.with_values(ones(shape, DType::f64, Device::cpu()));
  const Array numbers = arange(1, blocks.rows() + 1, 1, DType::f64, Device::cpu());
  std::vector<double> rows = batch::scale_rows(block, numbers).values().to_vector<double>();
  std::vector<double> columns = batch::scale_columns(block, numbers).values().to_vector<double>();

  // Duplicates add up, so only the first on each row's diagonal takes the 1.
  std::vector<sunrealtype> identity(rows.size());
  std::vector<bool> has_diagonal(blocks.rows());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i] == 0 || rows[i] != columns[i]) continue;
    const auto row = static_cast<std::size_t>(rows[i]) - 1;
    identity[i] = has_diagonal[row] ? 0 : 1;
    has_diagonal[row] = true;
  }
  const auto missing = std::find(has_diagonal.begin(), has_diagonal.end(), false);
  if (missing != has_diagonal.end()) {
    fail(
        "block_diagonal_matrix: row {} of the pattern has no diagonal entry, to which an "
        "integrator could add; store a zero there",
        missing - has_diagonal.begin());
  }
  return std::make_shared<Structure>(std::move(rows), std::move(columns),
                                     asarray(identity, shape, blocks.values().device()));
}

void destroy_matrix(SUNMatrix matrix) {
  if (matrix == nullptr) return;
  delete static_cast<MatrixContent*>(matrix->content);
  SUNMatFreeEmpty(matrix);
}

const MatrixContent& content_of(std::string_view operation, SUNMatrix matrix) {
  if (matrix == nullptr || matrix->ops->destroy != destroy_matrix) {
    fail("{}: the matrix must come from block_diagonal_matrix, or be a clone of one", operation);
  }
  return *static_cast<const MatrixContent*>(matrix->content);
}

/// The values of two matrices that can be combined element by element.
std::pair<Array, Array> values_alike(std::string_view operation, SUNMatrix first,
                                     SUNMatrix second) {
  const MatrixContent& a = content_of(operation, first);
  const MatrixContent& b = content_of(operation, second);
  const bool has_same_pattern =
      a.structure == b.structure ||
      (a.structure->rows == b.structure->rows && a.structure->columns == b.structure->columns);
  if (!has_same_pattern || a.blocks.values().shape() != b.blocks.values().shape()) {
    fail("{}: the matrices must have as many blocks, stored in the same pattern; use SUNMatClone",
         operation);
  }
  return {a.blocks.values(), b.blocks.values()};
}

int zero_matrix(SUNMatrix matrix) {
  return code_of(matrix_failure, [&] { assign(checked_blocks("SUNMatZero", matrix).values(), 0); });
}

int copy_matrix(SUNMatrix from, SUNMatrix to) {
  return code_of(matrix_failure, [&] {
    const auto [source, target] = values_alike("SUNMatCopy", from, to);
    assign(target, source);
  });
}

int scale_and_add(sunrealtype factor, SUNMatrix matrix, SUNMatrix added) {
  return code_of(matrix_failure, [&] {
    const auto [target, other] = values_alike("SUNMatScaleAdd", matrix, added);
    assign(target, factor * target + other);
  });
}

int scale_and_add_identity(sunrealtype factor, SUNMatrix matrix) {
  return code_of(matrix_failure, [&] {
    const auto& [blocks, structure] = content_of("SUNMatScaleAddI", matrix);
    assign(blocks.values(), factor * blocks.values() + structure->identity);
  });
}

int multiply_vector(SUNMatrix matrix, N_Vector x, N_Vector y) {
  return code_of(matrix_failure, [&] {
    constexpr std::string_view name = "SUNMatMatvec";
    const batch::Matrix& blocks = checked_blocks(name, matrix);
    write_vector(name, blocks, y, batch::matvec(blocks, read_vector(name, blocks, x)));
  });
}

SUNMatrix clone_matrix(SUNMatrix matrix);

SUNMatrix new_matrix(MatrixContent given, SUNContext context) {
  auto content = std::make_unique<MatrixContent>(std::move(given));
  SUNMatrix matrix = SUNMatNewEmpty(context);
  if (matrix == nullptr) throw std::bad_alloc();
  matrix->content = content.release();
  matrix->ops->getid = [](SUNMatrix) { return SUNMATRIX_CUSTOM; };
  matrix->ops->clone = clone_matrix;
  matrix->ops->destroy = destroy_matrix;
  matrix->ops->zero = zero_matrix;
  matrix->ops->copy = copy_matrix;
  matrix->ops->scaleadd = scale_and_add;
  matrix->ops->scaleaddi = scale_and_add_identity;
  matrix->ops->matvec = multiply_vector;
  return matrix;
}

SUNMatrix clone_matrix(SUNMatrix matrix) {
  SUNMatrix clone = nullptr;
  code_of(matrix_failure, [&] {
    const auto& [blocks, structure] = content_of("SUNMatClone", matrix);
    const Array values = zeros_like(blocks.values());
    eval(values);
    clone = new_matrix({blocks.with_values(values), structure}, matrix->sunctx);
  });
  return clone;
}

}  // namespace

const batch::Matrix& checked_blocks(std::string_view operation, SUNMatrix matrix) {
  return content_of(operation, matrix).blocks;
}

SUNMatrix block_diagonal_matrix(const batch::Matrix& blocks, SUNContext context) {
  if (context == nullptr) fail("block_diagonal_matrix: the context is null; use SUNContext_Create");
  if (blocks.batch_size() == 0) fail("block_diagonal_matrix: there must be at least one block");
  if (blocks.values().dtype() != dtype_of<sunrealtype>) {
    fail<DTypeError>("block_diagonal_matrix: this SUNDIALS works in {}, not {}; convert the values",
                     to_string(dtype_of<sunrealtype>), to_string(blocks.values().dtype()));
  }
  return new_matrix({blocks, structure_of(blocks)}, context);
}

batch::Matrix blocks_of(SUNMatrix matrix) { return checked_blocks("blocks_of", matrix); }

}  // namespace warploom::sundials
