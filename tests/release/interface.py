"""Lists what a build offers to programs. record.py keeps these lists, and the tests compare."""

import enum
import inspect
import os
import re
import subprocess
import types

import warploom as wl
from elftools.elf.elffile import ELFFile

COMPILER = os.environ.get("CXX", "c++")
# What a class inherits from these modules changes with Python, and is not ours.
STANDARD = ("builtins", "enum")


def output_of(*command, **options):
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python_names(owner=wl, prefix="warploom"):
    """Maps each public name, members of classes too, to its object."""
    found = {}
    for name in dir(owner):
        is_operator = re.fullmatch(r"__\w+__", name) and not hasattr(object, name)
        if name.startswith("_") and not is_operator:
            continue
        value = getattr(owner, name, None)
        home = getattr(value, "__module__", None) or getattr(value, "__name__", "")
        is_ours = str(home).startswith("warploom")
        if isinstance(owner, types.ModuleType):
            if inspect.ismodule(value) and (not is_ours or owner is not wl):
                continue
            if name not in getattr(owner, "__all__", [name]):
                continue
            if is_ours and (inspect.ismodule(value) or inspect.isclass(value)):
                found |= python_names(value, f"{prefix}.{name}")
        elif any(hasattr(base, name) for base in owner.__mro__ if base.__module__ in STANDARD):
            continue
        if not is_operator or callable(value) or name.endswith("version__"):
            found[f"{prefix}.{name}"] = value
    return found


def python_parameters(value):
    """A function's parameters as "(x, /, y=1)"; None where only native code knows them."""
    if isinstance(value, enum.EnumMeta):
        return None
    try:
        signature = inspect.signature(value)
    except (TypeError, ValueError):
        return None
    bare = []
    for parameter in signature.parameters.values():
        default = parameter.default
        if default is not parameter.empty and not isinstance(default, int | float | str | None):
            default = ...
        bare.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def program_flags(*program, command=()):
    """Maps each command to the flags that its help lists, and to FLAG=CHOICE for their choices."""
    text = output_of(*program, *command, "--help")
    flags = set()
    for names, value in re.findall(r"^ {2,10}(-[\w-]+(?:, *-[\w-]+)*) ?(\S*)", text, re.MULTILINE):
        flags.update(re.split(", *", names))
        if "|" in value:
            flags.update(f"{names.split(',')[-1].strip()}={choice}" for choice in value.split("|"))
    found = {" ".join(command): sorted(flags)}
    listing = re.search(r"^\w*commands:\n((?: .*\n)+)", text, re.MULTILINE | re.IGNORECASE)
    for word in re.findall(r"^  (\w+)", listing[1], re.MULTILINE) if listing else []:
        found |= program_flags(*program, command=(*command, word))
    return found


def soname(library):
    return re.search(r"soname: \[(.*)\]", output_of("readelf", "--dynamic", library))[1]


def exported_functions(library):
    symbols = output_of("nm", "-D", "-C", "--defined-only", "--format=just-symbols", library)
    return sorted(
        set(re.findall(r"^(warploom::[^(\n]+?)(?:\[abi:\w+\])?\(", symbols, re.MULTILINE))
    )


def cpp_types(include, scratch):
    """Each public struct's size and public fields, and each enumeration's values."""
    optional = {"mpi.hpp", "sundials.hpp"}
    headers = [path for path in sorted(include.glob("warploom/*.hpp")) if path.name not in optional]
    source = "".join(f'#include "{path}"\n' for path in headers)
    flags = ["-std=c++20", "-gdwarf-5", "-fno-eliminate-unused-debug-types", f"-I{include}"]
    output_of(COMPILER, *flags, "-xc++", "-c", "-", "-o", scratch / "types.o", input=source)
    with open(scratch / "types.o", "rb") as file:
        unit = next(ELFFile(file).get_dwarf_info().iter_CUs()).get_top_DIE()
        ours = [entry for entry in unit.iter_children() if _name(entry) == "warploom"]
        return {name: facts for entry in ours for name, facts in _types_in(entry, "warploom")}


def _value(entry, attribute, default=None):
    found = entry.attributes.get(f"DW_AT_{attribute}")
    return default if found is None else found.value


def _name(entry):
    return _value(entry, "name", b"").decode()


def _public_children(entry):
    public, private = 1, 3  # DW_ACCESS_public and DW_ACCESS_private
    default = private if entry.tag == "DW_TAG_class_type" else public
    return [c for c in entry.iter_children() if _value(c, "accessibility", default) == public]


def _types_in(scope, prefix):
    for entry in _public_children(scope):
        name = f"{prefix}::{_name(entry)}"
        if not _name(entry).isidentifier() or _name(entry) == "detail":
            continue
        if _value(entry, "declaration") or not entry.has_children:
            continue
        members = _public_children(entry)
        if entry.tag == "DW_TAG_enumeration_type":
            fields = [f"{_name(member)}={_value(member, 'const_value')}" for member in members]
        else:
            fields = [_name(member) for member in members if member.tag == "DW_TAG_member"]
        if entry.tag.endswith("_type"):
            yield name, {"bytes": _value(entry, "byte_size"), "fields": fields}
        if entry.tag != "DW_TAG_subprogram":
            yield from _types_in(entry, name)
