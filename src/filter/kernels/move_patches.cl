// Fills the matrix of an image's patches, with a thread for each of its elements. With
// ADDS_TO_IMAGE, a thread has an element of the image instead, and adds to it all its copies there.

#include "array/kernels/number.h"
#include "patches.h"

#define TAPS ((wl_i64)TAPS_DOWN * TAPS_ACROSS)
#define PATCHES ((wl_i64)PATCHES_DOWN * PATCHES_ACROSS)
#define PLANE ((wl_i64)IMAGE_DOWN * IMAGE_ACROSS)
#define LISTED(tap) (IS_FLIPPED ? TAPS - 1 - (tap) : (tap))

WL_KERNEL(THREADS)
move_patches(WL_GLOBAL element* image, wl_i64 image_offset, WL_GLOBAL element* matrix,
             wl_i64 matrix_offset, wl_i64 count) {
  const wl_i64 own = wl_block() * THREADS + wl_thread();
  if (own >= count) return;
  image += image_offset;
  matrix += matrix_offset;
#if ADDS_TO_IMAGE
  number sum = zero_number();
  for (wl_i64 tap = 0; tap < TAPS; ++tap) {
    const wl_i64 y = own % PLANE / IMAGE_ACROSS + PADDING_DOWN - tap / TAPS_ACROSS * DILATION_DOWN;
    const wl_i64 x = own % IMAGE_ACROSS + PADDING_ACROSS - tap % TAPS_ACROSS * DILATION_ACROSS;
    if (y < 0 || y % STRIDE_DOWN != 0 || y / STRIDE_DOWN >= PATCHES_DOWN) continue;
    if (x < 0 || x % STRIDE_ACROSS != 0 || x / STRIDE_ACROSS >= PATCHES_ACROSS) continue;
    const wl_i64 patch = y / STRIDE_DOWN * PATCHES_ACROSS + x / STRIDE_ACROSS;
    sum = plus(sum, to_number(matrix[(own / PLANE * TAPS + LISTED(tap)) * PATCHES + patch]));
  }
  image[own] = to_element(plus(to_number(image[own]), sum));
#else
  const wl_i64 row = own / PATCHES;
  const patch_index offset =
      tap_offset((patch_index)(own % PATCHES), (patch_index)LISTED(row % TAPS));
  matrix[own] = offset < 0 ? to_element(zero_number()) : image[row / TAPS * PLANE + offset];
#endif
}
