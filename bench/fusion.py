"""Times array programs beside eager and compiled PyTorch on a CUDA GPU, and rows beside a copy.

usage: python bench/fusion.py programs|rows|loops [SEED] [--device NAME] [--share I N]

The shapes are drawn from the seed. `rows` and `loops` need no PyTorch, and run on any device.
`--share I N` runs every Nth case, so that N processes can fill the compilers' caches first.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import warploom as wl

Program = Callable[..., Any]  # of a namespace and arrays


def highest(xp: Any, x: Any, axis: int) -> Any:
    return (wl.max if xp is wl else xp.amax)(x, axis=axis, keepdims=True)


def softmax(xp: Any, x: Any) -> Any:
    weights = xp.exp(x - highest(xp, x, -1))
    return weights / xp.sum(weights, axis=-1, keepdims=True)


def layer_norm(xp: Any, x: Any, weights: Any) -> Any:
    variance = xp.var(x, axis=-1, keepdims=True, correction=0)
    return (x - xp.mean(x, axis=-1, keepdims=True)) / xp.sqrt(variance + 1e-5) * weights


def residual_rms_norm(xp: Any, x: Any, y: Any, weights: Any) -> Any:
    total = x + y
    return total / xp.sqrt(xp.mean(total * total, axis=-1, keepdims=True) + 1e-6) * weights


def group_norm(xp: Any, x: Any, weights: Any) -> Any:
    groups = layer_norm(xp, xp.reshape(x, (x.shape[0], 16, -1)), 1.0)
    return xp.reshape(groups, x.shape) * weights


def cross_entropy(xp: Any, x: Any, targets: Any) -> Any:
    shifted = x - highest(xp, x, -1)
    logs = shifted - xp.log(xp.sum(xp.exp(shifted), axis=-1, keepdims=True))
    return -xp.mean(xp.sum(targets * logs, axis=-1))


def cosines(xp: Any, x: Any, y: Any) -> Any:
    return xp.sum(x * y, axis=1) / xp.sqrt(xp.sum(x * x, axis=1) * xp.sum(y * y, axis=1))


def unit_range(xp: Any, x: Any) -> Any:
    least = (wl.min if xp is wl else xp.amin)(x, axis=0, keepdims=True)
    return (x - least) / (highest(xp, x, 0) - least)


def standardise(xp: Any, x: Any) -> Any:
    return (x - xp.mean(x, axis=0)) / xp.std(x, axis=0, correction=0)


def life(xp: Any, noise: Any) -> Any:
    roll = (lambda x, shift, axes: wl.roll(x, shift, axis=axes)) if xp is wl else xp.roll
    shifts = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    return xp.tanh(sum(roll(noise, shift, (0, 1)) for shift in shifts) - 3 * noise)


def padded_blur(xp: Any, x: Any) -> Any:
    p = wl.pad(x, 1) if xp is wl else xp.nn.functional.pad(x, (1, 1, 1, 1))
    return (p[2:, 1:-1] + p[:-2, 1:-1] + p[1:-1, 2:] + p[1:-1, :-2]) * 0.125 + x * 0.5


def rotary(xp: Any, x: Any, cosine: Any, sine: Any) -> Any:
    half = x.shape[-1] // 2
    return x * cosine + xp.concat([-x[..., half:], x[..., :half]], axis=-1) * sine


def potential(xp: Any, points: Any) -> Any:
    apart = points[None] - points[:, None]
    return xp.sum(1 / xp.sqrt(xp.sum(apart * apart, axis=-1) + 0.01), axis=1)


def nearest(xp: Any, points: Any, centres: Any) -> Any:
    return xp.argmin(xp.sum(xp.abs(points[:, None] - centres[None]), axis=-1), axis=1)


def bags(xp: Any, table: Any, indices: Any) -> Any:
    return xp.mean(table[indices], axis=1)


def programs(draw: random.Random) -> dict[str, tuple[Program, list[tuple[int, ...]]]]:
    """Each program with its arguments' shapes. They have about 2^26 elements, or as much work."""

    def matrix(shortest: int, longest: int, multiple: int = 8) -> tuple[int, int]:
        length = draw.randrange(shortest, longest, multiple)
        return 2**26 // length, length

    wide, odd, short = matrix(512, 4096), matrix(301, 3001, 2), matrix(5, 40, 1)
    tall, square = matrix(20, 200, 1), matrix(6000, 9000)
    bodies, axes = draw.randrange(8000, 12000), draw.randrange(4, 16)
    return {
        "softmax": (softmax, [wide]),
        "softmax, odd rows": (softmax, [odd]),
        "softmax, short rows": (softmax, [short]),
        "layer norm": (layer_norm, [odd, odd[1:]]),
        "residual and RMS norm": (residual_rms_norm, [wide, wide, wide[1:]]),
        "group norm": (group_norm, [(512, 128, 32, 32), (128, 1, 1)]),
        "cross entropy": (cross_entropy, [wide, wide]),
        "cosines": (cosines, [tall, tall]),
        "columns to [0, 1]": (unit_range, [tall]),
        "standardise columns": (standardise, [wide]),
        "eight rolls": (life, [square]),
        "padded blur": (padded_blur, [square]),
        "rotary embedding": (rotary, [(256, 2048, 128), (2048, 128), (2048, 128)]),
        "potential": (potential, [(bodies, 3)]),
        "nearest centre": (nearest, [(300_000, axes), (draw.randrange(40, 120), axes)]),
        "bags of rows": (bags, [(200_000, 96), (50_000, draw.randrange(10, 40))]),
    }


def beside_pytorch(seed: int, share: slice) -> None:
    import torch
    from algorithms import GPU, draw, milliseconds, positions

    speeds = []
    for name, (program, shapes) in list(programs(random.Random(seed)).items())[share]:
        tensors = [draw(*shape) for shape in shapes]
        if program is bags:
            tensors[1] = positions(shapes[0][0], tensors[1].numel()).reshape(shapes[1])
        arrays = [wl.from_dlpack(x, device=GPU) for x in tensors]
        eager = partial(program, torch)
        contenders = [(partial(program, wl), arrays), (eager, tensors)]
        torch.compiler.reset()  # or the ninth program is left uncompiled
        contenders.append((torch.compile(eager, dynamic=False), tensors))
        wanted = eager(*tensors).double()
        error = (torch.from_dlpack(program(wl, *arrays)).double() - wanted).norm() / wanted.norm()
        rounds = [[milliseconds(*contender, 10) for contender in contenders] for _ in range(5)]
        own, *peers = map(statistics.median, zip(*rounds, strict=True))
        speeds.append(min(peers) / own)
        cells = f"{own:7.3f} ms, eager {peers[0]:7.3f}, compiled {peers[1]:7.3f}: {speeds[-1]:5.2f}"
        print(f"{name:22} {shapes[0]!s:20} {cells}, error {error:.0e}", flush=True)
    print(f"geometric mean {statistics.geometric_mean(speeds):.2f}, lowest {min(speeds):.2f}")


def seconds(device: wl.Device, work: Callable[[], object]) -> float:
    """The median of five calls, after one that compiles."""
    times = []
    for _ in range(6):
        device.synchronize()
        began = time.perf_counter()
        work()
        device.synchronize()
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


def replayed(device: wl.Device, program: Program, *arrays: wl.Array) -> float:
    """Seconds for ten runs. A recording keeps the host's time out of it."""
    recording = wl.record(lambda: wl.eval(program(wl, *arrays)), device=device)
    return seconds(device, lambda: recording.run(10))


def rows(device: wl.Device, seed: int, share: slice) -> None:
    draw = random.Random(seed)
    lengths = [2**bits for bits in range(3, 15)]
    lengths += [draw.randrange(length + 1, 2 * length) for length in lengths[:-1]]
    cases = [(dtype, length) for dtype in (wl.float32, wl.bfloat16) for length in sorted(lengths)]
    for dtype, length in cases[share]:
        shape = (2**32 // wl.finfo(dtype).bits // length, length)
        x, weights = (
            wl.astype(wl.random.uniform(seed, s, dtype=wl.float32, device=device), dtype)
            for s in (shape, shape[1:])
        )
        wl.eval(x, weights)
        copy = replayed(device, lambda _, x: x * 1, x)
        shares = (
            copy / replayed(device, softmax, x),
            copy / replayed(device, layer_norm, x, weights),
        )
        print(
            f"{dtype!s:9} {length:6}: softmax {shares[0]:.0%}, layer norm {shares[1]:.0%} of a copy"
        )


def loops(device: wl.Device, share: slice) -> None:
    steps: dict[str, Callable[[wl.Array], wl.Array]] = {
        "average": lambda v: 0.99 * (0.5 * v[1:] + 0.5 * v[:-1]),
        "diffusion": lambda v: v + 0.1 * (wl.roll(v, 1) + wl.roll(v, -1) - 2 * v),
        "logistic map": lambda v: 3.7 * v * (1 - v),
        "normalise": lambda v: (v + 0.1) / wl.max(v + 0.1),
    }

    def repeat(step: Callable[[wl.Array], wl.Array], v: wl.Array, evaluates: bool) -> None:
        for _ in range(200):
            v = step(v)
            if evaluates:
                wl.eval(v)
        wl.eval(v)

    for name, size in [(name, size) for name in steps for size in (2**12, 2**20)][share]:
        start = wl.random.uniform(1, (size,), dtype=wl.float32, device=device)
        wl.eval(start)
        before = device.counters().compilations
        lazy = seconds(device, partial(repeat, steps[name], start, False))
        kernels = device.counters().compilations - before
        each = seconds(device, partial(repeat, steps[name], start, True))
        print(
            f"{name:13} {size:8}: lazy takes {lazy / each:.2f} of the time, with {kernels} kernels"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["programs", "rows", "loops"])
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--device", type=wl.Device, default="auto")
    parser.add_argument("--share", type=int, nargs=2, default=(0, 1))
    options = parser.parse_args()
    own_share = slice(options.share[0], None, options.share[1])
    if options.kind == "programs":
        beside_pytorch(options.seed, own_share)
    elif options.kind == "rows":
        rows(options.device, options.seed, own_share)
    else:
        loops(options.device, own_share)
