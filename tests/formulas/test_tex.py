import pytest

from dlbook.formulas.formula import Formula
from dlbook.formulas.tex import require_faithful, tex


def printed(source, **options):
    text = tex(Formula("test", f"y == {source}", **options)).removeprefix("y = ")
    for spacing in (r"\left", r"\right", r"\mathopen{}", r"\mathclose{}"):
        text = text.replace(spacing, "")
    return text.replace(r"\,", " ")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a - (b - c)", "a - (b - c)"),
        ("a - b - c", "a - b - c"),
        ("a * (b + c)", "a (b + c)"),
        ("a * -b", "a (-b)"),
        ("-(a + b)", "-(a + b)"),
        ("-(a + b) * c", "-(a + b) c"),
        ("(-a) ** 2", "(-a)^{2}"),
        ("-a**2", "-a^{2}"),
        ("(a * b) ** 2", "(a b)^{2}"),
        ("(a**b) ** c", "(a^{b})^{c}"),
        ("1 / (1 - alpha)", r"\frac{1}{1 - \alpha}"),
        ("a ** (1 / (b * c))", "a^{1/(b c)}"),
        ("2 * 3", r"2 \cdot 3"),
        ("2 * (1 / 3)", r"2 \cdot \frac{1}{3}"),
        ("1e-8", "10^{-8}"),
        ("(A @ B).T", r"(A B)^{\top}"),
        ("A @ hadamard(b, c)", r"A (b \odot c)"),
        ("sum(x[i] + 1 for i in span(1, n))", r"\sum_{i=1}^{n} (x_{i} + 1)"),
        ("a * sum(x[i] for i in span(1, n)) * b", r"(a \sum_{i=1}^{n} x_{i}) b"),
        ("D(loss, w[i])", r"\frac{\partial \mathcal{L}}{\partial w_{i}}"),
    ],
)
def test_parentheses_keep_the_meaning(source, expected):
    assert printed(source) == expected


def test_layers_are_superscripts():
    assert printed("W[l].T", layered="W", bold="W") == r"(\boldsymbol{W}^{[l]})^{\top}"


@pytest.mark.parametrize(
    "source", ["a // b", "(+a) * b", "sum(x[i] for i in span(1, n) if i > 2)", "f(a=1)"]
)
def test_what_cannot_be_printed_is_refused(source):
    with pytest.raises(ValueError, match="test"):
        printed(source)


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
    ],
)
def test_what_would_mislead_is_refused(source, options, cause):
    with pytest.raises(ValueError, match=cause):
        require_faithful(Formula("test", f"y == {source}", **options))


def test_an_inner_product_is_a_scalar():
    require_faithful(Formula("test", "y == (1 - w.T @ x) ** 2 * x", bold="w x"))
