#include "solve/large.hpp"

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "batch/operands.hpp"
#include "batch/plan/strategy.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "io/format.hpp"
#include "io/matrix_market_file.hpp"
#include "io/npy_header.hpp"
#include "solve/input.hpp"
#include "solve/options.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::cli {
namespace {

// A smaller matrix fits one block of a GPU, where the batched solvers are the faster.
constexpr Index fewest_large_rows = 1000;
// They also take all right-hand sides at once, so each must bring this many rows.
constexpr Index rows_per_rhs = 128;
// A named method that failed is tried their way too, with their preconditioner, up to this order.
constexpr Index most_retried_rows = 1 << 18;

/// A stream is, while the command holds it.
bool is_readable_twice(const std::string& path) {
  return std::filesystem::is_regular_file(path) || io::is_read_into_memory(path) ||
         io::is_archive(io::named_format(path.substr(0, path.find(':'))).value_or(io::Format::npy));
}

Shape npy_shape(const std::string& path) { return io::read_npy_header(io::InputFile(path)).shape; }

bool is_one_matrix(const Shape& values, std::size_t axes) {
  return values.size() == axes || (values.size() == axes + 1 && values[0] == 1);
}

/// The order of the one square matrix that a sparse form holds; nothing for anything else.
std::optional<Index> sparse_order(const std::string& path) {
  if (is_csr_folder(path)) {
    const Shape indptr = npy_shape(path + "/indptr.npy"),
                indices = npy_shape(path + "/indices.npy");
    const Shape values = npy_shape(path + "/values.npy");
    if (indptr.size() != 1 || indptr[0] < 2 || indices.size() != 1 || !is_one_matrix(values, 1) ||
        values.back() != indices[0]) {
      return {};
    }
    return indptr[0] - 1;
  }
  if (!is_readable_twice(path) || !is_sparse_file(path)) return {};
  if (io::Source(path).format == io::Format::npz) {
    const auto shape = load(path + ":shape", Device::cpu(), {DType::i64}).to_vector<Index>();
    return shape.size() == 2 && shape[0] == shape[1] ? std::optional(shape[0]) : std::nullopt;
  }
  const io::MatrixMarketFile file(path);
  return file.rows() == file.columns() ? std::optional(file.rows()) : std::nullopt;
}

sparse::CsrArrays read_rows(const std::string& path, const LoadOptions& loading, Index first,
                            Index count, Index order, PartReader read_part) {
  if (is_csr_folder(path)) {
    // What is malformed is left for the matrix to refuse.
    const Array starts = read_part(path + "/indptr.npy", first, first + count + 1);
    const Index entries = npy_shape(path + "/indices.npy")[0];
    const Index begin = first == 0 ? 0 : std::clamp<Index>(starts[0].item<Index>(), 0, entries);
    const Index end =
        first + count == order ? entries : std::clamp(starts[count].item<Index>(), begin, entries);
    const Array values = read_part(path + "/values.npy", begin, end);
    return {begin == 0 ? starts : starts - begin, read_part(path + "/indices.npy", begin, end),
            values};
  }
  const Device cpu = Device::cpu();
  const SparseEntries entries = [&]() -> SparseEntries {
    if (is_sparse_file(path)) return load_sparse(path, loading);
    const Array dense = reshape(load(path, cpu, loading), {order, order});
    const std::vector<Array> at = nonzero(dense);
    return {order, order, at[0], at[1], masked_select(dense, dense != 0)};
  }();
  const Array starts =
      searchsorted(entries.row, arange(first, first + count + 1, 1, DType::i64, cpu));
  const Slice own{starts[0].item<Index>(), starts[count].item<Index>()};
  return {starts - *own.start, entries.column[own], entries.values[own]};
}

}  // namespace

std::optional<Index> large_system_rows(const Arguments& arguments, LoadOptions loading) {
  loading.on_note = {};  // the files are read again
  const std::string path = arguments.text("A"), rhs_path = arguments.text("B");
  const bool is_named = names_sparse_solver(arguments);
  if (!is_named &&
      (batch::is_direct(chosen_solver_options(arguments).method) || !is_readable_twice(rhs_path))) {
    return {};
  }
  check_solve_dtype(loading.dtype);
  std::optional<Index> order = sparse_order(path);
  if (is_named && !order && !std::filesystem::is_directory(path) && !is_sparse_file(path)) {
    const Shape shape = load(path, Device::cpu(), loading).shape();
    if (is_one_matrix(shape, 2) && shape.back() == shape.end()[-2]) order = shape.back();
  }
  if (is_named && !order) {
    fail(
        "solve: minres, ic0 and amg are for one square matrix in a file or in CSR arrays, which {} "
        "is not",
        path);
  }
  if (!order || (!is_named && *order < fewest_large_rows)) return {};
  const Index numbers = element_count(require_an_axis_of(*order, rhs_path, loading));
  return is_named || numbers / *order <= *order / rows_per_rhs ? order : std::nullopt;
}

LargeSystem read_large_system(const Arguments& arguments, const LoadOptions& loading,
                              Index first_row, Index order, const Array& columns,
                              const Device& device, PartReader read_part) {
  const Index count = columns.shape()[0];
  const sparse::CsrArrays rows =
      read_rows(arguments.text("A"), loading, first_row, count, order, read_part);
  const DType dtype = loading.dtype.value_or(
      batch::working_dtype(result_type(rows.values.dtype(), columns.dtype())));
  runtime::require_dtype("solve", device, dtype);
  if (dtype_info(rows.values.dtype()).is_complex() && !dtype_info(dtype).is_complex()) {
    fail<DTypeError>("solve: {} cannot hold the complex values of {}", to_string(dtype),
                     arguments.text("A"));
  }
  return {sparse::Matrix::csr(rows.indptr, rows.indices, astype(rows.values, dtype).to(device),
                              {count, order}),
          astype(columns, dtype).to(device)};
}

RhsLayout::RhsLayout(const Shape& given, Index order, const std::string& path)
    : shape(given), row_axis(given.size() == 1 || holds_columns(1, order, given, path) ? 0 : 1) {
  if (given.empty() || given.size() > 3 || given[row_axis] != order) {
    fail("solve: right-hand sides of shape {} do not fit a matrix of {} rows", format_shape(given),
         order);
  }
}

Array RhsLayout::to_columns(const Array& part) const {
  return reshape(moveaxis(part, row_axis, 0),
                 {part.shape()[row_axis], element_count(shape) / shape[row_axis]});
}

Array RhsLayout::from_columns(const Array& columns) const {
  Shape moved = shape;
  moved.erase(moved.begin() + row_axis);
  moved.insert(moved.begin(), columns.shape()[0]);
  return moveaxis(reshape(columns, moved), 0, row_axis);
}

std::vector<Outcome> RhsLayout::outcomes_of(const sparse::Result& result) const {
  Shape each = shape;
  each.erase(each.begin() + row_axis);
  return cli::outcomes_of(
      {result.x, reshape(result.status, each), result.iterations, result.residual});
}

LargeSolve::LargeSolve(const Arguments& arguments, const LoadOptions& loading, Index order)
    : arguments_(arguments),
      loading_{loading.dtype, loading.csv},
      order_(order),
      is_terminal_(isatty(STDERR_FILENO) != 0) {}

sparse::Options LargeSolve::options(bool watches) {
  sparse::Options options = chosen_sparse_options(arguments_);
  if (watches && (is_terminal_ || options.method == sparse::Method::automatic)) {
    options.progress = [this](const sparse::Progress& progress) { return goes_on(progress); };
  }
  return options;
}

bool LargeSolve::goes_on(const sparse::Progress& progress) {
  if (const auto now = std::chrono::steady_clock::now(); is_terminal_ && now >= next_line_) {
    fmt::print(stderr, "\r{}iteration {}: residual {:.1e}\033[K",
               progress.column > 0 ? fmt::format("right-hand side {}, ", progress.column) : "",
               progress.iterations, progress.residual);
    has_line_ = true;
    next_line_ = now + std::chrono::milliseconds(100);
  }
  // Ten times what an iteration usually takes, after which elimination is the better bet.
  const bool is_slow = static_cast<double>(progress.iterations) > 2000 + 20 * std::sqrt(order_);
  return !is_slow || !has_direct_method();
}

/// Whether the method is `auto`, and the batched solvers could factor the matrix.
bool LargeSolve::has_direct_method() {
  if (has_direct_method_) return *has_direct_method_;
  has_direct_method_ = false;
  if (names_sparse_solver(arguments_)) return false;
  const batch::Options options = chosen_solver_options(arguments_);
  if (options.method != batch::Method::automatic) return false;
  try {
    const Systems systems =
        read_systems(arguments_.text("A"), arguments_.text("B"), Device::cpu(), loading_);
    const batch::Request request{*batch::PatternAccess::pattern(systems.matrix),
                                 runtime::queue_of(Device::cpu()).capabilities(),
                                 systems.rhs.dtype()};
    has_direct_method_ =
        batch::is_direct(batch::choose_strategy(request, options).attempts.back().method);
  } catch (const ValueError&) {
    return false;  // it is too large for them
  }
  return *has_direct_method_;
}

bool LargeSolve::hands_over(const std::vector<Outcome>& outcomes) {
  clear_line();
  if (all_solved(outcomes) || names_sparse_solver(arguments_)) return false;
  const batch::Options options = chosen_solver_options(arguments_);
  if (options.method == batch::Method::automatic) return has_direct_method();
  const bool differs = options.preconditioner == batch::Preconditioner::automatic ||
                       options.preconditioner == batch::Preconditioner::ilu0;
  return differs && order_ <= most_retried_rows;
}

void LargeSolve::clear_line() {
  if (std::exchange(has_line_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace warploom::cli
