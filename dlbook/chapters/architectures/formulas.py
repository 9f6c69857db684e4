"""What a convolution costs, and two ways to make it cheaper."""

from dlbook.formulas.formula import Formula

CONVOLUTION_COST = Formula(
    "convolution-cost",
    "M == m_out**2 * k**2 * C_in * C_out",
    pitfalls={"each weight is used once": "M == k**2 * C_in * C_out"},
)
STACKED_KERNELS = Formula(
    "stacked-kernels",
    """
    r == 1 + L * (k - 1)
    N_weights == L * k**2 * C**2
    """,
    symbols={"N_weights": "N"},
    pitfalls={"kernel sizes add up": "r == L * k\nN_weights == L * k**2 * C**2"},
)
BOTTLENECK_SAVING = Formula(
    "bottleneck-saving",
    "q == (C_in * C_r + k**2 * C_r * C_out) / (k**2 * C_in * C_out)"
    " == C_r / (k**2 * C_out) + C_r / C_in",
    pitfalls={"the reduction is free": "q == C_r / C_in"},
)
