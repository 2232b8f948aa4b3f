// The public products, sums and multiples: their checks, and the dtypes of their results.

#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "runtime/queue.hpp"
#include "sparse/matrix.hpp"
#include "sparse/products/product.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::sparse {
namespace {

DType common_dtype(std::string_view operation, const Matrix& a, DType dtype, const Device& device) {
  runtime::require_same_device(operation, a.device(), device);
  const DType common = result_type(a.dtype(), dtype);
  runtime::require_dtype(operation, device, common);
  return common;
}

void check_factors(const Matrix& a, const Shape& right) {
  if (right.empty() || right.size() > 2 || right[0] != a.shape()[1]) {
    fail("matmul: a sparse matrix of shape {0} multiplies ({1},) or ({1}, k), not {2}",
         format_shape(a.shape()), a.shape()[1], format_shape(right));
  }
}

Matrix combined(std::string_view operation, const Matrix& a, const Matrix& b, bool subtracts) {
  const DType dtype = common_dtype(operation, a, b.dtype(), b.device());
  if (a.shape() != b.shape()) {
    fail("{}: the shapes {} and {} differ", operation, format_shape(a.shape()),
         format_shape(b.shape()));
  }
  const Csr right = MatrixAccess::csr(b).in_dtype(dtype);
  return MatrixAccess::make(sum_of(MatrixAccess::csr(a).in_dtype(dtype),
                                   subtracts ? Csr(right.pattern, -right.values) : right));
}

Matrix on_pattern_of(const Matrix& a, const Array& values) {
  return MatrixAccess::make(Csr(MatrixAccess::csr(a).pattern, values));
}

}  // namespace

Array matmul(const Matrix& a, Array x) {
  const DType dtype = common_dtype("matmul", a, x.dtype(), x.device());
  check_factors(a, x.shape());
  if (x.dtype() != dtype) x = astype(std::move(x), dtype);
  const Csr matrix = MatrixAccess::csr(a).in_dtype(dtype);
  if (x.ndim() == 1 || x.shape()[1] != 1) return product(matrix, std::move(x));
  return reshape(product(matrix, reshape(std::move(x), {a.shape()[1]})), {matrix.rows(), 1});
}

Matrix matmul(const Matrix& a, const Matrix& b) {
  const DType dtype = common_dtype("matmul", a, b.dtype(), b.device());
  check_factors(a, b.shape());
  return MatrixAccess::make(
      product(MatrixAccess::csr(a).in_dtype(dtype), MatrixAccess::csr(b).in_dtype(dtype)));
}

Matrix operator+(const Matrix& a, const Matrix& b) { return combined("add", a, b, false); }

Matrix operator-(const Matrix& a, const Matrix& b) { return combined("subtract", a, b, true); }

Matrix operator-(const Matrix& a) { return on_pattern_of(a, -MatrixAccess::csr(a).values); }

Matrix operator*(Scalar factor, const Matrix& a) { return a * factor; }

Matrix operator*(const Matrix& a, Scalar factor) {
  return on_pattern_of(a, MatrixAccess::csr(a).values * factor);
}

Matrix operator/(const Matrix& a, Scalar divisor) {
  return on_pattern_of(a, MatrixAccess::csr(a).values / divisor);
}

}  // namespace warploom::sparse
