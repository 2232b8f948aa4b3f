"""Times transforms and filters beside PyTorch (cuFFT) on a GPU, or beside SciPy on one CPU thread.

usage: python bench/fft.py gpu | cpu [CASE ...]
       python bench/fft.py lines [LENGTH ...]

A case is named as it is printed: "c64 4096x4096". A filter is the transform, a product and the
inverse. On a GPU the batch has 2^26 points, and a time is the median of three rounds of five calls;
ours are replays of a recording, on CUDA and on the same GPU's OpenCL. On the CPU the batch has 2^21
points, and a time is the median of seven calls, by the process's clock.

`lines` surveys the CPU's transforms of one axis: the last, the first, and one before 3 channels.
There a time is the least of three calls.
"""

import functools
import itertools
import math
import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

if sys.argv[1:2] in (["cpu"], ["lines"]):
    # Idle threads of the BLAS would spin on the process's clock.
    os.environ["WARPLOOM_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import warploom as wl

GPU_CASES = {
    "c64": "64 1000 1024 4096 16384 2431 1009 4099 1048576 1000003 64x64 4096x4096 256x256x256",
    "f32": "1024 44100 1080x1920",
    "c128": "1024 1009 256x256x256",
}
CPU_CASES = {
    "c64": "64 1000 1024 4096 16384 2431 1009 2097152 2097143 1024x1024",
    "f32": "1024 1001 44100 2097152 1080x1920",
    "c128": "1024 4096 2097152",
}


class Case(NamedTuple):
    dtype: str
    shape: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.dtype} {'x'.join(map(str, self.shape))}"

    def signals(self, points: int, device: wl.Device) -> wl.Array:
        shape = (max(points // math.prod(self.shape), 1), *self.shape)
        real = wl.float64 if self.dtype in ("c128", "f64") else wl.float32
        x = wl.random.normal(1, (2, math.prod(shape)), dtype=real, device=device)
        x = wl.reshape(x[0] + 1j * x[1] if self.dtype[0] == "c" else x[0], shape)
        wl.eval(x)
        return x

    def calls(self, fft: Any, x: Any) -> dict[str, Callable[[], Any]]:
        """For the namespace of any of the libraries."""
        axes = tuple(range(1, x.ndim))
        forward, back = (fft.fftn, fft.ifftn) if self.dtype[0] == "c" else (fft.rfftn, fft.irfftn)
        h = forward(x[:1], None, axes)
        if isinstance(h, wl.Array):
            wl.eval(h)
        return {
            "transform": lambda: forward(x, None, axes),
            "filter": lambda: back(forward(x, None, axes) * h, self.shape, axes, "forward"),
        }


def cases_of(table: dict[str, str], names: list[str]) -> list[Case]:
    listed = [f"{dtype} {shape}" for dtype, shapes in table.items() for shape in shapes.split()]
    pairs = [name.split() for name in names or listed]
    return [Case(dtype, tuple(map(int, shape.split("x")))) for dtype, shape in pairs]


def difference(got: wl.Array, wanted: np.ndarray) -> float:
    """Relative and in norm, over the last elements of a result."""
    last = np.asarray(wl.reshape(got, (-1,))[-wanted.size :].to_device("cpu"))
    return float(np.linalg.norm(last - wanted) / np.linalg.norm(wanted))


def gpu_milliseconds(call: Callable[[], object], synchronize: Callable[[], None]) -> float:
    def one_round() -> float:
        synchronize()
        began = time.perf_counter()
        for _ in range(5):
            call()
        synchronize()
        return (time.perf_counter() - began) / 5 * 1e3

    return statistics.median(one_round() for _ in range(3))


def replayed_milliseconds(work: Callable[[], wl.Array], device: wl.Device) -> float:
    return gpu_milliseconds(
        wl.record(lambda: wl.eval(work()), device=device).run, device.synchronize
    )


def on_gpu(cases: list[Case]) -> None:
    import torch

    cuda = wl.Device("cuda:0")
    twins = [d for d in wl.devices() if d.info.backend == "opencl" and d.info.vendor == "nvidia"]
    devices = [cuda, *twins[:1]]
    print(f"{cuda.info.model}: ms, and in brackets the speed over PyTorch's")
    for case in cases:
        signals = [case.signals(1 << 26, device) for device in devices]
        ours = [case.calls(wl.fft, x) for x in signals]
        for name, theirs in case.calls(torch.fft, torch.from_dlpack(signals[0])).items():
            wanted = theirs().flatten()[-65536:].cpu().numpy()
            peer = gpu_milliseconds(theirs, torch.cuda.synchronize)
            cells = []
            for device, calls in zip(devices, ours, strict=True):
                error = difference(calls[name](), wanted)
                own = replayed_milliseconds(calls[name], device)
                cells.append(
                    f"{device.info.backend} {own:.3f} ({peer / own:.2f}) off by {error:.0e}"
                )
            print(f"{case!s:16} {name:9} PyTorch {peer:.3f}, {', '.join(cells)}", flush=True)
        torch.cuda.empty_cache()
        for device in devices:
            device.release_memory()


def cpu_seconds(call: Callable[[], object]) -> float:
    began = time.process_time()
    if isinstance(result := call(), wl.Array):
        wl.eval(result)
    return time.process_time() - began


def on_cpu(cases: list[Case]) -> None:
    import scipy.fft

    print("ns for each point, and in brackets the speed over SciPy's")
    for case in cases:
        x = case.signals(1 << 21, wl.Device.cpu())
        ours = case.calls(wl.fft, x)
        for name, theirs in case.calls(scipy.fft, np.asarray(x)).items():
            error = difference(ours[name](), theirs().ravel())
            turns = [(cpu_seconds(theirs), cpu_seconds(ours[name])) for _ in range(7)]
            peer, own = np.median(turns, axis=0) / x.size * 1e9
            print(
                f"{case!s:16} {name:9} SciPy {peer:.2f}, cpu {own:.2f} ({peer / own:.2f}) off by {error:.0e}",
                flush=True,
            )


def speed_along(name: str, x: np.ndarray, n: int) -> float:
    import scipy.fft

    theirs = functools.partial(getattr(scipy.fft, name), x, n=n, axis=1)
    ours = functools.partial(getattr(wl.fft, name), wl.from_dlpack(x), n=n, axis=1)
    peer, own = np.min([(cpu_seconds(theirs), cpu_seconds(ours)) for _ in range(3)], axis=0)
    return float(peer / own)


def survey_lines(lengths: list[int]) -> None:
    print(f"The speed over SciPy's, for the lengths {lengths}")
    noise = np.random.default_rng(1).standard_normal(1 << 22)
    names = ["fft", "ifft", "rfft", "irfft", "dct", "dst"]
    for name, size, layout in itertools.product(names, (4, 8), ("last", "first", "channels")):
        is_complex = name in ("fft", "ifft", "irfft")
        numbers = noise.astype(f"f{size}").view(f"c{2 * size}" if is_complex else f"f{size}")
        speeds = []
        for n in lengths:
            lines = (1 << 21) // n
            inner = {"last": 1, "first": lines, "channels": 3}[layout]
            shape = (lines // inner, n // 2 + 1 if name == "irfft" else n, inner)
            speeds.append(speed_along(name, numbers[: math.prod(shape)].reshape(shape), n))
        print(f"{name:5} f{8 * size} {layout:8}", *(f"{s:.2f}" for s in speeds), flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["gpu"]:
        on_gpu(cases_of(GPU_CASES, sys.argv[2:]))
    elif sys.argv[1:2] == ["cpu"]:
        on_cpu(cases_of(CPU_CASES, sys.argv[2:]))
    elif sys.argv[1:2] == ["lines"]:
        survey_lines([int(n) for n in sys.argv[2:]] or [*range(2, 65), 100, 256, 1000, 1024, 4096])
    else:
        sys.exit(__doc__)
