"""The examples run, and the calls in docs/porting.md do what it says."""

import doctest
import operator
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import warploom as wl
from scipy import linalg, ndimage, signal, sparse, special, stats

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "examples").glob("*.py"))
PORTING = (ROOT / "docs/porting.md").read_text()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_example(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(example))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_example_on_a_gpu(example, cuda, tmp_path, monkeypatch):
    monkeypatch.setenv("WARPLOOM_DEVICE", cuda.name)
    monkeypatch.setenv("PYTHONPATH", str(Path(wl.__path__[0]).absolute().parent))
    subprocess.run([sys.executable, example], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "page",
    [p for p in sorted((ROOT / "docs").glob("*.md")) if ">>>" in p.read_text()],
    ids=lambda path: path.stem,
)
def test_sessions_in_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert not doctest.testfile(str(page), False, optionflags=doctest.NORMALIZE_WHITESPACE).failed


def rows():
    """The library, its cell, and our calls, from each table whose second column is ours."""
    for library, table in re.findall(r"\| (\S+) \| Warploom \|\n.*\n((?:\|.*\n)+)", PORTING):
        for theirs, ours in re.findall(r"\| (.*) \| (.*) \|", table):
            calls = [code for code in re.findall("`(.*?)`", ours) if re.search(r"[\[@(]", code)]
            yield pytest.param(library, theirs.strip("`"), calls, id=theirs)


def outcome(code, space):
    """The value of an expression, or else x after a statement."""
    a = np.eye(4) * 5 + 1 / (1 + np.add.outer(range(4), range(4)))
    values = {"a": a, "x": [3.0, 0.5, 2, 1], "y": [0.1, 0.4, 0.5, 0.9], "k": [0, 3, 1, 1]}
    names = {name: space.asarray(value) for name, value in values.items()}
    names |= {m.__name__[6:]: m for m in (linalg, ndimage, signal, sparse, special, stats)}
    names |= {"np": np, "wl": wl, "rng": wl.random.default_rng(0), "d": wl.stats.StudentsT(7)}
    names["s"] = (sparse.csr_array if space is np else wl.sparse.Matrix.from_dense)(a)
    exec(code if "] = " in code else f"result = {code}", names)  # noqa: S102
    return names["x"] if names.get("result") is None else names["result"]


@pytest.mark.parametrize(("library", "theirs", "calls"), list(rows()))
def test_row_of_the_porting_guide(library, theirs, calls):
    results = [outcome(code, wl) for code in calls]
    assert results
    if library in ("NumPy", "SciPy"):
        np.testing.assert_allclose(results[0], outcome(theirs, np), 1e-9, 1e-12)


def test_what_the_porting_guide_calls_missing_is():
    lists = re.findall(r"^Missing: (.*?)\n(?:\n|\Z)", PORTING, re.DOTALL | re.MULTILINE)
    assert len(lists) == 3
    for name in re.findall("`(.*?)`", "".join(lists)):
        with pytest.raises(AttributeError):
            operator.attrgetter(name)(wl)


def test_differences_in_the_porting_guide():
    x = wl.ones(2, wl.float32)
    assert (x * np.float64(2)).dtype is wl.float32
    assert wl.diagonal(wl.ones((2, 3, 3))).shape == (2, 3) != wl.ones((2, 3, 3)).diagonal().shape


def test_every_option_has_an_initialiser():
    """-Wextra warns of any other field that a designated initialiser leaves out."""
    headers = "".join(path.read_text() for path in (ROOT / "include/warploom").glob("*.hpp"))
    structs = re.findall(
        r"^struct \w*(?:Options|Slice) \{\n(.*?)^\};", headers, re.DOTALL | re.MULTILINE
    )
    assert len(structs) > 40
    bare = re.findall(r"^  \w[^=/\n]* \w+;.*", "".join(structs), re.MULTILINE)
    assert not bare
