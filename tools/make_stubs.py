"""Writes the stubs of what the Python package makes from the library's tables.

usage: PYTHONPATH=build/release/python python tools/make_stubs.py
"""

import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from warploom import DType
from warploom._core import FunctionSignature
from warploom._table import _definitions as rows

PACKAGE = Path(__file__).resolve().parents[1] / "python" / "warploom"
HEADING = "# Written by tools/make_stubs.py. Do not edit.\n# ruff: noqa\n# fmt: off\n"
IMPORTS = {
    "collections.abc": ["Sequence"],
    "math": ["inf"],
    "typing": ["Any", "Literal", "NamedTuple", "SupportsIndex"],
    ".._array": ["Array"],
    ".._core": ["DType"],
    ".._types": ["ArrayLike", "DeviceLike", "DTypeLike", "SupportsDLPack"],
}


def module_stub(names: Iterable[str], definitions: Iterable[str]) -> str:
    body = "\n".join(definitions)
    imports = ""
    for module, offered in IMPORTS.items():
        if used := [name for name in offered if re.search(rf"\b{name}\b", body)]:
            imports += f"from {module} import {', '.join(used)}\n"
    exported = textwrap.fill(f"__all__ = {sorted(names)}", 100, subsequent_indent="    ")
    return f"{HEADING}\n{imports}\n{exported}\n\n{body}"


def function_stub(signature: FunctionSignature) -> str:
    name, result = rows.bare_name(signature), rows.result_text(signature)
    parameters = rows.parameter_texts(signature)
    heading = f"def {name}({', '.join(parameters)}) -> {result}:"
    if len(heading) > 100:
        heading = f"def {name}(\n" + "".join(f"    {text},\n" for text in parameters)
        heading += f") -> {result}:"
    return f"{heading}\n" + textwrap.indent(f'"""{signature.documentation}"""\n', "    ")


def functions_stub(signatures: Sequence[FunctionSignature]) -> str:
    classes = rows.named_tuples(signatures)
    names = [*classes, *map(rows.bare_name, signatures)]
    return module_stub(names, [*classes.values(), *map(function_stub, signatures)])


def core_stub() -> str:
    """The extension's stub is written by hand, but for the members of DType."""
    members = "".join(f"    {dtype.name} = {dtype.value}\n" for dtype in DType)
    text = (PACKAGE / "_core.pyi").read_text()
    return re.sub(r"(class DType\(.*\n)(    \w+ = \d+\n)*", rf"\1{members}", text)


def stubs() -> dict[Path, str]:
    """What each file should hold."""
    modules = {name: functions_stub(found) for name, found in rows.signatures_by_module().items()}
    constants = "".join(f"{name}: DType\n" for name in DType.__members__)
    modules["dtypes"] = module_stub(DType.__members__, [constants])
    files = {PACKAGE / "_table" / f"{name}.pyi": text for name, text in modules.items()}
    return {**files, PACKAGE / "_core.pyi": core_stub()}


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text)
