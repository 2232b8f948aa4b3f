"""One large sparse matrix on a device: its products, and iterative solvers with multigrid.

>>> import warploom as wl
>>> a = wl.sparse.Matrix.coo([0, 0, 1, 1], [0, 1, 0, 1], [2.0, -1.0, -1.0, 2.0])
>>> print(wl.sparse.solve(a, [1.0, 1.0], method="cg").x)
[1. 1.]
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypedDict

from ._array import Array
from ._batch_matrix import Sparse
from ._convert import accept, device_among
from ._core import Device
from ._core import sparse as _sparse
from ._dtypes import isdtype, result_type
from ._sparse_matrix import Matrix, load, save
from ._types import ArrayLike, DeviceLike, DTypeLike, as_device, floating_dtype
from .batch import Result, Status

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Matrix",
    "Operator",
    "Options",
    "Progress",
    "Result",
    "Solver",
    "Status",
    "load",
    "save",
    "solve",
]

Function: TypeAlias = Callable[[Array], ArrayLike]


@dataclass(frozen=True)
class Operator:
    """A square matrix that is known by its product with a vector.

    A preconditioner that is asked for by name is made from `approximation`, a matrix that resembles
    it. The dtype and the device are by default those of that matrix, or else the default ones.
    """

    multiply: Function
    rows: int
    dtype: DTypeLike | None = None
    device: DeviceLike | None = None
    approximation: Matrix | None = None


class Progress(NamedTuple):
    """How far a solve has come. `residual` is the method's own estimate of |b - A x| / |b|."""

    column: int
    iterations: int
    residual: float


class Options(TypedDict, total=False):
    """The keyword arguments of the solvers, which mean what those of `batch.Options` do.

    A function as the `preconditioner` stands for an approximate inverse of the matrix. `progress`
    is called after each iteration on the CPU, and after every few on a GPU. If it returns False,
    the solve ends as if it had reached `max_iterations`.
    """

    method: Literal["auto", "cg", "bicgstab", "gmres", "minres"]
    preconditioner: (
        Literal["auto", "none", "jacobi", "block_jacobi", "ilu0", "ic0", "amg"] | Function
    )
    tolerance: float | None
    absolute_tolerance: float
    max_iterations: int | None
    restart: int
    block_size: int
    progress: Callable[[Progress], bool | None] | None


# In the order of the binding's parameters, with the types that each takes.
_DEFAULTS: dict[str, tuple[Any, str]] = {
    "method": ("auto", "a name"),
    "preconditioner": ("auto", "a name or a function"),
    "tolerance": (None, "a number"),
    "absolute_tolerance": (0.0, "a number"),
    "max_iterations": (None, "an integer"),
    "restart": (30, "an integer"),
    "block_size": (4, "an integer"),
    "progress": (None, "a function"),
}


def _on(device: Device, function: Function) -> Callable[[Array], Array]:
    return lambda x: accept(function(x), device)


def _options(given: Options, device: Device) -> Any:
    defaults = {name: value for name, (value, _) in _DEFAULTS.items()}
    chosen = dict(defaults)
    for name, value in given.items():
        if name not in defaults:
            raise TypeError(f"solve: there is no option {name}; there are {', '.join(defaults)}")
        try:
            _sparse.options(*{**defaults, name: value}.values())
        except TypeError:
            raise TypeError(f"solve: {name} must be {_DEFAULTS[name][1]}, not {value!r}") from None
        chosen[name] = value
    if callable(inverse := chosen["preconditioner"]):
        chosen["preconditioner"] = _on(device, inverse)
    if (progress := chosen["progress"]) is not None:

        def goes_on(column: int, iterations: int, residual: float) -> bool:
            answer = progress(Progress(column, iterations, residual))
            return answer is None or bool(answer)

        chosen["progress"] = goes_on
    return _sparse.options(*chosen.values())


def _matrix(a: Any, device: Device | None) -> Matrix:
    if isinstance(a, Matrix):
        return a
    if hasattr(a, "tocsr"):
        return Matrix.from_scipy(a, device=device)
    return Matrix.from_dense(accept(a, device))


def _coefficients(a: Any, device: Device | None) -> tuple[Any, Device]:
    """The library's matrix or operator, and its device."""
    if not isinstance(a, Operator):
        matrix = _matrix(a, device)
        return matrix._native, matrix.device
    device = device if a.device is None else as_device(a.device)
    near = None if a.approximation is None else _matrix(a.approximation, device)
    device = as_device(near.device if near is not None and a.device is None else device)
    dtype = near.dtype if near is not None and a.dtype is None else floating_dtype(a.dtype, device)
    native = None if near is None else near._native
    return _sparse.operator(_on(device, a.multiply), a.rows, dtype, device, native), device


def solve(
    a: Matrix | Operator | Function | Sparse | ArrayLike,
    b: ArrayLike,
    /,
    *,
    guess: ArrayLike | None = None,
    **options: "Unpack[Options]",
) -> Result:
    """Solves A x = b, where b is (n) or (n, k). Check `status`: an unsolved system raises nothing.

    A function stands for the product with a matrix of b's size and dtype. See `Options`.
    """
    device = device_among([b, guess])
    if callable(a):
        b = accept(b, device)
        is_floating = isdtype(b.dtype, ("real floating", "complex floating"))
        dtype = result_type(b.dtype, "float32") if is_floating else None
        a = Operator(a, b.shape[0] if b.ndim > 0 else 1, dtype, b.device)
    native, device = _coefficients(a, device)
    start = None if guess is None else accept(guess, device)
    return Result(*_sparse.solve(native, accept(b, device), _options(options, device), start))


class Solver:
    """A matrix with its preconditioner, set up once for many solves."""

    def __init__(
        self, a: Matrix | Operator | Sparse | ArrayLike, /, **options: "Unpack[Options]"
    ) -> None:
        """Sets up the preconditioner. See `Options`."""
        if callable(a):
            raise TypeError("Solver: give a function its size, as Operator(function, rows)")
        native, self._device = _coefficients(a, None)
        self._native = _sparse.Solver(native, _options(options, self._device))

    def solve(self, b: ArrayLike, /, *, guess: ArrayLike | None = None) -> Result:
        """As `sparse.solve`, in the matrix's dtype."""
        start = None if guess is None else accept(guess, self._device)
        return Result(*self._native.solve(accept(b, self._device), start))

    def update(self, a: Matrix | Sparse, /) -> None:
        """Takes a matrix of the same pattern, and keeps what the set-up found from that."""
        self._native.update(_matrix(a, self._device)._native)

    def explain(self) -> str:
        """A few lines on the methods, preconditioners and kernels that it runs, and why."""
        return self._native.explain()
