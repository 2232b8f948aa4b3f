#include <fmt/format.h>

#include <cstdio>

#include "io/output_file.hpp"
#include "loading.hpp"
#include "output.hpp"
#include "solve/input.hpp"
#include "solve/large.hpp"
#include "solve/options.hpp"
#include "solve/report.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::cli {
namespace {

/// Solutions that are printed have standard output to themselves.
void print_note(const Arguments& arguments, std::string_view text) {
  fmt::print(stream_for_notes(arguments), "{}", text);
}

/// Writes the solutions, the report and the summary, and returns the exit status.
int conclude(const Arguments& arguments, const Array& x, const std::vector<Outcome>& outcomes,
             const std::string& note) {
  emit(arguments, x);
  if (arguments.has("--report")) {
    std::fflush(stdout);  // the report may go there too
    io::OutputFile report(arguments.text("--report"));
    report.write(report_header + report_rows(outcomes));
    report.commit();
  }
  print_note(arguments, note + summary_text(Tally(outcomes)));
  return all_solved(outcomes) ? exit_done : exit_failed;
}

/// Nothing if the batched solvers should take the system after all.
std::optional<int> solve_large(const Arguments& arguments, const LoadOptions& loading,
                               Index order) {
  LargeSolve watcher(arguments, loading, order);
  const sparse::Options options = watcher.options(true);
  const Array rhs = load(arguments.text("B"), Device::cpu(), loading);
  const RhsLayout layout(rhs.shape(), order, arguments.text("B"));
  const auto read_part = [](const std::string& path, Index begin, Index end) {
    return reshape(load(path, Device::cpu()), {-1})[Slice{begin, end}];
  };
  const LargeSystem system = read_large_system(arguments, loading, 0, order, layout.to_columns(rhs),
                                               arguments.device(), read_part);
  const sparse::Solver solver(system.matrix, options);
  if (arguments.has("--explain")) print_note(arguments, solver.explain());
  const sparse::Result result = solver.solve(system.columns);
  const std::vector<Outcome> outcomes = layout.outcomes_of(result);
  if (!watcher.hands_over(outcomes)) {
    return conclude(arguments, layout.from_columns(result.x), outcomes, layout.note());
  }
  if (arguments.has("--explain")) print_note(arguments, handover_note);
  return {};
}

int run_solve(const Arguments& arguments) {
  check_solve_outputs(arguments);
  LoadOptions loading = chosen_load_options(arguments);
  const HeldInputs held = hold_inputs({arguments.text("A"), arguments.text("B")}, loading);
  if (const std::optional<Index> order = large_system_rows(arguments, loading)) {
    if (const std::optional<int> status = solve_large(arguments, loading, *order)) return *status;
    loading.on_note = {};  // they have been given
  }
  const Systems systems =
      read_systems(arguments.text("A"), arguments.text("B"), arguments.device(), loading);
  const batch::Solver solver(systems.matrix, chosen_solver_options(arguments));
  if (arguments.has("--explain")) print_note(arguments, solver.explain());
  const batch::Result result = solver.solve(systems.matrix, systems.rhs);
  return conclude(arguments, systems.as_given(result.x), outcomes_of(result),
                  layout_note(systems.rhs.shape(), systems.by_columns));
}

Command solve_command() {
  return {
      .name = "solve",
      .summary = "Solve a batch of linear systems A x = b, or one large sparse one",
      .details =
          "B is (n), (batch, n) or (batch, n, k). A table is read by columns if only they fit,\n"
          "or if it is a .mtx for a single matrix. X has the layout of B. The exit status is 1\n"
          "if any system is not solved; X and the report are written all the same.\n\n"
          "Examples:\n"
          "  warploom solve bench/chemistry/h2o2 bench/chemistry/h2o2/rhs.npy -o x.npy --explain\n"
          "  warploom solve A.mtx b.csv --method cg --preconditioner amg --report report.csv",
      .options = solve_options(),
      .run = run_solve};
}

const Registration solve_registration(solve_command);

}  // namespace
}  // namespace warploom::cli
