"""Data on its way in and out, printing, and errors."""

import array
import copy
import doctest
import pickle
from pathlib import Path

import numpy as np
import pytest
import warploom as wl
from hypothesis import given
from hypothesis.extra import numpy as npst

DTYPES = [dtype.name for dtype in wl.DType if hasattr(np, dtype.name)]


@pytest.mark.parametrize("dtype", DTYPES)
def test_round_trip(device, dtype):
    values = (np.arange(24).reshape(2, 3, 4) % 7).astype(dtype)
    for source in (
        values,
        values.T,
        values[::-1, :, ::2],
        values.astype(values.dtype.newbyteorder()),
        values[0, 0, 1],
        values[:0],
    ):
        x = wl.asarray(source, device=device.name)
        assert (x.device, x.dtype.name, x.shape) == (device, dtype, source.shape)
        np.testing.assert_array_equal(np.asarray(x), source.astype(dtype), strict=True)


def test_asarray_copies_unless_told_otherwise():
    source = np.ones(3)
    copied, pending, shared = wl.asarray(source), wl.exp(source * 0), wl.asarray(source, copy=False)
    source[0] = 5
    assert (copied.tolist(), pending.tolist(), shared.tolist()) == ([1] * 3, [1] * 3, [5, 1, 1])
    assert wl.asarray(copied) is copied
    wl.asarray(copied, copy=True)[0] = 9
    np.asarray(copied)[1] = 9
    assert copied.tolist() == [1, 1, 1]
    for impossible in ([1.0], np.broadcast_to(source, (2, 3))):
        with pytest.raises(ValueError, match="copy"):
            wl.asarray(impossible, copy=False)
    with pytest.raises(ValueError, match="needs a copy"):
        wl.asarray(source, dtype=wl.float32, copy=False)


def test_other_sources():
    assert wl.asarray(array.array("h", [1, 2])).dtype is wl.int16
    assert wl.asarray([wl.ones(2), [2, 3]]).tolist() == [[1, 1], [2, 3]]
    assert wl.asarray([257, 259], dtype="bfloat16").tolist() == [256, 260]
    assert wl.asarray(range(2), dtype=np.float32).dtype is wl.float32
    assert wl.asarray(2**64 - 1).item() == 2**64 - 1


def test_operands_of_other_libraries_join_ours(device):
    x = wl.asarray([1.0, 2.0], device=device)
    for result in (x + np.ones(2), np.ones(2) + x, wl.add([1.0, 1.0], x)):
        assert (type(result), result.device, result.tolist()) == (wl.Array, device, [2, 3])


def test_numbers_take_the_dtype_of_the_array():
    x = wl.ones(2, dtype=wl.float32)
    assert {(x * n).dtype for n in (2, 2.0, np.float64(2), np.int64(2), 10**30)} == {wl.float32}
    assert wl.sqrt(4.0).item() == 2
    with pytest.raises(OverflowError):
        wl.arange(2) + 10**30


def test_device_without_f64_defaults_to_f32(without_f64):
    assert wl.asarray([0.5], device=without_f64).dtype is wl.float32
    assert wl.ones(1, device=without_f64).dtype is wl.float32
    assert wl.astype(wl.ones(1), wl.float32, device=without_f64).tolist() == [1]
    with pytest.raises(TypeError, match="no f64"):
        wl.asarray(np.ones(1), device=without_f64)


@given(
    npst.arrays(
        npst.scalar_dtypes().filter(lambda t: t.name in DTYPES),
        npst.array_shapes(min_dims=0, min_side=0),
    )
)
def test_prints_as_numpy_does(values):
    assert str(wl.asarray(values)) == str(values)


def test_repr_and_large_arrays():
    assert (
        repr(wl.eye(2, dtype=wl.int8))
        == "Array([[1, 0],\n       [0, 1]], dtype=int8, device='cpu')"
    )
    values = np.arange(3e6).reshape(1000, 3, 1000) / 7
    assert str(wl.asarray(values)) == str(values)
    assert f"{wl.asarray(2 / 3):.2f}" == "0.67"


@pytest.mark.parametrize("dtype", [wl.bfloat16, wl.complex128])
def test_pickle_and_copy(device, dtype):
    x = wl.asarray([[1.5, -2]], dtype=dtype, device=device)
    for y in (pickle.loads(pickle.dumps(x)), copy.deepcopy(x)):
        assert (y.dtype, y.device, y.tolist()) == (dtype, device, [[1.5, -2]])


def add_in_place(x, y):
    x += y


@pytest.mark.parametrize(
    ("error", "text", "action"),
    [
        (ValueError, "inner dimensions", lambda: wl.ones((3, 4)) @ wl.ones((5, 2))),
        (ValueError, "unknown", lambda: wl.Device("gpu")),
        (ValueError, "truth value", lambda: bool(wl.ones(2))),
        (ValueError, "needs a copy", lambda: wl.reshape(wl.ones((2, 3)).T, (6,), copy=False)),
        (TypeError, "bitwise_and", lambda: wl.ones(2) & 1),
        (TypeError, "in place", lambda: add_in_place(wl.arange(2), 0.5)),
        (TypeError, "cannot hold", lambda: wl.asarray(["a"])),
        (TypeError, "unsupported operand", lambda: wl.ones(2) + None),
        (TypeError, "", wl.Array),
        (IndexError, "7", lambda: wl.ones(2)[7]),
        (OSError, "missing.npy", lambda: wl.load(Path("missing.npy"))),
        (MemoryError, "out of memory", lambda: wl.eval(wl.empty(2**50))),
        (RuntimeError, "not available", lambda: wl.ones(1, device="cuda:99")),
    ],
)
def test_errors_are_pythons(error, text, action):
    with pytest.raises(error, match=text or None):
        action()


def test_mixing_devices_is_an_error(compiling_device):
    with pytest.raises(ValueError, match="different devices"):
        wl.ones(2) + wl.ones(2, device=compiling_device)


def test_examples_in_the_documentation():
    root = Path(__file__).parents[2]
    options = {"optionflags": doctest.NORMALIZE_WHITESPACE}
    pages = (str(root / name) for name in ("README.md", "docs/python.md", "docs/sparse.md"))
    for result in (doctest.testmod(wl), *(doctest.testfile(p, False, **options) for p in pages)):
        assert result.attempted
        assert not result.failed
