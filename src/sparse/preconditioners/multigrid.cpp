// A cycle of smoothed-aggregation multigrid. For a Hermitian definite matrix it is Hermitian and
// definite too, as CG needs: the smoother is a polynomial in D^-1 A, whose spectrum has a sure
// bound.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/dtypes.hpp"
#include "sparse/assembly.hpp"
#include "sparse/preconditioners/aggregation.hpp"
#include "sparse/preconditioners/inverse.hpp"
#include "sparse/products/product.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"

namespace warploom::sparse {
namespace {

// A level of up to this many rows is inverted.
constexpr Index most_dense_rows = 128;
constexpr int most_levels = 24;

/// The weights of the steps of relaxation whose product is Chebyshev's polynomial for the upper
/// part of the spectrum, up to 2. Where eigenvalues may be complex, plain damped steps are safer.
std::vector<double> smoothing_weights(int depth, bool is_hermitian) {
  const int degree = std::min(2 + depth, 4);  // a coarse level is cheap
  const double lowest = 2.0 / (1.5 * degree * degree);
  std::vector<double> weights(degree, 0.7);
  for (int k = 0; k < degree && is_hermitian; ++k) {
    const double root = std::cos(std::numbers::pi * (k + 0.5) / degree);
    weights[k] = 1 / (0.5 * (2 + lowest) + 0.5 * (2 - lowest) * root);
  }
  return weights;
}

/// The way down from a level, and back.
struct Transfer {
  Aggregates aggregates;
  Csr prolongator, restrictor;
  Array rhs, solution, correction;  ///< of the next level
};

/// Whether the next level would have far more entries than this one, as on a graph in which every
/// node is near every other. Without smoothing it never has more.
bool fills_in(const Csr& a, const Transfer& transfer) {
  const auto rows = static_cast<double>(transfer.aggregates.count);
  const double most = 2.0 * static_cast<double>(a.pattern->entries());
  return rows * rows > most &&
         entries_of_triple_product(transfer.restrictor, a, transfer.prolongator) > most;
}

struct Level {
  Csr a;
  Array inverse;  ///< of the smoother's diagonal
  Array spare;
  std::vector<double> weights;
  std::optional<Transfer> transfer = {};
  std::optional<Csr> dense_inverse = {};
};

class Multigrid final : public Inverse {
 public:
  Multigrid(const Csr& a, bool is_hermitian) : is_hermitian_(is_hermitian) { update(a); }

  void update(const Csr& a) override {
    // The old levels go first, to make room. Only their aggregates are kept.
    std::vector<Aggregates> kept;
    for (const Level& level : levels_) {
      if (level.transfer) kept.push_back(level.transfer->aggregates);
    }
    levels_.clear();
    for (std::optional<Csr> next = a; next;) next = add_level(*next, kept);
  }

  void apply(Monitor& monitor, const Array& r, const Array& z) const override {
    cycle(monitor, 0, r, z);
  }

  std::string describe() const override {
    std::vector<Index> rows;
    Index entries = 0;
    for (const Level& level : levels_) {
      rows.push_back(level.a.rows());
      entries += level.a.pattern->entries();
    }
    return fmt::format("levels of {} rows, with {:.2f} times the matrix's entries; the last is {}",
                       fmt::join(rows, ", "),
                       static_cast<double>(entries) /
                           static_cast<double>(std::max<Index>(levels_[0].a.pattern->entries(), 1)),
                       levels_.back().dense_inverse ? "inverted" : "only smoothed");
  }

 private:
  /// Returns the next level's matrix, if there is one.
  std::optional<Csr> add_level(const Csr& a, const std::vector<Aggregates>& kept) {
    const int depth = static_cast<int>(levels_.size());
    const auto vector = [&](Index rows) { return empty({rows}, a.dtype(), a.device()); };
    const RowMeasures measures(a, depth == 0 && is_hermitian_ && a.rows() > most_dense_rows);
    Level& level = levels_.emplace_back(
        Level{a, measures.inverse, vector(a.rows()), smoothing_weights(depth, is_hermitian_)});
    if (a.rows() <= most_dense_rows) {
      level.dense_inverse = dense_inverse_of(a, levels_[0].a.rows());
      level.dense_inverse->pattern->tiling();
      return {};
    }
    a.pattern->tiling();
    const Aggregates aggregates =
        depth < std::ssize(kept) ? kept[depth] : aggregates_of(a, measures, depth);

    if (aggregates.count == 0 || aggregates.count > a.rows() * 9 / 10 || depth + 1 == most_levels) {
      return {};
    }
    const auto transfer = [&](bool smooths) {
      const Csr prolongator = prolongator_of(a, measures, aggregates, smooths);
      const Csr flipped = transposed(prolongator);
      return Transfer{aggregates,
                      prolongator,
                      is_complex(a.dtype()) && is_hermitian_
                          ? Csr(flipped.pattern, conj(flipped.values))
                          : flipped,
                      vector(aggregates.count),
                      vector(aggregates.count),
                      vector(aggregates.count)};
    };
    level.transfer = transfer(true);
    if (fills_in(a, *level.transfer)) level.transfer = transfer(false);
    level.transfer->prolongator.pattern->tiling();
    level.transfer->restrictor.pattern->tiling();
    return triple_product(level.transfer->restrictor, a, level.transfer->prolongator);
  }

  /// Two visits to these levels keep the iterations from growing with the size. They have so few
  /// entries that it costs little, and those below them so few that only launches would be added.
  bool is_visited_twice(std::size_t depth) const {
    return (depth == 2 || depth == 3) && levels_[depth].transfer &&
           8 * levels_[depth].a.pattern->entries() < levels_[0].a.pattern->entries();
  }

  void cycle(Monitor& monitor, std::size_t depth, const Array& b, const Array& result) const {
    const Level& level = levels_[depth];
    if (level.dense_inverse)
      return monitor.run(Pass::store_product, *level.dense_inverse, b, {result});
    // Each step writes the other vector. Their number is even, so the last writes the result.
    const Array *x = &level.spare, *other = &result;
    const auto relax = [&](std::size_t from) {
      for (std::size_t k = from; k < level.weights.size(); ++k, std::swap(x, other)) {
        monitor.run(Pass::relax, level.a, *x, {level.weights[k], level.inverse, b, *x, *other});
      }
    };
    monitor.run(Pass::divide_by_diagonal, b.size(), {level.weights[0], level.inverse, b, *x});
    relax(1);
    if (const std::optional<Transfer>& transfer = level.transfer) {
      monitor.run(Pass::subtract_product, level.a, *x, {b, *other});
      monitor.run(Pass::store_product, transfer->restrictor, *other, {transfer->rhs});
      cycle(monitor, depth + 1, transfer->rhs, transfer->solution);
      if (is_visited_twice(depth + 1)) {
        monitor.run(Pass::subtract_product, levels_[depth + 1].a, transfer->solution,
                    {transfer->rhs, transfer->rhs});
        cycle(monitor, depth + 1, transfer->rhs, transfer->correction);
        monitor.run_on(Pass::add_product, transfer->correction, {transfer->solution});
      }
      monitor.run(Pass::add_product, transfer->prolongator, transfer->solution, {*x});
    }
    relax(0);
  }

  bool is_hermitian_;
  std::vector<Level> levels_;
};

}  // namespace

InversePtr make_multigrid(const Csr& a, bool is_hermitian) {
  compile_ahead(a.device(), a.dtype(), {Pass::measure_rows, Pass::spread_entries, Pass::eliminate});
  if (a.rows() > most_dense_rows) {
    compile_ahead(
        a.device(), a.dtype(),
        {Pass::find_roots_of_diagonal, Pass::vote_on_shape, Pass::mark_strong, Pass::spread_keys,
         Pass::choose_roots, Pass::join_aggregates, Pass::smooth_prolongator, Pass::expand_terms});
  }
  return std::make_unique<Multigrid>(a, is_hermitian);
}

}  // namespace warploom::sparse
