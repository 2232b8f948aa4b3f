"""Questions about dtypes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _core
from ._core import Device, DType, DTypeKind
from ._types import DTypeLike, as_dtype, as_number

__all__ = ["can_cast", "finfo", "iinfo", "isdtype", "result_type"]


def _of_kind(kind: DTypeKind) -> frozenset[DType]:
    return frozenset(t for t in DType if _core.dtype_info(t).kind is kind)


_SIGNED = _of_kind(DTypeKind.signed_integer)
_UNSIGNED = _of_kind(DTypeKind.unsigned_integer)
_REAL = _of_kind(DTypeKind.real_floating)
_COMPLEX = _of_kind(DTypeKind.complex_floating)
_KINDS = {
    "bool": frozenset({DType.bool}),
    "signed integer": _SIGNED,
    "unsigned integer": _UNSIGNED,
    "integral": _SIGNED | _UNSIGNED,
    "real floating": _REAL,
    "complex floating": _COMPLEX,
    "numeric": _SIGNED | _UNSIGNED | _REAL | _COMPLEX,
}

# NumPy lacks these, and gets their values in the dtype that they are computed in.
NOT_IN_NUMPY = frozenset(t for t in DType if not _core.dtype_info(t).npy_code)
NUMPY_DTYPES = {
    t: np.dtype((_core.dtype_info(t).compute if t in NOT_IN_NUMPY else t).name) for t in DType
}


def _numpy_dtype(dtype: DType) -> np.dtype[Any]:
    """The same dtype in NumPy, which has the narrow floats only once ml_dtypes is imported."""
    try:
        return np.dtype(dtype.name)
    except TypeError:
        raise AttributeError(f"NumPy has no {dtype}; import ml_dtypes to give it one") from None


def _equals(dtype: DType, other: object) -> Any:
    """A dtype equals whatever names it as an argument."""
    if isinstance(other, DType):
        return dtype is other
    if not isinstance(other, (str, type, np.dtype)):
        return NotImplemented
    try:
        return dtype is as_dtype(other)
    except TypeError:
        return False


# NumPy takes any object with a `dtype` as a dtype.
DType.dtype = property(_numpy_dtype)  # type: ignore[assignment]
DType.kind = property(lambda self: NUMPY_DTYPES[self].kind)  # type: ignore[assignment]
DType.itemsize = property(lambda self: _core.dtype_info(self).size)  # type: ignore[assignment]
DType.__eq__ = _equals  # type: ignore[assignment, method-assign]


@dataclass(frozen=True)
class FloatInfo:
    """The limits of a floating dtype."""

    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    dtype: DType


@dataclass(frozen=True)
class IntegerInfo:
    """The limits of an integer dtype."""

    bits: int
    max: int
    min: int
    dtype: DType


def dtype_of(value: Any) -> DType:
    """The dtype that a value is, or that an array has."""
    return as_dtype(value if isinstance(value, (type, DType)) else getattr(value, "dtype", value))


def narrowed(dtype: DType, device: Device) -> DType:
    """The dtype that Python's floats and complex numbers get on a device."""
    return _core.common_dtype([dtype], [], device)


def _narrow_limits(dtype: DType) -> FloatInfo:
    info = _core.dtype_info(dtype)
    bits, eps = 8 * info.size, 2.0**-info.fraction_bits
    bias = 2 ** (bits - info.fraction_bits - 2) - 1
    # Without an infinity, the last exponent has numbers too, but for the fraction that is NaN.
    largest = (2 - eps) * 2.0**bias if info.has_infinity else (2 - 2 * eps) * 2.0 ** (bias + 1)
    return FloatInfo(bits, eps, largest, -largest, 2.0 ** (1 - bias), dtype)


def finfo(type: DTypeLike | _core.Array, /) -> FloatInfo:
    """The limits of a floating dtype, or of a complex one's parts."""
    dtype = dtype_of(type)
    if dtype in NOT_IN_NUMPY:
        return _narrow_limits(dtype)
    info = np.finfo(NUMPY_DTYPES[dtype])
    limits = (info.eps, info.max, info.min, info.smallest_normal)
    eps, largest, least, normal = (float(limit) for limit in limits)
    return FloatInfo(info.bits, eps, largest, least, normal, as_dtype(info.dtype))


def iinfo(type: DTypeLike | _core.Array, /) -> IntegerInfo:
    """The limits of an integer dtype."""
    dtype = dtype_of(type)
    info = np.iinfo(NUMPY_DTYPES[dtype])
    return IntegerInfo(info.bits, info.max, info.min, dtype)


def isdtype(dtype: DType, kind: DType | str | tuple[DType | str, ...]) -> bool:
    """Whether a dtype is of a kind, such as "integral" or "real floating", or of any of several."""
    if isinstance(kind, tuple):
        return any(isdtype(dtype, one) for one in kind)
    if isinstance(kind, DType):
        return as_dtype(dtype) is kind
    if kind not in _KINDS:
        raise ValueError(f"isdtype: the kind {kind!r} is none of {', '.join(_KINDS)}")
    return as_dtype(dtype) in _KINDS[kind]


def result_type(*arrays_and_dtypes: DTypeLike | _core.Array | complex) -> DType:
    """The dtype in which arrays, dtypes and Python numbers combine."""
    numbers = [x for x in arrays_and_dtypes if type(x) in (bool, int, float, complex)]
    dtypes = [dtype_of(x) for x in arrays_and_dtypes if type(x) not in (bool, int, float, complex)]
    if not dtypes:
        raise ValueError("result_type: at least one array or dtype is needed")
    devices = (x.device for x in arrays_and_dtypes if isinstance(x, _core.Array))
    # Only a number's kind matters, and the extension takes no integer beyond 64 bits.
    numbers = [0 if type(x) is int and type(as_number(x)) is float else x for x in numbers]
    return _core.common_dtype(dtypes, numbers, next(devices, Device.cpu()))  # type: ignore[arg-type]


def can_cast(from_: DTypeLike | _core.Array, to: DTypeLike, /) -> bool:
    """Whether type promotion takes one dtype to the other."""
    target = as_dtype(to)
    return _core.common_dtype([dtype_of(from_), target], [], Device.cpu()) is target
