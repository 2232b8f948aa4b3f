"""Times the 8-bit, scaled, grouped, listed and symmetric products on a CUDA GPU.

usage: python bench/products.py [--seed S] [--count N] [--warm I N] [WORD ...]

  kind        the peer
  fp8         torch._scaled_mm with a scale for each tensor, to bf16
  fp8_rows    the same, with one for each row and column
  fp8_blocks  the same, for blocks of 1 x 128 and 128 x 128; or fp8_rows' where PyTorch has none
  int8        torch._int_mm
  grouped     torch._grouped_mm in bf16, with uneven groups
  each        a loop of our own matmul
  gram        our own general product, beside a.T @ a

Each kind has a few fixed shapes, and N (8) more that are drawn from the seed. A word that is a kind
picks that kind; any other word, such as "fixed", "drawn" or "8192x", must be part of a case's name.
With --warm, every Nth case from the Ith runs once, so that N processes fill the kernel cache.

Calls go round enough copies of their operands to leave the L2 cache. A time is the median of five
turns, taken alternately with the peer's, by the GPU's clock with the calls queued behind a wait.
For "each" it is by the wall clock, since the host's work is much of what that saves.
"""

import argparse
import itertools
import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
import warploom as wl

ROTATED_BYTES = 150e6  # three times an H100's L2 cache
DTYPES = {"bf16": torch.bfloat16, "f32": torch.float32, "f64": torch.float64}
# Twice the unit roundoff for bf16. The others allow for the length of the sums.
TOLERANCES = {"bf16": 8e-3, "f32": 1e-5, "f64": 1e-13}

stream = torch.cuda.Stream()
torch.cuda.set_stream(stream)
gpu = wl.Device.from_cuda_stream(stream.cuda_stream)

Call = Callable[[], object]


class Race(NamedTuple):
    ours: Sequence[Call]  # one for each copy of the operands
    theirs: Sequence[Call]
    error: float
    tolerance: float
    note: str = ""


def lend(tensor: torch.Tensor) -> wl.Array:
    return wl.from_dlpack(tensor, device=gpu)


def normal(*shape: int, dtype: torch.dtype = torch.bfloat16) -> torch.Tensor:
    return torch.randn(*shape, device="cuda", dtype=dtype)


def copies(*tensors: torch.Tensor) -> Iterator[tuple[torch.Tensor, ...]]:
    yield tensors
    for _ in range(min(math.ceil(ROTATED_BYTES / sum(t.nbytes for t in tensors)), 48) - 1):
        yield tuple(t.clone() for t in tensors)


def computed(function: Callable[..., Any], *arguments: object, **options: object) -> Any:
    result = function(*arguments, **options)
    wl.eval(result)
    return result


def some_rows(count: int) -> torch.Tensor:
    return torch.linspace(0, count - 1, min(count, 97), device="cuda").round().long()


def difference(got: torch.Tensor, wanted: torch.Tensor) -> float:
    """Relative and in norm."""
    return float((got.double() - wanted).norm() / wanted.norm())


def kernel_of(a: wl.Array, b: wl.Array, dtype: wl.DType | None = None) -> str:
    return wl.explain_matmul(a, b, dtype=dtype).split("kernel:")[1].splitlines()[0].strip()


def float8(kind: str, m: int, n: int, k: int) -> Race:
    e4m3 = torch.float8_e4m3fn
    a, b = normal(m, k).to(e4m3), normal(n, k).to(e4m3)
    by_rows = (torch.rand(m, 1, device="cuda") + 0.5, torch.rand(1, n, device="cuda") + 0.5)
    scales = peer_scales = by_rows
    note = ""
    if kind == "fp8":
        scales = peer_scales = (by_rows[0][0, 0].clone(), by_rows[1][0, 0].clone())
    elif kind == "fp8_blocks":
        shapes = ((k // 128, m), (n // 128, k // 128))
        left, right = ((torch.rand(*shape, device="cuda") + 0.5).mT for shape in shapes)
        scales = peer_scales = (left, right)
        try:
            torch._scaled_mm(a, b.mT, *scales, out_dtype=torch.bfloat16)
        except (RuntimeError, ValueError):
            peer_scales, note = by_rows, "(the peer has row scales) "

    ours, theirs = [], []
    for x, y in copies(a, b):
        own_x, own_y = (computed(wl.astype, lend(t.bfloat16()), wl.float8_e4m3fn) for t in (x, y))
        arguments = (own_x, own_y.mT, *map(lend, scales))
        ours.append(partial(computed, wl.scaled_matmul, *arguments, dtype=wl.bfloat16))
        theirs.append(partial(torch._scaled_mm, x, y.mT, *peer_scales, out_dtype=torch.bfloat16))

    rows = some_rows(m)
    left, right = scales
    if kind == "fp8_blocks":
        left = left.repeat_interleave(128, 1)
        right = right.repeat_interleave(128, 0).repeat_interleave(128, 1)
    else:
        note = kernel_of(own_x, own_y.mT, wl.bfloat16)
    wanted = ((a.float() * left)[rows] @ (b.float().mT * right)).double()
    error = difference(torch.from_dlpack(ours[0]())[rows], wanted)
    return Race(ours, theirs, error, TOLERANCES["bf16"], note)


def int8(m: int, n: int, k: int) -> Race:
    a, b = (torch.randint(-128, 128, (i, k), device="cuda", dtype=torch.int8) for i in (m, n))
    pairs = [(x, y.mT) for x, y in copies(a, b)]
    ours = [partial(computed, wl.matmul, lend(x), lend(y), dtype=wl.int32) for x, y in pairs]
    theirs = [partial(torch._int_mm, x, y) for x, y in pairs]
    wrong = float((torch.from_dlpack(ours[0]()) != theirs[0]()).sum())
    return Race(ours, theirs, wrong, 0, kernel_of(lend(a), lend(b.mT), wl.int32))


def grouped(groups: int, rows: int, n: int, k: int) -> Race:
    draw = random.Random(groups + rows)
    sums = list(itertools.accumulate(draw.gammavariate(2, 1) for _ in range(groups)))
    ends = [round(total / sums[-1] * rows) for total in sums]
    offsets = torch.tensor(ends, device="cuda", dtype=torch.int32)
    a, b = normal(rows, k), normal(groups, n, k)
    pairs = [(x, y.mT) for x, y in copies(a, b)]
    ours = [partial(computed, wl.grouped_matmul, lend(x), lend(y), lend(offsets)) for x, y in pairs]
    theirs = [partial(torch._grouped_mm, x, y, offs=offsets) for x, y in pairs]
    spans = zip([0, *ends], ends, b, strict=False)
    wanted = torch.cat([a[first:end] @ matrix.mT for first, end, matrix in spans])
    error = difference(torch.from_dlpack(ours[0]()), wanted.double())
    return Race(ours, theirs, error, TOLERANCES["bf16"])


def each(dtype: str, count: int, least: int, most: int) -> Race:
    draw = random.Random(count + most)
    sizes = [[draw.randint(least, most) for _ in "mnk"] for _ in range(count)]
    left = [normal(m, k, dtype=DTYPES[dtype]) for m, _, k in sizes]
    right = [normal(k, n, dtype=DTYPES[dtype]) for _, n, k in sizes]
    own_left, own_right = ([computed(wl.copy, lend(t)) for t in side] for side in (left, right))

    def loop() -> object:
        results = [x @ y for x, y in zip(own_left, own_right, strict=True)]
        wl.eval(*results)
        return results

    def together() -> list[wl.Array]:
        results = wl.matmul_each(own_left, own_right)
        wl.eval(results[0])
        return results

    checked = list(zip(together(), left, right, strict=True))[:: max(count // 32, 1)]
    error = max(difference(torch.from_dlpack(c), a.double() @ b.double()) for c, a, b in checked)
    return Race([together], [loop], error, TOLERANCES[dtype])


def gram(dtype: str, n: int, k: int) -> Race:
    a = normal(k, n, dtype=DTYPES[dtype])
    arrays = [lend(x) for (x,) in copies(a)]
    others = arrays[1:] + [lend(a.clone())]
    ours = [partial(computed, wl.matmul, x.mT, x) for x in arrays]
    theirs = [partial(computed, wl.matmul, x.mT, y) for x, y in zip(arrays, others, strict=True)]
    got, rows = torch.from_dlpack(ours[0]()), some_rows(n)
    error = difference(got[rows], a.mT[rows].double() @ a.double())
    error = error if torch.equal(got, got.mT) else math.inf
    return Race(ours, theirs, error, TOLERANCES[dtype], kernel_of(arrays[0].mT, arrays[0]))


def all_cases(seed: int, count: int) -> Iterator[tuple[str, str, Callable[[], Race]]]:
    """The kind, the name and the maker of each."""
    draw = random.Random(seed)

    def size(least: int, most: int, multiple: int) -> int:
        return round(least * (most / least) ** draw.random() / multiple) * multiple

    def plain(index: int) -> tuple[int, ...]:
        m = size(32, 256, 16) if index % 4 == 3 else size(512, 8192, 16)
        return m, size(1024, 16384, 128), size(1024, 8192, 512)

    def experts(_: int) -> tuple[int, ...]:
        return size(8, 128, 1), size(1024, 32768, 1), size(512, 2048, 128), size(512, 4096, 128)

    def shapes(fixed: list[Any], drawn: Callable[[int], Any]) -> list[tuple[str, Any]]:
        return [("fixed", s) for s in fixed] + [("drawn", drawn(i)) for i in range(count)]

    dense = shapes([(8192, 8192, 8192), (4096, 7168, 2048), (32, 28672, 8192)], plain)
    lists = [(2000, 4, 32), (500, 16, 128), (100, 64, 512), (8, 1024, 3072)]
    table: dict[str, tuple[Callable[..., Race], list[tuple[str, Any]]]] = {
        **{kind: (partial(float8, kind), dense) for kind in ("fp8", "fp8_rows", "fp8_blocks")},
        "int8": (int8, dense),
        "grouped": (grouped, shapes([(64, 32768, 2048, 4096), (64, 2048, 2048, 4096)], experts)),
        "each": (each, [("fixed", (dtype, *sizes)) for dtype in DTYPES for sizes in lists]),
        "gram": (gram, [("fixed", (dtype, 8192, 8192)) for dtype in DTYPES]),
    }
    for kind, (make, listed) in table.items():
        for source, shape in listed:
            yield kind, f"{kind} {source} {'x'.join(map(str, shape))}", partial(make, *shape)


def gpu_milliseconds(calls: Iterator[Call], count: int) -> float:
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    torch.cuda._sleep(150_000 * count + 200_000)
    start.record()
    for call in itertools.islice(calls, count):
        call()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop) / count)


def wall_milliseconds(calls: Iterator[Call], count: int) -> float:
    stream.synchronize()
    began = time.perf_counter()
    for call in itertools.islice(calls, count):
        call()
    stream.synchronize()
    return (time.perf_counter() - began) / count * 1e3


def milliseconds(race: Race, turn: Callable[[Iterator[Call], int], float]) -> list[float]:
    """Ours and the peer's."""
    sides = [itertools.cycle(race.ours), itertools.cycle(race.theirs)]
    counts = [max(1, min(48, int(3 / min(turn(side, 1), turn(side, 1))))) for side in sides]
    times: list[list[float]] = [[], []]
    for index in (0, 1, 1, 0, 0, 1, 1, 0, 0, 1):
        times[index].append(turn(sides[index], counts[index]))
    return [statistics.median(side) for side in times]


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=8)
    parser.add_argument("--warm", type=int, nargs=2)
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    cases = list(all_cases(options.seed, options.count))
    kinds = {kind for kind, _, _ in cases} & set(options.words)
    parts = set(options.words) - kinds
    cases = [c for c in cases if (not kinds or c[0] in kinds) and all(p in c[1] for p in parts)]
    if options.warm:
        cases = cases[options.warm[0] :: options.warm[1]]
    else:
        print(f"{gpu.info.model}: ms, and in brackets the speed over the peer's")

    failures = 0
    for kind, of_kind in itertools.groupby(cases, lambda case: case[0]):
        ratios = []
        for _, name, make in of_kind:
            try:
                race = make()
                race.theirs[0]()
            except (RuntimeError, ValueError, TypeError, AttributeError) as failure:
                print(f"{name:38} FAILED {failure!r:.300}", flush=True)
                failures += 1
                continue
            is_right = race.error <= race.tolerance
            failures += not is_right
            verdict = f"off by {race.error:.0e}{'' if is_right else ' WRONG'}"
            if options.warm:
                print(f"{name:38} {verdict}", flush=True)
            else:
                own, peer = milliseconds(
                    race, wall_milliseconds if kind == "each" else gpu_milliseconds
                )
                ratios.append(peer / own)
                print(
                    f"{name:38} {own:.4f} peer {peer:.4f} ({peer / own:.2f}) {verdict} {race.note}",
                    flush=True,
                )
            del race
            if options.warm:  # the processes share the GPU's memory
                stream.synchronize()
                torch.cuda.empty_cache()
                gpu.release_memory()
        if ratios:
            mean = statistics.geometric_mean(ratios)
            print(
                f"{kind}: geometric mean {mean:.2f}, lowest {min(ratios):.2f}, of {len(ratios)}",
                flush=True,
            )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
