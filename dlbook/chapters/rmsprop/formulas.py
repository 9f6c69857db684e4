"""RMSprop, its ancestor AdaGrad, and the size of their steps."""

from dlbook.formulas.formula import Formula

ADAGRAD = Formula(
    "rmsprop-step-adagrad",
    "w[t] == w[t - 1] - eta * (g[t] / (sqrt(sum(g[i] ** 2 for i in span(1, t))) + eps))",
    zero_based="w",
)
ADAGRAD_DECAY = Formula(
    "rmsprop-step-adagrad-decay", "Delta[t] == eta * (g / sqrt(t * g**2)) == eta / sqrt(t)"
)
AVERAGE = Formula(
    "rmsprop-average",
    "v[t] == beta * v[t - 1] + (1 - beta) * g[t] ** 2",
    zero_based="v",
    pitfalls={
        "no square": "v[t] == beta * v[t - 1] + (1 - beta) * g[t]",
        "summed": "v[t] == v[t - 1] + g[t] ** 2",
    },
)
UPDATE = Formula(
    "rmsprop-update",
    "w[t] == w[t - 1] - eta / (sqrt(v[t]) + eps) * g[t]",
    zero_based="w",
    pitfalls={"epsilon under the root": "w[t] == w[t - 1] - eta / sqrt(v[t] + eps) * g[t]"},
)
INVARIANCE = Formula(
    "rmsprop-step-invariance",
    "Delta[t] == eta * (c * g[t] / sqrt(c**2 * v[t])) == eta * (g[t] / sqrt(v[t]))",
)
FIRST_STEP = Formula(
    "rmsprop-first-step",
    "abs(Delta[1]) == eta * (abs(g[1]) / sqrt((1 - beta) * g[1] ** 2)) == eta / sqrt(1 - beta)",
    given=r"\varepsilon = 0",
    pitfalls={"the learning rate itself": "abs(Delta[1]) == eta"},
)
CONSTANT = Formula("rmsprop-step-constant", "Delta[t] == eta / sqrt(1 - beta**t)")
HOVERING = Formula(
    "rmsprop-step-hovering",
    "eta / sqrt(v[t]) == eta / (h * (eta / 2)) == 2 / h",
    given=r"t \to \infty",
)
