#include "sparse/krylov/krylov.hpp"

namespace warploom::sparse {
namespace {

class Minres final : public Krylov {
 public:
  Minres(const System& on, const Inverse& with, const Iterate& of) : Krylov(on, with, of) {}

 private:
  // r is the latest Lanczos vector, and z first holds the product.
  void precondition_and_advance() {
    inverse.apply(monitor, iterate.r, z_);
    monitor.run(Pass::minres_measure, n, {iterate.r, z_});
    monitor.run(Pass::minres_advance, n, {z_, u_, w_, old_w_, iterate.x});
  }

  void begin() override {
    clear({&old_v_, &u_, &w_, &old_w_});
    precondition_and_advance();
  }

  void step(Index /*number*/) override {
    system.run(monitor, Pass::minres_product, u_, {u_, z_});
    monitor.run(Pass::minres_extend, n, {z_, iterate.r, old_v_});
    precondition_and_advance();
  }

  Array old_v_ = vector(), z_ = vector(), u_ = vector(), w_ = vector(), old_w_ = vector();
};

}  // namespace

KrylovPtr make_minres(const System& system, const Inverse& inverse, const Iterate& iterate) {
  return std::make_unique<Minres>(system, inverse, iterate);
}

}  // namespace warploom::sparse
