"""The matrices of `warploom.batch`, and their making from SciPy's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np

from ._array import Array
from ._convert import accept
from ._core import Device
from ._core import batch as _batch
from ._types import ArrayLike, DeviceLike, as_device, as_integer


class Sparse(Protocol):
    """A SciPy sparse matrix or array."""

    def tocsr(self) -> Any: ...


class Matrix:
    """Square matrices with one pattern. Without a batch axis, `values` is one matrix.

    It shares a warploom array of values with the caller, so writing to that changes the matrices.
    """

    __module__ = "warploom.batch"

    def __init__(self, native: Any) -> None:
        """Use `dense`, `csr`, `ell`, `banded` or `from_scipy`."""
        if not isinstance(native, _batch.Matrix):
            raise TypeError("make a Matrix with Matrix.dense, csr, ell, banded or from_scipy")
        self._native = native

    def __repr__(self) -> str:
        return (
            f"<batch.Matrix: {self.batch_size} of {self.rows} x {self.rows} with {self.nonzeros} "
            f"entries, {self.values.dtype} on {self.values.device}>"
        )

    @staticmethod
    def dense(values: ArrayLike) -> Matrix:
        """`values` is (batch, n, n)."""
        return Matrix(_batch.dense(accept(values)))

    @staticmethod
    def csr(indptr: ArrayLike, indices: ArrayLike, values: ArrayLike) -> Matrix:
        """`indptr` is (n + 1), `indices` (entries), `values` (batch, entries). Duplicates add up."""
        host = Device.cpu()
        return Matrix(_batch.csr(accept(indptr, host), accept(indices, host), accept(values)))

    @staticmethod
    def ell(indices: ArrayLike, values: ArrayLike) -> Matrix:
        """`indices` is (n, width), with -1 for padding, and `values` (batch, n, width)."""
        return Matrix(_batch.ell(accept(indices, Device.cpu()), accept(values)))

    @staticmethod
    def banded(values: ArrayLike, lower: int, upper: int) -> Matrix:
        """`values` is (batch, lower + upper + 1, n), with A[i, j] at [upper + i - j, j]."""
        widths = as_integer("banded: lower", lower), as_integer("banded: upper", upper)
        return Matrix(_batch.banded(accept(values), *widths))

    @staticmethod
    def from_scipy(
        matrices: Sparse | Sequence[Sparse], *, device: DeviceLike | None = None
    ) -> Matrix:
        """From one sparse matrix or several. If their patterns differ, the union is taken."""
        rows = [a.tocsr() for a in (matrices if isinstance(matrices, Sequence) else [matrices])]
        shapes = {a.shape for a in rows}
        if len(shapes) != 1 or len(rows[0].shape) != 2 or rows[0].shape[0] != rows[0].shape[1]:
            raise ValueError(
                f"from_scipy: square matrices of one size are needed, not {sorted(shapes)}"
            )
        indptr, indices = rows[0].indptr, rows[0].indices
        if all(
            np.array_equal(a.indptr, indptr) and np.array_equal(a.indices, indices) for a in rows
        ):
            values = np.stack([a.data for a in rows])
        else:
            indptr, indices, values = _on_union_of_patterns(rows)
        values = values if isinstance(matrices, Sequence) else values[0]
        return Matrix.csr(indptr, indices, accept(values, as_device(device)))

    def with_values(self, values: ArrayLike) -> Matrix:
        """The same pattern with other values, of any batch size."""
        return Matrix(self._native.with_values(accept(values, self.values.device)))

    @property
    def values(self) -> Array:
        """The stored entries."""
        return self._native.values

    @property
    def rows(self) -> int:
        """n, the number of rows and of columns."""
        return self._native.rows

    @property
    def batch_size(self) -> int:
        """The number of matrices."""
        return self._native.batch_size

    @property
    def nonzeros(self) -> int:
        """The number of distinct positions in the pattern."""
        return self._native.nonzeros


MatrixLike: TypeAlias = Matrix | Sparse | ArrayLike


def _on_union_of_patterns(matrices: list[Any]) -> tuple[Any, Any, Any]:
    n = matrices[0].shape[0]
    places = [np.repeat(np.arange(n) * n, np.diff(a.indptr)) + a.indices for a in matrices]
    union = np.unique(np.concatenate(places))
    values = np.zeros((len(matrices), union.size), np.result_type(*{a.dtype for a in matrices}))
    for row, own, a in zip(values, places, matrices, strict=True):
        np.add.at(row, np.searchsorted(union, own), a.data)
    return np.searchsorted(union, np.arange(n + 1) * n), union % n, values


def as_matrix(a: Any, device: Device | None = None) -> Matrix:
    """A `Matrix` as it is; sparse matrices or a dense array copied to `device`."""
    if isinstance(a, Matrix):
        return a
    if hasattr(a[0] if isinstance(a, Sequence) and a else a, "tocsr"):
        return Matrix.from_scipy(a, device=device)
    return Matrix.dense(accept(a, device))
