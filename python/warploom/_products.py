"""The plans of matrix products, and their tuning."""

import math
import warnings
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from . import _core
from ._convert import together
from ._core import DType

# Pickles made by version 0.1 look for these here.
from ._table.functions import gemm, matmul, tensordot, vecdot  # noqa: F401
from ._types import (
    ArrayLike,
    DeviceLike,
    DTypeLike,
    Precision,
    as_device,
    as_dtype,
    as_integer,
    as_text,
)

__all__ = ["ProductShape", "TuneResult", "explain_matmul", "tune"]


def explain_matmul(
    x1: ArrayLike,
    x2: ArrayLike,
    /,
    *,
    precision: Precision = "full",
    dtype: DTypeLike | None = None,
) -> str:
    """A few lines on which kernels `matmul` would run, and why."""
    a, b = together(x1, x2)
    wanted = None if dtype is None else as_dtype(dtype)
    return _core.explain_matmul(a, b, as_text("explain_matmul: precision", precision), wanted)


class ProductShape(NamedTuple):
    """A batch of products of (m, k) by (k, n) matrices, each row-major or a transpose of one."""

    m: int
    n: int
    k: int
    batch: int = 1
    trans_a: bool = False
    trans_b: bool = False


class TuneResult(NamedTuple):
    """The outcome for one shape and dtype: the plan chosen and its time, or why there is none."""

    shape: ProductShape
    dtype: DType
    status: Literal["tuned", "known", "pending", "failed"]
    choice: str
    seconds: float
    failure: str


def _tune_result(fields: tuple[Any, ...]) -> TuneResult:
    return TuneResult(ProductShape(*fields[0]), *fields[1:])


def tune(
    device: DeviceLike | None = None,
    *,
    shapes: Iterable[ProductShape | tuple[int, int, int]] = (),
    dtypes: Iterable[DTypeLike] = (DType.float32,),
    precision: Precision = "full",
    budget_seconds: float = math.inf,
    candidates: int = 16,
    force: bool = False,
    progress: Callable[[TuneResult], object] | None = None,
) -> list[TuneResult]:
    """Times the most promising plans for each shape, or a default set, and records the fastest.

    Records apply to this process and later ones. A run that is interrupted or out of time goes on
    where it stopped; `force` measures everything again. The CPU has nothing to tune.
    """

    def report(fields: tuple[Any, ...]) -> None:
        if progress is not None:
            progress(_tune_result(fields))

    sizes = [
        [as_integer("tune: a size", int(field)) for field in ProductShape(*shape)]
        for shape in shapes
    ]
    chosen = [as_dtype(dtype) for dtype in dtypes]
    results, notice = _core.tune(
        as_device(device),
        sizes,
        chosen,
        as_text("tune: precision", precision),
        float(budget_seconds),
        as_integer("tune: candidates", candidates, most=2**31 - 1),
        bool(force),
        report,
    )
    if notice:
        warnings.warn(notice, RuntimeWarning, stacklevel=2)
    return [_tune_result(fields) for fields in results]
