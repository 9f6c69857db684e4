"""The rules of the backward pass, and the difference quotient that tests them."""

from dlbook.formulas.formula import Formula

CHAIN_RULE = Formula(
    "chain-rule",
    "D(loss, u) == sum(D(loss, v[i]) * D(v[i], u) for i in span(1, m))",
    pitfalls={"the last share overwrites": "D(loss, u) == D(loss, v[m]) * D(v[m], u)"},
)
MATMUL_BACKWARD = Formula(
    "matmul-backward",
    """
    D(loss, W) == D(loss, Z) @ X.T
    D(loss, X) == W.T @ D(loss, Z)
    """,
    bold="W X Z",
)
CENTRAL_DIFFERENCE = Formula(
    "central-difference",
    "f_prime(x) == (f(x + eps) - f(x - eps)) / (2 * eps)",
    approximate=True,
    given=r"\text{<<error of order || Fehler der Ordnung>> } \varepsilon^2",
    pitfalls={"one-sided": "f_prime(x) == (f(x + eps) - f(x)) / eps"},
)
