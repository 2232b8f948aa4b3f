"""The matrix of `warploom.sparse`, and its exchange with SciPy and files."""

from __future__ import annotations

import importlib
import warnings
from typing import Any, overload

import numpy as np

from . import _core
from ._array import Array
from ._batch_matrix import Sparse
from ._convert import accept, asarray, device_among, is_array_like, to_numpy
from ._core import Device, DType
from ._core import sparse as _sparse
from ._files import FileWarning, Path, as_limit, as_path, save_arguments
from ._types import (
    ArrayLike,
    DeviceLike,
    DTypeLike,
    ShapeLike,
    as_device,
    as_integer,
    as_integers,
    as_number,
    as_optional_dtype,
)


def _entries(values: ArrayLike, indices: list[ArrayLike], device: DeviceLike | None) -> list[Array]:
    """The index arrays, and then the values on the matrix's device."""
    chosen = as_device(device_among([values, *indices]) if device is None else device)
    return [*(accept(x, Device.cpu()) for x in indices), asarray(values, device=chosen)]


def _extent(positions: Array) -> int:
    return (
        0
        if positions.size == 0
        else max(int(positions.__array_namespace__().max(positions)) + 1, 0)
    )


def _is_number(value: object) -> bool:
    return (
        isinstance(value, (int, float, complex, np.number)) or getattr(value, "shape", None) == ()
    )


class Matrix:
    """A sparse matrix on a device, in f32, f64, c64 or c128. It never changes.

    `a @ x` takes a vector, a dense block or another sparse matrix. Matrices add and subtract, and
    numbers multiply and divide them.
    """

    __module__ = "warploom.sparse"
    # NumPy and SciPy then leave mixed operations to this class.
    __array_ufunc__ = None
    __array_priority__ = 1000
    ndim = 2

    def __init__(self, native: Any) -> None:
        """Use `csr`, `coo`, `from_dense`, `from_scipy` or `warploom.sparse.load`."""
        if not isinstance(native, _sparse.Matrix):
            raise TypeError("make a Matrix with Matrix.csr, coo, from_dense or from_scipy")
        self._native = native
        self._transposed: Matrix | None = None

    @staticmethod
    def csr(
        indptr: ArrayLike,
        indices: ArrayLike,
        values: ArrayLike,
        shape: ShapeLike | None = None,
        *,
        device: DeviceLike | None = None,
    ) -> Matrix:
        """From compressed rows, whose entries may come in any order. Duplicates add up.

        Without a shape, the last column is the last that has an entry.
        """
        starts, columns, entries = _entries(values, [indptr, indices], device)
        shape = (starts.size - 1, _extent(columns)) if shape is None else shape
        return Matrix(_sparse.csr(starts, columns, entries, as_integers(shape)))

    @staticmethod
    def coo(
        row: ArrayLike,
        column: ArrayLike,
        values: ArrayLike,
        shape: ShapeLike | None = None,
        *,
        device: DeviceLike | None = None,
    ) -> Matrix:
        """From entries in any order. Duplicates add up. The default shape just holds them."""
        rows, columns, entries = _entries(values, [row, column], device)
        shape = (_extent(rows), _extent(columns)) if shape is None else shape
        return Matrix(_sparse.coo(rows, columns, entries, as_integers(shape)))

    @staticmethod
    def from_dense(x: ArrayLike, /, *, device: DeviceLike | None = None) -> Matrix:
        """From the elements of a two-dimensional array that are not zero."""
        return Matrix(_sparse.from_dense(asarray(x, device=device)))

    @staticmethod
    def from_scipy(s: Sparse, /, *, device: DeviceLike | None = None) -> Matrix:
        """From a SciPy sparse matrix or array. `values` are its `data` if it is CSR or COO."""
        given: Any = s
        if not hasattr(s, "tocsr") or len(given.shape) != 2:
            raise TypeError(f"from_scipy: a two-dimensional sparse matrix is needed, not {s!r}")
        if given.format == "coo":
            return Matrix.coo(given.row, given.col, given.data, given.shape, device=device)
        rows = s.tocsr()
        # SciPy's arrays may be longer than the entries in use.
        used = slice(int(rows.indptr[-1]))
        return Matrix.csr(
            rows.indptr, rows.indices[used], rows.data[used], rows.shape, device=device
        )

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        rows, columns = self._native.shape
        return rows, columns

    @property
    def dtype(self) -> DType:
        """The type of its entries."""
        return self._native.dtype

    @property
    def device(self) -> Device:
        """Where it lives."""
        return self._native.device

    @property
    def nonzeros(self) -> int:
        """The number of distinct positions in the pattern. An entry of zero keeps its place."""
        return self._native.nonzeros

    @property
    def values(self) -> Array:
        """A copy of the values in the order that they were given, or else in that of `to_csr`."""
        return self._native.values()

    @property
    def T(self) -> Matrix:
        """The transpose. It is made once, and kept."""
        if self._transposed is None:
            self._transposed = Matrix(self._native.transpose())
        return self._transposed

    def with_values(self, values: ArrayLike, /) -> Matrix:
        """The same pattern with other values, which stand as those of `values` do."""
        return Matrix(self._native.with_values(accept(values, self.device)))

    def diagonal(self, k: int = 0) -> Array:
        """A diagonal, as a vector. Those above the main one have a positive k."""
        return self._native.diagonal(as_integer("diagonal: k", k))

    def to_dense(self) -> Array:
        """A two-dimensional array."""
        return self._native.to_dense()

    def to_csr(self) -> tuple[Array, Array, Array]:
        """indptr, indices and values, on its device. Each row's columns ascend, and none repeats."""
        indptr, indices, values = self._native.to_csr()
        return indptr, indices, values

    def to_scipy(self) -> Any:
        """A `scipy.sparse.csr_array`."""
        indptr, indices, values = map(to_numpy, self.to_csr())
        scipy_sparse = importlib.import_module("scipy.sparse")
        return scipy_sparse.csr_array((values, indices, indptr), shape=self.shape)

    def to_device(self, device: DeviceLike, /) -> Matrix:
        """This matrix on a device."""
        return Matrix(self._native.to(as_device(device)))

    def _beside(self, other: object) -> Any:
        """The library's matrix for ours or SciPy's, and None for anything else."""
        if hasattr(other, "tocsr"):
            other = Matrix.from_scipy(other, device=self.device)  # type: ignore[arg-type]
        return other._native if isinstance(other, Matrix) else None

    @overload
    def __matmul__(self, other: Matrix | Sparse, /) -> Matrix: ...
    @overload
    def __matmul__(self, other: ArrayLike, /) -> Array: ...
    def __matmul__(self, other: Any, /) -> Matrix | Array:
        if not isinstance(other, _core.Array):
            if (right := self._beside(other)) is not None:
                return Matrix(self._native.times_sparse(right))
            if not is_array_like(other):
                return NotImplemented
        return self._native.times_dense(accept(other, self.device))

    def __rmatmul__(self, other: Any, /) -> Any:
        if (left := self._beside(other)) is not None:
            return Matrix(left.times_sparse(self._native))
        x = accept(other, self.device)
        if x.ndim not in (1, 2) or x.shape[-1] != self.shape[0]:
            raise ValueError(f"matmul: the shapes {x.shape} and {self.shape} do not multiply")
        return self.T @ x if x.ndim == 1 else (self.T @ x.T).T

    def __add__(self, other: Matrix | Sparse, /) -> Matrix:
        right = self._beside(other)
        return NotImplemented if right is None else Matrix(self._native.plus(right))

    def __sub__(self, other: Matrix | Sparse, /) -> Matrix:
        right = self._beside(other)
        return NotImplemented if right is None else Matrix(self._native.minus(right))

    def __rsub__(self, other: Sparse, /) -> Matrix:
        left = self._beside(other)
        return NotImplemented if left is None else Matrix(left.minus(self._native))

    def __neg__(self) -> Matrix:
        return Matrix(self._native.negated())

    def __mul__(self, factor: complex, /) -> Matrix:
        if not _is_number(factor):
            raise TypeError("a sparse matrix takes * with a number; use @ for a product")
        return Matrix(self._native.scaled(as_number(factor)))

    def __truediv__(self, divisor: complex, /) -> Matrix:
        if not _is_number(divisor):
            return NotImplemented
        return Matrix(self._native.divided(as_number(divisor)))

    __radd__ = __add__
    __rmul__ = __mul__

    def __reduce__(self) -> tuple[Any, ...]:
        return Matrix.csr, (*self.to_csr(), self.shape)

    def __repr__(self) -> str:
        rows, columns = self.shape
        return (
            f"<sparse.Matrix of {rows} x {columns} with {self.nonzeros} entries, "
            f"{self.dtype} on {self.device.name}>"
        )


def save(path: Path, a: Matrix, /, *, format: str | None = None, compress: bool = False) -> None:
    """Writes a .mtx file, or a .npz file for `scipy.sparse.load_npz`. The options are `save`'s."""
    if not isinstance(a, Matrix):
        raise TypeError(f"save: a sparse.Matrix is needed, not {type(a).__name__}")
    target, *options = save_arguments(path, format, compress)
    _sparse.save(target, a._native, *options)


def load(
    path: Path,
    /,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    expansion_limit: int | None = None,
) -> Matrix:
    """Reads Matrix Market or SciPy's .npz without making it dense, or any matrix that `load` does."""
    native, notes = _sparse.load(
        as_path("load", path),
        as_optional_dtype(dtype),
        as_device(device),
        as_limit(expansion_limit),
    )
    for note in notes:
        warnings.warn(note, FileWarning, stacklevel=2)
    return Matrix(native)
