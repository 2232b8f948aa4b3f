# Written by tools/make_stubs.py. Do not edit.
# ruff: noqa
# fmt: off

from collections.abc import Sequence
from typing import NamedTuple, SupportsIndex
from .._array import Array
from .._types import ArrayLike, DTypeLike

__all__ = ['LabelResult', 'affine_transform', 'convolve', 'convolve1d', 'correlate', 'correlate1d',
    'gaussian_filter', 'label', 'map_coordinates', 'maximum_filter', 'median_filter',
    'minimum_filter', 'rotate', 'sobel', 'uniform_filter', 'zoom']

class LabelResult(NamedTuple):
    label: Array
    num_features: Array

def correlate(
    input: ArrayLike,
    weights: ArrayLike,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex | Sequence[SupportsIndex] = 0,
    *,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The sum of each window times the conjugated weights."""

def convolve(
    input: ArrayLike,
    weights: ArrayLike,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex | Sequence[SupportsIndex] = 0,
    *,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The sum of each window times the reversed weights."""

def correlate1d(
    input: ArrayLike,
    weights: ArrayLike,
    axis: SupportsIndex = -1,
    output: DTypeLike | None = None,
    mode: str = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex = 0,
) -> Array:
    """`correlate` along one axis."""

def convolve1d(
    input: ArrayLike,
    weights: ArrayLike,
    axis: SupportsIndex = -1,
    output: DTypeLike | None = None,
    mode: str = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex = 0,
) -> Array:
    """`convolve` along one axis."""

def minimum_filter(
    input: ArrayLike,
    size: SupportsIndex | Sequence[SupportsIndex] | None = None,
    footprint: ArrayLike | None = None,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex | Sequence[SupportsIndex] = 0,
    *,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The least element of each box, or under the footprint."""

def maximum_filter(
    input: ArrayLike,
    size: SupportsIndex | Sequence[SupportsIndex] | None = None,
    footprint: ArrayLike | None = None,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex | Sequence[SupportsIndex] = 0,
    *,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The greatest element of each box, or under the footprint."""

def median_filter(
    input: ArrayLike,
    size: SupportsIndex | Sequence[SupportsIndex] | None = None,
    footprint: ArrayLike | None = None,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex | Sequence[SupportsIndex] = 0,
    *,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The middle element of each box, or under the footprint; the upper of two."""

def gaussian_filter(
    input: ArrayLike,
    sigma: float | Sequence[float],
    order: SupportsIndex | Sequence[SupportsIndex] = 0,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
    truncate: float = 4.0,
    *,
    radius: SupportsIndex | None | Sequence[SupportsIndex | None] = None,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The convolution with a Gaussian, or with a derivative of one."""

def uniform_filter(
    input: ArrayLike,
    size: SupportsIndex | Sequence[SupportsIndex] = 3,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
    origin: SupportsIndex | Sequence[SupportsIndex] = 0,
    *,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = None,
) -> Array:
    """The mean of each box."""

def sobel(
    input: ArrayLike,
    axis: SupportsIndex = -1,
    output: DTypeLike | None = None,
    mode: str | Sequence[str] = 'reflect',
    cval: complex = 0.0,
) -> Array:
    """The central difference along an axis, smoothed along the others."""

def label(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    output: DTypeLike | None = None,
) -> LabelResult:
    """Numbers the connected regions of the elements that are not zero, from 1."""

def map_coordinates(
    input: ArrayLike,
    coordinates: ArrayLike,
    output: DTypeLike | None = None,
    order: SupportsIndex = 3,
    mode: str = 'constant',
    cval: complex = 0.0,
    prefilter: bool = True,
) -> Array:
    """The spline through the input, at points whose coordinates lie along the first axis."""

def affine_transform(
    input: ArrayLike,
    matrix: ArrayLike,
    offset: float | Sequence[float] = 0.0,
    output_shape: SupportsIndex | Sequence[SupportsIndex] | None = None,
    output: DTypeLike | None = None,
    order: SupportsIndex = 3,
    mode: str = 'constant',
    cval: complex = 0.0,
    prefilter: bool = True,
) -> Array:
    """Element p is the spline through the input at `matrix @ p + offset`."""

def zoom(
    input: ArrayLike,
    zoom: float | Sequence[float],
    output: DTypeLike | None = None,
    order: SupportsIndex = 3,
    mode: str = 'constant',
    cval: complex = 0.0,
    prefilter: bool = True,
    *,
    grid_mode: bool = False,
) -> Array:
    """The input with each extent multiplied by its factor."""

def rotate(
    input: ArrayLike,
    angle: float,
    axes: SupportsIndex | Sequence[SupportsIndex] | None = (1, 0),
    reshape: bool = True,
    output: DTypeLike | None = None,
    order: SupportsIndex = 3,
    mode: str = 'constant',
    cval: complex = 0.0,
    prefilter: bool = True,
) -> Array:
    """The input turned about its centre by an angle in degrees."""
