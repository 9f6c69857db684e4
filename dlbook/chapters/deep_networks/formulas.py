"""What stacking layers gives and what it costs."""

from dlbook.formulas.formula import Formula

AFFINE_COMPOSITION = Formula(
    "affine-composition",
    "W[2] @ (W[1] @ x + b[1]) + b[2] == W[2] @ W[1] @ x + (W[2] @ b[1] + b[2])",
    bold="W x b",
    layered="W b",
)
PARAMETER_COUNT = Formula(
    "mlp-parameter-count",
    "P == sum(n[l] * (n[l - 1] + 1) for l in span(1, L))",
    symbols={"P": r"N_\mathrm{par}"},
    zero_based="n",
    pitfalls={"no biases": "P == sum(n[l] * n[l - 1] for l in span(1, L))"},
)
SAWTOOTH_PIECES = Formula(
    "sawtooth-pieces",
    "S[L] == 2**L",
    pitfalls={"pieces add up": "S[L] == 2 * L"},
)
