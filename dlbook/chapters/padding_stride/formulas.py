"""The geometry of sliding windows."""

from dlbook.formulas.formula import Formula

PADDED_SIZE = Formula("padding-stride-padded-size", "m_prime == m + 2 * P")

OVERLAP = Formula("padding-stride-overlap", "n == k - s", given="s <= k")

WORK = Formula("padding-stride-work", "M_s == M_1 / s**2", given="m % s == 0")

STRIDED = Formula(
    "padding-stride-step-convolution",
    "z[i, j] == b + sum(w[u, v] * x[s * i + u - P, s * j + v - P]"
    " for u in span(0, k - 1) for v in span(0, k - 1))",
    zero_based="z w x",
)

OUTPUT_SIZE = Formula(
    "output-size",
    "m_out == floor((m + 2 * P - k) / s) + 1",
    pitfalls={
        "the first window divided too": "m_out == floor((m + 2 * P - k + 1) / s)",
        "steps only": "m_out == floor((m + 2 * P - k) / s)",
        "padding once": "m_out == floor((m + P - k) / s) + 1",
        "rounded up": "m_out == ceil((m + 2 * P - k) / s) + 1",
    },
)

UNSTRIDED_SIZE = Formula(
    "padding-stride-unstrided-size", "m_out == m + 2 * P - k + 1", given="s == 1"
)

SAME_PADDING = Formula(
    "same-padding",
    "P == (k - 1) / 2",
    given="s == 1 and odd(k)",
    pitfalls={"image-size": "P == (m - 1) / 2"},
)

ROUNDED_UP = Formula("padding-stride-rounded-up", "m_out == ceil(m / s)", given="P == (k - 1) / 2")
ROUNDED_UP_PROOF = Formula(
    "padding-stride-rounded-up-proof",
    "m_out == floor((m - 1) / s) + 1 == q + 1 == ceil(m / s)",
    given=ROUNDED_UP.given,
    stacked=True,
)

FIELD_STEP = Formula(
    "padding-stride-field-step",
    "r[l] == r[l - 1] + (k[l] - 1) * d[l - 1]",
    layered="r k d",
    zero_based="r d",
)
SPACING_STEP = Formula(
    "padding-stride-spacing-step", "d[l] == s[l] * d[l - 1]", layered="s d", zero_based="d"
)

RECEPTIVE_FIELD = Formula(
    "receptive-field",
    "r[L] == 1 + sum((k[l] - 1) * prod(s[j] for j in span(1, l - 1)) for l in span(1, L))",
    layered="r k s",
    pitfalls={
        "strides ignored": "r[L] == 1 + sum(k[l] - 1 for l in span(1, L))",
        "own stride": "r[L] == 1 + sum((k[l] - 1) * prod(s[j] for j in span(1, l))"
        " for l in span(1, L))",
    },
)

DOUBLING_FIELD = Formula(
    "padding-stride-doubling-field",
    "r[L] == 1 + sum(2 * 2**(l - 1) for l in span(1, L)) == 2**(L + 1) - 1",
    layered="r",
    stacked=True,
    given="k == 3 and s == 2",
)

DILATED_KERNEL = Formula("padding-stride-dilated-kernel", "k_prime == D * (k - 1) + 1")
