import pytest

from dlbook.formulas.faithful import require_faithful
from dlbook.formulas.formula import Formula


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("r * a", dict(bold="r a"), "matrix product"),
        ("(W @ x) * (2 * a)", dict(bold="W x a"), "matrix product"),
        ("W @ x", dict(bold="W"), "list both as `bold`"),
        ("1 / x", dict(bold="x"), "divides by a vector"),
        ("W**2", dict(bold="W"), "matrix power"),
        *(
            ("q**2", dict(symbols={"q": q}), "single symbol")
            for q in ("1-p", "2", "ab", "p^2", r"\sqrt{p}")
        ),
        ("q + p", dict(symbols={"q": "p"}), "print alike"),
        ("w_1 + w[1]", {}, "print alike"),
        ("q + w[t]", dict(symbols={"q": "w_t"}), "print alike"),
        ("w_t - w[t - 1]", {}, r"write w\[t\]"),
        ("sum(x_i for i in span(1, n))", {}, r"write x\[i\]"),
        ("sum(x[i] for i in span(1, n)) + b[i]", {}, "outside its loop"),
        ("hadamard(a, b, c)", dict(bold="a b c"), "hadamard takes 2"),
        ("norm(x, 1)", dict(bold="x"), "norm takes 1"),
        ("log(x, 2)", {}, "log takes 1"),
        ("prod(W[l] for l in span(1, n))", dict(bold="W"), "use matprod"),
        ("matprod(W[l] for l in span(1, n))", {}, "product of scalars"),
        ("len(x)", dict(bold="x"), "absolute value"),
        ("abs(W)", dict(bold="W"), "whole matrix"),
        ("w @ x", dict(bold="w x"), "transpose it"),
        ("(x + b)[1]", dict(zero_based="x"), "counts from 1"),
        ("a < b", dict(approximate=True), "inequality as ≈"),
    ],
)
def test_what_would_mislead_is_refused(source, options, cause):
    with pytest.raises(ValueError, match=cause):
        require_faithful(Formula("test", f"y == {source}", **options))


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("(1 - w.T @ x) ** 2 * x", dict(bold="w x")),
        ("d @ a.T", dict(bold="d a")),
        ("eta[t] / eta_0", {}),
        ("w_lam * lam", {}),
        ("sum(x[i] for i in span(1, n)) + sum(w[i] for i in span(1, n))", {}),
        ("x[i] == sum(w[i] for i in span(1, n))", {}),
        ("max(a, b, c)", {}),
    ],
)
def test_what_a_textbook_prints_is_accepted(source, options):
    require_faithful(Formula("test", f"y == {source}", **options))
