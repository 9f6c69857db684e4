"""In a notebook, the cell that holds a method of the package replaces it for all experiments."""

import ast
import inspect
import linecache
import pkgutil
import sys
import textwrap
from typing import Any


def transplant(new: Any, old: Any) -> None:
    """Give a function, or each method of a class, another body. Whoever holds it gets that too."""
    if inspect.isclass(new):
        for name, member in vars(new).items():
            if name in vars(old):
                transplant(member, vars(old)[name])
            elif inspect.isfunction(member):
                setattr(old, name, member)
        return
    new, old = (inspect.unwrap(getattr(part, "fget", part)) for part in (new, old))
    if inspect.isfunction(new):
        old.__code__, old.__defaults__ = new.__code__, new.__defaults__
        old.__kwdefaults__ = new.__kwdefaults__


def redefine(name: str, source: str) -> dict[str, Any]:
    """Replace what a dotted name defines, and return the name by which a cell can call it."""
    path, _, last = name.rpartition(".")
    owner = pkgutil.resolve_name(path)
    if last not in [getattr(node, "name", None) for node in ast.parse(source).body]:
        raise ValueError(f"this cell replaces {name}, so it has to define {last}")
    if inspect.isclass(owner):
        source, last = f"class {owner.__name__}:\n{textwrap.indent(source, '    ')}", owner.__name__
    else:
        source = f"\n{source}"  # lines count as in the cell, whose first is %%method
    filename, names = f"<{name}>", vars(inspect.getmodule(owner))
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    defined: dict[str, Any] = {}
    exec(compile(source, filename, "exec"), names, defined)
    transplant(defined.pop(last), names[last])
    names.update(defined)  # the reader's own imports, constants and helpers
    chapters = [m for key, m in sys.modules.items() if key.startswith("dlbook.chapters.")]
    for member in (member for chapter in chapters for member in vars(chapter).values()):
        if hasattr(member, "cache_clear"):  # it holds what the old method gave
            member.cache_clear()
    return {last: names[last], **defined}
