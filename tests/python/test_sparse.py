"""Sparse matrices against SciPy, and what the package adds to the solvers."""

import pickle

import numpy as np
import pytest
import scipy.sparse
import warploom as wl
from hypothesis import given
from hypothesis import strategies as st

Matrix = wl.sparse.Matrix


def drawn(rng, shape, count, dtype):
    """Whole numbers in any order, with duplicates."""
    count = count if min(shape) > 0 else 0
    values = rng.integers(-3, 4, count) + (1j if np.dtype(dtype).kind == "c" else 0)
    rows, columns = (rng.integers(0, max(extent, 1), count) for extent in shape)
    return scipy.sparse.coo_array((values.astype(dtype), (rows, columns)), shape)


def laplacian(side):
    line = scipy.sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(side, side))
    return scipy.sparse.kronsum(line, line, "csr")


@given(
    st.tuples(*[st.integers(0, 12)] * 3),
    st.integers(0, 60),
    st.sampled_from(["f4", "f8", "c8", "c16"]),
    st.sampled_from(["coo", "csr", "csc", "lil"]),
)
def test_arithmetic_is_scipys(extents, count, dtype, form):
    rng = np.random.default_rng(count)
    m, k, n = extents
    s, t, u = (drawn(rng, shape, count, dtype) for shape in [(m, k), (m, k), (k, n)])
    a = Matrix.from_scipy(s.asformat(form))
    assert (a.shape, a.dtype, a.nonzeros) == (s.shape, s.dtype, s.tocsr().nnz) or form == "lil"
    pairs = [(a @ u, s @ u), (t.T @ a, t.T @ s), (a + t, s + t), (t - a, t - s), (a.T, s.T)]
    pairs += [(np.float32(2) * a, 2 * s), (a * 1j, s * 1j), (-a / 2, -s / 2)]
    pairs += [(pickle.loads(pickle.dumps(a)), s), (Matrix.from_dense(s.toarray()), s)]
    for found, expected in pairs:
        np.testing.assert_array_equal(found.to_scipy().toarray(), expected.toarray())
        np.testing.assert_array_equal(found.to_dense(), expected.toarray())
    x, dense = u.toarray(), s.toarray()
    np.testing.assert_array_equal(a @ x, dense @ x)
    np.testing.assert_array_equal(a @ wl.ones(k), dense.sum(axis=1))
    np.testing.assert_array_equal(wl.asarray(dense.T) @ a, dense.T @ dense)
    np.testing.assert_array_equal(np.ones(m) @ a, dense.sum(axis=0))
    for offset in (-20, -1, 0, 2):
        np.testing.assert_array_equal(a.diagonal(offset), dense.diagonal(offset))


def test_patterns_come_from_lists_and_files(tmp_path):
    a = Matrix.csr([0, 2, 2, 3], [3, 1, 0], [1, 2, 3])
    assert (a.shape, a.dtype) == ((3, 4), wl.float64)
    assert a.with_values(10 * a.values).to_scipy().toarray()[0].tolist() == [0, 20, 0, 10]
    assert Matrix.coo([], [], [], (2, 3)).nonzeros == 0
    assert repr(a) == "<sparse.Matrix of 3 x 4 with 3 entries, float64 on cpu>"
    path = tmp_path / "a.mtx"
    path.write_text("%%MatrixMarket matrix coordinate real symmetric\n900000 900000 1\n7 2 1.5\n")
    loaded = wl.sparse.load(path, dtype=wl.float32)
    assert (loaded.nonzeros, loaded.dtype, loaded.to_scipy()[1, 6]) == (2, wl.float32, 1.5)
    with pytest.raises(ValueError, match="row 2 has an entry in column 9"):
        Matrix.csr([0, 2, 2, 3], [3, 1, 9], [1, 2, 3], (3, 4))
    with pytest.raises(TypeError, match="use @ for a product"):
        a * a


def test_solvers_take_matrices_functions_and_callbacks():
    s = laplacian(40)
    b = np.ones(s.shape[0])
    a, seen = Matrix.from_scipy(s), []
    results = [
        wl.sparse.solve(s, b, progress=seen.append),
        wl.sparse.solve(lambda x: a @ x, b, method="cg", preconditioner=lambda r: r / 4),
        wl.sparse.solve(lambda x: s @ np.asarray(x), b),
        wl.sparse.Solver(wl.sparse.Operator(a.__matmul__, 1600, approximation=2 * a)).solve(b),
    ]
    for result in results:
        assert result.status == wl.sparse.Status.solved
        assert np.linalg.norm(b - s @ np.asarray(result.x)) <= 1e-8 * np.linalg.norm(b)
    assert [step.iterations for step in seen] == list(range(1, int(results[0].iterations) + 1))
    assert results[3].iterations < 20
    stopped = wl.sparse.solve(a, b, progress=lambda step: step.iterations < 3)
    assert (stopped.status, stopped.iterations) == (wl.sparse.Status.max_iterations, 3)

    solver = wl.sparse.Solver(a, method="cg", preconditioner="amg")
    solver.update(4 * s)
    np.testing.assert_allclose(4 * solver.solve(b).x, results[0].x, rtol=1e-6)
    assert "levels of 1600" in solver.explain()


def test_solvers_pass_errors_on_and_stay_usable():
    a, b, faults = Matrix.from_scipy(laplacian(5)), np.ones(25), [KeyError("mine")]

    def inverse(r):
        if faults:
            raise faults.pop()
        return r

    solver = wl.sparse.Solver(a, preconditioner=inverse)
    with pytest.raises(KeyError, match="mine"):
        solver.solve(b)
    assert solver.solve(b).status == wl.sparse.Status.solved
    solver = wl.sparse.Solver(a, progress=lambda _: solver.solve(b))
    with pytest.raises(ValueError, match="one of its own callbacks"):
        solver.solve(b)
    with pytest.raises(TypeError, match="no option tol; there are method"):
        wl.sparse.solve(a, b, tol=1)
    with pytest.raises(TypeError, match="restart must be an integer"):
        wl.sparse.solve(a, b, restart=1.5)
    with pytest.raises(ValueError, match="no method 'lu'"):
        wl.sparse.solve(a, b, method="lu")
