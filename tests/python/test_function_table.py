"""The functions that are made from the library's table, and the stubs."""

import ast
import inspect
import operator
import pickle
import runpy
import typing
from pathlib import Path

import numpy as np
import pytest
import warploom as wl
from warploom import _core

ROOT = Path(__file__).resolve().parents[2]


def test_stubs_are_up_to_date():
    stubs = runpy.run_path(str(ROOT / "tools/make_stubs.py"))["stubs"]()
    stale = [
        path.name for path, text in stubs.items() if not path.exists() or path.read_text() != text
    ]
    assert not stale, "run: PYTHONPATH=build/release/python python tools/make_stubs.py"
    assert set((ROOT / "python/warploom").rglob("*.pyi")) == set(stubs)


def argument_count(definition):
    arguments = definition.args
    return len(arguments.posonlyargs + arguments.args), arguments.vararg is not None


def test_the_extensions_stub_has_each_function_with_its_arguments():
    text = (ROOT / "python/warploom/_core.pyi").read_text()
    assert "Callable[..." not in text
    stubbed = {
        node.name: argument_count(node)
        for node in ast.parse(text).body
        if isinstance(node, ast.FunctionDef)
    }
    bound = {
        name: argument_count(ast.parse(function.__nb_signature__[0][0] + ": ...").body[0])
        for name, function in vars(_core).items()
        if hasattr(function, "__nb_signature__")
    }
    assert stubbed == bound


def test_every_row_is_a_documented_and_annotated_function():
    for row in _core.function_signatures():
        function = operator.attrgetter(row.name)(wl)
        assert function.__doc__
        assert pickle.loads(pickle.dumps(function)) is function
        if row.name not in ("astype", "diff", "round"):  # these are written by hand
            names = [parameter.name for parameter in row.parameters]
            assert list(inspect.signature(function).parameters) == names
            assert set(typing.get_type_hints(function)) == {*names, "return"}
    assert typing.get_type_hints(wl.nonzero)["return"] == tuple[wl.Array, ...]
    assert typing.get_type_hints(wl.diff)["return"] is wl.Array


def test_arguments_of_other_types_are_converted(device):
    values = np.arange(6).reshape(2, 3)
    x = wl.asarray(values, device=device)
    total = wl.sum(x, axis=np.array([0]), dtype=np.float32, keepdims=np.True_)
    assert (total.dtype, total.tolist()) == (wl.float32, [[3, 5, 7]])
    joined = wl.concat((part for part in (values, x, [[6, 7, 8]])), axis=np.int8(0))
    assert (joined.device, joined.shape) == (device, (5, 3))
    assert wl.zeros(range(2, 4), dtype="int32", device=device.name).shape == (2, 3)
    assert wl.full(1, np.float32(0.5), device=device).tolist() == [0.5]
    assert wl.var([1, 3], correction=np.float32(1)).item() == 2
    assert wl.repeat([1, 2], np.int64(2)).tolist() == [1, 1, 2, 2]
    assert wl.repeat([1, 2], [0, 3]).tolist() == [2, 2, 2]
    assert wl.clip(values, np.int64(1), x[0]).device == device
    assert wl.tensordot(values, values, axes=(np.int64(0), [0])).shape == (3, 3)


@pytest.mark.parametrize(
    ("error", "text", "action"),
    [
        (TypeError, "sum: 'axis' must be an integer or", lambda x: wl.sum(x, axis=0.5)),
        (TypeError, "each item of 'shape' must be an", lambda x: wl.reshape(x, (2, "1"))),
        (TypeError, "'keepdims' must be a boolean", lambda x: wl.sum(x, keepdims="no")),
        (TypeError, "unknown dtype 'f33'", lambda x: wl.sum(x, dtype="f33")),
        (TypeError, "unexpected keyword argument 'axes'", lambda x: wl.sum(x, axes=0)),
        (TypeError, "an array is needed to hold", lambda x: wl.gemm(x, x, [0.0])),
        (ValueError, "'left' or 'right', not 'up'", lambda x: wl.searchsorted(x, x, side="up")),
        (ValueError, "out of range for 'axis'", lambda x: wl.sum(x, axis=2**32)),
        (ValueError, "'axis' does not fit in 64 bits", lambda x: wl.sum(x, axis=2**64)),
    ],
)
def test_a_bad_argument_is_named(error, text, action):
    with pytest.raises(error, match=text):
        action(wl.ones(2))


def test_results_have_their_types_and_old_pickles_open():
    x = wl.asarray([2, 2, 5])
    assert type(wl.nonzero(x)) is tuple
    assert type(wl.meshgrid(x, x)) is list
    found = pickle.loads(pickle.dumps(wl.unique_counts(x)))
    assert (type(found), found.counts.tolist()) == (wl.UniqueCounts, [2, 1])
    assert pickle.loads(b"cwarploom._algorithms\nUniqueCounts\n.") is wl.UniqueCounts
    assert pickle.loads(b"cwarploom._reductions\nmean\n.") is wl.mean
    assert pickle.loads(b"cwarploom._products\nmatmul\n.") is wl.matmul
