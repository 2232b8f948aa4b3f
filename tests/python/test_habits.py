"""What a user of NumPy types without thinking gives what NumPy gives."""

import pydoc
import re

import numpy as np
import pytest
import warploom as wl
from python.conftest import import_or_skip

VALUES = {
    "x": np.arange(24.0).reshape(2, 3, 4) % 7 * 1.26 - 2,
    "m": np.arange(12.0).reshape(3, 4) % 5 - 1,
    "v": np.array([3.0, -1, 0, 3]),
    "z": np.array([1 + 2j, -3j, -1, np.inf]),
    "k": np.array([15, 25, 0, 251], np.uint8),
    "odd": np.array([np.nan, 1, np.inf, np.nan, -np.inf, 1]),
}
EXPRESSIONS = """
x.sum(); x.sum(0); x.mean((0, 2), keepdims=True); x.prod(1); x.min(); x.max(-1); x.argmax(); x.argmin(1)
x.std(); x.var(1, ddof=1); np.std(x, 0, ddof=1); np.mean(k, 0, np.float32); (x > 0).any(1); (x > -5).all()
np.sum(k, 0, np.int32); np.count_nonzero(m, 1); x.cumsum(); x.cumsum(1); m.cumprod(0); np.ptp(x, 1)
x.reshape(4, 6); x.reshape((-1, 2)); x.reshape(-1); x.ravel(); x.flatten(); x.copy(); x.astype(int)
x.transpose(); x.transpose(1, 0, 2); x.transpose((2, 0, 1)); np.transpose(v); x.swapaxes(0, -1)
x[:1].squeeze(); x.clip(0, 1); x.clip(min=0); x.round(); x.round(1); np.around(x * 99, -1); k.round(-1)
z.real; z.imag; z.conj(); x.real; x.nbytes; z.itemsize; x.transpose().strides; m.nonzero()[1]
x.take([1, 17]); x.take([2, 0], 1); v.repeat(2); np.repeat(m, 2, 0); np.sort(m, 0); v[:3].argsort()
x.diagonal(); x.trace(1); np.trace(m); np.diag(v); np.diag(k, -2); np.diag(v, 1); np.diag(m, 1)
np.array([v, v]); np.array([1, 2], float); np.array(3, ndmin=2); np.asarray([1], complex); np.identity(2)
np.zeros((2, 3), int); np.ones(2, bool); np.full(2, 1, float); np.eye(2, 3, 1); np.linspace(0, 1)
np.logspace(0, 2, 3); np.arange(0, 3, 1, float); np.zeros_like(v, int); np.triu(m, 1); np.flip(x, 1)
np.dot(v, v); m.dot(v); np.dot(x, m.T); np.dot(v, x.transpose(0, 2, 1)); np.dot(2, v); np.dot(v[0], m)
np.inner(x, m); np.vdot(z[:3], z[:3]); np.outer(m, v); np.kron(m, v); np.kron(v, x); np.cross(v[:3], m.T)
np.concatenate([m, m], 1); np.stack([v, v], 1); np.hstack([v, v]); np.hstack([m, m]); np.vstack([m, v])
np.column_stack([v, m.T]); np.append(m, v); np.append(m, m, 0); np.append(v, 1); np.roll(m, 1, 0)
np.split(m, 2, 1)[1]; np.split(v, [1, 3])[1]; np.array_split(v, 3)[0]; np.atleast_2d(v); np.atleast_1d(1)
np.diff(v, 2); np.diff(m, 1, 0); np.diff(m, prepend=0); np.percentile(x, 30); np.percentile(m, [10, 90], 1)
np.unique(m); np.unique(odd); np.unique(v, return_counts=True)[1]; np.flatnonzero(m); np.argwhere(m)
np.concatenate(np.unique(odd, True, True, True)[1:]); np.searchsorted(np.sort(v), v, "right")
np.isclose(odd, odd); np.isclose(odd, odd, equal_nan=True); np.isclose(odd, np.inf); np.isclose(k, 16, 0, 1)
np.allclose(x, x + 1e-9); np.allclose(x, x + 1e-3); np.allclose(1, 1); np.array_equal(v, v[:2])
np.array_equal(odd, odd); np.array_equal(odd, odd, True); np.nan_to_num(odd); np.nan_to_num(z[:3], nan=1)
np.angle(z); np.angle(v, True); np.deg2rad(k.astype(int)); np.degrees(v); np.rint(x); np.absolute(z)
np.power(v, 2); np.mod(v, 2); np.arctan2(v, 1); np.arcsinh(v); np.invert(k); np.amax(m, 0); divmod(v, 2)[1]
round(x.sum()); x.dtype.itemsize
"""


@pytest.mark.parametrize("text", re.split("; |\n", EXPRESSIONS.strip()))
def test_expression(text):
    expected = eval(text, {"np": np, **VALUES})
    ours = eval(text, {"np": wl, **{name: wl.asarray(x) for name, x in VALUES.items()}})
    assert isinstance(ours, type(expected) if type(expected) in (bool, int, tuple) else wl.Array)
    np.testing.assert_allclose(
        np.asarray(ours), expected, 1e-6 if "32" in text else 1e-13, 1e-14, strict=True
    )


def test_copies_views_and_writes():
    x = wl.array([[3.0, 1.0], [2.0, 0.0]])
    copies = [x.copy(), x.flatten(), wl.array(x), x.astype(float)]
    x.ravel()[0] = x.transpose()[0, 1] = 5
    assert all(copy.sum() == 6 for copy in copies)
    x.sort()
    assert x.tolist() == [[1, 5], [0, 5]]
    z = wl.zeros(2, complex)
    z.fill(1)
    z.imag = [2, 3]
    z.real += 1
    z.real[0] = 7
    assert z.tolist() == [7 + 2j, 2 + 3j]


@pytest.mark.parametrize(
    "name",
    [
        "sum",
        "mean",
        "std",
        "var",
        "max",
        "any",
        "argmax",
        "cumsum",
        "transpose",
        "squeeze",
        "round",
        "real",
        "sort",
        "ravel",
    ],
)
def test_numpys_functions_still_give_numpys_results(name):
    function, values = getattr(np, name), VALUES["m"]
    result = function(wl.asarray(values))
    assert type(result) is type(function(values))
    np.testing.assert_array_equal(result, function(values))


@pytest.mark.parametrize(
    ("space", "name", "advice"),
    [
        (wl, "concatnate", "did you mean concatenate"),
        (wl, "svd", "did you mean warploom.linalg.svd"),
        (wl, "loadtxt", "use load"),
        (wl, "polyfit", "use linalg.lstsq"),
        (wl.random, "randn", "default_rng"),
        (wl.stats, "gamma", "Gamma"),
        (wl.stats.Normal(), "ppf", "use quantile"),
    ],
)
def test_a_missing_name_is_answered_with_the_nearest(space, name, advice):
    with pytest.raises(AttributeError, match=advice):
        getattr(space, name)


@pytest.mark.parametrize("subject", [wl, wl.blas, wl.batch, wl.stats, wl.random, wl.Array])
def test_help_shows_no_annotations(subject):
    text = pydoc.render_doc(subject, renderer=pydoc.plaintext).partition("\nDATA\n")[0]
    assert not re.findall(r".*\(.*(?:SupportsDLPack|ArrayLike|DeviceLike).*", text)


def test_reports_print_readably():
    assert re.fullmatch(r"DeviceCounters\(launches=\d+, .*\)", str(wl.Device.cpu().counters()))
    assert "backend='cpu'" in repr(wl.Device.cpu().info)
    assert repr(wl.stats.Gamma(2.5)) == "Gamma(shape=2.5, scale=1)"
    assert repr(wl.stats.Distribution("gamma", 2, 1)) == "Distribution('gamma', 2, 1)"
    assert f"{wl.batch.Status.singular} {wl.batch.Status.singular:d}" == "singular 3"
    result = wl.batch.solve([[[1.0]], [[0.0]], [[2.0]]], [1.0])
    assert "status=<2 solved, 1 singular>" in repr(result)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wl.Device(0)", r"Device: it takes a name such as 'cpu'.*, not 0"),
        ("wl.Device('cuda', 0)", "such as 'cpu', 'cuda:0'"),
        ("x.device.synchronize(x.device)", "synchronize: it takes no arguments"),
        ("wl.record(lambda: None).run(times=1e3)", r"whole number of times, not \(times=1000.0\)"),
        ("wl.eval([x])", "eval: each argument must be a Warploom array, not list"),
        ("wl.random.normal(-1, 3)", "normal: the seed must be from 0 to"),
        ("wl.stats.Normal().sample(1.5, 3)", "sample: the seed must be an integer, not float"),
        ("wl.blas.gemv(x, x[0], x[1], precision=1)", "precision must be a string"),
        ("wl.blas.rot(x[0], x[1], 1, x[0])", "both be numbers"),
        ("wl.batch.Matrix.banded(x, 0.5, 1)", "lower must be an integer"),
        ("wl.batch.Factorization(x).solve(x[0], out=x)", "out must be an earlier Result"),
        ("wl.load('a.csv', encoding=8)", "encoding must be a string"),
    ],
)
def test_a_wrong_argument_is_named_in_plain_words(text, message):
    with pytest.raises((TypeError, ValueError), match=message) as error:
        eval(text, {"wl": wl, "x": wl.eye(2)})
    assert "incompatible function" not in str(error.value)


@pytest.mark.parametrize("text", ["s + x", "s / x", "s % x", "s > x", "(s > 1) & (x > 1)"])
def test_a_series_keeps_its_labels(text):
    s = import_or_skip("pandas").Series([1.0, 5.0], ["a", "b"])
    assert eval(text, {"s": s, "x": wl.array([2, 3])}).equals(
        eval(text, {"s": s, "x": np.array([2, 3])})
    )
