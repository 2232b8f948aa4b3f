// The matrix of an image's patches, as the operand that a product gathers. Its row k is for a tap
// and then a channel, and its column for a patch. gpu/patches.cpp defines the sizes.
#ifndef WL_FILTER_PATCHES_H
#define WL_FILTER_PATCHES_H

typedef PATCH_INDEX patch_index;

// Where a tap of a patch is in one channel; negative in the padding.
WL_INLINE patch_index tap_offset(patch_index patch, patch_index tap) {
  typedef PATCH_COUNT whole;
  const patch_index y = (patch_index)((whole)patch / PATCHES_ACROSS) * STRIDE_DOWN - PADDING_DOWN +
                        (patch_index)((whole)tap / TAPS_ACROSS) * DILATION_DOWN;
  const patch_index x = (patch_index)((whole)patch % PATCHES_ACROSS) * STRIDE_ACROSS -
                        PADDING_ACROSS + (patch_index)((whole)tap % TAPS_ACROSS) * DILATION_ACROSS;
  return (whole)y < IMAGE_DOWN && (whole)x < IMAGE_ACROSS ? y * IMAGE_ACROSS + x : -1;
}

#ifdef TILE_K
// The element at row first_k + step, unless it is zero. The two rows are in one panel of TILE_K. If
// the channels come in whole panels, so do the rows, and one tap serves all a panel's loads.
WL_INLINE WL_GLOBAL const element* gathered(WL_GLOBAL const element* image, wl_i64 column,
                                            wl_i64 first_k, int step, int* is_zero) {
  const unsigned k = (unsigned)first_k + (CHANNELS % TILE_K == 0 ? 0 : step);
  const patch_index offset = tap_offset((patch_index)column, (patch_index)(k / CHANNELS));
  const patch_index plane = (patch_index)IMAGE_DOWN * IMAGE_ACROSS;
  *is_zero = offset < 0;
  return image + ((patch_index)(k % CHANNELS) * plane + offset) +
         (CHANNELS % TILE_K == 0 ? (wl_i64)step * plane : 0);
}
#endif

#endif
