"""The types that arguments may have, and their conversion to what the extension takes."""

import inspect
import operator
import warnings
from collections.abc import Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

import numpy as np

from . import _core
from ._core import Device, DType


class SupportsDLPack(Protocol):
    """An array of this or another library."""

    def __dlpack_device__(self) -> Any: ...


ArrayLike: TypeAlias = SupportsDLPack | complex | np.generic | Sequence[Any]
DeviceLike: TypeAlias = Device | str
DTypeLike: TypeAlias = DType | str | type | np.dtype[Any]
Precision: TypeAlias = Literal["full", "strict", "fast"]
ShapeLike: TypeAlias = SupportsIndex | Sequence[int]

_best_device = Device.best  # without the wrapper that _runtime.py gives it


def as_device(device: DeviceLike | None) -> Device:
    """The device, or the default one for None."""
    if isinstance(device, Device):
        return device
    if device is None:
        return _best_device()
    if isinstance(device, str):
        return Device(device)
    raise TypeError(f"a device is a warploom.Device or a name such as 'cuda:0', not {device!r}")


def _warn(message: str) -> None:
    """Warns at the line that called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").split(".")[0] == "warploom":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def as_dtype(dtype: DTypeLike) -> DType:
    """Ours for one of ours, a name, or anything that NumPy takes as a dtype."""
    if isinstance(dtype, DType):
        return dtype
    if not isinstance(dtype, str):
        return _core.parse_dtype(np.dtype(dtype).name)
    if dtype in ("i8", "u8"):
        kind = "int" if dtype == "i8" else "uint"
        _warn(
            f"the dtype {dtype!r} is {kind}8 in Warploom, which counts bits, but {kind}64 in NumPy, "
            f"which counts bytes; write '{kind}8' or '{kind}64'"
        )
    return _core.parse_dtype(dtype)


def as_optional_dtype(dtype: DTypeLike | None) -> DType | None:
    return None if dtype is None else as_dtype(dtype)


def floating_dtype(dtype: DTypeLike | None, device: Device) -> DType:
    """The dtype, or the device's default floating one for None."""
    return _core.default_floating_dtype(device) if dtype is None else as_dtype(dtype)


def as_text(what: str, value: Any) -> str:
    """`what` names the function and the parameter, for an error."""
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a string, not {type(value).__name__}")
    return value


def as_integer(what: str, value: Any, least: int = -(2**63), most: int = 2**63 - 1) -> int:
    """`what` names the function and the parameter, for an error."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{what} must be from {least} to {most}, not {number}")
    return int(number)


def as_seed(name: str, seed: int, stream: int, offset: int) -> tuple[int, int, int]:
    most = 2**64 - 1
    return (
        as_integer(f"{name}: the seed", seed, 0, most),
        as_integer(f"{name}: the stream", stream, 0, most),
        as_integer(f"{name}: the offset", offset, 0, most),
    )


def as_integers(values: ShapeLike) -> list[int]:
    """A shape, from one integer or several."""
    if isinstance(values, int) or not np.iterable(values):
        return [as_integer("an extent", values)]
    return [as_integer("an extent", value) for value in values]


def as_number(value: Any) -> complex:
    """A Python number, from one or from any library's array of one element."""
    if isinstance(value, int):
        return value if -(2**63) <= value < 2**64 else float(value)
    if isinstance(value, (float, complex)):
        return value
    if hasattr(value, "item"):
        return as_number(value.item())
    raise TypeError(f"a number is needed, not {type(value).__name__}")
