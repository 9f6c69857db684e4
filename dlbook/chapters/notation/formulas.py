"""What three of PyTorch's layers compute, written in the book's symbols."""

from dlbook.formulas.formula import Formula

BATCH_LAYOUT = Formula(
    "notation-step-layout",
    "Z[i, j] == sum(A[i, k] * W[j, k] for k in span(1, n_in)) + b[j]",
    pitfalls={"transposed": "Z[i, j] == sum(A[i, k] * W[k, j] for k in span(1, n_in)) + b[j]"},
)
FLIPPED_KERNEL = Formula(
    "notation-step-flip",
    "w_tilde[u, v] == w[k - 1 - u, k - 1 - v]",
    zero_based="w w_tilde",
    pitfalls={"transposed": "w_tilde[u, v] == w[v, u]", "as is": "w_tilde[u, v] == w[u, v]"},
)
RUNNING_MEAN = Formula(
    "notation-step-running",
    "z_bar_run[t] == (1 - momentum) * z_bar_run[t - 1] + momentum * z_bar[t]",
    symbols={"momentum": r"\mathtt{momentum}"},
    zero_based="z_bar_run",
    pitfalls={
        "as a decay rate": "z_bar_run[t] == momentum * z_bar_run[t - 1] + (1 - momentum) * z_bar[t]"
    },
)
