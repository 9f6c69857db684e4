"""The result that the derivation of the first mock exam asks for."""

from dlbook.formulas.formula import Formula

DROPOUT_GAIN = Formula(
    "exam-1-step-gain",
    "Var(u) == n * Var(w) / (2 * (1 - p)) * Var(z)",
    pitfalls={"scaled twice": "Var(u) == n * Var(w) / (2 * (1 - p)**2) * Var(z)"},
)
