#pragma once

#include <memory>
#include <string>

#include "sparse/passes/monitor.hpp"
#include "warploom/sparse.hpp"

namespace warploom::sparse {

/// A preconditioner that has been set up: an approximate inverse of a matrix.
class Inverse {
 public:
  virtual ~Inverse() = default;

  /// Queues z = M r, for two different vectors.
  virtual void apply(Monitor& monitor, const Array& r, const Array& z) const = 0;
  /// Takes new values on the same pattern.
  virtual void update(const Csr& a) = 0;
  /// A line or a few for `explain`.
  virtual std::string describe() const = 0;
  /// Its elements, if it is a diagonal matrix: a method then applies it inside its own steps.
  virtual const Array* diagonal() const { return nullptr; }
  /// Whether those are all equal, so that one need be read.
  virtual bool is_uniform() const { return false; }
  /// Whether it queues the same work each time, and does nothing else.
  virtual bool is_recordable() const { return true; }
};

using InversePtr = std::unique_ptr<Inverse>;

InversePtr make_identity(Index rows, DType dtype, const Device& device);
/// With `is_definite` it takes the diagonal's magnitudes, as MINRES needs.
InversePtr make_jacobi(const Csr& a, bool is_definite);
InversePtr make_block_jacobi(const Csr& a, int block_size);
InversePtr make_incomplete(const Csr& a, bool is_cholesky);
InversePtr make_multigrid(const Csr& a, bool is_hermitian);
InversePtr make_from_function(Function function);

}  // namespace warploom::sparse
