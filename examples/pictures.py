"""A spectrogram and a deblurred image, saved in the current folder as PGM pictures.

Everything stays on the device until it is saved or checked.
"""

from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import scipy.ndimage
import scipy.signal
import warploom as wl

RATE, FRAME, HOP = 8000, 256, 32
SIDE, BLUR, ITERATIONS = 192, 2.0, 30


def save_picture(name: str, x: wl.Array) -> None:
    grey = (255 * (x - x.min()) / wl.ptp(x)).round().astype(wl.uint8)
    Path(name).write_bytes(
        f"P5 {x.shape[1]} {x.shape[0]} 255\n".encode() + np.asarray(grey).tobytes()
    )


# A chirp and a warbling tone, in noise. Frequency goes up the picture, and time across.
rng = wl.random.default_rng(3)
t = wl.arange(2 * RATE) / RATE
sound = wl.sin(2 * wl.pi * 900 * t**2) + wl.sin(2 * wl.pi * 2500 * t + 80 * wl.sin(4 * wl.pi * t))
sound += rng.normal(0, 0.1, t.size)
window = wl.sin(wl.pi * wl.arange(FRAME) / FRAME) ** 2
frames = sound[wl.arange(0, t.size - FRAME + 1, HOP)[:, None] + wl.arange(FRAME)]
spectrogram = abs(wl.fft.rfft(frames * window)).T / window.sum()
save_picture("spectrogram.pgm", wl.log10(spectrogram + 1e-3)[::-1])


def deblur(blurred: Any, ndimage: ModuleType) -> Any:
    """Richardson and Lucy's iteration, by either library."""
    estimate = blurred
    for _ in range(ITERATIONS):
        ratio = blurred / ndimage.gaussian_filter(estimate, BLUR)
        estimate = estimate * ndimage.gaussian_filter(ratio, BLUR)
    return estimate


# Rings that get finer towards the corners. The picture has them sharp, blurred and restored.
axis = wl.linspace(-1, 1, SIDE)
sharp = 0.6 + 0.5 * wl.sin(20 * (axis[:, None] ** 2 + axis**2))
blurred = wl.ndimage.gaussian_filter(sharp, BLUR) + rng.normal(0, 0.001, sharp.shape)
restored = deblur(blurred, wl.ndimage)
save_picture("deblurred.pgm", wl.hstack([sharp, blurred, restored]))
before, after = (blurred - sharp).std(), (restored - sharp).std()
print(f"deblurring takes the error from {before:.3f} to {after:.3f}")

# The same by SciPy.
expected = scipy.signal.spectrogram(
    np.asarray(sound),
    RATE,
    "hann",
    FRAME,
    FRAME - HOP,
    detrend=False,
    scaling="spectrum",
    mode="magnitude",
)[2]
np.testing.assert_allclose(spectrogram, expected, atol=1e-12)
np.testing.assert_allclose(restored, deblur(np.asarray(blurred), scipy.ndimage), 1e-10)
assert after < before / 3
