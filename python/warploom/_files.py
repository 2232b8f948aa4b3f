"""Reading and writing .npy, .npz, .safetensors, Matrix Market and CSV files."""

import os
import sys
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from ._array import Array
from ._convert import accept
from ._core import Device
from ._types import (
    ArrayLike,
    DeviceLike,
    DTypeLike,
    as_device,
    as_integer,
    as_optional_dtype,
    as_text,
)

__all__ = ["FileWarning", "load", "save", "savez", "savez_compressed"]

Path = str | os.PathLike[str]


class FileWarning(UserWarning):
    """A file can be read in two ways. The message says which was taken, and what decides."""


class Arrays(dict[str, Array]):
    """The arrays of an archive, by name. It can stand where NumPy's `NpzFile` would."""

    @property
    def files(self) -> list[str]:
        """The names."""
        return list(self)

    def __enter__(self) -> "Arrays":  # noqa: PYI034
        return self

    def __exit__(self, *exception: object) -> None:
        pass


def load(
    path: Path,
    /,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    comment: str | None = None,
    row_labels: bool | None = None,
    encoding: str | None = None,
    skip_lines: int = 0,
    keep_empty: bool | None = None,
    expansion_limit: int | None = None,
) -> Any:
    """Reads an array from a .npy, Matrix Market (.mtx) or CSV file, or a dict of arrays from a .npz
    or .safetensors file. "FILE:NAME" is one of those arrays, ".gz" may follow an extension, and "-"
    is the standard input. Raises OSError if the file is missing or broken.

    expansion_limit: the most bytes that a .gz or .npz file may expand to. By default it is 100
    times the file's size, but at least 256 MiB and at most half of the memory.

    The other options are for CSV. One that is None is found from the file, with a
    FileWarning if the file leaves it open.

    header: whether the first row that is no comment names the columns.
    separator: one character; a space stands for any run of spaces and tabs.
    decimal: "." or ",". The other one may then group thousands.
    comment: what a comment line starts with, by default "#"; "" if no line is a comment.
    row_labels: whether the first column holds labels, which are left out.
    encoding: a name that iconv knows, such as "windows-1252"; by default UTF-8.
    skip_lines: the lines at the top that are not part of the table.
    keep_empty: whether a row of empty cells is a row of NaN, and is not left out.
    """
    arrays, notes = _core.load(
        as_path("load", path),
        as_optional_dtype(dtype),
        as_device(device),
        _answer("header", header),
        _character("separator", separator),
        _character("decimal", decimal),
        _text("load: comment", comment),
        _answer("row_labels", row_labels),
        _text("load: encoding", encoding),
        as_integer("load: skip_lines", skip_lines),
        _answer("keep_empty", keep_empty),
        as_limit(expansion_limit),
    )
    for note in notes:
        warnings.warn(note, FileWarning, stacklevel=2)
    return arrays[""] if list(arrays) == [""] else Arrays(arrays)


def save(
    path: Path,
    x: ArrayLike | Mapping[str, ArrayLike],
    /,
    *,
    format: str | None = None,
    compress: bool = False,
) -> None:
    """Writes an array, or a dict of them to .npz or .safetensors. A failure leaves an old file whole.

    format: an extension without its dot, in place of the path's. The path "-" is the standard
    output, which is by default "npy", or "npz" for a dict.
    compress: for .npz only.
    """
    target, *options = save_arguments(path, format, compress)
    if isinstance(x, Mapping):
        arrays = {
            as_text("save: a name", name): accept(one, Device.cpu()) for name, one in x.items()
        }
        _core.save_arrays(target, arrays, *options)
    else:
        _core.save(target, accept(x, Device.cpu()), *options)


def savez(path: Path, /, *arrays: ArrayLike, **named: ArrayLike) -> None:
    """Writes a .npz file, and adds that extension if need be. Arrays are by default arr_0, arr_1..."""
    _save_npz(path, arrays, named, False)


def savez_compressed(path: Path, /, *arrays: ArrayLike, **named: ArrayLike) -> None:
    """`savez`, compressed."""
    _save_npz(path, arrays, named, True)


def _save_npz(
    path: Path, arrays: tuple[ArrayLike, ...], named: dict[str, ArrayLike], compress: bool
) -> None:
    numbered = {f"arr_{index}": x for index, x in enumerate(arrays)}
    if both := numbered.keys() & named.keys():
        raise ValueError(f"savez: two arrays are named {min(both)!r}")
    target = as_path("savez", path)
    if target != "-" and not target.lower().endswith(".npz"):
        target += ".npz"
    save(target, numbered | named, compress=compress)


def as_path(function: str, path: Path) -> str:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise TypeError(
            f"{function}: a path is needed, or '-' for a standard stream, not {type(path).__name__}"
        )
    text = os.fsdecode(path)
    if "\0" in text or text != text.encode(errors="replace").decode():
        raise ValueError(f"{function}: the path {text!r} is not UTF-8 text")
    return text


def as_limit(limit: int | None) -> int | None:
    return None if limit is None else as_integer("load: expansion_limit", limit, 0)


def save_arguments(path: Path, format: str | None, compress: bool) -> tuple[Any, ...]:
    target = as_path("save", path)
    if target == "-":
        sys.stdout.flush()
    return target, _text("save: format", format), bool(compress)


def _text(what: str, value: str | None) -> str | None:
    return None if value is None else as_text(what, value)


def _answer(name: str, value: bool | None) -> bool | None:
    # To pandas, header=0 means that there is one.
    if value is not None and not isinstance(value, bool | np.bool_):
        raise TypeError(f"load: {name} must be True, False or None, not {value!r}")
    return None if value is None else bool(value)


def _character(name: str, value: str | None) -> str | None:
    if value is not None and not (isinstance(value, str) and len(value) == 1 and value.isascii()):
        raise ValueError(f"load: {name} must be one ASCII character, not {value!r}")
    return value
