// What stands beyond the ends of an axis, for every back end. The includer defines `Position`.

// The values of ndimage::Mode.
#define WL_REFLECT 0
#define WL_CONSTANT_MODE 1
#define WL_NEAREST 2
#define WL_MIRROR 3
#define WL_WRAP 4
#define WL_GRID_CONSTANT 5
#define WL_GRID_WRAP 6

// The element that position i stands for, however far outside it is; -1 for the constant.
WL_INLINE Position folded(Position i, Position extent, int mode) {
  if (i >= 0 && i < extent) return i;
  if (mode == WL_CONSTANT_MODE || mode == WL_GRID_CONSTANT) return -1;
  if (mode == WL_NEAREST || extent == 1) return i < 0 ? 0 : extent - 1;
  const Position period = mode == WL_REFLECT  ? 2 * extent
                          : mode == WL_MIRROR ? 2 * extent - 2
                                              : extent;
  if (i < -period || i >= period) i %= period;
  if (i < 0) i += period;
  return i < extent ? i : period - i - (mode == WL_REFLECT);
}
