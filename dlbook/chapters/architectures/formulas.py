"""What a convolution costs, and two ways to make it cheaper."""

from dlbook.formulas.formula import Formula

WEIGHTS = Formula("architectures-weights", "N == k**2 * C_in * C_out")
USES = Formula("architectures-uses", "M == m_out**2 * N")
CONVOLUTION_COST = Formula(
    "convolution-cost",
    "M == m_out**2 * k**2 * C_in * C_out",
    pitfalls={"each weight is used once": "M == k**2 * C_in * C_out"},
)
STACKED_KERNELS = Formula(
    "stacked-kernels",
    """
    r == 1 + L * (k - 1)
    N == L * k**2 * C**2
    """,
    given="s == 1",
    pitfalls={"kernel sizes add up": "r == L * k\nN == L * k**2 * C**2"},
)
EQUAL_WORK = Formula("architectures-equal-work", "(m / 2)**2 * (2 * C)**2 == m**2 * C**2")
BOTTLENECK_SAVING = Formula(
    "bottleneck-saving",
    "q == (C_in * C_r + k**2 * C_r * C_out) / (k**2 * C_in * C_out)"
    " == C_r / (k**2 * C_out) + C_r / C_in",
    pitfalls={"the reduction is free": "q == C_r / C_in"},
)
BREAK_EVEN = Formula(
    "architectures-break-even", "C_r < k**2 * C_in * C_out / (C_in + k**2 * C_out)"
)
FULL_RANK = Formula("architectures-full-rank", "R == min(C_in, k**2 * C_out)")
