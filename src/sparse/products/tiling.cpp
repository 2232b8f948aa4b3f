#include "sparse/products/tiling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "array/access.hpp"
#include "sparse/passes/pass.hpp"
#include "sparse/pattern.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom::sparse {
namespace {

/// Takes the diagonals if they are few, and at least half full. It starts with those of a few rows,
/// and adds those of a stray row until there is none.
bool tile_by_diagonals(const Pattern& pattern, Tiling& tiling) {
  const Index rows = pattern.rows;
  const Index most = std::min<Index>(WL_MOST_DIAGONALS, 2 * pattern.entries() / rows);
  if (tiling.longest_row > most || most == 0) return false;
  std::set<std::int32_t> offsets;
  const auto add_row = [&](Index row) {
    const std::vector<Index> range = part_of(pattern.starts, row, row + 2).to_vector<Index>();
    for (const std::int32_t column :
         part_of(pattern.columns, range[0], range[1]).to_vector<std::int32_t>()) {
      offsets.insert(static_cast<std::int32_t>(column - row));
    }
  };
  for (const Index row : {rows * 3 / 7, rows * 5 / 7}) add_row(row);
  while (std::ssize(offsets) <= most) {
    tiling.diagonal_count = static_cast<int>(offsets.size());
    const Array masks = empty({rows * tiling.mask_bytes()}, DType::u8, pattern.device());
    const Array low_starts = empty({rows}, DType::u16, pattern.device());
    const Array is_stray = empty({rows}, DType::boolean, pattern.device());
    run_pass(Pass::mask_diagonals, rows,
             {pattern.starts, pattern.columns,
              asarray(std::vector(offsets.begin(), offsets.end()), pattern.device()),
              offsets.size(), tiling.mask_bytes(), masks, low_starts, is_stray});
    if (const std::optional<Index> stray = first_true(is_stray)) {
      add_row(*stray);
      continue;
    }
    std::ranges::copy(offsets, tiling.diagonals.offset);
    tiling.masks = array::read(masks);
    tiling.low_starts = array::read(low_starts);
    return true;
  }
  tiling.diagonal_count = 0;
  return false;
}

void tile_by_rows(const Pattern& pattern, Tiling& tiling) {
  // A row counts one more than its entries. A long one counts a whole tile, and so ends its own.
  const Array lengths = diff(pattern.starts);
  const Array keys = stored(cumulative_sum(
      where(lengths > WL_PIECE_ENTRIES, WL_TILE_ENTRIES, lengths + 1), {.include_initial = true}));
  tiling.tiles = keys[pattern.rows - 1].item<Index>() / WL_TILE_ENTRIES + 1;
  const Array rows = empty({tiling.tiles + 1}, DType::i32, pattern.device());
  const Array bounds = empty({2 * rows.size()}, DType::i64, pattern.device());
  run_pass(Pass::bound_tiles, rows.size(), {pattern.starts, keys, pattern.rows, rows, bounds});
  tiling.tile_rows = array::read(rows);
  tiling.tile_bounds = array::read(bounds);
}

void cut_long_rows(const Pattern& pattern, Tiling& tiling) {
  const Array begins = empty({pattern.entries() / WL_PIECE_ENTRIES}, DType::i64, pattern.device());
  const Array ends = empty_like(begins);
  run_pass(Pass::find_pieces, begins.size(), {pattern.starts, pattern.rows, begins, ends});
  const Array pieces = stored(nonzero(ends > begins)[0]);
  tiling.piece_count = pieces.size();
  tiling.pieces = array::read(pieces);
  tiling.piece_begins = array::read(gathered(begins, pieces));
  tiling.piece_ends = array::read(gathered(ends, pieces));
}

}  // namespace

Tiling tiling_of(const Pattern& pattern) {
  Tiling tiling{.rows = pattern.rows,
                .entries = pattern.entries(),
                .starts = array::read(pattern.starts),
                .columns = array::read(pattern.columns)};
  if (pattern.rows == 0) return tiling;
  tiling.longest_row = max(diff(pattern.starts)).item<Index>();
  if (tile_by_diagonals(pattern, tiling) || runtime::queue_of(pattern.device()).is_cpu()) {
    return tiling;
  }
  tile_by_rows(pattern, tiling);
  if (tiling.longest_row > WL_PIECE_ENTRIES) cut_long_rows(pattern, tiling);
  return tiling;
}

std::string Tiling::describe() const {
  if (diagonal_count > 0) {
    return fmt::format("{} diagonal{}, so no columns are read", diagonal_count,
                       diagonal_count == 1 ? "" : "s");
  }
  std::string text = fmt::format("compressed rows of up to {} entries", longest_row);
  if (tiles > 0) text += fmt::format(", in {} even tile{}", tiles, tiles == 1 ? "" : "s");
  if (piece_count > 0) text += fmt::format(" and {} pieces of long rows", piece_count);
  return text;
}

}  // namespace warploom::sparse
