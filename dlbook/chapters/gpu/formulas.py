"""The arithmetic and the memory that a training step needs."""

from dlbook.formulas.formula import Formula

MATMUL_COST = Formula(
    "matmul-cost",
    """
    forward == 2 * B * n_in * n_out
    step == 6 * B * n_in * n_out
    """,
    symbols={
        "forward": r"\mathrm{FLOP}_{\text{<<inference || Inferenz>>}}",
        "step": r"\mathrm{FLOP}_{\text{<<training || Training>>}}",
    },
    pitfalls={
        "backward costs as much as forward": (
            "forward == 2 * B * n_in * n_out\nstep == 4 * B * n_in * n_out"
        )
    },
)
TRAINING_MEMORY = Formula(
    "training-memory",
    "bytes == 16 * N_par + 4 * B * sum(n[l] for l in span(0, L))",
    symbols={"bytes": r"\text{Bytes}"},
    zero_based="n",
    pitfalls={"the weights alone": "bytes == 4 * N_par", "no activations": "bytes == 16 * N_par"},
)
