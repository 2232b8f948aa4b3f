# Written by tools/make_stubs.py. Do not edit.
# ruff: noqa
# fmt: off

from collections.abc import Sequence
from math import inf
from typing import Literal, NamedTuple, SupportsIndex
from .._array import Array
from .._types import ArrayLike, DTypeLike

__all__ = ['EigResult', 'EighResult', 'LstsqResult', 'QRResult', 'SVDResult', 'SlogdetResult',
    'cholesky', 'cond', 'cross', 'det', 'diagonal', 'eig', 'eigh', 'eigvals', 'eigvalsh', 'expm',
    'inv', 'lstsq', 'lu', 'matmul', 'matrix_norm', 'matrix_power', 'matrix_rank',
    'matrix_transpose', 'norm', 'outer', 'pinv', 'qr', 'slogdet', 'solve', 'solve_triangular',
    'svd', 'svdvals', 'tensordot', 'trace', 'vecdot', 'vector_norm']

class QRResult(NamedTuple):
    Q: Array
    R: Array

class EighResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array

class EigResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array

class SVDResult(NamedTuple):
    U: Array
    S: Array
    Vh: Array

class LstsqResult(NamedTuple):
    x: Array
    residuals: Array
    rank: Array
    s: Array

class SlogdetResult(NamedTuple):
    sign: Array
    logabsdet: Array

def cholesky(x: ArrayLike, /, *, upper: bool = False, check: bool = True) -> Array:
    """L with x = L L^H, from the lower triangle; or U with x = U^H U, from the upper."""

def lu(
    a: ArrayLike,
    permute_l: bool = False,
    *,
    p_indices: bool = False,
    check: bool = True,
) -> tuple[Array, ...]:
    """(P, L, U) with a = P L U, or (P L, U). With `p_indices`, a is the rows P of L U."""

def qr(
    x: ArrayLike,
    /,
    mode: Literal['reduced', 'complete', 'r'] = 'reduced',
    *,
    check: bool = True,
) -> QRResult:
    """x = Q R, where Q has orthonormal columns, or none in mode 'r', and R is upper triangular."""

def eigh(x: ArrayLike, /, UPLO: Literal['L', 'U'] = 'L', *, check: bool = True) -> EighResult:
    """The ascending eigenvalues of a Hermitian matrix, and orthonormal vectors in columns."""

def eigvalsh(x: ArrayLike, /, UPLO: Literal['L', 'U'] = 'L', *, check: bool = True) -> Array:
    """The ascending eigenvalues of a Hermitian matrix, from one triangle."""

def eig(x: ArrayLike, /, *, check: bool = True) -> EigResult:
    """The eigenvalues of a square matrix, and its right vectors in columns. Both are complex."""

def eigvals(x: ArrayLike, /, *, check: bool = True) -> Array:
    """The eigenvalues of a square matrix, which are complex and in no order."""

def svd(
    x: ArrayLike,
    /,
    full_matrices: bool = True,
    compute_uv: bool = True,
    *,
    check: bool = True,
) -> SVDResult:
    """x = U diag(S) Vh, with S descending, and U and Vh orthonormal, or else empty."""

def svdvals(x: ArrayLike, /, *, check: bool = True) -> Array:
    """The singular values, in descending order."""

def solve(x1: ArrayLike, x2: ArrayLike, /, *, check: bool = True) -> Array:
    """x with x1 @ x = x2. x2 is a vector if it has one axis, and else a batch of matrices."""

def inv(x: ArrayLike, /, *, check: bool = True) -> Array:
    """The inverse."""

def solve_triangular(
    a: ArrayLike,
    b: ArrayLike,
    trans: SupportsIndex | Literal['N', 'T', 'C'] = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
    *,
    check: bool = True,
) -> Array:
    """x with a x = b, from one triangle of a. `trans` 1 transposes a, and 2 conjugates it too."""

def lstsq(
    a: ArrayLike,
    b: ArrayLike,
    rcond: float | None = None,
    *,
    check: bool = True,
) -> LstsqResult:
    """The least-squares solution of least norm.

    Singular values up to `rcond` times the largest count as zero."""

def pinv(
    x: ArrayLike,
    /,
    rcond: ArrayLike | None = None,
    *,
    rtol: ArrayLike | None = None,
    check: bool = True,
) -> Array:
    """The pseudo-inverse. Singular values up to `rtol` times the largest count as zero."""

def matrix_rank(x: ArrayLike, /, *, rtol: ArrayLike | None = None, check: bool = True) -> Array:
    """The number of singular values above `rtol` times the largest."""

def det(x: ArrayLike, /) -> Array:
    """The determinant."""

def slogdet(x: ArrayLike, /) -> SlogdetResult:
    """The determinant's sign, and the logarithm of its modulus."""

def expm(x: ArrayLike, /, *, check: bool = True) -> Array:
    """The matrix exponential."""

def matrix_power(x: ArrayLike, n: SupportsIndex, /, *, check: bool = True) -> Array:
    """x @ x, n times over; of the inverse if n is negative."""

def trace(x: ArrayLike, /, *, offset: SupportsIndex = 0, dtype: DTypeLike | None = None) -> Array:
    """The sum along a diagonal of the last two axes."""

def cross(x1: ArrayLike, x2: ArrayLike, /, *, axis: SupportsIndex = -1) -> Array:
    """The cross product of vectors of three elements."""

def outer(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The matrix of x1[i] * x2[j]."""

def vector_norm(
    x: ArrayLike,
    /,
    *,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    keepdims: bool = False,
    ord: float = 2,
) -> Array:
    """sum(abs(x) ** ord) ** (1 / ord) over some axes, without overflow on the way."""

def matrix_norm(
    x: ArrayLike,
    /,
    *,
    keepdims: bool = False,
    ord: float | Literal['fro', 'nuc'] = 'fro',
) -> Array:
    """A norm over the last two axes: 'fro', 'nuc', or 1, 2 or inf with either sign."""

def norm(
    x: ArrayLike,
    ord: float | Literal['fro', 'nuc'] | None = None,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    keepdims: bool = False,
) -> Array:
    """A vector's norm along one axis, or a matrix's along two; by default, of all elements."""

def cond(x: ArrayLike, p: float | Literal['fro', 'nuc'] | None = None) -> Array:
    """The condition number in the norm of order p, by default 2."""

def diagonal(x: ArrayLike, /, offset: SupportsIndex = 0) -> Array:
    """A view of a diagonal of the last two axes."""

def matmul(
    x1: ArrayLike,
    x2: ArrayLike,
    /,
    *,
    precision: Literal['full', 'strict', 'fast'] = 'full',
    dtype: DTypeLike | None = None,
) -> Array:
    """The matrix product over the last two axes. Element-wise work on it joins its kernel.

    For float32 and complex64, 'full' keeps their accuracy but may use tensor cores, 'strict'
    uses plain IEEE arithmetic only, and 'fast' may round the operands to TF32.
    Each sum is converted to `dtype` once: int8 to int32, or bfloat16 to float32. By default
    that is the operands' promoted dtype, or float32 for 8-bit floats."""

def matrix_transpose(x: ArrayLike, /) -> Array:
    """A view with the last two axes swapped."""

def tensordot(
    x1: ArrayLike,
    x2: ArrayLike,
    /,
    axes: SupportsIndex | Sequence[SupportsIndex | Sequence[SupportsIndex]] = 2,
) -> Array:
    """The sum of products over the last `axes` axes of x1 and the first of x2, or over two lists."""

def vecdot(x1: ArrayLike, x2: ArrayLike, /, *, axis: SupportsIndex = -1) -> Array:
    """The sum of conj(x1) * x2 along an axis."""
