// SUMMA (van de Geijn and Watts, 1997). For each panel of the inner dimension, A's part is
// broadcast along the grid's rows and B's along its columns, and every rank adds their product to
// its block of C. The next panel travels while the present one is multiplied.
#include "summa.hpp"

#include <algorithm>
#include <optional>

#include "context.hpp"
#include "parcel.hpp"
#include "redistribute.hpp"
#include "warploom/creation.hpp"

namespace warploom::mpi {
namespace {

MPI_Comm split_by(const Context& context, int colour) {
  MPI_Comm part = MPI_COMM_NULL;
  check(MPI_Comm_split(communicator_of(context), colour, context.rank(), &part), "making the grid");
  return part;
}

/// One factor's panels, as they reach this rank along its grid row or column.
class PanelStream {
 public:
  /// `axis` is the block's inner dimension, and `box` its place in the matrix.
  PanelStream(const Array& block, const Box& box, int axis, MPI_Comm line, Index deepest)
      : block_(block), box_(box), axis_(axis), line_(line) {
    MPI_Comm_rank(line, &place_);
    int members = 0;
    MPI_Comm_size(line, &members);
    for (int slot = 0; slot < 2 && members > 1; ++slot) {
      parcels_[slot].emplace(block.device(), block.dtype(), deepest * box[1 - axis].count);
      addresses_[slot] = parcels_[slot]->open();
    }
  }

  /// Starts to send or receive a panel, in one of two slots.
  void post(const Range& range, int owner, int slot, DeferredError& error,
            std::vector<MPI_Request>& requests) {
    if (!parcels_[slot]) return;
    error.attempt(
        [&] { owner == place_ ? parcels_[slot]->pack(own(range)) : void(parcels_[slot]->open()); });
    const Index bytes =
        range.count * box_[1 - axis_].count * static_cast<Index>(item_size(block_.dtype()));
    constexpr Index longest_message = Index{1} << 30;
    for (Index sent = 0; sent < bytes; sent += longest_message) {
      check(MPI_Ibcast(static_cast<char*>(addresses_[slot]) + sent,
                       static_cast<int>(std::min(longest_message, bytes - sent)), MPI_BYTE, owner,
                       line_, &requests.emplace_back()),
            "a broadcast");
    }
  }

  Array panel(const Range& range, int owner, int slot) const {
    Shape shape = block_.shape();
    shape[axis_] = range.count;
    return owner == place_ ? own(range) : parcels_[slot]->unpack(shape);
  }

 private:
  Array own(const Range& range) const {
    Box part = whole_box(block_.shape());
    part[axis_] = {range.first - box_[axis_].first, range.count};
    return view_of(block_, part);
  }

  const Array& block_;
  Box box_;
  int axis_;
  MPI_Comm line_;
  int place_ = 0;
  std::optional<Parcel> parcels_[2];
  void* addresses_[2] = {};
};

/// What the panels' products are added up in, so that the result is rounded to its dtype once.
DType sum_dtype(DType factors, const MatmulOptions& options) {
  const DType result = dtype_info(product_dtype(factors, factors, options)).compute;
  return dtype_info(factors).is_floating() ? result_type(dtype_info(factors).compute, result)
                                           : result;
}

/// c += a b. MPI moves messages only inside its own calls, and on the CPU a product does not return
/// until it is done, so there it is cut into strips with `progress` between them.
void add_product(const Array& a, const Array& b, const Array& c, Precision precision,
                 const std::function<void()>& progress) {
  const Index height = c.shape()[0];
  const Index strips =
      c.device().info().backend == Backend::cpu ? std::clamp<Index>(height / 256, 1, 8) : 1;
  for (Index strip = 0; strip < strips; ++strip) {
    const Range rows = even_part(height, strips, strip);
    gemm(view_of(a, {rows}), b, view_of(c, {rows}), {.beta = 1, .precision = precision});
    progress();
  }
}

}  // namespace

DType product_dtype(DType a, DType b, const MatmulOptions& options) {
  const Device cpu = Device::cpu();
  return warploom::matmul(empty({0, 0}, a, cpu), empty({0, 0}, b, cpu), options).dtype();
}

Grid plan_product(const Shape& a, const Shape& b, int ranks) {
  if (a.size() != 2 || b.size() != 2) {
    fail("mpi::matmul: the factors must be matrices, not {} and {}", format_shape(a),
         format_shape(b));
  }
  if (a[1] != b[0])
    fail("matmul: inner dimensions differ: {} and {}", format_shape(a), format_shape(b));
  return plan_grid(a[0], b[1], a[1], ranks);
}

Array summa(const Context& context, const Grid& grid, const Array& a, const Array& b,
            const MatmulOptions& options) {
  const int rank = context.rank();
  const OwnedCommunicator row(split_by(context, rank / grid.columns));
  const OwnedCommunicator column(split_by(context, rank % grid.columns));
  std::vector<Panel> panels;
  std::optional<PanelStream> left;
  std::optional<PanelStream> right;
  std::optional<Array> c;
  context.together([&] {
    panels = grid.panels(static_cast<Index>(item_size(a.dtype())));
    Index deepest = 0;
    for (const Panel& panel : panels) deepest = std::max(deepest, panel.range.count);
    left.emplace(a, grid.a_block(rank), 1, row.get(), deepest);
    right.emplace(b, grid.b_block(rank), 0, column.get(), deepest);
    eval(*(
        c = zeros(shape_of(grid.c_block(rank)), sum_dtype(a.dtype(), options), context.device())));
  });

  DeferredError error;
  std::vector<MPI_Request> requests;
  const auto post = [&](std::size_t step) {
    requests.clear();
    if (step == panels.size()) return;
    left->post(panels[step].range, panels[step].a_column, static_cast<int>(step % 2), error,
               requests);
    right->post(panels[step].range, panels[step].b_row, static_cast<int>(step % 2), error,
                requests);
  };
  const auto progress = [&] {
    int done = 0;
    check(
        MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE),
        "a broadcast");
  };
  post(0);
  for (std::size_t step = 0; step < panels.size(); ++step) {
    check(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE),
          "a broadcast");
    post(step + 1);
    const Panel& panel = panels[step];
    const auto slot = static_cast<int>(step % 2);
    error.attempt([&] {
      add_product(left->panel(panel.range, panel.a_column, slot),
                  right->panel(panel.range, panel.b_row, slot), *c, options.precision, progress);
    });
  }
  error.attempt([&] { context.device().synchronize(); });
  error.agree(context);
  return *c;
}

std::string explain_summa(const Grid& grid, const Array& a, const MatmulOptions& options) {
  const DType dtype = a.dtype();
  const std::vector<Panel> panels = grid.panels(static_cast<Index>(item_size(dtype)));
  const Index depth = panels.empty() ? 0 : panels[0].range.count;
  const Shape block = shape_of(grid.c_block(0));
  return fmt::format("SUMMA on a {} x {} grid, in {} panels; rank 0's first:\n", grid.rows,
                     grid.columns, panels.size()) +
         explain_matmul(empty({block[0], depth}, dtype, a.device()),
                        empty({depth, block[1]}, dtype, a.device()),
                        {options.precision, sum_dtype(dtype, options)});
}

SplitArray matmul(const SplitArray& a, const SplitArray& b, const MatmulOptions& options) {
  const Context& context = a.context();
  Grid grid;
  DType result{};
  context.together([&] {
    if (communicator_of(b.context()) != communicator_of(context))
      fail("mpi::matmul: the factors have different contexts");
    result = product_dtype(a.dtype(), b.dtype(), options);
    grid = plan_product(a.shape(), b.shape(), context.size());
  });
  const DType dtype = result_type(a.dtype(), b.dtype());
  std::optional<Array> c;
  {
    const Array left = redistribute(
        context, a.local(), layout_of(a), [&](int rank) { return grid.a_block(rank); }, dtype);
    const Array right = redistribute(
        context, b.local(), layout_of(b), [&](int rank) { return grid.b_block(rank); }, dtype);
    c = summa(context, grid, left, right, {options.precision, result});
  }
  return {context, redistribute(
                       context, *c, [&](int rank) { return grid.c_block(rank); },
                       even_rows(context, {grid.m, grid.n}), result)};
}

}  // namespace warploom::mpi
