"""The methods and attributes that NumPy's arrays have beyond the array API standard."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from . import _convert, _core
from . import _numpy_names as names
from ._table import functions as xp
from ._types import ArrayLike, ShapeLike

if TYPE_CHECKING:
    from ._array import Array


class _HiddenFromNumPy:
    """A member that NumPy's own code does not find.

    `np.sum(x)` and its kin call a method of their name if there is one. Without it they copy x to
    the host and give NumPy's result, as all of NumPy's other functions do.
    """

    def __init__(self, name: str, member: Any) -> None:
        self.name, self.member = name, member

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if sys._getframe(1).f_globals.get("__name__", "").startswith("numpy."):
            raise AttributeError(self.name)
        return self.member.__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        if getattr(self.member, "fset", None) is None:
            raise AttributeError(f"an array's {self.name} cannot be set")
        self.member.fset(instance, value)


def _several(values: tuple[Any, ...]) -> Any:
    """What was given as one sequence, or as separate numbers."""
    return values[0] if len(values) == 1 else values


class ArrayMethods(_core.ArrayBase):
    """The base class of `Array`."""

    __slots__ = ()

    all = xp.all
    any = xp.any
    argmax = xp.argmax
    argmin = xp.argmin
    argsort = xp.argsort
    astype = _convert.astype
    clip = xp.clip
    conj = xp.conj
    conjugate = xp.conj
    copy = names.copy
    cumprod = names.cumprod
    cumsum = names.cumsum
    dot = names.dot
    max = xp.max
    mean = xp.mean
    min = xp.min
    nonzero = xp.nonzero
    prod = xp.prod
    ravel = names.ravel
    repeat = xp.repeat
    round = names.round
    searchsorted = xp.searchsorted
    squeeze = xp.squeeze
    std = xp.std
    sum = xp.sum
    swapaxes = names.swapaxes
    trace = names.trace
    var = xp.var

    @property
    def real(self: Any) -> Array:
        """The real parts. A write to them reaches this array."""
        return xp.real(self)

    @real.setter
    def real(self: Any, value: ArrayLike) -> None:
        xp.real(self)[...] = value

    @property
    def imag(self: Any) -> Array:
        """The imaginary parts. A write to them reaches this array."""
        return xp.imag(self)

    @imag.setter
    def imag(self: Any, value: ArrayLike) -> None:
        xp.imag(self)[...] = value

    @property
    def itemsize(self) -> int:
        """The bytes of one element."""
        return _core.dtype_info(self.dtype).size

    @property
    def nbytes(self) -> int:
        """The bytes of all elements."""
        return self.size * self.itemsize

    @property
    def strides(self: Any) -> tuple[int, ...]:
        """The bytes from one element to the next along each axis. It evaluates the array."""
        return tuple(stride * self.itemsize for stride in _core.strides(self))

    def reshape(self: Any, *shape: ShapeLike, copy: bool | None = None) -> Array:
        """The elements in a new shape, of which one extent may be -1; a view where strides allow."""
        return xp.reshape(self, _several(shape), copy=copy)

    def transpose(self: Any, *axes: ShapeLike | None) -> Array:
        """A view with the axes in this order, by default reversed."""
        return names.transpose(self, _several(axes) if axes else None)

    def flatten(self: Any) -> Array:
        """A copy of the elements, as a vector."""
        return names.ravel(names.copy(self))

    def diagonal(self: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
        """A view of a diagonal of two axes, as a last axis."""
        return xp.diagonal(xp.moveaxis(self, (axis1, axis2), (-2, -1)), offset)

    def take(
        self: Any, indices: ArrayLike, axis: int | None = None, *, mode: Any = "raise"
    ) -> Array:
        """The slices at some positions along an axis, or the elements of the flattened array."""
        return xp.take(names.ravel(self) if axis is None else self, indices, axis, mode=mode)

    def sort(self: Any, axis: int = -1) -> None:
        """Sorts along an axis, in place."""
        self[...] = xp.sort(self, axis)

    def fill(self: Any, value: ArrayLike) -> None:
        """Sets every element."""
        self[...] = value


if not TYPE_CHECKING:
    for _name, _member in list(vars(ArrayMethods).items()):
        if not _name.startswith("_"):
            setattr(ArrayMethods, _name, _HiddenFromNumPy(_name, _member))
