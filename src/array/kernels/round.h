// One round of stage.h: the team takes ROUND_ITEMS * team adjacent packs, of which the first
// ROUND_FULL_ITEMS * team are known to be in the row.

#if !RESIDENT
STAGE_INPUTS(DECLARE_PACKS)
#endif
GATHERED(DECLARE_PACKS)
STAGE_OUTPUTS(DECLARE_PACKS)
place at[ITEMS][PORTS];
place lanes[ITEMS];
STAGE_REDUCERS(START_PART)
WL_UNROLL for (int group = 0; group < ROUND_ITEMS; group += GROUP) {
  WL_UNROLL for (int item = group; item < group + GROUP && item < ROUND_ITEMS; ++item) {
    const count pack = first + item * team;
    const int is_in_row = item < ROUND_FULL_ITEMS || pack < end;
    EACH_PORT(START_AT_ORIGIN)
    LOCATE(pack, KEPT, RANK, coordinate, at[item])
    lanes[item] = is_in_row ? LANES_FROM(coordinate) : 0;
    LOAD_PACKS(STAGE_INPUTS, !SKIPS_ITEMS)
  }
  WL_UNROLL for (int item = group; item < group + GROUP && item < ROUND_ITEMS; ++item) {
    if (!SKIPS_ITEMS || lanes[item] > 0) {
      WL_UNROLL for (int lane = 0; lane < LANES; ++lane) {
        const int i = lane % RESULTS;
        STAGE_BODY
      }
      STAGE_OUTPUTS(STORE_PACK)
    }
  }
}
STAGE_REDUCERS(END_PART)
first += SPLITS * ROUND_ITEMS * team;

#undef ROUND_ITEMS
#undef ROUND_FULL_ITEMS
