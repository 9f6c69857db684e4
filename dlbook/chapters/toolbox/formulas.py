"""The equations of a network's four steps: layers, losses and gradient descent."""

from dlbook.formulas.formula import Formula

DENSE_LAYER = Formula(
    "dense-layer",
    """
    z[l] == W[l] @ a[l - 1] + b[l]
    a[l] == phi(z[l])
    """,
    bold="z W a b",
    layered="z W a b",
)
SQUARED_LOSS = Formula(
    "squared-loss",
    "loss == 1 / n * sum((y_hat[i] - y[i])**2 for i in span(1, n))",
    pitfalls={"half": "loss == 1 / (2 * n) * sum((y_hat[i] - y[i])**2 for i in span(1, n))"},
)
SIGMOID = Formula("sigmoid", "sigma(z) == 1 / (1 + exp(-z))")
SOFTMAX = Formula(
    "softmax",
    "p[k] == exp(z[k]) / sum(exp(z[j]) for j in span(1, K))",
    pitfalls={"no exponential": "p[k] == z[k] / sum(z[j] for j in span(1, K))"},
)
CROSS_ENTROPY = Formula(
    "cross-entropy", "loss == -sum(y[k] * log(p[k]) for k in span(1, K)) == -log(p[c])"
)
CROSS_ENTROPY_GRADIENT = Formula("cross-entropy-gradient", "D(loss, z[k]) == p[k] - y[k]")
GRADIENT_DESCENT = Formula("gradient-descent", "w[t] == w[t - 1] - eta * g[t]", bold="w g")
