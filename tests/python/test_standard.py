"""The namespace against array-api-strict, the standard's minimal implementation over NumPy."""

import inspect
import operator

import array_api_strict as strict
import numpy as np
import pytest
import warploom as wl
from hypothesis import given, reject
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

strict.set_array_api_strict_flags(api_version=wl.__array_api_version__)
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

DTYPES = list(strict.__array_namespace_info__().dtypes())
LATER_THAN_OUR_VERSION = {"broadcast_shapes", "isin"}
FUNCTIONS = {
    name: function
    for name, function in inspect.getmembers(strict, inspect.isfunction)
    if name in strict.__all__
    and "array_api_strict" not in name
    and name not in LATER_THAN_OUR_VERSION
}
ELEMENTWISE = [n for n, f in FUNCTIONS.items() if f.__module__.endswith("_elementwise_functions")]


def arity(name):
    return len(inspect.signature(FUNCTIONS[name]).parameters)


def random_array(rng, shape, dtype):
    """Moderate values, among them the standard's special cases."""
    kind = np.dtype(dtype).kind
    if kind in "biu":
        return rng.integers(-9 if kind == "i" else 0, 2 if kind == "b" else 10, shape).astype(dtype)
    if kind == "c":
        return np.asarray(rng.normal(size=shape) + 1j * rng.normal(size=shape)).astype(dtype)
    special = rng.choice([0.0, -0.0, 1, -1, 0.5, 2.5, np.inf, -np.inf, np.nan], shape)
    return np.where(rng.random(shape) < 0.2, special, 3 * rng.normal(size=shape)).astype(dtype)


def arrays(dtypes=DTYPES, **shape):
    seeds = st.integers(0, 1000).map(np.random.default_rng)
    shapes = npst.array_shapes(
        **{"min_dims": 0, "max_dims": 4, "min_side": 0, "max_side": 4} | shape
    )
    return st.builds(random_array, seeds, shapes, st.sampled_from(dtypes))


def assert_same(ours, theirs):
    if isinstance(theirs, (tuple, list)):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
        return
    assert isinstance(ours, wl.Array)
    expected = np.from_dlpack(theirs)
    if expected.dtype.kind in "fc":
        tolerance = 64 * np.finfo(expected.dtype).eps
        np.testing.assert_allclose(np.asarray(ours), expected, tolerance, tolerance, strict=True)
    else:
        np.testing.assert_array_equal(np.asarray(ours), expected, strict=True)


def compare(action, *inputs):
    """Runs action(namespace, *arrays) in both, and returns False if the standard leaves it open."""
    try:
        expected = action(strict, *(strict.asarray(x, copy=True) for x in inputs))
    except (TypeError, ValueError, IndexError):
        return False
    assert_same(action(wl, *map(wl.asarray, inputs)), expected)
    return True


@pytest.mark.parametrize("name", FUNCTIONS)
def test_function_has_the_standard_parameters_and_a_docstring(name):
    assert getattr(wl, name).__doc__
    ours = inspect.signature(getattr(wl, name)).parameters
    for parameter in inspect.signature(FUNCTIONS[name]).parameters.values():
        if parameter.kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            assert ours[parameter.name].kind != parameter.POSITIONAL_ONLY


@pytest.mark.parametrize("name", [name for name in ELEMENTWISE if arity(name) == 1])
def test_unary_function_in_every_dtype(name):
    rng = np.random.default_rng(1)
    inputs = [random_array(rng, (7, 30), dtype) for dtype in DTYPES]
    assert sum(compare(lambda xp, x: getattr(xp, name)(x), x) for x in inputs)


@pytest.mark.parametrize("name", [name for name in ELEMENTWISE if arity(name) == 2])
def test_binary_function_in_every_pair_of_dtypes(name):
    rng = np.random.default_rng(2)
    compared = 0
    for left in DTYPES:
        for right in DTYPES:
            x, y = random_array(rng, (12, 1), left), random_array(rng, 15, right)
            if y.dtype.kind == "i" and (name == "pow" or "shift" in name):
                y = np.abs(y)
            # The standard allows several answers for inf // y and for a complex x / -0.0.
            if name == "floor_divide":
                x = np.nan_to_num(x, posinf=1, neginf=-1)
            if name == "divide" and x.dtype.kind == "c":
                y[y == 0] = 1
            compared += compare(lambda xp, x, y: getattr(xp, name)(x, y), x, y)
    assert compared


OPERATORS = "add sub mul truediv floordiv mod pow and or xor lshift rshift lt le gt ge eq ne"


@pytest.mark.parametrize("name", OPERATORS.split())
@given(x=arrays(), number=st.sampled_from([True, 2, 3, 0.75, 1.5j]), form=st.integers(0, 3))
def test_operator(name, x, number, form):
    if name in ("lt", "le", "gt", "ge") and isinstance(number, complex):
        number = number.imag  # complex numbers have no order
    plain = getattr(operator, f"__{name}__")
    in_place = getattr(operator, f"__i{name}__", plain)
    actions = [
        lambda xp, x: plain(x, xp.flip(x)),
        lambda xp, x: plain(x, number),
        lambda xp, x: plain(number, x),
        lambda xp, x: (in_place(x, number), x),
    ]
    if not compare(actions[form], np.array(np.abs(x) if x.dtype.kind == "i" else x)):
        reject()


@pytest.mark.parametrize(
    "name",
    [
        "sum",
        "prod",
        "min",
        "max",
        "mean",
        "var",
        "std",
        "any",
        "all",
        "count_nonzero",
        "argmin",
        "argmax",
    ],
)
@given(x=arrays(), keepdims=st.booleans(), data=st.data())
def test_reduction(name, x, keepdims, data):
    axis = data.draw(
        st.sampled_from([None, *range(-x.ndim, x.ndim)]) | npst.valid_tuple_axes(x.ndim)
    )
    if not compare(lambda xp, x: getattr(xp, name)(x, axis=axis, keepdims=keepdims), x):
        reject()


# Each takes the namespace, an array, one of its axes and a small integer.
ACTIONS = {
    "argsort": lambda xp, x, axis, k: xp.argsort(x, axis=axis, descending=k > 0),
    "astype": lambda xp, x, axis, k: xp.astype(x, xp.complex128 if k % 2 else xp.bool),
    "broadcast": lambda xp, x, axis, k: xp.broadcast_arrays(x, xp.broadcast_to(x, (2, *x.shape))),
    "clip": lambda xp, x, axis, k: (xp.clip(x, 1, 4), xp.clip(x, max=abs(k)), xp.clip(x)),
    "concat": lambda xp, x, axis, k: xp.concat([x, x], axis=axis if k else None),
    "cumulative_prod": lambda xp, x, axis, k: xp.cumulative_prod(x, axis=axis),
    "cumulative_sum": lambda xp, x, axis, k: xp.cumulative_sum(x, axis=axis, include_initial=k > 0),
    "diff": lambda xp, x, axis, k: xp.diff(x, axis=axis, n=abs(k) + 1, prepend=x),
    "expand_dims": lambda xp, x, axis, k: xp.squeeze(xp.expand_dims(x, axis=axis), axis=axis),
    "flip": lambda xp, x, axis, k: xp.flip(x, axis=axis),
    "like": lambda xp, x, axis, k: (xp.zeros_like(x), xp.ones_like(x), xp.full_like(x, abs(k))),
    "matmul": lambda xp, x, axis, k: x @ x.mT,
    "meshgrid": lambda xp, x, axis, k: xp.meshgrid(xp.reshape(x, (-1,)), xp.ones(2, dtype=x.dtype)),
    "moveaxis": lambda xp, x, axis, k: xp.moveaxis(x, axis, 0),
    "nonzero": lambda xp, x, axis, k: xp.nonzero(x),
    "permute_dims": lambda xp, x, axis, k: xp.permute_dims(x, tuple(reversed(range(x.ndim)))),
    "repeat": lambda xp, x, axis, k: xp.repeat(x, abs(k), axis=axis if k else None),
    "repeat_each": lambda xp, x, axis, k: xp.repeat(x, xp.arange(x.shape[axis]), axis=axis),
    "reshape": lambda xp, x, axis, k: xp.reshape(x, (1, x.size), copy=k > 0 or None),
    "roll": lambda xp, x, axis, k: xp.roll(x, k, axis=axis if k % 2 else None),
    "searchsorted": lambda xp, x, axis, k: xp.searchsorted(
        xp.sort(xp.reshape(x, (-1,))), x, side="left" if k > 0 else "right"
    ),
    "sort": lambda xp, x, axis, k: xp.sort(x, axis=axis, descending=k > 0),
    "stack": lambda xp, x, axis, k: xp.stack([x, x], axis=axis),
    "take": lambda xp, x, axis, k: xp.take(x, -xp.arange(x.shape[axis]), axis=axis),
    "take_along_axis": lambda xp, x, axis, k: xp.take_along_axis(
        x, xp.argsort(x, axis=axis), axis=axis
    ),
    "tensordot": lambda xp, x, axis, k: xp.tensordot(x, x, axes=((axis,), (axis,)) if k else 0),
    "tile": lambda xp, x, axis, k: xp.tile(x, (abs(k), 2)),
    "triangles": lambda xp, x, axis, k: (xp.tril(x, k=k), xp.triu(x, k=k)),
    "unique_all": lambda xp, x, axis, k: tuple(xp.unique_all(x)),
    "unstack": lambda xp, x, axis, k: xp.unstack(x, axis=axis),
    "vecdot": lambda xp, x, axis, k: xp.vecdot(x, x, axis=axis % x.ndim - x.ndim),
    "where": lambda xp, x, axis, k: xp.where(
        x == xp.flip(x), x, k > 0 if x.dtype == xp.bool else 1
    ),
}


@pytest.mark.parametrize("name", ACTIONS)
@given(x=arrays(min_dims=1), axis=st.integers(-4, 3), k=st.integers(-2, 2))
def test_function_of_an_array(name, x, axis, k):
    axis = axis % x.ndim - (x.ndim if axis < 0 else 0)
    x = np.nan_to_num(x, nan=1.5, posinf=7, neginf=-7)  # the standard does not order NaN
    if not compare(lambda xp, x: ACTIONS[name](xp, x, axis, k), x):
        reject()


@given(start=st.integers(-5, 5), stop=st.integers(-9, 9), step=st.sampled_from([1, -2, 0.5]))
def test_creation(start, stop, step):
    count = abs(stop)
    assert compare(
        lambda xp: (
            xp.arange(start, stop, step),
            xp.arange(stop),
            xp.linspace(start, stop * 1j if step == 1 else stop, count, endpoint=start > 0),
            xp.eye(count, abs(start), k=start // 2),
            xp.eye(count, dtype=xp.bool),
            xp.full((count, 2), step),
            xp.full((), start > 0),
            xp.zeros(count),
            xp.ones((1, count), dtype=xp.uint8),
            xp.asarray([[start, step]]),
        )
    )


@pytest.mark.parametrize("name", DTYPES)
def test_dtype_functions(name):
    ours, theirs = getattr(wl, name), getattr(strict, name)
    for kind in (
        "bool",
        "signed integer",
        "unsigned integer",
        "integral",
        "real floating",
        "numeric",
    ):
        assert wl.isdtype(ours, kind) == strict.isdtype(theirs, kind)
    if "int" in name:
        assert (wl.iinfo(ours).min, wl.iinfo(ours).max) == (np.iinfo(name).min, np.iinfo(name).max)
    elif name != "bool":
        for field in ("bits", "eps", "max", "min", "smallest_normal"):
            assert getattr(wl.finfo(ours), field) == getattr(strict.finfo(theirs), field)
    for other in [*DTYPES, True, 1, 1.0, 1j]:
        is_dtype = isinstance(other, str)
        try:
            expected = strict.result_type(theirs, getattr(strict, other) if is_dtype else other)
        except TypeError:
            continue
        found = wl.result_type(ours, getattr(wl, other) if is_dtype else other)
        assert getattr(strict, found.name) == expected
        if is_dtype:
            assert wl.can_cast(ours, getattr(wl, other)) == (found.name == other)


def test_namespace():
    x = wl.ones(2)
    assert x.__array_namespace__() is wl
    with pytest.raises(ValueError, match="1999"):
        x.__array_namespace__(api_version="1999.12")
    info = wl.__array_namespace_info__()
    assert sorted(info.dtypes()) == sorted(DTYPES)
    assert info.default_dtypes()["real floating"] is x.dtype
    assert info.default_device() == x.device


@pytest.mark.parametrize("k", [2**63 - 1, 2**63, -(2**63), -(2**99)])
def test_eye_takes_any_diagonal(k):
    assert wl.eye(2, k=k).tolist() == [[0, 0], [0, 0]]
