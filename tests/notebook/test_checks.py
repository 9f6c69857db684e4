from dataclasses import replace

import numpy as np
import pytest

from dlbook.formulas.comparison import Case
from dlbook.formulas.evaluate import independent
from dlbook.formulas.formula import Formula
from dlbook.notebook.checks import CheckError, check, claim
from dlbook.notebook.record import RECORD

TEXT = "<<reference || Referenz>>"
DRAWS = np.random.default_rng(0).normal(size=(20_000, 3))
OUTCOMES = independent(w=[[-2, 2]] * 3, a=[[0, 1, 5]] * 3)

# For each kind: a true formula, a false one, and the cases.
KINDS = {
    "value": ("y == a - 2 * b", "y == a + 2 * b", Case(dict(a=7, b=1.5), 4)),
    "count": ("n == floor(m / s)", "n == ceil(m / s)", Case(dict(m=7, s=2), len(range(1, 7, 2)))),
    "identity": (
        "(a + b) * c == a * c + b * c",
        "(a + b) * c == a * c + b",
        Case(dict(a=2, b=3, c=7)),
    ),
    "expectation": (
        "v == n * s**2",
        "v == n * s",
        Case(dict(n=3, s=1.7), samples=(1.7 * DRAWS).sum(1) ** 2),
    ),
    "condition": ("eta * h < 2", "eta * h > 2", Case(dict(eta=0.4, h=5), inside=dict(eta=0.1))),
    "approximation": ("y == 1 + x", "y == 1 - x", Case(dict(x=0.01), np.exp(0.01), bound=1e-4)),
    "definition": (
        "k == 1 / (1 - a)",
        "k == 1 / a",
        Case(dict(a=0.7), 1, through=lambda f: 0.3 * f()),
    ),
}


def formula(source, kind="value", **options):
    return Formula("test", source, approximate=kind == "approximation", given="x", **options)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_passes_the_truth_and_fails_a_slip(kind):
    true, false, case = KINDS[kind]
    check(formula(true, kind), case, kind=kind, reference=TEXT)
    result = RECORD.checks["test"]
    assert result["error"] <= result["tolerance"] and result["mutants_rejected"] > 0
    with pytest.raises(CheckError, match="printed formula disagrees"):
        check(formula(false, kind), case, kind=kind, reference=TEXT)


def test_expectations_are_exact_over_listed_outcomes():
    source = "Var(sum(w[i] * a[i] for i in span(1, n))) == n * Var(v) * E(b**2)"
    case = Case(OUTCOMES | dict(n=3, v=[-2, 2], b=[0, 1, 5]))
    check(formula(source), case, kind="expectation", reference=TEXT)
    assert RECORD.checks["test"]["error"] < 1e-12


def test_a_square_layer_cannot_tell_he_from_its_pitfall():
    he = formula("v == 2 / n_in", pitfalls={"fan-out": "v == 2 / n_out"})
    with pytest.raises(CheckError, match=r"too weak to reject \['fan-out'\]"):
        check(he, Case(dict(n_in=8, n_out=8), 0.25), reference=TEXT)
    check(he, Case(dict(n_in=8, n_out=4), 0.25), reference=TEXT)


def test_every_side_of_a_chain_is_checked():
    with pytest.raises(CheckError, match="disagrees"):
        check(formula("y == a + b == a * b == b + a"), Case(dict(a=2, b=3), 5), reference=TEXT)


@pytest.mark.parametrize("result", [4.001, np.nan, [4, 4]])
def test_a_wrong_implementation_is_named(result):
    true, _, case = KINDS["value"]
    with pytest.raises(CheckError, match="implementation NumPy"):
        check(formula(true), replace(case, implementations={"NumPy": result}), reference=TEXT)


def test_an_index_before_the_start_does_not_wrap_around():
    with pytest.raises(CheckError, match="before the first entry"):
        check(formula("y == x[t - 1]"), Case(dict(x=[1, 2], t=1), 2), reference=TEXT)


def test_an_exemption_must_name_a_survivor():
    true, _, case = KINDS["value"]
    with pytest.raises(CheckError, match="no surviving mutant"):
        check(formula(true), case, reference=TEXT, exempt={"2 -> 3": TEXT})


def test_heavy_tails_and_loose_tolerances_are_refused():
    wild = Case(dict(n=3), samples=1 / DRAWS[:, 0] ** 2)
    with pytest.raises(CheckError, match="heavy tails"):
        check(formula("v == 2 * n"), wild, kind="expectation", reference=TEXT)
    with pytest.raises(CheckError, match="tolerance is at most"):
        check(formula("y == 2 * a"), Case(dict(a=3), 6), reference=TEXT, tolerance=0.1)


@pytest.mark.parametrize("truth", [False, np.array([True, False]), [], 0.3, np.nan, None])
def test_a_claim_needs_to_be_true_throughout(truth):
    with pytest.raises(CheckError):
        claim(truth, TEXT)
