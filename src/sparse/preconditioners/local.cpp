// The preconditioners in which no row waits for another.

#include <fmt/format.h>

#include "sparse/assembly.hpp"
#include "sparse/preconditioners/inverse.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {
namespace {

class Diagonal : public Inverse {
 public:
  explicit Diagonal(const Array& elements) : elements_(stored(elements)) {}

  void apply(Monitor& monitor, const Array& r, const Array& z) const override {
    monitor.run(Pass::divide_by_diagonal, r.size(), {1.0, elements_, r, z});
  }
  void update(const Csr& /*a*/) override {}
  std::string describe() const override { return {}; }
  const Array* diagonal() const override { return &elements_; }
  bool is_uniform() const override { return is_uniform_; }

 protected:
  Array elements_;
  bool is_uniform_ = true;
};

class Jacobi final : public Diagonal {
 public:
  Jacobi(const Csr& a, bool is_definite)
      : Diagonal(empty({0}, a.dtype(), a.device())), is_definite_(is_definite) {
    update(a);
  }

  void update(const Csr& a) override {
    const Array diagonal = diagonal_of(a);
    const Array inverse = reciprocal(is_definite_ ? astype(abs(diagonal), a.dtype()) : diagonal);
    elements_ = stored(where(isfinite(inverse), inverse, 1));
    is_uniform_ = a.rows() > 0 && all(elements_ == elements_[0]).item<bool>();
  }

 private:
  bool is_definite_;
};

class BlockJacobi final : public Inverse {
 public:
  BlockJacobi(const Csr& a, int size)
      : size_(size), inverses_(empty({a.rows() * size}, a.dtype(), a.device())) {
    update(a);
  }

  void apply(Monitor& monitor, const Array& r, const Array& z) const override {
    monitor.run(Pass::apply_blocks, r.size(), {r.size(), size_, inverses_, r, z});
  }
  void update(const Csr& a) override {
    run_pass(
        Pass::invert_blocks, a.dtype(), ceil_div(a.rows(), size_),
        {a.starts(), a.columns(), a.values, a.rows(), size_, empty_like(inverses_), inverses_});
  }
  std::string describe() const override {
    return fmt::format("inverses of blocks of {} rows", size_);
  }

 private:
  int size_;
  Array inverses_;
};

class FromFunction final : public Inverse {
 public:
  explicit FromFunction(Function function) : function_(std::move(function)) {}

  void apply(Monitor& monitor, const Array& r, const Array& z) const override {
    monitor.run_on(Pass::store_product, function_(r), {z});
  }
  void update(const Csr& /*a*/) override {}
  std::string describe() const override { return {}; }
  bool is_recordable() const override { return false; }

 private:
  Function function_;
};

}  // namespace

InversePtr make_identity(Index rows, DType dtype, const Device& device) {
  return std::make_unique<Diagonal>(ones({rows}, dtype, device));
}

InversePtr make_jacobi(const Csr& a, bool is_definite) {
  return std::make_unique<Jacobi>(a, is_definite);
}

InversePtr make_block_jacobi(const Csr& a, int block_size) {
  return std::make_unique<BlockJacobi>(a, block_size);
}

InversePtr make_from_function(Function function) {
  return std::make_unique<FromFunction>(std::move(function));
}

}  // namespace warploom::sparse
