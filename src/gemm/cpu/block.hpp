#pragma once

#include <cstddef>

#include "gemm/cpu/host_product.hpp"
#include "gemm/cpu/packing.hpp"
#include "gemm/cpu/plan.hpp"

namespace warploom::product::cpu {

/// A range of each of a product's four axes.
struct Block {
  Index item, items, row, rows, column, columns, depth_begin, depth_end;
};

/// Where a block's sums go: alpha * sum + beta * what is there. Strides count elements.
struct Sums {
  std::byte* data;
  Index item_stride, row_stride;
  double alpha = 1, beta = 0;
  bool streams = false;  ///< as in `Tiles`
};

/// Computes blocks of one product, whose operands are in the plan's order.
class BlockProduct {
 public:
  BlockProduct(const BlockingPlan& plan, const HostOperands& operands);

  /// The working memory that each of the functions below needs.
  Index scratch_bytes() const { return a_bytes_ + b_bytes_ + sums_bytes_ + spare_bytes_; }

  /// Computes a block over the whole of k, and stores it.
  void run(const Block& block, std::byte* scratch) const;
  /// Only sums a block's products.
  void accumulate(const Block& block, const Sums& sums, std::byte* scratch) const;
  /// Only stores a block's sums: by alpha and beta, or through the epilogue.
  void store(const Block& block, const Sums& sums, std::byte* scratch) const;

 private:
  Patch output_patch(const Block& block, Index item) const;
  Index load_b(const Block& part, std::byte* packed, Tiles& tiles) const;
  void load_a(const Block& part, std::byte* packed, bool is_packed, Tiles& tiles) const;
  /// The columns of `part` that a product of one triangle needs, in whole panels.
  Index wanted_columns(const Block& part) const;
  void accumulate_tiny(const Block& block, const Tiles& of_c, std::byte* scratch) const;
  void accumulate_scaled(const Block& block, const Sums& sums, std::byte* scratch) const;

  const BlockingPlan& plan_;
  const HostOperands& operands_;
  const PanelConversions &a_packing_, &b_packing_, &c_packing_;
  Index item_bytes_, result_bytes_, sum_bytes_;
  bool streams_ = false;
  Index a_width_ = 0;     // the row stride of packed A
  Index a_group_ = 0;     // rows of A that are packed at a time
  Index a_rows_ = 0;      // and that are kept
  Index b_width_ = 0;     // of a panel of packed B
  Index b_elements_ = 0;  // of one item's packed B
  Index a_bytes_ = 0, b_bytes_ = 0, sums_bytes_ = 0;
  Index spare_bytes_ = 0;  // for sums before they are scaled, or results before the epilogue
};

/// Covers `rows` by `columns` lanes with micro-kernels. B's panels are `panel_stride` lanes apart.
/// The count and the steps of `tiles` are those of the batch.
void cover_with_tiles(const MicroKernels& kernels, const Tiles& tiles, Index rows, Index columns,
                      Index panel_stride);

}  // namespace warploom::product::cpu
