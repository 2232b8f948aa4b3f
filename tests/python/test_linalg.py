"""The interface of warploom.linalg against NumPy's and SciPy's. The C++ tests cover the methods."""

import pickle

import numpy as np
import pytest
import scipy.linalg
import warploom as wl
from numpy.testing import assert_allclose, assert_array_equal

la = wl.linalg


def draw(*shape, complex=False):
    parts = np.random.default_rng(sum(shape)).standard_normal((2, *shape))
    return parts[0] + 1j * parts[1] if complex else parts[0]


def assert_same(ours, theirs):
    if isinstance(theirs, tuple):
        assert len(ours) == len(theirs)
        for one, other in zip(ours, theirs, strict=True):
            assert_same(one, other)
        return
    assert ours.shape == np.shape(theirs)
    assert_allclose(np.asarray(ours), theirs, rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("complex", [False, True])
@pytest.mark.parametrize("shape", [(1, 1), (4, 4), (2, 3, 5, 5), (0, 3, 3), (2, 0, 0), (140, 140)])
def test_functions_of_square_matrices(shape, complex):
    a = draw(*shape, complex=complex)
    definite = a @ a.conj().mT + np.eye(shape[-1])
    for name in ("inv", "det", "slogdet", "trace", "svdvals", "eigvalsh", "matrix_transpose"):
        assert_same(getattr(la, name)(a), getattr(np.linalg, name)(a))
    assert_same(la.eigvalsh(a, "U"), np.linalg.eigvalsh(a, "U"))
    assert_same(la.cholesky(np.tril(definite)), np.linalg.cholesky(definite))
    assert_same(
        la.cholesky(np.triu(definite), upper=True), np.linalg.cholesky(definite, upper=True)
    )
    values, vectors = map(np.asarray, la.eigh(np.triu(definite), UPLO="U"))
    assert_allclose(definite @ vectors, vectors * values[..., None, :], atol=1e-9)
    values, vectors = map(np.asarray, la.eig(a))
    assert_allclose(a @ vectors, vectors * values[..., None, :], atol=1e-11)
    assert_same(la.eigvals(a), values)
    for power in (-3, -1, 0, 1, 6):
        assert_same(la.matrix_power(a, power), np.linalg.matrix_power(a, power))
    if a.size:
        assert_same(la.expm(a / 2), scipy.linalg.expm(a / 2))


@pytest.mark.parametrize("complex", [False, True])
@pytest.mark.parametrize("shape", [(5, 3), (2, 3, 6), (0, 3), (3, 0), (0, 4, 2), (300, 40)])
def test_functions_of_any_matrices(shape, complex):
    a = draw(*shape, complex=complex)
    assert_same(la.pinv(a), np.linalg.pinv(a))
    assert_same(la.svd(a, compute_uv=False), np.linalg.svd(a, compute_uv=False))
    assert_same(abs(la.qr(a, "r")), abs(np.linalg.qr(a, "r")))
    for full, mode in ((False, "reduced"), (True, "complete")):
        for ours, theirs in (
            (la.svd(a, full), np.linalg.svd(a, full)),
            (la.qr(a, mode), np.linalg.qr(a, mode)),
        ):
            assert ours._fields == theirs._fields
            assert [(x.shape, x.dtype) for x in ours] == [(x.shape, x.dtype) for x in theirs]
        assert_same(ours.Q @ ours.R, a)
    for options in ({}, {"permute_l": True}, {"p_indices": True}) if a.size else ():
        assert_same(la.lu(a, **options), scipy.linalg.lu(a, **options))


@pytest.mark.parametrize(
    ("left", "right"),
    [((), (4,)), ((3,), (4,)), ((), (2, 3, 4, 2)), ((1, 1), (5, 4, 2)), ((2, 1), (3, 4, 7))],
)
def test_equations_broadcast(left, right):
    a, b = draw(*left, 4, 4, complex=True), draw(*right)
    assert_same(la.solve(a, b), np.linalg.solve(a, b))
    assert_same(la.lstsq(a, b).x, np.linalg.solve(a, b))
    assert_same(la.solve_triangular(a, b), np.linalg.solve(np.triu(a), b))
    unit = np.tril(a, -1) + np.eye(4)
    assert_same(la.solve_triangular(a, b, "T", True, True), np.linalg.solve(unit.mT, b))
    assert_same(la.solve_triangular(a, b, trans=2), np.linalg.solve(np.triu(a).conj().mT, b))


@pytest.mark.parametrize("shape", [(6, 3), (3, 6), (4, 4), (400, 30), (0, 2), (2, 0)])
@pytest.mark.parametrize("sides", [(), (2,), (0,)])
def test_least_squares(shape, sides):
    a, b = draw(*shape), draw(shape[0], *sides)
    assert_same(la.lstsq(a, b), np.linalg.lstsq(a, b))
    assert_same(la.lstsq(a, b, 0.8), np.linalg.lstsq(a, b, 0.8))


def test_ranks_follow_a_tolerance_for_each_member():
    a = np.stack([np.diag([1, 1e-3, 1e-6])] * 3)
    tolerances = np.array([1e-2, 1e-4, 1e-8])
    assert la.matrix_rank(a, rtol=tolerances).tolist() == [1, 2, 3]
    assert_same(la.pinv(a, rtol=tolerances), np.linalg.pinv(a, rtol=tolerances))
    assert la.matrix_rank([0.0, 2.0]).item() == 1


@pytest.mark.parametrize("order", [None, "fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf])
def test_norms_of_matrices(order):
    a = draw(4, 3, 5, complex=True)
    assert_same(la.norm(a, order, (2, 0), True), np.linalg.norm(a, order, (2, 0), True))
    assert_same(la.norm(a[0], order), np.linalg.norm(a[0], order))
    assert_same(la.matrix_norm(a, ord=order or "fro"), np.linalg.matrix_norm(a, ord=order or "fro"))
    assert_same(la.cond(a[..., :3], order), np.linalg.cond(a[..., :3], order))


@pytest.mark.parametrize("order", [0, 1, 2, 3.5, -1, -2, np.inf, -np.inf])
@pytest.mark.parametrize("scale", [1, 1e300, 1e-300])
def test_norms_of_vectors_do_not_overflow(order, scale):
    for a, axis in ((draw(4, 3, 5), (2, 0)), (draw(6), None), (draw(2, 40000), 1)):
        wanted = np.linalg.vector_norm(a, axis=axis, ord=order)
        got = la.vector_norm(a * scale, axis=axis, ord=order)
        assert_same(got / scale if order else got, wanted)


def functions_of_tiny_matrices(rows, columns):
    """Names, options, and the power of the matrix's scale in the result."""
    both = [("pinv", {"rtol": 1e-4}, -1), ("matrix_rank", {"rtol": 0.3}, 0), ("cond", {}, 0)]
    both += [("matrix_norm", {"ord": p}, 1) for p in ("fro", 1, -1, np.inf, -np.inf)]
    both += [("vector_norm", {"ord": p, "axis": (1, 2)}, 1) for p in (2, 1, np.inf, -np.inf)]
    if rows == columns:
        both += [("inv", {}, -1), ("trace", {}, 1)]
        both += [("cond", {"p": p}, 0) for p in ("fro", 1, -np.inf)]
    return both


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex64", "complex128"])
@pytest.mark.parametrize("shape", [(n, n) for n in range(1, 9)] + [(3, 8), (7, 2)])
def test_tiny_matrices_on_the_cpu_at_any_scale(shape, dtype):
    a = (draw(19, *shape, complex=dtype[0] == "c") + 4 * np.eye(*shape)).astype(dtype)
    info, exact = np.finfo(dtype), a.astype(np.result_type(a, np.float64))
    scales = 2.0 ** np.resize([0, info.maxexp - 24, info.minexp + 24], (19, 1, 1))
    scaled = (a * scales).astype(dtype)
    scaled[5, 0, 0] = np.nan
    x, others = wl.asarray(scaled, device="cpu"), np.arange(19) != 5
    bounds = 30 * info.eps * np.linalg.cond(exact)

    def assert_near(ours, theirs, power=0):
        ours, theirs = np.asarray(ours).reshape(19, -1), theirs.reshape(19, -1)
        assert np.all(ours[5] == -1 if ours.dtype.kind == "i" else np.isnan(ours[5]))
        errors = abs(ours / scales[:, 0] ** power - theirs).max(1)
        assert np.all((errors <= bounds * abs(theirs).max(1))[others])

    for name, options, power in functions_of_tiny_matrices(*shape):
        unchecked = {"check": False} if name in ("pinv", "matrix_rank", "inv") else {}
        ours = getattr(la, name)(x, **options, **unchecked)
        assert_near(ours, getattr(np.linalg, name)(exact, **options), power)
    p, lower, upper = map(np.asarray, la.lu(x, check=False))
    assert_near(p @ lower @ upper, exact, 1)
    if shape[0] == shape[1]:
        sign, logarithm = np.linalg.slogdet(exact)
        assert_near(la.slogdet(x).sign, sign)
        assert_near(la.slogdet(x).logabsdet, logarithm + shape[0] * np.log(scales.ravel()))
        sides = draw(19, shape[0], 35)
        solution = la.solve(x, wl.asarray(sides.astype(dtype), device="cpu"), check=False)
        assert_near(solution, np.linalg.solve(exact, sides), -1)


def test_products_of_vectors():
    a, b = draw(2, 3, 4), draw(3, 1)
    assert_same(la.cross(a, b, axis=-2), np.linalg.cross(a, b, axis=-2))
    assert_same(la.outer(a[0, 0], b[:, 0]), np.outer(a[0, 0], b))
    assert_same(la.vecdot(a, a), np.vecdot(a, a))


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex64", "complex128"])
def test_cross_products_on_the_cpu(dtype):
    a, b = draw(5, 19, 6, complex=dtype[0] == "c").astype(dtype), draw(19, 3).astype("float32")
    x, y = (wl.asarray(v, device="cpu") for v in (a, b))
    assert_allclose(la.cross(x[..., ::-2], y), np.cross(a[..., ::-2], b), atol=1e-5)
    left, right = wl.asarray(x[..., :3], copy=True), wl.asarray(x[..., 3:], copy=True)
    assert_array_equal(la.cross(left, right), la.cross(x[..., :3], x[..., 3:]))
    assert la.cross(y, x[0, 0, :3]).dtype == x.dtype
    assert not wl.any(la.cross(x[..., :3], x[..., :3]) != 0)


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex64", "complex128"])
def test_matrices_of_one_element_on_the_cpu(dtype):
    a = draw(70, 1, 1, complex=dtype[0] == "c").astype(dtype)
    a[[3, 40, 69], 0, 0] = -np.inf, np.nan, np.inf
    a[20] = 85
    x, failed = wl.asarray(a, device="cpu"), ~np.isfinite(a)
    theirs = np.where(failed, np.nan, np.exp(a))
    assert_allclose(la.expm(x, check=False), theirs, rtol=4 * np.finfo(dtype).eps)
    for ours, exact in zip(la.lu(x, check=False), (1, 1, a), strict=True):
        assert_array_equal(ours, np.where(failed, np.nan, exact))
    for function in (la.expm, la.lu):
        with pytest.raises(la.LinAlgError, match=r"\[3\] has an element .* 3 of 70"):
            function(x)


@pytest.mark.parametrize("shape", [(5, 9), (9, 5), (13, 12)])
def test_complex_pseudo_inverses_on_the_cpu_do_not_depend_on_their_batch(shape):
    a = wl.asarray(draw(37, *shape, complex=True), device="cpu")
    assert_array_equal(la.pinv(a)[-1], la.pinv(a[-1]))


def test_other_dtypes_are_converted():
    assert la.inv([[2, 0], [0, 4]]).tolist() == [[0.5, 0], [0, 0.25]]
    assert la.det(wl.eye(2, dtype=wl.float16)).dtype == wl.float32
    assert la.matrix_power([[1, 1], [1, 0]], 90)[0, 1].item() == 2880067194370816120
    assert la.lu(wl.zeros((0, 2, 2), dtype=wl.complex64))[0].dtype == wl.float32
    assert la.eigvals(wl.eye(2, dtype=wl.float32)).dtype == wl.complex64


def test_the_error_is_numpys_and_has_the_index():
    a = np.tile(np.eye(2), (3, 7000, 1, 1))
    a[1, 5] = a[2, 0] = 0
    with pytest.raises(np.linalg.LinAlgError, match=r"\[1, 5\] is singular; 2 of 21000") as raised:
        la.inv(a)
    assert pickle.loads(pickle.dumps(raised.value)).index == (1, 5)
    assert_array_equal(np.isnan(la.inv(a, check=False)).all((2, 3)), a[..., 0, 0] == 0)
    assert la.cond(a[1, 5], 1).item() == la.cond(a[1, 5]).item() == np.inf


@pytest.mark.parametrize(
    ("text", "action"),
    [
        (r"inv: needs square matrices, but the shape is \(2, 3\)", la.inv),
        ("svd: needs matrices", lambda a: la.svd(a[0])),
        (r"solve: .* b has shape \(3, 2\)", lambda a: la.solve(a[:, :2], a.T)),
        ("no norm of order 3", lambda a: la.norm(a, 3)),
        ("need two axes", lambda a: la.norm(a, "fro", 0)),
        ("axis -2 is repeated", lambda a: la.vector_norm(a, axis=(0, -2))),
        ("cross: needs 3 elements", lambda a: la.cross(a, a, axis=0)),
        ("outer: needs two vectors", lambda a: la.outer(a, a)),
        ("does not broadcast to the batch", lambda a: la.pinv(a, rtol=a[0])),
        ("pass check=False", lambda a: wl.record(lambda: la.qr(a), device=a.device)),
    ],
)
def test_bad_arguments(text, action):
    with pytest.raises(ValueError, match=text):
        action(wl.ones((2, 3)))
