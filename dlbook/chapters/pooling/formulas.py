"""Pooling of one channel, with indices that count from 0."""

from dlbook.formulas.formula import Formula

WINDOW = "a[s * i + u, s * j + v] for u in span(0, k - 1) for v in span(0, k - 1)"

MAX_POOLING = Formula("max-pooling", f"y[i, j] == max({WINDOW})", zero_based="y a")
MEAN_POOLING = Formula("mean-pooling", f"y[i, j] == 1 / k**2 * sum({WINDOW})", zero_based="y a")
