"""Adam: its two moments, their bias, the update, and the size of its steps."""

from dlbook.formulas.formula import Formula

FIRST_MOMENT = Formula(
    "adam-first-moment", "mu[t] == alpha * mu[t - 1] + (1 - alpha) * g[t]", zero_based="mu"
)
SECOND_MOMENT = Formula(
    "adam-second-moment",
    "v[t] == beta * v[t - 1] + (1 - beta) * g[t] ** 2",
    zero_based="v",
    pitfalls={
        "no square": "v[t] == beta * v[t - 1] + (1 - beta) * g[t]",
        "centered": "v[t] == beta * v[t - 1] + (1 - beta) * (g[t] - mu[t]) ** 2",
    },
)
UNCENTERED = Formula(
    "adam-step-uncentered",
    "E(g**2) == E(g) ** 2 + Var(g)",
    pitfalls={"centered": "E(g**2) == Var(g)"},
)
UNROLLED = Formula(
    "adam-step-unrolled",
    """
    mu[t] == (1 - alpha) * sum(alpha**k * g[t - k] for k in span(0, t - 1))
    v[t] == (1 - beta) * sum(beta**k * g[t - k] ** 2 for k in span(0, t - 1))
    """,
)
EXPECTED = Formula(
    "adam-step-expected",
    """
    (E(mu[t]) == E(g) * (1 - alpha) * sum(alpha**k for k in span(0, t - 1))
        == (1 - alpha**t) * E(g))
    (E(v[t]) == E(g**2) * (1 - beta) * sum(beta**k for k in span(0, t - 1))
        == (1 - beta**t) * E(g**2))
    """,
)
BIAS_FIRST = Formula("adam-bias-first", "mu_hat[t] == mu[t] / (1 - alpha**t)")
BIAS_SECOND = Formula(
    "adam-bias-second",
    "v_hat[t] == v[t] / (1 - beta**t)",
    pitfalls={"the other decay": "v_hat[t] == v[t] / (1 - alpha**t)"},
)
UPDATE = Formula(
    "adam-update",
    "w[t] == w[t - 1] - eta * (mu_hat[t] / (sqrt(v_hat[t]) + eps))",
    zero_based="w",
    pitfalls={
        "raw moments": "w[t] == w[t - 1] - eta * (mu[t] / (sqrt(v[t]) + eps))",
        "raw second moment": "w[t] == w[t - 1] - eta * (mu_hat[t] / (sqrt(v[t]) + eps))",
        "epsilon under the root": "w[t] == w[t - 1] - eta * (mu_hat[t] / sqrt(v_hat[t] + eps))",
    },
)
FIRST_STEP = Formula("adam-step-first", "Delta[1] == eta * (g[1] / (abs(g[1]) + eps))")
RAW_RATIO = Formula(
    "adam-step-raw-ratio",
    """(Delta[t] == eta * (mu[t] / sqrt(v[t]))
        == eta * ((1 - alpha**t) * g / sqrt((1 - beta**t) * g**2)))""",
)
UNCORRECTED_STEP = Formula(
    "adam-uncorrected-step",
    "Delta[t] == eta * ((1 - alpha**t) / sqrt(1 - beta**t))",
    pitfalls={"only the first moment is biased": "Delta[t] == eta * (1 - alpha**t)"},
)
MOMENT_RATIO = Formula(
    "adam-step-moment-ratio",
    """(E(g) / sqrt(E(g**2)) == E(g) / sqrt(E(g) ** 2 + sigma**2)
        == 1 / sqrt(1 + sigma**2 / E(g) ** 2))""",
)
SIGNAL_TO_NOISE = Formula(
    "adam-signal-to-noise",
    "E(Delta[t]) == eta / sqrt(1 + sigma**2 / E(g) ** 2)",
    approximate=True,
    given=r"t \gg 1,\ \beta \approx 1",
    pitfalls={"centered": "E(Delta[t]) == eta * E(g) / sigma"},
)
JITTER = Formula(
    "adam-step-jitter",
    "sqrt(E(Delta[t] ** 2)) == eta * sqrt((1 - alpha) / (1 + alpha))",
    approximate=True,
    given=r"\mathbb{E}[g] = 0,\ t \gg 1,\ \beta \approx 1",
)
STABILITY = Formula("adam-step-stability", "eta / eps * h < 2 * ((1 + alpha) / (1 - alpha))")
