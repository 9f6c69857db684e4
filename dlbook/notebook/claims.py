"""Assert what the prose says."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from dlbook.formulas.comparison import flat
from dlbook.notebook.missing import require_present
from dlbook.notebook.record import RECORD, CheckError
from dlbook.notebook.settings import bilingual, in_notebook, languages
from dlbook.pairs import localized

FAILED = "✗ <<Not with these settings: || Nicht mit diesen Einstellungen:>>"


def claim(holds: object, statement: str) -> None:
    """Assert what the prose says; ``statement`` repeats it in both languages for the report.

    An array or list holds if all its entries do. In a notebook, a false claim only reports.
    """
    if isinstance(holds, list | tuple) and any(not flat(part).size for part in holds):
        raise CheckError(f"a part of this claim is empty: {holds!r}")
    verdicts = flat(holds)
    if not verdicts.size or not np.isin(verdicts, (0, 1)).all():
        raise CheckError(f"a claim needs truth values, not {holds!r}")
    if in_notebook():
        print(localized(f"{'✓' if verdicts.all() else FAILED} {statement}", languages()[0]))
    elif not verdicts.all():
        raise CheckError(f"the claim is false: {localized(statement, 'en')}")
    RECORD.claims.append(bilingual(statement))


@contextmanager
def reported() -> Iterator[None]:
    """In a notebook, print a failed check and go on: the reader may have changed the method."""
    try:
        yield
    except CheckError as error:
        if not in_notebook():
            raise
        print(localized(f"{FAILED} {error}", languages()[0]))


def evidence(value: Any, source: str) -> Any:
    """Pass on what a claim rests on, unless it is NaN or empty."""
    require_present(value, f"`{source}`", infinite=True)
    return value


class Watched(ast.NodeTransformer):
    """Sends what a cell compares, and what a claim passes to functions, through ``evidence``.

    ``np.all(empty > 0)`` and ``not nan > 0`` are plain truths by the time ``claim`` sees them.
    """

    within_claim = False

    def watched(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred):
            return ast.Starred(self.watched(node.value), ast.Load())
        source = ast.Constant(ast.unparse(node))
        call = ast.Call(ast.Name("__evidence__", ast.Load()), [self.visit(node), source], [])
        return ast.copy_location(call, node)

    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        node.left, *node.comparators = map(self.watched, [node.left, *node.comparators])
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        node.iter = self.watched(node.iter)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        outer = self.within_claim
        self.within_claim = outer or ast.unparse(node.func) == "claim"
        node.func = self.visit(node.func)
        node.args = [self.watched(part) if outer else self.visit(part) for part in node.args]
        self.within_claim = outer
        return node
