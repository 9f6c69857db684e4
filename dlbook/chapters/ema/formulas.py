"""Means of a stream of values, and what the decay rate of a moving average controls."""

from dlbook.formulas.formula import Formula

FULL_MEAN = Formula(
    "ema-step-full-mean",
    "m[t] == 1 / t * sum(g[i] for i in span(1, t)) == (t - 1) / t * m[t - 1] + 1 / t * g[t]",
)
WINDOW_MEAN = Formula(
    "window-mean",
    "g_bar[t] == 1 / n * sum(g[i] for i in span(t - n + 1, t))",
    pitfalls={"one term too many": "g_bar[t] == 1 / n * sum(g[i] for i in span(t - n, t))"},
)
RECURSION = Formula(
    "ema-recursion",
    "mu[t] == alpha * mu[t - 1] + (1 - alpha) * g[t]",
    zero_based="mu",
    pitfalls={
        "summed": "mu[t] == alpha * mu[t - 1] + g[t]",
        "roles swapped": "mu[t] == (1 - alpha) * mu[t - 1] + alpha * g[t]",
    },
)
NUDGE = Formula(
    "ema-step-nudge", "mu[t] == mu[t - 1] + (1 - alpha) * (g[t] - mu[t - 1])", zero_based="mu"
)
SUBSTITUTED = Formula(
    "ema-step-substituted",
    """(mu[3] == alpha * mu[2] + (1 - alpha) * g[3]
        == alpha**2 * mu[1] + (1 - alpha) * (g[3] + alpha * g[2])
        == alpha**3 * mu[0] + (1 - alpha) * (g[3] + alpha * g[2] + alpha**2 * g[1]))""",
    zero_based="mu",
    stacked=True,
)
UNROLLED = Formula(
    "ema-unrolled",
    "mu[t] == alpha**t * mu[0] + (1 - alpha) * sum(alpha**k * g[t - k] for k in span(0, t - 1))",
    zero_based="mu",
)
BATCHNORM_MOMENTUM = Formula(
    "ema-batchnorm-momentum", "momentum == 1 - alpha", symbols={"momentum": r"\mathtt{momentum}"}
)
WEIGHT = Formula("ema-weight-of-age", "p[k] == (1 - alpha) * alpha**k", zero_based="p")
GEOMETRIC = Formula(
    "ema-step-geometric",
    """(S[n] == (1 - alpha) * sum(alpha**k for k in span(0, n - 1))
        == sum(alpha**k - alpha ** (k + 1) for k in span(0, n - 1)) == 1 - alpha**n)""",
)
DATA_WEIGHT = Formula("ema-weight-of-data", "S[t] == 1 - alpha**t")
JUMP = Formula("ema-jump-response", "mu[n] == 1 - alpha**n", zero_based="mu")
HORIZON = Formula("ema-horizon", "tau == 1 / (1 - alpha)")
DECAY_OF_HORIZON = Formula("ema-decay-of-horizon", "alpha == 1 - 1 / tau")
SQUARED_DECAY = Formula("ema-squared-decay", "1 - alpha**2 == (1 - alpha) * (1 + alpha)")
HORIZON_MASS = Formula(
    "ema-horizon-mass",
    "S[tau] == 1 - alpha ** (1 / (1 - alpha))",
    pitfalls={"all of the weight": "S[tau] == 1"},
)
HORIZON_LIMIT = Formula(
    "ema-step-limit",
    "S[tau] == 1 - (1 - 1 / tau) ** tau == 1 - 1 / e",
    symbols={"e": r"\mathrm{e}"},
    approximate=True,
    given="tau >> 1",
)
HALF_LIFE = Formula(
    "ema-half-life", "t_half == -(log(2) / log(alpha))", symbols={"t_half": "t_{1/2}"}
)
LOG_DECAY = Formula("ema-log-decay", "log(alpha) == -(1 / tau)", approximate=True, given="tau >> 1")
LONG_HALF_LIFE = Formula(
    "ema-long-half-life",
    "t_half == tau * log(2)",
    symbols=HALF_LIFE.symbols,
    approximate=True,
    given="tau >> 1",
)
AGING = Formula(
    "ema-step-aging",
    "k_bar == (1 - alpha) * sum(k * alpha**k for k in span(1, oo)) == alpha * (k_bar + 1)",
)
MEAN_AGE = Formula("ema-mean-age", "k_bar == alpha / (1 - alpha) == tau - 1")
VARIANCE_SUM = Formula(
    "ema-step-variance",
    """(Var(mu[t]) == sigma**2 * (1 - alpha) ** 2 * sum(alpha ** (2 * k) for k in span(0, t - 1))
        == sigma**2 * (1 - alpha) ** 2 * ((1 - alpha ** (2 * t)) / (1 - alpha**2)))""",
    zero_based="mu",
)
VARIANCE = Formula(
    "ema-variance",
    "Var(mu[t]) == (1 - alpha) / (1 + alpha) * sigma**2",
    given="tends(t, oo)",
    pitfalls={"a window as long as the horizon": "Var(mu[t]) == (1 - alpha) * sigma**2"},
)
WINDOW_VARIANCE = Formula("ema-window-variance", "Var(g_bar) == sigma**2 / n")
EQUAL_WINDOW = Formula("ema-step-window", "n == (1 + alpha) / (1 - alpha) == 2 * tau - 1")
WINDOW_AGE = Formula("ema-window-age", "k_bar == (n - 1) / 2 == tau - 1")
TRACKING = Formula(
    "ema-step-tracking",
    "E((mu[t] - c * t) ** 2) == (c * k_bar) ** 2 + (1 - alpha) / (1 + alpha) * sigma**2",
    given="tends(t, oo)",
)
EXPECTATION = Formula(
    "ema-step-expectation",
    "E(mu[t]) == (1 - alpha) * sum(alpha**k * E(g[t - k]) for k in span(0, t - 1))",
    zero_based="mu",
    given="mu[0] == 0",
)
BIAS = Formula(
    "ema-bias",
    """
    E(mu[t]) == (1 - alpha**t) * E(g)
    mu_hat[t] == mu[t] / (1 - alpha**t)
    """,
    zero_based="mu",
    given="mu[0] == 0",
)
NORMALIZED = Formula(
    "ema-step-normalized",
    """(mu_hat[t] == sum(alpha**k * g[t - k] for k in span(0, t - 1))
        / sum(alpha**k for k in span(0, t - 1)))""",
)
FIRST_VALUE = Formula(
    "ema-step-first-value",
    "E(mu[t]) == alpha**t * E(g) + (1 - alpha**t) * E(g) == E(g)",
    zero_based="mu",
    stacked=True,
    given="mu[0] == g_1",
)
RAMP_ERROR = Formula(
    "ema-step-ramp-error",
    """(M == c**2 * (tau - 1) ** 2 + sigma**2 / (2 * tau - 1)
        == c**2 * tau**2 + sigma**2 / (2 * tau))""",
    stacked=True,
    approximate=True,
    given="tau >> 1",
)
RAMP_SLOPE = Formula(
    "ema-step-ramp-slope",
    "D(M, tau) == 2 * c**2 * tau - sigma**2 / (2 * tau**2)",
    approximate=True,
    given="tau >> 1",
)
BEST_HORIZON = Formula(
    "ema-step-best-horizon",
    "tau == (sigma / (2 * c)) ** (2 / 3)",
    approximate=True,
    given="tau >> 1",
)
