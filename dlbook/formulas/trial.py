"""Put a check itself on trial: it has to reject wrong versions of its formula and conditions."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from dlbook.formulas.comparison import Comparison
from dlbook.formulas.formula import Formula
from dlbook.formulas.mutants import canonical, changes, mutants

CRASHES = (
    ArithmeticError,
    AttributeError,
    LookupError,
    NameError,
    RuntimeError,
    TypeError,
    ValueError,
)
Verdicts = dict[str, list[tuple[str, str]]]


def verdict(relations: list[ast.Compare], cases: list[Comparison]) -> str:
    """A version is rejected if a case refutes it, and else survives if any case can judge it."""
    found = "crashed"
    for case in cases:
        try:
            if any(gap.refutes for gap in case.gaps(relations)):
                return "rejected"
            found = "survived"
        except CRASHES:
            continue
    return found


def condition_verdicts(
    formula: Formula, cases: list[Comparison], outside: list[Comparison]
) -> Iterator[tuple[str, str]]:
    """A wrong ``given`` leaves out a case in which the formula holds, or admits one that fails."""
    for condition in formula.conditions:
        if isinstance(condition, ast.Compare):  # ≫ and limits have no sharp edge
            failing = [case for case in outside if not case.holds(condition).any()]
            for name, wrong in changes(condition):
                if canonical(wrong) == canonical(condition):
                    continue
                try:
                    fits = all(case.holds(wrong).all() for case in cases)
                    fits = fits and not any(case.holds(wrong).all() for case in failing)
                    yield f"given {name}", "survived" if fits else "rejected"
                except CRASHES:
                    yield f"given {name}", "crashed"


def verdicts(formula: Formula, cases: list[Comparison], outside: list[Comparison]) -> Verdicts:
    """The name and source of each mutant, under "rejected", "survived" or "crashed"."""
    found: Verdicts = defaultdict(list)
    for name, relations in mutants(formula):
        found[verdict(relations, cases)].append((name, "\n".join(map(ast.unparse, relations))))
    for name, outcome in condition_verdicts(formula, cases, outside):
        found[outcome].append((name, ""))
    return found
