"""In a notebook, the cell that holds a method of the package replaces it for all experiments."""

import inspect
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
    owner = pkgutil.resolve_name(name.rpartition(".")[0])
    if inspect.isclass(owner):
        source = f"class {owner.__name__}:\n{textwrap.indent(source, '    ')}"
    module = inspect.getmodule(owner)
    defined: dict[str, Any] = {}
    exec(compile(source, f"<{name}>", "exec"), vars(module), defined)
    for key, new in defined.items():
        transplant(new, vars(module).setdefault(key, new))
    chapters = [m for key, m in sys.modules.items() if key.startswith("dlbook.chapters.")]
    for member in (member for chapter in chapters for member in vars(chapter).values()):
        if hasattr(member, "cache_clear"):  # it holds what the old method gave
            member.cache_clear()
    return {key: vars(module)[key] for key in defined}
