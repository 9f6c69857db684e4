"""The noise floor of a fixed learning rate, and the schedules that lower it."""

from dlbook.formulas.formula import Formula

VARIANCE_STEP = Formula(
    "learning-rates-step-variance",
    "Var(w[t]) == (1 - eta * h) ** 2 * Var(w[t - 1]) + eta**2 * sigma**2",
    zero_based="w",
)
NOISE_FLOOR = Formula(
    "sgd-noise-floor",
    "Var(w) == eta * sigma**2 / (h * (2 - eta * h))",
    pitfalls={"noise of one step": "Var(w) == eta**2 * sigma**2"},
)
LOSS_FLOOR = Formula("learning-rates-step-loss", "E(loss) == eta * sigma**2 / (2 * (2 - eta * h))")
INVERSE_SQRT = Formula(
    "lr-inverse-sqrt",
    "eta[t] == eta_0 / sqrt(t)",
    pitfalls={"no initial rate": "eta[t] == 1 / sqrt(t)"},
)
STEP = Formula("lr-step", "eta[t] == eta_0 * gamma ** floor((t - 1) / S)")
COSINE = Formula(
    "lr-cosine", "eta[t] == eta_min + (eta_0 - eta_min) / 2 * (1 + cos(pi * (t - 1) / T))"
)
WARMUP = Formula("lr-warmup", "eta[t] == eta_0 * min(1, t / T_warm)")
