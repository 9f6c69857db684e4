"""The result that the derivation of the second mock exam asks for."""

from dlbook.formulas.formula import Formula

DECAYED_PATH = Formula(
    "exam-2-step-path",
    """
    w_star == h * c / (h + lam)
    w[t] == w_star + (1 - eta * (h + lam))**t * (w[0] - w_star)
    """,
    zero_based="w",
)
