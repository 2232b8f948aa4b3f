// The table that tells a grouped product's kernel where its rows of tiles lie. The host compiles
// this file too.
#ifndef WL_GEMM_GROUP_TILE_H
#define WL_GEMM_GROUP_TILE_H

// One row of tiles. The first `tiles` entries are in use, in the order of their rows. The others
// have `row` and `end` 0.
typedef struct {
  int group;
  int row, end;  // the first row of these tiles, and the one after their group's last
  int tiles;
} GroupTile;

#endif
