"""Checks what each folder includes from src/. The exit status is 1 if a rule is broken.

usage: python tools/check_layers.py [ROOT]

A folder of src/ may include from itself and from those before it in src/CMakeLists.txt. The public
headers and the clients of the public API may include from none.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PUBLIC_API_ONLY = ["include", "examples", "python/binding", "mpi/src", "sundials/src"]
SOURCE_SUFFIXES = {".cpp", ".hpp", ".h", ".inc", ".cl", ".cu", ".cuh"}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def folders_in_order(root: Path) -> list[str]:
    listing = re.search(r"set\(folders ([^)]+)\)", (root / "src/CMakeLists.txt").read_text())
    if listing is None:
        sys.exit("src/CMakeLists.txt has no set(folders ...)")
    return listing[1].split()


def included_folder(root: Path, file: Path, header: str) -> str | None:
    """The folder of src/ that has the header, which is named from beside the file or from src/."""
    for start in (file.parent, root / "src"):
        path = Path(os.path.normpath(start / header))
        if path.is_file():
            is_inside = path.is_relative_to(root / "src")
            return path.relative_to(root / "src").parts[0] if is_inside else None
    return None


def violations(root: Path) -> Iterator[str]:
    order = folders_in_order(root)
    for folder in sorted((root / "src").iterdir()):
        if folder.is_dir() and folder.name not in order:
            yield f"src/{folder.name}: give this folder its place in src/CMakeLists.txt"
    allowed = {f"src/{name}": order[: place + 1] for place, name in enumerate(order)}
    allowed |= {name: [] for name in PUBLIC_API_ONLY}
    for name, usable in allowed.items():
        for file in sorted((root / name).rglob("*")):
            lines = file.read_text().splitlines() if file.suffix in SOURCE_SUFFIXES else []
            for number, line in enumerate(lines, 1):
                header = INCLUDE.match(line)
                used = included_folder(root, file, header[1]) if header else None
                if used is not None and used not in usable:
                    yield f"{file.relative_to(root)}:{number}: {name} may not include from src/{used}"


if __name__ == "__main__":
    project = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1]
    sys.exit("\n".join(violations(project.resolve())) or None)
