"""The matrices of `warploom.blas`, and the passing of arguments that are updated in place."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Literal, TypeAlias

from . import _core
from ._convert import accept, device_among, written
from ._core import Device
from ._types import ArrayLike, as_integer

Structure: TypeAlias = Literal["general", "symmetric", "hermitian", "triangular"]
Triangle: TypeAlias = Literal["lower", "upper"]


def choice(name: str, value: str, *allowed: str) -> int:
    if value not in allowed:
        raise ValueError(f"{name} is {value!r}, but must be one of {', '.join(allowed)}")
    return allowed.index(value)


def _form(structure: Structure, triangle: Triangle, unit_diagonal: bool) -> tuple[int, bool, bool]:
    number = choice("structure", structure, "general", "symmetric", "hermitian", "triangular")
    return number, choice("triangle", triangle, "lower", "upper") == 1, bool(unit_diagonal)


class Matrix:
    """An array seen as a matrix of some structure, in full, banded or packed storage.

    Unless it is general, only `triangle` is read or written. With `unit_diagonal`, a triangular
    matrix has ones there whatever is stored.
    """

    __module__ = "warploom.blas"
    _elements: ArrayLike
    _view: Callable[[_core.Array], Any]  # makes the library's matrix over the elements

    def __init__(
        self,
        elements: ArrayLike,
        /,
        structure: Structure = "general",
        *,
        triangle: Triangle = "lower",
        unit_diagonal: bool = False,
    ) -> None:
        """Full storage: (..., rows, columns)."""
        form = _form(structure, triangle, unit_diagonal)
        self._elements = elements
        self._view = lambda x: _core.blas.full(x, *form)

    @staticmethod
    def _of(elements: ArrayLike, view: Callable[[_core.Array], Any]) -> Matrix:
        matrix = Matrix(elements)
        matrix._view = view
        return matrix

    @staticmethod
    def banded(
        diagonals: ArrayLike,
        /,
        structure: Structure = "general",
        *,
        below: int = 0,
        above: int = 0,
        rows: int | None = None,
        triangle: Triangle = "lower",
        unit_diagonal: bool = False,
    ) -> Matrix:
        """(..., below + above + 1, columns), with element (i, j) at (above + i - j, j)."""
        form = _form(structure, triangle, unit_diagonal)
        widths = as_integer("banded: below", below), as_integer("banded: above", above)
        height = None if rows is None else as_integer("banded: rows", rows)
        return Matrix._of(diagonals, lambda x: _core.blas.banded(x, *widths, height, *form))

    @staticmethod
    def packed(
        elements: ArrayLike,
        /,
        structure: Structure,
        *,
        triangle: Triangle = "lower",
        unit_diagonal: bool = False,
    ) -> Matrix:
        """(..., n (n + 1) / 2): one triangle, column after column."""
        form = _form(structure, triangle, unit_diagonal)
        return Matrix._of(elements, lambda x: _core.blas.packed(x, *form))

    def transposed(self) -> Matrix:
        """The transpose, without a copy."""
        return Matrix._of(self._elements, lambda x: self._view(x).transposed())

    def adjoint(self) -> Matrix:
        """The conjugate transpose, without a copy."""
        return Matrix._of(self._elements, lambda x: self._view(x).adjoint())


def as_matrix(a: Matrix | ArrayLike) -> Matrix:
    return a if isinstance(a, Matrix) else Matrix(a)


def run_in_place(
    routine: Callable[..., None],
    *,
    before: tuple[Any, ...] = (),
    inputs: tuple[Any, ...] = (),
    outputs: tuple[Any, ...],
    after: tuple[Any, ...] = (),
) -> None:
    """Calls `routine(*before, *inputs, *outputs, *after)`, on the outputs' device."""
    arrays = [x._elements if isinstance(x, Matrix) else x for x in (*inputs, *outputs)]
    with ExitStack() as stack:
        targets = [stack.enter_context(written(x, arrays)) for x in arrays[len(inputs) :]]
        device: Device | None = device_among(targets)
        ready = [accept(x, device) for x in arrays[: len(inputs)]] + targets
        pairs = zip((*inputs, *outputs), ready, strict=True)
        routine(*before, *(x._view(a) if isinstance(x, Matrix) else a for x, a in pairs), *after)
