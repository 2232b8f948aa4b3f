"""What the package tells a user who is looking around: signatures, and the nearest names."""

import difflib
import inspect
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NoReturn

_GENERATOR = "the methods of random.default_rng(seed)"
# What to use, where no name is near or the nearest would mislead.
_ADVICE = {
    name: advice
    for names, advice in {
        "rand randn randint random random_sample seed choice shuffle permutation RandomState "
        "standard_normal exponential gamma beta poisson binomial multivariate_normal": _GENERATOR,
        "loadtxt genfromtxt": "load",
        "savetxt": "save",
        "asnumpy to_numpy": "numpy.asarray(x)",
        "asanyarray ascontiguousarray tensor": "asarray",
        "argpartition partition": "top_k",
        "digitize": "searchsorted",
        "fliplr flipud": "flip",
        "insert delete": "concatenate on slices",
        "gradient": "diff",
        "polyfit": "linalg.lstsq",
        "hanning hamming blackman bartlett kaiser": "asarray on NumPy's window",
        "shape ndim size": "the array's attribute",
        "fftconvolve oaconvolve": 'convolve with method="fft"',
        "put put_along_axis": "x[indices] = values",
        "vectorize apply_along_axis": "operations on whole arrays, which fuse",
        "ppf": "quantile",
        "pmf": "pdf",
        "rvs": "sample",
    }.items()
    for name in names.split()
}


def _public(space: Any) -> list[str]:
    return getattr(space, "__all__", None) or [name for name in dir(space) if name[0] != "_"]


def refuse_name(space: Any, title: str, name: str, others: tuple[ModuleType, ...] = ()) -> NoReturn:
    """Raises the AttributeError for a name that `space` lacks, with the nearest that exists."""
    message = f"{title} has no attribute {name!r}"
    if not name.startswith("_"):
        known = {own.lower(): own for own in _public(space)}
        elsewhere = [f"{other.__name__}.{name}" for other in others if name in _public(other)]
        nearest = [known[near] for near in difflib.get_close_matches(name.lower(), known, 3, 0.6)]
        if name.lower() in known:
            message += f"; did you mean {known[name.lower()]}?"
        elif name in _ADVICE:
            message += f"; use {_ADVICE[name]}"
        elif found := elsewhere or nearest:
            message += f"; did you mean {' or '.join(found)}?"
    # Without a name in the error, Python adds no guess of its own.
    raise AttributeError(message, name=None, obj=space) from None


def _shorten_signature(function: FunctionType) -> None:
    """`help` then shows no annotations, which the function keeps for other tools."""
    if "__signature__" not in vars(function):
        full = inspect.signature(function)
        bare = [one.replace(annotation=one.empty) for one in full.parameters.values()]
        vars(function)["__signature__"] = inspect.Signature(bare)


def _refusal(module: ModuleType, modules: tuple[ModuleType, ...]) -> Callable[[str], NoReturn]:
    return lambda name: refuse_name(module, f"module {module.__name__!r}", name, modules)


def _listing(module: ModuleType) -> Callable[[], list[str]]:
    return lambda: [*module.__all__, *(name for name in vars(module) if name.startswith("__"))]


def install(package: ModuleType) -> None:
    """Gives the package and its public modules short signatures, and errors that suggest names.

    `dir` and completion then show only a module's public names, and not what it imports.
    """
    members = (getattr(package, name) for name in _public(package))
    modules = (package, *(member for member in members if isinstance(member, ModuleType)))
    for module in modules:
        vars(module)["__getattr__"] = _refusal(module, modules)
        if hasattr(module, "__all__"):
            vars(module)["__dir__"] = _listing(module)
        for member in (getattr(module, name) for name in _public(module)):
            parts = [member]
            if isinstance(member, type):
                own = [base for base in member.__mro__ if base.__module__.startswith("warploom")]
                parts = [getattr(member, name, None) for base in own for name in vars(base)]
            for part in parts:
                function = getattr(part, "__func__", part)
                if isinstance(function, FunctionType) and function.__module__.startswith(
                    "warploom"
                ):
                    _shorten_signature(function)
