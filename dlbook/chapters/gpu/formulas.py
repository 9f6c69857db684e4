"""The arithmetic, the time and the memory that a training step needs."""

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
BATCH_PRODUCT = Formula("gpu-batch-product", "Z == X @ W.T", bold="Z X W")
MAP_SIZE = Formula("gpu-map-size", "n_l == C * m**2")

RATES = {
    "rate": r"\text{<<throughput || Durchsatz>>}",
    "best": r"\text{<<throughput || Durchsatz>>}_{\max}",
}
THROUGHPUT = Formula("gpu-step-throughput", "rate == B / (t_0 + B * t_1)", symbols=RATES)
BEST_THROUGHPUT = Formula("gpu-best-throughput", "best == 1 / t_1", symbols=RATES)
BEND = Formula("gpu-bend", "B == t_0 / t_1")
SHARE = Formula("gpu-share", "B / (t_0 + B * t_1) == q / t_1")
BATCH_FOR_SHARE = Formula("gpu-step-batch-for-share", "B == q / (1 - q) * (t_0 / t_1)")

INTENSITY = Formula(
    "gpu-step-intensity",
    "I == 2 * B * n**2 / (4 * (n**2 + 2 * B * n)) == B * n / (2 * n + 4 * B)",
)
WIDE_LAYER = Formula("gpu-wide-layer", "I == B / 2", approximate=True, given="n >> B")
LARGE_BATCH = Formula("gpu-large-batch", "I == n / 4", approximate=True, given="B >> n")
OVERLAPPED_STEP = Formula("gpu-overlapped-step", "t == max(t_0, B * t_1)")
