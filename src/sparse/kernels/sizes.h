// Sizes that the host and the kernels share.
#ifndef WL_SPARSE_SIZES_H
#define WL_SPARSE_SIZES_H

// A tile has whole rows, of about this many entries in all.
#define WL_TILE_ENTRIES 1024
// A longer row is first summed in pieces, each of at least this many entries and under twice that.
#define WL_PIECE_ENTRIES 512
// The most diagonals that a row's mask has bits for.
#define WL_MOST_DIAGONALS 32
// The entries whose rows one item finds.
#define WL_ENTRIES_PER_ITEM 32
// The basis vectors that one step of GMRES projects on.
#define WL_GMRES_GROUP 8

typedef struct {
  int offset[WL_MOST_DIAGONALS];  // column - row, ascending
} WlDiagonals;

#endif
