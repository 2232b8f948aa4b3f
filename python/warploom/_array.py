"""The array type."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert, _core, _cuda_interface, _dlpack, _indexing, _printing, _sources
from ._core import Device, DType
from ._dtypes import NOT_IN_NUMPY, isdtype
from ._methods import ArrayMethods
from ._types import ArrayLike, DeviceLike, as_device
from ._ufuncs import ArrayUfunc

__all__ = ["Array"]

API_VERSIONS = ("2021.12", "2022.12", "2023.12", "2024.12")
_PLAIN = (_core.ArrayBase, float, int)
_call, _call_plainly = _core.call, _core.call_plainly


def _is_operand(value: object) -> bool:
    return isinstance(value, _PLAIN) or _convert.is_array_like(value)


def _forward(name: str) -> Callable[[Array, ArrayLike], Array]:
    def method(self: Array, other: ArrayLike, /) -> Any:
        if (result := _call_plainly(name, self, other)) is not None:
            return result
        return _call(name, self, other) if _is_operand(other) else NotImplemented

    return method


def _reflected(name: str) -> Callable[[Array, ArrayLike], Array]:
    def method(self: Array, other: ArrayLike, /) -> Any:
        if (result := _call_plainly(name, other, self)) is not None:
            return result
        return _call(name, other, self) if _is_operand(other) else NotImplemented

    return method


def _in_place(name: str) -> Callable[[Array, ArrayLike], Array]:
    def method(self: Array, other: ArrayLike, /) -> Any:
        if not _is_operand(other):
            return NotImplemented
        value = _convert.operand(other, self.device)
        if self._source is not None and self._source.is_element:
            self = _core.copy(self)
        if self._source is None:
            _core.update(name, self, value)
        else:
            with _sources.target(self) as own:
                _core.update(name, own, value)
        return self

    return method


def _count_references_to_a_temporary() -> int:
    """What `__setitem__` finds for a value that has no name. It depends on Python's version."""
    counts = []

    class Probe:
        def __setitem__(self, key: object, value: object, /) -> None:
            counts.append(sys.getrefcount(value))

    Probe()[...] = object()
    return counts[0]


_TEMPORARY_REFERENCES = _count_references_to_a_temporary()


def _restore(values: NDArray[Any], dtype: DType, device: Device) -> Array:
    return _convert.asarray(values, dtype=dtype, device=device)


class Array(ArrayMethods):
    """An n-dimensional array on one device; make one with `asarray`.

    Operations are lazy and fuse into one kernel. Reading a value, printing or `eval` runs them.
    """

    __slots__ = ()
    __module__ = "warploom"
    __array_priority__ = 1000  # other libraries' operators then leave mixed operations to ours
    __array_ufunc__ = ArrayUfunc()

    @property
    def T(self) -> Array:
        """A view of a matrix, transposed."""
        if self.ndim != 2:
            raise ValueError(f"T: the shape {self.shape} is no matrix's; use mT or permute_dims")
        if self._source is None:
            return _core.matrix_transpose(self)
        return _sources.view(self, _core.matrix_transpose)

    @property
    def mT(self) -> Array:
        """A view with the last two axes swapped."""
        return _sources.view(self, _core.matrix_transpose)

    @property
    def data(self) -> memoryview:
        """The buffer of an array on the CPU, which shares its memory."""
        # The array is not a buffer itself, since NumPy and PyTorch would prefer that to the other
        # protocols: `np.asarray` would stop copying, and `torch.asarray` would ignore the dtype.
        if self.device.name != "cpu" or self.dtype in NOT_IN_NUMPY:
            raise AttributeError(
                f"data: a buffer holds NumPy's dtypes on the CPU, not {self.dtype} on "
                f"{self.device}; copy the array with np.asarray"
            )
        view = np.from_dlpack(self).data
        return view if self._source is None else view.toreadonly()

    def to_device(self, device: DeviceLike, /, *, stream: None = None) -> Array:
        """This array on a device: itself if it is there already, else a copy."""
        if stream is not None:
            raise ValueError("to_device: a stream belongs to a device; see Device.from_cuda_stream")
        return _convert.converted(self, None, as_device(device))

    def item(self) -> Any:
        """The only element, as a Python number."""
        if self.size != 1:
            raise ValueError(f"item: an array of shape {self.shape} is not one number")
        return _core.item(self)

    def tolist(self) -> Any:
        """The elements as nested lists of Python numbers."""
        return _convert.to_numpy(self).tolist()

    def __array_namespace__(self, /, *, api_version: str | None = None) -> ModuleType:
        if api_version is not None and api_version not in API_VERSIONS:
            raise ValueError(f"version {api_version} of the array API is not one of {API_VERSIONS}")
        return sys.modules["warploom"]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is not False:
            return np.asarray(_convert.to_numpy(self), dtype=dtype)
        if self.device.name != "cpu" or self.dtype in NOT_IN_NUMPY:
            raise ValueError(f"NumPy needs a copy of an array of {self.dtype} on {self.device}")
        return np.asarray(np.from_dlpack(self), dtype=dtype, copy=False)

    def __dlpack__(
        self,
        /,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        return _dlpack.lend(self, stream, max_version, dl_device, copy)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _dlpack.device_code(self.device)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        return _cuda_interface.describe(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (_convert.to_numpy(self), self.dtype, self.device)

    def __copy__(self) -> Array:
        return _core.copy(self)

    def __deepcopy__(self, memo: object) -> Array:
        return _core.copy(self)

    def __getitem__(self, key: Any, /) -> Array:
        view = _core.plain_view(self, key)
        if view is None:
            return _indexing.get_item(self, key)
        if view.ndim or key is ... or (isinstance(key, tuple) and ... in key):
            return view
        return _sources.element(view)

    def __setitem__(self, key: Any, value: ArrayLike, /) -> None:
        is_temporary = sys.getrefcount(value) <= _TEMPORARY_REFERENCES
        _indexing.set_item(self, key, value, is_temporary)

    def __len__(self) -> int:
        if self.ndim == 0:
            raise TypeError("an array without axes has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, value: ArrayLike) -> bool:
        return bool(_call("any", _call("equal", self, value)))

    def __str__(self) -> str:
        return _printing.array_str(self)

    def __repr__(self) -> str:
        return _printing.array_repr(self)

    def __format__(self, specification: str) -> str:
        return format(self.item() if specification and self.ndim == 0 else str(self), specification)

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(f"an array of shape {self.shape} has no truth value; use any or all")
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    def __round__(self, ndigits: int | None = None, /) -> Any:
        if self.ndim != 0:
            raise TypeError(f"round: an array of shape {self.shape} is no number; use its method")
        return round(self.item(), ndigits)

    def __index__(self) -> int:
        if self.ndim != 0 or not isdtype(self.dtype, "integral"):
            raise TypeError(f"an array of {self.dtype} and shape {self.shape} is not an integer")
        return operator.index(self.item())

    def __divmod__(self, other: ArrayLike, /) -> tuple[Array, Array]:
        return self // other, self % other

    def __rdivmod__(self, other: ArrayLike, /) -> tuple[Array, Array]:
        return self.__rfloordiv__(other), self.__rmod__(other)

    def __abs__(self) -> Array:
        return _call("abs", self)

    def __neg__(self) -> Array:
        return _call("negative", self)

    def __pos__(self) -> Array:
        return _call("positive", self)

    def __invert__(self) -> Array:
        return _call("bitwise_invert", self)

    def __matmul__(self, other: ArrayLike, /) -> Array:
        if not _is_operand(other):
            return NotImplemented
        return _core.matmul(self, _convert.accept(other, self.device))

    def __rmatmul__(self, other: ArrayLike, /) -> Array:
        if not _is_operand(other):
            return NotImplemented
        return _core.matmul(_convert.accept(other, self.device), self)

    def __imatmul__(self, other: ArrayLike, /) -> Array:  # noqa: PYI034
        product = self @ other
        if product.shape != self.shape or product.dtype is not self.dtype:
            raise ValueError(
                f"@=: a product of {product.dtype} and shape {product.shape} does not fit"
            )
        self[...] = product
        return self

    __add__ = _forward("add")
    __radd__ = _reflected("add")
    __iadd__ = _in_place("add")
    __sub__ = _forward("subtract")
    __rsub__ = _reflected("subtract")
    __isub__ = _in_place("subtract")
    __mul__ = _forward("multiply")
    __rmul__ = _reflected("multiply")
    __imul__ = _in_place("multiply")
    __truediv__ = _forward("divide")
    __rtruediv__ = _reflected("divide")
    __itruediv__ = _in_place("divide")
    __floordiv__ = _forward("floor_divide")
    __rfloordiv__ = _reflected("floor_divide")
    __ifloordiv__ = _in_place("floor_divide")
    __mod__ = _forward("remainder")
    __rmod__ = _reflected("remainder")
    __imod__ = _in_place("remainder")
    __pow__ = _forward("pow")
    __rpow__ = _reflected("pow")
    __ipow__ = _in_place("pow")
    __lshift__ = _forward("bitwise_left_shift")
    __rlshift__ = _reflected("bitwise_left_shift")
    __ilshift__ = _in_place("bitwise_left_shift")
    __rshift__ = _forward("bitwise_right_shift")
    __rrshift__ = _reflected("bitwise_right_shift")
    __irshift__ = _in_place("bitwise_right_shift")
    __and__ = _forward("bitwise_and")
    __rand__ = _reflected("bitwise_and")
    __iand__ = _in_place("bitwise_and")
    __or__ = _forward("bitwise_or")
    __ror__ = _reflected("bitwise_or")
    __ior__ = _in_place("bitwise_or")
    __xor__ = _forward("bitwise_xor")
    __rxor__ = _reflected("bitwise_xor")
    __ixor__ = _in_place("bitwise_xor")
    __lt__ = _forward("less")
    __le__ = _forward("less_equal")
    __gt__ = _forward("greater")
    __ge__ = _forward("greater_equal")
    __eq__ = _forward("equal")  # type: ignore[assignment]
    __ne__ = _forward("not_equal")  # type: ignore[assignment]


_core.set_array_type(Array, _convert.adapt_operands)
