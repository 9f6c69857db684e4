"""Momentum, its conversion to PyTorch's form, and the learning rates that a quadratic allows."""

from dlbook.formulas.formula import Formula

DESCENT_PATH = Formula(
    "momentum-step-descent",
    "w[t] == w[t - 1] - eta * h * w[t - 1] == (1 - eta * h) ** t * w[0]",
    zero_based="w",
)
DESCENT_STABILITY = Formula("descent-stability", "eta * h < 2")
AVERAGE = Formula(
    "momentum-average",
    "mu[t] == alpha * mu[t - 1] + (1 - alpha) * g[t]",
    bold="mu g",
    zero_based="mu",
    pitfalls={"summed": "mu[t] == alpha * mu[t - 1] + g[t]"},
)
UPDATE = Formula(
    "momentum-update", "w[t] == w[t - 1] - eta * mu[t]", bold="w mu", zero_based="w mu"
)
VELOCITY = Formula(
    "momentum-step-velocity",
    "w[t] - w[t - 1] == alpha * (w[t - 1] - w[t - 2]) - eta * (1 - alpha) * g[t]",
    bold="w g",
    zero_based="w",
)
CONVERSION = Formula(
    "momentum-conversion",
    """
    b[t] == mu[t] / (1 - alpha)
    eta_torch == eta * (1 - alpha)
    """,
    bold="b mu",
    pitfalls={"same rate": "b[t] == mu[t] / (1 - alpha)\neta_torch == eta"},
)
STABILITY = Formula(
    "momentum-stability",
    "eta * h < 2 * (1 + alpha) / (1 - alpha)",
    pitfalls={"limit of the summed form": "eta * h < 2 * (1 + alpha)"},
)
NESTEROV = Formula(
    "momentum-step-nesterov",
    "w[t] == w[t - 1] - eta * (alpha * mu[t] + (1 - alpha) * g[t])",
    bold="w mu g",
    zero_based="w",
)
