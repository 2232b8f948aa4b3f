"""Python source for the rows of the function table: the same for a function and for its stub."""

import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, ForwardRef, Literal, NamedTuple, SupportsIndex

from .. import _convert, _core, _sources, _types
from .._core import ArgumentKind, ArgumentType, FunctionSignature, Passing, ResultKind
from ._arguments import adapt

# Its `copy=False` returns the very object that it was given, which no row can.
_WRITTEN_BY_HAND = {"astype"}

_ANNOTATIONS = {
    ArgumentKind.none: "None",
    ArgumentKind.array: "ArrayLike",
    ArgumentKind.output: "SupportsDLPack",
    ArgumentKind.boolean: "bool",
    ArgumentKind.integer: "SupportsIndex",
    ArgumentKind.real: "float",
    ArgumentKind.number: "complex",
    ArgumentKind.text: "str",
    ArgumentKind.dtype: "DTypeLike",
    ArgumentKind.device: "DeviceLike",
}
_RESULTS = {
    ResultKind.array: "Array",
    ResultKind.none: "None",
    ResultKind.tuple: "tuple[Array, ...]",
    ResultKind.list: "list[Array]",
    ResultKind.array_or_tuple: "Any",
}
_SCOPE = {
    **{name: getattr(_types, name) for name in _ANNOTATIONS.values() if hasattr(_types, name)},
    "Array": ForwardRef("warploom.Array"),  # the class itself needs these functions
    "warploom": sys.modules["warploom"],
    "Any": Any,
    "Literal": Literal,
    "NamedTuple": NamedTuple,
    "Sequence": Sequence,
    "SupportsIndex": SupportsIndex,
    "inf": math.inf,
    "_adapt": adapt,
    "_call": _core.call,
    "_written": _convert.written,
}


def signatures_by_module() -> dict[str, list[FunctionSignature]]:
    modules = defaultdict(list)
    for signature in _core.function_signatures():
        if signature.name not in _WRITTEN_BY_HAND:
            modules[signature.name.rpartition(".")[0] or "functions"].append(signature)
    return modules


def bare_name(signature: FunctionSignature) -> str:
    return signature.name.rpartition(".")[2]


def _annotation(types: Iterable[ArgumentType]) -> str:
    names = []
    for one in types:
        if one.kind is ArgumentKind.list:
            names.append(f"Sequence[{_annotation(one.items)}]")
        else:
            names.append(f"Literal{one.choices}" if one.choices else _ANNOTATIONS[one.kind])
    return " | ".join(names).replace("ArrayLike | complex", "ArrayLike")


def parameter_texts(signature: FunctionSignature) -> list[str]:
    """What stands between the commas of a `def`."""
    texts: dict[Passing, list[str]] = defaultdict(list)
    for parameter in signature.parameters:
        if parameter.passing is Passing.variadic:
            text = f"*{parameter.name}: {_annotation(parameter.types[-1].items)}"
        else:
            text = f"{parameter.name}: {_annotation(parameter.types)}"
        default = "" if parameter.default is ... else f" = {parameter.default!r}"
        texts[parameter.passing].append(text + default)
    by_position, by_name = texts[Passing.by_position], texts[Passing.by_name]
    star = texts[Passing.variadic] or (["*"] if by_name else [])
    slash = ["/"] if by_position else []
    return [*by_position, *slash, *texts[Passing.either_way], *star, *by_name]


def result_text(signature: FunctionSignature) -> str:
    return signature.result_name or _RESULTS[signature.result]


def named_tuples(signatures: Iterable[FunctionSignature]) -> dict[str, str]:
    """The source of each class of results, by its name."""
    return {
        signature.result_name: f"class {signature.result_name}(NamedTuple):\n"
        + "".join(f"    {field}: Array\n" for field in signature.result_fields)
        for signature in signatures
        if signature.result is ResultKind.named_tuple
    }


def _names_taking(signature: FunctionSignature, kind: ArgumentKind) -> list[str]:
    return [p.name for p in signature.parameters if any(one.kind is kind for one in p.types)]


def _body(signature: FunctionSignature) -> str:
    arguments = ", ".join(parameter.name for parameter in signature.parameters)
    if signature.is_elementwise:
        call, last = f"_call({bare_name(signature)!r}, {arguments})", signature.parameters[-1]
        if last.default is None:
            return f"return {call.rpartition(',')[0]}) if {last.name} is None else {call}"
        return f"return {call}"
    call = f"_row_{bare_name(signature)}(_adapt, ({arguments},))"
    if signature.result is ResultKind.named_tuple:
        call = f"{signature.result_name}(*{call})"
    outputs = _names_taking(signature, ArgumentKind.output)
    if not outputs:
        return f"return {call}"
    inputs = ", ".join(_names_taking(signature, ArgumentKind.array))
    entries = ", ".join(f"_written({name}, [{inputs}]) as {name}" for name in outputs)
    return f"with {entries}: return {call}"


def define(signatures: Sequence[FunctionSignature]) -> dict[str, Any]:
    """The functions of one namespace and their classes of results, by name."""
    namespace = signatures[0].name.rpartition(".")[0]
    scope: dict[str, Any] = {**_SCOPE, "__name__": f"warploom.{namespace}".rstrip(".")}
    classes = named_tuples(signatures)
    source = ["from __future__ import annotations", *classes.values()]
    for signature in signatures:
        name = bare_name(signature)
        scope[f"_row_{name}"] = signature.call
        source.append(
            f"def {name}({', '.join(parameter_texts(signature))}) -> {result_text(signature)}:\n"
            f"    {signature.documentation!r}\n    {_body(signature)}"
        )
    # Real functions have Python's own handling of arguments, and `inspect` can read them.
    exec(compile("\n".join(source), f"<{scope['__name__']}>", "exec"), scope)  # noqa: S102
    for signature in signatures:
        # A write to what these return reaches the argument, even if that is no plain view.
        name = bare_name(signature)
        if signature.returns_views:
            scope[name] = _sources.keeping_source(scope[name])
        elif signature.name in ("real", "imag"):
            scope[name] = _sources.naming_source(scope[name])
    return {name: scope[name] for name in (*classes, *map(bare_name, signatures))}
