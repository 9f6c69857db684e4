"""The convolutional layer. Pixels, kernel entries and channels count from 0, as in the code."""

from dlbook.formulas.formula import Formula

KERNEL = "for u in span(0, k - 1) for v in span(0, k - 1)"
OUTPUTS = "for i in span(0, m - k) for j in span(0, m - k)"

CONVOLUTION = Formula(
    "convolution",
    f"z[i, j] == b + sum(w[u, v] * x[i + u, j + v] {KERNEL})",
    zero_based="z w x",
    pitfalls={
        "a bias per product": f"z[i, j] == sum(w[u, v] * x[i + u, j + v] + b {KERNEL})",
        "flipped": f"z[i, j] == b + sum(w[k - 1 - u, k - 1 - v] * x[i + u, j + v] {KERNEL})",
    },
)

_ALL_CHANNELS = f"sum(w[f, c, u, v] * x[c, i + u, j + v] for c in span(0, C_in - 1) {KERNEL})"
CHANNELS = Formula(
    "convolution-channels",
    f"z[f, i, j] == b[f] + {_ALL_CHANNELS}",
    zero_based="z b w x",
    pitfalls={"a bias per input channel": f"z[f, i, j] == C_in * b[f] + {_ALL_CHANNELS}"},
)

PARAMETERS = Formula(
    "convolution-parameters",
    "N_par == C_out * (C_in * k**2 + 1)",
    pitfalls={
        "no input channels": "N_par == C_out * (k**2 + 1)",
        "a bias per kernel": "N_par == C_out * C_in * (k**2 + 1)",
    },
)

BACKWARD = Formula(
    "convolution-backward",
    f"""
    D(loss, w[u, v]) == sum(delta[i, j] * x[i + u, j + v] {OUTPUTS})
    D(loss, b) == sum(delta[i, j] {OUTPUTS})
    D(loss, x[p, q]) == sum(w[u, v] * delta[p - u, q - v] {KERNEL})
    """,
    zero_based="w x delta",
)

EQUIVARIANCE = Formula(
    "convolution-equivariance",
    "conv(shift(x)) == shift(conv(x))",
    bold="x",
    pitfalls={"invariance": "conv(shift(x)) == conv(x)"},
)
