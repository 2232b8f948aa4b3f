"""Counter-based random numbers (Philox4x32-10). They are lazy, and fuse.

`default_rng` makes a generator with NumPy's methods. The other functions have no state: an element
depends only on the seed, the stream and its row-major index, and has the same bits on every device.
`offset` is added to each index, to make a part of a larger array.
"""

from . import _core
from ._array import Array
from ._core import DType
from ._generator import Generator, default_rng
from ._types import (
    DeviceLike,
    DTypeLike,
    ShapeLike,
    as_device,
    as_dtype,
    as_integers,
    as_number,
    as_seed,
    floating_dtype,
)

__all__ = ["Generator", "bits", "default_rng", "integers", "normal", "uniform"]


def uniform(
    seed: int,
    shape: ShapeLike,
    *,
    stream: int = 0,
    offset: int = 0,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
) -> Array:
    """Uniform on [0, 1)."""
    device = as_device(device)
    return _core.uniform(
        *as_seed("uniform", seed, stream, offset),
        as_integers(shape),
        floating_dtype(dtype, device),
        device,
    )


def normal(
    seed: int,
    shape: ShapeLike,
    *,
    stream: int = 0,
    offset: int = 0,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
) -> Array:
    """Normal with mean 0 and variance 1."""
    device = as_device(device)
    return _core.normal(
        *as_seed("normal", seed, stream, offset),
        as_integers(shape),
        floating_dtype(dtype, device),
        device,
    )


def integers(
    seed: int,
    low: int,
    high: int,
    shape: ShapeLike,
    *,
    stream: int = 0,
    offset: int = 0,
    dtype: DTypeLike = DType.int64,
    device: DeviceLike | None = None,
) -> Array:
    """Uniform on the integers from `low` up to but not including `high`."""
    ends = as_number(low), as_number(high)
    return _core.integers(
        *as_seed("integers", seed, stream, offset),
        *ends,
        as_integers(shape),
        as_dtype(dtype),
        as_device(device),
    )


def bits(
    seed: int,
    shape: ShapeLike,
    *,
    stream: int = 0,
    offset: int = 0,
    dtype: DTypeLike = DType.uint32,
    device: DeviceLike | None = None,
) -> Array:
    """Uniform on every value of an integer dtype."""
    return _core.bits(
        *as_seed("bits", seed, stream, offset),
        as_integers(shape),
        as_dtype(dtype),
        as_device(device),
    )
