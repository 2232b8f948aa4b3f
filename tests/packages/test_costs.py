"""The script that fits the cost model works on the timings that the project keeps."""

import gzip
import json
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_a_spoiled_quantity_is_fitted_back(run, build_dir, tmp_path):
    with gzip.open(ROOT / "tools/costs/sm_90.jsonl.gz", "rt") as file:
        with_wgmma = [line for line in file if re.search(r'"device"|"wgmma', line)]
    (tmp_path / "timings.jsonl").write_text("".join(with_wgmma))
    shipped = json.loads((ROOT / "src/tuning/costs.json").read_text())
    name = "wgmma.tensor_factor"
    spoiled = shipped | {name: shipped[name] | {"sm_90": 2 * shipped[name]["sm_90"]}}
    (tmp_path / "costs.json").write_text(json.dumps(spoiled))

    script = (
        sys.executable,
        ROOT / "tools/costs/fit.py",
        "--program",
        build_dir / "warploom_costs",
    )
    table = ("--table", tmp_path / "costs.json")
    run(*script, "fit", tmp_path / "timings.jsonl", *table, "--quantities", name)

    fitted = json.loads((tmp_path / "costs.json").read_text())
    assert fitted.pop(name)["sm_90"] == pytest.approx(shipped.pop(name)["sm_90"], rel=0.02)
    assert fitted == shipped
