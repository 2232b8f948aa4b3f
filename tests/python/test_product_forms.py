"""Products with a dtype of their own, with scales, in groups and in lists."""

import numpy as np
import pytest
import warploom as wl

rng = np.random.default_rng(0)


def test_a_dtype_of_its_own():
    a = rng.integers(-128, 128, (5, 64), dtype=np.int8)
    exact = a.astype(np.int32) @ a.T
    assert np.array_equal(wl.matmul(a, a.T, dtype=wl.int32), exact)
    c = np.ones((5, 5), np.int32)
    wl.gemm(a, a.T, c, beta=1)
    assert np.array_equal(c, exact + 1)
    assert "i8 to i32" in wl.explain_matmul(a, a.T, dtype="int32")
    with pytest.raises(TypeError, match="does not fit in i32"):
        wl.matmul(a / 2, a.T, dtype=wl.int32)


def test_scales_multiply_the_operands_blocks():
    a, b = (wl.astype(rng.normal(size=s), wl.float8_e4m3fn) for s in ((5, 200), (200, 130)))
    a_scale, b_scale = rng.random((5, 2), np.float32), rng.random((2, 2), np.float32)
    left = np.asarray(a, np.float64) * a_scale.repeat(128, 1)[:, :200]
    right = np.asarray(b, np.float64) * b_scale.repeat(128, 0).repeat(128, 1)[:200, :130]
    error = np.abs(np.asarray(wl.scaled_matmul(a, b, a_scale, b_scale)) - left @ right)
    assert np.all(error <= 200 * 2.0**-24 * (np.abs(left) @ np.abs(right)))
    assert np.array_equal(wl.scaled_matmul(a, b, 4, 0.5), (a @ b) * 2)
    rows = a_scale[:, 0]
    assert np.array_equal(wl.scaled_matmul(a, b, rows, 1), (a @ b) * rows[:, None])


def test_groups_and_lists():
    a, b = rng.integers(-9, 9, (7, 3)), rng.integers(-9, 9, (3, 3, 2))
    parts = wl.matmul_each([a[:2], a[2:2], a[2:6]], list(b))
    assert isinstance(parts, list)
    wanted = np.concatenate([a[:2] @ b[0], a[2:6] @ b[2], np.zeros((1, 2))])
    assert np.array_equal(wl.concat(parts), wanted[:6])
    assert np.array_equal(wl.grouped_matmul(a, b, [2, 2, 6]), wanted)
    beyond = np.array([0, 0, 2**64 - 1], np.uint64)
    assert np.array_equal(wl.grouped_matmul(a, b, beyond), a @ b[2])
