"""NumPy's indexing. Basic keys give views or one element; the others one gather or scatter."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from . import _core, _sources
from ._convert import accept, operand
from ._core import DType
from ._dtypes import isdtype
from ._table import functions

_BASIC = frozenset({int, slice, type(None), type(Ellipsis)})
_ALL = slice(None)
_INTEGERS = frozenset(dtype for dtype in DType if isdtype(dtype, "integral"))


def _prepared(item: Any, x: _core.Array) -> Any:
    """A basic subscript, or an array of integers or booleans."""
    if type(item) in _BASIC or isinstance(item, np.integer):
        return item
    if isinstance(item, _core.Array) and item.dtype in _INTEGERS:
        return item
    if isinstance(item, (list, tuple)) and not item:
        item = np.empty(0, np.int64)
    elif hasattr(item, "__index__") and not hasattr(item, "shape") and not isinstance(item, bool):
        return item.__index__()
    array = accept(item, x.device) if not isinstance(item, (str, float)) else None
    if array is None or not isdtype(array.dtype, ("bool", "integral")):
        kind = type(item).__name__ if array is None else f"an array of {array.dtype}"
        raise IndexError(
            f"an index is an integer, a slice, ..., None, or an array of integers or booleans, not {kind}"
        )
    return array


def _is_mask(item: Any) -> bool:
    return isinstance(item, _core.Array) and item.dtype is DType.bool


def _fits(mask: tuple[int, ...], extents: tuple[int, ...]) -> bool:
    """The array API standard lets an extent of 0 match any."""
    return len(mask) == len(extents) and all(
        given in (extent, 0) for given, extent in zip(mask, extents, strict=True)
    )


def _axes_used(item: Any) -> int:
    if item is None or item is Ellipsis:
        return 0
    return item.ndim if _is_mask(item) else 1


def _checked_positions(index: _core.Array, extent: int) -> _core.Array:
    """The index as int64, counted from the start of its axis."""
    if index.size == 0:
        return _core.astype(index, DType.int64)
    positions = functions.arange(extent, dtype=DType.int64, device=index.device)
    try:
        return functions.take(positions, index)
    except IndexError:
        least, greatest = int(functions.min(index)), int(functions.max(index))
        value = least if least < -extent else greatest
        raise IndexError(f"index {value} is outside an axis of extent {extent}") from None


def _located(x: _core.Array, key: tuple[Any, ...]) -> tuple[_core.Array, list[_core.Array], int]:
    """A view whose indexed axes are adjacent, the indices along those, and the first of them."""
    basic: list[Any] = []  # keeps every indexed axis
    indices: dict[int, _core.Array] = {}  # by axis of that view
    masks: list[tuple[int, tuple[int, ...]]] = []
    advanced = []  # places in the key
    axis = 0
    for place, item in enumerate(key):
        if item is None or item is Ellipsis or isinstance(item, slice):
            basic.append(item)
            axis += x.ndim - sum(map(_axes_used, key)) if item is Ellipsis else 1
            continue
        advanced.append(place)
        parts = [accept(item, x.device)]
        if _is_mask(item):
            masks.append((axis, item.shape))
            parts = list(functions.nonzero(item if item.ndim else item[None]))
        for part in parts:
            basic.append(_ALL if _axes_used(item) else None)
            indices[axis] = part
            axis += 1
    view = _core.view_at(x, tuple(basic))
    for start, shape in masks:
        if not _fits(shape, view.shape[start : start + len(shape)]):
            raise IndexError(f"a mask of shape {shape} does not fit axis {start} of {view.shape}")
    try:
        if len(distinct := {index.shape for index in indices.values()}) > 1:
            np.broadcast_shapes(*distinct)
    except ValueError:
        shapes = ", ".join(str(index.shape) for index in indices.values())
        raise IndexError(f"index arrays of shapes {shapes} do not broadcast") from None

    if advanced[-1] - advanced[0] + 1 == len(advanced):
        return view, list(indices.values()), min(indices)
    moved = functions.moveaxis(view, list(indices), list(range(len(indices))))
    return moved, list(indices.values()), 0


def _gather(x: _core.Array, key: tuple[Any, ...]) -> _core.Array:
    """Several indices become one, along their axes merged."""
    view, indices, first = _located(x, key)
    if len(indices) == 1:
        return functions.take(view, indices[0], axis=first)
    shape, last = view.shape, first + len(indices)
    positions = _checked_positions(indices[0], shape[first])
    for index, extent in zip(indices[1:], shape[first + 1 : last], strict=True):
        positions = positions * extent + _checked_positions(index, extent)
    merged = functions.reshape(view, (*shape[:first], math.prod(shape[first:last]), *shape[last:]))
    return functions.take(merged, positions, axis=first, mode="clip")


def _split(x: _core.Array, key: Any) -> tuple[tuple[Any, ...], bool]:
    """The key's items, and whether all are basic."""
    items = key if isinstance(key, tuple) else (key,)
    if _BASIC.issuperset(map(type, items)):
        return items, True
    items = tuple(_prepared(item, x) for item in items)
    return items, not any(isinstance(item, _core.Array) for item in items)


def _is_leading_mask(x: _core.Array, items: tuple[Any, ...]) -> bool:
    return (
        len(items) == 1
        and _is_mask(mask := items[0])
        and mask.ndim > 0
        and _fits(mask.shape, x.shape[: mask.ndim])
    )


def _view(x: _core.Array, items: tuple[Any, ...]) -> _core.Array:
    if x._source is None:
        return _core.view_at(x, items)
    return _sources.view(x, lambda array: _core.view_at(array, items))


def get_item(x: _core.Array, key: Any) -> _core.Array:
    if isinstance(key, _core.Array) and key.dtype in _INTEGERS and x.ndim:
        return functions.take(x, accept(key, x.device), axis=0)
    items, basic = _split(x, key)
    if basic:
        view = _view(x, items)
        return view if view.ndim or Ellipsis in items else _sources.element(view)
    if _is_leading_mask(x, items):
        return _core.masked_select(x, items[0])
    return _gather(x, items)


def set_item(x: _core.Array, key: Any, value: Any, is_temporary: bool) -> None:
    if isinstance(key, _core.Array) and key.dtype in _INTEGERS and x._source is None and x.ndim:
        # The commonest write by index, which the general way would take twice as long to start.
        _core.scatter(x, [accept(key, x.device)], operand(value, x.device), 0)
        return
    items, basic = _split(x, key)
    value = operand(value, x.device)
    if x._source is not None:
        with _sources.target(_view(x, items) if basic else x) as own:
            set_item(own, ... if basic else items, value, False)
    elif basic:
        assign = _core.assign_last_use if is_temporary else _core.assign
        assign(_core.view_at(x, items), value)
    elif _is_leading_mask(x, items):
        _core.masked_assign(x, items[0], value)
    else:
        view, indices, first = _located(x, items)
        _core.scatter(view, indices, value, first)
