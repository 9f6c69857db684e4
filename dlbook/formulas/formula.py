"""An equation in executable form: one Python expression that is both printed and checked."""

import ast
import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field


def parse(source: str) -> list[ast.Compare]:
    """Read one relation from each line of ``source``; brackets continue a line.

    >>> len(parse("a == b + 1 == c")[0].comparators)
    2
    """
    relations = []
    for statement in ast.parse(inspect.cleandoc(source)).body:
        if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Compare)):
            raise ValueError(f"`{ast.unparse(statement)}` is no relation such as `a == b`")
        relations.append(statement.value)
    return relations


def sides(relation: ast.Compare) -> list[ast.expr]:
    """The expressions between the relation signs, from left to right."""
    return [relation.left, *relation.comparators]


@dataclass(frozen=True)
class Formula:
    """An equation of the book. ``CONTRIBUTING.md`` lists what ``source`` may contain.

    :param label: the equation's name in references and anchors
    :param source: one relation per line, in Python's syntax
    :param symbols: TeX for names whose default spelling does not fit, each a single symbol
    :param bold: names of vectors and matrices, separated by spaces
    :param layered: names whose first index is the layer, a bracketed superscript
    :param zero_based: names whose indices count from 0 instead of 1
    :param stacked: print each side of a chain on a line of its own
    :param approximate: print the last equals sign as ≈
    :param given: conditions under which the equation holds, joined by ``and``
    :param pitfalls: wrong versions of ``source`` that the check has to reject, by name
    """

    label: str
    source: str
    symbols: Mapping[str, str] = field(default_factory=dict)
    bold: str = ""
    layered: str = ""
    zero_based: str = ""
    stacked: bool = False
    approximate: bool = False
    given: str = ""
    pitfalls: Mapping[str, str] = field(default_factory=dict)

    @property
    def conditions(self) -> list[ast.expr]:
        """The parts of ``given``."""
        try:
            node = ast.parse(self.given, mode="eval").body if self.given else None
        except SyntaxError:
            raise ValueError(f"{self.label}: write `given` as a condition, like d >= n") from None
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            return node.values
        return [node] if node else []
