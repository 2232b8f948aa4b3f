"""Times `default_rng` beside PyTorch on a CUDA GPU, or beside NumPy on the CPU.

usage: python bench/random_numbers.py cuda|cpu

A time is the median of five rounds of calls by the wall clock, host included, in milliseconds.
Gamma's shapes are log-uniform from 0.5 to 100.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import warploom as wl

COUNT = 2**24
METHODS = ("random", "standard_normal", "standard_exponential", "standard_gamma")


def pytorch(method: str, dtype: str, *shapes: wl.Array) -> Callable[[], Any]:
    import torch

    if shapes:
        return partial(torch._standard_gamma, torch.from_dlpack(shapes[0]))
    result = torch.empty(COUNT, device="cuda", dtype=getattr(torch, dtype))
    return (result.uniform_, result.normal_, result.exponential_)[METHODS.index(method)]


def numpy(method: str, dtype: str, *shapes: wl.Array) -> Callable[[], Any]:
    draw = getattr(np.random.default_rng(0), method)
    return partial(draw, *map(np.asarray, shapes), COUNT, dtype)


def milliseconds(work: Callable[[], Any], device: wl.Device) -> float:
    calls = 100 if device.info.is_gpu else 1
    device.synchronize()
    began = time.perf_counter()
    for _ in range(calls):
        if isinstance(result := work(), wl.Array):
            wl.eval(result)
    device.synchronize()
    return 1e3 * (time.perf_counter() - began) / calls


def compare(device: wl.Device, peer: Callable[..., Callable[[], Any]]) -> None:
    rng = wl.random.default_rng(0, device=device)
    print(f"{'':30} {'Warploom':>9} {peer.__name__:>9} {'speed':>7}")
    for dtype in ("float32", "float64"):
        for method in METHODS:
            is_gamma = method == "standard_gamma"
            shapes = [0.5 * 200 ** rng.random(COUNT, dtype)] if is_gamma else []
            wl.eval(*shapes)
            works = (
                partial(getattr(rng, method), *shapes, COUNT, dtype),
                peer(method, dtype, *shapes),
            )
            rounds = [[milliseconds(work, device) for work in works] for _ in range(6)][1:]
            own, theirs = map(statistics.median, zip(*rounds, strict=True))
            print(f"{method:21} {dtype:8} {own:9.3f} {theirs:9.3f} {theirs / own:7.2f}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["cuda"]:
        compare(wl.Device.from_cuda_stream(0), pytorch)  # the stream that PyTorch is on
    else:
        compare(wl.Device.cpu(), numpy)
