"""The code of a check, for the reader who wants to see it."""

import ast
import inspect
import linecache
import textwrap


def calling_code(call: inspect.FrameInfo) -> str:
    """The calling function with the functions of its module that it names; in a cell, the call."""
    code, names = call.frame.f_code, call.frame.f_globals
    if code.co_name == "<module>":
        last = call.positions and call.positions.end_lineno
        return "".join(linecache.getlines(call.filename)[call.lineno - 1 : last])
    source = textwrap.dedent(inspect.getsource(code))
    used = dict.fromkeys(n.id for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Name))
    named = [inspect.unwrap(names[name]) for name in used if callable(names.get(name))]
    helpers = [f for f in named if inspect.isfunction(f) and f.__module__ == names["__name__"]]
    sources = [source, *map(inspect.getsource, helpers)]
    return "\n\n".join(map(textwrap.dedent, sources))
