"""Find the source of a function, class or method of the package, without importing it."""

import ast
import textwrap
from pathlib import Path
from typing import Any

from dlbook.site.fingerprints import PACKAGE


def definition_file(name: str) -> tuple[Path, str]:
    """The module that a dotted name lies in, and the rest of the name."""
    parts = name.split(".")[1:]
    for length in range(len(parts), 0, -1):
        path = PACKAGE.joinpath(*parts[:length]).with_suffix(".py")
        if path.exists():
            return path, ".".join(parts[length:])
    raise LookupError(name)


def definition(name: str) -> str:
    """The code that defines a dotted name, or a LookupError."""
    path, member = definition_file(name)
    text = path.read_text("utf-8")
    node: Any = ast.parse(text)
    for part in member.split("."):
        node = {getattr(child, "name", None): child for child in node.body}[part]
    first = min(part.lineno for part in [node, *node.decorator_list])
    return textwrap.dedent("\n".join(text.splitlines()[first - 1 : node.end_lineno]))
