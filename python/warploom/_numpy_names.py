"""NumPy's common names, in terms of the array API standard's."""

from __future__ import annotations

import cmath
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ForwardRef, SupportsIndex

import numpy as np

from . import _core
from ._convert import accept, adapt_operands, asarray, astype, converted, device_among, together
from ._core import DType
from ._dtypes import finfo, isdtype
from ._table import functions as xp
from ._table import linalg
from ._types import ArrayLike, DeviceLike, DTypeLike, ShapeLike, as_integer, as_integers

if TYPE_CHECKING:
    from ._array import Array
else:
    Array = ForwardRef("ndarray", module="warploom")  # the class itself needs these functions

__all__ = [
    "absolute",
    "allclose",
    "amax",
    "amin",
    "angle",
    "append",
    "arccos",
    "arccosh",
    "arcsin",
    "arcsinh",
    "arctan",
    "arctan2",
    "arctanh",
    "argwhere",
    "around",
    "array",
    "array_equal",
    "array_split",
    "atleast_1d",
    "atleast_2d",
    "bool_",
    "column_stack",
    "concatenate",
    "conjugate",
    "copy",
    "cross",
    "cumprod",
    "cumsum",
    "deg2rad",
    "degrees",
    "diag",
    "diff",
    "dot",
    "eye",
    "flatnonzero",
    "hstack",
    "identity",
    "inner",
    "invert",
    "isclose",
    "kron",
    "left_shift",
    "logspace",
    "mod",
    "nan_to_num",
    "outer",
    "percentile",
    "power",
    "ptp",
    "rad2deg",
    "radians",
    "ravel",
    "right_shift",
    "rint",
    "round",
    "split",
    "swapaxes",
    "trace",
    "transpose",
    "true_divide",
    "unique",
    "vdot",
    "vstack",
]

absolute = xp.abs
amax = xp.max
amin = xp.min
arccos = xp.acos
arccosh = xp.acosh
arcsin = xp.asin
arcsinh = xp.asinh
arctan = xp.atan
arctan2 = xp.atan2
arctanh = xp.atanh
bool_ = DType.bool
concatenate = xp.concat
conjugate = xp.conj
invert = xp.bitwise_invert
left_shift = xp.bitwise_left_shift
mod = xp.remainder
power = xp.pow
right_shift = xp.bitwise_right_shift
true_divide = xp.divide


def _is_integral(x: Array) -> bool:
    return isdtype(x.dtype, ("bool", "integral"))


def _floating(x: Array) -> Array:
    return astype(x, _core.default_floating_dtype(x.device)) if _is_integral(x) else x


def _with_axes(x: ArrayLike, least: int) -> Array:
    x = accept(x)
    return x if x.ndim >= least else xp.reshape(x, (1,) * (least - x.ndim) + x.shape)


def _axis(name: str, x: Array, axis: int) -> int:
    axis = as_integer(f"{name}: the axis", axis)
    if not -x.ndim <= axis < x.ndim:
        raise ValueError(f"{name}: an array of shape {x.shape} has no axis {axis}")
    return axis % x.ndim


def array(
    obj: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    copy: bool | None = True,
    ndmin: int = 0,
    device: DeviceLike | None = None,
) -> Array:
    """`asarray`, but by default a copy. A sequence of arrays is stacked on their device."""
    if isinstance(obj, (list, tuple)) and obj and all(isinstance(x, _core.Array) for x in obj):
        obj, copy = xp.stack(obj), None
    return _with_axes(asarray(obj, dtype=dtype, device=device, copy=copy), ndmin)


def copy(a: ArrayLike) -> Array:
    """a's values in new, row-major storage."""
    return asarray(a, copy=True)


def eye(
    n_rows: SupportsIndex,
    n_cols: SupportsIndex | None = None,
    /,
    k: SupportsIndex = 0,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """A matrix with ones on diagonal k and zeros elsewhere."""
    if isinstance(k, int):  # which may have over 64 bits
        k = max(-(2**63), min(k, 2**63 - 1))
    return xp.eye(n_rows, n_cols, k, dtype, device=device)


def identity(n: int, dtype: DTypeLike | None = None, *, device: DeviceLike | None = None) -> Array:
    """The identity matrix."""
    return xp.eye(n, dtype=dtype, device=device)


def logspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    base: float = 10.0,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """`base` to evenly spaced powers."""
    powers = xp.linspace(start, stop, num, endpoint=endpoint, device=device)
    return asarray(xp.pow(base, powers), dtype=dtype)


def ravel(a: ArrayLike) -> Array:
    """a's elements as a vector; a view where the strides allow."""
    a = accept(a)
    return xp.reshape(a, a.size)


def transpose(a: ArrayLike, axes: ShapeLike | None = None) -> Array:
    """A view with the axes in this order, by default reversed."""
    a = accept(a)
    return xp.permute_dims(a, range(a.ndim)[::-1] if axes is None else as_integers(axes))


def swapaxes(a: ArrayLike, axis1: int, axis2: int) -> Array:
    """A view with two axes swapped."""
    a = accept(a)
    order, i, j = list(range(a.ndim)), _axis("swapaxes", a, axis1), _axis("swapaxes", a, axis2)
    order[i], order[j] = j, i
    return xp.permute_dims(a, order)


def atleast_1d(a: ArrayLike, /) -> Array:
    """a, with an axis if it has none."""
    return _with_axes(a, 1)


def atleast_2d(a: ArrayLike, /) -> Array:
    """a, with leading axes of extent 1 to make two."""
    return _with_axes(a, 2)


def hstack(tup: Iterable[ArrayLike]) -> Array:
    """The arrays joined along the second axis, or the first if they are vectors."""
    arrays = [atleast_1d(x) for x in together(*tup)]
    return xp.concat(arrays, 0 if arrays and arrays[0].ndim == 1 else 1)


def vstack(tup: Iterable[ArrayLike]) -> Array:
    """The arrays joined along the first axis; a vector is a row."""
    return xp.concat([atleast_2d(x) for x in together(*tup)])


def column_stack(tup: Iterable[ArrayLike]) -> Array:
    """The arrays joined along the second axis; a vector is a column."""
    return xp.concat([x if x.ndim > 1 else atleast_2d(x).T for x in together(*tup)], 1)


def append(arr: ArrayLike, values: ArrayLike, axis: int | None = None) -> Array:
    """The two joined along an axis; flattened first if it is None."""
    return xp.concat((arr, values), axis)


def array_split(
    ary: ArrayLike, indices_or_sections: int | Sequence[int], axis: int = 0
) -> list[Array]:
    """Views of the parts between some positions, or of so many parts of nearly equal length."""
    x = accept(ary)
    axis = _axis("split", x, axis)
    ends = as_integers(indices_or_sections)
    if not _is_sequence(indices_or_sections):
        parts = as_integer("split: the number of sections", indices_or_sections, 1)
        length, longer = divmod(x.shape[axis], parts)
        ends = [i * length + min(i, longer) for i in range(1, parts)]
    pairs = itertools.pairwise([None, *ends, None])
    return [x[(slice(None),) * axis + (slice(*pair),)] for pair in pairs]


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0


def split(ary: ArrayLike, indices_or_sections: int | Sequence[int], axis: int = 0) -> list[Array]:
    """`array_split`, but a number of sections must divide the axis."""
    parts = array_split(ary, indices_or_sections, axis)
    if not _is_sequence(indices_or_sections) and parts[0].shape[axis] != parts[-1].shape[axis]:
        raise ValueError(f"split: {len(parts)} sections do not divide the axis; use array_split")
    return parts


def diag(v: ArrayLike, k: int = 0) -> Array:
    """A matrix with a vector on diagonal k, or a view of that diagonal of a matrix."""
    v = accept(v)
    if v.ndim == 2:
        return xp.diagonal(v, k)
    if v.ndim != 1:
        raise ValueError(f"diag: a vector or a matrix is needed, not the shape {v.shape}")
    k = as_integer("diag: k", k)
    columns = xp.pad(v, (max(k, 0), max(-k, 0)))
    is_on_diagonal = xp.eye(columns.size, k=k, dtype=DType.bool, device=v.device)
    return xp.where(is_on_diagonal, columns, xp.zeros_like(columns))


def trace(
    a: ArrayLike, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: DTypeLike | None = None
) -> Array:
    """The sum of a diagonal of two axes, by default the first two. `linalg.trace` takes the last."""
    return xp.sum(xp.diagonal(xp.moveaxis(a, (axis1, axis2), (-2, -1)), offset), -1, dtype)


def dot(a: ArrayLike, b: ArrayLike) -> Array:
    """The sum of products over a's last axis and b's last but one, or its only one."""
    if any(isinstance(x, (int, float, complex)) for x in (a, b)):
        return xp.multiply(a, b)
    a, b = together(a, b)
    if a.ndim == 0 or b.ndim == 0:
        return a * b
    return xp.matmul(a, b) if b.ndim <= 2 else xp.tensordot(a, b, ([-1], [-2]))


def inner(a: ArrayLike, b: ArrayLike, /) -> Array:
    """The sum of products over the last axes."""
    a, b = together(a, b)
    return a * b if a.ndim == 0 or b.ndim == 0 else xp.tensordot(a, b, ([-1], [-1]))


def vdot(a: ArrayLike, b: ArrayLike, /) -> Array:
    """The sum of conj(a) * b over all elements."""
    return xp.vecdot(*map(ravel, together(a, b)))


def outer(a: ArrayLike, b: ArrayLike) -> Array:
    """The matrix of the products of each element of a with each of b."""
    a, b = together(a, b)
    return ravel(a)[:, None] * ravel(b)


def kron(a: ArrayLike, b: ArrayLike) -> Array:
    """The Kronecker product."""
    a, b = together(a, b)
    a, b = _with_axes(a, b.ndim), _with_axes(b, a.ndim)
    products = a[(slice(None), None) * a.ndim] * b[(None, slice(None)) * a.ndim]
    return xp.reshape(products, [m * n for m, n in zip(a.shape, b.shape, strict=True)])


def cross(a: ArrayLike, b: ArrayLike, *, axis: int = -1) -> Array:
    """The cross products of vectors of 3."""
    return linalg.cross(a, b, axis=axis)


def cumsum(a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None) -> Array:
    """The running sums along an axis, or of the flattened array."""
    return xp.cumulative_sum(ravel(a) if axis is None else a, axis, dtype)


def cumprod(a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None) -> Array:
    """The running products along an axis, or of the flattened array."""
    return xp.cumulative_prod(ravel(a) if axis is None else a, axis, dtype)


def diff(
    x: ArrayLike,
    /,
    n: int = 1,
    axis: int = -1,
    prepend: ArrayLike | None = None,
    append: ArrayLike | None = None,
) -> Array:
    """The differences of neighbours along an axis, taken n times."""
    if prepend is None and append is None:
        return xp.diff(x, axis=axis, n=n)

    def margin(value: ArrayLike | None) -> ArrayLike | None:
        if not isinstance(value, (int, float, complex)):
            return value
        shape = list(whole.shape)
        shape[_axis("diff", whole, axis)] = 1
        return xp.zeros(shape, whole.dtype, device=whole.device) + value

    whole = accept(x, device_among((x, prepend, append)))
    return xp.diff(whole, axis=axis, n=n, prepend=margin(prepend), append=margin(append))


def ptp(a: ArrayLike, axis: ShapeLike | None = None, *, keepdims: bool = False) -> Array:
    """The greatest element less the least."""
    a = accept(a)
    return xp.max(a, axis, keepdims=keepdims) - xp.min(a, axis, keepdims=keepdims)


def percentile(
    a: ArrayLike,
    q: ArrayLike,
    axis: ShapeLike | None = None,
    *,
    method: Any = "linear",
    keepdims: bool = False,
) -> Array:
    """`quantile` of q / 100."""
    fractions = (q if isinstance(q, _core.Array) else np.asarray(q)) / 100
    return xp.quantile(
        a, fractions if fractions.ndim else float(fractions), axis, method=method, keepdims=keepdims
    )


def unique(
    ar: ArrayLike,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
) -> Any:
    """The sorted distinct values, and what else is asked for. All NaNs count as one value."""
    x = accept(ar)
    wanted = (True, return_index, return_inverse, return_counts)
    parts = list(xp.unique_all(x)) if any(wanted[1:]) else [xp.unique_values(x)]
    nans = 0 if _is_integral(x) else int(xp.count_nonzero(xp.isnan(parts[0])))
    if nans > 1:
        kept = parts[0].size - nans + 1
        parts[:2] = [part[:kept] for part in parts[:2]]
        if len(parts) > 1:
            parts[2:] = xp.minimum(parts[2], kept - 1), parts[3][:kept]
            parts[3][-1] = nans
    return tuple(itertools.compress(parts, wanted)) if len(parts) > 1 else parts[0]


def flatnonzero(a: ArrayLike) -> Array:
    """The positions in the flattened array of the elements that are not zero."""
    return xp.nonzero(ravel(a))[0]


def argwhere(a: ArrayLike) -> Array:
    """The indices of each element that is not zero, as a row."""
    return xp.stack(xp.nonzero(a), 1)


def isclose(
    a: ArrayLike, b: ArrayLike, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> Array:
    """Where |a - b| <= atol + rtol |b|. An infinity is close only to itself."""
    x: Any
    y: Any
    x, y = adapt_operands(a, b)
    # Like NumPy's, the comparison is in floating point, where a difference does not wrap.
    x, y = (_floating(v) if isinstance(v, _core.Array) else v for v in (x, y))
    is_finite = xp.isfinite(y) if isinstance(y, _core.Array) else cmath.isfinite(y)
    close = (abs(x - y) <= atol + rtol * abs(y)) & is_finite | (x == y)
    return close | (x != x) & (y != y) if equal_nan else close  # noqa: PLR0124


def allclose(
    a: ArrayLike, b: ArrayLike, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> bool:
    """Whether `isclose` holds everywhere. It waits for the answer."""
    return bool(xp.all(isclose(a, b, rtol, atol, equal_nan)))


def array_equal(a1: ArrayLike, a2: ArrayLike, equal_nan: bool = False) -> bool:
    """Whether the shapes and the elements are equal. It waits for the answer."""
    x, y = together(a1, a2)
    if x.shape != y.shape:
        return False
    return bool(xp.all((x == y) | xp.isnan(x) & xp.isnan(y) if equal_nan else x == y))


def round(x: ArrayLike, /, decimals: int = 0) -> Array:
    """x to so many decimal places, with ties to even."""
    if decimals == 0:
        return xp.round(x)
    x, places = accept(x), as_integer("round: decimals", decimals, -308, 308)
    if not _is_integral(x):
        wide = converted(x, _core.dtype_info(x.dtype).compute, None)
        scale = 10.0 ** abs(places)
        rounded = xp.round(wide * scale) / scale if places > 0 else xp.round(wide / scale) * scale
        return converted(rounded, x.dtype, None)
    return copy(x) if places > 0 else astype(round(_floating(x), places), x.dtype)


around = rint = round


def nan_to_num(
    x: ArrayLike, *, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Array:
    """x with numbers for NaN and the infinities, by default 0 and the dtype's extremes."""
    x = accept(x)
    if _is_integral(x):
        return copy(x)
    if isdtype(x.dtype, "complex floating"):
        real, imag = (
            nan_to_num(part(x), nan=nan, posinf=posinf, neginf=neginf)
            for part in (xp.real, xp.imag)
        )
        return real + imag * 1j
    limits = finfo(x.dtype)
    high, low = limits.max if posinf is None else posinf, limits.min if neginf is None else neginf
    return xp.where(
        xp.isinf(x), xp.where(x > 0, xp.full_like(x, high), low), xp.where(xp.isnan(x), nan, x)
    )


def angle(z: ArrayLike, deg: bool = False) -> Array:
    """The argument of a complex number."""
    z = _floating(accept(z))
    result = xp.atan2(xp.imag(z), xp.real(z))
    return rad2deg(result) if deg else result


def deg2rad(x: ArrayLike, /) -> Array:
    """Degrees as radians."""
    return xp.multiply(x, math.pi / 180)


def rad2deg(x: ArrayLike, /) -> Array:
    """Radians as degrees."""
    return xp.multiply(x, 180 / math.pi)


degrees = rad2deg
radians = deg2rad
