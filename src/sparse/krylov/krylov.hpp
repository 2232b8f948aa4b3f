#pragma once

#include <memory>
#include <optional>

#include "core/function_ref.hpp"
#include "sparse/preconditioners/inverse.hpp"
#include "sparse/system.hpp"
#include "warploom/recording.hpp"

namespace warploom::sparse {

/// The vectors that a cycle starts from and changes.
struct Iterate {
  Array x, r;
  /// CG and BiCGSTAB watch the norm of r times these, if there are any.
  std::optional<Array> weights;
};

/// A Krylov method with its own vectors. It refers to the system and the preconditioner.
class Krylov {
 public:
  virtual ~Krylov() = default;

  /// Improves x, whose residual is r, until the goal is met or the method can get no further. r is
  /// then of no use. The host queues many iterations at a time, and between them asks `goes_on`, if
  /// there is one.
  Report cycle(const Goal& goal, const std::function<bool(const Report&)>& goes_on);

 protected:
  Krylov(const System& on, const Inverse& with, Iterate of, Index table_size = 0);

  /// Queue a cycle's start, its iteration of this number, and what completes x.
  virtual void begin() = 0;
  virtual void step(Index number) = 0;
  virtual void end() {}
  /// Queues `count` iterations from the one numbered `first`.
  virtual void steps(Index first, Index count);
  /// Whether every iteration queues the same work.
  virtual bool repeats_itself() const { return true; }
  /// Whether an iteration costs nothing once the cycle has ended.
  virtual bool ends_at_once() const { return false; }

  Array vector() const;
  void clear(std::initializer_list<const Array*> vectors) const;
  /// The preconditioner's diagonal if it has one, else `result`.
  const Array& diagonal_or(const Array& result) const;
  /// The weights, or an array of their dtype that is not read.
  const Array& weights() const { return iterate.weights ? *iterate.weights : no_weights_; }

  const System& system;
  const Inverse& inverse;
  const Iterate iterate;
  const Index n;
  const bool is_diagonal, has_weights;
  Monitor monitor;

 private:
  Index steps_to_queue(const Goal& goal, const Report& report, bool is_watched) const;

  Array no_weights_;
  std::optional<Recording> recorded_;
};

using KrylovPtr = std::unique_ptr<Krylov>;

KrylovPtr make_cg(const System& system, const Inverse& inverse, const Iterate& iterate);
KrylovPtr make_bicgstab(const System& system, const Inverse& inverse, const Iterate& iterate);
KrylovPtr make_minres(const System& system, const Inverse& inverse, const Iterate& iterate);
KrylovPtr make_gmres(const System& system, const Inverse& inverse, const Iterate& iterate,
                     int restart);

}  // namespace warploom::sparse
