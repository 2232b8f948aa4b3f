"""Dense linear algebra: the array API standard's extension, and more of NumPy's and SciPy's.

Matrices lie along the last two axes, and the axes before those are a batch. A member that is not
finite, singular, indefinite or unconverged raises LinAlgError. With `check=False` nothing waits
for the device, and that member alone is NaN.
"""

from typing import Literal, overload

import numpy as np

from ._array import Array
from ._table import linalg as _rows
from ._table.linalg import *
from ._types import ArrayLike

__all__ = [*_rows.__all__, "LinAlgError"]  # noqa: PLE0604


class LinAlgError(np.linalg.LinAlgError):
    """A matrix that is not finite, singular, indefinite or unconverged."""

    index: tuple[int, ...] = ()
    """The first member that failed, along the batch's axes; empty for a single matrix."""


@overload  # type: ignore[no-redef]
def qr(
    x: ArrayLike, /, mode: Literal["reduced", "complete"] = "reduced", *, check: bool = True
) -> _rows.QRResult: ...
@overload
def qr(x: ArrayLike, /, mode: Literal["r"], *, check: bool = True) -> Array: ...
def qr(
    x: ArrayLike, /, mode: Literal["reduced", "complete", "r"] = "reduced", *, check: bool = True
) -> _rows.QRResult | Array:
    """x = Q R, where Q has orthonormal columns and R is upper triangular. Mode 'r' gives R alone."""
    factors = _rows.qr(x, mode, check=check)
    return factors.R if mode == "r" else factors


@overload  # type: ignore[no-redef]
def svd(
    x: ArrayLike,
    /,
    full_matrices: bool = True,
    compute_uv: Literal[True] = True,
    *,
    check: bool = True,
) -> _rows.SVDResult: ...
@overload
def svd(
    x: ArrayLike, /, full_matrices: bool = True, *, compute_uv: Literal[False], check: bool = True
) -> Array: ...
def svd(
    x: ArrayLike, /, full_matrices: bool = True, compute_uv: bool = True, *, check: bool = True
) -> _rows.SVDResult | Array:
    """x = U diag(S) Vh, with S descending and U and Vh orthonormal; S alone without `compute_uv`."""
    if compute_uv:
        return _rows.svd(x, full_matrices, check=check)
    return _rows.svdvals(x, check=check)
