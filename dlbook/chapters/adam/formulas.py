"""Adam: its two moments, their bias, the update, and the size of its steps."""

from dlbook.formulas.formula import Formula

LONG_RUN = "t >> 1 and near(beta, 1) and eps == 0"

FIRST_MOMENT = Formula("adam-first-moment", "mu[t] == alpha * mu[t - 1] + (1 - alpha) * g[t]")
SECOND_MOMENT = Formula(
    "adam-second-moment",
    "v[t] == beta * v[t - 1] + (1 - beta) * g[t] ** 2",
    pitfalls={
        "no-square": "v[t] == beta * v[t - 1] + (1 - beta) * g[t]",
        "centered": "v[t] == beta * v[t - 1] + (1 - beta) * (g[t] - mu[t]) ** 2",
    },
)
UNCENTERED = Formula(
    "adam-step-uncentered",
    "E(g**2) == E(g) ** 2 + Var(g)",
    pitfalls={"centered": "E(g**2) == Var(g)"},
)
SETTLED_SQUARE = Formula("adam-settled-square", "v[t] == g**2", given="g_t == g and tends(t, oo)")
AFTER_ONE_STEP = Formula("adam-after-one-step", "mu[1] == 0.1 * g[1]\nv[1] == 0.001 * g[1] ** 2")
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
    pitfalls={"the-other-decay": "v_hat[t] == v[t] / (1 - alpha**t)"},
)
UPDATE = Formula(
    "adam-update",
    "w[t] == w[t - 1] - eta * (mu_hat[t] / (sqrt(v_hat[t]) + eps))",
    zero_based="w",
    pitfalls={
        "raw-moments": "w[t] == w[t - 1] - eta * (mu[t] / (sqrt(v[t]) + eps))",
        "raw-second-moment": "w[t] == w[t - 1] - eta * (mu_hat[t] / (sqrt(v[t]) + eps))",
        "epsilon-under-the-root": "w[t] == w[t - 1] - eta * (mu_hat[t] / sqrt(v_hat[t] + eps))",
    },
)
RESTORED = Formula("adam-restored", "mu_hat[1] == g[1]\nv_hat[1] == g[1] ** 2")
FIRST_STEP = Formula("adam-step-first", "Delta[1] == eta * (g[1] / (abs(g[1]) + eps))")
CONSTANT = Formula("adam-constant", "mu_hat[t] == g\nv_hat[t] == g**2", given="g_t == g")
RAW_RATIO = Formula(
    "adam-step-raw-ratio",
    """(Delta[t] == eta * (mu[t] / sqrt(v[t]))
        == eta * ((1 - alpha**t) * g / sqrt((1 - beta**t) * g**2)))""",
    given="g_t == g and eps == 0",
)
UNCORRECTED_STEP = Formula(
    "adam-uncorrected-step",
    "Delta[t] == eta * ((1 - alpha**t) / sqrt(1 - beta**t))",
    given="g_t == g and g > 0 and eps == 0",
    pitfalls={"only-the-first-moment-is-biased": "Delta[t] == eta * (1 - alpha**t)"},
)
MOMENT_RATIO = Formula(
    "adam-step-moment-ratio",
    """(E(g) / sqrt(E(g**2)) == E(g) / sqrt(E(g) ** 2 + sigma**2)
        == 1 / sqrt(1 + sigma**2 / E(g) ** 2))""",
    stacked=True,
    given="E(g) > 0",
)
SIGNAL_TO_NOISE = Formula(
    "adam-signal-to-noise",
    "abs(E(Delta[t])) == eta / sqrt(1 + sigma**2 / E(g) ** 2)",
    approximate=True,
    given=LONG_RUN,
    pitfalls={"centered": "abs(E(Delta[t])) == eta * abs(E(g)) / sigma"},
)
JITTER = Formula(
    "adam-step-jitter",
    "sqrt(E(Delta[t] ** 2)) == eta * sqrt((1 - alpha) / (1 + alpha))",
    approximate=True,
    given=f"E(g) == 0 and {LONG_RUN}",
)
EFFECTIVE_RATE = Formula(
    "adam-effective-rate", "Delta[t] / mu_hat[t] == eta / (sqrt(v_hat[t]) + eps)"
)
LARGEST_RATE = Formula("adam-largest-rate", "eta_max == eta / eps")
STABILITY = Formula("adam-step-stability", "eta / eps * h <= 2 * ((1 + alpha) / (1 - alpha))")
NO_MOMENTUM = Formula("adam-no-momentum", "mu_hat[t] == g[t]", given="alpha == 0")
NO_MEMORY = Formula("adam-no-memory", "v_hat[t] == g[t] ** 2", given="beta == 0")
SIGN_DESCENT = Formula(
    "adam-sign-descent",
    "Delta[t] == eta * sign(g[t])",
    given="alpha == 0 and beta == 0 and eps == 0",
)
LARGE_EPSILON = Formula(
    "adam-large-epsilon",
    "Delta[t] == eta / eps * mu_hat[t]",
    approximate=True,
    given="eps >> sqrt(v_hat[t])",
)
SCATTER = Formula(
    "adam-step-scatter",
    "v_hat[t] - mu_hat[t] ** 2 == sum(c[k] * (g[t - k] - mu_hat[t]) ** 2 for k in span(0, t - 1))",
    zero_based="c",
    given="alpha == beta",
)
MEAN_BELOW_ROOT = Formula(
    "adam-mean-below-root", "abs(mu_hat[t]) <= sqrt(v_hat[t])", given="alpha == beta"
)
LARGEST_STEP = Formula("adam-largest-step", "abs(Delta[t]) <= eta", given="alpha == beta")
