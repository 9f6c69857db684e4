"""Penalties on the weights, their minima in linear models, and the updates that they cause."""

from dlbook.formulas.formula import Formula

L2_PENALTY = Formula(
    "l2-penalty",
    "loss_lam == loss + lam / 2 * sum(w[j]**2 for j in span(1, d))",
    pitfalls={"no half": "loss_lam == loss + lam * sum(w[j]**2 for j in span(1, d))"},
)
L1_PENALTY = Formula("l1-penalty", "loss_lam == loss + lam * sum(abs(w[j]) for j in span(1, d))")
DECAY_UPDATE = Formula(
    "weight-decay-update",
    "w[t] == w[t - 1] - eta * (g[t] + lam * w[t - 1]) == (1 - eta * lam) * w[t - 1] - eta * g[t]",
    bold="w g",
    zero_based="w",
    stacked=True,
    pitfalls={"wrong sign": "w[t] == w[t - 1] - eta * g[t] + eta * lam * w[t - 1]"},
)
RIDGE_SOLUTION = Formula(
    "ridge-solution",
    "w_lam == inv(X.T @ X + n * lam * eye(d)) @ X.T @ y",
    bold="w_lam X y",
    pitfalls={"summed loss": "w_lam == inv(X.T @ X + lam * eye(d)) @ X.T @ y"},
)
SOFT_THRESHOLD = Formula("soft-threshold", "w_lam == sign(w_star) * max(abs(w_star) - lam / h, 0)")
ADAMW_UPDATE = Formula(
    "adamw-update",
    "w[t] == (1 - eta * lam) * w[t - 1] - eta * (mu_hat[t] / (sqrt(v_hat[t]) + eps))",
    zero_based="w",
    pitfalls={
        "decay after the step": (
            "w[t] == (1 - eta * lam) * (w[t - 1] - eta * mu_hat[t] / (sqrt(v_hat[t]) + eps))"
        )
    },
)
