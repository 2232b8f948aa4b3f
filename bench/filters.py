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
EIGHTH_ORDER = scipy.signal.butter(8, 0.4)
FRACTION = scipy.signal.butter(4, 0.1)


class Case(NamedTuple):
    name: str
    rank: int
    call: Callable[..., Any]  # of a library, x and the constants
    constants: tuple[Any, ...] = ()
    dtype: str = "float32"
    shape: tuple[int, ...] = ()  # by default, with equal sides

    def data(self, elements: int, device: wl.Device) -> list[wl.Array]:
        sides = self.shape
        if not sides:
            side = math.ceil(elements ** (1 / self.rank) / 2) * 2 if self.rank > 1 else elements
            sides = (side,) * self.rank
        x = wl.random.uniform(0, sides, dtype=wl.float32, device=device)
        x = x < 0.5 if self.dtype == "bool" else wl.astype(256 * x, getattr(wl, self.dtype))
        wl.eval(x)
        real = wl.float64 if self.dtype == "float64" else wl.float32
        return [
            x,
            *(wl.asarray(constant, dtype=real, device=device) for constant in self.constants),
        ]


def along_rows(xp: Any, x: Any) -> Any:
    return xp.ndimage.correlate1d(x, [0.25, 0.5, 0.25])


def taps(*shape: int) -> tuple[np.ndarray]:
    return (np.random.default_rng(1).random(shape),)


def same_convolution(xp: Any, x: Any, w: Any) -> Any:
    return xp.signal.convolve(x, w, "same", "auto" if x.ndim == 1 else "fft")  # CuPy cannot choose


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
CPU_CASES = [
    Case("uniform 9x9, u8", 2, lambda xp, x: xp.ndimage.uniform_filter(x, 9), dtype="uint8"),
    Case("uniform 101x101", 2, lambda xp, x: xp.ndimage.uniform_filter(x, 101)),
    Case("uniform 101x101, f64", 2, lambda xp, x: xp.ndimage.uniform_filter(x, 101), (), "float64"),
    Case("correlate1d 3, u8", 2, along_rows, dtype="uint8"),
    Case("correlate1d 3, i16", 2, along_rows, dtype="int16"),
    Case("lfilter 8, f64", 1, lambda xp, x: xp.signal.lfilter(*EIGHTH_ORDER, x), (), "float64"),
    Case("median 101", 1, lambda xp, x: xp.ndimage.median_filter(x, 101)),
    Case("median 1001, f64", 1, lambda xp, x: xp.ndimage.median_filter(x, 1001), (), "float64"),
    Case("zoom order 1", 2, lambda xp, x: xp.ndimage.zoom(x, 1.5, order=1)),
    Case("zoom to 0.3, u8", 2, lambda xp, x: xp.ndimage.zoom(x, 0.3), dtype="uint8"),
    Case("convolve 63x63, f64", 2, same_convolution, taps(63, 63), "float64"),
    Case("convolve 101, f64", 1, same_convolution, taps(101), "float64"),
    Case("convolve 9, f64", 1, same_convolution, taps(9), "float64"),
    Case("convolve 3", 1, same_convolution, taps(3)),
    Case("convolve 3, f64", 1, same_convolution, taps(3), "float64"),
]
LAYER = Case(
    "conv2d",
    4,
    lambda xp, x, w: xp.conv2d(x, w, padding=1),
    taps(128, 128, 3, 3),
    shape=(32, 128, 56, 56),
)


def difference(got: wl.Array, wanted: np.ndarray) -> float:
    """Relative and in norm, over the last elements of a result."""
    last = np.asarray(wl.reshape(got, (-1,))[-wanted.size :].to_device("cpu"), np.float64)
    return float(np.linalg.norm(last - wanted) / np.linalg.norm(wanted))


def compare_on_gpu(case: Case, peer: Any, devices: list[wl.Device]) -> None:
    def milliseconds(xp: Any, data: list[Any], synchronize: Callable[[], None]) -> float:
        finish = wl.eval if xp is wl else id
        return gpu_milliseconds(lambda: finish(case.call(xp, *data)), synchronize)

    ours = [case.data(1 << 26, device) for device in devices]
    given = [peer.from_dlpack(array) for array in ours[0]]
    wanted = np.array(case.call(peer, *given).flatten()[-65536:].tolist())
    theirs = milliseconds(peer, given, peer.synchronize)
    cells = []
    for device, data in zip(devices, ours, strict=True):
        error = difference(case.call(wl, *data), wanted)
        own = milliseconds(wl, data, device.synchronize)
        cells.append(f"{device.info.backend} {own:.3f} ({theirs / own:.2f}) off by {error:.0e}")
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
        from_dlpack=cupy.from_dlpack,
        synchronize=cupy.cuda.runtime.deviceSynchronize,
    )
    for case in cases:
        compare_on_gpu(case, peer, devices)
    if not has_layer:
        return
    import torch

    torch.backends.cudnn.allow_tf32, torch.backends.cudnn.benchmark = False, True
    peer = SimpleNamespace(
        name="PyTorch",
        conv2d=torch.nn.functional.conv2d,
        from_dlpack=torch.from_dlpack,
        synchronize=torch.cuda.synchronize,
    )
    compare_on_gpu(LAYER, peer, devices)


def compare_on_cpu(case: Case) -> None:
    own = case.data(1 << 21, wl.Device.cpu())
    data = [np.array(array) for array in own]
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
    cases = CASES + CPU_CASES if sys.argv[1:2] == ["cpu"] else CASES
    chosen = [case for case in cases if any(word in case.name for word in words)]
    if sys.argv[1:2] == ["gpu"]:
        on_gpu(chosen, any(word in "conv2d" for word in words))
    elif sys.argv[1:2] == ["cpu"]:
        print("ns for each element, and in brackets the speed over SciPy's")
        for one in chosen:
            compare_on_cpu(one)
    else:
        sys.exit(__doc__)
