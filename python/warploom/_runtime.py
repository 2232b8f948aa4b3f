"""Devices and evaluation."""

import re
import reprlib
from collections.abc import Callable
from typing import Any, Literal

from . import _core
from ._array import Array
from ._core import Device, DType, Recording
from ._dtypes import isdtype, narrowed
from ._types import DeviceLike, as_device

__all__ = [
    "Recording",
    "__array_namespace_info__",
    "devices",
    "eval",
    "generated_source",
    "record",
    "unavailable_reason",
]


def _list_fields(report: object) -> str:
    names = [name for name, member in vars(type(report)).items() if isinstance(member, property)]
    fields = ", ".join(f"{name}={getattr(report, name)!r}" for name in names)
    return f"{type(report).__name__}({fields})"


for _report in (_core.DeviceCounters, _core.DeviceInfo, Recording):
    _report.__repr__ = _list_fields  # type: ignore[assignment, method-assign]


def _require_ours(name: str, *values: object) -> None:
    for value in values:
        if not isinstance(value, Array):
            raise TypeError(
                f"{name}: each argument must be a Warploom array, not {type(value).__name__}"
            ) from None


def _explain_arguments(owner: type, name: str, usage: str) -> None:
    """Gives a method of the extension a plain error for arguments that it cannot take."""
    native = getattr(owner, name)
    is_static = type(vars(owner)[name]).__name__ != "nb_method"

    def method(*arguments: Any, **options: Any) -> Any:
        try:
            return native(*arguments, **options)
        except TypeError as error:
            if "incompatible function arguments" not in str(error):
                raise
        given = [reprlib.repr(value) for value in arguments[0 if is_static else 1 :]]
        given += [f"{key}={reprlib.repr(value)}" for key, value in options.items()]
        raise TypeError(f"{name}: it takes {usage}, not ({', '.join(given)})")

    heading, _, method.__doc__ = native.__doc__.partition("\n\n")
    method.__name__, method.__qualname__ = name, f"{owner.__name__}.{name}"
    vars(method)["__text_signature__"] = re.sub(r"^\w+|: [^,=)]+| ->.*", "", heading)
    setattr(owner, name, staticmethod(method) if is_static else method)


_explain_arguments(Device, "from_cuda_stream", "a stream's address and perhaps a GPU's index")
_explain_arguments(Recording, "run", "a whole number of times")
for _name in ("best", "cpu", "counters", "synchronize", "release_memory"):
    _explain_arguments(Device, _name, "no arguments")


def devices() -> list[Device]:
    """Every device that can be used: CUDA, then OpenCL, then the CPU."""
    return _core.devices()


def unavailable_reason(backend: Literal["cuda", "opencl", "cpu"], /) -> str:
    """Why a back end has no device and what to do about it; empty if it has one."""
    if backend not in ("cuda", "opencl", "cpu"):
        raise ValueError(f"unavailable_reason: {backend!r} is not 'cuda', 'opencl' or 'cpu'")
    return "" if backend == "cpu" else _core.unavailable_reason(backend == "cuda")


def eval(*arrays: Array, fast_math: bool = False) -> None:
    """Queues the work that the arrays wait on; `Device.synchronize` waits for it.

    Expressions of one shape are computed in one pass. `fast_math` allows less accurate division,
    roots and transcendental functions below double precision, in this evaluation alone.
    """
    try:
        _core.eval(arrays, bool(fast_math))
    except TypeError:
        _require_ours("eval", *arrays)
        raise


def record(step: Callable[[], object], /, *, device: DeviceLike | None = None) -> Recording:
    """Calls `step()` once, which runs, and keeps what it queues on the device, to `run` again.

    Numbers and host data are frozen, and arrays that are updated in place carry the state. Reading
    a value, or anything else that cannot be replayed, raises ValueError.

    >>> import warploom as wl
    >>> x = wl.ones(2)
    >>> def step():
    ...     x[...] *= 2
    >>> wl.record(step).run(9)
    >>> print(x)
    [1024. 1024.]
    """
    if not callable(step):
        raise TypeError(f"record: the step must be a function, not {type(step).__name__}")
    return _core.record(step, as_device(device))


def generated_source(x: Array, /, *, fast_math: bool = False) -> str:
    """The code generated for a pending expression or reduction; empty for any other array."""
    _require_ours("generated_source", x)
    return _core.generated_source(x, bool(fast_math))


class __array_namespace_info__:
    """What the array API standard lets a program ask of a library."""

    def capabilities(self) -> dict[str, bool | None]:
        """The optional parts of the standard that are there."""
        return {"boolean indexing": True, "data-dependent shapes": True, "max dimensions": None}

    def default_device(self) -> Device:
        """Where arrays are made if no device is named."""
        return Device.best()

    def devices(self) -> list[Device]:
        """Every device that can be used."""
        return devices()

    def default_dtypes(self, *, device: DeviceLike | None = None) -> dict[str, DType]:
        """The dtypes that Python's numbers get on a device."""
        device = as_device(device)
        return {
            "real floating": narrowed(DType.float64, device),
            "complex floating": narrowed(DType.complex128, device),
            "integral": DType.int64,
            "indexing": DType.int64,
        }

    def dtypes(
        self, *, device: DeviceLike | None = None, kind: str | tuple[str, ...] | None = None
    ) -> dict[str, DType]:
        """The standard's dtypes that a device has; it knows no float narrower than float32."""
        device = as_device(device)
        standard = (t for t in DType if _core.dtype_info(t).compute is t)
        return {
            t.name: t
            for t in standard
            if narrowed(t, device) is t and (kind is None or isdtype(t, kind))
        }
