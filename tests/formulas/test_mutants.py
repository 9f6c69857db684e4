import pytest

from dlbook.formulas.formula import Formula
from dlbook.formulas.mutants import mutants


def names(source):
    return {name for name, _ in mutants(Formula("test", f"y == {source}"))}


@pytest.mark.parametrize(
    ("source", "slip"),
    [
        ("a + b", "a + b -> a - b"),
        ("a / b", "a / b -> b / a"),
        ("a * x + b", "a <-> b"),
        ("2 * a", "2 -> 3"),
        ("g**2", "g ** 2 -> g"),
        ("sqrt(v)", "sqrt(v) -> v"),
        ("W.T @ d", "W.T -> W"),
        ("max(a, b)", "max(a, b) -> min(a, b)"),
        ("sum(x[i] for i in span(1, n))", "span(1, n) -> span(1, n - 1)"),
        ("W[i, j]", "W[i, j] -> W[j, i]"),
        ("(a if z > 0 else b)", "z > 0 -> z >= 0"),
        ("indicator(z > 0)", "z > 0 -> z < 0"),
    ],
)
def test_each_kind_of_slip_is_made(source, slip):
    assert slip in names(source)


def test_mere_commuting_is_no_mutant():
    assert names("a * b") == {"a * b -> a / b"}
    assert "a - b -> b - a" not in names("(a - b) ** 2")
    assert "A @ B -> B @ A" in names("A @ B")
