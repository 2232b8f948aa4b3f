"""Many small linear systems A x = b with one sparsity pattern.

A matrix argument is a `Matrix`, a dense array (batch, n, n), or SciPy sparse matrices. A right-hand
side is (n), (batch, n) or (batch, n, k). A batch of one serves every system of the other argument.
"""

import enum
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

import numpy as np

from ._array import Array
from ._batch_matrix import Matrix, MatrixLike, as_matrix
from ._convert import accept, device_among
from ._core import batch as _batch
from ._types import ArrayLike

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Factorization",
    "Matrix",
    "Options",
    "Result",
    "Solver",
    "Status",
    "matvec",
    "scale_columns",
    "scale_rows",
    "solve",
]


class Status(enum.IntEnum):
    """How one system ended: the values in `Result.status`."""

    solved = 0
    max_iterations = 1
    breakdown = 2
    singular = 3
    not_finite = 4

    def __str__(self) -> str:
        return self.name

    def __format__(self, specification: str) -> str:
        is_numeric = specification.endswith(tuple("bdnoxXeEfFgG"))
        return format(self.value if is_numeric else self.name, specification)


class Options(TypedDict, total=False):
    """The keyword arguments of the solvers.

    A system is solved when |b - A x| <= max(tolerance * |b|, absolute_tolerance). The tolerance is
    1e-8 in double precision and 1e-5 in single by default. `restart` is the length of a GMRES
    cycle, and `block_size` the rows in a block of block Jacobi.
    """

    method: Literal["auto", "cg", "bicgstab", "gmres", "lu", "cholesky", "banded_lu"]
    preconditioner: Literal["auto", "none", "jacobi", "block_jacobi", "ilu0"]
    tolerance: float | None
    absolute_tolerance: float
    max_iterations: int | None
    restart: int
    block_size: int


class Result(NamedTuple):
    """The solutions, and for each its `Status`, iterations and |b - A x| / |b|, recomputed."""

    x: Array
    status: Array
    iterations: Array
    residual: Array

    def __repr__(self) -> str:
        codes, counts = np.unique(np.asarray(self.status), return_counts=True)
        tally = ", ".join(f"{n} {Status(code)}" for code, n in zip(codes, counts, strict=True))
        return (
            f"Result(x={self.x!r},\n       status=<{tally}>,\n"
            f"       iterations={self.iterations!r},\n       residual={self.residual!r})"
        )


def _arguments(a: MatrixLike, b: ArrayLike, *optional: ArrayLike | None) -> list[Any]:
    """The library's matrix, and the arrays on its device."""
    matrix = as_matrix(a, device_among((b, *optional)))
    device = matrix.values.device
    others = (None if x is None else accept(x, device) for x in optional)
    return [matrix._native, accept(b, device), *others]


def _earlier(out: Result) -> Result:
    if (
        not isinstance(out, (tuple, list))
        or len(out) != 4
        or not all(isinstance(x, Array) for x in out)
    ):
        raise TypeError(f"solve: out must be an earlier Result, not {type(out).__name__}")
    return out


def solve(
    a: MatrixLike, b: ArrayLike, /, *, guess: ArrayLike | None = None, **options: "Unpack[Options]"
) -> Result:
    """Solves every system. Check `status`: an unsolved system raises nothing. See `Options`."""
    matrix, rhs, start = _arguments(a, b, guess)
    return Result(*_batch.solve(matrix, rhs, _batch.options(**options), start))


class Solver:
    """Solves systems of one pattern, dtype and device again and again, without compiling."""

    def __init__(self, a: MatrixLike, /, **options: "Unpack[Options]") -> None:
        """Takes the pattern, dtype and device of `a`, and not its values."""
        matrix = as_matrix(a)
        self._device = matrix.values.device
        self._native = _batch.Solver(matrix._native, _batch.options(**options))

    def solve(
        self,
        a: MatrixLike,
        b: ArrayLike,
        /,
        *,
        guess: ArrayLike | None = None,
        out: Result | None = None,
    ) -> Result:
        """Solves into new arrays, or into those of an earlier result of the same shape."""
        arguments = _arguments(as_matrix(a, self._device), b, guess)
        if out is None:
            return Result(*self._native.solve(*arguments))
        self._native.solve_into(_earlier(out), *arguments)
        return out

    def explain(self) -> str:
        """A few lines on the methods and kernels that it runs, and why."""
        return self._native.explain()


class Factorization:
    """The factors of a batch, kept for later right-hand sides."""

    def __init__(self, a: MatrixLike, /, **options: "Unpack[Options]") -> None:
        """`method` is a direct one, or "auto" for the cheaper of the two LUs."""
        matrix = as_matrix(a)
        self._device = matrix.values.device
        self._native = _batch.Factorization(matrix._native, _batch.options(**options))

    def update(self, a: MatrixLike, /) -> None:
        """Factors new values of the same pattern, dtype and batch size."""
        self._native.update(as_matrix(a, self._device)._native)

    def solve(self, b: ArrayLike, /, *, out: Result | None = None) -> Result:
        """Solves into new arrays, or into those of an earlier result of the same shape."""
        if out is None:
            return Result(*self._native.solve(accept(b, self._device)))
        self._native.solve_into(_earlier(out), accept(b, self._device))
        return out

    def inverse(self) -> Result:
        """The solution for the identity: `x` holds the inverses, and each column has a status."""
        return Result(*self._native.inverse())

    def determinant(self) -> Array:
        """One for each matrix: zero where a pivot was zero, NaN where it was not factored."""
        return self._native.determinant()

    def status(self) -> Array:
        """For each matrix, `Status.solved` if it was factored, else why not."""
        return self._native.status()


def matvec(a: MatrixLike, x: ArrayLike, /) -> Array:
    """A x for every system."""
    return _batch.matvec(*_arguments(a, x))


def scale_rows(a: MatrixLike, factors: ArrayLike, /) -> Matrix:
    """diag(factors) A, as new matrices."""
    return Matrix(_batch.scale_rows(*_arguments(a, factors)))


def scale_columns(a: MatrixLike, factors: ArrayLike, /) -> Matrix:
    """A diag(factors), as new matrices."""
    return Matrix(_batch.scale_columns(*_arguments(a, factors)))
