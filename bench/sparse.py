"""Times sparse products and solvers in f64, beside cuSPARSE on a GPU and SciPy and PyAMG on the CPU.

usage: python bench/sparse.py [--device DEVICE] [--no-peers] [PART ...]

A GPU is timed by the wall clock, over many calls after a warm-up. The CPU is timed by the process's
clock, so set WARPLOOM_NUM_THREADS=1 and OPENBLAS_NUM_THREADS=1. The peers on a GPU need PyTorch.
"""

import argparse
import importlib
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import warploom as wl

Matrix = wl.sparse.Matrix
Work = Callable[[], object]


def diffusion(
    device: wl.Device, side: int, rank: int, anisotropy: float = 1, jump: float = 1
) -> Matrix:
    """-div(k grad u) on a grid, from CSR arrays. k jumps on a checkerboard of 8 squares a side."""
    n = side**rank
    at = wl.arange(n, device=device)
    steps = [side**axis for axis in range(rank)]

    def coefficient(point: wl.Array) -> wl.Array:
        square = sum(point // step % side * 8 // side for step in steps)
        return wl.where(square % 2 == 0, 1.0, wl.full(n, float(jump), device=device))

    own, offsets = coefficient(at), [-step for step in steps[::-1]] + steps
    inside = [at // abs(step) % side != (0 if step < 0 else side - 1) for step in offsets]
    links = []
    for step, has in zip(offsets, inside, strict=True):
        other = wl.where(has, coefficient(at + step), own)
        links.append(2 * own * other / (own + other) * (anisotropy if abs(step) == 1 else 1))
        wl.eval(links[-1])
    values = [-link for link in links]
    values.insert(rank, sum(links[1:], links[0]))
    inside.insert(rank, at >= 0)
    offsets.insert(rank, 0)
    mask = wl.stack(inside, axis=1)
    columns = wl.astype(at[:, None] + wl.asarray(offsets, device=device), wl.int32)
    indptr = wl.cumulative_sum(wl.sum(mask, axis=1), include_initial=True)
    return Matrix.csr(indptr, columns[mask], wl.stack(values, axis=1)[mask], (n, n))


def power_law(device: wl.Device) -> Matrix:
    """2^26 draws among 2^22 rows and columns, each the cube of a uniform number."""
    n = 1 << 22
    draws = (wl.random.uniform(seed, (16 * n,), device=device) for seed in (1, 2))
    rows, columns = (wl.astype(u**3 * n, wl.int32) for u in draws)
    return Matrix.coo(rows, columns, wl.ones(16 * n, device=device), (n, n))


def draw(a: Matrix, *columns: int) -> wl.Array:
    x = wl.random.normal(3, (a.shape[1], *columns), device=a.device)
    wl.eval(x)
    return x


def csr_bytes(a: Matrix) -> int:
    """With 32-bit indices."""
    return 12 * a.nonzeros + 4 * a.shape[0]


def seconds(
    device: wl.Device, work: Work, calls: int = 1, turns: int = 3, wait: Work | None = None
) -> float:
    """The least of a few turns, for one call."""
    clock = time.process_time if device.name == "cpu" else time.perf_counter
    best, wait = math.inf, wait or device.synchronize
    for _ in range(turns):
        wait()
        start = clock()
        for _ in range(calls):
            work()
        wait()
        best = min(best, (clock() - start) / calls)
    return best


def calls_for(x: wl.Array) -> int:
    return 100 if x.size < 2e6 and x.device.info.is_gpu else 8


def peer_seconds(a: Matrix, x: wl.Array) -> float:
    if a.device.name == "cpu":
        s = a.to_scipy()
        s.indptr, s.indices = s.indptr.astype("i4"), s.indices.astype("i4")
        return seconds(a.device, partial(s.dot, np.asarray(x)), calls_for(x))
    torch = importlib.import_module("torch")
    indptr, indices, values = map(torch.from_dlpack, a.to_csr())
    tensor = torch.sparse_csr_tensor(indptr.int(), indices, values, a.shape)
    work = partial(tensor.matmul, torch.from_dlpack(x))
    return seconds(a.device, work, calls_for(x), wait=torch.cuda.synchronize)


def product_seconds(a: Matrix, x: wl.Array) -> float:
    return seconds(a.device, lambda: wl.eval(a @ x), calls_for(x))


def products(device: wl.Device, with_peers: bool) -> None:
    cases: dict[str, Callable[[], Matrix]] = {"1000^2": partial(diffusion, device, 1000, 2)}
    if device.info.is_gpu:
        cases |= {
            "256^3": partial(diffusion, device, 256, 3),
            "power law": partial(power_law, device),
        }
    for name, make in cases.items():
        a = make()
        for columns in ((), (16,)):
            x = draw(a, *columns)
            ours = product_seconds(a, x)
            line = f"product {name}, {math.prod(columns)} columns: {1e3 * ours:.4f} ms"
            if with_peers:
                theirs = peer_seconds(a, x)
                line += f"; the peer {1e3 * theirs:.4f} ms, {theirs / ours:.2f} times ours"
            print(line, flush=True)


def step_seconds(a: Matrix, count: int) -> float:
    """A whole solve of `count` iterations, with its checks, over that count."""
    solver = wl.sparse.Solver(
        a, method="cg", preconditioner="jacobi", tolerance=0, max_iterations=count
    )
    b = draw(a)
    assert int(solver.solve(b).iterations) == count
    return seconds(a.device, partial(solver.solve, b), turns=2) / count


def steps(device: wl.Device, with_peers: bool) -> None:
    cases = (
        [(256, 2, 600), (1000, 2, 1000), (256, 3, 200)] if device.info.is_gpu else [(1000, 2, 50)]
    )
    for side, rank, count in cases:
        each = step_seconds(diffusion(device, side, rank), count)
        print(f"a step of CG with Jacobi, {side}^{rank}: {1e6 * each:.1f} us", flush=True)


def multigrid_line(a: Matrix) -> str:
    device, b, made = a.device, draw(a), list[wl.sparse.Solver]()
    held = device.counters().bytes_in_use

    def set_up() -> None:
        made.clear()
        made.append(wl.sparse.Solver(a, method="cg", preconditioner="amg", tolerance=1e-8))

    turns = 2 if device.info.is_gpu else 1
    setting = seconds(device, set_up, turns=turns)
    results: list[Any] = []
    solving = seconds(device, lambda: results.append(made[0].solve(b)[1:]), turns=turns)
    status, iterations, _ = results[0]
    share = (device.counters().bytes_in_use - held) / csr_bytes(a)
    return (
        f"{wl.sparse.Status(int(status)).name} in {int(iterations)} iterations; set-up "
        f"{setting:.3f} s, solve {solving:.4f} s; the solver holds {share:.2f} times the CSR arrays"
    )


def multigrid(device: wl.Device, with_peers: bool) -> None:
    sizes = (
        [(250, 2), (1000, 2), (4000, 2), (100, 3), (256, 3)] if device.info.is_gpu else [(1000, 2)]
    )
    for kind in ({}, {"anisotropy": 1000}, {"jump": 1e4}):
        for side, rank in sizes:
            a = diffusion(device, side, rank, **kind)
            print(f"multigrid {side}^{rank} {kind or ''}: {multigrid_line(a)}", flush=True)
            if with_peers and device.name == "cpu":
                print(f"  PyAMG: {pyamg_line(a)}", flush=True)


def pyamg_line(a: Matrix) -> str:
    pyamg = importlib.import_module("pyamg")
    s, b, history = a.to_scipy(), np.asarray(draw(a)), list[float]()
    s.indptr, s.indices = s.indptr.astype("i4"), s.indices.astype("i4")
    start = time.process_time()
    levels = pyamg.smoothed_aggregation_solver(s, strength=("symmetric", {"theta": 0.03}))
    middle = time.process_time()
    levels.solve(b, tol=1e-8, accel="cg", residuals=history)
    end = time.process_time()
    return (
        f"{len(history) - 1} iterations; set-up {middle - start:.3f} s, solve {end - middle:.3f} s"
    )


def memory(device: wl.Device, with_peers: bool) -> None:
    """It runs first, and on a matrix made elsewhere, since the peak is that of the whole process."""
    if not device.info.is_gpu:
        return
    a = diffusion(wl.Device.cpu(), 256, 3).to_device(device)
    wl.sparse.solve(a, draw(a), method="cg", preconditioner="amg")
    share = device.counters().peak_bytes_in_use / csr_bytes(a)
    print(f"multigrid 256^3: the peak, with the matrix and b, is {share:.2f} times the CSR arrays")


def scaling(device: wl.Device, with_peers: bool) -> None:
    """Each size has ten times the entries of the one before."""
    for side in (119, 256, 552) if device.info.is_gpu else (46, 100):
        a = diffusion(device, side, 3)
        product = product_seconds(a, draw(a))
        print(
            f"{side}^3, {a.nonzeros} entries: product {1e3 * product:.3f} ms; {multigrid_line(a)}"
        )


def main() -> None:
    parts = {part.__name__: part for part in (memory, products, steps, multigrid, scaling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--device", default="auto")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    device = wl.Device(arguments.device)
    for name in arguments.parts:
        parts[name](device, not arguments.no_peers and device.info.backend != "opencl")


if __name__ == "__main__":
    main()
