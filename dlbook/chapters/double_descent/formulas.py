"""The error of least squares with few and with many parameters."""

from dlbook.formulas.formula import Formula

BIAS_VARIANCE = Formula(
    "bias-variance",
    "E((y - f_hat)**2) == (E(f_hat) - f)**2 + Var(f_hat) + sigma**2",
)

MINIMUM_NORM = Formula(
    "minimum-norm",
    "w_hat == X.T @ inv(X @ X.T) @ y",
    bold="w_hat X y",
    given=r"d \ge n",
    pitfalls={"no inverse": "w_hat == X.T @ y"},
)

RISK_UNDER = Formula(
    "risk-underparameterized",
    "R == sigma**2 * (d / (n - d - 1))",
    given=r"d \le n - 2",
    pitfalls={"the large-sample limit": "R == sigma**2 * d / n"},
)

RISK_OVER = Formula(
    "risk-overparameterized",
    "R == norm(w_star)**2 * (1 - n / d) + sigma**2 * (n / (d - n - 1))",
    bold="w_star",
    given=r"d \ge n + 2",
    pitfalls={"no bias": "R == sigma**2 * n / (d - n - 1)"},
)
