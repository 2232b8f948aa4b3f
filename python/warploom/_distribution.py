"""What all distributions have in common."""

import inspect
from typing import TYPE_CHECKING, Any, NoReturn

from . import _core
from ._array import Array
from ._convert import NUMBERS, device_among, operand
from ._core import Device
from ._help import refuse_name
from ._types import (
    ArrayLike,
    DeviceLike,
    DTypeLike,
    ShapeLike,
    as_device,
    as_integers,
    as_seed,
    as_text,
    floating_dtype,
)


class Distribution:
    """A distribution whose parameters are numbers or arrays.

    Methods broadcast their argument with the parameters, are lazy, and fuse. Where all are numbers,
    the result is a float64 array without axes on the CPU. A number outside its parameter's range
    raises ValueError; a bad element of an array gives NaN in that place alone.
    """

    __module__ = "warploom.stats"

    def __init__(self, name: str, *parameters: ArrayLike) -> None:
        """By a name such as "fisher_f"."""
        self._name = as_text("Distribution: the name", name)
        self._device = device_among(parameters)
        if not all(isinstance(value, NUMBERS) for value in parameters):
            self._device = as_device(self._device)
        self._parameters = [operand(value, self._device) for value in parameters]
        # Parameters that came from the host follow an argument to its device.
        self._movable = device_among(parameters) is None
        self._native = _core.Distribution(name, self._parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        return Distribution, (self._name, *self._parameters)

    def __repr__(self) -> str:
        if type(self).__module__ != Distribution.__module__ or type(self) is Distribution:
            return f"Distribution({', '.join(map(repr, (self._name, *self._parameters)))})"
        pairs = zip(inspect.signature(type(self)).parameters, self._parameters, strict=True)
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in pairs)})"

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            refuse_name(type(self), f"{type(self).__name__!r} object", name)

    def _on(self, device: Device | None) -> Any:
        if not self._movable or device is None or self._device in (None, device):
            return self._native
        moved = [p.to_device(device) if isinstance(p, Array) else p for p in self._parameters]
        return _core.Distribution(self._name, moved)

    def _apply(self, method: str, x: ArrayLike) -> Array:
        device = device_among([x]) or self._device
        result: Array = getattr(self._on(device), method)(operand(x, device))
        return result

    def pdf(self, x: ArrayLike, /) -> Array:
        """The density, or the probability of x if the distribution is discrete."""
        return self._apply("pdf", x)

    def logpdf(self, x: ArrayLike, /) -> Array:
        """The logarithm of `pdf`, finite where that underflows."""
        return self._apply("logpdf", x)

    def cdf(self, x: ArrayLike, /) -> Array:
        """The probability of a value of at most x."""
        return self._apply("cdf", x)

    def logcdf(self, x: ArrayLike, /) -> Array:
        """The logarithm of `cdf`, finite where that underflows."""
        return self._apply("logcdf", x)

    def sf(self, x: ArrayLike, /) -> Array:
        """The probability of a value greater than x."""
        return self._apply("sf", x)

    def logsf(self, x: ArrayLike, /) -> Array:
        """The logarithm of `sf`, finite where that underflows."""
        return self._apply("logsf", x)

    def hazard(self, x: ArrayLike, /) -> Array:
        """`pdf` over `sf`, accurate even where both underflow; 0 where the density is exactly 0."""
        return self._apply("hazard", x)

    def chf(self, x: ArrayLike, /) -> Array:
        """The cumulative hazard, which is minus `logsf`."""
        return self._apply("chf", x)

    def quantile(self, p: ArrayLike, /) -> Array:
        """The least x with cdf(x) >= p."""
        return self._apply("quantile", p)

    def isf(self, q: ArrayLike, /) -> Array:
        """The least x with sf(x) <= q."""
        return self._apply("isf", q)

    def sample(
        self,
        seed: int,
        shape: ShapeLike,
        *,
        stream: int = 0,
        offset: int = 0,
        dtype: DTypeLike | None = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Independent draws, each determined by the seed, the stream, its index and its parameters."""
        device = as_device(device or self._device)
        return self._on(device).sample(
            *as_seed("sample", seed, stream, offset),
            as_integers(shape),
            floating_dtype(dtype, device),
            device,
        )

    def mean(self) -> Array:
        """The mean. A moment that diverges is infinite, and one that is undefined is NaN."""
        return self._native.mean()

    def variance(self) -> Array:
        """The variance."""
        return self._native.variance()

    def skewness(self) -> Array:
        """The third standardised moment."""
        return self._native.skewness()

    def kurtosis(self) -> Array:
        """The fourth standardised moment, not the excess: 3 for a normal distribution."""
        return self._native.kurtosis()

    def median(self) -> Array:
        """The quantile of one half."""
        return self._native.median()

    def mode(self) -> Array:
        """The place of the peak; NaN where there are two."""
        return self._native.mode()

    def support(self) -> tuple[Array, Array]:
        """The least and the greatest value, which may be infinite."""
        least, greatest = self._native.support()
        return least, greatest
