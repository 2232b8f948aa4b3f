#include "solve_by_rows.hpp"

#include "context.hpp"
#include "input_array.hpp"
#include "shared_output.hpp"
#include "solve/large.hpp"
#include "warploom/manipulation.hpp"
#include "world.hpp"

namespace warploom::cli {
namespace {

mpi::Box box_of_rows(const RhsLayout& layout, const mpi::Range& rows) {
  mpi::Box box = mpi::whole_box(layout.shape);
  box[layout.row_axis] = rows;
  return box;
}

Array read_file_part(const std::string& path, Index begin, Index end) {
  const InputArray file(path, {});
  mpi::Box box = mpi::whole_box(file.shape());
  box.back() = {begin, end - begin};
  return reshape(file.read(box, file.dtype(), Device::cpu()), {end - begin});
}

}  // namespace

std::optional<int> solve_by_rows(const mpi::Context& context, const Arguments& arguments) {
  LoadOptions loading;
  std::optional<Index> order;
  context.together([&] {
    loading = rank_load_options(context, arguments);
    order = large_system_rows(arguments, loading);
  });
  mpi::require_agreement(context, "solve",
                         order ? fmt::format("one system of {} rows", *order) : "a batch");
  if (!order) return {};

  LargeSolve watcher(arguments, loading, *order);
  sparse::Options options;
  std::optional<RhsLayout> layout;
  std::optional<LargeSystem> own;
  context.together([&] {
    options = watcher.options(context.rank() == 0);
    const InputArray file(arguments.text("B"), loading);
    layout.emplace(file.shape(), *order, arguments.text("B"));
    const mpi::Range rows = context.share(*order);
    const Array rhs = file.read(box_of_rows(*layout, rows), file.dtype(), Device::cpu());
    own = read_large_system(arguments, loading, rows.first, *order, layout->to_columns(rhs),
                            context.device(), [](const std::string& path, Index begin, Index end) {
                              return read_file_part(path, begin, end);
                            });
  });
  const mpi::SplitSolver solver(mpi::SplitMatrix(context, own->matrix), options);
  if (arguments.has("--explain")) print_note(context, arguments, solver.explain());
  const sparse::Result result = solver.solve(mpi::SplitArray(context, own->columns));

  std::vector<Outcome> outcomes;
  std::string handover;
  context.together([&] {
    outcomes = layout->outcomes_of(result);
    if (context.rank() == 0 && watcher.hands_over(outcomes)) handover = handover_note;
  });
  if (!mpi::broadcast_text(context, handover, 0).empty()) {
    if (arguments.has("--explain")) print_note(context, arguments, handover);
    return {};
  }
  const auto box_of = [&](int rank) {
    return box_of_rows(*layout, mpi::even_part(*order, context.size(), rank));
  };
  emit_together(
      context, arguments,
      {layout->from_columns(result.x), box_of, layout->shape, layout->shape, result.x.dtype()});
  if (arguments.has("--report")) {
    write_in_rank_order(context, arguments.text("--report"), report_header,
                        context.rank() == 0 ? report_rows(outcomes) : "");
  }
  print_note(context, arguments, layout->note() + summary_text(Tally(outcomes)));
  return all_solved(outcomes) ? exit_done : exit_failed;
}

}  // namespace warploom::cli
