#include "sparse/krylov/krylov.hpp"

namespace warploom::sparse {
namespace {

class Gmres final : public Krylov {
 public:
  Gmres(const System& on, const Inverse& with, const Iterate& of, Index restart)
      : Krylov(on, with, of, (restart + 4) * (restart + 1)),
        basis_(empty({restart, n}, system.dtype, system.device)) {}

 private:
  // r is the vector that is being orthogonalised.
  void begin() override { monitor.run(Pass::gmres_begin, n, {iterate.r}); }

  void step(Index number) override {
    const Array& w = iterate.r;
    monitor.run(Pass::gmres_append, n, {n, w, v_, basis_});
    inverse.apply(monitor, v_, z_);
    system.run(monitor, Pass::gmres_product, z_, {w});
    for (int round = 0; round < 2; ++round) {
      for (Index first = 0; first <= number; first += WL_GMRES_GROUP) {
        monitor.run(Pass::gmres_project, n, {n, basis_, w});
      }
      monitor.run(Pass::gmres_subtract, n, {n, basis_, w});
    }
  }

  void end() override {
    monitor.resume();
    monitor.run(Pass::gmres_substitute, 1, {});
    monitor.run(Pass::gmres_combine, n, {n, basis_, v_});
    inverse.apply(monitor, v_, z_);
    monitor.run_on(Pass::add_product, z_, {iterate.x});
  }

  bool repeats_itself() const override { return false; }

  Array basis_, v_ = vector(), z_ = vector();
};

}  // namespace

KrylovPtr make_gmres(const System& system, const Inverse& inverse, const Iterate& iterate,
                     int restart) {
  return std::make_unique<Gmres>(system, inverse, iterate, restart);
}

}  // namespace warploom::sparse
