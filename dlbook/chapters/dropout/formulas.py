"""Inverted dropout, the noise that it adds, and the penalty that this noise amounts to."""

from dlbook.formulas.formula import Formula

DROPOUT = Formula(
    "dropout",
    "a_tilde == hadamard(r, a) / (1 - p)",
    bold="a_tilde a r",
    pitfalls={"no scaling": "a_tilde == hadamard(r, a)", "keep": "a_tilde == hadamard(r, a) / p"},
)
VARIANCE = Formula(
    "dropout-variance",
    """
    E(a_tilde) == a
    Var(a_tilde) == p / (1 - p) * a**2
    """,
)
PENALTY = Formula(
    "dropout-penalty",
    """(E((y - w.T @ x_tilde)**2) == E((y - w.T @ x)**2)
        + p / (1 - p) * sum(w_j[j]**2 * E(x_j[j]**2) for j in span(1, d)))""",
    symbols={"x_j": "x", "w_j": "w"},
    bold="w x x_tilde",
)
