"""Check a formula against its reference, and make sure that the check could have failed."""

import ast
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from dlbook.formulas.comparison import Case, Comparison, Gap, flat
from dlbook.formulas.formula import Formula, parse
from dlbook.formulas.mutants import mutants
from dlbook.formulas.tex import tex
from dlbook.notebook.language import PAIR, localized
from dlbook.notebook.record import RECORD, CheckResult
from dlbook.notebook.settings import languages

Kind = Literal[
    "value", "count", "identity", "expectation", "condition", "approximation", "definition"
]
TOLERANCE = 1e-9
BISECTION_TOLERANCE = 1e-3  # a run of finite length blurs a boundary; no check may be looser
CRASHES = (ArithmeticError, LookupError, NameError, SyntaxError, TypeError, ValueError)


class CheckError(AssertionError):
    """A formula, an implementation or a claim is wrong, or its check is too weak to tell."""


def check(
    formula: Formula,
    cases: Case | Iterable[Case],
    *,
    reference: str,
    kind: Kind = "value",
    exempt: Mapping[str, str] | None = None,
    tolerance: float | None = None,
) -> None:
    """Verify a formula on some cases, or raise :class:`CheckError`.

    :param reference: where the reference values come from, in both languages
    :param exempt: mutants that are equivalent to the formula, each with the reason
    :param tolerance: a relative tolerance, for a reference that is itself inexact
    """
    cases = [cases] if isinstance(cases, Case) else list(cases)
    exempt = {name: bilingual(reason) for name, reason in (exempt or {}).items()}
    tolerance = tolerance or (BISECTION_TOLERANCE if kind == "condition" else TOLERANCE)
    relations = parse(formula.source)
    require_fit(formula, cases, kind, tolerance)
    comparisons, gaps = [], []
    for number, case in enumerate(cases, 1):
        place = f"{formula.label}, case {number}"
        comparison = Comparison(case, relations, formula.zero_based, kind, tolerance)
        gaps.append(agreed(f"{place}: the printed formula", comparison.gaps(relations)))
        for name, result in case.implementations.items():
            found = comparison.implementation_gaps(result, relations)
            gaps.append(agreed(f"{place}: the implementation {name}", found))
        comparisons.append(comparison)
    worst = max(gaps, key=lambda gap: gap.ratio)
    rejected = reject_mutants(formula, comparisons, kind, exempt)
    RECORD.checks[formula.label] = CheckResult(
        kind=kind,
        tex=tex(formula),
        reference=bilingual(reference),
        implementations=list({name: None for case in cases for name in case.implementations}),
        error=worst.error,
        tolerance=worst.tolerance,
        unit=worst.unit,
        mutants=rejected,
        mutants_rejected=rejected,
        exempt=exempt,
        cell=RECORD.cell,
    )


def require_fit(formula: Formula, cases: list[Case], kind: str, tolerance: float) -> None:
    """Refuse a check that does not follow the rule for its kind."""
    equations = all(isinstance(sign, ast.Eq) for line in parse(formula.source) for sign in line.ops)
    rules = {
        f"the kind is one of {', '.join(get_args(Kind))}": kind in get_args(Kind),
        "a check needs a case": bool(cases),
        f"the tolerance is at most {BISECTION_TOLERANCE}": tolerance <= BISECTION_TOLERANCE,
        "an inequality, and nothing else, is a condition": equations != (kind == "condition"),
        "an approximation, and nothing else, is printed with ≈ and a `given` regime": (
            (kind == "approximation") == formula.approximate
            and bool(formula.given or not formula.approximate)
        ),
    }
    for case in cases:
        simulated = case.samples is not None
        own = {
            "a condition needs `inside`": kind != "condition" or case.inside is not None,
            "an approximation needs `bound`": kind != "approximation" or case.bound is not None,
            "a definition needs `through`": kind != "definition" or case.through is not None,
            "`through` needs a reference": case.through is None or case.has_reference,
            "only an expectation takes `samples`": kind == "expectation" or not simulated,
            "give `expected` or `samples`, not both": case.expected is None or not simulated,
        }
        rules |= {rule: False for rule, kept in own.items() if not kept}
    if broken := [rule for rule, kept in rules.items() if not kept]:
        raise CheckError(f"{formula.label}: {'; '.join(broken)}")


def agreed(subject: str, gaps: Iterable[Gap]) -> Gap:
    """The widest of some gaps, if all lie within their tolerance."""
    try:
        worst = max(gaps, key=lambda gap: gap.ratio)
    except CRASHES as error:
        raise CheckError(f"{subject} cannot be compared: {error!r}") from error
    if worst.ratio > 1:
        raise CheckError(
            f"{subject} disagrees with the reference: "
            f"error {worst.error:.3g}, tolerance {worst.tolerance:.3g} ({worst.unit})"
        )
    return worst


def reject_mutants(
    formula: Formula, comparisons: list[Comparison], kind: str, exempt: Mapping[str, str]
) -> int:
    """Count the mutants that some case refutes; raise if one survives without a reason."""
    rejected, survivors = 0, set()
    for name, relations in mutants(formula, left_too=kind in ("identity", "condition")):
        crashed = False
        for comparison in comparisons:
            try:
                if any(gap.refutes for gap in comparison.gaps(relations)):
                    rejected += 1
                    break
            except (*CRASHES, AttributeError, RuntimeError):
                crashed = True
        else:
            if crashed and name in formula.pitfalls:
                raise CheckError(f"{formula.label}: the pitfall {name!r} cannot be evaluated")
            if not crashed:
                survivors.add(name)
    if unexplained := sorted(survivors - set(exempt)):
        raise CheckError(f"{formula.label}: the check is too weak to reject {unexplained}")
    if needless := sorted(set(exempt) - survivors):
        raise CheckError(f"{formula.label}: no surviving mutant is called {needless}")
    if not rejected:
        raise CheckError(f"{formula.label}: no mutant can be evaluated; add `pitfalls`")
    return rejected


def claim(holds: object, statement: str) -> None:
    """Assert what the prose says; ``statement`` repeats it in both languages for the report.

    An array holds if all its entries do.
    """
    verdicts = flat(holds)
    if not verdicts.size or not ((verdicts == 0) | (verdicts == 1)).all():
        raise CheckError(f"a claim needs truth values, not {holds!r}")
    if not verdicts.all():
        raise CheckError(f"the claim is false: {localized(statement, 'en')}")
    RECORD.claims.append(bilingual(statement))


def bilingual(text: str) -> str:
    """Return ``text`` if it is given in both languages; an exported notebook has only one."""
    if len(languages()) > 1 and not PAIR.search(text):
        raise ValueError(f"write this text as <<English || Deutsch>>: {text!r}")
    return text
