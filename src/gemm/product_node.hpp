#pragma once

#include <optional>

#include "array/view.hpp"
#include "gemm/lower.hpp"
#include "warploom/gemm.hpp"

// A product's place in the lazy graph.

namespace warploom::product {

/// The three views, with vectors made matrices and the operands repeated over C's batch.
struct Matrices {
  array::View a, b, c;

  Matrices(array::View left, array::View right, array::View result);
};

/// The problem for a result that may have yet to be allocated.
Lowered lower_to(const array::View& a, const array::View& b, array::View c, Precision precision,
                 const ScaleViews& scales = {});

/// A checked product, in the dtypes that its kernel reads and gives.
struct PendingProduct {
  std::string_view operation;  ///< a literal
  Array a, b;
  Shape shape;
  DType result_dtype;
  Precision precision;
  std::optional<Array> a_scales, b_scales;  ///< as in `ScaleViews`
};

/// Its node, which may take an epilogue or a destination.
Array add_to_graph(PendingProduct product);

}  // namespace warploom::product
