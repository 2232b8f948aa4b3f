"""The random generator with state."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _core, stats
from ._array import Array
from ._convert import NUMBERS, asarray, astype, converted, device_among
from ._core import Device, DType
from ._dtypes import isdtype
from ._table import functions as xp
from ._table import linalg
from ._types import (
    ArrayLike,
    DeviceLike,
    DTypeLike,
    ShapeLike,
    as_device,
    as_dtype,
    as_integer,
    as_integers,
    as_number,
    floating_dtype,
)

Size = ShapeLike | None

_RANGES: dict[str, Callable[[Any], Any]] = {
    "at least 0": lambda x: x >= 0,
    "positive": lambda x: x > 0,
    "from 0 to 1": lambda x: (x >= 0) & (x <= 1),
    "above 0 and at most 1": lambda x: (x > 0) & (x <= 1),
}


class _Draw:
    """One call of a method: its shape, its dtype and its parameters, in that dtype."""

    def __init__(self, rng: Generator, name: str, size: Size, dtype: DTypeLike | None) -> None:
        self.name, self.native, self.device = name, rng._native, rng.device
        self.result = floating_dtype(dtype, self.device)
        if not isdtype(self.result, "real floating"):
            raise TypeError(f"{name}: the dtype must be real and floating, not {self.result}")
        self.dtype = _core.dtype_info(self.result).compute
        self.has_size = size is not None
        self.shape = () if size is None else tuple(as_integers(size))

    def parameter(self, name: str, value: ArrayLike, wanted: str | None = None) -> Any:
        """One on the host is checked. On a device, an element out of range becomes NaN."""
        is_on_host = device_among([value]) is None
        given: Any = np.asarray(value) if is_on_host else _on(self.name, self.device, value)
        if (
            given.dtype.kind not in "biuf"
            if is_on_host
            else isdtype(given.dtype, "complex floating")
        ):
            raise TypeError(f"{self.name}: {name} must be real, not of type {given.dtype}")
        if is_on_host and wanted and not (fits := _RANGES[wanted](given)).all():
            raise ValueError(f"{self.name}: {name} must be {wanted}, not {given[~fits].flat[0]}")
        if is_on_host and given.ndim == 0:
            return float(given)
        try:
            shape = np.broadcast_shapes(self.shape, given.shape)
        except ValueError:
            shape = None
        if shape is None or (self.has_size and shape != self.shape):
            raise ValueError(
                f"{self.name}: {name} has the shape {given.shape}, which does not fit {self.shape}"
            )
        self.shape = shape
        array = asarray(given, dtype=self.dtype, device=self.device)
        if is_on_host or not wanted:
            return array
        return xp.where(_RANGES[wanted](array), array, math.nan)

    def uniform(self) -> Array:
        return self.native.random(self.shape, self.dtype)

    def open_uniform(self) -> Array:
        """On (0, 1), so that no quantile is infinite."""
        steps = 2.0 ** _core.dtype_info(self.dtype).fraction_bits
        return (xp.floor(self.uniform() * steps) + 0.5) * (1 / steps)

    def normal(self) -> Array:
        return self.native.standard_normal(self.shape, self.dtype)

    def exponential(self) -> Array:
        return self.native.standard_exponential(self.shape, self.dtype)

    def gamma(self, a: Any) -> Array:
        return self.native.standard_gamma(a, self.shape, self.dtype)

    def finish(self, x: Array, loc: Any = 0.0, scale: Any = 1.0) -> Array:
        if not isinstance(scale, float) or scale != 1:
            x = x * scale
        if not isinstance(loc, float) or loc != 0:
            x = x + loc
        return converted(x, self.result, None)

    def counts(self, distribution: stats.Distribution, least: int = 0) -> Array:
        x = distribution.quantile(self.open_uniform())
        return astype(xp.where(xp.isnan(x), -1, x + least), DType.int64)


def _on(name: str, device: Device, value: ArrayLike) -> Array:
    if isinstance(value, _core.Array) and value.device != device:
        raise ValueError(
            f"{name}: an array is on {value.device}, and the generator on {device}; give "
            "default_rng that device"
        )
    return asarray(value, device=device)


def _key(seed: Any) -> int:
    if isinstance(seed, (int, np.integer)) and 0 <= seed < 2**64:
        return int(seed)
    try:
        mixed = seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)
    except (TypeError, ValueError) as error:
        raise type(error)(
            "default_rng: a seed is None, an integer from 0, a sequence of them or a SeedSequence, "
            f"not {seed!r}"
        ) from None
    return int(mixed.generate_state(1, np.uint64)[0])


def _restore(key: int, device: Device, draws: int) -> Generator:
    rng = Generator(key, device=device)
    rng._native = _core.default_rng(key, device, draws)
    return rng


class Generator:
    """Random arrays on one device, with NumPy's methods but not its numbers. See `default_rng`.

    Draws are lazy and fuse, and in a recording each run draws afresh. Without `size`, the result has
    the shape of the parameters. A parameter on the host that is out of range raises ValueError. An
    element of one on a device gives NaN in its place, or -1 where the results are integers.
    """

    __module__ = "warploom.random"

    def __init__(self, seed: Any = None, *, device: DeviceLike | None = None) -> None:
        self._key, self._device = _key(seed), as_device(device)
        self._native = _core.default_rng(self._key, self._device, 0)

    @property
    def device(self) -> Device:
        """Where its arrays are."""
        return self._device

    def __repr__(self) -> str:
        return f"Generator(seed={self._key}, device={self.device.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._key, self.device, self._native.draws())

    def spawn(self, n_children: int) -> list[Generator]:
        """New generators, independent of this one and of each other."""
        keys = self._native.bits([as_integer("spawn: n_children", n_children)], DType.uint64)
        return [Generator(key, device=self.device) for key in keys.tolist()]

    def random(self, size: Size = None, dtype: DTypeLike | None = None) -> Array:
        """Uniform on [0, 1)."""
        return self._native.random(_shape(size), floating_dtype(dtype, self.device))

    def standard_normal(self, size: Size = None, dtype: DTypeLike | None = None) -> Array:
        """Normal with mean 0 and variance 1."""
        return self._native.standard_normal(_shape(size), floating_dtype(dtype, self.device))

    def standard_exponential(self, size: Size = None, dtype: DTypeLike | None = None) -> Array:
        """Exponential with mean 1."""
        return self._native.standard_exponential(_shape(size), floating_dtype(dtype, self.device))

    def standard_gamma(
        self, shape: ArrayLike, size: Size = None, dtype: DTypeLike | None = None
    ) -> Array:
        """Gamma with scale 1."""
        draw = _Draw(self, "standard_gamma", size, dtype)
        return draw.finish(draw.gamma(draw.parameter("shape", shape, "at least 0")))

    def standard_t(
        self, df: ArrayLike, size: Size = None, *, dtype: DTypeLike | None = None
    ) -> Array:
        """Student's t."""
        draw = _Draw(self, "standard_t", size, dtype)
        half = draw.parameter("df", df, "positive") / 2
        return draw.finish(draw.normal() * xp.sqrt(half / draw.gamma(half)))

    def standard_cauchy(self, size: Size = None, *, dtype: DTypeLike | None = None) -> Array:
        """Cauchy with median 0 and scale 1."""
        draw = _Draw(self, "standard_cauchy", size, dtype)
        return draw.finish(stats.Cauchy().quantile(draw.open_uniform()))

    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """Uniform on [low, high), but for rounding."""
        draw = _Draw(self, "uniform", size, dtype)
        first, last = draw.parameter("low", low), draw.parameter("high", high)
        width = draw.parameter("high - low", last - first, "at least 0")
        if draw.result is not draw.dtype and isinstance(width, float) and (first, last) == (0, 1):
            return self.random(size, dtype)
        return draw.finish(draw.uniform(), first, width)

    def _shifted(
        self, draw: _Draw, loc: ArrayLike, scale: ArrayLike, standard: Callable[[], Array]
    ) -> Array:
        place = draw.parameter("loc", loc), draw.parameter("scale", scale, "at least 0")
        return draw.finish(standard(), *place)

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """Normal with mean `loc` and standard deviation `scale`."""
        draw = _Draw(self, "normal", size, dtype)
        return self._shifted(draw, loc, scale, draw.normal)

    def laplace(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """The double exponential."""
        draw = _Draw(self, "laplace", size, dtype)
        return self._shifted(draw, loc, scale, lambda: draw.exponential() - draw.exponential())

    def logistic(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """The distribution whose cdf is the sigmoid."""
        draw = _Draw(self, "logistic", size, dtype)
        return self._shifted(
            draw, loc, scale, lambda: stats.Logistic().quantile(draw.open_uniform())
        )

    def gumbel(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """The distribution of the greatest of many values."""
        draw = _Draw(self, "gumbel", size, dtype)
        return self._shifted(draw, loc, scale, lambda: -xp.log(-xp.log(draw.open_uniform())))

    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """The exponential of a normal number with this mean and standard deviation."""
        draw = _Draw(self, "lognormal", size, dtype)
        loc, scale = draw.parameter("mean", mean), draw.parameter("sigma", sigma, "at least 0")
        return draw.finish(xp.exp(draw.normal() * scale + loc))

    def exponential(
        self, scale: ArrayLike = 1.0, size: Size = None, *, dtype: DTypeLike | None = None
    ) -> Array:
        """Exponential with mean `scale`."""
        draw = _Draw(self, "exponential", size, dtype)
        return self._shifted(draw, 0.0, scale, draw.exponential)

    def weibull(self, a: ArrayLike, size: Size = None, *, dtype: DTypeLike | None = None) -> Array:
        """Weibull with shape `a` and scale 1."""
        draw = _Draw(self, "weibull", size, dtype)
        power = 1 / draw.parameter("a", a, "positive")
        return draw.finish(draw.exponential() ** power)

    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """Gamma with mean `shape * scale`."""
        draw = _Draw(self, "gamma", size, dtype)
        a = draw.parameter("shape", shape, "at least 0")
        return self._shifted(draw, 0.0, scale, lambda: draw.gamma(a))

    def chisquare(
        self, df: ArrayLike, size: Size = None, *, dtype: DTypeLike | None = None
    ) -> Array:
        """Chi-squared."""
        draw = _Draw(self, "chisquare", size, dtype)
        return draw.finish(draw.gamma(draw.parameter("df", df, "positive") / 2), scale=2.0)

    def f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Array:
        """Fisher's F."""
        draw = _Draw(self, "f", size, dtype)
        a = draw.parameter("dfnum", dfnum, "positive") / 2
        b = draw.parameter("dfden", dfden, "positive") / 2
        return draw.finish((draw.gamma(a) * b) / (draw.gamma(b) * a))

    def beta(
        self, a: ArrayLike, b: ArrayLike, size: Size = None, *, dtype: DTypeLike | None = None
    ) -> Array:
        """Beta, with mean a / (a + b)."""
        draw = _Draw(self, "beta", size, dtype)
        left, right = draw.parameter("a", a, "positive"), draw.parameter("b", b, "positive")
        x = draw.gamma(left)
        total = x + draw.gamma(right)
        if any(isinstance(shape, float) and shape >= 1 for shape in (left, right)):
            return draw.finish(x / total)
        # Both may underflow. Below any small bound, -a log x is exponential.
        tiny = xp.sigmoid(draw.exponential() / right - draw.exponential() / left)
        return draw.finish(xp.where(total == 0, tiny, x / total))

    def dirichlet(
        self, alpha: ArrayLike, size: Size = None, *, dtype: DTypeLike | None = None
    ) -> Array:
        """Vectors that sum to 1, along a last axis as long as `alpha`."""
        draw = _Draw(self, "dirichlet", None, dtype)
        shapes = draw.parameter("alpha", alpha, "positive")
        if len(draw.shape) != 1:
            raise ValueError(f"dirichlet: alpha must be a vector, not of shape {draw.shape}")
        draw.shape = (*_shape(size), *draw.shape)
        # The logarithms of gamma numbers, which would themselves underflow for a small alpha.
        logs = xp.log(draw.gamma(shapes + 1)) - draw.exponential() / shapes
        return draw.finish(xp.softmax(logs, -1))

    def multivariate_normal(
        self, mean: ArrayLike, cov: ArrayLike, size: Size = None, *, dtype: DTypeLike | None = None
    ) -> Array:
        """Normal vectors along a last axis. It waits to check that `cov` is positive semidefinite."""
        name = "multivariate_normal"
        draw = _Draw(self, name, None, dtype)
        centre, matrix = (astype(_on(name, self.device, x), draw.dtype) for x in (mean, cov))
        if centre.ndim != 1 or matrix.shape != centre.shape * 2:
            raise ValueError(
                f"{name}: mean and cov must have the shapes (n,) and (n, n), not {centre.shape} and "
                f"{matrix.shape}"
            )
        values, vectors = linalg.eigh(matrix)
        slack = 2.0 ** (-_core.dtype_info(draw.dtype).fraction_bits / 2) * values[-1]
        if not (values[0] >= -slack) & xp.all(abs(matrix - matrix.T) <= slack):
            raise ValueError(f"{name}: cov must be symmetric and positive semidefinite")
        # The symmetric root does not depend on which eigenvectors a device finds.
        root = (vectors * xp.sqrt(xp.maximum(values, 0))) @ vectors.T
        draw.shape = (*_shape(size), *centre.shape)
        return draw.finish(draw.normal() @ root, centre)

    def poisson(self, lam: ArrayLike = 1.0, size: Size = None) -> Array:
        """Counts with mean `lam`."""
        draw = _Draw(self, "poisson", size, None)
        return draw.counts(stats.Poisson(draw.parameter("lam", lam, "at least 0")))

    def binomial(self, n: ArrayLike, p: ArrayLike, size: Size = None) -> Array:
        """The successes in n trials."""
        draw = _Draw(self, "binomial", size, None)
        trials = draw.parameter("n", n, "at least 0")
        return draw.counts(stats.Binomial(trials, draw.parameter("p", p, "from 0 to 1")))

    def negative_binomial(self, n: ArrayLike, p: ArrayLike, size: Size = None) -> Array:
        """The failures before n successes."""
        draw = _Draw(self, "negative_binomial", size, None)
        chance = draw.parameter("p", p, "above 0 and at most 1")
        return draw.counts(stats.NegativeBinomial(draw.parameter("n", n, "positive"), chance))

    def geometric(self, p: ArrayLike, size: Size = None) -> Array:
        """The trials up to and with the first success."""
        draw = _Draw(self, "geometric", size, None)
        return draw.counts(stats.Geometric(draw.parameter("p", p, "above 0 and at most 1")), 1)

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: Size = None,
        dtype: DTypeLike = DType.int64,
        endpoint: bool = False,
    ) -> Array:
        """Uniform from `low` up to but not including `high`, or from 0 up to a lone bound."""
        bounds = (0, low) if high is None else (low, high)
        first, end = (as_integer("integers: a bound", x, -(2**63), 2**64) for x in bounds)
        end, wanted = end + bool(endpoint), as_dtype(dtype)
        if wanted is DType.bool and 0 <= first < end <= 2:
            return astype(self.integers(first, end, size), wanted)
        if end == 2**64 and 0 <= first < end and wanted is DType.uint64:  # no number holds this end
            return astype(self.integers(first - 2**63, 2**63, size), wanted) + 2**63
        return self._native.integers(as_number(first), as_number(end), _shape(size), wanted)

    def permutation(self, x: int | ArrayLike, axis: int = 0) -> Array:
        """x's slices along an axis in a random order; for an integer, those of `arange(x)`."""
        if isinstance(x, NUMBERS):
            return self._native.permutation(as_integer("permutation: a number", x))
        values = _on("permutation", self.device, x)
        order = self._native.permutation(_extent("permutation", values, axis))
        return xp.take(values, order, axis=axis, mode="clip")

    def shuffle(self, x: Array, axis: int = 0) -> None:
        """`permutation`, in place."""
        if not isinstance(x, _core.Array):
            raise TypeError(f"shuffle: a Warploom array is needed, not {type(x).__name__}")
        x[...] = self.permutation(x, axis)

    def choice(
        self,
        a: int | ArrayLike,
        size: Size = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Array:
        """A sample of a's slices along an axis, or of `arange(a)`, always in a random order.

        `p` gives each its probability. If that is on a device, the call waits to check it.
        """
        values = None if isinstance(a, NUMBERS) else _on("choice", self.device, a)
        n = (
            as_integer("choice: a number", a, 0)
            if values is None
            else _extent("choice", values, axis)
        )
        shape = _shape(size)
        count = math.prod(shape)
        if count > n and (n == 0 or not replace):
            raise ValueError(
                f"choice: {count} cannot be taken from {n}" + " without replacement" * (n > 0)
            )
        if p is not None:
            picks = self._weighted(self._weights(p, n), count, replace)
        else:
            picks = self.integers(max(n, 1), size=count) if replace else self._distinct(n, count)
        picks = xp.reshape(picks, shape)
        return picks if values is None else xp.take(values, picks, axis=axis, mode="clip")

    def _weights(self, p: ArrayLike, n: int) -> Any:
        """The probabilities, checked, as an array of NumPy's or of ours."""
        weights: Any = np.asarray(p) if device_among([p]) is None else _on("choice", self.device, p)
        if weights.shape != (n,):
            raise ValueError(f"choice: p must have the shape ({n},), not {weights.shape}")
        space = weights.__array_namespace__()
        least, total = float(space.min(weights)), float(space.sum(weights * 1.0))
        slack = math.sqrt(space.finfo((weights * 1.0).dtype).eps)
        if not (least >= 0 and abs(total - 1) <= slack):
            raise ValueError(
                f"choice: p must be at least 0 and sum to 1, but its least is {least} and its sum "
                f"{total}"
            )
        return weights

    def _weighted(self, weights: Any, count: int, replace: bool) -> Array:
        space, dtype = weights.__array_namespace__(), floating_dtype(None, self.device)
        weights = space.astype(weights, dtype)
        if replace:
            # In integers the running totals are exact, and so the same on every device.
            totals = space.cumulative_sum(space.astype(weights * 2.0**61, space.int64))
            picks = self.integers(int(totals[-1]), size=count)
            return xp.searchsorted(asarray(totals, device=self.device), picks, side="right")
        if count > (possible := int(space.count_nonzero(weights))):
            raise ValueError(f"choice: {count} cannot be taken from the {possible} with p above 0")
        # The first to ring of exponential clocks with these rates (Efraimidis and Spirakis, 2006).
        rates = asarray(weights, device=self.device)
        times = self.standard_exponential(rates.shape, dtype) / rates
        return xp.argsort(xp.where(rates > 0, times, math.nan))[:count]

    def _distinct(self, n: int, count: int) -> Array:
        tries = 2 * count + 64
        if n < 32 * tries:
            return self._native.permutation(n)[:count]
        # The first `count` different ones of some draws. There are fewer less than once in 2^300.
        draws = self.integers(n, size=tries)
        order = xp.argsort(draws)
        ascending = xp.take(draws, order, mode="clip")
        is_repeat = ascending == xp.pad(ascending[:-1], (1, 0), constant_values=-1)
        return xp.take(draws, xp.sort(xp.where(is_repeat, tries, order))[:count], mode="clip")


def _shape(size: Size) -> Sequence[int]:
    return () if size is None else as_integers(size)


def _extent(name: str, x: Array, axis: int) -> int:
    if not -x.ndim <= operator.index(axis) < x.ndim:
        raise ValueError(f"{name}: an array of shape {x.shape} has no axis {axis}")
    return x.shape[axis]


def default_rng(seed: Any = None, *, device: DeviceLike | None = None) -> Generator:
    """A generator whose draws depend only on the seed and on the calls before them.

    The seed is an integer, a sequence of them or a `numpy.random.SeedSequence`. None takes one from
    the operating system, and a generator is returned as it is.

    >>> import warploom as wl
    >>> rng = wl.random.default_rng(42)
    >>> x, y = rng.random(10**6), rng.random(10**6)
    >>> print(f"{4 * (x * x + y * y < 1).mean():.1f}")
    3.1
    """
    if not isinstance(seed, Generator):
        return Generator(seed, device=device)
    if device is not None and as_device(device) != seed.device:
        raise ValueError(f"default_rng: the generator is on {seed.device}, not on {device}")
    return seed
