"""The results that the derivations of the mock exams ask for."""

from dlbook.formulas.formula import Formula

DROPOUT_GAIN = Formula(
    "exam-1-step-gain",
    "Var(u) == n * Var(w) / (2 * (1 - p)) * Var(z)",
    pitfalls={"scaled twice": "Var(u) == n * Var(w) / (2 * (1 - p)**2) * Var(z)"},
)
DECAYED_PATH = Formula(
    "exam-2-step-path",
    """
    w_star == h * c / (h + lam)
    w[t] == w_star + (1 - eta * (h + lam))**t * (w[0] - w_star)
    """,
    zero_based="w",
)
