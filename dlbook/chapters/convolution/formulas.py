"""The convolutional layer. Pixels, kernel entries and channels count from 0, as in the code."""

from dlbook.formulas.formula import Formula

KERNEL = "for u in span(0, k - 1) for v in span(0, k - 1)"
OUTPUTS = "for i in span(0, m - k) for j in span(0, m - k)"

DENSE = Formula(
    "convolution-dense",
    "z[i, j] == b[i, j]"
    " + sum(W[i, j, p, q] * x[p, q] for p in span(0, m - 1) for q in span(0, m - 1))",
    zero_based="z b W x",
)

CONVOLUTION = Formula(
    "convolution",
    f"z[i, j] == b + sum(w[u, v] * x[i + u, j + v] {KERNEL})",
    zero_based="z w x",
    pitfalls={
        "a bias per product": f"z[i, j] == sum(w[u, v] * x[i + u, j + v] + b {KERNEL})",
        "flipped": f"z[i, j] == b + sum(w[k - 1 - u, k - 1 - v] * x[i + u, j + v] {KERNEL})",
    },
)

SIZE = Formula("convolution-size", "m_out == m - k + 1")

_ALL_CHANNELS = f"sum(w[f, c, u, v] * x[c, i + u, j + v] for c in span(0, C_in - 1) {KERNEL})"
CHANNELS = Formula(
    "convolution-channels",
    f"z[f, i, j] == b[f] + {_ALL_CHANNELS}",
    zero_based="z b w x",
    pitfalls={"a bias per input channel": f"z[f, i, j] == C_in * b[f] + {_ALL_CHANNELS}"},
)

POINTWISE = Formula(
    "convolution-pointwise",
    "z[f, i, j] == b[f] + sum(w[f, c] * x[c, i, j] for c in span(0, C_in - 1))",
    zero_based="z b w x",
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

SHIFTED = Formula(
    "convolution-shifted",
    f"z_prime[i, j] == b + sum(w[u, v] * x[i - d + u, j - e + v] {KERNEL}) == z[i - d, j - e]",
    zero_based="z_prime z w x",
    stacked=True,
    given="i >= d and j >= e",
)

EQUIVARIANCE = Formula(
    "convolution-equivariance",
    "conv(shift(x)) == shift(conv(x))",
    bold="x",
    pitfalls={"invariance": "conv(shift(x)) == conv(x)"},
)

REMAINING_ERROR = Formula("convolution-remaining-error", "E(rho) == 1 - n / 36", given="n <= 36")

_FIRST, _SECOND = "for u in span(0, k - 1)", "for v in span(0, k_prime - 1)"
COMPOSED = Formula(
    "convolution-composed",
    f"z[i] == sum(w_prime[v] * sum(w[u] * x[i + v + u] {_FIRST}) {_SECOND})"
    " == sum(w_tilde[t] * x[i + t] for t in span(0, k + k_prime - 2))",
    zero_based="z w w_prime w_tilde x",
    stacked=True,
)
COMPOSED_KERNEL = Formula(
    "convolution-composed-kernel",
    f"w_tilde[t] == sum(w_prime[v] * w[t - v] {_SECOND})",
    zero_based="w w_prime w_tilde",
)
COMPOSED_LENGTH = Formula("convolution-composed-length", "k_tilde == k + k_prime - 1")
