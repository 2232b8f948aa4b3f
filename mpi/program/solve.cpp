// warploom-mpi solve
#include <optional>

#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "input_array.hpp"
#include "shared_output.hpp"
#include "solve/input.hpp"
#include "solve/options.hpp"
#include "solve/report.hpp"
#include "solve_by_rows.hpp"
#include "warploom/creation.hpp"
#include "world.hpp"

namespace warploom::cli {
namespace {

/// This rank's systems, and what it knows of the whole batch.
struct Share {
  Systems systems;
  Shape rhs_shape;  ///< of the whole, as the library takes it
  Shape x_shape;    ///< of the whole, with a batch axis
  bool has_batch_axis;
};

/// This rank's matrices, and the number of all. A single matrix goes to every rank.
std::pair<batch::Matrix, Index> read_own_matrices(const mpi::Context& context,
                                                  const Arguments& arguments,
                                                  const LoadOptions& loading) {
  std::optional<Index> count;
  const auto read_values = [&](const std::string& path, int axes) {
    const InputArray file(path, loading);
    count = std::ssize(file.shape()) == axes + 1 ? file.shape()[0] : 1;
    return *count == 1 ? file.read(mpi::whole_box(file.shape()), file.dtype(), Device::cpu())
                       : file.read_rows(context.share(*count), file.dtype(), Device::cpu());
  };
  const batch::Matrix matrix =
      read_matrices(arguments.text("A"), arguments.text("B"), loading, read_values);
  if (count || matrix.batch_size() == 1) return {matrix, count.value_or(1)};
  // Matrix Market files are read whole, since the pattern is the union of them all.
  return {
      matrix.with_values(copy(mpi::view_of(matrix.values(), {context.share(matrix.batch_size())}))),
      matrix.batch_size()};
}

Share read_share(const mpi::Context& context, const Arguments& arguments) {
  const LoadOptions loading = rank_load_options(context, arguments);
  const auto [matrix, matrices] = read_own_matrices(context, arguments, loading);
  InputArray file(arguments.text("B"), loading);
  const bool by_columns = holds_columns(matrices, matrix.rows(), file.shape(), arguments.text("B"));
  if (by_columns) file.transpose();
  const Shape given = file.shape();
  if (given.size() == 1) file.add_axis(0);
  Shape x_shape = file.shape();
  if (given.empty() || given.size() > 3 || x_shape[1] != matrix.rows() ||
      (matrices != 1 && x_shape[0] != 1 && x_shape[0] != matrices)) {
    fail("solve: right-hand sides of shape {} do not fit {} matrices of {} rows",
         format_shape(given), matrices, matrix.rows());
  }
  const bool one_for_all = matrices != 1 && x_shape[0] == 1;
  if (one_for_all) x_shape[0] = matrices;
  const Array rhs = file.read_rows(one_for_all ? mpi::Range{0, 1} : context.share(x_shape[0]),
                                   file.dtype(), Device::cpu());
  return {place_systems({matrix, rhs, by_columns}, matrices, context.device(), arguments.dtype()),
          given, x_shape, given.size() > 1 || matrices != 1};
}

void emit_solutions(const mpi::Context& context, const Arguments& arguments, const Share& share,
                    const Array& x) {
  SpreadResult result{share.systems.as_given(x),
                      mpi::even_rows(context, share.x_shape),
                      share.x_shape,
                      {},
                      x.dtype()};
  if (share.systems.by_columns) {
    std::swap(result.shape[0], result.shape[1]);
    result.layout = [by_rows = result.layout](int rank) {
      return mpi::Box{by_rows(rank)[1], by_rows(rank)[0]};
    };
  }
  result.saved_shape.assign(result.shape.begin() + (share.has_batch_axis ? 0 : 1),
                            result.shape.end());
  emit_together(context, arguments, result);
}

/// The tally of all ranks, on rank 0.
Tally gather_tallies(const mpi::Context& context, const Tally& own) {
  std::vector<Tally> tallies(context.size());
  mpi::check(MPI_Gather(&own, sizeof own, MPI_BYTE, tallies.data(), sizeof own, MPI_BYTE, 0,
                        mpi::communicator_of(context)),
             "a summary");
  Tally all;
  for (const Tally& tally : tallies) all.append(tally);
  return all;
}

int run_solve(const Arguments& arguments) {
  const mpi::Context context = open_world(arguments);
  on_first_rank(context, [&] { check_solve_outputs(arguments); });
  if (const std::optional<int> status = solve_by_rows(context, arguments)) return *status;
  batch::Options options;
  context.together([&] { options = chosen_solver_options(arguments); });
  std::optional<Share> share;
  context.together([&] { share = read_share(context, arguments); });
  const Systems& systems = share->systems;
  mpi::require_agreement(context, "solve",
                         fmt::format("solutions of {} in the shape {}",
                                     to_string(systems.rhs.dtype()), format_shape(share->x_shape)));
  if (arguments.has("--explain")) {
    on_first_rank(context, [&] {
      print_note(context, arguments, batch::Solver(systems.matrix, options).explain());
    });
  }

  const mpi::SolveResult result = mpi::solve(context, systems.matrix, systems.rhs, options);
  const Index first = context.share(share->x_shape[0]).first;
  Tally tally;
  std::string rows;
  context.together([&] {
    const std::vector<Outcome> outcomes = outcomes_of(result.local);
    tally = Tally(outcomes, first);
    if (arguments.has("--report")) rows = report_rows(outcomes, first);
  });
  emit_solutions(context, arguments, *share, result.local.x);
  if (arguments.has("--report")) {
    write_in_rank_order(context, arguments.text("--report"), report_header, rows);
  }
  print_note(context, arguments,
             layout_note(share->rhs_shape, systems.by_columns) +
                 summary_text(gather_tallies(context, tally)));
  return result.summary.all_solved() ? exit_done : exit_failed;
}

Command solve_command() {
  return {
      .name = "solve",
      .summary = "Solve a batch of linear systems or one large one, shared out among the ranks",
      .details =
          "The arguments and the solutions are those of 'warploom solve'. With .npy files, each\n"
          "rank reads and writes only its own systems, or its own rows of a large one.\n\n"
          "Example:\n  mpirun -n 4 warploom-mpi solve systems/ rhs.npy -o x.npy --report "
          "report.csv",
      .options = solve_options(),
      .run = run_solve};
}

const Registration solve_registration(solve_command);

}  // namespace
}  // namespace warploom::cli
