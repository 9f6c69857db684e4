"""Pooling of one channel, with indices that count from 0."""

from dlbook.formulas.formula import Formula

WINDOW = "a[s * i + u, s * j + v] for u in span(0, k - 1) for v in span(0, k - 1)"

MAX_POOLING = Formula("max-pooling", f"y[i, j] == max({WINDOW})", zero_based="y a")
MEAN_POOLING = Formula(
    "mean-pooling",
    f"y[i, j] == 1 / k**2 * sum({WINDOW})",
    zero_based="y a",
    pitfalls={"divided by k": f"y[i, j] == 1 / k * sum({WINDOW})"},
)

MEAN_GRADIENT = Formula("pooling-mean-gradient", "D(y, a[u]) == 1 / k**2")
MAX_GRADIENT = Formula(
    "pooling-max-gradient", "D(y, a[u]) == (1 if a[u] == y else 0)", given="n_max == 1"
)

INVARIANCE = Formula("pooling-invariant", "f(T @ x) == f(x)", bold="T x")

RELU_COMMUTES = Formula(
    "pooling-relu-commutes",
    "ReLU(max(z[u] for u in span(1, n))) == max(ReLU(z[u]) for u in span(1, n))",
)
MEAN_KERNEL = Formula("pooling-mean-kernel", "w[u, v] == 1 / k**2", zero_based="w")
MAX_FROM_RELU = Formula("pooling-max-from-relu", "max(a, b) == b + ReLU(a - b)")
