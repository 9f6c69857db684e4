"""What early stopping and ridge regression keep of the best fit, along one direction."""

from dlbook.formulas.formula import Formula

STOPPING_SHRINKAGE = Formula(
    "early-stopping-shrinkage",
    "w_t == (1 - (1 - eta * h)**t) * w_star",
    pitfalls={"the rest, not the share": "w_t == (1 - eta * h)**t * w_star"},
)
RIDGE_SHRINKAGE = Formula("ridge-shrinkage", "w_lam == h / (h + lam) * w_star")
