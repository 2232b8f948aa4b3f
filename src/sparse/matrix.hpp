#pragma once

#include "sparse/assembly.hpp"
#include "warploom/sparse.hpp"

namespace warploom::sparse {

struct Matrix::State {
  Assembly assembly;
  Array given;  ///< the same array as the values of `csr`, unless the assembly has an order
  Csr csr;
};

struct MatrixAccess {
  static const Csr& csr(const Matrix& a) { return a.state_->csr; }
  /// `given` is an array that no user holds.
  static Matrix make(Assembly assembly, const Array& given);
  static Matrix make(const Csr& csr) { return make({csr.pattern}, csr.values); }
};

/// The dtype that a matrix holds values of `dtype` in.
DType matrix_dtype(DType dtype, const Device& device);

}  // namespace warploom::sparse
