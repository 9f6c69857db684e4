import pytest

from dlbook.formulas.evaluate import evaluate
from dlbook.formulas.formula import Formula
from dlbook.formulas.tex import tex
from dlbook.pairs import localized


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
        ("a % b + c", r"(a \bmod b) + c"),
        ("(a + b) % (2 * c)", r"(a + b) \bmod (2 c)"),
        ("inv(A).T", r"(A^{-1})^{\top}"),
        ("(a + b)[i] ** 2", "(a + b)_{i}^{2}"),
        ("min(x[i] for i in span(1, n)) * b", r"(\min_{1 \le i \le n} x_{i}) b"),
        ("2 * odd(k)", r"2 (k\text{ <<odd || ungerade>>})"),
        ("D(loss, w[i])", r"\frac{\partial \mathcal{L}}{\partial w_{i}}"),
    ],
)
def test_parentheses_keep_the_meaning(source, expected):
    assert printed(source) == expected


def test_cases_keep_their_order_and_take_no_summand():
    assert localized(printed("(a if z > 1 else b if z > 0 else c) + d"), "en") == (
        r"(\begin{cases} a & \text{if } z > 1 \\ b & \text{else if } z > 0 \\ "
        r"c & \text{otherwise} \end{cases}) + d"
    )


def test_a_squared_gradient_is_not_the_gradient_of_a_square():
    assert printed("g**2", symbols={"g": r"\nabla f"}) == r"(\nabla f)^{2}"


def test_layers_are_superscripts():
    assert printed("W[l].T", layered="W", bold="W") == r"(\boldsymbol{W}^{[l]})^{\top}"


@pytest.mark.parametrize(
    "source",
    ["a // b", "(+a) * b", "sum(x[i] for i in span(1, n) if i > 2)", "f(a=1)", "f(x for x in G)"],
)
def test_what_cannot_be_printed_is_refused(source):
    with pytest.raises(ValueError, match="test"):
        printed(source)


def test_the_derivative_of_a_power_is_an_input_of_its_own():
    inputs = dict(dsigma_dz=[1.0, 2.0], dsigma_pow_2_dz=[3.0, 4.0])
    assert evaluate("D(sigma**2, z[2])", inputs) == 4.0
    assert tex(Formula("test", "D(sigma**2, z) == 1")).startswith(r"\frac{\partial \sigma^{2}}")
