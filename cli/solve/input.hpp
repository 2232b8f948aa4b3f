// Reads the systems of `warploom solve` in every form that it takes.
#pragma once

#include <optional>
#include <string>

#include "core/function_ref.hpp"
#include "core/integer.hpp"
#include "warploom/batch.hpp"
#include "warploom/io.hpp"

namespace warploom::cli {

struct Systems {
  batch::Matrix matrix;
  Array rhs;        ///< shaped as the library takes it, in the matrix's dtype
  bool by_columns;  ///< the file's columns are the right-hand sides, so `rhs` is its transpose

  /// A solution in the layout of the file that `rhs` came from.
  Array as_given(const Array& x) const { return by_columns ? matrix_transpose(x) : x; }
};

/// `matrix_path` is a dense file, a Matrix Market file, a folder of those, or a folder of CSR
/// arrays. Without a dtype, both are converted to the floating dtype that they promote to.
Systems read_systems(const std::string& matrix_path, const std::string& rhs_path,
                     const Device& device, const LoadOptions& options);

// The steps of read_systems, for a program that takes only some of a batch.

/// Whether it is Matrix Market, or SciPy's sparse .npz.
bool is_sparse_file(const std::string& path);
bool is_csr_folder(const std::string& path);

/// Throws DTypeError for one that no solver works in.
void check_solve_dtype(std::optional<DType> dtype);

/// The shape of the right-hand sides, which must have an axis of n. A few lines of Matrix Market
/// can declare any size, so sizes are compared before memory is spent on them.
Shape require_an_axis_of(Index n, const std::string& rhs_path, const LoadOptions& options);

/// Reads a file of values on the CPU. One matrix has `axes` of its axes.
using ValuesReader = FunctionRef<Array(const std::string& path, int axes)>;

batch::Matrix read_matrices(const std::string& matrix_path, const std::string& rhs_path,
                            const LoadOptions& options, ValuesReader read_values);

/// A table is read by rows, unless only its columns fit, or it is Matrix Market for one matrix.
bool holds_columns(Index matrices, Index rows, const Shape& shape, const std::string& path);

/// Converts systems on the CPU, and moves them to the device. `matrices` counts the whole batch.
Systems place_systems(const Systems& systems, Index matrices, const Device& device,
                      std::optional<DType> dtype);

}  // namespace warploom::cli
