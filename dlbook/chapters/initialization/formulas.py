"""How a layer changes the variance of a signal, and the initializations that follow from it."""

from dlbook.formulas.formula import Formula

MEAN = Formula("initialization-step-mean", "E(z) == sum(E(w[j]) * E(a[j]) for j in span(1, n_in))")
SQUARE = Formula(
    "initialization-step-square",
    "E(z**2) == sum(E(w[j] * w[k]) * E(a[j] * a[k]) for j in span(1, n_in) for k in span(1, n_in))",
)
DIAGONAL = Formula(
    "initialization-step-diagonal", "Var(z) == sum(Var(w[j]) * E(a[j]**2) for j in span(1, n_in))"
)
VARIANCE_FORWARD = Formula(
    "variance-forward",
    "Var(z) == n_in * Var(w) * E(a**2)",
    pitfalls={
        "a single product": "Var(z) == Var(w) * E(a**2)",
        "variance for second moment": "Var(z) == n_in * Var(w) * Var(a)",
    },
)
ERROR_SUM = Formula(
    "initialization-step-error-sum",
    "delta[l, j] == phi_prime(z[l, j])"
    " * sum(w[l + 1, i, j] * delta[l + 1, i] for i in span(1, n_out))",
    layered="delta z w",
    symbols={"w": "W"},
)
VARIANCE_BACKWARD = Formula(
    "variance-backward",
    "Var(delta[l]) == n_out * Var(w) * E(phi_prime(z[l])**2) * Var(delta[l + 1])",
    layered="delta z",
    pitfalls={"fan-in": "Var(delta[l]) == n_in * Var(w) * E(phi_prime(z[l])**2) * Var(delta[l+1])"},
)
MIRROR = Formula("initialization-step-mirror", "ReLU(z)**2 + ReLU(-z)**2 == z**2")
RELU_SECOND_MOMENT = Formula(
    "relu-second-moment",
    "E(ReLU(z)**2) == 1 / 2 * Var(z)",
    pitfalls={"variance for second moment": "E(ReLU(z)**2) == Var(ReLU(z))"},
)
RELU_VARIANCE = Formula(
    "initialization-step-relu-variance", "Var(ReLU(z)) == (1 / 2 - 1 / (2 * pi)) * Var(z)"
)
LECUN = Formula("init-lecun", "Var(w) == 1 / n_in", pitfalls={"fan-out": "Var(w) == 1 / n_out"})
GLOROT = Formula(
    "init-glorot",
    "Var(w) == 2 / (n_in + n_out)",
    pitfalls={"LeCun's": "Var(w) == 1 / n_in", "fan-out alone": "Var(w) == 2 / n_out"},
)
HE = Formula("init-he", "Var(w) == 2 / n_in", pitfalls={"fan-out": "Var(w) == 2 / n_out"})
LEAKY_HE = Formula("initialization-step-leaky", "Var(w) == 2 / ((1 + kappa**2) * n_in)")
UNIFORM = Formula(
    "initialization-step-uniform",
    "Var(w) == integral(u**2 / (2 * r) for u in span(-r, r)) == r**2 / 3",
)
PYTORCH_DEFAULT = Formula("initialization-step-default", "Var(w) == 1 / (3 * n_in)")
VARIANCE_DEPTH = Formula(
    "variance-depth", "Var(z[L]) == (c * n * Var(w))**(L - 1) * Var(z[1])", layered="z"
)
