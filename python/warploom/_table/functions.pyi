# Written by tools/make_stubs.py. Do not edit.
# ruff: noqa
# fmt: off

from collections.abc import Sequence
from typing import Literal, NamedTuple, SupportsIndex
from .._array import Array
from .._types import ArrayLike, DeviceLike, DTypeLike, SupportsDLPack

__all__ = ['Histogram', 'KeyedTotals', 'TopK', 'UniqueAll', 'UniqueCounts', 'UniqueInverse', 'abs',
    'acos', 'acosh', 'add', 'all', 'any', 'arange', 'argmax', 'argmin', 'argsort', 'asin', 'asinh',
    'atan', 'atan2', 'atanh', 'average', 'bincount', 'bitwise_and', 'bitwise_invert',
    'bitwise_left_shift', 'bitwise_or', 'bitwise_right_shift', 'bitwise_xor', 'broadcast_arrays',
    'broadcast_to', 'ceil', 'clip', 'concat', 'conj', 'conv2d', 'copysign', 'corrcoef', 'cos',
    'cosh', 'count_nonzero', 'cov', 'cumulative_max', 'cumulative_min', 'cumulative_prod',
    'cumulative_sum', 'diagonal', 'diff', 'divide', 'einsum', 'empty', 'empty_like', 'equal', 'erf',
    'erfc', 'exp', 'expand_dims', 'expm1', 'eye', 'flip', 'floor', 'floor_divide', 'full',
    'full_like', 'gelu', 'gemm', 'greater', 'greater_equal', 'grouped_matmul', 'histogram', 'hypot',
    'imag', 'interp', 'intersect1d', 'isfinite', 'isin', 'isinf', 'isnan', 'less', 'less_equal',
    'linspace', 'log', 'log10', 'log1p', 'log2', 'log_softmax', 'logaddexp', 'logical_and',
    'logical_not', 'logical_or', 'logical_xor', 'logsumexp', 'matmul', 'matmul_each',
    'matrix_transpose', 'max', 'maximum', 'mean', 'median', 'meshgrid', 'min', 'minimum',
    'moveaxis', 'multiply', 'nanmax', 'nanmean', 'nanmin', 'nanstd', 'nansum', 'nanvar', 'negative',
    'nextafter', 'nonzero', 'not_equal', 'ones', 'ones_like', 'pad', 'permute_dims', 'positive',
    'pow', 'prod', 'quantile', 'real', 'reciprocal', 'reduce_by_key', 'relu', 'remainder', 'repeat',
    'reshape', 'roll', 'round', 'scaled_matmul', 'scan_by_key', 'scatter_add', 'scatter_max',
    'scatter_min', 'searchsorted', 'sigmoid', 'sign', 'signbit', 'sin', 'sinh', 'softmax', 'sort',
    'sqrt', 'square', 'squeeze', 'stack', 'std', 'subtract', 'sum', 'take', 'take_along_axis',
    'tan', 'tanh', 'tensordot', 'tile', 'top_k', 'tril', 'triu', 'trunc', 'union1d', 'unique_all',
    'unique_counts', 'unique_inverse', 'unique_values', 'unstack', 'var', 'vecdot', 'where',
    'zeros', 'zeros_like']

class TopK(NamedTuple):
    values: Array
    indices: Array

class UniqueAll(NamedTuple):
    values: Array
    indices: Array
    inverse_indices: Array
    counts: Array

class UniqueCounts(NamedTuple):
    values: Array
    counts: Array

class UniqueInverse(NamedTuple):
    values: Array
    inverse_indices: Array

class KeyedTotals(NamedTuple):
    keys: Array
    totals: Array

class Histogram(NamedTuple):
    hist: Array
    bin_edges: Array

def abs(x: ArrayLike, /) -> Array:
    """The magnitude, which is real for a complex x."""

def acos(x: ArrayLike, /) -> Array:
    """The inverse cosine."""

def acosh(x: ArrayLike, /) -> Array:
    """The inverse hyperbolic cosine."""

def asin(x: ArrayLike, /) -> Array:
    """The inverse sine."""

def asinh(x: ArrayLike, /) -> Array:
    """The inverse hyperbolic sine."""

def atan(x: ArrayLike, /) -> Array:
    """The inverse tangent."""

def atanh(x: ArrayLike, /) -> Array:
    """The inverse hyperbolic tangent."""

def bitwise_invert(x: ArrayLike, /) -> Array:
    """Every bit flipped."""

def ceil(x: ArrayLike, /) -> Array:
    """The least whole number not below x."""

def conj(x: ArrayLike, /) -> Array:
    """The complex conjugate."""

def cos(x: ArrayLike, /) -> Array:
    """The cosine."""

def cosh(x: ArrayLike, /) -> Array:
    """The hyperbolic cosine."""

def erf(x: ArrayLike, /) -> Array:
    """The error function."""

def erfc(x: ArrayLike, /) -> Array:
    """1 - erf(x), accurate for large x."""

def exp(x: ArrayLike, /) -> Array:
    """e to the power x."""

def expm1(x: ArrayLike, /) -> Array:
    """exp(x) - 1, accurate near 0."""

def floor(x: ArrayLike, /) -> Array:
    """The greatest whole number not above x."""

def gelu(x: ArrayLike, /) -> Array:
    """x times the standard normal distribution function of x."""

def imag(x: ArrayLike, /) -> Array:
    """The imaginary part."""

def isfinite(x: ArrayLike, /) -> Array:
    """Whether x is neither infinite nor NaN."""

def isinf(x: ArrayLike, /) -> Array:
    """Whether x is infinite."""

def isnan(x: ArrayLike, /) -> Array:
    """Whether x is NaN."""

def log(x: ArrayLike, /) -> Array:
    """The natural logarithm."""

def log1p(x: ArrayLike, /) -> Array:
    """log(1 + x), accurate near 0."""

def log2(x: ArrayLike, /) -> Array:
    """The logarithm to base 2."""

def log10(x: ArrayLike, /) -> Array:
    """The logarithm to base 10."""

def logical_not(x: ArrayLike, /) -> Array:
    """Whether x is zero."""

def negative(x: ArrayLike, /) -> Array:
    """-x."""

def positive(x: ArrayLike, /) -> Array:
    """+x."""

def real(x: ArrayLike, /) -> Array:
    """The real part."""

def reciprocal(x: ArrayLike, /) -> Array:
    """1 / x."""

def relu(x: ArrayLike, /) -> Array:
    """maximum(x, 0)."""

def round(x: ArrayLike, /) -> Array:
    """The nearest whole number, with ties to even."""

def sigmoid(x: ArrayLike, /) -> Array:
    """1 / (1 + exp(-x))."""

def sign(x: ArrayLike, /) -> Array:
    """-1, 0 or 1; x / abs(x) for a complex x."""

def signbit(x: ArrayLike, /) -> Array:
    """Whether the sign bit is set."""

def sin(x: ArrayLike, /) -> Array:
    """The sine."""

def sinh(x: ArrayLike, /) -> Array:
    """The hyperbolic sine."""

def sqrt(x: ArrayLike, /) -> Array:
    """The principal square root."""

def square(x: ArrayLike, /) -> Array:
    """x * x."""

def tan(x: ArrayLike, /) -> Array:
    """The tangent."""

def tanh(x: ArrayLike, /) -> Array:
    """The hyperbolic tangent."""

def trunc(x: ArrayLike, /) -> Array:
    """x rounded toward zero."""

def add(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 + x2. Integers wrap on overflow."""

def atan2(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The angle of the point (x2, x1), in [-pi, pi]."""

def bitwise_and(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 & x2."""

def bitwise_left_shift(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 << x2."""

def bitwise_or(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 | x2."""

def bitwise_right_shift(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 >> x2."""

def bitwise_xor(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 ^ x2."""

def copysign(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The magnitude of x1 with the sign of x2."""

def divide(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 / x2. Integers give a floating result."""

def equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 == x2."""

def floor_divide(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 // x2. An integer divided by zero gives 0."""

def greater(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 > x2."""

def greater_equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 >= x2."""

def hypot(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """sqrt(x1**2 + x2**2), without overflow on the way."""

def less(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 < x2."""

def less_equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 <= x2."""

def logaddexp(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """log(exp(x1) + exp(x2)), without overflow."""

def logical_and(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Whether neither is zero."""

def logical_or(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Whether either is not zero."""

def logical_xor(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Whether exactly one is not zero."""

def maximum(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The larger; NaN if either is."""

def minimum(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The smaller; NaN if either is."""

def multiply(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 * x2. Integers wrap on overflow."""

def nextafter(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The next floating value after x1 toward x2."""

def not_equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 != x2."""

def pow(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 ** x2, exact for integers."""

def remainder(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 % x2, with the sign of x2."""

def subtract(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 - x2. Integers wrap on overflow."""

def where(condition: ArrayLike, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """x1 where the condition holds, else x2."""

def clip(x: ArrayLike, /, min: ArrayLike | None = None, max: ArrayLike | None = None) -> Array:
    """x limited to [min, max], in x's dtype. A missing bound does not limit."""

def empty(
    shape: SupportsIndex | Sequence[SupportsIndex],
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """An array whose elements are not set."""

def zeros(
    shape: SupportsIndex | Sequence[SupportsIndex],
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """An array of zeros."""

def ones(
    shape: SupportsIndex | Sequence[SupportsIndex],
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """An array of ones."""

def full(
    shape: SupportsIndex | Sequence[SupportsIndex],
    fill_value: complex,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """An array of one value."""

def empty_like(
    x: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """`empty` with x's shape, and by default its dtype and device."""

def zeros_like(
    x: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """`zeros` with x's shape, and by default its dtype and device."""

def ones_like(
    x: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """`ones` with x's shape, and by default its dtype and device."""

def full_like(
    x: ArrayLike,
    /,
    fill_value: complex,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """`full` with x's shape, and by default its dtype and device."""

def arange(
    start: complex,
    /,
    stop: complex | None = None,
    step: complex = 1,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """start, start + step, ... up to but not including stop; with one argument, from 0 up to it."""

def linspace(
    start: complex,
    stop: complex,
    /,
    num: SupportsIndex = 50,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    endpoint: bool = True,
) -> Array:
    """`num` evenly spaced values."""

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

def tril(x: ArrayLike, /, k: SupportsIndex = 0) -> Array:
    """x with zeros above diagonal k of its last two axes."""

def triu(x: ArrayLike, /, k: SupportsIndex = 0) -> Array:
    """x with zeros below diagonal k of its last two axes."""

def meshgrid(*arrays: ArrayLike, indexing: Literal['xy', 'ij'] = 'xy') -> list[Array]:
    """Coordinate arrays from vectors; 'xy' swaps the first two axes."""

def reshape(
    x: ArrayLike,
    /,
    shape: SupportsIndex | Sequence[SupportsIndex],
    *,
    copy: bool | None = None,
) -> Array:
    """x's elements in a new shape, of which one extent may be -1; a view where the strides allow."""

def permute_dims(x: ArrayLike, /, axes: SupportsIndex | Sequence[SupportsIndex]) -> Array:
    """A view whose axis i is x's axis `axes[i]`."""

def matrix_transpose(x: ArrayLike, /) -> Array:
    """A view with the last two axes swapped."""

def moveaxis(
    x: ArrayLike,
    source: SupportsIndex | Sequence[SupportsIndex],
    destination: SupportsIndex | Sequence[SupportsIndex],
    /,
) -> Array:
    """A view with some axes at new positions, and the others in order."""

def expand_dims(x: ArrayLike, /, axis: SupportsIndex = 0) -> Array:
    """A view with a new axis of extent 1."""

def squeeze(x: ArrayLike, /, axis: SupportsIndex | Sequence[SupportsIndex] | None = None) -> Array:
    """A view without these axes of extent 1; by default, without all such axes."""

def flip(x: ArrayLike, /, axis: SupportsIndex | Sequence[SupportsIndex] | None = None) -> Array:
    """A view in reverse order along some axes, or all."""

def diagonal(x: ArrayLike, /, offset: SupportsIndex = 0) -> Array:
    """A view of a diagonal of the last two axes."""

def unstack(x: ArrayLike, /, axis: SupportsIndex = 0) -> tuple[Array, ...]:
    """Views of each position along an axis."""

def broadcast_to(x: ArrayLike, /, shape: SupportsIndex | Sequence[SupportsIndex]) -> Array:
    """A view that repeats x to fill a shape."""

def broadcast_arrays(*arrays: ArrayLike) -> list[Array]:
    """Views of the arrays in the shape that they all broadcast to."""

def concat(arrays: Sequence[ArrayLike], /, axis: SupportsIndex | None = 0) -> Array:
    """The arrays joined along an axis; flattened first if it is None."""

def stack(arrays: Sequence[ArrayLike], /, axis: SupportsIndex = 0) -> Array:
    """Arrays of one shape joined along a new axis."""

def tile(x: ArrayLike, repetitions: SupportsIndex | Sequence[SupportsIndex], /) -> Array:
    """Whole copies of x side by side."""

def repeat(
    x: ArrayLike,
    repeats: SupportsIndex | ArrayLike,
    /,
    axis: SupportsIndex | None = None,
) -> Array:
    """Each element several times over, along an axis or in the flattened array."""

def roll(
    x: ArrayLike,
    /,
    shift: SupportsIndex | Sequence[SupportsIndex],
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """x shifted in a circle along some axes, or in the flattened array."""

def pad(
    x: ArrayLike,
    /,
    pad_width: SupportsIndex | Sequence[SupportsIndex] | Sequence[SupportsIndex | Sequence[SupportsIndex]],
    mode: Literal['constant', 'edge', 'reflect', 'symmetric', 'wrap'] = 'constant',
    *,
    constant_values: complex = 0,
) -> Array:
    """x with margins, of one width, of a pair (before, after), or of a pair for each axis."""

def diff(
    x: ArrayLike,
    /,
    *,
    axis: SupportsIndex = -1,
    n: SupportsIndex = 1,
    prepend: ArrayLike | None = None,
    append: ArrayLike | None = None,
) -> Array:
    """The differences of neighbours along an axis, taken n times."""

def sum(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The sum, added in a tree. Integers and booleans give 64-bit integers by default."""

def prod(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The product. Integers and booleans give 64-bit integers by default."""

def min(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The least element, or NaN if there is one."""

def max(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The greatest element, or NaN if there is one."""

def argmin(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The first position of the least element."""

def argmax(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The first position of the greatest element."""

def mean(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The arithmetic mean."""

def var(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    correction: float = 0.0,
    keepdims: bool = False,
    ddof: float | None = None,
) -> Array:
    """The variance, with the count less `correction`, or NumPy's `ddof`, as its divisor."""

def std(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    correction: float = 0.0,
    keepdims: bool = False,
    ddof: float | None = None,
) -> Array:
    """The square root of `var`."""

def softmax(x: ArrayLike, /, axis: SupportsIndex | Sequence[SupportsIndex] | None = None) -> Array:
    """exp(x) over its sum along some axes, or all, without overflow."""

def log_softmax(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The logarithm of `softmax`, without underflow."""

def logsumexp(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """log(sum(exp(x))), without overflow."""

def any(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """Whether any element is not zero."""

def all(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """Whether no element is zero."""

def count_nonzero(
    x: ArrayLike,
    /,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The number of elements that are not zero."""

def sort(
    x: ArrayLike,
    /,
    axis: SupportsIndex = -1,
    *,
    descending: bool = False,
    stable: bool = True,
) -> Array:
    """A sorted copy. The sort is always stable, and NaN is greater than any number."""

def argsort(
    x: ArrayLike,
    /,
    axis: SupportsIndex = -1,
    *,
    descending: bool = False,
    stable: bool = True,
) -> Array:
    """The indices that `sort` would put in each place."""

def searchsorted(
    x1: ArrayLike,
    x2: ArrayLike,
    /,
    side: Literal['left', 'right'] = 'left',
    sorter: ArrayLike | None = None,
) -> Array:
    """Where each element of x2 would be inserted to keep the vector x1 in ascending order."""

def cumulative_sum(
    x: ArrayLike,
    /,
    axis: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    *,
    include_initial: bool = False,
) -> Array:
    """Running sums along an axis, which only a vector may leave out."""

def cumulative_prod(
    x: ArrayLike,
    /,
    axis: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    *,
    include_initial: bool = False,
) -> Array:
    """Running products along an axis, which only a vector may leave out."""

def cumulative_min(x: ArrayLike, /, axis: SupportsIndex | None = None) -> Array:
    """The least element so far along an axis, which only a vector may leave out."""

def cumulative_max(x: ArrayLike, /, axis: SupportsIndex | None = None) -> Array:
    """The greatest element so far along an axis, which only a vector may leave out."""

def top_k(
    x: ArrayLike,
    k: SupportsIndex,
    axis: SupportsIndex | None = -1,
    *,
    mode: Literal['largest', 'smallest'] = 'largest',
    sorted: bool = True,
) -> TopK:
    """The k largest or smallest elements along an axis, always in order. NaN comes last."""

def interp(
    x: ArrayLike,
    xp: ArrayLike,
    fp: ArrayLike,
    left: complex | None = None,
    right: complex | None = None,
    period: float | None = None,
) -> Array:
    """The broken line through the points (xp, fp) at x. xp must be ascending."""

def nonzero(x: ArrayLike, /) -> tuple[Array, ...]:
    """The indices of the elements that are not zero: one vector for each axis."""

def take(
    x: ArrayLike,
    indices: ArrayLike,
    /,
    axis: SupportsIndex | None = None,
    *,
    mode: Literal['raise', 'clip', 'wrap'] = 'raise',
) -> Array:
    """The slices at some positions along an axis, which only a vector may leave out. Unless `mode` says what to do with a position that is out of range, it waits to check them."""

def take_along_axis(
    x: ArrayLike,
    indices: ArrayLike,
    /,
    axis: SupportsIndex = -1,
    *,
    mode: Literal['raise', 'clip', 'wrap'] = 'raise',
) -> Array:
    """Picks from each line of x along an axis by that line of `indices`. `mode` is as in `take`."""

def unique_values(x: ArrayLike, /) -> Array:
    """The distinct elements, ascending. Every NaN is distinct."""

def unique_all(x: ArrayLike, /) -> UniqueAll:
    """The distinct elements, where each first occurs, each element's place among them, and counts."""

def unique_counts(x: ArrayLike, /) -> UniqueCounts:
    """The distinct elements, and how often each occurs."""

def unique_inverse(x: ArrayLike, /) -> UniqueInverse:
    """The distinct elements, and each element's place among them."""

def isin(
    element: ArrayLike,
    test_elements: ArrayLike,
    assume_unique: bool = False,
    invert: bool = False,
) -> Array:
    """Whether each element equals one of `test_elements`."""

def intersect1d(
    ar1: ArrayLike,
    ar2: ArrayLike,
    assume_unique: bool = False,
    return_indices: bool = False,
) -> Array:
    """The distinct elements that are in both arrays, ascending."""

def union1d(ar1: ArrayLike, ar2: ArrayLike) -> Array:
    """The distinct elements that are in either array, ascending."""

def scatter_add(
    x: SupportsDLPack,
    indices: ArrayLike | Sequence[ArrayLike],
    values: ArrayLike,
    axis: SupportsIndex = 0,
) -> None:
    """Adds values to the slices of x at `indices`, in place, as numpy.add.at does.

    A tuple of indices names positions along several axes, from `axis` on."""

def scatter_min(
    x: SupportsDLPack,
    indices: ArrayLike | Sequence[ArrayLike],
    values: ArrayLike,
    axis: SupportsIndex = 0,
) -> None:
    """As `scatter_add`, but keeps the least."""

def scatter_max(
    x: SupportsDLPack,
    indices: ArrayLike | Sequence[ArrayLike],
    values: ArrayLike,
    axis: SupportsIndex = 0,
) -> None:
    """As `scatter_add`, but keeps the greatest."""

def scan_by_key(
    keys: ArrayLike,
    values: ArrayLike,
    operation: Literal['sum', 'prod', 'min', 'max'] = 'sum',
    axis: SupportsIndex = -1,
) -> Array:
    """Running totals along an axis, which start again with each run of equal keys."""

def reduce_by_key(
    keys: ArrayLike,
    values: ArrayLike,
    operation: Literal['sum', 'prod', 'min', 'max'] = 'sum',
    axis: SupportsIndex = -1,
) -> KeyedTotals:
    """The key and the total along an axis of each run of equal keys."""

def median(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The middle value, or the mean of the two in the middle; NaN if an element is."""

def quantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    method: Literal['linear', 'lower', 'higher', 'midpoint', 'nearest'] = 'linear',
    keepdims: bool = False,
) -> Array:
    """The values below which the fractions q of the elements lie; q's axes come first."""

def bincount(
    x: ArrayLike,
    /,
    weights: ArrayLike | None = None,
    minlength: SupportsIndex = 0,
) -> Array:
    """How often each of 0, 1, ... max(x) occurs, or the sum of its weights."""

def histogram(
    a: ArrayLike,
    bins: SupportsIndex | ArrayLike = 10,
    range: float | Sequence[float] | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> Histogram:
    """Counts in equal bins, or between given edges. The last bin holds both its edges."""

def nansum(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The sum of the elements that are not NaN."""

def nanmean(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The mean of the elements that are not NaN."""

def nanmin(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The least element that is not NaN, or NaN if there is none."""

def nanmax(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    *,
    keepdims: bool = False,
) -> Array:
    """The greatest element that is not NaN, or NaN if there is none."""

def nanvar(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
    correction: float | None = None,
) -> Array:
    """The variance of the elements that are not NaN."""

def nanstd(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    dtype: DTypeLike | None = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
    correction: float | None = None,
) -> Array:
    """The square root of `nanvar`."""

def average(
    a: ArrayLike,
    axis: SupportsIndex | Sequence[SupportsIndex] | None = None,
    weights: ArrayLike | None = None,
    returned: bool = False,
    *,
    keepdims: bool = False,
) -> Array:
    """The mean, with weights of a's shape or of its extents along `axis`."""

def cov(
    m: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: SupportsIndex | None = None,
    fweights: ArrayLike | None = None,
    aweights: ArrayLike | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """The covariances of variables, which are rows unless `rowvar` is false."""

def corrcoef(
    x: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """Pearson's correlation coefficients of variables, which are rows unless `rowvar` is false."""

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

def scaled_matmul(
    a: ArrayLike,
    b: ArrayLike,
    a_scale: ArrayLike,
    b_scale: ArrayLike,
    *,
    dtype: DTypeLike | None = None,
    precision: Literal['full', 'strict', 'fast'] = 'full',
) -> Array:
    """(a * a_scale) @ (b * b_scale), with the scales applied to the sums, in one kernel.

    Along each of its last two axes, a scale has one factor, or one for each 128 elements;
    along a's rows or b's columns it may also have one for each."""

def grouped_matmul(
    a: ArrayLike,
    b: ArrayLike,
    group_ends: ArrayLike,
    *,
    dtype: DTypeLike | None = None,
    precision: Literal['full', 'strict', 'fast'] = 'full',
) -> Array:
    """a[group_ends[g - 1]:group_ends[g]] @ b[g] for each g, as one array of a's rows.

    The ends stay on the device. Each is limited to between the one before it and the number
    of rows, and the rows after the last are zeros."""

def matmul_each(
    list_of_a: Sequence[ArrayLike],
    list_of_b: Sequence[ArrayLike],
    *,
    dtype: DTypeLike | None = None,
    precision: Literal['full', 'strict', 'fast'] = 'full',
) -> list[Array]:
    """[a @ b for a, b in zip(list_of_a, list_of_b)], where matrices of any sizes share a launch."""

def gemm(
    a: ArrayLike,
    b: ArrayLike,
    c: SupportsDLPack,
    /,
    *,
    alpha: complex = 1,
    beta: complex = 0,
    precision: Literal['full', 'strict', 'fast'] = 'full',
) -> None:
    """c = alpha * (a @ b) + beta * c, in place, on any views. c may have a dtype of its own."""

def vecdot(x1: ArrayLike, x2: ArrayLike, /, *, axis: SupportsIndex = -1) -> Array:
    """The sum of conj(x1) * x2 along an axis."""

def tensordot(
    x1: ArrayLike,
    x2: ArrayLike,
    /,
    axes: SupportsIndex | Sequence[SupportsIndex | Sequence[SupportsIndex]] = 2,
) -> Array:
    """The sum of products over the last `axes` axes of x1 and the first of x2, or over two lists."""

def einsum(subscripts: str, /, *operands: ArrayLike, optimize: bool | str = True) -> Array:
    """A sum of products by subscripts, such as 'ij,jk->ik', as a new array.

    The operands are contracted in pairs, in a cheap order, whatever `optimize` says."""

def conv2d(
    x: ArrayLike,
    w: ArrayLike,
    /,
    stride: SupportsIndex | Sequence[SupportsIndex] = 1,
    padding: SupportsIndex | Sequence[SupportsIndex] = 0,
    dilation: SupportsIndex | Sequence[SupportsIndex] = 1,
) -> Array:
    """Images (N, C, H, W) under filters (K, C, R, S), which are not flipped."""
