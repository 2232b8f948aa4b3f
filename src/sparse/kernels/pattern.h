// Passes over a pattern in compressed rows. They read no values.

WL_INLINE void find_rows(wl_i64 item, IN(wl_i64) starts, wl_i64 rows, OUT(wl_i32) row_of_entry) {
  const wl_i64 first = item * WL_ENTRIES_PER_ITEM, entries = starts[rows];
  wl_i64 row = last_at_most(starts, 0, rows, first);
  for (wl_i64 entry = first; entry < first + WL_ENTRIES_PER_ITEM && entry < entries; ++entry) {
    if (starts[row + 1] <= entry) ++row;
    if (starts[row + 1] <= entry) row = last_at_most(starts, row, rows, entry);
    row_of_entry[entry] = (wl_i32)row;
  }
}

// Writes which of the diagonals a row has, as a mask of `mask_bytes`, and its start's low bits. A
// row is a stray if it has an entry on none of them.
WL_INLINE void mask_diagonals(wl_i64 row, IN(wl_i64) starts, IN(wl_i32) columns, IN(wl_i32) offsets,
                              wl_i64 count, wl_i64 mask_bytes, OUT(wl_u8) masks,
                              OUT(wl_u16) low_starts, OUT(wl_u8) is_stray) {
  wl_u32 mask = 0;
  wl_i64 entry = starts[row];
  for (int diagonal = 0; diagonal < count && entry < starts[row + 1]; ++diagonal) {
    if (offsets[diagonal] != columns[entry] - row) continue;
    mask |= 1u << diagonal;
    ++entry;
  }
  is_stray[row] = entry < starts[row + 1];
  for (int byte = 0; byte < mask_bytes; ++byte)
    masks[row * mask_bytes + byte] = (wl_u8)(mask >> (8 * byte));
  low_starts[row] = (wl_u16)starts[row];
}

// The pieces of a long row have the numbers from start / WL_PIECE_ENTRIES on. This gives the range
// of entries of each number, which is empty unless it is a piece.
WL_INLINE void find_pieces(wl_i64 piece, IN(wl_i64) starts, wl_i64 rows, OUT(wl_i64) begins,
                           OUT(wl_i64) ends) {
  const wl_i64 row = last_at_most(starts, 0, rows, (piece + 1) * WL_PIECE_ENTRIES - 1);
  const wl_i64 length = starts[row + 1] - starts[row], count = length / WL_PIECE_ENTRIES;
  const wl_i64 k = piece - starts[row] / WL_PIECE_ENTRIES;
  const wl_i64 begin = starts[row] + k * WL_PIECE_ENTRIES;
  begins[piece] = begin;
  ends[piece] = length <= WL_PIECE_ENTRIES || k >= count ? begin
                : k + 1 == count                         ? starts[row + 1]
                                                         : begin + WL_PIECE_ENTRIES;
}

// A tile has the rows whose keys are in its span of WL_TILE_ENTRIES; see tiles/rows.h. There is one
// more item than there are tiles.
WL_INLINE void bound_tiles(wl_i64 tile, IN(wl_i64) starts, IN(wl_i64) keys, wl_i64 rows,
                           OUT(wl_i32) tile_rows, OUT(wl_i64) tile_bounds) {
  const wl_i64 first = tile == 0 ? 0 : last_at_most(keys, 0, rows, tile * WL_TILE_ENTRIES - 1) + 1;
  const wl_i64 last = last_at_most(keys, 0, rows, (tile + 1) * WL_TILE_ENTRIES - 1);
  tile_rows[tile] = (wl_i32)first;
  tile_bounds[2 * tile] = starts[first];
  tile_bounds[2 * tile + 1] =
      starts[starts[last + 1] - starts[last] > WL_PIECE_ENTRIES ? last : last + 1];
}
