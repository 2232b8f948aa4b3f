"""Times filters beside CuPy and PyTorch on a GPU, or beside SciPy on one CPU thread.

usage: python bench/filters.py gpu | cpu [WORD ...]

Only the cases whose names hold one of the words are run. A GPU has 2^26 elements, and the CPU 2^21.
Times are taken as in bench/fft.py; those of CUDA and of OpenCL are of plain calls.
"""

import math
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

from fft import cpu_seconds, gpu_milliseconds  # first, as it sets the CPU's threads

# isort: split
import numpy as np
import scipy.ndimage
import scipy.signal
import warploom as wl

SECTIONS = scipy.signal.butter(8, 0.1, output="sos")
FRACTION = scipy.signal.butter(4, 0.1)


class Case(NamedTuple):
    name: str
    rank: int
    call: Callable[..., Any]  # of a library, x and the constants
    constants: tuple[Any, ...] = ()
    dtype: str = "float32"

    def data(self, elements: int) -> list[np.ndarray]:
        side = math.ceil(elements ** (1 / self.rank) / 2) * 2 if self.rank > 1 else elements
        x = np.random.default_rng(0).random((side,) * self.rank, np.float32)
        x = x < 0.5 if self.dtype == "bool" else (256 * x).astype(self.dtype)
        real = np.float64 if self.dtype == "float64" else np.float32
        return [x, *(np.asarray(constant, real) for constant in self.constants)]


def taps(*shape: int) -> tuple[np.ndarray]:
    return (np.random.default_rng(1).random(shape),)


def same_convolution(xp: Any, x: Any, w: Any) -> Any:
    return xp.signal.convolve(x, w, "same")


CASES = [
    Case("correlate 7x7", 2, lambda xp, x, w: xp.ndimage.correlate(x, w), taps(7, 7)),
    Case("gaussian 2", 2, lambda xp, x: xp.ndimage.gaussian_filter(x, 2)),
    Case("maximum 5x5", 2, lambda xp, x: xp.ndimage.maximum_filter(x, 5)),
    Case("median 5x5", 2, lambda xp, x: xp.ndimage.median_filter(x, 5)),
    Case("rotate order 1", 2, lambda xp, x: xp.ndimage.rotate(x, 30, reshape=False, order=1)),
    Case("rotate order 3", 2, lambda xp, x: xp.ndimage.rotate(x, 30, reshape=False)),
    Case("uniform 9x9", 2, lambda xp, x: xp.ndimage.uniform_filter(x, 9)),
    Case("sobel", 2, lambda xp, x: xp.ndimage.sobel(x)),
    Case("gaussian 2, u8", 2, lambda xp, x: xp.ndimage.gaussian_filter(x, 2), dtype="uint8"),
    Case("gaussian 2, 3 axes", 3, lambda xp, x: xp.ndimage.gaussian_filter(x, 2)),
    Case("label", 2, lambda xp, x: xp.ndimage.label(x)[0], dtype="bool"),
    Case("convolve 31", 1, same_convolution, taps(31)),
    Case("convolve 1001", 1, same_convolution, taps(1001)),
    Case("convolve 63x63", 2, same_convolution, taps(63, 63)),
    Case("sosfilt 4", 1, lambda xp, x, sos: xp.signal.sosfilt(sos, x), (SECTIONS,)),
    Case("sosfilt 4, rows", 2, lambda xp, x, sos: xp.signal.sosfilt(sos, x), (SECTIONS,)),
    Case("lfilter 4, f64", 1, lambda xp, x, b, a: xp.signal.lfilter(b, a, x), FRACTION, "float64"),
]


def difference(got: wl.Array, wanted: np.ndarray) -> float:
    """Relative and in norm, over the last elements of a result."""
    last = np.asarray(wl.reshape(got, (-1,))[-wanted.size :].to_device("cpu"), np.float64)
    return float(np.linalg.norm(last - wanted) / np.linalg.norm(wanted))


def compare_on_gpu(case: Case, data: list[Any], peer: Any, devices: list[wl.Device]) -> None:
    given = [peer.asarray(array) for array in data]
    wanted = np.array(case.call(peer, *given).flatten()[-4096:].tolist())
    theirs = gpu_milliseconds(lambda: case.call(peer, *given), peer.synchronize)
    cells = []
    for device in devices:
        own = [wl.asarray(array, device=device) for array in data]
        error = difference(case.call(wl, *own), wanted)
        ours = gpu_milliseconds(lambda own=own: wl.eval(case.call(wl, *own)), device.synchronize)  # type: ignore[misc]
        cells.append(f"{device.info.backend} {ours:.3f} ({theirs / ours:.2f}) off by {error:.0e}")
    print(f"{case.name:20} {peer.name} {theirs:.3f}, {', '.join(cells)}", flush=True)


def on_gpu(cases: list[Case], has_layer: bool) -> None:
    import cupy
    import cupyx.scipy.ndimage
    import cupyx.scipy.signal

    twins = [d for d in wl.devices() if d.info.backend == "opencl" and d.info.vendor == "nvidia"]
    devices = [wl.Device("cuda:0"), *twins[:1]]
    print(f"{devices[0].info.model}: ms, and in brackets the speed over the peer's")
    peer = SimpleNamespace(
        name="CuPy",
        ndimage=cupyx.scipy.ndimage,
        signal=cupyx.scipy.signal,
        asarray=cupy.asarray,
        synchronize=cupy.cuda.runtime.deviceSynchronize,
    )
    for case in cases:
        compare_on_gpu(case, case.data(1 << 26), peer, devices)
    if not has_layer:
        return
    import torch

    torch.backends.cudnn.allow_tf32, torch.backends.cudnn.benchmark = False, True
    peer = SimpleNamespace(
        name="PyTorch",
        conv2d=torch.nn.functional.conv2d,
        asarray=lambda array: torch.asarray(array, device="cuda"),
        synchronize=torch.cuda.synchronize,
    )
    shapes = [(32, 128, 56, 56), (128, 128, 3, 3)]
    data = [np.random.default_rng(0).standard_normal(shape, np.float32) for shape in shapes]
    compare_on_gpu(
        Case("conv2d", 4, lambda xp, x, w: xp.conv2d(x, w, padding=1)), data, peer, devices
    )


def compare_on_cpu(case: Case) -> None:
    data = case.data(1 << 21)
    own = [wl.asarray(array, device="cpu") for array in data]
    error = difference(case.call(wl, *own), case.call(scipy, *data).ravel().astype(np.float64))
    turns = [
        (cpu_seconds(lambda: case.call(scipy, *data)), cpu_seconds(lambda: case.call(wl, *own)))
        for _ in range(3)
    ]
    theirs, ours = np.median(turns, axis=0) / data[0].size * 1e9
    print(
        f"{case.name:20} SciPy {theirs:.2f}, cpu {ours:.2f} ({theirs / ours:.1f}) off by {error:.0e}"
    )


if __name__ == "__main__":
    words = sys.argv[2:] or [""]
    chosen = [case for case in CASES if any(word in case.name for word in words)]
    if sys.argv[1:2] == ["gpu"]:
        on_gpu(chosen, any(word in "conv2d" for word in words))
    elif sys.argv[1:2] == ["cpu"]:
        print("ns for each element, and in brackets the speed over SciPy's")
        for one in chosen:
            compare_on_cpu(one)
    else:
        sys.exit(__doc__)
