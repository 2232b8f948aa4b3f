"""BLAS levels 1 to 3, for floating dtypes.

Vectors lie along an array's last axis and matrices along its last two; the axes before those are a
batch. Routines that return None update an argument in place, which may be another library's array.
A `Matrix` gives structure and storage, so `gemv` is also gbmv, symv, hemv, spmv and the rest.
"""

from typing import Literal, NamedTuple, TypeAlias

from ._array import Array
from ._blas_matrix import Matrix, as_matrix, choice, run_in_place
from ._convert import NUMBERS, accept, operand, together
from ._core import blas as _blas
from ._table.functions import gemm
from ._types import ArrayLike, Precision, SupportsDLPack, as_number, as_text

__all__ = [
    "Matrix",
    "ModifiedRotation",
    "Rotation",
    "asum",
    "axpy",
    "copy",
    "dot",
    "dotc",
    "gemm",
    "gemv",
    "ger",
    "iamax",
    "nrm2",
    "rot",
    "rotg",
    "rotm",
    "rotmg",
    "scal",
    "swap",
    "symm",
    "syr",
    "syr2",
    "syr2k",
    "syrk",
    "trmm",
    "trmv",
    "trsm",
    "trsv",
]

_Side: TypeAlias = Literal["left", "right"]


class Rotation(NamedTuple):
    """A Givens rotation: c a + s b = r and c b - conj(s) a = 0."""

    c: Array
    s: Array
    r: Array


class ModifiedRotation(NamedTuple):
    """The flag, h11, h21, h12 and h22 along the last axis, and the factors and x1 afterwards."""

    parameters: Array
    d1: Array
    d2: Array
    x1: Array


def _is_right(side: _Side) -> bool:
    return choice("side", side, "left", "right") == 1


def _precision(precision: Precision) -> str:
    return as_text("precision", precision)


def axpy(alpha: ArrayLike, x: ArrayLike, y: SupportsDLPack, /) -> None:
    """y += alpha x, with one alpha or one for each item of the batch."""
    if isinstance(alpha, NUMBERS):
        run_in_place(_blas.axpy, before=(as_number(alpha),), inputs=(x,), outputs=(y,))
    else:
        run_in_place(_blas.axpy, inputs=(alpha, x), outputs=(y,))


def scal(alpha: complex, x: SupportsDLPack, /) -> None:
    """x *= alpha."""
    run_in_place(_blas.scal, before=(as_number(alpha),), outputs=(x,))


def copy(x: ArrayLike, y: SupportsDLPack, /) -> None:
    """y = x."""
    run_in_place(_blas.copy, inputs=(x,), outputs=(y,))


def swap(x: SupportsDLPack, y: SupportsDLPack, /) -> None:
    """Exchanges the elements of x and y."""
    run_in_place(_blas.swap, outputs=(x, y))


def dot(x: ArrayLike, y: ArrayLike, /) -> Array:
    """The sum of x y."""
    return _blas.dot(*together(x, y))


def dotc(x: ArrayLike, y: ArrayLike, /) -> Array:
    """The sum of conj(x) y."""
    return _blas.dotc(*together(x, y))


def nrm2(x: ArrayLike, /) -> Array:
    """The Euclidean norm, which overflows or underflows only where the result does."""
    return _blas.nrm2(accept(x))


def asum(x: ArrayLike, /) -> Array:
    """The sum of |re| + |im|."""
    return _blas.asum(accept(x))


def iamax(x: ArrayLike, /) -> Array:
    """The index, from 0, of the first NaN or else the first largest |re| + |im|."""
    return _blas.iamax(accept(x))


def rotg(a: ArrayLike, b: ArrayLike, /) -> Rotation:
    """The rotation that zeroes b, for each element of a and b."""
    return Rotation(*_blas.rotg(*together(a, b)))


def rot(x: SupportsDLPack, y: SupportsDLPack, c: ArrayLike, s: ArrayLike, /) -> None:
    """x, y = c x + s y, c y - conj(s) x, with one rotation or one for each item of the batch."""

    def rotate(x: Array, y: Array) -> None:
        pair = [operand(c, x.device), operand(s, x.device)]
        if isinstance(pair[0], Array) != isinstance(pair[1], Array):
            raise TypeError("rot: c and s must both be numbers, or both arrays")
        _blas.rot(x, y, *pair)

    run_in_place(rotate, outputs=(x, y))


def rotmg(d1: ArrayLike, d2: ArrayLike, x1: ArrayLike, y1: ArrayLike, /) -> ModifiedRotation:
    """The modified rotation that zeroes the second of (sqrt(d1) x1, sqrt(d2) y1)."""
    return ModifiedRotation(*_blas.rotmg(*together(d1, d2, x1, y1)))


def rotm(x: SupportsDLPack, y: SupportsDLPack, parameters: ArrayLike, /) -> None:
    """x, y = h11 x + h12 y, h21 x + h22 y."""
    run_in_place(lambda h, x, y: _blas.rotm(x, y, h), inputs=(parameters,), outputs=(x, y))


def gemv(
    a: Matrix | ArrayLike,
    x: ArrayLike,
    y: SupportsDLPack,
    /,
    *,
    alpha: complex = 1,
    beta: complex = 0,
    precision: Precision = "full",
) -> None:
    """y = alpha a x + beta y, for a matrix of any structure and storage."""
    options = as_number(alpha), as_number(beta), _precision(precision)
    run_in_place(_blas.gemv, inputs=(as_matrix(a), x), outputs=(y,), after=options)


def trmv(a: Matrix, x: SupportsDLPack, /) -> None:
    """x = a x, for a triangular matrix."""
    run_in_place(_blas.trmv, inputs=(as_matrix(a),), outputs=(x,))


def trsv(a: Matrix, x: SupportsDLPack, /) -> None:
    """Replaces x by the solution of a x' = x, for a triangular matrix."""
    run_in_place(_blas.trsv, inputs=(as_matrix(a),), outputs=(x,))


def ger(alpha: complex, x: ArrayLike, y: ArrayLike, a: SupportsDLPack, /) -> None:
    """a += alpha x y^T."""
    run_in_place(_blas.ger, before=(as_number(alpha),), inputs=(x, y), outputs=(a,))


def syr(alpha: complex, x: ArrayLike, a: Matrix, /) -> None:
    """a += alpha x x^T if a is symmetric, or alpha x x^H if Hermitian."""
    run_in_place(_blas.syr, before=(as_number(alpha),), inputs=(x,), outputs=(as_matrix(a),))


def syr2(alpha: complex, x: ArrayLike, y: ArrayLike, a: Matrix, /) -> None:
    """a += alpha x y^T + alpha y x^T, or alpha x y^H + conj(alpha) y x^H if Hermitian."""
    run_in_place(_blas.syr2, before=(as_number(alpha),), inputs=(x, y), outputs=(as_matrix(a),))


def symm(
    a: Matrix,
    b: ArrayLike,
    c: SupportsDLPack,
    /,
    *,
    alpha: complex = 1,
    beta: complex = 0,
    side: _Side = "left",
    precision: Precision = "full",
) -> None:
    """c = alpha a b + beta c, or with b a on the right side, for a symmetric or Hermitian a."""
    options = as_number(alpha), as_number(beta), _is_right(side), _precision(precision)
    run_in_place(_blas.symm, inputs=(as_matrix(a), b), outputs=(c,), after=options)


def syrk(
    a: ArrayLike,
    c: Matrix,
    /,
    *,
    alpha: complex = 1,
    beta: complex = 0,
    precision: Precision = "full",
) -> None:
    """c = alpha a a^T + beta c if c is symmetric, or with a a^H if Hermitian."""
    options = as_number(alpha), as_number(beta), _precision(precision)
    run_in_place(_blas.syrk, inputs=(a,), outputs=(as_matrix(c),), after=options)


def syr2k(
    a: ArrayLike,
    b: ArrayLike,
    c: Matrix,
    /,
    *,
    alpha: complex = 1,
    beta: complex = 0,
    precision: Precision = "full",
) -> None:
    """c = alpha a b^T + alpha b a^T + beta c, or its Hermitian form."""
    options = as_number(alpha), as_number(beta), _precision(precision)
    run_in_place(_blas.syr2k, inputs=(a, b), outputs=(as_matrix(c),), after=options)


def trmm(
    a: Matrix,
    b: SupportsDLPack,
    /,
    *,
    alpha: complex = 1,
    side: _Side = "left",
    precision: Precision = "full",
) -> None:
    """b = alpha a b, or alpha b a on the right side, for a triangular a."""
    options = as_number(alpha), _is_right(side), _precision(precision)
    run_in_place(_blas.trmm, inputs=(as_matrix(a),), outputs=(b,), after=options)


def trsm(
    a: Matrix,
    b: SupportsDLPack,
    /,
    *,
    alpha: complex = 1,
    side: _Side = "left",
    precision: Precision = "full",
) -> None:
    """Replaces b by the solution of a x = alpha b, or of x a = alpha b on the right side."""
    options = as_number(alpha), _is_right(side), _precision(precision)
    run_in_place(_blas.trsm, inputs=(as_matrix(a),), outputs=(b,), after=options)
