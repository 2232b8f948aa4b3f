// Products of sparse matrices, in blocks of rows. A device writes out a block's terms, sorts them
// by place and adds up the runs (Bell, Dalton and Olson, 2012), which no pattern can unbalance. The
// CPU adds each row up in a dense one (Gustavson, 1978).

#include <algorithm>

#include "array/access.hpp"
#include "runtime/cpu/parallel.hpp"
#include "sparse/assembly.hpp"
#include "sparse/passes/pass.hpp"
#include "sparse/products/product.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::sparse {
namespace {

// The terms in a block, unless one row has more. Each needs about 64 bytes while it is sorted.
constexpr Index block_terms = Index{1} << 23;

void copy_into(const Array& target, Index at, const Array& source) {
  const array::View to = array::write(target), from = array::read(source);
  const auto size = static_cast<Index>(item_size(to.dtype));
  runtime::queue_of(target.device())
      .copy(*to.buffer, at * size, *from.buffer, from.offset * size, source.size() * size);
}

Csr joined(std::vector<RowBlock> blocks, Index width, DType dtype, const Device& device) {
  Index rows = 0, entries = 0;
  for (const RowBlock& block : blocks) rows += block.starts.size(), entries += block.values.size();
  const Array starts = full({rows + 1}, entries, DType::i64, device);
  const Array columns = empty({entries}, DType::i32, device);
  const Array values = empty({entries}, dtype, device);
  Index row = 0, entry = 0;
  for (RowBlock& whole : blocks) {
    const RowBlock block = std::move(whole);
    copy_into(starts, row, block.starts + entry);
    copy_into(columns, entry, block.columns);
    copy_into(values, entry, block.values);
    row += block.starts.size();
    entry += block.values.size();
  }
  return {std::make_shared<Pattern>(rows, width, starts, columns), values};
}

/// The first rows of blocks that have about `amount` each, given its running totals; then the end.
std::vector<Index> block_bounds(const Array& totals, Index amount) {
  const Index rows = totals.size() - 1;
  const auto total = totals[rows].item<Index>();
  std::vector<Index> bounds{0};
  if (total > amount) {
    const Array marks = arange(amount, total, amount, DType::i64, totals.device());
    for (const Index row : searchsorted(totals, marks).to_vector<Index>()) bounds.push_back(row);
  }
  bounds.push_back(rows);
  bounds.erase(std::unique(bounds.begin(), bounds.end()), bounds.end());
  return bounds;
}

void add_blocks_by_sorting(const Csr& a, const Csr& b, std::vector<RowBlock>& blocks) {
  const Device& device = a.device();
  const Array term_starts =
      stored(cumulative_sum(gathered(diff(b.starts()), a.columns()), {.include_initial = true}));
  const Array row_terms = stored(gathered(term_starts, a.starts()));
  const std::vector<Index> bounds = block_bounds(row_terms, block_terms);
  const Array rows_at = asarray(bounds, device), a_rows = a.pattern->rows_of_entries();
  const std::vector<Index> entry_at = gathered(a.starts(), rows_at).to_vector<Index>();
  const std::vector<Index> term_at = gathered(row_terms, rows_at).to_vector<Index>();
  for (std::size_t k = 0; k + 1 < bounds.size(); ++k) {
    const Places places(bounds[k + 1] - bounds[k], b.pattern->width);
    const Array keys = empty({term_at[k + 1] - term_at[k]}, DType::i64, device);
    const Array terms = empty(keys.shape(), a.dtype(), device);
    run_pass(Pass::expand_terms, a.dtype(), keys.size(),
             {term_at[k], entry_at[k], entry_at[k + 1], bounds[k], places.row_step, term_starts,
              a_rows, a.columns(), a.values, b.starts(), b.columns(), b.values, keys, terms});
    const Csr block = places.summed(keys, terms);
    blocks.push_back({part_of(block.starts(), 0, block.rows()), block.columns(), block.values});
  }
}

/// Whether the CPU can afford a dense row of a product with this right factor.
bool has_dense_rows(const Csr& b) {
  return runtime::queue_of(b.device()).is_cpu() &&
         b.pattern->width <= 4 * (b.pattern->entries() + b.rows()) + 4096;
}

Csr product_on_host(const Csr& a, const Csr& b, const Csr* c) {
  const Index parts = std::clamp<Index>(a.pattern->entries() / 4096, 1, runtime::thread_count());
  const std::vector<Index> bounds =
      block_bounds(a.starts(), std::max<Index>(ceil_div(a.pattern->entries(), parts), 1));
  const Array none = empty({0}, DType::i64, a.device());
  std::vector<RowBlock> blocks(bounds.size() - 1, {none, none, none});
  runtime::parallel_for(std::ssize(blocks), 1, [&](Index begin, Index end) {
    for (Index k = begin; k < end; ++k) {
      blocks[k] = multiply_rows_on_host(a, b, c, bounds[k], bounds[k + 1]);
    }
  });
  return joined(std::move(blocks), (c != nullptr ? *c : b).pattern->width, a.dtype(), a.device());
}

Csr rows_between(const Csr& a, Index begin, Index end) {
  const auto first = a.starts()[begin].item<Index>(), last = a.starts()[end].item<Index>();
  return {std::make_shared<Pattern>(end - begin, a.pattern->width,
                                    part_of(a.starts(), begin, end + 1) - first,
                                    part_of(a.columns(), first, last)),
          part_of(a.values, first, last)};
}

}  // namespace

Csr product(const Csr& a, const Csr& b) {
  if (has_dense_rows(b)) return product_on_host(a, b, nullptr);
  std::vector<RowBlock> blocks;
  add_blocks_by_sorting(a, b, blocks);
  return joined(std::move(blocks), b.pattern->width, a.dtype(), a.device());
}

Csr triple_product(const Csr& r, const Csr& a, const Csr& p) {
  if (has_dense_rows(a) && has_dense_rows(p)) return product_on_host(r, a, &p);
  // The entries of R that make about three blocks of terms with rows of A of the mean length.
  const Index entries = ceil_div(3 * block_terms, a.pattern->entries() / a.rows() + 1);
  const std::vector<Index> bounds = block_bounds(r.starts(), entries);
  std::vector<RowBlock> blocks;
  for (std::size_t k = 0; k + 1 < bounds.size(); ++k) {
    add_blocks_by_sorting(product(rows_between(r, bounds[k], bounds[k + 1]), a), p, blocks);
  }
  return joined(std::move(blocks), p.pattern->width, a.dtype(), a.device());
}

double entries_of_triple_product(const Csr& r, const Csr& a, const Csr& p) {
  const Index count = std::clamp<Index>(r.rows() / 64, 1, 256), first = (r.rows() - count) / 2;
  const Csr sample = triple_product(rows_between(r, first, first + count), a, p);
  return static_cast<double>(sample.pattern->entries()) * static_cast<double>(r.rows()) /
         static_cast<double>(count);
}

}  // namespace warploom::sparse
