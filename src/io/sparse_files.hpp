#pragma once

#include <optional>

#include "io/archive.hpp"

// Sparse matrices in Matrix Market's coordinate format, and in that of scipy.sparse.save_npz.

namespace warploom::io {

/// Whether the source is Matrix Market or SciPy's .npz, which `load_sparse` reads.
bool holds_entries(const Source& source);

/// For an archive with a `sparse_format`: CSR, CSC, COO, BSR or DIA.
SparseEntries load_scipy_entries(const Archive& archive, const LoadOptions& options);

/// Throws FileError if the matrix would not fit in memory.
Array dense_of_entries(const InputFile& file, const SparseEntries& entries);

/// Writes a matrix in compressed sparse rows, as .mtx or .npz.
void save_csr(const std::string& path, const Shape& shape, const Array& indptr,
              const Array& indices, const Array& values, const SaveOptions& options);

}  // namespace warploom::io
