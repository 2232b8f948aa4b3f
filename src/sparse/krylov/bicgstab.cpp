#include "sparse/krylov/krylov.hpp"
#include "warploom/indexing.hpp"

namespace warploom::sparse {
namespace {

class Bicgstab final : public Krylov {
 public:
  Bicgstab(const System& on, const Inverse& with, const Iterate& of) : Krylov(on, with, of) {}

 private:
  void update() {
    monitor.run(Pass::bicgstab_update, n,
                {has_weights, weights(), shadow_, z_, t_, iterate.r, iterate.x});
  }

  void begin() override {
    clear({&p_, &v_, &z_, &t_});
    assign(shadow_, iterate.r);
    update();
  }

  void step(Index /*number*/) override {
    const Array &r = iterate.r, &diagonal = diagonal_or(t_);
    monitor.run(Pass::bicgstab_direct, n, {is_diagonal, diagonal, r, v_, p_, z_});
    if (!is_diagonal) inverse.apply(monitor, p_, z_);
    system.run(monitor, Pass::bicgstab_first, z_, {shadow_, v_});
    monitor.run(Pass::bicgstab_half, n, {is_diagonal, diagonal, v_, z_, r, iterate.x});
    if (!is_diagonal) inverse.apply(monitor, r, z_);
    system.run(monitor, Pass::bicgstab_second, z_, {r, t_});
    update();
  }

  Array shadow_ = vector(), p_ = vector(), v_ = vector(), z_ = vector(), t_ = vector();
};

}  // namespace

KrylovPtr make_bicgstab(const System& system, const Inverse& inverse, const Iterate& iterate) {
  return std::make_unique<Bicgstab>(system, inverse, iterate);
}

}  // namespace warploom::sparse
