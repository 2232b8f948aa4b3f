"""Times decompositions beside PyTorch (cuSOLVER) on a GPU, or beside NumPy on one CPU thread.

usage: python bench/linalg.py gpu | opencl | cpu [CASE ...]

A case is named as it is printed: "svd f32 16384x32x32" is 16384 matrices of order 32. The matrices
are normal numbers, or for `cholesky` and `eigh` A A^H + I. `solve` has one right-hand side and
`solve_n` has n; a product has two operands of that shape, but `matmul_t` transposes the second and
`matmul_1` gives it one column; `matrix_power` takes the fifth. A case that is named may also be in
c64 or c128, or of another function. Our calls have check=False. On a GPU a time is the median of
three rounds, and ours are replays of a recording; `opencl` times the same GPU's OpenCL beside its
CUDA. Where PyTorch loops over a batch, it is given 64 members and its time is scaled. On the CPU a
time is the median of five calls, or of 15 for a batch, by the process's clock.
"""

import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

if sys.argv[1:2] == ["cpu"]:
    os.environ.update(WARPLOOM_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import numpy as np
import warploom as wl

DECOMPOSITIONS = "svd eigh qr expm"
EQUATIONS = "solve solve_n inv cholesky"
PRODUCTS = ("matmul", "vecdot", "cross")
WITHOUT_CHECK = ("det", "slogdet", "cond", "matrix_norm", "trace", *PRODUCTS)
# Routines, and the shapes that each is timed on, in f32 and f64.
GPU_CASES = [
    (f"{DECOMPOSITIONS} {EQUATIONS}", "16384x3x3 16384x8x8 16384x32x32 2048x64x64 512x128x128"),
    (EQUATIONS, "4096x160x160 1024x256x256 256x512x512 16x512x512"),
    ("solve cholesky qr", "1024x1024 4096x4096 16384x16384"),
    ("eigh svd", "1024x1024 4096x4096"),
    ("qr lstsq svd", "1000000x64"),
]
OPENCL_CASES = [(f"{DECOMPOSITIONS} {EQUATIONS}", "16384x3x3 16384x8x8 16384x32x32")]
CPU_CASES = [
    (f"{DECOMPOSITIONS} {EQUATIONS} det eig", "8192x2x2 8192x3x3 4096x4x4 2048x8x8"),
    ("matmul matmul_t matmul_1 vecdot matrix_power matrix_norm trace", "8192x3x3 2048x8x8"),
    ("solve cholesky qr eigh svd", "1000x1000"),
]

Call = Callable[[], Any]


class Case(NamedTuple):
    routine: str
    dtype: str
    shape: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.routine} {self.dtype} {'x'.join(map(str, self.shape))}"

    def operands(self, device: wl.Device) -> list[wl.Array]:
        real = wl.float64 if self.dtype in ("f64", "c128") else wl.float32

        def draw(seed: int, shape: tuple[int, ...]) -> wl.Array:
            x = wl.random.normal(seed, shape, dtype=real, device=device)
            if self.dtype[0] == "f":
                return x
            return x + 1j * wl.random.normal(seed + 2, shape, dtype=real, device=device)

        a, n = draw(1, self.shape), self.shape[-1]
        if self.routine in ("cholesky", "eigh", "eigvalsh"):
            a = a @ wl.conj(a).mT + wl.eye(n, dtype=real, device=device)
        sides = {"solve": 1, "solve_n": n, "lstsq": 1, "matmul_t": n, "matmul_1": 1}.get(
            self.routine
        )
        if self.routine in PRODUCTS:
            sides = n
        operands = [a, draw(2, (*self.shape[:-1], sides))] if sides else [a]
        wl.eval(*operands)
        return [a, operands[1].mT] if self.routine == "matmul_t" else operands

    def call(self, function: Callable[..., Any], operands: list[Any], **options: Any) -> Call:
        if self.routine == "svd":
            options["full_matrices"] = False
        if self.routine == "matrix_power":
            operands = [*operands, 5]
        return lambda: function(*operands, **options)

    @property
    def name(self) -> str:
        return re.sub("_[nt1]$", "", self.routine)

    def ours(self, operands: list[wl.Array]) -> Call:
        options = {} if self.name in WITHOUT_CHECK else {"check": False}
        call = self.call(getattr(wl.linalg, self.name), operands, **options)

        def evaluated() -> None:
            result = call()
            wl.eval(*(result if isinstance(result, tuple) else [result]))

        return evaluated


def cases_of(table: list[tuple[str, str]], names: list[str]) -> list[Case]:
    listed = [
        f"{routine} {dtype} {shape}"
        for routines, shapes in table
        for routine in routines.split()
        for shape in shapes.split()
        for dtype in ("f32", "f64")
    ]
    parts = [name.split() for name in names or listed]
    return [Case(name, dtype, tuple(map(int, shape.split("x")))) for name, dtype, shape in parts]


def gpu_milliseconds(call: Call, synchronize: Callable[[], None]) -> float:
    def one_round(calls: int) -> float:
        synchronize()
        began = time.perf_counter()
        for _ in range(calls):
            call()
        synchronize()
        return (time.perf_counter() - began) / calls * 1e3

    call()
    first = one_round(1)
    if first > 100:
        return first
    return statistics.median(one_round(max(1, int(3 / first))) for _ in range(3))


def replayed_milliseconds(case: Case, operands: list[wl.Array]) -> float:
    """A short call is recorded several times over, which spreads the cost of a replay."""
    call, device = case.ours(operands), operands[0].device
    repeats = 8 if operands[0].size <= 1 << 22 and case.shape[-1] <= 16 else 1
    loop = wl.record(lambda: [call() for _ in range(repeats)] and None, device=device)
    return gpu_milliseconds(loop.run, device.synchronize) / repeats


def pytorch_milliseconds(case: Case, operands: list[wl.Array]) -> float:
    import torch

    unchecked = {"solve": "solve_ex", "inv": "inv_ex", "cholesky": "cholesky_ex"}
    function = getattr(torch.linalg, {**unchecked, "expm": "matrix_exp"}.get(case.name, case.name))
    tensors = [torch.from_dlpack(x) for x in operands]
    loops = case.name in ("qr", "eig") or (case.name == "svd" and case.shape[-1] > 32)
    share = max(case.shape[0] / 64, 1) if loops and len(case.shape) == 3 else 1
    call = case.call(function, [x[:64] for x in tensors] if share > 1 else tensors)
    milliseconds = gpu_milliseconds(call, torch.cuda.synchronize) * share
    torch.cuda.empty_cache()
    return milliseconds


def on_gpu(cases: list[Case]) -> None:
    cuda = wl.Device("cuda:0")
    print(f"{cuda.info.model}: ms, and in brackets the speed over PyTorch's")
    for case in cases:
        operands = case.operands(cuda)
        own, peer = replayed_milliseconds(case, operands), pytorch_milliseconds(case, operands)
        print(f"{case!s:28} PyTorch {peer:.3g}, cuda {own:.3g} ({peer / own:.2f})", flush=True)
        cuda.release_memory()


def on_opencl(cases: list[Case]) -> None:
    cuda = wl.Device("cuda:0")
    twin = next(d for d in wl.devices() if d.info.backend == "opencl" and d.info.vendor == "nvidia")
    print(f"{cuda.info.model}: ms, and in brackets the speed over CUDA's")
    for case in cases:
        peer, own = (replayed_milliseconds(case, case.operands(device)) for device in (cuda, twin))
        print(f"{case!s:28} cuda {peer:.3g}, opencl {own:.3g} ({peer / own:.2f})", flush=True)


def cpu_milliseconds(call: Call) -> float:
    began = time.process_time()
    call()
    return (time.process_time() - began) * 1e3


def on_cpu(cases: list[Case]) -> None:
    import scipy.linalg

    print("ms, and in brackets the speed over NumPy's, or for expm and lu SciPy's")
    for case in cases:
        operands = case.operands(wl.Device.cpu())
        function = getattr(scipy.linalg if case.name in ("expm", "lu") else np.linalg, case.name)
        calls = case.call(function, [np.asarray(x) for x in operands]), case.ours(operands)
        turns = range(15 if len(case.shape) == 3 else 5)
        peer, own = np.median([[cpu_milliseconds(call) for call in calls] for _ in turns], axis=0)
        print(f"{case!s:28} NumPy {peer:.3g}, cpu {own:.3g} ({peer / own:.2f})", flush=True)


if __name__ == "__main__":
    modes = {
        "gpu": (on_gpu, GPU_CASES),
        "opencl": (on_opencl, OPENCL_CASES),
        "cpu": (on_cpu, CPU_CASES),
    }
    if len(sys.argv) < 2 or sys.argv[1] not in modes:
        sys.exit(__doc__)
    run, table = modes[sys.argv[1]]
    run(cases_of(table, sys.argv[2:]))
