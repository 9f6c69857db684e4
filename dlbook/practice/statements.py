"""Run code as a notebook's cell would."""

import ast
from typing import Any


def run_statements(code: str | ast.Module, filename: str, names: dict[str, Any]) -> Any:
    """Run the statements. If the last one is an expression, print and return its value."""
    module = ast.parse(code, filename) if isinstance(code, str) else code
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, filename, "exec"), names)
    if not isinstance(last, ast.Expr):
        return None
    value = eval(compile(ast.Expression(last.value), filename, "eval"), names)
    if value is not None:
        print(repr(value))
    return value
