# Written by tools/make_stubs.py. Do not edit.
# ruff: noqa
# fmt: off

from typing import Any, Literal, SupportsIndex
from .._array import Array
from .._types import ArrayLike

__all__ = ['convolve', 'correlate', 'lfilter', 'sosfilt']

def convolve(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: Literal['full', 'same', 'valid'] = 'full',
    method: Literal['auto', 'direct', 'fft'] = 'auto',
) -> Array:
    """The convolution of two arrays of the same rank."""

def correlate(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: Literal['full', 'same', 'valid'] = 'full',
    method: Literal['auto', 'direct', 'fft'] = 'auto',
) -> Array:
    """The convolution with the second array reversed and conjugated."""

def lfilter(
    b: ArrayLike,
    a: ArrayLike,
    x: ArrayLike,
    axis: SupportsIndex = -1,
    zi: ArrayLike | None = None,
) -> Any:
    """x through the filter b / a along an axis; from a state zi, that and the final state."""

def sosfilt(
    sos: ArrayLike,
    x: ArrayLike,
    axis: SupportsIndex = -1,
    zi: ArrayLike | None = None,
) -> Any:
    """x through second-order sections along an axis; from a state zi, that and the final state."""
