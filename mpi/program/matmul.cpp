// warploom-mpi matmul
#include <algorithm>
#include <optional>

#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "input_array.hpp"
#include "matmul_options.hpp"
#include "output.hpp"
#include "shared_output.hpp"
#include "summa.hpp"
#include "world.hpp"

namespace warploom::cli {
namespace {

/// The two files, seen as matrices or as batches of them with equally many axes.
struct Factors {
  Factors(const Arguments& arguments, const LoadOptions& loading)
      : a(arguments.text("A"), loading),
        b(arguments.text("B"), loading),
        dtype(result_type(a.dtype(), b.dtype())) {
    if (arguments.has("--trans-a")) a.transpose();
    if (arguments.has("--trans-b")) b.transpose();
    const Shape left = a.shape();
    const Shape right = b.shape();
    if (left.empty() || right.empty() ||
        left.back() != right[right.size() - std::min<std::size_t>(right.size(), 2)]) {
      fail("matmul: inner dimensions differ: {} and {}", format_shape(left), format_shape(right));
    }
    if (right.size() == 1) b.add_axis(1);
    while (a.shape().size() < b.shape().size()) a.add_axis(0);
    while (b.shape().size() < a.shape().size()) b.add_axis(0);

    shape = saved_shape = broadcast_together("matmul", {a.shape().begin(), a.shape().end() - 2},
                                             {b.shape().begin(), b.shape().end() - 2});
    shape.insert(shape.end(), {a.shape().end()[-2], b.shape().back()});
    if (left.size() > 1) saved_shape.push_back(shape.end()[-2]);
    if (right.size() > 1) saved_shape.push_back(shape.back());
    checked_bytes("matmul", shape, dtype);
  }

  InputArray a;
  InputArray b;
  DType dtype;
  Shape shape;
  Shape saved_shape;
};

/// The box of a factor that a box of a batched product needs. `inner` is the axis summed over.
mpi::Box factor_box(const Shape& factor, mpi::Box product, std::size_t inner) {
  for (std::size_t axis = 0; axis < factor.size(); ++axis) {
    if (axis == inner || (factor[axis] == 1 && product[axis].count > 0))
      product[axis] = {0, factor[axis]};
  }
  return product;
}

/// A batch needs no messages: it is split along its longest axis, or by rows if that is too short.
mpi::Layout batch_layout(const Shape& shape, int ranks) {
  auto longest = std::max_element(shape.begin(), shape.end() - 2);
  if (*longest < ranks) longest = std::max_element(shape.begin(), shape.end());
  return [shape, ranks, axis = longest - shape.begin()](int rank) {
    mpi::Box box = mpi::whole_box(shape);
    box[axis] = mpi::even_part(shape[axis], ranks, rank);
    return box;
  };
}

int run_matmul(const Arguments& arguments) {
  MatmulOptions options = chosen_matmul_options(arguments);
  const mpi::Context context = open_world(arguments);
  on_first_rank(context, [&] { check_output(arguments); });
  std::optional<Factors> factors;
  DType result{};
  context.together([&] {
    factors.emplace(arguments, rank_load_options(context, arguments));
    options.dtype = result = mpi::product_dtype(factors->a.dtype(), factors->b.dtype(), options);
  });
  mpi::require_agreement(
      context, "matmul",
      fmt::format("factors of {} in the shapes {} and {}", to_string(factors->dtype),
                  format_shape(factors->a.shape()), format_shape(factors->b.shape())));

  const Shape& shape = factors->shape;
  const bool is_batch = shape.size() > 2;
  const mpi::Grid grid =
      is_batch ? mpi::Grid()
               : mpi::plan_product(factors->a.shape(), factors->b.shape(), context.size());
  const mpi::Layout layout = is_batch ? batch_layout(shape, context.size())
                                      : [grid](int rank) { return grid.c_block(rank); };
  std::optional<Array> a;
  std::optional<Array> b;
  std::optional<Array> c;
  context.together([&] {
    const int rank = context.rank();
    a = factors->a.read(is_batch ? factor_box(factors->a.shape(), layout(rank), shape.size() - 1)
                                 : grid.a_block(rank),
                        factors->dtype, context.device());
    b = factors->b.read(is_batch ? factor_box(factors->b.shape(), layout(rank), shape.size() - 2)
                                 : grid.b_block(rank),
                        factors->dtype, context.device());
    if (is_batch) eval(*(c = matmul(*a, *b, options)));
  });
  if (arguments.has("--explain")) {
    on_first_rank(context, [&] {
      print_note(context, arguments,
                 is_batch ? "each rank multiplies a part of the batch; rank 0's:\n" +
                                explain_matmul(*a, *b, options)
                          : mpi::explain_summa(grid, *a, options));
    });
  }
  if (!is_batch) c = mpi::summa(context, grid, *a, *b, options);
  emit_together(context, arguments, {*c, layout, shape, factors->saved_shape, result});
  return exit_done;
}

Command matmul_command() {
  return {.name = "matmul",
          .summary = "Multiply two matrices on a grid of ranks, or share out a batch",
          .details =
              "With .npy files, each rank reads and writes only its own blocks.\n\n"
              "Example:\n  mpirun -n 4 warploom-mpi matmul a.npy b.npy -o c.npy",
          .options = matmul_options(),
          .run = run_matmul};
}

const Registration matmul_registration(matmul_command);

}  // namespace
}  // namespace warploom::cli
