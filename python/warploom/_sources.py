"""Arrays that are read as values, but whose writes reach the array that they were taken from.

One element of x is such an array, and so are the real and imaginary parts of x.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, NamedTuple

from . import _core


class Source(NamedTuple):
    """Where the writes to an array go."""

    view: _core.Array  # of the array's shape
    part: str | None = None  # "real" or "imag"; None for whole elements
    is_element: bool = False  # then `+=` makes a new array, as it makes a new number


def view(x: Any, function: Callable[[_core.Array], Any]) -> Any:
    """`function(x)`, a view or a tuple of them, each with the same view of x's source."""
    result = function(x)
    if (source := x._source) is not None:
        places = function(source.view)
        pairs = zip(result, places, strict=True) if type(result) is tuple else [(result, places)]
        for one, place in pairs:
            one._source = Source(place, source.part)
    return result


def element(place: _core.Array) -> _core.Array:
    """The value that a view without axes has now."""
    value = _core.copy(place)  # it is lazy, but is computed before anything writes to `place`
    view, part, _ = place._source or (place, None, False)
    value._source = Source(view, part, True)
    return value


def _is_complex(x: _core.Array) -> bool:
    return _core.dtype_info(x.dtype).kind is _core.DTypeKind.complex_floating


@contextmanager
def target(x: _core.Array) -> Iterator[_core.Array]:
    """The array to write to in x's stead, which has no source. Afterwards x has its values."""
    source = x._source
    if source is None:
        yield x
        return
    place = source.view
    if source.part is not None and _is_complex(place):
        try:
            place = _core.complex_part(place, source.part == "imag")
        except ValueError as error:
            raise ValueError(
                f"{source.part}: a write to a part needs the complex array's memory; assign whole "
                f"elements instead ({error})"
            ) from None
    elif source.part == "imag":
        raise ValueError(
            f"imag: an array of {place.dtype} has no imaginary part to write to; use zeros_like"
        )
    yield place
    _core.assign(x, place)


def keeping_source(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that gives a view of its first argument."""

    @wraps(function)
    def wrapper(x: Any, /, *arguments: Any, **options: Any) -> Any:
        if not isinstance(x, _core.ArrayBase) or x._source is None or options.get("copy"):
            return function(x, *arguments, **options)
        return view(x, lambda array: function(array, *arguments, **options))

    return wrapper


def naming_source(function: Callable[..., Any]) -> Callable[..., Any]:
    """For `real` and `imag`."""
    name = function.__name__

    @wraps(function)
    def wrapper(x: Any, /) -> Any:
        if not isinstance(x, _core.Array):
            return function(x)
        whole, source = _core.view_at(x, ()), x._source
        if source is not None and name == "real" and not _is_complex(x):
            whole._source = source
            return whole
        result = function(x)
        if source is None or source.part is not None:
            source = Source(whole)
        result._source = source._replace(part=name)
        return result

    return wrapper
