"""Poisson's equation on the unit square, solved by multigrid and by the sine transform.

The unknowns are at the centres of cells, and the boundary is held at 0. Everything up to the check
stays on the device.
"""

import numpy as np
import scipy.sparse
import scipy.sparse.linalg
import warploom as wl

N = 96

centres = (wl.arange(N) + 0.5) / N
source = wl.exp(-50 * ((centres[:, None] - 0.3) ** 2 + (centres - 0.6) ** 2)) / N**2

# Each face between two cells gives four entries, and each on the boundary one. Repeats add up.
cells = wl.arange(N * N).reshape(N, N)
one = wl.concatenate([cells[:-1], cells[:, :-1]], None)
other = wl.concatenate([cells[1:], cells[:, 1:]], None)
edge = wl.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
laplacian = wl.sparse.Matrix.coo(
    wl.concatenate([one, other, one, other, edge]),
    wl.concatenate([one, other, other, one, edge]),
    wl.concatenate([wl.ones(2 * one.size), -wl.ones(2 * one.size), wl.full(edge.size, 2.0)]),
)
result = wl.sparse.solve(
    laplacian, source.ravel(), method="cg", preconditioner="amg", tolerance=1e-10
)
by_multigrid = result.x.reshape(N, N)

# The sines of the DST of type 2 are that matrix's eigenvectors.
eigenvalues = 4 * wl.sin(wl.pi * wl.arange(1, N + 1) / (2 * N)) ** 2
by_sines = wl.fft.idstn(wl.fft.dstn(source) / (eigenvalues[:, None] + eigenvalues))

print(f"{wl.sparse.Status(int(result.status))} in {result.iterations} iterations")
print(f"the two solutions differ by {abs(by_multigrid - by_sines).max() / by_sines.max():.0e}")

# The same by SciPy's direct solver.
line = scipy.sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(N, N)).tolil()
line[0, 0] = line[-1, -1] = 3
matrix = scipy.sparse.kronsum(line, line, format="csc")
expected = scipy.sparse.linalg.spsolve(matrix, np.asarray(source).ravel()).reshape(N, N)
for solution in (by_multigrid, by_sines):
    np.testing.assert_allclose(solution, expected, atol=1e-9 * expected.max())
