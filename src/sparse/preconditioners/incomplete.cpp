// ILU(0) and IC(0) in block multi-colour order (Iwashita, Nakashima and Takahashi, 2012). Runs of
// neighbouring rows are coloured so that those of a colour are independent, and the matrix is
// renumbered by colours. Its factors are then exact, and a triangular solve is a step a colour.

#include <fmt/format.h>

#include "sparse/assembly.hpp"
#include "sparse/preconditioners/inverse.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {
namespace {

/// Longer runs converge more like the natural order, and leave less to do side by side.
int run_bits_for(const Device& device) { return device.info().is_gpu ? 2 : 10; }

/// The colour of each run.
Array colours_of_runs(const Pattern& pattern, const Array& row_of_entry, int run_bits) {
  const Index count = ceil_div(pattern.rows, Index{1} << run_bits);
  const Places places(count, count);
  const Array from = row_of_entry >> run_bits, to = pattern.columns >> run_bits;
  const Array links = stored(masked_select(places.keys_of(from, to), from != to));
  const Array mirrored =
      places.keys_of(links & (places.row_step - 1), floor_divide(links, places.row_step));
  const PatternPtr graph = places.assembly(stored(concat({links, mirrored}))).pattern;
  Array colours = full({count}, -1, DType::i32, pattern.device()), next = empty_like(colours);
  do {
    for (int round = 0; round < 4; ++round) {
      run_pass(Pass::colour_runs, count, {graph->starts, graph->columns, colours, next});
      std::swap(colours, next);
    }
  } while (min(colours).item<int>() < 0);
  return colours;
}

/// All that follows from the pattern.
struct Ordering {
  int run_bits;
  Array order;                     ///< the given row that each row of the factors is
  Array runs;                      ///< their first rows among the factors', and then the end
  std::vector<Index> colour_runs;  ///< the first run of each colour, and then the end
  Assembly assembly;               ///< of the given values, and then a zero on each diagonal
};

Ordering ordering_of(const Pattern& pattern) {
  const Device& device = pattern.device();
  const Index n = pattern.rows;
  const int run_bits = run_bits_for(device);
  const Array row_of_entry = pattern.rows_of_entries(), rows = arange(n, DType::i64, device);
  const Array colours = colours_of_runs(pattern, row_of_entry, run_bits);
  const Index count = max(colours).item<Index>() + 1;
  const auto [row_colours, order] =
      sorted_with_positions(gathered(colours, rows >> run_bits), count);
  const Array firsts = stored(nonzero((order & ((Index{1} << run_bits) - 1)) == 0)[0]);
  const Array colour_runs =
      searchsorted(gathered(row_colours, firsts), arange(count + 1, DType::i32, device));

  const Array renumbered = sorted_with_positions(order, n).second;
  const Places places(n, n);
  const Array keys = concat(
      {places.keys_of(gathered(renumbered, row_of_entry), gathered(renumbered, pattern.columns)),
       places.keys_of(rows, rows)});
  return {run_bits, order, stored(concat({firsts, full({1}, n, DType::i64, device)})),
          colour_runs.to_vector<Index>(), places.assembly(stored(keys))};
}

class Incomplete final : public Inverse {
 public:
  Incomplete(const Csr& a, bool is_cholesky)
      : ordering_(ordering_of(*a.pattern)),
        is_cholesky_(is_cholesky),
        diagonals_(empty({a.rows()}, DType::i64, a.device())),
        work_(empty({a.rows()}, a.dtype(), a.device())),
        factors_(work_) {
    update(a);
  }

  void update(const Csr& a) override {
    const Pattern& pattern = *ordering_.assembly.pattern;
    factors_ = stored(ordering_.assembly.values_of(concat({a.values, zeros_like(work_)})));
    for (Index colour = 0; colour < colours(); ++colour) {
      run_pass(Pass::factor_runs, a.dtype(), runs_of(colour),
               {ordering_.colour_runs[colour], ordering_.runs, pattern.starts, pattern.columns,
                is_cholesky_, diagonals_, factors_});
    }
  }

  void apply(Monitor& monitor, const Array& r, const Array& z) const override {
    const Pattern& pattern = *ordering_.assembly.pattern;
    const auto sweep = [&](Pass pass, Index colour, const Array& from, const Array& to) {
      monitor.run(pass, runs_of(colour),
                  {ordering_.colour_runs[colour], ordering_.runs, pattern.starts, diagonals_,
                   pattern.columns, factors_, ordering_.order, from, to},
                  Index{1} << ordering_.run_bits);
    };
    for (Index colour = 0; colour < colours(); ++colour) sweep(Pass::solve_lower, colour, r, work_);
    for (Index colour = colours(); colour-- > 0;) sweep(Pass::solve_upper, colour, work_, z);
  }

  std::string describe() const override {
    return fmt::format("runs of {} rows, in {} colour{}", 1 << ordering_.run_bits, colours(),
                       colours() == 1 ? "" : "s");
  }

 private:
  Index colours() const { return std::ssize(ordering_.colour_runs) - 1; }
  Index runs_of(Index colour) const {
    return ordering_.colour_runs[colour + 1] - ordering_.colour_runs[colour];
  }

  Ordering ordering_;
  bool is_cholesky_;
  Array diagonals_, work_, factors_;
};

}  // namespace

InversePtr make_incomplete(const Csr& a, bool is_cholesky) {
  compile_ahead(a.device(), a.dtype(), {Pass::colour_runs, Pass::factor_runs});
  return std::make_unique<Incomplete>(a, is_cholesky);
}

}  // namespace warploom::sparse
