"""Conversion of other libraries' arrays, sequences and numbers to arrays, and back to NumPy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _core, _cuda_interface, _dlpack, _sources
from ._core import Device, DType
from ._dtypes import NOT_IN_NUMPY, NUMPY_DTYPES, isdtype, narrowed
from ._types import (
    ArrayLike,
    DeviceLike,
    DTypeLike,
    SupportsDLPack,
    as_device,
    as_dtype,
    as_number,
    as_optional_dtype,
)

__all__ = ["asarray", "astype"]

NUMBERS = (int, float, complex, np.number, np.bool_)
_OURS = {dtype: ours for ours, dtype in NUMPY_DTYPES.items() if ours not in NOT_IN_NUMPY}
_FROM_ML_DTYPES = {dtype.name: dtype for dtype in NOT_IN_NUMPY}


def is_array_like(value: object) -> bool:
    return (
        isinstance(value, (*NUMBERS, list, tuple, range))
        or _dlpack.is_shareable(value)
        or hasattr(value, "__array__")
    )


def to_numpy(x: _core.Array) -> NDArray[Any]:
    """A copy on the host."""
    host = np.empty(x.shape, NUMPY_DTYPES[x.dtype])
    _core.to_host(x, host, _OURS[host.dtype])
    return host


def converted(x: _core.Array, dtype: DType | None, device: Device | None) -> _core.Array:
    """x itself if nothing changes. It converts on whichever device can hold both dtypes."""
    if device is not None and device != x.device and device.info.has_f64:
        x = _core.to_device(x, device)
    if dtype is not None and dtype is not x.dtype:
        x = _core.astype(x, dtype)
    return x if device is None or device == x.device else _core.to_device(x, device)


def _from_host(obj: Any, dtype: DType | None, device: Device) -> _core.Array:
    staged = np.float64 if dtype in NOT_IN_NUMPY else dtype and NUMPY_DTYPES[dtype]
    host = np.asarray(obj, dtype=staged, order="C")
    if dtype is None and not hasattr(obj, "dtype") and host.dtype in _OURS:
        host = host.astype(NUMPY_DTYPES[narrowed(_OURS[host.dtype], device)], copy=False)
    if not host.dtype.isnative:
        host = host.astype(host.dtype.newbyteorder("="))
    if host.dtype.name in _FROM_ML_DTYPES:
        bits = host.view(f"u{host.itemsize}")
        return _core.from_host(bits, _FROM_ML_DTYPES[host.dtype.name], host.shape, device)
    if host.dtype not in _OURS:
        raise TypeError(f"asarray: an array cannot hold elements of NumPy's type {host.dtype}")
    if dtype in NOT_IN_NUMPY:
        exact = _core.from_host(host, DType.float64, host.shape, Device.cpu())
        return _core.to_device(_core.astype(exact, dtype), device)
    return _core.from_host(host, _OURS[host.dtype], host.shape, device)


def _own_device(obj: Any) -> Device | None:
    """The device that an array is on; None for another library's data on the host."""
    if isinstance(obj, _core.Array):
        return obj.device
    if isinstance(obj, np.ndarray) or not _dlpack.is_shareable(obj):
        return None
    if not hasattr(obj, "__dlpack_device__"):
        return _cuda_interface.device_of(obj) if not hasattr(obj, "__dlpack__") else None
    device = _dlpack.device_with_code(obj.__dlpack_device__())
    return None if device.name == "cpu" else device


def _shared(obj: Any, dtype: DType | None, device: Device | None) -> _core.Array:
    try:
        viewed = obj if _dlpack.is_shareable(obj) else np.asarray(obj, copy=False)
        shared = _dlpack.from_dlpack(viewed, device=device, copy=False)
    except BufferError as error:
        raise ValueError(f"asarray: copy=False cannot be met: {error}") from None
    if dtype not in (None, shared.dtype):
        raise ValueError(f"asarray: converting {shared.dtype} to {dtype} needs a copy")
    return shared


def asarray(
    obj: ArrayLike,
    /,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
    copy: bool | None = None,
) -> _core.Array:
    """An array from a number, a nested sequence, a buffer or any library's array.

    Another library's data is copied, unless `copy=False`, which shares it or raises ValueError.
    Without `device`, data on a GPU stays there and data on the host goes to the default device.
    """
    wanted = as_optional_dtype(dtype)
    target = None if device is None else as_device(device)
    if copy is False:
        return _shared(obj, wanted, target)
    if isinstance(obj, _core.Array):
        result = converted(obj, wanted, target)
        return _core.copy(obj) if copy and result is obj else result
    target = target or _own_device(obj) or Device.best()
    if isinstance(obj, np.ndarray) or not _dlpack.is_shareable(obj):
        return _from_host(obj, wanted, target)
    if _dlpack.is_out_of_reach(obj):
        moved = _dlpack.from_dlpack(cast(SupportsDLPack, obj), device=target)
        return converted(moved, wanted, target)
    borrowed, _ = _dlpack.borrow(obj, target)
    return _dlpack.detached(converted(borrowed, wanted, target), borrowed)


def astype(
    x: ArrayLike, dtype: DTypeLike, /, *, copy: bool = True, device: DeviceLike | None = None
) -> _core.Array:
    """x converted to a dtype. With `copy=False` it is x itself if nothing changes."""
    source = accept(x)
    result = converted(source, as_dtype(dtype), None if device is None else as_device(device))
    return _core.copy(source) if copy and result is source else result


def accept(x: ArrayLike, device: Device | None = None) -> _core.Array:
    """One of our arrays as it is, wherever it is; anything else copied to `device`."""
    return x if isinstance(x, _core.Array) else asarray(x, device=device)


def device_among(values: Iterable[Any]) -> Device | None:
    """The device of the first of our arrays, else of the first other array on a GPU."""
    ranked = sorted(values, key=lambda value: not isinstance(value, _core.Array))
    return next(filter(None, map(_own_device, ranked)), None)


def together(*values: ArrayLike) -> list[_core.Array]:
    """The arguments of one operation as arrays."""
    for value in values:
        if not isinstance(value, _core.Array):
            device = device_among(values)
            return [accept(value, device) for value in values]
    return list(values)  # type: ignore[arg-type]


def operand(value: Any, device: Device | None) -> _core.Array | complex:
    """A number stays one, so that it takes the dtype of the arrays beside it."""
    return as_number(value) if isinstance(value, NUMBERS) else accept(value, device)


def adapt_operands(*values: Any) -> list[_core.Array | complex]:
    """The operands of an element-wise function, of which at least one must be an array."""
    device = device_among(values)
    operands = [operand(value, device) for value in values]
    arrays = [x for x in operands if isinstance(x, _core.Array)]
    if not arrays:
        operands[0] = asarray(values[0])
    elif all(isdtype(x.dtype, ("bool", "integral")) for x in arrays):
        for value, given in zip(operands, values, strict=True):
            if isinstance(given, int) and isinstance(value, float):
                raise OverflowError(f"the integer {given} does not fit in 64 bits")
    return operands


@contextmanager
def written(x: Any, beside: Iterable[Any] = ()) -> Iterator[_core.Array]:
    """An argument that is updated in place. Another library's array is complete afterwards."""
    if isinstance(x, _core.Array):
        with _sources.target(x) as own:
            yield own
        return
    if not _dlpack.is_shareable(x):
        raise TypeError(f"an array is needed to hold the result, not {type(x).__name__}")
    shared, read_only = _dlpack.borrow(x, device_among(beside))
    if read_only:
        raise ValueError("the array that would hold the result is read-only")
    yield shared
    _core.eval([shared], False)
    shared.device.synchronize()
