from dataclasses import replace

import numpy as np
import pytest

from dlbook.formulas.formula import Formula
from dlbook.notebook import Case, Draws, Estimate, check, independent
from dlbook.notebook.record import RECORD, CheckError

TEXT = "<<reference || Referenz>>"
DRAWS = np.random.default_rng(0).normal(size=(3, 20_000))
OUTCOMES = independent(w=[[-2, 2]] * 3, a=[[0, 1, 5]] * 3)
STABLE = Case(dict(eta=0.4, h=5), inside=dict(eta=0.1), boundary=(dict(eta=0.5, h=4), False))
ROOT = Case(dict(y=3.0, x=3.0)), Case(dict(y=1.0, x=1.0)), Case(dict(y=0.0, x=0.0))

# For each kind: a true formula, a false one, and the cases.
KINDS = {
    "value": ("y == a - 2 * b", "y == a + 2 * b", Case(dict(y=4, a=7, b=1.5))),
    "count": ("n == floor(m / s)", "n == ceil(m / s)", Case(dict(m=7, s=2, n=3))),
    "identity": (
        "(a + b) * c == a * c + b * c",
        "(a + b) * c == a * c + b",
        Case(dict(a=2, b=3, c=7)),
    ),
    "expectation": (
        "Var(z) == n * s**2",
        "Var(z) == n * s",
        Case(dict(n=3, s=1.7, z=Draws(1.7 * DRAWS.sum(0)))),
    ),
    "condition": ("eta * h < 2", "eta * h > 2", STABLE),
    "approximation": ("y == 1 + x", "y == 1 - x", Case(dict(x=0.01, y=np.exp(0.01)), bound=1e-4)),
}


def checked(source, cases, kind="value", exempt=None, outside=(), **options):
    if kind == "approximation":
        options |= dict(approximate=True, given="tends(x, 0)")
        outside = Case(dict(x=1, y=np.e), bound=1e-4)
    formula = Formula("test", source, **options)
    check(formula, cases, kind=kind, reference=TEXT, exempt=exempt, outside=outside)
    return RECORD.checks["test"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_passes_the_truth_and_fails_a_slip(kind):
    true, false, case = KINDS[kind]
    result = checked(true, case, kind)
    assert result["error"] <= result["tolerance"] and result["mutants_rejected"] > 0
    with pytest.raises(CheckError, match="printed formula disagrees"):
        checked(false, case, kind)


@pytest.mark.parametrize("left", ["sqrt(Var(z))", "E(z)", "Var(z) + 17", "Var(z**2)"])
def test_the_left_side_is_evaluated(left):
    with pytest.raises(CheckError, match="disagrees"):
        checked(f"{left} == n * s**2", KINDS["expectation"][2], "expectation")


def test_a_result_cannot_be_named_without_measuring_it():
    with pytest.raises(CheckError, match="needs a measured value for `y`"):
        checked("y == 2 * a", Case(dict(a=3)))


def test_left_sides_are_mutated():
    with pytest.raises(CheckError, match=r"too weak to reject .*'s \*\* 2 -> s'"):
        checked("s**2 == a - b", Case(dict(s=1, a=3, b=2)))


def test_expectations_are_exact_over_listed_outcomes():
    source = "Var(sum(w[i] * a[i] for i in span(1, n))) == n * Var(v) * E(b**2)"
    case = Case(OUTCOMES | dict(n=3, v=[-2, 2], b=[0, 1, 5]))
    assert checked(source, case, "expectation")["error"] < 1e-12


def test_an_estimate_and_a_simulated_implementation():
    hits = (DRAWS > 0).any(axis=0)
    case = Case(dict(P=Estimate(hits), n=3), implementations={"fair": dict(P=Estimate(hits))})
    assert checked("P == 1 - 0.5**n", case, "expectation")["unit"] == "standard errors"
    loaded = {"loaded": dict(P=Estimate((DRAWS > 0.2).any(axis=0)))}
    with pytest.raises(CheckError, match="implementation loaded"):
        checked("P == 1 - 0.5**n", replace(case, implementations=loaded), "expectation")


def test_a_square_layer_cannot_tell_he_from_its_pitfall():
    pitfalls = {"fan-out": "v == 2 / n_out"}
    with pytest.raises(CheckError, match=r"too weak to reject \['fan-out'\]"):
        checked("v == 2 / n_in", Case(dict(v=0.25, n_in=8, n_out=8)), pitfalls=pitfalls)
    result = checked("v == 2 / n_in", Case(dict(v=0.25, n_in=8, n_out=4)), pitfalls=pitfalls)
    assert result["wrong"] == {"fan-out": r"v = 2/n_{\mathrm{out}}"}
    with pytest.raises(CheckError, match="evaluates and rejects the pitfalls"):
        checked("v == 2 / n_in", Case(dict(v=0.25, n_in=8)), pitfalls=pitfalls)


def test_every_side_of_a_chain_is_checked():
    with pytest.raises(CheckError, match="disagrees"):
        checked("y == a + b == a * b == b + a", Case(dict(y=5, a=2, b=3)))


def test_only_the_last_side_of_an_approximation_may_be_inexact():
    with pytest.raises(CheckError, match="disagrees"):
        checked("y == 1 + x == 1 + x", KINDS["approximation"][2], "approximation")


def test_strictness_is_decided_on_the_boundary():
    with pytest.raises(CheckError, match="disagrees"):
        checked("eta * h <= 2", STABLE, "condition")
    with pytest.raises(CheckError, match=r"too weak to reject \['strictness'\]"):
        checked("eta * h < 2", replace(STABLE, boundary=None), "condition")


@pytest.mark.parametrize(
    ("given", "outside", "cause"),
    [
        ("x <= 0", [-1], "a case does not meet it"),
        ("x >= 0", [], "needs a case `outside`"),
        ("x >= -1", [-1], "needs a case `outside`"),
        ("x >= -1", [-2], "too weak to reject .*given"),
        ("x >= 0", [-1, 2], "meets all that is given"),
    ],
)
def test_what_is_given_is_tested(given, outside, cause):
    def root(condition, beyond):
        cases = [Case(dict(y=x, x=x)) for x in beyond]
        return checked("y == sqrt(x**2)", ROOT, given=condition, outside=cases)

    assert root("x >= 0", [-1])["tex"].endswith(r"(x \ge 0)")
    with pytest.raises(CheckError, match=cause):
        root(given, outside)


def test_a_commuted_condition_is_no_mutant():
    cases = [Case(dict(y=x + 1, x=x)) for x in (-1, 2, 0.5)]
    outside = Case(dict(y=-0.5, x=-1.5))
    same = {"abs(x + 1) -> x + 1": TEXT}
    result = checked("y == abs(x + 1)", cases, given="x + 1 >= 0", outside=outside, exempt=same)
    assert result["mutants_exempt"] == 1


def test_a_needless_condition_is_noticed():
    with pytest.raises(CheckError, match="does not fail there"):
        checked("y == abs(x)", ROOT, given="x >= 0", outside=Case(dict(y=1, x=-1)))


def test_a_mutant_that_inverts_a_singular_matrix_is_rejected():
    tall, square = [[1, 0], [0, 2], [0, 0]], [[1, 1], [0, 1]]
    cases = [Case(dict(y=1.25, X=tall)), Case(dict(y=3, X=square))]
    assert checked("y == trace(inv(X.T @ X))", cases, bold="X")["mutants_exempt"] == 0


def test_mutants_are_counted_apart():
    result = checked("y == x[t] + 2", Case(dict(y=7, x=[5], t=1)))
    counts = [result[f"mutants{end}"] for end in ("", "_rejected", "_exempt", "_crashed")]
    assert counts == [5, 3, 0, 2]  # x[t - 1] and t[x] crash


def test_a_mutant_that_crashes_once_and_passes_once_survives():
    cases = [Case(dict(y=7, x=[5], t=1)), Case(dict(y=7, x=[5, 5], t=2))]
    with pytest.raises(CheckError, match=r"too weak to reject \['x\[t\] -> x\[t - 1\]'\]"):
        checked("y == x[t] + 2", cases)


def test_a_plain_factor_before_a_bold_one_is_a_number():
    case = Case(dict(y=[3, 8], r=[1, 2], a=[3, 4]))
    with pytest.raises(CheckError, match="entry by entry"):
        checked("y == r * a", case, bold="y a")


def test_the_account_shows_the_function_that_checked():
    assert checked("y == 2 * a", Case(dict(y=6, a=3)))["code"].startswith("def checked(")


@pytest.mark.parametrize("result", [4.001, np.nan, [4, 4]])
def test_a_wrong_implementation_is_named(result):
    true, _, case = KINDS["value"]
    with pytest.raises(CheckError, match="implementation NumPy"):
        checked(true, replace(case, implementations={"NumPy": result}))


def test_an_index_before_the_start_does_not_wrap_around():
    with pytest.raises(CheckError, match="before the first entry"):
        checked("y == x[t - 1]", Case(dict(y=2, x=[1, 2], t=1)))


def test_an_exemption_must_name_a_survivor():
    true, _, case = KINDS["value"]
    with pytest.raises(CheckError, match="no surviving mutant"):
        checked(true, case, exempt={"2 -> 3": TEXT})


def test_heavy_tails_and_loose_tolerances_are_refused():
    with pytest.raises(ValueError, match="heavy tails"):
        Draws(1 / DRAWS[0] ** 2)
    with pytest.raises(CheckError, match="tolerance is at most"):
        check(Formula("test", "y == 2 * a"), Case(dict(a=3, y=6)), reference=TEXT, tolerance=0.1)
