#!/usr/bin/env python3
"""Renews the cost model of matrix products: times plans on a GPU, and fits src/tuning/costs.json.

    tools/costs/fit.py time --dtype bf16,f64 --seed 1 | gzip > tools/costs/sm_90.jsonl.gz
    tools/costs/fit.py fit tools/costs/sm_90.jsonl.gz

The estimates come from the library's own formulas, through build/release/warploom_costs. So after
changing a kernel, time it again; after changing only a formula, build and fit. Then build again.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import least_squares

ROOT = Path(__file__).resolve().parent.parent.parent
Line = dict[str, Any]


def time_plans(options: argparse.Namespace) -> None:
    drawn = subprocess.check_output([options.program, "draw", options.seed, options.count])
    cases = "".join(
        json.dumps(shape | {"dtype": dtype}) + "\n"
        for shape in map(json.loads, drawn.splitlines())
        for dtype in options.dtype.split(",")
        if not options.group or shape["group"] in options.group.split(",")
    ).encode()
    plans = [options.candidates, options.only]
    subprocess.run([options.program, "compile", *plans], input=cases, check=True)
    if not options.compile_only:
        subprocess.run([options.program, "time", *plans, options.seconds], input=cases, check=True)


def read_lines(path: Path) -> list[Line]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        return [json.loads(line) for line in file]


class Model:
    """The timed plans that the library still has, and their estimates for any costs."""

    def __init__(self, program: str, lines: list[Line], costs: dict[str, float]) -> None:
        self.process = subprocess.Popen(
            [program, "estimate"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        for line in lines:
            self.send(line)
        self.cases = [line for line in lines if "microseconds" in line]
        rows = [
            (index, microseconds)
            for index, case in enumerate(self.cases)
            for _, microseconds in sorted(case["microseconds"].items())
        ]
        self.kept = np.ones(len(rows), bool)
        self.kept = np.isfinite(self.log_estimates(costs))
        self.case, microseconds = (
            np.array(column)[self.kept] for column in zip(*rows, strict=True)
        )
        self.log_times = np.log(microseconds * 1e-6)
        self.regret = self.log_times - self.least(self.log_times)

    def send(self, line: Line) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(json.dumps(line).encode() + b"\n")
        self.process.stdin.flush()

    def log_estimates(self, costs: dict[str, float], as_chosen: bool = False) -> np.ndarray:
        assert self.process.stdout is not None
        self.send({"costs": costs, "as_chosen": as_chosen})
        return np.log(np.frombuffer(self.process.stdout.read(8 * len(self.kept)))[self.kept])

    def least(self, values: np.ndarray) -> np.ndarray:
        """For each plan, the least of the values of its case."""
        least = np.full(len(self.cases), np.inf)
        np.minimum.at(least, self.case, values)
        return least[self.case]

    def residuals(self, costs: dict[str, float]) -> np.ndarray:
        """Only the order within a case decides, and most so among its fastest plans. So an error
        that a case's plans share counts for little, and so does overrating a slow plan's time."""
        errors = self.log_estimates(costs) - self.log_times
        weights = 1 / (1 + self.regret / 0.1)
        shared = np.bincount(self.case, errors * weights**2)[self.case]
        shared /= np.bincount(self.case, weights**2)[self.case]
        own = errors - shared
        return own * np.where(own < 0, np.sqrt(weights), weights) + 0.15 * shared * weights

    def report(self, costs: dict[str, float]) -> None:
        estimates = self.log_estimates(costs, as_chosen=True)
        losses = defaultdict(list)
        chosen = np.flatnonzero(estimates == self.least(estimates))
        for index, row in dict(zip(self.case[chosen], chosen, strict=True)).items():
            case = self.cases[index]
            where = "cache" if case.get("cached") else "memory"
            losses[case["dtype"], case["group"], where].append(self.regret[row])
        spread = np.std(self.log_estimates(costs) - self.log_times)
        print(f"estimates are off by {spread:.1%}; the choice loses:")
        for (dtype, group, where), loss in sorted(losses.items()):
            mean, most = np.expm1([np.mean(loss), np.max(loss)])
            print(f"  {dtype:5} {group:8} {len(loss):4} in {where:6} {mean:6.1%} to {most:6.1%}")


def fit_costs(options: argparse.Namespace) -> None:
    lines = [line for path in options.timings for line in read_lines(path)]
    table = json.loads(options.table.read_text())
    column = lines[0]["device"]["architecture"]
    costs = {name: row.get(column, row["sm_90"]) for name, row in table.items()}
    model = Model(options.program, lines, costs)
    model.report(costs)

    before = model.log_estimates(costs)
    names = [
        name
        for name in costs
        if re.match(options.quantities, name)
        and not table[name]["meaning"].endswith("not fitted")
        and (model.log_estimates(costs | {name: 1.1 * costs[name]}) != before).any()
    ]
    if not names:
        sys.exit("no such quantity bears on these timings")

    def moved(logarithms: np.ndarray) -> dict[str, float]:
        factors = zip(names, np.exp(logarithms), strict=True)
        return costs | {name: costs[name] * factor for name, factor in factors}

    # The logarithms keep each quantity positive, and one that the timings hardly bear on stays put.
    result = least_squares(
        lambda x: np.concatenate([model.residuals(moved(x - 1)), 0.03 * (x - 1)]),
        np.ones(len(names)),
        loss="soft_l1",
        f_scale=0.05,
        diff_step=1e-3,
        ftol=1e-3,
        max_nfev=options.rounds,
    )
    fitted = {name: float(f"{value:.3g}") for name, value in moved(result.x - 1).items()}
    model.report(fitted)
    for name in names:
        table[name][column] = fitted[name]
    rows = (f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in table.items())
    options.table.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--program", default=str(ROOT / "build/release/warploom_costs"))
    commands = parser.add_subparsers(required=True)

    timing = commands.add_parser("time", help="print the times of plans on the default device")
    timing.add_argument("--dtype", default="bf16,f32,f64,c64,c128")
    timing.add_argument("--seed", default="1", help="of the shapes, as in `warploom bench gemm`")
    timing.add_argument("--count", default="16", help="of the shapes in each group")
    timing.add_argument("--group", help="only these groups of shapes")
    timing.add_argument("--candidates", default="24", help="plans to time for each shape")
    timing.add_argument("--only", default="", help="text that their names must contain")
    timing.add_argument("--seconds", default="0.002", help="for each plan")
    timing.add_argument("--compile-only", action="store_true", help="only fill the kernel cache")
    timing.set_defaults(run=time_plans)

    fitting = commands.add_parser("fit", help="fit the column of the timings' architecture")
    fitting.add_argument("timings", nargs="+", type=Path)
    fitting.add_argument("--table", type=Path, default=ROOT / "src/tuning/costs.json")
    fitting.add_argument("--quantities", default="", help="a pattern for those that may change")
    fitting.add_argument("--rounds", type=int, default=30)
    fitting.set_defaults(run=fit_costs)

    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
