"""The geometry of sliding windows."""

from dlbook.formulas.formula import Formula

STRIDED = Formula(
    "padding-stride-step-convolution",
    "z[i, j] == b + sum(w[u, v] * x[s * i + u - P, s * j + v - P]"
    " for u in span(0, k - 1) for v in span(0, k - 1))",
    zero_based="z w x",
)

OUTPUT_SIZE = Formula(
    "output-size",
    "m_out == floor((m + 2 * P - k) / s) + 1",
    pitfalls={"the first window divided too": "m_out == floor((m + 2 * P - k + 1) / s)"},
)

SAME_PADDING = Formula(
    "same-padding",
    "P == (k - 1) / 2",
    given=r"s = 1,\ k \text{ <<odd || ungerade>>}",
    pitfalls={"the image's size": "P == (m - 1) / 2"},
)

RECEPTIVE_FIELD = Formula(
    "receptive-field",
    "r[L] == 1 + sum((k[l] - 1) * prod(s[j] for j in span(1, l - 1)) for l in span(1, L))",
    layered="r k s",
    pitfalls={"strides ignored": "r[L] == 1 + sum(k[l] - 1 for l in span(1, L))"},
)
