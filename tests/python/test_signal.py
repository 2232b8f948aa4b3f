"""warploom.signal beside scipy.signal, and conv2d beside its definition."""

import numpy as np
import pytest
import scipy.signal
import warploom as wl
from test_ndimage import image, pick, some_shape


def on_host(x):
    return np.asarray(x.to_device("cpu"))


def assert_near(got, wanted, roundings=50):
    tolerance = 0
    if wanted.dtype.kind in "fc":
        tolerance = roundings * np.finfo(wanted.dtype).eps * np.abs(wanted).max(initial=1)
    np.testing.assert_allclose(on_host(got), wanted, 0, tolerance, strict=True)


def check_convolution(seed, device=None):
    rng = np.random.default_rng(seed)
    dtype = pick(rng, ["bool", "uint8", "int16", "int32", "int64", "f4", "f8", "c8", "c16"])
    shape, mode = some_shape(rng)[:3], pick(rng, ["full", "same", "valid"])
    other = [int(rng.integers(1, n + (1 if mode == "valid" else 4))) for n in shape]
    if rng.random() < 0.2:  # long enough for blocks
        shape, other = pick(rng, [((9001,), [70]), ((9001, 2), [5, 1]), ((1, 9001), [1, 2])])
    x, y = pick(rng, [list, reversed])([image(rng, shape, dtype), image(rng, other, dtype)])
    name = pick(rng, ["convolve", "correlate"])
    wanted = (
        scipy.signal.convolve(
            x, y if name == "convolve" else np.flip(y).conj().astype(dtype), mode, "direct"
        )
        if dtype != "bool"
        else getattr(scipy.signal, name)(1 * x, 1 * y, mode) > 0
    )
    for method in ("direct", "fft"):
        got = getattr(wl.signal, name)(wl.asarray(x, device=device), y, mode, method)
        assert_near(got, wanted, 200)


def test_convolutions():
    for seed in range(60):
        check_convolution(seed)


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_a_large_image_goes_in_slabs(mode):
    rng = np.random.default_rng(1)
    x, y = image(rng, (700, 1200), "f4"), image(rng, (24, 9), "f4")
    assert_near(wl.signal.convolve(x, y, mode, "fft"), scipy.signal.fftconvolve(x, y, mode))


@pytest.mark.parametrize(
    ("shape", "other", "dtype"),
    [
        ((730, 730), (250, 9), "f8"),  # one slab
        ((90, 95, 100), (5, 6, 7), "c8"),
        ((1, 700, 600), (2, 24, 9), "f4"),
        ((700, 2, 600), (24, 1, 9), "f4"),
    ],
)
def test_slabs_of_other_kinds(shape, other, dtype):
    rng = np.random.default_rng(2)
    x, y = image(rng, shape, dtype), image(rng, other, dtype)
    assert_near(wl.signal.convolve(x, y, "full", "fft"), scipy.signal.fftconvolve(x, y))


@pytest.mark.parametrize("dtype", ["f4", "f8", "c8", "c16", "int64"])
def test_direct_sums_of_every_count_of_taps(dtype):
    rng = np.random.default_rng(3)
    x = image(rng, (45, 150), dtype)
    if dtype == "int64":
        x = rng.integers(-(2**63), 2**63, x.shape)
    for count in range(1, 92):
        for taps in (x[:1, :count], x[:count, :1].real, x[:2, : count // 3 + 1]):
            wanted = scipy.signal.convolve2d(x, taps, "same")
            assert_near(wl.signal.convolve(x, taps, "same", "direct"), wanted, 200)


def test_slabs_are_replayed():
    x, y, results = wl.zeros((700, 1200), dtype=wl.float32), wl.ones((24, 9), dtype=wl.float32), []
    loop = wl.record(lambda: results.append(wl.signal.convolve(x, y, "valid", "fft")))
    x += 1
    loop.run()
    assert_near(results[0], np.full((677, 1192), 216, np.float32))


def test_integers_too_large_for_a_transform_stay_exact():
    x = np.random.default_rng(0).integers(-(2**40), 2**40, 3000)
    assert_near(wl.signal.convolve(x, x[:900], method="fft"), np.convolve(x, x[:900]))


def check_recursion(seed, device=None):
    rng = np.random.default_rng(seed)
    dtype = pick(rng, ["f4", "f8", "f8", "c8", "c16"])
    shape = [int(pick(rng, [1, 3, 20])) for _ in range(rng.integers(1, 4))]
    axis = int(rng.integers(len(shape)))
    shape[axis] = pick(rng, [1, 5, 300, 5001])
    x = image(rng, shape, dtype)

    def denominator(order):
        a = np.concatenate(([1], image(rng, (order,), dtype)))
        a[1:] *= 0.9 / max(np.abs(a[1:]).sum(), 1)
        return a.astype(dtype)

    if rng.random() < 0.5:
        sections = pick(rng, [1, 3, 10])
        rows = [[*(0.5 * denominator(2)), *denominator(2)] for _ in range(sections)]
        name, coefficients, states = "sosfilt", [np.array(rows, dtype)], [sections, *shape]
        states[axis + 1] = 2
    else:
        b, a = (
            image(rng, (pick(rng, [1, 2, 5, 40]),), dtype),
            2 * denominator(pick(rng, [0, 1, 2, 6, 40])),
        )
        name, coefficients, states = "lfilter", [b, a], list(shape)
        states[axis] = max(b.size, a.size) - 1
    ours, theirs = getattr(wl.signal, name), getattr(scipy.signal, name)
    given = wl.asarray(x, device=device)
    if rng.random() < 0.5 or 0 in states:
        assert_near(ours(*coefficients, given, axis), theirs(*coefficients, x, axis))
        return
    zi = image(rng, states, dtype)
    for got, wanted in zip(
        ours(*coefficients, given, axis, zi), theirs(*coefficients, x, axis, zi), strict=True
    ):
        assert_near(got, wanted)


def test_recursions():
    for seed in range(80):
        check_recursion(seed)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_every_order_of_a_line_that_is_cut(dtype):
    rng = np.random.default_rng(5)
    for order in range(1, 18):
        b, a = (v.astype(dtype) for v in (rng.random(order + 1), 0.8 ** np.arange(order + 1) / 2))
        for x in (image(rng, (9001,), dtype), image(rng, (21, 50), dtype)):
            assert_near(wl.signal.lfilter(b, a, wl.asarray(x)), scipy.signal.lfilter(b, a, x))


HARD_FILTERS = [
    scipy.signal.butter(8, 0.02),
    scipy.signal.butter(2, 1e-3),
    scipy.signal.ellip(6, 0.5, 60, 0.05),
    ([1.0], [1.0, -1.0]),
    ([1.0], [1.0, -2.0, 1.0]),
    ([1.0], [1.0, -2 * np.cos(0.01), 1.0]),
    ([1.0], [1.0, -1.001]),
]


def check_accuracy(b, a, device=None):
    x = np.random.default_rng(3).standard_normal(100_000)
    exact = scipy.signal.lfilter(*(np.asarray(v, np.longdouble) for v in (b, a, x)))
    got = on_host(wl.signal.lfilter(b, a, wl.asarray(x, device=device)))
    assert np.abs(got - exact).max() <= 4 * np.abs(scipy.signal.lfilter(b, a, x) - exact).max()


@pytest.mark.parametrize(("b", "a"), HARD_FILTERS)
def test_cutting_a_line_costs_no_accuracy(b, a):
    check_accuracy(b, a)


def test_nan_reaches_all_that_follows_it():
    x = np.ones(20000)
    x[7000] = np.nan
    assert np.array_equal(np.isnan(wl.signal.lfilter([1.0], [1, 0.1], x)), np.arange(20000) >= 7000)


def check_conv2d(seed, device=None):
    rng = np.random.default_rng(seed)
    dtype = pick(rng, ["int8", "int32", "f2", "f4", "f4", "f8", "c8", "c16"])
    taps, stride, dilation = (rng.integers(1, 4, 2) for _ in range(3))
    padding, reach = rng.integers(0, 3, 2), (taps - 1) * dilation + 1
    channels, filters, images = (
        int(pick(rng, choices)) for choices in ([1, 3, 32, 64], [1, 5, 70], [1, 3])
    )
    sides = np.maximum(reach - 2 * padding + [pick(rng, [0, 7, 30]) for _ in range(2)], 1)
    x, w = (
        image(rng, (images, channels, *sides), dtype),
        image(rng, (filters, channels, *taps), dtype),
    )
    padded = np.pad(x, [(0, 0), (0, 0), *zip(padding, padding, strict=True)])
    patches = np.lib.stride_tricks.sliding_window_view(padded, reach, (2, 3))
    patches = patches[:, :, :: stride[0], :: stride[1], :: dilation[0], :: dilation[1]]
    wide = np.result_type(dtype, "f8") if x.dtype.kind in "fc" else dtype
    wanted = np.moveaxis(
        np.tensordot(patches.astype(wide), w, ([1, 4, 5], [1, 2, 3])), -1, 1
    ).astype(dtype)
    got = wl.conv2d(wl.asarray(x, device=device), w, stride, padding, dilation)
    if rng.random() < 0.5:
        bias = image(rng, (filters, 1, 1), dtype)
        got, wanted = got + wl.asarray(bias, device=device), wanted + bias
    assert_near(got, wanted, 2 if dtype == "f2" else 20)


def test_conv2d():
    for seed in range(40):
        check_conv2d(seed)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("same rank", lambda x: wl.signal.convolve(x, x[0])),
        ("not be empty", lambda x: wl.signal.correlate(x, x[:0])),
        ("at least as large", lambda x: wl.signal.convolve(x, x.T, "valid")),
        ("mode", lambda x: wl.signal.convolve(x, x, "circular")),
        (r"a\[0\] is 0", lambda x: wl.signal.lfilter([1], [0, 1], x)),
        ("zi has shape", lambda x: wl.signal.lfilter([1], [1, 1], x, zi=x)),
        ("row of 6", lambda x: wl.signal.sosfilt(x.T, x)),
        ("not 1", lambda x: wl.signal.sosfilt(2 * x, x)),
        ("must be", lambda x: wl.conv2d(x, x)),
        ("stride", lambda x: wl.conv2d(x[None], x[None, None], stride=0)),
        ("larger than", lambda x: wl.conv2d(x[None], x[None, None], dilation=2)),
    ],
)
def test_bad_arguments(text, call):
    with pytest.raises(ValueError, match=text):
        call(np.ones((2, 6)))
