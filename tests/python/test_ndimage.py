"""warploom.ndimage beside scipy.ndimage: to rounding, and exactly on integers."""

import numpy as np
import pytest
import scipy.ndimage
import warploom as wl

MODES = ["reflect", "constant", "nearest", "mirror", "wrap"]
SPLINE_MODES = [*MODES, "grid-constant", "grid-wrap", "grid-mirror"]
ORDERED = ["bool", "uint8", "int8", "int16", "uint16", "int32", "uint32", "int64", "f4", "f8"]
NUMBERS = [*ORDERED[1:], "c8", "c16"]


def image(rng, shape, dtype):
    dtype = np.dtype(dtype)
    if dtype.kind in "fc":
        parts = rng.standard_normal((2, *shape))
        return (parts[0] + 1j * parts[1] if dtype.kind == "c" else parts[0]).astype(dtype)
    if dtype.kind == "b":
        return rng.random(shape) < 0.5
    info = np.iinfo(dtype)
    x = rng.integers(max(info.min, -99999), min(info.max, 99999), shape, dtype, endpoint=True)
    x[: shape[0] // 2] = x.flat[0]  # where a sum's last bit decides the integer
    return x


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def some_shape(rng, least=1):
    rank = rng.integers(least, 5)
    return tuple(
        int(rng.integers(1, pick(rng, [4, [700, 70, 20, 9][rank - 1]]))) for _ in range(rank)
    )


def window_case(rng, name):
    """The image and the other arguments of one call."""
    is_ordered = name.startswith("m")
    # SciPy's median of a vector mistakes footprints, outputs and long windows.
    shape = some_shape(rng, 2 if name == "median_filter" else 1)
    x = image(rng, shape, pick(rng, ORDERED if is_ordered else NUMBERS))
    options = {"mode": pick(rng, MODES), "cval": 1 if x.dtype == bool else pick(rng, [0, 3])}
    if x.dtype.kind != "c" and rng.random() < 0.2:
        options["output"] = np.float64
    axis = int(rng.integers(-x.ndim, x.ndim))
    if name == "sobel":
        return x, {**options, "axis": axis}
    axes = sorted(rng.permutation(x.ndim)[: rng.integers(1, min(x.ndim, 3) + 1)].tolist())
    if name.endswith("1d"):
        axes, options["axis"] = [axis], axis
    else:
        options["axes"] = axes
    if name == "gaussian_filter":
        options["sigma"] = [pick(rng, [0, 0.1, 0.7, 2, 5]) for _ in axes]
        return x, {
            **options,
            "order": [pick(rng, [0, 0, 1, 2]) if x.dtype.kind in "fc" else 0 for _ in axes],
        }
    # SciPy's own windows of several axes go wrong once they are over four times the image.
    size = [int(rng.integers(1, min(4 * x.shape[a], [40, 9, 5][len(axes) - 1]) + 1)) for a in axes]
    origin = [int(rng.integers(-(n // 2), (n - 1) // 2 + 1)) for n in size]
    options["origin"] = origin[0] if name.endswith("1d") else origin
    if name.endswith("filter") and (not is_ordered or rng.random() < 0.5):
        return x, {**options, "size": size}
    if is_ordered:
        footprint = rng.random(size) < 0.7
        footprint.flat[0] = True
        return x, {**options, "footprint": footprint}
    weights = image(rng, size, pick(rng, ["f8", "f8", "c16"]) if "output" not in options else "f8")
    return x, {**options, "weights": weights + pick(rng, [0, 1, -1]) * np.flip(weights)}


def spline_case(rng, name):
    # SciPy starts the prefilter of a short axis inexactly in the modes that reflect.
    mode = pick(rng, SPLINE_MODES)
    order, prefilter = int(rng.integers(4)), rng.random() < 0.8
    shape = some_shape(rng, 2 if name == "rotate" else 1)[:3]
    if mode in ("reflect", "grid-mirror") and order > 1:
        shape = tuple(n + 12 for n in shape)
    if name == "rotate":  # else the centre is halfway between samples, and its rounding a toss-up
        shape = tuple(n | 1 for n in shape)
    dtype = pick(
        rng, ["f4", "f8", "c16"] if order > 1 and prefilter and name == "zoom" else NUMBERS
    )
    x = image(rng, shape, dtype)
    options = {"mode": mode, "order": order, "prefilter": prefilter, "cval": pick(rng, [0, 3])}
    if name == "map_coordinates":
        points = rng.uniform(-2, 3, (5, 37, x.ndim)) * x.shape
        points[0] = np.round(points[0] * 2) / 2 if order < 2 else points[0]
        points[1] = rng.uniform(0.3, 0.6, (37, x.ndim)) * x.shape
        return x, {
            **options,
            "coordinates": np.moveaxis(points, -1, 0).astype(pick(rng, ["f4", "f8"])),
        }
    if name == "zoom":
        # SciPy ignores it for a complex image.
        takes_grid = mode not in ("constant", "wrap") and x.dtype.kind != "c"
        options["grid_mode"] = takes_grid and rng.random() < 0.5
        return x, {**options, "zoom": [pick(rng, [0.6, 1, 1.5, 2]) for _ in shape]}
    if name == "rotate":
        options["axes"] = rng.permutation(x.ndim)[:2].tolist()
        angle = pick(rng, [rng.uniform(-400, 400), 90 * int(rng.integers(-4, 5))])
        angle = angle if order < 2 or x.dtype.kind in "fc" else rng.uniform(1, 89)
        return x, {**options, "angle": angle, "reshape": rng.random() < 0.5}
    matrix = rng.standard_normal(pick(rng, [(x.ndim,), (x.ndim, x.ndim), (x.ndim, x.ndim + 1)]))
    options["output_shape"] = tuple(rng.integers(1, 30, x.ndim).tolist())
    return x, {**options, "matrix": matrix, "offset": rng.uniform(-2, 4, x.ndim)}


def assert_as_scipy(name, x, device=None, **options):
    got = np.asarray(
        getattr(wl.ndimage, name)(wl.asarray(x, device=device), **options).to_device("cpu")
    )
    wanted = getattr(scipy.ndimage, name)(x, **options)
    tolerance = 0
    if wanted.dtype.kind in "fc" and not name.endswith(("mum_filter", "median_filter")):
        scale = (
            max(np.abs(x.astype(complex)).max(), 3)
            * np.abs(options.get("weights", 2**x.ndim)).sum()
        )
        tolerance = 8 * np.finfo(wanted.dtype).eps * scale
        if "prefilter" in options:  # the coordinates are rounded too
            tolerance += 1e-13 * scale * max(x.shape)
    np.testing.assert_allclose(
        got, wanted, 0, tolerance, strict=True, err_msg=f"{x.shape} {options}"
    )


WINDOWS = ["correlate", "convolve", "correlate1d", "convolve1d", "sobel"] + [
    f"{kind}_filter" for kind in ("gaussian", "uniform", "minimum", "maximum", "median")
]
SPLINES = ["map_coordinates", "affine_transform", "zoom", "rotate"]


def check_case(name, seed, device=None):
    rng = np.random.default_rng([seed, *name.encode()])
    x, options = (window_case if name in WINDOWS else spline_case)(rng, name)
    assert_as_scipy(name, x, device, **options)


@pytest.mark.parametrize("name", WINDOWS + SPLINES)
def test_seeded_cases(name):
    for seed in range(60):
        check_case(name, seed)


@pytest.mark.parametrize("name", WINDOWS + SPLINES)
def test_seeded_cases_on_cuda(name, cuda):
    for seed in range(4):
        check_case(name, seed, cuda)


def check_labels(seed, device=None):
    rng = np.random.default_rng(seed)
    shape = some_shape(rng)
    x = rng.random((*shape[:-1], 3 * shape[-1])) < pick(rng, [0.3, 0.6, 0.99])
    structure = rng.random((3,) * x.ndim) < 0.3
    structure = pick(rng, [None, structure | np.flip(structure), np.ones_like(structure)])
    labels, count = wl.ndimage.label(wl.asarray(x, device=device), structure)
    wanted, wanted_count = scipy.ndimage.label(x, structure)
    np.testing.assert_array_equal(np.asarray(labels.to_device("cpu")), wanted, strict=True)
    assert int(count) == wanted_count


def test_labels():
    for seed in range(60):
        check_labels(seed)
    assert int(wl.ndimage.label(np.float32(2)).num_features) == 1
    assert int(wl.ndimage.label(np.zeros((0, 3))).num_features) == 0


@pytest.mark.parametrize("mode", MODES)
def test_a_window_of_even_size_that_is_larger_than_the_image(mode):
    rng = np.random.default_rng(1)
    x = rng.integers(0, 256, (3, 4), np.uint8)
    for name in WINDOWS[:2]:
        assert_as_scipy(name, x, weights=rng.random((6, 10)) / 30, mode=mode, cval=9)
    for name in WINDOWS[-4:]:
        assert_as_scipy(name, x, size=(6, 10), mode=mode, cval=9)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32"])
def test_few_taps_on_integers_are_added_in_scipys_order(dtype):
    rng = np.random.default_rng(4)
    # Flat patches, whose sums are within rounding of an integer.
    x = image(rng, (6, 50), dtype).repeat(10, axis=0).repeat(10, axis=1)
    for size in range(1, 11):
        w = rng.random(size)
        for weights in (w / w.sum(), (w + w[::-1]) / (2 * w.sum()), w - w[::-1]):
            for axis in (0, 1):
                assert_as_scipy("correlate1d", x, weights=weights, axis=axis)
            assert_as_scipy("correlate", x, weights=weights.reshape(2 - size % 2, -1))


def test_images_of_several_tiles():
    rng = np.random.default_rng(2)
    for shape, dtype in [((70, 1100), "uint8"), ((40, 400, 3), "f4")]:
        x, axes = image(rng, shape, dtype), (0, 1)
        assert_as_scipy("gaussian_filter", x, sigma=2, axes=axes, mode=["constant", "wrap"], cval=5)
        assert_as_scipy("sobel", x, axis=1, mode="constant", cval=5)
        assert_as_scipy("median_filter", x, size=3, axes=axes, mode="wrap")
        assert_as_scipy("rotate", x, angle=31, order=1)
        for size in [(37, 64), (150, 301)]:
            assert_as_scipy("uniform_filter", x, size=size, axes=axes, mode="constant", cval=5)
            assert_as_scipy("maximum_filter", x, size=size, axes=axes, origin=(-18, 30))
    assert_as_scipy("zoom", image(rng, (250, 300), "f8"), zoom=0.4, mode="mirror")
    assert_as_scipy("median_filter", image(rng, (30, 40), "int8"), size=13)
    assert_as_scipy("median_filter", image(rng, (20000,), "f8"), size=8)


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "f8"])
def test_long_boxes_and_medians(dtype):
    rng = np.random.default_rng(4)
    for shape, size in [((45, 70), (9, 15)), ((90, 7), (40, 3)), ((9, 80, 3), (2, 37, 1))]:
        x = image(rng, shape, dtype)
        for name in WINDOWS[-3:] if dtype == "bool" else WINDOWS[-4:]:
            assert_as_scipy(name, x, size=size, mode=pick(rng, MODES), cval=1)
    x = image(rng, (5000,), dtype).astype("uint8" if dtype == "bool" else dtype)
    assert_as_scipy("median_filter", x, size=301)


@pytest.mark.parametrize("dtype", ["uint8", "int64", "f4", "f8"])
def test_the_median_of_a_very_long_line(dtype):
    rng = np.random.default_rng(6)
    noise = image(rng, (20000,), dtype)
    # Far from the outlier, all the high bits tie; two clusters leave a gap in a window's ranks.
    close = (100 + rng.integers(0, 20, 20000) + rng.random(20000) * 1e-9).astype(dtype)
    close[::3000] = 0 if dtype != "int64" else -(2**52)
    for x in [noise, close, np.sort(noise), (np.arange(20000) % 2).astype(dtype)]:
        assert_as_scipy("median_filter", x, size=2001)
    x = image(rng, (5000, 6), dtype)
    wanted = np.transpose([scipy.ndimage.median_filter(line, 1601) for line in x.T])
    for columns in [3, 6]:
        got = wl.ndimage.median_filter(x[:, :columns], 1601, axes=0)
        np.testing.assert_array_equal(got, wanted[:, :columns], strict=True)


@pytest.mark.parametrize("mode", MODES)
def test_rows_that_are_read_and_written_in_their_arrays(mode):
    rng = np.random.default_rng(7)
    for shape in [(30001,), (23, 2711), (11, 9, 131)]:
        x = image(rng, shape, "int8").astype("f8")  # SciPy's running sums drift on fractions
        for size in [2, 5, 9, 21]:
            assert_as_scipy("uniform_filter", x, size=size, mode=mode, cval=3)
            assert_as_scipy("correlate1d", x, weights=rng.random(size), axis=0, mode=mode, cval=3)
        assert_as_scipy("sobel", x, axis=0, mode=mode, cval=3)


def test_a_large_sample_reaches_only_the_windows_that_hold_it():
    x = np.ones((90, 90), np.float32)
    x[40, 41] = np.inf
    wanted = np.ones_like(x)
    wanted[31:51, 27:57] = np.inf
    np.testing.assert_array_equal(wl.ndimage.uniform_filter(x, (20, 30)), wanted)


def test_narrow_integers_pass_through_the_work_around_a_window():
    x = image(np.random.default_rng(5), (20, 300), "int16")
    got = wl.ndimage.sobel(wl.asarray(x) // 3, output=wl.uint8) + 1
    np.testing.assert_array_equal(
        got, scipy.ndimage.sobel(x // 3, output=np.uint8) + 1, strict=True
    )


def test_values_that_are_not_finite():
    x = np.array([1, np.nan, 2, 3, -np.inf, 4])
    np.testing.assert_array_equal(wl.ndimage.correlate(x, [0, 1.0, 0]), x)
    np.testing.assert_array_equal(wl.ndimage.maximum_filter(x, 2), [1, np.nan, np.nan, 3, 3, 4])
    np.testing.assert_array_equal(wl.ndimage.median_filter(x, 3), [1, 2, 3, 2, 3, 4])
    points = [[np.nan, np.inf, -1e300]]
    got = wl.ndimage.map_coordinates([1.0, 2], points, order=1, mode="nearest", cval=7)
    np.testing.assert_array_equal(got, [7, 2, 1])


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("no mode 'edge'", lambda x: wl.ndimage.sobel(x, mode="edge")),
        ("axis 2", lambda x: wl.ndimage.sobel(x, 2)),
        ("origin 2", lambda x: wl.ndimage.uniform_filter(x, 3, origin=2)),
        ("size 0", lambda x: wl.ndimage.median_filter(x, 0)),
        ("3 values for 2 axes", lambda x: wl.ndimage.gaussian_filter(x, [1, 2, 3])),
        ("radius", lambda x: wl.ndimage.gaussian_filter(x, 1e30)),
        ("'size' or its 'footprint'", lambda x: wl.ndimage.minimum_filter(x)),
        ("all zeros", lambda x: wl.ndimage.maximum_filter(x, footprint=0 * x)),
        ("an axis for each", lambda x: wl.ndimage.correlate(x, [1, 2])),
        ("order 5", lambda x: wl.ndimage.zoom(x, 2, order=5)),
        ("extent of -", lambda x: wl.ndimage.zoom(x, -1)),
        ("coordinates have shape", lambda x: wl.ndimage.map_coordinates(x, x)),
        ("homogeneous", lambda x: wl.ndimage.affine_transform(x, x)),
        ("symmetric", lambda x: wl.ndimage.label(x, np.tri(3))),
        ("cannot hold", lambda x: wl.ndimage.label(np.arange(600) % 2, output=np.uint8)),
    ],
)
def test_bad_arguments(text, call):
    with pytest.raises(ValueError, match=text):
        call(np.ones((3, 3)))
