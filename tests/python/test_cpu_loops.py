"""The CPU's loops for one operation on long arrays, and its sorts, against NumPy."""

import numpy as np
import pytest
import warploom as wl

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy's, about 0 and NaN

LENGTH = 20_011  # several stretches, and a remainder
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]


def random_bits(dtype, seed=0):
    size = LENGTH * np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(seed).bytes(size), dtype).copy()


def check(name, *arguments):
    ours = getattr(wl, name)(*(wl.asarray(x) if np.ndim(x) else x for x in arguments))
    np.testing.assert_array_equal(
        np.asarray(ours), getattr(np, name)(*arguments), name, strict=True
    )


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integers(dtype):
    x, y, limits = random_bits(dtype), random_bits(dtype, 1), np.iinfo(dtype)
    x[:3], y[::2] = (limits.min, limits.max, 0), x[::2]
    for name in ("negative", "abs", "sign", "bitwise_invert"):
        check(name, x)
    for name in ("add", "subtract", "multiply", "maximum", "bitwise_xor", "equal", "less"):
        check(name, x, y)
        check(name, limits.max - 3, y)
    for divisor in (0, 1, 2, 3, 7, 64, limits.max // 2 + 2, limits.max, limits.min // 9, y):
        check("floor_divide", x, divisor)
        check("remainder", x, divisor)
    for exponent in (0, 1, 2, 3, 6, 101, y % 5):
        check("pow", x, exponent)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_clip_and_conversion_over_the_whole_range(dtype):
    x, low, high = (random_bits(dtype, seed) for seed in range(3))
    x[:6] = 2.0**31, -(2.0**31), 2.0**31 - 128, -1.9, np.inf, np.nan
    for bounds in ((-1.0, 2.0), (low, high)):
        wanted = np.minimum(np.maximum(x, bounds[0]), bounds[1])
        np.testing.assert_array_equal(np.asarray(wl.clip(x, *bounds)), wanted)
    saturated = np.clip(np.nan_to_num(x.astype(float)), -(2**31), 2**31 - 1).astype("int32")
    np.testing.assert_array_equal(np.asarray(wl.astype(x, wl.int32)), saturated)


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_many_bytes_are_placed_among_sorted_ones(dtype):
    x = random_bits(dtype)
    table = np.sort(x[:300])
    for side in ("left", "right"):
        places = np.asarray(wl.searchsorted(table, x, side=side))
        np.testing.assert_array_equal(places, np.searchsorted(table, x, side))


def test_doubles_sort_alike_with_and_without_special_values():
    x = np.random.default_rng(2).normal(size=LENGTH)
    for special in (1.0, np.inf, -0.0, 5e-324, np.nan):
        x[7] = special
        check("sort", x)
        np.testing.assert_array_equal(np.asarray(wl.sort(x, descending=True)), np.sort(x)[::-1])


def test_a_number_is_compared_in_the_dtype_that_was_converted_to():
    x = random_bits("uint8")
    assert wl.all(wl.astype(wl.asarray(x), wl.uint32) < 300)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_simple_powers_do_not_depend_on_their_neighbours(dtype):
    x = random_bits(dtype)
    x[:4] = -0.0, -np.inf, np.inf, 0
    mixed = np.resize(np.array([2, -1, 0.5, 1.3], dtype), LENGTH)
    together = np.asarray(wl.pow(x, mixed))
    for start, exponent in enumerate((2, -1, 0.5)):
        np.testing.assert_array_equal(np.asarray(wl.pow(x, exponent))[start::4], together[start::4])
    roots = np.asarray(wl.pow(x, 0.5))
    assert roots[1] == np.inf and not np.signbit(roots[0])
    np.testing.assert_allclose(roots[2:], np.sqrt(x[2:]), rtol=np.finfo(dtype).eps)
    for name in ("isnan", "isinf", "isfinite"):
        check(name, x)
    check("less_equal", x, x[::-1].copy())


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
def test_magnitudes_over_the_whole_range(dtype):
    z = random_bits(dtype)
    z[np.isnan(z)] = complex(np.nan, np.inf)
    z[:9000] = np.random.default_rng(1).normal(size=18000).view(complex)
    limits = np.finfo(dtype)
    np.testing.assert_allclose(
        np.asarray(wl.abs(z)), np.hypot(z.real, z.imag), 2 * limits.eps, limits.smallest_subnormal
    )


@pytest.mark.parametrize("dtype", ["int32", "float32", "int64", "float64"])
def test_sorts_keep_the_order_and_the_bits_of_ties(dtype):
    x = random_bits(dtype)
    bits = x.view(f"u{x.itemsize}")
    bits[1::3] = bits[1] + bits[::3][: bits[1::3].size] % 50  # these differ only in their last bits
    x[::7], x[3::50] = -0.0, 0
    order = np.argsort(x, kind="stable")
    np.testing.assert_array_equal(np.asarray(wl.argsort(x)), order)
    assert np.asarray(wl.sort(x)).tobytes() == x[order].tobytes()
    descending = (LENGTH - 1 - np.argsort(x[::-1], kind="stable"))[::-1]
    np.testing.assert_array_equal(np.asarray(wl.argsort(x, descending=True)), descending)
    assert np.asarray(wl.sort(x, descending=True)).tobytes() == x[descending].tobytes()


def on_cpu(x):
    return wl.asarray(x, device="cpu")


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("function", [wl.sin, wl.cos, wl.tan, wl.exp])
def test_bits_do_not_depend_on_neighbours(function, dtype):
    x = np.random.default_rng(0).normal(0, np.repeat([1, 100], LENGTH)).astype(dtype)
    alone = np.asarray(function(on_cpu(x)))[::2]
    for neighbour in (200, 1e5, -1e30, 1e30, np.nan):
        x[1::2] = neighbour
        np.testing.assert_array_equal(np.asarray(function(on_cpu(x)))[::2], alone)


def test_exp_in_f64_is_good_to_the_last_place_over_its_range():
    x = np.concatenate([np.linspace(-750, 709.7, LENGTH), np.linspace(-1, 1, LENGTH)])
    np.testing.assert_array_max_ulp(np.asarray(wl.exp(on_cpu(x))), np.exp(x), 2)
    for value in (-np.inf, -746, -745, 710, 746, np.inf, np.nan):
        ours = wl.exp(on_cpu(np.resize([value, 0.0], 32)))
        np.testing.assert_array_equal(np.asarray(ours), np.resize([np.exp(value), 1], 32))


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
def test_a_complex_product_rounds_each_of_its_terms(dtype):
    x, y = np.random.default_rng(0).normal(size=(2, 2 * LENGTH)).view(complex).astype(dtype)
    for ours, a, b in (on_cpu(x) * on_cpu(y), x, y), (on_cpu(x) ** 2, x, x):
        np.testing.assert_array_equal(np.asarray(ours).real, a.real * b.real - a.imag * b.imag)
        np.testing.assert_array_equal(np.asarray(ours).imag, a.real * b.imag + a.imag * b.real)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_complex_magnitudes_of_any_size_side_by_side(dtype):
    parts = random_bits(dtype)[1:]
    parts[np.isnan(parts)] = np.inf
    parts[:8] = 0, -0.0, 0, np.finfo(dtype).smallest_subnormal, np.inf, np.nan, 3, 4
    z = parts.view(np.result_type(dtype, np.complex64))
    np.testing.assert_array_max_ulp(np.asarray(abs(on_cpu(z))), np.hypot(z.real, z.imag), 2)
