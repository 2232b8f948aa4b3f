// One large system, which the sparse solvers take in place of the batched ones.
#pragma once

#include <chrono>
#include <optional>

#include "command.hpp"
#include "core/function_ref.hpp"
#include "core/integer.hpp"
#include "solve/report.hpp"
#include "warploom/sparse.hpp"

namespace warploom::cli {

/// The order of the matrix, if the command is for the sparse solvers: because it names a method or
/// a preconditioner that only they have, or because it iterates on one large sparse matrix.
std::optional<Index> large_system_rows(const Arguments& arguments, LoadOptions loading);

/// Reads the elements of a .npy file's last axis from `begin` up to `end`, as a vector.
using PartReader = FunctionRef<Array(const std::string& path, Index begin, Index end)>;

/// Some rows of a large system, and of its right-hand sides.
struct LargeSystem {
  sparse::Matrix matrix;
  Array columns;  ///< (rows, k)
};

/// `columns` are those rows of the right-hand sides, on the CPU.
LargeSystem read_large_system(const Arguments& arguments, const LoadOptions& loading,
                              Index first_row, Index order, const Array& columns,
                              const Device& device, PartReader read_part);

/// How the right-hand sides stand in their file.
struct RhsLayout {
  /// Throws unless they fit a matrix of this order.
  RhsLayout(const Shape& given, Index order, const std::string& path);

  /// Between some rows of them as the file has them, and as (rows, k).
  Array to_columns(const Array& part) const;
  Array from_columns(const Array& columns) const;
  /// One for each system, as the batched solvers count them.
  std::vector<Outcome> outcomes_of(const sparse::Result& result) const;
  std::string note() const { return layout_note(shape, row_axis == 0); }

  Shape shape;
  int row_axis;
};

/// Watches a solve: it shows the progress on a terminal, and knows when the batched solvers should
/// have the system after all, since they may solve what these do not.
class LargeSolve {
 public:
  LargeSolve(const Arguments& arguments, const LoadOptions& loading, Index order);
  LargeSolve(const LargeSolve&) = delete;
  ~LargeSolve() { clear_line(); }

  /// What the user chose. With `watches`, they refer to this object.
  sparse::Options options(bool watches);
  /// Call it when the solve has ended.
  bool hands_over(const std::vector<Outcome>& outcomes);

 private:
  bool goes_on(const sparse::Progress& progress);
  bool has_direct_method();
  void clear_line();

  const Arguments& arguments_;
  LoadOptions loading_;
  Index order_;
  bool is_terminal_, has_line_ = false;
  std::chrono::steady_clock::time_point next_line_ = {};
  std::optional<bool> has_direct_method_;
};

/// What --explain says when they do.
constexpr char handover_note[] = "that did not solve it, so the batched solvers take it\n";

}  // namespace warploom::cli
