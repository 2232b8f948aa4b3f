#pragma once

#include "grid.hpp"

namespace warploom::mpi {

/// Throws ValueError unless the shapes are those of two matrices that can be multiplied.
Grid plan_product(const Shape& a, const Shape& b, int ranks);

/// The dtype that `matmul` would give. Throws DTypeError where that would.
DType product_dtype(DType a, DType b, const MatmulOptions& options);

/// Collective: this rank's block of C, from its blocks of A and B, which have one dtype. The result
/// stays in the dtype in which it is summed: f32 for the narrower floats.
Array summa(const Context& context, const Grid& grid, const Array& a, const Array& b,
            const MatmulOptions& options);

/// A few lines on the grid, and on the product of rank 0's first panels. `a` is its block of A.
std::string explain_summa(const Grid& grid, const Array& a, const MatmulOptions& options);

}  // namespace warploom::mpi
